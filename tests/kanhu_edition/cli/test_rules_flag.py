"""``--rules``, and the worked hypotheses."""

import csv
import io
import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from kanhu_edition.claims import own_claims, run_example
from kanhu_edition.text import Origin
from kanhu_rules import Hypothesis, Reading
from kanhu_rules.cards import parse_cards
from kanhu_rules.study.simulating.trials import numbered_deal
from tests.support import ROOT, run_kanhu

WORKED = sorted((ROOT / "source" / "hypotheses").glob("*.py"))
TENFOLD = '''"""Every reward is ten times as much."""
from kanhu_rules import replaces

@replaces("douhu.winning_reward")
def tenfold(edition):
    return 10 * edition()
'''
CODE = f"e2+rules=mine.py@{sha256(TENFOLD.encode()).hexdigest()[:12]}"


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("auto\n" * 40))
    Path("mine.py").write_text(TENFOLD, encoding="utf-8")
    return Path("mine.py")


@pytest.fixture
def ask(capsys):
    def ask(*arguments):
        status, out, err = run_kanhu(capsys, *arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    return ask


def worked(name):
    return "--rules", ROOT / "source" / "hypotheses" / f"{name}.py"


@pytest.mark.parametrize("path", WORKED, ids=lambda path: path.stem)
def test_a_worked_hypothesis_is_short_shown_and_makes_a_claim_that_needs_it(path):
    hypothesis, edition = Hypothesis.load(path), Reading.named("edition")
    assert len(hypothesis.source.splitlines()) <= 25
    pages = (ROOT / "source/manual" / name for name in ("hypotheses.md", "checks.md"))
    assert any(f"/hypotheses/{path.name}" in page.read_text("utf-8") for page in pages)
    (claim,) = own_claims(edition.with_rules(hypothesis))
    assert claim.verdict.holds
    if claim.check:
        idle = re.sub(r"@replaces.*\n", "", hypothesis.source)
        assert own_claims(edition.with_rules(Hypothesis(idle)))[0].verdict.verdict == "fails"
    else:
        assert not run_example(claim.example, Origin(path, 1), names={"reading": edition}).holds


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("sets-fight", ["trick", "一索 一萬 九錢", "九萬 九索 空文"], {"winner": 1, "points": 8}),
        # The Pangolin earns 3, and 八萬 from the camp earns 3 more.
        (
            "raid-exchange",
            ["solve", "三索 三萬 七錢 一索", "一二四六錢", "--aside", "八萬 二萬"],
            {"scores": [6, 0]},
        ),
        ("five-in-a-row", ["five", "三萬 四索 五錢 六萬 七索"], {"patterns": ["五順"]}),
        ("half-a-point", ["three", "半文 一錢 二錢"], {"points": 3.5}),
        (
            "last-trick-doubles",
            ["solve", "8m 1s", "1m 2c", "--set=cannot-beat=pass"],
            {"scores": [7, 0]},
        ),
        # B's 九錢 must answer 八錢, the camp's top card, and 八萬 comes next.
        (
            "vanguard-each-trick",
            ["solve", "1m", "9c", "--aside", "8c 8m"],
            {"line": ["八錢", "九錢", "八萬", "一萬"]},
        ),
        ("leopards-win", ["settle", "chesan", "二三四萬", "一萬 一索 一錢"], {"cups": [1, 0]}),
    ],
)
def test_a_position_is_answered_under_the_hypothesis(ask, name, arguments, expected):
    answer = ask(*arguments, *worked(name))
    assert answer["result"].items() >= expected.items()
    assert "reader" in [step["basis"] for step in answer["steps"]]
    assert f"rules={name}.py@" in answer["reading"]


def test_rows_give_the_camp_in_order_where_that_matters(capsys, tmp_path):
    flags = "--deals", 4, "--player", "random", "--workers", 1, "--rows", tmp_path / "rows.csv"
    run_kanhu(capsys, "simulate", *flags, *worked("vanguard-each-trick"))
    rows = csv.DictReader((tmp_path / "rows.csv").read_text("utf-8").splitlines())
    deals = [numbered_deal("douhu", 2, 0, number, Reading()) for number in range(4)]
    assert [parse_cards(row["aside"]) for row in rows] == [deal.camp_order for deal in deals]


def test_odds_count_a_new_pattern(capsys, mine):
    source = worked("five-in-a-row")[1].read_text("utf-8")
    mine.write_text(
        f'{source}\n@replaces("chewu.pack")\ndef few(): return "123456m 1s 2s"\n', "utf-8"
    )
    status, out, _ = run_kanhu(capsys, "odds", "chewu", "--rules", mine, "--json")
    rows = {row["id"]: (row["count"], row["total"]) for row in json.loads(out)["result"]}
    # One to five with either 1 and either 2, and two to six with either 2, of C(8, 5) hands.
    assert (status, rows["五順"]) == (0, (2 * 2 + 2, 56))


@pytest.mark.slow
def test_claims_says_that_a_hypothesis_contradicts_pan_and_runs_its_own(ask, mine):
    mine.write_text(TENFOLD + 'def wrong():\n    """No.\n\n    >>> 1\n    2\n    """\n', "utf-8")
    broken = {c["id"]: c["basis"] for c in ask("claims", "--broken", "--rules", mine)["result"]}
    assert broken["nine-rules-pay-their-ordinals"] == "stated"
    assert broken["mine.py:wrong"] == "reader"


@pytest.mark.slow
def test_compare_gives_a_smallest_case_and_an_effect(capsys, mine):
    _, out, _ = run_kanhu(capsys, "compare", "--rules", mine, "--deals", 2, "--workers", 1)
    assert "Cards named: 1. Proved smallest" in out
    assert "--rules mine.py\n    A wins with 1 of Myriads and earns 10." in out
    assert "Deals with any other result: 100.0%" in out


def test_workers_run_the_hypothesis_too(ask):
    arguments = ("simulate", "--game", "chesan", "--deals", 600, *worked("leopards-win"))
    alone, shared = (ask(*arguments, "--workers", workers) for workers in (1, 2))
    assert alone == shared
    assert alone["result"] != ask(*arguments[:-2], "edition", "--workers", 1)["result"]


def test_a_saved_hand_records_the_hypothesis_and_needs_it(ask, capsys, mine):
    played = ask("play", "--seed", 1, "--rules", mine)
    record = played["record"]
    assert json.loads(Path(record).read_text("utf-8"))["reading"] == CODE
    assert ask("replay", record, "--rules", mine)["result"] == played["result"]
    usual = ask("replay", record, "--reading", "edition")["result"]["scores"]
    assert [10 * score for score in usual] == played["result"]["scores"]
    mine.write_text(TENFOLD + "# Edited.\n", "utf-8")
    status, _, err = run_kanhu(capsys, "replay", record, "--rules", mine)
    assert (status, "but the file given has" in err) == (2, True)


def test_a_citation_records_the_name_and_the_digest(capsys, mine):
    assert CODE in run_kanhu(capsys, "cite", "douhu.19", "--rules", mine, "--format", "chicago")[1]


@pytest.mark.parametrize(
    "arguments",
    [
        ["trick", "一萬", "--reading", "{code}"],
        ["trick", "一萬", "--reading", "{spaced}"],
        ["trick", "一萬", "--reading", "mine.py"],
        ["trick", "一萬", "--reading", "reading.toml"],
        ["trick", "一萬", "--set", "rules=mine.py"],
        ["compare", "{code}"],
        ["cite", "--reading", "{code}"],
        ["replay", "hand.json"],
        ["play", "--resume", "hand.json"],
        ["fit", "seen.toml"],
    ],
    ids=" ".join,
)
def test_nothing_but_the_flag_runs_a_hypothesis(capsys, mine, arguments):
    source = TENFOLD + "open('ran', 'w').close()\n"
    code = f"e2+rules=mine.py@{sha256(source.encode()).hexdigest()[:12]}"
    hand = {"format": 1, "game": "douhu", "reading": code, "hands": ["1m", "2m"]}
    files = {
        "mine.py": source,
        "reading.toml": f'format = 1\nbase = "{code}"\n',
        "hand.json": json.dumps({**hand, "aside": "", "vanguard": None, "moves": []}),
        "seen.toml": 'format = 1\n[[observation]]\nid = "a"\nrefused = false\n'
        'command = ["trick", "1m", "--rules", "mine.py"]\n',
    }
    for name, content in files.items():
        Path(name).write_text(content, encoding="utf-8")
    typed = [word.format(code=code, spaced=code.replace("+", " ")) for word in arguments]
    status, _, err = run_kanhu(capsys, *typed)
    assert (status, Path("ran").exists()) == (2, False)
    assert "mine.py" in err or "--set" in typed
    assert run_kanhu(capsys, "trick", "一萬", "--reading", code, "--rules", mine)[0] == 0
    assert Path("ran").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["trick", "一萬"],
        ["trick", "一萬", "--every-reading"],
        ["solve", "一萬", "二萬"],
        ["claims"],
        ["compare", "--deals", "0"],
        ["simulate", "--deals", "60", "--workers", "2"],
        ["play"],
    ],
    ids=" ".join,
)
def test_a_fault_names_its_file_and_line_with_status_2(capsys, mine, arguments):
    mine.write_text(TENFOLD.replace("10 * edition()", "1 // 0"), "utf-8")
    status, _, err = run_kanhu(capsys, *arguments, "--rules", mine)
    assert status == 2
    assert err.splitlines()[-1].startswith("kanhu: mine.py, line 6: ZeroDivisionError")


def test_what_a_hypothesis_prints_does_not_spoil_json(capsys, mine):
    mine.write_text(TENFOLD + "print('opened')\n", "utf-8")
    _, out, err = run_kanhu(capsys, "trick", "一萬", "--rules", mine, "--json")
    assert (json.loads(out)["result"]["points"], err) == (10, "opened\n")


def test_steps_that_are_not_the_editions_are_marked_in_the_margin(capsys, mine):
    arguments = ("trick", "一二三萬", "千萬 九萬 八萬", "--set", "bonus=double", "--rules", mine)
    _, *steps = run_kanhu(capsys, *arguments)[1].splitlines()
    margins = {step.rpartition("[")[2].split(", ")[1].rstrip("]"): step[0] for step in steps}
    assert margins == {"stated": " ", "inferred": " ", "contrary": "!", "reader": "*"}
