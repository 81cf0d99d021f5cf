"""Make a release: remake the stored results, set the version and date, keep its entries, and
seal the register.
"""

import re
import sys
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from kanhu_edition.claims.stored.remake import JOBS, remake
from kanhu_edition.paths import ROOT, RULES, TEXTS
from kanhu_edition.release.checking import amended, survey
from kanhu_edition.release.history import History, Release, version_numbers, write_release
from kanhu_edition.release.register import ReleaseError, read_register, write_register
from kanhu_edition.text import load_edition
from kanhu_edition.version import CITATION_FILE, DATE, DOI_LINE, content_digest
from kanhu_rules import KanhuError
from kanhu_rules.outputs import write_atomically

_VERSION = re.compile(r"(0|[1-9][0-9]*)(\.(0|[1-9][0-9]*)){2}")


def release(version: str, day: date) -> None:
    """Declare this checkout to be ``version``. If that is refused, no file has changed."""
    old = read_register(TEXTS)
    _check_order(version, day, old.version if old else "0.0.0")
    now = survey(TEXTS)
    retired = amended(old, now).retired if old else {}
    settings = {
        RULES / "__init__.py": {"__version__ =": f'"{version}"'},
        ROOT / "kanhu_edition/version.py": {"DATE =": f"date({day.year}, {day.month}, {day.day})"},
        CITATION_FILE: {
            "version:": version,
            "date-released:": f'"{day}"',
            "year:": str(day.year),
        },
    }
    edited = {path: _with_values(path, values) for path, values in settings.items()}
    # A DOI names one deposit, which holds the last release and not this.
    edited[CITATION_FILE] = DOI_LINE.sub("", edited[CITATION_FILE])
    entries = History(load_edition(TEXTS)).now.entries
    # The tests replay only a sample, and no released figure may rest on one.
    for name, job in JOBS.items():
        remake(name, job, afresh=True)
    for path, text in edited.items():
        write_atomically(path, text.encode())
    write_release(TEXTS, Release(version, day, entries))
    # Last, since the digest covers the new version; and so an interrupted release can be rerun.
    content = content_digest(TEXTS, RULES)
    write_register(TEXTS, replace(now, version=version, content=content, retired=retired))


def _check_order(version: str, day: date, last: str) -> None:
    if not _VERSION.fullmatch(version) or version_numbers(version) <= version_numbers(last):
        raise ReleaseError(
            "release-version",
            "the version must be three numbers, later than {last}: make release VERSION=X.Y.Z",
            last=last,
        )
    if day < DATE:
        raise ReleaseError(
            "release-date",
            "the date {day} is before that of the last release, {last}",
            day=str(day),
            last=str(DATE),
        )


def _with_values(path: Path, values: Mapping[str, str]) -> str:
    """The file's text, with a new value on every line that begins with one of the keys."""
    text = path.read_text("utf-8") if path.is_file() else ""
    for key, value in values.items():
        text, count = re.subn(rf"^( *{key}) .*", rf"\1 {value}", text, flags=re.MULTILINE)
        if not count:
            raise ReleaseError(
                "release-line",
                "{path} has no line “{line}”; restore it from version control",
                path=str(path),
                line=key,
            )
    return text


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog="make release", description=__doc__)
    parser.add_argument("version", help="such as 1.1.0")
    parser.add_argument(
        "--date", type=date.fromisoformat, default=date.today(), help="YYYY-MM-DD; by default today"
    )
    args = parser.parse_args(argv)
    try:
        release(args.version, args.date)
    except KanhuError as error:
        print(error, file=sys.stderr)
        return 2
    print(f"This is version {args.version}, of {args.date}. Commit it before any further edit.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
