import csv
import json
from itertools import count

import pytest

from kanhu_rules import Reading
from kanhu_rules.douhu import Deal, Game, Record
from kanhu_rules.study.solving import solver
from tests.support import run_kanhu


@pytest.fixture
def replay(capsys, tmp_path):
    """B throws 五萬 away, when it would have taken 一萬 for two: 2 to 0 and not 1 to 2."""
    game = Game(Deal.of("九萬 一萬", "五萬 一索"), reading=Reading.named("edition"))
    Record.of(game.play("九萬", "五萬", "一萬", "一索")).save(tmp_path / "hand.json")
    return lambda *flags: run_kanhu(capsys, "replay", tmp_path / "hand.json", *flags)


def test_a_review_adds_the_best_move_and_the_loss(replay):
    plain, reviewed = (json.loads(replay("--json", *more)[1]) for more in ([], ["--review"]))
    moves = reviewed["result"].pop("review")
    assert reviewed == plain
    assert [move["best"] for move in moves] == ["九萬", "一索", "一萬", "一索"]
    assert [move["loss"] for move in moves] == [0, 3, 0, 0]


def test_a_review_follows_the_reading_and_is_the_table_printed(replay):
    out = replay("--review", "--set", "reward.wuwan=5", "--csv")[1]
    assert list(csv.reader(out.splitlines()))[2] == ["2", "B", "5 of Myriads", "1 of Strings", "6"]


def test_people_are_told_the_total_and_that_it_is_hindsight(replay):
    assert "Lost in all: A 0  B 3" in replay("--review")[1]
    assert "未必能夠預知" in replay("--review", "--markdown", "--lang", "zh-Hant")[1]


def test_a_review_cut_short_says_so(replay, monkeypatch):
    monkeypatch.setattr(solver, "monotonic", count().__next__)
    status, out, error = replay("--review", "--time-limit", 3, "--json")
    assert status == 0
    assert [move["loss"] for move in json.loads(out)["result"]["review"]] == [None, 3, 0, 0]
    assert "up to number 1" in error
