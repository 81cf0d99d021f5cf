"""The audit: every claim's check under every rival option."""

import traceback
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from kanhu_edition.claims.checks.verdicts import CHECK_FILE, Checker
from kanhu_edition.claims.examples import run_example
from kanhu_edition.claims.form import form_problems
from kanhu_edition.claims.judging import verdict_on
from kanhu_edition.claims.stored.verdicts import RIVALS, rival_verdicts
from kanhu_edition.text import Claim, Edition, Origin, wording
from kanhu_rules import CRUXES, Reading


@dataclass(frozen=True)
class Audit:
    """Which options break which claims, and what is wrong with that."""

    #: For each claim, the rival options, as ``crux=option``, under which it fails. Each is tried
    #: with the settings that its crux ``needs``, and is not blamed for what they break without it.
    breaks: Mapping[str, tuple[str, ...]]
    #: Each fault, with its file and line. The edition does not build while there is one.
    problems: tuple[str, ...]
    #: For each claim, the verdict under each rival option under which it does not hold.
    verdicts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def broken_by(self, option: str) -> tuple[str, ...]:
        """The claims that fail under ``crux=option``, with any setting that it needs."""
        return tuple(claim for claim, options in self.breaks.items() if option in options)


def audit(edition: Edition) -> Audit:
    """Run each claim's example and check, and see that it can fail as it says it can."""
    claims, checker = edition.claims.values(), Checker(Reading.named("edition"))
    faults = {claim.id: list(_faults(claim, checker)) for claim in claims}
    sound = rival_verdicts(edition, (claim for claim in claims if not faults[claim.id]))
    verdicts = {claim.id: sound.get(claim.id, {}) for claim in claims}
    breaks = breaking_options(verdicts)
    problems = [p for c in claims for p in faults[c.id] or _naming_problems(c, breaks[c.id])]
    unsound = {crux for claim in claims if faults[claim.id] for crux in claim.cruxes}
    problems += _idle_options(edition, breaks, unsound)
    problems += _unclaimed_passages(edition)
    return Audit(breaks, tuple(problems), verdicts)


def breaking_options(verdicts: Mapping[str, Mapping[str, str]]) -> dict[str, tuple[str, ...]]:
    """An audit's ``breaks``, from its ``verdicts``."""

    def breaks(option: str, under: Mapping[str, str]) -> bool:
        needs = CRUXES[option.partition("=")[0]].needs.items()
        already = any(under.get("=".join(need)) == "fails" for need in needs)
        return under[option] == "fails" and not already

    return {id: tuple(o for o in under if breaks(o, under)) for id, under in verdicts.items()}


def untested_options(under: Mapping[str, str]) -> tuple[str, ...]:
    """The options that leave a claim untested, from its row of an audit's ``verdicts``."""
    return tuple(option for option, verdict in under.items() if verdict == "untested")


def _faults(claim: Claim, checker: Checker) -> Iterator[str]:
    yield from form_problems(claim)
    if not (run := run_example(claim.example, claim.example_origin)).holds:
        yield run.report.rstrip()
    if not claim.check:
        return
    try:
        verdict = verdict_on(claim, checker)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f.lineno for f in frames if f.filename == CHECK_FILE]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        cause = traceback.format_exception_only(error)[-1].strip()
        yield f"{claim.origin}: line {line} of the check of {claim.id} raises {cause}"
        return
    if not verdict.holds:
        words, found = wording("en"), verdict.counterexample
        why = found.localised(words) if found else verdict.tried(words)
        yield f"{claim.origin}: the check of {claim.id} does not hold: {why}"


def _naming_problems(claim: Claim, breaks: tuple[str, ...]) -> list[str]:
    breaking = {option.partition("=")[0]: option for option in breaks}
    survived = [
        f"{claim.origin}: {claim.id} names the crux {crux} but survives all its rivals; "
        "sharpen the check, or do not name the crux"
        for crux in claim.cruxes
        if crux not in breaking
    ]
    unnamed = [
        f"{claim.origin}: {claim.id} breaks under {option} but does not name the crux {crux}; "
        "name it, or test no more than the statement says"
        for crux, option in breaking.items()
        if crux not in claim.cruxes
    ]
    return survived + unnamed


def _idle_options(
    edition: Edition, breaks: Mapping[str, tuple[str, ...]], unsound: set[str]
) -> Iterator[str]:
    breaking = {option for options in breaks.values() for option in options}
    for option in RIVALS:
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
