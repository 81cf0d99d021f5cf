"""Choosing the subcommand, printing its report, and turning errors into one message."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from typing import NoReturn

from kanhu_edition.cache import blaming_cache
from kanhu_edition.cli.options import add_common
from kanhu_edition.cli.report import Report, render
from kanhu_edition.cli.terminal import (
    Stopped,
    complain,
    discard_output,
    prepare_streams,
    stopping_tidily,
)
from kanhu_edition.text import wording
from kanhu_edition.version import edition_version
from kanhu_rules import KanhuError
from kanhu_rules.questions import commands

#: Each command's module, which has ``configure_NAME`` and ``run_NAME``, and its summary.
COMMANDS = {
    "text": ("text", "print passages with their translations"),
    "show": ("text", "show all about a passage, note, claim, crux, option or term"),
    "apparatus": ("text", "print the apparatus alone, as a table"),
    "search": ("text", "find words in the text, the notes and the claims"),
    **{name: ("questions", asked[0].summary) for name, asked in commands().items()},
    "play": ("playing", "play a hand of Watching the Tiger against the computer"),
    "replay": ("playing", "run a saved hand under any reading, and review its moves"),
    "match": (
        "matches",
        "set computer players of Watching the Tiger, or your own, against each other",
    ),
    "cruxes": ("claims", "list the doubtful points, with a case for each option"),
    "claims": ("claims", "run the edition's claims under a reading"),
    "compare": ("comparing", "show what follows from the differences of two readings"),
    "fit": ("inference", "find the readings that agree with observations, or with Pan's words"),
    "odds": ("evidence", "count hands exactly"),
    "simulate": ("comparing", "play the same deals under two readings"),
    "maxims": ("evidence", "test Pan's advice on Watching the Tiger in computer play"),
    "evidence": ("evidence", "print or remake a table or plot of the evidence pages"),
    "cite": ("text", "cite passages, notes, claims, cruxes, options or terms"),
    "changes": ("text", "list the entries that have changed since a release, and how"),
    "draw": ("pictures", "draw cards, as a PNG or an SVG for a paper"),
    "bibliography": ("text", "list the works cited, also as BibTeX, RIS or CSL-JSON"),
    "export": ("site", "write the edition as TEI, JSON, text, EPUB or PDF, or the site as a ZIP"),
    "collate": ("text", "compare a transcription with the edition"),
    "build": ("site", "build the site"),
    "serve": ("site", "serve the site on this computer"),
}

_BAD_INPUT, _SIGNALLED, _INTERRUPTED = 2, 128, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_BAD_INPUT, f"{self.prog}: {message} (see {self.prog} --help)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand and return its exit status."""
    prepare_streams()
    try:
        with stopping_tidily():
            status = _status(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except Stopped as stop:
        return _SIGNALLED + int(stop.args[0])
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        discard_output()
        return 0
    except OSError as error:
        discard_output()
        complain(error)
        return _BAD_INPUT
    return status


def _status(argv: list[str]) -> int:
    try:
        return _run(_parse(argv))
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else _BAD_INPUT


def _run(args: argparse.Namespace) -> int:
    try:
        # What a reader's code prints must not spoil the JSON or the table.
        for_programs = args.json or getattr(args, "table_format", None)
        if for_programs == "xlsx" and sys.stdout.isatty():
            raise KanhuError("xlsx-terminal", "a terminal cannot show a workbook; add > table.xlsx")
        args.stdout = sys.stdout
        with redirect_stdout(sys.stderr if for_programs else sys.stdout), blaming_cache():
            report: Report = args.run(args)
        _print(report, args)
    except KanhuError as error:
        discard_output()
        complain(error if args.lang == "en" else error.render(wording(args.lang)))
        return _BAD_INPUT
    return report.status


def _print(report: Report, args: argparse.Namespace) -> None:
    if report.content is not None and args.json:
        raise KanhuError(
            "output-taken", "the file itself goes to standard output; leave out --json"
        )
    output = render(report, args) if report.content is None else report.content
    try:
        if isinstance(output, str):
            sys.stdout.write(output)
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(output)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise KanhuError(
            "no-output", "cannot write to standard output: {cause}", cause=error.strerror
        ) from None


def _parse(argv: list[str]) -> argparse.Namespace:
    name = next((word for word in argv if word in COMMANDS), None)
    if name is None:
        overview = _overview()
        overview.parse_args(argv)
        overview.print_help()
        overview.exit()
    parser = parser_of(name)
    argv.remove(name)
    parser.set_defaults(typed=argv)
    return parser.parse_intermixed_args(argv)


def parser_of(name: str) -> argparse.ArgumentParser:
    """A command's parser. Only its own module is imported, so `kanhu trick` waits for no Sphinx."""
    topic, summary = COMMANDS[name]
    module = vars(import_module(f"{__package__}.{topic}"))
    suffix = "question" if name in commands() else name
    parser = _Parser(prog=f"kanhu {name}", description=summary, allow_abbrev=False)
    parser.set_defaults(run=module[f"run_{suffix}"], command=name)
    module[f"configure_{suffix}"](parser)
    add_common(parser)
    return parser


def _overview() -> _Parser:
    parser = _Parser(prog="kanhu", description="Pan Zhiheng's card games: the text and its rules.")
    parser.add_argument("--version", action="version", version=f"kanhu {edition_version()}")
    listed = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (_, summary) in COMMANDS.items():
        listed.add_parser(name, help=summary)
    return parser
