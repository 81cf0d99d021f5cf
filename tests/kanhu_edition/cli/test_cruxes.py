import csv
import json
import shlex

import pytest

from kanhu_rules import CRUXES
from tests.support import run_kanhu


def result(capsys, *arguments):
    status, out, _ = run_kanhu(capsys, *arguments, "--json")
    return json.loads(out)["result"] if status == 0 else status


@pytest.mark.slow
def test_every_case_tells_its_option_from_the_default(capsys):
    listed = result(capsys, "cruxes")
    assert [crux["id"] for crux in listed] == list(CRUXES)
    for crux in listed:
        assert [crux["default"], *(case["option"] for case in crux["cases"])] == crux["options"]
        for case in crux["cases"]:
            default, rival = (
                result(capsys, *case["command"], "--set", f"{crux['id']}={option}")
                for option in (crux["default"], case["option"])
            )
            assert default != rival, case
            if case["command"][0] == "solve" and 2 not in (default, rival):
                assert default["scores"] != rival["scores"], case


@pytest.mark.parametrize("typed", ["cash-order", "Cash Order", "cash-order=natural"])
def test_one_crux(typed, capsys):
    (crux,) = result(capsys, "cruxes", typed)
    assert crux["id"] == "cash-order"
    assert (crux["game"], crux["options"]) == ("douhu", ["reversed", "natural"])
    assert "douhu.16" in crux["passages"]


@pytest.mark.parametrize("lang", ["en", "zh-Hant", "zh-Hans"])
def test_the_commands_shown_can_be_pasted(lang, capsys):
    status, out, _ = run_kanhu(
        capsys, "cruxes", "reuse", "sweep", "stakes", "flower", "--lang", lang
    )
    commands = [shlex.split(line)[1:] for line in out.splitlines() if line.startswith("  kanhu ")]
    assert status == 0
    assert [run_kanhu(capsys, *command)[0] for command in commands] == [0] * 10


def test_every_crux_prints_in_full(capsys):
    status, out, _ = run_kanhu(capsys, "cruxes", *CRUXES)
    assert status == 0
    assert out.count("Case for ") == sum(len(crux.rivals) for crux in CRUXES.values())


def test_marks_what_the_reading_takes(capsys):
    out = run_kanhu(capsys, "cruxes", "--reading", "guide")[1]
    assert out.splitlines()[1].split()[:3] == ["cash-order", "reversed", "natural*"]


def test_csv_has_a_row_for_each_rival(capsys):
    rows = list(csv.DictReader(run_kanhu(capsys, "cruxes", "yaobao", "--csv")[1].splitlines()))
    assert [(row["rival"], row["cards"]) for row in rows] == [("lowest", "6"), ("cyclic", "6")]


def test_an_unknown_crux_gets_a_suggestion(capsys):
    status, _, error = run_kanhu(capsys, "cruxes", "cash-ordre")
    assert status == 2
    assert "“cash-ordre”; did you mean cash-order" in error
