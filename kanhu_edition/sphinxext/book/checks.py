"""Checks of the book as a whole. Sphinx itself checks the links."""

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from kanhu_edition import text
from kanhu_edition.claims import audit
from kanhu_edition.sphinxext.book.documents import is_whole
from kanhu_edition.sphinxext.domain import KanhuDomain
from kanhu_edition.sphinxext.loaded import loaded
from kanhu_edition.sphinxext.problems import report


def _check_book(app: Sphinx, env: BuildEnvironment) -> None:
    config = app.config
    if config.kanhu_draft or not config.kanhu_whole_book or not is_whole(config):
        return
    texts = loaded(config.kanhu_texts)
    _check_addresses(texts.edition, KanhuDomain.of(env))
    if config.kanhu_runs_checks:
        try:
            text.check_edition(texts.edition)
        except text.TextError as error:
            for problem in str(error).splitlines():
                report(problem)
        for problem in audit(texts.edition).problems:
            report(problem)


def _check_addresses(edition: text.Edition, domain: KanhuDomain) -> None:
    """A claim that no page shows would never be run, and a citation of it would fail."""
    for id, kind in text.ids(edition).items():
        name = text.address(edition, id).partition(".html")[0]
        if id not in domain.objects or domain.objects[id][1] != name:
            place = str(edition.claims[id].origin) if kind == "claim" else name
            report(f"the {kind} {id} must stand on the page {name}, and does not", place)


def setup(app: Sphinx) -> None:
    app.add_config_value("kanhu_runs_checks", True, "env", bool, "Run the examples and the audit.")
    app.add_config_value("kanhu_whole_book", True, "", bool, "The pages must show all the texts.")
    # Unlike env-check-consistency, this comes even when no page has changed.
    app.connect("env-updated", _check_book)
