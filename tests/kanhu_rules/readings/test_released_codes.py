"""A released reading code gives the results that it gave in that release."""

import json

import pytest

from kanhu_rules import Reading
from kanhu_rules.chezhang import pack
from kanhu_rules.douhu import Record
from kanhu_rules.study.inference import fit, load_observations
from tests.released_results import digest
from tests.support import ROOT

STORED = ROOT / "tests" / "kanhu_rules" / "stored"
SAMPLES = sorted(STORED.glob("results-*.json"))


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_every_code_gives_what_the_release_recorded(sample):
    rows = json.loads(sample.read_text(encoding="utf-8"))
    assert len(rows) > 90
    assert [code for code, cases, recorded in rows if digest(code, cases) != recorded] == []


def test_a_code_on_the_first_baseline_keeps_its_meaning_and_its_spelling():
    first = Reading.parse("e1")
    assert first.differences(Reading()) == ("won-cards", "shaojun-rider", "chesan-pack")
    assert "萬萬" in pack("chesan", reading=first)
    assert "半文" in pack("chesan", reading=Reading.parse("e1+pack=half-cash"))
    assert "半文" in pack("chesan", reading=Reading())
    # This one is nearer to the second baseline, but was cited on the first.
    code = "e1+shaojun-rider=nine-totals+won-cards=winning"
    assert Reading.parse(code).code == Reading({"chesan-pack": "as-draw-five"}).code == code


def test_files_that_name_the_first_baseline_keep_their_meaning(tmp_path):
    (tmp_path / "mine.toml").write_text('format = 1\nbase = "e1"\n[options]\nset-source = "won"')
    mine = Reading.load(tmp_path / "mine.toml")
    assert (mine.code, mine["won-cards"]) == ("e1+set-source=won", "all")
    assert Record.load(STORED / "hand-format-2.json").reading["won-cards"] == "all"


def test_an_observation_with_the_newer_pack_is_still_met(tmp_path):
    seen = 'id = "seen"\ncommand = ["three", "萬萬 三索 五錢"]\nresult = { points = 9 }'
    (tmp_path / "seen.toml").write_text(f"format = 1\n[[observation]]\n{seen}", encoding="utf-8")
    found = fit(load_observations(tmp_path / "seen.toml"), reading=Reading.parse("e1"))
    assert found.nearest.code == "e1"
    assert found.readings.forced["chesan-pack"] == "as-draw-five"
