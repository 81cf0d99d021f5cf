"""``{kanhu:claim}``, ``{kanhu:claims}`` and ``{kanhu:audit}``: claims, and what breaks them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst.directives import flag
from markupsafe import Markup
from sphinx.util.typing import OptionSpec

from kanhu_edition.claims import quotations
from kanhu_edition.export.citation import game_title
from kanhu_edition.export.evidence.figures import audit_csv
from kanhu_edition.present.html.cards import leaves, spread
from kanhu_edition.present.html.markup import tag
from kanhu_edition.present.outcomes import needs_note
from kanhu_edition.sphinxext.domain import anchor_for
from kanhu_edition.sphinxext.examples import claim_example, example_cards
from kanhu_edition.sphinxext.nodes import (
    Content,
    box,
    bullets,
    line,
    paragraph,
    section,
    span,
    widget,
)
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.parts import (
    ID,
    byline,
    cite_control,
    confidence,
    grounds,
    label,
    option_links,
    statements,
)
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_edition.text import Claim, address
from kanhu_edition.text.links import option_label
from kanhu_rules import CRUXES

_AUDIT = "rules/audit"


def claim_node(page: Page, claim: Claim, *, brief: bool = False) -> nodes.Node:
    """The claim. It has its anchor only on its own page; a ``brief`` one omits the argument."""
    at_home = not brief and address(page.edition, claim.id).startswith(f"{page.name}.html#")
    gloss = page.t(f"basis.{claim.basis}")
    head = byline(
        "div.claim-head",
        label(page, "site.claim.claim"),
        page.link(claim.id, claim.id, ID),
        span(f"span.basis.basis-{claim.basis}", page.t(f"name.{claim.basis}"), title=gloss),
        confidence(page, claim.confidence),
        [cite_control(claim.id)],
    )
    rests_on = [*claim.passages, *(f"work.{id}" for id in claim.works)]
    return box(
        "article.claim.kanhu",
        head,
        line("p.statement", page.phrase(claim.statement)),
        bool(claim.words) and line("p.words", pans_words(page, claim)),
        not brief and box("div.argument", page.prose(claim.argument)),
        widget(_cards, claim.example),
        claim_example(claim),
        grounds(page, {"site.claim.passages": rests_on, "site.claim.cruxes": claim.cruxes}),
        not brief and _audited(page, claim),
        id=anchor_for(page, claim.id) if at_home else None,
    )


def _audited(page: Page, claim: Claim) -> Content:
    """The options that break the claim. A book that argues no crux is spared the audit."""
    if page.is_draft or "cruxes/index" not in page.env.found_docs:
        return None
    verdict: Content = page.t("site.claim.firm")
    if options := page.breaks[claim.id]:
        verdict = label(page, "site.claim.fails"), " ", option_links(page, options)
    row = _AUDIT in page.env.found_docs and [widget(_audit_link, claim.id)]
    return byline("p.grounds.audited", span("span", verdict), row)


def _audit_link(page: WebPage, id: str) -> str:
    address = page.url(f"{_AUDIT}.html#audit-{id}")
    return Markup('<a class="no-print" href="{}">{}</a>').format(
        address, page.t("site.claim.audit")
    )


def pans_words(page: Page, claim: Claim) -> Iterator[Content]:
    """The words in which Pan states the claim, each linked to its passage."""
    for words, passage in quotations(page.edition, claim, page.lang):
        quoted = span("span", page.t("departure.quoted", words=words), lang=page.chinese)
        yield page.link(passage, quoted, "quoted", passage)


def _cards(page: WebPage, example: str) -> str:
    book, rows = page.messages, example_cards(example)
    if not rows:
        return ""
    page.use(CARD_STYLES)
    drawn = (tag("span.leaf-row", (leaves(cards, book) for cards in row)) for row in rows)
    return tag("div.example-cards", spread(drawn, book))


class ClaimDirective(KanhuDirective):
    required_arguments = 1
    option_spec: ClassVar[OptionSpec] = {"brief": flag}

    def build(self, page: Page) -> Content:
        (id,) = self.arguments
        self.expect(page, id, "claim")
        return claim_node(page, page.edition.claims[id], brief="brief" in self.options)


class ClaimsDirective(KanhuDirective):
    """The claims of one file of ``texts/claims``."""

    required_arguments = 1

    def build(self, page: Page) -> Content:
        (topic,) = self.arguments
        claims = [claim for claim in page.edition.claims.values() if claim.topic == topic]
        if not claims:
            raise self.error(f"there is no claim in texts/claims/{topic}.toml")
        return [claim_node(page, claim) for claim in claims]


def _rivals() -> list[str]:
    return [f"{crux.id}={rival}" for crux in CRUXES.values() for rival in crux.rivals]


class AuditDirective(KanhuDirective):
    """Every claim against every rival option, a table to a game."""

    def build(self, page: Page) -> Content:
        if page.is_draft:
            return line("p.quiet", page.t("site.audit.draft"))
        page.reads([*page.edition.claims.values(), *page.edition.cruxes.values()])
        failures = sum(map(len, page.breaks.values()))
        summary = page.t(
            "site.audit.summary", claims=len(page.breaks), options=len(_rivals()), failures=failures
        )
        games = dict.fromkeys(claim.game for claim in page.edition.claims.values())
        return paragraph(summary, " ", widget(_audit_download)), [
            _audit_section(page, game) for game in games
        ]


def _audit_section(page: Page, game: str) -> Content:
    claims = [claim for claim in page.edition.claims.values() if claim.game == game]
    fragile = {claim.id: page.breaks[claim.id] for claim in claims if page.breaks[claim.id]}
    firm = [claim for claim in claims if claim.id not in fragile]
    # No page is wide enough for the table, so other builders list its crosses.
    colon = page.t("export.colon")
    listed = bullets(
        paragraph(page.link(id), colon, option_links(page, fragile[id])) for id in fragile
    )
    summary = line("summary", page.t("site.audit.firm", count=len(firm)))
    holding = statements(page, firm)
    for claim, item in zip(firm, holding.findall(nodes.list_item), strict=True):
        item["ids"].append(f"audit-{claim.id}")
    return section(
        f"audit-{game}",
        game_title(page.edition, game, page.lang),
        bool(fragile) and widget(_audit_table, game, fragile, elsewhere=listed),
        bool(firm) and box("details.firm", summary, holding),
    )


def _audit_download(page: WebPage) -> str:
    table = audit_csv(page.edition, page.breaks, page.lang)
    address = page.download("downloads/audit.csv", table)
    return page.download_link(address, page.t("site.audit.download"))


def _audit_table(page: WebPage, game: str, breaks: Mapping[str, Sequence[str]]) -> str:
    page.use("audit.css")
    felt = {option.partition("=")[0] for options in breaks.values() for option in options}
    columns = {id: crux.rivals for id, crux in CRUXES.items() if id in felt}
    # Sorted by the columns that they mark, the rows run down a diagonal that the eye can follow.
    order = _rivals()
    rows = sorted(breaks, key=lambda id: sorted(map(order.index, breaks[id])))
    template = "sphinxext/templates/audit.html"
    return page.render(
        template,
        title=game_title(page.edition, game, page.lang),
        columns=columns,
        rows=rows,
        breaks=breaks,
        needs={id: needs_note(id, page.wording) for id in order},
        labels={id: option_label(page.edition, id, page.lang) for id in order},
    )
