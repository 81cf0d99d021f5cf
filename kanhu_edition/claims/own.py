"""The claims that a hypothesis makes for itself: its docstrings that have examples."""

import ast
import doctest
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kanhu_edition.claims.examples import ExampleRun, run_example
from kanhu_edition.text.origin import Origin
from kanhu_rules import Hypothesis, HypothesisError, Reading
from kanhu_rules.files import located
from kanhu_rules.hypotheses.replacement import summary


@dataclass(frozen=True)
class OwnClaim:
    """A docstring of a hypothesis, with what happened when its examples ran."""

    #: The file's name, and after a colon the function's, if it is not the file's own docstring.
    id: str
    statement: str
    example: str
    run: ExampleRun


def own_claims(reading: Reading) -> list[OwnClaim]:
    """Run the examples of the reading's hypotheses. In them ``reading`` is this reading."""
    return [
        claim
        for hypothesis in reading.hypotheses
        if isinstance(hypothesis, Hypothesis)
        for claim in _claims_of(hypothesis, reading)
    ]


def _claims_of(hypothesis: Hypothesis, reading: Reading) -> Iterator[OwnClaim]:
    for node in ast.walk(ast.parse(hypothesis.source)):
        if not isinstance(node, ast.Module | ast.FunctionDef | ast.ClassDef):
            continue
        text = ast.get_docstring(node, clean=False) or ""
        if ">>>" not in text:
            continue
        origin = Origin(Path(hypothesis.path), node.body[0].lineno)
        with located(hypothesis.path, origin.line):
            _check_form(text)
        names = {**hypothesis.namespace, "reading": reading}
        id = hypothesis.name if isinstance(node, ast.Module) else f"{hypothesis.name}:{node.name}"
        yield OwnClaim(id, summary(text), text, run_example(text, origin, reading, names))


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
