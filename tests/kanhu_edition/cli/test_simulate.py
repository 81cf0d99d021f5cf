import csv
import re

import pytest

from kanhu_rules import Reading
from kanhu_rules.study import simulate
from tests.support import result_of, run_kanhu

QUICK = ("--deals", "4", "--workers", "1")
GUIDE = Reading.named("guide")


def test_reports_both_players_and_their_contest(capsys):
    found = result_of(capsys, "simulate", "edition", "guide", "--seed", "3", *QUICK)
    assert found["runs"] == [
        simulate(Reading(), GUIDE, player=player, deals=4, seed=3, workers=1).to_json()
        for player in ("competent", "random")
    ]
    assert set(found["contest"]) == {"first", "second"}


@pytest.mark.parametrize(
    ("arguments", "codes"),
    [
        ([], ["e2", GUIDE.code]),
        (["e2+bonus=double"], ["e2", "e2+bonus=double"]),
        (["--set", "bonus=double"], ["e2", "e2+bonus=double"]),
        (["guide", "--reading", "edition"], [GUIDE.code, "e2"]),
        (["guide", "e2", "--set", "bonus=double"], [GUIDE.code, "e2+bonus=double"]),
    ],
)
def test_which_readings_are_meant(arguments, codes, capsys):
    found = result_of(capsys, "simulate", *arguments, "--game", "chesan", *QUICK)
    assert found["readings"] == codes


@pytest.mark.parametrize(
    ("game", "lang"), [("douhu", "zh-Hans"), ("chewu", "zh-Hant"), ("chesan", "en")]
)
def test_people_are_told_what_the_intervals_are(game, lang, capsys):
    status, out, _ = run_kanhu(capsys, "simulate", "--game", game, "--lang", lang, *QUICK)
    assert status == 0
    assert "95%" in out


def test_csv_gives_each_estimate_inside_its_interval(capsys):
    rows = list(csv.DictReader(run_kanhu(capsys, "simulate", *QUICK, "--csv")[1].splitlines()))
    assert len(rows) == 2 * (3 + 3 + 3 + 7 * 3) + 2
    assert all(float(r["low"]) <= float(r["estimate"]) <= float(r["high"]) for r in rows)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["e2", "e2", "e2"], "3 readings were given"),
        (["--deals", "-4"], "not “-4”"),
        (["--multiverse", "--deals", "50"], "from 200"),
        (["--player", "best", "--players", "3"], "with two players"),
        (["--player", "best", "--game", "chewu"], "is for Watching the Tiger"),
    ],
)
def test_refusals(arguments, message, capsys):
    status, _, error = run_kanhu(capsys, "simulate", *arguments)
    assert status == 2
    assert message in error


def test_each_effect_stands_beside_its_control(capsys):
    out = run_kanhu(capsys, "simulate", "--set", "vanguard=a-one", "--player", "competent", *QUICK)[
        1
    ]
    assert re.search(r"^Deals with another winner: [\d.]+% .*; control [\d.]+% ", out, re.MULTILINE)
    assert re.search(r"^Shift in the leader's margin.*; control [-+]\d", out, re.MULTILINE)
    assert "The control alters no rule: another card is turned up" in out


@pytest.mark.slow
@pytest.mark.parametrize("form", [[], ["--csv"], ["--lang", "zh-Hans"]])
def test_a_hypothesis_is_tried_over_sampled_readings(form, tmp_path, capsys):
    (tmp_path / "ties.py").write_text(
        'from kanhu_rules import replaces\n@replaces("chesan.tie_winner")\ndef banker(): return 0\n'
    )
    flags = "--game", "chesan", "--multiverse", "--deals", "200", "--workers", "1", *form
    status, out, _ = run_kanhu(capsys, "simulate", "--rules", tmp_path / "ties.py", *flags)
    assert status == 0
    assert ("标准差" if "zh-Hans" in form else "Spread between readings") in out
    assert form or "is no probability" in out
