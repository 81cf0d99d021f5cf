"""The flags that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from os.path import isfile
from pathlib import Path
from typing import Any

from kanhu_edition.cli.terminal import complain
from kanhu_edition.paths import edition_files
from kanhu_edition.present.outcomes import idle_notes
from kanhu_edition.text import LANGUAGES, wording
from kanhu_rules import Hypothesis, Reading, ReadingError
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.errors import excerpt
from kanhu_rules.files import fold, located
from kanhu_rules.outputs import Output
from kanhu_rules.readings.settings import read_reading_file

#: By the first subtag after ``zh``. Alone it means Simplified, as in Unicode's likely subtags.
_CHINESE = {
    **dict.fromkeys(("", "hans", "cn", "sg"), "zh-Hans"),
    **dict.fromkeys(("hant", "tw", "hk", "mo"), "zh-Hant"),
}


def add_common(parser: ArgumentParser) -> None:
    """``--json`` and ``--lang``, which every subcommand takes."""
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--lang",
        type=language,
        choices=LANGUAGES,
        default="en",
        help="also zh, zh-CN, zh-TW, zh-HK",
    )


def add_reading(parser: ArgumentParser, default: str = "edition") -> None:
    """``--reading``, ``--set`` and ``--rules``; :func:`reading_of` reads them."""
    parser.add_argument(
        "--reading", metavar="NAME|CODE|FILE", help=f"the reading to use (default: {default})"
    )
    parser.add_argument(
        "--set", metavar="CRUX=OPTION", action="append", default=[], help="change one crux"
    )
    parser.add_argument(
        "--rules",
        metavar="FILE.py",
        action="append",
        default=[],
        help="run this hypothesis, a Python file that replaces clauses",
    )


def add_table(parser: ArgumentParser, *more_formats: str) -> None:
    """``--format`` with its short forms, and ``--provenance``, for a command with a table."""
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument(
        "--format",
        dest="table_format",
        type=str.lower,
        choices=("text", "csv", "markdown", "xlsx", "excel", *more_formats),
        help="how to print the table; xlsx is a workbook, to be sent to a file with >;"
        " excel is CSV that guards its cells from Excel",
    )
    for name in ("csv", "markdown", "xlsx", *more_formats):
        formats.add_argument(
            f"--{name}",
            dest="table_format",
            action="store_const",
            const=name,
            help=f"short for --format {name}",
        )
    parser.add_argument(
        "--provenance",
        action="store_true",
        help="add the version, the reading codes, the assumptions and the command",
    )


def add_series(parser: ArgumentParser, deals: int) -> None:
    """The flags of a run of deals; :func:`series_of` reads them."""
    parser.add_argument(
        "--deals", type=int, default=deals, help=f"how many to play (default: {deals})"
    )
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals (default: 0)")
    parser.add_argument("--workers", type=int, help="processes to use (default: one a core)")


def series_of(args: Namespace) -> dict[str, Any]:
    """The keywords ``deals``, ``seed`` and ``workers``."""
    return {"deals": args.deals, "seed": args.seed, "workers": args.workers}


def add_time_limit(parser: ArgumentParser, default: int, effect: str) -> None:
    """``--time-limit``, whose help begins with its effect."""
    help = f"{effect} (default: {default})"
    parser.add_argument("--time-limit", type=seconds, default=default, metavar="SECONDS", help=help)


def add_force(parser: ArgumentParser) -> None:
    """``--force``, for a command that writes a file."""
    parser.add_argument(
        "--force",
        action="store_true",
        help="let the output replace a file that holds something else, though never an input",
    )


def output_of(
    args: Namespace, path: str, is_ours: Callable[[Path], bool], *inputs: str | Path
) -> Output:
    """An output that spares these inputs, the readings, the rules and the edition's own files."""
    given = vars(args)
    readings = [given.get("reading"), *given.get("readings", ()), *given.get("rules", ())]
    return Output(path, is_ours, [*inputs, *filter(None, readings), *edition_files()], args.force)


def reading_of(
    args: Namespace, default: str = "edition", rules: Sequence[Hypothesis] | None = None
) -> Reading:
    """The reading that ``--reading``, ``--set`` and ``--rules`` ask for. A later ``--set`` wins.

    ``rules`` are the hypotheses, if they have been loaded already.
    """
    rules = [Hypothesis.load(path) for path in args.rules] if rules is None else rules
    reading = find_reading(default if args.reading is None else args.reading, rules)
    for assignment in args.set:
        reading = reading.with_options(assignment)
    warn_of_idle_options(reading, args)
    return reading


def warn_of_idle_options(reading: Reading, args: Namespace) -> None:
    """Say so before the work starts, if an option lacks a setting that it needs."""
    for note in idle_notes(reading, wording(args.lang)):
        complain(note)


def find_reading(text: str, rules: Sequence[Hypothesis] = ()) -> Reading:
    """The reading with this name or code, or else the one in this file, under the hypotheses."""
    try:
        reading = Reading.parse(text, rules=rules)
    except ReadingError:
        if "rules=" not in text and text.lower().endswith(".py"):
            raise ReadingError(
                "hypothesis.as-reading",
                "“{text}” looks like a hypothesis, which runs only if it is named with --rules",
                text=excerpt(text),
            ) from None
        if not (isfile(text) or text.lower().endswith(".toml") or "/" in text):  # noqa: PTH113
            raise
        reading = Reading.load(text, rules=rules)
        with located(text, lambda: read_reading_file(text).cards_line):
            rulebook(reading)
    rulebook(reading)  # Refuses two sets with the same cards, whichever game is asked for.
    return reading


def seconds(text: str) -> float:
    """A time limit, as the type of a flag."""
    if not float(text) > 0:
        raise ArgumentTypeError(f"“{text}” should be a number of seconds above 0")
    return float(text)


def language(text: str) -> str:
    """The edition's tag for a tag or a locale such as ``zh_TW.UTF-8``, as the type of a flag."""
    tag = fold(text).strip().casefold().partition(".")[0]
    primary, second, *_ = [*tag.replace("_", "-").split("-"), ""]
    if primary == "zh":
        return _CHINESE.get(second, text)
    return "en" if primary == "en" else text
