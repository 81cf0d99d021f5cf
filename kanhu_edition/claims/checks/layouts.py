"""The words for a hand of 扯五章: how it is laid out, and the patterns that it shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import TypeVar

from kanhu_edition.claims.checks.domains import Domain, Instance, Scope, observed, replaced, word
from kanhu_edition.claims.checks.draws import (
    OTHER_LORDS,
    Cards,
    Dealer,
    command,
    draws,
    holding,
    telling,
)
from kanhu_edition.claims.checks.markets import Counted, DrawingCard, Group
from kanhu_rules import KanhuError, Reading
from kanhu_rules.cards import HALF_CASH, CardSet
from kanhu_rules.chezhang import PATTERNS, Layout, Market, Prize
from kanhu_rules.chezhang.layouts import (
    check_size,
    held_in,
    heuristic,
    laid,
    lay_out,
    offered,
    order_grades,
)
from kanhu_rules.chezhang.rulebook import mask_of, rulebook
from kanhu_rules.chezhang.rules import counting, laying, prices
from kanhu_rules.chezhang.rules import patterns as shown_by
from kanhu_rules.counts import Count
from kanhu_rules.errors import excerpt
from kanhu_rules.study.positions import Position
from kanhu_rules.wording import Alternatives, Name

__all__ = ["form_of", "hands_of_five", "layout_of", "layouts", "patterns"]

_Value = TypeVar("_Value")

#: The clauses that are shown whole hands, and so may single out any one; and any one order.
_SEE_BOTH = (counting.totals, shown_by.layout_patterns, prices.paid_together)
_SEE_HANDS = (
    *(*_SEE_BOTH, shown_by.hand_patterns),
    *(shown_by.wuyi, shown_by.wuhong, shown_by.chunwu, shown_by.dajiu),
)
_SEE_ORDERS = (*_SEE_BOTH, shown_by.zhenjun, shown_by.shaojun, shown_by.shuanghe, shown_by.duizi)
#: The others under which two hands of one shape may differ.
_SEE_CARDS = (
    *(counting.is_flower, counting.card_values, laying.splits, laying.middle_values),
    *(shown_by.is_red, prices.flower_addition, prices.additions),
)
_IN_ANY_ORDER = PATTERNS[:4]
_NETTED = (*_IN_ANY_ORDER, "duizi")
#: The claims about markets judge these; trying each pattern under them too would add nothing.
_COUNTING_CRUXES = ("twenty", "lone-zero", "two-flowers", "half-cash-value", "wanwan-eight")
_OPPONENTS_TRIED = 8


@dataclass(eq=False)
class Form(Instance):
    """The game as played with so many cards."""

    unit = "form"
    size: int

    @observed
    def drawn(self) -> bool:
        return laying.hand_size(self.reading) == self.size

    @observed
    def rearranged(self) -> bool:
        return laying.may_arrange(self.reading)

    @observed
    def markets(self) -> str | None:
        """The places of each market's cards, as ``1 | 2 3 | 4 5 6``; ``None`` if it has none."""
        ways = (
            " | ".join(" ".join(str(place + 1) for place in sorted(market)) for market in way)
            for way in laying.splits(self.size, self.reading)
        )
        return " / ".join(ways) or None

    @observed
    def third_goes_forward(self) -> bool:
        return any(min(places) < laying.MIDDLE for places in self._with_third)

    @observed
    def third_goes_back(self) -> bool:
        return any(max(places) > laying.MIDDLE for places in self._with_third)

    @property
    def position(self) -> Position | None:
        hand = Dealer(rulebook(self.reading).pack).others()[: self.size]
        return telling(self.reading, [command("five", hand)])

    @property
    def _with_third(self) -> list[tuple[int, ...]]:
        return [each for each in chain(*laying.splits(self.size, self.reading)) if 2 in each]


@dataclass(eq=False)
class Laid(Group):
    """Five or six cards in order. Where that leaves a choice, the holder takes the best."""

    unit = "layout"

    def pattern(self, name: str) -> Pattern:
        """What the layout makes of one pattern, whether or not it shows it."""
        if name not in self._asked:
            self._asked[name] = Pattern(self.reading, self.cards, Name(name))
        return self._asked[name]

    def worth(self, *names: str) -> int:
        """What those of these patterns that it shows would be paid, each by itself."""
        return sum(p.stake for p in _offers(self.best, self.reading) if p.pattern in names)

    @cached_property
    def _asked(self) -> dict[str, Pattern]:
        return {}

    @cached_property
    def suits(self) -> set[str]:
        """The suits of its numbered cards."""
        return {card.suit.name.lower() for card in self.cards if card.numeral}

    @cached_property
    def front(self) -> Counted:
        return Counted(self.reading, self.cards[:3])

    @cached_property
    def back(self) -> Counted:
        return Counted(self.reading, self.cards[-3:])

    @cached_property
    def middle(self) -> DrawingCard:
        return DrawingCard(self.reading, self.cards[laying.MIDDLE])

    @cached_property
    def ends(self) -> Group:
        """The first two cards and the last two."""
        return Group(self.reading, self.cards[:2] + self.cards[-2:])

    @cached_property
    def ends_match(self) -> bool:
        """Whether those have the same numerals, if flowers are all alike and Half Cash is a one."""
        values = [card.numeral or int(card is HALF_CASH) for card in self.ends.cards]
        return sorted(values[:2]) == sorted(values[2:])

    @cached_property
    def middle_must_change(self) -> bool:
        """Whether front and back make nine only if the third card counts differently in each."""
        if not self.middle.flower:
            return False
        ends = (Counted(self.reading, end).units for end in (self.cards[:2], self.cards[-2:]))
        front, back = ({8, 9}.intersection(units) for units in ends)
        return bool(front and back) and not front & back

    @observed
    def best(self) -> Layout:
        return _best(_ways(self.cards, self.reading))

    @observed
    def points(self) -> tuple[Count, ...]:
        first, *others = _markets(self.cards, self.reading)
        return tuple([market.points for market in (self.best.markets if others else first)])

    @observed
    def points_apart(self) -> tuple[Count, ...]:
        """What its markets count when each is taken alone, as a hand of 扯三張 is."""
        return tuple([Counted(self.reading, each.cards).points for each in self.best.markets])

    @observed
    def all_nines(self) -> bool:
        return any(
            all(market.points == 9 for market in way) for way in _markets(self.cards, self.reading)
        )

    @observed
    def patterns(self) -> frozenset[str]:
        return frozenset(self.best.patterns)

    @observed
    def new_patterns(self) -> Alternatives | None:
        """Those that it shows and Pan does not name."""
        return self._beyond(*PATTERNS)

    @observed
    def patterns_but_lords(self) -> Alternatives | None:
        return self._beyond("zhenjun", "shaojun")

    @observed
    def paid_for(self) -> frozenset[str]:
        return frozenset(prize.pattern for prize in self.best.prizes)

    @observed
    def stake(self) -> int:
        return self.best.stake

    @observed
    def netted_stake(self) -> int:
        """The part of its stake that is for the five patterns that Pan says are netted."""
        return sum(prize.stake for prize in self.best.prizes if prize.pattern in _NETTED)

    @observed
    def lesser_price(self) -> int:
        """The price of the dearest of the remaining patterns that it is paid for, or 0."""
        return max((p.price for p in self.best.prizes if p.pattern not in _NETTED), default=0)

    @property
    def position(self) -> Position | None:
        """A table, since ``five`` puts the cards in its own order; but it shows unpaid patterns."""
        dealer, size = Dealer(rulebook(self.reading).pack), len(self.cards)
        others = (dealer.others(self.cards)[:size] for _ in range(_OPPONENTS_TRIED))
        plain = (hand for hand in others if not Laid(self.reading, hand).paid_for)
        tables = [command("settle", self.cards, hand, game="chewu") for hand in plain]
        return telling(self.reading, [*tables, command("five", self.cards)])

    def _beyond(self, *names: str) -> Alternatives | None:
        others = (Name(each) for each in _shown(self.cards, self.reading) if each not in names)
        return Alternatives(others) or None


@dataclass(eq=False)
class Pattern(Laid):
    unit = "pattern"
    name: Name

    @observed
    def way(self) -> Layout | None:
        """The best of the ways that show it."""
        ways = [way for way in _ways(self.cards, self.reading) if self.name in way.patterns]
        return _best(ways) if ways else None

    @observed
    def shown(self) -> bool:
        return self.name in _shown(self.cards, self.reading)

    @observed
    def paid(self) -> bool:
        return bool(self.way and self.name in [prize.pattern for prize in self.way.prizes])

    @observed
    def prize(self) -> Prize | None:
        """What it is paid; or would be, if another pattern is paid in its place."""
        if not (self.way and self.way.prizes):
            return None
        prizes = self.way.prizes if self.paid else _offers(self.way, self.reading)
        return next((prize for prize in prizes if prize.pattern == self.name), None)

    @observed
    def price(self) -> int | None:
        return self.prize.price if self.prize else None

    @observed
    def collects(self) -> int | None:
        return self.prize.stake if self.prize else None

    @observed
    def added(self) -> int | None:
        return self.prize.stake - self.prize.price if self.prize else None

    @observed
    def doubled(self) -> tuple[str, ...]:
        """The flower that counts twice in it, if any: in two markets, or in both halves of 雙合."""
        groups = [market.cards for market in self.way.markets] if self.way else []
        if self.name == "shuanghe":
            groups = [self.front.cards, self.back.cards]
        flowers = counting.flowers_in(self.cards, self.reading)
        return tuple(card.name for card in flowers if sum(card in each for each in groups) > 1)


@word
def form_of(scope: Scope, size: int) -> Form:
    """The game with so many cards: whether so many are ``drawn``, and their ``markets``."""
    return Form(scope.reading, size)


@word
def hands_of_five(scope: Scope) -> Domain[Laid]:
    """Hands, each in one order, for the patterns that need none: ``hand.pattern("wuyi").shown``."""
    scope = holding(scope, _COUNTING_CRUXES)
    hands = (laid_out(scope, cards) for cards in draws(scope, *_SEE_HANDS).hands)
    return Domain(hands, exhaustive=_sees_only_shapes(scope), by_class=True)


@word
def layouts(scope: Scope, size: int = 5) -> Domain[Laid]:
    """Five or six cards in order, with their ``points``, ``patterns`` and ``stake``."""
    scope = holding(scope, _COUNTING_CRUXES)
    sample, orders = draws(scope, *_SEE_ORDERS), []
    if form_of(scope, size).markets:
        orders = sample.sixes if size == 6 else sample.layouts if size == 5 else []
    return Domain((laid_out(scope, cards) for cards in orders), exhaustive=False)


@word
def layout_of(scope: Scope, cards: str) -> Laid:
    """One of ``layouts``."""
    return laid_out(scope, rulebook(scope.reading).read(cards))


@word
def patterns(scope: Scope, *names: str) -> Domain[Pattern]:
    """Layouts that show these: the ``price``, what is ``added``, and what each ``collects``."""
    if len(names) != 1:
        each = [patterns(scope, name) for name in names]
        return Domain(chain(*each), exhaustive=all(d.exhaustive for d in each), by_class=True)
    scope = holding(scope, _COUNTING_CRUXES)
    (name,) = names
    sample = draws(scope, prices.additions, *(_SEE_HANDS if name in _IN_ANY_ORDER else _SEE_ORDERS))
    if name not in PATTERNS:
        raise KanhuError(
            "check.unknown-pattern",
            "Pan names no pattern “{text}”; for a new one, use layouts() and layout.pattern(…)",
            text=excerpt(name),
        )
    orders = [*sample.families[name]]
    if name in OTHER_LORDS:
        orders += sample.families[OTHER_LORDS[name]]
        orders += sample.sixes if form_of(scope, 6).markets else []
    found = (laid_out(scope, cards).pattern(name) for cards in dict.fromkeys(orders))
    # Those that show nothing else come first, since their stakes are the easiest to follow.
    shown = [each for each in found if each.shown]
    if scope.is_one_reading:
        shown.sort(key=lambda each: len(_shown(each.cards, scope.reading)))
    return Domain(
        shown, exhaustive=name in _IN_ANY_ORDER and _sees_only_shapes(scope), by_class=True
    )


@word
def laid_out(scope: Scope, cards: Cards) -> Laid:
    """The layout, which is worked out once for all the checks."""
    return Laid(scope.reading, cards)


def _sees_only_shapes(scope: Scope) -> bool:
    """Whether a hand stands for all with its numerals, but for being of one suit or not."""
    return scope.is_one_reading and not replaced(scope.reading, *_SEE_HANDS, *_SEE_CARDS)


def _kept(work: Callable[[Cards, Reading], _Value]) -> Callable[[Cards, Reading], _Value]:
    """Work that a layout and all its patterns share."""
    kept = lru_cache(maxsize=20_000)(work)
    return lambda cards, r: kept(cards, r) if r._shares_tables else r._evaluate(work, cards)


@_kept
def _shown(cards: Cards, reading: Reading) -> tuple[str, ...]:
    rules = rulebook(reading)
    check_size(rules, cards)
    in_any_order = rules.hand_patterns[CardSet.from_mask(mask_of(cards))]
    return shown_by.in_order([*in_any_order, *order_grades(rules, cards)])


@_kept
def _ways(cards: Cards, reading: Reading) -> tuple[Layout, ...]:
    rules = rulebook(reading)
    check_size(rules, cards)
    return tuple(lay_out(rules, cards))


def _markets(cards: Cards, reading: Reading) -> Iterator[list[Market]]:
    """Those of each way, which unlike the ways themselves do not depend on any price."""
    rules = rulebook(reading)
    check_size(rules, cards)
    for plan in rules.plans[len(cards), cards[laying.MIDDLE]]:
        groups = (tuple([cards[place] for place in places]) for places in plan.split)
        yield [rules.markets[group, held_in(cards, plan)] for group in groups]


def _best(ways: Sequence[Layout]) -> Layout:
    return max(ways, key=heuristic) if ways[1:] else ways[0]


def _offers(way: Layout, reading: Reading) -> tuple[Prize, ...]:
    """What each of its patterns would be paid by itself."""
    if len(way.prizes) == len(way.patterns):
        return way.prizes
    rules = rulebook(reading)
    return offered(rules, laid(rules, way.cards, way._plan))[1]
