"""What the explorer loads: Pyodide, this installation's own Python, and the edition's words.

All is written as classic scripts, since a page opened from disk may load nothing else. Each script
leaves its value on its own element, where ``explorer.js`` takes it.
"""

import gzip
import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from kanhu_edition.claims.departures import quoted
from kanhu_edition.claims.stored.verdicts import edition_verdicts, stored_failures
from kanhu_edition.explorer.pyodide import NOTICE, pyodide_files
from kanhu_edition.explorer.views.data import BriefClaim, ExplorerData
from kanhu_edition.paths import RULES
from kanhu_edition.present.html.markup import Messages
from kanhu_edition.text import Edition, Language, plain
from kanhu_edition.text.links import plain_line
from kanhu_edition.version import code_files

STATIC = Path(__file__).with_name("static")
INDEX = "explorer/index.js"

#: A script tells nothing of its progress, so a large file goes in pieces of this many bytes.
_PIECE = 2**19
#: Twice as quick as the usual level, for a few parts in a hundred of the size.
_COMPRESSION = 4

#: What the browser needs of the book. None of it may import more than the rules do.
_FROM_THE_BOOK = (
    "claims/checks/*.py",
    "claims/examples.py",
    "claims/judging.py",
    "explorer/views/*.py",
    "present/**/*.py",
    "text/origin.py",
)


def bundle() -> bytes:
    """All of ``kanhu_rules``, and the views. The same files always give the same bytes."""
    book = Path(__file__).parents[1]
    files = {path.relative_to(RULES.parent): path.read_bytes() for path in code_files(RULES)}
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


def explorer_data(edition: Edition, lang: Language, book: Messages) -> ExplorerData:
    """The messages, with all else that the views need of the edition."""
    usual = edition_verdicts()
    claims = {
        c.id: BriefClaim(
            c.id,
            c.game,
            c.basis,
            c.example,
            c.check,
            plain(c.statement, lang, edition),
            quoted(edition, c, lang),
            vars(usual(c)),
        )
        for c in edition.claims.values()
    }
    options = {
        f"{id}={option.name}": plain_line(option.summary, lang, edition)
        for id, crux in edition.cruxes.items()
        for option in crux.options
    }
    links = {id: book.links[id] for id in (*book.links, *edition.claims)}
    failing = stored_failures(edition)
    return ExplorerData(
        book.wording, links, book.foreign, claims, failing, options, edition.version
    )


def as_script(value: object) -> str:
    """In ASCII, so that it does not matter what encoding a host declares."""
    return f"document.currentScript.content = {json.dumps(value)};\n"


def add_python(site: Path) -> None:
    """Put in ``site`` the explorer's modules, the rules, Pyodide, and an index of them."""
    pieces = {}
    if runtime := pyodide_files():
        _write(site / "pyodide/NOTICE.txt", NOTICE)
        pieces = {name: _pack(site, f"pyodide/{name}", data) for name, data in runtime.items()}
        pieces["rules.zip"] = _pack(site, "explorer/rules.zip", bundle())
    modules = {path.name: path.read_text("utf-8") for path in sorted(STATIC.glob("explorer/*.js"))}
    _write(site / INDEX, as_script({"modules": modules, "pieces": pieces}))


def _pack(site: Path, address: str, content: bytes) -> list[str]:
    """Write the pieces of a file, and give the way to each from the index."""
    packed = bytearray(gzip.compress(content, _COMPRESSION, mtime=0))
    packed[9] = 255  # The header names the system, in a way that varies with the Python.
    ways = []
    for number, start in enumerate(range(0, len(packed), _PIECE)):
        piece = b64encode(packed[start : start + _PIECE]).decode()
        _write(site / f"{address}.{number}.js", as_script(piece))
        ways.append(f"../{address}.{number}.js")
    return ways


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
