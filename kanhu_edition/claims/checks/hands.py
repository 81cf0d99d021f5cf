"""The words for the deal of 看虎, its vanguard, and the course of a hand."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from random import Random
from typing import Self, TypeVar

from kanhu_edition.claims.checks.domains import Domain, Instance, Scope, observed, replaced, word
from kanhu_edition.claims.checks.plays import Group, Kinds, groups_by_mask, known
from kanhu_edition.claims.checks.staging import (
    WITH_CAMP,
    Case,
    Cast,
    Finished,
    Moment,
    Played,
    cards_of,
    hand_size,
    if_changed,
    in_order,
    seated,
    solved,
    some_forms,
    staged,
    table_sizes,
    takes_facts,
    whole_hands,
)
from kanhu_rules import CardSet, Reading
from kanhu_rules.cards import CARDS, Card
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.deal import HAND_SIZES
from kanhu_rules.douhu.game import just_turned
from kanhu_rules.douhu.rulebook import SUITS, rulebook, singles, suit_of
from kanhu_rules.douhu.rules import course
from kanhu_rules.douhu.rules.dealing import first_leader, turn_up
from kanhu_rules.douhu.state import OVER, State, leader_of, start
from kanhu_rules.study.positions import Position
from kanhu_rules.study.simulating.sampling import shuffled
from kanhu_rules.wording import Seat

__all__ = ["first_leads", "played_tricks", "replies", "seatings", "shuffles", "vanguard_leads"]

_Case = TypeVar("_Case", bound=Case)

_SHUFFLES = 40


@dataclass(eq=False)
class Seating(Instance):
    """So many players, and what they are dealt."""

    unit = "seating"
    players: int

    @observed
    def hand(self) -> int:
        return hand_size(rulebook(self.reading, 0), self.players)

    @observed
    def camp(self) -> int:
        return len(rulebook(self.reading, 0).pack) - self.players * self.hand

    @property
    def can_play(self) -> bool:
        return self.hand > 0

    @observed
    def has_vanguard(self) -> bool:
        """Whether one is turned up in any of some seeded deals."""
        seeds = range(_SHUFFLES if self.can_play else 0)
        deals = (Deal.random(self.players, seed=n, reading=self.reading) for n in seeds)
        if not course.trick_vanguard.is_replaced(self.reading):
            return any(deal.vanguard for deal in deals)
        # It may be turned up as the first trick begins, or there be put away again.
        rules = rulebook(self.reading)
        turned = [(deal.vanguard, start(rules, deal)[0].vanguard) for deal in deals]
        return any(led for _, led in turned) and all(led for dealt, led in turned if dealt)

    @property
    def position(self) -> Position | None:
        cards, players = [str(card) for card in rulebook(self.reading).pack], self.players
        if 0 < self.hand < HAND_SIZES.get(players, 0):
            # One card more is refused.
            hands = (cards[seat::players][: self.hand + 1] for seat in range(players))
            return Position("solve", tuple(map(" ".join, hands)))
        return if_changed(Position("trick", tuple(cards[:players])), self.reading)


@dataclass(eq=False)
class Shuffle(Instance):
    """A full deal, with the cards in the order in which they fell."""

    unit = "shuffle"
    hands: tuple[tuple[Card, ...], ...]
    camp: tuple[Card, ...]

    @cached_property
    def leaders_hand(self) -> CardSet:
        vanguard = turn_up(self.hands, self.camp, self.reading)
        deal = Deal(tuple(map(CardSet, self.hands)), CardSet(self.camp), vanguard)
        return deal.hands[leader_of(rulebook(self.reading), deal)]

    @property
    def vanguards(self) -> CardSet | None:
        """The cards that are turned up as each card of a hand takes each place in the order."""
        orders = (
            tuple(hand[cut:] + hand[:cut] for hand in self.hands)
            for cut in range(len(self.hands[0]))
        )
        return CardSet(filter(None, set(map(self._vanguard, orders)))) or None

    def _vanguard(self, hands: tuple[tuple[Card, ...], ...]) -> Card | None:
        dealt = turn_up(hands, self.camp, self.reading)
        if not course.trick_vanguard.is_replaced(self.reading):
            return dealt
        deal = Deal(tuple(map(CardSet, hands)), CardSet(self.camp), dealt, self.camp)
        return _turned_up(start(rulebook(self.reading), deal)[0])


@dataclass(eq=False)
class VanguardLead(Instance):
    """The first leader holds a ``play``, one of whose cards is the vanguard, and one card more."""

    unit = "vanguard"
    play: Group
    vanguard: Card
    players: int

    @observed
    def occurs(self) -> bool:
        return self._moment is not None

    @observed
    def may_lead_it(self) -> bool:
        return self.play.cards.mask in self._legal

    @observed
    def may_go_alone(self) -> bool:
        return 1 << self.vanguard.index in self._legal

    @observed
    def may_stay_back(self) -> bool:
        return any(self.vanguard not in cards_of(lead) for lead in self._legal)

    @property
    def position(self) -> Position | None:
        deals = [moment.where.deal for moment in map(self._dealt, range(24)) if moment]
        return next((position for position, _ in solved(self.reading, deals)), None)

    @property
    def _legal(self) -> list[int]:
        return list(self._moment.legal) if self._moment else []

    @cached_property
    def _moment(self) -> Moment | None:
        return self._dealt(0)

    def _dealt(self, seed: int) -> Moment | None:
        pack, play = rulebook(self.reading, 0).pack.mask, self.play.cards.mask
        card, size = 1 << self.vanguard.index, play.bit_count() + 1
        spare = shuffled(singles(pack & ~play), Random(f"{play} {card} {seed}"))
        others = [sum(spare[1 + n * size :][:size]) for n in range(self.players - 1)]
        hands = [play | spare[0], *others]
        # Of all the plays, only the leader's matter here.
        rules = rulebook(self.reading, hands[0])
        if not (found := seated(rules, hands, 0, card)):
            return None
        first = start(rules, found[0])[0]
        if rules.turns_up_again and _turned_up(first) is not self.vanguard:
            return None
        return Moment(rules, found[0], (), first)


@dataclass(eq=False)
class FirstLead(Case):
    """The start of a hand."""

    unit = "first-lead"
    leader: Seat

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        yield cls(reading, hand.turns[0].where, Seat(hand.first.turn))

    @property
    def by_first_seat(self) -> bool:
        return self.leader == 0

    @property
    def hands_are_even(self) -> bool:
        assert self.where
        first = start(rulebook(self.reading), self.where.deal)[0]
        return len({hand.bit_count() for hand in first.hands}) == 1

    @property
    def keeps_vanguard(self) -> bool:
        """Whether the first trick has the deal's vanguard, or like the deal has none."""
        assert self.where
        rules, deal = rulebook(self.reading), self.where.deal
        return not rules.turns_up_again or _turned_up(start(rules, deal)[0]) is deal.vanguard

    @property
    def cast(self) -> Cast:
        assert self.where
        held = self.where.deal.hands[self.leader].mask
        return Cast((held & -held,))


@dataclass(eq=False)
class Reply(Case):
    """A player's turn to answer a trick."""

    unit = "reply"
    moment: Moment
    lead: Group
    best: CardSet
    #: Whether it is the player's first turn in this trick.
    is_first: bool

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        groups = groups_by_mask(reading)
        for moment in hand.turns:
            if trick := moment.state.trick:
                lead, best = groups[trick.lead], cards_of(trick.best)
                yield cls(reading, moment.where, moment, lead, best, not trick.circled)

    @property
    def hand(self) -> CardSet:
        return cards_of(self.moment.hand)

    @property
    def could_take(self) -> bool:
        return bool(self.moment.captors)

    @property
    def could_follow(self) -> bool:
        """Whether the hand has the suit that was led."""
        return self.lead.suit is not None and bool(self.hand.mask & self._suit)

    @property
    def could_discard_in_suit(self) -> bool:
        """Whether the hand has cards to discard even if it has to follow suit."""
        in_suit = self.hand.mask & self._suit if self.lead.suit is not None else 0
        return any(not move & ~in_suit or not in_suit & ~move for move in self._discards)

    @property
    def could_leave_suit(self) -> bool:
        return any(not move & self._suit for move in self._discards)

    @property
    def may_pass(self) -> bool:
        return 0 in self._legal

    @property
    def may_discard(self) -> bool:
        return not self._legal.isdisjoint(self._discards)

    @property
    def may_leave_suit(self) -> bool:
        return any(not move & self._suit and move in self._legal for move in self._discards)

    @property
    def odd_discard(self) -> CardSet | None:
        """A discard that is allowed, though it has more or fewer cards than the lead."""
        odd = self._legal.difference(self._discards, self.moment.captors, [0])
        return cards_of(min(odd)) if odd else None

    @property
    def barred(self) -> CardSet | None:
        """A discard of the right size, or a capture, that is not allowed."""
        barred = {*self._discards, *self.moment.captors} - self._legal
        return cards_of(min(barred)) if barred else None

    @property
    def cast(self) -> Cast:
        lead, size = self.lead.cards.mask, len(self.lead.cards)
        odd = self.barred or self.odd_discard
        reply = odd.mask if odd else sum(singles(self.hand.mask)[:size])
        beside = self.moment.captors[:1] or singles(self.hand.mask & self._suit)[:1]
        before = tuple(dict.fromkeys((lead, self.best.mask)))
        return Cast((*before, reply), (*[0] * len(before), sum(beside) & ~reply))

    @property
    def _suit(self) -> int:
        return suit_of(self.lead.cards.mask)

    @cached_property
    def _legal(self) -> set[int]:
        return set(self.moment.legal)

    @cached_property
    def _discards(self) -> set[int]:
        """Each choice of as many cards as were led, or all of a short hand, that takes nothing."""
        cards = singles(self.hand.mask)
        choices = combinations(cards, min(len(self.lead.cards), len(cards)))
        return set(map(sum, choices)).difference(self.moment.captors)


@dataclass(eq=False)
class PlayedTrick(Case):
    """A finished trick, with the ``play`` that won it, and what followed."""

    unit = "played-trick"
    trick: Finished
    play: Group

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        groups = groups_by_mask(reading)
        for trick in hand.tricks:
            yield cls(reading, trick.where, trick, groups[trick.moves[trick.holders[-1]][1]])

    @property
    def winner(self) -> Seat:
        return Seat(self.trick.winner)

    @property
    def cards(self) -> CardSet:
        """All that were put down."""
        return cards_of(sum(move for _, move in self.trick.moves))

    @property
    def most_turns(self) -> int:
        """The most that any one player had."""
        return max(map(self._seats.count, self._seats))

    @property
    def in_order_of_seats(self) -> bool:
        seats, players = list(dict.fromkeys(self._seats)), len(self.trick.after.hands)
        return seats == sorted(seats, key=lambda seat: (seat - seats[0]) % players)

    @property
    def winner_has_cards(self) -> bool:
        return bool(self.trick.settled.hands[self.winner])

    @property
    def all_have_cards(self) -> bool:
        return all(self.trick.settled.hands)

    @property
    def ends_hand(self) -> bool:
        return self.trick.after.turn == OVER

    @property
    def next_leader(self) -> Seat | None:
        return None if self.ends_hand else Seat(self.trick.after.turn)

    @property
    def next_vanguard(self) -> Card | None:
        """The card that is turned up for the next trick."""
        return _turned_up(self.trick.after)

    @property
    def gathered(self) -> CardSet | None:
        """The cards that go to the winner's pile."""
        before = self.trick.moves[0][0].state.piles
        return cards_of(self.trick.after.piles[self.winner] & ~before[self.winner]) or None

    @property
    def taken_from_camp(self) -> CardSet | None:
        return cards_of(self.trick.moves[-1][0].state.aside & ~self.trick.settled.aside) or None

    @property
    def changed_hands(self) -> CardSet | None:
        """The cards that enter or leave any hand when the trick is over."""
        changes = zip(self.trick.hands_left, self.trick.after.hands, strict=True)
        return CardSet({card for old, new in changes for card in cards_of(old ^ new)}) or None

    @property
    def cast(self) -> Cast:
        moves = [self.trick.moves[index][1] for index in self.trick.holders]
        return Cast(tuple(moves[-2:]))

    @cached_property
    def _seats(self) -> list[int]:
        return [moment.state.turn for moment, _ in self.trick.moves]


def _turned_up(state: State) -> Card | None:
    turned = just_turned(state)
    return turned.card if turned else None


@word
def _hands(scope: Scope) -> list[Played]:
    """Small deals in which each play is led and each is beaten, and then whole hands."""
    reading = scope.reading
    if not scope.is_one_reading:
        raise ValueError("hands cannot be played under all readings at once, as a stated claim is")
    if scope.focus:
        return whole_hands(scope)
    rules, plays = rulebook(reading), [play.cards.mask for play in known(reading)]
    plan = [(Cast((play,)), WITH_CAMP) for play in plays]
    plan += [(cast, form) for cast in _casts(scope, plays) for form in some_forms(cast, 1)]
    small = [hand for cast, form in plan if (hand := staged(rules.reading, cast, form))]
    small.sort(key=lambda hand: sum(map(len, hand.deal.hands)))
    return [*small, *whole_hands(scope)]


def _casts(scope: Scope, plays: list[int]) -> Iterator[Cast]:
    reading = scope.reading
    beaters = rulebook(reading).beaters
    masters = {play: [m for m in beaters[play] if not m & play] for play in plays}
    for play in plays:
        victims = (lead for lead in plays if play in masters[lead])
        yield from (Cast((lead, play)) for lead in [*victims][-1:])
        # The player who could take it has a card of each suit besides.
        for master in masters[play][-1:] or [0]:
            free = rulebook(reading).pack.mask & ~play & ~master
            yield Cast((play, master), (0, sum(sum(singles(free & s)[:1]) for s in SUITS)))
    if course.must_beat.is_replaced(reading):
        for lead in plays:
            for best in masters[lead]:
                thirds = [third for third in masters[best] if not third & lead][:1]
                yield from (Cast((lead, best, 0), (0, 0, third)) for third in thirds)
    if replaced(reading, course.may_play, course.must_follow):
        named = [cards.mask for cards in scope.named[:6] if cards <= rulebook(reading).pack]
        yield from (Cast((lead, cards)) for cards in named for lead in plays if not lead & cards)


def _in_hands(scope: Scope, kind: type[_Case]) -> Domain[_Case]:
    cases = (case for hand in _hands(scope) for case in kind.met_in(scope.reading, hand))
    return Domain(cases, exhaustive=False)


@word
def seatings(scope: Scope, *players: int) -> Domain[Seating]:
    """So many ``players``, or any number: each ``hand`` and the ``camp``, if they ``can_play``."""
    every = players or range(2, len(CARDS) + 1)
    return Domain((Seating(scope.reading, each) for each in every), exhaustive=True)


@word
def shuffles(scope: Scope) -> Domain[Shuffle]:
    """Seeded full deals, each with the ``leaders_hand`` and the ``vanguards`` that it can give."""
    rules, random, found = rulebook(scope.reading), Random(1609), []
    for players in table_sizes(rules) * _SHUFFLES:
        *hands, camp = in_order(rules, players, random)
        found.append(Shuffle(scope.reading, tuple(hands), camp))
    return Domain(found, exhaustive=False)


@word
def vanguard_leads(scope: Scope, *kinds: Kinds) -> Domain[VanguardLead]:
    """Each ``play`` of these kinds in the first leader's hand, with each card as ``vanguard``."""
    reading = scope.reading
    in_play = takes_facts(reading, course.may_lead, course.may_play, first_leader)
    in_play |= course.trick_vanguard.is_replaced(reading)
    found = (
        VanguardLead(reading, play, card, players)
        for play in known(reading, *kinds)
        for card in play.cards
        for players in ((2, 3) if in_play else (2,))
    )
    occurring = (lead for lead in found if not scope.is_one_reading or lead.occurs)
    return Domain(occurring, exhaustive=not in_play)


@word
def first_leads(scope: Scope) -> Domain[FirstLead]:
    """The start of each hand that is played, and whether it is led ``by_first_seat``."""
    return _in_hands(scope, FirstLead)


@word
def replies(scope: Scope) -> Domain[Reply]:
    """Each turn to answer a ``lead`` in those hands, with what the player could and may do."""
    return _in_hands(scope, Reply)


@word
def played_tricks(scope: Scope) -> Domain[PlayedTrick]:
    """Each trick of those hands, with its ``winner`` and what follows it."""
    return _in_hands(scope, PlayedTrick)
