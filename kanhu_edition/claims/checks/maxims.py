"""The word for Pan's maxims, each of which says that some choice can win a hand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from random import Random

from kanhu_edition.claims.checks.domains import Domain, Instance, Scope, word
from kanhu_edition.claims.checks.staging import Moment, cards_of, seated, tables_of
from kanhu_rules import CardSet, Reading
from kanhu_rules.cards import Suit, numbered
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.rulebook import Rulebook, rulebook, singles
from kanhu_rules.douhu.state import Gains, advance, start
from kanhu_rules.study.simulating.sampling import pick
from kanhu_rules.study.solving.solver import Solver

__all__ = ["dilemmas"]

#: How many deals differ from the example's by one card.
_NEIGHBOURS = 18


class _Turn:
    """A turn in the first trick of a small deal for two. Nothing is solved until it is asked."""

    def __init__(self, rules: Rulebook, moment: Moment, gains: Gains, solver: Solver) -> None:
        self.rules, self.moment, self.solver = rules, moment, solver
        self.seat = moment.state.turn
        self._ahead = sum(points if seat == self.seat else -points for seat, points in gains)

    @cached_property
    def margins(self) -> dict[int, int]:
        """By how much the player wins the hand after each move, if both then play their best."""
        values = self.solver.move_values(self.moment.state)
        return {move: self._ahead + value for move, value in values.items()}

    def groups(self, seat: int) -> list[int]:
        hand = self.moment.state.hands[seat]
        return [play for play in self.rules.plays if play.bit_count() > 1 and not play & ~hand]


@dataclass(frozen=True)
class Move:
    """One of the moves open to the player."""

    cards: CardSet
    _turn: _Turn

    @property
    def is_group(self) -> bool:
        return self.cards.mask in self._turn.groups(self._turn.seat)

    @property
    def splits_a_group(self) -> bool:
        mask = self.cards.mask
        groups = self._turn.groups(self._turn.seat)
        return not self.is_group and any(group & mask for group in groups)

    @property
    def takes(self) -> bool:
        return self.cards.mask in self._turn.moment.captors

    @property
    def can_be_beaten(self) -> bool:
        turn = self._turn
        after, _ = advance(turn.rules, turn.moment.state, self.cards.mask)
        deal, line, _ = turn.moment.where
        return bool(after.trick and Moment(turn.rules, deal, line, after).captors)

    @property
    def scatters(self) -> bool:
        """Whether the opponent, at best play, then parts the cards of a group."""
        turn = self._turn
        after, _ = advance(turn.rules, turn.moment.state, self.cards.mask)
        theirs = turn.groups(1 - turn.seat)
        line = turn.solver.line(after) if theirs else []
        return any(0 != move & group != group for move in line for group in theirs)

    @property
    def wins(self) -> bool:
        return self._turn.margins[self.cards.mask] > 0


@dataclass(eq=False)
class Dilemma(Instance):
    """Two moves open to a player, of which one has ``kept`` a maxim and one has ``broken`` it."""

    unit = "dilemma"
    is_lead: bool
    kept: Move
    broken: Move

    @property
    def decides_the_hand(self) -> bool:
        """Whether, at best play, keeping it wins the hand and breaking it does not."""
        return self.kept.wins and not self.broken.wins


@word
def dilemmas(scope: Scope, *like: str) -> Domain[Dilemma]:
    """Each choice between two moves at the first trick, in this deal and in others like it."""
    reading, rules = scope.reading, rulebook(scope.reading)
    relatives = dict.fromkeys(_relatives([CardSet(hand) for hand in like], rules.pack))
    deals = (found[0] for hands in relatives if (found := seated(rules, hands, 0, 0)))
    return Domain(
        (
            Dilemma(reading, turn.moment.state.trick is None, kept, broken)
            for deal in deals
            for turn in _turns(reading, deal)
            for kept, broken in permutations(
                [Move(cards_of(m), turn) for m in turn.moment.legal], 2
            )
        ),
        exhaustive=False,
    )


def _relatives(hands: list[CardSet], pack: CardSet) -> Iterator[tuple[int, ...]]:
    """The deal; the same with its suits changed about; and with one card changed."""
    for suits in permutations(Suit):
        moved = (
            CardSet(numbered(c.numeral, suits[c.suit]) if c.numeral else c for c in hand)
            for hand in hands
        )
        yield tuple(hand.mask for hand in moved)
    random, dealt = Random(1609), sum(hand.mask for hand in hands)
    for _ in range(_NEIGHBOURS):
        old, new = pick(singles(dealt), random), pick(singles(pack.mask & ~dealt), random)
        yield tuple(hand.mask ^ old | new if hand.mask & old else hand.mask for hand in hands)


def _turns(reading: Reading, deal: Deal) -> Iterator[_Turn]:
    """The lead, and the reply to each single that could be led."""
    rules = tables_of(reading, deal._mask)
    root, dealt = start(rules, deal)
    solver, first = Solver(rules, root, compiled=False), Moment(rules, deal, (), root)
    yield _Turn(rules, first, dealt, solver)
    for lead in first.legal:
        after, _ = advance(rules, root, lead)
        if lead.bit_count() == 1:
            yield _Turn(rules, Moment(rules, deal, (lead,), after), dealt, solver)
