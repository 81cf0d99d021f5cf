"""The words for the plays of 看虎: which cards make one, and which may be led."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, Self

from kanhu_edition.claims.checks.domains import PLACES, Domain, Instance, Scope, observed, word
from kanhu_edition.claims.checks.staging import Case, Cast, Played, if_changed, met, takes_facts
from kanhu_rules import CardSet, Reading
from kanhu_rules.cards import CARDS, Suit, numbered
from kanhu_rules.douhu import Play
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.rules.course import may_lead, may_play
from kanhu_rules.douhu.rules.plays import SOURCES
from kanhu_rules.study.positions import Position
from kanhu_rules.wording import Name, Wording

__all__ = [
    *("SINGLE", "RUN", "LEOPARD", "THOUSANDS_COMMAND", "HALF_LEOPARD", "YOUNG_LEOPARD", "BO"),
    *("PANGOLIN", "POVERTY", "TIGER", "CARRIAGE", "NINE_LEOPARD", "WEALTH", "HERO"),
    *("SPECIAL_RUNS", "ANY_RUN", "ANY_LEOPARD", "UNRANKED_SETS", "CASH", "STRINGS", "MYRIADS"),
    *("each_card", "group", "leads", "plays", "sequences", "threes_alike"),
]

SINGLE, RUN, LEOPARD = map(Name, ("single", "shun", "bao"))
SPECIAL_RUNS = THOUSANDS_COMMAND, HALF_LEOPARD = Name("qiantong"), Name("banbao")
YOUNG_LEOPARD, BO, NINE_LEOPARD, HERO = map(Name, ("yaobao", "bo", "jiubao", "xiong"))
UNRANKED_SETS = PANGOLIN, POVERTY, TIGER, CARRIAGE, WEALTH = tuple(
    map(Name, ("chuanshanjia", "qiong", "hu", "jia", "fu"))
)
ANY_RUN, ANY_LEOPARD = (RUN, *SPECIAL_RUNS), (LEOPARD, YOUNG_LEOPARD)
CASH, STRINGS, MYRIADS = Suit

#: One of those names, a play's cards, or several of either. An empty tuple stands for any play.
Kinds = str | tuple["Kinds", ...]


class Group(NamedTuple):
    """A play as a statement speaks of it.

    Whether it is a single, a run or a Leopard is read from its cards, whatever the rules make of
    them. Only the name of a named group, and its size, are the reading's.
    """

    cards: CardSet
    kinds: frozenset[str]
    size: int
    #: The suit of all its cards, if they have but one.
    suit: Suit | None
    #: Its highest number, counting Empty as -1, Half Cash as 0 and the Thousand as 10.
    number: int

    def is_a(self, *kinds: Kinds) -> bool:
        names, masks = _sorted_out(kinds)
        return not (names or masks) or self.cards.mask in masks or not names.isdisjoint(self.kinds)

    def localised(self, wording: Wording) -> str:
        return self.cards.localised(wording)


@cache
def _sorted_out(kinds: Kinds) -> tuple[frozenset[str], frozenset[int]]:
    if isinstance(kinds, Name) or kinds in SOURCES:
        return frozenset([str(kinds)]), frozenset()
    if isinstance(kinds, str):
        return frozenset(), frozenset([CardSet(kinds).mask])
    names, masks = zip(*map(_sorted_out, kinds), strict=True) if kinds else ((), ())
    return frozenset[str]().union(*names), frozenset[int]().union(*masks)


def _shape(cards: CardSet) -> Name | None:
    numerals = sorted(card.numeral or 0 for card in cards)
    if len(cards) == 1:
        return SINGLE
    if len(cards) < 3 or not numerals[0]:
        return None
    if numerals[0] == numerals[-1]:
        return LEOPARD
    in_one_suit = len({card.suit for card in cards}) == 1
    return RUN if in_one_suit and numerals[-1] - numerals[0] == len(cards) - 1 else None


@lru_cache(maxsize=4096)
def _group(play: Play) -> Group:
    cards, suits = play.cards, {card.suit for card in play.cards}
    kinds = {_shape(cards), None if play.name in (SINGLE, RUN, LEOPARD) else play.name}
    number = max(PLACES[card] for card in cards)
    suit = suits.pop() if len(suits) == 1 else None
    return Group(cards, frozenset(filter(None, kinds)), play.size, suit, number)


@lru_cache(maxsize=64)
def groups_by_mask(reading: Reading) -> Mapping[int, Group]:
    """The plays of one reading."""
    return {mask: _group(play) for mask, play in rulebook(reading).plays.items()}


def known(reading: Reading, *kinds: Kinds) -> tuple[Group, ...]:
    """The plays of these kinds, the smallest first."""
    return reading._evaluate(_of_kinds, kinds)


def _of_kinds(kinds: Kinds, reading: Reading) -> tuple[Group, ...]:
    every = _every(reading) if reading._shares_tables else reading._evaluate(_every)
    return tuple(group for group in every if group.is_a(kinds))


@lru_cache(maxsize=64)
def _every(reading: Reading) -> tuple[Group, ...]:
    found = map(_group, rulebook(reading).plays.values())
    return tuple(sorted(found, key=lambda group: (group.size, group.cards.mask)))


def play_of(cards: CardSet, reading: Reading) -> Play | None:
    """What the rules make of these cards."""
    return reading._evaluate(_play_of, cards.mask)


def _play_of(mask: int, reading: Reading) -> Play | None:
    return rulebook(reading, mask).plays.get(mask)


@dataclass(eq=False)
class Grouping(Instance):
    """Some cards, and what the rules make of them."""

    unit = "group"
    cards: CardSet

    @property
    def size(self) -> int:
        return len(self.cards)

    @property
    def shape(self) -> Name | None:
        """``SINGLE``, ``RUN`` or ``LEOPARD``, if the cards have that look."""
        return _shape(self.cards)

    @property
    def numerals(self) -> set[int | None]:
        """The numbers on the cards; ``None`` for a card that has none."""
        return {card.numeral for card in self.cards}

    @property
    def is_consecutive(self) -> bool:
        """Whether the cards are neighbours in one suit, counting those that have no number."""
        places = [PLACES[card] for card in self.cards]
        in_one_suit = len({card.suit for card in self.cards}) == 1
        return in_one_suit and max(places) - min(places) == len(places) - 1

    @observed
    def is_play(self) -> bool:
        return play_of(self.cards, self.reading) is not None

    @observed
    def kind(self) -> Name | None:
        """How it fights."""
        play = play_of(self.cards, self.reading)
        return Name(play.kind) if play else None

    @observed
    def name(self) -> Name | None:
        play = play_of(self.cards, self.reading)
        return Name(play.name) if play else None

    @observed
    def called(self) -> int | None:
        """The number that a Leopard goes by."""
        play = play_of(self.cards, self.reading)
        return play.rank if play else None

    @property
    def position(self) -> Position | None:
        return if_changed(Position("trick", (str(self.cards),)), self.reading)


@dataclass(eq=False)
class Lead(Case):
    """A play in the hand of the player who is to lead."""

    unit = "lead"
    play: Group

    @observed
    def allowed(self) -> bool:
        play, told = play_of(self.play.cards, self.reading), self.told
        return bool(play and may_lead(play, told) and may_play(play.cards, None, told))

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        for turn in hand.turns:
            for group in () if turn.state.trick else held(reading, turn.hand):
                if not turn.state.vanguard & ~group.cards.mask:
                    yield cls(reading, turn.where, group)

    @property
    def cast(self) -> Cast:
        return Cast((self.play.cards.mask,), stops=True)

    @property
    def position(self) -> Position | None:
        return self.judged_alone(self.play.cards)


def held(reading: Reading, hand: int) -> list[Group]:
    """The plays that a hand holds."""
    return [group for mask, group in groups_by_mask(reading).items() if hand & mask == mask]


@word
def group(scope: Scope, cards: str | CardSet) -> Grouping:
    """These cards: whether they make a play (``is_play``), and its ``kind`` and ``name``."""
    return Grouping(scope.reading, CardSet(cards))


@word
def each_card(scope: Scope) -> Domain[Grouping]:
    """Each card of the three games, as a ``group`` of one."""
    return Domain((Grouping(scope.reading, CardSet([card])) for card in CARDS), exhaustive=True)


@word
def plays(scope: Scope, *kinds: Kinds) -> Domain[Grouping]:
    """Each ``group`` that is a play, or a play of these kinds. No other cards are one."""
    found = (Grouping(scope.reading, each.cards) for each in known(scope.reading, *kinds))
    return Domain(found, exhaustive=True)


@word
def sequences(scope: Scope, *sizes: int) -> Domain[Grouping]:
    """Each ``group`` of so many cards of one suit with consecutive numbers."""
    found = (
        Grouping(scope.reading, CardSet(numbered(low + n, suit) for n in range(size)))
        for size in sizes
        for suit in Suit
        for low in range(1, 11 - size)
    )
    return Domain(found, exhaustive=True)


@word
def threes_alike(scope: Scope) -> Domain[Grouping]:
    """The ``group`` of the three cards of each number, from one to nine."""
    threes = (CardSet(numbered(number, suit) for suit in Suit) for number in range(1, 10))
    return Domain((Grouping(scope.reading, cards) for cards in threes), exhaustive=True)


@word
def leads(scope: Scope, *kinds: Kinds) -> Domain[Lead]:
    """Each ``play`` of these kinds as a lead, and whether that is ``allowed``."""
    reading = scope.reading
    listed = (Lead(reading, None, play) for play in known(reading, *kinds))
    in_play = takes_facts(reading, may_lead, may_play)
    return met(scope, Lead, listed, lambda lead: lead.play.is_a(*kinds), lambda _: in_play)
