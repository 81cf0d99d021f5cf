"""``kanhu export``: the whole edition as one file."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from kanhu_edition.cli.options import add_force
from kanhu_edition.cli.report import Report, say
from kanhu_edition.site.exports import FORMATS, export_edition
from kanhu_rules import KanhuError
from kanhu_rules.files import identifier
from kanhu_rules.outputs import names_folder

_STANDARD_OUTPUT = ("-", "/dev/stdout")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("format", metavar="FORMAT", type=identifier, help=", ".join(FORMATS))
    parser.add_argument(
        "out",
        metavar="OUT",
        help="the file to write; a folder, with a final slash; or - for standard output",
    )
    add_force(parser)


def run(args: Namespace) -> Report:
    if args.out in _STANDARD_OUTPUT:
        return Report(None, content=_content(args))
    out = args.out
    if names_folder(out) and args.format in FORMATS:
        out += f"kanhu-{args.lang}{FORMATS[args.format].suffix}"
    size = export_edition(args.format, out, args.lang, force=args.force)
    result = {"format": args.format, "lang": args.lang, "path": out, "bytes": size}
    return Report(result, [say(args.lang, "export.done", path=out)])


def _content(args: Namespace) -> bytes:
    if args.format in ("pdf", "epub") and sys.stdout.isatty():
        raise KanhuError(
            "not-to-terminal",
            "{format} is not text, and no terminal can show it; name a file or redirect it",
            format=args.format,
        )
    with TemporaryDirectory() as scratch:
        file = Path(scratch) / "edition"
        export_edition(args.format, file, args.lang)
        return file.read_bytes()
