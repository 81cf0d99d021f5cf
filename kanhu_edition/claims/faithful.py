"""The readings that contradict nothing that Pan states."""

from functools import reduce
from operator import and_

from kanhu_edition.claims.judging import unbroken_readings
from kanhu_edition.claims.stored.verdicts import stored_failures
from kanhu_edition.text import Edition, load_edition
from kanhu_rules import CRUXES, Reading
from kanhu_rules.study.inference import BUDGET, ReadingSet
from kanhu_rules.study.inference.tracing import Progress


def stated_readings(
    edition: Edition,
    *games: str,
    reading: Reading,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> dict[str, ReadingSet]:
    """For each stated claim about these games, or all three, the readings that do not break it.

    The keywords are those of :func:`kanhu_rules.study.inference.every_reading`.
    """
    claims, failing = edition.claims.values(), stored_failures(edition)
    return unbroken_readings(
        claims, failing, *games, reading=reading, budget=budget, progress=progress
    )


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


def faithful_multiverse(game: str, *, solved: bool = False) -> ReadingSet:
    """The faithful readings of a game from which ``--multiverse`` samples.

    An option that goes against Pan is left out even where another hides its effect. Otherwise that
    other would be drawn more often than its rivals. Where the deals are to be ``solved``, the
    winner of a trick leads to the next, since otherwise a few deals take many minutes each.
    """
    faithful = faithful_readings(load_edition(), game, reading=Reading())
    cruxes = map(CRUXES.__getitem__, faithful.cruxes)
    allowed = {crux.id: set(crux.options).difference(crux.contrary) for crux in cruxes}
    return faithful.taking(allowed | ({"next-lead": {"winner"}} if solved else {}))
