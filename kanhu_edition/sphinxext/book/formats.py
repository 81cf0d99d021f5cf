"""The book in its other formats: their title page and metadata, and the site's links to them."""

import os
from functools import cache
from pathlib import Path
from typing import Any
from uuid import NAMESPACE_OID, uuid5

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment.adapters.toctree import TocTree

from kanhu_edition.export import cite, format_citation
from kanhu_edition.export.citation import WHOLE
from kanhu_edition.export.data import to_json
from kanhu_edition.export.plain_text import to_text
from kanhu_edition.export.tei import to_tei
from kanhu_edition.sphinxext.nodes import Content, box, flat, line, paragraph, span
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.parts import cite_link, label
from kanhu_edition.sphinxext.settings import SITE, EditionCache, edition_cache, language_of
from kanhu_edition.sphinxext.web import WebPage, on_site_pages
from kanhu_edition.text import Edition, Language, wording
from kanhu_edition.version import doi

#: Each by its name: the file's suffix and its writer.
_MADE_WITH_THE_SITE = {"tei": ("xml", to_tei), "json": ("json", to_json), "txt": ("txt", to_text)}


def fingerprint(edition: Edition, lang: Language) -> str:
    """A UUID of all a book's words. Each book carries it, so the site can tell a stale one."""
    words = sorted(wording(lang, edition.folder).items())
    results = [path.read_text("utf-8") for path in sorted(edition.folder.glob("computed/*.json"))]
    return str(uuid5(NAMESPACE_OID, repr([lang, edition.version, doi(), words, results])))


def _describe(app: Sphinx, config: Config) -> None:
    """The settings that depend on the language, which conf.py cannot know."""
    edition, lang = edition_cache(config.kanhu_texts).edition, language_of(config)
    words = wording(lang, edition.folder)
    title, author = words["site.title"], words["export.author"]
    config.html_title = config.epub_title = title
    config.epub_author, config.epub_language = author, lang
    config.epub_description, config.epub_copyright = words["site.honesty"], words["export.licence"]
    config.latex_documents = [(config.root_doc, "kanhu.tex", title, author, "manual")]
    # The setting `release` would do, but each change of it makes Sphinx read every page again.
    title_page = rf"\release{{{edition.version}}}\sphinxmaketitle"
    config.latex_elements = {**config.latex_elements, "maketitle": title_page}


def _identify_epub(app: Sphinx) -> None:
    """Only for this builder, since a change of ``epub_uid`` makes Sphinx read every page again."""
    if app.builder.name == "epub":
        mark = fingerprint(edition_cache(app.config.kanhu_texts).edition, language_of(app.config))
        # Sphinx writes one where a reading device expects the other, so they must be the same.
        app.config.epub_identifier = app.config.epub_uid = f"kanhu-{mark}"


def _colophon(page: Page) -> Content:
    citation = cite(lang=page.lang, edition=page.edition)
    keys = ("site.honesty", "export.tei.interpretation", "export.book.signs", "export.licence")
    notices = (paragraph(page.t(key)) for key in keys)
    how = paragraph(label(page, "cite.page.whole")), paragraph(format_citation(citation))
    return box("div.colophon", notices, how)


def _title_page(page: Page) -> Content:
    citation = cite(lang=page.lang, edition=page.edition)
    title, _, subtitle = citation.book.partition(page.t("export.colon"))
    return box(
        "div.title-page",
        line("p.author", citation.author),
        line("p.emblem", span("span", "看"), span("span", "虎"), lang=page.chinese),
        page.lang == "en" and line("p.title", title),
        line("p.subtitle", subtitle),
        line("p.description", page.t("site.description")),
        line("p.imprint", page.t("site.version", version=citation.version)),
        paragraph(str(citation.date.year)),
    )


def _open_book(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    front = doctree.next_node(nodes.section)
    if SITE in app.tags or docname != app.config.root_doc or front is None:
        return
    page = Page(app.env, docname)
    if app.builder.format != "html":
        front.insert(1, list(flat(_colophon(page))))
    elif app.builder.name == "singlehtml":
        # Out of the front page's section, the parts' headings rise by a level.
        parts = [part for part in front.children if isinstance(part, nodes.compound)]
        opening = _title_page(page), _colophon(page), _contents(app, page)
        front.replace_self([*flat(opening), *parts])
        _mend_anchors(doctree)
    else:
        front.replace_self(list(flat([_title_page(page), _colophon(page)])))


def _contents(app: Sphinx, page: Page) -> Content:
    adapter = TocTree(app.env)
    tree = adapter.get_toctree_for(page.name, app.builder, False, includehidden=True, maxdepth=3)
    return box("nav.part", line("h1", page.t("export.part.contents")), tree)


def _mend_anchors(doctree: nodes.document) -> None:
    """Make one page of many, each of whose links has one fragment and each id one place."""
    for document in list(doctree.findall(addnodes.start_of_file)):
        if top := document.next_node(nodes.section):
            if "crux" in top["classes"]:
                for part in top.findall(nodes.section):
                    part["ids"] = [f"{document['docname']}/{id}" for id in part["ids"]]
            elif (
                "toctree-wrapper" in document.parent["classes"]
                and document.parent.parent is doctree
            ):
                top["classes"].append("part")
            # On the section itself, so that a page number is that of its heading.
            top["ids"].insert(0, f"document-{document['docname']}")
        document.parent.replace(document, list(document.children))
    for link in doctree.findall(nodes.reference):
        if link.get("refuri", "").startswith("#"):
            link["refuri"] = "#" + link["refuri"].rpartition("#")[2]


def books_made(lang: Language) -> dict[str, Path]:
    """The PDF and EPUB in the folder ``KANHU_BOOKS``. They are too slow to make in every build."""
    folder = os.environ.get("KANHU_BOOKS")
    paths = {kind: Path(folder, f"kanhu-{lang}.{kind}") for kind in ("pdf", "epub") if folder}
    return {kind: path for kind, path in paths.items() if path.is_file()}


@cache
def _current_books(texts: EditionCache, lang: Language) -> dict[str, bytes]:
    books = {kind: path.read_bytes() for kind, path in books_made(lang).items()}
    mark = fingerprint(texts.edition, lang).encode()
    return {kind: book for kind, book in books.items() if mark in book}


def _add_downloads(page: WebPage, context: dict[str, Any]) -> None:
    books = _current_books(page.texts, page.lang)
    suffixes = {kind: kind for kind in books}
    suffixes |= {kind: suffix for kind, (suffix, _) in _MADE_WITH_THE_SITE.items()}
    if page.name == "index" and page.env.config.kanhu_downloads:
        for kind, suffix in suffixes.items():
            content = books.get(kind) or _MADE_WITH_THE_SITE[kind][1](page.edition, page.lang)
            page.download(f"downloads/kanhu.{suffix}", content)
    context["kanhu_footer"] = page.render(
        "sphinxext/templates/cite/footer.html",
        control=cite_link(page, WHOLE),
        suffixes=suffixes,
        stem=f"kanhu-{page.env.config.kanhu_version}-{page.lang}",
    )


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _describe, priority=700)
    app.connect("builder-inited", _identify_epub)
    app.connect("doctree-resolved", _open_book)
    app.add_config_value("kanhu_downloads", True, "html", bool, "Write the exports too.")
    on_site_pages(app, _add_downloads)
