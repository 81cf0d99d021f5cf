"""Positions of the drawing games in order of size, for finding one on which two readings differ.

A rule's scope is the smallest kind of position that it can bear on. A case is proved smallest if
every smaller kind is either outside the scope or has been tried whole.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache, partial
from itertools import combinations, islice, product
from random import Random

from kanhu_rules.chezhang import five
from kanhu_rules.chezhang.rulebook import COUNTERPARTS, PACKS, rulebook
from kanhu_rules.chezhang.rules import drinking, laying
from kanhu_rules.counts import Count
from kanhu_rules.cruxes import Crux
from kanhu_rules.games import GAMES
from kanhu_rules.readings import Reading
from kanhu_rules.study.counting.chezhang import hand_classes
from kanhu_rules.study.positions import Position
from kanhu_rules.study.simulating.trials import Hand, deal

Candidates = Iterator[tuple[Position, bool]]

_SAMPLED_TABLES, _SAMPLED_HANDS = 5000, 200
#: For each price of a pattern, a hand that is paid it.
_PAID_FOR = {
    "wuyi": "一萬 一索 一錢 千萬 空文",
    "wuhong": "九萬 九索 九錢 千萬 空文",
    "wuhong-eight": "八萬 八索 八錢 九萬 九索",
    "chunwu": "一萬 二萬 三萬 四萬 七萬",
    "dajiu": "一萬 一索 二萬 二索 三錢",
    "zhenjun": "九萬 三萬 六萬 一索 二萬",
    "shaojun": "一萬 二萬 三萬 三索 三錢",
    "shuanghe": "一萬 三萬 五萬 一索 三索",
    "duizi": "一萬 三萬 五萬 一索 三索",
}
_MARKET_TABLES = 300


def likeliest(crux: Crux, reading: Reading) -> Candidates:
    """The positions that a crux's declaration points to, each with whether none smaller can do."""
    scope, hint = crux.scope, crux.hint
    if scope is None:
        return
    # Hands of three are few, so they are tried whatever is declared.
    yield from ((position, True) for position in _threes(reading))
    if hint == "shuffle":
        yield from ((position, True) for position in _shuffles(reading))
    elif hint in _KINDS:
        yield from ((position, False) for position in _KINDS[hint](reading))
    elif hint:
        yield from ((Position("five", _typed(h)), True) for h in _hands_showing(reading)[hint])
    elif scope != "three":
        yield from ((position, True) for position in _KINDS[scope](reading))


def within_scopes(
    game: str, scopes: Collection[str | None], first: Reading, second: Reading
) -> Candidates:
    """Positions of every kind from the least scope up, each with whether none smaller can do."""
    kinds, complete = GAMES[game].scopes, True
    if any(pack(first) != pack(second) and pack.is_replaced(second) for pack in PACKS.values()):
        # One of these is refused under just one reading, and nothing larger would show more.
        yield from ((position, True) for each in (first, second) for position in _threes(each))
        return
    for kind in kinds[min(kinds.index(scope) if scope else 0 for scope in scopes) :]:
        yield from ((position, complete) for position in _KINDS[kind](first))
        complete = kind == "three"


def showing_value(game: str, setting: str, first: Reading, second: Reading) -> Candidates:
    """Positions in which a stake such as ``stake.nine`` may be paid."""
    if hand := _PAID_FOR.get(setting.partition(".")[2]):
        return iter([(Position("five", (hand,)), False)])
    return islice(within_scopes(game, ["table"], first, second), _MARKET_TABLES)


def _typed(*hands: Hand) -> tuple[str, ...]:
    return tuple(" ".join(card.name for card in hand) for hand in hands)


def _plainest_first(reading: Reading, size: int, game: str = "chewu") -> list[Hand]:
    rules = rulebook(reading)
    hands = [hand for hand, _ in hand_classes(reading, size, game)]
    return sorted(hands, key=lambda hand: len(rules.flowers(hand)))


def _threes(reading: Reading) -> Iterator[Position]:
    """One hand of each class and then every hand, for a rule may see more than the classes do."""
    size = drinking.hand_size(reading)
    every = combinations(drinking.pack(reading), size) if size <= 3 else ()
    hands = dict.fromkeys([*_plainest_first(reading, min(size, 5), "chesan"), *every])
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


def _shuffles(reading: Reading) -> Iterator[Position]:
    """Three, five or six cards as they fall, the last being one in which the packs differ."""
    random, rules = Random(0), rulebook(reading)
    for command, game, size in (("three", "chesan", 3), ("five", "chewu", 5), ("five", "chewu", 6)):
        others = [card for card in rules.packs[game] if card not in COUNTERPARTS]
        last = [card for card in rules.packs[game] if card in COUNTERPARTS][:1]
        for _ in range(_SAMPLED_HANDS):
            hand = (*random.sample(others, size - len(last)), *last)
            yield Position.of(command, _typed(hand), {"shuffled": True})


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
        for pair in _close_pairs("chesan", reading):
            yield Position("settle", _typed(*pair), "chesan", again=again)
    yield from _tables("chesan", 2, reading)


def _close(reading: Reading) -> Iterator[Position]:
    """Close pairs in 扯三張; then as third markets of 扯五章, whose pack may have other cards."""
    for pair in _close_pairs("chesan", reading):
        yield Position("settle", _typed(*pair), "chesan")
    random, pack = Random(0), rulebook(reading).pack
    for one, other in _close_pairs("chewu", reading):
        rest = random.sample([card for card in pack if card not in (*one, *other)], 4)
        yield Position("settle", _typed((*rest[:2], *one), (*rest[2:], *other)), "chewu")


def _close_pairs(game: str, reading: Reading) -> Iterator[tuple[Hand, Hand]]:
    """Pairs of hands that points cannot separate: nines of every kind, then counts of nothing."""
    rules = rulebook(reading)
    hands = list(combinations(rules.packs[game], 3)) if drinking.hand_size(reading) == 3 else []
    Random(0).shuffle(hands)
    kinds: dict[Count, dict[object, list[Hand]]] = defaultdict(lambda: defaultdict(list))
    for hand in sorted(hands, key=lambda hand: len(rules.flowers(hand))):
        market = rules.markets[hand, None]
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
    "close": _close,
    "three-seats": partial(_tables, "chesan", 3),
    "table": _chewu_tables,
}
