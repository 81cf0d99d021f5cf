"""The Sphinx theme ``kanhu``: the site's frame, and the book's for EPUB and single-page HTML."""

from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.builders.epub3 import Epub3Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.typing import ExtensionMetadata

from kanhu_edition.export.release import DATE, base_url
from kanhu_edition.sphinxext import METADATA
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.sphinxext.web import WebPage, web_page
from kanhu_edition.text import Language
from kanhu_edition.theme.navigation import Part, headings_of, parts_of
from kanhu_edition.theme.translator import BookTranslator, Translator

STATIC = Path(__file__).with_name("static")
#: Each language in its own words, as the switch shows it.
LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "zh-Hant": "繁體", "zh-Hans": "简体"}

# Sphinx lists these for every theme. They serve its own search and colours.
_UNUSED = frozenset(
    f"_static/{name}"
    for name in (
        "doctools.js",
        "documentation_options.js",
        "pygments.css",
        "sphinx_highlight.js",
        "translations.js",
    )
)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("kanhu_edition.sphinxext")
    app.add_html_theme("kanhu", str(STATIC.parent))
    for builder in ("html", "dirhtml"):
        app.set_translator(builder, Translator, override=True)
    for builder in ("singlehtml", "epub"):
        app.set_translator(builder, BookTranslator, override=True)
    app.connect("builder-inited", _prepare)
    app.connect("html-page-context", _add_context)
    return METADATA


def _prepare(app: Sphinx) -> None:
    builder = app.builder
    if isinstance(builder, Epub3Builder):
        # The fonts, and the licence that must travel with them.
        builder.media_types = {**builder.media_types, ".woff2": "font/woff2", ".txt": "text/plain"}
        unneeded = {path.name for path in STATIC.glob("*.*")} - {"book.css", "fonts.css"}
        excluded = [*app.config.epub_exclude_files, *_UNUSED]
        app.config.epub_exclude_files = excluded + sorted(f"_static/{name}" for name in unneeded)
    elif (
        isinstance(builder, StandaloneHTMLBuilder)
        and SITE in app.tags
        and builder.theme.name != "kanhu"
    ):
        # Under another theme the site's chapters, search and explorer still need their files.
        app.config.html_static_path = [str(STATIC), *app.config.html_static_path]


@lru_cache(maxsize=1)
def _parts(app: Sphinx) -> list[Part]:
    return parts_of(app.env)


@lru_cache(maxsize=1)
def _tag_writers(app: Sphinx) -> dict[tuple[str, str], Callable[[object], str]]:
    return {}


def _reuse_tags(app: Sphinx, context: dict[str, Any]) -> None:
    """Sphinx looks a file up on disk for each tag, though pages at one depth get the same tags."""
    for name in ("css_tag", "js_tag"):
        key = name, context["content_root"]
        context[name] = _tag_writers(app).setdefault(key, cache(context[name]))


def _add_context(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
    page = web_page(app, name)
    _reuse_tags(app, context)
    part = next((part for part in _parts(app) if part.rail(name)), None)
    context.update(
        t=page.t,
        marked=lambda words: Markup(page.phrasebook.marked(words)),
        lang=page.lang,
        chinese=page.chinese,
        edition_version=page.edition.version,
        released=DATE,
        unused=_UNUSED,
        parts=_parts(app),
        part=part,
        rail=part.rail(name) if part else [],
        headings=headings_of(app.env, name),
        **_languages(page),
    )


def _languages(page: WebPage) -> dict[str, Any]:
    """The same page in the other languages: for the switch, and for search engines."""
    base, path = base_url(), page.builder.get_target_uri(page.name)
    tags = page.env.config.kanhu_languages
    near = {tag: page.url(f"../{tag}/{page.name}.html") for tag in tags}
    found = {"languages": {tag: (LANGUAGE_NAMES[tag], near[tag]) for tag in tags}}
    if not base:
        return found | {"alternates": near}
    alternates = {tag: f"{base}{tag}/{path}" for tag in tags}
    return found | {"alternates": alternates, "pageurl": f"{base}{page.lang}/{path}"}
