"""``{kanhu:position} COMMAND GROUP / GROUP``: cards, with their computed result and steps."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst.directives import flag, unchanged
from sphinx.util.typing import OptionSpec

from kanhu_edition.present.html.outcomes import outcome_html
from kanhu_edition.present.html.questions import address_of, position_cards
from kanhu_edition.present.readings import name_or_code
from kanhu_edition.sphinxext.cases import said
from kanhu_edition.sphinxext.directive import KanhuDirective
from kanhu_edition.sphinxext.nodes import Content, box, bullets, line, paragraph, widget
from kanhu_edition.sphinxext.page import Page
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_rules import InvalidCardError, Reading
from kanhu_rules.douhu import Trick
from kanhu_rules.study import Position
from kanhu_rules.study.positions import command_line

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
    *command, cards = f"{groups} ".split(" ", 2 if groups.startswith("settle ") else 1)
    arguments = [*command, *(group.strip() for group in cards.split("/"))]
    return Position.parse(arguments + [word for f in flags for word in f"--{f}".split(" ", 1)])


class ShownPosition(KanhuDirective):
    """``:refused:`` says that the point of the position is that the reading forbids it."""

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
        command = command_line([*position.arguments, "--reading", name_or_code(reading)])
        steps = (
            paragraph(step.render(page.wording), " [", page.link(step.passage), "]")
            for step in outcome.steps
        )
        elsewhere = line("p.command", nodes.literal("", command)), said(page, outcome)
        worked = widget(
            _worked,
            position,
            reading,
            elsewhere=(elsewhere, bool(outcome.steps) and bullets(steps)),
        )
        caption = page.script(self.options.get("caption", ""))
        return box("figure.position.kanhu", bool(caption) and line("figcaption", caption), worked)


def _worked(page: WebPage, position: Position, reading: Reading) -> str:
    page.use(CARD_STYLES)
    book, edition, outcome = page.phrasebook, Reading.named("edition"), position.evaluate(reading)
    winner = outcome.answer.winner if isinstance(outcome.answer, Trick) else None
    second = Reading.named("guide") if reading == edition else reading
    return page.render(
        "sphinxext/templates/position.html",
        cards=position_cards(position, book, winner),
        outcome=outcome_html(outcome, book, folded=len(outcome.steps) > _MOST_OPEN_STEPS),
        reading=None if reading == edition else name_or_code(reading),
        address=address_of(position, edition, second),
    )


def _is_misspelt(refusal: Exception) -> bool:
    return isinstance(refusal, InvalidCardError) and refusal.key in _MISSPELLINGS
