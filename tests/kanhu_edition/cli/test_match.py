import csv
import json
from pathlib import Path
from statistics import mean

import pytest

from kanhu_rules import Reading
from kanhu_rules.study import match
from tests.support import ROOT, run_kanhu

QUICK = ("--deals", 4, "--workers", 1)
FIRST = "def mine(view, random):\n    return view.legal_moves[0]\n"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text(encoding="utf-8").splitlines()))


def test_it_is_a_layer_over_the_function(capsys):
    players, guide = ("competent", "random", "random"), Reading.named("guide")
    out = run_kanhu(capsys, "match", *players, *QUICK, "--seed", 2, "--reading=guide", "--json")[1]
    expected = match(*players, reading=guide, deals=4, seed=2, workers=1)
    assert json.loads(out)["reading"] == guide.code
    assert json.loads(out)["result"] == expected.to_json()
    assert set(expected.to_json()["margins"][0]) == {"value", "low", "high"}


def test_it_answers_in_chinese(capsys):
    out = run_kanhu(capsys, "match", "competent", "random", *QUICK, "--lang", "zh-Hans")[1]
    assert all(word in out for word in ("熟手", "随机", "净胜", "95%"))


def test_a_player_from_a_file_plays_in_workers_under_a_hypothesis(capsys):
    Path("a.py").write_text(f"print('loading')\n{FIRST}")
    flags = ["--deals", 4, "--rules", ROOT / "source/hypotheses/leopards-win.py", "--json"]
    alone, shared = (
        json.loads(run_kanhu(capsys, "match", "a.py:mine", "random", *flags, *more)[1])
        for more in (["--workers", 1], ["--workers", 2, "--provenance"])
    )
    assert alone["result"] == shared["result"]
    assert alone["result"]["players"] == ["a.py:mine", "random"]
    assert "rules=leopards-win.py@" in alone["reading"]
    assert "The file of a.py:mine has the digest" in " ".join(shared["provenance"]["assumptions"])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def mine(view, random):\n    n = 0\n    return 1 / n", "line 3: ZeroDivisionError"),
        ("\ndef mine(view, random):\n    return 'pass'", "line 2: mine chose a move that is not"),
        ("def mine(view, random):\n    return 'nonsense'", "line 1: mine chose a move that is not"),
        ("def mine(view, random):\n    pass", "line 1: mine must return one of view.legal_moves"),
        ("def mine(view, random):\n    return [3]", "not “[3]”"),
        ("def mine(view, random):\n    return (1 / 0 for _ in 'a')", "line 2: ZeroDivisionError"),
        ("def mine(view, random):\n    return mine(view, random)", "line 2: RecursionError"),
        ("def mine(view, random):\n    raise SystemExit(0)", "line 2: SystemExit"),
        ("\n\ndef mine(view):\n    pass", "line 3: a player takes two arguments"),
        ("\ndef mine(view, random)\n", "line 2: SyntaxError"),
        ("\nimport no_such_module", "line 2: ModuleNotFoundError"),
        ("def other(view, random):\n    pass", "has no function “mine”; it defines: other"),
    ],
)
def test_a_fault_in_a_players_file_is_one_message(capsys, source, message):
    Path("a.py").write_text(source)
    status, out, error = run_kanhu(capsys, "match", "random", "a.py:mine", *QUICK)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert "a.py" in error
    assert message in error


def test_a_fault_in_a_worker_is_the_same_message_and_spoils_no_rows(capsys):
    Path("a.py").write_text("def mine(view, random):\n    return view.hand")
    Path("rows.csv").write_text("earlier")
    arguments = ["a.py:mine", "random", "--workers", 2, "--rows", "rows.csv", "--force"]
    status, _, error = run_kanhu(capsys, "match", *arguments, "--lang", "zh-TW")
    assert (status, error.count("\n")) == (2, 1)
    assert "mine 所出的牌不在" in error
    assert Path("rows.csv").read_text() == "earlier"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random"], "for 2 or 3 players, not 1"),
        (["random", "exprt"], "no player “exprt”; use random, competent, quick-expert, expert"),
        (["random", "a.py"], "should name a file and a function"),
        (["random", "a.py:mine"], "cannot read a.py"),
        (["random", "random", "--deals", 1], "deals must be"),
        (["random", "random", "--rows", "-"], "--rows must name a file"),
        (["expert", "expert", "--rows", "."], "cannot write “.”"),
    ],
)
def test_refusals(capsys, arguments, message):
    status, _, error = run_kanhu(capsys, "match", *arguments)
    assert status == 2
    assert message in error


def test_the_rows_give_the_margins_again(capsys):
    arguments = ["competent", "random", *QUICK, "--rows", "rows.csv", "--provenance", "--csv"]
    summary = next(csv.DictReader(run_kanhu(capsys, "match", *arguments)[1].splitlines()))
    rows = rows_of("rows.csv")
    assert [row["deal"] for row in rows] == ["0", "1", "2", "3"]
    assert mean(float(row["margin_0"]) for row in rows) == float(summary["margin"])
    for row in rows:
        own, other = (sum(int(row[f"score_{p}_seat_{s}"]) for s in (0, 1)) for p in (0, 1))
        assert float(row["margin_0"]) == (own - other) / 2
        assert len({*f"{row['hand_0']} {row['hand_1']} {row['aside']}".split()}) == 30
        assert row["command"] == summary["command"]


def test_simulate_writes_rows_that_settle_confirms(capsys):
    run_kanhu(capsys, "simulate", "--game", "chesan", *QUICK, "--rows", "rows.csv")
    rows = rows_of("rows.csv")
    assert len(rows) == 4
    for row in rows:
        out = run_kanhu(capsys, "settle", "chesan", *(row[f"hand_{s}"] for s in range(3)), "--json")
        cups = json.loads(out[1])["result"]["cups"]
        assert [-int(row[f"first_score_{seat}"]) for seat in range(3)] == cups


def test_simulate_seats_a_player_from_a_file(capsys):
    Path("a.py").write_text(FIRST)
    status, out, _ = run_kanhu(capsys, "simulate", "--player", "a.py:mine", *QUICK, "--rows", "r")
    assert status == 0
    assert "2 a.py:mine players" in out
    assert {row["player"] for row in rows_of("r")} == {"a.py:mine"}
