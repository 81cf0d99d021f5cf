"""The cases of a crux. On the site each has a switch between the default and a rival."""

import pickle
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from docutils import nodes

from kanhu_edition.cache import cached
from kanhu_edition.claims.audit import rules_digest
from kanhu_edition.claims.cases import size_note
from kanhu_edition.present.html.outcomes import outcome_html
from kanhu_edition.present.html.questions import address_of, position_cards
from kanhu_edition.present.outcomes import conventions, verdict
from kanhu_edition.sphinxext.loaded import Loaded
from kanhu_edition.sphinxext.nodes import Content, box, line, paragraph, widget
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_rules import CRUXES
from kanhu_rules.study import Case, Outcome
from kanhu_rules.study.positions import command_line


class _Side(NamedTuple):
    role: str
    option: str
    outcome: Outcome
    other: Outcome
    command: str


@cache
def worked_case(texts: Loaded, id: str) -> Case:
    """The case with its outcomes' steps, which are slow to find and the same in each language."""
    case = texts.cases[id]

    def work() -> bytes:
        # A case keeps what it has been asked for.
        return pickle.dumps(([outcome.steps for outcome in case.outcomes], case))

    key = sha256(rules_digest() + repr((case, case.readings)).encode()).hexdigest()
    worked: Case = pickle.loads(cached("cases", key, work))[1]
    return worked


def _sides(case: Case) -> list[_Side]:
    options = {"default": CRUXES[case.crux].default, "rival": case.option}
    return [
        _Side(role, name, own, other, command_line([*case.command, "--set", f"{case.crux}={name}"]))
        for (role, name), own, other in zip(
            options.items(), case.outcomes, case.outcomes[::-1], strict=True
        )
    ]


def cases(page: Page, crux: str) -> Iterator[Content]:
    """A case for each rival option."""
    yield widget(_introduction)
    for id in (f"{crux}={rival}" for rival in CRUXES[crux].rivals):
        case = worked_case(page.texts, id)
        sides = (
            (line("p.command", nodes.literal("", side.command)), said(page, side.outcome))
            for side in _sides(case)
        )
        size = line("p.quiet", size_note(case, page.lang, page.texts.folder))
        yield widget(_flip, id, elsewhere=box("div.case", sides, size))


def said(page: Page, outcome: Outcome) -> Content:
    """The result in words."""
    sentences = [*verdict(outcome, page.wording), *conventions([outcome.answer], page.wording)]
    return [paragraph(sentence) for sentence in sentences]


def _introduction(page: WebPage) -> str:
    return f"<p>{page.html(page.t('explorer.flip.introduction'))}</p>"


def _flip(page: WebPage, id: str) -> str:
    case, book = worked_case(page.texts, id), page.phrasebook
    page.use(CARD_STYLES)
    return page.render(
        "sphinxext/templates/flip.html",
        crux=case.crux,
        rival=case.option,
        summaries={
            option.name: option.summary for option in page.edition.cruxes[case.crux].options
        },
        cards=position_cards(case.position, book),
        sides=_sides(case),
        worked=lambda side: outcome_html(side.outcome, book, side.other),
        size=size_note(case, page.lang, page.texts.folder),
        address=address_of(case.position, *case.readings),
    )
