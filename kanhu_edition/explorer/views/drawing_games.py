"""Draw Five and Draw Three on screen, round after round.

Nothing is kept. ``deal`` numbers the series, and ``moves`` has each person's turn in order: for
Draw Five the places of the cards as laid, with the choice among their layouts, as in ``20413-0``;
for Draw Three ``up``. ``next`` ends a round. ``row`` is a layout in the making.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from kanhu_edition.explorer.views.data import ExplorerData, Reply, Request
from kanhu_edition.explorer.views.deals import (
    BETWEEN_MOVES,
    PEOPLE,
    damaged,
    deal_number,
    player_name,
)
from kanhu_edition.explorer.views.readings import read_reading
from kanhu_edition.present.html.cards import backs, group, leaf, leaves, save_button, spread
from kanhu_edition.present.html.markup import Content, Html, join, tag
from kanhu_edition.present.html.positions import account
from kanhu_edition.present.outcomes import name_or_code, one_line
from kanhu_rules import Card, IllegalPlayError, Reading
from kanhu_rules.chezhang import Layout, Market, Prize, Round, Settlement, five, settle, three
from kanhu_rules.chezhang.layouts import check_size, lay_out
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.chezhang.rules.laying import may_arrange
from kanhu_rules.chezhang.rules.paying import next_banker
from kanhu_rules.games import for_game
from kanhu_rules.questions import questions, tally
from kanhu_rules.study.simulating.trials import Hand, deal
from kanhu_rules.wording import Name, Seat

_NEXT, _TURN_UP = "next", "up"
#: The games that can be played here, and whether a hand of each is laid out.
HAS_LAYOUTS = {"chewu": True, "chesan": False}


@dataclass(frozen=True)
class _Round:
    """Players keep their letters, while the rules count seats from the banker."""

    game: str
    reading: Reading
    hands: tuple[Hand, ...]
    people: Sequence[int]
    banker: int
    again: bool
    #: The turns taken so far, one for each of the first people.
    turns: Sequence[str]

    @property
    def mover(self) -> int | None:
        waiting = self.people[len(self.turns) :]
        return waiting[0] if waiting else None

    @property
    def seating(self) -> list[int]:
        players = range(len(self.hands))
        return [*players[self.banker :], *players[: self.banker]]

    @property
    def has_layouts(self) -> bool:
        return for_game(self.game, HAS_LAYOUTS)

    def laid(self, player: int) -> Layout | Hand:
        hand = self.hands[player]
        if player not in self.people:
            return _best(hand, self.reading) if self.has_layouts else hand
        turn = self.turns[self.people.index(player)]
        if not self.has_layouts:
            if turn != _TURN_UP:
                raise damaged("draw-moves", turn)
            return hand
        row, _, choice = turn.partition("-")
        order = _in_order(hand, row)
        if order != hand and not may_arrange(self.reading):
            raise IllegalPlayError(
                "explorer.rearranged",
                "{seat} laid {cards}, but this reading leaves the cards in the order drawn",
                seat=Seat(player),
                cards=order,
            )
        layouts = _layouts_of(order, self.reading) if len(order) == len(hand) else []
        # A reading with one way to lay these cards has no use for a choice made under another.
        if len(layouts) == 1:
            return layouts[0]
        if choice not in map(str, range(len(layouts))):
            raise damaged("draw-moves", turn)
        return layouts[int(choice)]

    def settled(self) -> Settlement | Round:
        hands = map(self.laid, self.seating)
        return settle(self.game, *hands, reading=self.reading, again=self.again)


def play(request: Request, data: ExplorerData) -> Reply:
    """Replay the rounds, and show the last as it stands."""
    *past, current = _rounds(request)
    finished = [*past, current] if current.mover is None else past
    totals = [0] * len(current.hands)
    for each in finished:
        table = each.settled()
        amounts = table.balances if isinstance(table, Settlement) else table.cups
        for player, amount in zip(each.seating, amounts, strict=True):
            totals[player] += amount
    caption = data.say(
        "explorer.draw.round",
        game=Name(current.game),
        seed=deal_number(request["deal"]),
        number=len(past) + 1,
        reading=name_or_code(current.reading),
    )
    so_far = data.say(f"explorer.draw.total-{current.game}", totals=tally(totals, data.wording))
    reply = _result(current, data) if current.mover is None else _turn(current, request, data)
    return reply | {
        "table": join(tag("p.quiet", caption), spread(_hands(current, data), data)),
        "mover": current.mover,
        "totals": so_far if finished else "",
    }


def _rounds(request: Request) -> Iterator[_Round]:
    reading, game = read_reading(request["reading"], request), request["game"]
    seed, players = deal_number(request["deal"]), int(request["players"])
    people = range(players if request["opponent"] == PEOPLE else 1)
    written = [
        [turn for turn in each.split(BETWEEN_MOVES) if turn]
        for each in request["moves"].split(_NEXT)
    ]
    banker, again = 0, False
    for number, turns in enumerate(written, 1):
        is_last = number == len(written)
        if len(turns) > len(people) or (len(turns) < len(people) and not is_last):
            raise damaged("draw-moves", request["moves"])
        hands = deal(game, players, Random(f"{seed} {number}"), reading)
        played = _Round(game, reading, hands, people, banker, again, turns)
        for person in people[: len(turns)]:
            played.laid(person)  # A turn that cannot stand is refused before others take theirs.
        yield played
        if not is_last:
            heir = played.settled().next_banker
            banker, again = played.seating[heir or 0], heir == 0 and not played.has_layouts


def _turn(current: _Round, request: Request, data: ExplorerData) -> Reply:
    seat = Seat(current.mover or 0)
    if not current.has_layouts:
        words = data.say("explorer.draw.turn-up", seat=seat)
        button = tag("button.primary", words, type="button", data_turn=_TURN_UP)
        return {"prompt": data.say("explorer.draw.draw", seat=seat), "html": tag("p", button)}
    hand = current.hands[seat]
    fixed = not may_arrange(current.reading)
    row = hand if fixed else _in_order(hand, request.get("row", ""))
    arranging = _Arranging(hand, row, fixed, current.reading, data)
    uncover = data.say("explorer.hand.uncover", seat=seat)
    return {
        "prompt": data.say(f"explorer.draw.{'fixed' if fixed else 'arrange'}", seat=seat),
        "html": arranging.html(),
        "handover": uncover if len(current.people) > 1 and "row" not in request else "",
    }


def _result(current: _Round, data: ExplorerData) -> Reply:
    letters = "".join(data.name(Seat(player)) for player in current.seating)
    seated = replace(data, wording={**data.wording, "name.seats": letters})
    table = current.settled()
    verdict = questions()[current.game].verdict(table, seated.wording)
    button = tag("button.primary", data.say("explorer.draw.next"), type="button", data_turn=_NEXT)
    return {
        "prompt": one_line(verdict, seated.wording),
        "html": tag("p", button),
        "account": account(table.steps, seated),
    }


def _hands(current: _Round, data: ExplorerData) -> Iterator[Html]:
    shown = current.people[: len(current.turns)] if not current.has_layouts else ()
    has_banker = not current.has_layouts or (
        next_banker((0,) * len(current.hands), current.reading) is not None
    )
    for player, hand in enumerate(current.hands):
        name = player_name(player, current.people, data)
        if player == current.banker and has_banker:
            name = data.say(f"explorer.holder.banker{'-again' * current.again}", seat=name)
        if current.mover is not None and player not in shown:
            yield group(backs(len(hand), data), name)
        elif isinstance(laid := current.laid(player), Layout):
            yield group(_counted(laid.markets, laid.prizes, data), name)
        else:
            yield group(_counted([three(hand, reading=current.reading).market], (), data), name)


def _in_order(hand: Hand, row: str) -> Hand:
    if len(set(row) & set(map(str, range(len(hand))))) != len(row):
        raise damaged("draw-moves", row)
    return tuple(hand[int(place)] for place in row)


@lru_cache(maxsize=1024)
def _best(hand: Hand, reading: Reading) -> Layout:
    return five(hand, reading=reading).best


def _layouts_of(order: Hand, reading: Reading) -> list[Layout]:
    """The layouts that cards in this order leave to choose from."""
    check_size(rulebook(reading), order)
    return lay_out(rulebook(reading), order)


def _counted(markets: Sequence[Market], prizes: Sequence[Prize], data: ExplorerData) -> Html:
    """Each market over its count, and any patterns that are paid."""
    drawn = (group(leaves(market.cards, data), count_of(market, data)) for market in markets)
    paid = (
        tag("span.prize", data.say("explorer.draw.prize", name=Name(p.pattern), stake=p.stake))
        for p in prizes
    )
    return tag("span.counted", tag("span.leaf-row", drawn), paid)


@dataclass(frozen=True)
class _Arranging:
    """A hand of Draw Five, of which the cards in ``row`` have been put in order."""

    hand: Hand
    row: Hand
    #: Whether the reading leaves the cards as they were drawn.
    is_fixed: bool
    reading: Reading
    data: ExplorerData

    def html(self) -> Html:
        return tag(
            "div.private.arranging", None if self.is_fixed else self._cards(), self._choices()
        )

    def _choices(self) -> Iterator[Html]:
        if len(self.row) < len(self.hand):
            return
        for choice, layout in enumerate(_layouts_of(self.row, self.reading)):
            words, turn = self.data.say("explorer.draw.lay"), f"{self._places(self.row)}-{choice}"
            button = tag("button.primary", words, type="button", data_turn=turn)
            save = save_button(self.data) if self.is_fixed else None
            yield tag("div.offer", _counted(layout.markets, layout.prizes, self.data), button, save)

    def _cards(self) -> Iterator[Html]:
        data, row = self.data, self.row
        held = [self._card(card, (*row, card)) for card in self.hand if card not in row]
        laid = [self._card(card, tuple(c for c in row if c is not card)) for card in row]
        gaps = [tag("span.leaf.no-leaf", n + 1) for n in range(len(row), len(self.hand))]
        best = five(self.hand, reading=self.reading).best.cards
        yield tag(
            "div.leaf-spread",
            self._group(held, "explorer.draw.held") if held else None,
            self._group([*laid, *gaps], "explorer.draw.row"),
            save_button(data),
        )
        yield tag(
            "p.actions",
            self._button("button.suggest", data.say("explorer.hand.suggest"), best),
            self._button("button", data.say("explorer.compare.clear"), ()) if row else None,
        )

    def _group(self, cards: Sequence[Html], key: str) -> Html:
        words = self.data.say(key)
        return group(tag("span.leaves", cards, role="group", aria_label=words), words)

    def _card(self, card: Card, then: Hand) -> Html:
        return self._button("button.card", leaf(card, self.data), then)

    def _button(self, selector: str, content: Content, then: Hand) -> Html:
        return tag(selector, content, type="button", data_row=self._places(then))

    def _places(self, cards: Hand) -> str:
        return "".join(str(self.hand.index(card)) for card in cards)


def count_of(market: Market, data: ExplorerData) -> str:
    """What a market counts, in words."""
    return data.say(f"explorer.result.{'bust' if market.bust else 'market'}", points=market.points)
