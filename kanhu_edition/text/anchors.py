"""From Pan's words to what rests on them, and from a quotation of them to its place."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from kanhu_edition.text.data_files import TomlTable
from kanhu_edition.text.model import Claim, CruxArgument, Edition, Passage, Span
from kanhu_edition.text.scripts import IDEOGRAPHS, find_all, fold, han_offsets, han_only
from kanhu_edition.text.words import term_spans

_QUOTATION = re.compile(r"(?P<before>[^\[\]]*)\[(?P<words>[^\[\]]+)\][^\[\]]*")


class Resting(NamedTuple):
    """The ids of what rests on some words, in the order of the book."""

    notes: tuple[str, ...]
    apparatus: tuple[str, ...]
    terms: tuple[str, ...]
    claims: tuple[str, ...]
    cruxes: tuple[str, ...]


def resting_on(edition: Edition, span: Span) -> Resting:
    """Everything whose words share a character with ``span``.

    >>> from kanhu_edition.text import Span, load_edition, resting_on
    >>> resting_on(load_edition(), Span("douhu.7", 7, 10)).claims
    ('deal-for-two',)
    """
    passage = edition.passages[span.passage]
    terms = (word.term for word in term_spans(edition, passage) if span.meets(word.start, word.end))
    return Resting(
        notes=tuple(f"note.{n.id}" for n in passage.notes if span.meets(n.start, n.end)),
        apparatus=tuple(a.id for a in passage.apparatus if span.meets(a.start, a.end)),
        terms=tuple(f"term.{term}" for term in dict.fromkeys(terms)),
        claims=anchored(edition.claims.values(), span),
        cruxes=anchored(edition.cruxes.values(), span),
    )


def anchored(entries: Iterable[Claim | CruxArgument], *spans: Span) -> tuple[str, ...]:
    """The ids of those claims or cruxes that rest on a character of any of ``spans``."""
    return tuple(
        entry.id
        for entry in entries
        if any(
            own.passage == span.passage and span.meets(own.start, own.end)
            for own, span in product(entry.spans, spans)
        )
    )


def unstated(edition: Edition, claim: Claim) -> list[Span]:
    """The spans of a claim, less those in which Pan states it."""
    stated = set(map(han_only, claim.words))
    return [span for span in claim.spans if han_only(edition.words_at(span)) not in stated]


def _joined(characters: Iterable[Span]) -> Iterator[Span]:
    """Consecutive characters as one span, or one to a passage if they run on into the next."""
    for passage, own in groupby(characters, lambda span: span.passage):
        spans = list(own)
        yield Span(passage, spans[0].start, spans[-1].end)


def _copy_places(passage: Passage) -> Iterator[tuple[str, Span]]:
    """Each character of the copy-text, with the words of the edited text that stand for it."""
    at = 0
    for segment in passage.segments:
        for n in han_offsets(segment.copy):
            extent = (0, len(segment.edited)) if segment.kind == "emended" else (n, n + 1)
            yield segment.copy[n], Span(passage.id, at + extent[0], at + extent[1])
        at += len(segment.edited)


def find_words(edition: Edition, words: str) -> list[Span]:
    """Every place where either layer has these words, in any script or graph, and stops aside.

    >>> from kanhu_edition.text import find_words, load_edition
    >>> find_words(load_edition(), "空汤合九之富")
    [Span(passage='douhu.32', start=28, end=34)]
    """
    typed = han_only(unicodedata.normalize("NFKC", words).translate(str.maketrans(IDEOGRAPHS)))
    wanted, found = fold(typed, edition.folder), set[Span]()
    passages = edition.passages.values()
    edited = [(p.hant[n], Span(p.id, n, n + 1)) for p in passages for n in han_offsets(p.hant)]
    copy = [place for passage in passages for place in _copy_places(passage)]
    for layer in (edited, copy) if wanted else ():
        for start in find_all(fold("".join(graph for graph, _ in layer), edition.folder), wanted):
            found.update(_joined(span for _, span in layer[start : start + len(wanted)]))
    order = list(edition.passages)
    return sorted(found, key=lambda span: (order.index(span.passage), span))


def unbracketed(quotation: str) -> str:
    """A quotation without the context that tells it from its like."""
    parts = _QUOTATION.fullmatch(quotation)
    return parts["words"] if parts else quotation


def read_spans(
    table: TomlTable, passages: Sequence[Passage], *, may_recur: bool = False
) -> tuple[Span, ...]:
    """Where the ``words`` and ``rests_on`` of a claim or crux stand; without any, its passages.

    Words that recur are picked out by their context, as in ``豹而勝者，[一章一賞]``.
    """
    letters = "".join(han_only(passage.hant) for passage in passages)
    places = [Span(p.id, at, at + 1) for p in passages for at in han_offsets(p.hant)]
    named = ", ".join(passage.id for passage in passages) or "any passage that it names"
    spans: list[Span] = []
    quoted = [(key, each) for key in ("words", "rests_on") for each in table.texts(key)]
    for key, quotation in quoted:
        words, parts = han_only(unbracketed(quotation)), _QUOTATION.fullmatch(quotation)
        starts = find_all(letters, han_only(quotation)) if words else []
        if not starts:
            raise table.fault(f"「{quotation}」 is not in the edited text of {named}", key)
        if len(starts) > 1 and not may_recur:
            raise table.fault(
                f"「{quotation}」 occurs {len(starts)} times in {named}; add the words beside the"
                " one that is meant, and put it in square brackets",
                key,
            )
        for start in starts:
            first = start + len(han_only(parts["before"]) if parts else "")
            spans += _joined(places[first : first + len(words)])
    return tuple(dict.fromkeys(spans or _joined(places)))
