"""Examples as ``sphinx.ext.doctest`` collects them, their cards, and ``{kanhu:hypothesis}``."""

import ast
import doctest
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes

from kanhu_edition.present.html.markup import tag
from kanhu_edition.present.outcomes import card_key
from kanhu_edition.sphinxext.nodes import Content, box, paragraph, widget
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text import Claim
from kanhu_rules import Card, InvalidCardError, parse_cards
from kanhu_rules.files import read_text

# Whatever the project's own flags, a claim must print exactly what it shows.
_LOOSENING = (doctest.ELLIPSIS, doctest.IGNORE_EXCEPTION_DETAIL, doctest.NORMALIZE_WHITESPACE)
#: More than this would bury the claim that they illustrate.
MOST_CARDS = 31
Group = tuple[Card, ...]


def claim_example(claim: Claim) -> nodes.Element:
    source = claim.example.strip("\n")
    block = nodes.literal_block(source, source, claim=claim.id)
    block.source, block.line = str(claim.example_origin.path), claim.example_origin.line - 1
    return example(block, claim.id, claim.id)


def example(block: nodes.Element, group: str, claim: str | None = None) -> nodes.Element:
    """The block in its frame. A group of its own gives it a fresh namespace."""
    strict: dict[int, Any] = dict.fromkeys(_LOOSENING, False)
    block.attributes.update(
        testnodetype="doctest", language="pycon", groups=[group], options=strict
    )
    source = block.astext()
    tools = widget(copy_tools, runnable(source), claim)
    return box("figure.example.kanhu", block, key_to(source), tools)


def key_to(source: str) -> nodes.Element:
    """On the English site, the cards that some code names in Chinese."""
    return widget(_key, source)


def _key(page: WebPage, source: str) -> str:
    entries = card_key(source, page.wording)
    return entries and tag("p.card-key", page.messages.marked(entries))


def copy_tools(page: WebPage, code: str, claim: str | None = None) -> str:
    """The button that copies ``code``, and for a claim the way to the explorer."""
    return page.render("sphinxext/templates/example.html", claim=claim, code=code)


def commands_in(block: nodes.literal_block) -> str:
    """The commands of a shell's block, without prompts or output; of any other block, nothing."""
    patterns = {"console": r"^\$ (.+)", "sh": r"^(.+)"}
    pattern = patterns.get(block.get("language", ""))
    lines = re.findall(pattern, block.astext(), re.MULTILINE) if pattern else []
    # Typed at a prompt, a comment is no comment to zsh.
    return "\n".join(filter(None, (re.sub(r"(^|\s+)# .*", "", line) for line in lines)))


def runnable(source: str) -> str:
    """The example without prompts or output, ready to paste into an interpreter."""
    try:
        statements = doctest.DocTestParser().get_examples(source)
    except ValueError:  # Running the example reports this.
        return source
    # An interpreter needs an empty line to end a block.
    return "".join(s.source + "\n" * (s.source.count("\n") > 1) for s in statements)


@cache
def example_cards(source: str) -> Sequence[Sequence[Group]]:
    """The groups named in each statement, leaving out a statement that adds no new group."""
    rows: list[list[Group]] = []
    shown: list[Group] = []
    for row in _rows(source):
        if set(row) <= set(shown):
            continue
        if shown and sum(map(len, shown + row)) > MOST_CARDS:
            break
        rows.append(row)
        shown += row
    return rows


def _rows(source: str) -> Iterator[list[Group]]:
    # Running the example reports what is malformed in it.
    with suppress(ValueError, SyntaxError):
        for statement in doctest.DocTestParser().get_examples(source):
            yield list(dict.fromkeys(_groups(ast.parse(statement.source))))


def _groups(node: ast.AST) -> Iterator[Group]:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        with suppress(InvalidCardError):
            if cards := parse_cards(node.value):
                yield cards
    elif not isinstance(node, ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            yield from _groups(child)


class HypothesisDirective(KanhuDirective):
    """A file of rules in full, for download, with its docstring as a doctest."""

    required_arguments = 1

    def build(self, page: Page) -> Content:
        relative, absolute = self.env.relfn2path(self.arguments[0])
        self.env.note_dependency(relative)
        source, name = read_text(absolute), Path(absolute).name
        test = (
            ">>> from kanhu_rules import Hypothesis, Reading\n"
            f'>>> reading = Reading.named("edition").with_rules(Hypothesis({source!r}, {name!r}))\n'
            f"\n{ast.get_docstring(ast.parse(source)) or ''}"
        )
        shown = source.rstrip()
        block = nodes.literal_block(shown, shown, language="python", claim=name, test=test)
        block.attributes.update(testnodetype="doctest", groups=[name], options={})
        title = nodes.literal(name, name, classes=["xref", "download"])
        link = addnodes.download_reference(
            "", "", title, reftarget=self.arguments[0], refdoc=self.env.docname
        )
        return [paragraph(link), block, key_to(shown)]
