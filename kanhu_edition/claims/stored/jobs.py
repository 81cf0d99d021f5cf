"""The files of ``texts/computed/``, and the jobs that make them.

A job is done in chunks that can be shared between cores, kept, and taken up again.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import chain, combinations
from operator import or_
from pathlib import Path
from typing import Any

from kanhu_edition.paths import TEXTS
from kanhu_rules import InvalidFileError, Reading, chezhang
from kanhu_rules.digests import digest
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.games import GAMES, games_touched
from kanhu_rules.outputs import write_atomically
from kanhu_rules.study.simulating.simulation import Progress
from kanhu_rules.study.solving.play_tables import winnings
from kanhu_rules.study.workers import each

FORMAT = 1

#: The seed of every stored sample.
SEED = 0

_FIRST = Reading.parse("e1")


def read_stored(name: str, texts: Path = TEXTS) -> dict[str, Any]:
    """The stored document, with its ``probe`` and its ``results``."""
    try:
        document = json.loads(stored_path(name, texts).read_text(encoding="utf-8"))
    except (OSError, ValueError):
        document = None
    match document:
        case {"format": version, "probe": str(), "results": dict()} if version == FORMAT:
            return dict(document)
    raise not_stored(name)


def write_stored(
    name: str, probe: str, results: dict[str, Any], texts: Path = TEXTS, **record: object
) -> None:
    """Store results, one to a line, so that a change shows clearly in a diff.

    ``record`` says what they were made from.
    """
    head = {"format": FORMAT, "made_by": "make computed", "probe": probe, **record}
    rows = ",\n".join(f"  {_json(key)}: {_json(value)}" for key, value in results.items())
    document = f'{_json(head)[:-1]},"results":{{\n{rows}\n}}}}\n'
    write_atomically(stored_path(name, texts), document.encode())


def not_stored(name: str) -> InvalidFileError:
    """The error for a file that cannot be used as it is."""
    return InvalidFileError(
        "study.not-stored",
        "texts/computed/{name}.json is missing, damaged or out of date; run make computed",
        name=name,
    )


def stored_path(name: str, texts: Path = TEXTS) -> Path:
    """Where the results of this name are kept."""
    return texts / "computed" / f"{name}.json"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def douhu_tables(reading: Reading) -> object:
    """Every play of 看虎, all that beats it, and all that is paid."""
    rules = rulebook(reading)
    plays = [
        [
            *(mask, play.kind, play.name, play.suit, play.rank, play.size),
            *(rules.beaters[mask], winnings(rules, mask), rules.beaten_points[mask]),
        ]
        for mask, play in rules.plays.items()
    ]
    sets = {each.cards.mask: each.points for each in rules.sets.values()}
    choices = (choice for count in range(len(sets) + 1) for choice in combinations(sets, count))
    holdings = sorted({reduce(or_, choice, 0) for choice in choices})
    paid = [[cards, rules.dealt_points[cards], rules.final_points[cards]] for cards in holdings]
    return [plays, list(sets.items()), paid]


def chezhang_tables(reading: Reading) -> object:
    """Every market of 扯五章, with its count and its stake."""
    pack = chezhang.pack(reading=reading)
    choices = (cards for size in (1, 2, 3) for cards in combinations(pack, size))
    return [chezhang.market(cards, reading=reading).to_json() for cards in choices]


def _chesan_tables(reading: Reading) -> object:
    hands = combinations(chezhang.pack("chesan", reading=reading), 3)
    return [chezhang.three(cards, reading=reading).market.to_json() for cards in hands]


_TABLES = {"douhu": douhu_tables, "chewu": chezhang_tables, "chesan": _chesan_tables}


#: For each row, the results of its chunks so far.
Chunks = dict[str, list[Any]]

#: A chunk's number, and the rows that want it.
Task = tuple[int, Sequence[str]]


@dataclass(frozen=True)
class Job:
    """What makes one file of ``texts/computed/``."""

    #: Each row's id, with the readings that it is worked out under.
    rows: Callable[[], Mapping[str, Sequence[Reading]]]
    #: One chunk of each of these rows, as plain data. Rows come together so as to share work.
    work: Callable[[int, Sequence[str]], Sequence[Any]]
    #: How many chunks a row seems to need, given those it has. ``None`` if it is all one piece.
    wanted: Callable[[str, Sequence[Any]], int] | None = None
    #: The game that it plays, or what gives that of each row. ``None`` stands for them all.
    game: str | Callable[[str], str | None] | None = "douhu"
    #: What gives anything else that it is made from, as plain data.
    also: Callable[[], object] = list
    #: Raise it with any change of code that alters a result and is not in the tables.
    version: int = 1

    def inputs(self) -> dict[str, str]:
        """For each row, a digest of the job's version, and of its game's rules in its readings."""
        made_from, also = {}, self.also()
        for id, readings in self.rows().items():
            game = self.game(id) if callable(self.game) else self.game
            games = GAMES[game].draws_on if game else GAMES
            rules = [_rules_digest(each, reading) for reading in readings for each in games]
            made_from[id] = data_digest([self.version, also, rules])
        return made_from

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


def data_digest(value: object) -> str:
    """A short digest of plain data."""
    return digest(json.dumps(value, sort_keys=True))[:16]


@cache
def _rules_digest(game: str, reading: Reading) -> str:
    """Of the settings that bear on a game, and the tables that they make.

    A setting counts only where it departs from the first release, so a new crux alone is no change.
    """
    changed = (key for key in reading.differences(_FIRST) if game in games_touched(key))
    return _settings_digest(game, tuple(sorted((key, reading[key]) for key in changed)))


@cache
def _settings_digest(game: str, settings: tuple[tuple[str, str], ...]) -> str:
    return data_digest([settings, _TABLES[game](Reading({**_FIRST, **dict(settings)}))])


def numbers_of(chunk: int, size: int) -> range:
    """The numbers of a chunk's deals."""
    return range(chunk * size, (chunk + 1) * size)


def complete(
    job: Job, chunks: Chunks, workers: int | None = None, progress: Progress | None = None
) -> None:
    """Add chunks to each row until it has enough, with the same result for any ``workers``."""
    needs = {id: job.needs(id, row) for id, row in chunks.items()}
    perform = partial(_performed, job.work)
    # Chunks are asked for on a forecast, so a row may fall short and need another round.
    while any(len(chunks[id]) < need for id, need in needs.items()):
        for id, result in chain.from_iterable(each(perform, _tasks(job, chunks, needs), workers)):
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
        yield from [(number, ids)] if job.wanted else [(number, [id]) for id in ids]


def _performed(
    work: Callable[[int, Sequence[str]], Sequence[Any]], task: Task
) -> list[tuple[str, Any]]:
    number, ids = task
    return list(zip(ids, work(number, ids), strict=True))
