"""The clauses of when a hand shows each pattern (色樣). :mod:`.prices` says what they pay."""

from collections import Counter
from collections.abc import Hashable, Iterable

from kanhu_rules.cards import EMPTY, MYRIAD_MYRIAD, THOUSAND, Card, CardSet
from kanhu_rules.chezhang.rules.counting import (
    FLOWER_VALUES,
    card_values,
    is_flower,
    plain_value,
    totals,
)
from kanhu_rules.chezhang.rules.laying import middle_values
from kanhu_rules.clauses import chapter
from kanhu_rules.counts import Count
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading

clause = chapter("chewu", scope="five")

#: The eight patterns, in Pan's order.
PATTERNS = ("wuyi", "wuhong", "chunwu", "dajiu", "zhenjun", "shaojun", "shuanghe", "duizi")

Cards = tuple[Card, ...]
#: Every number of points that some cards can count.
Counts = frozenset[Count]


@clause(12, 13, 15, 18)
def hand_patterns(cards: CardSet, reading: Reading) -> tuple[str, ...]:
    """The patterns that a hand shows in any order. Six cards show none of these."""
    if len(cards) != 5:
        return ()
    shown = [
        each.function.__name__ for each in (wuyi, wuhong, chunwu, dajiu) if each(cards, reading)
    ]
    if "wuhong" in shown and any(plain_value(card, reading) == 8 for card in cards):
        shown[shown.index("wuhong")] = "wuhong-eight"
    return tuple(shown)


@clause(12)
def wuyi(cards: CardSet, reading: Reading) -> bool:
    """Whether five cards are 五一: ones and flowers."""
    return all(is_flower(card, reading) or plain_value(card, reading) == 1 for card in cards)


@clause(13, few_cases=True)
def is_red(card: Card, reading: Reading) -> bool:
    """Whether a card counts as red."""
    return card.numeral in (8, 9) or card in (MYRIAD_MYRIAD, THOUSAND, EMPTY)


@clause(13)
def wuhong(cards: CardSet, reading: Reading) -> bool:
    """Whether five cards are 五紅: all red."""
    return all(is_red(card, reading) for card in cards)


@clause(15)
def chunwu(cards: CardSet, reading: Reading) -> bool:
    """Whether five cards are 純五: all of one suit."""
    return len({card.suit for card in cards}) == 1


@clause(18, 11)
def dajiu(cards: CardSet, reading: Reading) -> bool:
    """Whether five cards are 大九: a sum of exactly nine."""
    values = {card: card_values(card, reading) for card in cards}
    for card in cards:
        if is_flower(card, reading) and reading["dajiu-flowers"] != "as-markets":
            values[card] = FLOWER_VALUES[reading["dajiu-flowers"]]
    return 9 in totals(cards, FrozenDict(values), reading)


@clause(20, 21, 24, 25)
def layout_patterns(
    cards: Cards,
    markets: tuple[Cards, ...],
    counts: tuple[Counts, ...],
    front: Counts,
    back: Counts,
    reading: Reading,
) -> tuple[str, ...]:
    """The patterns that depend on how the cards are laid.

    ``markets`` has each market's cards, and ``counts`` the points that each can count. ``front``
    and ``back`` are those of the first three and the last three of five cards.
    """
    shown: tuple[str, ...] = ()
    if zhenjun(cards, counts, reading):
        shown += ("zhenjun",)
    if shaojun(markets, counts, reading):
        shown += ("shaojun",)
    if shuanghe(cards, front, back, reading):
        shown += ("shuanghe", "duizi") if duizi(cards, reading) else ("shuanghe",)
    return shown


@clause(20)
def zhenjun(cards: Cards, counts: tuple[Counts, ...], reading: Reading) -> bool:
    """Whether a layout is 眞君: every market can count nine."""
    return 9 in frozenset.intersection(*counts)


@clause(21, 22)
def shaojun(markets: tuple[Cards, ...], counts: tuple[Counts, ...], reading: Reading) -> bool:
    """Whether a layout is 少君: three threes."""
    if reading["shaojun-cards"] == "three-markets":
        return 3 in frozenset.intersection(*counts)
    return [card.numeral for card in markets[-1]] == [3, 3, 3]


@clause(24)
def shuanghe(cards: Cards, front: Counts, back: Counts, reading: Reading) -> bool:
    """Whether a layout is 雙合: its first three cards and its last three can each count nine."""
    return 9 in front and 9 in back


@clause(25, 26)
def duizi(cards: Cards, reading: Reading) -> bool:
    """Whether a 雙合 is also 對子: its first three cards match its last three."""
    front, back = (Counter(_likeness(c, reading) for c in end) for end in (cards[:2], cards[-2:]))
    return front == back


def _likeness(card: Card, reading: Reading) -> Hashable:
    """What two cards have in common if they make a pair."""
    if not is_flower(card, reading):
        return card_values(card, reading)
    return "flower" if card in (THOUSAND, EMPTY) or reading["flower-pairs"] == "any" else card


def pattern_of(grade: str) -> str:
    """A grade is a pattern at one price. Only 五紅 has two: ``wuhong`` and ``wuhong-eight``."""
    return "wuhong" if grade == "wuhong-eight" else grade


def in_order(grades: Iterable[str]) -> tuple[str, ...]:
    """The patterns of these grades, in Pan's order, and then any that a hypothesis adds."""
    shown = {pattern_of(grade) for grade in grades}
    if len(shown) < 2:
        return tuple(shown)
    return (*(each for each in PATTERNS if each in shown), *sorted(shown.difference(PATTERNS)))


def face(card: Card, reading: Reading) -> Hashable:
    """All that the edition's clauses of counting and of layout see in a card."""
    values = card_values(card, reading), middle_values(card, reading)
    return values, _likeness(card, reading), card.numeral == 3
