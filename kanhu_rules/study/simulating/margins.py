"""The result of best play with open hands, for one deal under many readings."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.state import State, start
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.estimates import Estimate, as_plain_data, mean, proportion
from kanhu_rules.study.simulating.simulation import Progress, Series
from kanhu_rules.study.simulating.trials import Changes, Trial, numbered_deal
from kanhu_rules.study.solving.solver import Solver


@dataclass(frozen=True)
class BestPlayEffect:
    """What changed when the same deals for two were solved under a second reading."""

    deals: int
    seed: int
    winner_changes: Estimate
    #: The share of deals with another margin. Best play fixes that, but not the two scores.
    result_changes: Estimate
    #: The change in the first seat's margin.
    advantage: Estimate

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
) -> BestPlayEffect:
    """Solve the deals of :func:`simulate` with open hands, under two readings of 看虎 for two.

    Nothing is left to a player's habits or luck, so every change is due to the rules.
    """
    series = Series.checked("douhu", 2, deals, seed, workers)
    sums = Changes.total(series.results(partial(_changes, (first, second), seed), progress))
    winner, result = (proportion(count, deals) for count in (sums.winner, sums.result))
    gain = mean(sums.advantage, sums.advantage_squared, deals)
    return BestPlayEffect(deals, seed, winner, result, gain)


def _changes(readings: Iterable[Reading], seed: int, number: int) -> Changes:
    return Changes.between(*(Trial((margin, 0)) for margin in margins(readings, seed, number)))


def margins(
    readings: Iterable[Reading], seed: int, number: int, limit: int | None = None
) -> Iterator[int]:
    """The leader's score less the other's, under each reading.

    A margin beyond ``limit`` is given as that; a limit of 1 tells the winner, and much sooner. The
    deal is solved again only for a reading that changes something which its hands can meet.
    """
    solved: dict[Hashable, int] = {}
    for reading in readings:
        rules = rulebook(reading)
        root, gains = start(rules, numbered_deal("douhu", 2, seed, number, reading))
        dealt = sum(points if seat == root.turn else -points for seat, points in gains)
        key = reading if reading.hypotheses else (dealt, _rules_met(rules, root))
        if key not in solved:
            solver = Solver(rules, root, compiled=True)
            solved[key] = dealt + (
                solver.value(root)
                if limit is None
                else solver.value_within(root, -limit - dealt, limit - dealt)
            )
        yield -solved[key] if root.turn else solved[key]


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
