"""``{kanhu:claim}``, ``{kanhu:claims}`` and ``{kanhu:audit}``: claims, and what breaks them."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst.directives import flag
from sphinx.util.typing import OptionSpec

from kanhu_edition.claims import quotations
from kanhu_edition.claims.departures import senses_of, word_for_word
from kanhu_edition.claims.stored.verdicts import RIVALS
from kanhu_edition.export.citation import game_title
from kanhu_edition.export.evidence.figures import audit_table
from kanhu_edition.present.html.cards import leaves, spread
from kanhu_edition.present.html.markup import tag
from kanhu_edition.present.outcomes import needs_note
from kanhu_edition.present.verdicts import verdict_phrase
from kanhu_edition.sphinxext.domain import anchor_for
from kanhu_edition.sphinxext.examples import claim_example, example_cards, key_to
from kanhu_edition.sphinxext.nodes import (
    Content,
    box,
    bullets,
    joined,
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
    marking,
    option_links,
    shortened,
    statements,
)
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_edition.text import Claim, address
from kanhu_edition.text.anchors import unstated
from kanhu_edition.text.links import option_label
from kanhu_rules import CRUXES

_AUDIT, _CHECKS = "rules/audit", "manual/checks"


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
        _other_words(page, claim),
        not brief and box("div.argument", page.prose(claim.argument)),
        widget(_cards, claim.example),
        claim_example(claim),
        bool(claim.check) and _check(page, claim),
        grounds(
            page, {"site.claim.passages": rests_on, "site.claim.cruxes": claim.cruxes}, claim.spans
        ),
        not brief and _audited(page, claim),
        id=anchor_for(page, claim.id) if at_home else None,
    )


def _check(page: Page, claim: Claim) -> Content:
    """The check, folded under what it found. A draft does not wait for that."""
    found = not page.is_draft and verdict_phrase(page.texts.verdict(claim), page.wording)
    source = claim.check.strip("\n")
    about = _CHECKS in page.env.found_docs and page.label_link(
        "checks", page.t("site.claim.checks")
    )
    return box(
        "details.check",
        byline("summary", label(page, "site.claim.check"), found),
        nodes.literal_block(source, source, language="python"),
        key_to(source),
        bool(about) and line("p.grounds.no-print", about),
    )


def _audited(page: Page, claim: Claim) -> Content:
    """The options that break the claim. A book that argues no crux is spared the audit."""
    if page.is_draft or "cruxes/index" not in page.env.found_docs:
        return None
    verdicts = list(_exceptions(page, claim.id)) or [page.t("site.claim.firm")]
    row = _AUDIT in page.env.found_docs and [widget(_audit_link, claim.id)]
    return byline("p.grounds.audited", *(span("span", words) for words in verdicts), row)


def _exceptions(page: Page, id: str) -> Iterator[Content]:
    for key, options in (("fails", page.breaks[id]), ("untested", page.untested[id])):
        if options:
            yield label(page, f"site.claim.{key}"), " ", option_links(page, options)


def _audit_link(page: WebPage, id: str) -> str:
    address = page.url(f"{_AUDIT}.html#audit-{id}")
    return tag("a.no-print", page.t("site.claim.audit"), href=address)


def pans_words(page: Page, claim: Claim) -> Iterator[Content]:
    """The words in which Pan states the claim, each linked to its passage."""
    for words, passage in quotations(page.edition, claim, page.lang):
        yield _quoted(page, claim, words, passage)
    yield _glossed(word_for_word(page.edition, claim, page.lang))


def _other_words(page: Page, claim: Claim) -> Content:
    """The words on which the claim rests, though they do not state it."""
    spans = unstated(page.edition, claim)
    quoted = [
        _quoted(page, claim, page.script(shortened(page.edition.words_at(each))), each.passage)
        for each in spans
    ]
    heading = label(page, f"site.claim.words.{claim.basis}")
    glossed = _glossed(senses_of(page.edition, spans, page.lang))
    return bool(quoted) and line("p.words.unstated", heading, " ", quoted, glossed)


def _glossed(senses: str) -> Content:
    return bool(senses) and (" ", span("span.word-for-word", senses))


def _quoted(page: Page, claim: Claim, words: str, passage: str) -> Content:
    quoted = span("span", page.t("departure.quoted", words=words), lang=page.chinese)
    return marking(page.link(passage, quoted, "quoted", passage), claim.spans)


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


class AuditDirective(KanhuDirective):
    """Every claim against every rival option, a table to a game."""

    def build(self, page: Page) -> Content:
        if page.is_draft:
            return line("p.quiet", page.t("site.audit.draft"))
        page.reads([*page.edition.claims.values(), *page.edition.cruxes.values()])
        summary = page.t(
            "site.audit.summary",
            claims=len(page.breaks),
            options=len(RIVALS),
            failures=sum(map(len, page.breaks.values())),
            untested=sum(map(len, page.untested.values())),
        )
        games = dict.fromkeys(claim.game for claim in page.edition.claims.values())
        sections = [_audit_section(page, game) for game in games]
        return paragraph(summary, " ", widget(_audit_download)), sections


def _audit_section(page: Page, game: str) -> Content:
    claims = [claim for claim in page.edition.claims.values() if claim.game == game]
    fragile = {claim.id: marks for claim in claims if (marks := _marks(page, claim.id))}
    firm = [claim for claim in claims if claim.id not in fragile]
    # No page is wide enough for the table, so other builders list its marks.
    colon = page.t("export.colon")
    listed = bullets(
        paragraph(page.link(id), colon, joined(" ", _exceptions(page, id))) for id in fragile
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


def _marks(page: Page, id: str) -> dict[str, str]:
    return dict.fromkeys(page.breaks[id], "fails") | dict.fromkeys(page.untested[id], "untested")


def _audit_download(page: WebPage) -> str:
    table = audit_table(page.edition, page.texts.rival_verdicts, page.lang)
    return page.offer_formats("audit", table.downloads())


def _audit_table(page: WebPage, game: str, marks: Mapping[str, Mapping[str, str]]) -> str:
    page.use("audit.css")
    felt = {option.partition("=")[0] for options in marks.values() for option in options}
    columns = {id: crux.rivals for id, crux in CRUXES.items() if id in felt}
    # Sorted by the columns that they mark, the rows run down a diagonal that the eye can follow.
    order = list(RIVALS)
    rows = sorted(marks, key=lambda id: sorted(map(order.index, marks[id])))
    return page.render(
        "sphinxext/templates/audit.html",
        title=game_title(page.edition, game, page.lang),
        columns=columns,
        order=order,
        rows=rows,
        marks=marks,
        needs={id: needs_note(id, page.wording) for id in order},
        labels={id: option_label(page.edition, id, page.lang) for id in order},
    )
