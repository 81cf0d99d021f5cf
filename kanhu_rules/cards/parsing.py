"""Reading cards as people write them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Protocol, TypeGuard

from kanhu_rules.cards.grammar import read_cards
from kanhu_rules.cards.pack import Card
from kanhu_rules.errors import InvalidCardError, excerpt

#: Far more than the whole pack needs under its longest names.
LONGEST_TEXT = 2000


class HasCards(Protocol):
    """A result that stands for its cards, such as a play, a scoring set or a market."""

    @property
    def cards(self) -> Iterable[Card]: ...


#: Cards as text, as one card, as a collection of cards or names, or as a result that has them.
CardsLike = str | Card | Iterable[Card | str] | HasCards


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """The cards named, in the order given.

    Either script will do, with any name that the sources or the edition use, pinyin, or the codes
    ``3s``, ``9m``, ``1c``, ``t``, ``e``, ``h`` and ``mm``. Separators are optional, and a suit may
    be named once, as in 三四五索 or "the Eight and Nine of Cash".

    :raises InvalidCardError: if a card is unknown or repeated, or a word or sign is left over.
    """
    found: list[Card] = []
    for item in _items(cards):
        found += [item] if isinstance(item, Card) else _read(item)
    seen = 0
    for card in found:
        if seen >> card.index & 1:
            raise InvalidCardError(
                "repeated-card",
                "{card} is named twice in “{text}”, but the pack has one of each card; "
                "drop one, or change its suit",
                card=card,
                text=excerpt(cards if isinstance(cards, str) else " ".join(map(str, found))),
            )
        seen |= 1 << card.index
    return tuple(found)


def parse_card(card: CardsLike) -> Card:
    """The one card named."""
    cards = parse_cards(card)
    if len(cards) != 1:
        raise InvalidCardError(
            "one-card", "“{text}” should be one card, such as 四索", text=excerpt(card)
        )
    return cards[0]


def is_cards(value: object) -> TypeGuard[CardsLike]:
    """Whether the value is of a kind that can name cards."""
    held = getattr(value, "cards", value)
    if isinstance(held, Collection) and not isinstance(held, str):
        return all(isinstance(item, str | Card) for item in held)
    return isinstance(held, str | Card | Iterable)


def _items(cards: object) -> Iterable[Card | str]:
    held = getattr(cards, "cards", cards)
    if isinstance(held, str | Card):
        return [held]
    if not isinstance(held, Iterable):
        raise TypeError(f"cards are a name, a Card or a group of them, not {type(cards).__name__}")
    return held


def _read(text: object) -> tuple[Card, ...]:
    if not isinstance(text, str):
        raise TypeError(f"a card is a Card or a name, not {type(text).__name__}")
    if len(text) > LONGEST_TEXT:
        raise InvalidCardError(
            "cards-too-long",
            "“{text}” is too long for a group of cards: the limit is {limit} characters",
            text=excerpt(text),
            limit=LONGEST_TEXT,
        )
    return read_cards(text)
