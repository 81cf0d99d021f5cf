"""The PDF and the EPUB: Sphinx's own builds of the pages that make a book."""

import gc
import logging
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, ZipInfo

from kanhu_edition.export.citation import ExportError
from kanhu_edition.site.sphinx_run import SphinxBuild, messages_of, run_sphinx
from kanhu_edition.sphinxext.book.formats import fingerprint
from kanhu_edition.text import CHAPTERS, Edition, Language
from kanhu_edition.version import DATE

#: The rest of the site serves those who run or play the games, and stays there.
PAGES = (
    "introduction",
    "yezipu",
    "neighbours",
    "principles",
    "text/*",
    *(f"rules/{game}" for game in CHAPTERS),
    "cruxes/*",
    "evidence/index",
    "glossary",
    "bibliography",
)


def to_pdf(edition: Edition, lang: Language, pages: Sequence[str] = PAGES) -> bytes:
    """The book in ``lang``, fit to print."""
    weasyprint()  # Before the work of building, in case it is missing.
    with _built("singlehtml", edition, lang, pages) as out:
        return typeset(out / "index.html", fingerprint(edition, lang))


def to_epub(edition: Edition, lang: Language, pages: Sequence[str] = PAGES) -> bytes:
    """The book in ``lang``, for a reading device."""
    dated = BytesIO()
    with (
        _built("epub", edition, lang, pages) as out,
        ZipFile(next(out.glob("*.epub"))) as made,
        ZipFile(dated, "w") as archive,
    ):
        archive.comment = fingerprint(edition, lang).encode()
        # Sphinx gives each file the time at which it was written, so no two builds would agree.
        for old in made.infolist():
            entry = ZipInfo(old.filename, (DATE.year, DATE.month, DATE.day, 0, 0, 0))
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, made.read(old), old.compress_type)
    return dated.getvalue()


@contextmanager
def _built(builder: str, edition: Edition, lang: Language, pages: Sequence[str]) -> Iterator[Path]:
    with TemporaryDirectory() as scratch:
        out, doctrees = Path(scratch, "out"), Path(scratch, "doctrees")
        settings = {"kanhu_runs_checks": 0}
        build = SphinxBuild(builder, edition.folder.parent, out, doctrees, lang, settings, pages)
        (run,) = run_sphinx(build)
        if run.status:
            problems = "\n".join(messages_of(run))
            raise ExportError(
                "book-failed", "the book was not made:\n{problems}", problems=problems
            )
        yield out


def typeset(html: Path, identifier: str) -> bytes:
    """A single page of HTML, set as a PDF by WeasyPrint."""
    page = weasyprint().HTML(filename=html)
    # WeasyPrint draws a blank for a character that no font has, and only logs it.
    log, handler = logging.getLogger("weasyprint"), logging.StreamHandler(StringIO())
    log.addHandler(handler)
    # Millions of boxes are alive until the end, and searching them for garbage doubles the time.
    gc.disable()
    try:
        # Without the hints, a list that goes on from an earlier one would start again at 1.
        content: bytes = page.write_pdf(
            pdf_identifier=identifier.encode(), presentational_hints=True
        )
    finally:
        gc.enable()
        log.removeHandler(handler)
    warnings = " ".join(re.findall(r".*\.notdef.*", handler.stream.getvalue()))
    if missing := set(re.findall(r"U\+[0-9A-F]+", warnings)):
        raise ExportError(
            "missing-glyphs",
            "no font here draws {points}; install one that does, such as Noto Serif CJK",
            points=", ".join(sorted(missing)),
        )
    return content


def weasyprint() -> Any:
    """The library, which is optional."""
    try:
        # Without Pango it prints a banner of its own before it fails.
        with redirect_stdout(StringIO()):
            import weasyprint
    except (ImportError, OSError) as error:
        raise ExportError(
            "no-weasyprint",
            "a PDF needs WeasyPrint and the Pango library ({cause}); install Pango with your"
            " system's package manager, and run: {python} -m pip install weasyprint",
            cause=str(error).partition(":")[0],
            python=sys.executable,
        ) from None
    return weasyprint
