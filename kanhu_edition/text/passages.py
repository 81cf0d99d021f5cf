"""Loading the chapters and their passages, each set against its share of the copy-text.

Three chapters share ``copy-text.txt``; any in ``texts/chapters/`` has its own. Every difference
between the copy-text and the edited text must have been declared.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, groupby, pairwise
from pathlib import Path
from typing import Any

from kanhu_edition.text.data_files import TomlTable, fault, read_text
from kanhu_edition.text.glosses import read_words
from kanhu_edition.text.model import (
    CHAPTERS,
    FIRST_MANUAL,
    ApparatusEntry,
    Chapter,
    Note,
    Passage,
    Prose,
    Segment,
)
from kanhu_edition.text.origin import Origin
from kanhu_edition.text.scripts import HAN, find_all, han_offsets, han_only, to_simplified

# A chapter's name begins its passages' ids, and these begin ids of other kinds.
_TAKEN = (*CHAPTERS, FIRST_MANUAL, "note", "term", "work", "essay", "clause", "witness")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")

_KEYS_BY_KIND = {
    "emendation": ("reading", "confidence"),
    "conjecture": ("reading", "confidence"),
    "punctuation": ("reading",),
    "obelus": (),
    "source-note": (),
    "parallel": ("reading", "source"),
}
_OPTIONAL = {
    **dict.fromkeys(("emendation", "conjecture", "parallel"), ("implies", "swap")),
    "punctuation": ("implies", "swap", "confidence"),
}
# Any other field of a passage is read from the key of its name.
_DERIVED = (
    *("id", "chapter", "is_heading", "states_rule", "copy", "hant", "hans"),
    *("segments", "apparatus", "notes", "words"),
)
_PASSAGE_KEYS = ("id", "starts", "heading", "rule", "text", "words", "apparatus", "note")
_PUNCTUATION = "，。、；：？！「」『』（）《》〈〉—…·"
_OPENING_MARKS = "(“"


_Loaded = tuple[Chapter, list[Passage]]


def load_chapters(root: Path, copy_text: str) -> Iterator[_Loaded]:
    """Each chapter with its passages: the three, and then the others in the order of name."""
    yield from _the_three(root, copy_text)
    files = [path for path in (root / "chapters").glob("*") if not path.name.startswith(".")]
    for path in sorted(files):
        if path.suffix.lower() == ".toml":
            yield _added(root, path)
        elif path.suffix == ".txt" and path.with_suffix(".toml") not in files:
            raise fault(Origin(path, 1), f"this copy-text has no {path.stem}.toml beside it")


def _the_three(root: Path, copy_text: str) -> Iterator[_Loaded]:
    files = {
        name: TomlTable.read(root / f"passages/{name}.toml", "year", "passage") for name in CHAPTERS
    }
    regularised = TomlTable.read(root / "regularised.toml", "graph")
    passages = _passages(root, files, regularised.tables("graph"), copy_text)
    for name, file in files.items():
        own = [passage for passage in passages if passage.chapter == name]
        share = "".join(passage.copy for passage in own)
        yield Chapter(name, share, None, file.origin(), _year(file)), own


def _year(file: TomlTable) -> int | None:
    return file.number("year") if "year" in file else None


def _added(root: Path, path: Path) -> _Loaded:
    name, file = path.stem, TomlTable.read(path)
    if not re.fullmatch(r"[a-z]+\.toml", path.name):
        raise file.fault("name a chapter's file with the letters a-z alone, as in tianjiu.toml")
    if name in _TAKEN:
        raise file.fault(f"the name {name!r} is taken; rename the chapter's files and its ids")
    file.require_format(1)
    file.allow("format", "source", "year", "passage", "graph")
    source, copy_text = file.prose("source"), _copy_text(path.with_suffix(".txt"))
    passages = _passages(root, {name: file}, file.tables("graph"), copy_text)
    if not passages[0].is_heading:
        raise fault(passages[0].origin, "the first passage is the title, and needs heading = true")
    return Chapter(name, copy_text, source, file.origin(), _year(file)), passages


def _copy_text(path: Path) -> str:
    text = read_text(path)
    if control := _CONTROL.search(text):
        place = Origin(path, text.count("\n", 0, control.start()) + 1)
        raise fault(place, f"remove the control character {control[0]!r}, which TEI cannot hold")
    return text


def _span(table: TomlTable, text: str) -> dict[str, Any]:
    """The lemma, with its start and its end."""
    lemma = table.text("lemma")
    starts = find_all(text, lemma)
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


def _rewording(table: TomlTable) -> tuple[Prose, Prose]:
    """``swap.en`` and ``swap.zh``: each is words of the translation, and their replacement."""
    if "implies" not in table:
        raise table.fault("an entry with `swap` must also say what it `implies`", "swap")
    swap = table.table("swap")
    swap.allow("en", "zh")
    pairs = [swap.texts(lang) if lang in swap else ("", "") for lang in ("en", "zh")]
    if any(len(pair) != 2 for pair in pairs):
        raise table.fault("give the words of the translation, and then their replacement", "swap")
    old, new = (Prose(en, zh) for en, zh in zip(*pairs, strict=True))
    return old, new


def _apparatus_entry(table: TomlTable, id: str, text: str) -> ApparatusEntry:
    kind = table.choice("kind", _KEYS_BY_KIND)
    keys = _KEYS_BY_KIND[kind]
    table.allow("id", "kind", "lemma", "occurrence", "grounds", *keys, *_OPTIONAL.get(kind, ()))
    for key in keys:
        table.text(key, may_be_empty=True)
    reading = table.values.get("reading", "")
    given = {"id": id, "reading": reading, **_span(table, text)}
    if kind == "punctuation" and han_only(reading) != han_only(given["lemma"]):
        raise table.fault("another punctuation must have the lemma's characters", "reading")
    if "swap" in table:
        given["rewording"] = _rewording(table)
    return table.build(ApparatusEntry, "id", "lemma", "occurrence", "reading", "swap", **given)


def _apparatus(table: TomlTable, chapter: str, text: str) -> list[ApparatusEntry]:
    """In text order. Only an added chapter may omit ids; those entries are numbered in turn."""
    passage, numbers, entries = table.text("id"), count(1), dict[str, ApparatusEntry]()
    for row in table.tables("apparatus"):
        id = row.text("id") if "id" in row or chapter in CHAPTERS else f"{passage}.a{next(numbers)}"
        if not re.fullmatch(rf"{re.escape(passage)}\.a[1-9][0-9]*", id):
            raise row.fault(f"the id {id!r} must be {passage}.a and a number", "id")
        if id in entries:
            raise row.fault(f"the id {id!r} is taken; give a new entry a new number", "id")
        entries[id] = _apparatus_entry(row, id, text)
    return sorted(entries.values(), key=lambda entry: entry.start)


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
    apparatus = _apparatus(table, chapter, text)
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
        words=read_words(table, text),
        **table.fields(Passage, *_PASSAGE_KEYS, without=_DERIVED),
    )


def _cuts(tables: Sequence[TomlTable], copy_text: str) -> Iterator[int]:
    """Where each passage starts in the copy-text, and where the last one ends."""
    letters, offsets = han_only(copy_text), han_offsets(copy_text)
    earliest = expected = 0
    for table in tables:
        words = han_only(table.text("starts"))
        found = [at for at in find_all(letters, words) if at >= earliest]
        if not (words and found):
            problem = f"the copy-text has no 「{table.text('starts')}」 after the last passage"
            raise table.fault(problem, "starts")
        # The same words may also stand inside the passage before, so go by its length.
        start = min(found, key=lambda at: abs(at - expected))
        yield len(copy_text[: offsets[start]].rstrip(_OPENING_MARKS)) if earliest else 0
        earliest, expected = start + 1, start + len(han_only(table.text("text")))
    yield len(copy_text)


def _passages(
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


class UndeclaredChangeError(ValueError):
    """The two layers differ in a way that no emendation or regularised graph accounts for."""


def _units(
    edited: str, emendations: Sequence[ApparatusEntry]
) -> Iterator[tuple[int, int, str | None]]:
    """Each emendation, with the copy-text's characters for it, and each character outside one."""
    starting = {entry.start: entry for entry in emendations}
    at = 0
    while at < len(edited):
        entry = starting.get(at)
        if entry:
            yield at, entry.end, han_only(entry.reading)
        elif han_only(edited[at]):
            yield at, at + 1, None
        at = entry.end if entry else at + 1


def _between(copy: str, edited: str) -> Iterator[Segment]:
    if copy or edited:
        yield Segment("same" if copy == edited else "punctuation", copy, edited)


def _unmerged(
    copy: str, edited: str, emendations: Sequence[ApparatusEntry], graphs: Mapping[str, str]
) -> Iterator[Segment]:
    offsets, letters = han_offsets(copy), han_only(copy)
    used = copy_done = edited_done = 0
    for start, end, reading in _units(edited, emendations):
        count = 1 if reading is None else len(reading)
        found, lemma = letters[used : used + count], edited[start:end]
        is_declared = graphs.get(found, found) == lemma if reading is None else found == reading
        if not is_declared:
            raise _undeclared(letters, used, edited, start)
        # Words that the editor supplies have no extent in the copy-text.
        first = offsets[used] if count else copy_done
        last = offsets[used + count - 1] + 1 if count else copy_done
        yield from _between(copy[copy_done:first], edited[edited_done:start])
        if reading is not None:
            yield Segment("emended", copy[first:last], lemma)
        else:
            yield Segment("same" if found == lemma else "regularised", found, lemma)
        used, copy_done, edited_done = used + count, last, end
    if used < len(letters):
        raise _undeclared(letters, used, edited, len(edited))
    yield from _between(copy[copy_done:], edited[edited_done:])


def _undeclared(letters: str, used: int, edited: str, at: int) -> UndeclaredChangeError:
    theirs, ours = letters[used : used + 6], han_only(edited[at:])[:6]
    return UndeclaredChangeError(
        f"undeclared change after 「{edited[max(at - 6, 0) : at]}」: the copy-text goes on with"
        f" 「{theirs}」 and the edited text with 「{ours}」; declare an emendation whose reading is"
        " the copy-text's, or a regularised graph"
    )


def align(
    copy: str, edited: str, emendations: Sequence[ApparatusEntry], graphs: Mapping[str, str]
) -> tuple[Segment, ...]:
    """Segments that spell out both layers, with one ``emended`` segment to an emendation."""
    segments: list[Segment] = []
    for kind, run in groupby(_unmerged(copy, edited, emendations, graphs), lambda s: s.kind):
        if kind == "same":
            text = "".join(segment.copy for segment in run)
            segments.append(Segment("same", text, text))
        else:
            segments.extend(run)
    return tuple(segments)
