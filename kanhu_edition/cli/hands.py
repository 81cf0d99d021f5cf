"""Showing a hand of 看虎 in a terminal."""

from collections.abc import Iterable, Iterator

from kanhu_edition.cli.report import say, step_lines
from kanhu_edition.export.tables import Table
from kanhu_edition.text import load_edition, plain, wording
from kanhu_edition.text.model import Language
from kanhu_rules import CardSet, Step
from kanhu_rules.douhu import Game
from kanhu_rules.douhu.questions import tricks_grid
from kanhu_rules.wording import Name, Seat, localised


def shown(value: object, lang: Language) -> str:
    """A seat or a move in the reader's language."""
    is_pass = isinstance(value, CardSet) and not value
    return str(localised(Name("pass") if is_pass else value, wording(lang)))


def scores_line(game: Game, lang: Language) -> str:
    """Each seat's score, and whether it is final."""
    scores = "  ".join(f"{shown(Seat(seat), lang)} {n}" for seat, n in enumerate(game.scores))
    return say(lang, "hand.final" if game.is_over else "hand.so-far", scores=scores)


def moves_table(game: Game, lang: Language) -> Table:
    """The finished tricks, one to a row."""
    return Table(*tricks_grid(game, wording(lang)))


def in_pans_words(steps: Iterable[Step], lang: Language, quoted: set[str]) -> Iterator[str]:
    """The steps, with the passage behind each reward the first time that it pays."""
    edition = load_edition()
    for step in steps:
        yield from step_lines([step], lang)
        if step.points and step.passage not in quoted:
            quoted.add(step.passage)
            passage = edition.passages[step.passage]
            yield "      " + (passage.hans if lang == "zh-Hans" else passage.hant)
            yield "      " + plain(passage.translation, lang, edition)
