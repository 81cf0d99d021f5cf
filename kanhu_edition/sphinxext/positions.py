"""``{kanhu:position}`` and the cases of a crux: cards, with their computed result and steps."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from docutils import nodes
from docutils.parsers.rst.directives import flag, unchanged
from sphinx.util.typing import OptionSpec

from kanhu_edition.claims.cases import size_note
from kanhu_edition.present.html.positions import address_of, outcome_html, position_cards
from kanhu_edition.present.outcomes import command_in, conventions_of, name_or_code, verdict
from kanhu_edition.sphinxext.nodes import Content, box, bullets, line, paragraph, widget
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_rules import CRUXES, InvalidCardError, Reading
from kanhu_rules.questions import commands
from kanhu_rules.study import Case, Outcome, Position

#: More steps than this are folded away until the reader asks for them.
_MOST_OPEN_STEPS = 8
_MISSPELLINGS = (
    "card-range",
    "no-suit",
    "stray-sign",
    "unknown-card",
    "word-or-codes",
    "wrong-gloss",
)


def parse_position(text: str) -> Position:
    """A position as a page writes it: the command, groups parted by slashes, then any flags."""
    groups, *flags = " ".join(text.split()).split(" --")
    names_game = any(each.game_argument for each in commands().get(groups.partition(" ")[0], ()))
    *command, cards = f"{groups} ".split(" ", 1 + names_game)
    arguments = [*command, *(group.strip() for group in cards.split("/"))]
    return Position.parse(arguments + [word for f in flags for word in f"--{f}".split(" ", 1)])


class PositionDirective(KanhuDirective):
    """``COMMAND GROUP / GROUP``. ``:refused:`` says that the reading is meant to forbid it."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {
        "reading": unchanged,
        "caption": unchanged,
        "refused": flag,
    }

    def build(self, page: Page) -> Content:
        position = parse_position(self.arguments[0])
        reading = Reading.parse(self.options.get("reading") or "edition")
        outcome = position.evaluate(reading)
        refusal, expected = outcome.refusal, "refused" in self.options
        if refusal and (not expected or _is_misspelt(refusal)):
            raise refusal
        if expected and not refusal:
            raise self.error(f"{reading.code} allows “{self.arguments[0]}”; drop :refused:")
        command = command_in(page.wording, position.arguments, ["--reading", name_or_code(reading)])
        steps = (
            paragraph(step.render(page.wording), " [", page.link(step.passage), "]")
            for step in outcome.steps
        )
        elsewhere = _in_words(page, command, outcome), bool(outcome.steps) and bullets(steps)
        worked = widget(_worked, position, reading, elsewhere=elsewhere)
        return box("figure.position.kanhu", self.caption(page), worked)


def _worked(page: WebPage, position: Position, reading: Reading) -> str:
    page.use(CARD_STYLES)
    book, edition, outcome = page.messages, Reading.named("edition"), position.evaluate(reading)
    winner = None if outcome.refusal else position.question.winner(outcome.answer)
    second = Reading.named("guide") if reading == edition else reading
    return page.render(
        "sphinxext/templates/position.html",
        cards=position_cards(position, book, winner),
        outcome=outcome_html(outcome, book, folded=len(outcome.steps) > _MOST_OPEN_STEPS),
        reading=None if reading == edition else name_or_code(reading),
        address=address_of(position, edition, second, page.wording),
    )


def _is_misspelt(refusal: Exception) -> bool:
    return isinstance(refusal, InvalidCardError) and refusal.key in _MISSPELLINGS


class _Side(NamedTuple):
    role: str
    option: str
    outcome: Outcome
    other: Outcome
    command: str


def _sides(page: Page, case: Case) -> list[_Side]:
    def side(role: str, option: str, own: Outcome, other: Outcome) -> _Side:
        command = command_in(page.wording, case.command, ["--set", f"{case.crux}={option}"])
        return _Side(role, option, own, other, command)

    default, rival = case.outcomes
    return [
        side("default", CRUXES[case.crux].default, default, rival),
        side("rival", case.option, rival, default),
    ]


def crux_cases(page: Page, crux: str) -> Iterator[Content]:
    """A case for each rival option. On the site it has a switch between that and the default."""
    yield widget(_introduction)
    for id in (f"{crux}={rival}" for rival in CRUXES[crux].rivals):
        case = page.texts.cases[id]
        sides = (_in_words(page, side.command, side.outcome) for side in _sides(page, case))
        size = line("p.quiet", size_note(case, page.lang, page.texts.folder))
        yield widget(_flip, id, elsewhere=box("div.case", sides, size))


def _in_words(page: Page, command: str, outcome: Outcome) -> Content:
    """The command and its result, for a builder that draws no cards."""
    sentences = [*verdict(outcome, page.wording), *conventions_of(outcome, page.wording)]
    return line("p.command", nodes.literal("", command)), map(paragraph, sentences)


def _introduction(page: WebPage) -> str:
    return f"<p>{page.html(page.t('explorer.flip.introduction'))}</p>"


def _flip(page: WebPage, id: str) -> str:
    case, book = page.texts.cases[id], page.messages
    page.use(CARD_STYLES)
    return page.render(
        "sphinxext/templates/flip.html",
        crux=case.crux,
        rival=case.option,
        summaries={
            option.name: option.summary for option in page.edition.cruxes[case.crux].options
        },
        cards=position_cards(case.position, book),
        sides=_sides(page, case),
        worked=lambda side: outcome_html(side.outcome, book, side.other),
        size=size_note(case, page.lang, page.texts.folder),
        address=address_of(case.position, *case.readings, page.wording),
    )
