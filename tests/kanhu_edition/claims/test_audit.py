import csv
import re
from dataclasses import replace
from pathlib import Path

import pytest

from kanhu_edition.claims import audit, check_claims, run_example, verdicts
from kanhu_edition.cli import main
from kanhu_edition.export.evidence.figures import audit_table
from kanhu_edition.text import Claim, Origin, Prose, load_edition
from kanhu_rules import CRUXES, Reading

HEAD = """\
>>> from kanhu_rules import Reading
>>> from kanhu_rules.douhu import best_sets, trick
>>> reading = Reading.named("edition")
"""
EIGHT_BEATS_NINE = HEAD + '>>> trick("八錢", "九錢", reading=reading).winner\n0\n'
NINE_NEVER_TAKES = 'for contest in contests("八錢", "九錢"):\n    expect(contest, taken=False)\n'
FILE = Path("trial.toml")


def with_claim(example, *cruxes, check="", game="douhu"):
    words = Prose("A trial.", "試。")
    claim = Claim(
        id="trial",
        game=game,
        topic="trial",
        passages=("douhu.16",),
        cruxes=cruxes,
        confidence="high",
        statement=words,
        argument=words,
        example=example,
        origin=Origin(FILE, 1),
        example_origin=Origin(FILE, 10),
        check=check,
    )
    return replace(load_edition(), claims={"trial": claim})


def problems_of_claim(example, *cruxes, check=""):
    problems = audit(with_claim(example, *cruxes, check=check)).problems
    return [problem for problem in problems if problem.startswith("trial.toml")]


@pytest.fixture(scope="module")
def audited():
    return audit(load_edition())


@pytest.mark.slow
def test_the_edition_passes_its_audit(audited):
    assert audited.problems == ()
    assert len(audited.breaks) > 200
    assert [claim.id for claim in load_edition().claims.values() if not claim.check] == []


@pytest.mark.parametrize("check", ["", NINE_NEVER_TAKES])
def test_a_sound_claim_breaks_under_its_own_crux_alone(check):
    edition = with_claim(EIGHT_BEATS_NINE, "cash-order", check=check)
    assert audit(edition).breaks == {"trial": ("cash-order=natural",)}
    assert problems_of_claim(EIGHT_BEATS_NINE, "cash-order", check=check) == []
    assert check_claims(edition, Reading.named("guide")) == {"trial": False}


def test_the_check_decides_and_not_the_example():
    check = 'for contest in contests("一索", "九索"):\n    expect(contest, taken=True)\n'
    assert audit(with_claim(EIGHT_BEATS_NINE, check=check)).breaks == {"trial": ()}


def test_an_option_that_leaves_no_case_breaks_nothing():
    check = "for contest in contests(YOUNG_LEOPARD, BO):\n    expect(contest, taken=True)\n"
    found = audit(with_claim(EIGHT_BEATS_NINE, check=check))
    assert found.verdicts == {"trial": {"recension=original": "untested"}}
    assert found.breaks == {"trial": ()}


@pytest.mark.parametrize(
    ("check", "fault"),
    [
        (NINE_NEVER_TAKES.replace("False", "True"), "does not hold: 8 of Cash is led"),
        ("for contest in contests(HERO, HERO):\n    expect(contest, taken=True)", "met no case"),
        (NINE_NEVER_TAKES.replace("expect", "except_"), "line 2 of the check of trial raises Name"),
        ("x = 1\nfor", "line 2 of the check of trial raises SyntaxError"),
    ],
)
def test_an_unsound_check_is_reported(check, fault):
    (problem,) = problems_of_claim(EIGHT_BEATS_NINE, "cash-order", check=check)
    assert fault in problem


def test_an_example_that_fails_for_a_while_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KANHU_CACHE", str(tmp_path))
    needed = tmp_path / "needed"
    example = f"{EIGHT_BEATS_NINE}>>> __import__('os').path.exists({str(needed)!r})\nTrue\n"
    edition = with_claim(example, "cash-order")
    assert audit(edition).breaks == {"trial": ()}
    needed.touch()
    assert audit(edition).breaks == {"trial": ("cash-order=natural",)}


def test_a_claim_may_not_survive_a_crux_that_it_names():
    (problem,) = problems_of_claim(EIGHT_BEATS_NINE, "cash-order", "bonus")
    assert problem.startswith("trial.toml:1: trial names the crux bonus but survives")


def test_a_claim_may_not_break_under_a_crux_that_it_does_not_name():
    (problem,) = problems_of_claim(EIGHT_BEATS_NINE)
    assert problem.startswith("trial.toml:1: trial breaks under cash-order=natural")


def test_a_crux_is_not_blamed_for_what_its_needs_break():
    example = HEAD + '>>> trick("一索 一萬 九錢", reading=reading).points\n5\n'
    breaks = audit(with_claim(example)).breaks["trial"]
    assert "set-source=dealt" in breaks
    assert "reuse=allowed" not in breaks


def test_idle_options_and_unclaimed_rules_are_reported():
    problems = "\n".join(audit(with_claim(EIGHT_BEATS_NINE, "cash-order")).problems)
    assert "the rival option bonus=double breaks no claim" in problems
    assert "cash-order=natural breaks no claim" not in problems
    assert "douhu.29 states a rule, but no claim" in problems
    assert "douhu.16 states a rule" not in problems


@pytest.mark.parametrize(
    ("example", "line", "fault"),
    [
        (EIGHT_BEATS_NINE.replace("\n0\n", "\n1\n"), 13, "but gives\n    0"),
        ("trick()\n", 10, "no >>> prompt"),
        (HEAD + ">>>1\n", 10, "not a doctest"),
        (HEAD, 10, "shows no result"),
        (HEAD + ">>> 1  # doctest: +SKIP\n2\n", 13, "doctest flag"),
        (EIGHT_BEATS_NINE + "\n>> 1\n2\n", 10, "would not be run: >> 1"),
        (EIGHT_BEATS_NINE.replace('"edition"', '"e" + "dition"'), 12, "must open"),
        (HEAD + '>>> Reading.named("guide")["bonus"]\n\'double\'\n', 13, "second reading"),
        (HEAD + ">>> print(reading)\ne2\n", 13, "prints a reading's code"),
    ],
)
def test_an_unsound_example_is_reported_at_its_line(example, line, fault):
    (problem,) = problems_of_claim(example, "cash-order")
    assert problem.startswith(f"trial.toml:{line}: ")
    assert fault in problem


@pytest.mark.parametrize(("message", "holds"), [("right", True), ("wrong", False), ("...", False)])
def test_an_exceptions_message_must_match(message, holds):
    source = ">>> raise ValueError('right')\nTraceback (most recent call last):\n"
    source += f"ValueError: {message}\n"
    assert run_example(source, Origin(FILE, 1)).holds is holds


def reading_named_in(setting):
    return Reading(dict(re.findall(r"([a-z-]+)=([a-z-]+)", setting)))


def verdicts_under(setting, ids):
    claims = (load_edition().claims[id] for id in ids)
    return {id: v.verdict for id, v in verdicts(claims, reading_named_in(setting)).items()}


@pytest.mark.slow
def test_a_claim_fails_under_exactly_the_setting_that_is_printed(capsys):
    assert main(["claims", "--audit", "--csv"]) == 0
    rows = list(csv.DictReader(capsys.readouterr().out.lstrip("\ufeff").splitlines()))
    said = [(row["claim"], each) for row in rows for each in row["broken by"].split(", ") if each]
    assert ("twenty-nine-nines", "half-cash-value=zero with pack=half-cash") in said
    assert verdicts_under("half-cash-value=zero", ["twenty-nine-nines"]) == {
        "twenty-nine-nines": "holds"
    }
    for id, setting in said[::25]:
        assert verdicts_under(setting, [id]) == {id: "fails"}, setting


@pytest.mark.slow
def test_the_download_is_true_of_the_settings_that_head_its_columns(audited):
    table = audit_table(load_edition(), audited.verdicts, "zh-Hant").to_csv()
    rows = list(csv.DictReader(table.splitlines()))
    paired = [heading for heading in rows[0] if heading.count("=") == 2]
    assert len(paired) == sum(len(crux.rivals) for crux in CRUXES.values() if crux.needs)
    for setting in paired[::2]:
        stored = {row["claim"]: row[setting] for row in rows}
        assert stored == verdicts_under(setting, stored), setting


def test_an_option_that_mends_what_its_need_broke_breaks_nothing():
    example = (
        HEAD + '>>> reading["pack"] == "wanwan" or reading["half-cash-value"] != "one"\nTrue\n'
    )
    assert audit(with_claim(example, game="chewu")).breaks == {"trial": ("pack=half-cash",)}
