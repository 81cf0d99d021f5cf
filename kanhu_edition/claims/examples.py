"""Running one doctest, with its reading replaced if need be.

The explorer runs this file in the browser, so it imports nothing else of the book.
"""

from __future__ import annotations

import doctest
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from io import StringIO
from textwrap import indent
from types import CodeType
from typing import TYPE_CHECKING, Any

from kanhu_rules import HypothesisError, Reading
from kanhu_rules.hypotheses import MODULE

if TYPE_CHECKING:
    from kanhu_edition.text import Origin

#: The line of a claim's example that the audit replaces.
OPENING = 'reading = Reading.named("edition")\n'

_REPLACEMENT = "_replacement_reading"


@dataclass(frozen=True)
class ExampleRun:
    """What happened when an example ran."""

    #: How many prompts ran.
    count: int
    #: Each prompt that went wrong: its line in the example, from 0, and what it gave instead.
    failures: tuple[tuple[int, str], ...]
    #: The failures for people, each with its file and line.
    report: str

    @property
    def holds(self) -> bool:
        """Whether something ran, and all of it printed what the example shows."""
        return self.count > 0 and not self.failures


def _without_hypotheses(output: StringIO) -> StringIO:
    """Send what a hypothesis prints to standard error, where it breaks no claim."""
    keep = output.write

    def write(text: str) -> int:
        is_stray = sys._getframe(1).f_globals.get("__name__") == MODULE
        return sys.stderr.write(text) if is_stray else keep(text)

    vars(output)["write"] = write
    return output


class _Runner(doctest.DocTestRunner):
    def __init__(self) -> None:
        # No flags: an exception's message must match, and "..." stands only for itself.
        super().__init__(verbose=False, optionflags=0)
        _without_hypotheses(vars(self)["_fakeout"])
        self.wrong: list[tuple[doctest.Example, str]] = []

    def report_failure(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str
    ) -> None:
        raised = got.startswith("Traceback (most recent call last):")
        self.wrong.append((example, got.splitlines(keepends=True)[-1] if raised else got))

    def report_unexpected_exception(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        if isinstance(exc_info[1], HypothesisError):
            raise exc_info[1]  # It says nothing of the claim.
        self.wrong.append((example, "".join(traceback.format_exception_only(exc_info[1]))))


def run_example(
    source: str,
    origin: Origin,
    reading: Reading | None = None,
    names: Mapping[str, object] | None = None,
) -> ExampleRun:
    """Run a doctest with only ``names`` defined. ``reading`` replaces its opening one."""
    try:
        examples = doctest.DocTestParser().get_examples(source)
    except ValueError as error:
        return ExampleRun(0, (), f"{origin}: the example is not a doctest: {error}\n")
    if not examples:
        return ExampleRun(0, (), f"{origin}: the example has no >>> prompt, so nothing would run\n")
    for example in examples if reading is not None else ():
        example.source = _replaced(example.source)
    namespace = {**(names or {}), "__name__": "__main__", _REPLACEMENT: reading}
    runner = _Runner()
    runner.run(doctest.DocTest(examples, namespace, "example", None, None, None))
    failures = tuple((example.lineno, got) for example, got in runner.wrong)
    report = "".join(_described(example, got, origin) for example, got in runner.wrong)
    return ExampleRun(sum(not e.options.get(doctest.SKIP) for e in examples), failures, report)


def compiled_example(source: str) -> Callable[[Reading], bool]:
    """Whether a doctest holds, as a function of the reading, for use many times over.

    It stops at the first failure, so that it consults no more of the reading than it must.
    """
    prompts = [
        (example, compile(_replaced(example.source), "<example>", "single"))
        for example in doctest.DocTestParser().get_examples(source)
    ]

    def holds(reading: Reading) -> bool:
        namespace = {"__name__": "__main__", _REPLACEMENT: reading}
        return all(_shows(example, code, namespace) for example, code in prompts)

    return holds


def _replaced(source: str) -> str:
    return f"reading = {_REPLACEMENT}\n" if source == OPENING else source


def _shows(example: doctest.Example, code: CodeType, namespace: dict[str, Any]) -> bool:
    # A notebook shows values in its own way, and not on standard output.
    display, sys.displayhook = sys.displayhook, sys.__displayhook__
    try:
        with redirect_stdout(_without_hypotheses(StringIO())) as printed:
            exec(code, namespace)
    except HypothesisError:
        raise
    except Exception as error:
        return traceback.format_exception_only(error)[-1] == example.exc_msg
    finally:
        sys.displayhook = display
    return doctest.OutputChecker().check_output(example.want, printed.getvalue(), 0)


def _described(example: doctest.Example, got: str, origin: Origin) -> str:
    shown, given = (indent(text or "(nothing)\n", "    ") for text in (example.want, got))
    return (
        f"{replace(origin, line=origin.line + example.lineno)}: the example\n"
        f"{indent(example.source, '    ')}shows\n{shown}but gives\n{given}"
    )
