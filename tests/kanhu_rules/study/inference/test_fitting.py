"""From observations to readings, or to a minimal conflict."""

import pickle
from itertools import combinations
from random import Random

import pytest

from kanhu_rules import KanhuError, Reading
from kanhu_rules.study import Position
from kanhu_rules.study.inference import Conflict, Observation, ReadingSet, every_reading, fit
from tests.one_by_one import any_reading, any_trick

EDITION = Reading.named("edition")


def seen(id, *plays, **result):
    return Observation(id, Position("trick", plays), result or None)


FOUR = seen("four", "一二三索", "空文 半文 一錢", points=4)
NINE_WINS = seen("nine-wins", "八錢", "九錢", winner=1)


@pytest.mark.parametrize("seed", range(4))
def test_what_one_reading_gives_is_fitted_by_just_those_that_give_the_same(seed):
    rng = Random(seed)
    hidden = any_reading(rng)
    positions = [any_trick(rng) for _ in range(3)]
    observations = [
        Observation(str(n), p, p.evaluate(hidden).result) for n, p in enumerate(positions)
    ]
    found = fit(observations, reading=EDITION)
    for reading in (hidden, found.nearest, *(any_reading(rng) for _ in range(30))):
        same = all(p.evaluate(reading).result == p.evaluate(hidden).result for p in positions)
        assert (reading in found.readings) == same
    assert all(hidden[crux] == option for crux, option in found.readings.forced.items())


def test_forced_options_and_the_nearest_reading():
    found = fit([NINE_WINS, FOUR], reading=Reading.parse("e2+ties=banker")).to_json()
    forced = {"cash-order": "natural", "kongya": "two-cards"}
    assert found["forced"] == {**forced, "base-reward": "per-card", "bonus": "plus-one"}
    assert found["count"] * 16 == found["total"] == ReadingSet.every("douhu").total
    assert (found["nearest"], found["conflict"]) == ("e2+cash-order=natural+ties=banker", None)


def test_a_conflict_needs_each_of_its_members():
    young = seen("young", "千萬 一索 一錢", "三萬 三索 三錢", winner=1)
    observations = [young, seen("six", "七八九索", "空文 半文 一錢", points=6), NINE_WINS, FOUR]
    found = fit(observations, reading=EDITION).to_json()
    assert (found["count"], found["forced"], found["nearest"]) == (0, {}, None)
    assert found["conflict"] == ["six", "four"]


def test_three_that_agree_two_by_two():
    # By suit, or by a numeral that is the higher only if the Cash run forwards.
    either = seen("either", "一錢", "五索", winner=1)
    by_numeral = seen("by-numeral", "二萬", "六索", winner=1)
    backwards = seen("backwards", "八錢", "九錢", winner=0)
    three = [either, by_numeral, backwards]
    assert all(fit(pair, reading=EDITION).readings for pair in combinations(three, 2))
    found = fit([FOUR, *three], reading=EDITION)
    assert found.conflicts == (Conflict(("either", "by-numeral", "backwards")),)


def test_without_all_the_conflicts_the_rest_agree():
    observations = [NINE_WINS, seen("never", "五萬", points=99), seen("no", "八錢", "九錢"), FOUR]
    found = fit([*observations, seen("eight-wins", "八錢", "九錢", winner=0)], reading=EDITION)
    assert [conflict.observations for conflict in found.conflicts] == [
        ("never",),
        ("no",),
        ("nine-wins", "eight-wins"),
    ]


def test_what_is_given_is_named_in_a_conflict_or_an_exclusion():
    every = ReadingSet.every("douhu")
    given = {"idle": every, "backwards": every.taking({"cash-order": "reversed"})}
    found = fit([FOUR, NINE_WINS], reading=EDITION, given=given)
    assert found.conflicts == (Conflict(("nine-wins",), ("backwards",)),)
    exclusions, complete = fit([FOUR], reading=EDITION, given=given).exclusions()
    assert complete
    assert exclusions[0] == ({"cash-order": ("natural",)}, Conflict((), ("backwards",)))
    assert exclusions[-1] == ({"bonus": ("double",)}, Conflict(("four",)))


def test_observations_of_two_games_vary_the_cruxes_of_both():
    nine = Observation("nine", Position("three", ("千萬 一索 八索",)), {"points": 9})
    found = fit([NINE_WINS, nine], reading=EDITION).readings
    assert found.total == ReadingSet.every().total
    assert found.options["flower"] == ("either", "zero")


def test_ids_must_differ():
    with pytest.raises(KanhuError, match="four is given twice"):
        fit([FOUR, FOUR], reading=EDITION)


def test_answers_are_values():
    for make in (
        lambda: fit([NINE_WINS], reading=EDITION),
        lambda: every_reading(FOUR.position, reading=EDITION),
    ):
        assert len({make(), make(), pickle.loads(pickle.dumps(make()))}) == 1
