"""`changes` and `show --at`. The old words are those of git's record of `texts/`."""

import pytest

from kanhu_edition.version import edition_version
from tests.support import result_of, run_kanhu


def test_an_entry_is_shown_as_its_release_had_it_with_what_has_changed(capsys):
    about = result_of(capsys, "show", "Chewu-1", "--at", "v1.0.0", "--lang", "zh-Hans")
    assert (about["id"], about["version"]) == ("chewu.1", "1.0.0")
    assert [about[name] for name in ("en", "zh", "translation")] == [
        "Draw Five: The Grades",
        "扯五章的品級",
        "扯五章的品级",
    ]
    text = run_kanhu(capsys, "show", "douhu.19", "--at", "1.0.0")[1]
    assert "First: contending one against another is a match" in text
    assert "第一，{+〔單張〕+}互相較量" in text
    assert "[note.nine-rules]" in text


def test_an_apparatus_entry_keeps_the_reading_that_it_had(capsys):
    about = [result_of(capsys, "show", "douhu.15.a2", "--at", v) for v in ("1.0.0", "1.1.0")]
    assert [each["reading"] for each in about] == ["攻", "出"]


def test_a_retired_claim_keeps_its_words_and_names_its_successor(capsys):
    id = "gathering-takes-the-discards"
    assert result_of(capsys, "changes", "1.0.0", id) == [
        {"id": id, "change": "retired", "fields": []}
    ]
    text = run_kanhu(capsys, "show", id, "--at", "1.1.0")[1]
    assert "the winner of a trick gathers its discards too" in text
    assert "Its place is taken by gathering-leaves-the-discards" in text
    for command in (["show", id], ["cite", id], ["cite", "douhu.1", id]):
        assert f"kanhu show {id} --at 1.1.0" in run_kanhu(capsys, *command)[2]
    assert run_kanhu(capsys, "cite", "douhu-1", "Douhu.2")[2] == ""


def test_changes_lists_only_what_has_changed(capsys):
    assert result_of(capsys, "changes", "1.0.0", "chewu.1", "douhu.1", "chewu.1", "douhu.3.a1") == [
        {"id": "chewu.1", "change": "changed", "fields": ["translation"]},
        {"id": "douhu.3.a1", "change": "added", "fields": []},
    ]
    assert "unchanged since version 1.0.0" in run_kanhu(capsys, "changes", "1.0.0", "douhu.1")[1]


@pytest.mark.slow
def test_without_ids_every_change_is_listed_and_this_copy_has_none_against_itself(capsys):
    assert "chewu.1,changed,translation\n" in run_kanhu(capsys, "changes", "1.0.0", "--csv")[1]
    assert result_of(capsys, "changes", edition_version()) == []


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("changes 0.3.0", "no version “0.3.0”; it has 1.0.0, 1.1.0"),
        ("changes 1.0.0+0123abcd", "an unreleased state after 1.0.0"),
        ("changes 1.0.0 douhu.199", "no version has a citable entry “douhu.199”"),
        ("show douhu.3.a1 --at 1.0.0", "Version 1.0.0 has no douhu.3.a1"),
        ("show douhu.3 --at ../register", "no version"),
        ("show douhu.3 --at 1.0.0 --set bonus=double", "leave out --reading"),
    ],
)
def test_what_cannot_be_answered_is_refused_with_the_reason(capsys, line, complaint):
    status, out, error = run_kanhu(capsys, *line.split())
    assert (status, out) == (2, "")
    assert complaint in error
