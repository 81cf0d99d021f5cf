"""Under which readings the maxims are measured, and on how many deals."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from kanhu_edition.claims.faithful import faithful_multiverse
from kanhu_edition.claims.stored.jobs import SEED, Job, numbers_of
from kanhu_rules import Reading
from kanhu_rules.study import MAXIMS
from kanhu_rules.study.simulating.maxims import Breaks, Tally, Trials

#: The deals of a chunk. Among the sampled readings, each chunk has a reading of its own.
CHUNK = 30

#: Each row's chunks. A row is named for its reading, and ``/best`` marks best play.
_CHUNKS = {
    "edition": 80,
    "edition/best": 60,
    "edition+cannot-beat=pass/best": 20,
    "guide": 20,
    "sampled": 120,
}


@cache
def readings_of(row: str) -> Sequence[Reading]:
    """The reading of a row, or the sample of the faithful ones."""
    if row != "sampled":
        return [Reading.parse(row.removesuffix("/best"))]
    return faithful_multiverse("douhu").sample(_CHUNKS[row], seed=SEED)


def _chunk(chunk: int, row: str) -> dict[str, list[int]]:
    """The sums for each maxim, and for the ``groups``."""
    is_sampled, numbers = row == "sampled", numbers_of(chunk, CHUNK)
    reading = readings_of(row)[chunk if is_sampled else 0]
    trials = Trials(reading, SEED, best_play=row.endswith("/best"))
    tallies = zip(*(trials.tallies(list(MAXIMS), number) for number in numbers), strict=True)
    found: dict[str, Sequence[Tally | Breaks]] = dict(zip(MAXIMS, tallies, strict=True))
    found["groups"] = list(map(trials.breaks, numbers))
    if is_sampled:
        # The deals of one reading are one observation, so that an interval covers both draws.
        found = {name: [type(deals[0])(*_sums(deals))] for name, deals in found.items()}
    return {name: _sums([deal.terms() for deal in deals]) for name, deals in found.items()}


def _sums(rows: Sequence[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def _work(chunk: int, rows: Sequence[str]) -> list[dict[str, list[int]]]:
    return [_chunk(chunk, row) for row in rows]


def _wanted(row: str, chunks: Sequence[Any]) -> int:
    return _CHUNKS[row]


JOB = Job(lambda: {row: readings_of(row) for row in _CHUNKS}, _work, _wanted, version=2)
