"""The chapters: the three that share ``copy-text.txt``, and any in ``texts/chapters/``."""

import re
from collections.abc import Iterator
from pathlib import Path

from kanhu_edition.text.entries import TomlTable, read_text
from kanhu_edition.text.errors import fault
from kanhu_edition.text.model import CHAPTERS, FIRST_MANUAL, Chapter, Passage
from kanhu_edition.text.origin import Origin
from kanhu_edition.text.passages import load_passages

_FORMAT = 1
# A chapter's name begins its passages' ids, and these begin ids of other kinds.
_TAKEN = (*CHAPTERS, FIRST_MANUAL, "note", "term", "work", "essay", "clause", "witness")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")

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
    files = {name: TomlTable.read(root / "passages" / f"{name}.toml") for name in CHAPTERS}
    for file in files.values():
        file.allow("passage")
    regularised = TomlTable.read(root / "regularised.toml")
    regularised.allow("graph")
    passages = load_passages(root, files, regularised.tables("graph"), copy_text)
    for name, file in files.items():
        own = [passage for passage in passages if passage.chapter == name]
        yield Chapter(name, "".join(passage.copy for passage in own), None, file.origin()), own


def _added(root: Path, path: Path) -> _Loaded:
    name, file = path.stem, TomlTable.read(path)
    if not re.fullmatch(r"[a-z]+\.toml", path.name):
        raise file.fault("name a chapter's file with the letters a-z alone, as in tianjiu.toml")
    if name in _TAKEN:
        raise file.fault(f"the name {name!r} is taken; rename the chapter's files and its ids")
    if file.number("format") != _FORMAT:
        raise file.fault(f"this release reads only format {_FORMAT}", "format")
    file.allow("format", "source", "passage", "graph")
    source, copy_text = file.prose("source"), _copy_text(path.with_suffix(".txt"))
    passages = load_passages(root, {name: file}, file.tables("graph"), copy_text)
    if not passages[0].is_heading:
        raise fault(passages[0].origin, "the first passage is the title, and needs heading = true")
    return Chapter(name, copy_text, source, file.origin()), passages


def _copy_text(path: Path) -> str:
    text = read_text(path)
    if control := _CONTROL.search(text):
        place = Origin(path, text.count("\n", 0, control.start()) + 1)
        raise fault(place, f"remove the control character {control[0]!r}, which TEI cannot hold")
    return text
