import json
import subprocess
import sys

import pytest

from kanhu_edition.cli.program import COMMANDS
from kanhu_edition.version import edition_version
from tests.support import ROOT, need_program, run_kanhu

READING_FILE = ROOT / "tests/kanhu_rules/stored/reading-format-1.toml"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_takes_json_and_lang(capsys, command):
    status, out, _ = run_kanhu(capsys, command, "--help")
    assert status == 0
    assert "--json" in out
    assert "--lang" in out


def test_the_json_envelope(capsys):
    _, out, _ = run_kanhu(capsys, "trick", "123s", "--set", "bonus=double", "t98m", "--json")
    document = json.loads(out)
    assert (document["edition"], document["reading"]) == (edition_version(), "e2+bonus=double")
    assert document["result"] == {"winner": 1, "points": 6}
    assert sum(step["values"].get("points", 0) for step in document["steps"]) == 6


@pytest.mark.parametrize(
    ("reading", "points"), [("edition", None), ("e2+fu-cards=thousand-and-nines", 8)]
)
def test_a_reading_by_name_or_code(capsys, reading, points):
    status, out, _ = run_kanhu(capsys, "trick", "千兵 九索 九錢", "--reading", reading, "--json")
    assert (json.loads(out)["result"]["points"] if status == 0 else None) == points


@pytest.mark.slow
def test_a_reading_file_shows_what_breaks(capsys):
    _, out, _ = run_kanhu(capsys, "claims", "--reading", READING_FILE, "--json")
    broken = [claim for claim in json.loads(out)["result"] if not claim["holds"]]
    assert any("cash-order" in claim["cruxes"] for claim in broken)
    assert any("douhu.29" in claim["passages"] for claim in broken)
    _, out, _ = run_kanhu(capsys, "claims", "--json")
    assert {claim["holds"] for claim in json.loads(out)["result"]} == {True}


@pytest.mark.parametrize(
    ("arguments", "quoted"),
    [
        (["trik"], "trik"),
        (["trick"], "PLAY"),
        (["trick", "三素"], "三素"),
        (["trick", "一萬 三索"], "1 of Myriads + 3 of Strings"),
        (["trick", "千兵 九索 九錢"], "--set fu-cards=thousand-and-nines"),
        (["trick", "345s", "6m"], "must be 3"),
        (["trick", "1m", "1m"], "1 of Myriads"),
        (["trick", "萬萬"], "Myriad Myriad"),
        (["trick", ""], "at least one card"),
        (["trick", "1m", "2m", "3m", "4m"], "2 or 3 players"),
        (["trick", "1m", "--set", "bonus=x"], "plus-one, double"),
        (["trick", "1m", "--reading", "absent.toml"], "absent.toml"),
        (["trick", "1m", "--reading", "x" * 5000], "xxx"),
        (["trick", "1m", "--lang", "fr"], "fr"),
        (["solve", "12m", "3m"], "same number"),
        (["solve", "12m", "34m", "--vanguard", "3m"], "3 of Myriads"),
        (["solve", "1m", "2m", "--time-limit", "nan"], "nan"),
        (["replay", "absent.json"], "absent.json"),
        (["play", "--seat", "5"], "seat 5"),
        (["evidence", "nothing"], "nine-rows"),
        (["evidence", "nine-rows", "--svg"], "without a plot"),
        (["trick", "1m", "--lang", "zh-min"], "zh-min"),
        (["claims", "nothing"], "nothing"),
    ],
)
def test_bad_input_exits_2_with_one_message(capsys, arguments, quoted):
    status, out, err = run_kanhu(capsys, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert quoted in err


def test_clashing_sets_in_a_reading_file_name_its_line(capsys, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('format = 1\n\n[cards]\nfu = "t 9s e"\n')
    _, _, err = run_kanhu(capsys, "trick", "1m", "--reading", path)
    assert "mine.toml, line 3: this reading makes both Carriage and Wealth" in err


def test_suggestions_are_in_the_readers_script(capsys):
    assert "八万, 八索, 八钱" in run_kanhu(capsys, "trick", "八", "--lang", "zh-Hans")[2]
    assert "萬" not in run_kanhu(capsys, "trick", "十万", "--lang", "zh-Hans")[2]


def test_errors_speak_the_readers_language(capsys):
    _, _, err = run_kanhu(capsys, "trick", "萬萬", "--lang", "zh_hans")
    assert "看虎不用万万" in err


def test_output_is_utf8_whatever_the_locale():
    command = [sys.executable, "-m", "kanhu_edition.cli", "trick", "9m9se"]
    done = subprocess.run(command, capture_output=True, env={"PYTHONIOENCODING": "ascii"}, cwd=ROOT)
    assert "Wealth (冨)" in done.stdout.decode()


@pytest.mark.parametrize(
    ("tag", "card"),
    [
        *((tag, "以九万") for tag in ("zh", "zh-CN", "ZH_cn", "zh-Hans-HK", "zh_SG.UTF-8")),
        *((tag, "以九萬") for tag in ("zh-TW", "zh_hk", "zh-Hant-CN", "ｚｈ－ＴＷ")),
        ("en_GB", "with 9 of Myriads"),
    ],
)
def test_a_language_by_its_region(capsys, tag, card):
    assert card in run_kanhu(capsys, "trick", "9m", "--lang", tag)[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ["trick", "1m", "--set", "won-cards=all"],
        ["odds", "chesan", "--reading", "e2+won-cards=all"],
        ["simulate", "--set", "won-cards=all", "--deals", 2, "--player", "random"],
        ["compare", "e2+won-cards=all", "edition", "--deals", 0],
    ],
)
def test_an_idle_option_says_what_it_needs(capsys, arguments):
    warning = "won-cards=all changes nothing without set-source=won."
    status, out, err = run_kanhu(capsys, *arguments, "--json")
    assert (status, err, json.loads(out)["warnings"]) == (0, f"kanhu: {warning}\n", [warning])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("trick 1m >&-", 2, "kanhu: cannot write to standard output: Bad file descriptor\n"),
        ("export txt - >&-", 2, "kanhu: cannot write to standard output: Bad file descriptor\n"),
        ("--help >&-", 2, "kanhu: [Errno 9] Bad file descriptor\n"),
        ("trick nothing 2>&-", 2, ""),
        ("solve 1m 2m >/dev/null 2>&- <&-", 0, ""),
    ],
)
def test_a_closed_stream_gives_no_traceback(line, status, message):
    command = [need_program("sh"), "-c", f'"$0" -m kanhu_edition.cli {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", message)
