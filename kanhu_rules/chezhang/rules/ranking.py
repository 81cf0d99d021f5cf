"""The clauses of which of two markets, or two patterns, is the higher."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from kanhu_rules.cards import EMPTY, HALF_CASH, MYRIAD_MYRIAD, THOUSAND, Card
from kanhu_rules.chezhang.rules.citations import step
from kanhu_rules.chezhang.rules.counting import Market, flowers_in
from kanhu_rules.clauses import Clause, Ruling, chapter, ruled
from kanhu_rules.counts import Count
from kanhu_rules.errors import HypothesisError
from kanhu_rules.readings import Reading

clause = chapter("chewu", scope="two-seats")

_Side = TypeVar("_Side", "Market", "Showing")

#: Grounds of comparison in the order in which they are tried, each with the holder's measure.
Strength = Iterable[tuple[str, Count]]

_NAMED_RANKS = {EMPTY: -1, HALF_CASH: 0, THOUSAND: 10, MYRIAD_MYRIAD: 11}


@dataclass(frozen=True, slots=True)
class Showing:
    """A player's dearest pattern, of those that another's can annul."""

    pattern: str
    price: int
    cards: tuple[Card, ...]
    #: The sum of the layout's markets.
    total: Count


@clause(8, 6, 9, 10)
def beats(market: Market, other: Market, reading: Reading) -> Ruling[bool]:
    """Whether one market is higher than another: by points, then flowers, then size."""
    return higher(_market_strength(market, reading), _market_strength(other, reading))


@clause(27, 20, scope="table")
def pattern_beats(shown: Showing, other: Showing, reading: Reading) -> Ruling[bool]:
    """Whether one pattern annuls another: by price, then flowers and size as in a market."""
    return higher(_pattern_strength(shown, reading), _pattern_strength(other, reading))


def higher(first: Strength, second: Strength) -> Ruling[bool]:
    """Whether the first is the higher. The first ground on which the two differ decides."""
    for (ground, mine), (_, theirs) in zip(first, second, strict=False):
        if mine != theirs:
            return _decided(mine > theirs, ground)
    return ruled(False)


def winner_of(rule: Clause[Any, bool], first: _Side, second: _Side, reading: Reading) -> int | None:
    """0 if the first beats the second by this clause, 1 for the reverse, ``None`` for neither."""
    wins, loses = rule(first, second, reading), rule(second, first, reading)
    if wins and loses:
        *_, culprit = reading._replacements.get(rule.name) or reading._replacements[beats.name]
        raise culprit.fault(
            HypothesisError(
                "hypothesis.both-win",
                "{cards} and {other} each beat the other; return True for at most one of them",
                cards=first.cards,
                other=second.cards,
            )
        )
    return 0 if wins else 1 if loses else None


@cache
def _decided(wins: bool, ground: str) -> Ruling[bool]:
    return ruled(wins, step(f"by.{ground}"))


def _market_strength(market: Market, reading: Reading) -> Strength:
    yield "points", market.points
    yield "bust", not market.bust
    if not (market.bust and reading["bust-ties"] == "level"):
        yield from _flowers(market.cards, reading)
        yield _size(market.cards, market.total, reading)


def _pattern_strength(shown: Showing, reading: Reading) -> Strength:
    yield "price", shown.price
    yield from _flowers(shown.cards, reading)
    yield _size(shown.cards, shown.total, reading)


def _flowers(cards: tuple[Card, ...], reading: Reading) -> Iterator[tuple[str, int]]:
    flowers = flowers_in(cards, reading)
    yield "flower", bool(flowers)
    if not flowers:
        return
    if reading["wanwan-rank"] == "above-double":
        yield "wanwan", MYRIAD_MYRIAD in flowers
    if reading["flower-rank"] == "more-wins":
        yield "more-flowers", len(flowers)
    yield "wanwan", MYRIAD_MYRIAD in flowers


def _size(cards: tuple[Card, ...], total: Count, reading: Reading) -> tuple[str, Count]:
    size = reading["size"]
    if size == "total":
        return size, total
    # Opponents never hold the same card, so the highest on each side settles it.
    ranks = [(card.numeral or _NAMED_RANKS[card], card.suit) for card in cards]
    if size == "suit-first":
        return size, max(suit * 100 + rank for rank, suit in ranks)
    return size, max(rank * 100 + suit for rank, suit in ranks)
