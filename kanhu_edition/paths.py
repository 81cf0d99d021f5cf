"""Where the book's files are."""

from pathlib import Path

import kanhu_rules

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "bundled"

#: The folder that holds ``conf.py``, ``source/`` and ``texts/``: in the wheel, or the checkout.
ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent
TEXTS = ROOT / "texts"
SOURCE = ROOT / "source"
RULES = Path(kanhu_rules.__file__).parent


def edition_files() -> list[Path]:
    """The edition's own texts and pages, with any that a reader has added."""
    return [ROOT / "conf.py", *TEXTS.rglob("*"), *SOURCE.rglob("*")]
