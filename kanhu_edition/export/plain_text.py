"""Entries as plain text, for the commands and the export. A paragraph is one line."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from textwrap import indent

from kanhu_edition.export.citation import chapter_title, cite
from kanhu_edition.export.data import Record
from kanhu_edition.export.styles import format_citation
from kanhu_edition.export.tables import Table
from kanhu_edition.present.outcomes import ways_to_matter
from kanhu_edition.text import (
    ApparatusEntry,
    Block,
    Claim,
    CruxArgument,
    Edition,
    Finding,
    Language,
    Passage,
    Prose,
    Term,
    Work,
    concordance,
    essays,
    label,
    plain,
    wording,
)
from kanhu_edition.text.anchors import unstated
from kanhu_edition.text.links import option_label, plain_line
from kanhu_edition.text.model import NO_RULE
from kanhu_edition.text.scripts import (
    in_script,
    shown_lemma,
    shown_reading,
    shown_text,
    shown_variants,
)
from kanhu_rules import CRUXES


def to_text(edition: Edition, lang: Language) -> bytes:
    """The edition as UTF-8 text in ``lang``."""
    return ("\n\n".join(_Writer(edition, lang, compact=True).book()) + "\n").encode()


def passage_text(
    edition: Edition, passage: Passage, lang: Language, *, copy: bool = False, notes: bool = False
) -> str:
    """A passage under its id, with its translation; ``notes`` adds the apparatus and notes."""
    lines = _Writer(edition, lang).passage(passage, copy=copy, notes=notes)
    return "\n".join([passage.id, *lines])


def entry_text(edition: Edition, id: str, lang: Language) -> str:
    """An apparatus entry on one line, from its lemma to its confidence."""
    return _Writer(edition, lang).entry(*edition.apparatus[id])


def apparatus_table(
    edition: Edition,
    entries: Iterable[tuple[Passage, ApparatusEntry]],
    lang: Language,
    *,
    for_print: bool = False,
) -> Table:
    """A row to an entry: with ids and their labels, or ``for_print`` in fewer columns of words."""
    writer = _Writer(edition, lang)
    rows = [writer.entry_cells(*each, for_print=for_print) for each in entries]
    if for_print:
        columns = ["id", "lemma", "kind_label", "reading", "source_label", "grounds"]
        headings = [wording(lang, edition.folder)[f"export.apparatus.{name}"] for name in columns]
    else:
        columns = headings = [
            *("id", "passage", "lemma", "kind", "kind_label", "reading", "source", "source_label"),
            *("confidence", "implies", "implies_label", "grounds"),
        ]
    return Table(headings, [[row[name] for name in columns] for row in rows])


def words_text(edition: Edition, passage: Passage, lang: Language) -> str:
    """A line to a word, with its sound and its sense in columns."""
    words, text = wording(lang, edition.folder), shown_text(passage, lang)
    if not passage.words:
        return words["cli.text.unglossed"].format(passage=passage.id)
    rows = [(text[word.start : word.end], word.pinyin, word.gloss) for word in passage.words]
    return indent(Table(rows[0], rows[1:]).to_text().rstrip(), "  ")


def description_text(edition: Edition, about: Record, lang: Language) -> str:
    """What ``describe`` found, for people."""
    return "\n".join(_Writer(edition, lang).description(about))


def entry_heading(edition: Edition, entry: ApparatusEntry, lang: Language) -> str:
    """What follows a lemma: the kind of entry, and the other reading with whose it is."""
    words = wording(lang, edition.folder)
    heading = words[f"site.apparatus.{entry.kind}"]
    if entry.has_reading:
        reading = shown_reading(edition, entry, lang) or words["site.apparatus.omits"]
        if entry.kind == "emendation":
            reading = f"{words['site.apparatus.copy-text']} {reading}"
        elif source := _source_of(edition, entry, lang):
            reading = words["export.has"].format(source=source, reading=reading)
        heading += words["export.colon"] + reading
    return heading + words["export.stop"]


def _source_of(edition: Edition, entry: ApparatusEntry, lang: Language) -> str:
    """What has the entry's other reading, if any text does."""
    if entry.kind == "emendation":
        return wording(lang, edition.folder)["export.fact.source"]
    if entry.kind == "witness":
        return edition.witnesses[str(entry.source)].siglum
    return label(edition, f"work.{entry.source}", lang) if entry.source else ""


@dataclass(frozen=True)
class _Writer:
    """Each kind of entry has one method, which gives its lines without its id."""

    edition: Edition
    lang: Language
    compact: bool = False
    """No blank line within an entry, where blank lines part one entry from the next."""

    def passage(self, passage: Passage, *, copy: bool = False, notes: bool = True) -> Iterator[str]:
        yield passage.copy.replace("\n", "") if copy else shown_text(passage, self.lang)
        yield self._say(passage.translation)
        if notes:
            yield from _indented([*self.apparatus(passage), *self.notes(passage)])

    def apparatus(self, passage: Passage) -> Iterator[str]:
        return (f"{self.entry(passage, entry)} [{entry.id}]" for entry in passage.apparatus)

    def entry(self, passage: Passage, entry: ApparatusEntry) -> str:
        lemma = shown_lemma(self.edition, passage, entry, self.lang)
        grounds = self._rated(self._one_line(entry.grounds), entry.confidence)
        heading = entry_heading(self.edition, entry, self.lang)
        return f"{lemma}] {heading}{grounds} {self._consequence(entry.implies)}".rstrip()

    def entry_cells(
        self, passage: Passage, entry: ApparatusEntry, *, for_print: bool
    ) -> dict[str, str]:
        edition, implies = self.edition, entry.implies or ""
        reading, grounds = shown_reading(edition, entry, self.lang), self._one_line(entry.grounds)
        if for_print:
            reading = reading or self._word("site.apparatus.omits") * entry.has_reading
            grounds = f"{self._rated(grounds, entry.confidence)} {self._consequence(entry.implies)}"
        if "=" in implies:
            implied = option_label(edition, implies, self.lang)
        elif implies in CRUXES:
            implied = self._label(implies)
        else:
            implied = self._consequence(entry.implies)
        return {
            "id": entry.id,
            "passage": passage.id,
            "lemma": shown_lemma(edition, passage, entry, self.lang),
            "kind": entry.kind,
            "kind_label": self._word(f"site.apparatus.{entry.kind}"),
            "reading": reading,
            "source": entry.source or "",
            "source_label": _source_of(edition, entry, self.lang),
            "confidence": entry.confidence or "",
            "implies": implies,
            "implies_label": implied,
            "grounds": grounds.rstrip(),
        }

    def _consequence(self, implies: str | None) -> str:
        if implies is None or implies == NO_RULE:
            return self._word("site.swap.nothing") if implies else ""
        opening = self._word("site.swap.option" if "=" in implies else "site.swap.crux")
        return opening + implies + self._word("site.full-stop")

    def _swapped(self, about: Record) -> Iterator[str]:
        if swapped := about["swapped"]:
            yield from ("", self._word("site.swap.notice").format(id=about["id"]))
            translation = swapped["translation"] or self._word("site.swap.untranslated")
            yield from _indented([swapped["text"], translation])

    def notes(self, passage: Passage) -> Iterator[str]:
        for note in passage.notes:
            lemma = shown_lemma(self.edition, passage, note, self.lang)
            yield f"{lemma}] {self._one_line(note.body)} [note.{note.id}]"

    def claim(self, claim: Claim) -> Iterator[str]:
        works = [f"work.{id}" for id in claim.works]
        yield self._rated(self._say(claim.statement), claim.confidence)
        yield from self._fact("basis", self._word(f"name.{claim.basis}"))
        yield from self._fact("quoted", *map(self._script, claim.words))
        others = map(self.edition.words_at, unstated(self.edition, claim))
        quoted = (self._word("departure.quoted").format(words=self._script(w)) for w in others)
        if resting := "".join(quoted):
            yield self._headed(self._word(f"site.claim.words.{claim.basis}"), resting)
        yield from self._fact("passages", *claim.passages)
        yield from self._fact("works", *(f"[{id}] {self._label(id)}" for id in works))
        yield from self._fact("cruxes", *claim.cruxes)
        yield from ("", self._say(claim.argument), "", claim.example.strip("\n"))
        if claim.check:
            yield from ("", self._word("export.check"), indent(claim.check.strip("\n"), "    "))

    def crux(self, crux: CruxArgument, taken: str = "") -> Iterator[str]:
        declared = CRUXES[crux.id]
        yield from (self._say(crux.title), self._say(crux.question))
        yield from self._fact("passages", *declared.passages)
        yield from self._fact("words", *map(self._script, crux.words))
        yield from self._fact("needs", *ways_to_matter(crux.id, self._wording))
        options = (
            f"[{crux.id}={option.name}] {self._say(option.summary)}\n{self._say(option.evidence)}"
            for option in crux.options
        )
        yield from (*self._part("options", options), "")
        yield from self._fact("default", self._rated(declared.default, crux.confidence))
        yield from self._fact("reason", self._say(crux.reason))
        if taken != declared.default:
            yield from self._fact("taken", taken)
        yield from self._part("aside", map(self._say, crux.set_aside))

    def option(self, crux: CruxArgument, name: str) -> Iterator[str]:
        [option] = [option for option in crux.options if option.name == name]
        yield from (self._say(option.summary), self._say(option.evidence), "")
        yield from self._fact("crux", f"[{crux.id}] {self._say(crux.question)}")
        yield from self._fact("passages", *CRUXES[crux.id].passages)
        yield from self._fact("default", CRUXES[crux.id].default)
        yield from self._fact("needs", *ways_to_matter(crux.id, self._wording))

    def finding(self, finding: Finding) -> Iterator[str]:
        yield from (self._say(finding.title), self._say(finding.statement), "")
        yield from self._fact("cruxes", *finding.cruxes)
        yield from self._fact("command", finding.command)

    def term(self, term: Term) -> Iterator[str]:
        yield f"{self._script(term.hant)} {term.pinyin}, {term.english}"
        yield from self._fact("variants", *shown_variants(self.edition, term, self.lang))
        yield self._say(term.definition)
        places = concordance(self.edition)[term.id]
        yield from self._fact("passages", *dict.fromkeys(place.passage for place in places))

    def work(self, work: Work) -> Iterator[str]:
        yield from (self._say(prose) for prose in (work.reference, work.comment) if prose)

    def description(self, about: Record) -> Iterator[str]:
        """One entry, with what rests on it and its citation."""
        yield about["id"]
        if about["kind"] == "words":
            yield from (line for place in about["places"] for line in self._place(place))
            return
        yield from self._described(about)
        claims = (f"[{claim['id']}] {claim['statement']}" for claim in about.get("claims", ()))
        yield from self._part("claims", claims)
        if about["kind"] in ("passage", "apparatus"):
            yield from self._part("cruxes", (f"[{c['id']}] {c['title']}" for c in about["cruxes"]))
        if about["kind"] != "work":
            yield from self._part("citation", [about["citation"]])

    def _place(self, place: Record) -> Iterator[str]:
        """Some words in their passage, and all that rests on them."""
        edition, passage = self.edition, self.edition.passages[place["passage"]]
        text, start, end = shown_text(passage, self.lang), place["start"], place["end"]
        yield from ("", passage.id, f"{text[:start]}[{text[start:end]}]{text[end:]}")
        yield self._say(passage.translation)
        described: dict[str, Callable[[str], str]] = {
            "apparatus": lambda id: self.entry(*edition.apparatus[id]),
            "notes": lambda id: self._one_line(edition.notes[id][1].body),
            "terms": self._label,
            "claims": lambda id: self._one_line(edition.claims[id].statement),
            "cruxes": self._label,
        }
        for name, say in described.items():
            entries = (f"[{id}] {say(id)}" for id in place[name])
            yield from self._part("glossary" if name == "terms" else name, entries)
        if not (place["claims"] or place["cruxes"]):
            yield from ("", self._word("export.nothing-rests"))

    def _described(self, about: Record) -> Iterable[str]:
        edition, id = self.edition, about["id"]
        name = id.partition(".")[2]
        match about["kind"]:
            case "passage":
                passage = edition.passages[id]
                return [
                    shown_text(passage, self.lang),
                    *self._fact("source", passage.copy.replace("\n", "")),
                    *self._part("translations", [about["en"], self._script(about["zh"])]),
                    *self._part("apparatus", self.apparatus(passage)),
                    *self._part("notes", self.notes(passage)),
                ]
            case "apparatus":
                entry = self.entry(*edition.apparatus[id])
                return [entry, *self._fact("passages", about["passage"]), *self._swapped(about)]
            case "note":
                note = self._headed(self._script(about["lemma"]), about["body"])
                return [note, *self._fact("passages", about["passage"])]
            case "claim":
                return self.claim(edition.claims[id])
            case "crux":
                return self.crux(edition.cruxes[id], about["taken"])
            case "option":
                return self.option(edition.cruxes[about["crux"]], about["name"])
            case "finding":
                return self.finding(edition.findings[name])
            case "term":
                return self.term(edition.terms[name])
            case "work":
                return self.work(edition.works[name])
        return about["title"], about["notice"], about["licence"]

    def book(self) -> Iterator[str]:
        """The whole edition, an entry or a heading at a time."""
        edition, citation = self.edition, cite(lang=self.lang, edition=self.edition)
        yield f"{citation.book}\n{citation.author}"
        yield from (self._word("site.honesty"), self._word("export.licence"))
        yield format_citation(citation)
        for chapter in edition.chapters.values():
            yield _heading(chapter_title(edition, chapter.id, self.lang))
            yield from self._fact("source", self._say(chapter.source) if chapter.source else "")
            for passage in edition.passages.values():
                if passage.chapter == chapter.id:
                    yield _block([f"[{passage.id}]", *self.passage(passage)])
        parts = {
            "claims": [f"[{id}] {_block(self.claim(c))}" for id, c in edition.claims.items()],
            "cruxes": [f"[{id}] {_block(self.crux(c))}" for id, c in edition.cruxes.items()],
            "findings": [
                f"[finding.{id}] {_block(self.finding(f))}" for id, f in edition.findings.items()
            ],
            "essays": list(self._essays()),
            "glossary": [f"[term.{id}] {_block(self.term(t))}" for id, t in edition.terms.items()],
            "witnesses": [
                self._headed(witness.siglum, self._say(witness.description))
                for witness in edition.witnesses.values()
            ],
            "bibliography": [
                f"[work.{id}] {_block(self.work(w))}" for id, w in edition.works.items()
            ],
            "copy-text": [
                edition.copy_text.rstrip("\n"),
                *(f"[{c.id}]\n{c.copy_text}".rstrip("\n") for c in edition.added_chapters),
            ],
        }
        for name, blocks in parts.items():
            if blocks:
                yield from (_heading(self._word(f"export.part.{name}")), *blocks)

    def _essays(self) -> Iterator[str]:
        for essay in essays(self.edition, self.lang):
            for section in essay.sections:
                heading = f"[{section.id}] {section.title}"
                yield f"{heading}\n{'-' * 40}" if section is essay.sections[0] else heading
                yield from map(self._essay_block, section.blocks)

    def _essay_block(self, block: Block) -> str:
        between = self._word("export.colon") if block.kind == "definitions" else " | "
        lines = [between.join(row) for row in block.texts]
        match block.kind:
            case "list":
                lines = [f"- {line}" for line in lines]
            case "numbered":
                lines = [f"{n}. {line}" for n, line in enumerate(lines, 1)]
            case "code":
                lines = [block.code]
            case "figure":
                lines.insert(0, self._word("export.figure").format(figure=block.code))
        return "\n".join(lines)

    @property
    def _wording(self) -> Mapping[str, str]:
        return wording(self.lang, self.edition.folder)

    def _word(self, key: str) -> str:
        return self._wording[key]

    def _label(self, id: str) -> str:
        return label(self.edition, id, self.lang)

    def _say(self, prose: Prose) -> str:
        text = plain(prose, self.lang, self.edition)
        return text.replace("\n\n", "\n") if self.compact else text

    def _one_line(self, prose: Prose) -> str:
        return plain_line(prose, self.lang, self.edition)

    def _script(self, hant: str) -> str:
        return in_script(self.edition, hant, self.lang)

    def _rated(self, text: str, confidence: str | None) -> str:
        if confidence is None:
            return text
        level = self._word(f"site.confidence.{confidence}")
        return text + self._word("export.aside").format(words=level)

    def _headed(self, head: str, text: str) -> str:
        return head + self._word("export.colon") + text

    def _fact(self, name: str, *values: str) -> Iterator[str]:
        if text := self._word("cite.comma").join(values):
            yield self._headed(self._word(f"export.fact.{name}"), text)

    def _part(self, name: str, entries: Iterable[str]) -> list[str]:
        lines = _indented(entries)
        return ["", self._word(f"export.part.{name}"), *lines] if lines else []


def _indented(entries: Iterable[str]) -> list[str]:
    return [f"  {line}" for entry in entries for line in entry.splitlines() if line]


def _block(lines: Iterable[str]) -> str:
    return "\n".join(filter(None, lines))


def _heading(title: str) -> str:
    return f"{title}\n{'=' * 40}"
