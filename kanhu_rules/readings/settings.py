"""One setting of a reading: a crux's option, a reward, a stake, or the cards of a set."""

import re
from collections.abc import Collection

from kanhu_rules.cards import MYRIAD_MYRIAD, CardSet
from kanhu_rules.cards.parsing import is_cards
from kanhu_rules.cruxes import CRUXES
from kanhu_rules.errors import ReadingError, excerpt, nearest
from kanhu_rules.files import fold, identifier
from kanhu_rules.games import VALUES

Setting = str | int | CardSet

LARGEST_AMOUNT = 1_000_000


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
            "{setting} must be three cards of the 看虎 pack, which has no 萬萬, not “{text}”",
            setting=key,
            text=excerpt(value),
        )
    return cards
