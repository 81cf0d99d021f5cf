"""The cards on which the drawing games are tried, and the command that shows a fault in them.

A sample depends on the pack and on the cards that a hypothesis names, and on no other rule. It is
made from *shapes*, which are cards with their suits left out.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cache, cached_property, lru_cache
from itertools import (
    chain,
    combinations,
    combinations_with_replacement,
    islice,
    permutations,
    product,
)
from random import Random
from typing import Any, TypeVar

from kanhu_edition.claims.checks.domains import PLACES, Scope, replaced
from kanhu_rules import CRUXES, HypothesisError, Reading
from kanhu_rules.cards import Card, Suit
from kanhu_rules.chezhang.rulebook import mask_of, rulebook
from kanhu_rules.clauses import Clause
from kanhu_rules.study.positions import Position
from kanhu_rules.study.simulating.sampling import pick, shuffled

_Item = TypeVar("_Item")

Cards = tuple[Card, ...]
Shape = tuple[int, ...]

#: The families of layouts that are these patterns only under a rival option.
OTHER_LORDS = {"zhenjun": "unshared", "shaojun": "three-markets"}

# Two hands from one of these groups of families have most to decide between them.
_RIVALS = ({"none", "busts"}, {"zhenjun", "shaojun", "shuanghe"}, {"unshared", "shuanghe"})


class Breadth(IntEnum):
    """How many hands a sample keeps of each sort."""

    #: While all readings are tried at once.
    THIN = 1
    USUAL = 6
    #: Under a hypothesis that may single out any cards.
    WIDE = 1000


def shape(cards: Iterable[Card]) -> Shape:
    return tuple([card.numeral or PLACES[card] for card in cards])


def height(card: Card) -> tuple[int, int]:
    return card.suit, PLACES[card]


def is_greater(cards: Cards, other: Cards) -> bool:
    """Greater by every test: in total, in its highest card, and card for card no lower."""
    if len(cards) != len(other) or sum(shape(cards)) <= sum(shape(other)):
        return False
    ours, theirs = ([height(card) for card in side] for side in (cards, other))
    for turn in (1, -1):  # By suit, and then by numeral.
        mine, yours = (sorted(each[::turn] for each in side) for side in (ours, theirs))
        if mine[-1] < yours[-1] or any(a[0] < b[0] for a, b in zip(mine, yours, strict=True)):
            return False
    return True


@cache
def _sums(ranks: Shape) -> frozenset[int]:
    """Every sum that some option allows: a card without a numeral is one or nothing."""
    numerals = [rank for rank in ranks if 0 < rank < 10]
    return frozenset(sum(numerals) + more for more in range(len(ranks) - len(numerals) + 1))


def _makes(points: int, *ranks: int) -> bool:
    return any(total % 10 == points for total in _sums(ranks))


def _best(cards: Cards) -> int:
    return max(total % 10 for total in _sums(shape(cards)))


def _unnumbered(cards: Cards) -> Shape:
    return tuple(sorted([PLACES[card] for card in cards if not card.numeral]))


def _apart(*hands: Cards) -> bool:
    return sum(map(mask_of, hands)).bit_count() == sum(map(len, hands))


def _grouped(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> dict[Any, list[_Item]]:
    groups: dict[Hashable, list[_Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


class Dealer:
    """Seeded choices from a pack, the same in every version of Python."""

    def __init__(self, pack: Cards) -> None:
        self.pack, self._random = pack, Random(0)
        self._by_rank = _grouped(pack, PLACES.__getitem__)
        self.ranks = sorted(self._by_rank)

    def pick(self, items: Sequence[_Item]) -> _Item:
        return pick(items, self._random)

    def shuffled(self, items: Iterable[_Item]) -> tuple[_Item, ...]:
        return tuple(shuffled(items, self._random))

    def others(self, *hands: Cards) -> Cards:
        """The rest of the pack, shuffled."""
        dealt = sum(map(mask_of, hands))
        return self.shuffled(card for card in self.pack if not dealt >> card.index & 1)

    def opponent(self, hands: Sequence[Cards], *dealt: Cards) -> list[Cards]:
        """One of the hands that shares no card with those dealt, if one is soon found."""
        tries = (self.pick(hands) for _ in range(20 if hands else 0))
        return next(([hand] for hand in tries if _apart(hand, *dealt)), [])

    def suited(self, shapes: Iterable[Shape], prefer: Cards = ()) -> Iterator[Cards]:
        """A hand of each shape that the pack can fill, using the cards of ``prefer`` if it can."""
        for ranks in shapes:
            hand, taken = list[Card](), 0
            for rank in ranks:
                left = [card for card in self._by_rank.get(rank, ()) if not taken >> card.index & 1]
                if not left:
                    break
                hand.append(self.pick((prefer and [c for c in left if c in prefer]) or left))
                taken |= 1 << hand[-1].index
            else:
                yield tuple(hand)


class Draws:
    """The samples from one pack. Each lists its smallest members first."""

    def __init__(self, pack: Cards, named: tuple[Cards, ...], breadth: Breadth) -> None:
        self.pack, self.breadth = pack, breadth
        # Cards that are named one by one may be meant together.
        singles = [cards[0] for cards in named if len(cards) == 1][:6]
        together = (each for size in range(2, 7) for each in combinations(singles, size))
        self._named = list(dict.fromkeys([*named, *together]))
        self._suits = [tuple(card for card in pack if card.suit is suit) for suit in Suit]

    @cached_property
    def markets(self) -> list[Cards]:
        """Every market."""
        return [cards for size in (1, 2, 3) for cards in combinations(self.pack, size)]

    @cached_property
    def market_shapes(self) -> list[Cards]:
        """Every single card, and a market of each shape."""
        dealer = Dealer(self.pack)
        shapes = (s for size in (2, 3) for s in combinations_with_replacement(dealer.ranks, size))
        named = (cards for cards in self._named if len(cards) <= 3)
        return sorted(dict.fromkeys([*zip(self.pack), *dealer.suited(shapes), *named]), key=len)

    @cached_property
    def meetings(self) -> list[tuple[Cards, Cards]]:
        """Pairs of markets, each given once. Those of one size, which meet in play, come first."""
        dealer, thin = Dealer(self.pack), self.breadth is Breadth.THIN
        markets = self.market_shapes if thin else self.markets
        sorts = _grouped(markets, lambda cards: (len(cards), _best(cards), _unnumbered(cards)))
        level = _grouped(markets, lambda cards: (len(cards), _best(cards)))
        pairs: list[tuple[Cards, Cards]] = [] if thin else [*combinations(zip(self.pack), 2)]

        def meet(cards: Cards, *opponents: Sequence[Cards]) -> None:
            pairs.extend((cards, b) for each in opponents for b in dealer.opponent(each, cards))

        for one, other in combinations_with_replacement(sorts, 2):
            gap = abs(one[1] - other[1])
            is_near = gap == 0 or (one[0] == other[0] and (gap == 1 or not thin))
            if (is_near or self.breadth is Breadth.WIDE) and not {*one[2]} & {*other[2]}:
                meet(dealer.pick(sorts[one]), sorts[other])
        for (_, _, unnumbered), plain in sorts.items():
            if not unnumbered:
                tried = [(dealer.pick(plain), dealer.pick(plain)) for _ in range(200)]
                pairs += [pair for pair in tried if is_greater(*pair)][: self.breadth]
        for suit in () if thin else self._suits:
            for size in (2, 3):
                for alike in _grouped(combinations(suit, size), _best).values():
                    pairs += combinations(alike, 2) if size == 2 or suit is self._suits[0] else ()
        for cards in self.markets if self.breadth is Breadth.WIDE else ():
            size, points = len(cards), _best(cards)
            counts = (points, min(points + 1, 9), dealer.pick(range(10)))
            meet(cards, *[level.get((size, count), ()) for count in counts] * (4 - size))
        named = [cards for cards in self._named if len(cards) <= 3]
        pairs += combinations(named, 2)
        for cards in named:
            meet(cards, *(each for sort, each in sorts.items() if sort[0] == len(cards)))
        possible = (pair for pair in dict.fromkeys(pairs) if _apart(*pair))
        return sorted(possible, key=lambda pair: (len(pair[0]) != len(pair[1]), len(pair[0])))

    @cached_property
    def _hand_shapes(self) -> list[Cards]:
        """For each shape of five cards, a hand that is not all of one suit."""
        dealer = Dealer(self.pack)
        hands = []
        for ranks in combinations_with_replacement(dealer.ranks, 5):
            for hand in dealer.suited([ranks] * 20 if len({*ranks}) == 5 else [ranks]):
                if not _is_pure(hand):
                    hands.append(dealer.shuffled(hand))
                    break
        return hands

    @cached_property
    def _whole_hands(self) -> dict[str, list[Cards]]:
        """The hands that some option makes a pattern of, in any order."""
        dealer = Dealer(self.pack)
        ones, reds = (
            [card for card in self.pack if card.numeral in numerals]
            for numerals in ((None, 1), (None, 8, 9))
        )
        nines = [hand for hand in self._hand_shapes if 9 in _sums(shape(hand))]
        pure = [hand for suit in self._suits for hand in combinations(suit, 5)]
        again = [*map(shape, nines)] * (6 if self.breadth is Breadth.WIDE else 0)
        found: dict[str, Iterable[Cards]] = {
            "wuyi": combinations(ones, 5),
            "wuhong": combinations(reds, 5),
            "chunwu": pure,
            "dajiu": [*nines, *(h for h in pure if 9 in _sums(shape(h))), *dealer.suited(again)],
        }
        return {name: [*map(dealer.shuffled, hands)] for name, hands in found.items()}

    @cached_property
    def _orders(self) -> dict[str, list[Cards]]:
        """The layouts that some option makes a pattern of, as they lie."""
        dealer = Dealer(self.pack)
        twos = [dealer.shuffled(two) for two in combinations_with_replacement(dealer.ranks, 2)]

        def making(points: int, *ranks: int) -> list[Shape]:
            return [dealer.shuffled(two) for two in twos if _makes(points, *two, *ranks)]

        def all_markets(points: int) -> list[Shape]:
            fronts = [two[::turn] for two in making(points) for turn in (1, -1)]
            return [(points, *two, *back) for two in fronts for back in making(points, two[1])]

        matches = [
            (*front, middle, *back)
            for middle in dealer.ranks
            for front, back in product(making(9, middle), making(9, middle))
        ]
        unshared = [(9, *front, *back) for front, back in product(making(9), repeat=2)]
        shapes = {
            "zhenjun": all_markets(9) * 3,
            "unshared": unshared * 2,
            "shaojun": [(*two, 3, 3, 3) for two in product(dealer.ranks, repeat=2)],
            "shuanghe": matches,
            "duizi": [s for s in matches if _is_paired(s)] * 3,
            "three-markets": all_markets(3),
            "busts": [
                (dealer.pick(dealer.ranks), *two, *back)
                for two in making(0) * 2
                for back in [*making(0, two[1]), dealer.pick(twos)]
            ],
        }
        found = {name: [*dealer.suited(each)] for name, each in shapes.items()}
        for name, suit in product(("zhenjun", "shuanghe"), self._suits):
            pure = (s for s in shapes[name] if len({*s}) == 5 and {*s} <= {*shape(suit)})
            found[name] += dealer.suited(dealer.shuffled(pure)[: 3 * self.breadth], suit)
        return found

    @cached_property
    def families(self) -> dict[str, list[Cards]]:
        """For each pattern, layouts that may show it. Some hold the cards that are named."""
        dealer, found = Dealer(self.pack), {}
        for name, hands in (self._whole_hands | self._orders).items():
            is_whole = name in self._whole_hands and self.breadth is not Breadth.THIN
            kept = hands if is_whole else self._some(hands, dealer)
            found[name] = sorted([*kept, *self._with_named(hands, dealer)], key=_plainness)
        return found

    @cached_property
    def hands(self) -> list[Cards]:
        """Five cards of every shape, every hand of the small patterns, and near misses."""
        dealer, whole = Dealer(self.pack), [self.families[name] for name in self._whole_hands]
        shapes = self._hand_shapes
        if self.breadth is Breadth.THIN:
            shapes = self._some(shapes, dealer)
        near = (hand for hands in whole for hand in self._near(hands, dealer))
        every = _grouped(chain(*whole, shapes, near, self._named_hands), mask_of)
        return sorted((orders[0] for orders in every.values()), key=_plainness)

    @cached_property
    def _named_hands(self) -> list[Cards]:
        return [*self._with_named(self._hand_shapes, Dealer(self.pack))]

    @cached_property
    def layouts(self) -> list[Cards]:
        """Five cards in order: those of each pattern, near misses, and others."""
        dealer = Dealer(self.pack)
        laid = [self.families[name] for name in self._orders]
        near = (hand for hands in laid for hand in self._near(hands, dealer))
        most = 0 if self.breadth is Breadth.THIN else 12
        whole = [self._some(self.families[name], dealer, most) for name in self._whole_hands]
        others = self._some(self._hand_shapes, dealer, 5 * most)
        return sorted(
            dict.fromkeys(chain(*laid, near, *whole, others, self._named_hands)), key=_plainness
        )

    @cached_property
    def sixes(self) -> list[Cards]:
        """Six cards in order: five of each pattern with one more, and three markets alike."""
        dealer, count = Dealer(self.pack), min(4 * self.breadth, 200)
        hands = []
        for five in (
            dealer.pick(f) for f in self.families.values() if f for _ in range(count // 4)
        ):
            rest = dealer.others(five)
            alike = [card for card in rest if card.suit is five[0].suit] or rest
            hands += [(rest[0], *five), (*five, alike[0])]
        for points in (9, 3):
            sized = (combinations_with_replacement(dealer.ranks, size) for size in (1, 2, 3))
            parts = [[ranks for ranks in each if _makes(points, *ranks)] for each in sized]
            shapes = [sum(map(dealer.pick, parts), ()) for _ in range(count * all(parts))]
            hands += dealer.suited(shapes)
        for cards in self._named:
            hands += [*permutations(cards)] if len(cards) == 6 else []
        return sorted(dict.fromkeys(hands), key=_plainness)

    @cached_property
    def duels(self) -> list[tuple[Cards, Cards]]:
        """Pairs of layouts, each given once: every pattern against each, and against none."""
        dealer, times = Dealer(self.pack), min(self.breadth // 2 or 1, 10)
        families = self.families | {"none": self._hand_shapes}
        pairs: list[tuple[Cards, Cards]] = []
        for one, other in combinations_with_replacement(reversed(families), 2):
            is_common = any({one, other} <= group for group in _RIVALS)
            for _ in range(times * (6 if is_common else 1) if families[one] else 0):
                hand = dealer.pick(families[one])
                pairs += [(hand, each) for each in dealer.opponent(families[other], hand)]
        for lords in (dealer.shuffled(self._orders[name]) for name in ("zhenjun", "unshared")):
            plain = [hand for hand in lords if not _unnumbered(hand)]
            rivals = (
                pair for pair in permutations(plain, 2) if _apart(*pair) and is_greater(*pair)
            )
            pairs += islice(rivals, 2 * times)
            pairs += [(a, b) for a in lords[: 4 * times] for b in dealer.opponent(plain, a)]
        named = [cards for cards in self._named if len(cards) == 5]
        for one_hand, other_hand in combinations(named, 2):
            orders = [[h for h in self.layouts if {*h} == {*c}] for c in (one_hand, other_hand)]
            pairs += [(hand, dealer.pick(orders[1])) for hand in orders[0] if orders[1]]
        sixes = [dealer.pick(self.sixes) for _ in range(5 * times * bool(self.sixes))]
        pairs += [(hand, each) for hand in sixes for each in dealer.opponent(self.sixes, hand)]
        return [pair for pair in dict.fromkeys(pairs) if _apart(*pair)]

    @cached_property
    def tables(self) -> list[tuple[Cards, ...]]:
        """Two to six layouts from one pack."""
        dealer, tables = Dealer(self.pack), []
        duels = [pair for pair in self.duels if len(pair[0]) == 5]
        for seats, _ in product(
            range(2, len(self.pack) // 5 + 1), range(min(3 * self.breadth, 200))
        ):
            banker, other = dealer.shuffled(dealer.pick(duels))
            rest = _in_hands(dealer.others(banker, other), 5)[: seats - 2]
            tables.append((banker, *dealer.shuffled([other, *rest])))
        return tables

    def rounds(self, size: int) -> list[tuple[Cards, ...]]:
        """Two to ten hands of one size. The banker's is the best, the worst, a bust, or any."""
        dealer = Dealer(self.pack)
        pairs = [pair for pair in self.meetings if len(pair[0]) == len(pair[1]) == size]
        named = [pair for pair in pairs if pair[0] in self._named]
        some = [*dealer.shuffled(pairs)[: min(5 * self.breadth, 200)]]
        shapes = [cards for cards in self.market_shapes if len(cards) == size]
        for cards in shapes * (2 if self.breadth is Breadth.WIDE else 0):
            some += [(cards, other) for other in dealer.opponent(shapes, cards)]
        rounds: list[tuple[Cards, ...]] = [p[::turn] for p in (*named, *some) for turn in (1, -1)]
        busts = [cards for cards in self.markets if len(cards) == size and not _best(cards)]
        most = min(len(self.pack) // size, 10)
        for seats, _ in product(range(2, most + 1), range(min(self.breadth // 2 or 1, 15))):
            worst, *middling, best = sorted(_in_hands(dealer.others(), size)[:seats], key=_best)
            for banker, other in ((best, worst), (worst, best)):
                rounds.append((banker, *dealer.shuffled([other, *middling])))
            rounds.append(tuple(_in_hands(dealer.others(), size)[:seats]))
            for bust in dealer.opponent(busts):
                tied: list[Cards] = []
                for _ in range(dealer.pick((1, seats - 1))):
                    tied += dealer.opponent(busts, bust, *tied)
                rest = _in_hands(dealer.others(bust, *tied), size)[: seats - 1 - len(tied)]
                rounds.append((bust, *dealer.shuffled([*tied, *rest])))
        return sorted(rounds, key=len)

    def _some(
        self, hands: Sequence[Cards], dealer: Dealer, most: int = Breadth.WIDE
    ) -> list[Cards]:
        """A few with each choice of unnumbered cards, and with each of those in the middle."""
        sorts = _grouped(hands, lambda h: (_unnumbered(h), _unnumbered(h[2:3]), _is_pure(h)))
        kept = (
            dealer.shuffled(each)[: min(self.breadth, most) * (1 if sort[0] else 4)]
            for sort, each in sorts.items()
        )
        return list(chain(*kept))

    def _near(self, hands: Sequence[Cards], dealer: Dealer) -> Iterator[Cards]:
        """These with one card changed, so that every card comes in; and with two swapped."""
        times = {Breadth.THIN: 0, Breadth.USUAL: 1, Breadth.WIDE: 10}[self.breadth]
        for turn, card in product(range(times * bool(hands)), self.pack):
            hand, at = list(dealer.pick(hands)), (turn + card.index) % 5
            if card in hand:
                hand[hand.index(card)] = hand[at]
            hand[at] = card
            yield tuple(hand)

    def _with_named(self, hands: Sequence[Cards], dealer: Dealer) -> Iterator[Cards]:
        """Hands of the same shapes that hold the cards named; and five named, in every order."""
        most = min(4 * self.breadth, 600 // (len(self._named) or 1) + 1)
        for cards in self._named:
            ranks, wanted = {*shape(cards)}, {*cards}
            fitting = dealer.shuffled(hand for hand in hands if ranks.issubset(shape(hand)))
            if len(cards) == 5 and any(sorted(shape(h)) == sorted(shape(cards)) for h in fitting):
                yield from permutations(cards)
            yield from [hand for hand in fitting if wanted.issubset(hand)][:most]
            made = dealer.suited(map(shape, fitting[:most]), cards)
            yield from (hand for hand in made if wanted.issubset(hand))


def _is_paired(ranks: Shape) -> bool:
    front, back = (sorted(r if 0 < r < 10 else 0 for r in end) for end in (ranks[:2], ranks[3:]))
    return front == back


def _is_pure(cards: Cards) -> bool:
    return all(card.suit is cards[0].suit for card in cards)


def _plainness(cards: Cards) -> tuple[int, bool]:
    return len(_unnumbered(cards)), _is_pure(cards)


def _in_hands(cards: Cards, size: int) -> list[Cards]:
    return [cards[start : start + size] for start in range(0, len(cards) - size + 1, size)]


_draws = lru_cache(maxsize=12)(Draws)


def draws(scope: Scope, *clauses: Clause[..., Any], game: str = "chewu") -> Draws:
    """The samples for this reading, which are wide if a hypothesis replaces one of the clauses."""
    reading, pack = scope.reading, rulebook(scope.reading).packs[game]
    breadth = Breadth.WIDE if replaced(reading, *clauses) else Breadth.USUAL
    is_ours = any(name.startswith(("chewu.", "chesan.")) for name in reading._replacements)
    named = tuple(tuple(each) for each in scope.named if is_ours and {*each} <= {*pack})
    return _draws(pack, named, breadth if scope.is_one_reading else Breadth.THIN)


def holding(scope: Scope, cruxes: Iterable[str]) -> Scope:
    """While all readings are tried at once, a scope in which these cruxes keep their defaults."""
    if scope.is_one_reading:
        return scope
    return Scope(scope.reading.with_options(*(f"{id}={CRUXES[id].default}" for id in cruxes)))


def command(name: str, *hands: Cards, game: str | None = None, again: bool = False) -> Position:
    return Position(name, tuple(" ".join(map(str, hand)) for hand in hands), game, again)


def telling(reading: Reading, positions: Iterable[Position]) -> Position | None:
    """The first position whose result is not the edition's, and is so for the nearest cause."""
    results = [(position, _result(position, reading)) for position in positions]
    packs = Reading({crux: reading[crux] for crux in ("pack", "chesan-pack")})
    controls = (reading.without_rules(), packs, Reading())
    changed = (p for control in controls for p, result in results if result != _result(p, control))
    return next(changed, None)


def _result(position: Position, reading: Reading) -> object:
    try:
        return position.evaluate(reading).result
    except HypothesisError as error:  # Such as two markets that beat each other.
        return error.key
