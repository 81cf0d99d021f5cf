"""``{kanhu:findings}``: what the computations show, in citable form."""

from collections.abc import Iterator

from docutils import nodes

from kanhu_edition.export.exhibits.findings import unsupported
from kanhu_edition.sphinxext.directive import KanhuDirective
from kanhu_edition.sphinxext.directives.evidence import exhibit_named
from kanhu_edition.sphinxext.domain import anchor_for
from kanhu_edition.sphinxext.nodes import Content, box, bullets, line, paragraph
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.parts import ID, byline, cite_control, grounds, label, option_link
from kanhu_edition.sphinxext.problems import report
from kanhu_edition.text import Finding
from kanhu_rules import Crux


def _method(page: Page, section: str, words: str) -> Content:
    """A link to a section of the evidence pages; in a project that lacks them, the words alone."""
    return page.label_link(section, words) if (page.env.srcdir / "evidence").is_dir() else words


def _finding(page: Page, finding: Finding, *, at_home: bool = False) -> nodes.Node:
    id = f"finding.{finding.id}"
    head = byline(
        "div.claim-head", label(page, "evidence.finding"), page.link(id, id, ID), [cite_control(id)]
    )
    table = _method(page, finding.section, page.t("evidence.see-table"))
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
            share = effects[id].winner_changes
            ends = {end: f"{100 * number:.1f}" for end, number in vars(share).items()}
            key = "exact" if share.low == share.high else "sampled"
            items.append(paragraph(option_link(page, id), page.t(f"evidence.crux.{key}", **ends)))
    if items:
        method = _method(page, f"effects-{crux.game}", page.t(f"evidence.crux.{crux.game}"))
        yield paragraph(page.t("evidence.crux.share"), method, page.t("evidence.crux.colon"))
        yield bullets(items)
    page.reads(page.edition.findings.values())
    yield [
        _finding(page, each) for each in page.edition.findings.values() if crux.id in each.cruxes
    ]


class Findings(KanhuDirective):
    def build(self, page: Page) -> Iterator[Content]:
        for finding in page.edition.findings.values():
            exhibit = exhibit_named(finding.exhibit, page.texts, page.lang)
            for problem in unsupported(finding, exhibit):
                report(problem, str(finding.origin))
            yield _finding(page, finding, at_home=True)
