"""One source in three languages: choose its side, set its Chinese, and derive Simplified."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby, pairwise

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from kanhu_edition.sphinxext.nodes import FINISHED
from kanhu_edition.sphinxext.page import Page, report
from kanhu_edition.sphinxext.quotes import CHINESE, QuoteCurler
from kanhu_edition.sphinxext.settings import language_of
from kanhu_edition.text import Language, bilingual
from kanhu_edition.text.prose import close_line_breaks

_VERBATIM = (nodes.FixedTextElement, nodes.literal, nodes.raw, addnodes.desc_signature)
_FAILED_EMPHASIS = re.compile(rf"\*\*|\*[{CHINESE}]|[{CHINESE}]\*")


def _select_language(app: Sphinx, docname: str, source: list[str]) -> None:
    side = "en" if language_of(app.config) == "en" else "zh"
    selection = bilingual.select(source[0], side)
    for line, problem in selection.problems:
        report(problem, (docname, line))
    source[0] = selection.text
    app.env.current_document["kanhu_english_only"] = selection.english_only


def _is_verbatim(node: nodes.Node) -> bool:
    parent = node.parent
    while parent is not None:
        if isinstance(parent, _VERBATIM):
            return True
        parent = parent.parent
    return False


def _text_blocks(node: nodes.Element) -> Iterator[nodes.TextElement]:
    """The paragraphs, titles and the like that a page's author wrote."""
    for child in node.children:
        if not isinstance(child, nodes.Element) or child.get(FINISHED):
            continue
        if not isinstance(child, nodes.TextElement):
            yield from _text_blocks(child)
        elif not isinstance(child, _VERBATIM):
            yield child


def _replace(old: nodes.Text, text: str) -> None:
    if text != str(old):
        # Text nodes compare as strings, so ``replace`` could pick an equal sibling.
        index = next(n for n, child in enumerate(old.parent.children) if child is old)
        old.parent[index] = nodes.Text(text)


class _Typography(SphinxTransform):
    """Works on text nodes alone, so code, addresses and raw HTML stay as written."""

    # After autodoc and the roles have made their nodes; before titles are collected.
    default_priority = 750

    def apply(self, **kwargs: object) -> None:
        lang = language_of(self.config)
        english_only = self.env.current_document.get("kanhu_english_only")
        if english_only and lang != "en" and (top := self.document.next_node(nodes.section)):
            top["classes"].append("language-en")
        for block in _text_blocks(self.document):
            self._check_emphasis(block)
            self._close_breaks(block, lang)
            if lang == "en" or english_only:
                curler = QuoteCurler()
                for run in list(block.findall(nodes.Text)):
                    _replace(run, curler.curl(str(run), verbatim=_is_verbatim(run)))
        if lang == "zh-Hans":
            self._simplify()

    def _check_emphasis(self, block: nodes.TextElement) -> None:
        prose = "".join(run for run in block.findall(nodes.Text) if not _is_verbatim(run))
        nested = any(
            isinstance(mark.parent, type(mark))
            for mark in block.findall(lambda node: isinstance(node, nodes.strong | nodes.emphasis))
        )
        if nested or _FAILED_EMPHASIS.search(prose):
            report(
                "this emphasis is not read as meant; put punctuation outside the stars,"
                " as in **測曰**：鬭虎",
                block,
            )

    def _close_breaks(self, block: nodes.TextElement, lang: Language) -> None:
        runs = [run for run in block.findall(nodes.Text) if len(run)]
        for before, run, after in zip(runs, runs[1:], runs[2:], strict=False):
            # Beside a link, whose words are not yet known, the text is taken as Chinese.
            ends = [
                "字" if lang != "en" and _is_in_link(side) else end
                for side, end in ((before, before[-1]), (after, after[0]))
            ]
            if run == "\n" and "\n" not in close_line_breaks("\n".join(ends), lang):
                _replace(run, "")

    def _simplify(self) -> None:
        worded = Page(self.env, self.env.docname).worded
        for block in _text_blocks(self.document):
            for is_kept, stretch in groupby(list(block.findall(nodes.Text)), _keeps_its_script):
                if not is_kept:
                    _convert(list(stretch), worded)
        for image in self.document.findall(nodes.image):
            if not image.get(FINISHED):
                image["alt"] = worded(image.get("alt", ""))
        for toctree in self.document.findall(addnodes.toctree):
            toctree["caption"] = toctree["caption"] and worded(toctree["caption"])


def _keeps_its_script(run: nodes.Text) -> bool:
    return _is_verbatim(run) or bool(run.parent.get(FINISHED))


def _convert(runs: list[nodes.Text], worded: Callable[[str], str]) -> None:
    """A word that is split by a line's end or by markup is still converted as a word."""
    whole = worded("".join(runs))
    # Words change their length, so a run ends where the text up to it ends when converted.
    ends = accumulate((len(worded(part)) for part in accumulate(map(str, runs[:-1]))), max)
    for run, (start, end) in zip(runs, pairwise([0, *ends, len(whole)]), strict=True):
        _replace(run, whole[start:end])


def _is_in_link(run: nodes.Text) -> bool:
    return isinstance(run.parent.parent, addnodes.pending_xref)


class _LabelsAsAnchors(SphinxTransform):
    """Make a heading's label its anchor; one made from its words would differ by language."""

    # After labels have been moved to their sections.
    default_priority = 265

    def apply(self, **kwargs: object) -> None:
        for section in self.document.findall(nodes.section):
            labels = [name for name in section["names"] if self.document.nametypes.get(name)]
            if labels:
                # Autodoc hangs a module's anchor on the heading above it.
                kept = [id for id in section["ids"] if id.startswith("module-")]
                section["ids"] = list(dict.fromkeys([*map(nodes.make_id, labels), *kept]))
                for label in labels:
                    self.document.nameids[label] = nodes.make_id(label)
                    self.document.ids[nodes.make_id(label)] = section


def setup(app: Sphinx) -> None:
    app.connect("source-read", _select_language)
    app.add_transform(_Typography)
    app.add_transform(_LabelsAsAnchors)
