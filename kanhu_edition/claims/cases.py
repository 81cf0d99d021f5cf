"""The stored case of every rival option."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from kanhu_edition.claims.stored.jobs import Job, read_stored
from kanhu_edition.paths import TEXTS
from kanhu_edition.text import Language, wording
from kanhu_rules import Reading, ReadingError
from kanhu_rules.games import games_touched
from kanhu_rules.study import Case, Position, find_case
from kanhu_rules.study.cases import rival_readings, rivals
from kanhu_rules.wording import fill


def stored_cases(texts: Path = TEXTS) -> Mapping[str, Case]:
    """Each rival option's case, by ``crux=option``, from the folder ``texts``.

    An option added since ``make computed`` was last run is searched for on the spot, and left out
    if it has no case.
    """
    stored = read_stored("cases", texts)["results"]
    cases = {}
    for crux, option in rivals():
        with suppress(ReadingError):
            row = stored.get(id := f"{crux}={option}") or _searched(crux, option)
            cases[id] = Case(crux, option, Position.parse(row["position"]), row["proved"])
    return cases


def cases_of(crux: str, texts: Path = TEXTS) -> list[Case]:
    """The cases of one crux, in the order of its options."""
    return [case for case in stored_cases(texts).values() if case.crux == crux]


def size_note(case: Case, lang: Language, texts: Path = TEXTS) -> str:
    """A sentence that gives the case's size, and says whether it is proved smallest."""
    words = wording(lang, texts)
    notes = [words["case.proved" if case.proved else "case.unproved"]]
    if "shuffled" in case.position.options:
        notes.insert(1, words["case.shuffled"])
    if any(outcome.refusal for outcome in case.outcomes):
        notes.append(words["case.refusal"])
    return fill((" " if lang == "en" else "").join(notes), {"size": case.size}, words)


def _rows() -> dict[str, tuple[Reading, Reading]]:
    return {f"{crux}={option}": rival_readings(crux, option) for crux, option in rivals()}


def _search(chunk: int, ids: Sequence[str]) -> list[dict[str, Any]]:
    return [_searched(*id.split("=")) for id in ids]


@cache
def _searched(crux: str, option: str) -> dict[str, Any]:
    case = find_case(crux, option)
    return {"position": case.position.arguments, "proved": case.proved}


def _game(id: str) -> str:
    """The last of the games on which the crux bears, which draws on the others."""
    return games_touched(id.partition("=")[0])[-1]


JOB = Job(_rows, _search, game=_game)
