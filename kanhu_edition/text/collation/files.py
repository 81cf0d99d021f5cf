"""Reading a transcription as people save it: its encoding, and then its format."""

import re
from collections.abc import Callable

from kanhu_edition.text.collation.source import (
    LARGEST_TRANSCRIPTION,
    Source,
    check_size,
    other_format,
)
from kanhu_rules import InvalidFileError
from kanhu_rules.errors import excerpt
from kanhu_rules.files import located, read_bytes

DOCX = ".docx"
#: The codecs that are recognised unasked, and what the report calls them.
ENCODINGS = {
    "utf_8": "UTF-8",
    **dict.fromkeys(("utf_16", "utf_16_le", "utf_16_be"), "UTF-16"),
    **dict.fromkeys(("utf_32", "utf_32_le", "utf_32_be"), "UTF-32"),
    "gb18030": "GB18030",
    **dict.fromkeys(("cp950", "big5hkscs"), "Big5"),
    **dict.fromkeys(("cp932", "shift_jis_2004"), "Shift-JIS"),
    "euc_jis_2004": "EUC-JP",
    "iso2022_jp_2": "ISO-2022-JP",
    "cp949": "CP949",
}
_OTHER_FORMATS = {
    b"%PDF-": "PDF",
    b"\xd0\xcf\x11\xe0": "Word 97 (.doc)",
    b"{\\rtf": "RTF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"II*\x00": "TIFF",
    b"MM\x00*": "TIFF",
    b"AT&TFORM": "DjVu",
    b"\x1f\x8b": "gzip",
    b"Rar!\x1a": "RAR",
    b"7z\xbc\xaf": "7-Zip",
    b"bplist00": "Web Archive",
}
_OTHER_TEXT_FORMATS = {
    "Word XML": r"<(?:w:wordDocument|w:document|pkg:package)\b",
    "OpenDocument": r"<office:document",
    "MediaWiki XML": r"<mediawiki\b",
    "MHTML": r"(?m)^Content-Type: multipart/related",
    "PAGE XML": r"PcGts[\s>]",
    "ALTO": r"<alto[\s>:]",
    "ABBYY FineReader XML": r"<document\s[^<>]{0,500}abbyy\.com/",
    # Other hOCR is a page like any other, but these classes hold the rivals for each character.
    "hOCR with alternative readings": r"""class=["']ocrx?_(?:cinfo|glyph|symbol)""",
}
# Saving a file twice through Windows can leave more than one CR before each LF.
_LINE_END = re.compile(r"\r{0,3}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_PAGE = re.compile(r"<(?:!doctype\s+html|html)\b", re.IGNORECASE)
_ROOT = re.compile(
    r"(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*+(?:\[.*?\]\s*)?>)*+"
    r"<(?!pb:)(?:(?P<prefix>[\w.-]+):)?(?P<name>[^\W\d][\w.-]*)(?P<attributes>[\s/][^<>]*)?>",
    re.DOTALL | re.IGNORECASE,
)
_END_TAG = re.compile(r"</(?:[\w.-]+:)?([\w.-]+)\s*>")
_DECLARATION = re.compile(r"\s*<\?xml")
_TEI = re.compile(
    r"<(?:tei:)?(?:TEI|choice|sic|corr|orig|reg|app|lem|rdg|gap|supplied|unclear|damage|note"
    r"|g|graphic|space|fw|ex|expan|add)[\s/>.]"
)
_WIKITEXT = re.compile(r"\{\{[^{}]{1,200}[|}]|\[\[[^][]{1,200}\]\]|-\{|<(?:ref|poem|onlyinclude)\b")
_TAG = re.compile(
    r"</[A-Za-z]\w*>|<(?:br|img|p)[\s/>]|<[A-Za-z]\w*(?: [^<>]{0,200})?/>|<!--", re.IGNORECASE
)

_ANY_TAG = re.compile(r"<(?!pb:)/?[A-Za-z][^<>\n]{0,200}>")


def read_file(source: Source, encoding: str | None) -> tuple[str, str]:
    """The text of the source's file, and the name of its encoding, or else ".docx"."""
    data = read_bytes(source.name, LARGEST_TRANSCRIPTION + 1)
    check_size(source.name, data)
    if data.startswith(b"PK\x03\x04"):
        from kanhu_edition.text.collation.formats.word import read_docx

        read_docx(source, data)
        return source.take(), DOCX
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise other_format(source.name, kind)
    if encoding is None:
        encoding = _detected_encoding(source.name, data)
    return _decoded(source.name, data, encoding), ENCODINGS.get(encoding, excerpt(encoding))


def read_markup(source: Source, text: str) -> tuple[str, str | None]:
    """The text without its markup and with plain line ends, and the name of that markup."""
    text = _LINE_END.sub("\n", text.strip("\ufeff\x1a"))
    if source.leniency == "untagged":
        return _ANY_TAG.sub("", text), None
    for kind, sign in _OTHER_TEXT_FORMATS.items():
        if re.search(sign, text):
            raise other_format(source.name, kind)
    markup, read = _reader(source, text)
    try:
        read(source, text)
    except RecursionError:
        raise InvalidFileError(
            "transcription-depth",
            "{path} has its markup nested too deeply; save it as plain text",
            path=source.name,
        ) from None
    return source.take(), markup


def _is_declared_tei(source: Source, text: str) -> bool:
    """Whether the text begins as TEI. XML of any other kind but HTML is refused.

    Its elements may hold two readings of one line, and nothing tells us which is the source's.
    """
    root, is_xml = _ROOT.match(text), bool(_DECLARATION.match(text))
    if root is None:
        return is_xml
    if root["name"].lower() == "html" or re.search(r"(?i)<!doctype\s+html", root[0]):
        return False
    xmlns = f"xmlns:{root['prefix']}" if root["prefix"] else "xmlns"
    found = re.search(rf"""\s{re.escape(xmlns)}\s*=\s*["']([^"']+)""", root["attributes"] or "")
    namespace = found[1] if found else ""
    if "tei-c.org/" in namespace or root["name"].lower() in ("tei", "tei.2", "teicorpus"):
        return True
    from kanhu_edition.text.collation.formats import tei, web

    known = tei.ELEMENTS if is_xml else tei.ELEMENTS | web.ELEMENTS
    strange = [tag for tag in _END_TAG.findall(text) if tag.lower() not in known]
    if namespace and not namespace.endswith("/xhtml"):
        strange.append(root["name"])
    if strange and source.leniency != "any-xml":
        raise InvalidFileError(
            "transcription-not-tei",
            "{path} is XML with the element <{element}>, and is neither TEI nor HTML; save one "
            "reading of it as plain text or, if it is part of a TEI document, enclose it in <TEI>",
            path=source.name,
            element=excerpt(strange[-1]),
        )
    return is_xml


def _reader(source: Source, text: str) -> tuple[str | None, Callable[[Source, str], None]]:
    # The readers are imported here, since most commands need none and should start quickly.
    is_page = _PAGE.search(text)
    if _is_declared_tei(source, text) or (not is_page and _TEI.search(text)):
        from kanhu_edition.text.collation.formats.tei import read_tei

        return "TEI", read_tei
    if not is_page and _WIKITEXT.search(text):
        from kanhu_edition.text.collation.formats.wikitext import read_wikitext

        return "MediaWiki", read_wikitext
    if is_page or _TAG.search(text):
        from kanhu_edition.text.collation.formats.web import read_html

        return "HTML", read_html
    return None, Source.add


def _detected_encoding(name: str, data: bytes) -> str:
    from charset_normalizer import from_bytes

    # At the usual threshold, a line of classical Chinese is too unusual to be taken for text.
    match = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=1).best()
    if match is None:
        raise InvalidFileError(
            "transcription-encoding",
            "{path} is damaged, or in an encoding that is not recognised; name its encoding, as "
            "in --encoding utf-8, and any damaged line will be shown",
            path=name,
        )
    return match.encoding


def _decoded(name: str, data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, errors="replace")
        with located(name, len(_LINE_END.findall(before)) + 1):
            raise InvalidFileError(
                "transcription-bytes",
                "the bytes {bytes} are not {encoding}; mend that place, or name another encoding",
                encoding=excerpt(encoding),
                bytes=data[error.start : error.end].hex(" "),
            ) from None
    except (LookupError, ValueError):
        raise InvalidFileError(
            "unknown-encoding",
            "“{encoding}” is not a text encoding; give one such as utf-8, gb18030, cp950 or cp932",
            encoding=excerpt(encoding),
        ) from None
