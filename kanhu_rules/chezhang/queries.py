"""What one hand, market or layout is worth before it meets another, and Pan's table of 九合."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kanhu_rules.cards import Card, CardSet, CardsLike, parse_cards
from kanhu_rules.cards.pack import NUMERALS
from kanhu_rules.chezhang import narrative
from kanhu_rules.chezhang.layouts import (
    Layout,
    check_size,
    heuristic,
    lay_out,
    order_grades,
    rearrangements,
)
from kanhu_rules.chezhang.rulebook import Rulebook, mask_of, rulebook
from kanhu_rules.chezhang.rules import drinking, ranking
from kanhu_rules.chezhang.rules.citations import step
from kanhu_rules.chezhang.rules.counting import Market, is_flower
from kanhu_rules.chezhang.rules.laying import may_arrange
from kanhu_rules.chezhang.rules.patterns import in_order
from kanhu_rules.counts import Count, as_json, written
from kanhu_rules.errors import IllegalPlayError, InvalidCardError, excerpt
from kanhu_rules.explanation import completed
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step
from kanhu_rules.wording import Seat

#: The markets that bars may mark: the third card in front, the same behind, and the old form.
_MARKET_SIZES = ([1, 2, 2], [1, 1, 3], [1, 2, 3])


_FLOWER = -1
# The one plain card that can count nothing is 半文.
_SIGNS: dict[Count, str] = dict(enumerate(f"花半{NUMERALS}十", _FLOWER))


@dataclass(frozen=True)
class Three:
    """A hand of Draw Three, counted."""

    #: The three cards as one market.
    market: Market
    reading: Reading

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards, in the order given."""
        return self.market.cards

    @property
    def points(self) -> Count:
        """The best count that the cards can make, from 0 to 9. A hypothesis may add a fraction."""
        return self.market.points

    @property
    def flowers(self) -> int:
        """How many of the cards are flowers."""
        return self.market.flowers

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """How the count is reached. The steps' points add up to it."""
        steps = narrative.without_repeats(narrative.three(rulebook(self.reading), self.market))
        return completed(steps, self.reading, lambda r: three(self.cards, reading=r).to_json())

    def to_json(self) -> dict[str, object]:
        """The outcome as plain data."""
        return {"points": as_json(self.points), "flowers": self.flowers}


@dataclass(frozen=True)
class Five:
    """A hand of Draw Five, with all that can be made of it."""

    cards: tuple[Card, ...]
    reading: Reading
    #: Any sixth card of a shuffle, which this reading does not draw.
    _undrawn: tuple[Card, ...] = field(default=(), repr=False)

    @cached_property
    def patterns(self) -> tuple[str, ...]:
        """Each pattern that some allowed layout shows, in Pan's order."""
        rules = rulebook(self.reading)
        laid = (grade for order in self._orders(rules) for grade in order_grades(rules, order))
        return in_order([*rules.hand_patterns[CardSet(self.cards)], *laid])

    @cached_property
    def layouts(self) -> tuple[Layout, ...]:
        """Every allowed layout, the most promising first.

        Orders that differ only by a swap that can change nothing are given once.
        """
        rules = rulebook(self.reading)
        layouts = [layout for order in self._orders(rules) for layout in lay_out(rules, order)]
        return tuple(sorted(layouts, key=heuristic, reverse=True))

    @property
    def best(self) -> Layout:
        """The layout whose patterns pay most; among equals, the one with the strongest markets."""
        return self.layouts[0]

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The best layout, explained. The steps' points add up to its stake."""
        steps = narrative.without_repeats(narrative.five(rulebook(self.reading), self.layouts))
        if self._undrawn:
            steps = itertools.chain([step("form.undrawn", cards=self._undrawn)], steps)
        return completed(steps, self.reading, lambda r: five(self.cards, reading=r).to_json())

    def to_json(self) -> dict[str, object]:
        """The outcome as plain data."""
        return {
            "patterns": list(self.patterns),
            "layouts": [layout.to_json() for layout in self.layouts],
        }

    def _orders(self, rules: Rulebook) -> list[tuple[Card, ...]]:
        if not may_arrange(self.reading):
            return [self.cards]
        return list(rearrangements(rules, tuple(CardSet(self.cards))))


def three(cards: CardsLike, *, reading: Reading) -> Three:
    """Count a hand of Draw Three.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.chezhang import three
    >>> three("千萬 三索 五錢", reading=Reading.named("edition")).to_json()
    {'points': 9, 'flowers': 1}

    :raises InvalidCardError: if a card is unknown, repeated or not in the pack.
    :raises IllegalPlayError: if there are not three cards.
    """
    rules = rulebook(reading)
    hand = rules.read(cards, "chesan")
    size = drinking.hand_size(reading)
    if len(hand) != size != 3:
        raise IllegalPlayError(
            "chezhang.own-size",
            "under this hypothesis a hand has {size} cards, but “{cards}” has {count}",
            size=size,
            cards=hand,
            count=len(hand),
        )
    if len(hand) != size:
        raise IllegalPlayError(
            "chezhang.three-cards",
            "a hand of Draw Three has three cards, but “{cards}” has {count}",
            cards=hand,
            count=len(hand),
        )
    return Three(rules.markets[hand, None], reading)


def five(cards: CardsLike, *, reading: Reading) -> Five:
    """Find the patterns and layouts of a hand of Draw Five: five cards, or six in the old form.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.chezhang import five
    >>> hand = five("一萬 二索 三錢 六萬 九索", reading=Reading.named("edition"))
    >>> hand.patterns
    ('zhenjun',)
    >>> print(hand.best, hand.best.stake)
    九索 三錢 六萬 一萬 二索 9

    :raises InvalidCardError: if a card is unknown, repeated or not in the pack.
    :raises IllegalPlayError: if the number of cards is wrong.
    """
    rules = rulebook(reading)
    hand = rules.read(cards)
    check_size(rules, hand)
    return Five(hand, reading)


def market(cards: CardsLike, *, reading: Reading) -> Market:
    """Count one to three cards as a market of Draw Five.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.chezhang import market
    >>> market("千萬 八索", reading=Reading.named("edition")).stake
    4
    """
    rules = rulebook(reading)
    found = rules.read(cards)
    if not 1 <= len(found) <= 3:
        raise IllegalPlayError(
            "chezhang.market-cards",
            "a market has one, two or three cards, but “{cards}” has {count}",
            cards=found,
            count=len(found),
        )
    return rules.markets[found, None]


def beats(cards: CardsLike, other: CardsLike, *, reading: Reading) -> bool:
    """Whether the first market is higher than the second. Of two that are level, neither is.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.chezhang import beats
    >>> beats("四索 五索", "千萬 七萬", reading=Reading.named("edition"))
    True
    """
    markets = [market(each, reading=reading) for each in (cards, other)]
    check_one_pack([each.cards for each in markets])
    return ranking.beats(markets[0], markets[1], reading)


def layout(cards: CardsLike, *, reading: Reading) -> Layout:
    """The layout of a hand of Draw Five whose cards lie in the order given.

    Where the third card may go to either side, two bars can mark the markets, as in
    ``"9m | 9s | 1m 2m 6m"``. Any choice left open goes the way that promises the holder most.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.chezhang import layout
    >>> layout("一萬 三萬 五索 一錢 三錢", reading=Reading.named("edition")).patterns
    ('shuanghe', 'duizi')
    """
    rules = rulebook(reading)
    given = str(cards) if isinstance(cards, Layout) else cards
    found = rules.read(given)
    check_size(rules, found)
    allowed = lay_out(rules, found)
    if isinstance(cards, Layout) and cards in allowed:
        return cards
    marked = _marked_sizes(given)
    chosen = [each for each in allowed if [len(m.cards) for m in each.markets] == marked]
    if marked is not None and marked not in _MARKET_SIZES and not chosen:
        raise IllegalPlayError(
            "chezhang.bars",
            "the bars in “{text}” mark markets of {first}, {second} and {third} cards; "
            "mark 1, 2 and 2, or 1, 1 and 3, or with six cards 1, 2 and 3, or leave the bars out",
            text=excerpt(str(given)),
            first=marked[0],
            second=marked[1],
            third=marked[2],
        )
    # Where the third card is shared the bars are mere separators, so one hand serves every reading.
    return max(chosen or allowed, key=heuristic)


def check_one_pack(dealt: Sequence[tuple[Card, ...]]) -> None:
    holders: dict[Card, int] = {}
    for seat, hand in enumerate(dealt):
        for card in hand:
            if holders.setdefault(card, seat) != seat:
                raise InvalidCardError(
                    "chezhang.dealt-twice",
                    "{card} is in the hands of both {first} and {second}, but the pack has one "
                    "of each card; change one of them",
                    card=card,
                    first=Seat(holders[card]),
                    second=Seat(seat),
                )


def _marked_sizes(given: CardsLike) -> list[int] | None:
    groups = re.split("[|｜]", given) if isinstance(given, str) else []
    if len(groups) != 3:
        return None
    # Counted from the end, since a suit may be named only after the last of its numerals.
    remaining = [len(parse_cards(" ".join(groups[start:]))) for start in range(3)]
    return [remaining[0] - remaining[1], remaining[1] - remaining[2], remaining[2]]


def combinations(points: Count = 9, *, reading: Reading) -> tuple[str, ...]:
    """Every three cards that can count ``points``, suits aside, written as in Pan's table.

    Rows with more flowers come first, then those that total less than ten, each group ascending.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.chezhang import combinations
    >>> combinations(9, reading=Reading.named("edition"))[:5]
    ('花花七', '花花八', '花花九', '花一七', '花一八')
    """
    rules = rulebook(reading)
    values = {c: _FLOWER if is_flower(c, reading) else max(rules.values[c]) for c in rules.pack}
    cards = sorted(rules.pack, key=values.__getitem__)
    kinds = [card if rules.counts_by_card else (values[card], rules.values[card]) for card in cards]
    hands = dict(zip(*(itertools.combinations(each, 3) for each in (kinds, cards)), strict=True))
    making = (hand for hand in hands.values() if points in rules.counts[None][mask_of(hand)])
    rows = sorted({tuple(values[card] for card in hand) for hand in making}, key=_row_order)
    if not rows and points not in range(10):
        raise IllegalPlayError(
            "chezhang.points", "points run from 0 to 9, not “{text}”", text=excerpt(points)
        )
    return tuple("".join(_SIGNS.get(value, f"({written(value)})") for value in row) for row in rows)


def _row_order(row: tuple[Count, ...]) -> tuple[int, int, tuple[Count, ...]]:
    plain = tuple(value for value in row if value != _FLOWER)
    return len(plain), sum(plain) // 10, plain
