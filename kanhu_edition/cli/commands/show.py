"""``kanhu show``: all about one id."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.cli.options import add_reading, reading_of
from kanhu_edition.cli.report import Report
from kanhu_edition.export import describe
from kanhu_edition.export.citation import cited_reading
from kanhu_edition.export.plain_text import description_text
from kanhu_edition.text import load_edition


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "id",
        metavar="ID",
        help="a passage, claim, crux, crux=option, note.ID, finding.ID, term.ID or work.ID",
    )
    add_reading(parser)


def run(args: Namespace) -> Report:
    reading = reading_of(args)
    about = describe(args.id, lang=args.lang, reading=reading)
    text = description_text(load_edition(), about, args.lang)
    return Report(about, [text], cited_reading(about["id"], reading))
