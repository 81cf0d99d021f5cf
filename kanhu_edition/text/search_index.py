"""Everything that can be found, and the form in which it is compared with a query.

The search page gets the same index. ``theme/static/search.js`` follows the keys here, and
``searching``, step for step; a browser test holds the two to the same hits.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import permutations
from pathlib import Path
from typing import Literal

from kanhu_edition.paths import TEXTS
from kanhu_edition.text.data_files import TomlTable, cache_by_folder
from kanhu_edition.text.essays import essays
from kanhu_edition.text.glosses import syllables_of
from kanhu_edition.text.links import address, label, plain, plain_line
from kanhu_edition.text.model import Edition, Language, Passage, Prose, Term
from kanhu_edition.text.scripts import HAN, IDEOGRAPHS, fold, folds, han_only, in_script, shown_text
from kanhu_edition.text.wording import wording
from kanhu_edition.text.words import cut

_UNIT = re.compile(f"[{HAN}]|[a-z0-9]+")


@cache
def _plain_letters() -> dict[str, str]:
    """Capitals and accented letters, such as pinyin's, each with its plain letter."""
    letters = map(chr, [*range(0x41, 0x250), *range(0x1E00, 0x1F00)])
    bases = {letter: unicodedata.normalize("NFD", letter)[0].lower() for letter in letters}
    return {letter: base for letter, base in bases.items() if base != letter and base.isascii()}


@cache
def _plain_table() -> dict[int, str]:
    return str.maketrans(_plain_letters() | IDEOGRAPHS)


@cache_by_folder
def _every_fold(root: Path) -> dict[str, str]:
    every = han_only("".join(map(chr, [*range(0x3007, 0xFB00), *range(0x20000, 0x32400)])))
    # A query is normalised before it is folded, so compatibility forms need no entry.
    typed = (graph for graph in every if unicodedata.is_normalized("NFKC", graph))
    return {graph: folded for graph, folded in folds(typed, root).items() if folded != graph}


def levelling_table(characters: set[str], root: Path) -> Mapping[str, str]:
    """What the page needs to level any query, as far as it could match text in these characters."""
    reachable = set(fold("".join(characters), root))
    graphs = {graph: folded for graph, folded in _every_fold(root).items() if folded in reachable}
    # Every radical is listed, since the page would drop an unknown one as punctuation.
    radicals = dict(zip(IDEOGRAPHS, levelled("".join(IDEOGRAPHS), root), strict=True))
    return _plain_letters() | radicals | graphs


def levelled(text: str, root: Path) -> str:
    """``text`` without case, accents, radicals, script or variant graphs, of the same length."""
    return fold(text.translate(_plain_table()), root)


def key(text: str, root: Path = TEXTS) -> str:
    """The levelled text without punctuation. A space leads each Latin word and marks its start.

    >>> key("空、齾：Qiāntǒng, 千統")
    '空齾 qiantong千统'
    """
    units = _UNIT.findall(levelled(text, root))
    return "".join(f" {unit}" if unit.isascii() else unit for unit in units)


def key_offsets(text: str) -> list[int]:
    """Where each character of ``key(text)`` stands in ``text``."""
    offsets: list[int] = []
    for unit in _UNIT.finditer(text.translate(_plain_table())):
        offsets += [unit.start()] * unit[0].isascii() + list(range(*unit.span()))
    return offsets


def syllables(text: str) -> str:
    """Pinyin as bare letters, however its tones and spaces were typed."""
    return re.sub("[ 1-5]", "", key(text)).replace("v", "u")


DocumentKind = Literal[
    "passage",
    "partial",
    "sound",
    "gloss",
    "translation",
    "term",
    "note",
    "apparatus",
    "claim",
    "crux",
    "option",
    "finding",
    "work",
    "essay",
    "edition",
]
#: A ``name`` is matched but not shown; ``copy`` is the copy-text.
Role = Literal["name", "text", "copy"]


@dataclass(frozen=True)
class Field:
    role: Role
    lang: Language
    text: str
    folder: Path

    @cached_property
    def key(self) -> str:
        return key(self.text, self.folder)

    @cached_property
    def offsets(self) -> list[int]:
        return key_offsets(self.text)


@dataclass(frozen=True)
class Document:
    id: str
    kind: DocumentKind
    title: str
    address: str
    fields: tuple[Field, ...]
    """Those in the reader's language come first."""
    cuts: tuple[int, ...] = ()
    """For a passage, where its words begin and end in the first field's key."""
    sounds: tuple[str, ...] = ()
    """For a glossed passage, the bare syllable of each character of that key."""
    glosses: tuple[Field, ...] = ()
    """And each of its words once, as ``graphs pinyin: sense``."""

    @cached_property
    def id_key(self) -> str:
        return key(self.id)

    @cached_property
    def keys(self) -> str:
        """Every field's key, for a quick first test."""
        return "|".join(field.key for field in self.fields)

    @cached_property
    def letters(self) -> str:
        return self.keys.replace(" ", "")


@dataclass(frozen=True)
class Index:
    passages: Sequence[Document]
    commentary: Sequence[Document]
    other_names: Mapping[str, Sequence[str]]
    """From the ``syllables`` of a name, or of a headword's pinyin, to its other names' keys."""
    folder: Path

    def to_json(self, url: Callable[[str], str]) -> dict[str, object]:
        """The index for the search page, from which ``url`` gives the way to an address."""
        everything = [*self.passages, *self.commentary]
        characters = {c for document in everything for f in document.fields for c in f.text}
        table = levelling_table(characters, self.folder)
        return {
            "levelling": ["".join(table), "".join(table.values())],
            "otherNames": list(self.other_names.items()),
            "documents": [
                [
                    d.id,
                    d.kind,
                    d.title,
                    url(d.address),
                    [[f.role, f.lang, f.text] for f in d.fields],
                    d.cuts,
                    " ".join(d.sounds),
                    [f.text for f in d.glosses],
                ]
                for d in everything
            ],
        }


class _Indexer:
    def __init__(self, edition: Edition, lang: Language) -> None:
        self.edition, self.lang = edition, lang
        self.chinese: Language = "zh-Hant" if lang == "en" else lang
        self.other: Language = self.chinese if lang == "en" else "en"

    def _field(self, role: Role, lang: Language, text: str) -> Field:
        return Field(role, lang, text, self.edition.folder)

    def _document(
        self, id: str, kind: DocumentKind, names: Sequence[str], *proses: Prose, title: str = ""
    ) -> Document:
        texts = (
            self._field("text", lang, plain_line(prose, lang, self.edition))
            for lang in (self.lang, self.other)
            for prose in proses
        )
        fields = (*texts, *(self._field("name", self.lang, name) for name in names))
        title = title or label(self.edition, id, self.lang)
        return Document(id, kind, title, address(self.edition, id), fields)

    def _term(self, term: Term) -> Document:
        id, names = f"term.{term.id}", [term.hant, *term.variants, term.pinyin, term.english]
        title = f"{in_script(self.edition, term.hant, self.lang)} {term.pinyin} · {term.english}"
        return self._document(id, "term", names, term.definition, title=title)

    def _in_both(self, prose: Prose) -> list[str]:
        return [plain(prose, lang, self.edition) for lang in ("en", self.chinese)]

    def passage(self, passage: Passage) -> Document:
        edited = self._field("text", self.chinese, shown_text(passage, self.lang))
        copy = self._field("copy", "zh-Hant", passage.copy.replace("\n", ""))
        fields = (edited,) if copy.key == edited.key else (edited, copy)
        ends = (end for _, end in cut(self.edition, passage))
        cuts = [0, *(len(han_only(passage.hant[:end])) for end in ends)]
        where = address(self.edition, passage.id)
        pinyin = " ".join(sound for word in passage.words for sound in syllables_of(word.pinyin))
        lines = (f"{edited.text[w.start : w.end]} {w.pinyin}: {w.gloss}" for w in passage.words)
        glosses = tuple(self._field("text", "en", line) for line in dict.fromkeys(lines))
        sounds = tuple(key(pinyin).split())
        return Document(
            passage.id, "passage", passage.id, where, fields, tuple(cuts), sounds, glosses
        )

    def commentary(self) -> Iterator[Document]:
        yield from map(self._term, self.edition.terms.values())
        for passage in self.edition.passages.values():
            yield self._document(passage.id, "translation", [passage.id], passage.translation)
        for id, (_, note) in self.edition.notes.items():
            yield self._document(id, "note", [note.lemma, note.id], note.body)
        for id, (passage, entry) in self.edition.apparatus.items():
            title = f"{passage.id} {in_script(self.edition, entry.lemma, self.lang)}"
            names = [entry.lemma, entry.reading]
            yield self._document(id, "apparatus", names, entry.grounds, title=title)
        for claim in self.edition.claims.values():
            yield self._document(claim.id, "claim", [claim.id], claim.statement, claim.argument)
        for crux in self.edition.cruxes.values():
            names = [crux.id, *crux.words, *self._in_both(crux.title)]
            proses = [crux.question, crux.reason, *crux.set_aside]
            yield self._document(crux.id, "crux", names, *proses)
            for option in crux.options:
                id = f"{crux.id}={option.name}"
                yield self._document(id, "option", [id], option.summary, option.evidence)
        for finding in self.edition.findings.values():
            id = f"finding.{finding.id}"
            yield self._document(id, "finding", [id], finding.statement, finding.title)
        for work in self.edition.works.values():
            names = [work.id, *self._in_both(work.short)]
            proses = [work.reference, *([work.comment] if work.comment else [])]
            yield self._document(f"work.{work.id}", "work", names, *proses)
        labels = wording(self.lang, self.edition.folder)
        notice = self._field("text", self.lang, labels["cite.notice"])
        yield Document("edition", "edition", labels["site.title"], "index.html", (notice,))

    def essays(self) -> Iterator[Document]:
        """A document to each section that has prose."""
        colon = wording(self.lang, self.edition.folder)["export.colon"]
        others = {s.id: s for essay in essays(self.edition, self.other) for s in essay.sections}
        for essay in essays(self.edition, self.lang):
            for section in (section for section in essay.sections if section.text):
                both = {self.lang: section, self.other: others[section.id]}
                fields = (
                    *(self._field("text", lang, side.text) for lang, side in both.items()),
                    *(self._field("name", lang, side.title) for lang, side in both.items()),
                )
                title = colon.join(dict.fromkeys([essay.title, section.title]))
                yield Document(section.id, "essay", title, section.address, fields)


def _other_names(edition: Edition) -> dict[str, list[str]]:
    root = edition.folder
    file = TomlTable.read(
        (root if (root / "names.toml").exists() else TEXTS) / "names.toml", "same"
    )
    pairs = [(term.pinyin, term.hant) for term in edition.terms.values()]
    for row in file.values.get("same", ()):
        if not (isinstance(row, list) and all(isinstance(n, str) and key(n) for n in row)):
            raise file.fault(f"{row!r} must be a list of names", "same")
        pairs += permutations(row, 2)
    keys = {name: key(name, root) for name in {name for pair in pairs for name in pair}}
    others: dict[str, list[str]] = {}
    for typed, meant in pairs:
        others.setdefault(syllables(keys[typed]), []).append(keys[meant])
    return {typed: list(dict.fromkeys(meant)) for typed, meant in others.items()}


def build_index(edition: Edition, lang: Language) -> Index:
    """The passages in both layers, and the commentary and essays in English and Chinese."""
    indexer = _Indexer(edition, lang)
    return Index(
        [indexer.passage(passage) for passage in edition.passages.values()],
        [*indexer.commentary(), *indexer.essays()],
        _other_names(edition),
        edition.folder,
    )
