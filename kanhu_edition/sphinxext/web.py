"""What only the site has, added as each page is written: widgets, scripts and downloads."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from docutils import nodes
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.osutil import relative_uri

from kanhu_edition import text
from kanhu_edition.present.html.cards import sprite
from kanhu_edition.present.html.markup import Html, Messages, tag
from kanhu_edition.sphinxext.nodes import Content, KanhuWidget, flat, paragraph
from kanhu_edition.sphinxext.page import Page, reporting
from kanhu_edition.sphinxext.quotes import CHINESE
from kanhu_edition.sphinxext.settings import SITE, EditionCache

CARD_STYLES = "cards.css"
_STATIC = Path(__file__).with_name("static")


@cache
def templates() -> Environment:
    """The widgets' templates, in which every value is escaped unless it is ``Markup``."""
    return Environment(
        loader=PackageLoader("kanhu_edition", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


class WebPage(Page):
    """A page of the site being written. Its links are resolved at once."""

    def __init__(self, builder: StandaloneHTMLBuilder, name: str) -> None:
        super().__init__(builder.env, name)
        self.builder = builder
        self.assets: list[str] = []

    def reads(self, entries: Iterable[Any]) -> None:
        """Nothing to note: the edition's version is in every page, so a change rewrites all."""

    @cached_property
    def messages(self) -> Messages:
        return Messages(self.wording, _Links(self), CHINESE if self.lang == "en" else "")

    def url(self, address: str) -> str:
        """The way from this page to an address such as ``text/douhu.html#douhu-1``."""
        path, *rest = re.split("([?#])", address, maxsplit=1)
        if path.endswith(".html"):
            path = self.builder.get_target_uri(path.removesuffix(".html"))
        return relative_uri(self.builder.get_target_uri(self.name), path) + "".join(rest) or "#"

    def href(self, id: str) -> str:
        """The way from this page to an id."""
        return self.url(text.address(self.edition, id))

    def link(self, id: str, words: Content = None, style: str = "ref", title: str = "") -> Content:
        shown = flat(words or self.label(id))
        return nodes.reference(
            "", "", *shown, internal=True, refuri=self.href(id), classes=style.split()
        )

    def html(self, *words: Content) -> Markup:
        """Words as the builder writes them."""
        written = self.builder.render_partial(paragraph(words))["fragment"]
        return Markup(written.rstrip().removeprefix("<p>").removesuffix("</p>"))

    def use(self, *assets: str) -> None:
        """Load these style sheets and scripts with this page."""
        self.assets += [name for name in assets if name not in self.assets]

    def download(self, address: str, content: bytes | str) -> str:
        """Put a file at ``address`` in the site, and return the way to it."""
        path = Path(self.builder.outdir, address)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self.url(address)

    def offer(self, files: Iterable[tuple[str, str, bytes | str]]) -> Html:
        """Links to files for download, each given as its link's words, its name and its content."""
        links = (
            tag("a", words, href=self.download(f"downloads/{name}", content), download=True)
            for words, name, content in files
        )
        return Html(" · ".join(links))

    def offer_formats(self, stem: str, files: Mapping[str, bytes]) -> Html:
        """The same for one table or plot, whose files are given by suffix."""
        return self.offer(
            (self.t(f"evidence.download.{suffix}"), f"{stem}.{suffix}", content)
            for suffix, content in files.items()
        )

    def render(self, template: str, /, **context: object) -> Markup:
        """Fill a template, named from the package's top. It also gets ``page`` and ``t``."""
        return Markup(templates().get_template(template).render(context, page=self, t=self.t))


class _Links(Mapping[str, tuple[str, str]]):
    """The address and title of each passage and crux, made when it is asked for."""

    def __init__(self, page: WebPage) -> None:
        self._page = page

    def __getitem__(self, id: str) -> tuple[str, str]:
        return self._page.href(id), text.label(self._page.edition, id, self._page.lang)

    def __iter__(self) -> Iterator[str]:
        return chain(self._page.edition.passages, self._page.edition.cruxes)

    def __len__(self) -> int:
        return len(self._page.edition.passages) + len(self._page.edition.cruxes)


def web_page(app: Sphinx, name: str) -> WebPage:
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    return WebPage(app.builder, name)


def on_site_pages(app: Sphinx, add: Callable[[WebPage, dict[str, Any]], None]) -> None:
    """Have ``add`` put more in the context of each page of the site."""

    def handle(app: Sphinx, name: str, template: str, context: dict[str, Any], _: object) -> None:
        if SITE in app.tags:
            page = web_page(app, name)
            with reporting(name):
                add(page, context)
            _add_assets(app, page.assets)

    app.connect("html-page-context", handle)


def _write_widgets(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    widgets = list(doctree.findall(KanhuWidget))
    if SITE not in app.tags:
        for widget in reversed(widgets):
            widget.parent.replace(widget, list(widget.children))
        return
    page = web_page(app, docname)
    for widget in widgets:
        html = ""
        with reporting(widget):
            html = widget["write"](page, *widget["arguments"])
        widget.parent.replace(widget, nodes.raw("", str(html), format="html"))
    if CARD_STYLES in page.assets:
        page.use("pictures.js")
        doctree += nodes.raw("", _sprite(page.texts, page.lang), format="html")
    doctree["kanhu_assets"] = page.assets


@lru_cache(maxsize=1)
def _sprite(texts: EditionCache, lang: text.Language) -> str:
    return str(sprite(Messages(text.wording(lang, texts.folder), {})))


def _add_assets(app: Sphinx, names: Iterable[str]) -> None:
    """Have the page whose context is being made load these files."""
    for name in names:
        if name.endswith(".css"):
            app.add_css_file(name)
        else:
            app.add_js_file(name, loading_method="defer")


def _load_assets(app: Sphinx, name: str, template: str, context: object, doctree: Any) -> None:
    _add_assets(app, doctree.get("kanhu_assets", ()) if doctree is not None else ())


def _style_other_themes(app: Sphinx) -> None:
    builder = app.builder
    if isinstance(builder, StandaloneHTMLBuilder) and builder.theme.name != "kanhu":
        app.config.html_static_path = [str(_STATIC), *app.config.html_static_path]
        app.add_css_file("kanhu.css")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _style_other_themes)
    app.connect("doctree-resolved", _write_widgets)
    app.connect("html-page-context", _load_assets)
