import csv
import json
import re
import shlex

import pytest

from kanhu_edition.version import edition_version
from tests.support import ROOT, run_kanhu

TABLES = [
    ["five", "123m 6s 9c", "--reading", "mine.toml"],
    ["settle", "--reading=mine.toml", "chesan", "126m", "125s"],
    ["solve", "19m", "5m 1s", "--set", "reward.fu=10"],
    ["replay", ROOT / "tests/kanhu_rules/stored/hand-format-1.json", "--set", "reward.fu=10"],
    ["match", "competent", "--reading", "mine.toml", "random", "--deals", 3],
    ["odds", "chesan", "--reading", "mine.toml", "--lang", "zh-TW"],
    ["cruxes", "--reading", "mine.toml"],
    ["claims", "--broken", "--reading", "mine.toml"],
    ["compare", "mine.toml", "--deals", 0],
    ["simulate", "guide", "--deals", 4, "mine.toml", "--player", "random", "--seed", 3],
]


@pytest.fixture(autouse=True)
def reading_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text("format = 1\n[rewards]\nfu = 10\n")
    return tmp_path / "mine.toml"


@pytest.mark.slow
@pytest.mark.parametrize("arguments", TABLES, ids=lambda arguments: arguments[0])
def test_a_markdown_table_is_remade_by_its_own_note(capsys, reading_file, arguments):
    markdown = run_kanhu(capsys, *arguments, "--markdown")[1]
    *codes, command = re.findall("`(.*?)`", markdown.partition("\n\n")[2])
    assert edition_version() in markdown
    assert "+reward.fu=10" in codes[-1]
    reading_file.unlink()
    assert run_kanhu(capsys, *shlex.split(command)[1:]) == (0, markdown, "")


@pytest.mark.slow
def test_csv_keeps_its_columns_and_adds_the_rest_on_request(capsys):
    arguments = ["odds", "chewu", "--set", "lone-zero=no-points", "--csv"]
    bare, sourced = (
        list(csv.reader(run_kanhu(capsys, *arguments, *flags)[1].splitlines()))
        for flags in ([], ["--provenance"])
    )
    assert bare[0] == ["id", "what", "count", "out of", "chance"]
    assert [row[:-4] for row in sourced] == bare
    assert sourced[0][-4:] == ["version", "readings", "assumptions", "command"]
    version, readings, assumptions, command = sourced[-1][-4:]
    assert (version, readings) == (edition_version(), "e2+lone-zero=no-points")
    assert "all hands of 5" in assumptions
    assert "changes nothing without flower=zero" in assumptions
    assert command == "kanhu odds chewu --csv --provenance --reading e2+lone-zero=no-points"


def test_provenance_reaches_text_and_json_too(capsys):
    arguments = ["simulate", "--deals", 4, "--seed", 3, "--player", "random", "--provenance"]
    assert "Remake with: kanhu simulate e2 e2+bonus" in run_kanhu(capsys, *arguments)[1]
    provenance = json.loads(run_kanhu(capsys, *arguments, "--json")[1])["provenance"]
    assert "2 random players, the same 4 deals from seed 3" in provenance["assumptions"][0]


def test_the_excel_format_guards_what_would_become_a_date(capsys):
    table = ("settle", "chewu", "9m 9s 126m", "3s 5s t 4c 2c", "--format", "excel")
    assert run_kanhu(capsys, *table, "--lang", "zh-Hant")[1].startswith("\ufeff")
    out = run_kanhu(capsys, *table)[1]
    assert next(csv.DictReader(out.splitlines()))["Points"] == '="9 0 9"'
