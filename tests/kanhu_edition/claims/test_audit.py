import csv
import re
from dataclasses import replace
from pathlib import Path

import pytest

from kanhu_edition.claims import audit, check_claims, run_example
from kanhu_edition.claims.audit import audited_breaks
from kanhu_edition.cli import main
from kanhu_edition.export.evidence.figures import audit_csv
from kanhu_edition.text import Claim, Origin, Prose, load_edition
from kanhu_rules import CRUXES, Reading

HEAD = """\
>>> from kanhu_rules import Reading
>>> from kanhu_rules.douhu import best_sets, trick
>>> reading = Reading.named("edition")
"""
EIGHT_BEATS_NINE = HEAD + '>>> trick("八錢", "九錢", reading=reading).winner\n0\n'
FILE = Path("trial.toml")


def with_claim(example, *cruxes):
    words = Prose("A trial.", "試。")
    claim = Claim(
        id="trial",
        game="douhu",
        topic="trial",
        passages=("douhu.16",),
        cruxes=cruxes,
        confidence="high",
        statement=words,
        argument=words,
        example=example,
        origin=Origin(FILE, 1),
        example_origin=Origin(FILE, 10),
    )
    return replace(load_edition(), claims={"trial": claim})


def problems_of_claim(example, *cruxes):
    return [p for p in audit(with_claim(example, *cruxes)).problems if p.startswith("trial.toml")]


def test_the_edition_passes_its_audit():
    edition = load_edition()
    assert audit(edition).problems == ()
    assert len(edition.claims) > 60
    assert len(CRUXES) > 30


def test_the_audit_finds_what_running_every_rival_finds():
    edition = load_edition()
    breaks = audit(edition).breaks
    rivals = {
        f"{crux.id}={option}": Reading({crux.id: option})
        for crux in CRUXES.values()
        for option in crux.rivals
        if not crux.needs
    }
    for claim in list(edition.claims.values())[3::12]:
        failing = [
            option
            for option, reading in rivals.items()
            if not run_example(claim.example, claim.example_origin, reading).holds
        ]
        assert [option for option in breaks[claim.id] if option in rivals] == failing, claim.id


def test_a_sound_claim_breaks_under_its_own_crux_alone():
    edition = with_claim(EIGHT_BEATS_NINE, "cash-order")
    assert audit(edition).breaks == {"trial": ("cash-order=natural",)}
    assert problems_of_claim(EIGHT_BEATS_NINE, "cash-order") == []
    assert check_claims(edition, Reading.named("guide")) == {"trial": False}


def test_known_breaks_are_given_without_running_the_example_again(tmp_path, monkeypatch):
    monkeypatch.setenv("KANHU_CACHE", str(tmp_path))
    ran = tmp_path / "ran"
    touching = f">>> __import__('pathlib').Path({str(ran)!r}).touch()\n"
    edition = with_claim(EIGHT_BEATS_NINE + touching, "cash-order")
    audit(edition)
    ran.unlink()
    assert audited_breaks(edition) == {"trial": ("cash-order=natural",)}
    assert not ran.exists()


def test_an_example_that_fails_for_a_while_leaves_nothing_in_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KANHU_CACHE", str(tmp_path))
    needed = tmp_path / "needed"
    example = f"{EIGHT_BEATS_NINE}>>> __import__('os').path.exists({str(needed)!r})\nTrue\n"
    edition = with_claim(example, "cash-order")
    assert audited_breaks(edition) == {"trial": ()}
    needed.touch()
    assert audited_breaks(edition) == {"trial": ("cash-order=natural",)}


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
        (HEAD + ">>> print(reading)\ne1\n", 13, "prints a reading's code"),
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


def holds(claim, setting):
    return run_example(claim.example, claim.example_origin, reading_named_in(setting)).holds


def test_each_claim_fails_under_exactly_the_setting_that_is_printed(capsys):
    claims = load_edition().claims
    assert main(["claims", "--audit", "--csv"]) == 0
    rows = list(csv.DictReader(capsys.readouterr().out.lstrip("\ufeff").splitlines()))
    said = [(row["claim"], each) for row in rows for each in row["broken by"].split(", ") if each]
    assert ("twenty-nine-nines", "half-cash-value=zero with pack=half-cash") in said
    assert holds(claims["twenty-nine-nines"], "half-cash-value=zero")
    assert [(id, setting) for id, setting in said if holds(claims[id], setting)] == []


def test_the_download_is_true_of_the_settings_that_head_its_columns():
    edition = load_edition()
    table = audit_csv(edition, audit(edition).breaks, "zh-Hant").decode("utf-8-sig")
    rows = list(csv.DictReader(table.splitlines()))
    paired = [heading for heading in rows[0] if heading.count("=") == 2]
    assert len(paired) == sum(len(crux.rivals) for crux in CRUXES.values() if crux.needs)
    for row in rows:
        for setting in paired:
            expected = "holds" if holds(edition.claims[row["claim"]], setting) else "fails"
            assert row[setting] == expected, (row["claim"], setting)


def test_an_option_that_mends_what_its_need_broke_breaks_nothing():
    example = (
        HEAD + '>>> reading["pack"] == "wanwan" or reading["half-cash-value"] != "one"\nTrue\n'
    )
    assert audit(with_claim(example)).breaks == {"trial": ("pack=half-cash",)}
