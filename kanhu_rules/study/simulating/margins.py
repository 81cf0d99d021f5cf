"""The result of best play with open hands, for one deal under many readings."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.state import State, start
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.controls import Control, Pairing, Sums
from kanhu_rules.study.simulating.estimates import Estimate, as_plain_data
from kanhu_rules.study.simulating.multiverse import Multiverse
from kanhu_rules.study.simulating.simulation import Progress, Series
from kanhu_rules.study.simulating.trials import Trial
from kanhu_rules.study.solving.solver import Solver

if TYPE_CHECKING:
    from kanhu_rules.study.inference import ReadingSet

_VALUES_KEPT = 1000


@dataclass(frozen=True)
class BestPlayEffect:
    """What changed when the same deals for two were solved under a second reading."""

    deals: int
    seed: int
    winner_changes: Estimate
    #: The share of deals with another margin. Best play fixes that, but not the two scores.
    result_changes: Estimate
    #: The change in the leader's margin.
    advantage: Estimate
    #: These three are as in a :class:`Simulation`.
    reversals: Estimate | None = None
    control: Control | None = None
    multiverse: Multiverse | None = None

    def to_json(self) -> dict[str, object]:
        """The settings and the estimates, as plain data."""
        return as_plain_data(vars(self))


def best_play_effect(
    first: Reading,
    second: Reading,
    *,
    deals: int = 100,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    across: "ReadingSet | None" = None,
) -> BestPlayEffect:
    """Solve the deals of :func:`simulate` with open hands, under two readings of 看虎 for two.

    Nothing is left to a player's habits or luck, so every change is due to the rules or the cards.
    """
    series = Series.checked("douhu", 2, deals, seed, workers, first, second)
    multiverse, progress = series.multiverse(first, second, across, BestPlay(), progress)
    work = partial(Pairing("douhu", 2, first, second).sums, BestPlay(), seed)
    sums = Sums.total(series.results(work, progress))
    effect, control = sums.effect, sums.as_control(2)
    shares = effect.winner_changes, effect.result_changes
    return BestPlayEffect(
        deals, seed, *shares, effect.shift(2), effect.reversals, control, multiverse
    )


class BestPlay:
    """The ``Play`` of two who see every card. The first seat's margin stands for the scores.

    A margin beyond ``limit`` is given as that; a limit of 1 tells the winner, and much sooner. A
    deal is solved again only for a reading that changes something which its hands can meet.
    """

    def __init__(self, limit: int | None = None) -> None:
        self._limit = limit
        self._solved: dict[Hashable, int] = {}

    def __call__(self, deal: Deal, reading: Reading, luck: str = "") -> Trial:
        rules, limit = rulebook(reading), self._limit
        root, gains = start(rules, deal)
        dealt = sum(points if seat == root.turn else -points for seat, points in gains)
        key = dealt, (reading, root) if reading.hypotheses else _rules_met(rules, root)
        if (margin := self._solved.get(key)) is None:
            solver = Solver(rules, root, compiled=True)
            if len(self._solved) >= _VALUES_KEPT:
                self._solved.clear()
            margin = self._solved[key] = dealt + (
                solver.value(root)
                if limit is None
                else solver.value_within(root, -limit - dealt, limit - dealt)
            )
        return Trial((-margin if root.turn else margin, 0), leader=root.turn)


def _rules_met(rules: Rulebook, root: State) -> Hashable:
    """A state for two, with every entry of the tables that any play from it could consult."""
    may_raid = [play for play in rules.plays if rules.trick_rewards[play, False].raids]
    raided = any(hand & play == play for play in may_raid for hand in root.hands)
    reach = [hand | (root.aside if raided else 0) for hand in root.hands]
    held = [{play for play in rules.plays if cards & play == play} for cards in reach]
    entries = []
    for mine, theirs in (held, held[::-1]):
        captors = {reply for play in theirs for reply in rules.beaters[play]}
        for play in sorted(mine):
            if rules.may_lead[play] or play in captors:
                replies = rules.replies_to(play, play)
                entries.append((
                    *(play, rules.may_lead[play], rules.beaten_points[play]),
                    *(rules.discards[play, circled] for circled in (False, True)),
                    *(replies.follow, replies.compulsory, _paid(rules, play, play in captors)),
                    frozenset(theirs.intersection(rules.beaters[play])),
                ))  # fmt: skip
    course = (
        rules.goes_round and (rules.takes[True, False], rules.takes[False, True]),
        rules.turns[2],
        # What piles are paid depends on too much to list, so only the same reading will do.
        (rules.kept != "none" or raided) and rules.reading,
    )
    return root, tuple(entries), course


def _paid(rules: Rulebook, play: int, may_capture: bool) -> Hashable:
    ways = product((False, True) if may_capture else (False,), (False, True))
    return tuple(rules.winning_points[play, captured, outranked] for captured, outranked in ways)
