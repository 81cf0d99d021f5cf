"""What a hypothesis may ask to be told of a hand in progress."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from kanhu_rules.cards import Card, CardSet
from kanhu_rules.mappings import FrozenDict

Facts = Mapping[str, object]

#: A trick's moves as ``(seat, cards)``.
Moves = tuple[tuple[int, CardSet], ...]

#: Known only once a trick is won, so that only the clauses of its reward can ask.
IS_LAST_TRICK = "is_last_trick"
#: Among what is asked, this marks a hypothesis that turns cards up. It changes no table.
TURNING_UP = "turning_up"
#: Whatever needs the camp's order to be kept.
ORDERED = frozenset({"camp_order", TURNING_UP})

_cards = CardSet.from_mask


class TurnedUp(NamedTuple):
    """A card that a hypothesis has turned up before a trick."""

    card: Card
    #: The seat that held it, or ``None`` if it lay in the camp.
    holder: int | None


class History(NamedTuple):
    """What has happened so far. Only what is ``asked`` is kept, so that more positions are one."""

    asked: frozenset[str]
    vanguard: Card | None
    scores: tuple[int, ...]
    tricks_won: tuple[int, ...]
    trick: Moves = ()
    tricks: tuple[Moves, ...] = ()
    camp_order: tuple[Card, ...] = ()
    #: What was turned up for this trick.
    turned: TurnedUp | None = None
    is_last_trick: bool = False

    def with_camp(self, aside: int, order: Sequence[Card] = ()) -> "History":
        if self.asked.isdisjoint(ORDERED):
            return self
        return self._replace(camp_order=in_order(_cards(aside), order or self.camp_order))

    def after_turning(self, turned: TurnedUp | None) -> "History":
        return self._replace(turned=turned, vanguard=turned.card if turned else self.vanguard)

    def after_move(self, seat: int, move: int) -> "History":
        if self.asked.isdisjoint(("trick", "tricks")):
            return self
        return self._replace(trick=(*self.trick, (seat, _cards(move))))

    def after_gains(self, gains: Sequence[tuple[int, int]]) -> "History":
        return self._replace(scores=_added(self.scores, gains)) if "scores" in self.asked else self

    def after_trick(self, winner: int) -> "History":
        counts = "tricks_won" in self.asked
        return self._replace(
            tricks_won=_added(self.tricks_won, [(winner, counts)]),
            tricks=(*self.tricks, self.trick) if "tricks" in self.asked else (),
        )


class ClauseContext(NamedTuple):
    """A point in a hand. ``seat`` is the player in turn or, as a trick ends, its winner."""

    seat: int
    hands: Sequence[int]
    piles: Sequence[int]
    aside: int
    history: History

    def facts(self, names: Collection[str]) -> Facts:
        return FrozenDict((name, _TELL[name](self)) for name in names if name in _TELL)


_TELL: dict[str, Callable[[ClauseContext], object]] = {
    "seat": lambda now: now.seat,
    "hand": lambda now: _cards(now.hands[now.seat]),
    "hands": lambda now: tuple(map(_cards, now.hands)),
    "camp": lambda now: _cards(now.aside),
    "camp_order": lambda now: now.history.camp_order,
    "piles": lambda now: tuple(map(_cards, now.piles)),
    "vanguard": lambda now: now.history.vanguard,
    "trick": lambda now: now.history.trick,
    "tricks": lambda now: now.history.tricks,
    "tricks_won": lambda now: now.history.tricks_won,
    "scores": lambda now: now.history.scores,
    IS_LAST_TRICK: lambda now: now.history.is_last_trick,
}

#: What can be told at any point in a hand.
FACTS = tuple(name for name in _TELL if name != IS_LAST_TRICK)


def in_order(cards: CardSet, order: Sequence[Card]) -> tuple[Card, ...]:
    """The cards in this order, and then any that it lacks."""
    return tuple(dict.fromkeys([*filter(cards.__contains__, order), *cards]))


def _added(totals: Sequence[int], gains: Sequence[tuple[int, int]]) -> tuple[int, ...]:
    return tuple(
        total + sum(points for gainer, points in gains if gainer == seat)
        for seat, total in enumerate(totals)
    )
