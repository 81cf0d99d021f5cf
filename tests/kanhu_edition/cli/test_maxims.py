import csv
import json

import pytest

from kanhu_edition.text import load_edition
from kanhu_rules import Reading
from kanhu_rules.study import MAXIMS, solve
from kanhu_rules.study.simulating.trials import numbered_deal
from tests.support import run_kanhu

QUICK = ("--cards", 4, "--deals", 30, "--workers", 1)


@pytest.mark.parametrize("lang", ["en", "zh-Hans"])
def test_every_maxim_is_reported_in_pans_words(lang, capsys):
    status, out, _ = run_kanhu(capsys, "maxims", *QUICK, "--lang", lang)
    assert status == 0
    assert ("以单破众" if lang == "zh-Hans" else "以單破衆") in out
    for name, maxim in MAXIMS.items():
        assert f"{name}: " in out
        assert maxim.words in load_edition().passages[maxim.passage].hant


def test_a_maxim_that_never_arises_has_no_estimate(capsys):
    _, out, _ = run_kanhu(capsys, "maxims", "path", "single", *QUICK, "--cards", 2, "--json")
    (found,) = json.loads(out)["result"]
    assert (found["occasions"], found["followed"], found["never"]["value"]) == (0, None, 0)
    assert found["gain"] is json.loads(out)["groups"]["by_single"] is None


def test_no_group_is_broken_by_a_discard_where_players_pass(capsys):
    flags = "--set", "cannot-beat=pass", "--deals", 10, "--workers", 1, "--csv"
    _, out, _ = run_kanhu(capsys, "maxims", "single", *flags)
    (row,) = csv.DictReader(out.splitlines())
    assert (row["maxim"], float(row["by_discard"])) == ("single", 0)
    assert float(row["by_single"]) > 0


@pytest.mark.slow
def test_compare_solves_the_deals_that_simulate_plays(capsys):
    flags = "--deals", 0, "--solved", 4, "--workers", 1, "--json"
    _, out, _ = run_kanhu(capsys, "compare", "--set", "named-reward=adds", *flags)
    gains = []
    for number in range(4):
        deal = numbered_deal("douhu", 2, 0, number, Reading())
        (a, b), (c, d) = (
            solve(deal, reading=Reading({"named-reward": option})).scores
            for option in ("replaces", "adds")
        )
        gains.append(c - d - a + b)
    found = json.loads(out)["result"]["best_play"]
    assert found["advantage"]["value"] == sum(gains) / 4
    assert found["result_changes"]["value"] == sum(map(bool, gains)) / 4 > 0


def test_a_bad_number_of_solved_deals_is_named(capsys):
    status, _, err = run_kanhu(capsys, "compare", "--solved", -3)
    assert (status, "solved must be a whole number" in err) == (2, True)


def test_an_unknown_maxim_is_answered_with_all_that_the_command_takes(capsys):
    status, _, err = run_kanhu(capsys, "maxims", "scatter")
    assert (status, "use one of single, wait," in err) == (2, True)
