"""The extension for the edition's own book: its bilingual pages, its checks and its site."""

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from kanhu_edition.sphinxext import METADATA
from kanhu_edition.sphinxext.book import (
    checks,
    cite_pages,
    documents,
    downloads,
    examples,
    front,
    reference,
    retired,
    sources,
    typography,
)
from kanhu_edition.sphinxext.loaded import loaded
from kanhu_edition.sphinxext.settings import SITE

_NOT_YET_WRITTEN = ["toc", "ref.doc", "ref.ref", "myst.xref_missing", "kanhu.missing"]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("kanhu_edition.sphinxext")
    app.add_config_value("kanhu_version", "", "html", str, "Set by the extension.")
    app.connect("config-inited", _read_own_texts)
    app.connect("config-inited", _settle, priority=700)
    app.connect("builder-inited", _suit_builder, priority=400)
    parts = (
        sources,
        reference,
        typography,
        examples,
        documents,
        checks,
        front,
        cite_pages,
        downloads,
        retired,
    )
    for part in parts:
        part.setup(app)
    return METADATA


def _read_own_texts(app: Sphinx, config: Config) -> None:
    config.kanhu_texts = config.kanhu_texts or "texts"


def _settle(app: Sphinx, config: Config) -> None:
    # Any edit changes it, and Sphinx then writes every page again without reading it again.
    config.kanhu_version = loaded(config.kanhu_texts).edition.version
    config.exclude_patterns = [*config.exclude_patterns, ".*", "**/.*"]
    if not documents.is_whole(config):
        config.suppress_warnings = [*config.suppress_warnings, "toc"]
    if config.kanhu_draft:
        config.suppress_warnings = [*config.suppress_warnings, *_NOT_YET_WRITTEN]


def _suit_builder(app: Sphinx) -> None:
    if app.builder.name == "latex":
        app.builder.context["release"] = app.config.kanhu_version  # type: ignore[attr-defined]
    elif app.builder.name in ("html", "dirhtml"):
        app.tags.add(SITE)
        # Sphinx's search finds few short strings of classical Chinese, so the site has its own.
        app.builder.search = False  # type: ignore[attr-defined]
