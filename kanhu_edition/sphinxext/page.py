"""Reading a page: the edition's words and links as nodes, warnings, and the base directive."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from traceback import format_exception
from typing import Any

from docutils import nodes
from docutils.nodes import Node
from docutils.parsers.rst import DirectiveError
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from kanhu_edition import text
from kanhu_edition.sphinxext.nodes import FINISHED, Content, flat, joined, line, paragraph, span
from kanhu_edition.sphinxext.quotes import QuoteCurler
from kanhu_edition.sphinxext.settings import edition_cache, language_of
from kanhu_edition.text import Edition, Inline, Language, Prose, UnknownIdError, kind_of
from kanhu_edition.text.scripts import in_script, to_mainland
from kanhu_rules import KanhuError
from kanhu_rules.wording import fill

_logger = logging.getLogger(__name__)
_STYLES = {"emphasis": nodes.emphasis, "strong": nodes.strong, "code": nodes.literal}
_PLACED = re.compile(r"(?P<place>[^\n]+?\.(?:toml|txt|md|py):\d+): (?P<message>.*)", re.S)


def report(
    problem: object, place: Node | str | tuple[str, int] | None = None, *, missing: bool = False
) -> None:
    """Warn at ``place``, or at the ``file:line`` with which the problem itself begins.

    Any such warning fails a build that is not a draft. A draft passes over what is merely
    ``missing``.
    """
    message = str(problem)
    if placed := _PLACED.fullmatch(message):
        place, message = placed["place"], placed["message"]
    subtype = "missing" if missing else "problem"
    _logger.warning("%s", message, location=place, type="kanhu", subtype=subtype)


@contextmanager
def reporting(place: Node | str) -> Iterator[None]:
    """Turn an error into a warning at ``place``. Sphinx would blame itself for a broken rule."""
    try:
        yield
    except DirectiveError:
        raise
    except KanhuError as error:
        report(error, place, missing=isinstance(error, UnknownIdError))
    except Exception as error:
        report("".join(format_exception(error, limit=-3)).rstrip(), place)


class Page:
    """A document being read. ``name`` is Sphinx's name for it, such as ``text/douhu``."""

    def __init__(self, env: BuildEnvironment, name: str) -> None:
        self.env = env
        self.name = name
        self.lang: Language = language_of(env.config)
        #: The language tag of the Chinese on this page.
        self.chinese: Language = "zh-Hant" if self.lang == "en" else self.lang
        self.is_draft: bool = env.config.kanhu_draft
        self.texts = edition_cache(env.config.kanhu_texts)

    @property
    def edition(self) -> Edition:
        return self.texts.edition

    @property
    def breaks(self) -> Mapping[str, tuple[str, ...]]:
        """For each claim, the rival options under which it fails. A draft has none."""
        return {} if self.is_draft else self.texts.breaks

    @property
    def untested(self) -> Mapping[str, tuple[str, ...]]:
        """For each claim, the rival options that leave it untested. A draft has none."""
        return {} if self.is_draft else self.texts.untested

    @cached_property
    def wording(self) -> Mapping[str, str]:
        return text.wording(self.lang, self.texts.folder)

    def reads(self, entries: Iterable[Any]) -> None:
        """Have Sphinx read this page again when the file of any of these entries changes."""
        for path in {entry.origin.path for entry in entries if entry.origin}:
            self.env.note_dependency(path, docname=self.name)

    def t(self, key: str, /, **values: object) -> str:
        """The message ``key`` from ``texts/wording/``."""
        if key not in self.wording:
            report(f"texts/wording/ has no {key}", self.name)
            return key
        return fill(self.wording[key], values, self.wording)

    def script(self, hant: str) -> str:
        """Pan's words, or a name, in this page's script."""
        return in_script(self.edition, hant, self.lang)

    def worded(self, hant: str) -> str:
        """The editor's Traditional Chinese in this page's script and usage."""
        return to_mainland(hant, self.edition.folder) if self.lang == "zh-Hans" else hant

    def prose(self, prose: Prose, lang: Language | None = None) -> list[nodes.paragraph]:
        """Editorial prose as paragraphs, in this page's language unless another is given."""
        return [paragraph(words) for words in self.paragraphs(prose, lang)]

    def phrase(self, prose: Prose) -> list[nodes.Node]:
        """Editorial prose as one run of words."""
        return list(flat(joined(" " if self.lang == "en" else "", self.paragraphs(prose))))

    def paragraphs(self, prose: Prose, lang: Language | None = None) -> list[list[nodes.Node]]:
        """The words of each paragraph."""
        self.reads([prose])
        lang = lang or self.lang
        try:
            paragraphs = text.paragraphs(prose, lang, self.edition)
        except UnknownIdError as error:
            report(error, str(prose.origin or self.name), missing=True)
            paragraphs = text.prose.parse(text.localise(prose, lang, self.texts.folder))
        return [self._runs(runs, QuoteCurler() if lang == "en" else None) for runs in paragraphs]

    def _runs(self, runs: Iterable[Inline], curler: QuoteCurler | None) -> list[nodes.Node]:
        return list(flat(self._run(run, curler) for run in runs))

    def _run(self, run: Inline, curler: QuoteCurler | None) -> Content:
        if run.children:
            inner: Content = self._runs(run.children, curler)
        else:
            inner = curler.curl(run.text, verbatim=run.kind == "code") if curler else run.text
        if run.target:
            return self.link(run.target, inner or run.target)
        if run.kind == "copy":
            return span("span", inner, lang="zh-Hant")
        return _STYLES[run.kind]("", "", *flat(inner)) if run.kind in _STYLES else inner

    def label(self, id: str) -> Content:
        """What a link to ``id`` says. Raises ``UnknownIdError``."""
        if kind_of(self.edition, id) == "work":
            return self.phrase(self.edition.works[id.removeprefix("work.")].short)
        return text.label(self.edition, id, self.lang)

    def link(self, id: str, words: Content = None, style: str = "ref", title: str = "") -> Content:
        """A link to a passage, claim, crux, option, term, note or work, with these classes."""
        edition = self.edition
        if id in edition.cruxes:
            self.reads([edition.cruxes[id]])
        elif id in edition.notes:
            self.reads([edition.notes[id][0]])
        shown = nodes.inline("", "", *flat(words or self.label(id)), **{FINISHED: True})
        link = self._xref("kanhu", "ref", id, shown, title=title)
        link["classes"] += style.split()
        return link

    def links(self, ids: Iterable[str]) -> Content:
        return joined(self.t("site.list-separator"), map(self.link, ids))

    def page_link(self, name: str, words: str) -> pending_xref:
        """A link to another page of the book."""
        return self._xref("std", "doc", f"/{name}", nodes.inline("", words), refwarn=True)

    def label_link(self, label: str, words: str) -> pending_xref:
        """A link to a labelled section of the book."""
        return self._xref("std", "ref", label, nodes.inline("", words), refwarn=True)

    def _xref(
        self, domain: str, role: str, to: str, shown: nodes.Node, **more: Any
    ) -> pending_xref:
        target = {"refdomain": domain, "reftype": role, "reftarget": to, "refdoc": self.name}
        return pending_xref("", shown, refexplicit=True, **target, **more)


class KanhuDirective(SphinxDirective):
    """Subclasses give :meth:`build`. An error from it is a warning at the directive's line."""

    def build(self, page: Page) -> Content:
        """What the directive puts on the page."""
        raise NotImplementedError

    def run(self) -> list[nodes.Node]:
        with reporting(self.get_location()):
            built = list(flat(self.build(Page(self.env, self.env.docname))))
            for node in built:
                assert isinstance(node, nodes.Element)
                node[FINISHED] = True
                self.set_source_info(node)
            return built
        return []

    def own_words(self, page: Page, words: str) -> Content:
        """Words that the author gave the directive, as gettext can extract and translate them."""
        node = nodes.inline(words, page.worded(words), translatable=True)
        self.set_source_info(node)
        return bool(words) and node

    def caption(self, page: Page) -> Content:
        """The option ``:caption:``, if it is given."""
        words = self.own_words(page, self.options.get("caption", ""))
        return words and line("figcaption", words)

    def expect(self, page: Page, id: str, kind: str) -> None:
        """Refuse an id of another kind."""
        if (found := kind_of(page.edition, id)) != kind:
            raise self.error(f"{id} is a {found}, not a {kind}")
