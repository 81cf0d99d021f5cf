"""Editorial prose: a small subset of MyST, localised and parsed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kanhu_edition.paths import TEXTS
from kanhu_edition.text.data_files import cache_by_folder
from kanhu_edition.text.model import Language, Prose
from kanhu_edition.text.scripts import HAN, to_mainland, to_simplified

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

_STOPS = "\u3000-\u303f\uff00-\uffef"
_WIDE = HAN + _STOPS
_BREAK = r"[ \t]*\n[ \t]*"
_CLOSED_BREAK = re.compile(rf"(?<=[{_WIDE}]){_BREAK}(?=[{_WIDE}])")
# Chinese prose also runs on into markup and dashes; only a Latin word or a figure keeps a space.
_CLOSED_CHINESE_BREAK = re.compile(
    rf"(?<=[{_STOPS}—…]){_BREAK}(?=\S)|(?<=\S){_BREAK}(?=[{_STOPS}—…])"
    rf"|(?<=[{HAN}`*]){_BREAK}(?=[{HAN}`*{{])"
)
_BACKTICKED = re.compile(r"(?P<role>\{[\w:-]+\})?(?P<ticks>`+)(?P<body>.+?)(?P=ticks)", re.DOTALL)
_TITLED = re.compile(r"(?P<words>.+?)\s*<(?P<target>[^<>]+)>", re.DOTALL)
_ROLES: dict[str, Literal["ref", "cite"]] = {"kanhu:ref": "ref", "kanhu:cite": "cite"}


@dataclass(frozen=True)
class Inline:
    """A run of prose. ``text`` is always its plain text, whatever ``children`` it has."""

    kind: Literal["text", "emphasis", "strong", "code", "copy", "ref", "cite"]
    """``copy`` marks graphs that are under discussion, and so are never converted."""
    text: str
    target: str = ""
    """The id that a ``ref`` or ``cite`` points to, in the form that ``address`` takes."""
    children: tuple[Inline, ...] = ()


Paragraph = tuple[Inline, ...]


class PlainText(Prose):
    """A user's words, in which nothing is markup."""


def escape(text: str) -> str:
    """The MyST that reads as this text."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def close_line_breaks(text: str, lang: Language) -> str:
    """Remove the line breaks that would show as spaces within Chinese; keep the others."""
    return (_CLOSED_BREAK if lang == "en" else _CLOSED_CHINESE_BREAK).sub("", text)


def simplify_prose(source: str, root: Path = TEXTS) -> str:
    """MyST for the mainland, leaving code, quoted graphs and the targets of roles alone."""
    pieces, done = [], 0
    for span in _BACKTICKED.finditer(source):
        pieces.append(to_mainland(source[done : span.start()], root))
        # Targets are ASCII, so converting a role touches only its words.
        is_quoted = span["role"] in (None, "{kanhu:copy}")
        pieces.append(span[0] if is_quoted else to_mainland(span[0], root))
        done = span.end()
    return "".join(pieces) + to_mainland(source[done:], root)


@cache_by_folder
def localise(prose: Prose, lang: Language, root: Path = TEXTS) -> str:
    """The prose in one language, as MyST with one line to a paragraph."""
    blocks = re.split(r"\n\s*\n", (prose.en if lang == "en" else prose.zh).strip())
    source = "\n\n".join(re.sub(_BREAK, " ", close_line_breaks(b, lang)).strip() for b in blocks)
    if isinstance(prose, PlainText):
        return escape(to_simplified(source, root) if lang == "zh-Hans" else source)
    return simplify_prose(source, root) if lang == "zh-Hans" else source


@cache
def _parser() -> MarkdownIt:
    # Imported here, since most commands show no prose and should start quickly.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.myst_role import myst_role_plugin

    return MarkdownIt("zero").enable(["emphasis", "backticks", "escape"]).use(myst_role_plugin)


def title_and_target(link: str) -> tuple[str, str]:
    """The two parts of ``words <target>``. A bare target has no words."""
    titled = _TITLED.fullmatch(link)
    return (titled["words"], titled["target"]) if titled else ("", link)


def _inline(node: SyntaxTreeNode) -> Inline:
    if node.type in ("em", "strong"):
        children = _inlines(node.children)
        text = text_of(children)
        return Inline("emphasis" if node.type == "em" else "strong", text, children=children)
    if node.type == "code_inline":
        return Inline("code", node.content)
    if node.type != "myst_role":
        return Inline("text", node.content)
    name = node.meta["name"]
    if name == "kanhu:copy":
        return Inline("copy", node.content)
    if name not in _ROLES:
        return Inline("text", f"{{{name}}}`{node.content}`")
    words, target = title_and_target(node.content)
    return Inline(_ROLES[name], words, f"work.{target}" if name == "kanhu:cite" else target)


def _inlines(nodes: Sequence[SyntaxTreeNode]) -> Paragraph:
    return tuple(_inline(node) for node in nodes if node.type != "text" or node.content)


@cache
def parse(source: str) -> tuple[Paragraph, ...]:
    """Localised MyST as runs. A role without words of its own has no text yet."""
    from markdown_it.tree import SyntaxTreeNode

    blocks = SyntaxTreeNode(_parser().parse(source)).children
    return tuple(_inlines(block.children[0].children) for block in blocks)


def text_of(runs: Paragraph) -> str:
    return "".join(run.text for run in runs)


def walk(runs: Sequence[Inline]) -> Iterator[Inline]:
    for run in runs:
        yield run
        yield from walk(run.children)
