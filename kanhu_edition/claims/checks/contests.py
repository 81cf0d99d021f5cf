"""The words for what beats what in 看虎."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from kanhu_edition.claims.checks.domains import Domain, Scope, observed, word
from kanhu_edition.claims.checks.plays import (
    CASH,
    RUN,
    SINGLE,
    Group,
    Kinds,
    Lead,
    groups_by_mask,
    held,
    known,
    play_of,
)
from kanhu_edition.claims.checks.staging import FORMS, Case, Cast, Played, met, takes_facts
from kanhu_rules import CardSet, Reading
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.rules import ranking
from kanhu_rules.douhu.rules.course import may_lead, may_play, takes_trick
from kanhu_rules.study.positions import Position

__all__ = ["contests", "either_way", "three_way_tricks"]

_FOR_ALL = ranking.beats, may_lead, may_play
_FOR_GROUPS = (
    *(ranking.run_beats, ranking.bao_beats, ranking.bao_meets_run),
    *(ranking.bo_beats, ranking.xiong_beats),
)
#: The clauses that may take facts and can decide who takes a trick.
DECIDING = (*_FOR_ALL, ranking.single_beats, *_FOR_GROUPS)

_CASH_RUNS = [CardSet(cards) for cards in ("一二三錢", "四五六錢", "七八九錢")]


@dataclass(eq=False)
class _Reply(Case):
    lead: Group
    reply: Group

    @observed
    def allowed(self) -> bool:
        """Whether no rule forbids the reply outright."""
        if not may_play.is_replaced(self.reading):
            return True
        return may_play(self.reply.cards, play_of(self.lead.cards, self.reading), self.told)

    def _beats(self, target: Group) -> bool:
        return _beats(self.reply.cards, target.cards, self.reading, self.told)


def _beats(reply: CardSet, target: CardSet, reading: Reading, told: Reading) -> bool:
    if told._shares_tables and not told._facts:
        rules = rulebook(reading)
        return target.mask in rules.plays and reply.mask in rules.beaters[target.mask]
    first, second = play_of(reply, reading), play_of(target, reading)
    return bool(first and second and ranking.beats(first, second, told))


@dataclass(eq=False)
class Contest(_Reply):
    """A lead, and a reply that shares no card with it."""

    unit = "contest"

    @property
    def same_suit(self) -> bool:
        return self.lead.suit is self.reply.suit is not None

    @property
    def same_size(self) -> bool:
        return self.lead.size == self.reply.size

    @observed
    def rise(self) -> int:
        """How far one run stands above the other in its own suit, whichever way the Cash go."""
        return self._height(self.reply) - self._height(self.lead)

    @observed
    def taken(self) -> bool:
        beats = self._beats(self.lead)
        return takes_trick(beats, beats, self.reading) and self.allowed

    @observed
    def occurs(self) -> bool:
        return bool(self.where) or _may_be_led(self.lead, self.reading)

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        for turn in hand.turns:
            if (trick := turn.state.trick) and trick.lead == trick.best:
                lead = groups_by_mask(reading)[trick.lead]
                yield from (cls(reading, turn.where, lead, r) for r in held(reading, turn.hand))

    @property
    def cast(self) -> Cast:
        return Cast((self.lead.cards.mask, self.reply.cards.mask), stops=True)

    @property
    def position(self) -> Position | None:
        # In a hand, another player may have discarded in between.
        line = self.where.line if self.where else (self.lead.cards.mask,)
        before = line[line.index(self.lead.cards.mask) :]
        return self.judged_alone(*map(CardSet.from_mask, before), self.reply.cards)

    def _height(self, run: Group) -> int:
        backwards = run.suit is CASH and self.reading._evaluate(_cash_run_backwards)
        return 9 + run.size - run.number if backwards else run.number


def _may_be_led(play: Group, reading: Reading) -> bool:
    if reading._shares_tables and not may_play.is_replaced(reading):
        return rulebook(reading).may_lead[play.cards.mask]
    return Lead(reading, None, play).allowed


def _cash_run_backwards(reading: Reading) -> bool:
    """By two contests out of three, so that one odd contest is itself the counterexample."""
    low, middle, high = _CASH_RUNS
    pairs = (low, middle), (middle, high), (low, high)
    return sum(_beats(reply, target, reading, reading) for reply, target in pairs) > 1


@dataclass(eq=False)
class ThreeWayTrick(_Reply):
    """A lead, the ``best`` play that has taken it, and a third player's ``reply``."""

    unit = "three-way"
    best: Group

    @observed
    def beats_best(self) -> bool:
        return self._beats(self.best)

    @observed
    def taken(self) -> bool:
        return takes_trick(self.beats_best, self._beats(self.lead), self.reading) and self.allowed

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        groups = groups_by_mask(reading)
        for turn in hand.turns:
            if (trick := turn.state.trick) and trick.lead != trick.best:
                for reply in held(reading, turn.hand):
                    yield cls(reading, turn.where, groups[trick.lead], reply, groups[trick.best])

    @property
    def cast(self) -> Cast:
        plays = self.lead, self.best, self.reply
        return Cast(tuple(play.cards.mask for play in plays), stops=True)

    @property
    def position(self) -> Position | None:
        return self.judged_alone(self.lead.cards, self.best.cards, self.reply.cards)


def pairs(reading: Reading, lead: Kinds, reply: Kinds) -> Iterator[Contest]:
    """The contests of a trick judged alone, whether or not the lead may be led."""
    replies = known(reading, reply)
    for first in known(reading, lead):
        mask = first.cards.mask
        yield from (Contest(reading, None, first, r) for r in replies if not r.cards.mask & mask)


@word
def contests(scope: Scope, lead: Kinds = (), reply: Kinds = ()) -> Domain[Contest]:
    """Each ``lead`` with each ``reply`` that can meet it, and whether the trick is ``taken``."""
    reading, named = scope.reading, {cards.mask for cards in scope.named}
    singles = takes_facts(reading, *_FOR_ALL, ranking.single_beats)
    groups = takes_facts(reading, *_FOR_ALL, *_FOR_GROUPS)

    def stagings(contest: Contest) -> int:
        """Most for rare groups and those that a hypothesis names; few pairs of unequal size."""
        sides = contest.lead, contest.reply
        masks = [side.cards.mask for side in sides]
        if count := len(named.intersection(masks)):
            return len(FORMS) if count == 2 else 1 + contest.same_size
        if contest.same_size:
            return 1 if any(side.is_a(SINGLE, RUN) for side in sides) else len(FORMS)
        return sum(masks) % 11 == 0

    return met(
        scope,
        Contest,
        sorted(pairs(reading, lead, reply), key=lambda c: c.lead.size + c.reply.size),
        lambda contest: contest.lead.is_a(lead) and contest.reply.is_a(reply),
        lambda contest: singles if contest.lead.size == contest.reply.size == 1 else groups,
        stagings,
    )


@word
def either_way(scope: Scope, one: Kinds, other: Kinds) -> Domain[Contest]:
    """The ``contests`` between plays of these kinds, whichever is led."""
    there, back = contests(scope, other, one), contests(scope, one, other)
    return Domain([*there, *back], exhaustive=there.exhaustive and back.exhaustive)


@word
def three_way_tricks(scope: Scope, lead: Kinds = (), best: Kinds = ()) -> Domain[ThreeWayTrick]:
    """Each ``lead`` that the ``best`` play has taken, and whether a ``reply`` has ``taken`` it.

    Unless the lead is named, the replies are those that beat one of the two.
    """
    reading = scope.reading
    in_play = takes_facts(reading, *DECIDING)
    every = {play.cards.mask: play for play in known(reading)}
    beaters = {} if lead else rulebook(reading).beaters
    listed = []
    for contest in pairs(reading, lead, best):
        first, second = contest.lead.cards.mask, contest.reply.cards.mask
        if contest.taken and contest.occurs:
            thirds = every if lead else dict.fromkeys((*beaters[second], *beaters[first]))
            listed += [
                ThreeWayTrick(reading, None, contest.lead, every[third], contest.reply)
                for third in thirds
                if not third & (first | second)
            ]
    return met(
        scope,
        ThreeWayTrick,
        listed[:: 1 + len(listed) // 160] if in_play else listed,
        lambda trick: trick.lead.is_a(lead) and trick.best.is_a(best),
        lambda _: in_play,
        lambda _: 1,
    )
