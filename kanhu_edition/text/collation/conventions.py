"""What transcribers and editors mean by their signs and brackets, in a text of any format."""

import html
import re
import unicodedata
from functools import partial

from kanhu_edition.text.collation.results import AsideKind
from kanhu_edition.text.collation.source import Source
from kanhu_edition.text.collation.texts import (
    ILLEGIBLE,
    NEW_PAGE,
    PARAGRAPH,
    PLACEHOLDER,
    Transcription,
)
from kanhu_edition.text.scripts import HAN, IDEOGRAPHS, han_only

_PAGE_MARK = re.compile(r"<pb:([\w.-]{1,80})>")
_REFERENCE = re.compile(r"&(?:#[0-9]{5,6}|#[xX][0-9a-fA-F]{4,5}|nbsp);")
_INVISIBLE = re.compile(r"[\ufe00-\ufe0f\U000e0100-\U000e01ef\u200b-\u200f\u2060\ufeff\xad]")
# Radicals and compatibility forms, which text copied from a PDF has in place of characters.
_LOOK_ALIKE = re.compile("[\u2e80-\u2fd5\u31c0-\u31e3\uf900-\ufaff\U0002f800-\U0002fa1f]")
_REPEAT_MARK = re.compile(rf"([{HAN}])([\s{PARAGRAPH}]{{0,4}})[々〻〃ゝ]")

_OPEN, _CLOSE = r"[(（\[［〔﹝【〈<{]", r"[)）\]］〕﹞】〉>}]"
_FIGURE = "[0-9０-９〇○一二三四五六七八九十廿卅百]"

# Boxes are signs for a character wherever they stand. For other signs, see ``placeholders``.
_BOX = re.compile(r"&KR\d+;|[■〓▢囗☐☒⬛⬜\u2580-\u2593\ufffd\ue000-\uf8ff\U000f0000-\U0010ffff]")
# A graph described by its parts, such as ⿰犭邛. The innermost is replaced first.
_PART = r"[^\u2ff0-\u2fff\n\f]"
_DESCRIBED = re.compile(f"[⿲⿳]{_PART}{{3}}|[⿰⿱⿴-\u2ffd]{_PART}{{2}}|[\u2ffe\u2fff]{_PART}")
_DEEPEST_DESCRIPTION = 8
# The same in words, （左犭右邛）, or as CBETA writes it, [犭*邛]; or a remark such as （缺）.
_DESCRIBED_IN_BRACKETS = re.compile(
    rf"{_OPEN}(?:左[{HAN}]右[{HAN}]|上[{HAN}]下[{HAN}]|[{HAN}][+＋*＊][{HAN}]"
    rf"|(?:原文?|此[處处字]|以?下|[上中]|字[跡迹])?(?:[缺闕阙][文字]?|不清|不明|漫漶|模糊)"
    rf"(?:{_FIGURE}{{1,3}}字)?){_CLOSE}"
    rf"|\[(?:\(*[{HAN}]\)*[-+*/@]){{1,8}}\(*[{HAN}]\)*\]"
)

_FURNITURE = re.compile(
    r"^#(?:\+| ?-\*-| ?[a-z]+:).*"  # Kanripo's header and comment lines
    r"|</?[A-Za-z][^<>\n\f]{0,200}>"
    r"|打[開开]字典|[顯显]示相似段落"  # The buttons beside each row at ctext.org
    r"|\[ ?[編编][輯辑](?:[原源]始?[碼码]|源代码)? ?\]",
    re.MULTILINE,
)
_LEAF = (
    rf"(?:卷[之第]?{_FIGURE}{{1,4}}[ \u3000·，,]?)?"
    rf"(?:第? ?{_FIGURE}{{1,4}} ?[葉叶頁页丁]|[葉叶頁页] ?{_FIGURE}{{1,4}})"
    "[上下左右正背前後后ab]?面?"
)
_IN_A_LINE, _RULE = f"[^\n\t{PARAGRAPH}]", "[-—=* \u3000]{0,20}"
_LEAF_MARK = re.compile(
    f"{_OPEN}{_LEAF}{_CLOSE}|(?<!{_IN_A_LINE}){_RULE}{_LEAF}{_RULE}(?!{_IN_A_LINE})"
)
_STRUCK = re.compile(r"~~[^~\n]{1,200}~~")
_MARKDOWN_LINK = re.compile(r"(!?)\[([^][\n\f]{0,200})\]\([!-'*-~]{1,500}\)")
# Chinese editions print what the source has in round brackets, and what they supply in square.
_SUPPLIED = re.compile(
    r'[\[［〔﹝][^][［］〔〕﹝﹞"]{1,200}[\]］〕﹞]'
    rf"|(?<=[{HAN}][)）])[【〈<][{HAN}]{{1,2}}[】〉>]"
)


def _line_ends(text: str) -> str:
    return re.sub(f"[^\n{NEW_PAGE}]+", "", text)


def _set_aside(source: Source, kind: AsideKind, match: re.Match[str]) -> str:
    source.set_aside(kind, match[0])
    return _line_ends(match[0])


def _leaf_mark(source: Source, match: re.Match[str]) -> str:
    # Pan calls a card a leaf too, and a line may break just there.
    before = han_only(match.string[max(0, match.start() - 8) : match.start()])[-1:]
    if before and source.base.fold(before + han_only(match[0])) in source.base.folded:
        return match[0]
    return _set_aside(source, "furniture", match)


def _link(source: Source, match: re.Match[str]) -> str:
    return PLACEHOLDER + _set_aside(source, "editorial", match) if match[1] else match[2]


def _supplied(source: Source, match: re.Match[str]) -> str:
    if not han_only(match[0]) or source.is_source_note(match[0]):
        return match[0]
    return PLACEHOLDER + _set_aside(source, "editorial", match)


def _one_character_to_a_graph(text: str) -> str:
    text = _INVISIBLE.sub("", _REFERENCE.sub(lambda match: html.unescape(match[0]), text))
    text = _LOOK_ALIKE.sub(lambda m: IDEOGRAPHS.get(m[0], unicodedata.normalize("NFC", m[0])), text)
    text = _DESCRIBED_IN_BRACKETS.sub(ILLEGIBLE, _BOX.sub(ILLEGIBLE, text))
    for _ in range(_DEEPEST_DESCRIPTION):
        text, replaced = _DESCRIBED.subn(ILLEGIBLE, text)
        if not replaced:
            break
    return _REPEAT_MARK.sub(r"\1\2\1", text)


def transcribe(source: Source, text: str) -> Transcription:
    """The source's own characters in ``text``, each on the line where it stood."""
    parts = _PAGE_MARK.split(text.replace(NEW_PAGE, " "))
    text = _one_character_to_a_graph(NEW_PAGE.join(parts[::2]))
    text = _FURNITURE.sub(partial(_set_aside, source, "furniture"), text)
    text = _LEAF_MARK.sub(partial(_leaf_mark, source), text)
    text = _STRUCK.sub(partial(_set_aside, source, "hidden"), text)
    text = _MARKDOWN_LINK.sub(partial(_link, source), text)
    text = _SUPPLIED.sub(partial(_supplied, source), text)
    source.note_corrections(text)
    return Transcription(text, parts[1::2], source.base.fold)
