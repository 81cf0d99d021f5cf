"""The three suits."""

from enum import IntEnum
from typing import Any

from kanhu_rules.cards.comparing import judged


class Suit(IntEnum):
    """The suits, lowest first. Both games count 千萬 and 萬萬 with the Myriads."""

    CASH = 0
    STRINGS = 1
    MYRIADS = 2

    def __eq__(self, other: object) -> Any:
        return int.__eq__(self, other) if isinstance(other, int) else judged(self, other)

    __ne__ = object.__ne__
    __hash__ = int.__hash__
