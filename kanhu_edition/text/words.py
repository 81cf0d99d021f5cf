"""The words of the text, cut by jieba with the glossary as its dictionary."""

from __future__ import annotations

import json
import re
import warnings
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from kanhu_edition.cache import cached
from kanhu_edition.text.data_files import cache_by_folder
from kanhu_edition.text.model import Edition, Passage, Term
from kanhu_edition.text.scripts import fold

# Each passage's id, chapter and text in both scripts.
_Texts = tuple[tuple[str, str, str, str], ...]


class Word(NamedTuple):
    """``passage.hant[start:end]``, with the id of its term if the glossary has it."""

    start: int
    end: int
    term: str = ""


@dataclass(frozen=True)
class Occurrence:
    """A line of a concordance: the term stands at ``hant[start:end]`` of ``passage``."""

    passage: str
    start: int
    end: int


def _tokenizer(dictionary: str) -> Any:
    """A jieba tokenizer with this dictionary, whose lines each give a word and its weight."""
    with warnings.catch_warnings(action="ignore"):
        import jieba

    tokenizer = jieba.Tokenizer()
    # Left to initialise itself, it would log and keep a cache in the shared temporary folder.
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(BytesIO(dictionary.encode()))
    tokenizer.initialized = True
    return tokenizer


def _general_tokenizer(text: str) -> Any:
    """With jieba's own dictionary, less the words that the text cannot have, to load quickly."""
    # "_" keeps the class from being empty; a space or a line's end would let a match run on.
    characters = re.escape("".join({*text, "_"} - {" ", "\n"}))
    with warnings.catch_warnings(action="ignore"), _tokenizer("").get_dict_file() as file:
        dictionary = file.read().decode()
    tokenizer = _tokenizer("".join(re.findall(rf"(?m)^[{characters}]+ .*\n?", dictionary)))
    # A word's weight is its share of the whole dictionary.
    tokenizer.total = sum(map(int, re.findall(r" (\d+) ", dictionary)))
    return tokenizer


def _is_excepted(term: Term, text: str, start: int, end: int) -> bool:
    return any(
        phrase in text[max(end - len(phrase), 0) : start + len(phrase)] for phrase in term.not_in
    )


class _Glossary:
    def __init__(self, terms: tuple[Term, ...], root: Path) -> None:
        self._root = root
        self._named: dict[str, list[Term]] = {}
        # A headword comes before the same word as another entry's variant.
        names = [(t.hant, t) for t in terms] + [(v, t) for t in terms for v in t.variants]
        for name, term in names:
            self._named.setdefault(fold(name, root), []).append(term)
        # Equal weights make jieba take the cut with the fewest words. The first line only keeps
        # the total far above any one weight, however short the glossary.
        lines = ["_ 1000000", *(f"{name} 10" for name in self._named if " " not in name)]
        self._tokenizer = _tokenizer("\n".join(lines))

    def terms_in(self, places: set[str], text: str) -> list[Word]:
        folded = fold(text, self._root)

        def term_at(start: int, end: int) -> str:
            for term in self._named.get(folded[start:end], ()):
                applies = not term.only or places.intersection(term.only)
                if applies and not _is_excepted(term, text, start, end):
                    return term.id
            return ""

        # Excepted occurrences leave the graph before the cut, so that they hide no other term.
        graph = {
            start: [start, *(last for last in lasts if term_at(start, last + 1))]
            for start, lasts in self._tokenizer.get_DAG(folded).items()
        }
        route: dict[int, tuple[float, int]] = {}
        self._tokenizer.calc(folded, graph, route)
        found, start = [], 0
        while start < len(text):
            end = route[start][1] + 1
            found.append(Word(start, end, term_at(start, end)))
            start = end
        return [word for word in found if word.term]


def _with_other_words(tokenizer: Any, hans: str, terms: list[Word]) -> list[Word]:
    """The terms, and between them the words of jieba's own dictionary, which is Simplified."""
    words, done = [], 0
    for term in [*terms, Word(len(hans), len(hans))]:
        for _, first, last in tokenizer.tokenize(hans[done : term.start], HMM=False):
            words.append(Word(done + first, done + last))
        words.append(term)
        done = term.end
    return words[:-1]


def _cut(texts: _Texts, terms: tuple[Term, ...], root: Path) -> dict[str, list[Word]]:
    glossary = _Glossary(terms, root)
    general = _general_tokenizer("".join(hans for *_, hans in texts))
    return {
        id: _with_other_words(general, hans, glossary.terms_in({id, chapter}, hant))
        for id, chapter, hant, hans in texts
    }


@cache_by_folder
def _stored_cut(texts: _Texts, terms: tuple[Term, ...], root: Path) -> dict[str, list[Word]]:
    """The cut, kept in the user's cache under a digest of everything that decides it."""
    entries = [(t.id, t.hant, t.variants, t.only, t.not_in) for t in terms]
    words = json.dumps([texts, entries], ensure_ascii=False)
    inputs = words, fold(words, root), Path(__file__).read_bytes()
    stored = json.loads(
        cached("words", inputs, lambda: json.dumps(_cut(texts, terms, root)).encode())
    )
    return {id: [Word(*word) for word in cut] for id, cut in stored.items()}


def words(edition: Edition) -> dict[str, list[Word]]:
    """Each passage's edited text, cut whole into words and marks of punctuation."""
    texts = tuple((p.id, p.chapter, p.hant, p.hans) for p in edition.passages.values())
    return _stored_cut(texts, tuple(edition.terms.values()), edition.folder)


def term_spans(edition: Edition, passage: Passage) -> list[Word]:
    """The glossary's terms in a passage, in order and without overlaps."""
    return [word for word in words(edition)[passage.id] if word.term]


def concordance(edition: Edition) -> dict[str, tuple[Occurrence, ...]]:
    """Every glossary entry's occurrences, under any of its names, in text order."""
    found: dict[str, list[Occurrence]] = {term: [] for term in edition.terms}
    for passage, cut in words(edition).items():
        for start, end, term in cut:
            if term:
                found[term].append(Occurrence(passage, start, end))
    return {term: tuple(occurrences) for term, occurrences in found.items()}
