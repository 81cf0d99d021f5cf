"""``{kanhu:audit}``: every claim against every rival option, a table to a game."""

from collections.abc import Mapping, Sequence

from docutils import nodes

from kanhu_edition.export.audit_table import audit_csv
from kanhu_edition.export.citation import game_title
from kanhu_edition.present.readings import needs_note
from kanhu_edition.sphinxext.directive import KanhuDirective
from kanhu_edition.sphinxext.nodes import Content, box, bullets, line, paragraph, section, widget
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.parts import option_links, statements
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text.links import option_label
from kanhu_rules import CRUXES


def _rivals() -> list[str]:
    return [f"{crux.id}={rival}" for crux in CRUXES.values() for rival in crux.rivals]


class AuditTable(KanhuDirective):
    def build(self, page: Page) -> Content:
        if page.is_draft:
            return line("p.quiet", page.t("site.audit.draft"))
        page.reads([*page.edition.claims.values(), *page.edition.cruxes.values()])
        failures = sum(map(len, page.breaks.values()))
        summary = page.t(
            "site.audit.summary", claims=len(page.breaks), options=len(_rivals()), failures=failures
        )
        games = dict.fromkeys(claim.game for claim in page.edition.claims.values())
        return paragraph(summary, " ", widget(_download)), [_game(page, game) for game in games]


def _game(page: Page, game: str) -> Content:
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
        bool(fragile) and widget(_table, game, fragile, elsewhere=listed),
        bool(firm) and box("details.firm", summary, holding),
    )


def _download(page: WebPage) -> str:
    table = audit_csv(page.edition, page.breaks, page.lang)
    address = page.download("downloads/audit.csv", table)
    return page.download_link(address, page.t("site.audit.download"))


def _table(page: WebPage, game: str, breaks: Mapping[str, Sequence[str]]) -> str:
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
