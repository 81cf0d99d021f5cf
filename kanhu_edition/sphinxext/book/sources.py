"""Reading a page's source: one language of it, and again next time if it warned."""

import logging

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from kanhu_edition.sphinxext.problems import report
from kanhu_edition.sphinxext.settings import language_of
from kanhu_edition.text.essays import bilingual


def _select_language(app: Sphinx, docname: str, source: list[str]) -> None:
    side = "en" if language_of(app.config) == "en" else "zh"
    selection = bilingual.select(source[0], side)
    for line, problem in selection.problems:
        report(problem, (docname, line))
    source[0] = selection.text
    app.env.current_document["kanhu_english_only"] = selection.english_only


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
    app.connect("source-read", _select_language)
    app.connect("builder-inited", _watch_warnings)
