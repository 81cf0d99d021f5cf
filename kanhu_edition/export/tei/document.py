"""The whole TEI file, laid out for reading and checked."""

from collections import Counter

from lxml import etree

from kanhu_edition.export.citation import ExportError, cite
from kanhu_edition.export.tei import commentary, text
from kanhu_edition.export.tei.essays import essay_division
from kanhu_edition.export.tei.header import header
from kanhu_edition.export.tei.markup import Element, Writer, tag
from kanhu_edition.text import Edition, Language

# Elements that hold only elements. White space anywhere else would become part of the text.
_BLOCKS = frozenset(
    {"TEI", "text", "body", "back", "div", "listApp", "app", "listBibl", "entry", "teiHeader"}
    | {"fileDesc", "titleStmt", "editionStmt", "publicationStmt", "notesStmt", "sourceDesc"}
    | {"listWit", "encodingDesc", "editorialDecl", "classDecl", "taxonomy", "profileDesc"}
    | {"langUsage", "table", "row", "list", "figure"}
)


def to_tei(edition: Edition, lang: Language) -> bytes:
    """The edition as TEI P5, with its commentary in ``lang``."""
    writer = Writer(edition, lang)
    back = tag(
        "back",
        *commentary.translations(writer),
        *text.apparatus(writer),
        *text.notes(writer),
        *commentary.arguments(writer),
        *essay_division(writer),
        *commentary.reference(writer),
    )
    root = tag(
        "TEI",
        header(writer, cite(lang=lang, edition=edition)),
        tag("text", text.body(writer), back),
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
