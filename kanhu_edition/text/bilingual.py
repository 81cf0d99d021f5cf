"""Pages that hold both languages side by side.

``select`` blanks the other language's lines and never removes one, so that every later
warning names the line that the author sees.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

_SIDES = ("en", "zh")
_LABEL = re.compile(r"[a-z0-9]+(?:[-_.][a-z0-9]+)*")
_DIRECTIVE = re.compile(r"\s*\{(?P<name>[^}]+)\}\s*(?P<argument>.*)")
_HEADING = re.compile(r"(#+ +)(.*)")
_WORDED_OPTION = re.compile(r"(\s*:(?:alt|caption|labels): +)(.*)")
FENCES = frozenset({"fence", "colon_fence"})
_NEUTRAL = frozenset({"front_matter", "myst_target", "myst_line_comment", "hr", "definition"})
_PROSE_DIRECTIVES = frozenset(
    {"admonition", "attention", "caution", "danger", "error", "hint", "important", "note"}
    | {"seealso", "tip", "warning", "epigraph", "pull-quote", "rubric", "sidebar", "topic"}
    | {"table", "list-table", "csv-table", "figure"}
)


def directive_of(block: Token | SyntaxTreeNode) -> tuple[str, str]:
    """The name and the argument of a directive; empty for any other block."""
    match = _DIRECTIVE.match(block.info) if block.type in FENCES else None
    return (match["name"], match["argument"]) if match else ("", "")


@dataclass(frozen=True)
class _Block:
    """A top-level block of Markdown, on lines ``start`` to ``end`` (from 0, end excluded)."""

    token: Token
    start: int
    end: int

    @property
    def directive(self) -> str:
        return directive_of(self.token)[0]


@dataclass
class Selection:
    """One language of a page, and what is wrong with the page as (line from 1, message)."""

    lines: list[str]
    problems: list[tuple[int, str]] = field(default_factory=list)
    english_only: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def complain(self, index: int, message: str) -> None:
        self.problems.append((index + 1, message))

    def blank(self, start: int, end: int) -> None:
        self.lines[start:end] = [""] * (end - start)


def select(source: str, side: str) -> Selection:
    """Keep the ``side`` (``en`` or ``zh``) of a page."""
    page = Selection(source.split("\n"))
    blocks = list(_blocks(page.lines, 0, len(page.lines)))
    page.english_only = any(
        block.token.type == "front_matter"
        and re.search(r"^english_only: *true\s*$", block.token.content, re.MULTILINE)
        for block in blocks
    )
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.token.type == "heading_open":
            _check_label(page, before, block)
    if not page.english_only:
        _choose_all(page, blocks, side)
    page.problems.sort()
    return page


@cache
def block_parser() -> MarkdownIt:
    """A parser of MyST that finds the blocks, and leaves the words in them unread."""
    # Imported here, since MyST is slow to load and most commands read no page.
    from markdown_it.renderer import RendererHTML
    from myst_parser.config.main import MdParserConfig
    from myst_parser.parsers.mdit import create_md_parser

    config = MdParserConfig(enable_extensions={"colon_fence", "deflist"})
    return create_md_parser(config, RendererHTML).disable("inline", ignoreInvalid=True)


def _blocks(lines: Sequence[str], start: int, end: int) -> Iterator[_Block]:
    for token in block_parser().parse("\n".join(lines[start:end])):
        if token.level == 0 and token.map:
            yield _Block(token, start + token.map[0], start + token.map[1])


def _check_label(page: Selection, before: _Block | None, heading: _Block) -> None:
    if before is None or before.token.type != "myst_target":
        page.complain(heading.start, "this heading has no label; put one like (pack)= above it")
    elif not _LABEL.fullmatch(before.token.content):
        page.complain(
            before.start,
            f"the label {before.token.content!r} must be lower-case ASCII words and hyphens",
        )


def _choose_all(page: Selection, blocks: list[_Block], side: str) -> None:
    names = ["", *(block.directive for block in blocks), ""]
    for before, block, after in zip(names, blocks, names[2:], strict=False):
        if block.directive == "en" and after != "zh":
            page.complain(block.start, "this {en} block has no {zh} block after it")
        elif block.directive == "zh" and before != "en":
            page.complain(block.start, "this {zh} block has no {en} block before it")
        _choose(page, block, side)


def _choose(page: Selection, block: _Block, side: str) -> None:
    if block.directive in _SIDES:
        _choose_prose(page, block, side)
    elif block.directive == "container":
        _choose_all(page, list(_blocks(page.lines, block.start + 1, block.end - 1)), side)
    elif block.token.type == "heading_open":
        _choose_half(page, block.start, _HEADING, side)
    elif block.token.type in FENCES and block.directive not in _PROSE_DIRECTIVES:
        for index in range(block.start, block.end):
            if block.directive and _WORDED_OPTION.fullmatch(page.lines[index]):
                _choose_half(page, index, _WORDED_OPTION, side)
    elif block.token.type not in _NEUTRAL:
        page.complain(block.start, "prose must stand in an {en} block, with a {zh} block after it")


def _choose_half(page: Selection, index: int, pattern: re.Pattern[str], side: str) -> None:
    match = pattern.fullmatch(page.lines[index])
    halves = [half.strip() for half in match[2].split("||")] if match else []
    if match and len(halves) == len(_SIDES) and all(halves):
        page.lines[index] = match[1] + halves[_SIDES.index(side)]
    else:
        page.complain(index, "give both languages on this line, as in: The pack || 牌具")


def _choose_prose(page: Selection, block: _Block, side: str) -> None:
    name, last = block.directive, block.end - 1
    if last == block.start or not page.lines[last].strip().startswith(block.token.markup):
        page.complain(block.start, f"this {{{name}}} block is never closed")
        last = block.end
    if not block.token.content.strip():
        page.complain(block.start, f"this {{{name}}} block is empty")
    for inner in _blocks(page.lines, block.start + 1, last):
        if inner.directive in _SIDES:
            page.complain(block.start, f"this {{{name}}} block is not closed before the next")
        elif _is_shared(inner):
            page.complain(
                inner.start,
                "headings, labels, examples and kanhu: directives stand outside the"
                " language blocks, once for all languages",
            )
    if name == side:
        page.blank(block.start, block.start + 1)
        page.blank(last, block.end)
    else:
        page.blank(block.start, block.end)


def _is_shared(block: _Block) -> bool:
    return (
        block.token.type in {"heading_open", "myst_target"}
        or block.directive.startswith("kanhu:")
        or block.directive == "doctest"
        or (block.token.type == "fence" and block.token.info.strip() == "console")
    )
