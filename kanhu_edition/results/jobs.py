"""Long work, done in chunks that can be shared between cores, kept, and taken up again."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from kanhu_edition.results.rule_tables import douhu_tables
from kanhu_edition.results.stored import not_stored, read_stored
from kanhu_rules import Reading
from kanhu_rules.digests import digest
from kanhu_rules.study.simulating.simulation import Progress
from kanhu_rules.study.workers import each

#: For each row, the results of its chunks so far.
Chunks = dict[str, list[Any]]

#: A chunk's number, and the rows that want it.
Task = tuple[int, Sequence[str]]

Tables = Callable[[Reading], object]


@dataclass(frozen=True)
class Job:
    """What makes one file of ``texts/computed/``."""

    #: Each row's id, with the readings that it is worked out under.
    rows: Callable[[], Mapping[str, Sequence[Reading]]]
    #: One chunk of each of these rows, as plain data. Rows come together so as to share work.
    work: Callable[[int, Sequence[str]], Sequence[Any]]
    #: How many chunks a row seems to need, given those it has. ``None`` if it is all one piece.
    wanted: Callable[[str, Sequence[Any]], int] | None = None
    #: The tables of the games that it plays.
    tables: Sequence[Tables] = (douhu_tables,)
    #: Raise it with any change of code that alters a result and is not in the tables.
    version: int = 1

    def inputs(self) -> dict[str, str]:
        """For each row, a digest of the job's version, and of its readings with their tables."""

        def described(reading: Reading) -> list[str]:
            return [reading.code, *(_tables_digest(each, reading) for each in self.tables)]

        return {
            id: data_digest([self.version, *map(described, readings)])
            for id, readings in self.rows().items()
        }

    def needs(self, id: str, chunks: Sequence[Any]) -> int:
        """How many chunks the row needs, as far as can be told. No more than it has, if done."""
        return self.wanted(id, chunks) if self.wanted else 1

    def results(self, chunks: Chunks) -> dict[str, Any]:
        """The rows as they are stored."""
        return {id: row if self.wanted else row[0] for id, row in chunks.items() if row}

    def chunks(self, results: Mapping[str, Any]) -> Chunks:
        """The reverse of :meth:`results`."""
        return {id: list(row) if self.wanted else [row] for id, row in results.items()}

    def stored(self, name: str, texts: Path) -> dict[str, Any]:
        """The rows in the file of this name, but for any that are no longer wanted."""
        results, rows = read_stored(name, texts)["results"], self.rows()
        if self.wanted and not all(isinstance(row, list) for row in results.values()):
            raise not_stored(name)
        return {id: row for id, row in results.items() if id in rows}

    def tasks(self, number: int, ids: Sequence[str]) -> list[Task]:
        """The tasks that make one chunk of these rows."""
        return [(number, ids)] if self.wanted else [(number, [id]) for id in ids]

    def perform(self, tasks: Iterator[Task], workers: int | None) -> Iterator[tuple[int, str, Any]]:
        """Each chunk's number, row and result, in the order of the tasks."""
        for done in each(partial(_performed, self.work), tasks, workers):
            yield from done


def data_digest(value: object) -> str:
    """A short digest of plain data."""
    return digest(json.dumps(value, sort_keys=True))[:16]


@cache
def _tables_digest(tables: Tables, reading: Reading) -> str:
    return data_digest(tables(reading))


def numbers_of(chunk: int, size: int) -> range:
    """The numbers of a chunk's deals."""
    return range(chunk * size, (chunk + 1) * size)


def complete(
    job: Job, chunks: Chunks, workers: int | None = None, progress: Progress | None = None
) -> None:
    """Add chunks to each row until it has enough, with the same result for any ``workers``."""
    needs = {id: job.needs(id, row) for id, row in chunks.items()}
    # Chunks are asked for on a forecast, so a row may fall short and need another round.
    while any(len(chunks[id]) < need for id, need in needs.items()):
        for _, id, result in job.perform(_tasks(job, chunks, needs), workers):
            if len(chunks[id]) < needs[id]:
                chunks[id].append(result)
                needs[id] = job.needs(id, chunks[id])
            if progress:
                progress(sum(map(len, chunks.values())) / sum(needs.values()))


def afresh(job: Job, ids: Sequence[str], progress: Progress | None = None) -> dict[str, Any]:
    """These rows, worked out from nothing."""
    chunks: Chunks = {id: [] for id in ids}
    complete(job, chunks, progress=progress)
    return job.results(chunks)


def _tasks(job: Job, chunks: Chunks, needs: Mapping[str, int]) -> Iterator[Task]:
    """The chunks to work on, earliest first. ``needs`` changes as results come in."""
    asked = {id: len(row) for id, row in chunks.items()}
    while short := [id for id in asked if asked[id] < needs[id]]:
        number = min(asked[id] for id in short)
        ids = [id for id in short if asked[id] == number]
        asked.update(dict.fromkeys(ids, number + 1))
        yield from job.tasks(number, ids)


def _performed(
    work: Callable[[int, Sequence[str]], Sequence[Any]], task: Task
) -> list[tuple[int, str, Any]]:
    number, ids = task
    return [(number, id, result) for id, result in zip(ids, work(number, ids), strict=True)]
