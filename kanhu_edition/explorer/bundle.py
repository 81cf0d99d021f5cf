"""What the browser's Python is given: this installation's own files, and the edition's words."""

from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import kanhu_edition
import kanhu_rules
from kanhu_edition.claims.departures import quoted
from kanhu_edition.explorer.views.data import BriefClaim, ExplorerData
from kanhu_edition.present.html.markup import Messages
from kanhu_edition.text import Edition, plain
from kanhu_edition.text.model import Language
from kanhu_edition.version import code_files

#: What the browser needs of the book. None of it may import more than the rules do.
_FROM_THE_BOOK = (
    "claims/examples.py",
    "claims/faithful.py",
    "claims/own.py",
    "explorer/views/*.py",
    "present/**/*.py",
    "text/origin.py",
)


def bundle() -> bytes:
    """All of ``kanhu_rules``, and the views. The same files always give the same bytes."""
    rules, book = (Path(package.__file__ or "").parent for package in (kanhu_rules, kanhu_edition))
    files = {path.relative_to(rules.parent): path.read_bytes() for path in code_files(rules)}
    for pattern in _FROM_THE_BOOK:
        files |= {path.relative_to(book.parent): path.read_bytes() for path in book.glob(pattern)}
    # The real packages above these files would import Sphinx, so empty ones stand for them.
    for folder in {folder for path in files for folder in path.parents[:-1]}:
        files.setdefault(folder / "__init__.py", b"")
    stream = BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, content in sorted((path.as_posix(), data) for path, data in files.items()):
            entry = ZipInfo(name)
            entry.create_system = 0
            archive.writestr(entry, content, ZIP_DEFLATED)
    return stream.getvalue()


def book_of(edition: Edition, lang: Language, book: Messages) -> ExplorerData:
    """The phrasebook, with all else that the views need of the edition."""
    claims = {
        c.id: BriefClaim(
            c.id,
            c.game,
            c.basis,
            c.example,
            plain(c.statement, lang, edition),
            quoted(edition, c, lang),
        )
        for c in edition.claims.values()
    }
    options = {
        f"{id}={option.name}": " ".join(plain(option.summary, lang, edition).split())
        for id, crux in edition.cruxes.items()
        for option in crux.options
    }
    links = {id: book.links[id] for id in (*book.links, *edition.claims)}
    return ExplorerData(book.wording, links, book.foreign, claims, options, edition.version)
