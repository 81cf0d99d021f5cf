"""The two ways in: a file, or text that is already in memory."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from kanhu_edition.text.collation.alignment import Alignment
from kanhu_edition.text.collation.base_text import BaseText
from kanhu_edition.text.collation.edges import complete
from kanhu_edition.text.collation.files import read_file, read_markup
from kanhu_edition.text.collation.locating import find_matches, locate
from kanhu_edition.text.collation.pieces import Piece
from kanhu_edition.text.collation.placeholders import with_lost_characters
from kanhu_edition.text.collation.results import Collation, Stretch
from kanhu_edition.text.collation.source import ILLEGIBLE, Source
from kanhu_edition.text.collation.testimony import testimonies
from kanhu_edition.text.collation.transcription import Transcription
from kanhu_edition.text.collation.variants import find_recurring, find_variants
from kanhu_edition.text.model import Edition
from kanhu_edition.text.scripts import han_only
from kanhu_rules import InvalidFileError


class UnrelatedTextError(InvalidFileError):
    """The file holds no part of Pan's text."""


def collate(
    edition: Edition, path: str | os.PathLike[str], *, encoding: str | None = None
) -> Collation:
    """Compare the transcription in a file with the edited text.

    The file may be plain text, .docx, TEI, HTML or wikitext. Its ``encoding`` is detected, unless
    you name one of Python's codecs.

    Raises ``UnrelatedTextError`` if it holds none of that text, and ``InvalidFileError`` if it
    cannot be read.
    """
    source = Source(BaseText(edition), os.fspath(path))
    return _compare(edition, source, *read_file(source, path, encoding))


def collate_untagged(edition: Edition, path: Path, *, encoding: str | None) -> Collation:
    """Like :func:`collate`, but with any tags dropped unread, as a witness's record allows."""
    source = Source(BaseText(edition), os.fspath(path), untagged=True)
    return _compare(edition, source, *read_file(source, path, encoding))


def collate_text(edition: Edition, text: str) -> Collation:
    """Like :func:`collate`, for a transcription in a string.

    >>> from kanhu_edition.text import collate_text, load_edition
    >>> found = collate_text(load_edition(), "空齾一萬爲駮則專制天豹者也")
    >>> [(v.passage, v.edition, v.witness, v.kind) for v in found.variants]
    [('douhu.14', '駁', '駮', 'graphic'), ('douhu.14', '夭', '天', 'substantive')]
    """
    return _compare(edition, Source(BaseText(edition), "<text>"), text, None)


def _contents(base: BaseText, witness: Transcription, pieces: Sequence[Piece]) -> Iterator[Stretch]:
    def stretch(start: int, end: int, *passages: str) -> Iterator[Stretch]:
        if witness.letters[start:end].strip(ILLEGIBLE):
            yield Stretch(witness.line(start), witness.line(end - 1), end - start, *passages)

    done = 0
    for piece in pieces:
        first, last = (base.passages[base.index(piece.ours[n])].id for n in (0, -1))
        yield from stretch(done, piece.theirs.start)
        yield from stretch(piece.theirs.start, piece.theirs.stop, first, last)
        done = piece.theirs.stop
    yield from stretch(done, len(witness.letters))


def _aligned(source: Source, witness: Transcription, read_as: Sequence[str]) -> Alignment:
    matches = find_matches(source.base, witness, source.name)
    pieces = complete(source.base, witness, locate(source.base, witness, matches))
    if not pieces:
        aside = sum(part.places for part in source.account())
        raise UnrelatedTextError(
            "unrelated-text",
            "{path} is unrelated to the edition: no stretch of Pan's three chapters is among its "
            "{count} Chinese characters (read as {read_as}; places set aside: {aside}). If the "
            "encoding is wrong, name the right one with --encoding, or as a witness's “encoding”",
            path=source.name,
            count=len(han_only(witness.letters)),
            read_as=", ".join(read_as) or "Unicode",
            aside=aside,
        )
    return Alignment(source.base, witness, pieces, matches)


def _compare(edition: Edition, source: Source, text: str, encoding: str | None) -> Collation:
    # Imported here, since its patterns are slow to compile and most commands need none.
    from kanhu_edition.text.collation.conventions import transcribe

    text, markup = read_markup(source, text)
    base, read_as = source.base, tuple(filter(None, (encoding, markup)))
    alignment = _aligned(source, transcribe(source, text), read_as)
    # Where many characters are lost, putting some back shows where the others stand.
    for _ in range(2):
        if not (mended := with_lost_characters(alignment)):
            break
        alignment = _aligned(source, mended, read_as)

    def is_independent(passage: str, rival: str) -> bool:
        was_corrected = any(rival in reading for reading in source.corrected)
        return not (source.is_edition or was_corrected or passage in alignment.repeated)

    emendations = list(testimonies(alignment, "emendation", is_independent))
    conjectures = testimonies(alignment, "conjecture", is_independent)
    undone = [span for said, span in emendations if span and said.verdict == "contradicts"]
    variants = find_variants(edition, alignment, undone)
    present = {
        passage.id: {at in alignment.covered for at in range(start, end)}
        for passage, (start, end) in zip(
            base.passages, base.split(0, len(base.letters)), strict=True
        )
    }
    return Collation(
        variants=tuple(variant for variant in variants if variant.kind != "illegible"),
        illegible=tuple(variant for variant in variants if variant.kind == "illegible"),
        emendations=tuple(said for said, _ in emendations),
        conjectures=tuple(said for said, _ in conjectures),
        covered=tuple(id for id, has in present.items() if has == {True}),
        partly_covered=tuple(id for id, has in present.items() if has == {True, False}),
        not_covered=tuple(id for id, has in present.items() if has == {False}),
        contents=tuple(_contents(base, alignment.witness, alignment.pieces)),
        script="Hans" if alignment.is_simplified else "Hant",
        read_as=read_as,
        set_aside=source.account(),
        recurring=tuple(find_recurring(variants)),
        repeated=tuple(id for id in present if id in alignment.repeated),
        corrected=tuple(source.corrected),
        is_edition=source.is_edition,
    )
