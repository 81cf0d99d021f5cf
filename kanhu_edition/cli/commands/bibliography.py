"""``kanhu bibliography``: the works that the edition cites."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.cli.report import Report
from kanhu_edition.export.styles import BIBLIOGRAPHY_FORMATS, format_bibliography, work_item
from kanhu_edition.text import load_edition


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        default="text",
        metavar="F",
        type=str.lower,
        help=f"{', '.join(BIBLIOGRAPHY_FORMATS)} (default: text)",
    )


def run(args: Namespace) -> Report:
    edition = load_edition()
    text = format_bibliography(args.format, lang=args.lang, edition=edition)
    items = [work_item(edition, work, args.lang) for work in edition.works.values()]
    return Report({"format": args.format, "bibliography": text, "csl": items}, [text])
