"""Questions put to all readings: ``--every-reading``, and ``fit``.

The claims are imported only where they are needed, since ``kanhu trick`` loads this module.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from time import monotonic
from typing import Any

from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.terminal import progress_bar
from kanhu_edition.export.tables import Table
from kanhu_edition.present.inference import (
    COMBINATIONS_SHOWN,
    OutcomeGroup,
    agreement_paragraphs,
    condition_text,
    conflict_heading,
    counted_line,
    fit_line,
    lines_of,
    outcome_paragraphs,
    verdicts_of,
)
from kanhu_edition.present.outcomes import command_in, conventions, verdict_line
from kanhu_edition.text import Language, load_edition, wording
from kanhu_rules import KanhuError, Reading
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.study import Position, TimeLimitError
from kanhu_rules.study.inference import (
    BUDGET,
    Conflict,
    Fit,
    Observation,
    ReadingSet,
    every_reading,
    fit,
    load_observations,
)

_CONDITIONS_IN_A_CELL = 30


def add_every_reading(parser: ArgumentParser) -> None:
    """``--every-reading``, with the flags that go with it."""
    parser.add_argument(
        "--every-reading",
        action="store_true",
        help="give each possible outcome, and the readings under which it follows",
    )
    _add_inference(parser)


def _add_inference(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--faithful",
        action="store_true",
        help="count only the readings that contradict nothing that Pan states",
    )
    parser.add_argument(
        "--budget",
        type=int,
        metavar="STEPS",
        help=f"give up after applying rules this many times (default: {BUDGET})",
    )


def asks_every_reading(args: Namespace) -> bool:
    """Whether ``--every-reading`` is given. The flags that need it are refused without it."""
    if not args.every_reading and (args.faithful or args.budget is not None):
        raise KanhuError(
            "inference.needs-every-reading",
            "{flag} goes with --every-reading; to test one reading against Pan's words, "
            "use kanhu claims --broken",
            flag="--faithful" if args.faithful else "--budget",
        )
    return bool(args.every_reading)


@contextmanager
def _limits(args: Namespace) -> Iterator[dict[str, Any]]:
    """The keywords ``budget`` and ``progress``, which keeps any time limit that the command has."""
    seconds, began = getattr(args, "time_limit", None), monotonic()
    with progress_bar(say(args.lang, "inference.spent")) as show:

        def progress(share: float) -> None:
            if seconds is not None and monotonic() - began > seconds:
                raise TimeLimitError(
                    "inference.out-of-time",
                    "no exact answer for every reading was found in {seconds} seconds; "
                    "allow more time, or ask about fewer cards",
                    seconds=f"{seconds:g}",
                )
            show(share)

        yield {"budget": BUDGET if args.budget is None else args.budget, "progress": progress}


def every_reading_report(position: Position, reading: Reading, args: Namespace) -> Report:
    """Each outcome of the position, with the readings that give it."""
    game, lang = position.question.game, args.lang
    with _limits(args) as keywords:
        among = None
        if args.faithful:
            from kanhu_edition.claims import faithful_readings

            among = faithful_readings(load_edition(), game, reading=reading, **keywords)
        found = every_reading(position, reading=reading, among=among, **keywords)
    counted = counted_line(found, game, args.faithful, wording(lang))
    caution = say(lang, "inference.caution")
    assumed = _assumed([position], reading, args)
    notes = [*assumed, counted, caution]
    if args.json:
        extra = {"note": caution, "assumptions": assumed}
        return Report(found.to_json(), reading=reading, extra=extra, assumptions=notes)
    if getattr(args, "table_format", None) not in (None, "text"):
        table = _outcomes_table(position, verdicts_of(position, found), found.readings, lang)
        return Report(None, reading=reading, table=table, assumptions=notes)
    lines = lines_of(outcome_paragraphs(position, found, wording(lang)))
    return Report(None, [*lines, *notes], reading, assumptions=notes)


def _outcomes_table(
    position: Position, verdicts: Sequence[OutcomeGroup], asked: ReadingSet, lang: Language
) -> Table:
    def when(readings: ReadingSet) -> str:
        conditions, complete = readings.summary(_CONDITIONS_IN_A_CELL, asked)
        always = say(lang, "inference.always")
        told = [condition_text(each, wording(lang)) or always for each in conditions]
        told += [] if complete else [say(lang, "inference.other-ways")]
        return "; ".join(each.strip() for each in told)

    return Table(
        [say(lang, f"inference.column-{name}") for name in ("outcome", "count", "when", "example")],
        [
            [
                verdict_line(position.evaluate(each.example), wording(lang)),
                each.readings.count,
                when(each.readings),
                each.example.code,
            ]
            for each in verdicts
        ],
    )


def configure_fit(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="observations, in TOML")
    parser.add_argument(
        "--without", metavar="ID", action="append", default=[], help="leave out an observation"
    )
    _add_inference(parser)
    add_reading(parser)
    add_table(parser)


def run_fit(args: Namespace) -> Report:
    observations, reading, lang = _observations(args), reading_of(args), args.lang
    games = dict.fromkeys(each.position.question.game for each in observations.values())
    with _limits(args) as keywords:
        given = None
        if args.faithful:
            from kanhu_edition.claims import stated_readings

            given = stated_readings(load_edition(), *games, reading=reading, **keywords)
        found = fit(observations.values(), reading=reading, given=given, **keywords)
    words = wording(lang)
    text = [fit_line(found, args.faithful, words)]
    if found.nearest is None:
        text += _conflict_lines(found, observations, lang)
        table = _exclusions_table([("", conflict) for conflict in found.conflicts], lang)
    else:
        exclusions, quote = found.exclusions(COMBINATIONS_SHOWN), partial(_quoted, lang=lang)
        text += lines_of(agreement_paragraphs(found, exclusions, reading, quote, words))
        table = _exclusions_table(
            [(condition_text(each, words), why) for each, why in exclusions[0]], lang
        )
    caution = say(lang, "inference.caution")
    assumed = _assumed([each.position for each in observations.values()], reading, args)
    return Report(
        found.to_json(),
        [*text, *assumed, caution] if found.readings else [*text, *assumed],
        reading,
        table=table,
        extra={"note": caution, "assumptions": assumed},
        assumptions=[text[0], *assumed, caution],
    )


def _observations(args: Namespace) -> dict[str, Observation]:
    if args.file is None and not args.faithful:
        raise KanhuError(
            "inference.nothing-to-fit", "give a file of observations, or --faithful, or both"
        )
    loaded = () if args.file is None else load_observations(args.file)
    observations = {each.id: each for each in loaded}
    for id in args.without:
        if id not in observations:
            raise KanhuError(
                "inference.unknown-observation",
                "there is no observation “{text}” to leave out; the nearest are: {suggestion}",
                text=excerpt(id),
                suggestion=nearest(id, observations) or "—",
            )
    return {id: each for id, each in observations.items() if id not in args.without}


def _assumed(positions: Sequence[Position], reading: Reading, args: Namespace) -> list[str]:
    words = wording(args.lang)
    notes = conventions(positions, words)
    if args.faithful:
        from kanhu_edition.present.verdicts import faithful_notes

        games = {position.question.game for position in positions}
        notes += faithful_notes(load_edition().claims.values(), games, reading, words)
    return notes


def _quoted(claim: str, lang: Language) -> str:
    from kanhu_edition.claims.departures import quoted

    edition = load_edition()
    return quoted(edition, edition.claims[claim], lang)


def _conflict_lines(
    found: Fit, observations: Mapping[str, Observation], lang: Language
) -> Iterator[str]:
    from kanhu_edition.cli.claims import claim_lines

    edition = load_edition()
    for conflict in found.conflicts:
        yield from ("", conflict_heading(conflict, wording(lang)))
        for observation in map(observations.__getitem__, conflict.observations):
            yield f"{observation.id}: {command_in(wording(lang), observation.position.arguments)}"
            if observation.note:
                yield f"  {excerpt(observation.note)}"
        for claim in conflict.given:
            yield from claim_lines(edition, edition.claims[claim], lang)


def _exclusions_table(rows: list[tuple[str, Conflict]], lang: Language) -> Table:
    return Table(
        [say(lang, f"fit.column-{name}") for name in ("ruled-out", "observations", "claims")],
        [[condition, " ".join(why.observations), " ".join(why.given)] for condition, why in rows],
    )
