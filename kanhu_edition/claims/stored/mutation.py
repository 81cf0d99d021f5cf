"""The whole run of mutants, which also tells how much of the game Pan's words fix."""

from collections import Counter
from collections.abc import Sequence

from kanhu_edition.claims.judging import BASES
from kanhu_edition.claims.mutants import FAMILIES, answers, game_claims, gravest_failed
from kanhu_edition.claims.stored.jobs import Job
from kanhu_rules import Reading

#: What can hold an answer in place, the firmest first. It is ``free`` if a mutant survives.
FOOTINGS = (*BASES, "free")

_CHUNKS = 16


def _tally(family: str, chunk: int) -> dict[str, int]:
    """The answers by footing, which is that of their mildest mutant; and the mutants."""
    tally = Counter[str]()
    for answer in answers(family)[chunk::_CHUNKS]:
        failed = [gravest_failed(answer, source) for source in answer.mutants]
        found = [claim.basis if claim else "free" for claim in failed]
        tally[max(found, key=FOOTINGS.index)] += 1
        tally.update(mutants=len(found), survivors=found.count("free"))
    return dict(sorted((+tally).items()))


def _tallies(chunk: int, families: Sequence[str]) -> list[dict[str, int]]:
    return [_tally(family, chunk) for family in families]


def _checks() -> object:
    return sorted([claim.basis, claim.check] for claim in game_claims())


JOB = Job(
    lambda: {family: [Reading()] for family in FAMILIES},
    _tallies,
    wanted=lambda family, chunks: _CHUNKS,
    game=None,
    also=_checks,
)
