"""Where the book's files and the per-user cache are."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "bundled"

#: The folder that holds ``conf.py``, ``source/`` and ``texts/``: in the wheel, or the checkout.
ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent
TEXTS = ROOT / "texts"
SOURCE = ROOT / "source"


def edition_files() -> list[Path]:
    """The edition's own texts and pages, with any that a reader has added."""
    return [ROOT / "conf.py", *TEXTS.rglob("*"), *SOURCE.rglob("*")]


def cache_dir(name: str) -> Path:
    """A folder in the per-user cache, which ``KANHU_CACHE`` can move."""
    folder = Path(os.environ.get("KANHU_CACHE") or user_cache_path("kanhu")) / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder
