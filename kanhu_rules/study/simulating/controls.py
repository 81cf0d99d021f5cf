"""Two readings set against each other, beside a control that alters no rule.

A rule that changes the cards in play changes many winners for that reason alone. So the control
plays each deal again under one reading, with the cards disturbed as the other disturbs them.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import Any, NamedTuple

from kanhu_rules.cards import CARDS, Card, CardSet
from kanhu_rules.chezhang.rulebook import PACKS
from kanhu_rules.chezhang.rules.counting import card_values, is_flower
from kanhu_rules.chezhang.rules.laying import may_arrange
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.state import State, start
from kanhu_rules.games import GAMES, for_game
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.estimates import Estimate, as_plain_data
from kanhu_rules.study.simulating.sampling import shuffled
from kanhu_rules.study.simulating.trials import Changes, Hand, Play, Trial, numbered_deal

#: The ways in which a control may disturb a deal.
DISTURBANCES = ("replaced", "mirrored", "lead", "camp-card", "turned-up", "reordered")

#: The deals on which two readings are watched, to see what the one disturbs.
_PROBES = 24

_NUMBERED = [card for card in CARDS if card.numeral]
_MIRRORED = {
    card: other
    for card in _NUMBERED
    for other in _NUMBERED
    if card.suit == other.suit and (card.numeral or 0) + (other.numeral or 0) == 10
}


@dataclass(frozen=True)
class Control:
    """What changed when the deals were played again with no rule altered.

    The players break their ties afresh, and the cards are disturbed in these ways:

    - ``replaced``: a card that the other reading deals or counts otherwise gives way to an undealt
      one;
    - ``mirrored``: in a suit that it ranks the other way, ones are dealt for nines, and so on;
    - ``lead``: the hand that it has lead sits in the leader's seat;
    - ``camp-card``: the leader takes the camp's first card for one of their own;
    - ``turned-up``: another card is turned up;
    - ``reordered``: cards that must lie as drawn are drawn in another order.
    """

    disturbances: tuple[str, ...]
    winner_changes: Estimate
    result_changes: Estimate
    #: The change in the leader's or the banker's margin.
    advantage: Estimate

    def to_json(self) -> dict[str, object]:
        """The disturbances and the estimates, as plain data."""
        return as_plain_data(vars(self))


class Sums(NamedTuple):
    """What some deals changed under the second reading, and under the control."""

    effect: Changes
    control: Changes
    disturbances: tuple[str, ...]

    @classmethod
    def total(cls, parts: Iterable[Sequence[Any]]) -> "Sums":
        """The sums of several."""
        effects, controls, ways = [*zip(*parts, strict=True)] or ((), (), ())
        met = tuple(name for name in DISTURBANCES if any(name in each for each in ways))
        return cls(Changes.total(effects), Changes.total(controls), met)

    def as_control(self, players: int) -> Control:
        """The control's estimates, for a table of so many."""
        sums = self.control
        return Control(
            self.disturbances, sums.winner_changes, sums.result_changes, sums.shift(players)
        )


class Pairing:
    """Two readings at one table, with the control that fits them."""

    def __init__(self, game: str, players: int, first: Reading, second: Reading) -> None:
        self._game, self._players, self._readings = game, players, (first, second)
        self._disturber = for_game(game, _DISTURBERS)(game, players, first, second)

    def trials(self, play: Play, seed: int, number: int) -> tuple[Trial, Trial, Sums]:
        """How a deal ended under each reading, and what it adds to the sums."""
        before, after = (
            play(
                numbered_deal(self._game, self._players, seed, number, r),
                r,
                f"play {seed} {number}",
            )
            for r in self._readings
        )
        disturber = self._disturber
        usual = again = before if disturber.reading == self._readings[0] else after
        if disturbed := disturber.disturbed(seed, number):
            dealt, moved = disturbed
            again = play(dealt, disturber.reading, f"again {seed} {number}").moved_on(moved)
        changes = Changes.between(before, after), Changes.between(usual, again)
        return before, after, Sums(*changes, disturber.ways)

    def sums(self, play: Play, seed: int, number: int) -> Sums:
        """What a deal adds to the sums."""
        return self.trials(play, seed, number)[-1]


class _Disturber:
    """Deals under ``reading``, disturbed as the other reading disturbs them."""

    ways: tuple[str, ...]

    def __init__(self, game: str, players: int, reading: Reading, other: Reading) -> None:
        self._game, self._players, self.reading, self._other = game, players, reading, other

    def disturbed(self, seed: int, number: int) -> tuple[Any, int] | None:
        """The cards, and how many seats back each hand now sits. ``None`` if nothing can change."""
        raise NotImplementedError

    def _deals(self, seed: int, number: int) -> list[Any]:
        readings = self.reading, self._other
        return [numbered_deal(self._game, self._players, seed, number, each) for each in readings]


class _TrickDisturber(_Disturber):
    def __init__(self, game: str, players: int, reading: Reading, other: Reading) -> None:
        super().__init__(game, players, reading, other)
        probes = [self._deals(0, number) for number in range(_PROBES)]
        if not any(self._openings(deals)[0].vanguard for deals in probes):
            # Only a reading that turns up a card can turn up another.
            self.reading, self._other = other, reading
            probes = [deals[::-1] for deals in probes]
        self._mirror = {
            card: _MIRRORED[card] for card in _NUMBERED if _is_turned_round(card, reading, other)
        }
        met = {way for deals in probes for way in self._differences(deals)}
        met -= {"turned-up"} if "camp-card" in met else set()
        met |= {"mirrored"} if self._mirror else set()
        self.ways = tuple(name for name in DISTURBANCES if name in met)

    def _openings(self, deals: Sequence[Deal]) -> list[State]:
        readings = self.reading, self._other
        return [start(rulebook(r), deal)[0] for r, deal in zip(readings, deals, strict=True)]

    def _differences(self, deals: Sequence[Deal]) -> Iterator[str]:
        ours, theirs = openings = self._openings(deals)
        # Whether the leader is given a card, and how many the camp is then short of.
        given = {
            (bool(state.vanguard & deal.aside.mask), len(deal.aside) - state.aside.bit_count())
            for deal, state in zip(deals, openings, strict=True)
        }
        if deals[0].hands != deals[1].hands:
            yield "replaced"
        if ours.turn != theirs.turn:
            yield "lead"
        if len(given) > 1:
            yield "camp-card"
        if ours.vanguard != theirs.vanguard:
            yield "turned-up"

    def disturbed(self, seed: int, number: int) -> tuple[Deal, int]:
        deals = self._deals(seed, number)
        if not self.ways:
            return deals[0], 0
        ours, theirs = self._openings(deals)
        hands, camp = self._as_dealt(deals[0], seed, number), list(deals[0].camp_order)
        if "replaced" in self.ways:
            hands, camp = _replaced(hands, deals[1].hands, camp)
        *hands, camp = ([self._mirror.get(c, c) for c in pile] for pile in (*hands, camp))
        moved = theirs.turn - ours.turn
        hands = hands[moved:] + hands[:moved]
        if "turned-up" in self.ways:
            *hands, camp = (pile[::-1] for pile in (*hands, camp))
        if "camp-card" in self.ways and camp:
            given, *kept = reversed(hands[ours.turn])
            hands[ours.turn], camp[0] = [camp[0], *kept], given
        return Deal.shuffled(*hands, aside=camp, reading=self.reading), moved

    def _as_dealt(self, deal: Deal, seed: int, number: int) -> list[list[Card]]:
        """The hands in the order of their dealing, which a ``Deal`` does not keep."""
        order = shuffled(rulebook(self.reading).pack, Random(f"deal {seed} {number}"))
        return [[card for card in order if card in hand] for hand in deal.hands]


def _is_turned_round(card: Card, first: Reading, second: Reading) -> bool:
    """Whether the two readings rank this card and its mirror in opposite orders."""
    books = rulebook(first), rulebook(second)
    if not all(each in book.pack for book in books for each in (card, _MIRRORED[card])):
        return False
    one, other = (1 << each.index for each in (card, _MIRRORED[card]))
    wins = {(one in book.beaters[other], other in book.beaters[one]) for book in books}
    return wins == {(True, False), (False, True)}


class _DrawDisturber(_Disturber):
    def __init__(self, game: str, players: int, reading: Reading, other: Reading) -> None:
        is_reordered = may_arrange(reading) != may_arrange(other) and GAMES[game].has_choices
        if is_reordered and may_arrange(reading):
            # The order of the draw matters only where the cards lie as drawn.
            reading, other = other, reading
        super().__init__(game, players, reading, other)
        self._pack = PACKS[game](reading)
        self._recounted = {
            card
            for card in self._pack
            if len({_worth(card, each) for each in (reading, other)}) > 1
        }
        probes = (self._deals(0, number) for number in range(_PROBES))
        is_replaced = bool(self._recounted) or any(ours != theirs for ours, theirs in probes)
        self.ways = ("replaced",) * is_replaced + ("reordered",) * is_reordered

    def disturbed(self, seed: int, number: int) -> tuple[tuple[Hand, ...], int] | None:
        if not self.ways:
            return None
        (ours, theirs), luck = self._deals(seed, number), Random(f"control {seed} {number}")
        undealt = shuffled(self._pack - CardSet(chain(*ours)), luck)
        # A card that is counted otherwise would be no help in another's place.
        undealt.sort(key=self._recounted.__contains__)
        hands, _ = _replaced(ours, [set(hand) - self._recounted for hand in theirs], undealt)
        return tuple(tuple(shuffled(h, luck) if "reordered" in self.ways else h) for h in hands), 0


def _worth(card: Card, reading: Reading) -> object:
    return card_values(card, reading), is_flower(card, reading)


def _replaced(
    hands: Sequence[Sequence[Card]], kept: Sequence[Container[Card]], undealt: Sequence[Card]
) -> tuple[list[list[Card]], list[Card]]:
    """The hands with an undealt card for each that is not kept, and the cards then undealt."""
    pairs = list(zip(hands, kept, strict=True))
    given = [card for hand, keeps in pairs for card in hand if card not in keeps]
    stock = iter([*undealt, *reversed(given)])
    changed = [[card if card in keeps else next(stock) for card in hand] for hand, keeps in pairs]
    return changed, list(stock)


_DISTURBERS: dict[str, Callable[[str, int, Reading, Reading], _Disturber]] = {
    "douhu": _TrickDisturber,
    "chewu": _DrawDisturber,
    "chesan": _DrawDisturber,
}
