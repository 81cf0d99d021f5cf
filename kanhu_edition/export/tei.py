"""The edition as TEI P5: the header, Pan's text in both layers, and the back matter.

Lemmas may overlap, which elements cannot, so each is marked by a pair of anchors.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, groupby
from typing import get_args

from lxml import etree
from lxml.builder import ElementMaker

from kanhu_edition.export.citation import LICENCE_URL, Citation, ExportError, cite
from kanhu_edition.export.styles import format_citation
from kanhu_edition.text import (
    CHAPTERS,
    LANGUAGES,
    ApparatusEntry,
    Block,
    Claim,
    CruxArgument,
    Edition,
    Essay,
    Finding,
    Inline,
    Language,
    Note,
    Occurrence,
    Passage,
    Prose,
    Segment,
    Term,
    Word,
    Work,
    anchor,
    concordance,
    essays,
    paragraphs,
    wording,
)
from kanhu_edition.text.model import Confidence
from kanhu_rules import CRUXES

NAMESPACE = "http://www.tei-c.org/ns/1.0"
#: Literary Chinese, in Traditional characters.
CLASSICAL = "lzh-Hant"
PINYIN = "zh-Latn-pinyin"
# The file's own ids hold a dot, which no anchor of the edition does, so they cannot collide.
EDITOR_ID = "agent.editor"
COPY_TEXT_ID = "text.copy"

_XML = "{http://www.w3.org/XML/1998/namespace}"
_ATTRIBUTES = {"id": f"{_XML}id", "lang": f"{_XML}lang", "space": f"{_XML}space", "from_": "from"}
# Elements that hold only elements. White space anywhere else would become part of the text.
_BLOCKS = frozenset(
    {"TEI", "text", "body", "back", "div", "listApp", "app", "listBibl", "entry", "teiHeader"}
    | {"fileDesc", "titleStmt", "editionStmt", "publicationStmt", "notesStmt", "sourceDesc"}
    | {"listWit", "encodingDesc", "editorialDecl", "classDecl", "taxonomy", "profileDesc"}
    | {"langUsage", "table", "row", "list", "figure", "spanGrp"}
)

Element = etree._Element
Content = str | Element
#: Content, after its start and its end in the edited text.
_Piece = tuple[int, int, Content]


_element = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})


def tag(name: str, /, *content: Content, **attributes: str | None) -> Element:
    """An element. Empty strings and attributes are left out; id, lang and space are XML's own."""
    given = {_ATTRIBUTES.get(key, key): value for key, value in attributes.items() if value}
    element: Element = _element(name, given, *(item for item in content if item != ""))
    return element


def pointers(ids: Iterable[str]) -> str:
    """The value of an attribute that points to these ids of the edition."""
    # An apparatus entry, whose id alone has two dots, keeps them.
    return " ".join(f"#{id if id.count('.') > 1 else anchor(id)}" for id in ids)


def confidence_id(level: str) -> str:
    return f"confidence.{level}"


def witness_id(witness: str) -> str:
    return f"witness.{witness}"


def copy_text_id(chapter: str) -> str:
    """The id of the witness that is this chapter's copy-text."""
    return COPY_TEXT_ID if chapter in CHAPTERS else f"{COPY_TEXT_ID}.{chapter}"


def rated(level: str | None) -> str | None:
    """The value of ``ana`` for a confidence. TEI's ``cert`` has three levels, and we have five."""
    return level and f"#{confidence_id(level)}"


@dataclass(frozen=True)
class Writer:
    """Writes an edition's prose in one language."""

    edition: Edition
    lang: Language

    @property
    def words(self) -> Mapping[str, str]:
        return wording(self.lang, self.edition.folder)

    def paragraphs(self, prose: Prose) -> list[Element]:
        return [tag("p", *runs(words)) for words in paragraphs(prose, self.lang, self.edition)]

    def phrase(self, prose: Prose) -> list[Content]:
        """The prose as the content of one element."""
        content: list[Content] = []
        for words in paragraphs(prose, self.lang, self.edition):
            content += [" " if content else "", *runs(words)]
        return content


def runs(words: Iterable[Inline]) -> list[Content]:
    """Prose with its emphasis and its links."""
    return [_run(run) for run in words]


def _run(run: Inline) -> Content:
    inner = runs(run.children)
    match run.kind:
        case "emphasis" | "strong":
            return tag("hi", *inner, rend="italic" if run.kind == "emphasis" else "bold")
        case "ref" | "cite":
            return tag("ref", *inner, target=pointers([run.target]))
        case "code":
            return tag("code", run.text)
        case "copy":
            return tag("mentioned", run.text, lang=CLASSICAL)
    return run.text


def to_tei(edition: Edition, lang: Language) -> bytes:
    """The edition as TEI P5, with its commentary in ``lang``."""
    writer = Writer(edition, lang)
    root = tag(
        "TEI",
        _header(writer, cite(lang=lang, edition=edition)),
        tag("text", _body(writer), _back(writer)),
        lang=lang,
    )
    check_pointers(root)
    _indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n%b\n' % etree.tostring(root, encoding="utf-8")


def check_pointers(root: Element) -> None:
    """Refuse a pointer that names no element, or two. The schema lets both pass."""
    attributes = [item for element in root.iter() for item in element.items()]
    targets = Counter(f"#{value!s}" for key, value in attributes if str(key).endswith("}id"))
    used = {word for _, value in attributes for word in str(value).split() if word[0] == "#"}
    if broken := sorted(word for word in {*used, *targets} if targets[word] != 1):
        raise ExportError(
            "tei-pointers",
            "the TEI would hold pointers that name no single element: {pointers};"
            " correct these ids in texts/",
            pointers=", ".join(broken),
        )


def _indent(element: Element, depth: int = 0) -> None:
    if len(element) and etree.QName(element).localname in _BLOCKS:
        element.text = "\n" + "  " * (depth + 1)
        for child in element:
            child.tail = element.text
            _indent(child, depth + 1)
        element[-1].tail = "\n" + "  " * depth


def _header(writer: Writer, citation: Citation) -> Element:
    words = writer.words
    return tag(
        "teiHeader",
        tag(
            "fileDesc",
            _titles(citation),
            tag("editionStmt", tag("edition", citation.release, n=citation.version)),
            _publication(writer, citation),
            tag(
                "notesStmt",
                tag("note", words["site.honesty"], type="status"),
                tag("note", format_citation(citation), type="citation"),
            ),
            tag("sourceDesc", _witnesses(writer)),
        ),
        _encoding(writer),
        tag(
            "profileDesc",
            tag(
                "langUsage",
                *(tag("language", ident=lang) for lang in (CLASSICAL, PINYIN, *LANGUAGES)),
            ),
        ),
    )


def _titles(citation: Citation) -> Element:
    return tag(
        "titleStmt",
        tag("title", citation.book),
        tag("author", tag("persName", citation.author)),
        tag("editor", tag("orgName", citation.editor), id=EDITOR_ID),
    )


def _publication(writer: Writer, citation: Citation) -> Element:
    identifiers = {"commit": citation.commit, "reading": citation.reading, "URI": citation.url}
    identifiers["DOI"] = citation.doi
    return tag(
        "publicationStmt",
        tag("authority", citation.editor),
        tag("date", str(citation.date), when=str(citation.date)),
        *(tag("idno", value, type=kind) for kind, value in identifiers.items() if value),
        tag("availability", tag("licence", writer.words["export.licence"], target=LICENCE_URL)),
    )


def _witnesses(writer: Writer) -> Element:
    edition = writer.edition
    found_in = [f"work.{work.id}" for work in edition.works.values() if work.group == "copy-text"]
    copy_text = tag(
        "witness", writer.words["export.tei.copy-text"], id=COPY_TEXT_ID, source=pointers(found_in)
    )
    added = (
        tag("witness", *writer.phrase(chapter.source), id=copy_text_id(chapter.id))
        for chapter in edition.chapters.values()
        if chapter.source
    )
    others = (
        tag(
            "witness",
            tag("abbr", witness.siglum, type="siglum"),
            " ",
            *writer.phrase(witness.description),
            id=witness_id(witness.id),
            corresp=pointers(witness.passages),
        )
        for witness in edition.witnesses.values()
    )
    return tag("listWit", copy_text, *added, *others)


def _encoding(writer: Writer) -> Element:
    words = writer.words
    levels = (
        tag("category", tag("catDesc", words[f"site.confidence.{level}"]), id=confidence_id(level))
        for level in get_args(Confidence)
    )
    return tag(
        "encodingDesc",
        tag(
            "editorialDecl",
            tag("correction", tag("p", words["export.tei.correction"]), method="markup"),
            tag("normalization", tag("p", words["export.tei.normalization"]), method="markup"),
            tag("segmentation", tag("p", words["export.tei.words"])),
            tag("interpretation", tag("p", words["export.tei.interpretation"])),
            tag("p", words["export.tei.layers"]),
        ),
        tag("variantEncoding", method="double-end-point", location="external"),
        tag("classDecl", tag("taxonomy", *levels)),
    )


def _body(writer: Writer) -> Element:
    """The chapters, and no word that is not theirs."""
    passages = writer.edition.passages.values()
    chapters = (
        tag("div", *(_passage(p) for p in passages if p.chapter == name), type="chapter", n=name)
        for name in writer.edition.chapters
    )
    return tag("body", *chapters, lang=CLASSICAL)


def _point(passage: Passage, offset: int) -> str:
    return f"{passage.id}.at{offset}"


def _passage(passage: Passage) -> Element:
    spans: list[ApparatusEntry | Note] = [*passage.apparatus, *passage.notes]
    offsets = {offset for span in spans for offset in (span.start, span.end)}
    anchors = {offset: tag("anchor", id=_point(passage, offset)) for offset in offsets}
    pieces: list[_Piece] = []
    at = 0
    for segment in passage.segments:
        start = at
        pieces.append((at, at, anchors.pop(at, "")))  # Before a choice, and not within it.
        edited: list[_Piece] = []
        for character in segment.edited:
            edited += [(at, at, anchors.pop(at, "")), (at, at + 1, character)]
            at += 1
        if segment.kind == "same":
            pieces += edited
        elif _word_around(passage, start, at):
            pieces.append((start, at, _choice(passage, segment, [c for *_, c in edited])))
        else:
            pieces.append((start, at, _choice(passage, segment, _in_words(passage, edited))))
    return tag(
        "head" if passage.is_heading else "p",
        *_in_words(passage, pieces),
        anchors.pop(at, ""),
        id=anchor(passage.id),
        n=passage.id,
        space="preserve",
    )


def _word_id(passage: Passage, word: Word) -> str:
    return f"{passage.id}.w{word.start}"


def _word_around(passage: Passage, start: int, end: int) -> Word | None:
    """The word that holds this stretch. A point at a word's edge lies outside it."""
    around = (w for w in passage.words if w.start <= start < w.end and w.start < end <= w.end)
    return next(around, None)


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
        return tag("choice", tag("sic", *copy), tag("corr", *edited, resp=f"#{EDITOR_ID}"))
    kind = "graph" if segment.kind == "regularised" else "punctuation"
    return tag("choice", tag("orig", *copy), tag("reg", *edited, type=kind))


def _back(writer: Writer) -> Element:
    edition = writer.edition
    passages = edition.passages.values()
    entries = [_entry(writer, p, entry) for p in passages for entry in p.apparatus]
    places = concordance(edition)
    works = [_work(writer, work) for work in edition.works.values()]
    parts = {
        "apparatus": [tag("listApp", *entries)] if entries else [],
        "words": [group for p in passages if p.words for group in _glosses(p)],
        "notes": [_note(writer, p, note) for p in passages for note in p.notes],
        "claims": [_claim(writer, claim) for claim in edition.claims.values()],
        "cruxes": [_crux(writer, crux) for crux in edition.cruxes.values()],
        "findings": [_finding(writer, finding) for finding in edition.findings.values()],
        "essays": [_essay(essay) for essay in essays(edition, writer.lang)],
        "glossary": [_term(writer, term, places[term.id]) for term in edition.terms.values()],
        "bibliography": [tag("listBibl", *works)] if works else [],
    }
    divisions = (
        tag("div", tag("head", writer.words[f"export.part.{kind}"]), *content, type=kind)
        for kind, content in parts.items()
        if content
    )
    return tag("back", *_translations(writer), *divisions)


def _translations(writer: Writer) -> list[Element]:
    """Both translations; a Simplified file also has the edited text in that script."""
    edition = writer.edition
    passages = edition.passages.values()
    languages: tuple[Language, ...] = ("en", "zh-Hans" if writer.lang == "zh-Hans" else "zh-Hant")
    parts = []
    for lang in languages:
        phrase = Writer(edition, lang).phrase
        lines = (tag("p", *phrase(p.translation), corresp=pointers([p.id])) for p in passages)
        parts.append(tag("div", *lines, type="translation", lang=lang))
    if writer.lang == "zh-Hans":
        lines = (tag("p", p.hans, corresp=pointers([p.id])) for p in passages)
        parts.append(tag("div", *lines, type="simplified", lang="lzh-Hans"))
    return parts


def _glosses(passage: Passage) -> list[Element]:
    sounds, senses = [], []
    for word in passage.words:
        target, cert = f"#{_word_id(passage, word)}", "unknown" if word.is_hopeless else None
        sounds.append(tag("span", word.pinyin, target=target))
        senses.append(tag("span", word.gloss, target=target, cert=cert))
    shared = {"corresp": pointers([passage.id]), "resp": f"#{EDITOR_ID}"}
    return [
        tag("spanGrp", *sounds, type="pinyin", lang=PINYIN, **shared),
        tag("spanGrp", *senses, type="gloss", lang="en", **shared),
    ]


def _entry(writer: Writer, passage: Passage, entry: ApparatusEntry) -> Element:
    editor = f"#{EDITOR_ID}"
    readers: dict[str, dict[str, str]] = {
        "emendation": {"wit": f"#{copy_text_id(passage.chapter)}"},
        "conjecture": {"resp": editor},
        "punctuation": {},
        "parallel": {"source": pointers([f"work.{entry.source}"])},
        "witness": {"wit": f"#{witness_id(str(entry.source))}"},
    }
    lemma = tag("lem", entry.lemma, resp=editor if entry.kind == "emendation" else None)
    readings = [lemma]
    if entry.kind in readers:
        readings.append(tag("rdg", entry.reading, **readers[entry.kind]))
    return tag(
        "app",
        *readings,
        tag("note", *writer.paragraphs(entry.grounds), lang=writer.lang),
        id=entry.id,
        type=entry.kind,
        loc=passage.id,
        from_=f"#{_point(passage, entry.start)}",
        to=f"#{_point(passage, entry.end)}",
        ana=rated(entry.confidence),
        lang=CLASSICAL,
    )


def _note(writer: Writer, passage: Passage, note: Note) -> Element:
    return tag(
        "note",
        tag("label", note.lemma, lang=CLASSICAL),
        *writer.paragraphs(note.body),
        id=anchor(f"note.{note.id}"),
        type=note.kind,
        corresp=pointers([passage.id]),
        target=f"#{_point(passage, note.start)}",
        targetEnd=f"#{_point(passage, note.end)}",
        resp=f"#{EDITOR_ID}",
    )


def _claim(writer: Writer, claim: Claim) -> Element:
    return tag(
        "div",
        tag("head", *writer.phrase(claim.statement)),
        *(tag("quote", words, lang=CLASSICAL) for words in claim.words),
        *writer.paragraphs(claim.argument),
        tag("eg", claim.example, space="preserve"),
        *(tag("ab", tag("code", c, space="preserve"), type="check") for c in [claim.check] if c),
        tag("p", tag("ptr", type="cruxes", target=pointers(claim.cruxes))) if claim.cruxes else "",
        type="claim",
        subtype=claim.basis,
        id=anchor(claim.id),
        n=claim.id,
        corresp=pointers(claim.passages),
        source=pointers(f"work.{id}" for id in claim.works),
        ana=rated(claim.confidence),
    )


def _crux(writer: Writer, crux: CruxArgument) -> Element:
    declared = CRUXES[crux.id]
    options = (
        tag(
            "div",
            tag("head", *writer.phrase(option.summary)),
            *writer.paragraphs(option.evidence),
            type="option",
            subtype="default" if option.name == declared.default else None,
            id=anchor(f"{crux.id}={option.name}"),
            n=f"{crux.id}={option.name}",
        )
        for option in crux.options
    )
    return tag(
        "div",
        tag("head", *writer.phrase(crux.title)),
        *(tag("quote", words, lang=CLASSICAL) for words in crux.words),
        *writer.paragraphs(crux.question),
        *options,
        tag("div", *writer.paragraphs(crux.reason), type="reason"),
        *(tag("div", *writer.paragraphs(prose), type="set-aside") for prose in crux.set_aside),
        type="crux",
        id=anchor(crux.id),
        n=crux.id,
        corresp=pointers(declared.passages),
        ana=rated(crux.confidence),
    )


def _finding(writer: Writer, finding: Finding) -> Element:
    id = f"finding.{finding.id}"
    return tag(
        "div",
        tag("head", *writer.phrase(finding.title)),
        *writer.paragraphs(finding.statement),
        tag("eg", finding.command, space="preserve"),
        type="finding",
        id=anchor(id),
        n=id,
        corresp=pointers(finding.cruxes),
    )


def _term(writer: Writer, term: Term, places: Iterable[Occurrence]) -> Element:
    return tag(
        "entry",
        tag(
            "form",
            tag("orth", term.hant, lang=CLASSICAL),
            tag("pron", term.pinyin, lang=PINYIN),
            type="lemma",
        ),
        *(tag("form", tag("orth", name, lang=CLASSICAL), type="variant") for name in term.variants),
        tag("cit", tag("quote", term.english), type="translation", lang="en"),
        tag("def", *writer.phrase(term.definition)),
        id=anchor(f"term.{term.id}"),
        corresp=pointers(dict.fromkeys(place.passage for place in places)),
    )


def _work(writer: Writer, work: Work) -> Element:
    content = writer.phrase(work.reference)
    if work.comment:
        content += [" ", tag("note", *writer.phrase(work.comment))]
    return tag("bibl", *content, id=anchor(f"work.{work.id}"), type=work.group)


def _essay(essay: Essay) -> Element:
    open_sections: list[tuple[int, Element]] = []
    for section in essay.sections:
        division = tag(
            "div",
            tag("head", section.title),
            *map(_block, section.blocks),
            type="section" if open_sections else "essay",
            id=anchor(section.id),
            n=section.id,
        )
        while len(open_sections) > 1 and open_sections[-1][0] >= section.level:
            open_sections.pop()
        if open_sections:
            open_sections[-1][1].append(division)
        open_sections.append((section.level, division))
    return open_sections[0][1]


def _block(block: Block) -> Element:
    match block.kind:
        case "table":
            head, *body = ([tag("cell", *runs(cell)) for cell in row] for row in block.rows)
            return tag("table", tag("row", *head, role="label"), *(tag("row", *r) for r in body))
        case "definitions":
            pairs = ((tag("label", *runs(a)), tag("item", *runs(b))) for a, b in block.rows)
            return tag("list", *chain(*pairs), type="gloss")
        case "list" | "numbered":
            items = (tag("item", *runs(item)) for (item,) in block.rows)
            return tag("list", *items, rend="bulleted" if block.kind == "list" else "numbered")
        case "code":
            return tag("eg", block.code, space="preserve")
        case "figure":
            captions = (tag("p", *runs(caption)) for (caption,) in block.rows)
            return tag("figure", tag("figDesc", block.code), *captions)
    return tag("p", *runs(block.rows[0][0]))
