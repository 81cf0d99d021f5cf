"""HTML for a book that mixes English and Chinese, and that is read by keyboard too."""

import re
from contextlib import suppress
from itertools import takewhile

from docutils import nodes
from sphinx.util.nodes import traverse_parent
from sphinx.writers.html5 import HTML5Translator

from kanhu_edition.sphinxext.examples import commands_in, copy_tools
from kanhu_edition.sphinxext.quotes import CHINESE
from kanhu_edition.sphinxext.settings import language_of
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text.scripts import HAN

_RUN = re.compile(f"([{CHINESE}]+)")
_SETTING = re.compile(r"([a-z-]+=)([a-z\d-]+)")
_SET_UP = re.compile(r">>> (from |import |reading = Reading.named)")

# A group of cards such as 2-8-9, or a dagger with the characters beside it.
_UNBROKEN = re.compile(
    rf"((?<![\w-])(?:[a-z]+-|\d-)+\d(?![\w-])|(?:[{HAN}…]?†)+[{HAN}]?)", re.ASCII
)
#: The characters in three lines of a phone, which a table's columns share. A Han one is two.
_ROOM = 90
#: A table with more rows than this is for looking things up, and keeps its columns if it can.
_LONG_TABLE = 12


class BookTranslator(HTML5Translator):
    """For the PDF and the EPUB, which have no use for the site's controls."""

    def visit_Text(self, node: nodes.Text) -> None:  # noqa: N802
        """Keep on one line what would be misread if it were broken."""
        may_break = len(node) > 1 and not self.protect_literal_text and ("-" in node or "†" in node)
        for index, run in enumerate(_UNBROKEN.split(node) if may_break else [node]):
            self.body += ['<span class="unbroken">'] * (index % 2)
            self._write(run, node)
            self.body += ["</span>"] * (index % 2)

    def _write(self, text: str, source: nodes.Text) -> None:
        super().visit_Text(nodes.Text(text))


class Translator(BookTranslator):
    def visit_literal(self, node: nodes.Element) -> None:
        """In a table, ``crux=option`` may break in the middle, or its column would be too wide."""
        setting = _SETTING.fullmatch(node.astext())
        super().visit_literal(node)
        if setting and any(traverse_parent(node, nodes.entry)):
            self.body.append("<wbr />".join(setting.groups()))
            self.depart_literal(node)
            raise nodes.SkipNode

    def _write(self, text: str, source: nodes.Text) -> None:
        """Mark the Chinese in English, so that browsers and screen readers treat it as Chinese."""
        is_english = not text.isascii() and self._language_at(source) == "en"
        for index, run in enumerate(_RUN.split(text) if is_english else [text]):
            if index % 2:
                self.body.append(self._as_chinese(run))
            elif run:
                super()._write(run, source)

    def _as_chinese(self, run: str) -> str:
        lang = language_of(self.config)
        return f'<span lang="{"zh-Hant" if lang == "en" else lang}">{run}</span>'

    def _language_at(self, node: nodes.Node) -> str:
        while (node := node.parent) is not None:
            for name in node["classes"]:
                if name.startswith("language-"):
                    return str(name).removeprefix("language-")
        return language_of(self.config)

    def visit_literal_block(self, node: nodes.literal_block) -> None:
        if "testnodetype" in node:
            # The imports and the reading are the same every time, and are set back from the point.
            usual = len(list(takewhile(_SET_UP.match, node.astext().split("\n"))))
            node["highlight_args"] = {"hl_lines": list(range(1, usual + 1))}
            node["force"] = True
        with suppress(nodes.SkipNode):
            return super().visit_literal_block(node)
        # Pygments has written the block, and has no option for attributes.
        code = self.body[-1].replace("<pre>", '<pre lang="en" tabindex="0">', 1)
        self.body[-1] = _RUN.sub(lambda run: self._as_chinese(run[0]), code)
        if commands := commands_in(node):
            tools = copy_tools(WebPage(self.builder, self.builder.current_docname), commands)
            self.body[-1] = f'<div class="shell">{self.body[-1]}{tools}</div>'
        raise nodes.SkipNode

    def visit_table(self, node: nodes.table) -> None:
        """A wide table scrolls within the page; on a phone, one of sentences is set row by row."""
        if "wordy" not in node["classes"] and _is_wordy(node):
            node["classes"].append("wordy")
        self.body.append('<div class="scroll" tabindex="0">')
        super().visit_table(node)

    def depart_table(self, node: nodes.table) -> None:
        super().depart_table(node)
        self.body.append("</div>")

    def visit_entry(self, node: nodes.entry) -> None:
        super().visit_entry(node)
        if heading := _column_heading(node):
            self.body[-1] = (
                f'{self.body[-1].removesuffix(">")} data-column="{self.attval(heading)}">'
            )


def _is_wordy(table: nodes.table) -> bool:
    """Whether it has sentences, and no columns of figures, which are read downwards."""
    cells = list(table.findall(nodes.entry))
    if any({"figure", "text-right"} & set(cell["classes"]) for cell in cells):
        return False
    rows = list(table.findall(nodes.row))
    columns = 2 if len(rows) > _LONG_TABLE else max(2, *map(len, rows))
    return any(len(cell.astext().encode("gb18030")) > _ROOM / columns for cell in cells)


def _column_heading(cell: nodes.entry) -> str:
    """What a cell needs to be understood out of its column. A pair of cells explains itself."""
    row, group = cell.parent, cell.parent.parent.parent
    headings = next(group.findall(nodes.row))
    is_labelled = isinstance(headings.parent, nodes.thead) and len(headings) == len(row) > 2
    if row is headings or not is_labelled or "wordy" not in group.parent["classes"]:
        return ""
    column = next(n for n, each in enumerate(row.children) if each is cell)
    return str(headings[column].astext()) if column else ""
