"""The pinned Pyodide: fetched once from npm's registry, and kept in the per-user cache."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from kanhu_edition.cache import cache_dir
from kanhu_rules import KanhuError

VERSION = "314.0.8"
FILES = (
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)
#: Of ``FILES`` in that order, as ``cat FILES | sha256sum`` gives it.
CHECKSUM = "9fb9f2a7964a10b45ce11c23488b84b88eab67e03d996949a45164e5322aeebb"
NOTICE = f"""\
Pyodide {VERSION}, compressed but otherwise unchanged. It is under the Mozilla Public License 2.0,
and holds CPython, which is under the Python Software Foundation License.
Source: https://github.com/pyodide/pyodide
"""

# Deno is a client of the registry that pip can install. Caching runs none of a package's code.
_FETCH = (sys.executable, "-m", "deno", "cache", "--quiet", "--no-config", "--no-lock")
_FETCH_SECONDS = 600


class PyodideError(KanhuError):
    """Pyodide is not in the cache, and could not be fetched."""


def pyodide_files() -> dict[str, bytes]:
    """Each of ``FILES``; or none, after a line that says why."""
    try:
        folder = cached_pyodide()
    except PyodideError as error:
        if os.environ.get("CI") == "true":
            raise
        print(f"kanhu: {error}", file=sys.stderr)
        return {}
    return {name: (folder / name).read_bytes() for name in FILES}


def cached_pyodide() -> Path:
    """The folder of the cache that holds ``FILES``. Only the first call needs the network."""
    cache = cache_dir("pyodide")
    folder = cache / VERSION
    with FileLock(cache / "fetch.lock"):
        if not _is_sound(folder):
            with TemporaryDirectory(dir=cache) as scratch:
                package = _fetch(Path(scratch))
                folder.mkdir(exist_ok=True)
                for name in FILES:
                    (package / name).replace(folder / name)
    return folder


def _is_sound(folder: Path) -> bool:
    try:
        content = b"".join((folder / name).read_bytes() for name in FILES)
    except OSError:
        return False
    return hashlib.sha256(content).hexdigest() == CHECKSUM


def _fetch(scratch: Path) -> Path:
    # The system's certificates are those of any proxy that a campus puts in the way.
    environment = {"DENO_TLS_CA_STORE": "mozilla,system", **os.environ}
    environment |= {"DENO_DIR": str(scratch), "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    try:
        run = subprocess.run(
            [*_FETCH, "--node-modules-dir=auto", f"npm:pyodide@{VERSION}"],
            cwd=scratch,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_FETCH_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise _without_python(f"no end in {_FETCH_SECONDS} s") from error
    if run.returncode:
        raise _without_python(run.stderr.strip().partition("\n")[0] or f"status {run.returncode}")
    package = scratch / "node_modules" / "pyodide"
    if not _is_sound(package):
        raise _without_python("what was fetched does not have the pinned checksum")
    return package


def _without_python(cause: str) -> PyodideError:
    return PyodideError(
        "no-pyodide",
        "the explorer is left without Python ({cause}); build again when {package} can be fetched",
        cause=cause,
        package=f"pyodide@{VERSION}",
    )
