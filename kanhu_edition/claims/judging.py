"""The verdict on each claim, the edition's or a hypothesis's own. Every tool takes it from here.

The explorer runs this file in the browser, which has the claims but not the texts.
"""

from __future__ import annotations

import ast
import doctest
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from kanhu_edition.claims.checks.verdicts import (
    Check,
    Checker,
    Counterexample,
    Verdict,
    compiled_check,
)
from kanhu_edition.claims.examples import ExampleRun, compiled_example, run_example
from kanhu_edition.text.origin import Origin
from kanhu_rules import CRUXES, Hypothesis, HypothesisError, Reading
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.files import located
from kanhu_rules.games import GAMES, game_named, games_touched
from kanhu_rules.hypotheses.replacement import Origin as HypothesisFile
from kanhu_rules.hypotheses.replacement import summary
from kanhu_rules.study.inference import BUDGET, ReadingSet
from kanhu_rules.study.inference.queries import holding
from kanhu_rules.study.inference.sets import cruxes_of
from kanhu_rules.study.inference.tracing import Progress, Tracer
from kanhu_rules.study.positions import UnappliedError, insisting

if TYPE_CHECKING:
    from kanhu_edition.text import Edition

#: The gravest first.
BASES = ("stated", "inferred", "convention")

_UNTRIED = Verdict("untested", 0, False)

#: Conditions, each of which gives the options that a reading must take at some cruxes.
Conditions = Sequence[Mapping[str, Sequence[str]]]


class Testable(Protocol):
    """As much of a claim as judging it needs."""

    @property
    def id(self) -> str: ...
    @property
    def game(self) -> str: ...
    @property
    def basis(self) -> str: ...
    @property
    def example(self) -> str: ...
    @property
    def example_origin(self) -> Origin: ...
    @property
    def check(self) -> str: ...


def verdicts(
    claims: Iterable[Testable],
    reading: Reading,
    *,
    progress: Progress | None = None,
    usual: Callable[[Any], Verdict] | None = None,
) -> dict[str, Verdict]:
    """Run each claim's check under this reading. A claim that has none is judged by its example.

    ``usual`` gives a claim's verdict under the edition's reading, if that is known already. Where
    it holds, it serves for the claims of any game that this reading leaves as it is.

    >>> from kanhu_edition.claims import verdicts
    >>> from kanhu_edition.text import load_edition
    >>> from kanhu_rules import Reading
    >>> claim = load_edition().claims["cash-runs-backwards"]
    >>> (verdict,) = verdicts([claim], Reading.named("guide")).values()
    >>> verdict.verdict, verdict.counterexample.command[0]
    ('fails', 'trick')
    """
    claims, found = list(claims), dict[str, Verdict]()
    for id, verdict in gravest_first(claims, reading, usual):
        found[id] = verdict
        if progress:
            progress(len(found) / len(claims))
    return {claim.id: found[claim.id] for claim in claims}


def gravest_first(
    claims: Iterable[Testable], reading: Reading, usual: Callable[[Any], Verdict] | None = None
) -> Iterator[tuple[str, Verdict]]:
    """Each claim's verdict as soon as it is found, beginning with those that Pan states."""
    rulebook(reading)  # A reading that cannot be played is refused, and breaks no claim.
    checker = Checker(reading)
    spared = games_spared([*reading.differences(Reading()), *reading._replacements])
    for claim in sorted(claims, key=lambda claim: BASES.index(claim.basis)):
        known = usual(claim) if usual and claim.game in spared else None
        yield claim.id, known if known and known.holds else verdict_on(claim, checker)


def games_spared(changes: Iterable[str]) -> set[str]:
    """The games whose claims no change of these settings or clauses can reach."""
    touched = {game for change in changes for game in games_touched(change)}
    return GAMES.keys() - {chapter for game in touched for chapter in GAMES[game].draws_on}


def verdict_on(claim: Testable, checker: Checker, *, shown: bool = True) -> Verdict:
    """One claim's verdict; unless ``shown``, with no search for a counterexample."""
    if claim.check:
        return checker.verdict(compiled_check(claim.check), shown=shown)
    return _by_example(claim.example, claim.example_origin, checker.reading)


def unchanged_under(
    other: Reading, claims: Iterable[Testable], found: Mapping[str, Verdict]
) -> set[str]:
    """Of the claims that were not found to hold, those with the same verdict under ``other``."""
    checker = Checker(other)
    return {
        claim.id
        for claim in claims
        if not found[claim.id].holds
        and verdict_on(claim, checker, shown=False).verdict == found[claim.id].verdict
    }


def stated_claims(claims: Iterable[Testable], *games: str) -> list[Testable]:
    """Those that Pan states about these games, or about any."""
    chapters = {chapter for game in games or GAMES for chapter in GAMES[game_named(game)].draws_on}
    return [claim for claim in claims if claim.basis == "stated" and claim.game in chapters]


def check_claims(edition: Edition, reading: Reading) -> dict[str, bool]:
    """Whether each claim holds under this reading. :func:`verdicts` tells more."""
    return {id: each.holds for id, each in verdicts(edition.claims.values(), reading).items()}


def _by_example(
    example: str, origin: Origin, reading: Reading, names: Mapping[str, object] | None = None
) -> Verdict:
    strict = insisting(reading)
    try:
        run = run_example(example, origin, strict, names and {**names, "reading": strict})
    except UnappliedError as error:
        return Verdict("untested", 0, False, unit="example", obstacle=error)
    found = None if run.holds else Counterexample(None, (), partial(_verbatim, run.report))
    return Verdict("holds" if run.holds else "fails", 1, False, found, unit="example")


def _verbatim(report: str, wording: object) -> str:
    return report.rstrip()


def failing_readings(claim: Testable, tracer: Tracer) -> ReadingSet:
    """The readings under which a claim fails, on those of its cases that can be traced."""
    if not claim.check:
        return ~holding(compiled_example(claim.example), tracer)
    return holding(
        lambda reading: verdict_on(claim, Checker(reading), shown=False).verdict == "fails", tracer
    )


def unbroken_readings(
    claims: Iterable[Testable],
    failing: Mapping[str, Conditions],
    *games: str,
    reading: Reading,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> dict[str, ReadingSet]:
    """For each stated claim about these games, the readings under which it does not fail.

    ``failing`` says where claims fail under the edition's own clauses and values. It serves
    unless the reading changes those for the claim's game.
    """
    tracer, every = Tracer(reading, cruxes_of(games), budget, progress), ReadingSet.every(*games)
    spared = games_spared([*(reading.settings.keys() - CRUXES), *reading._replacements])

    def where(condition: Mapping[str, Sequence[str]]) -> ReadingSet:
        varied = {crux: options for crux, options in condition.items() if crux in every.cruxes}
        applies = all(reading[crux] in condition[crux] for crux in condition.keys() - varied)
        return every.taking(varied) if applies else ~every

    return {
        claim.id: ~(
            reduce(or_, map(where, failing[claim.id]), ~every)
            if claim.id in failing and claim.game in spared
            else failing_readings(claim, tracer)
        )
        for claim in stated_claims(claims, *games)
    }


@dataclass(frozen=True)
class OwnClaim:
    """A claim that a hypothesis makes: a docstring with examples, or a function with a check."""

    #: The file's name, and after a colon the function's, if it is not the file's own docstring.
    id: str
    statement: str
    #: The docstring, if it has examples, and what happened when they ran.
    example: str
    run: ExampleRun
    verdict: Verdict = _UNTRIED
    #: The function's source, if it is a check.
    check: str = ""


def own_claims(reading: Reading) -> list[OwnClaim]:
    """Judge the claims of the reading's hypotheses. In their examples ``reading`` is this one."""
    return [
        claim
        for hypothesis in reading.hypotheses
        if isinstance(hypothesis, Hypothesis)
        for claim in _claims_of(hypothesis, Checker(reading))
    ]


def _claims_of(hypothesis: Hypothesis, checker: Checker) -> Iterator[OwnClaim]:
    for node in ast.walk(ast.parse(hypothesis.source)):
        if not isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            continue
        name, text = getattr(node, "name", ""), ast.get_docstring(node, clean=False) or ""
        example, check = text if ">>>" in text else "", hypothesis.checks.get(name)
        if not (example or check):
            continue
        origin, run = Origin(Path(hypothesis.path), node.body[0].lineno), ExampleRun(0, (), "")
        if example:
            with located(hypothesis.path, origin.line):
                _check_form(text)
            names = {**hypothesis.namespace, "reading": checker.reading}
            run = run_example(text, origin, checker.reading, names)
        if check and not run.failures:
            verdict = checker.verdict(_own_check(check, hypothesis))
        else:
            verdict = _by_example(text, origin, checker.reading, names)
        id = f"{hypothesis.name}:{name}" if name else hypothesis.name
        source = ast.get_source_segment(hypothesis.source, node) if check else None
        yield OwnClaim(id, summary(text) or name, example, run, verdict, source or "")


def _own_check(function: Callable[..., object], hypothesis: Hypothesis) -> Check:
    """The function, given by name the words that it takes."""
    file, line = HypothesisFile(hypothesis.path, hypothesis.name), function.__code__.co_firstlineno

    def check(names: Mapping[str, Any]) -> None:
        asked = inspect.signature(function).parameters
        for name in asked.keys() - names:
            cause = HypothesisError(
                "hypothesis.unknown-word",
                "a check has no word “{text}”; did you mean {suggestion}?",
                text=excerpt(name),
                suggestion=nearest(name, names),
            )
            raise file.fault(line, cause)
        try:
            function(**{name: names[name] for name in asked})
        except Exception as error:
            raise file.caught(error, line) from error

    return check


def _check_form(text: str) -> None:
    try:
        found = doctest.DocTestParser().get_examples(text, "docstring")
    except ValueError:
        found = []
    if not found:
        raise HypothesisError(
            "hypothesis.not-a-doctest",
            "this docstring's example cannot be run; begin each statement on a line of its own "
            "with >>> and a space, and keep its lines equally indented",
        )
