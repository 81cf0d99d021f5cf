"""Small things that several directives show."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from docutils import nodes

from kanhu_edition.export.citation import WHOLE, cite_page
from kanhu_edition.present.outcomes import setting_tried
from kanhu_edition.sphinxext.nodes import Content, bullets, joined, line, paragraph, span, widget
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text import Claim, Span, anchor

#: The classes of a link that shows an id.
ID = "id language-en"
_LONGEST_LEMMA = 16


def label(page: Page, key: str) -> nodes.Node:
    return span("span.label", page.t(key))


def fact(page: Page, key: str, words: Content) -> nodes.Node:
    """Words after their label."""
    return span("span", label(page, key), " ", words)


def confidence(page: Page, level: str) -> nodes.Node:
    return span(f"span.confidence.confidence-{level}", page.t(f"site.confidence.{level}"))


def byline(selector: str, *parts: Content) -> nodes.Element:
    """Short facts on one line. The spaces are for builders that have no style sheet."""
    return line(selector, joined(" ", parts))


def grounds(
    page: Page, ids_by_label: Mapping[str, Iterable[str]], marked: Sequence[Span] = ()
) -> Content:
    """Links, under the label that says what they are. Those to passages mark some words."""

    def link(id: str) -> Content:
        return marking(page.link(id), marked if id in page.edition.passages else ())

    facts = [
        fact(page, key, joined(page.t("site.list-separator"), map(link, ids)))
        for key, ids in ids_by_label.items()
        if ids
    ]
    return bool(facts) and byline("p.grounds", *facts)


def marking(link: Content, spans: Iterable[Span]) -> Content:
    """A link to a passage which, on the site, marks these words when it is followed."""
    assert isinstance(link, nodes.Element)
    link["query"] = marking_query(spans)
    return link


def marking_query(spans: Iterable[Span]) -> str:
    query = [f"span={anchor(passage)}.{start}.{end}" for passage, start, end in spans]
    return "&".join([*query, "view=edited"]) if query else ""


def shortened(words: str) -> str:
    """Many words are cited by their two ends."""
    return words if len(words) <= _LONGEST_LEMMA else f"{words[:5]}……{words[-5:]}"


def option_link(page: Page, id: str) -> Content:
    """An option by its label, and then the whole setting under which it is tried."""
    crux, _, name = id.partition("=")
    option = next(each for each in page.edition.cruxes[crux].options if each.name == name)
    setting = page.t("export.aside", words=setting_tried(id, page.wording))
    return page.link(id, page.phrase(option.briefly)), span("small", setting)


def option_links(page: Page, ids: Iterable[str]) -> Content:
    return joined(page.t("site.option-separator"), (option_link(page, id) for id in ids))


def statements(page: Page, claims: Iterable[Claim]) -> nodes.Node:
    items = (paragraph(page.phrase(c.statement), " ", page.link(c.id, c.id, ID)) for c in claims)
    return bullets(items, "statements")


def site_only(page: Page, write: Callable[..., str], *arguments: object) -> nodes.Node:
    """A widget for which other builders can only refer the reader to the site."""
    return widget(write, *arguments, elsewhere=line("p.quiet", page.t("site.site-only")))


def cite_link(page: WebPage, id: str) -> str:
    page.use("cite.css", "cite.js")
    place = f"{cite_page(id)}.html"
    return page.render(
        "sphinxext/templates/cite/control.html",
        id=id,
        whole=id == WHOLE,
        address=page.url(place),
        earlier=page.url(f"{place}#earlier"),
        revised=page.texts.history.has_earlier_state(id),
    )


def cite_control(id: str) -> nodes.Node:
    """On the site, the link to the citations of ``id``."""
    return widget(cite_link, id)
