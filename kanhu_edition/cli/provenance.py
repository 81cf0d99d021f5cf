"""How a command's table was made."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from kanhu_edition.cli.options import add_reading
from kanhu_edition.export.tables import Provenance
from kanhu_edition.present.outcomes import idle_notes, rules_flags
from kanhu_edition.text import wording
from kanhu_edition.version import edition_version
from kanhu_rules import Reading
from kanhu_rules.study.positions import command_line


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
