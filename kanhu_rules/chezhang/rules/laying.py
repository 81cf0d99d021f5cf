"""The clauses of how a hand of 扯五章 is laid out in markets."""

from kanhu_rules.cards import Card
from kanhu_rules.chezhang.rules.counting import card_values, is_flower
from kanhu_rules.clauses import chapter
from kanhu_rules.counts import Count
from kanhu_rules.readings import Reading

clause = chapter("chewu", scope="five")

#: The place of the third card, which serves front and back (chewu.5).
MIDDLE = 2

#: The most cards whose every order can be tried.
LARGEST_HAND = 7

#: For each market, the places of its cards.
Split = tuple[tuple[int, ...], ...]


@clause(4, 5, allows=lambda size, **_: 3 <= size <= LARGEST_HAND)
def hand_size(reading: Reading) -> int:
    """How many cards each player draws, from 3 to 7."""
    return 5


@clause(4, 5)
def may_arrange(reading: Reading) -> bool:
    """Whether the holder chooses the order of the cards, or leaves them as drawn."""
    return reading["arrangement"] == "free"


def _fits_the_hand(ways: tuple[Split, ...], size: int, **_: object) -> bool:
    markets = [market for way in ways for market in way]
    sound = all(0 < len(market) == len(set(market) & set(range(size))) for market in markets)
    return sound and all(ways) and len({len(way) for way in ways}) < 2


@clause(4, 5, 24, allows=_fits_the_hand, few_cases=True)
def splits(size: int, reading: Reading) -> tuple[Split, ...]:
    """The ways in which so many cards form markets, each a list of places counted from 0."""
    if size == 6 and reading["six-cards"] == "old-form":
        return (((0,), (1, 2), (3, 4, 5)),)
    if size != 5:
        return ()
    if reading["third-card"] == "shared":
        return (((0,), (1, 2), (2, 3, 4)),)
    return ((0,), (1, 2), (3, 4)), ((0,), (1,), (2, 3, 4))


@clause(5, 11)
def middle_values(card: Card, reading: Reading) -> tuple[Count, ...]:
    """The values, one of which binds the third of five cards wherever it counts; none, if free."""
    bound = is_flower(card, reading) and reading["shared-flower"] == "fixed"
    return card_values(card, reading) if bound else ()
