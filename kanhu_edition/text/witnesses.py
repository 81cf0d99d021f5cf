"""Further witnesses under ``texts/witnesses/``, collated into the apparatus as they are loaded."""

import re
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import get_args

from kanhu_edition.text.collation.comparing import collate_file
from kanhu_edition.text.collation.files import ENCODINGS
from kanhu_edition.text.collation.results import Collation, Variant
from kanhu_edition.text.collation.source import Leniency, Source
from kanhu_edition.text.data_files import TomlTable
from kanhu_edition.text.model import ApparatusEntry, Edition, Passage, Prose, Witness
from kanhu_edition.text.prose import PlainText, escape
from kanhu_edition.text.scripts import han_offsets
from kanhu_edition.text.wording import wording
from kanhu_rules import KanhuError
from kanhu_rules.errors import excerpt

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffe\uffff]")


def _printable(text: str) -> str:
    """Control characters spelt out, since XML cannot hold them and a terminal would obey them."""
    return _CONTROL.sub(lambda match: excerpt(match[0]), re.sub("\r\n?|[\v\f\x85]", "\n", text))


def _collated(edition: Edition, entry: TomlTable, path: Path) -> tuple[Collation, str | None]:
    """The collation, and the key of a warning if the file's markup could not be read properly.

    A record of format 1 may have unknown or broken markup, and need not name an encoding that
    detection misses. It must open all the same.
    """
    encodings = [entry.text("encoding")] if "encoding" in entry else [None, *ENCODINGS]
    errors = []
    for leniency, encoding in product((None, *get_args(Leniency)), encodings):
        try:
            return collate_file(Source(edition, str(path), leniency), encoding), leniency
        except KanhuError as error:
            errors.append(str(error))
    raise entry.fault(errors[0], "file")


def _description(folder: Path, entry: TomlTable, warning: str | None) -> PlainText:
    prose = entry.prose("description")
    en, zh = prose.en, prose.zh
    if warning:
        en += " " + wording("en", folder)[f"collation.grounds.{warning}"]
        zh += wording("zh-Hant", folder)[f"collation.grounds.{warning}"]
    return PlainText(_printable(en), _printable(zh), prose.origin)


def _grounds(folder: Path, witness: Witness, variant: Variant) -> Prose:
    key = "adds" if not variant.edition else "reads" if variant.witness else "omits"
    en, zh = (
        words[f"collation.grounds.{key}"].format(
            siglum=witness.siglum,
            place=escape(variant.page or "")
            or words["collation.grounds.line"].format(line=variant.line),
            text=f"{{kanhu:copy}}`{variant.witness or variant.edition}`",
        )
        for words in (wording("en", folder), wording("zh-Hant", folder))
    )
    return Prose(en, zh)


def _entry(
    folder: Path, passage: Passage, witness: Witness, number: int, variant: Variant
) -> ApparatusEntry:
    start, end, reading = variant.start, variant.end, variant.witness
    # An addition needs a lemma to hang on: the character before it, or else the one after.
    if start == end == han_offsets(passage.hant)[0]:
        end, reading = end + 1, reading + passage.hant[start]
    elif start == end:
        start, reading = start - 1, passage.hant[start - 1] + reading
    return ApparatusEntry(
        id=f"{passage.id}.{witness.id}.{number}",
        kind="witness",
        start=start,
        end=end,
        lemma=passage.hant[start:end],
        reading=reading,
        source=witness.id,
        confidence=None,
        grounds=_grounds(folder, witness, variant),
    )


def _annotated(
    folder: Path, passage: Passage, witness: Witness, variants: list[Variant]
) -> Passage:
    own = (variant for variant in variants if variant.passage == passage.id)
    added = (_entry(folder, passage, witness, n, variant) for n, variant in enumerate(own, 1))
    apparatus = sorted([*passage.apparatus, *added], key=lambda entry: entry.start)
    return replace(passage, apparatus=tuple(apparatus))


def with_witness(edition: Edition, path: Path) -> Edition:
    """The edition with the witness that the TOML file at ``path`` describes."""
    entry = TomlTable.read(path, "format", "file", "encoding", "siglum", "description", "graphic")
    entry.require_format(1)
    id, siglum, file = entry.checked_slug(path.stem), entry.text("siglum"), entry.text("file")
    if id in edition.works:
        raise entry.fault(f"the id {id!r} is taken at {edition.works[id].origin}; rename the file")
    if not re.fullmatch(r"[^\W_]{1,12}", siglum):
        raise entry.fault("a siglum is one to twelve letters, figures or characters", "siglum")
    if any(other.siglum == siglum for other in edition.witnesses.values()):
        raise entry.fault(f"another witness has the siglum {siglum}", "siglum")
    if Path(file).name != file or _CONTROL.search(file):
        raise entry.fault(f"{file!r} must be the bare name of a file in this folder", "file")
    collation, warning = _collated(edition, entry, path.with_name(file))
    witness = Witness(
        id=id,
        siglum=siglum,
        description=_description(edition.folder, entry, warning),
        passages=tuple(p for p in edition.passages if p not in collation.not_covered),
        origin=entry.origin(),
    )
    shown = [v for v in collation.variants if entry.flag("graphic") or v.kind == "substantive"]
    return replace(
        edition,
        passages={
            p.id: _annotated(edition.folder, p, witness, shown) for p in edition.passages.values()
        },
        witnesses={**edition.witnesses, id: witness},
    )
