"""Positions of the drawing games in order of size, for finding one on which two readings differ.

A rule's scope is the smallest kind of position that it can bear on. A case is proved smallest if
every smaller kind is either outside the scope or has been tried whole.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations, product
from random import Random

from kanhu_rules.chezhang import five, three
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.chezhang.rules import drinking, laying
from kanhu_rules.games import GAMES
from kanhu_rules.readings import Reading
from kanhu_rules.study.counting.chezhang import hand_classes
from kanhu_rules.study.positions import Position
from kanhu_rules.study.simulating.trials import Hand, deal

Candidates = Iterator[tuple[Position, bool]]

_SAMPLED_TABLES, _SAMPLED_HANDS = 5000, 200


def likeliest(scope: str, hint: str | None, reading: Reading) -> Candidates:
    """The positions that a crux's declaration points to, each with whether none smaller can do."""
    # Hands of three are few, so they are tried whatever is declared.
    yield from ((position, True) for position in _threes(reading))
    if hint in _KINDS:
        yield from ((position, False) for position in _KINDS[hint](reading))
    elif hint:
        yield from ((Position("five", _typed(h)), True) for h in _hands_showing(reading)[hint])
    elif scope != "three":
        yield from ((position, True) for position in _KINDS[scope](reading))


def candidates(game: str, scope: str | None, reading: Reading) -> Candidates:
    """Positions of every kind from the scope upwards, each with whether none smaller can do."""
    kinds, complete = GAMES[game].scopes, True
    for kind in kinds[kinds.index(scope) if scope else 0 :]:
        yield from ((position, complete) for position in _KINDS[kind](reading))
        complete = kind == "three"


def _typed(*hands: Hand) -> tuple[str, ...]:
    return tuple(" ".join(card.name for card in hand) for hand in hands)


def _plainest_first(reading: Reading, size: int) -> list[Hand]:
    rules = rulebook(reading)
    hands = [hand for hand, _ in hand_classes(reading, size)]
    return sorted(hands, key=lambda hand: len(rules.flowers(hand)))


def _threes(reading: Reading) -> Iterator[Position]:
    """One hand of each class and then every hand, for a rule may see more than the classes do."""
    size = drinking.hand_size(reading)
    every = combinations(rulebook(reading).pack, size) if size <= 3 else ()
    hands = dict.fromkeys([*_plainest_first(reading, min(size, 5)), *every])
    return (Position("three", _typed(hand)) for hand in hands)


def _fives(reading: Reading) -> Iterator[Position]:
    """One hand of each class, mixed with hands at random, in which suits and order vary."""
    random, pack = Random(0), rulebook(reading).pack
    hands = _plainest_first(reading, 5)
    for hand in random.sample(hands, len(hands)):
        drawn = tuple(random.sample(pack, laying.hand_size(reading)))
        yield from (Position("five", _typed(each)) for each in (hand, drawn))


def _sixes(reading: Reading) -> Iterator[Position]:
    random, pack = Random(0), rulebook(reading).pack
    yield Position("five", _typed(pack[::5]))
    for _ in range(_SAMPLED_HANDS):
        yield Position("five", _typed(tuple(random.sample(pack, 6))))


@lru_cache(maxsize=4)
def _hands_showing(reading: Reading) -> dict[str, list[Hand]]:
    """One hand of each class under each pattern that it shows, those that show fewest first."""
    hands = [five(hand, reading=reading) for hand in _plainest_first(reading, 5)]
    showing: dict[str, list[Hand]] = defaultdict(list)
    for hand in sorted(hands, key=lambda hand: len(hand.patterns)):
        for pattern in hand.patterns:
            showing[pattern].append(hand.cards)
    return showing


def _two_seats(reading: Reading) -> Iterator[Position]:
    for again in (False, True):
        for pair in _close_pairs(reading):
            yield Position("settle", _typed(*pair), "chesan", again=again)
    yield from _tables("chesan", 2, reading)


def _close_pairs(reading: Reading) -> Iterator[tuple[Hand, Hand]]:
    """Pairs of hands that points cannot separate: nines of every kind, then counts of nothing."""
    rules = rulebook(reading)
    hands = list(combinations(rules.pack, 3)) if drinking.hand_size(reading) == 3 else []
    Random(0).shuffle(hands)
    kinds: dict[int, dict[object, list[Hand]]] = defaultdict(lambda: defaultdict(list))
    for hand in sorted(hands, key=lambda hand: len(rules.flowers(hand))):
        market = three(hand, reading=reading).market
        kinds[market.points][market.total, rules.flowers(hand)].append(hand)
    for points in (9, 0):
        for firsts, seconds in product(kinds[points].values(), repeat=2):
            pairs = product(firsts[:4], seconds[:4])
            yield from ((a, b) for a, b in pairs if set(a).isdisjoint(b))


def _tables(
    game: str, players: int, reading: Reading, arranged: bool = False
) -> Iterator[Position]:
    random = Random(0)
    for count in range(_SAMPLED_TABLES):
        hands = deal(game, players, random, reading)
        yield Position("settle", _typed(*hands), game)
        # Patterns seldom meet unless hands are arranged, and busts seldom meet if they are.
        if arranged and count % 4 == 0:
            best = (five(hand, reading=reading).best.cards for hand in hands)
            yield Position("settle", _typed(*best), game)


def _chewu_tables(reading: Reading) -> Iterator[Position]:
    yield from _tables("chewu", 2, reading, arranged=True)
    yield from _tables("chewu", 3, reading)


_KINDS: dict[str, Callable[[Reading], Iterator[Position]]] = {
    "three": _threes,
    "five": _fives,
    "six": _sixes,
    "two-seats": _two_seats,
    "three-seats": partial(_tables, "chesan", 3),
    "table": _chewu_tables,
}
