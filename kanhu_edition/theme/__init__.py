"""The Sphinx theme ``kanhu``: the site's frame, and the book's for EPUB and single-page HTML."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.epub3 import Epub3Builder
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from kanhu_edition.export.citation import published_url
from kanhu_edition.sphinxext import METADATA
from kanhu_edition.sphinxext.settings import SITE, WEB_BUILDERS
from kanhu_edition.sphinxext.web import WebPage, web_page
from kanhu_edition.text import Language
from kanhu_edition.theme.translator import BookTranslator, Translator
from kanhu_edition.version import DATE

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
    for builder in WEB_BUILDERS:
        app.set_translator(builder, Translator, override=True)
    for builder in ("singlehtml", "epub"):
        app.set_translator(builder, BookTranslator, override=True)
    app.connect("builder-inited", _prepare)
    app.connect("html-page-context", _add_context)
    return METADATA


def _prepare(app: Sphinx) -> None:
    builder = app.builder
    if isinstance(builder, Epub3Builder):
        # The fonts, and the licence that must travel with them. Sphinx has no setting for this.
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


def _add_context(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
    page = web_page(app, name)
    parts = _parts(app.env)
    part = next((part for part in parts if part.rail(name)), None)
    context.update(
        t=page.t,
        marked=page.messages.marked,
        lang=page.lang,
        chinese=page.chinese,
        edition_version=page.edition.version,
        released=DATE,
        unused=_UNUSED,
        parts=parts,
        part=part,
        rail=part.rail(name) if part else [],
        headings=_headings(app.env, name),
        **_languages(page),
    )


def _languages(page: WebPage) -> dict[str, Any]:
    """The same page in the other languages: for the switch, and for search engines."""
    path, tags = page.builder.get_target_uri(page.name), page.env.config.kanhu_languages
    near = {tag: page.url(f"../{tag}/{page.name}.html") for tag in tags}
    own = published_url(page.lang, path)
    return {
        "languages": {tag: (LANGUAGE_NAMES[tag], near[tag]) for tag in tags},
        "alternates": {tag: published_url(tag, path) or near[tag] for tag in tags},
        **({"pageurl": own} if own else {}),
    }


@dataclass(frozen=True)
class NavLink:
    """A page by its name, or a heading by its fragment."""

    name: str
    title: str


@dataclass(frozen=True)
class Part:
    """A captioned toctree of the front page, as the running head names it."""

    title: str
    pages: tuple[NavLink, ...]
    #: The pages of hidden toctrees within it, each of which the rail shows only while it is open.
    hidden: tuple[NavLink, ...]

    def rail(self, name: str) -> list[NavLink]:
        """The entries to show beside the page ``name``; none if it is not in this part."""
        entries = [*self.pages, *(entry for entry in self.hidden if entry.name == name)]
        return entries if any(entry.name == name for entry in entries) else []


@lru_cache(maxsize=1)
def _parts(env: BuildEnvironment) -> list[Part]:
    """The parts that have a page, in order."""
    parts = []
    for toctree in env.tocs[env.config.root_doc].findall(addnodes.toctree):
        below = list(_below(env, toctree, is_hidden=False))
        pages, hidden = (tuple(e for e, hides in below if hides == kind) for kind in (False, True))
        if pages:
            parts.append(Part(toctree["caption"] or pages[0].title, pages, hidden))
    return parts


def _below(
    env: BuildEnvironment, toctree: addnodes.toctree, *, is_hidden: bool
) -> Iterator[tuple[NavLink, bool]]:
    for name in toctree["includefiles"]:
        yield NavLink(name, env.titles[name].astext()), is_hidden
        for inner in env.tocs[name].findall(addnodes.toctree):
            yield from _below(env, inner, is_hidden=is_hidden or inner["hidden"])


def _headings(env: BuildEnvironment, name: str) -> list[NavLink]:
    """A page's main headings."""
    toc = env.tocs.get(name)
    below_title = toc.next_node(nodes.bullet_list) if toc else None
    items = [item for item in below_title or () if isinstance(item, nodes.list_item)]
    links = [item.next_node(nodes.reference) for item in items]
    return [NavLink(link["anchorname"], link.astext()) for link in links if link]
