"""Writing a file: whole or not at all, and never over what a user would miss."""

import errno
import os
import re
import shutil
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from kanhu_rules.errors import InvalidFileError

# More than any file whose mark is at its end.
_MOST_SEARCHED = 2**26


@dataclass(frozen=True)
class Output:
    """A file that a user has named for us to write."""

    path: str | PathLike[str]
    #: Whether a file is our own output of this kind.
    is_ours: Callable[[Path], bool]
    inputs: Collection[str | PathLike[str]] = ()
    force: bool = False

    def check(self) -> None:
        """Refuse to replace an input; or, without ``force``, any file that is not our own."""
        path, name = Path(self.path), os.fspath(self.path)
        with _reported(name):
            if _is_stream(name) or not path.exists():
                return
            if any(is_same_file(path, each) for each in self.inputs):
                raise InvalidFileError(
                    "output-is-input",
                    "“{path}” is an input, and is never replaced; give the output another name",
                    path=name,
                )
            if path.stat().st_size and not (self.force or self.is_ours(path)):
                raise InvalidFileError(
                    "not-replaced",
                    "“{path}” holds something else, so it is left alone; "
                    "choose another name, or replace it with --force (in Python, force=True)",
                    path=name,
                )

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """A file to write, which takes the place of ``path`` only if the block ends well."""
        self.check()
        with _reported(self.path), _replacing(self.path) as file:
            yield file
            self.check()  # The work may have been long.


def marked(pattern: str) -> Callable[[Path], bool]:
    """A test of whether a file starts with this regular expression."""

    def is_marked(path: Path) -> bool:
        with path.open("rb") as file:
            return bool(re.match(pattern.encode(), file.read(_MOST_SEARCHED), re.DOTALL))

    return is_marked


def write_atomically(path: str | PathLike[str], content: bytes) -> None:
    """Replace a file that the program itself has named, making its folder if need be."""
    with _reported(path), _replacing(path) as file:
        file.write(content)


def names_folder(path: str | PathLike[str]) -> bool:
    """Whether the name ends in a slash, which ``Path`` would drop."""
    return os.fspath(path).endswith(("/", os.sep))


def is_same_file(path: Path, other: str | PathLike[str]) -> bool:
    """Whether both exist and are one file, by whatever spelling or link."""
    with suppress(OSError, ValueError):
        return path.samefile(other)
    return False


@contextmanager
def _replacing(path: str | PathLike[str]) -> Iterator[IO[bytes]]:
    if _is_stream(path):
        with Path(path).open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(path))
    # This file has no name, so nothing is left of it however the work is stopped.
    with TemporaryFile(dir=next(filter(Path.exists, target.parents))) as file:
        yield file
        file.seek(0)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".kanhu-{os.urandom(8).hex()}")
        try:
            with draft.open("xb") as copy:
                if target.exists():
                    shutil.copymode(target, draft)
                shutil.copyfileobj(file, copy)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _is_stream(path: str | PathLike[str]) -> bool:
    """Whether it is a pipe or a device, which is written to and never replaced."""
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        mode = stat.S_IFREG
    if stat.S_ISDIR(mode) or names_folder(path):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    return not stat.S_ISREG(mode)


@contextmanager
def _reported(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise InvalidFileError(
            "cannot-save",
            "cannot write “{path}” ({cause}); name a file in a folder that you can write to",
            path=os.fspath(path),
            cause=cause.strerror or str(cause),
        ) from cause
