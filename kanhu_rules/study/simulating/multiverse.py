"""One comparison repeated over sampled readings: its mean, its spread, and what it depends on.

Each reading has deals of its own, so the readings are the independent units of every interval.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, count
from math import sqrt
from operator import not_
from statistics import NormalDist, fmean
from typing import TYPE_CHECKING, NamedTuple

from kanhu_rules.cruxes import CRUXES
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.controls import Control, Pairing, Sums
from kanhu_rules.study.simulating.estimates import (
    Estimate,
    as_plain_data,
    clustered_proportion,
    mean,
)
from kanhu_rules.study.simulating.trials import Changes, Play

if TYPE_CHECKING:
    from kanhu_rules.study.inference import ReadingSet

DEALS_A_READING = 10

#: Fewer would be too few for the normal intervals.
FEWEST_READINGS = 20

#: The chance that a figure is said to depend on some crux when it depends on none: one in twenty
#: for a table of a dozen.
_FALSE_ALARM = 0.05 / 12

_MOST_DEPENDENCES, _SMALLEST_GROUP = 3, 5

#: The option that a sampled reading takes at each crux that varies.
Options = Mapping[str, str]


@dataclass(frozen=True)
class Dependence:
    """An option that makes a difference to a figure, beyond chance."""

    crux: str
    option: str
    #: The figure over the sampled readings that take the option, and over the rest.
    taking: Estimate
    otherwise: Estimate

    @property
    def setting(self) -> str:
        """The two as ``crux=option``."""
        return f"{self.crux}={self.option}"

    def to_json(self) -> dict[str, object]:
        """The option and the two estimates."""
        return as_plain_data(vars(self))


@dataclass(frozen=True)
class Variation:
    """How a figure varies from one reading to another."""

    mean: Estimate
    #: Its standard deviation between readings, with that due to the luck of the deals taken out.
    spread: Estimate
    #: The clearest first. Each is tested on what those before it leave unexplained.
    dependences: tuple[Dependence, ...]
    #: The spread that is left when they are allowed for.
    unexplained: Estimate

    def to_json(self) -> dict[str, object]:
        """The estimates and the dependences."""
        return as_plain_data(vars(self))


@dataclass(frozen=True)
class Multiverse:
    """A comparison over sampled readings. They weigh alike, so no figure is a probability."""

    readings: int
    deals: int
    #: The cruxes that were not sampled, because a reading compared leaves the default there.
    held: tuple[str, ...]
    winner_changes: Variation
    #: The change in the leader's or the banker's margin.
    advantage: Variation
    control: Control

    @classmethod
    def of(
        cls, sums: Sequence[Sums], taken: Sequence[Options], held: Sequence[str], players: int
    ) -> "Multiverse":
        """The result of each reading's sums, given the options that it took."""
        effects, controls = [each.effect for each in sums], [each.control for each in sums]
        varied = [{crux: o for crux, o in each.items() if crux not in held} for each in taken]
        control = Control(
            Sums.total(sums).disturbances,
            _Figure.shares([each.winner for each in controls]).mean(),
            _Figure.shares([each.result for each in controls]).mean(),
            _Figure.shifts(controls, players).mean(),
        )
        return cls(
            len(sums),
            len(sums) * DEALS_A_READING,
            tuple(held),
            _Figure.shares([each.winner for each in effects]).variation(varied),
            _Figure.shifts(effects, players).variation(varied),
            control,
        )

    def to_json(self) -> dict[str, object]:
        """The sample and the estimates, as plain data."""
        return as_plain_data(vars(self))


def held_cruxes(*readings: Reading) -> list[str]:
    """Those at which any of these readings leaves the default."""
    return [id for id, crux in CRUXES.items() if any(r[id] != crux.default for r in readings)]


def sampled_options(across: "ReadingSet", seed: int, number: int, attempt: int = 0) -> Options:
    """The options of one reading of a series."""
    (drawn,) = across.sample(1, f"{seed} {number} {attempt}")
    return {crux: drawn[crux] for crux in across.cruxes}


def sampled_pair(
    first: Reading, second: Reading, across: "ReadingSet", seed: int, number: int
) -> tuple[Options, Reading, Reading]:
    """One reading of a series, and the two readings with its options wherever they are not held.

    It is drawn again if it would take out of the set a reading that was in it.
    """
    held = held_cruxes(first, second)
    for attempt in count():
        options = sampled_options(across, seed, number, attempt)
        free = {crux: option for crux, option in options.items() if crux not in held}
        one, other = (Reading({**r.settings, **free}, rules=r.hypotheses) for r in (first, second))
        if all(new in across or old not in across for old, new in ((first, one), (second, other))):
            break
    return options, one, other


def sums_under(pairing: Pairing, play: Play, seed: int, number: int) -> Sums:
    """The sums of the deals that belong to one reading of a series."""
    deals = range(number * DEALS_A_READING, (number + 1) * DEALS_A_READING)
    return Sums.total(pairing.sums(play, seed, deal) for deal in deals)


def share_over_readings(hits: Sequence[int]) -> Estimate:
    """A share of the deals, given how many of each reading's count towards it."""
    pairs = [(each, DEALS_A_READING - each) for each in hits]
    terms = ((hit, miss, hit**2, hit * miss, miss**2) for hit, miss in pairs)
    return clustered_proportion(*map(sum, zip(*terms, strict=True)))


class _Figure(NamedTuple):
    """A figure's sum over each reading's deals, and the sum of its squares."""

    totals: Sequence[int]
    squares: Sequence[int]
    #: What a deal's number is divided by; ``None`` for a share.
    unit: int | None

    @classmethod
    def shares(cls, hits: Sequence[int]) -> "_Figure":
        return cls(hits, hits, None)

    @classmethod
    def shifts(cls, sums: Sequence[Changes], players: int) -> "_Figure":
        return cls([s.advantage for s in sums], [s.advantage_squared for s in sums], players - 1)

    def mean(self, among: Sequence[bool] = ()) -> Estimate:
        totals = list(compress(self.totals, among)) if among else self.totals
        if self.unit is None:
            return share_over_readings(totals)
        squares = sum(total**2 for total in totals)
        return mean(sum(totals), squares, len(totals), DEALS_A_READING * self.unit)

    def variation(self, taken: Sequence[Options]) -> Variation:
        groups = dict(_groups(taken))
        # Bonferroni's correction, for every option that is looked at.
        threshold = NormalDist().inv_cdf(1 - _FALSE_ALARM / 2 / (len(groups) or 1))
        left = _centred(self.totals, [True] * len(taken))
        spread, found = self._spread(left, 1), list[Dependence]()
        while groups and len(found) < _MOST_DEPENDENCES:
            evidence, key = max((_contrast(left, among), key) for key, among in groups.items())
            if evidence < threshold:
                break
            among = groups.pop(key)
            found.append(Dependence(*key, self.mean(among), self.mean([not a for a in among])))
            left = _centred(left, among)
        return Variation(self.mean(), spread, tuple(found), self._spread(left, 1 + len(found)))

    def _spread(self, left: Sequence[float], fitted: int) -> Estimate:
        """The variance of the readings' sums, less what their own deals' scatter accounts for."""
        size, readings = DEALS_A_READING, len(left)
        terms = [
            gap**2 * readings / (readings - fitted) - (size * squares - total**2) / (size - 1)
            for gap, total, squares in zip(left, self.totals, self.squares, strict=True)
        ]
        variance = mean(sum(terms), sum(term**2 for term in terms), readings)
        scale = size * (self.unit or 1)
        # An estimate below nothing is no ground for a narrower interval.
        high = variance.high - min(variance.value, 0)
        ends = variance.value, variance.low, high
        return Estimate(*(sqrt(max(each, 0)) / scale for each in ends))


def _groups(taken: Sequence[Options]) -> Iterator[tuple[tuple[str, str], list[bool]]]:
    """Each option, with the readings that take it. Of two options, the one stands for both."""
    for crux in taken[0]:
        met = [o for o in CRUXES[crux].options if any(each[crux] == o for each in taken)]
        for option in met[len(met) == 2 :]:
            among = [each[crux] == option for each in taken]
            if _SMALLEST_GROUP <= sum(among) <= len(among) - _SMALLEST_GROUP:
                yield (crux, option), among


def _split(values: Sequence[float], among: Sequence[bool]) -> list[list[float]]:
    return [list(compress(values, among)), list(compress(values, map(not_, among)))]


def _centred(values: Sequence[float], among: Sequence[bool]) -> list[float]:
    """Each value less the mean of its own group."""
    inside, outside = (fmean(group or [0]) for group in _split(values, among))
    return [v - (inside if is_in else outside) for v, is_in in zip(values, among, strict=True)]


def _contrast(values: Sequence[float], among: Sequence[bool]) -> float:
    """The gap between two groups' means, in standard errors.

    The error is the larger of that under shuffling and Welch's, since a few large values in a
    small group mislead the first, and a group with no scatter the second.
    """
    groups = inside, outside = _split(values, among)
    shuffled = _variance(values) * sum(1 / len(group) for group in groups)
    error = sqrt(max(shuffled, sum(_variance(group) / len(group) for group in groups)))
    return abs(fmean(inside) - fmean(outside)) / error if error > 1e-9 else 0.0


def _variance(values: Sequence[float]) -> float:
    # That of `statistics` works in fractions, and is a hundred times as slow.
    centre = fmean(values)
    return sum((value - centre) ** 2 for value in values) / (len(values) - 1)
