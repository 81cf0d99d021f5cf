import csv

import pytest

from kanhu_edition.text import wording
from tests.support import result_of, run_kanhu

QUICK = ("--deals", "4", "--workers", "1")


@pytest.mark.slow
def test_the_edition_against_the_guide(capsys):
    found = result_of(capsys, "compare", "edition", "guide", *QUICK)
    taken = {crux["id"]: crux["second"] for crux in found["cruxes"]}
    assert {
        "cash-order": "natural",
        "set-source": "won",
        "bonus": "double",
    }.items() <= taken.items()
    for case in (crux["case"] for crux in found["cruxes"]):
        replayed = [result_of(capsys, *case["command"], "--reading", c) for c in case["readings"]]
        assert replayed == case["results"]
        assert replayed[0] != replayed[1]
    failing = result_of(capsys, "claims", "--broken", "--reading", "guide")
    for key, verdict in ("broken", "fails"), ("untested", "untested"):
        assert found["claims"][key] == [c["id"] for c in failing if c["verdict"] == verdict]
    assert found["claims"]["broken"]
    assert [(effect["game"], effect["deals"]) for effect in found["effects"]] == [("douhu", 4)]


@pytest.mark.slow
def test_a_readers_file(tmp_path, capsys):
    file = tmp_path / "mine.toml"
    file.write_text('format = 1\nname = "mine"\nbase = "edition"\n[rewards]\nfu = 10\n')
    (value,) = result_of(capsys, "compare", "edition", file, "--deals", "0")["values"]
    assert (value["id"], value["first"], value["second"]) == ("reward.fu", None, 10)
    assert [each["points"] for each in value["case"]["results"]] == [8, 10]


def test_equal_readings(capsys):
    assert "are the same" in run_kanhu(capsys, "compare", "edition", "e2")[1]


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "cards"), [("en", "1c 2c"), ("zh-Hans", "一錢 二錢")])
def test_people_get_a_command_for_each_side(lang, cards, capsys):
    out = run_kanhu(capsys, "compare", "e2", "e2+cash-order=natural", "--lang", lang, *QUICK)[1]
    assert "cash-order: reversed → natural" in out
    assert f"  kanhu trick {cards} --reading e2+cash-order=natural\n" in out


@pytest.mark.slow
def test_the_table_holds_every_kind_of_finding(capsys):
    out = run_kanhu(capsys, "compare", "e2", "guide", "--set", "reward.hu=1", *QUICK, "--csv")[1]
    kinds = {row["kind"] for row in csv.DictReader(out.splitlines())}
    assert kinds == {"crux", "value", "case", "claim", "effect"}


@pytest.mark.slow
def test_broken_claims_stand_under_their_basis(capsys):
    out = run_kanhu(capsys, "compare", "--set", "reward.fu=10", "--deals", 0)[1]
    heading = wording("en")["departure.heading.stated"]
    assert "wealth-earns-eight" in out.partition(heading)[2].partition("\n\n")[0]
