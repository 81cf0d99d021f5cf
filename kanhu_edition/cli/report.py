"""What a subcommand returns, how it was made, and how it is printed."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from kanhu_edition.cli.options import add_reading
from kanhu_edition.export.tables import Provenance, Table
from kanhu_edition.present.outcomes import idle_notes, rules_flags
from kanhu_edition.text import Language, wording
from kanhu_edition.version import edition_version
from kanhu_rules import KanhuError, Reading, Step
from kanhu_rules.study.positions import command_line
from kanhu_rules.wording import fill

#: What stands in the margin of a step that is not the edition's own.
_MARGIN = {"contrary": "!", "reader": "*"}


@dataclass(frozen=True)
class Report:
    """A subcommand's outcome, for programs and for people."""

    result: object
    """The JSON ``result``."""
    text: Sequence[str | Table] = ()
    """What people see, a line or a table at a time. The steps follow it."""
    reading: Reading | None = None
    steps: Sequence[Step] = ()
    table: Table | None = None
    """What CSV and Markdown show, where that is not the first table in ``text``."""
    extra: Mapping[str, object] = field(default_factory=dict)
    """More fields for the top level of the JSON."""
    status: int = 0
    assumptions: Sequence[str] = ()
    """What the table takes for granted, besides any ``cli.assumes.<command>``."""
    against: Reading | None = None
    """The reading with which ``reading`` is compared."""
    provenance: Provenance | None = None
    """That of the table, where the arguments do not tell it."""
    row_sources: Sequence[Provenance] = ()
    """That of each row, likewise."""
    content: bytes | None = None
    """A file's bytes, to be printed in place of all else."""

    @property
    def readings(self) -> list[Reading]:
        return [reading for reading in (self.against, self.reading) if reading is not None]


def say(lang: Language, key: str, /, **values: object) -> str:
    """The message ``cli.<key>``, with cards, names and seats in the reader's language."""
    words = wording(lang)
    return fill(words[f"cli.{key}"], values, words)


def step_line(step: Step, lang: Language) -> str:
    """The step with its passage, its basis and its crux."""
    words = wording(lang)
    grounds = filter(None, (step.passage, words[f"name.{step.basis}"], step.crux))
    return f"{_MARGIN.get(step.basis, ' ')} {step.render(words)} [{', '.join(grounds)}]"


def render(report: Report, args: Namespace) -> str | bytes:
    """The report in the form that the flags ask for."""
    words, sourced = wording(args.lang), getattr(args, "provenance", False)
    if args.json:
        document = _envelope(report, args.lang)
        if sourced:
            document["provenance"] = asdict(_provenance(report, args))
        return json.dumps(document, ensure_ascii=False, indent=2) + "\n"
    table_format = getattr(args, "table_format", None)
    table = report.table or next((part for part in report.text if isinstance(part, Table)), None)
    if table and table_format == "markdown":
        return f"{table.to_markdown()}\n{_provenance(report, args).note(words, markdown=True)}\n"
    if table and table_format == "csv" and not sourced:
        return table.to_csv()
    if table and table_format in ("csv", "excel", "xlsx"):
        sources = report.row_sources or [_provenance(report, args)] * len(table.rows)
        table = table.with_provenance(sources)
        if table_format == "xlsx":
            return table.to_xlsx()
        return table.to_csv() if table_format == "csv" else table.to_excel_csv().decode()
    if table_format == "xlsx":  # Words in its place would make a file that nothing opens.
        raise KanhuError("xlsx-no-table", "this answer has no table; leave out --xlsx")
    parts = [*report.text, *(step_line(step, args.lang) for step in report.steps)]
    if sourced:
        parts += ["", _provenance(report, args).note(words)]
    return "".join(part.to_text() if isinstance(part, Table) else part + "\n" for part in parts)


def _provenance(report: Report, args: Namespace) -> Provenance:
    return report.provenance or provenance_of(args, report.readings, report.assumptions)


def _envelope(report: Report, lang: Language) -> dict[str, object]:
    words = wording(lang)
    idle = [note for reading in report.readings for note in idle_notes(reading, words)]
    return {
        "edition": edition_version(),
        "reading": (report.reading or Reading.named("edition")).code,
        "result": report.result,
        "steps": [{**step.to_json(), "text": step.render(words)} for step in report.steps],
        **({"warnings": list(dict.fromkeys(idle))} if idle else {}),
        **report.extra,
    }


def provenance_of(
    args: Namespace, readings: Sequence[Reading], assumptions: Sequence[str]
) -> Provenance:
    """That of a run with these arguments, which used these readings."""
    words = wording(args.lang)
    if "reading" in args and not readings:  # The audit starts from the edition's own.
        readings = [Reading.named("edition")]
    sentences = [
        *assumptions,
        words.get(f"cli.assumes.{args.command}"),
        *(note for reading in readings for note in idle_notes(reading, words)),
        words["provenance.notice"],
    ]
    codes = [reading.code for reading in readings]
    command = command_line([args.command, *rules_flags(*readings), *_with_codes(args, codes)])
    return Provenance(
        edition_version(), codes, list(filter(None, dict.fromkeys(sentences))), command
    )


def _with_codes(args: Namespace, codes: list[str]) -> list[str]:
    """The arguments with each reading as its code, which never changes."""
    flags = ArgumentParser(add_help=False, allow_abbrev=False)
    add_reading(flags)
    rest = flags.parse_known_args(args.typed)[1]
    if "readings" in args:
        for name in args.readings:
            rest.remove(name)
        return [*codes, *rest]
    end = rest.index("--") if "--" in rest else len(rest)
    return [*rest[:end], *(word for code in codes for word in ("--reading", code)), *rest[end:]]
