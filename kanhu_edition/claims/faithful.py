"""The readings that contradict nothing that Pan states."""

from __future__ import annotations

from functools import reduce
from operator import and_
from typing import TYPE_CHECKING

from kanhu_edition.claims.examples import compiled_example
from kanhu_rules import Reading
from kanhu_rules.games import GAMES, game_named
from kanhu_rules.study.inference import BUDGET, ReadingSet
from kanhu_rules.study.inference.queries import holding
from kanhu_rules.study.inference.sets import cruxes_of
from kanhu_rules.study.inference.tracing import Progress, Tracer

# The explorer runs this file in the browser, which has the claims but not the texts.
if TYPE_CHECKING:
    from kanhu_edition.text import Edition


def stated_readings(
    edition: Edition,
    *games: str,
    reading: Reading,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> dict[str, ReadingSet]:
    """For each stated claim about these games, or all three, the readings under which it holds.

    The keywords are those of :func:`kanhu_rules.study.inference.every_reading`.
    """
    chapters = {chapter for game in games or GAMES for chapter in GAMES[game_named(game)].draws_on}
    tracer = Tracer(reading, cruxes_of(games), budget, progress)
    return {
        claim.id: holding(compiled_example(claim.example), tracer)
        for claim in edition.claims.values()
        if claim.basis == "stated" and claim.game in chapters
    }


def faithful_readings(
    edition: Edition,
    *games: str,
    reading: Reading,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> ReadingSet:
    """The readings of these games, or of all three, that break no stated claim about them."""
    stated = stated_readings(edition, *games, reading=reading, budget=budget, progress=progress)
    return reduce(and_, stated.values(), ReadingSet.every(*games))
