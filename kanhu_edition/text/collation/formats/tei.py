"""TEI, whole or a fragment, read for what its source has and not what its editor made of it."""

import re
from collections.abc import Callable

from lxml import etree

from kanhu_edition.text.collation.formats import (
    MILESTONES,
    Element,
    is_empty,
    leave_out,
    line_of,
    name_of,
    parse_xml,
    read_content,
    read_element,
    text_of,
    tops_of,
)
from kanhu_edition.text.collation.results import AsideKind
from kanhu_edition.text.collation.source import Source
from kanhu_edition.text.collation.texts import ILLEGIBLE, PARAGRAPH, PLACEHOLDER
from kanhu_rules import InvalidFileError
from kanhu_rules.errors import excerpt
from kanhu_rules.files import located

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_OUR_EDITOR = "agent.editor"
_LEFT_OUT: dict[str, AsideKind] = {
    **dict.fromkeys(("teiHeader", "facsimile", "standOff", "listApp", "listWit"), "editorial"),
    **dict.fromkeys(("witDetail", "wit", "index", "desc", "figDesc", "rt", "mulu"), "editorial"),
    "fw": "furniture",
    "metamark": "furniture",
    "del": "hidden",
}
_SUPPLIED = {"supplied", "corr", "reg", "expan", "ex"}
_BLANKS = {"graphic", "figure", "space", "include"}
_BLOCKS = {"p", "ab", "head", "l", "line", "item", "cell", "div", "lb", "trailer", "byline"}
_OTHERS = """
    text front body back div1 div2 div3 lg list table row label opener closer signed pb anchor
    quote q said cit bibl title author name persName placeName date num term gloss foreign ref
    emph hi seg s w c pc ruby rb g choice sic orig abbr app lem rdg rdgGrp note
    add subst surplus gap unclear damage
"""
#: In lower case, the elements that are taken for TEI's in a fragment that does not say it is TEI.
#: Not ``line``, which OCR programs use too.
ELEMENTS = {
    name.lower() for name in (*_LEFT_OUT, *_SUPPLIED, *_BLANKS, *_BLOCKS, *_OTHERS.split())
} - {"line"}
_INLINE = re.compile("inline|interlinear")
_KANRIPO = re.compile(r"<(?=pb:)|&(?=KR\d+;)")


def _parsed(name: str, text: str) -> Element:
    xml = text.lstrip()
    if xml.startswith(("<?xml", "<!DOCTYPE")):
        # Nothing may stand before the declaration, so blank lines there are moved after it.
        xml = xml.replace(">", ">" + "\n" * text.count("\n", 0, len(text) - len(xml)), 1)
    elif not re.search(r"<\?xml|<!DOCTYPE", xml):
        xml = f"<fragment>{text}</fragment>"
    xml = _KANRIPO.sub(lambda match: f"&#{ord(match[0])};", xml)
    try:
        return parse_xml(xml.encode(errors="replace"), "utf-8")
    except etree.XMLSyntaxError as error:
        with located(name, error.lineno or 1):
            raise InvalidFileError(
                "transcription-xml",
                "this is not well-formed XML ({cause}); mend it, or take out the tags",
                cause=excerpt(re.sub(r",? line \d+, column \d+$", "", error.msg).strip()),
            ) from None


def _is_editors(reading: Element) -> bool:
    """Whether a lemma or reading has no witness behind it. CBETA counts itself as one."""
    witnesses = reading.get("wit", "").split()
    return witnesses == ["#wit.cbeta"] or (not witnesses and "resp" in reading.attrib)


def _own_reading(app: Element) -> Element | None:
    """The lemma, unless it is a conjecture; then the one witness's reading, if there is but one."""
    readings = [e for child in app for e in (child if name_of(child) == "rdgGrp" else [child])]
    attested = [e for e in readings if name_of(e) in ("lem", "rdg") and not _is_editors(e)]
    lemmas = [e for e in attested if name_of(e) == "lem"]
    return next(iter(lemmas or (attested if len(attested) == 1 else [])), None)


class _Reader:
    def __init__(self, source: Source, root: Element) -> None:
        self._source = source
        source.is_edition = any(
            editor.get(_XML_ID) == _OUR_EDITOR and "Kanhu Edition" in text_of(editor)
            for editor in root.iter("{*}editor")
        )
        self._special: dict[str, Callable[[Element], None]] = {
            "choice": self._choice,
            "app": self._app,
            "anchor": self._anchor,
            "note": self._note,
            "gap": self._gap,
            "pb": self._page,
            **dict.fromkeys(("g", "unclear", "damage"), self._glyph),
        }
        #: Entries that stand apart from the text, and point at an editor's words in it.
        self._emended = {
            app.get("from", "").lstrip("#"): app
            for app in root.iter("{*}app")
            if "to" in app.attrib and not source.is_edition
            if any(map(_is_editors, app.iterchildren("{*}lem")))
        }

    def read(self, element: Element) -> None:
        source, name = self._source, name_of(element)
        if name == "back" and source.is_edition:
            leave_out(source, "editorial", element)
        elif name in _LEFT_OUT:
            leave_out(source, _LEFT_OUT[name], element)
        elif name in _SUPPLIED or name in _BLANKS:
            leave_out(source, "editorial", element)
            source.add("" if "omit" in element.get("reason", "") else PLACEHOLDER)
        elif name in _BLOCKS:
            source.add(PARAGRAPH)
            self._content(element)
            source.add(PARAGRAPH)
        elif name in self._special:
            self._special[name](element)
        else:
            self._content(element)
            source.add(PLACEHOLDER * (is_empty(element) and name not in MILESTONES))

    def _content(self, element: Element) -> None:
        read_content(self._source, element, self.read)

    def _one_of(self, element: Element, chosen: Element | None) -> None:
        def read(child: Element) -> None:
            if child is chosen:
                self._content(child)
            elif name_of(child) == "rdgGrp":
                read_content(self._source, child, read)
            elif not self._source.is_edition:
                leave_out(self._source, "editorial", child)

        read_content(self._source, element, read)
        self._source.add(PLACEHOLDER if chosen is None else "")

    def _choice(self, choice: Element) -> None:
        children = list(choice.iterchildren("*"))
        # Our export holds two layers, and it is the edited one that a witness is compared with.
        ours = [
            child
            for child in children
            if child.get("resp") == f"#{_OUR_EDITOR}"
            or child.get("type") in ("graph", "punctuation")
            if self._source.is_edition
        ]
        theirs = [child for child in children if name_of(child) in ("sic", "orig", "abbr")]
        self._one_of(choice, next(iter(ours or theirs), None))

    def _app(self, app: Element) -> None:
        if "from" in app.attrib:
            leave_out(self._source, "editorial", app)
        else:
            self._one_of(app, _own_reading(app))

    def _anchor(self, anchor: Element) -> None:
        app = self._emended.get(anchor.get(_XML_ID, ""))
        if app is None:
            self._content(anchor)
            return
        end = anchor.getnext()
        if end is None or f"#{end.get(_XML_ID)}" != app.get("to"):
            with located(self._source.name, line_of(anchor)):
                raise InvalidFileError(
                    "transcription-lemma",
                    "an editor's lemma here has markup within it, so the source's reading cannot "
                    "be put back; write it as <choice><sic/><corr/></choice>",
                )
        reading = _own_reading(app)
        self._source.add(PLACEHOLDER if reading is None else "".join(text_of(reading).split()))
        anchor.tail = "\n" * (anchor.tail or "").count("\n")

    def _note(self, note: Element) -> None:
        is_inline = _INLINE.search(note.get("place", "")) or note.get("type") == "authorial"
        if "resp" not in note.attrib and (is_inline or self._source.is_source_note(text_of(note))):
            is_bare = not text_of(note).lstrip().startswith(("(", "（"))
            self._source.add("（" * is_bare)
            self._content(note)
            self._source.add("）" * is_bare)
        else:
            leave_out(self._source, "editorial", note)

    def _gap(self, gap: Element) -> None:
        leave_out(self._source, "editorial", gap)
        size = gap.get("quantity") or gap.get("extent", "")
        counted = re.fullmatch("[1-9][0-9]?", size) and gap.get("unit", "char").startswith("char")
        self._source.add(ILLEGIBLE * (int(size) if counted else 1))

    def _glyph(self, element: Element) -> None:
        self._content(element)
        self._source.add(ILLEGIBLE * is_empty(element))

    def _page(self, pb: Element) -> None:
        if page := re.sub(r"[^\w.-]+", "-", pb.get("n", ""))[:80]:
            self._source.add(f"<pb:{page}>")
        self._content(pb)


def read_tei(source: Source, text: str) -> None:
    root = _parsed(source.name, text)
    reader = _Reader(source, root)
    for top in tops_of(root):
        read_element(source, top, reader.read)
