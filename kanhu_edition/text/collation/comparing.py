"""What an alignment means: the variants, and the verdicts on our emendations and conjectures."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, Literal

from kanhu_edition.text.anchors import anchored
from kanhu_edition.text.collation.alignment import Alignment, Edit, with_lost_characters
from kanhu_edition.text.collation.files import DOCX, read_file, read_markup
from kanhu_edition.text.collation.locating import find_matches, locate
from kanhu_edition.text.collation.results import (
    Collation,
    Recurring,
    Stretch,
    Testimony,
    Variant,
    Verdict,
)
from kanhu_edition.text.collation.source import Source
from kanhu_edition.text.collation.stops import STOPS, Pause, compare_stops
from kanhu_edition.text.collation.texts import BOXES, ILLEGIBLE, BaseText, Transcription
from kanhu_edition.text.model import Edition, Segment, Span
from kanhu_edition.text.scripts import han_only
from kanhu_rules import InvalidFileError

_Kind = Literal["substantive", "graphic", "illegible"]
_FEWEST_TO_RECUR = 3
_NUMBER = re.compile("[一二三四五六七八九十廿卅百]+")
# A conjecture is not in the edited text, so agreement with that text counts against it.
_OF_A_CONJECTURE: dict[Verdict, Verdict] = {"confirms": "contradicts", "contradicts": "confirms"}
_OPENS, _CLOSES = re.compile(r"[(（【〈<{〖]\Z"), re.compile("[)）】〉>}〗]")
_STOP = re.compile(f"[{STOPS}]+")
_QUERY = re.compile(r"[(（\[［〔]?[?？]")


class UnrelatedTextError(InvalidFileError):
    """The file holds no part of Pan's text."""


def collate(
    edition: Edition,
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    punctuation: bool = False,
) -> Collation:
    """Compare the transcription in a file with the edited text.

    The file may be plain text, .docx, TEI, HTML or wikitext. Its ``encoding`` is detected, unless
    you name one of Python's codecs: UTF-8, UTF-16, UTF-32, GB18030, Big5, Shift-JIS, EUC-JP,
    ISO-2022-JP and CP949 are tried. No entity of XML is expanded, and nothing is fetched.

    Two graphs are forms of one word if OpenCC simplifies them alike or ``texts/scripts.toml``
    lists them. A reading that the edition emended away is always substantive.

    With ``punctuation``, stops are compared too, except beside added or omitted words. Quotation
    marks, brackets, spaces and line ends are not stops.

    An extract needs twelve matching characters, or six that are two thirds of its passage; four
    must be consecutive. An addition of over 1,000 characters is other text, and no variant. A
    continuous witness that stops within three characters of a chapter's edge omits them.

    Raises ``UnrelatedTextError`` if it holds none of that text, and ``InvalidFileError`` if it
    cannot be read. That may be so beyond 32 MiB, about two million characters of wikitext, markup
    nested about a hundred deep, or 20,000 separate matches with the edition.
    """
    return collate_file(Source(edition, os.fspath(path)), encoding, punctuation)


def collate_file(source: Source, encoding: str | None, punctuation: bool = False) -> Collation:
    text, read_as = read_file(source, encoding)
    try:
        return _compare(source, text, read_as, punctuation)
    except UnrelatedTextError as error:
        if read_as == DOCX:
            raise
        raise UnrelatedTextError(
            "unrelated-encoding",
            "{error}. If the encoding is wrong, name the right one with --encoding, or as "
            "“encoding” in a witness's record",
            error=error,
        ) from None


def collate_text(edition: Edition, text: str, *, punctuation: bool = False) -> Collation:
    """Like :func:`collate`, for a transcription in a string.

    >>> from kanhu_edition.text import collate_text, load_edition
    >>> found = collate_text(load_edition(), "空齾一萬爲駮則專制天豹者也")
    >>> [(v.passage, v.edition, v.witness, v.kind) for v in found.variants]
    [('douhu.14', '駁', '駮', 'graphic'), ('douhu.14', '夭', '天', 'substantive')]
    """
    return _compare(Source(edition, "<text>"), text, None, punctuation)


def _substantive_edits(alignment: Alignment, undone: Sequence[Edit]) -> list[Edit]:
    """The edits, with exactly one for each emendation that the witness undoes."""
    edits = list(alignment.edits)
    for span in undone:
        touching = [edit for edit in edits if edit.start <= span.end and span.start <= edit.end]
        if not touching:
            # The two readings fold alike, but we have treated them as different words.
            edits.append(span)
        elif len(touching) > 1:
            edits = [edit for edit in edits if edit not in touching]
            edits.append(min(touching).through(max(touching)))
    return edits


def _by_passage(base: BaseText, edit: Edit) -> Iterator[Edit]:
    theirs = edit.their_start
    for start, end in base.split(edit.start, edit.end):
        stop = edit.their_end if end == edit.end else min(theirs + end - start, edit.their_end)
        yield Edit(start, end, theirs, stop)
        theirs = stop


def _by_legibility(edit: Edit, text: str) -> Iterator[tuple[Edit, _Kind]]:
    if edit.is_one_for_one:
        done = 0
        for is_sign, run in groupby(text, key=BOXES.__contains__):
            size = len(list(run))
            part = Edit(edit.start, edit.start + size, edit.their_start, edit.their_start + size)
            yield part.moved(done), "illegible" if is_sign else "substantive"
            done += size
    else:
        yield edit, "illegible" if text and not text.strip(BOXES) else "substantive"


def _graph_difference(alignment: Alignment, at: int) -> _Kind | None:
    """How the witness differs, if at all, at a character for which it has one that folds alike."""
    base = alignment.base
    ours, theirs = base.letters[at], alignment.witness.letters[alignment.pairs[at]]
    # That a file is Simplified is said once, and not again at every character.
    if theirs == ours or (alignment.is_simplified and theirs == base.simplified[at]):
        return None
    # Where the copy-text has the same graph, we have ourselves taken it for a stray form.
    is_stray = Segment("regularised", theirs, ours) in base.passage_at(at).segments
    return "substantive" if alignment.is_another_word(ours, theirs) and not is_stray else "graphic"


def _passage_index(alignment: Alignment, edit: Edit) -> int:
    index = alignment.base.index(edit.start)
    between = edit.start == edit.end == alignment.base.starts[index]
    if not between or edit.start - 1 not in alignment.covered:
        return index
    # An addition between two passages goes with the first, unless it is written on to the second.
    is_break = alignment.witness.is_break
    leads = is_break(edit.their_start) and not is_break(edit.their_end)
    return index if leads and edit.start in alignment.covered else index - 1


def _variant(alignment: Alignment, edit: Edit, kind: _Kind) -> Variant:
    base, index = alignment.base, _passage_index(alignment, edit)
    id = base.passages[index].id
    start, end = base.in_passage(index, edit.start, edit.end)
    # What is missing from the end of a passage belongs to the line on which the passage ends.
    closes = edit.their_start == edit.their_end and base.starts[index] < edit.start
    letter = edit.their_start - (closes and edit.end == base.starts[index + 1])
    return Variant(
        passage=id,
        edition=base.letters[edit.start : edit.end],
        witness=alignment.their_text(edit),
        kind=kind,
        start=start,
        end=end,
        line=alignment.witness.line(letter),
        page=alignment.witness.page(letter),
        **_resting(base, edit.start, edit.end),
    )


def _resting(base: BaseText, start: int, end: int) -> dict[str, Any]:
    """The claims and cruxes on these characters or, if there are none, on the two beside them."""
    if start == end:
        start, end = max(start - 1, 0), end + 1
    spans = [
        Span(base.passage_at(first).id, *base.in_passage(base.index(first), first, last))
        for first, last in base.split(start, min(end, len(base.letters)))
    ]
    claims, cruxes = base.edition.claims.values(), base.edition.cruxes.values()
    return {"claims": anchored(claims, *spans), "cruxes": anchored(cruxes, *spans)}


def _of_stops(alignment: Alignment, pauses: Sequence[Pause]) -> Variant:
    """A variant from the first pause to the last, with any characters between them."""
    base, witness, first, last = alignment.base, alignment.witness, pauses[0], pauses[-1]
    index = base.index(first.at)
    text = base.passages[index].hant
    places: list[int] = []
    for pause in pauses:
        after = base.in_passage(index, pause.at, pause.at + 1)[1]
        stop = _STOP.search(text, after) if pause.ours else None
        places += stop.span() if stop else (after, after)
    between = witness.letters[first.their_at + 1 : last.their_at + 1]
    return Variant(
        passage=base.passages[index].id,
        edition=text[places[0] : places[-1]],
        witness=between.join(pause.theirs for pause in pauses),
        kind="punctuation",
        start=places[0],
        end=places[-1],
        line=witness.line(first.their_at),
        page=witness.page(first.their_at),
        **_resting(base, first.at, last.at + 2),
    )


def _variants_of(alignment: Alignment, edits: Sequence[Edit]) -> list[Variant]:
    """The edits, and every difference of graph, in text order."""
    found = [
        row
        for edit in edits
        for part in _by_passage(alignment.base, edit)
        for row in _by_legibility(part, alignment.their_text(part))
    ]
    edited = {at for edit in edits for at in range(edit.start, edit.end)}
    found += [
        (alignment.paired(at), kind)
        for at in alignment.pairs
        if at not in edited and (kind := _graph_difference(alignment, at))
    ]
    return [_variant(alignment, edit, kind) for edit, kind in sorted(found)]


def _recurring(variants: Sequence[Variant]) -> Iterator[Recurring]:
    """Additions count as the same whatever their numbers, since leaves and rows are numbered."""
    groups: dict[tuple[str, str], list[Variant]] = defaultdict(list)
    for v in variants:
        if v.kind == "substantive":
            groups[v.edition, v.witness if v.edition else _NUMBER.sub("0", v.witness)].append(v)
    for first, *others in groups.values():
        if 1 + len(others) >= _FEWEST_TO_RECUR:
            yield Recurring(first.edition, first.witness, 1 + len(others))


def _their_spans(alignment: Alignment, start: int, end: int) -> tuple[Edit, Edit]:
    """The witness's letters for a stretch: with any addition at its ends, and without."""
    uneven = [edit for edit in alignment.edits if not edit.is_one_for_one]
    inner = [edit for edit in uneven if edit.start < end and edit.end > start]
    inner += [alignment.paired(at) for at in (start, end - 1) if at in alignment.pairs]
    outer = [edit for edit in uneven if start <= edit.start == edit.end <= end]
    return min(inner + outer).through(max(inner + outer)), min(inner).through(max(inner))


def _may_stand_nearby(alignment: Alignment, start: int, end: int, growth: int) -> bool:
    """Whether an edit close by could be the other reading, which is ``growth`` characters longer.

    A repetition can be aligned with either of its halves, and one lost or changed character in it
    is enough to pin the edit beside the lemma rather than on it.
    """
    return any(
        max(start - edit.end, edit.start - end) < abs(growth)
        and (len(alignment.their_text(edit)) - (edit.end - edit.start)) / growth > 1 / 2
        for edit in alignment.edits
        if growth
    )


def _is_doubted(alignment: Alignment, span: Edit) -> bool:
    """Whether the transcriber has put just these words in brackets, or queried them."""
    before, after = map(alignment.witness.gap, (span.their_start, span.their_end))
    if _OPENS.search(before) and _CLOSES.match(after):
        return True
    return bool(_QUERY.match(after)) and "？" not in alignment.base.punctuation.get(span.end, "")


def _verdict(alignment: Alignment, start: int, end: int, other: str) -> tuple[Verdict, Edit | None]:
    """``confirms`` if the witness has the edited text here, ``contradicts`` if it has ``other``."""
    if start == end or not alignment.covered.issuperset(range(start, end)):
        return "silent", None
    lemma, fold = alignment.base.letters[start:end], alignment.base.fold
    wide, narrow = _their_spans(alignment, start, end)
    # Where the point at issue is the graph itself, only the graph can settle it.
    by_graph = fold(lemma) == fold(other)
    if set(BOXES) & set(alignment.their_text(wide)) or (by_graph and alignment.is_simplified):
        return "silent", None

    def reads(span: Edit, text: str) -> bool:
        theirs = alignment.their_text(span)
        is_alike = fold(theirs) == fold(text) and not any(
            map(alignment.is_another_word, text, theirs)
        )
        agrees = theirs == text if by_graph else is_alike
        return agrees and (span.start, span.end) == (start, end)

    for span in (wide, narrow):
        if reads(span, other):
            return "contradicts", span
    # An addition beside the lemma bears on it only if the point at issue is a longer reading.
    span = wide if len(other) > len(lemma) else narrow
    if not reads(span, lemma):
        return "differs", span
    # With both readings there, as in 天（當作夭）, one is an editor's and we cannot tell which.
    has_both = other not in lemma and other in alignment.their_text(wide)
    if has_both or _is_doubted(alignment, span):
        return "silent", None
    if _may_stand_nearby(alignment, start, end, len(other) - len(lemma)):
        return "silent", None
    return "confirms", span


def _testimonies(
    source: Source, alignment: Alignment, kind: str
) -> Iterator[tuple[Testimony, Edit | None]]:
    """A verdict on each ``emendation`` or ``conjecture``, with the witness's letters for it."""
    for passage, entry, start, end in alignment.base.entries(kind):
        lemma, other = han_only(entry.lemma), han_only(entry.reading)
        if lemma == other:
            continue  # A matter of punctuation, on which a transcription has no authority.
        verdict, span = _verdict(alignment, start, end, other)
        # Agreement counts for nothing if the file may hide the rival reading, or is our own.
        was_corrected = any(other in reading for reading in source.corrected)
        is_suspect = was_corrected or source.is_edition or passage.id in alignment.repeated
        if verdict == "confirms" and is_suspect:
            verdict, span = "silent", None
        theirs = alignment.their_text(span) if span else None
        if kind == "emendation":
            yield Testimony(passage.id, other, lemma, theirs, verdict), span
        else:
            verdict = _OF_A_CONJECTURE.get(verdict, verdict)
            yield Testimony(passage.id, lemma, other, theirs, verdict), span


def _contents(alignment: Alignment) -> Iterator[Stretch]:
    base, witness = alignment.base, alignment.witness

    def stretch(start: int, end: int, *passages: str) -> Iterator[Stretch]:
        if witness.letters[start:end].strip(ILLEGIBLE):
            yield Stretch(witness.line(start), witness.line(end - 1), end - start, *passages)

    done = 0
    for piece in alignment.pieces:
        first, last = (base.passage_at(piece.ours[n]).id for n in (0, -1))
        yield from stretch(done, piece.theirs.start)
        yield from stretch(piece.theirs.start, piece.theirs.stop, first, last)
        done = piece.theirs.stop
    yield from stretch(done, len(witness.letters))


def _aligned(source: Source, witness: Transcription, read_as: Sequence[str]) -> Alignment:
    matches = find_matches(source.base, witness, source.name)
    pieces = locate(source.base, witness, matches)
    if not pieces:
        aside = sum(part.places for part in source.account())
        raise UnrelatedTextError(
            "unrelated-text",
            "{path} is unrelated to the edition: no stretch of Pan's three chapters is among its "
            "{count} Chinese characters (read as {read_as}; places set aside: {aside})",
            path=source.name,
            count=len(han_only(witness.letters)),
            read_as=", ".join(read_as) or "Unicode",
            aside=aside,
        )
    return Alignment(source.base, witness, pieces, matches)


def _compare(source: Source, text: str, encoding: str | None, punctuation: bool) -> Collation:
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
    emendations = list(_testimonies(source, alignment, "emendation"))
    conjectures = _testimonies(source, alignment, "conjecture")
    undone = [span for said, span in emendations if span and said.verdict == "contradicts"]
    edits = _substantive_edits(alignment, undone)
    stops, pauses = compare_stops(alignment, edits) if punctuation else (None, [])
    variants = _variants_of(alignment, edits) + [_of_stops(alignment, each) for each in pauses]
    order = {passage.id: n for n, passage in enumerate(base.passages)}
    variants.sort(key=lambda variant: (order[variant.passage], variant.start))
    present = {
        passage.id: {at in alignment.covered for at in range(start, end)}
        for passage, (start, end) in zip(base.passages, pairwise(base.starts), strict=True)
    }
    return Collation(
        variants=tuple(variant for variant in variants if variant.kind != "illegible"),
        illegible=tuple(variant for variant in variants if variant.kind == "illegible"),
        emendations=tuple(said for said, _ in emendations),
        conjectures=tuple(said for said, _ in conjectures),
        covered=tuple(id for id, has in present.items() if has == {True}),
        partly_covered=tuple(id for id, has in present.items() if has == {True, False}),
        not_covered=tuple(id for id, has in present.items() if has == {False}),
        contents=tuple(_contents(alignment)),
        script="Hans" if alignment.is_simplified else "Hant",
        read_as=read_as,
        set_aside=source.account(),
        recurring=tuple(_recurring(variants)),
        repeated=tuple(id for id in present if id in alignment.repeated),
        corrected=tuple(source.corrected),
        is_edition=source.is_edition,
        stops=stops,
    )
