"""``{kanhu:crux} ID``: the whole page of one crux."""

from collections.abc import Iterator

from docutils import nodes

from kanhu_edition.claims import departures
from kanhu_edition.present.readings import needs_note
from kanhu_edition.sphinxext.cases import cases
from kanhu_edition.sphinxext.directive import KanhuDirective
from kanhu_edition.sphinxext.directives.claims import claim_node, pans_words
from kanhu_edition.sphinxext.directives.findings import crux_evidence
from kanhu_edition.sphinxext.directives.passage import quotation
from kanhu_edition.sphinxext.domain import anchor_for
from kanhu_edition.sphinxext.nodes import (
    Content,
    box,
    bullets,
    jump,
    line,
    only,
    paragraph,
    section,
    span,
)
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.parts import (
    ID,
    byline,
    cite_control,
    confidence,
    grounds,
    label,
    option_link,
)
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.text import CruxArgument, OptionArgument
from kanhu_rules import CRUXES, Crux
from kanhu_rules.readings import NAMED


class CruxPage(KanhuDirective):
    required_arguments = 1

    def build(self, page: Page) -> Content:
        (id,) = self.arguments
        self.expect(page, id, "crux")
        crux, argument = CRUXES[id], page.edition.cruxes[id]
        page.reads(page.edition.claims.values())
        head = byline(
            "div.byline",
            label(page, "site.crux.crux"),
            span("span.id", id, lang="en"),
            page.page_link(f"rules/{crux.game}", page.t(f"site.game.{crux.game}")),
            [cite_control(id)],
        )
        whole = section(
            anchor_for(page, id),
            page.phrase(argument.title),
            head,
            box("div.question", page.prose(argument.question)),
            (
                section(f"crux-{name}", page.t(f"site.crux.{name}"), content)
                for name, content in _parts(page, crux, argument)
            ),
        )
        whole["classes"].append("crux")
        return whole


def _parts(page: Page, crux: Crux, argument: CruxArgument) -> Iterator[tuple[str, Content]]:
    yield "words", _words(page, crux, argument)
    yield "options", _options(page, crux, argument)
    taken = span("span", option_link(page, f"{crux.id}={crux.default}"))
    chosen = taken, confidence(page, argument.confidence)
    yield "choice", (byline("p.byline", *chosen), page.prose(argument.reason))
    yield "cases", cases(page, crux.id)
    yield "computed", crux_evidence(page, crux)
    if argument.set_aside:
        yield "set-aside", bullets(map(page.prose, argument.set_aside))
    if claims := [claim for claim in page.edition.claims.values() if crux.id in claim.cruxes]:
        # A book has them once, among the rules.
        whole = only(SITE, (claim_node(page, claim, brief=True) for claim in claims))
        yield "claims", (whole, only(f"not {SITE}", paragraph(page.links(c.id for c in claims))))


def _words(page: Page, crux: Crux, argument: CruxArgument) -> Iterator[Content]:
    if not argument.words:
        yield line("p.quiet", page.t("site.crux.silent"))
    passages = [id for id in crux.passages if id in page.edition.passages]
    yield only(SITE, (quotation(page, id, argument.words) for id in passages))
    quoted = "".join(f"「{page.script(words)}」" for words in argument.words)
    words = bool(quoted) and line("p.words", quoted, lang=page.chinese)
    yield only(f"not {SITE}", words, grounds(page, {"export.fact.passages": passages}))


def _options(page: Page, crux: Crux, argument: CruxArgument) -> Iterator[Content]:
    if crux.needs:
        needed = page.links(f"{other}={option}" for other, option in crux.needs.items())
        yield paragraph(page.t("site.crux.needs"), " ", needed, page.t("site.full-stop"))
    argued = {option.name: option for option in argument.options}
    yield [_option(page, crux, argued[name]) for name in crux.options if name in argued]


def _option(page: Page, crux: Crux, option: OptionArgument) -> nodes.Node:
    id = f"{crux.id}={option.name}"
    here = anchor_for(page, id)
    # Where the guide is silent it takes the default, which is no evidence for that.
    taken = {"edition": crux.default, "guide": NAMED["guide"].get(crux.id)}
    head = byline(
        "div.claim-head",
        span("h3", jump(here, id, *ID.split())),
        *(
            span(f"span.label.taken-by-{name}", page.t(f"site.crux.taken-by.{name}"))
            for name in taken
            if taken[name] == option.name
        ),
        [cite_control(id)],
    )
    broken = [claim for claim, options in page.breaks.items() if id in options]
    return box(
        "article.crux-option" + ".default" * (option.name == crux.default),
        head,
        line("p.statement", page.phrase(option.summary)),
        page.prose(option.evidence),
        _departures(page, id, broken),
        id=here,
    )


def _departures(page: Page, id: str, broken: list[str]) -> Iterator[Content]:
    """The claims that fail under an option, by what it means to give them up."""
    needs = needs_note(id, page.wording)
    aside = bool(needs) and span("span.id", page.t("export.aside", words=needs))
    for basis, claims in departures(page.edition, broken).items():
        heading = line(f"p.label.basis-{basis}", page.t(f"departure.label.{basis}"), aside)
        each = (paragraph(page.link(claim.id), " ", pans_words(page, claim)) for claim in claims)
        yield box("div.departures", heading, bullets(each))
