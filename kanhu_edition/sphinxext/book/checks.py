"""What fails the book: a wrong example, a claim that no page shows, a fault in the audit."""

import contextlib
import json
import linecache
import logging
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.ext.doctest import DoctestDirective
from sphinx.transforms import SphinxTransform

from kanhu_edition import text
from kanhu_edition.cache import cached, locked
from kanhu_edition.claims import audit, run_example
from kanhu_edition.sphinxext.book.documents import is_whole
from kanhu_edition.sphinxext.domain import KanhuDomain
from kanhu_edition.sphinxext.examples import example
from kanhu_edition.sphinxext.page import report
from kanhu_edition.sphinxext.settings import edition_cache
from kanhu_edition.text import Origin

_PROMPT = re.compile(r"^[ \t]*>>>(?: |$)|&gt;&gt;&gt;", re.MULTILINE)
_NOT_RUN = "this example would not be run; put it in a {doctest} fence"


class _Doctest(DoctestDirective):
    def run(self) -> list[nodes.Node]:
        (block,) = super().run()
        # Sphinx takes the example to begin on the line after the fence; MyST knows better.
        block.line = (block.line or 0) + self.content_offset
        return [block]


class _RunExamples(SphinxTransform):
    """Runs every example that a page shows as the page is read, whatever the builder."""

    default_priority = 870  # Before doctree-read, at which Sphinx collects what a page holds.

    def apply(self, **kwargs: object) -> None:
        for block in list(self.document.findall(nodes.Element)):
            if isinstance(block, nodes.doctest_block) or "testnodetype" in block:
                self._take(block)
            elif isinstance(block, nodes.literal_block | nodes.raw):
                if _PROMPT.search(block.astext()):
                    report(_NOT_RUN, block)
            # Outside a fence, Markdown takes a prompt for three quotations, one in another.
            elif isinstance(block, nodes.block_quote) and _is_quoted_twice(block):
                report(_NOT_RUN, block)

    def _take(self, block: nodes.Element) -> None:
        source = block.get("test", block.astext()) + "\n"
        if any(block.get("options", {}).values()) or "skipif" in block or "+SKIP" in source:
            report("an example may not be skipped or loosened", block)
        elif self.config.kanhu_runs_checks:
            origin = Origin(Path(block.source or self.env.docname), (block.line or 0) + 1)
            if failure := _failure(source, origin):
                report(failure, block)
        if "claim" not in block:
            shown = nodes.literal_block(block.astext(), block.astext(), test=source)
            shown.source, shown.line = block.source, block.line
            block.replace_self(example(shown, f"example-{self.env.new_serialno('example')}"))


def _is_quoted_twice(node: nodes.Element) -> bool:
    outer = node.parent
    return isinstance(outer, nodes.block_quote) and isinstance(outer.parent, nodes.block_quote)


# A claim's example stands on its rules page and on its cruxes' pages, and is run once.
@cache
def _failure(source: str, origin: Origin) -> str:
    linecache.clearcache()  # doctest would check every file that autodoc has left there, each time.
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        outcome = run_example(source, origin)
    return "" if outcome.holds else outcome.report.rstrip()


def _is_finished_book(config: Config) -> bool:
    return not config.kanhu_draft and config.kanhu_whole_book and is_whole(config)


def _run_checks(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """One language runs all the checks, which share their work; the rest find them in the cache."""
    if docnames and _is_finished_book(app.config):
        texts = edition_cache(app.config.kanhu_texts)
        with locked("checks"):
            for claim in texts.edition.claims.values():
                with contextlib.suppress(Exception):  # The audit reports it, with its line.
                    texts.verdict(claim)


def _audit_problems(config: Config) -> list[str]:
    texts = edition_cache(config.kanhu_texts)
    inputs = (config.kanhu_digest, texts.edition.version)
    found = cached("audit", inputs, lambda: json.dumps(audit(texts.edition).problems).encode())
    return list(json.loads(found))


def _check_book(app: Sphinx, env: BuildEnvironment) -> None:
    config = app.config
    if not _is_finished_book(config):
        return
    texts = edition_cache(config.kanhu_texts)
    _check_addresses(texts.edition, KanhuDomain.of(env))
    if config.kanhu_runs_checks:
        try:
            text.check_edition(texts.edition)
        except text.TextError as error:
            for problem in str(error).splitlines():
                report(problem)
        for problem in _audit_problems(config):
            report(problem)


def _check_addresses(edition: text.Edition, domain: KanhuDomain) -> None:
    """A claim that no page shows would never be run, and a citation of it would fail."""
    for id, kind in edition.kinds.items():
        name = text.address(edition, id).partition(".html")[0]
        if id not in domain.objects or domain.objects[id][1] != name:
            place = str(edition.claims[id].origin) if kind == "claim" else name
            report(f"the {kind} {id} must stand on the page {name}, and does not", place)


class _RereadOnWarning(logging.Handler):
    """A page that warned must warn again next time, and not pass as up to date."""

    def __init__(self, env: BuildEnvironment) -> None:
        super().__init__(logging.WARNING)
        self._env = env

    def emit(self, record: logging.LogRecord) -> None:
        if self._env.current_document.docname:
            self._env.note_reread()


def _watch_warnings(app: Sphinx) -> None:
    logging.getLogger("sphinx").addHandler(_RereadOnWarning(app.env))


def setup(app: Sphinx) -> None:
    _failure.cache_clear()
    app.add_directive("doctest", _Doctest, override=True)
    app.add_transform(_RunExamples)
    app.add_config_value("kanhu_runs_checks", True, "env", bool, "Run the examples and the audit.")
    app.add_config_value("kanhu_whole_book", True, "", bool, "The pages must show all the texts.")
    app.connect("builder-inited", _watch_warnings)
    app.connect("env-before-read-docs", _run_checks)
    # Unlike env-check-consistency, this comes even when no page has changed.
    app.connect("env-updated", _check_book)
