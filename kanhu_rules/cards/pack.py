"""The three suits, and the 31 cards that the games use between them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import groupby
from typing import Any

from kanhu_rules.cards.art import draw
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.wording import Wording, names_cards

NUMERALS = "一二三四五六七八九"

_ENGLISH = {"t": "Thousand", "mm": "Myriad Myriad", "e": "Empty", "h": "Half Cash"}


#: What compares a card, a card's name, a set of cards or a suit with a value of another type.
#: It is set only while a hypothesis runs; see ``hypotheses.handing``.
JUDGE: ContextVar[Callable[[Any, Any], bool] | None] = ContextVar("judge", default=None)


def judged(value: object, other: object) -> Any:
    """The answer of ``value.__eq__`` for a value of another type."""
    judge = JUDGE.get()
    return judge(value, other) if judge else NotImplemented


class CardName(str):
    """A card's name or code, which to a hypothesis equals any other name of that card."""

    __slots__ = ()

    def __eq__(self, other: object) -> Any:
        return str.__eq__(self, other) is True or judged(self, other)

    __ne__ = object.__ne__
    __hash__ = str.__hash__


class Suit(IntEnum):
    """The suits, lowest first. Thousand and Myriad Myriad count with the Myriads."""

    CASH = 0
    STRINGS = 1
    MYRIADS = 2

    def __eq__(self, other: object) -> Any:
        return int.__eq__(self, other) if isinstance(other, int) else judged(self, other)

    __ne__ = object.__ne__
    __hash__ = int.__hash__


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """One leaf. There is one object for each; :func:`parse_cards` finds them by name."""

    index: int
    #: Its short ASCII name, such as ``3s``.
    code: str
    #: Its name in Traditional Chinese, such as 三索.
    name: str
    suit: Suit
    #: 1 to 9, or ``None`` for the four cards that have a name instead.
    numeral: int | None
    _hash: int = field(init=False)

    def __post_init__(self) -> None:
        # Its name's, so that a hypothesis finds it in a set of names.
        object.__setattr__(self, "_hash", hash(self.name))

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Card {self.name}>"

    def _repr_svg_(self) -> str:
        return draw({"": [self]})

    def __eq__(self, other: object) -> Any:
        return self is other if type(other) is Card else judged(self, other)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Callable[[int], Card], tuple[int]]:
        return _at, (self.index,)

    def localised(self, wording: Wording) -> str:
        return self.in_words([self], wording)

    @staticmethod
    def in_words(cards: Iterable[Card], wording: Wording) -> str:
        """Cards in words, in the order given, as :func:`parse_cards` reads them back.

        Neighbours of one suit share its English name: ``8, 9 of Myriads + Thousand``.
        """
        if names_cards(wording):
            return " ".join(wording[f"card.{card.code}"] for card in cards)
        return " + ".join(
            _ENGLISH[name]
            if name in _ENGLISH
            else f"{', '.join(str(card.numeral) for card in alike)} of {name}"
            for name, alike in groupby(cards, _suit_or_code)
        )


def _suit_or_code(card: Card) -> str:
    return card.suit.name.title() if card.numeral else str(card.code)


def _numerals(suit: Suit, letter: str, word: str) -> list[tuple[str, str, Suit, int | None]]:
    return [(f"{n}{letter}", NUMERALS[n - 1] + word, suit, n) for n in range(1, 10)]


#: Every card, in the order in which a hand is shown. That order is not a ranking.
CARDS: tuple[Card, ...] = tuple(
    Card(index, CardName(code), CardName(name), suit, numeral)
    for index, (code, name, suit, numeral) in enumerate(
        [
            *_numerals(Suit.MYRIADS, "m", "萬"),
            ("t", "千萬", Suit.MYRIADS, None),
            ("mm", "萬萬", Suit.MYRIADS, None),
            *_numerals(Suit.STRINGS, "s", "索"),
            ("e", "空文", Suit.CASH, None),
            ("h", "半文", Suit.CASH, None),
            *_numerals(Suit.CASH, "c", "錢"),
        ]
    )
)

THOUSAND, MYRIAD_MYRIAD, EMPTY, HALF_CASH = (card for card in CARDS if card.numeral is None)

#: The wording of ``str``, JSON and stored files, which keep Pan's names in every language.
PANS_NAMES: Wording = FrozenDict((f"card.{card.code}", str(card.name)) for card in CARDS)

_NUMBERED = {(card.numeral, card.suit): card for card in CARDS if card.numeral}


def numbered(numeral: int, suit: Suit) -> Card:
    """The card of this numeral, 1 to 9, in this suit."""
    return _NUMBERED[numeral, suit]


def _at(index: int) -> Card:
    return CARDS[index]
