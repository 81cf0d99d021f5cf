"""The edited text is the copy-text plus declared changes, and nothing else."""

import hashlib
import re
import tomllib

import pytest

from kanhu_edition.paths import TEXTS
from kanhu_edition.text import ApparatusEntry, Prose, Segment, check_edition
from kanhu_edition.text.passages import UndeclaredChangeError, align


def emendation(text, lemma, reading):
    start = text.index(lemma)
    place = (start, start + len(lemma))
    return ApparatusEntry("a", "emendation", *place, lemma, reading, None, "high", Prose("", ""))


def test_the_copy_text_is_as_it_was_received(bare):
    data = (TEXTS / "copy-text.txt").read_bytes()
    assert (
        hashlib.sha256(data).hexdigest()
        == "fc5c832c75e379538ef2726cc16e21fd7a2177312f828afa3c5c5d4486bd3136"
    )
    assert len(bare(data.decode())) == 2011


def test_the_passages_divide_the_copy_text_between_them(edition):
    passages = edition.passages.values()
    assert "".join(p.copy for p in passages).encode() == (TEXTS / "copy-text.txt").read_bytes()
    assert [p.hant for p in passages if p.is_heading] == ["鬭虎", "扯五章品", "扯三張"]
    assert not [p.id for p in passages if not re.match(r"[\w(]", p.copy)]


def test_undoing_the_declared_changes_gives_the_copy_text(edition, bare):
    graphs = tomllib.loads((TEXTS / "regularised.toml").read_text(encoding="utf-8"))["graph"]
    for passage in edition.passages.values():
        text, copy = passage.hant, bare(passage.copy)
        for entry in reversed(passage.apparatus):
            if entry.kind == "emendation":
                text = text[: entry.start] + entry.reading + text[entry.end :]
        # A passage may have a graph in both forms, so the place says which to restore.
        declared = {(row["edited"], row["copy"]) for row in graphs if row["passage"] == passage.id}
        pairs = list(zip(bare(text), copy, strict=True))
        assert {(ours, theirs) for ours, theirs in pairs if ours != theirs} == declared


def test_segments_spell_out_both_layers(edition, bare):
    for passage in edition.passages.values():
        assert "".join(segment.copy for segment in passage.segments) == passage.copy
        assert "".join(segment.edited for segment in passage.segments) == passage.hant
        for segment in passage.segments:
            assert segment.kind != "same" or segment.copy == segment.edited
            assert segment.kind != "punctuation" or not bare(segment.copy + segment.edited)
        emended = [(s.edited, bare(s.copy)) for s in passage.segments if s.kind == "emended"]
        entries = [entry for entry in passage.apparatus if entry.kind == "emendation"]
        assert emended == [(entry.lemma, bare(entry.reading)) for entry in entries]


def test_stray_simplified_graphs_are_regularised(edition, edited):
    for graph in "扬獭穷叶请当红纯对样":
        assert graph in edition.copy_text
        assert graph not in edited


def test_every_reference_in_the_texts_leads_somewhere(edition):
    check_edition(edition)


def test_words_may_be_supplied_where_the_copy_text_has_none():
    edited = "賞五章。"
    assert align("賞章!\n", edited, [emendation(edited, "五", "")], {}) == (
        Segment("same", "賞", "賞"),
        Segment("emended", "", "五"),
        Segment("same", "章", "章"),
        Segment("punctuation", "!\n", "。"),
    )


@pytest.mark.parametrize("edited", ["賞六章", "賞章", "賞五", "賞五章也", "賞章五", "赏五章"])
def test_any_undeclared_change_is_refused(edited):
    with pytest.raises(UndeclaredChangeError):
        align("賞五章", edited, [], {})
