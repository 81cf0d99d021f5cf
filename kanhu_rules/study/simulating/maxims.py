"""Pan's advice on 看虎 as kinds of move, and how it fares under best play with open hands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from random import Random
from typing import NamedTuple

from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.state import State, advance, start
from kanhu_rules.errors import KanhuError, excerpt
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.estimates import (
    Estimate,
    as_plain_data,
    clustered_proportion,
    mean,
)
from kanhu_rules.study.simulating.simulation import Progress, Series
from kanhu_rules.study.simulating.trials import numbered_deal
from kanhu_rules.study.solving.handicaps import Handicap, Traits, traits
from kanhu_rules.study.solving.solver import Solver
from kanhu_rules.study.workers import check_count


@dataclass(frozen=True)
class Maxim:
    """Some words of advice, and the moves that go against them. That is an interpretation."""

    passage: str
    words: str
    is_breach: Callable[[Traits], bool]

    def is_kept(self, move: Traits) -> bool:
        """Whether a move is no breach."""
        return not self.is_breach(move)


def _leads_a_group_against_one(move: Traits) -> bool:
    return move.leads and move.group and move.faces_group


def _spares_own_groups(move: Traits) -> bool:
    return not (move.breaks and (move.leads or move.captures))


def _exposes_a_general(move: Traits) -> bool:
    return move.leads and move.prize and not move.group and not move.sure


def _exposes_a_group(move: Traits) -> bool:
    return move.leads and move.group and not move.sure


def _holds_back_a_sure_group(move: Traits) -> bool:
    return move.leads and move.holds_sure_group and not (move.group and move.sure)


def _takes_a_small_trick(move: Traits) -> bool:
    return move.captures and not (move.group or move.prize or move.against_prize)


def _spoils_a_group_for_a_small_trick(move: Traits) -> bool:
    return _takes_a_small_trick(move) and move.breaks


#: The maxims to which a meaning can be given, in the order of the text.
MAXIMS: Mapping[str, Maxim] = FrozenDict(
    {
        "single": Maxim("douhu.15", "以單破衆", _leads_a_group_against_one),
        "scatter": Maxim("douhu.15", "散連衡", _spares_own_groups),
        "wait": Maxim("douhu.23", "知愼、知待", _exposes_a_general),
        "path": Maxim("douhu.33", "毋犯蹕", _exposes_a_group),
        "delay": Maxim("douhu.33", "毋守遲", _holds_back_a_sure_group),
        "small-gains": Maxim("douhu.33", "毋嗜小利", _takes_a_small_trick),
        "great-plan": Maxim("douhu.33", "嗜小利則害大謀", _spoils_a_group_for_a_small_trick),
    }
)


class Tally(NamedTuple):
    """What one deal says of a maxim."""

    #: The turns of best play at which it could be kept or broken; those at which every best move
    #: keeps it; and those at which every best move breaks it.
    occasions: int
    right: int
    wrong: int
    #: What one player loses by breaking it at every chance, and by keeping it at every chance.
    never: int
    always: int

    def terms(self) -> tuple[int, ...]:
        """What the deal adds to the sums from which :meth:`MaximResult.of` works."""
        _, right, wrong, never, always = self
        return 1, *self, right**2, right * wrong, wrong**2, never**2, always**2


@dataclass(frozen=True)
class MaximResult:
    """How a maxim fared over some deals."""

    deals: int
    #: The turns of best play at which it could be kept or broken, and those at which that mattered.
    occasions: int
    decisive: int
    #: The share of the decisive turns at which best play keeps it; ``None`` if there were none.
    followed: Estimate | None
    #: The rewards that a player loses in a hand by never keeping it, and by always keeping it.
    never: Estimate
    always: Estimate

    @classmethod
    def of(cls, terms: Iterable[Iterable[int]]) -> "MaximResult":
        """The result of these :meth:`Tally.terms`, or of any partial sums of them."""
        deals, occasions, right, wrong, never, always, *squares = map(sum, zip(*terms, strict=True))
        followed = clustered_proportion(right, wrong, *squares[:3]) if right + wrong else None
        losses = mean(never, squares[3], deals), mean(always, squares[4], deals)
        return cls(deals, occasions, right + wrong, followed, *losses)

    def to_json(self) -> dict[str, object]:
        """The counts and the estimates, as plain data."""
        return as_plain_data(vars(self))


def measure_maxims(
    *names: str,
    reading: Reading,
    deals: int = 100,
    cards: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> dict[str, MaximResult]:
    """Hold these of :data:`MAXIMS`, or all, against best play of 看虎 for two, with open hands.

    ``cards`` cuts each hand down to so many, which is much quicker. The other keywords are those
    of :func:`simulate`.
    """
    names = tuple(dict.fromkeys(names or MAXIMS))
    for unknown in (name for name in names if name not in MAXIMS):
        raise KanhuError(
            "study.unknown-maxim",
            "there is no maxim “{text}”; use one of {names}",
            text=excerpt(unknown),
            names=", ".join(MAXIMS),
        )
    series = Series.checked("douhu", 2, deals, seed, workers)
    if cards is not None:
        check_count("cards", cards, 1, rulebook(reading).hand_sizes[2])
    by_deal = series.results(partial(numbered_tallies, names, reading, cards, seed), progress)
    return {
        name: MaximResult.of(map(Tally.terms, found))
        for name, found in zip(names, zip(*by_deal, strict=True), strict=True)
    }


def numbered_tallies(
    names: Sequence[str], reading: Reading, cards: int | None, seed: int, number: int
) -> list[Tally]:
    """The tallies of one deal of a series, in which the two seats are held to a maxim by turns.

    With ``cards``, each hand is cut down to so many at random.
    """
    deal = numbered_deal("douhu", 2, seed, number, reading)
    if cards is not None:
        luck = Random(f"cut {seed} {number}")
        # The vanguard stays, since it must be led.
        kept = [
            sorted(hand, key=lambda card: (card is not deal.vanguard, luck.random()))[:cards]
            for hand in deal.hands
        ]
        deal = Deal.of(*kept, vanguard=deal.vanguard, aside=deal.camp_order, reading=reading)
    return tallies(deal, number % 2, names, reading)


def tallies(deal: Deal, seat: int, names: Sequence[str], reading: Reading) -> list[Tally]:
    """Each of these maxims in a deal for two. ``seat`` is the player who is held to it."""
    rules = rulebook(reading)
    root, _ = start(rules, deal)
    solver = Solver(rules, root, compiled=True)
    value, states = solver.value(root), [root]
    for move in solver.line(root)[:-1]:
        states.append(advance(rules, states[-1], move)[0])
    values_at = cache(solver.move_values)
    verdicts = [
        [kept for state in states if (kept := _kept(MAXIMS[name], rules, state, values_at))]
        for name in names
    ]

    def loss(forbids: Callable[[Traits], bool]) -> int:
        bound = Solver(rules, root, handicap=Handicap(seat, forbids), compiled=True).value(root)
        return value - bound if seat == root.turn else bound - value

    return [
        Tally(
            *(len(turns), turns.count({True}), turns.count({False})),
            *(loss(MAXIMS[name].is_kept), loss(MAXIMS[name].is_breach)),
        )
        for name, turns in zip(names, verdicts, strict=True)
    ]


def _kept(
    maxim: Maxim, rules: Rulebook, state: State, values_at: Callable[[State], Mapping[int, int]]
) -> set[bool]:
    """Whether each best move keeps the maxim; nothing, if the player has no choice about it."""
    moves = legal_moves(rules, state)
    keeps = dict(zip(moves, map(maxim.is_kept, traits(rules, state, moves)), strict=True))
    if len(set(keeps.values())) < 2:
        return set()
    values = values_at(state)
    best = max(values.values())
    return {keeps[move] for move in moves if values[move] == best}
