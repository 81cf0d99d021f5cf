"""The extension for the edition's own book: its bilingual pages, its checks and its site."""

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from kanhu_edition.sphinxext import METADATA
from kanhu_edition.sphinxext.book import checks, cite_pages, documents, formats, languages
from kanhu_edition.sphinxext.settings import SITE, WEB_BUILDERS, edition_cache

_NOT_YET_WRITTEN = ["toc", "ref.doc", "ref.ref", "myst.xref_missing", "kanhu.missing"]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("kanhu_edition.sphinxext")
    app.setup_extension("sphinx.ext.autodoc")
    app.add_config_value("kanhu_version", "", "html", str, "Set by the extension.")
    app.connect("config-inited", _read_own_texts)
    app.connect("config-inited", _settle, priority=700)
    app.connect("builder-inited", _tag_site, priority=400)
    app.connect("autodoc-process-signature", _mend_signature)
    for part in (languages, documents, checks, cite_pages, formats):
        part.setup(app)
    return METADATA


def _read_own_texts(app: Sphinx, config: Config) -> None:
    config.kanhu_texts = config.kanhu_texts or "texts"


def _settle(app: Sphinx, config: Config) -> None:
    # Any edit changes it, and Sphinx then writes every page again without reading it again.
    config.kanhu_version = edition_cache(config.kanhu_texts).edition.version
    config.exclude_patterns = [*config.exclude_patterns, ".*", "**/.*"]
    if not documents.is_whole(config):
        config.suppress_warnings = [*config.suppress_warnings, "toc"]
    if config.kanhu_draft:
        config.suppress_warnings = [*config.suppress_warnings, *_NOT_YET_WRITTEN]


def _tag_site(app: Sphinx) -> None:
    if app.builder.name in WEB_BUILDERS:
        app.tags.add(SITE)
        # Sphinx's search finds few short strings of classical Chinese, so the site has its own.
        # No setting turns Sphinx's off, and its page would be written over ours.
        app.builder.search = False  # type: ignore[attr-defined]


def _mend_signature(app: Sphinx, *arguments: str | None) -> tuple[str, str | None] | None:
    """A dataclass writes ``<factory>`` for a default, and then Sphinx cannot parse the line."""
    *_, signature, returns = arguments
    return (signature.replace("<factory>", "..."), returns) if signature else None
