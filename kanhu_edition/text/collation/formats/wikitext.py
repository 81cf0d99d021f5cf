"""Wikitext as Wikisource has it. Templates are not expanded, but read by their parameters."""

import re
from collections import Counter
from functools import partial

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from kanhu_edition.text.collation.formats.web import HIDING_STYLE, LEFT_OUT
from kanhu_edition.text.collation.results import AsideKind
from kanhu_edition.text.collation.source import Source
from kanhu_edition.text.collation.texts import ILLEGIBLE, PARAGRAPH, PLACEHOLDER
from kanhu_rules import InvalidFileError

#: In characters, which is more than the 2 MiB that MediaWiki allows a page.
LONGEST_WIKITEXT = 2**21
# The parser reads on to the end of the text for each bracket or tag that is never closed.
_MOST_REREAD = 10 * LONGEST_WIKITEXT
_BRACKET = re.compile(r"<!--|-->|[][{}]|</?(?!br|hr|pb:)\w+(?:[^<>]{0,200}/>)?")
_OPENERS = {"-->": "<!--", "]": "[", "}": "{"}

#: Templates for a missing glyph, for supplied words and for struck ones, with what stands for each.
_NOT_READ: dict[str, tuple[AsideKind, str]] = {
    **dict.fromkeys(("skchar", "skchar2", "?", "缺字", "僻字"), ("editorial", ILLEGIBLE)),
    **dict.fromkeys(("補", "补"), ("editorial", PLACEHOLDER)),
    **dict.fromkeys(("del", "s", "strike", "刪除線", "删除线"), ("hidden", "")),
}
_NOTES = {"*", "sk notes", "註", "注", "雙行註文", "双行注文", "dl"}
_NAMES = {"專", "专", "書", "书", "propernoun"}
_FILE = re.compile(r"\s*(?:file|image|檔案|文件|圖像|图像)\s*:", re.IGNORECASE)
_CATEGORY = re.compile(r"\s*(?:category|分類|分类)\s*:", re.IGNORECASE)
_CONVERSION = re.compile(r"-\{([^{}]{0,200})\}-")
_TRADITIONAL = re.compile(r"zh-(?:hant|tw|hk)\s*:([^;]*)")


def _unclosed(text: str) -> int:
    open_now: Counter[str] = Counter()
    for token in _BRACKET.findall(text):
        if token in _OPENERS or token.startswith("</"):
            opener = _OPENERS.get(token, "<" + token[2:])
            open_now[opener] = max(0, open_now[opener] - 1)
        elif not token.endswith("/>"):
            open_now[token] += 1
    return open_now.total()


def _unconverted(source: Source, rule: re.Match[str]) -> str:
    """Of -{zh-hans:斗;zh-hant:鬭}-, the Traditional side."""
    side = _TRADITIONAL.search(rule[1])
    if side is None:
        return rule[1]
    others = rule[1].replace(side[0], "", 1)
    source.set_aside("editorial", others)
    return side[1] + "\n" * others.count("\n")


def _leave_out(source: Source, kind: AsideKind, code: object, stand_in: str = "") -> None:
    source.set_aside(kind, str(code))
    source.add(stand_in + "\n" * str(code).count("\n"))


def _template(source: Source, template: nodes.Template) -> None:
    name = str(template.name).strip().lower().replace("_", " ")
    values = [p.value for p in template.params if str(p.name).strip().isdigit()]
    named = (str(p) for p in template.params if not str(p.name).strip().isdigit())
    source.set_aside("editorial", "".join(named))
    if name in _NOT_READ:
        kind, stand_in = _NOT_READ[name]
        _leave_out(source, kind, "".join(map(str, values)), stand_in)
    elif name in _NOTES or name in _NAMES:
        source.add("（" * (name in _NOTES))
        for value in values:
            _read(source, value)
        source.add("）" * (name in _NOTES))
    else:
        # As in {{另|二|三}} and {{校|天|夭}}: the source's reading comes first, after any styling.
        own = next((v for v in values if not re.fullmatch("[ -z]+", str(v))), None)
        if own is None:
            source.add(PLACEHOLDER)
        else:
            _read(source, own)
        rest = "".join(str(value) for value in values if value is not own)
        source.set_aside("editorial", rest if own else name + rest)


def _tag(source: Source, tag: nodes.Tag) -> None:
    name = str(tag.tag).lower()
    source.set_aside("hidden", name + "".join(map(str, tag.attributes)))
    if name in LEFT_OUT or any(HIDING_STYLE.search(str(a)) for a in tag.attributes):
        _leave_out(source, LEFT_OUT.get(name, "hidden"), tag.contents)
    elif name == "img":
        source.add(PLACEHOLDER)
    else:
        _read(source, tag.contents)
        source.add(PARAGRAPH * (name in ("br", "p", "td", "th")))


def _node(source: Source, node: nodes.Node) -> None:
    match node:
        case nodes.Template():
            _template(source, node)
        case nodes.Tag():
            _tag(source, node)
        case nodes.Comment():
            _leave_out(source, "hidden", node)
        case nodes.Wikilink() if _FILE.match(str(node.title)):
            _leave_out(source, "editorial", node, PLACEHOLDER)
        case nodes.Wikilink() if _CATEGORY.match(str(node.title)):
            _leave_out(source, "furniture", node)
        case nodes.Wikilink():
            _read(source, node.text or node.title)
            source.set_aside("hidden", str(node.title) if node.text else "")
        case nodes.ExternalLink() if node.title:
            _read(source, node.title)
            source.set_aside("hidden", str(node.url))
        case nodes.Heading():
            _read(source, node.title)
        case nodes.HTMLEntity():
            source.add(node.normalize())
        case _:
            source.add(str(node))


def _read(source: Source, code: Wikicode | None) -> None:
    for node in code.nodes if code else ():
        last_line = source.line + str(node).count("\n")
        _node(source, node)
        source.go_to_line(last_line)


def read_wikitext(source: Source, text: str) -> None:
    if len(text) > LONGEST_WIKITEXT or _unclosed(text) * len(text) > _MOST_REREAD:
        raise InvalidFileError(
            "transcription-wikitext",
            "{path} is wikitext that is longer than a wiki's page, or leaves too many brackets and "
            "tags open; cut it down to the part with Pan's text",
            path=source.name,
        )
    # The parser takes a null character for the end of the text.
    text = _CONVERSION.sub(partial(_unconverted, source), text.replace("\0", PLACEHOLDER))
    _read(source, mwparserfromhell.parse(text, skip_style_tags=True))
