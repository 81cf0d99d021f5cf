"""The whole Kunshan pack of forty, as Pan's first manual, 葉子譜, ranks it.

No game here is played with it. Its cards are of a class of their own, so the games refuse them,
and no reading changes its order.

>>> from kanhu_rules import kunshan
>>> kunshan.card("空湯").outranks(kunshan.card("一錢"))
True
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kanhu_rules import cards
from kanhu_rules.cards.art import draw
from kanhu_rules.cards.pack import NUMERALS
from kanhu_rules.errors import InvalidCardError, excerpt
from kanhu_rules.files import fold
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.wording import Wording

__all__ = ["PACK", "SUITS", "KunshanCard", "card"]


@dataclass(frozen=True)
class _Face:
    """The picture of a card that no game uses. It takes the colour of 千萬 and 萬萬."""

    code: str
    name: str
    english: str
    suit: cards.Suit = cards.Suit.MYRIADS
    numeral: None = None

    def localised(self, wording: Wording) -> str:
        return wording.get(f"card.{self.code}", self.english)


@dataclass(frozen=True, eq=False, repr=False)
class KunshanCard:
    """One of the forty. There is one object for each; :func:`card` finds it by name."""

    #: ``cash``, ``strings``, ``myriads`` or ``tens``.
    suit: str
    #: Its place in the suit; the lowest is 1.
    rank: int
    #: What to draw for it.
    face: cards.Card | _Face

    @property
    def name(self) -> str:
        """Its name in Traditional Chinese. 二十 to 九十 stand for 二十萬 to 九十萬."""
        return self.face.name

    def outranks(self, other: KunshanCard) -> bool:
        """Whether it is the higher card of one suit. The passage does not rank across suits."""
        return self.suit == other.suit and self.rank > other.rank

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<KunshanCard {self.name}>"

    def __reduce__(self) -> tuple[Callable[[str], KunshanCard], tuple[str]]:
        return card, (self.name,)

    def _repr_svg_(self) -> str:
        return draw({"": [self.face]})


def _one_to_nine(suit: cards.Suit) -> list[cards.Card]:
    return [cards.numbered(numeral, suit) for numeral in range(1, 10)]


_TENS = ("Twenty", "Thirty", "Forty", "Fifty", "Sixty", "Seventy", "Eighty", "Ninety")

_LOW_TO_HIGH: dict[str, list[cards.Card | _Face]] = {
    "cash": [*reversed(_one_to_nine(cards.Suit.CASH)), cards.HALF_CASH, cards.EMPTY],
    "strings": [*_one_to_nine(cards.Suit.STRINGS)],
    "myriads": [*_one_to_nine(cards.Suit.MYRIADS)],
    "tens": [
        *(
            _Face(f"{tens}0m", f"{NUMERALS[tens - 1]}十", f"{word} Myriad")
            for tens, word in enumerate(_TENS, 2)
        ),
        _Face("100m", "百萬", "Hundred Myriad"),
        cards.THOUSAND,
        cards.MYRIAD_MYRIAD,
    ],
}

#: Each suit's cards, from the lowest to the highest. The suits are in Pan's order.
SUITS: Mapping[str, tuple[KunshanCard, ...]] = FrozenDict(
    (suit, tuple(KunshanCard(suit, rank, face) for rank, face in enumerate(faces, 1)))
    for suit, faces in _LOW_TO_HIGH.items()
)

#: All forty, suit by suit.
PACK: tuple[KunshanCard, ...] = tuple(one for suit in SUITS.values() for one in suit)

_BY_FACE = {one.face: one for one in PACK}
_UNUSED_BY_NAME = {
    name.replace(" ", "").lower(): one
    for one in PACK
    if isinstance(one.face, _Face)
    for name in (one.face.code, one.face.english, one.name, one.name.removesuffix("萬") + "萬")
}


def card(name: str) -> KunshanCard:
    """The card of this name, in any language: any that the games know, or 二十萬 to 百萬."""
    written = "".join(fold(name).lower().split()).replace("万", "萬")
    if unused := _UNUSED_BY_NAME.get(written.removesuffix("貫").removesuffix("贯")):
        return unused
    try:
        return _BY_FACE[cards.parse_card(name)]
    except InvalidCardError:
        raise InvalidCardError(
            "not-of-the-forty",
            "“{text}” is not one of the forty cards; "
            "name one such as 3 of Strings, Twenty Myriad or Empty",
            text=excerpt(name),
        ) from None
