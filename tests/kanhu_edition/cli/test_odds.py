import csv
import json
from math import comb

import pytest

from tests.support import run_kanhu


def rows(capsys, *arguments):
    printed = json.loads(run_kanhu(capsys, "odds", *arguments, "--json")[1])
    assert printed["assumptions"]
    return {row["id"]: (row["count"], row["total"]) for row in printed["result"]}


def test_each_game_has_its_ids_and_denominator(capsys):
    assert rows(capsys, "douhu")["fu"] == (comb(27, 10), comb(30, 13))
    assert rows(capsys, "看虎", "--players", "3")["hu"] == (comb(27, 6), comb(30, 9))
    assert rows(capsys, "chewu")["wuyi"] == (comb(6, 5), comb(30, 5))
    three = rows(capsys, "chesan")
    assert list(three) == list("0123456789")
    assert sum(count for count, _ in three.values()) == comb(30, 3)


@pytest.mark.slow
def test_follows_the_reading(capsys):
    assert rows(capsys, "chewu", "--set", "pack=half-cash")["chunwu"][0] == sum(
        comb(cards, 5) for cards in (10, 9, 11)
    )


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "zh-Hant", "zh-Hans"])
@pytest.mark.parametrize("game", ["douhu", "chewu", "chesan"])
def test_people_see_the_denominator(game, lang, capsys):
    hands = comb(30, {"douhu": 13, "chewu": 5, "chesan": 3}[game])
    assert f"{hands:,}" in run_kanhu(capsys, "odds", game, "--lang", lang)[1]


def test_tables_hold_bare_numbers(capsys):
    table = list(csv.DictReader(run_kanhu(capsys, "odds", "douhu", "--csv")[1].splitlines()))
    assert {row["id"]: row["count"] for row in table}["any-set"] == "44545900"
    assert "| 481 | 4060 |" in run_kanhu(capsys, "odds", "chesan", "--markdown")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["madiao"], "no game “madiao”"),
        (["douhu", "--players", "5"], "not 5"),
        (["douhu", "--cards", "7"], "--cards 7 is for chewu only"),
        (["chewu", "--cards", "6", "--set", "six-cards=miswritten"], "six-cards=miswritten"),
    ],
)
def test_refusals(arguments, message, capsys):
    status, _, error = run_kanhu(capsys, "odds", *arguments)
    assert status == 2
    assert message in error
