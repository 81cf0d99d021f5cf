"""What a hypothesis may ask to be told of a hand in progress."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from kanhu_rules.cards import Card, CardSet
from kanhu_rules.mappings import FrozenDict

Facts = Mapping[str, object]

#: A trick's moves as ``(seat, cards)``.
Moves = tuple[tuple[int, CardSet], ...]

_cards = CardSet.from_mask


class History(NamedTuple):
    """What has happened so far. Only what is ``asked`` is kept, so that more positions are one."""

    asked: frozenset[str]
    vanguard: Card | None
    scores: tuple[int, ...]
    tricks_won: tuple[int, ...]
    trick: Moves = ()
    tricks: tuple[Moves, ...] = ()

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
        return FrozenDict((name, _TELL[name](self)) for name in names)


_TELL: dict[str, Callable[[ClauseContext], object]] = {
    "seat": lambda now: now.seat,
    "hand": lambda now: _cards(now.hands[now.seat]),
    "hands": lambda now: tuple(map(_cards, now.hands)),
    "camp": lambda now: _cards(now.aside),
    "piles": lambda now: tuple(map(_cards, now.piles)),
    "vanguard": lambda now: now.history.vanguard,
    "trick": lambda now: now.history.trick,
    "tricks": lambda now: now.history.tricks,
    "tricks_won": lambda now: now.history.tricks_won,
    "scores": lambda now: now.history.scores,
}

FACTS = tuple(_TELL)


def _added(totals: Sequence[int], gains: Sequence[tuple[int, int]]) -> tuple[int, ...]:
    return tuple(
        total + sum(points for gainer, points in gains if gainer == seat)
        for seat, total in enumerate(totals)
    )
