"""Every deal of 扯三張 for three, counted under two readings.

Once the banker's hand is fixed, the other hands fall into a few classes by how they fare against
it. One round is settled for each two classes, and stands for every pair of hands from them that
share no card. A set of hands is an integer, with one bit for each.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cmp_to_key, lru_cache
from itertools import combinations, combinations_with_replacement, product
from operator import mul

from kanhu_rules.cards import Card
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.chezhang.rules import drinking
from kanhu_rules.chezhang.rules.counting import Market
from kanhu_rules.chezhang.settlement import settle_chesan
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.trials import Changes, Trial


def round_changes(first: Reading, second: Reading, cards: Sequence[Card] = ()) -> Changes:
    """What changes in a first round for three, summed over every deal of the pack or of ``cards``.

    The readings may differ only in the cruxes of 扯三張 itself, and may have no hypotheses: the
    classes assume that hands rank in one order.
    """
    census = _Census((first, second), tuple(cards) or rulebook(first).pack)
    pairs: Counter[Changes] = Counter()
    for banker in range(len(census.hands)):
        for both_orders, count in census.rounds(banker):
            pairs[both_orders] += count
    return Changes.total([each * count for each in changes] for changes, count in pairs.items())


class _Census:
    def __init__(self, readings: tuple[Reading, Reading], cards: tuple[Card, ...]) -> None:
        self._readings = readings
        self.hands = _hands(readings[0], cards)
        self._standings = [_standings(reading, cards) for reading in readings]
        self._holding = dict.fromkeys(cards, 0)
        # Two hands that share no card are level only if both are bust.
        self._kinds: dict[tuple[int, bool], int] = defaultdict(int)
        for number, hand in enumerate(self.hands):
            self._kinds[hand.stake, hand.bust] |= 1 << number
            for card in hand.cards:
                self._holding[card] |= 1 << number
        self._holding_two = [one & other for one, other in combinations(self._holding.values(), 2)]
        self._duels: dict[Hashable, Hashable] = {}
        self._settled: dict[Hashable, Changes] = {}

    def rounds(self, banker: int) -> Iterator[tuple[Changes, int]]:
        """For each two classes, the changes in both orders of the seats, and the pairs of hands."""
        classes = self._classes(banker)
        holding = {
            name: [
                [(hands & each).bit_count() for each in having]
                for having in (self._holding.values(), self._holding_two)
            ]
            for name, hands in classes.items()
        }
        for one, other in combinations_with_replacement(classes, 2):
            # All pairs, less those that share one card, two or three, by inclusion and exclusion.
            shared = [
                sum(map(mul, *sides)) for sides in zip(holding[one], holding[other], strict=True)
            ]
            count = classes[one].bit_count() * classes[other].bit_count() - shared[0] + shared[1]
            if one == other:
                count = (count - classes[one].bit_count()) // 2
            if count:
                if (one, other) not in self._settled:
                    self._settled[one, other] = self._settle(banker, classes[one], classes[other])
                yield self._settled[one, other], count

    def _classes(self, banker: int) -> dict[Hashable, int]:
        classes: dict[Hashable, int] = defaultdict(int)
        free, held = self._apart_from(banker), self.hands[banker]
        first, second = (enumerate(standings[banker]) for standings in self._standings)
        for (before, one), (after, other), (kind, alike) in product(
            first, second, self._kinds.items()
        ):
            if hands := free & one & other & alike:
                key = held.stake, before, after, kind
                if key not in self._duels:
                    duel = self._trials(banker, next(_members(hands)))
                    self._duels[key] = *duel, before, after, kind[1]
                classes[self._duels[key]] |= hands
        return classes

    def _settle(self, banker: int, ones: int, others: int) -> Changes:
        pair = next((a, b) for a in _members(ones) for b in _members(others & self._apart_from(a)))
        return Changes.total(Changes.between(*self._trials(banker, *p)) for p in (pair, pair[::-1]))

    def _trials(self, *seats: int) -> Iterator[Trial]:
        for reading in self._readings:
            drinks = settle_chesan(reading, [self.hands[seat] for seat in seats], again=False)
            yield Trial(tuple(-cups for cups in drinks.cups), next_banker=drinks.next_banker)

    def _apart_from(self, hand: int) -> int:
        one, two, three = map(self._holding.__getitem__, self.hands[hand].cards)
        return ~(one | two | three)


def _hands(reading: Reading, cards: tuple[Card, ...]) -> list[Market]:
    return [rulebook(reading).markets[hand, None] for hand in combinations(cards, 3)]


@lru_cache(maxsize=2)
def _standings(reading: Reading, cards: tuple[Card, ...]) -> dict[int, tuple[int, int, int]]:
    """For each hand, those below it, those level with it, and those above it."""
    hands = _hands(reading, cards)

    def compare(one: int, other: int) -> int:
        a, b = hands[one], hands[other]
        return 1 if drinking.beats(a, b, reading) else -drinking.beats(b, a, reading)

    levels: list[list[int]] = []
    for hand in sorted(range(len(hands)), key=cmp_to_key(compare)):
        if not levels or compare(hand, levels[-1][0]):
            levels.append([])
        levels[-1].append(hand)
    standings: dict[int, tuple[int, int, int]] = {}
    below = 0
    for level in levels:
        equal = sum(1 << hand for hand in level)
        standings |= dict.fromkeys(level, (below, equal, ~(below | equal)))
        below |= equal
    return standings


def _members(hands: int) -> Iterator[int]:
    while hands:
        yield (hands & -hands).bit_length() - 1
        hands &= hands - 1
