"""The audit: every claim's example under every rival option."""

import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import kanhu_rules
from kanhu_edition.cache import Inputs, cached, stored
from kanhu_edition.claims.examples import run_example
from kanhu_edition.claims.form import form_problems
from kanhu_edition.text import Claim, Edition, Origin
from kanhu_edition.version import code_files
from kanhu_rules import CRUXES, Reading
from kanhu_rules.digests import digest
from kanhu_rules.study.inference.queries import Sample


@dataclass(frozen=True)
class Audit:
    """Which options break which claims, and what is wrong with that."""

    #: For each claim, the rival options, as ``crux=option``, under which its example fails. Each is
    #: tried with the settings that its crux ``needs``, and may break nothing without them.
    breaks: Mapping[str, tuple[str, ...]]
    #: Each fault, with its file and line. The edition does not build while there is one.
    problems: tuple[str, ...]

    def broken_by(self, option: str) -> tuple[str, ...]:
        """The claims that fail under ``crux=option``, with any setting that it needs."""
        return tuple(claim for claim, options in self.breaks.items() if option in options)


def audit(edition: Edition) -> Audit:
    """Run each claim under each rival option, and check that it can fail as it says it can."""
    breaks: dict[str, tuple[str, ...]] = {}
    problems: list[str] = []
    unsound: set[str] = set()
    trials = Sample(reading for _, *pair in _trials() for reading in pair)
    for claim in edition.claims.values():
        run = run_example(claim.example, claim.example_origin)
        faults = [*form_problems(claim), *([] if run.holds else [run.report.rstrip()])]
        breaks[claim.id] = () if faults else _breaking_options(claim, trials)
        problems += faults or _naming_problems(claim, breaks[claim.id])
        unsound.update(claim.cruxes if faults else ())
    problems += _idle_options(edition, breaks, unsound)
    problems += _unclaimed_passages(edition)
    return Audit(breaks, tuple(problems))


def audited_breaks(edition: Edition) -> Mapping[str, tuple[str, ...]]:
    """An audit's ``breaks``. No example is run if the cache has them all."""
    breaks = {}
    for claim in edition.claims.values():
        if (options := stored("audit", _inputs(claim))) is None:
            return audit(edition).breaks
        breaks[claim.id] = tuple(json.loads(options))
    return breaks


def _inputs(claim: Claim) -> Inputs:
    return rules_digest(), claim.example


def _breaking_options(claim: Claim, trials: Sample) -> tuple[str, ...]:
    options = cached(
        "audit", _inputs(claim), lambda: json.dumps(_run_rivals(claim, trials)).encode()
    )
    return tuple(json.loads(options))


def _run_rivals(claim: Claim, trials: Sample) -> list[str]:
    def outcome(reading: Reading) -> tuple[tuple[int, str], ...]:
        failures = run_example(claim.example, claim.example_origin, reading).failures
        return tuple((line, got.replace(reading.code, "")) for line, got in failures)

    outcomes = trials.values(outcome)
    # A crux's needs may break the example by themselves, so the option is held against them.
    return [
        name for name, control, rival in _trials() if outcomes[rival] not in ((), outcomes[control])
    ]


@cache
def _trials() -> list[tuple[str, Reading, Reading]]:
    return [
        (f"{crux.id}={option}", Reading(crux.needs), Reading({**crux.needs, crux.id: option}))
        for crux in CRUXES.values()
        for option in crux.rivals
    ]


@cache
def rules_digest() -> str:
    """Of the code that decides a result, to key what is cached of it."""
    packages = Path(kanhu_rules.__file__).parent, Path(__file__).parent
    modules = (module for package in packages for module in code_files(package))
    return digest(sys.version, *map(Path.read_bytes, modules))


def _naming_problems(claim: Claim, breaks: tuple[str, ...]) -> list[str]:
    breaking = {option.partition("=")[0]: option for option in breaks}
    survived = [
        f"{claim.origin}: {claim.id} names the crux {crux} but survives all its rivals; "
        "sharpen the example, or do not name the crux"
        for crux in claim.cruxes
        if crux not in breaking
    ]
    unnamed = [
        f"{claim.origin}: {claim.id} breaks under {option} but does not name the crux {crux}; "
        "name it, or choose an example that does not depend on it"
        for crux, option in breaking.items()
        if crux not in claim.cruxes
    ]
    return survived + unnamed


def _idle_options(
    edition: Edition, breaks: Mapping[str, tuple[str, ...]], unsound: set[str]
) -> Iterator[str]:
    breaking = {option for options in breaks.values() for option in options}
    for option, _, _ in _trials():
        crux = option.partition("=")[0]
        # A claim that could not be audited has been reported, and might have covered the option.
        if option not in breaking and crux not in unsound:
            argued = edition.cruxes.get(crux)
            place = argued.origin if argued else Origin(Path("texts/cruxes", f"{crux}.toml"), 1)
            yield f"{place}: the rival option {option} breaks no claim; add one that it would break"


def _unclaimed_passages(edition: Edition) -> Iterator[str]:
    claimed = {passage for claim in edition.claims.values() for passage in claim.passages}
    for passage in edition.passages.values():
        if passage.states_rule and passage.id not in claimed:
            yield f"{passage.origin}: {passage.id} states a rule, but no claim rests on it"
