"""``kanhu collate``: compare a transcription with the edition."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from kanhu_edition.cli.options import add_force, add_table, output_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Table
from kanhu_edition.text import collate, collation_html, load_edition
from kanhu_edition.text.collation.report import Summary
from kanhu_rules.outputs import marked

_REPORT = marked(
    r"<!doctype html>\n.{,4000}<main>\n<h1>[^<]*</h1>\n<p>[^<]*Kanhu Edition[^<]*</p>\n<ul>"
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="plain text, .docx, TEI, HTML or wikitext"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", help="the file's encoding, if it is not detected rightly"
    )
    parser.add_argument("--html", metavar="OUT", help="write the report as a web page; - prints it")
    add_force(parser)
    add_table(parser)


def run(args: Namespace) -> Report:
    page = None if args.html in (None, "-") else output_of(args, args.html, _REPORT, args.file)
    if page:
        page.check()
    edition = load_edition()
    collation = collate(edition, args.file, encoding=args.encoding)
    summary = Summary(edition, collation, args.lang)
    text: list[str | Table] = [*summary.headlines(), *summary.warnings()]
    if args.html is not None:
        content = collation_html(edition, collation, args.file.name, args.lang).encode(
            errors="replace"
        )
        if page is None:
            return Report(collation.to_json(), content=content)
        with page.open() as file:
            file.write(content)
        text.append(say(args.lang, "collate.written", path=args.html))
    else:
        for section in summary.sections():
            text += ["", section.title, Table(section.columns, section.rows)]
    if args.table_format in ("csv", "markdown") and not args.json:
        # A table has no room for these, and must not be trusted without them.
        for line in summary.uncompared() + summary.warnings():
            print(line, file=sys.stderr)
    every = summary.all_variants()
    return Report(collation.to_json(), text, table=Table(every.columns, every.rows))
