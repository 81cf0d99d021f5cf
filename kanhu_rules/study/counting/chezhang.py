"""Exact odds for the drawing games.

Cards with the same face and colour are interchangeable but for 純五, so the hands fall into a few
thousand classes. The rules are run on one hand of each class, and the class is counted whole. Where
a hypothesis may see more in the cards than that, every hand is its own class.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from math import comb, factorial

from kanhu_rules.cards import Card, CardSet, Suit
from kanhu_rules.chezhang import PATTERNS
from kanhu_rules.chezhang.layouts import check_size, order_grades, rearrangements
from kanhu_rules.chezhang.rulebook import Rulebook, rulebook
from kanhu_rules.chezhang.rules import drinking
from kanhu_rules.chezhang.rules.laying import may_arrange
from kanhu_rules.chezhang.rules.patterns import face, hand_patterns, in_order, is_red, pattern_of
from kanhu_rules.chezhang.rules.prices import price
from kanhu_rules.counts import Count, written
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading

Progress = Callable[[float], object]
_Hand = tuple[Card, ...]

#: The prices that patterns are paid at. 五紅 has two: without an eight, and with one.
GRADES = (*PATTERNS[:2], "wuhong-eight", *PATTERNS[2:])

_HANDS_A_TICK = 512

#: Wide enough to count the cards of one kind or suit in a hand.
_BITS = 3


@dataclass(frozen=True)
class Counts:
    """How many of ``total`` equally likely hands have each id."""

    counts: Mapping[str, int]
    total: int


def chesan_odds(reading: Reading) -> Counts:
    """Hands of 扯三張 by their best count, ``"0"`` to ``"9"``, or such as ``"3.5"``."""
    by_points: Counter[Count] = Counter()
    for (points, _), count in chesan_counts(reading).items():
        by_points[points] += count
    counts = {written(points): by_points[points] for points in sorted({*range(10), *by_points})}
    return Counts(counts, by_points.total())


def chesan_counts(reading: Reading) -> dict[tuple[Count, int], int]:
    """Hands of 扯三張 by their best count and their number of flowers."""
    rules = rulebook(reading)
    counts: Counter[tuple[Count, int]] = Counter()
    for cards, count in _hands(rules, drinking.hand_size(reading), rules.counts_by_card, "chesan"):
        market = rules.markets[cards, None]
        counts[market.points, market.flowers] += count
    return dict(sorted(counts.items()))


def chewu_odds(reading: Reading, cards: int = 5, progress: Progress | None = None) -> Counts:
    """Hands of 扯五章 in which some allowed layout shows each pattern. A hand may show several.

    Under ``arrangement=dealt`` the order matters, and what is counted is ordered deals.
    """
    joint = _joint_grades(reading, cards, progress) if progress else joint_grades(reading, cards)
    counts = {
        pattern: sum(n for grades, n in joint.items() if pattern in map(pattern_of, grades))
        for pattern in in_order(frozenset(PATTERNS).union(*joint))
    }
    return Counts(counts, sum(joint.values()))


def grade_odds(reading: Reading) -> Counts:
    """As :func:`chewu_odds`, but for each of :data:`GRADES`."""
    joint = joint_grades(reading, 5)
    counts = {grade: sum(n for grades, n in joint.items() if grade in grades) for grade in GRADES}
    return Counts(counts, sum(joint.values()))


def grade_stakes(reading: Reading) -> dict[str, int]:
    """The bare price of each of :data:`GRADES`."""
    return {grade: price(grade, reading) or 0 for grade in GRADES}


@lru_cache(maxsize=64)
def joint_grades(reading: Reading, cards: int = 5) -> Mapping[frozenset[str], int]:
    """How many hands can show exactly each set of grades, in one layout or in several."""
    return _joint_grades(reading, cards, None)


def counts_plainly(reading: Reading) -> bool:
    """Whether a hypothesis makes the patterns be counted hand by hand: as exact, but slower."""
    rules = rulebook(reading)
    return rules.hands_by_card or rules.layouts_by_card


def _joint_grades(
    reading: Reading, cards: int, progress: Progress | None
) -> Mapping[frozenset[str], int]:
    rules = rulebook(reading)
    check_size(rules, rules.pack[: max(cards, 0)])
    faces = list(map(rules.face, rules.pack))
    kinds = dict(zip(rules.pack, map(faces.index, faces), strict=True))
    laid: dict[tuple[int, ...], Counter[frozenset[str]]] = {}
    joint: Counter[frozenset[str]] = Counter()
    done, hands = 0, comb(len(rules.pack), cards)
    for number, (hand, count) in enumerate(_hands(rules, cards, counts_plainly(reading))):
        key = tuple(sorted(map(kinds.__getitem__, hand)))
        layouts = laid.get(key) or _laid(rules, hand, kinds)
        if not rules.layouts_by_card:
            laid[key] = layouts
        in_any_order = hand_patterns(CardSet.from_mask(sum(1 << c.index for c in hand)), reading)
        for grades, deals in layouts.items():
            joint[grades.union(in_any_order)] += count * deals
        done += count
        if progress and not number % _HANDS_A_TICK:
            progress(done / hands)
    return FrozenDict(joint)


def _hands(
    rules: Rulebook, size: int, one_by_one: bool, game: str = "chewu"
) -> Iterable[tuple[_Hand, int]]:
    if one_by_one:
        return ((hand, 1) for hand in combinations(rules.packs[game], size))
    return hand_classes(rules.reading, size, game)


def hand_classes(reading: Reading, size: int, game: str = "chewu") -> list[tuple[_Hand, int]]:
    """One hand from each class that none of Pan's patterns can tell apart, with its number."""
    pack = rulebook(reading).packs[game]
    kinds: list[Hashable] = [(face(card, reading), is_red(card, reading)) for card in pack]
    return _classes(pack, tuple(map(kinds.index, kinds)), size)


@lru_cache(maxsize=8)
def _classes(
    pack: tuple[Card, ...], kinds: tuple[int, ...], size: int
) -> list[tuple[tuple[Card, ...], int]]:
    # Summing these weights tallies a hand's suits in the low digits, and its kinds above them.
    weights = [
        (1 << _BITS * card.suit) + (1 << _BITS * (len(Suit) + kind))
        for card, kind in zip(pack, kinds, strict=True)
    ]

    def tallies() -> Iterable[int]:
        return map(sum, combinations(weights, size))

    examples = dict(zip(tallies(), combinations(pack, size), strict=True))
    classes: dict[tuple[int, bool], tuple[tuple[Card, ...], int]] = {}
    for tally, count in Counter(tallies()).items():
        hand = examples[tally]
        key = tally >> _BITS * len(Suit), len({card.suit for card in hand}) == 1
        first, so_far = classes.get(key, (hand, 0))
        classes[key] = first, so_far + count
    return list(classes.values())


def _laid(rules: Rulebook, hand: _Hand, kinds: Mapping[Card, int]) -> Counter[frozenset[str]]:
    """The grades that layouts can add to this hand, with the number of deals behind each."""
    alike: dict[tuple[int, ...], list[_Hand]] = {}
    for order in rearrangements(rules, hand):
        alike.setdefault(tuple(map(kinds.__getitem__, order)), []).append(order)
    shown = [(order_grades(rules, orders[0]), len(orders)) for orders in alike.values()]
    if may_arrange(rules.reading):
        return Counter([frozenset().union(*[grades for grades, _ in shown])])
    swaps = factorial(len(hand)) // sum(count for _, count in shown)
    laid: Counter[frozenset[str]] = Counter()
    for grades, count in shown:
        laid[frozenset(grades)] += count * swaps
    return laid
