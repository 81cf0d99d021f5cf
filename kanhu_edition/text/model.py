"""The edition as immutable values. ``load_edition`` makes them from ``texts/``."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from kanhu_edition.paths import TEXTS
from kanhu_edition.text.origin import Origin
from kanhu_edition.version import edition_version

Language = Literal["en", "zh-Hant", "zh-Hans"]
LANGUAGES: tuple[Language, ...] = ("en", "zh-Hant", "zh-Hans")
Confidence = Literal["high", "medium-high", "medium", "low-medium", "low"]
ClaimBasis = Literal["stated", "inferred", "convention"]
Kind = Literal["passage", "claim", "crux", "option", "term", "note", "work", "finding", "apparatus"]
#: The chapters whose games are in code. ``Edition.chapters`` has any others too.
CHAPTERS = ("douhu", "chewu", "chesan")
#: The page on 葉子譜, which stands as the ``game`` of the claims about its pack.
FIRST_MANUAL = "yezipu"
#: What an apparatus entry ``implies`` if its other reading changes no rule.
NO_RULE = "nothing"


@dataclass(frozen=True)
class Prose:
    """Editorial prose in English and Traditional Chinese; Simplified is derived."""

    en: str
    zh: str
    origin: Origin | None = field(default=None, compare=False, repr=False)


class Span(NamedTuple):
    """Some of Pan's words: ``hant[start:end]`` of the passage with this id."""

    passage: str
    start: int
    end: int

    def meets(self, start: int, end: int) -> bool:
        """Whether it shares a character with another stretch of its passage."""
        return self.start < end and start < self.end


@dataclass(frozen=True)
class Segment:
    """A stretch of a passage in both layers. Either side may be empty."""

    kind: Literal["same", "punctuation", "regularised", "emended"]
    copy: str
    edited: str


@dataclass(frozen=True)
class ApparatusEntry:
    """A textual note on ``passage.hant[start:end]``, the lemma."""

    id: str
    kind: Literal[
        "emendation", "conjecture", "punctuation", "obelus", "source-note", "parallel", "witness"
    ]
    start: int
    end: int
    lemma: str
    reading: str
    """The other wording: the copy-text's, the conjectured one, or the other work's."""
    source: str | None
    """The id of the work or witness that has ``reading``, if it is not the copy-text."""
    confidence: Confidence | None
    grounds: Prose
    implies: str | None = None
    """What ``reading`` would do to the rules: the ``crux=option`` that it supports, a crux that has
    no option for it, or ``nothing``. ``None`` if that has not been weighed, as for a witness."""
    rewording: tuple[Prose, Prose] = (Prose("", ""), Prose("", ""))
    """The words of the translation that ``reading`` would change, and what they would become."""

    @property
    def has_reading(self) -> bool:
        """Whether it records another wording, which can be swapped into the text."""
        return self.kind not in ("obelus", "source-note")


@dataclass(frozen=True)
class Note:
    """A comment on ``passage.hant[start:end]``, the lemma."""

    id: str
    kind: Literal["term", "person", "place", "date", "allusion", "sense"]
    start: int
    end: int
    lemma: str
    body: Prose


@dataclass(frozen=True)
class Word:
    """``passage.hant[start:end]``, with its sound and its English sense in this place."""

    text: str
    pinyin: str
    gloss: str
    start: int
    end: int

    @property
    def is_hopeless(self) -> bool:
        """Whether it cannot be construed. Its gloss is then a bare meaning between daggers."""
        return self.gloss.startswith("†")


@dataclass(frozen=True)
class Passage:
    """A citable sentence or short group of sentences."""

    id: str
    chapter: str
    is_heading: bool
    states_rule: bool
    copy: str
    """The copy-text, with its line ends."""
    hant: str
    hans: str
    """As long as ``hant``, so that offsets serve both."""
    segments: tuple[Segment, ...]
    translation: Prose
    apparatus: tuple[ApparatusEntry, ...]
    notes: tuple[Note, ...]
    origin: Origin
    words: tuple[Word, ...] = ()
    """All of ``hant`` but its punctuation, in order; none, if the passage is not glossed."""

    @property
    def source_notes(self) -> list[tuple[int, int]]:
        """The start and end of each of the source's own notes, which stand in brackets."""
        return [found.span() for found in re.finditer("（[^（）]*）", self.hant)]


@dataclass(frozen=True)
class Chapter:
    """A chapter of Pan's. Its passages' ids begin with its own."""

    id: str
    copy_text: str
    source: Prose | None
    """Where its copy-text comes from; ``None`` if that is a part of ``Edition.copy_text``."""
    origin: Origin
    year: int | None = None
    """When it was written, if it says so itself."""


@dataclass(frozen=True)
class Term:
    """A glossary entry."""

    id: str
    hant: str
    pinyin: str
    english: str
    variants: tuple[str, ...]
    definition: Prose
    origin: Origin
    only: tuple[str, ...] = ()
    """The chapters or passages in which the word is this term; empty for all."""
    not_in: tuple[str, ...] = ()
    """Phrases of the edited text in which the word is not this term."""


@dataclass(frozen=True)
class Work:
    """A bibliography entry."""

    id: str
    group: Literal["copy-text", "source", "classic", "modern", "not-seen"]
    reference: Prose
    """As the pages print it, made from ``csl``."""
    short: Prose
    comment: Prose | None
    origin: Origin
    csl: Mapping[str, object] = field(default_factory=dict, hash=False)
    """Its CSL fields, with each text as ``Prose``."""


@dataclass(frozen=True)
class Claim:
    """One interpretive statement, with the doctest that ties it to the code."""

    id: str
    game: str
    """The chapter that it is about, or ``yezipu`` for the first manual."""
    topic: str
    """The name of the file that holds it, by which a page embeds a group of claims."""
    passages: tuple[str, ...]
    cruxes: tuple[str, ...]
    confidence: Confidence
    statement: Prose
    argument: Prose
    example: str
    origin: Origin
    example_origin: Origin
    """The example's first line."""
    basis: ClaimBasis = "inferred"
    """Whether Pan says it, it is argued from his words, or it fills a gap that he leaves."""
    words: tuple[str, ...] = ()
    """The words in which he says it, as they stand in the edited text; only if it is stated."""
    works: tuple[str, ...] = ()
    """The works in which it is found, if it rests on words of Pan's that are not edited here."""
    check: str = ""
    """Its statement as a test over every position that it speaks of. It decides the verdict."""
    spans: tuple[Span, ...] = ()
    """The words on which it rests, whatever its basis; a convention's are those with the gap."""


@dataclass(frozen=True)
class OptionArgument:
    """What one option of a crux says, and what speaks for and against it."""

    name: str
    summary: Prose
    evidence: Prose
    label: Prose | None = None
    """Its rule in a few words, which need no question before them."""

    @property
    def briefly(self) -> Prose:
        """Its label, or failing that its summary."""
        return self.label or self.summary


@dataclass(frozen=True)
class CruxArgument:
    """The discussion of a crux. Its options are declared in ``kanhu_rules``."""

    id: str
    title: Prose
    words: tuple[str, ...]
    """The words at issue, as they stand in the edited text."""
    question: Prose
    options: tuple[OptionArgument, ...]
    reason: Prose
    confidence: Confidence
    set_aside: tuple[Prose, ...]
    """Readings that are not switches, each with the reason."""
    origin: Origin
    spans: tuple[Span, ...] = ()
    """Where its words stand, with any others that leave the gap which it fills."""


@dataclass(frozen=True)
class Finding:
    """Something that the computations show, in words whose figures are checked against a table."""

    id: str
    title: Prose
    statement: Prose
    exhibit: str
    """The table on which it rests, as ``kanhu evidence`` names it."""
    rows: tuple[str, ...]
    """The rows of that table from which its figures come."""
    section: str
    """The label of the section that has the table and explains the method."""
    cruxes: tuple[str, ...]
    """Those on whose pages it also stands."""
    origin: Origin

    @property
    def command(self) -> str:
        """The command that works its table out again."""
        return f"kanhu evidence {self.exhibit} --afresh"


@dataclass(frozen=True)
class Witness:
    """A further transcription, whose readings stand in the apparatus."""

    id: str
    siglum: str
    description: Prose
    passages: tuple[str, ...]
    """Those that it covers, wholly or in part. Of the others it says nothing."""
    origin: Origin


@dataclass(frozen=True)
class Edition:
    """Everything in ``texts/``. Each mapping is by id, in the order of the book."""

    copy_text: str
    """That of the three chapters. A further chapter has its own."""
    passages: Mapping[str, Passage]
    terms: Mapping[str, Term]
    works: Mapping[str, Work]
    claims: Mapping[str, Claim]
    cruxes: Mapping[str, CruxArgument]
    witnesses: Mapping[str, Witness] = field(default_factory=dict)
    folder: Path = field(default_factory=lambda: TEXTS, compare=False)
    """The ``texts/`` from which it was loaded, which also has its wording and stored results."""
    chapters: Mapping[str, Chapter] = field(default_factory=dict)
    findings: Mapping[str, Finding] = field(default_factory=dict)

    @cached_property
    def version(self) -> str:
        """The release; with ``+`` and a digest if the text or the rules differ from it."""
        return edition_version(self.folder)

    @property
    def added_chapters(self) -> list[Chapter]:
        """Those from ``texts/chapters/``, each with a copy-text of its own."""
        return [chapter for chapter in self.chapters.values() if chapter.source]

    def words_at(self, span: Span) -> str:
        """The edited text of ``span``, with any stops within it."""
        return self.passages[span.passage].hant[span.start : span.end]

    @cached_property
    def notes(self) -> Mapping[str, tuple[Passage, Note]]:
        """Every note with its passage, by ``note.<id>``."""
        return {f"note.{n.id}": (p, n) for p in self.passages.values() for n in p.notes}

    @cached_property
    def apparatus(self) -> Mapping[str, tuple[Passage, ApparatusEntry]]:
        """Every apparatus entry with its passage, by id."""
        return {entry.id: (p, entry) for p in self.passages.values() for entry in p.apparatus}

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        """Every id that a link can name, with its kind, in the order of the book."""
        kinds: dict[str, Kind] = dict.fromkeys(self.passages, "passage")
        kinds.update(dict.fromkeys(self.apparatus, "apparatus"))
        kinds.update(dict.fromkeys(self.notes, "note"))
        kinds.update(dict.fromkeys(self.claims, "claim"))
        for crux in self.cruxes.values():
            kinds[crux.id] = "crux"
            kinds.update({f"{crux.id}={option.name}": "option" for option in crux.options})
        kinds.update({f"finding.{finding}": "finding" for finding in self.findings})
        kinds.update({f"term.{term}": "term" for term in self.terms})
        kinds.update({f"work.{work}": "work" for work in self.works})
        return kinds
