"""The words for the pack of forty, which no reading changes."""

from dataclasses import dataclass

from kanhu_edition.claims.checks.domains import Domain, Instance, Scope, word
from kanhu_rules import kunshan
from kanhu_rules.kunshan import KunshanCard
from kanhu_rules.wording import Name

__all__ = ["kunshan_pairs", "kunshan_suits"]


@dataclass(eq=False)
class KunshanSuit(Instance):
    unit = "kunshan-suit"
    name: Name

    @property
    def size(self) -> int:
        return len({card.name for card in kunshan.PACK if card.suit == self.name})


@dataclass(eq=False)
class KunshanPair(Instance):
    unit = "kunshan-pair"
    card: KunshanCard
    other: KunshanCard

    @property
    def outranks(self) -> bool:
        return self.card.outranks(self.other)


@word
def kunshan_suits(scope: Scope) -> Domain[KunshanSuit]:
    """Each suit of the pack of forty, with its ``name`` and ``size``."""
    suits = dict.fromkeys(card.suit for card in kunshan.PACK)
    return Domain((KunshanSuit(scope.reading, Name(suit)) for suit in suits), exhaustive=True)


@word
def kunshan_pairs(scope: Scope, suit: str) -> Domain[KunshanPair]:
    """Each ``card`` of one of its suits with each ``other``, and whether it ``outranks`` that."""
    cards = kunshan.SUITS[suit]
    pairs = (KunshanPair(scope.reading, a, b) for a in cards for b in cards if a is not b)
    return Domain(pairs, exhaustive=True)
