"""HTML, read for the text that a browser shows in line. Style sheets are not applied."""

import re
from functools import partial
from typing import NoReturn

from lxml import etree
from lxml.html import defs

from kanhu_edition.text.collation.formats import (
    MILESTONES,
    Element,
    is_empty,
    leave_out,
    read_content,
    read_element,
    tops_of,
)
from kanhu_edition.text.collation.results import AsideKind
from kanhu_edition.text.collation.source import Source
from kanhu_edition.text.collation.texts import PARAGRAPH, PLACEHOLDER
from kanhu_rules import InvalidFileError
from kanhu_rules.errors import excerpt
from kanhu_rules.files import located

#: Elements whose content is not the text, in wikitext as in HTML.
LEFT_OUT: dict[str, AsideKind] = {
    **dict.fromkeys(("title", "nav", "button", "select", "noinclude"), "furniture"),
    **dict.fromkeys(("script", "style", "template", "del", "s", "strike"), "hidden"),
    **dict.fromkeys(("rt", "rp", "ref", "references"), "editorial"),
}
#: HTML's elements, and those that wikitext adds.
ELEMENTS = {
    *defs.tags,
    *LEFT_OUT,
    "main",
    "nobr",
    "rb",
    "poem",
    "nowiki",
    "onlyinclude",
    "includeonly",
}
#: An inline style that hides its text or strikes it out.
HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden|line-through", re.IGNORECASE)

# MediaWiki's and Wikisource's classes, and the usual one for words that only a screen reader says.
_CLASSES: dict[str, AsideKind] = {
    **dict.fromkeys(("mw-editsection", "ws-noexport", "sr-only"), "furniture"),
    **dict.fromkeys(("reference", "references", "variant-tooltip"), "editorial"),
}
# Put after the text, where anything left open will swallow it.
_END = "end-of-file"
_PICTURES = {"img", "svg", "object", "canvas"}
_BLOCKS = re.compile("p|div|br|h[1-6]|li|d[dt]|t[dh]|pre|blockquote|section|article")


def _reason_to_leave_out(element: Element) -> AsideKind | None:
    if "hidden" in element.attrib or HIDING_STYLE.search(element.get("style", "")):
        return "hidden"
    by_class = (_CLASSES[name] for name in element.get("class", "").split() if name in _CLASSES)
    return next(by_class, LEFT_OUT.get(element.tag))


def _may_be_a_glyph(element: Element) -> bool:
    """An empty element, which a style sheet may fill with a picture."""
    is_drawn = element.tag not in defs.tags or {"class", "style"} & set(element.keys())
    return bool(is_drawn) and is_empty(element) and element.tag not in (*MILESTONES, _END)


def _read(source: Source, element: Element) -> None:
    if kind := _reason_to_leave_out(element):
        leave_out(source, kind, element)
    elif element.tag in _PICTURES:
        leave_out(source, "editorial", element)
        source.add(PLACEHOLDER)
    else:
        edge = PARAGRAPH if _BLOCKS.fullmatch(element.tag) else ""
        source.add(edge)
        read_content(source, element, partial(_read, source))
        source.add(edge or PLACEHOLDER * _may_be_a_glyph(element))


def _unreadable(source: Source, line: int, cause: str) -> NoReturn:
    with located(source.name, line):
        raise InvalidFileError(
            "transcription-html",
            "this HTML cannot be read to its end ({cause}); close any tag or comment that is left "
            "open, or save the page as plain text",
            cause=excerpt(cause),
        )


def read_html(source: Source, text: str) -> None:
    parser = etree.HTMLParser(encoding="utf-8")
    marked = text.replace("<pb:", "&lt;pb:") + f"<{_END}>"  # Kanripo's page marks are no tags.
    root = etree.fromstring(marked.encode(errors="replace"), parser)
    # The parser mends what a browser would, but at its limits it stops and keeps what it has.
    for error in parser.error_log.filter_from_fatals():
        _unreadable(source, error.line, error.message.partition(",")[0].strip())
    tops = [] if root is None else tops_of(root)
    if not any(True for top in tops for _ in top.iter(_END)):
        _unreadable(source, text.count("\n", 0, text.rfind("<")) + 1, text[text.rfind("<") :][:20])
    for top in tops:
        read_element(source, top, partial(_read, source))
