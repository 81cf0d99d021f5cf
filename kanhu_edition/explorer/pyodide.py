"""The pinned Pyodide: fetched once through npm, kept in the per-user cache, copied to the site."""

import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from kanhu_edition.cache import cache_dir
from kanhu_rules import KanhuError

VERSION = "314.0.8"
#: As ``npm view pyodide@VERSION dist.integrity`` gives it.
INTEGRITY = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMX"
    "wXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
FILES = (
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)

_DIGESTS = "SHA256SUMS"
_NPM_SECONDS = 180
_NOTICE = f"""\
Pyodide {VERSION}, unchanged. It is under the Mozilla Public License 2.0, and holds CPython, which
is under the Python Software Foundation License. Source: https://github.com/pyodide/pyodide
"""


class PyodideError(KanhuError):
    """Pyodide is not in the cache, and npm did not bring it."""


def add_pyodide(folder: Path) -> None:
    """Copy Pyodide into ``folder``, or say why not. ``sizes.json`` tells the page which it was."""
    folder.mkdir(parents=True, exist_ok=True)
    sizes = {}
    try:
        source = cached_pyodide()
    except PyodideError as error:
        if os.environ.get("CI") == "true":
            raise
        print(f"kanhu: {error}", file=sys.stderr)
    else:
        for name in FILES:
            sizes[name] = shutil.copyfile(source / name, folder / name).stat().st_size
        (folder / "NOTICE.txt").write_bytes(_NOTICE.encode())
    (folder / "sizes.json").write_bytes(json.dumps(sizes).encode())


def cached_pyodide() -> Path:
    """The folder of the cache that holds ``FILES``. Only the first call needs npm."""
    cache = cache_dir("pyodide")
    folder = cache / VERSION
    with FileLock(cache / "fetch.lock"):
        if not _is_sound(folder):
            with TemporaryDirectory(dir=cache) as scratch:
                _unpack(_fetch(Path(scratch)), Path(scratch), folder)
    return folder


def _is_sound(folder: Path) -> bool:
    try:
        return (folder / _DIGESTS).read_bytes() == _digests(folder)
    except OSError:
        return False


def _digests(folder: Path) -> bytes:
    lines = (f"{hashlib.sha256((folder / n).read_bytes()).hexdigest()}  {n}\n" for n in FILES)
    return "".join(lines).encode()


def _fetch(scratch: Path) -> Path:
    npm = shutil.which("npm")
    if not npm:
        raise _without_python("npm is not installed")
    # Packing only downloads: it runs none of the package's scripts and writes no lock file.
    command = [npm, "pack", f"pyodide@{VERSION}", "--loglevel=error", "--fetch-retries=1"]
    try:
        run = subprocess.run(
            command,
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_NPM_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _without_python(str(error)) from error
    archive = scratch / f"pyodide-{VERSION}.tgz"
    if run.returncode or not archive.is_file():
        raise _without_python(run.stderr.strip().partition("\n")[0] or "npm brought nothing")
    digest = base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
    if f"sha512-{digest}" != INTEGRITY:
        raise _without_python(f"{archive.name} does not have the pinned checksum")
    return archive


def _unpack(archive: Path, scratch: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with tarfile.open(archive) as package:
        for name in FILES:
            member = package.extractfile(f"package/{name}")
            assert member, "the checksum vouches for every member"
            (scratch / name).write_bytes(member.read())
            # A file enters the cache whole or not at all.
            (scratch / name).replace(folder / name)
    (folder / _DIGESTS).write_bytes(_digests(folder))


def _without_python(cause: str) -> PyodideError:
    return PyodideError(
        "no-pyodide",
        "the explorer is left without Python ({cause}); build again when npm can fetch {package}",
        cause=cause,
        package=f"pyodide@{VERSION}",
    )
