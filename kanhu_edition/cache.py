"""Results kept in the per-user cache."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256

from filelock import FileLock

from kanhu_edition.paths import cache_dir
from kanhu_rules import InvalidFileError
from kanhu_rules.outputs import write_atomically


def cached(folder: str, key: str, make: Callable[[], bytes]) -> bytes:
    """The bytes stored under a key, made if need be. A damaged cache costs only time."""
    if (content := stored(folder, key)) is not None:
        return content
    # The three languages are built at once, and would each make the same entry.
    with locked(folder):
        if (content := stored(folder, key)) is None:
            content = make()
            with suppress(OSError, InvalidFileError):
                write_atomically(cache_dir(folder) / key, _digest(content) + b"\n" + content)
        return content


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keep the user's other processes out of a block of this name, if the cache can be used."""
    with ExitStack() as held:
        with suppress(OSError):
            held.enter_context(FileLock(cache_dir("locks") / name))
        yield


def stored(folder: str, key: str) -> bytes | None:
    """The bytes under a key, if they are there and whole."""
    with suppress(OSError):
        digest, _, content = (cache_dir(folder) / key).read_bytes().partition(b"\n")
        if digest == _digest(content):
            return content
    return None


def _digest(content: bytes) -> bytes:
    return sha256(content).hexdigest().encode()
