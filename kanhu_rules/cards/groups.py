"""An unordered group of cards."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, cast

from kanhu_rules.cards.art import draw
from kanhu_rules.cards.pack import CARDS, Card, judged
from kanhu_rules.cards.parsing import CardsLike, is_cards, parse_cards
from kanhu_rules.wording import Wording


class CardSet:
    """An immutable set of cards: a hand, a play or a discard.

    ``CardSet("三四五索")`` reads its argument with :func:`parse_cards`. So do ``in``, the
    operators ``|``, ``&``, ``-`` and ``^``, and the comparisons ``<=``, ``<``, ``>=`` and ``>``.
    ``"三四索" in cards`` asks whether both are there. Except in a hypothesis, a set equals only
    another ``CardSet``.
    """

    __slots__ = ("_mask",)
    _mask: int

    def __init__(self, cards: CardsLike = ()) -> None:
        self._mask = _mask_of(cards)

    @classmethod
    def from_mask(cls, mask: int) -> CardSet:
        """The set whose bits are the cards' indexes."""
        cards = object.__new__(cls)
        cards._mask = mask
        return cards

    # Read on every move, so it is a getter written in C.
    mask = cast(int, property(attrgetter("_mask"), doc="One bit for each card, at its index."))

    def __iter__(self) -> Iterator[Card]:
        remaining = self._mask
        while remaining:
            lowest = remaining & -remaining
            yield CARDS[lowest.bit_length() - 1]
            remaining ^= lowest

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __contains__(self, cards: object) -> bool:
        if type(cards) is Card:
            return bool(self._mask >> cards.index & 1)
        if not is_cards(cards):
            return judged(self, cards) is True  # To a hypothesis, a refusal.
        wanted = _mask_of(cards)
        return bool(wanted) and not wanted & ~self._mask

    def __eq__(self, other: object) -> Any:
        return self._mask == other._mask if isinstance(other, CardSet) else judged(self, other)

    def __hash__(self) -> int:
        return self._mask

    def __reduce__(self) -> tuple[Callable[[int], CardSet], tuple[int]]:
        return CardSet.from_mask, (self._mask,)

    def __or__(self, other: CardsLike) -> CardSet:
        return CardSet.from_mask(self._mask | _mask_of(other))

    def __and__(self, other: CardsLike) -> CardSet:
        return CardSet.from_mask(self._mask & _mask_of(other))

    def __xor__(self, other: CardsLike) -> CardSet:
        return CardSet.from_mask(self._mask ^ _mask_of(other))

    def __sub__(self, other: CardsLike) -> CardSet:
        return CardSet.from_mask(self._mask & ~_mask_of(other))

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __rsub__(self, other: CardsLike) -> CardSet:
        return CardSet(other) - self

    def __le__(self, other: CardsLike) -> bool:
        return not self._mask & ~_mask_of(other)

    def __ge__(self, other: CardsLike) -> bool:
        return not _mask_of(other) & ~self._mask

    def __lt__(self, other: CardsLike) -> bool:
        mask = _mask_of(other)
        return self._mask != mask and not self._mask & ~mask

    def __gt__(self, other: CardsLike) -> bool:
        return CardSet(other) < self

    def isdisjoint(self, other: CardsLike) -> bool:
        """Whether the two share no card."""
        return not self & other

    def __str__(self) -> str:
        return " ".join(card.name for card in self)

    def __repr__(self) -> str:
        return f"CardSet({str(self)!r})"

    def _repr_svg_(self) -> str:
        return draw({"": self})

    def localised(self, wording: Wording) -> str:
        return Card.in_words(self, wording)


def _mask_of(cards: CardsLike) -> int:
    if isinstance(cards, CardSet):
        return cards.mask
    return sum(1 << card.index for card in parse_cards(cards))
