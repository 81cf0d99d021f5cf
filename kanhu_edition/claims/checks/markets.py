"""The words for the cards of the drawing games, their markets, and the meeting of two markets."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import islice, product

from kanhu_edition.claims.checks.domains import Domain, Instance, Scope, observed, replaced, word
from kanhu_edition.claims.checks.draws import (
    Cards,
    Dealer,
    command,
    draws,
    height,
    is_greater,
    telling,
)
from kanhu_rules import KanhuError, Reading
from kanhu_rules.cards import CARDS, HALF_CASH, Card, CardSet, parse_card
from kanhu_rules.cards.pack import NUMERALS
from kanhu_rules.chezhang import Market, layout
from kanhu_rules.chezhang.rulebook import mask_of, rulebook
from kanhu_rules.chezhang.rules import counting, drinking, ranking
from kanhu_rules.counts import Count
from kanhu_rules.study.positions import Position

__all__ = ["drawing_card", "drawing_cards", "drawing_pack", "market_of", "markets", "meetings"]

_PADDINGS_TRIED, _PADDINGS_KEPT = 400, 12


@dataclass(eq=False)
class DrawingPack(Instance):
    unit = "drawing-pack"

    @observed
    def size(self) -> int:
        return len(rulebook(self.reading).pack)

    @property
    def position(self) -> Position | None:
        cards = (DrawingCard(self.reading, card) for card in CARDS if not card.numeral)
        return next(filter(None, (card.position for card in cards)), None)


@dataclass(eq=False)
class DrawingCard(Instance):
    unit = "drawing-card"
    card: Card

    @property
    def name(self) -> str:
        return self.card.name

    @property
    def numeral(self) -> int | None:
        return self.card.numeral

    @observed
    def in_pack(self) -> bool:
        return self.card in rulebook(self.reading).pack

    @observed
    def in_draw_three(self) -> bool:
        return self.card in drinking.pack(self.reading)

    @observed
    def flower(self) -> bool:
        return counting.is_flower(self.card, self.reading)

    @observed
    def values(self) -> tuple[Count, ...]:
        return tuple(sorted(counting.card_values(self.card, self.reading)))

    @cached_property
    def face(self) -> tuple[Count, ...]:
        """What Pan says that it counts. He gives no value for Half Cash."""
        if self.card is HALF_CASH:
            return self.values
        return (self.numeral,) if self.numeral and not self.flower else (0, 1)

    @property
    def position(self) -> Position | None:
        plain = [card for card in CARDS if card.numeral and card is not self.card]
        threes = [command("three", (self.card, plain[0], other)) for other in plain[1:10]]
        fives = [command("five", (self.card, *plain[at : at + 16 : 4])) for at in range(9)]
        return telling(self.reading, [*threes, *fives])


_card = lru_cache(maxsize=512)(DrawingCard)


@dataclass(eq=False)
class Group(Instance):
    """Some cards in order, and what can be said of them before they are counted."""

    cards: Cards

    def holds(self, cards: str) -> bool:
        """Whether it has any of these."""
        return bool(self._mask & _mask(cards))

    def is_greater_than(self, other: Group) -> bool:
        """In total and in its highest card, and card for card no lower in suit or numeral."""
        return is_greater(self.cards, other.cards)

    @cached_property
    def numerals(self) -> tuple[int | None, ...]:
        return tuple([card.numeral for card in self.cards])

    @property
    def numbered(self) -> bool:
        """Whether every card has a numeral."""
        return None not in self.numerals

    @property
    def highest(self) -> str:
        """The name of its highest card, by suit and then by numeral."""
        return max(self.cards, key=height).name

    @cached_property
    def height(self) -> tuple[int, int]:
        """That card's place in the pack, to compare with another's."""
        return max(map(height, self.cards))

    @cached_property
    def sums(self) -> set[Count]:
        """What its numerals add up to, with one or nothing for each flower."""
        faces = (_card(self.reading, card).face for card in self.cards)
        return set(map(sum, product(*faces)))

    @observed
    def flowers(self) -> int:
        return len(counting.flowers_in(self.cards, self.reading))

    @cached_property
    def _mask(self) -> int:
        return mask_of(self.cards)


@dataclass(eq=False)
class Counted(Group):
    unit = "market"

    def against(self, other: Counted, game: str = "chewu") -> Meeting:
        """Their meeting as markets, or with ``"chesan"`` as hands of 扯三張."""
        return {"chewu": Meeting, "chesan": Bout}[game](self.reading, self.cards, other.cards)

    def is_level_with(self, other: Counted) -> bool:
        """Whether they have the same points, and have some."""
        return self.points == other.points != 0

    @cached_property
    def units(self) -> tuple[Count, ...]:
        """Its :attr:`sums` with the tens cast out, the least first."""
        return tuple(sorted({total % 10 for total in self.sums}))

    @cached_property
    def row(self) -> str:
        """As Pan's table of nines would write it."""
        signs = [NUMERALS[numeral - 1] for numeral in self.numerals if numeral]
        for card in (_card(self.reading, card) for card in self.cards if not card.numeral):
            is_plain = card.card is HALF_CASH and not card.flower
            signs.append(("一" if card.values == (1,) else "半") if is_plain else "花")
        return "".join(sorted(signs, key=f"花半{NUMERALS}".index))

    @observed
    def market(self) -> Market:
        return _market(self.cards, self.reading)

    @observed
    def flowers(self) -> int:
        return self.market.flowers

    @observed
    def total(self) -> Count:
        return self.market.total

    @observed
    def points(self) -> Count:
        return self.market.points

    @observed
    def bust(self) -> bool:
        return self.market.bust

    @observed
    def stake(self) -> int:
        return self.market.stake

    @observed
    def counts(self) -> tuple[Count, ...]:
        """Every number of points that its holder could take."""
        return tuple(sorted(rulebook(self.reading).counts[None][self._mask]))

    @observed
    def makes_nine(self) -> bool:
        return 9 in self.counts

    @observed
    def makes_eight(self) -> bool:
        return 8 in self.counts

    @property
    def position(self) -> Position | None:
        alone = [command("three", self.cards)] * (len(self.cards) == 3)
        hand = _padded(self.cards, Dealer(rulebook(self.reading).pack).others(self.cards))
        tables = islice(_tables(self.reading, self.cards), _PADDINGS_KEPT)
        return telling(self.reading, [*alone, *tables, command("five", hand)])


@dataclass(eq=False)
class Meeting(Instance):
    """Each direction is observed apart, since a hypothesis may let both sides win."""

    unit = "meeting"
    cards: Cards
    other: Cards

    @observed
    def wins(self) -> bool:
        return self._beats(self.cards, self.other)

    @observed
    def loses(self) -> bool:
        return self._beats(self.other, self.cards)

    @property
    def position(self) -> Position | None:
        tables = islice(_tables(self.reading, self.cards, self.other), _PADDINGS_KEPT)
        # Three cards that are a pattern by themselves meet only in 扯三張.
        return telling(self.reading, [*tables, self._round])

    @property
    def _round(self) -> Position:
        return command("settle", self.cards, self.other, game="chesan")

    def _beats(self, cards: Cards, other: Cards) -> bool:
        return ranking.beats(self._market(cards), self._market(other), self.reading)

    def _market(self, cards: Cards) -> Market:
        return self.reading._evaluate(_market, cards)


@dataclass(eq=False)
class Bout(Meeting):
    unit = "bout"

    @property
    def position(self) -> Position | None:
        return telling(self.reading, [self._round])

    def _beats(self, cards: Cards, other: Cards) -> bool:
        return drinking.beats(self._market(cards), self._market(other), self.reading)


@word
def drawing_pack(scope: Scope) -> DrawingPack:
    """The pack of 扯五章, with its ``size``."""
    return DrawingPack(scope.reading)


@word
def drawing_cards(scope: Scope) -> Domain[DrawingCard]:
    """Each card: whether ``in_pack``, ``in_draw_three`` or a ``flower``, and its ``values``."""
    return Domain((DrawingCard(scope.reading, card) for card in CARDS), exhaustive=True)


@word
def drawing_card(scope: Scope, name: str) -> DrawingCard:
    """One of ``drawing_cards``."""
    return DrawingCard(scope.reading, parse_card(name))


@word
def markets(scope: Scope, size: int | None = None, game: str = "chewu") -> Domain[Counted]:
    """Each market, or each of a size: its ``points``, ``flowers``, ``bust`` and ``stake``."""
    sample = draws(scope, game=game)
    sees_suits = replaced(scope.reading, counting.totals, counting.market_stake)
    is_whole = scope.is_one_reading or sees_suits
    every = sample.markets if is_whole else sample.market_shapes
    found = (counted(scope, cards) for cards in every if size in (None, len(cards)))
    return Domain(found, exhaustive=is_whole)


@word
def market_of(scope: Scope, cards: str) -> Counted:
    """One of ``markets``."""
    return counted(scope, rulebook(scope.reading).read(cards))


@word
def meetings(
    scope: Scope, size: int | None = None, game: str = "chewu"
) -> Domain[tuple[Counted, Counted]]:
    """Pairs of markets, in both orders. ``first.against(second)`` ``wins`` or ``loses``."""
    pairs = draws(scope, ranking.beats, drinking.beats, game=game).meetings
    sides = (
        (counted(scope, one), counted(scope, other))
        for one, other in pairs
        if size is None or size == len(one) == len(other)
    )
    return Domain((pair for a, b in sides for pair in ((a, b), (b, a))), exhaustive=False)


@word
def counted(scope: Scope, cards: Cards) -> Counted:
    """The market, which is counted once for all the checks."""
    return Counted(scope.reading, cards)


@cache
def _mask(cards: str) -> int:
    return CardSet(cards).mask


def _market(cards: Cards, reading: Reading) -> Market:
    return rulebook(reading).markets[cards, None]


def _padded(market: Cards, rest: Cards) -> Cards:
    """Five cards, with the market where one of its size lies."""
    before = len(market) - 1
    return (*rest[:before], *market, *rest[before:])[:5]


def _tables(reading: Reading, cards: Cards, other: Cards = ()) -> Iterator[Position]:
    """Tables with no pattern at which the market meets the other, or else beats some market."""
    dealer = Dealer(rulebook(reading).pack)
    for _ in range(_PADDINGS_TRIED):
        rest = dealer.others(cards, other)
        hands = _padded(cards, rest), _padded(other, rest[5:]) if other else rest[5:10]
        with suppress(KanhuError):
            first, second = (layout(hand, reading=reading) for hand in hands)
            for ours, theirs in zip(first.markets, second.markets, strict=True):
                meets = theirs.cards == other if other else ranking.beats(ours, theirs, reading)
                if ours.cards == cards and meets and not (first.prizes or second.prizes):
                    yield command("settle", *hands, game="chewu")
