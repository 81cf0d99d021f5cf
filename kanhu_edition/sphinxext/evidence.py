"""``{kanhu:evidence}`` and ``{kanhu:findings}``: the computed tables, and what they show."""

from collections.abc import Iterator, Sequence
from functools import cache

from docutils import nodes

from kanhu_edition.claims.stored.effects import SETUPS
from kanhu_edition.export.evidence import make_exhibit
from kanhu_edition.export.evidence.exhibit import Exhibit, ShownCell, unsupported
from kanhu_edition.export.evidence.plots import svg_inline
from kanhu_edition.present.html.markup import tag
from kanhu_edition.sphinxext.domain import anchor_for
from kanhu_edition.sphinxext.nodes import Content, box, bullets, flat, line, paragraph, span, widget
from kanhu_edition.sphinxext.page import KanhuDirective, Page, report
from kanhu_edition.sphinxext.parts import ID, byline, cite_control, grounds, label, option_link
from kanhu_edition.sphinxext.settings import EditionCache
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text import Finding, Language
from kanhu_rules import Crux


@cache
def _exhibit(name: str, texts: EditionCache, lang: Language) -> Exhibit:
    return make_exhibit(name, texts.edition, lang)


class EvidenceDirective(KanhuDirective):
    """A table or plot, with its downloads."""

    required_arguments = 1

    def build(self, page: Page) -> Content:
        (name,) = self.arguments
        exhibit = _exhibit(name, page.texts, page.lang)
        page.reads([*page.edition.passages.values(), *page.edition.cruxes.values()])
        words = span("span", exhibit.caption, id=f"exhibit-{name}-caption")
        table: nodes.Node = _table(page, exhibit)
        if exhibit.folded:
            summary = line("summary", page.t("evidence.table", rows=len(exhibit.rows)))
            table = box("details", summary, table)
        caption = line("figcaption", words, " ", widget(_downloads, name))
        command = line("p.command.quiet", nodes.literal("", exhibit.command))
        plot = widget(_plot, name)
        return box("figure.exhibit", caption, plot, table, command, id=f"exhibit-{name}")


def _table(page: Page, exhibit: Exhibit) -> nodes.table:
    def row(cells: Sequence[ShownCell]) -> nodes.row:
        entries = [nodes.entry("", *flat(_cell(page, cell))) for cell in cells]
        for column in exhibit.numeric:
            entries[column]["classes"].append("figure")
        return nodes.row("", *entries)

    columns = [nodes.colspec(colwidth=1) for _ in exhibit.headings]
    columns[0]["stub"] = 1
    parts = nodes.thead("", row(exhibit.headings)), nodes.tbody("", *map(row, exhibit.rows))
    group = nodes.tgroup("", *columns, *parts, cols=len(columns))
    return nodes.table("", group, classes=["colwidths-auto"])


def _cell(page: Page, cell: ShownCell) -> Content:
    if not isinstance(cell, tuple):
        return paragraph(str(cell))
    return [
        paragraph(
            page.link(each.target, each.text) if each.target else each.text,
            bool(each.remark) and (" ", span("small", each.remark)),
        )
        for each in cell
    ]


def _downloads(page: WebPage, name: str) -> str:
    page.use("evidence.css")
    files = _exhibit(name, page.texts, page.lang).downloads()
    return tag("span.exhibit-files.no-print", page.offer_formats(f"evidence/{name}", files))


def _plot(page: WebPage, name: str) -> str:
    exhibit = _exhibit(name, page.texts, page.lang)
    return svg_inline(exhibit.plot, exhibit.caption) if exhibit.plot else ""


def _has_evidence(page: Page) -> bool:
    """Whether the project has the evidence pages to link to."""
    return (page.env.srcdir / "evidence").is_dir()


def _finding(page: Page, finding: Finding, *, at_home: bool = False) -> nodes.Node:
    id = f"finding.{finding.id}"
    head = byline(
        "div.claim-head", label(page, "evidence.finding"), page.link(id, id, ID), [cite_control(id)]
    )
    # Without the evidence pages there is no table to point to, but the command still gives it.
    table = _has_evidence(page) and page.label_link(finding.section, page.t("evidence.see-table"))
    if table:
        table["shows_address"] = True
    return box(
        "article.claim.finding.kanhu",
        head,
        line("p.statement", page.phrase(finding.title)),
        box("div.argument", page.prose(finding.statement)),
        byline("p.grounds", table, nodes.literal("", finding.command)),
        at_home and grounds(page, {"evidence.bears-on": finding.cruxes}),
        id=anchor_for(page, id) if at_home else None,
    )


def crux_evidence(page: Page, crux: Crux) -> Iterator[Content]:
    """For a crux's page: how much each rival changes play, and the findings that bear on it."""
    effects = page.texts.effects[crux.game]
    items = []
    for id in (f"{crux.id}={option}" for option in crux.rivals):
        if id in effects:
            effect, control, _ = effects[id]
            shift = effect.shift(SETUPS[f"effects-{crux.game}"].players)
            shares = {**vars(effect.winner_changes), "control": control.winner / control.deals}
            figures = {name: f"{100 * number:.1f}" for name, number in shares.items()}
            points = f"{shift.value:+z.2f} ± {shift.high - shift.value:.2f}".replace("-", "−")
            sampled = page.t("evidence.crux.sampled", **figures, shift=points)
            items.append(paragraph(option_link(page, id), sampled))
    if items:
        words = page.t(f"evidence.crux.{crux.game}")
        method = page.label_link(f"effects-{crux.game}", words) if _has_evidence(page) else words
        yield paragraph(page.t("evidence.crux.share"), method, page.t("evidence.crux.colon"))
        yield bullets(items)
    findings = page.edition.findings.values()
    page.reads(findings)
    yield [_finding(page, each) for each in findings if crux.id in each.cruxes]


class FindingsDirective(KanhuDirective):
    """What the computations show, in citable form."""

    def build(self, page: Page) -> Iterator[Content]:
        for finding in page.edition.findings.values():
            exhibit = _exhibit(finding.exhibit, page.texts, page.lang)
            for problem in unsupported(finding, exhibit):
                report(problem, str(finding.origin))
            yield _finding(page, finding, at_home=True)
