"""Loading the passages: their share of the copy-text, their apparatus and their notes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from kanhu_edition.text.entries import TomlTable
from kanhu_edition.text.layers import UndeclaredChangeError, align
from kanhu_edition.text.model import ApparatusEntry, Note, Passage
from kanhu_edition.text.scripts import HAN, han_offsets, han_only, to_simplified

_KEYS_BY_KIND = {
    "emendation": ("reading", "confidence"),
    "conjecture": ("reading", "confidence"),
    "obelus": (),
    "source-note": (),
    "parallel": ("reading", "source"),
}
# Any other field of a passage is read from the key of its name.
_DERIVED = (
    *("id", "chapter", "is_heading", "states_rule", "copy", "hant", "hans"),
    *("segments", "apparatus", "notes"),
)
_PASSAGE_KEYS = ("id", "starts", "heading", "rule", "text", "apparatus", "note")
_PUNCTUATION = "，。、；：？！「」『』（）《》〈〉—…·"
_OPENING_MARKS = "(“"


def _span(table: TomlTable, text: str) -> dict[str, Any]:
    """The lemma, with its start and its end."""
    lemma = table.text("lemma")
    starts = [match.start() for match in re.finditer(f"(?={re.escape(lemma)})", text)]
    if not starts:
        raise table.fault(f"the lemma 「{lemma}」 is not in the passage's edited text", "lemma")
    times = f"the lemma 「{lemma}」 occurs {len(starts)} time(s)"
    if "occurrence" not in table and len(starts) > 1:
        raise table.fault(f"{times}; add occurrence = 1 to {len(starts)}", "lemma")
    occurrence = table.number("occurrence") if "occurrence" in table else 1
    if not 1 <= occurrence <= len(starts):
        raise table.fault(f"{times}, so there is no occurrence {occurrence}", "occurrence")
    start = starts[occurrence - 1]
    return {"lemma": lemma, "start": start, "end": start + len(lemma)}


def _apparatus_entry(table: TomlTable, id: str, text: str) -> ApparatusEntry:
    keys = _KEYS_BY_KIND[table.choice("kind", list(_KEYS_BY_KIND))]
    table.allow("kind", "lemma", "occurrence", "grounds", *keys)
    for key in keys:
        table.text(key, may_be_empty=True)
    reading = table.values.get("reading", "")
    given = {"id": id, "reading": reading, **_span(table, text)}
    return table.build(ApparatusEntry, "lemma", "occurrence", "reading", **given)


def _note(table: TomlTable, text: str) -> Note:
    fields = table.fields(Note, "lemma", "occurrence", without=("lemma", "start", "end"))
    return Note(**fields, **_span(table, text))


def _edited_text(table: TomlTable) -> str:
    text = table.text("text")
    stray = re.search(f"[^{HAN}{_PUNCTUATION}]", text)
    if stray:
        problem = f"{stray[0]!r} may not stand in the edited text, whose marks are {_PUNCTUATION}"
        raise table.fault(problem, "text")
    return text


def _graphs(rows: Sequence[TomlTable], copy: str) -> dict[str, str]:
    for row in rows:
        if len(row.text("copy")) != 1 or len(row.text("edited")) != 1:
            raise row.fault("a regularised graph is one character for one")
        if row.text("copy") not in copy:
            raise row.fault(f"{row.text('copy')} is not in this passage's copy-text", "copy")
    return {row.text("copy"): row.text("edited") for row in rows}


def _passage(
    table: TomlTable, chapter: str, copy: str, regularised: Sequence[TomlTable], root: Path
) -> Passage:
    id, text = table.text("id"), _edited_text(table)
    if not re.fullmatch(rf"{chapter}\.[1-9][0-9]*", id):
        raise table.fault(f"the id {id!r} must be {chapter}. and a number", "id")
    apparatus = [
        _apparatus_entry(row, f"{id}.a{n}", text)
        for n, row in enumerate(table.tables("apparatus"), 1)
    ]
    apparatus.sort(key=lambda row: row.start)
    emendations = [row for row in apparatus if row.kind == "emendation"]
    for first, second in pairwise(emendations):
        if second.start < first.end:
            raise table.fault(f"the emendations 「{first.lemma}」 and 「{second.lemma}」 overlap")
    graphs = _graphs([row for row in regularised if row.text("passage") == id], copy)
    try:
        segments = align(copy, text, emendations, graphs)
    except UndeclaredChangeError as error:
        raise table.fault(f"{id}: {error}", "text") from None
    notes = sorted((_note(row, text) for row in table.tables("note")), key=lambda n: n.start)
    return Passage(
        id=id,
        chapter=chapter,
        is_heading=table.flag("heading"),
        states_rule=table.flag("rule"),
        copy=copy,
        hant=text,
        hans=to_simplified(text, root),
        segments=segments,
        apparatus=tuple(apparatus),
        notes=tuple(notes),
        **table.fields(Passage, *_PASSAGE_KEYS, without=_DERIVED),
    )


def _cuts(tables: Sequence[TomlTable], copy_text: str) -> Iterator[int]:
    """Where each passage starts in the copy-text, and where the last one ends."""
    letters, offsets = han_only(copy_text), han_offsets(copy_text)
    earliest = expected = 0
    for table in tables:
        words = han_only(table.text("starts"))
        found = [m.start() for m in re.compile(f"(?={words}).").finditer(letters, earliest)]
        if not (words and found):
            problem = f"the copy-text has no 「{table.text('starts')}」 after the last passage"
            raise table.fault(problem, "starts")
        # The same words may also stand inside the passage before, so go by its length.
        start = min(found, key=lambda at: abs(at - expected))
        yield len(copy_text[: offsets[start]].rstrip(_OPENING_MARKS)) if earliest else 0
        earliest, expected = start + 1, start + len(han_only(table.text("text")))
    yield len(copy_text)


def load_passages(
    root: Path, files: Mapping[str, TomlTable], regularised: Sequence[TomlTable], copy_text: str
) -> list[Passage]:
    """The passages of these chapters' files, in order. Between them they hold the copy-text."""
    chapters, tables = [], []
    for chapter, file in files.items():
        if not file.tables("passage"):
            raise file.fault("the chapter has no [[passage]]")
        for table in file.tables("passage"):
            # A mistyped key is named before anything that follows from it.
            table.fields(Passage, *_PASSAGE_KEYS, without=_DERIVED)
            chapters.append(chapter)
            tables.append(table)
    ids = {table.text("id") for table in tables}
    for row in regularised:
        row.allow("passage", "copy", "edited")
        if row.text("passage") not in ids:
            raise row.fault(f"unknown passage {row.text('passage')!r}", "passage")
    spans = pairwise(_cuts(tables, copy_text))
    return [
        _passage(table, chapter, copy_text[start:end], regularised, root)
        for table, chapter, (start, end) in zip(tables, chapters, spans, strict=True)
    ]
