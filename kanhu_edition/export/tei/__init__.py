"""The edition as TEI P5: the header, Pan's text in both layers, and the back matter."""

from collections.abc import Iterable
from itertools import chain
from typing import get_args

from lxml import etree

from kanhu_edition.export.citation import LICENCE_URL, Citation, cite
from kanhu_edition.export.styles import format_citation
from kanhu_edition.export.tei.elements import (
    CLASSICAL,
    COPY_TEXT_ID,
    EDITOR_ID,
    OURS,
    PINYIN,
    XML_LANG,
    Content,
    Element,
    Writer,
    check_pointers,
    confidence_id,
    copy_text_id,
    indent,
    named,
    pointers,
    rated,
    runs,
    tag,
    witness_id,
)
from kanhu_edition.export.tei.text import apparatus_entry, body, glosses, range_of
from kanhu_edition.text import (
    Block,
    Claim,
    CruxArgument,
    Edition,
    Essay,
    Finding,
    Language,
    Note,
    Occurrence,
    Passage,
    Span,
    Term,
    Work,
    concordance,
    essays,
)
from kanhu_edition.text.model import Confidence
from kanhu_rules import CRUXES


def to_tei(edition: Edition, lang: Language) -> bytes:
    """The edition as TEI P5, with its commentary in ``lang``."""
    writer = Writer(edition, lang)
    text = tag("text", body(writer), _back(writer))
    languages = dict.fromkeys([lang, *(each.get(XML_LANG) for each in text.iter())])
    header = _header(writer, cite(lang=lang, edition=edition), filter(None, languages))
    root = tag("TEI", header, text, lang=lang)
    check_pointers(root)
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n%b\n' % etree.tostring(root, encoding="utf-8")


def _header(writer: Writer, citation: Citation, languages: Iterable[str]) -> Element:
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
        tag("profileDesc", tag("langUsage", *(tag("language", ident=each) for each in languages))),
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
            tag("punctuation", tag("p", words["export.tei.punctuation"]), marks="all"),
            tag("segmentation", tag("p", words["export.tei.words"])),
            tag("interpretation", tag("p", words["export.tei.interpretation"])),
            tag("p", words["export.tei.layers"]),
        ),
        tag("refsDecl", tag("citeStructure", unit="passage", match="//body/div/*", use="@n")),
        tag("variantEncoding", method="double-end-point", location="external"),
        tag("classDecl", tag("taxonomy", *levels, id="taxonomy.confidence")),
    )


def _back(writer: Writer) -> Element:
    edition = writer.edition
    entries = [apparatus_entry(writer, *each) for each in edition.apparatus.values()]
    places = concordance(edition)
    works = [_work(writer, work) for work in edition.works.values()]
    parts = {
        "apparatus": [tag("listApp", *entries)] if entries else [],
        "words": [group for p in edition.passages.values() if p.words for group in glosses(p)],
        "notes": [_note(writer, *each) for each in edition.notes.values()],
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
        parts.append(tag("div", *lines, type="translation", lang=lang, resp=OURS))
    if writer.lang == "zh-Hans":
        lines = (tag("p", p.hans, corresp=pointers([p.id])) for p in passages)
        parts.append(tag("div", *lines, type="simplified", lang="lzh-Hans"))
    return parts


def _note(writer: Writer, passage: Passage, note: Note) -> Element:
    return tag(
        "note",
        tag("label", note.lemma, lang=CLASSICAL),
        *writer.paragraphs(note.body),
        **named(f"note.{note.id}"),
        type=note.kind,
        corresp=pointers([passage.id]),
        target=range_of(passage, note),
        anchored="false",  # The copy-text has no sign of it.
        resp=OURS,
    )


def _resting_on(writer: Writer, spans: Iterable[Span]) -> Content:
    target = " ".join(range_of(writer.edition.passages[span.passage], span) for span in spans)
    return tag("p", tag("ptr", type="words", target=target)) if target else ""


def _claim(writer: Writer, claim: Claim) -> Element:
    return tag(
        "div",
        tag("head", *writer.phrase(claim.statement)),
        *(tag("quote", words, lang=CLASSICAL) for words in claim.words),
        _resting_on(writer, claim.spans),
        *writer.paragraphs(claim.argument),
        tag("eg", claim.example, space="preserve"),
        *(tag("ab", tag("code", c, space="preserve"), type="check") for c in [claim.check] if c),
        tag("p", tag("ptr", type="cruxes", target=pointers(claim.cruxes))) if claim.cruxes else "",
        type="claim",
        subtype=claim.basis,
        **named(claim.id),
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
            **named(f"{crux.id}={option.name}"),
        )
        for option in crux.options
    )
    return tag(
        "div",
        tag("head", *writer.phrase(crux.title)),
        *(tag("quote", words, lang=CLASSICAL) for words in crux.words),
        _resting_on(writer, crux.spans),
        *writer.paragraphs(crux.question),
        *options,
        tag("div", *writer.paragraphs(crux.reason), type="reason"),
        *(tag("div", *writer.paragraphs(prose), type="set-aside") for prose in crux.set_aside),
        type="crux",
        **named(crux.id),
        corresp=pointers(declared.passages),
        ana=rated(crux.confidence),
    )


def _finding(writer: Writer, finding: Finding) -> Element:
    return tag(
        "div",
        tag("head", *writer.phrase(finding.title)),
        *writer.paragraphs(finding.statement),
        tag("eg", finding.command, space="preserve"),
        type="finding",
        **named(f"finding.{finding.id}"),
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
        **named(f"term.{term.id}"),
        corresp=pointers(dict.fromkeys(place.passage for place in places)),
    )


def _work(writer: Writer, work: Work) -> Element:
    content = writer.phrase(work.reference)
    if work.comment:
        content += [" ", tag("note", *writer.phrase(work.comment))]
    return tag("bibl", *content, **named(f"work.{work.id}"), type=work.group)


def _essay(essay: Essay) -> Element:
    open_sections: list[tuple[int, Element]] = []
    for section in essay.sections:
        division = tag(
            "div",
            tag("head", section.title),
            *map(_block, section.blocks),
            type="section" if open_sections else "essay",
            **named(section.id),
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
            head, *rest = ([tag("cell", *runs(cell)) for cell in row] for row in block.rows)
            return tag("table", tag("row", *head, role="label"), *(tag("row", *r) for r in rest))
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
            return tag("figure", tag("ab", tag("code", block.code), type="directive"), *captions)
    return tag("p", *runs(block.rows[0][0]))
