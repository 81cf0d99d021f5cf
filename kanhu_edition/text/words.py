"""Where the glossary's terms stand among the words, and jieba's cut of a passage that has none."""

from __future__ import annotations

import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from kanhu_edition.text.data_files import cache_by_folder
from kanhu_edition.text.model import Edition, Passage, Term, Word
from kanhu_edition.text.scripts import HAN, fold
from kanhu_rules.cards.pack import NUMERALS


class TermSpan(NamedTuple):
    """``passage.hant[start:end]``, and the id of its term."""

    start: int
    end: int
    term: str


@dataclass(frozen=True)
class Occurrence:
    """A line of a concordance: the term stands at ``hant[start:end]`` of ``passage``."""

    passage: str
    start: int
    end: int


@cache_by_folder
def _by_name(terms: tuple[Term, ...], root: Path) -> dict[str, list[Term]]:
    named: dict[str, list[Term]] = {}
    # A headword comes before the same word as another entry's variant.
    names = [(t.hant, t) for t in terms] + [(v, t) for t in terms for v in t.variants]
    for name, term in names:
        named.setdefault(fold(name, root), []).append(term)
    return named


class _Terms:
    """The glossary as it applies to one passage."""

    def __init__(self, edition: Edition, passage: Passage) -> None:
        self.passage, self.folded = passage, fold(passage.hant, edition.folder)
        self.named = _by_name(tuple(edition.terms.values()), edition.folder)

    def at(self, start: int, end: int) -> str:
        """The id of the term that these very characters are, if any."""
        text, places = self.passage.hant, {self.passage.id, self.passage.chapter}
        for term in self.named.get(self.folded[start:end], ()):
            is_excepted = any(
                phrase in text[max(end - len(phrase), 0) : start + len(phrase)]
                for phrase in term.not_in
            )
            if (not term.only or places.intersection(term.only)) and not is_excepted:
                return term.id
        return ""


def _tokenizer(dictionary: str) -> Any:
    """A jieba tokenizer with this dictionary, whose lines each give a word and its weight."""
    with warnings.catch_warnings(action="ignore"):
        import jieba

    tokenizer = jieba.Tokenizer()
    # Left to initialise itself, it would log and keep a cache in the shared temporary folder.
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(BytesIO(dictionary.encode()))
    tokenizer.initialized = True
    return tokenizer


@lru_cache(maxsize=1)
def _general_tokenizer(text: str) -> Any:
    """With jieba's own dictionary, less the words that the text cannot have, to load quickly."""
    characters = re.escape("".join(set(text)))
    with warnings.catch_warnings(action="ignore"), _tokenizer("").get_dict_file() as file:
        dictionary = file.read().decode()
    tokenizer = _tokenizer("".join(re.findall(rf"(?m)^[{characters}]+ .*\n?", dictionary)))
    # A word's weight is its share of the whole dictionary.
    tokenizer.total = sum(map(int, re.findall(r" (\d+) ", dictionary)))
    return tokenizer


def _glossed(edition: Edition) -> list[tuple[str, Word]]:
    """Every word that can be construed, after its folded graphs."""
    words = [w for p in edition.passages.values() for w in p.words if not w.is_hopeless]
    folded = fold(" ".join(word.text for word in words), edition.folder).split()
    return list(zip(folded, words, strict=True))


def _known_words(edition: Edition, passage: Passage) -> Iterator[tuple[int, int]]:
    """Where the passage has the glossary's terms, and compounds that are glossed elsewhere."""
    terms = _Terms(edition, passage)
    compounds = {name for name, _ in _glossed(edition) if len(name) > 1} - set(terms.named)
    # Equal weights make jieba take the cut with the fewest words. The first line only keeps
    # the total far above any one weight, however short the glossary.
    names = (name for name in (*terms.named, *compounds) if " " not in name)
    tokenizer = _tokenizer("\n".join(["_ 1000000", *(f"{name} 10" for name in names)]))

    def is_known(start: int, end: int) -> bool:
        return terms.folded[start:end] in compounds or bool(terms.at(start, end))

    # Excepted occurrences leave the graph before the cut, so that they hide no other term.
    graph = {
        start: [start, *(last for last in lasts if is_known(start, last + 1))]
        for start, lasts in tokenizer.get_DAG(terms.folded).items()
    }
    route: dict[int, tuple[float, int]] = {}
    tokenizer.calc(terms.folded, graph, route)
    start = 0
    while start < len(passage.hant):
        end = route[start][1] + 1
        if is_known(start, end):
            yield start, end
        start = end


def proposed_cut(edition: Edition, passage: Passage) -> list[tuple[int, int]]:
    """The edition's own words, and between them those of jieba's dictionary."""
    # The dictionary is Simplified.
    general = _general_tokenizer("".join(p.hans for p in edition.passages.values()))
    spans, done, length = [], 0, len(passage.hans)
    for start, end in [*_known_words(edition, passage), (length, length)]:
        for _, first, last in general.tokenize(passage.hans[done:start], HMM=False):
            spans.append((done + first, done + last))
        spans.append((start, end))
        done = end
    return [span for span in spans if re.match(f"[{HAN}]", passage.hant[slice(*span)])]


def proposed_words(edition: Edition, passage: Passage) -> list[Word]:
    """jieba's cut, to correct. A word glossed elsewhere has its commonest sound and sense there."""
    uses: dict[str, Counter[tuple[str, str]]] = {}
    for name, word in _glossed(edition):
        uses.setdefault(name, Counter())[word.pinyin, word.gloss] += 1
    folded, words = fold(passage.hant, edition.folder), []
    for start, end in proposed_cut(edition, passage):
        known = uses.get(folded[start:end])
        pinyin, gloss = known.most_common(1)[0][0] if known else ("", "")
        words.append(Word(passage.hant[start:end], pinyin, gloss, start, end))
    return words


def cut(edition: Edition, passage: Passage) -> list[tuple[int, int]]:
    """Where each word starts and ends: as the passage is glossed, or else as jieba proposes."""
    return [(word.start, word.end) for word in passage.words] or proposed_cut(edition, passage)


def term_spans(edition: Edition, passage: Passage) -> list[TermSpan]:
    """The glossary's terms in a passage, in order and without overlaps."""
    terms, found = _Terms(edition, passage), []
    hopeless = {word.start for word in passage.words if word.is_hopeless}
    for start, end in cut(edition, passage):
        # A card is named by a number and its suit, and only the suit is in the glossary.
        first = start + (passage.hant[start] in NUMERALS and not terms.at(start, end))
        if start not in hopeless and (term := terms.at(first, end)):
            found.append(TermSpan(first, end, term))
    return found


def concordance(edition: Edition) -> dict[str, tuple[Occurrence, ...]]:
    """Every glossary entry's occurrences, under any of its names, in text order."""
    found: dict[str, list[Occurrence]] = {term: [] for term in edition.terms}
    for passage in edition.passages.values():
        for start, end, term in term_spans(edition, passage):
            found[term].append(Occurrence(passage.id, start, end))
    return {term: tuple(occurrences) for term, occurrences in found.items()}
