"""Answering a query: what matches, in what order, and with what context."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from kanhu_edition.text.model import Edition, Language
from kanhu_edition.text.scripts import find_all
from kanhu_edition.text.search_index import (
    Document,
    DocumentKind,
    Field,
    Index,
    build_index,
    key,
    syllables,
)

# Each tier outranks all that a hit can earn within the one below.
_HEADWORD, _PASSAGE, _NAMED, _PHRASE, _WHOLE_WORD, _MOST_COUNTED = 2000, 1000, 200, 50, 10, 9
# An id typed whole comes before all but a headword. A part of one, such as “note”, earns nothing.
_ID = 1500
# A shorter string runs over the end of a passage only by accident.
_SHORTEST_RUN_ON = 5
# Letters in which no consonant ends a syllable but n, ng or r.
_PINYIN = re.compile("(?:[aeioungr]|[bcdfhj-mpqstw-z](?=[aeiouh])){4,40}")
_CONTEXT = {"en": 70, "zh-Hant": 24, "zh-Hans": 24}


@dataclass(frozen=True)
class Hit:
    """Something found, with the words around the match.

    ``kind`` is ``passage`` only where the edited text or the copy-text holds the whole query.
    """

    id: str
    kind: DocumentKind
    title: str
    address: str
    before: str
    match: str
    after: str
    lang: Language
    """The language of those words."""
    in_copy_text: bool


_Scored = tuple[int, Hit]


def _hit(
    document: Document, kind: DocumentKind, field: Field, start: int = 0, size: int = 0
) -> Hit:
    """The hit for ``field.key[start : start + size]``, or else with the field's opening."""
    first, last = (field.offsets[start], field.offsets[start + size - 1] + 1) if size else (0, 0)
    reach = _CONTEXT[field.lang]
    start, end = max(first - reach, 0), last + reach * (1 if size else 2)
    before, after = field.text[start:first], field.text[last:end]
    # Cut English between words.
    if start:
        before = "…" + re.sub("^[!-~]* ", "", before)
    if end < len(field.text):
        after = re.sub(" [!-~]*$", "", after) + "…"
    place = (document.id, kind, document.title, document.address)
    return Hit(*place, before, field.text[first:last], after, field.lang, field.role == "copy")


def _in_passages(index: Index, phrase: str) -> Iterator[_Scored]:
    for document in index.passages:
        if phrase not in document.keys:
            continue
        field = next(field for field in document.fields if phrase in field.key)
        starts = find_all(field.key, phrase)
        cuts = document.cuts if field.role == "text" else ()
        whole = [at for at in starts if at in cuts and at + len(phrase) in cuts]
        score = _WHOLE_WORD * min(len(whole), _MOST_COUNTED) + min(len(starts), _MOST_COUNTED)
        yield _PASSAGE + score, _hit(document, "passage", field, (whole or starts)[0], len(phrase))


def _running_on(index: Index, phrase: str) -> Iterator[_Scored]:
    """The passages through which a string runs, in the edited text or else in the copy-text."""
    for layer in (0, -1):
        fields = [document.fields[layer] for document in index.passages]
        at = "".join(field.key for field in fields).find(phrase)
        if at < 0:
            continue
        for document, field in zip(index.passages, fields, strict=True):
            start, end = max(at, 0), min(at + len(phrase), len(field.key))
            if start < end:
                yield _PASSAGE, _hit(document, "partial", field, start, end - start)
            at -= len(field.key)
        return


def _in_part(index: Index, needles: Sequence[str]) -> list[_Scored]:
    """When no passage holds the query: those that it runs through, or that have all its words."""
    phrase = "".join(needles)
    running = list(_running_on(index, phrase)) if len(phrase) >= _SHORTEST_RUN_ON else []
    return running or [
        (_PASSAGE, _hit(document, "partial", field, field.key.find(needles[0]), len(needles[0])))
        for document in index.passages
        for field in document.fields[:1]
        if all(needle in field.key for needle in needles)
    ]


def _ends_a_word(text: str, at: int) -> bool:
    return not re.match("[a-z0-9]", text[at : at + 1])


def _by_sound(index: Index, pinyin: str) -> Iterator[_Scored]:
    """The passages that have these syllables. One alone may well be meant as an English word."""
    for document in index.passages:
        edges = [0, *accumulate(map(len, document.sounds))]
        runs = [
            (edges.index(at), edges.index(at + len(pinyin)))
            for at in find_all("".join(document.sounds), pinyin)
            if at in edges and at + len(pinyin) in edges
        ]
        if runs:
            whole = [run for run in runs if all(edge in document.cuts for edge in run)]
            start, end = (whole or runs)[0]
            score = _NAMED * (end - start > 1) + _WHOLE_WORD * bool(whole)
            yield score, _hit(document, "sound", document.fields[0], start, end - start)


def _in_glosses(index: Index, phrase: str) -> Iterator[_Scored]:
    """In each passage, the first word whose sense best matches."""
    for document in index.passages:
        candidates = []
        for field in document.glosses:
            # The sense follows the colon, and its key opens with a space.
            sense = bisect(field.offsets, field.text.index(":"))
            if (at := field.key.find(phrase, sense)) >= 0:
                score = _WHOLE_WORD * _ends_a_word(field.key, at + len(phrase))
                score += _PHRASE * (field.key[sense:] == phrase)
                candidates.append((score, _hit(document, "gloss", field, at, len(phrase))))
        if candidates:
            yield max(candidates, key=lambda scored: scored[0])


def _in_commentary(document: Document, needles: Sequence[str]) -> _Scored:
    phrase = "".join(needles)
    names = [field.key for field in document.fields if field.role == "name"]
    texts = [field for field in document.fields if field.role == "text"]
    if phrase in names:
        score = _HEADWORD if document.kind == "term" else 2 * _NAMED
    else:
        score = _NAMED if any(phrase in name for name in names) else 0
    for needle in (phrase, *needles):
        field = next((field for field in texts if needle in field.key), None)
        if field:
            starts = find_all(field.key, needle)
            whole = [at for at in starts if _ends_a_word(field.key, at + len(needle))]
            score += _PHRASE * (needle == phrase) + _WHOLE_WORD * bool(whole)
            score += min(len(starts), _MOST_COUNTED)
            # What is asked for by name is explained in the reader's language.
            if phrase in names and field.lang != texts[0].lang:
                break
            return score, _hit(document, document.kind, field, (whole or starts)[0], len(needle))
    return score, _hit(document, document.kind, texts[0])


@dataclass(frozen=True)
class _Name:
    """Words of a query, which the book may call by another name or divide differently."""

    needle: str
    others: Sequence[str]
    letters: str
    """Its letters run together, if they could be pinyin."""

    @classmethod
    def of(cls, index: Index, needle: str) -> "_Name":
        letters = needle.replace(" ", "")
        others = index.other_names.get(syllables(needle), ())
        return cls(needle, others, letters if _PINYIN.fullmatch(letters) else "")

    def others_in(self, document: Document) -> list[str]:
        found = [name for name in self.others if name in document.keys]
        if self.letters and self.letters in document.letters:
            found += re.findall(f" {' ?'.join(self.letters)}(?![a-z0-9])", document.keys)[:1]
        return found

    def found_in(self, document: Document) -> str:
        if self.needle in document.keys:
            return self.needle
        return next(iter(self.others_in(document)), "")


def find(index: Index, query: str) -> tuple[Hit, ...]:
    """The hits, best first, and in the order of the book where they are equal."""
    query = unicodedata.normalize("NFKC", query)
    needles = [needle for word in query.split() if (needle := key(word, index.folder))]
    if not needles:
        return ()
    phrase = "".join(needles)
    is_chinese = " " not in phrase
    found = (list(_in_passages(index, phrase)) or _in_part(index, needles)) if is_chinese else []
    # A translation's hit also leads to a passage, and would pass for one that holds the string.
    skipped = "translation" if found else None
    whole, each = _Name.of(index, phrase), [_Name.of(index, needle) for needle in needles]
    for document in index.commentary:
        ways = [needles, *([name] for name in whole.others_in(document))]
        if len(needles) > 1 and all(spelt := [name.found_in(document) for name in each]):
            ways.append(spelt)
        candidates = [
            _in_commentary(document, way)
            for way in ways
            if document.kind != skipped and all(needle in document.keys for needle in way)
        ]
        if document.id_key == phrase:
            candidates.append((_ID, _hit(document, document.kind, document.fields[0])))
        if candidates:
            found.append(max(candidates, key=lambda scored: scored[0]))
    if not is_chinese and (pinyin := syllables(phrase)):
        found += [*_by_sound(index, pinyin), *_in_glosses(index, phrase)]
    return tuple(hit for _, hit in sorted(found, key=lambda scored: -scored[0]))


_latest: dict[Language, tuple[Edition, Index]] = {}


def search(edition: Edition, query: str, lang: Language = "en") -> tuple[Hit, ...]:
    """Find a string of the text in any script or in pinyin, or words of the commentary, best first.

    >>> from kanhu_edition.text import load_edition, search
    >>> hits = search(load_edition(), "空汤合九之富")
    >>> [(hit.id, hit.match) for hit in hits if hit.kind == "passage"]
    [('douhu.32', '空湯合九之冨')]
    """
    if lang not in _latest or _latest[lang][0] is not edition:
        _latest[lang] = edition, build_index(edition, lang)
    return find(_latest[lang][1], query)
