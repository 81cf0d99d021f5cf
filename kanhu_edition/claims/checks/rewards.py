"""The words for what is paid in 看虎: for a win, for a beaten play, and for cards held."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, pairwise, product
from operator import or_
from statistics import median_low
from typing import Self

from kanhu_edition.claims.checks.contests import DECIDING, Contest, pairs
from kanhu_edition.claims.checks.domains import Domain, Scope, observed, replaced, word
from kanhu_edition.claims.checks.plays import (
    NINE_LEOPARD,
    RUN,
    THOUSANDS_COMMAND,
    UNRANKED_SETS,
    Group,
    Kinds,
    Lead,
    groups_by_mask,
    known,
    play_of,
)
from kanhu_edition.claims.checks.staging import (
    FORMS,
    Case,
    Cast,
    Played,
    cards_of,
    met,
    one_reading,
    takes_facts,
)
from kanhu_rules import CardSet, Reading
from kanhu_rules.douhu import ScoringSet
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.rules import rewards
from kanhu_rules.douhu.state import OVER, opening, outranked, tables_for
from kanhu_rules.study.positions import Position
from kanhu_rules.wording import Wording

__all__ = ["beaten_plays", "holdings", "ordinary_wins", "prizes", "usual_reward", "wins"]

_WINNING = (
    *(rewards.winning_reward, rewards.base_reward, rewards.bonus),
    *(rewards.general_reward, rewards.played_set_reward),
)


def _each(*plays: str) -> tuple[CardSet, ...]:
    return tuple(map(CardSet, plays))


# The ordinary reward is the middle one of three, so that one odd play does not move it.
_PLAIN_SINGLES = _each("二索", "六索", "四錢")
_PLAIN_RUNS = _each("二三四索", "五六七索", "三四五錢")
_RUNS_WITH_THE_EIGHT = _each("六七八萬", "七八九萬", "五六七索")

_FIVE, _EIGHT, _NINES, _TIGER = _each("五萬", "八萬", "九萬 九索 九錢", "一索 一萬 九錢")
_RUNS_WITH = {_FIVE: _each("三四五萬", "四五六萬", "五六七萬"), _EIGHT: _RUNS_WITH_THE_EIGHT[:2]}


@dataclass(eq=False)
class Win(Case):
    """A play that wins a trick."""

    unit = "win"
    play: Group
    #: Whether it beat another play, and whether an opponent still holds one that would beat it.
    captured: bool = False
    outranked: bool = False
    #: What it beat, where that is known.
    over: Group | None = None

    @observed
    def points(self) -> int | None:
        return self._paid(self.play.cards)

    @observed
    def extra(self) -> int:
        """What it earns beyond an ordinary single, or an ordinary run of three, in its place."""
        return (self.points or 0) - self._ordinary()

    @observed
    def prize(self) -> int | None:
        """What it earns, less the ordinary reward if the reading adds that to every named one."""
        is_set = self.play.is_a(UNRANKED_SETS)
        added = self.reading._evaluate(_adds_ordinary, is_set)
        return self.extra if added else self.points

    @observed
    def occurs(self) -> bool:
        reading, play = self.reading, self.play
        if self.where:
            return True
        if self.outranked and not reading._evaluate(_can_be_beaten, play):
            return False
        if self.captured:
            return bool(self.over) or reading._evaluate(_can_capture, play)
        return Lead(reading, None, play).allowed

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        groups = groups_by_mask(reading)
        for trick in hand.tricks:
            *beaten, best = (trick.moves[index][1] for index in trick.holders)
            higher = outranked(trick.tables, trick.hands_left, trick.winner, best)
            over = groups[beaten[-1]] if beaten else None
            yield cls(reading, trick.where, groups[best], bool(beaten), higher, over)

    @cached_property
    def cast(self) -> Cast:
        reading, play = one_reading(self.reading), self.play
        rules = rulebook(reading)
        plays = tuple(each.cards.mask for each in (self._victim(reading), play) if each)
        masters = rules.beaters[plays[-1]] if self.outranked and plays[-1] in rules.plays else ()
        master = next((each for each in masters if not each & sum(plays)), 0)
        return Cast(plays, (master,) if len(plays) > 1 else (0, master))

    def is_like(self, cast: Cast) -> bool:
        return self.play.cards.mask == cast.plays[-1]

    @property
    def position(self) -> Position | None:
        plays = (each.cards for each in (self._victim(self.reading), self.play) if each)
        return None if self.outranked else self.judged_alone(*plays)

    def described(self, wording: Wording) -> str:
        over = self._victim(self.reading)
        still = self.phrase("still", wording) if self.outranked else ""
        return self.phrase("captures" if over else "is", wording, over=over, still=still)

    def _victim(self, reading: Reading) -> Group | None:
        if self.over or not self.captured:
            return self.over
        return next((each.lead for each in _taken(reading, (), str(self.play.cards))), None)

    def _paid(self, cards: CardSet) -> int | None:
        play = play_of(cards, self.reading)
        return (
            rewards.winning_reward(play, self.captured, self.outranked, self.told) if play else None
        )

    def _ordinary(self) -> int:
        like = _RUNS_WITH_THE_EIGHT if self.play.is_a(THOUSANDS_COMMAND) else _PLAIN_RUNS
        return median_low(
            self._paid(cards) or 0 for cards in (like if self.play.size > 1 else _PLAIN_SINGLES)
        )


def _taken(reading: Reading, lead: Kinds, reply: Kinds) -> Iterator[Contest]:
    """The contests in which the reply wins, those between plays of one size first."""
    found = sorted(pairs(reading, lead, reply), key=lambda contest: not contest.same_size)
    return (contest for contest in found if contest.taken and contest.occurs)


def _can_capture(play: Group, reading: Reading) -> bool:
    return any(_taken(reading, (), str(play.cards)))


def _can_be_beaten(play: Group, reading: Reading) -> bool:
    return any(contest.taken for contest in pairs(reading, str(play.cards), ()))


def _led(cards: CardSet, reading: Reading) -> int:
    """What a lead earns in a trick judged alone."""
    play = play_of(cards, reading)
    return rewards.winning_reward(play, False, False, reading) if play else 0


def _usual(plays: tuple[CardSet, ...], reading: Reading) -> int:
    return median_low(_led(cards, reading) for cards in plays)


def _adds_ordinary(to_unranked_sets: bool, reading: Reading) -> bool:
    """Whether the ordinary reward comes on top of a named one, by option or by hypothesis."""
    one, three = _usual(_PLAIN_SINGLES, reading), _usual(_PLAIN_RUNS, reading)
    if reading["named-reward"] == "adds" and not to_unranked_sets:
        return True
    return (
        (_led(_FIVE, reading), _led(_EIGHT, reading)) == (2 + one, 3 + one)
        and _led(_NINES, reading) in (7 + three, three)
        and (not to_unranked_sets or _led(_TIGER, reading) == 5 + three)
    )


def _paid_within_groups(reading: Reading) -> CardSet:
    """The Five and the Eight of Myriads, if every run of three that holds one earns more for it."""
    usual = _usual(_PLAIN_RUNS, reading)
    paid = (c for c, runs in _RUNS_WITH.items() if all(_led(r, reading) > usual for r in runs))
    return reduce(or_, paid, CardSet())


@dataclass(eq=False)
class BeatenPlay(Case):
    """A play that stood best until another took the trick from it."""

    unit = "beaten"
    play: Group
    captor: Group
    was_led: bool = True

    @observed
    def points(self) -> int | None:
        return self._paid(self.play.cards)

    @observed
    def extra(self) -> int:
        """What it earns beyond an ordinary run of three in its place."""
        return (self.points or 0) - median_low(self._paid(cards) or 0 for cards in _PLAIN_RUNS)

    @observed
    def occurs(self) -> bool:
        contest = Contest(self.reading, None, self.play, self.captor)
        return bool(self.where) or (contest.taken and contest.occurs)

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        groups = groups_by_mask(reading)
        for trick in hand.tricks:
            for holder, captor in pairwise(trick.holders):
                (_, play), (moment, move) = trick.moves[holder], trick.moves[captor]
                yield cls(reading, moment.where, groups[play], groups[move], not holder)

    @property
    def cast(self) -> Cast:
        return Cast((self.play.cards.mask, self.captor.cards.mask))

    @property
    def position(self) -> Position | None:
        return self.judged_alone(self.play.cards, self.captor.cards)

    def _paid(self, cards: CardSet) -> int | None:
        play = play_of(cards, self.reading)
        return rewards.beaten_reward(play, self.told) if play else None


@dataclass(eq=False)
class Holding(Case):
    """The ``cards`` of the scoring sets in a hand as ``dealt``, or else in a pile of cards won."""

    unit = "holding"
    cards: CardSet
    dealt: bool

    @property
    def sets(self) -> tuple[ScoringSet, ...]:
        return rulebook(self.reading, self.cards.mask).sets_held(self.cards.mask)

    @property
    def ways_to_share_no_card(self) -> list[tuple[ScoringSet, ...]]:
        sets = self.sets
        choices = (each for count in range(len(sets) + 1) for each in combinations(sets, count))
        return [c for c in choices if not any(a.cards & b.cards for a, b in combinations(c, 2))]

    @observed
    def points(self) -> int:
        return self._paid(self.sets)

    @observed
    def prize(self) -> int:
        """What is paid for the sets, beyond what would be paid without them."""
        return self.points - self._paid(())

    @observed
    def occurs(self) -> bool:
        return self.dealt or not self.cards or rulebook(self.reading, 0).kept != "none"

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        rules, first, last = hand.rules, hand.first, hand.last
        for seat, cards in enumerate(first.hands):
            where = hand.where(opening(rules, hand.deal, seat, first))._replace(line=())
            yield cls(reading, where, cards_of(rules.set_cards(cards)), True)
        for seat, pile in enumerate(last.piles if last.turn == OVER else ()):
            where = hand.where(tables_for(rules, last, seat))
            yield cls(reading, where, cards_of(rules.set_cards(pile)), False)

    @property
    def cast(self) -> Cast:
        mask = self.cards.mask or _PLAIN_SINGLES[0].mask
        runs = [run.mask for run in _PLAIN_RUNS if not run.mask & mask]
        return Cast((mask,) if self.dealt or not self.cards else (*runs[:1], mask))

    def is_like(self, cast: Cast) -> bool:
        return self.cards.mask in (0, cast.plays[-1])

    def described(self, wording: Wording) -> str:
        key = f"{'as-dealt' if self.dealt else 'as-won'}.{'some' if self.cards else 'none'}"
        return self.phrase(key, wording)

    def _paid(self, sets: tuple[ScoringSet, ...]) -> int:
        return (rewards.dealt_reward if self.dealt else rewards.final_reward)(sets, self.told)


@word
def wins(scope: Scope, *kinds: Kinds, over: Kinds = ()) -> Domain[Win]:
    """Each way in which a ``play`` of these kinds can win, and the ``points`` that it earns.

    It is led or has ``captured``, and is ``outranked`` or not by a play still in hand. ``over``
    keeps to the captures of those plays.
    """
    reading, either = scope.reading, (False, True)
    captures = (each for each in pairs(reading, over, kinds) if each.taken and each.occurs)
    if over:
        ways = product(either, captures)
        listed = [Win(reading, None, each.reply, True, higher, each.lead) for higher, each in ways]
    else:
        plays = product(either, known(reading, *kinds), either)
        listed = [Win(reading, None, play, captured, higher) for higher, play, captured in plays]
        # A reward that is told the trick may turn on what was captured.
        if any(each.is_replaced(reading, "trick") for each in _WINNING):
            listed += (Win(reading, None, each.reply, True, False, each.lead) for each in captures)
    # A rule of rank that takes facts makes new captures, which another may pay in its own way.
    in_play = takes_facts(reading, *_WINNING) or (
        takes_facts(reading, *DECIDING) and replaced(reading, *_WINNING)
    )
    named = {cards.mask for cards in scope.named}

    def wanted(win: Win) -> bool:
        return win.play.is_a(*kinds) and bool(not over or (win.over and win.over.is_a(over)))

    def stagings(win: Win) -> int:
        if win.over and not over:
            return 1
        is_common = win.play.is_a(RUN) or (win.play.size == 1 and win.play.cards not in _RUNS_WITH)
        return 2 if is_common and win.play.cards.mask not in named else len(FORMS)

    return met(scope, Win, listed, wanted, lambda _: in_play, stagings)


@word
def ordinary_wins(scope: Scope, *kinds: Kinds) -> Domain[Win]:
    """The ``wins`` of the plays that have no reward of their own, and hold no card that has."""
    paid, every = scope.reading._evaluate(_paid_within_groups), wins(scope, *kinds)
    plain = (
        win
        for win in every
        if not (win.play.is_a("五萬", "八萬", NINE_LEOPARD) or win.play.cards.mask & paid.mask)
    )
    return Domain(plain, exhaustive=every.exhaustive)


@word
def usual_reward(scope: Scope) -> int:
    """What most runs of three earn."""
    return scope.reading._evaluate(_usual, _PLAIN_RUNS)


@word
def beaten_plays(scope: Scope, *kinds: Kinds) -> Domain[BeatenPlay]:
    """Each ``play`` of these kinds, beaten by each ``captor``, and the ``points`` that it earns."""
    reading = scope.reading
    in_play = takes_facts(reading, rewards.beaten_reward) or (
        takes_facts(reading, *DECIDING) and rewards.beaten_reward.is_replaced(reading)
    )
    found = pairs(reading, kinds, ())
    if in_play:
        found = (each for each in found if each.taken)
    listed = (BeatenPlay(reading, None, each.lead, each.reply) for each in found)
    return met(
        scope,
        BeatenPlay,
        listed,
        lambda beaten: beaten.play.is_a(*kinds),
        lambda _: in_play,
        lambda _: 4 if kinds else 1,
    )


@word
def holdings(scope: Scope, kind: Kinds = ()) -> Domain[Holding]:
    """Each choice of scoring ``sets``, as ``dealt`` or as won, and the ``points`` paid for it.

    With ``kind``, that set alone.
    """
    reading = scope.reading
    if kind:
        choices = [play.cards for play in known(reading, kind)]
    else:
        sets = [each.cards for each in rulebook(reading).sets.values()]
        every = (c for count in range(min(len(sets), 7) + 1) for c in combinations(sets, count))
        choices = sorted(dict.fromkeys(reduce(or_, each, CardSet()) for each in every), key=len)
    most = max(map(rulebook(reading, 0).hand_sizes.__getitem__, (2, 3)))
    in_play = {
        True: takes_facts(reading, rewards.dealt_reward),
        False: takes_facts(reading, rewards.final_reward),
    }
    found = met(
        scope,
        Holding,
        (
            Holding(reading, None, cards, dealt)
            for cards, dealt in product(choices, (True, False))
            if not dealt or len(cards) <= most
        ),
        lambda holding: not kind or holding.cards in choices,
        lambda holding: in_play[holding.dealt],
        lambda holding: len(FORMS) if len(holding.cards) <= 3 else 1,
    )
    found.exhaustive &= bool(kind) or len(sets) <= 7
    return found


@word
def prizes(scope: Scope, kind: Kinds) -> Domain[Win | Holding]:
    """Each way in which a scoring set is paid, as dealt, gathered or played, and its ``prize``."""
    reading, held, won = scope.reading, holdings(scope, kind), wins(scope, kind)
    alone = [
        Holding(reading, None, play.cards, dealt)
        for play, dealt in product(known(reading, kind), (True, False))
    ]
    places = {each.dealt for each in alone if each.occurs and each.prize}
    paid = [each for each in held if each.dealt in places or (each.occurs and each.prize)]
    plays = filter(None, (play_of(each.cards, reading) for each in alone))
    is_played = not (places or paid) or any(
        rewards.played_set_reward(play, reading) is not None for play in plays
    )
    found: list[Win | Holding] = [*paid, *(won if is_played else ())]
    return Domain(found, exhaustive=held.exhaustive and won.exhaustive)
