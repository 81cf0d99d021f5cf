"""A hand of 扯五章 laid out in three markets, and the duel of one layout with another."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, permutations
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from kanhu_rules.cards import Card, CardSet
from kanhu_rules.cards.pack import PANS_NAMES
from kanhu_rules.chezhang.rulebook import Held, Plan, Rulebook, mask_of
from kanhu_rules.chezhang.rules import paying
from kanhu_rules.chezhang.rules.counting import Market
from kanhu_rules.chezhang.rules.laying import LARGEST_HAND, MIDDLE, Split, splits
from kanhu_rules.chezhang.rules.patterns import Cards, Counts, in_order, layout_patterns, pattern_of
from kanhu_rules.chezhang.rules.prices import Prize, additions, paid_together, price
from kanhu_rules.chezhang.rules.ranking import Showing, beats, pattern_beats, winner_of
from kanhu_rules.clauses import Clause
from kanhu_rules.counts import Count
from kanhu_rules.errors import HypothesisError, IllegalPlayError
from kanhu_rules.readings import Reading
from kanhu_rules.wording import Wording, localised

_Item = TypeVar("_Item")

#: The arguments of ``layout_patterns``.
Laid = tuple[Cards, tuple[Cards, ...], tuple[Counts, ...], Counts, Counts]


@dataclass(frozen=True, slots=True)
class Layout:
    """Five or six cards in order, with the markets and patterns that they make.

    :func:`settle` takes a layout, or its ``str``, as a hand.
    """

    cards: tuple[Card, ...]
    markets: tuple[Market, ...]
    #: Every pattern that it shows.
    patterns: tuple[str, ...]
    #: Those of its patterns that are paid.
    prizes: tuple[Prize, ...]
    _plan: Plan = field(repr=False, hash=False)

    @property
    def stake(self) -> int:
        """What its patterns collect from an opponent who has none."""
        return sum(prize.stake for prize in self.prizes)

    def to_json(self) -> dict[str, object]:
        """The layout as plain data."""
        return {
            "cards": [card.name for card in self.cards],
            "markets": [market.to_json() for market in self.markets],
            "patterns": list(self.patterns),
            "prizes": {prize.pattern: prize.stake for prize in self.prizes},
            "stake": self.stake,
        }

    def localised(self, wording: Wording) -> str:
        """The cards in order, with bars between the markets unless two of them share a card."""
        groups = [market.cards for market in self.markets]
        groups = groups if tuple(chain(*groups)) == self.cards else [self.cards]
        return " | ".join(str(localised(group, wording)) for group in groups)

    def __str__(self) -> str:
        return self.localised(PANS_NAMES)


def check_size(rules: Rulebook, cards: tuple[Card, ...]) -> None:
    if MIDDLE < len(cards) <= LARGEST_HAND and splits(len(cards), rules.reading):
        return
    if splits.is_replaced(rules.reading):
        raise IllegalPlayError(
            "chezhang.no-split",
            "“{cards}” is {count} cards, of which this hypothesis makes no markets",
            cards=cards,
            count=len(cards),
        )
    if len(cards) == 6:
        raise IllegalPlayError(
            "chezhang.no-old-form",
            "“{cards}” is six cards, but under six-cards=miswritten a hand of Draw Five has five",
            cards=cards,
        )
    raise IllegalPlayError(
        "chezhang.five-cards",
        "a hand of Draw Five has five cards, or six in the old form, but “{cards}” has {count}",
        cards=cards,
        count=len(cards),
    )


def lay_out(rules: Rulebook, cards: Cards) -> list[Layout]:
    """Every layout that the reading allows for the cards in this order."""
    layouts = []
    for plan in rules.plans[len(cards), cards[MIDDLE]]:
        held, arguments = held_in(cards, plan), laid(rules, cards, plan)
        markets = tuple([rules.markets[group, held] for group in arguments[1]])
        grades, prizes = offered(rules, arguments)
        paid = paid_together(prizes, rules.reading) if prizes else ()
        layouts.append(Layout(cards, markets, in_order(grades), paid, plan))
    return layouts


def offered(rules: Rulebook, arguments: Laid) -> tuple[tuple[str, ...], tuple[Prize, ...]]:
    """The grades that a layout shows, and what each would be paid alone."""
    reading, (cards, markets, _, front, _) = rules.reading, arguments
    hand = CardSet.from_mask(mask_of(cards))
    grades = rules.hand_patterns[hand] + layout_patterns(*arguments, reading)
    prizes = []
    for grade in dict.fromkeys(grades):
        if (bare := price(grade, reading)) is not None:
            added = additions(grade, cards, markets, front, reading)
            prizes.append(Prize(pattern_of(grade), bare, bare + added, grade))
        elif not price.is_replaced(reading):
            raise _unpriced(rules, grade)
    return grades, tuple(prizes)


def laid(rules: Rulebook, cards: Cards, plan: Plan) -> Laid:
    """All that the patterns of a layout depend on."""
    counts = rules.counts[held_in(cards, plan)]
    bits = tuple([1 << card.index for card in cards])
    takers = _takers(plan.split)
    front = counts[sum(bits[: MIDDLE + 1])]
    back = counts[sum(bits[MIDDLE:])] if len(cards) == 2 * MIDDLE + 1 else frozenset()
    markets = tuple([take(cards) for take in takers])
    return cards, markets, tuple([counts[sum(take(bits))] for take in takers]), front, back


def held_in(cards: Cards, plan: Plan) -> Held:
    return None if plan.held is None else (cards[MIDDLE], plan.held)


def order_grades(rules: Rulebook, cards: Cards) -> set[str]:
    """The grades that some plan makes of this order."""
    return {
        grade
        for plan in rules.plans[len(cards), cards[MIDDLE]]
        for grade in layout_patterns(*laid(rules, cards, plan), rules.reading)
    }


def rearrangements(rules: Rulebook, hand: Sequence[_Item]) -> Iterator[tuple[_Item, ...]]:
    """The orders of a hand, but for swaps that can change nothing."""
    if rules.minds_order or (len(hand) == 6 and rules.pairs_six):
        return permutations(hand)
    return (pick(hand) for pick in _pickers(len(hand)))


def heuristic(layout: Layout) -> tuple[int, Count]:
    """A rule of thumb for choosing a layout unseen: patterns first, then markets likely to pay.

    A market's points stand in for its chance of winning. This is advice, not a rule.
    """
    return layout.stake, sum(market.points * market.stake for market in layout.markets)


@cache
def _takers(split: Split) -> list[Callable[[tuple[Any, ...]], tuple[Any, ...]]]:
    """For each market, what takes its cards from a hand."""
    return [
        itemgetter(*places) if len(places) > 1 else itemgetter(slice(places[0], places[0] + 1))
        for places in split
    ]


@cache
def _pickers(size: int) -> "list[itemgetter[tuple[int, ...]]]":
    # Of five cards only the last two always stay together; of six, each market's cards do.
    together = [(3, 4)] if size == 5 else [(1, 2), (3, 4), (4, 5)]
    return [
        itemgetter(*order)
        for order in permutations(range(size))
        if all(order[first] < order[second] for first, second in together)
    ]


def _unpriced(rules: Rulebook, grade: str) -> HypothesisError:
    chains = rules.reading._replacements
    *_, culprit = chains.get("chewu.hand_patterns") or chains[layout_patterns.name]
    return culprit.fault(
        HypothesisError(
            "hypothesis.unpriced",
            "the pattern “{text}” has no price; replace chewu.price as well",
            text=grade,
        )
    )


class Verdict(NamedTuple):
    """How two markets, hands or patterns met."""

    #: 0 for the first of the two, 1 for the second, ``None`` for neither.
    winner: int | None
    #: Whether neither was the higher, so that the rule for ties decided.
    level: bool
    sides: tuple[Any, Any]


class Duel(NamedTuple):
    """Each pair of values has the first player's, then the second's."""

    seats: tuple[int, int]
    layouts: tuple[Layout, Layout]
    #: Whose pattern annuls the other's, if both hold one that can be annulled.
    clash: Verdict | None
    #: The prizes that each collects.
    collected: tuple[tuple[Prize, ...], ...]
    #: Who wins each market; empty if patterns take their place.
    markets: tuple[Verdict, ...]
    gains: tuple[int, int]
    markets_won: tuple[int, int]
    #: What the first player gains.
    balance: int

    @property
    def gainer(self) -> int:
        """0 or 1: the player who is paid, or the first if they are quits."""
        return int(self.balance < 0)


def duel(reading: Reading, seats: tuple[int, int], layouts: tuple[Layout, Layout]) -> Duel:
    """Settle two layouts."""

    def decide(rule: Clause[Any, bool], first: Any, second: Any) -> Verdict:
        if (winner := winner_of(rule, first, second, reading)) is not None:
            return Verdict(winner, False, (first, second))
        seat = paying.tie_winner(seats, reading)
        return Verdict(None if seat is None else seats.index(seat), True, (first, second))

    exposed = [
        [prize for prize in layout.prizes if not paying.is_netted(prize.pattern, reading)]
        for layout in (layouts if all(layout.prizes for layout in layouts) else ())
    ]
    clash = None
    if exposed and all(exposed):
        clash = decide(pattern_beats, *map(_showing, layouts, exposed))
    collected = tuple(
        tuple(
            p for p in layout.prizes if not clash or clash.winner == side or p not in exposed[side]
        )
        for side, layout in enumerate(layouts)
    )
    markets: tuple[Verdict, ...] = ()
    if paying.plays_markets(any(layout.prizes for layout in layouts), reading):
        pairs = zip(layouts[0].markets, layouts[1].markets, strict=True)
        markets = tuple(decide(beats, mine, theirs) for mine, theirs in pairs)
    won = [[each.sides[side] for each in markets if each.winner == side] for side in (0, 1)]
    first, second = (sum(each.stake for each in (*collected[side], *won[side])) for side in (0, 1))
    gains, markets_won = (first, second), (len(won[0]), len(won[1]))
    balance = paying.payment(seats, gains, markets_won, reading)
    return Duel(seats, layouts, clash, collected, markets, gains, markets_won, balance)


def _showing(layout: Layout, prizes: list[Prize]) -> Showing:
    dearest = max(prizes, key=lambda prize: prize.price)
    total = sum(market.total for market in layout.markets)
    return Showing(dearest.pattern, dearest.price, layout.cards, total)
