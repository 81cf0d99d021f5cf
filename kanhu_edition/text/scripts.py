"""Scripts and graphs: Simplified Chinese is derived, and never converted back."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from opencc import OpenCC

from kanhu_edition.paths import TEXTS
from kanhu_edition.text.entries import TomlTable
from kanhu_edition.text.folders import cache_by_folder, own_or_bundled

#: The Han characters, as the inside of a regular expression's character class.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_NOT_HAN = re.compile(f"[^{HAN}]+")


def han_only(text: str) -> str:
    """The Han characters of ``text``, without punctuation, spaces or anything else."""
    return _NOT_HAN.sub("", text)


def han_offsets(text: str) -> list[int]:
    """Where each character of ``han_only(text)`` stands in ``text``."""
    return [match.start() for match in re.finditer(f"[{HAN}]", text)]


@dataclass(frozen=True)
class _Overrides:
    variants: dict[int, str]
    folded: dict[int, str]
    distinct: str
    phrases: dict[str, str]
    #: Finds each phrase, and each graph that is not to be converted where it stands.
    settled: re.Pattern[str]


def _pairs(table: TomlTable) -> dict[str, str]:
    for key in table.values:
        if len(table.text(key)) != len(key):
            raise table.fault(f"{key} must be replaced by as many characters", key)
    return dict(table.values)


def _graphs(table: TomlTable) -> dict[int, str]:
    """A table of ``standard = "its variants"``, turned round for ``str.translate``."""
    return {ord(graph): standard for standard in table.values for graph in table.text(standard)}


@cache_by_folder
def _overrides(root: Path) -> _Overrides:
    file = TomlTable.read(own_or_bundled(root, "scripts.toml"))
    file.allow("variants", "folded", "distinct", "phrases", "only_after")
    phrases = _pairs(file.table("phrases"))
    patterns = [re.escape(phrase) for phrase in sorted(phrases, key=len, reverse=True)]
    if "only_after" in file:
        table = file.table("only_after")
        patterns += [
            f"(?<![{re.escape(han_only(table.text(graph)))}\0]){re.escape(graph)}"
            for graph in table.values
        ]
    return _Overrides(
        variants=_graphs(file.table("variants")),
        folded=_graphs(file.table("folded")),
        distinct=han_only(file.table("distinct").text("words")) if "distinct" in file else "",
        phrases=phrases,
        settled=re.compile(f"({'|'.join(patterns) or '(?!)'})"),
    )


@cache
def _converter(config: str) -> OpenCC:
    # The dictionaries left out would turn 齾 into a graph that few fonts have.
    return OpenCC(config, include_tofu_risk_dictionaries=False)


def to_simplified(text: str, root: Path = TEXTS) -> str:
    """``text`` in Simplified Chinese, of the same length, by the ``scripts.toml`` in ``root``.

    >>> from kanhu_edition.text import to_simplified
    >>> to_simplified("鬭虎：空齾一萬爲駁")
    '斗虎：空齾一万为驳'
    """
    if text.isascii():
        return text
    overrides = _overrides(root)
    # Unlike t2s, tw2s tells the particle 著 (着) from the verb.
    convert = _converter("tw2s").convert
    pieces = overrides.settled.split(text)
    return "".join(
        overrides.phrases.get(piece, piece)
        if n % 2
        else convert(piece.translate(overrides.variants))
        for n, piece in enumerate(pieces)
    )


def folds(graphs: Iterable[str], root: Path = TEXTS) -> dict[str, str]:
    """What each of these Han characters folds to."""
    overrides, originals = _overrides(root), list(graphs)
    # One to a line, so that OpenCC sees no phrases; twice, since a few graphs take two steps.
    lines = "\n".join(originals)
    for _ in range(2):
        lines = unicodedata.normalize("NFC", lines).translate(overrides.variants | overrides.folded)
        lines = _converter("t2s").convert(lines)
    return dict(zip(originals, lines.splitlines(), strict=True))


def distinct_words(root: Path = TEXTS) -> dict[str, str]:
    """Each graph that folds like another word, as 製 does like 制, with its standard form."""
    overrides = _overrides(root)
    forms = (overrides.variants | overrides.folded).items()
    words = {word: word for word in overrides.distinct}
    return words | {chr(graph): word for graph, word in forms if word in words}


def fold(han: str, root: Path = TEXTS) -> str:
    """Han characters with script and variant graphs levelled, for comparing and not for showing.

    Each character is folded alone, so a string folds alike wherever it stands.

    >>> {fold(title) for title in ("鬥虎", "斗虎", "鬭虎", "鬬虎")}
    {'斗虎'}
    """
    return han.translate(str.maketrans(folds(han_only("".join(set(han))), root)))
