"""Cards, groups of cards, and reading them as people write them."""

from kanhu_rules.cards.groups import CardSet
from kanhu_rules.cards.pack import (
    CARDS,
    EMPTY,
    HALF_CASH,
    MYRIAD_MYRIAD,
    THOUSAND,
    Card,
    Suit,
    numbered,
)
from kanhu_rules.cards.parsing import CardsLike, parse_card, parse_cards

__all__ = [
    "CARDS",
    "EMPTY",
    "HALF_CASH",
    "MYRIAD_MYRIAD",
    "THOUSAND",
    "Card",
    "CardSet",
    "CardsLike",
    "Suit",
    "numbered",
    "parse_card",
    "parse_cards",
]
