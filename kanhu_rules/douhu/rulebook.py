"""A reading's clauses as tables, so that a move costs a look-up.

Nothing here states a rule. Each entry is filled from the clauses when it is first wanted, so an
evaluation consults only the cruxes that it uses. Cards and plays are bit masks, as in
``CardSet.mask``.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial, reduce
from operator import or_
from types import ModuleType

from kanhu_rules.cards import CARDS, CardSet, Suit
from kanhu_rules.clauses import Clause
from kanhu_rules.cruxes import CRUXES
from kanhu_rules.douhu.facts import ORDERED, TURNING_UP, Facts
from kanhu_rules.douhu.rules import course, dealing, ranking, rewards
from kanhu_rules.douhu.rules.plays import (
    Play,
    all_plays,
    baos,
    check_named_groups,
    groups,
    named_groups,
    runs,
)
from kanhu_rules.douhu.rules.sets import ScoringSet, set_reward, sets_counted
from kanhu_rules.mappings import LazyDict
from kanhu_rules.readings import Reading, require_reading

# A hand is looked up a suit at a time, which keeps each table to two thousand entries.
SUITS = CASH, STRINGS, MYRIADS = tuple(
    CardSet(card for card in CARDS if card.suit is suit).mask for suit in Suit
)
EVERY_CARD = sum(SUITS)

_SITUATIONS_KEPT = 2048


@dataclass(frozen=True, slots=True)
class Replies:
    """How a trick may be answered, given its lead and its best play."""

    #: The plays that would take it over, and those of them that have several cards.
    captors: tuple[int, ...]
    groups: tuple[int, ...]
    #: The cards that a reply must use if it can, and whether it must capture if it can.
    follow: int
    compulsory: bool
    #: Whether any one card will do, on the first time round.
    free: bool


@dataclass(frozen=True, slots=True)
class TrickReward:
    """What follows when a play wins a trick."""

    points: int
    #: What it earns instead if an opponent still holds something that beats it.
    outranked: int
    raids: bool


@dataclass(frozen=True, slots=True)
class Turns:
    """Whose turn it is, at a table of one size."""

    #: The seat that comes after each.
    successors: tuple[int, ...]
    goes_round: bool
    keeps_cards: bool
    #: Who leads next, by the winner and then by the leader.
    leaders: tuple[tuple[int, ...], ...]
    #: Whether the hand ends while that player has cards, and whether it does once they are gone.
    ends_early: bool
    ends: bool


class Rulebook:
    """The tables of one reading, for the plays that can be made from ``cards``."""

    def __init__(self, reading: Reading, cards: int = EVERY_CARD) -> None:
        self.reading = reading
        self.pack = dealing.pack(reading)
        self.cards = self.pack & CardSet.from_mask(cards)
        if len(reading) > len(CRUXES):
            check_named_groups(reading)
        #: The facts that a hypothesis asks for as play begins, and during it. If there are any,
        #: these tables speak for a trick alone, and :meth:`given` for each point in a hand.
        self.opening_facts = _asked(reading, _OPENING)
        self.facts = _asked(reading, _IN_PLAY)
        #: Whether a card may be turned up before any trick, and not just at the deal.
        self.turns_up_again = course.trick_vanguard.is_replaced(reading)
        if self.turns_up_again:
            self.facts |= {TURNING_UP}
        #: Whether the order of the camp can change anything.
        self.minds_order = not ORDERED.isdisjoint(self.facts | self.opening_facts)
        self._situations = LazyDict(self._situation, _SITUATIONS_KEPT)
        #: Whether each move must be put to ``may_play``, which as Pan has it forbids none.
        self.restricts = course.may_play.is_replaced(reading)
        vanguards = dealing.turn_up, dealing.forced_card, course.trick_vanguard
        self.turns_up_as_usual = not any(clause.is_replaced(reading) for clause in vanguards)

        self.hand_sizes: dict[int, int] = LazyDict(lambda n: dealing.hand_size(n, reading))
        #: Whether a reply takes a trick, by ``(beats the best play, beats the lead)``.
        self.takes: dict[tuple[bool, bool], bool] = LazyDict(
            lambda k: course.takes_trick(*k, reading)
        )
        self._cash, self._strings, self._myriads = (
            LazyDict(partial(self._groups_open, suit)) for suit in SUITS
        )
        #: For each play, those that beat it.
        self.beaters: dict[int, tuple[int, ...]] = LazyDict(self._beaters)
        self._open_move_tables()
        self._open_reward_tables()
        self._open_turn_tables()

    def _open_move_tables(self) -> None:
        reading = self.reading
        self.may_lead: dict[int, bool] = LazyDict(lambda m: course.may_lead(self.plays[m], reading))
        #: By the lead while it stands best, and afterwards by ``(lead, best)``.
        self.replies: dict[int | tuple[int, int], Replies] = LazyDict(self._replies)
        #: The sizes of a discard, by ``(lead, circled)``.
        self.discards: dict[tuple[int, bool], tuple[int, ...]] = LazyDict(
            lambda key: course.discard_sizes(self.plays[key[0]], key[1], reading)
        )

    def _open_reward_tables(self) -> None:
        reading = self.reading
        #: By ``(play, captured)``.
        self.trick_rewards: dict[tuple[int, bool], TrickReward] = LazyDict(self._trick_reward)
        #: What a winning play earns, by ``(play, captured, outranked)``, and a beaten one.
        self.winning_points: dict[tuple[int, bool, bool], int] = LazyDict(
            lambda key: rewards.winning_reward(self.plays[key[0]], key[1], key[2], reading)
        )
        self.beaten_points: dict[int, int] = LazyDict(
            lambda play: rewards.beaten_reward(self.plays[play], reading)
        )
        #: What a dealt hand and a won pile earn, by their :meth:`set_cards`.
        self.dealt_points: dict[int, int] = LazyDict(
            lambda cards: rewards.dealt_reward(self.sets_held(cards), reading)
        )
        self.final_points: dict[int, int] = LazyDict(
            lambda cards: rewards.final_reward(self.sets_held(cards), reading)
        )

    def _open_turn_tables(self) -> None:
        reading = self.reading
        #: By the number of players.
        self.first_leaders: dict[int, int] = LazyDict(lambda n: dealing.first_leader(n, reading))
        self.turns: dict[int, Turns] = LazyDict(self._turns)

    @cached_property
    def pack_cards(self) -> tuple[int, ...]:
        """Each card of the pack."""
        return singles(self.pack.mask)

    @cached_property
    def plays(self) -> dict[int, Play]:
        """Every play, the singles first."""
        return {play.cards.mask: play for play in all_plays(self.cards, self.reading)}

    @cached_property
    def sets(self) -> dict[str, ScoringSet]:
        """The scoring sets by name, in Pan's order."""
        return {
            name: ScoringSet(name, cards, points)
            for name, cards in named_groups(self.cards, self.reading).items()
            if cards <= self.cards and (points := set_reward(name, self.reading)) is not None
        }

    @cached_property
    def _set_masks(self) -> tuple[int, ...]:
        return tuple(scored.cards.mask for scored in self.sets.values())

    @cached_property
    def leads(self) -> frozenset[int]:
        """The plays that may be led."""
        return frozenset(filter(self.may_lead.__getitem__, self.plays))

    @cached_property
    def goes_round(self) -> bool:
        return course.goes_round(self.reading)

    @cached_property
    def kept(self) -> str:
        """``none``, ``winning`` or ``all``: the cards of a trick that go to its winner's pile."""
        return course.cards_kept(self.reading)

    @cached_property
    def pays_for_deal(self) -> bool:
        """Whether any hand can earn before play."""
        pays = self.dealt_points.__getitem__
        own = rewards.dealt_reward.is_replaced(self.reading) or sets_counted.is_replaced(
            self.reading
        )
        return own or any(map(pays, self._set_masks))

    def given(self, facts: Facts) -> Rulebook:
        """The tables at a point in a hand."""
        return self._situations[facts] if facts else self

    def within(self, *hands: int) -> Rulebook:
        """New tables, for only those of its plays that one of these hands holds."""
        book = Rulebook(self.reading, sum(hands))
        book.plays = {m: play for m, play in self.plays.items() for h in hands if m & h == m}
        book.sets = self.sets
        return book

    def leads_in(self, hand: int) -> tuple[int, ...]:
        """The plays that a hand could lead: its singles, then its groups."""
        myriads, strings, cash = hand & MYRIADS, hand & STRINGS, hand & CASH
        leads = SINGLES[myriads] + SINGLES[strings] + SINGLES[cash]
        if never_led := self._never_led:
            leads = singles(hand & ~never_led)
        held = self._myriads[myriads] & self._strings[strings] & self._cash[cash]
        while held:
            first = held & -held
            if self.may_lead[group := self._groups[first.bit_length() - 1]]:
                leads += (group,)
            held ^= first
        return leads

    def grouped(self, hand: int) -> int:
        """The cards of all the groups that a hand holds."""
        return reduce(or_, (group for group in self._groups if group & hand == group), 0)

    def replies_to(self, lead: int, best: int) -> Replies:
        """How a trick may be answered."""
        return self.replies[lead if lead == best else (lead, best)]

    def captures(self, lead: int, best: int, reply: int) -> bool:
        """Whether a reply takes over a trick."""
        beats_best, beats_lead = reply in self.beaters[best], reply in self.beaters[lead]
        return reply in self.plays and self.takes[beats_best, beats_lead]

    def set_cards(self, cards: int) -> int:
        """The cards of the scoring sets that these hold whole."""
        held = 0
        for mask in self._set_masks:
            if cards & mask == mask:
                held |= mask
        return held

    def sets_held(self, cards: int) -> tuple[ScoringSet, ...]:
        """The scoring sets that these cards hold whole."""
        return tuple([s for s in self.sets.values() if not s.cards.mask & ~cards])

    @cached_property
    def _groups(self) -> tuple[int, ...]:
        return tuple(play for play in self.plays if play.bit_count() > 1)

    @cached_property
    def _never_led(self) -> int:
        return sum(card for card in singles(self.cards.mask) if not self.may_lead[card])

    def _groups_open(self, suit: int, held: int) -> int:
        """A bit for each group whose cards in this suit are all held."""
        return sum(1 << i for i, group in enumerate(self._groups) if not group & suit & ~held)

    def _turns(self, players: int) -> Turns:
        reading, seats = self.reading, range(players)
        order = course.turn_order(players, reading)
        return Turns(
            successors=tuple(order[(order.index(seat) + 1) % players] for seat in seats),
            goes_round=self.goes_round,
            keeps_cards=self.kept != "none",
            leaders=tuple(
                tuple(course.next_leader(winner, leader, players, reading) for leader in seats)
                for winner in seats
            ),
            ends_early=course.hand_ends(False, reading),
            ends=course.hand_ends(True, reading),
        )

    def _beaters(self, mask: int) -> tuple[int, ...]:
        target, reading = self.plays[mask], self.reading
        return tuple([m for m, play in self.plays.items() if ranking.beats(play, target, reading)])

    def _replies(self, key: int | tuple[int, int]) -> Replies:
        lead, best = (key, key) if isinstance(key, int) else key
        hopeful = {*self.beaters[best], *self.beaters[lead]}
        tried = self.plays if self.takes[False, False] else filter(hopeful.__contains__, self.plays)
        captors = tuple([reply for reply in tried if self.captures(lead, best, reply)])
        follow = course.must_follow(self.plays[lead], self.reading).mask
        compulsory = course.must_beat(self.plays[lead], self.plays[best], self.reading)
        bound = follow or compulsory or self.restricts
        free = not bound and self.discards[lead, False] == (1,)
        groups = tuple([reply for reply in captors if reply.bit_count() > 1])
        return Replies(captors, groups, follow, compulsory, free)

    def _trick_reward(self, key: tuple[int, bool]) -> TrickReward:
        play, captured = key
        points, outranked = (self.winning_points[play, captured, each] for each in (False, True))
        return TrickReward(points, outranked, course.raids(self.plays[play], self.reading))

    def _situation(self, facts: Facts) -> Rulebook:
        book = object.__new__(Rulebook)
        # Which plays there are never depends on facts, so that is worked out once for all.
        shared = {name: getattr(self, name) for name in ("plays", "sets", "_set_masks", "_groups")}
        own = {k: v for k, v in self.__dict__.items() if k not in ("leads", "_never_led")}
        book.__dict__.update(own, **shared, reading=self.reading._given(facts))
        # So is any table whose clauses take none.
        taking = _taking_facts(self.reading)
        if not taking.isdisjoint(_RANKING):
            book.beaters = LazyDict(book._beaters)
        if not taking <= _REWARDS | _TURNS:
            book._open_move_tables()
        if not taking.isdisjoint(_REWARDS):
            book._open_reward_tables()
        if not taking.isdisjoint(_TURNS):
            book._open_turn_tables()
        return book

    def __reduce__(self) -> tuple[Callable[[Reading], Rulebook], tuple[Reading]]:
        return rulebook, (self.reading,)


def rulebook(reading: Reading, cards: int = EVERY_CARD) -> Rulebook:
    """The tables of a reading, made once. They cover at least these cards."""
    require_reading(reading)
    if reading._shares_tables:
        return _shared(reading)
    # A hypothesis may count on being shown the whole pack.
    whole = any(clause.is_replaced(reading) for clause in (runs, baos, named_groups, groups))
    return Rulebook(reading, EVERY_CARD if whole else cards)


@lru_cache(maxsize=256)
def _shared(reading: Reading) -> Rulebook:
    return Rulebook(reading._given({}))


def _clauses(*modules: ModuleType) -> frozenset[str]:
    return frozenset(c.name for m in modules for c in vars(m).values() if isinstance(c, Clause))


_OPENING = frozenset({dealing.first_leader.name, rewards.dealt_reward.name})
_RANKING = _clauses(ranking)
_REWARDS = _clauses(rewards) | {course.raids.name}
_TURNS = frozenset({dealing.first_leader.name, course.next_leader.name, course.hand_ends.name})
_IN_PLAY = _clauses(ranking, course, rewards) - _OPENING


def _asked(reading: Reading, clauses: frozenset[str]) -> frozenset[str]:
    chains = (chain for name, chain in reading._replacements.items() if name in clauses)
    return frozenset(fact for chain in chains for each in chain for fact in each.facts)


def _taking_facts(reading: Reading) -> set[str]:
    chains = reading._replacements.items()
    return {name for name, chain in chains if any(each.facts for each in chain)}


def suit_of(single: int) -> int:
    """All the cards of this card's suit."""
    return next(suit for suit in SUITS if suit & single)


def _holdings(suit: int) -> dict[int, tuple[int, ...]]:
    """Each holding in a suit, with its cards one by one."""
    holdings: dict[int, tuple[int, ...]] = {0: ()}
    for card in CardSet.from_mask(suit):
        bit = 1 << card.index
        holdings |= {held | bit: (*cards, bit) for held, cards in holdings.items()}
    return holdings


SINGLES = _holdings(MYRIADS) | _holdings(STRINGS) | _holdings(CASH)


def singles(cards: int) -> tuple[int, ...]:
    """Each card of a group alone."""
    return SINGLES[cards & MYRIADS] + SINGLES[cards & STRINGS] + SINGLES[cards & CASH]
