"""The commands that build, serve and export the book."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, suppress
from http.server import ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from kanhu_edition.cli.options import add_force, language
from kanhu_edition.cli.report import Report, render, say
from kanhu_edition.paths import ROOT
from kanhu_edition.site import build_site
from kanhu_edition.site.exports import FORMATS, export_edition
from kanhu_edition.site.serve import LOOPBACK, site_server
from kanhu_edition.text import LANGUAGES
from kanhu_edition.version import edition_version
from kanhu_rules import KanhuError
from kanhu_rules.files import identifier
from kanhu_rules.outputs import names_folder

_DEFAULT_SITE = "_build/html"

_DEFAULT_PORT = 8000

_STANDARD_OUTPUT = ("-", "/dev/stdout")


def configure_build(parser: ArgumentParser) -> None:
    parser.add_argument(
        "out",
        nargs="?",
        default=_DEFAULT_SITE,
        metavar="OUT",
        help=f"the folder to build in (default: {_DEFAULT_SITE})",
    )
    parser.add_argument(
        "--only",
        action="append",
        type=language,
        choices=LANGUAGES,
        help="build this language; may be repeated",
    )
    parser.add_argument(
        "--draft",
        action="store_true",
        help="go on after warnings, pass over what is not yet written, and leave out the audit",
    )
    parser.add_argument(
        "--page",
        action="append",
        default=[],
        metavar="PATTERN",
        help="with --draft, build only such pages, as in 'text/*'; may be repeated",
    )


def run_build(args: Namespace) -> Report:
    built = build_site(args.out, args.only or LANGUAGES, draft=args.draft, pages=args.page)
    for warning in built.warnings:
        print(warning, file=sys.stderr)
    return Report(
        result={"out": str(built.out), "languages": built.languages, "files": built.files},
        text=[say(args.lang, "build.done", files=built.files, index=built.out / "index.html")],
    )


def configure_serve(parser: ArgumentParser) -> None:
    parser.add_argument(
        "site",
        nargs="?",
        metavar="FOLDER",
        help=f"a built site (default: {_DEFAULT_SITE}, which is built first if it is missing);"
        " with --watch, the folder that holds conf.py",
    )
    parser.add_argument(
        "--port", type=int, default=_DEFAULT_PORT, help="default: %(default)s; 0 takes any free one"
    )
    parser.add_argument(
        "--watch",
        action="store_true",
        help="build from the sources, and show each saved change to texts/ or source/",
    )


def _server(args: Namespace) -> AbstractContextManager[ThreadingHTTPServer]:
    site = Path(args.site or _DEFAULT_SITE)
    if args.watch:
        # Imported here, so that serving a built site does not wait for Sphinx.
        from kanhu_edition.site.watch import watching_server

        print(say(args.lang, "serve.watching"), file=sys.stderr)
        return watching_server(Path(args.site or ROOT).resolve(), args.port)
    if args.site is None and not (site / "index.html").exists():
        print(say(args.lang, "serve.building", site=site), file=sys.stderr)
        build_site(site)
    return site_server(site, args.port)


def run_serve(args: Namespace) -> Report:
    with _server(args) as server, suppress(KeyboardInterrupt):
        url = f"http://{LOOPBACK}:{server.server_port}/"
        # The address is wanted now, and not when the server stops.
        started = Report(result={"url": url}, text=[say(args.lang, "serve.started", url=url)])
        print(render(started, args), end="", file=args.stdout, flush=True)
        server.serve_forever()
    raise SystemExit(0)


def configure_export(parser: ArgumentParser) -> None:
    parser.add_argument("format", metavar="FORMAT", type=identifier, help=", ".join(FORMATS))
    parser.add_argument(
        "out",
        metavar="OUT",
        help="the file to write; a folder, with a final slash; or - for standard output",
    )
    add_force(parser)


def run_export(args: Namespace) -> Report:
    if args.out in _STANDARD_OUTPUT:
        return Report(None, content=_exported(args))
    out = args.out
    if names_folder(out) and args.format in FORMATS:
        out += f"kanhu-{edition_version() if args.format == 'site' else args.lang}"
        out += FORMATS[args.format].suffix
    size = export_edition(args.format, out, args.lang, force=args.force)
    result = {"format": args.format, "lang": args.lang, "path": out, "bytes": size}
    return Report(result, [say(args.lang, "export.done", path=out)])


def _exported(args: Namespace) -> bytes:
    if args.format in ("pdf", "epub", "site") and sys.stdout.isatty():
        raise KanhuError(
            "not-to-terminal",
            "{format} is not text, and no terminal can show it; name a file or redirect it",
            format=args.format,
        )
    with TemporaryDirectory() as scratch:
        file = Path(scratch) / "edition"
        export_edition(args.format, file, args.lang)
        return file.read_bytes()
