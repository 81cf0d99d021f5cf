"""A reading's settings (options, rewards, stakes, the cards of a set), and its TOML file."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from os import PathLike
from typing import Any

from kanhu_rules.cards import MYRIAD_MYRIAD, CardSet
from kanhu_rules.cards.parsing import is_cards
from kanhu_rules.cruxes import CRUXES
from kanhu_rules.errors import InvalidFileError, ReadingError, excerpt, nearest
from kanhu_rules.files import check_format, fold, identifier, located, read_toml
from kanhu_rules.games import VALUES
from kanhu_rules.key_lines import KeyLines

Setting = str | int | CardSet

LARGEST_AMOUNT = 1_000_000


FORMAT = 1

_TABLES = {"options": "", "rewards": "reward.", "stakes": "stake.", "cards": "cards."}
_FIELDS = ("format", "name", "base")


def checked(key: str, value: object) -> tuple[str, Setting]:
    """The setting in its one spelling, whatever the case, width or spacing it came in."""
    if key in CRUXES and type(value) is str and value in CRUXES[key].options:
        return key, value
    family, dot, name = identifier(key).rpartition(".")
    if not dot:
        crux = _known(name, CRUXES)
        return crux, _option(crux, value)
    key = _known(f"{family}.{name}", [f"{f}.{n}" for f, names in VALUES.items() for n in names])
    return key, _cards(key, value) if family == "cards" else _amount(key, value)


def split(assignment: str) -> tuple[str, Setting]:
    """The setting written as ``CRUX=OPTION``."""
    key, equals, value = fold(assignment).partition("=")
    if not equals:
        raise ReadingError(
            "not-a-setting",
            "“{text}” is not a setting; write CRUX=OPTION, as in cash-order=natural",
            text=excerpt(assignment),
        )
    return checked(key, value)


def written(value: Setting) -> str:
    """The value as a reading's code has it."""
    return ".".join(card.code for card in value) if isinstance(value, CardSet) else str(value)


def _known(key: str, keys: Collection[str]) -> str:
    if key not in keys:
        raise ReadingError(
            "unknown-setting",
            "there is no crux or value “{text}”; did you mean {suggestion}?",
            text=excerpt(key),
            suggestion=nearest(key, keys),
        )
    return key


def _option(crux: str, value: object) -> str:
    options = CRUXES[crux].options
    if not isinstance(value, str) or identifier(value) not in options:
        raise ReadingError(
            "unknown-option",
            "{crux} has no option “{text}”; its options are {options}",
            crux=crux,
            text=excerpt(value),
            options=", ".join(options),
        )
    return identifier(value)


def _amount(key: str, value: object) -> int:
    digits = fold(value).strip() if isinstance(value, str) else excerpt(value)
    if not re.fullmatch("[0-9]{1,9}", digits) or int(digits) > LARGEST_AMOUNT:
        raise ReadingError(
            "bad-amount",
            "{setting} must be a whole number from 0 to {limit}, not “{text}”",
            setting=key,
            limit=LARGEST_AMOUNT,
            text=excerpt(value),
        )
    return int(digits)


def _cards(key: str, value: object) -> CardSet:
    if isinstance(value, list | tuple):
        value = " ".join(map(str, value))
    cards = CardSet(value) if is_cards(value) and not isinstance(value, dict) else CardSet()
    if len(cards) != 3 or MYRIAD_MYRIAD in cards:
        raise ReadingError(
            "bad-set",
            "{setting} must be three cards of Watching the Tiger, "
            "which has no Myriad Myriad, not “{text}”",
            setting=key,
            text=excerpt(value),
        )
    return cards


@dataclass(frozen=True)
class ReadingFile:
    """What a reading file says."""

    name: str | None
    base: str
    base_line: int
    cards_line: int
    settings: dict[str, Setting]


def read_reading_file(path: str | PathLike[str]) -> ReadingFile:
    """Read and check a reading file. Every error names its line."""
    document, lines = read_toml(path)
    typed = {identifier(key): key for key in document}

    def line_of(name: str) -> int:
        return lines.line(typed[name]) if name in typed else 1

    # The version comes first: a later format may have keys that this release does not know.
    with located(path, line_of("format")):
        check_format(document.get(typed.get("format", "format")), FORMAT)
    fields: dict[str, Any] = {}
    settings: dict[str, Setting] = {}
    first_lines: dict[str, int] = {}
    for table, key, value, line in _entries(document, lines):
        with located(path, line):
            name, read = checked(_TABLES[table] + key, value) if table else _field(key, value)
        if name in first_lines:
            with located(path, first_lines[name]):
                raise InvalidFileError(
                    "given-twice", "{field} is given twice; keep one", field=name
                )
        first_lines[name] = line
        (settings if table else fields)[name] = read
    base = fields.get("base", "edition")
    return ReadingFile(fields.get("name"), base, line_of("base"), line_of("cards"), settings)


def _entries(document: dict[str, Any], lines: KeyLines) -> Iterator[tuple[str, str, object, int]]:
    """Each value with its table ("" at the top of the file), its key and its line."""
    for heading, content in document.items():
        name = identifier(heading)
        if name in _TABLES and isinstance(content, dict):
            for key, value in content.items():
                yield name, identifier(key), value, lines.line(heading, key)
        else:
            yield "", name, content, lines.line(heading)


def _field(key: str, value: object) -> tuple[str, Any]:
    if key not in _FIELDS:
        raise InvalidFileError(
            "unknown-field",
            "“{text}” does not belong here; a reading file has {fields}",
            text=excerpt(key),
            fields=", ".join([*_FIELDS, *(f"[{table}]" for table in _TABLES)]),
        )
    if key != "format" and not isinstance(value, str):
        raise InvalidFileError(
            "not-text",
            "{field} must be text in quotation marks, not “{text}”",
            field=key,
            text=excerpt(value),
        )
    return key, value
