import pytest

from kanhu_edition.present.outcomes import idle_notes, verdict, verdict_line
from kanhu_edition.text import wording
from kanhu_rules import CRUXES, Reading
from kanhu_rules.study import Position
from tests.support import run_kanhu


@pytest.mark.parametrize(
    ("arguments", "line"),
    [
        (["trick", "1m", "2m"], "B wins with 2 of Myriads and earns 1."),
        (["solve", "19m", "5m 1s"], "With best play the rewards are A 1, B 2."),
        (["three", "2m 3s 4c"], "Points: 9. Flowers: 0."),
        (["five", "123m 6s 9c"], "Patterns: True Lord. In the best layout, patterns collect 9."),
        (
            ["settle", "chesan", "126m", "125s"],
            "A beats B. Cups to drink: A 0, B 1. A banks next.",
        ),
    ],
)
def test_a_command_prints_the_verdict_that_a_case_would(capsys, arguments, line):
    outcome = Position.parse(arguments).evaluate(Reading())
    assert verdict_line(outcome, wording("en")) == line
    printed = run_kanhu(capsys, *arguments, "--lang", "zh-Hans")[1].splitlines()
    assert set(verdict(outcome, wording("zh-Hans"))) <= set(printed)


@pytest.mark.parametrize("crux", [c for c in CRUXES.values() if c.needs], ids=lambda c: c.id)
def test_an_option_is_idle_until_it_has_what_it_needs(crux):
    ((need, setting),) = crux.needs.items()
    barred = {id: next(o for o in CRUXES[id].options if o != v) for id, v in crux.or_needs.items()}
    for option in crux.rivals:
        for instead in crux.or_needs.items():
            assert idle_notes(Reading(dict([(crux.id, option), instead])), wording("en")) == []
        assert idle_notes(Reading({crux.id: option, **barred}), wording("en")) == [
            f"{crux.id}={option} changes nothing without {need}={setting}."
        ]
        assert idle_notes(Reading({crux.id: option, need: setting}), wording("en")) == []


def test_what_an_old_code_takes_from_its_baseline_is_not_called_idle():
    assert idle_notes(Reading.parse("e1"), wording("en")) == []
