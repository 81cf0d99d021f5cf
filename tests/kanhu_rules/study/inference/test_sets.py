"""Sets of readings, against Python's own sets over a few cruxes."""

import pickle
from functools import reduce
from itertools import product
from operator import or_
from random import Random

import pytest

from kanhu_rules import CRUXES, Reading, ReadingError
from kanhu_rules.study.inference import ReadingSet
from tests.one_by_one import meets

FEW = ("cash-order", "singles", "vanguard", "bonus", "set-source")
SMALL = [
    Reading(dict(zip(FEW, options, strict=True)))
    for options in product(*(CRUXES[crux].options for crux in FEW))
]
EVERY = ReadingSet.every("douhu")


def any_set(rng):
    """The same union of conditions, made both ways."""
    conditions = [
        {c: rng.sample(CRUXES[c].options, rng.randint(1, 2)) for c in rng.sample(FEW, 3)}
        for _ in range(rng.randint(0, 5))
    ]
    plain = {reading for reading in SMALL if any(meets(reading, c) for c in conditions)}
    return reduce(or_, map(EVERY.taking, conditions), ~EVERY), plain


def members(readings):
    return {reading for reading in SMALL if reading in readings}


@pytest.mark.parametrize("seed", range(25))
def test_the_algebra_is_that_of_sets(seed):
    rng = Random(seed)
    (first, ours), (second, theirs) = any_set(rng), any_set(rng)
    assert members(first & second) == ours & theirs
    assert members(first | second) == ours | theirs
    assert members(first - second) == ours - theirs
    assert members(~first) == set(SMALL) - ours
    assert (first <= second, first == second) == (ours <= theirs, ours == theirs)
    assert len({first | second, second | first}) == 1
    assert first.count * len(SMALL) == len(ours) * first.total
    assert bool(first) == bool(ours)
    assert members(pickle.loads(pickle.dumps(first))) == ours


@pytest.mark.parametrize("seed", range(25))
def test_a_set_describes_itself_exactly(seed):
    rng = Random(seed)
    (readings, plain), (among, within) = any_set(rng), any_set(rng)
    conditions = list(readings.conditions())
    assert all(sum(meets(r, c) for c in conditions) == (r in plain) for r in SMALL)
    summary, complete = readings.summary(50, among)
    assert complete
    assert {r for r in within if any(meets(r, c) for c in summary)} == plain & within
    for crux in FEW:
        assert set(readings.options[crux]) == {reading[crux] for reading in plain}
    start = rng.choice(SMALL)
    nearest = readings.nearest(start)
    distance = min((len(start.differences(reading)) for reading in plain), default=None)
    assert (nearest and len(start.differences(nearest))) == distance
    assert nearest is None or nearest in plain


def test_a_summary_is_short_where_the_exact_conditions_are_not():
    either = EVERY.taking({"cash-order": "natural"}) | EVERY.taking({"bonus": "double"})
    assert {"cash-order": ("reversed",), "bonus": ("double",)} in either.conditions()
    conditions, complete = either.summary(2)
    assert (sorted(map(list, conditions)), complete) == ([["bonus"], ["cash-order"]], True)
    assert either.summary(1)[1] is False


def test_draw_three_takes_the_cruxes_of_draw_five():
    assert set(ReadingSet.every("chewu").cruxes) < set(ReadingSet.every("扯三張").cruxes)
    assert ReadingSet.every().total == EVERY.total * ReadingSet.every("chesan").total


@pytest.mark.parametrize("condition", [{"bonis": "double"}, {"bonus": "triple"}])
def test_an_unknown_crux_or_option_is_refused(condition):
    with pytest.raises(ReadingError, match="bonus"):
        EVERY.taking(condition)


def test_a_sample_weighs_every_member_alike():
    every = ReadingSet.every("douhu")
    # Of the six pairs of these options, three have the one and one more has the other.
    some = every.taking({"bonus": "double"}) | every.taking({"singles": "by-suit"})
    drawn = some.sample(400, seed=1)
    assert all(reading in some for reading in drawn)
    assert 270 < sum(reading["bonus"] == "double" for reading in drawn) < 330
    assert 170 < sum(reading["singles"] == "by-suit" for reading in drawn) < 230
    assert drawn[:3] == some.sample(3, seed=1) != some.sample(3)
    with pytest.raises(ReadingError, match="no reading in this set"):
        (~every).sample(1)
