"""Opening the small files that users bring, as a word processor or keyboard may have left them."""

import json
import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from kanhu_rules.errors import InvalidFileError, KanhuError, excerpt
from kanhu_rules.key_lines import LONG_STRING, KeyLines, places

LARGEST_FILE = 64 * 1024
DEEPEST_NESTING = 20
LONGEST_NUMBER = 500

# Joiners, marks of direction, the soft hyphen and the selectors of a graph's form.
_INVISIBLE = re.compile(
    "[\u00ad\u200b-\u200f\u202a-\u202c\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
_SIGNS = str.maketrans("“”„‘’‐‑–—−【】", '"""\'\'-----[]')
# Folded, a footnote's ², ½ or ⑫ would run into the figures beside it.
_NOT_DIGITS = re.compile("([²³¹¼-¾⁰-₉⅐-⅟⑩-⒛㉑-㉟㊱-㊿])")
_LONG_NUMBER = re.compile(rf"\b[0-9][0-9A-Fa-fxo_]{{{LONGEST_NUMBER}}}")


# A quotation mark closes a string only where something that can follow a string comes next.
_CLOSES = r"(?=(?:[^\S\n]|[\u200b-\u200f\u2060\ufeff])*+(?:[=＝,，.．#＃\]］】}｝]|$))"
_DOUBLE, _SINGLE = '["“”„＂]', "['‘’＇]"
_QUOTED = re.compile(
    rf"""{LONG_STRING}|"(?:\\.|[^"\\\n])*+"{_CLOSES}|'[^'\n]*+'{_CLOSES}|\#.*"""
    rf"|{_DOUBLE}(?P<double>(?:“[^“”\n]*+”|[^“\n])*?){_DOUBLE}{_CLOSES}"
    rf"|{_SINGLE}(?P<single>.*?){_SINGLE}{_CLOSES}"
    rf"|(?P<rest>(?:{_DOUBLE}|{_SINGLE}|＃).*|[^\"'“”„＂‘’＇\#＃]+)",
    re.MULTILINE,
)


def fold(text: str) -> str:
    """The text with full-width signs, curly quotation marks and dashes made ASCII."""
    pieces = _NOT_DIGITS.split(_INVISIBLE.sub("", text))
    pieces[::2] = (unicodedata.normalize("NFKC", piece) for piece in pieces[::2])
    return "".join(pieces).translate(_SIGNS)


def identifier(text: str) -> str:
    """A typed name as the code spells it."""
    return re.sub(r"[\s_]+", "-", fold(text).casefold().strip())


@contextmanager
def located(path: str | PathLike[str], line: int | Callable[[], int]) -> Iterator[None]:
    """Put the file and the line before the message of any error raised inside.

    A line that takes a search to find can be given as a function, called only on an error.
    """
    try:
        yield
    except KanhuError as error:
        number = line() if callable(line) else line
        raise InvalidFileError(
            "in-file",
            "{path}, line {line}: {cause}",
            path=os.fspath(path),
            line=number,
            cause=error,
        ) from None


def read_bytes(path: str | PathLike[str], most: int) -> bytes:
    """No more than the first ``most`` bytes of a file."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most)
    except (OSError, ValueError) as error:  # A name with a null in it is a ValueError.
        cause = getattr(error, "strerror", error)
        raise InvalidFileError(
            "cannot-read", "cannot read {path}: {cause}", path=os.fspath(path), cause=cause
        ) from None


def read_text(path: str | PathLike[str]) -> str:
    """The file as text with plain line ends, from UTF-8 or UTF-16, within the limits."""
    data = read_bytes(path, LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise InvalidFileError(
            "file-over-limit",
            "{path} is larger than {limit} KiB, the limit for a file of this kind",
            path=os.fspath(path),
            limit=LARGEST_FILE // 1024,
        )
    return re.sub("\r\r?\n|\r", "\n", _decode(path, data)).strip("\ufeff\x1a")


def check_format(version: object, newest: int) -> None:
    """Refuse a file that names no format, or one that this release does not know."""
    if version is None:
        raise InvalidFileError(
            "no-format", "the file gives no format; set format to {newest}", newest=newest
        )
    if fold(str(version)).strip().removesuffix(".0") not in map(str, range(1, newest + 1)):
        raise InvalidFileError(
            "unknown-format",
            "the file has format “{text}”, and this release reads up to format {newest}; "
            "a later release may read it",
            text=excerpt(version),
            newest=newest,
        )


def _decode(path: str | PathLike[str], data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        # A few card names are too little to tell GB18030 from Big5 with safety.
        with located(path, data.count(b"\n", 0, error.start) + 1):
            raise InvalidFileError(
                "not-unicode", "this is not UTF-8 or UTF-16 text; save the file as UTF-8"
            ) from None


def check_limits(path: str | PathLike[str], text: str) -> None:
    """Refuse TOML or JSON on which a parser would run out of stack or time."""
    for keys, line in places(text):
        if len(keys) > DEEPEST_NESTING:
            with located(path, line):
                raise InvalidFileError(
                    "too-deep",
                    "the file is nested more than {limit} levels deep",
                    limit=DEEPEST_NESTING,
                )
    if number := _LONG_NUMBER.search(text):
        with located(path, text.count("\n", 0, number.start()) + 1):
            raise InvalidFileError(
                "long-number",
                "the number “{text}” has more than {limit} digits",
                text=excerpt(number[0]),
                limit=LONGEST_NUMBER,
            )


def read_toml(
    path: str | PathLike[str], example: str = 'bonus = "double"'
) -> tuple[dict[str, Any], KeyLines]:
    """The file's values, and the lines of its keys.

    Outside strings, curly quotation marks and full-width signs count as TOML's own. The text
    inside a string is kept as it is, so valid TOML reads unchanged. An error shows ``example``.
    """
    typed = read_text(path)
    text = _QUOTED.sub(_mended, typed)
    check_limits(path, text)
    try:
        return tomllib.loads(text), KeyLines(text)
    except ValueError as error:
        place = re.search(r"\(at line (\d+)", str(error))
        number = int(place[1]) if place else len(text.rstrip().split("\n"))
        with located(path, number):
            raise InvalidFileError(
                "not-toml",
                "“{text}” is not TOML ({cause}); write lines such as {example}",
                example=example,
                text=excerpt(typed.split("\n")[number - 1]),
                cause=excerpt(str(error).partition(" (at ")[0]),
            ) from None


def _mended(piece: re.Match[str]) -> str:
    if piece["double"] is not None:
        return f'"{piece["double"]}"'
    if piece["single"] is not None:
        return json.dumps(piece["single"], ensure_ascii=False)
    return fold(piece[0]) if piece["rest"] else piece[0]
