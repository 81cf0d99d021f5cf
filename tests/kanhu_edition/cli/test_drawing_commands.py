"""``kanhu three``, ``five`` and ``settle``."""

import csv
import json

import pytest

from kanhu_edition.text import wording
from kanhu_rules import CardSet
from tests.support import run_kanhu

TRUE_LORD, DOUBLE_MATCH = "9m 4s 5s 1c 3c", "1m 2m 6m 4c 9c"


def result_of(capsys, *arguments):
    status, out, _ = run_kanhu(capsys, *arguments, "--json")
    document = json.loads(out)
    assert status == 0
    assert all(step["text"] and step["passage"] for step in document["steps"])
    return document["result"]


def test_three_gives_points_and_flowers_alone(capsys):
    assert result_of(capsys, "three", "千兵一索七钱") == {"points": 9, "flowers": 1}
    assert result_of(capsys, "three", "t", "1s", "7c", "--set", "flower=zero")["points"] == 8


def test_five_gives_patterns_and_every_layout(capsys):
    result = result_of(capsys, "five", "1c 3c 4s 5s 9m")
    assert list(result) == ["patterns", "layouts"]
    assert (result["patterns"], len(result["layouts"])) == (["zhenjun"], 60)
    assert result["layouts"][0]["cards"] == ["九萬", "四索", "五索", "一錢", "三錢"]


def test_five_shows_people_the_best_layouts_and_a_spreadsheet_all(capsys):
    brief = run_kanhu(capsys, "five", TRUE_LORD)[1]
    assert brief.startswith("Patterns: True Lord\n")
    assert "The best 5 of 60 layouts" in brief
    assert run_kanhu(capsys, "five", TRUE_LORD, "--all")[1].count("\n") == brief.count("\n") + 54
    rows = list(csv.reader(run_kanhu(capsys, "five", TRUE_LORD, "--csv")[1].splitlines()))
    assert (len(rows), rows[1][1:]) == (61, ["9", "9", "9", "True Lord", "9"])


@pytest.mark.parametrize(
    ("lang", "lines"),
    [
        ("en", ["B pays A 9.", "B banks next."]),
        ("zh-Hant", ["乙付甲9注。", "下一局由乙做莊。"]),
        ("zh-Hans", ["乙付甲9注。", "下一局由乙坐庄。"]),
    ],
)
def test_settle_says_who_pays_and_who_banks_next(capsys, lang, lines):
    out = run_kanhu(capsys, "settle", "chewu", TRUE_LORD, DOUBLE_MATCH, "--lang", lang)[1]
    assert out.splitlines()[3:5] == lines


def test_settle_counts_cups_and_knows_a_banker_who_is_banking_again(capsys):
    table = ["settle", "chesan", "126m", "124s", "--set", "sweep=once"]
    assert result_of(capsys, *table) == {"winners": [0], "cups": [0, 1], "next_banker": 0}
    assert result_of(capsys, *table, "--again")["next_banker"] == 1


@pytest.mark.parametrize("lang", ["en", "zh-Hant"])
@pytest.mark.parametrize(
    ("arguments", "quoted"),
    [
        (["three", "一萬 二萬"], "1m 2m"),
        (["three", "萬萬 一萬 二萬"], "chesan-pack=as-draw-five"),
        (["five", "一二三四萬 十萬"], "十萬"),
        (["settle", "madiao", "123m", "123s"], "madiao"),
        (["settle", "chesan", "123m", "345m"], "3m"),
    ],
)
def test_bad_input_exits_2_with_one_message(capsys, arguments, quoted, lang):
    status, out, err = run_kanhu(capsys, *arguments, "--lang", lang)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert (CardSet(quoted).localised(wording(lang)) if quoted.endswith("m") else quoted) in err
