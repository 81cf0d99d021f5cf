"""``kanhu evidence``: a table or plot of the evidence pages."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from kanhu_edition.cli.options import add_table
from kanhu_edition.cli.progress import progress_bar
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.evidence import EXHIBITS, make_exhibit
from kanhu_edition.text import load_edition
from kanhu_rules import KanhuError
from kanhu_rules.files import identifier


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", type=identifier, help=", ".join(EXHIBITS))
    parser.add_argument(
        "--afresh",
        action="store_true",
        help="work it out from the rules, not from the stored results; the effects take minutes",
    )
    add_table(parser, "svg")


def run(args: Namespace) -> Report:
    with progress_bar(say(args.lang, "evidence.working")) as progress:
        exhibit = make_exhibit(
            args.name, load_edition(), args.lang, afresh=args.afresh, progress=progress
        )
    if args.table_format == "svg":
        if not exhibit.plot:
            raise KanhuError(
                "study.no-plot", "{name} is a table without a plot; leave out --svg", name=args.name
            )
        return Report(None, content=exhibit.downloads()["svg"])
    data, shown = exhibit.data, exhibit.plain_table()
    source = exhibit.source.table
    if args.table_format == "markdown":
        command = source.command.replace("--csv", "--markdown")
        source = replace(
            source, assumptions=[exhibit.caption, *source.assumptions], command=command
        )
    return Report(
        [dict(zip(data.columns, row, strict=True)) for row in data.rows],
        [exhibit.caption, "", shown],
        table=shown if args.table_format == "markdown" else data,
        provenance=source,
        row_sources=exhibit.row_sources,
    )
