"""Loading ``texts/`` into an ``Edition``. References between files are left to ``checks``."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from pathlib import Path
from typing import Any, TypeVar

from kanhu_edition.paths import TEXTS
from kanhu_edition.text.anchors import read_spans, unbracketed
from kanhu_edition.text.bibliography import read_work
from kanhu_edition.text.data_files import TomlTable, fault, read_text, stamp
from kanhu_edition.text.model import (
    CHAPTERS,
    FIRST_MANUAL,
    Claim,
    CruxArgument,
    Edition,
    Finding,
    OptionArgument,
    Passage,
    Term,
    Work,
)
from kanhu_edition.text.origin import Origin
from kanhu_edition.text.passages import load_chapters
from kanhu_edition.text.witnesses import with_witness
from kanhu_rules import CRUXES
from kanhu_rules.key_lines import TEXT

_Item = TypeVar("_Item", Passage, Term, Work, Claim, CruxArgument, Finding)


def _rows(path: Path, name: str) -> list[TomlTable]:
    return TomlTable.read(path, name).tables(name) if path.exists() else []


def _anchors(
    table: TomlTable, ids: Iterable[str], passages: Mapping[str, Passage], game: str
) -> dict[str, Any]:
    """The ``words`` and ``spans`` of a claim or crux. ``checks`` names an unknown passage."""
    wanted = set(ids)
    own = [passage for passage in passages.values() if passage.id in wanted]
    # An added chapter of format 1 may quote words that recur, and must open all the same.
    may_recur = game not in CHAPTERS
    return {
        "words": tuple(dict.fromkeys(map(unbracketed, table.texts("words")))),
        "spans": read_spans(table, own, may_recur=may_recur) if len(own) == len(wanted) else (),
    }


def _claim(table: TomlTable, game: str, topic: str, passages: Mapping[str, Passage]) -> Claim:
    claim = table.build(
        Claim,
        "example",
        "words",
        "rests_on",
        words=table.texts("words"),
        spans=(),
        game=game,
        topic=topic,
        example=table.text("example") if "example" in table else "",
        example_origin=table.origin("example", TEXT),
    )
    name = f"the claim {claim.id}"
    if not (claim.passages or claim.works):
        raise table.fault(f"{name} must rest on at least one passage or work", "passages")
    if ">>>" not in claim.example:
        raise table.fault(f"{name} has no example", "example")
    if bool(claim.words) != (claim.basis == "stated" and bool(claim.passages)):
        problem = f"{name} must quote `words` if, and only if, it is stated in a passage"
        raise table.fault(f"{problem}; other words go in `rests_on`", "basis")
    return replace(claim, **_anchors(table, claim.passages, passages, game))


def _claims(folder: Path, games: list[str], passages: Mapping[str, Passage]) -> list[Claim]:
    claims = []
    for path in sorted(folder.glob("*.toml")):
        game = path.stem.partition("-")[0]
        if game not in games:
            raise fault(Origin(path, 1), f"the name must begin with one of {', '.join(games)}")
        claims += [_claim(table, game, path.stem, passages) for table in _rows(path, "claim")]
    return sorted(claims, key=lambda claim: games.index(claim.game))


def _crux(path: Path, passages: Mapping[str, Passage]) -> CruxArgument:
    table = TomlTable.read(path)
    fields = table.fields(CruxArgument, "options", "rests_on", without=("id", "options", "spans"))
    table.texts("words", required=True)
    if crux := CRUXES.get(path.stem):
        fields |= _anchors(table, crux.passages, passages, crux.game)
    named = table.table("options")
    options = tuple(named.table(name).build(OptionArgument, name=name) for name in named.values)
    return CruxArgument(id=table.checked_slug(path.stem), options=options, **fields)


def _cruxes(folder: Path, passages: Mapping[str, Passage]) -> list[CruxArgument]:
    order = {id: n for n, id in enumerate(CRUXES)}
    arguments = (_crux(path, passages) for path in sorted(folder.glob("*.toml")))
    return sorted(arguments, key=lambda crux: order.get(crux.id, len(order)))


def _finding(table: TomlTable) -> Finding:
    finding = table.build(Finding)
    table.texts("rows", required=True)
    table.slug("exhibit")
    table.slug("section")
    return finding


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
        terms=_by_id(row.build(Term) for row in _rows(root / "glossary.toml", "term")),
        works=_by_id(map(read_work, _rows(root / "bibliography.toml", "work"))),
        claims=_by_id(_claims(root / "claims", [*chapters, FIRST_MANUAL], passages)),
        cruxes=_by_id(_cruxes(root / "cruxes", passages)),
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
