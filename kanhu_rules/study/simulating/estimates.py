"""Estimates with 95% intervals, from whole-number sums that can be added in any order."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import atanh, ceil, inf, sqrt, tanh
from statistics import NormalDist
from typing import Any

_Z, _ONE_SIDED = (NormalDist().inv_cdf(level) for level in (0.975, 0.95))

# A sample that stopped as soon as its interval was narrow would often stop on a lucky run of
# misses, and report too small a share. So none is smaller than this many over the precision.
_FLOOR = 8


@dataclass(frozen=True)
class Estimate:
    """A figure measured on a sample, with its 95% interval."""

    value: float
    low: float
    high: float

    def to_json(self) -> dict[str, float]:
        """The three numbers, to six places."""
        return {name: round(number, 6) + 0.0 for name, number in vars(self).items()}


def as_plain_data(fields: Mapping[str, object]) -> dict[str, object]:
    """A result's fields for JSON, with any estimates among them, however deep."""

    def plain(value: Any) -> object:
        if isinstance(value, Mapping):
            return as_plain_data(value)
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        return value.to_json() if hasattr(value, "to_json") else value

    return {name: plain(value) for name, value in fields.items()}


def proportion(hits: float, trials: float) -> Estimate:
    """A share with Wilson's interval, which stays honest at none and at all."""
    share, pull = hits / trials, _Z**2 / trials
    centre = (share + pull / 2) / (1 + pull)
    spread = _Z * sqrt((share * (1 - share) + pull / 4) / trials) / (1 + pull)
    return Estimate(share, centre - spread if hits else 0.0, centre + spread if share < 1 else 1.0)


def clustered_proportion(
    hits: int, misses: int, hits_squared: int, products: int, misses_squared: int
) -> Estimate:
    """A share of events that come several to a deal. The squares are summed deal by deal.

    Events of one deal tend to agree, so the interval is that of a smaller sample.
    """
    events = hits + misses
    spread = misses**2 * hits_squared - 2 * hits * misses * products + hits**2 * misses_squared
    if spread:
        effective = min(events, hits * misses * events**2 / spread)
    else:
        # No deal differs from another in its share, so each is counted as one event at most.
        effective = events**2 / (hits_squared + 2 * products + misses_squared)
    return proportion(hits / events * effective, effective)


def mean(total: float, squares: float, trials: int, unit: int = 1) -> Estimate:
    """A mean with its normal interval, from the sum and the sum of squares, divided by ``unit``."""
    variance = max(trials * squares - total**2, 0) / (trials * (trials - 1))
    value, spread = total / trials / unit, _Z * sqrt(variance / trials) / unit
    return Estimate(value, value - spread, value + spread)


def ratio(
    batches: int, total: int, events: int, total_squared: int, products: int, events_squared: int
) -> Estimate | None:
    """A mean over events that come in batches. The squares are summed batch by batch.

    The interval treats the batches as independent, and not the events. So there is no estimate
    unless two batches have some.
    """
    if events**2 == events_squared:
        return None
    scatter = events**2 * total_squared - 2 * total * events * products + total**2 * events_squared
    value, spread = total / events, _Z * sqrt(scatter * batches / (batches - 1)) / events**2
    return Estimate(value, value - spread, value + spread)


def deals_wanted(hits: int, deals: int, precision: float) -> int:
    """How many deals a share seems to need, for a 95% interval within ``precision`` of it.

    The answer is ``deals`` itself when they are enough, and otherwise a forecast above that.
    """
    fewest = round(_FLOOR / precision)
    if deals < fewest:
        return fewest
    share = proportion(hits, deals)
    if max(share.value - share.low, share.high - share.value) <= precision:
        return deals
    return max(deals + 1, ceil(share.value * (1 - share.value) * (_Z / precision) ** 2))


def skill_terms(first: int, second: int) -> tuple[int, ...]:
    """What a deal adds to the sums, given the leader's margin when each player leads it."""
    return 1, first, second, first**2, first * second, second**2


@dataclass(frozen=True)
class Skill:
    """How much of the result of 看虎 for two is owed to the cards, and how much to the players.

    Each deal is played once from either seat.
    """

    deals: int
    #: The first player's margin in a hand, and the leader's.
    edge: Estimate
    lead: Estimate
    #: The share of the variance of the leader's margin that stays with the cards when the players
    #: change seats.
    deal_share: Estimate
    #: The fresh hands, with the lead taken by turns, after which the first player is ahead in all
    #: with a chance of 95%. It is infinite where that player has no edge.
    hands: Estimate

    @classmethod
    def of(cls, parts: Iterable[Iterable[int]]) -> "Skill":
        """The result of these :func:`skill_terms`, or of any partial sums of them."""
        deals, a, b, aa, ab, bb = map(sum, zip(*parts, strict=True))
        edge, lead = (mean(a + s * b, aa + 2 * s * ab + bb, deals, 2) for s in (-1, 1))
        first, shared, second = (
            (deals * product - one * other) / (deals * (deals - 1))
            for product, one, other in ((aa, a, a), (ab, a, b), (bb, b, b))
        )
        within = (first + second) / 2
        # Fisher's interval for the correlation of the two margins, scaled to the share.
        correlation, reach = shared / sqrt(first * second), _Z / sqrt(deals - 3)
        scale = sqrt(first * second) / (within + edge.value**2)
        share = (
            scale * (tanh(atanh(correlation) + step) if abs(correlation) < 1 else correlation)
            for step in (0, -reach, reach)
        )
        hands = (
            ceil(_ONE_SIDED**2 * within / gain**2) if gain > 0 else inf
            for gain in (edge.value, edge.high, edge.low)
        )
        return cls(deals, edge, lead, Estimate(*share), Estimate(*hands))
