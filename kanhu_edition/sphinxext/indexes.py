"""Where a reader looks things up: the glossary, bibliography, clauses, games and search."""

import json
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from docutils import nodes

from kanhu_edition.export.styles import bibliography_files, work_item
from kanhu_edition.present.html.markup import tag
from kanhu_edition.sphinxext.domain import KanhuDomain, anchor_for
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
    widget,
)
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.parts import (
    byline,
    cite_control,
    fact,
    grounds,
    marking_query,
    site_only,
)
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text import CHAPTERS, Occurrence, Span, Term, Work, anchor, concordance
from kanhu_edition.text.scripts import HAN, shown_text, shown_variants
from kanhu_edition.text.search_index import build_index
from kanhu_rules import CLAUSES, CRUXES, Clause
from kanhu_rules.games import game_named

#: A longer concordance is folded away.
_MOST_OPEN_LINES = 3
#: Characters on each side of a term; this many fit the narrowest screen.
_CONTEXT = 6
_WORK_GROUPS = ("copy-text", "source", "classic", "modern", "not-seen")


def _letters(term: Term) -> str:
    spelt = unicodedata.normalize("NFD", term.pinyin.casefold())
    return "".join(letter for letter in spelt if letter.isascii() and letter.isalpha())


class GlossaryDirective(KanhuDirective):
    """The terms in pinyin order, each with its concordance."""

    def build(self, page: Page) -> Iterator[Content]:
        page.reads(page.edition.passages.values())
        places = concordance(page.edition)
        terms = sorted(page.edition.terms.values(), key=lambda term: (_letters(term), term.id))
        groups = {key: list(group) for key, group in groupby(terms, lambda t: _letters(t)[:1])}
        letters = (jump(f"glossary-{initial}", initial.upper()) for initial in groups)
        index = byline("nav.letters.no-print", *letters)
        index["html"]["aria-label"] = page.t("site.glossary.letters")
        yield only(SITE, index)
        for initial, group in groups.items():
            yield line("h2.letter", initial.upper(), id=f"glossary-{initial}")
            yield box("dl.terms", (_term(page, term, places[term.id]) for term in group))


def _term(page: Page, term: Term, places: Sequence[Occurrence]) -> nodes.Node:
    id = f"term.{term.id}"
    here = anchor_for(page, id)
    head = byline(
        "dt",
        jump(here, page.script(term.hant), "headword", f"language-{page.chinese}"),
        span("i", term.pinyin, lang="zh-Latn-pinyin"),
        span("span.english", term.english.replace("'", "’"), lang="en"),
        span("span.id.own-id", id, lang="en"),
        [cite_control(id)],
    )
    variants = span(
        "span", "、".join(shown_variants(page.edition, term, page.lang)), lang=page.chinese
    )
    also = line("p.grounds", fact(page, "site.glossary.variants", variants))
    passages = grounds(page, {"export.fact.passages": dict.fromkeys(p.passage for p in places)})
    lines = bool(places) and widget(_concordance, places, elsewhere=passages)
    return box(
        "div",
        head,
        box("dd", page.prose(term.definition), len(variants) > 0 and also, lines),
        id=here,
    )


def _concordance(page: WebPage, places: Sequence[Occurrence]) -> str:
    lines = []
    for found in places:
        text = shown_text(page.edition.passages[found.passage], page.lang)
        before, after = text[: found.start][-_CONTEXT:], text[found.end :][:_CONTEXT]
        query = marking_query([Span(found.passage, found.start, found.end)])
        href = page.href(found.passage).replace("#", f"?{query}#")
        lines.append((found.passage, href, before, text[found.start : found.end], after))
    template = "sphinxext/templates/concordance.html"
    return page.render(template, lines=lines, is_open=len(lines) <= _MOST_OPEN_LINES)


class BibliographyDirective(KanhuDirective):
    """The works, grouped by the part that they play in the edition."""

    def build(self, page: Page) -> Iterator[Content]:
        yield widget(_bibliography_downloads)
        for group in _WORK_GROUPS:
            works = [_work(page, w) for w in page.edition.works.values() if w.group == group]
            if works:
                title = page.t(f"site.bibliography.{group}")
                yield section(f"bibliography-{group}", title, box("ul.works", works))


def _work(page: Page, work: Work) -> nodes.Node:
    address = str(work_item(page.edition, work, page.lang).get("URL", ""))
    return box(
        "li",
        line("p.full-reference", (_linked(run, address) for run in page.phrase(work.reference))),
        work.comment is not None and box("div.comment", page.prose(work.comment)),
        id=anchor_for(page, f"work.{work.id}"),
    )


def _linked(run: nodes.Node, address: str) -> Content:
    """The run of a reference, with the work's address as a link."""
    if not address or not isinstance(run, nodes.Text) or address not in run:
        return run
    before, _, after = run.partition(address)
    uri = address if "://" in address else f"https://{address}"
    return before, nodes.reference("", address, refuri=uri), after


def _bibliography_downloads(page: WebPage) -> str:
    files = bibliography_files(page.edition, page.lang)
    links = page.offer((kind, name, content) for kind, (name, content) in files.items())
    return tag("p.quiet.no-print", page.t("site.bibliography.download"), " ", links)


class ClausesDirective(KanhuDirective):
    """A game's rules as the code states them, each with its source."""

    required_arguments = 1

    def build(self, page: Page) -> Iterator[Content]:
        game = game_named(self.arguments[0])
        clauses = (clause for clause in CLAUSES.values() if clause.game == game)
        for topic, alike in groupby(clauses, lambda clause: clause.topic):
            entries = [_clause(page, clause) for clause in alike]
            yield section(f"clauses-{game}-{topic}", page.t(f"clause-topic.{topic}"), entries)


def _clause(page: Page, clause: Clause[..., object]) -> nodes.Node:
    id = f"clause.{clause.name}"
    KanhuDomain.of(page.env).note_object(id, "clause", page.name, anchor(id))
    signature = jump(anchor(id), f"{clause.name}({', '.join(clause.parameters)})")
    names = joined(", ", (nodes.literal("", name) for name in clause.facts))
    facts = line("p.grounds", fact(page, "site.clause.facts", names))
    source = nodes.literal_block(clause.source, clause.source, language="python")
    return box(
        "article.clause",
        byline("div.claim-head", span("span.id", signature, lang="en")),
        line("p.statement", clause.localised(page.wording)),
        grounds(page, {"site.claim.passages": clause.passages, "site.claim.cruxes": clause.cruxes}),
        bool(clause.facts) and facts,
        box("details", line("summary.label", page.t("site.clause.source")), source),
        id=anchor(id),
    )


class GamesDirective(KanhuDirective):
    """The three games, with how much the edition has on each."""

    def build(self, page: Page) -> Content:
        page.reads([*page.edition.passages.values(), *page.edition.claims.values()])
        return box("div.games", (_game(page, game) for game in CHAPTERS))


def _game(page: Page, game: str) -> Content:
    passages = sum(passage.chapter == game for passage in page.edition.passages.values())
    claims = sum(claim.game == game for claim in page.edition.claims.values())
    cruxes = sum(crux.game == game for crux in CRUXES.values())
    links = (
        page.page_link(f"text/{game}", page.t("site.games.text", count=passages)),
        page.page_link(f"rules/{game}", page.t("site.games.rules", count=claims)),
        page.label_link(f"cruxes-{game}", page.t("site.games.cruxes", count=cruxes)),
        page.page_link(f"play/{game}", page.t("site.games.play")),
    )
    name = line("p.game-name", page.t(f"site.game.{game}"))
    return box("div", name, paragraph(page.t(f"site.games.{game}")), bullets(map(paragraph, links)))


class SearchDirective(KanhuDirective):
    """The search form, its results and its index."""

    def build(self, page: Page) -> Content:
        return site_only(page, _search_form)


def _search_form(page: WebPage) -> str:
    words = {key: text for key, text in page.wording.items() if key.startswith("search.")}
    index = build_index(page.edition, page.lang).to_json(page.url)
    # A script, since a page opened from file:// may not fetch data.
    data = json.dumps(
        {**index, "han": HAN, "wording": words}, ensure_ascii=False, separators=(",", ":")
    )
    page.use("search.css", "search.js", "results.js")
    address = page.download("search-index.js", f"window.kanhuIndex={data};\n")
    return page.render("sphinxext/templates/search.html", index=address)
