"""``kanhu text``: passages with their translations."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.cli.report import Report
from kanhu_edition.export.data import passage_record
from kanhu_edition.export.plain_text import passage_text
from kanhu_edition.text import (
    load_edition,
    select_passages,
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "passages",
        nargs="*",
        metavar="PASSAGE",
        help="a passage (douhu.12), a range (douhu.12-14) or a chapter (douhu); default: all",
    )
    parser.add_argument("--notes", action="store_true", help="add the apparatus and the notes")
    parser.add_argument(
        "--copy", action="store_true", help="show the copy-text, not the edited text"
    )


def run(args: Namespace) -> Report:
    edition = load_edition()
    passages = select_passages(edition, *args.passages)
    blocks = (
        passage_text(edition, passage, args.lang, copy=args.copy, notes=args.notes)
        for passage in passages
    )
    records = [passage_record(edition, passage, args.lang) for passage in passages]
    return Report(records, ["\n\n".join(blocks)])
