"""The prose pages of ``source/``, section by section, for search and the exports.

The pages are its only home. They are read without Sphinx, which would take a command too long.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from kanhu_edition.text.bilingual import FENCES, block_parser, directive_of, select
from kanhu_edition.text.data_files import read_text
from kanhu_edition.text.links import paragraphs
from kanhu_edition.text.model import Edition, Language, Prose
from kanhu_edition.text.prose import Paragraph, text_of, title_and_target

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

#: What stands before a heading's label to make the id of its section.
PREFIX = "essay."

# These tell how to use the edition, and are no part of it.
_NOT_ESSAYS = re.compile(r"index|search|manual/.*")
_OPTION = re.compile(r"^:(?P<name>[\w-]+): *(?P<value>.*)\n?", re.MULTILINE)
_PAGE_LINK = re.compile(
    r"\{(?P<role>doc|ref|download|kanhu:(?:ref|cite|explorer))\}`(?P<body>[^`]+)`"
)


@dataclass(frozen=True)
class Block:
    """A paragraph, a list, a table, an example, or a figure that only the pages can draw."""

    kind: Literal["paragraph", "list", "numbered", "definitions", "table", "code", "figure"]
    rows: tuple[tuple[Paragraph, ...], ...] = ()
    """Its words, in cells. A table's first row is its head; a definition has two cells, the term
    and the meaning; an item of a list, a paragraph and a figure's caption have one."""
    code: str = ""
    """An example as it stands, or what a figure's directive was asked to show."""

    @property
    def texts(self) -> list[list[str]]:
        """The cells without markup."""
        return [[text_of(cell) for cell in row] for row in self.rows]


@dataclass(frozen=True)
class Section:
    """A heading, and what stands between it and the next."""

    id: str
    address: str
    level: int
    """1 for the page's title."""
    title: str
    blocks: tuple[Block, ...]

    @property
    def text(self) -> str:
        """Its prose as one line, without the examples."""
        return " ".join(cell for block in self.blocks for row in block.texts for cell in row)


@dataclass(frozen=True)
class Essay:
    """A page. Its first section has the page's title."""

    page: str
    sections: tuple[Section, ...]

    @property
    def title(self) -> str:
        return self.sections[0].title


@dataclass
class _Part:
    """A section as it stands in the file."""

    label: str
    level: int
    title: str
    nodes: list[SyntaxTreeNode] = field(default_factory=list)


def _nodes(source: str) -> list[SyntaxTreeNode]:
    # Imported here, since most commands need no essay and should start quickly.
    from markdown_it.tree import SyntaxTreeNode

    return SyntaxTreeNode(block_parser().parse(source)).children


@lru_cache(maxsize=256)
def _parts(source: str, side: str) -> list[_Part]:
    parts: list[_Part] = []
    label = ""
    for node in _nodes(select(source, side).text):
        if node.type == "myst_target":
            label = node.content
        elif node.type == "heading":
            parts.append(_Part(label, int(node.tag[1:]), node.children[0].content))
        elif parts:
            parts[-1].nodes.append(node)
    return parts


def _page_name(written: str, on: str) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(on), written)).lstrip("/")


def _pages(folder: Path, side: str) -> dict[str, list[_Part]]:
    """The front page and all that its contents lead to, in that order."""
    pages: dict[str, list[_Part]] = {}

    def visit(name: str) -> None:
        path = folder / f"{name}.md"
        if name in pages or not path.is_file():
            return
        pages[name] = _parts(read_text(path), side)
        for node in (node for part in pages[name] for node in part.nodes):
            if directive_of(node)[0] == "toctree":
                for entry in filter(None, _OPTION.sub("", node.content).splitlines()):
                    listed = _page_name(title_and_target(entry.strip())[1], name)
                    if not _NOT_ESSAYS.fullmatch(listed):
                        visit(listed)

    visit("index")
    return {name: parts for name, parts in pages.items() if parts and name != "index"}


def _paragraphs_in(node: SyntaxTreeNode) -> list[str]:
    return [inner.content for inner in node.walk() if inner.type == "inline"]


class _Reader:
    def __init__(self, edition: Edition, lang: Language) -> None:
        self._edition, self._lang = edition, lang
        self._folder, self._side = edition.folder.parent / "source", lang[:2]
        self._pages = _pages(self._folder, self._side)
        self._labelled = {part.label: part for parts in self._pages.values() for part in parts}

    def essays(self) -> Iterator[Essay]:
        for name, parts in self._pages.items():
            yield Essay(name, tuple(self._section(name, part) for part in parts))

    def _section(self, page: str, part: _Part) -> Section:
        return Section(
            id=PREFIX + part.label,
            address=f"{page}.html#{part.label}",
            level=part.level,
            title=text_of(self._words(page, part.title)),
            blocks=tuple(self._blocks(page, part.nodes)),
        )

    def _blocks(self, page: str, nodes: Sequence[SyntaxTreeNode]) -> Iterator[Block]:
        def rows(cells: Sequence[Sequence[str]]) -> tuple[tuple[Paragraph, ...], ...]:
            return tuple(tuple(self._words(page, cell) for cell in row) for row in cells)

        for node in nodes:
            name, argument = directive_of(node)
            items = ["\n".join(_paragraphs_in(child)) for child in node.children]
            if node.type == "table":
                lines = [_paragraphs_in(row) for row in node.walk() if row.type == "tr"]
                yield Block("table", rows(lines))
            elif node.type in ("bullet_list", "ordered_list"):
                is_numbered = node.type == "ordered_list"
                yield Block("numbered" if is_numbered else "list", rows([[i] for i in items]))
            elif node.type == "dl":
                yield Block("definitions", rows(list(_definitions(node, items))))
            elif node.type not in FENCES:
                yield from (Block("paragraph", rows([[words]])) for words in _paragraphs_in(node))
            elif name in ("", "doctest"):
                yield Block("code", code=node.content.strip("\n"))
            elif name.startswith("kanhu:"):
                options = dict(_OPTION.findall(node.content))
                captions = [[options[key]] for key in ("labels", "caption") if key in options]
                shown = [argument, *_OPTION.sub("", node.content).splitlines()]
                asked = f"{name.removeprefix('kanhu:')} {'; '.join(filter(None, shown))}"
                yield Block("figure", rows(captions), asked.strip())
            elif name != "toctree":
                yield from self._blocks(page, _nodes(_OPTION.sub("", node.content)))

    def _words(self, page: str, source: str) -> Paragraph:
        source = _PAGE_LINK.sub(lambda link: self._link(page, link["role"], link["body"]), source)
        return sum(paragraphs(Prose(source, source), self._lang, self._edition), ())

    def _link(self, page: str, role: str, body: str) -> str:
        """A link to an entry or to a section of an essay; any other as its words alone."""
        words, target = title_and_target(body)
        if role.startswith("kanhu:"):
            # A clause is not exported; and the build reports a mistaken id, with its line.
            id = f"work.{target}" if role == "kanhu:cite" else target
            return f"{{{role}}}`{body}`" if id in self._edition.kinds else words or target
        part = self._labelled.get(target) if role == "ref" else None
        if role == "doc":
            part = next(iter(self._pages.get(_page_name(target, page), ())), None)
        if part:
            return f"{{kanhu:ref}}`{words or part.title} <{PREFIX}{part.label}>`"
        return words or self._heading_elsewhere(page, role, target)

    def _heading_elsewhere(self, page: str, role: str, target: str) -> str:
        files = [self._folder / f"{_page_name(target, page)}.md"]
        if role == "ref":
            files = sorted(self._folder.rglob("*.md"))
        for source in map(read_text, filter(Path.is_file, files)):
            if role == "doc" or f"({target})=" in source:
                for part in _parts(source, self._side):
                    if role == "doc" or part.label == target:
                        return part.title
        return target


def _definitions(node: SyntaxTreeNode, items: Sequence[str]) -> Iterator[list[str]]:
    terms = [n for n, child in enumerate(node.children) if child.type == "dt"]
    for start, end in zip_longest(terms, terms[1:]):
        yield [items[start], "\n".join(items[start + 1 : end])]


def essays(edition: Edition, lang: Language) -> tuple[Essay, ...]:
    """The pages in the ``source/`` beside the edition's texts, in the order of the contents.

    >>> from kanhu_edition.text import essays, load_edition
    >>> introduction = essays(load_edition(), "zh-Hans")[0]
    >>> introduction.page, introduction.sections[1].title
    ('introduction', '潘之恒')
    """
    return tuple(_Reader(edition, lang).essays())
