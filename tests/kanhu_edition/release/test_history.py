"""The releases that are kept. What is expected of them is read from git's record of `texts/`."""

import shutil
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from kanhu_edition.paths import TEXTS
from kanhu_edition.release.history import (
    History,
    Release,
    differing,
    fields_of,
    read_releases,
    write_release,
)
from kanhu_edition.release.register import ReleaseError, read_register
from kanhu_edition.text import Prose, load_edition

STORED = Path(__file__).with_name("stored") / "format-1"


def test_eight_translations_changed_between_the_first_two_releases_and_none_of_pans_words():
    old, new = (read_releases(TEXTS)[version].entries for version in ("1.0.0", "1.1.0"))
    passages = {id: differing(e, new[id]) for id, e in old.items() if e["kind"] == "passage"}
    revised = "douhu.2 douhu.12 douhu.19 douhu.20 douhu.21 douhu.37 chewu.1 chewu.23"
    assert {id: fields for id, fields in passages.items() if fields} == {
        id: ["translation"] for id in revised.split()
    }
    assert [each["chewu.1"]["translation"] for each in (old, new)] == [
        {"en": "Draw Five: The Grades", "zh": "扯五章的品級"},
        {"en": "The Chapter on Draw Five", "zh": "扯五章篇"},
    ]


def test_the_last_release_has_every_id_of_the_register():
    register = read_register(TEXTS)
    kept = read_releases(TEXTS)[register.version].entries
    assert {id: kept[id]["kind"] for id in register.ids} == {
        id: entry.kind for id, entry in register.ids.items()
    }


def test_format_1_opens_whole_and_is_written_again_as_it_was(tmp_path):
    first, second = read_releases(STORED).values()
    assert (first.version, first.date, second.version) == ("0.9.0", date(2020, 1, 2), "0.10.0")
    assert first.entries["note.gone"]["body"] == {"en": "Old.", "zh": "舊作`肆`。"}
    translation = {"en": "Four play.", "zh": "四個人。"}
    assert second.entries == {"sample.1": {**first.entries["sample.1"], "translation": translation}}
    for release in (first, second, second):  # An interrupted release is run again.
        write_release(tmp_path, release)
        name = f"releases/{release.version}.json"
        assert (tmp_path / name).read_text("utf-8") == (STORED / name).read_text("utf-8")


def test_a_field_that_a_release_drops_does_not_linger(tmp_path):
    write_release(tmp_path, Release("1.0.0", date.min, {"a": {"kind": "term", "x": 1, "y": 2}}))
    write_release(tmp_path, Release("1.0.1", date.min, {"a": {"kind": "term", "x": 1}}))
    assert read_releases(tmp_path)["1.0.1"].entries == {"a": {"kind": "term", "x": 1}}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.unlink(),
        lambda path: path.write_text("{"),
        lambda path: path.write_text("[]"),
        lambda path: path.write_bytes(path.read_bytes().replace(b'"format": 1', b'"format": 2')),
    ],
)
def test_a_missing_damaged_or_later_file_is_refused(tmp_path, spoil):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    spoil(tmp_path / "releases/0.9.0.json")
    with pytest.raises(ReleaseError, match=r"\.0\.json"):
        read_releases(tmp_path)


@pytest.mark.parametrize(
    ("en", "zh", "expected"),
    [
        ("*One*\n`card`, as in douhu.3.", "一{kanhu:copy}`張`，\n見 douhu.3。", []),
        ("One card, as in {kanhu:ref}`douhu.3`.", "一**張**，見{kanhu:ref}`douhu.3`。", []),
        ("One card as in douhu.3.", "一張，見 douhu.3。", ["statement"]),
        ("One card, as in douhu.3.", "一章，見 douhu.3。", ["statement"]),
    ],
)
def test_other_words_are_a_change_and_other_markup_is_none(en, zh, expected):
    edition = load_edition()
    claim = edition.claims["cash-runs-backwards"]

    def saying(*prose):
        claims = {claim.id: replace(claim, statement=Prose(*prose))}
        return fields_of(replace(edition, claims=claims), claim.id)

    before = saying("One card, as in douhu.3.", "一張，見 douhu.3。")
    assert differing(before, saying(en, zh)) == expected


def test_an_entry_is_added_changed_or_retired_and_one_that_came_and_went_is_none_of_them():
    history = History(load_edition())
    now = history.now.entries
    entries = {"douhu.2": now["douhu.2"], "douhu.3": {**now["douhu.3"], "hant": "甲"}}
    release = Release("0.1.0", date.min, {**entries, "gone": {"kind": "claim"}})
    assert history.changes(release, ["douhu.2", "douhu.3", "douhu.4", "gone", "between"]) == [
        ("douhu.3", "changed", ["hant"]),
        ("douhu.4", "added", []),
        ("gone", "retired", []),
    ]
