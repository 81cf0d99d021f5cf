"""The verdicts under other readings than the edition's, which take minutes to find.

A row's id has a digest of the claim's check. So a claim that is new, or has been edited since
``make computed`` was run, has no row, and is worked out on the spot and cached.
"""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from kanhu_edition.cache import cached
from kanhu_edition.claims.checks.verdicts import Checker, Verdict
from kanhu_edition.claims.judging import Conditions, failing_readings, verdict_on
from kanhu_edition.claims.stored.jobs import Job, data_digest, read_stored
from kanhu_edition.paths import RULES
from kanhu_edition.text import Claim, Edition, load_edition
from kanhu_edition.version import code_files
from kanhu_rules import CRUXES, Reading
from kanhu_rules.digests import digest
from kanhu_rules.games import GAMES, games_touched
from kanhu_rules.study.cases import rival_readings, rivals
from kanhu_rules.study.inference.tracing import Tracer

#: Each rival option, with the reading in which it is tried.
RIVALS = {f"{crux}={option}": rival_readings(crux, option)[1] for crux, option in rivals()}

_CHUNKS, _ALL = 8, slice(None)


def rival_verdicts(edition: Edition, claims: Iterable[Claim]) -> dict[str, dict[str, str]]:
    """For each claim, the rival options under which it ``fails`` or is ``untested``."""
    stored, claims = read_stored("audit")["results"], list(claims)
    missing = [claim for claim in claims if _row(claim) not in stored]
    ids = [_row(claim) for claim in missing]
    made = _remembered(["rivals", *ids], lambda: _tried(missing)) if missing else []
    rows = stored | {id: [found] for id, found in zip(ids, made, strict=True)}
    merged = {c.id: {k: v for chunk in rows[_row(c)] for k, v in chunk.items()} for c in claims}
    return {id: {each: row[each] for each in RIVALS if each in row} for id, row in merged.items()}


def edition_verdicts() -> Callable[[Claim], Verdict]:
    """What gives a claim's verdict under the edition, from the cache and with no counterexample."""
    checker = Checker(Reading.named("edition"))

    def find(claim: Claim) -> dict[str, object]:
        verdict = verdict_on(claim, checker, shown=False)
        return vars(replace(verdict, counterexample=None, obstacle=None))

    return lambda claim: Verdict(**_remembered([_row(claim)], lambda: find(claim)))


def _remembered(key: Sequence[str], find: Callable[[], object]) -> Any:
    """What is found once for this code, however many builds and languages ask."""
    inputs = (_code_digest(), *key)
    return json.loads(cached("verdicts", inputs, lambda: json.dumps(find()).encode()))


@cache
def _code_digest() -> str:
    packages = (RULES, Path(__file__).parents[1])
    return digest(*(path.read_bytes() for package in packages for path in code_files(package)))


def stored_failures(edition: Edition) -> dict[str, Conditions]:
    """For each stated claim that has a row, the readings under which it fails."""
    stored = read_stored("faithful")["results"]
    return {c.id: stored[_row(c)] for c in edition.claims.values() if _row(c) in stored}


def _row(claim: Claim) -> str:
    tried = [claim.game, claim.check or claim.example, _options_for(claim.game)]
    return f"{claim.id}@{data_digest(tried)[:8]}"


def _tried(claims: Sequence[Claim], share: slice = _ALL) -> list[dict[str, str]]:
    rows: list[dict[str, str]] = [{} for _ in claims]
    for option, reading in RIVALS.items():
        checker = Checker(reading)
        for claim, row in zip(claims, rows, strict=True):
            if option in _options_for(claim.game)[share]:
                verdict = verdict_on(claim, checker, shown=False)
                row |= {} if verdict.holds else {option: verdict.verdict}
    return rows


@cache
def _options_for(chapter: str) -> tuple[str, ...]:
    """Those of every game that draws on the chapter; or all, if it is no game's."""
    games = [game for game in GAMES.values() if chapter in game.draws_on] or GAMES.values()
    cruxes = {crux for game in games for crux in game.cruxes}
    return tuple(option for option in RIVALS if option.partition("=")[0] in cruxes)


def _claims() -> dict[str, Claim]:
    return {_row(claim): claim for claim in load_edition().claims.values()}


def _readings(claim: Claim) -> list[Reading]:
    return [Reading(), *(RIVALS[option] for option in _options_for(claim.game))]


def _game(id: str) -> str | None:
    """The last of the games that draw on the claim's chapter."""
    claim = load_edition().claims[id.partition("@")[0]]
    return games_touched(claim.game)[-1] if claim.game in GAMES else None


def _audit(chunk: int, ids: Sequence[str]) -> list[dict[str, str]]:
    claims = _claims()
    return _tried([claims[id] for id in ids], slice(chunk, None, _CHUNKS))


@cache
def _tracer() -> Tracer:
    return Tracer(Reading(), CRUXES, budget=sys.maxsize)


def _failing(chunk: int, ids: Sequence[str]) -> list[Any]:
    claims = _claims()
    return [[*failing_readings(claims[id], _tracer()).conditions()] for id in ids]


JOBS = {
    "audit": Job(
        lambda: {id: _readings(claim) for id, claim in _claims().items()},
        _audit,
        wanted=lambda id, chunks: _CHUNKS,
        game=_game,
    ),
    "faithful": Job(
        lambda: {id: _readings(c) for id, c in _claims().items() if c.basis == "stated"},
        _failing,
        game=_game,
    ),
}
