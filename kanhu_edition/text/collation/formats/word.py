"""A .docx, read for the text that Word shows in line with its tracked changes accepted."""

import re
import zipfile
import zlib
from io import BytesIO

from kanhu_edition.text.collation.formats import Element, name_of, parse_xml, text_of
from kanhu_edition.text.collation.results import AsideKind
from kanhu_edition.text.collation.source import (
    LARGEST_TRANSCRIPTION,
    Source,
    check_size,
    other_format,
)
from kanhu_edition.text.collation.texts import ILLEGIBLE, PLACEHOLDER
from kanhu_rules import InvalidFileError
from kanhu_rules.errors import excerpt

_LEFT_OUT: dict[str, AsideKind] = {"del": "hidden", "moveFrom": "hidden", "rt": "editorial"}
# Properties, and the second copy of a text box or a picture.
_NOT_CONTENT = {"pPr", "rPr", "Fallback"}
_PICTURES = {"drawing", "pict", "object"}
_STANDS_FOR = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "sym": ILLEGIBLE}
_HIDING = ("vanish", "strike", "dstrike")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml", "word/comments.xml")
_OTHER_PACKAGES = {
    "META-INF/container.xml": "EPUB",
    "content.xml": "OpenDocument",
    "xl/workbook.xml": "Excel",
    "ppt/presentation.xml": "PowerPoint",
}
_Switches = dict[str, bool]


def _attribute(element: Element | None, name: str) -> str:
    """Whatever its namespace, which differs between the two dialects of .docx."""
    items = () if element is None else element.items()
    return next((str(value) for key, value in items if str(key).endswith("}" + name)), "")


def _switches(owner: Element) -> _Switches:
    """Which ways of hiding text a run or a style turns on or off."""
    return {
        name_of(switch): _attribute(switch, "val") not in ("0", "false", "off")
        for switch in owner.iterfind("{*}rPr/*")
        if name_of(switch) in _HIDING
    }


class _Reader:
    def __init__(self, source: Source, styles: Element | None) -> None:
        self._source = source
        found = () if styles is None else styles.iterfind("{*}style")
        self._styles = {_attribute(style, "styleId"): style for style in found}
        self._resolved: dict[str, _Switches] = {}

    def _of_style(self, reference: Element | None) -> _Switches:
        chain: dict[str, Element] = {}
        id = _attribute(reference, "val")
        while id in self._styles and id not in chain and id not in self._resolved:
            chain[id] = self._styles[id]
            id = _attribute(chain[id].find("{*}basedOn"), "val")
        switches = self._resolved.get(id, {})
        for id, style in reversed(chain.items()):
            switches = self._resolved[id] = switches | _switches(style)
        return switches

    def _is_hidden(self, run: Element, inherited: _Switches) -> bool:
        styled = self._of_style(run.find("{*}rPr/{*}rStyle"))
        return any((inherited | styled | _switches(run)).values())

    def read(self, element: Element, inherited: _Switches) -> None:
        source, name = self._source, name_of(element)
        if name == "p":
            inherited = self._of_style(element.find("{*}pPr/{*}pStyle"))
        if name in _LEFT_OUT or (name == "r" and self._is_hidden(element, inherited)):
            source.set_aside(_LEFT_OUT.get(name, "hidden"), text_of(element))
        elif name == "t":
            source.add(element.text)
        elif name == "altChunk" and source.leniency != "untagged":
            raise zipfile.BadZipFile("part of its text is embedded in another format")
        elif name in _PICTURES and element.find(".//{*}txbxContent") is None:
            source.add(PLACEHOLDER)
        elif name == "instrText":
            # Word builds ringed and composite characters, and some ruby, as EQ fields.
            source.add(PLACEHOLDER * (element.text or "").lstrip().upper().startswith("EQ"))
        elif name not in _NOT_CONTENT:
            for child in element.iterchildren("*"):
                self.read(child, inherited)
            source.add(_STANDS_FOR.get(name))


def _part(archive: zipfile.ZipFile, part: str, name: str) -> Element:
    if archive.getinfo(part).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("unusual compression")
    with archive.open(part) as file:
        xml = file.read(LARGEST_TRANSCRIPTION + 1)
    check_size(name, xml)
    root = parse_xml(xml)
    if root.getroottree().docinfo.internalDTD is not None:
        raise zipfile.BadZipFile("it declares a DOCTYPE, which Word never does")
    return root


def _read(source: Source, archive: zipfile.ZipFile) -> None:
    parts, name = archive.namelist(), source.name
    body = next((part for part in parts if re.fullmatch(r"word/document\d*\.xml", part)), None)
    if body is None:
        kinds = (kind for part, kind in _OTHER_PACKAGES.items() if part in parts)
        raise other_format(name, next((f"{kind} (ZIP)" for kind in kinds), "ZIP"))
    styles = _part(archive, "word/styles.xml", name) if "word/styles.xml" in parts else None
    _Reader(source, styles).read(_part(archive, body, name), {})
    for part in (part for part in _NOTES if part in parts):
        for note in _part(archive, part, name).iterchildren("*"):
            source.set_aside("editorial", text_of(note))


def read_docx(source: Source, data: bytes) -> None:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            _read(source, archive)
    except InvalidFileError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
        SyntaxError,
    ) as error:
        raise InvalidFileError(
            "transcription-docx",
            "{path} cannot be read as .docx ({cause}); save it again, or as plain text",
            path=source.name,
            cause=excerpt(error),
        ) from None
