"""The PDF and the EPUB: Sphinx's own builds of the pages that make a book."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from kanhu_edition.export.citation import ExportError
from kanhu_edition.site import pdf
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
    pdf.weasyprint()  # Before the work of building, in case it is missing.
    with _built("singlehtml", edition, lang, pages) as out:
        return pdf.typeset(out / "index.html", fingerprint(edition, lang))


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
