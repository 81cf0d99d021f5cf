"""Where the book's files and the per-user cache are."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

from kanhu_rules import KanhuError

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "bundled"

#: The folder that holds ``conf.py``, ``source/`` and ``texts/``: in the wheel, or the checkout.
ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent
TEXTS = ROOT / "texts"
SOURCE = ROOT / "source"


class CacheError(KanhuError, OSError):
    """The cache cannot be used. Work that can do without it goes on, as after any ``OSError``."""


def edition_files() -> list[Path]:
    """The edition's own texts and pages, with any that a reader has added."""
    return [ROOT / "conf.py", *TEXTS.rglob("*"), *SOURCE.rglob("*")]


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
