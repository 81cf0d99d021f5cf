"""The page behind each Cite control, metadata for reference managers, and retired ids.

Six formats beside every passage would weigh more than the text. So a control is a link to a page
of its own, which needs no script and lets Zotero save that one thing. A citation's address leads
there too, and finds the entry as it was cited.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape
from sphinx.application import Sphinx
from sphinx.util.matching import patmatch

from kanhu_edition.export.citation import (
    EDITOR,
    LICENCE_URL,
    Citation,
    citable,
    cite,
    cite_page,
    place,
    published_url,
)
from kanhu_edition.export.plain_text import entry_text
from kanhu_edition.export.quotations import key_to_signs, quoted_text, quoting_style
from kanhu_edition.export.styles import STYLES, edition_statement, format_citation, whole_name
from kanhu_edition.release.register import read_register
from kanhu_edition.sphinxext.book.cited_states import cited_states
from kanhu_edition.sphinxext.book.documents import is_wanted
from kanhu_edition.sphinxext.page import reporting
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.sphinxext.web import WebPage, on_site_pages, web_page
from kanhu_edition.text import anchor

#: A language, and HTML in it.
_Paragraph = tuple[str, str]


def _pages(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    if SITE not in app.tags:
        return
    history = web_page(app, "index").texts.history
    present = citable(history.edition)
    for id in dict.fromkeys([*present, *history.ids, *history.successors]):
        name = cite_page(id)
        if is_wanted(app.config, name) and patmatch(name, app.config.kanhu_cite_pages):
            with reporting(f"{name}.html:1"):
                context_of = _context if id in present else _retired_context
                yield name, context_of(web_page(app, name), id), "page.html"


def _context(page: WebPage, id: str) -> dict[str, Any]:
    citation = cite(id, lang=page.lang, edition=page.edition)
    title = page.t("cite.page.title", title=citation.title)
    body = page.render(
        "sphinxext/templates/cite/page.html",
        title=title,
        citation=citation,
        anchor=anchor(id),
        place=place(page.edition, id),
        states=cited_states(page, id),
        styles=STYLES,
        formatted=lambda style: format_citation(citation, style),
        quotations=_quotations(page, citation),
        quoting_style=quoting_style(page.lang),
        italicised=lambda text: _with_italic_title(page, citation.book, text),
    )
    return {"title": str(escape(title)), "body": str(body), "kanhu_citation": citation}


def _retired_context(page: WebPage, id: str) -> dict[str, Any]:
    title = page.t("history.retired-title", id=id)
    body = page.render(
        "sphinxext/templates/cite/retired-page.html",
        title=title,
        id=id,
        successor=page.texts.history.successors.get(id),
        states=cited_states(page, id),
    )
    return {"title": str(escape(title)), "body": str(body)}


def _quotations(page: WebPage, citation: Citation) -> dict[str, list[_Paragraph]]:
    """By layer, the paragraphs to quote."""
    edition, passage = page.edition, page.edition.passages.get(citation.id)
    if passage is None:
        return {"edited": list(_quoted(page, citation))}
    translation = [(page.lang, page.html(words)) for words in page.paragraphs(passage.translation)]
    layers: dict[str, list[_Paragraph]] = {}
    for layer, copy in {"edited": False, "copy": True}.items():
        text = escape(quoted_text(passage, page.lang, copy=copy))
        layers[layer] = [("zh-Hant" if copy else page.chinese, text), *translation]
        if key := key_to_signs(edition, passage, page.lang, copy=copy):
            layers[layer].append((page.lang, page.messages.marked(key)))
    return layers


def _quoted(page: WebPage, citation: Citation) -> Iterator[_Paragraph]:
    """The editor's words that are cited."""
    edition, id = page.edition, citation.id
    if citation.kind == "apparatus":
        yield page.lang, page.messages.marked(entry_text(edition, id, page.lang))
        return
    if citation.kind == "note":
        prose = edition.notes[id][1].body
    elif citation.kind == "claim":
        prose = edition.claims[id].statement
    elif citation.kind == "finding":
        finding = edition.findings[id.removeprefix("finding.")]
        yield page.lang, page.html(page.phrase(finding.title))
        prose = finding.statement
    else:
        return
    yield from ((page.lang, page.html(words)) for words in page.paragraphs(prose))


def _with_italic_title(page: WebPage, book: str, text: str) -> Markup:
    marked = Markup(page.messages.marked(text))
    return marked.replace(book, Markup("<i>%s</i>") % book) if page.lang == "en" else marked


def _citation_of(page: WebPage) -> Citation:
    """What a reference manager should save from a page of the book."""
    folder, _, name = page.name.partition("/")
    if folder == "cruxes" and name in page.edition.cruxes:
        return cite(name, lang=page.lang, edition=page.edition)
    whole = cite(lang=page.lang, edition=page.edition)
    if page.name == "index" or page.name not in page.env.titles:
        return whole
    return replace(
        whole,
        kind="page",
        title=page.env.titles[page.name].astext(),
        author=whole.author if folder == "text" else EDITOR,
        url=published_url(page.lang, f"{page.name}.html"),
    )


def _metadata(page: WebPage, context: dict[str, Any]) -> None:
    citation = context.get("kanhu_citation") or _citation_of(page)
    tags = {
        # Zotero takes a book's section from citation_book_title, and a book from z:itemType.
        "citation_title": citation.title,
        "citation_book_title": None if citation.is_whole else citation.book,
        "citation_author": whole_name(citation.author),
        "citation_editor": whole_name(citation.editor),
        "citation_publication_date": f"{citation.date:%Y/%m/%d}",
        "citation_language": citation.lang,
        "citation_public_url": citation.url,
        "citation_doi": citation.doi,
        "z:itemType": "book" if citation.is_whole else "bookSection",
        "prism.edition": edition_statement(citation),
        "DC.title": citation.title,
        "DC.rights": LICENCE_URL,
    }
    written = "\n".join(
        f'<meta name="{name}" content="{escape(value)}">' for name, value in tags.items() if value
    )
    context["metatags"] = context.get("metatags", "") + written


@cache
def _retired(texts: Path) -> list[tuple[str, str, str]]:
    """Each retired id, with its old address and the id that stands for it now."""
    register = read_register(texts)
    if register is None:
        return []
    return [(id, old.address, register.successor(id)) for id, old in register.retired.items()]


def _add_notices(page: WebPage, context: dict[str, Any]) -> None:
    """A server never sees an anchor, so the old page keeps it, on a notice that leads on."""
    for id, address, successor in _retired(page.texts.folder):
        path, _, old = address.partition("#")
        if path == f"{page.name}.html":
            template = "sphinxext/templates/cite/retired.html"
            earlier = page.url(f"{cite_page(id)}.html")
            context["body"] += str(
                page.render(template, id=id, old=old, successor=successor, earlier=earlier)
            )


def setup(app: Sphinx) -> None:
    _retired.cache_clear()
    app.add_config_value("kanhu_cite_pages", "**", "", str, "A pattern for those to write.")
    app.connect("html-collect-pages", _pages)
    on_site_pages(app, _metadata)
    on_site_pages(app, _add_notices)
