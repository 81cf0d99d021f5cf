"""TEI's elements, ids and pointers, and the edition's prose in them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from lxml import etree
from lxml.builder import ElementMaker

from kanhu_edition.export.citation import ExportError
from kanhu_edition.text import (
    CHAPTERS,
    Edition,
    Inline,
    Language,
    Prose,
    anchor,
    paragraphs,
    wording,
)

NAMESPACE = "http://www.tei-c.org/ns/1.0"
#: Literary Chinese, in Traditional characters.
CLASSICAL = "lzh-Hant"
PINYIN = "zh-Latn-pinyin"
# The file's own ids hold a dot, which no anchor of the edition does, so they cannot collide.
EDITOR_ID = "agent.editor"
COPY_TEXT_ID = "text.copy"
#: The value of ``resp`` on whatever is the editor's.
OURS = f"#{EDITOR_ID}"

_XML = "{http://www.w3.org/XML/1998/namespace}"
XML_LANG = f"{_XML}lang"
_ATTRIBUTES = {"id": f"{_XML}id", "lang": XML_LANG, "space": f"{_XML}space", "from_": "from"}
# Elements that hold only elements. White space anywhere else would become part of the text.
_BLOCKS = frozenset(
    {"TEI", "text", "body", "back", "div", "listApp", "app", "listBibl", "entry", "teiHeader"}
    | {"fileDesc", "titleStmt", "editionStmt", "publicationStmt", "notesStmt", "sourceDesc"}
    | {"listWit", "encodingDesc", "editorialDecl", "classDecl", "taxonomy", "profileDesc"}
    | {"langUsage", "table", "row", "list", "figure", "spanGrp", "refsDecl"}
)

Element = etree._Element
Content = str | Element

_element = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})


def tag(name: str, /, *content: Content, **attributes: str | None) -> Element:
    """An element. Empty strings and attributes are left out; id, lang and space are XML's own."""
    given = {_ATTRIBUTES.get(key, key): value for key, value in attributes.items() if value}
    element: Element = _element(name, given, *(item for item in content if item != ""))
    return element


def named(id: str) -> dict[str, str]:
    """The attributes of an entry's own element: its anchor, and its id as it is cited."""
    return {"id": anchor(id), "n": id}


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


def check_pointers(root: Element) -> None:
    """Refuse a pointer that names no element, or two. The schema lets both pass."""
    attributes = [item for element in root.iter() for item in element.items()]
    targets = Counter(f"#{value!s}" for key, value in attributes if str(key).endswith("}id"))
    values = (re.sub(r"#range\((.+?),(.+?)\)", r"#\1 #\2", str(value)) for _, value in attributes)
    used = {word for value in values for word in value.split() if word[0] == "#"}
    if broken := sorted(word for word in {*used, *targets} if targets[word] != 1):
        raise ExportError(
            "tei-pointers",
            "the TEI would hold pointers that name no single element: {pointers};"
            " correct these ids in texts/",
            pointers=", ".join(broken),
        )


def indent(element: Element, depth: int = 0) -> None:
    if len(element) and etree.QName(element).localname in _BLOCKS:
        element.text = "\n" + "  " * (depth + 1)
        for child in element:
            child.tail = element.text
            indent(child, depth + 1)
        element[-1].tail = "\n" + "  " * depth
