"""Exact odds for hands of 看虎, by counting."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from itertools import combinations
from math import comb, prod
from operator import or_

from kanhu_rules.douhu import PACK, ScoringSet, plays, scoring_sets
from kanhu_rules.douhu.deal import check_players
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.rules.plays import named_groups
from kanhu_rules.douhu.rules.sets import sets_counted
from kanhu_rules.readings import Reading

#: An id, how many of the equally likely cases have it, and how many cases there are.
Row = tuple[str, int, int]


def douhu_rows(reading: Reading, players: int, further: bool) -> Iterator[Row]:
    """Hands that hold each named group; further, any of a kind of play, and then whole deals."""
    rules, named = rulebook(reading), _named(reading)
    pack, size = len(rules.pack), check_players(rules, players)
    hands = comb(pack, size)
    for name, cards in named.items():
        yield name, _holding_all(cards, size, pack), hands
    if not further:
        return
    held = holdings(reading, size)
    yield "any-set", hands - held[()], hands
    yield "overlapping-sets", sum(n for sets, n in held.items() if _overlap(sets)), hands
    baos = (play.cards.mask for play in plays(reading=reading) if play.kind == "bao")
    yield "bao", holding_any(baos, size, pack), hands
    for length in (3, 4, 5):
        yield f"shun-{length}", holding_any(runs(reading, length), size, pack), hands
    aside = pack - players * size
    yield "set-dealt-out", comb(max(0, pack - 3), aside), comb(pack, aside)
    if "yaobao" in named and "bo" in named:
        yield "yaobao-meets-bo", *_meeting(named["yaobao"], named["bo"], players, size, pack)


def runs(reading: Reading, length: int) -> list[int]:
    """The ordinary runs. Where runs reach the ends of the suits, 千統 and 半豹 are among them."""
    kinds = ("shun", "qiantong", "banbao") if reading["run-ends"] == "full-chain" else ("shun",)
    return [p.cards.mask for p in plays(reading=reading) if p.kind in kinds and p.size == length]


def set_scores(players: int = 2, *, reading: Reading) -> dict[int, int]:
    """How many dealt hands of Watching the Tiger hold scoring sets worth each number of points.

    The sets are valued as under ``set-source=dealt``, with the reading's own rule on reuse.
    """
    scores: Counter[int] = Counter()
    for sets, hands in holdings(reading, check_players(rulebook(reading), players)).items():
        if hands:
            scores[sum(scored.points for scored in sets_counted(sets, reading))] += hands
    return dict(sorted(scores.items()))


def holdings(reading: Reading, size: int) -> dict[tuple[ScoringSet, ...], int]:
    """How many hands hold exactly each choice of scoring sets, by inclusion and exclusion."""
    sets = list(scoring_sets(reading=reading).values())
    choices = [c for count in range(len(sets) + 1) for c in combinations(sets, count)]
    unions = {c: reduce(or_, (scored.cards.mask for scored in c), 0) for c in choices}
    counts = {c: _holding_all(unions[c], size, len(rulebook(reading).pack)) for c in choices}
    for scored in sets:
        for choice in choices:
            if scored in choice:
                counts[tuple(s for s in choice if s != scored)] -= counts[choice]
    return counts


def holding_any(groups: Iterable[int], size: int, pack: int = len(PACK)) -> int:
    """How many hands hold at least one of these groups whole."""

    @cache
    def avoiding(lacks: frozenset[int], cards: int, size: int) -> int:
        """Ways to draw ``size`` of the undecided ``cards`` and complete none of ``lacks``."""
        if size < 0 or 0 in lacks:
            return 0
        if not lacks:
            return comb(cards, size)
        card = min(lacks) & -min(lacks)
        without = frozenset(lack for lack in lacks if not lack & card)
        with_it = frozenset(lack & ~card for lack in lacks)
        return avoiding(without, cards - 1, size) + avoiding(with_it, cards - 1, size - 1)

    return comb(pack, size) - avoiding(frozenset(groups), pack, size)


def _named(reading: Reading) -> dict[str, int]:
    pack = rulebook(reading).pack
    return {name: each.mask for name, each in named_groups(pack, reading).items() if each <= pack}


def _holding_all(cards: int, size: int, pack: int) -> int:
    fixed = cards.bit_count()
    return comb(pack - fixed, size - fixed) if fixed <= size else 0


def _overlap(sets: Iterable[ScoringSet]) -> bool:
    return any(first.cards & second.cards for first, second in combinations(sets, 2))


def _meeting(first: int, second: int, players: int, size: int, pack: int) -> tuple[int, int]:
    """The deals in which one player holds the first group and another the second, out of all."""
    hands = [comb(pack - seat * size, size) for seat in range(players)]
    if first & second:
        return 0, prod(hands)
    ways = _holding_all(first, size, pack - second.bit_count())
    ways *= _holding_all(second, size, pack - size)
    return players * (players - 1) * ways * prod(hands[2:]), prod(hands)
