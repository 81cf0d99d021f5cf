"""What the explorer loads, written as classic scripts: a page opened from disk may load no other.

Each script leaves its value on its own element, where ``explorer.js`` takes it.
"""

import gzip
import json
from base64 import b64encode
from pathlib import Path

from kanhu_edition.explorer.bundle import bundle
from kanhu_edition.explorer.pyodide import NOTICE, pyodide_files

STATIC = Path(__file__).with_name("static")
INDEX = "explorer/index.js"

#: A script tells nothing of its progress, so a large file goes in pieces of this many bytes.
_PIECE = 2**19
#: Twice as quick as the usual level, for a few parts in a hundred of the size.
_COMPRESSION = 4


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
