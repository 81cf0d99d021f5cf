"""Pan's text in both layers, with its words and its apparatus.

Lemmas may overlap, which elements cannot, so each is marked by a pair of anchors. No anchor stands
within a choice, where it would belong to one layer only.
"""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import groupby
from unicodedata import normalize

from kanhu_edition.export.tei.elements import (
    CLASSICAL,
    OURS,
    PINYIN,
    Content,
    Element,
    Writer,
    copy_text_id,
    named,
    pointers,
    rated,
    tag,
    witness_id,
)
from kanhu_edition.text import (
    ApparatusEntry,
    Claim,
    CruxArgument,
    Note,
    Passage,
    Segment,
    Span,
    Word,
)
from kanhu_edition.text.scripts import han_only

#: Content, after its start and its end in the edited text.
_Piece = tuple[int, int, Content]
_Stretch = ApparatusEntry | Note | Span


def body(writer: Writer) -> Element:
    """The chapters, and no word that is not theirs."""
    edition = writer.edition
    resting: list[Claim | CruxArgument] = [*edition.claims.values(), *edition.cruxes.values()]
    spans = [span for each in resting for span in each.spans]
    chapters = (
        tag(
            "div",
            *(_passage(p, spans) for p in edition.passages.values() if p.chapter == name),
            type="chapter",
            n=name,
        )
        for name in edition.chapters
    )
    return tag("body", *chapters, lang=CLASSICAL)


def _point(passage: Passage, offset: int) -> str:
    return f"{passage.id}.at{offset}"


def _cut(passage: Passage) -> Iterator[tuple[int, int, Segment]]:
    """Its segments, each after its start and end. Only an emendation is more than a character."""
    at = 0
    for whole in passage.segments:
        for segment in [whole] if whole.kind in ("emended", "regularised") else _singly(whole):
            yield at, at + len(segment.edited), segment
            at += len(segment.edited)


def _singly(segment: Segment) -> Iterator[Segment]:
    """Each character of the edited text, against the like one in the copy-text if there is one."""
    old, new = ([_any_width(c) for c in side] for side in (segment.copy, segment.edited))
    for _, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        copy, edited = segment.copy[a:b], segment.edited[c:d]
        last = max(len(edited) - 1, 0)
        pairs = [(copy[n : n + 1], edited[n]) for n in range(last)]
        for theirs, ours in [*pairs, (copy[last:], edited[last:])]:
            yield Segment("same" if theirs == ours else "punctuation", theirs, ours)


def _any_width(text: str) -> str:
    return normalize("NFKC", text)


def _extent(passage: Passage, span: _Stretch) -> tuple[int, int]:
    """Where its anchors stand: at its ends, or round the whole of an emendation that it enters."""
    start, end = span.start, span.end
    for entry in passage.apparatus:
        if entry.kind == "emendation":
            start = entry.start if entry.start < start < entry.end else start
            end = entry.end if entry.start < end < entry.end else end
    return start, end


def range_of(passage: Passage, span: _Stretch) -> str:
    """A pointer to the words between two anchors."""
    start, end = _extent(passage, span)
    return f"#range({_point(passage, start)},{_point(passage, end)})"


def _passage(passage: Passage, resting: Iterable[Span]) -> Element:
    here = (span for span in resting if span.passage == passage.id)
    spans: list[_Stretch] = [*passage.apparatus, *passage.notes, *here]
    offsets = {offset for span in spans for offset in _extent(passage, span)}
    anchors = {offset: tag("anchor", id=_point(passage, offset)) for offset in offsets}
    pieces: list[_Piece] = []
    for start, end, segment in _cut(passage):
        piece: Content = segment.edited
        if segment.kind != "same":
            letters = [(at, at + 1, c) for at, c in enumerate(segment.edited, start)]
            is_whole = _word_around(passage, start, end)
            piece = _choice(passage, segment, [piece] if is_whole else _in_words(passage, letters))
        pieces += [(start, start, anchors.pop(start, "")), (start, end, piece)]
    return tag(
        "head" if passage.is_heading else "p",
        *_in_notes(passage, pieces),
        *anchors.values(),
        **named(passage.id),
        space="preserve",
    )


def _in_notes(passage: Passage, pieces: Iterable[_Piece]) -> Iterator[Content]:
    """The source's own notes keep their brackets, so that each layer is still whole."""
    notes = passage.source_notes

    def note_around(piece: _Piece) -> tuple[int, int] | None:
        return next((note for note in notes if _holds(*note, *piece[:2])), None)

    for note, group in groupby(pieces, note_around):
        content = _in_words(passage, group)
        yield from [tag("note", *content, type="source", place="inline")] if note else content


def _holds(first: int, last: int, start: int, end: int) -> bool:
    """Whether one stretch holds another. A point at its edge lies outside it."""
    return first <= start < last and first < end <= last


def _word_id(passage: Passage, word: Word) -> str:
    return f"{passage.id}.w{word.start}"


def _word_around(passage: Passage, start: int, end: int) -> Word | None:
    return next((w for w in passage.words if _holds(w.start, w.end, start, end)), None)


def _in_words(passage: Passage, pieces: Iterable[_Piece]) -> list[Content]:
    content: list[Content] = []
    for word, group in groupby(pieces, lambda piece: _word_around(passage, *piece[:2])):
        starts, ends, inner = zip(*group, strict=True)
        if word and starts[0] < ends[-1]:
            opens, closes = starts[0] == word.start, ends[-1] == word.end
            part = (None if closes else "I") if opens else ("F" if closes else "M")
            inner = (tag("w", *inner, id=_word_id(passage, word) if opens else None, part=part),)
        content += inner
    return content


def _choice(passage: Passage, segment: Segment, edited: list[Content]) -> Element:
    witness = f"#{copy_text_id(passage.chapter)}"
    copy = [tag("lb", edRef=witness) if c == "\n" else c for c in segment.copy]
    if segment.kind == "emended":
        return tag("choice", tag("sic", *copy), tag("corr", *edited, resp=OURS))
    kind = "graph" if segment.kind == "regularised" else "punctuation"
    return tag("choice", tag("orig", *copy), tag("reg", *edited, type=kind))


def glosses(passage: Passage) -> list[Element]:
    sounds, senses = [], []
    for word in passage.words:
        target, cert = f"#{_word_id(passage, word)}", "unknown" if word.is_hopeless else None
        sounds.append(tag("span", word.pinyin, target=target))
        senses.append(tag("span", word.gloss, target=target, cert=cert))
    shared = {"corresp": pointers([passage.id]), "resp": OURS}
    return [
        tag("spanGrp", *sounds, type="pinyin", lang=PINYIN, **shared),
        tag("spanGrp", *senses, type="gloss", lang="en", **shared),
    ]


def apparatus_entry(writer: Writer, passage: Passage, entry: ApparatusEntry) -> Element:
    start, end = _extent(passage, entry)
    lemma = passage.hant[start:end]
    reading = passage.hant[start : entry.start] + entry.reading + passage.hant[entry.end : end]
    copy = "".join(
        segment.edited if segment.kind == "regularised" else segment.copy
        for *stretch, segment in _cut(passage)
        if _holds(start, end, *stretch)
    )

    def whose(words: str) -> dict[str, str]:
        """The copy-text's, if it has them; else the editor's. Stops count only where at issue."""
        form = _any_width if entry.kind == "punctuation" else han_only
        if form(words) == form(copy.replace("\n", "")):
            return {"wit": f"#{copy_text_id(passage.chapter)}"}
        return {"resp": OURS}

    readers = {
        "parallel": {"source": pointers([f"work.{entry.source}"])},
        "witness": {"wit": f"#{witness_id(str(entry.source))}"},
    }
    implied = pointers(id for id in writer.edition.kinds if id == entry.implies)
    other = tag("rdg", reading, **readers.get(entry.kind, whose(reading)), ana=implied)
    return tag(
        "app",
        tag("lem", lemma, **whose(lemma)),
        other if entry.has_reading else "",
        tag("note", *writer.paragraphs(entry.grounds), lang=writer.lang, resp=OURS),
        id=entry.id,
        n=entry.id,
        type=entry.kind,
        corresp=pointers([passage.id]),
        from_=f"#{_point(passage, start)}",
        to=f"#{_point(passage, end)}",
        ana=rated(entry.confidence),
        lang=CLASSICAL,
    )
