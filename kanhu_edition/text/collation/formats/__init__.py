"""One reader to a format, and here what those of XML and HTML share.

Each writes what the source has, and sets aside what an editor added.
"""

from collections.abc import Callable
from typing import cast

from lxml import etree

from kanhu_edition.text.collation.results import AsideKind
from kanhu_edition.text.collation.source import Source
from kanhu_edition.text.collation.texts import ILLEGIBLE

Element = etree._Element
#: Empty elements that mark a place. Any other may stand for a character.
MILESTONES = {"lb", "cb", "pb", "milestone", "anchor", "ptr", "handShift", "a", "wbr"}


def parse_xml(xml: bytes, encoding: str | None = None) -> Element:
    """With no entity expanded and nothing fetched. libxml2 refuses more than 256 levels."""
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities=False, no_network=True, load_dtd=False
    )
    return etree.fromstring(xml, parser)


def tops_of(root: Element) -> list[Element]:
    """The root with the comments around it and, in HTML, whatever follows </html>."""
    return [*reversed(list(root.itersiblings(preceding=True))), root, *root.itersiblings()]


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def line_of(element: Element) -> int:
    return cast(int | None, element.sourceline) or 1


def text_of(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def is_empty(element: Element) -> bool:
    return not (len(element) or (element.text or "").strip())


def leave_out(source: Source, kind: AsideKind, element: Element) -> None:
    text = "".join((e.text or "") + (e.tail or "") * (e is not element) for e in element.iter())
    source.set_aside(kind, text)
    source.add("\n" * text.count("\n"))


def read_element(source: Source, element: Element, read: Callable[[Element], None]) -> None:
    """``read`` an element on its line of the file; a comment or an entity is dealt with here."""
    if isinstance(element.tag, str):
        source.go_to_line(line_of(element))
        # A tag that lacks its ">" or a quotation mark takes in the words after it.
        attributes = (f"{key!s}{value!s}" for key, value in element.items() if key != "n")
        source.set_aside("hidden", element.tag + "".join(attributes))
        read(element)
    elif isinstance(element, etree._Entity):
        leave_out(source, "hidden", element)
        source.add(ILLEGIBLE)
    else:
        leave_out(source, "hidden", element)


def read_content(source: Source, element: Element, read: Callable[[Element], None]) -> None:
    """The element's text, with each child as ``read`` takes it."""
    source.add(element.text)
    for child in element:
        read_element(source, child, read)
        source.add(child.tail)
