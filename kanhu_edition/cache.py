"""The per-user cache: its folders, and the results that are kept in them."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from kanhu_rules import InvalidFileError, KanhuError
from kanhu_rules.digests import digest
from kanhu_rules.outputs import write_atomically

#: Everything that decides a result, including the code or the version that makes it.
Inputs = tuple[str | bytes, ...]


class CacheError(KanhuError, OSError):
    """The cache cannot be used. Work that can do without it goes on, as after any ``OSError``."""


def cached(folder: str, inputs: Inputs, make: Callable[[], bytes]) -> bytes:
    """The bytes stored for these inputs, made if need be. A damaged cache costs only time."""
    if (content := _stored(folder, inputs)) is not None:
        return content
    # The three languages are built at once, and would each make the same entry.
    with locked(folder):
        if (content := _stored(folder, inputs)) is None:
            content = make()
            with suppress(OSError, InvalidFileError):
                entry = f"{digest(content)}\n".encode() + content
                write_atomically(cache_dir(folder) / cache_key(inputs), entry)
        return content


def _stored(folder: str, inputs: Inputs) -> bytes | None:
    """The bytes for these inputs, if they are there and whole."""
    with suppress(OSError):
        check, _, content = (cache_dir(folder) / cache_key(inputs)).read_bytes().partition(b"\n")
        if check == digest(content).encode():
            return content
    return None


def cache_key(inputs: Inputs) -> str:
    """The name of the file or folder for these inputs, short enough for Windows' paths."""
    return digest(repr(inputs))[:20]


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keep the user's other processes out of a block of this name, if the cache can be used."""
    # Imported here, since most commands write nothing and would wait for it.
    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError):
            held.enter_context(FileLock(cache_dir("locks") / name))
        yield


def cache_dir(name: str) -> Path:
    """A folder in the per-user cache, which ``KANHU_CACHE`` can move."""
    folder = _cache() / name
    with blaming_cache():
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextmanager
def blaming_cache() -> Iterator[None]:
    """Name the cache, and the way to move it, if a fault is in it or on the way to it."""
    try:
        yield
    except OSError as error:
        cache, name = _cache(), error.filename
        if not (isinstance(name, str) and _overlap(Path(name), cache)):
            raise
        raise CacheError(
            "cache-unusable",
            "the cache in “{path}” cannot be used ({cause}); "
            "set KANHU_CACHE to a folder that you can write to",
            path=str(cache),
            cause=error.strerror,
        ) from error


def _cache() -> Path:
    return Path(os.environ.get("KANHU_CACHE") or user_cache_path("kanhu")).absolute()


def _overlap(one: Path, other: Path) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)
