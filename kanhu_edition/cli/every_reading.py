"""The report of ``--every-reading``."""

from argparse import Namespace
from collections.abc import Sequence

from kanhu_edition.claims import faithful_readings
from kanhu_edition.cli.inference import limits
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Table
from kanhu_edition.present.inference import (
    Verdict,
    condition_text,
    counted_line,
    lines_of,
    outcome_paragraphs,
    verdicts_of,
)
from kanhu_edition.present.outcomes import conventions, untried_notes, verdict_line
from kanhu_edition.text import Language, load_edition, wording
from kanhu_rules import Reading
from kanhu_rules.study import Position
from kanhu_rules.study.inference import ReadingSet, every_reading

_CONDITIONS_IN_A_CELL = 30


def every_reading_report(position: Position, reading: Reading, args: Namespace) -> Report:
    """Each outcome of the position, with the readings that give it."""
    game, lang = position.question.game, args.lang
    with limits(args) as keywords:
        among = None
        if args.faithful:
            among = faithful_readings(load_edition(), game, reading=reading, **keywords)
        found = every_reading(position, reading=reading, among=among, **keywords)
    counted = counted_line(found, game, args.faithful, wording(lang))
    caution = say(lang, "inference.caution")
    assumed = conventions([position], wording(lang))
    assumed += untried_notes(reading, wording(lang)) if args.faithful else []
    notes = [*assumed, counted, caution]
    if args.json:
        extra = {"note": caution, "assumptions": assumed}
        return Report(found.to_json(), reading=reading, extra=extra, assumptions=notes)
    if getattr(args, "table_format", None) not in (None, "text"):
        table = _table(position, verdicts_of(position, found), found.readings, lang)
        return Report(None, reading=reading, table=table, assumptions=notes)
    lines = lines_of(outcome_paragraphs(position, found, wording(lang)))
    return Report(None, [*lines, *notes], reading, assumptions=notes)


def _table(
    position: Position, verdicts: Sequence[Verdict], asked: ReadingSet, lang: Language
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
