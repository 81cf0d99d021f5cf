"""A hand of 看虎, played or stepped through. Nothing is kept: the request says it all.

The cards come from the number ``deal``, or else are written out as ``hands``, ``camp`` and
``turned``. ``moves`` were made by ``seats``, under the reading ``before`` if that has changed.
If the chosen reading forbids one of them, ``played`` is the last that allowed them all.
With ``at``, the hand is shown after so many moves. ``seat`` is the reader's in a saved hand.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from kanhu_edition.explorer.views.data import ExplorerData, Reply, Request
from kanhu_edition.explorer.views.deals import (
    BETWEEN_MOVES,
    PEOPLE,
    damaged,
    deal_number,
    player_name,
)
from kanhu_edition.explorer.views.readings import on_disk, read_reading
from kanhu_edition.present.html.cards import backs, group, leaf, leaves, save_button, spread
from kanhu_edition.present.html.markup import Html, join, tag
from kanhu_edition.present.html.positions import account, plays_html
from kanhu_edition.present.outcomes import name_or_code
from kanhu_rules import IllegalPlayError, KanhuError, Reading
from kanhu_rules.cards import Card, CardSet
from kanhu_rules.douhu import Deal, Game, Record
from kanhu_rules.douhu.moves import parse_move
from kanhu_rules.douhu.rules.dealing import pack
from kanhu_rules.questions import tally
from kanhu_rules.study import PLAYERS, ReviewedMove, review
from kanhu_rules.wording import Name, Seat

#: Who may sit opposite, and the player that chooses its moves and the hints.
OPPONENTS = {"competent": "competent", "expert": "quick-expert", PEOPLE: "competent"}
#: The ``at`` of a hand that has just been opened. It may have to wait for its hypothesis.
_OPENED = "opened"
#: A review works back from the last move for this long.
_REVIEW_SECONDS = 15


def play(request: Request, data: ExplorerData) -> Reply:
    """Replay the moves, make the reader's ``move`` or ``undo``, and let the computer answer."""
    hand = Hand(request)
    if request.get("at") == _OPENED:
        hand.resume()
    elif request.get("at"):
        hand.go_to(request["at"])
        if request.get("onward"):
            hand.play_on()
    elif request.get("undo"):
        hand.undo()
    elif "move" in request:
        hand.game.push(request["move"] or "pass")
        hand.play_on()
    elif not hand.illegal and request.get("before", request["reading"]) == request["reading"]:
        # A look under another reading adds no moves, so that the first can always be had back.
        hand.play_on()
    hint = {"suggestion": hand.hint()} if request.get("suggest") else {}
    return _reply(hand, data) | _saving(hand, request, data) | _seating(hand, request) | hint


def open_hand(request: Request, data: ExplorerData) -> Reply:
    """The fields for the saved hand in ``file``. A hypothesis that it names is not run."""
    with on_disk(request["file"]) as path:
        record = Record.load(path)
    return {
        **deal_fields(record.deal),
        "reading": name_or_code(record.reading),
        **_written(record),
        "at": _OPENED,
        "seat": str(record.people[0]) if record.people else "",
        **({"opponent": PEOPLE} if len(record.people) > 1 else {}),
    }


def deal_fields(deal: Deal) -> dict[str, str]:
    """The fields for a deal that has no number."""
    return {
        "deal": "",
        "hands": BETWEEN_MOVES.join(map(_codes, deal.hands)),
        "camp": _codes(deal.camp_order),
        "turned": deal.vanguard.code if deal.vanguard else "",
        "players": str(len(deal.hands)),
    }


class Hand:
    """The recorded moves, and the game as far as the chosen reading allows them."""

    def __init__(self, request: Request) -> None:
        reading = read_reading(request["reading"], request)
        #: The deal's number, if it has one.
        self.seed = None if request.get("hands") else deal_number(request["deal"])
        self.game = Game(_deal(request, self.seed, reading), reading=reading)
        opponent, seats = request.get("opponent", "competent"), range(len(self.game.hands))
        if (seat := request.get("seat")) and seat not in map(str, seats):
            raise damaged("seat", seat)
        #: The seat that leads first, which the reading may pick.
        self.leader = self.game.turn or 0
        reader = int(seat) if seat else seats[self.leader - (request["leader"] != "reader")]
        self.people = list(seats) if opponent == PEOPLE else [reader]
        #: Whether ``people`` is known, which it is not in a file of format 1.
        self.is_seated = bool(seat) or self.seed is not None
        self._player = PLAYERS[OPPONENTS[opponent]]
        #: Why the next recorded move cannot be made.
        self.illegal: IllegalPlayError | None = None
        self.record = self._replay(request["moves"], request.get("seats") or "")
        #: How many of the recorded moves the reading allows.
        self.allowed = len(self.game.moves)
        #: The scores after them.
        self.scores = self.game.scores
        self.is_stepping = False

    def resume(self) -> None:
        """Go on in the reader's seat, or show a finished hand from its start."""
        if self.game.turn is None:
            self.go_to("0")
            return
        if not self.is_seated and len(self.people) == 1:
            self.people = [self.game.turn]
        if not self.illegal:
            self.play_on()

    def go_to(self, at: str) -> None:
        """Show the hand after so many moves, or as near to that as the reading allows."""
        if not (at.isascii() and at.isdigit() and len(at) < 5):
            raise damaged("at", at)
        self.is_stepping = True
        while len(self.game.moves) > int(at):
            self.game.pop()

    def undo(self) -> None:
        """Go back to before the last move that a person made."""
        while self.has_moved:
            self.game.pop()
            if self.game.turn in self.people:
                break
        self.play_on()

    def play_on(self) -> None:
        """Forget any later moves, and let the computer play until a person must."""
        while self.game.turn not in (*self.people, None):
            self.game.push(self._choice())
        self.record, self.allowed = Record.of(self.game), len(self.game.moves)
        self.illegal, self.is_stepping, self.is_seated = None, False, True

    def hint(self) -> list[str]:
        """The cards that the computer would play."""
        return [] if self.game.is_over else [card.code for card in self._choice()]

    @property
    def has_moved(self) -> bool:
        return any(seat in self.people for seat, _ in self.game.moves)

    @property
    def mover(self) -> int | None:
        """The person who is being asked for a move."""
        is_asked = self.game.turn in self.people and not (self.is_stepping or self.illegal)
        return self.game.turn if is_asked else None

    def _choice(self) -> CardSet:
        # Seeded by the place in the hand, so that an address always leads to the same play.
        return self._player(self.game.view(), Random(f"{self.seed} {len(self.game.moves)}"))

    def _replay(self, moves: str, seats: str) -> Record:
        game, words = self.game, list(filter(None, moves.split(BETWEEN_MOVES)))
        played = [parse_move(word, pack(game.reading) | game.aside) for word in words]
        if len(seats) != len(words) or not set(seats) <= set(map(str, range(len(game.hands)))):
            raise damaged("seats", seats)
        record = Record(game.deal, tuple(zip(map(int, seats), played, strict=True)), game.reading)
        for seat, cards in record.moves:
            if game.turn != seat or not game.is_legal(cards):
                break
            game.push(cards)
        try:
            record.replay(reading=game.reading)
        except IllegalPlayError as error:
            self.illegal = error
        return record


def _deal(request: Request, seed: int | None, reading: Reading) -> Deal:
    if seed is not None:
        return Deal.random(int(request["players"]), seed=seed, reading=reading)
    hands, turned = request["hands"].split(BETWEEN_MOVES), request.get("turned") or None
    return Deal.of(*hands, aside=request.get("camp") or (), vanguard=turned, reading=reading)


def _reply(hand: Hand, data: ExplorerData) -> Reply:
    game, mover = hand.game, hand.mover
    view = _TableView(game, hand.people, mover, data, is_open=hand.is_stepping)
    dealt = "explorer.hand.saved" if hand.seed is None else "explorer.hand.deal"
    shown, recorded = len(game.moves), len(hand.record.moves)
    return {
        "table": view.html(data.say(dealt, seed=hand.seed, reading=name_or_code(game.reading))),
        "account": account(game.steps, data),
        "prompt": view.prompt() if mover is not None or game.is_over else view.place(recorded),
        "html": tag("p", _ending(hand, data)) if hand.is_stepping and not hand.illegal else "",
        "illegal": data.say("outcome.refused", cause=hand.illegal) if hand.illegal else "",
        **_written(hand.record),
        "at": str(shown) if hand.is_stepping else "",
        "shown": shown,
        "allowed": hand.allowed,
        "over": game.is_over,
        "mover": mover,
        "handover": _handover(hand, data),
        "mayPass": mover is not None and CardSet() in game.legal_moves,
        "mayUndo": hand.has_moved and not (hand.is_stepping or hand.illegal),
    }


def _saving(hand: Hand, request: Request, data: ExplorerData) -> Reply:
    """The record to save. It has every move, under a reading that allows them if one is known."""
    record, played = hand.record, ""
    if hand.illegal:
        played = request.get("played") or request.get("before", "")
        with suppress(KanhuError):  # Its hypothesis may have been closed.
            record = Hand({**request, "reading": played or request["reading"]}).record
    record = replace(record, people=tuple(hand.people) if hand.is_seated else ())
    kept = {"total": len(record.moves), "reading": name_or_code(record.reading)}
    return {
        "record": record.dumps(),
        "played": played,
        "kept": data.say("explorer.hand.kept", **kept) if hand.illegal else "",
    }


def _seating(hand: Hand, request: Request) -> Reply:
    """The reader's seat in a saved hand, and on opening it the choice of leader that agrees."""
    if hand.seed is not None or not hand.is_seated:
        return {}
    seat = hand.people[0] if len(hand.people) == 1 else int(request.get("seat") or 0)
    who = "reader" if seat == hand.leader else "computer"
    leader = {"leader": who} if request.get("at") == _OPENED else {}
    return {"seat": str(seat), **leader}


def _ending(hand: Hand, data: ExplorerData) -> str:
    scores, reading = tally(hand.scores, data.wording), name_or_code(hand.game.reading)
    return data.say("explorer.hand.legal", reading=reading, scores=scores)


def _handover(hand: Hand, data: ExplorerData) -> str:
    """What uncovers the mover's cards, where others may be looking."""
    if hand.mover is None or len(hand.people) == 1:
        return ""
    return data.say("explorer.hand.uncover", seat=Seat(hand.mover))


def _written(record: Record) -> dict[str, str]:
    return {
        "moves": BETWEEN_MOVES.join(_codes(cards) or "pass" for _, cards in record.moves),
        "seats": "".join(str(seat) for seat, _ in record.moves),
    }


def _codes(cards: Iterable[Card]) -> str:
    return "".join(card.code for card in cards)


@dataclass(frozen=True)
class _TableView:
    """The game as ``people`` may see it, while ``mover`` is asked for a move."""

    game: Game
    people: Sequence[int]
    mover: int | None
    data: ExplorerData
    #: Whether every card lies face up.
    is_open: bool

    def html(self, caption: str) -> Html:
        game, data = self.game, self.data
        hands = [
            group(self._cards(hand, seat), self._score(seat))
            for seat, hand in enumerate(game.hands)
            if seat != self.mover
        ]
        camp = group(self._cards(game.camp_order), data.say("explorer.holder.aside"))
        return join(
            tag("p.quiet", caption),
            tag("div.leaf-spread.small", hands, camp if game.aside else None, save_button(data)),
            tag("div.cloth", self._cloth(), save_button(data)),
            spread([] if self.mover is None else [self._choices(self.mover)], data),
        )

    def prompt(self) -> str:
        """What the mover is to do, or how the hand has ended."""
        game, data = self.game, self.data
        if game.is_over:
            scores = tally(game.scores, data.wording)
            return data.say(f"explorer.hand.{self._ending()}", scores=scores)
        if len(self.people) == 1:
            return self._task()
        return data.say("explorer.hand.turn", seat=Seat(game.turn or 0), task=self._task())

    def _task(self) -> str:
        game, data = self.game, self.data
        if standing := game.view().best:
            key = "reply-or-pass" if CardSet() in game.legal_moves else "reply"
            return data.say(f"explorer.hand.{key}", seat=Seat(standing[0]), cards=standing[1])
        if game.must_lead:
            return data.say("explorer.hand.lead-vanguard", card=game.must_lead)
        return data.say("explorer.hand.lead")

    def place(self, recorded: int) -> str:
        """Where the game stands among the moves of a record."""
        if not (moves := self.game.moves):
            return self.data.say("explorer.hand.before", total=recorded)
        seat, cards = moves[-1]
        played = {"seat": Seat(seat), "cards": cards or Name("pass")}
        return self.data.say("explorer.hand.after", number=len(moves), total=recorded, **played)

    def _ending(self) -> str:
        if len(self.people) > 1 or self.is_open:
            return "over"
        scores, own = self.game.scores, self.game.scores[self.people[0]]
        return "behind" if own < max(scores) else "level" if scores.count(own) > 1 else "ahead"

    def _name(self, seat: int) -> str:
        if self.is_open:
            return self.data.name(Seat(seat))
        return player_name(seat, self.people, self.data)

    def _score(self, seat: int) -> str:
        score = self.game.scores[seat]
        return self.data.say("explorer.hand.score", name=self._name(seat), score=score)

    def _cards(self, cards: Collection[Card], seat: int | None = None) -> Html:
        shown = self.is_open or [seat] == self.people
        return leaves(cards, self.data) if shown else backs(len(cards), self.data)

    def _choices(self, seat: int) -> Html:
        data = self.data
        choices = (
            tag("label", tag("input", type="checkbox", name="card", value=c.code), leaf(c, data))
            for c in self.game.hands[seat]
        )
        own = tag("span.leaves.own.private", choices, role="group", aria_label=self._name(seat))
        return group(own, self._score(seat))

    def _cloth(self) -> Iterator[Html]:
        """The last trick that was finished, and the one in play."""
        game, data = self.game, self.data
        for trick in game.tricks[-1:]:
            plays = zip(map(self._name, trick.seats), trick.plays, strict=True)
            words = data.say(
                "explorer.hand.last-trick", name=self._name(trick.winner), points=trick.points
            )
            yield tag("div.past", tag("p", words), plays_html(plays, data, trick.winning_play))
        if not game.is_over and (view := game.view()).best:
            current = [(self._name(seat), cards) for seat, cards in view.table]
            words = data.say("explorer.hand.this-trick")
            yield tag("div", tag("p", words), plays_html(current, data, view.best[1]))
        if vanguard := self._turned_up():
            yield group(leaves([vanguard], data), data.say("explorer.holder.vanguard"))
        if not (game.is_over or game.tricks) and (given := game.view().put_back):
            yield group(leaves([given], data), data.say("explorer.holder.put-back"))

    def _turned_up(self) -> Card | None:
        """The card turned up for this trick, until it is played."""
        if self.game.is_over:
            return None
        view = self.game.view()
        led_at = len(view.history) - len(view.table)
        turned = (card for moves, card, _ in view.turned_up if moves == led_at)
        card = next(turned, None if view.history else view.vanguard)
        return None if card is None or card in view.seen else card


def reviewed(request: Request, data: ExplorerData) -> Reply:
    """Each move that lost something, as far back as the search can reach."""
    moves = review(Hand(request).game, time_limit=_REVIEW_SECONDS)
    reached = [(number, m) for number, m in enumerate(moves, 1) if m.loss is not None]
    if not reached:
        return {"html": tag("p", data.say("explorer.review.beyond"))}
    rows = [_row(number, move, data) for number, move in reached if move.loss]
    scope = "whole" if len(reached) == len(moves) else "ending"
    columns = ("number", "seat", "move", "best", "loss")
    heads = (tag("th", data.say(f"cli.review.{name}"), scope="col") for name in columns)
    table = tag("table", tag("thead", tag("tr", heads)), tag("tbody", rows))
    said = data.say(f"explorer.review.{scope}", count=len(rows), first=reached[0][0])
    return {
        "html": join(
            tag("p", said),
            tag("div.scroll", table) if rows else None,
            tag("p.quiet", data.say("explorer.review.caution")),
        )
    }


def _row(number: int, move: ReviewedMove, data: ExplorerData) -> Html:
    def cards(played: CardSet | None) -> Html:
        return data.marked(data.name(played or Name("pass")))

    words = data.say("explorer.review.show", number=number)
    show = tag("button.plain", number, type="button", data_at=number - 1, aria_label=words)
    cells = show, data.name(Seat(move.seat)), cards(move.move), cards(move.best), f"{move.loss:g}"
    return tag("tr", (tag("td", cell) for cell in cells))
