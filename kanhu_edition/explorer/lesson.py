"""``{kanhu:deal}`` and ``{kanhu:trick}``: a hand taught a trick at a time, from the first seat.

``{kanhu:explorer}`` as a role hands the reader on to a panel that is set up for them.
"""

from collections.abc import Sequence
from typing import ClassVar
from urllib.parse import urlencode

from docutils import nodes
from docutils.parsers.rst.directives import unchanged, unchanged_required
from sphinx.util.docutils import ReferenceRole
from sphinx.util.typing import OptionSpec

from kanhu_edition.explorer.views.hand import deal_fields
from kanhu_edition.present.html.cards import group, leaves, save_button
from kanhu_edition.present.html.markup import Html, tag
from kanhu_edition.sphinxext.nodes import Content, box, line, paragraph, widget
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.parts import ID
from kanhu_edition.sphinxext.web import CARD_STYLES, WebPage
from kanhu_rules import CardSet, Reading
from kanhu_rules.douhu import Deal, Game
from kanhu_rules.questions import tally
from kanhu_rules.wording import Seat

_GAME = "kanhu_lesson"
_READER = 0


class ExplorerRole(ReferenceRole):
    """``words <QUERY#PANEL>``. Only the site has the explorer; elsewhere it is no link."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        return [widget(_anchor, self.title, self.target, elsewhere=self.title)], []


def _anchor(page: WebPage, words: str, target: str) -> Html:
    return tag("a", page.script(words), href=page.url(f"explorer.html?{target}"))


class DealDirective(KanhuDirective):
    """``HAND / HAND``, played under the edition's reading by the tricks that follow on the page."""

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {"vanguard": unchanged, "aside": unchanged}

    def build(self, page: Page) -> Content:
        reading = Reading.named("edition")
        deal = Deal.of(*self.arguments[0].split("/"), **self.options, reading=reading)
        self.env.current_document[_GAME] = Game(deal, reading=reading)
        return None


class TrickDirective(KanhuDirective):
    """``PLAY / PLAY``: the reader's hand and any lead, over the trick, which is folded away.

    ``:teaches:`` has the key of the step that the prose is about. A trick without it is refused.
    """

    required_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar[OptionSpec] = {"teaches": unchanged_required}

    def build(self, page: Page) -> Content:
        game: Game | None = self.env.current_document.get(_GAME)
        if game is None or "teaches" not in self.options:
            raise self.error("a trick needs a kanhu:deal before it, and :teaches:")
        hand, number = game.hands[_READER], len(game.tricks) + 1
        tricks = game.play(*self.arguments[0].split("/")).tricks
        if len(tricks) != number or (not game.is_over and game.view().table):
            raise self.error(f"“{self.arguments[0]}” is not one whole trick")
        trick, taught = tricks[-1], f"douhu.{self.options['teaches']}"
        if all(step.key != taught for step in trick.steps):
            raise self.error(f"the rules do not explain this trick by {taught}")
        plays = [
            (_holder(page, seat), cards)
            for seat, cards in zip(trick.seats, trick.plays, strict=True)
        ]
        before = [(page.t("lesson.hand"), hand), *plays[: trick.seats.index(_READER)]]
        won = {"seat": Seat(trick.winner), "cards": trick.winning_play, "points": trick.points}
        reasons = (
            (step.render(page.wording), " ", page.link(step.passage, step.passage, ID))
            for step in trick.steps
            if step.key == taught
        )
        scores = f"cli.hand.{'final' if game.is_over else 'so-far'}"
        answer = box(
            "details",
            line("summary", page.t("lesson.show", number=number)),
            _drawn(page, plays, trick.winning_play),
            line("p.verdict", page.t("outcome.trick", **won)),
            map(paragraph, reasons),
            line("p.quiet", page.t(scores, scores=tally(game.scores, page.wording))),
        )
        lesson = box("div.lesson.kanhu", _drawn(page, before), answer)
        return lesson, game.is_over and widget(_onward, game.deal)


def _holder(page: Page, seat: int) -> str:
    return page.t(f"explorer.hand.{'computer' if seat else 'reader'}", seat=Seat(seat))


def _drawn(
    page: Page, groups: Sequence[tuple[str, CardSet]], best: CardSet | None = None
) -> Content:
    named = (paragraph(page.t("lesson.cards", holder=who, cards=cards)) for who, cards in groups)
    return widget(_spread, groups, best, elsewhere=named)


def _spread(page: WebPage, groups: Sequence[tuple[str, CardSet]], best: CardSet | None) -> str:
    page.use(CARD_STYLES)
    drawn = (
        group(leaves(cards, page.messages), who, marked=cards == best) for who, cards in groups
    )
    return tag("div.leaf-spread", drawn, save_button(page.messages))


def _onward(page: WebPage, deal: Deal) -> str:
    query = urlencode({**deal_fields(deal), "seat": _READER})
    return tag("p.no-print", _anchor(page, page.t("lesson.onward"), f"{query}#explorer-hand"))
