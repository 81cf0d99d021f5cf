"""Loading ``texts/`` into an ``Edition``. References between files are left to ``checks``."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from pathlib import Path
from typing import TypeVar, get_args

from kanhu_edition.paths import TEXTS
from kanhu_edition.text.bibliography import read_work
from kanhu_edition.text.chapters import load_chapters
from kanhu_edition.text.entries import Entry, read_text
from kanhu_edition.text.errors import fault
from kanhu_edition.text.folders import stamp
from kanhu_edition.text.model import (
    FIRST_MANUAL,
    Claim,
    ClaimBasis,
    Confidence,
    CruxArgument,
    Edition,
    Finding,
    OptionArgument,
    Passage,
    Term,
    Work,
)
from kanhu_edition.text.origin import Origin
from kanhu_edition.text.witnesses import with_witness
from kanhu_rules import CRUXES

_Item = TypeVar("_Item", Passage, Term, Work, Claim, CruxArgument, Finding)


def _rows(path: Path, name: str) -> list[Entry]:
    if not path.exists():
        return []
    file = Entry.read(path)
    file.allow(name)
    return file.tables(name)


def _term(entry: Entry) -> Term:
    entry.allow("id", "hant", "pinyin", "english", "variants", "only", "not_in", "definition")
    return Term(
        id=entry.slug("id"),
        hant=entry.text("hant"),
        pinyin=entry.text("pinyin"),
        english=entry.text("english"),
        variants=entry.texts("variants"),
        definition=entry.prose("definition"),
        origin=entry.origin(),
        only=entry.texts("only"),
        not_in=entry.texts("not_in"),
    )


def _claim(entry: Entry, game: str, topic: str) -> Claim:
    entry.allow(
        *("id", "basis", "words", "passages", "works", "cruxes"),
        *("confidence", "statement", "argument", "example"),
    )
    id, passages, works = entry.slug("id"), entry.texts("passages"), entry.texts("works")
    if not (passages or works):
        raise entry.fault(f"the claim {id} must rest on at least one passage or work", "passages")
    if ">>>" not in str(entry.values.get("example", "")):
        raise entry.fault(f"the claim {id} has no example", "example")
    basis: ClaimBasis = (
        entry.choice("basis", get_args(ClaimBasis)) if "basis" in entry else "inferred"
    )
    words = entry.texts("words")
    if bool(words) != (basis == "stated" and bool(passages)):
        problem = f"the claim {id} must quote `words` if, and only if, it is stated in a passage"
        raise entry.fault(problem, "basis")
    return Claim(
        id=id,
        game=game,
        topic=topic,
        passages=passages,
        cruxes=entry.texts("cruxes"),
        confidence=entry.choice("confidence", get_args(Confidence)),
        statement=entry.prose("statement"),
        argument=entry.prose("argument"),
        example=entry.text("example"),
        origin=entry.origin(),
        example_origin=entry.value_origin("example"),
        basis=basis,
        words=words,
        works=works,
    )


def _claims(folder: Path, games: list[str]) -> list[Claim]:
    claims = []
    for path in sorted(folder.glob("*.toml")):
        game = path.stem.partition("-")[0]
        if game not in games:
            raise fault(Origin(path, 1), f"the name must begin with one of {', '.join(games)}")
        claims += [_claim(entry, game, path.stem) for entry in _rows(path, "claim")]
    return sorted(claims, key=lambda claim: games.index(claim.game))


def _options(table: Entry) -> Iterator[OptionArgument]:
    for name in table.values:
        option = table.table(name)
        option.allow("label", "summary", "evidence")
        yield OptionArgument(name, *map(option.prose, ("summary", "evidence", "label")))


def _crux(path: Path) -> CruxArgument:
    entry = Entry.read(path)
    entry.allow("title", "words", "question", "reason", "confidence", "options", "set_aside")
    return CruxArgument(
        id=entry.checked_slug(path.stem),
        title=entry.prose("title"),
        words=entry.texts("words", required=True),
        question=entry.prose("question"),
        options=tuple(_options(entry.table("options"))),
        reason=entry.prose("reason"),
        confidence=entry.choice("confidence", get_args(Confidence)),
        set_aside=tuple(row.as_prose() for row in entry.tables("set_aside")),
        origin=entry.origin(),
    )


def _cruxes(folder: Path) -> list[CruxArgument]:
    order = {id: n for n, id in enumerate(CRUXES)}
    arguments = map(_crux, sorted(folder.glob("*.toml")))
    return sorted(arguments, key=lambda crux: order.get(crux.id, len(order)))


def _finding(entry: Entry) -> Finding:
    entry.allow("id", "title", "statement", "exhibit", "rows", "section", "cruxes")
    return Finding(
        id=entry.slug("id"),
        title=entry.prose("title"),
        statement=entry.prose("statement"),
        exhibit=entry.slug("exhibit"),
        rows=entry.texts("rows", required=True),
        section=entry.slug("section"),
        cruxes=entry.texts("cruxes"),
        origin=entry.origin(),
    )


def _by_id(items: Iterable[_Item]) -> dict[str, _Item]:
    found: dict[str, _Item] = {}
    for item in items:
        if item.id in found:
            raise fault(item.origin, f"the id {item.id!r} is taken at {found[item.id].origin}")
        found[item.id] = item
    return found


def _refuse_repeated_notes(passages: Iterable[Passage]) -> None:
    taken: dict[str, Origin] = {}
    for passage in passages:
        for note in passage.notes:
            origin = note.body.origin or passage.origin
            if note.id in taken:
                raise fault(origin, f"the note id {note.id!r} is taken at {taken[note.id]}")
            taken[note.id] = origin


@lru_cache(maxsize=4)
def _load(root: Path, _file_stamps: object) -> Edition:
    copy_text = read_text(root / "copy-text.txt")
    loaded = list(load_chapters(root, copy_text))
    chapters = {chapter.id: chapter for chapter, _ in loaded}
    passages = _by_id(passage for _, own in loaded for passage in own)
    _refuse_repeated_notes(passages.values())
    edition = Edition(
        copy_text=copy_text,
        passages=passages,
        terms=_by_id(map(_term, _rows(root / "glossary.toml", "term"))),
        works=_by_id(map(read_work, _rows(root / "bibliography.toml", "work"))),
        claims=_by_id(_claims(root / "claims", [*chapters, FIRST_MANUAL])),
        cruxes=_by_id(_cruxes(root / "cruxes")),
        findings=_by_id(map(_finding, _rows(root / "findings.toml", "finding"))),
        folder=root,
        chapters=chapters,
    )
    return reduce(with_witness, sorted((root / "witnesses").glob("*.toml")), edition)


def load_edition(root: str | Path = TEXTS) -> Edition:
    """The edition in ``root``, read again only when a file there has changed.

    Its ``folder`` is ``root``. Give that to ``wording``, ``localise`` and ``to_simplified`` to have
    its own wording and ``scripts.toml``; the installed ones serve for whatever it lacks.

    Raises ``TextError``, naming the file and line, if an entry is malformed or the edited text
    departs from the copy-text without saying so.
    """
    folder = Path(root)
    return _load(folder, stamp(folder))
