"""The one way from a position and a reading to a report.

``trick``, ``three``, ``five``, ``settle`` and ``solve`` each turn their arguments into a
``Position``, and may add details. The result, its words and its steps all come from the outcome.
"""

from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from kanhu_edition.cli.inference import asks_every_reading
from kanhu_edition.cli.progress import progress_bar
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Table
from kanhu_edition.present.outcomes import verdict
from kanhu_edition.text import wording
from kanhu_rules import Reading
from kanhu_rules.study import Outcome, Position


class Details(NamedTuple):
    """What a command shows around the verdict. ``table`` and ``assumptions`` go to the report."""

    before: Sequence[str | Table] = ()
    after: Sequence[str | Table] = ()
    table: Table | None = None
    assumptions: Sequence[str] = ()


def evaluate(position: Position, reading: Reading, args: Namespace) -> Outcome:
    """What the reading makes of the position, within the command's time limit if it has one."""
    if "time_limit" not in args:
        return position.evaluate(reading)
    with progress_bar(say(args.lang, "solve.searching")) as progress:
        return position.evaluate(reading, time_limit=args.time_limit, progress=progress)


def report_on(
    position: Position,
    reading: Reading,
    args: Namespace,
    details: Callable[[Any, Namespace], Details] | None = None,
) -> Report:
    """The command's report. ``details`` is given the outcome's answer; a refusal is raised."""
    if asks_every_reading(args):
        # Imported here, since most questions are put to one reading and should start quickly.
        from kanhu_edition.cli.every_reading import every_reading_report

        return every_reading_report(position, reading, args)
    outcome = evaluate(position, reading, args)
    # A trick may be judged without a rule that needs a hand only if its steps say so.
    if outcome.unapplied and all(step.key != "reader-needs-hand" for step in outcome.steps):
        raise outcome.unapplied
    if outcome.refusal:
        raise outcome.refusal
    more = details(outcome.answer, args) if details else Details()
    text = [*more.before, *verdict(outcome, wording(args.lang)), *more.after]
    return Report(
        outcome.result,
        text,
        reading,
        outcome.steps,
        more.table,
        extra={"assumptions": more.assumptions} if more.assumptions else {},
        assumptions=more.assumptions,
    )
