"""What the text settles, over all readings."""

import re
from functools import reduce
from operator import and_
from random import Random

import pytest

from kanhu_edition.claims import faithful_readings, stated_readings, verdicts
from kanhu_edition.claims.examples import compiled_example
from kanhu_edition.text import load_edition
from kanhu_rules import CRUXES, Hypothesis, Reading
from kanhu_rules.study.inference import ReadingSet, fit, load_observations
from tests.one_by_one import any_reading
from tests.support import ROOT

EDITION = Reading.named("edition")
EVERY = ReadingSet.every()
PAGE = (ROOT / "source" / "rules" / "settled.md").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def stated():
    return stated_readings(load_edition(), reading=EDITION)


@pytest.mark.slow
def test_a_reading_is_faithful_just_when_no_stated_claim_fails_under_it(stated):
    claims, rng = [load_edition().claims[id] for id in stated], Random(0)
    faithful = reduce(and_, stated.values())
    drawn = [any_reading(rng) for _ in range(5)]
    for reading in (*drawn[:2], *map(faithful.nearest, drawn)):
        failing = {id for id, each in verdicts(claims, reading).items() if each.verdict == "fails"}
        assert (reading in faithful) == (not failing), (reading, failing)
        assert {id for id, readings in stated.items() if reading not in readings} <= failing


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_page_lists_all_that_the_text_excludes_and_no_more(stated, language):
    def options(section, pattern):
        part = PAGE.split(f"(rules-settled-{section})=")[1].split(f":::{{{language}}}")[1]
        rows = re.findall(pattern, part.split(":::")[0])
        return [re.findall(r"`([\w-]+)=([\w-]+)`", row) for row in rows]

    excluded = [{crux: option} for row in options("excluded", r"\| .*") for crux, option in row]
    excluded += [dict(row) for row in options("together", r".*\n: ")]
    listed = reduce(ReadingSet.__sub__, map(EVERY.taking, excluded), EVERY)
    faithful = reduce(and_, stated.values())
    assert listed == faithful
    assert not faithful.taking({"size": "total", "pack": "half-cash"})


def test_the_count_as_worked_out_by_hand(stated):
    # Wealth, the vanguard and the bonus; then six-cards, flower, two-flowers, the Young Lord and
    # netting; and 7 of the 18 ways to take pack, half-cash-value and size together.
    kept, out_of = 1 * 5 * 3 * 1 * 1 * 1 * 1 * 2 * 7, 2 * 6 * 4 * 2 * 3 * 2 * 3 * 3 * 18
    assert reduce(and_, stated.values()).count * out_of == EVERY.total * kept


def test_the_options_whose_steps_are_marked_contrary_are_those_that_contradict_pan(stated):
    faithful = reduce(and_, stated.values())
    for crux in CRUXES.values():
        for option in crux.contrary:
            assert Reading({**crux.needs, crux.id: option}) not in faithful
        assert set(crux.options) - set(faithful.options[crux.id]) <= set(crux.contrary)


@pytest.mark.slow
def test_a_changed_stake_leaves_no_faithful_reading_of_its_own_game():
    assert not faithful_readings(load_edition(), "chewu", reading=Reading.parse("e2+stake.wuyi=9"))


@pytest.mark.slow
def test_a_hypothesis_is_held_against_pan_under_every_reading(tmp_path):
    path = tmp_path / "idea.py"
    path.write_text(
        'from kanhu_rules import replaces\n@replaces("chewu.points")\n'
        "def unreduced(total, reading, edition):\n"
        '    return min(total, 8) if total > 10 and reading["twenty"] == "bust" else edition()\n'
    )
    own = EDITION.with_rules(Hypothesis.load(path))
    found = stated_readings(load_edition(), "chewu", reading=own)["only-units-count"]
    assert found == EVERY.taking({"twenty": "no-points"})


@pytest.mark.parametrize(
    ("source", "holds"),
    [
        (">>> print(1)\n1\n>>> 'a'\n'a'\n", True),
        (">>> 1\n2\n", False),
        (">>> 1\n", False),
        (">>> 1 / 0\n1\n", False),
        (
            ">>> 1 / 0\nTraceback (most recent call last):\nZeroDivisionError: division by zero\n",
            True,
        ),
        (">>> 1\nTraceback (most recent call last):\nZeroDivisionError: division by zero\n", False),
    ],
)
def test_a_compiled_example_is_judged_as_doctest_judges_it(source, holds):
    assert compiled_example(source)(EDITION) is holds


@pytest.mark.slow
def test_the_guides_observations_fit_the_reading_guide():
    observations = load_observations(ROOT / "source" / "observations" / "web-guide.toml")
    guide = Reading.named("guide")
    unmet = [o.id for o in observations if not o.agrees(o.position.evaluate(guide).result)]
    assert unmet == ["command-beats-every-run", "nines-are-not-played"]
    forced = fit([o for o in observations if o.id not in unmet], reading=EDITION).readings.forced
    assert {crux: guide[crux] for crux in guide.differences(EDITION)}.items() <= forced.items()
