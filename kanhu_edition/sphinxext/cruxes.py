"""``{kanhu:crux}`` and ``{kanhu:cruxes}``: a crux's page, and the list of them."""

from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes

from kanhu_edition.claims import departures
from kanhu_edition.present.outcomes import needs_note, needs_of
from kanhu_edition.sphinxext.claims import claim_node, pans_words
from kanhu_edition.sphinxext.domain import anchor_for
from kanhu_edition.sphinxext.evidence import crux_evidence
from kanhu_edition.sphinxext.nodes import (
    Content,
    box,
    bullets,
    joined,
    jump,
    line,
    only,
    paragraph,
    section,
    span,
)
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.parts import (
    ID,
    byline,
    cite_control,
    confidence,
    grounds,
    label,
    option_link,
)
from kanhu_edition.sphinxext.passages import quotation
from kanhu_edition.sphinxext.positions import crux_cases
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.text import CHAPTERS, CruxArgument, OptionArgument
from kanhu_edition.text.links import option_label
from kanhu_rules import CRUXES, Crux, Reading
from kanhu_rules.readings import NAMED


class CruxDirective(KanhuDirective):
    """The whole page of one crux."""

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
    yield "cases", crux_cases(page, crux.id)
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
    yield only(SITE, (quotation(page, id, argument.spans) for id in passages))
    quoted = "".join(page.script(f"「{words}」") for words in argument.words)
    words = bool(quoted) and line("p.words", quoted, lang=page.chinese)
    yield only(f"not {SITE}", words, grounds(page, {"export.fact.passages": passages}))


def _options(page: Page, crux: Crux, argument: CruxArgument) -> Iterator[Content]:
    if crux.needs:
        needed = page.links(needs_of(crux.id))
        instead = ["=".join(setting) for setting in crux.or_needs.items()]
        others = [page.t("site.crux.or-needs"), page.links(instead)] if instead else []
        yield paragraph(page.t("site.crux.needs"), " ", needed, *others, page.t("site.full-stop"))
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
    """The claims that fail under an option, by what it means to give them up; then the untested."""
    needs = needs_note(id, page.wording)
    aside = bool(needs) and span("span.id", page.t("export.aside", words=needs))
    for basis, claims in departures(page.edition, broken).items():
        heading = line(f"p.label.basis-{basis}", page.t(f"departure.label.{basis}"), aside)
        each = (paragraph(page.link(claim.id), " ", pans_words(page, claim)) for claim in claims)
        yield box("div.departures", heading, bullets(each))
    if untested := [claim for claim, options in page.untested.items() if id in options]:
        heading = line("p.label", page.t("site.crux.untested"), aside)
        yield box("div.departures", heading, bullets(paragraph(page.link(c)) for c in untested))


class CruxesDirective(KanhuDirective):
    """The list of cruxes, which also puts their pages in the book's contents."""

    def build(self, page: Page) -> Iterator[nodes.Node]:
        # check_edition reports a crux that is declared and not argued.
        argued = [crux for crux in CRUXES.values() if crux.id in page.edition.cruxes]
        games = {game: [crux for crux in argued if crux.game == game] for game in CHAPTERS}
        for game, cruxes in games.items():
            listed = box("ul.crux-list", (_list_item(page, crux) for crux in cruxes))
            contents = self._contents([f"cruxes/{crux.id}" for crux in cruxes])
            label = f"cruxes-{game}"
            part = section(label, page.t(f"site.game.{game}"), listed, contents)
            part["names"].append(label)
            self.state.document.note_explicit_target(part)
            yield part

    def _contents(self, names: list[str]) -> nodes.Node:
        found = [name for name in names if name in self.env.found_docs]
        toctree = addnodes.toctree(
            parent=self.env.docname,
            entries=[(None, name) for name in found],
            includefiles=found,
            maxdepth=1,
            caption=None,
            glob=False,
            hidden=True,
            titlesonly=True,
        )
        return nodes.compound("", toctree, classes=["toctree-wrapper"])


def _list_item(page: Page, crux: Crux) -> Content:
    argument, guide = page.edition.cruxes[crux.id], Reading.named("guide")[crux.id]
    options = (
        span(
            "b" if name == crux.default else "span",
            name + "*" * (name == guide != crux.default),
            title=option_label(page.edition, f"{crux.id}={name}", page.lang),
        )
        for name in crux.options
    )
    words = [span("span.words", page.script(w), lang=page.chinese) for w in argument.words[:1]]
    return box(
        "li",
        byline("p", page.link(crux.id, page.phrase(argument.title), "title"), words),
        byline(
            "p.byline",
            span("span.id", f"{crux.id} = ", joined(" | ", options), lang="en"),
            confidence(page, argument.confidence),
        ),
    )
