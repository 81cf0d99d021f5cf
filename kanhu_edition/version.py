"""The version that a copy of the edition may honestly give as its own."""

from contextlib import suppress
from pathlib import Path

import kanhu_rules
from kanhu_edition.paths import RULES, TEXTS
from kanhu_edition.provenance import content_digest


def edition_version(texts: Path = TEXTS) -> str:
    """The release, such as ``1.0.0``; with ``+`` and a digest if the text or the rules differ.

    It follows from the files alone, so a checkout and a wheel made from it agree.
    """
    digest = content_digest(texts, RULES)
    with suppress(FileNotFoundError):
        if digest.encode() in (texts / "register.toml").read_bytes():
            return kanhu_rules.__version__
    return f"{kanhu_rules.__version__}+{digest[:8]}"
