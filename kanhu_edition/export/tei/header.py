"""The TEI header: what the file is, what it rests on, and how it is encoded."""

from typing import get_args

from kanhu_edition.export.citation import LICENCE_URL, Citation
from kanhu_edition.export.styles import format_citation
from kanhu_edition.export.tei.markup import (
    CLASSICAL,
    COPY_TEXT_ID,
    EDITOR_ID,
    Element,
    Writer,
    confidence_id,
    copy_text_id,
    pointers,
    tag,
    witness_id,
)
from kanhu_edition.text import LANGUAGES
from kanhu_edition.text.model import Confidence


def header(writer: Writer, citation: Citation) -> Element:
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
            tag("langUsage", *(tag("language", ident=lang) for lang in (CLASSICAL, *LANGUAGES))),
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
        tag(
            "category",
            tag("catDesc", words[f"site.confidence.{level}"]),
            id=confidence_id(level),
        )
        for level in get_args(Confidence)
    )
    return tag(
        "encodingDesc",
        tag(
            "editorialDecl",
            tag("correction", tag("p", words["export.tei.correction"]), method="markup"),
            tag("normalization", tag("p", words["export.tei.normalization"]), method="markup"),
            tag("interpretation", tag("p", words["export.tei.interpretation"])),
            tag("p", words["export.tei.layers"]),
        ),
        tag("variantEncoding", method="double-end-point", location="external"),
        tag("classDecl", tag("taxonomy", *levels)),
    )
