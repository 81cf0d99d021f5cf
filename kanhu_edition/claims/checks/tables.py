"""The words for settling: tables of 扯五章, and rounds of 扯三張."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, product

from kanhu_edition.claims.checks.domains import Domain, Instance, Scope, cause_of, observed, word
from kanhu_edition.claims.checks.draws import Cards, Dealer, command, draws, holding
from kanhu_edition.claims.checks.layouts import Laid, form_of, laid_out
from kanhu_edition.claims.checks.markets import Bout, Counted
from kanhu_rules import CRUXES, HypothesisError
from kanhu_rules.chezhang import Layout, Round, Settlement
from kanhu_rules.chezhang.layouts import duel
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.chezhang.rules import drinking, paying, ranking
from kanhu_rules.chezhang.settlement import settle_chesan, settle_chewu
from kanhu_rules.questions import say
from kanhu_rules.study.positions import Position
from kanhu_rules.wording import Seat, Wording

__all__ = ["drinkers", "duels", "rounds", "tables"]

_PAYING = (
    *(ranking.pattern_beats, paying.pairings, paying.is_netted),
    *(paying.tie_winner, paying.payment, paying.next_banker),
)
_DRINKING = (drinking.cups, drinking.banker_cups, drinking.tie_winner, drinking.next_banker)
_DUEL_CRUXES = ("third-card", "size", "ties", "pattern-markets", "netting", "opponents")


class _Hands(tuple[Cards, ...]):
    """Hands by seat, as a message lists them."""

    def localised(self, wording: Wording) -> str:
        return wording["check.seats.comma"].join(
            say(wording, "check.seats.holds", seat=Seat(seat), cards=cards)
            for seat, cards in enumerate(self)
        )


class _Outcome(str):
    def localised(self, wording: Wording) -> str:
        return wording[f"check.round.{self}"]


@dataclass(eq=False)
class Table(Instance):
    unit = "table"
    hands: _Hands

    @observed
    def balances(self) -> tuple[int, ...]:
        return self._settled.balances

    @observed
    def next_banker(self) -> Seat | None:
        return None if self._settled.next_banker is None else Seat(self._settled.next_banker)

    @observed
    def gains_apart(self) -> tuple[int, ...]:
        """What each of the others would gain from the banker, if the two were alone."""
        banker, *others = self._layouts
        return tuple(settle_chewu(self.reading, [banker, other]).balances[1] for other in others)

    @property
    def position(self) -> Position | None:
        return command("settle", *self.hands, game="chewu")

    @cached_property
    def _layouts(self) -> list[Layout]:
        return [Laid(self.reading, hand).best for hand in self.hands]

    @cached_property
    def _settled(self) -> Settlement:
        return settle_chewu(self.reading, self._layouts)


@dataclass(eq=False)
class Duel(Table):
    """The banker and the last seat of a table, as the one in ``seat`` sees their meeting."""

    unit = "duel"
    seat: Seat

    @cached_property
    def player(self) -> Laid:
        return Laid(self.reading, self.hands[self.seat])

    @cached_property
    def opponent(self) -> Laid:
        return Laid(self.reading, self.hands[0 if self.seat else -1])

    @observed
    def has_patterns(self) -> bool:
        return bool(self.player.paid_for or self.opponent.paid_for)

    @cached_property
    def _layouts(self) -> list[Layout]:
        return [self.player.best, self.opponent.best][:: -1 if self.seat else 1]

    @observed
    def stakes(self) -> tuple[tuple[int | None, ...], ...]:
        """The stake of each of the player's markets that is the higher; then the opponent's."""
        ours, theirs = self.player.best.markets, self.opponent.best.markets
        return tuple(
            tuple(a.stake if ranking.beats(a, b, self.reading) else None for a, b in pairs)
            for pairs in (zip(ours, theirs, strict=True), zip(theirs, ours, strict=True))
        )

    @observed
    def won(self) -> int:
        return sum(filter(None, self.stakes[0]))

    @observed
    def lost(self) -> int:
        return sum(filter(None, self.stakes[1]))

    @observed
    def tied(self) -> bool:
        return (None, None) in zip(*self.stakes, strict=True)

    @observed
    def gain(self) -> int:
        if len(self.hands) == 2:
            return self.balances[self.seat]
        paid = duel(self.reading, self._seats, (self._layouts[0], self._layouts[1])).balance
        return -paid if self.seat else paid

    @property
    def _seats(self) -> tuple[int, int]:
        return 0, len(self.hands) - 1

    @observed
    def pattern_gain(self) -> int | None:
        """What the player gains by the patterns alone; ``None`` if each annuls the other."""
        return self._by_patterns(self._layouts)

    @observed
    def pair_counts(self) -> bool:
        """Whether the player would be worse off without the stake for 對子."""
        layouts, own = list(self._layouts), self.player.best
        others = tuple(prize for prize in own.prizes if prize.pattern != "duizi")
        layouts[bool(self.seat)] = replace(own, prizes=others)
        gain, without = self.pattern_gain, self._by_patterns(layouts)
        return gain is None or without is None or gain > without

    def _by_patterns(self, layouts: list[Layout]) -> int | None:
        try:
            collected = duel(self.reading, self._seats, (layouts[0], layouts[1])).collected
        except HypothesisError as error:
            if cause_of(error) != "both-win":
                raise
            return None
        first, second = (sum(prize.stake for prize in prizes) for prizes in collected)
        paid = paying.payment(self._seats, (first, second), (0, 0), self.reading)
        return -paid if self.seat else paid


@dataclass(eq=False)
class Drinking(Instance):
    """A round of 扯三張."""

    unit = "round"
    hands: _Hands
    again: bool

    @observed
    def size(self) -> int:
        return drinking.hand_size(self.reading)

    @observed
    def settled(self) -> tuple[tuple[int | None, ...], tuple[int, ...], int]:
        round_ = self._settle(*self.hands)
        return round_.winners, round_.cups, round_.next_banker

    @observed
    def outcomes(self) -> tuple[str, ...]:
        """Whether the banker has ``won``, ``lost`` or ``tied`` against each of the others."""
        return tuple(map(_outcome, self.settled[0]))

    @observed
    def outcomes_apart(self) -> tuple[str, ...]:
        """The same, if the banker and each of the others were alone."""
        banker, *others = self.hands
        return tuple(_outcome(self._settle(banker, other).winners[0]) for other in others)

    @observed
    def has_level_hands(self) -> bool:
        return any(not (bout.wins or bout.loses) for bout in self._bouts(0))

    @observed
    def swept(self) -> bool:
        return set(self.outcomes) == {"won"}

    @observed
    def next_banker(self) -> Seat:
        return Seat(self.settled[2])

    @property
    def position(self) -> Position | None:
        return command("settle", *self.hands, game="chesan", again=self.again)

    def localised(self, wording: Wording) -> str:
        return self.phrase("is", wording) + wording["check.round.again"] * self.again

    def _settle(self, *hands: Cards) -> Round:
        markets = [Counted(self.reading, hand).market for hand in hands]
        return settle_chesan(self.reading, markets, again=self.again)

    def _bouts(self, seat: int) -> list[Bout]:
        others = self.hands[:1] if seat else self.hands[1:]
        return [Bout(self.reading, self.hands[seat], other) for other in others]


@dataclass(eq=False)
class Drinker(Drinking):
    """One player in a round."""

    unit = "drinker"
    seat: Seat

    @property
    def is_banker(self) -> bool:
        return self.seat == 0

    @observed
    def losses(self) -> int:
        """How many of the hands that the player meets are higher."""
        return sum(bout.loses for bout in self._met)

    @observed
    def ties(self) -> int:
        return sum(not (bout.loses or bout.wins) for bout in self._met)

    @observed
    def cups(self) -> int:
        return self.settled[1][self.seat]

    @observed
    def cups_apart(self) -> int:
        """What the banker would drink in all, in a round with each of the others alone."""
        return sum(self._settle(self.hands[0], other).cups[0] for other in self.hands[1:])

    @cached_property
    def _met(self) -> list[Bout]:
        return self._bouts(self.seat)


@word
def tables(scope: Scope) -> Domain[Table]:
    """Tables of 扯五章 with two to six seats, with their ``balances`` and ``next_banker``."""
    dealt = draws(scope, *_PAYING).tables
    return Domain((Table(scope.reading, _Hands(hands)) for hands in dealt), exhaustive=False)


@word
def duels(scope: Scope) -> Domain[Duel]:
    """Tables of two, from each seat: the ``player``, the ``opponent`` and the player's ``gain``."""
    scope = _varying(scope, *_DUEL_CRUXES)
    pairs = (p for p in draws(scope, *_PAYING).duels if form_of(scope, len(p[0])).markets)
    seated: list[tuple[Cards, ...]] = [pair[::turn] for pair in pairs for turn in (1, -1)]
    if any(
        each.is_replaced(scope.reading, "seats") for each in (paying.payment, paying.tie_winner)
    ):
        # Such a rule may favour a seat, so other players come between the two.
        dealer = Dealer(rulebook(scope.reading).pack)
        for (banker, last), between in product([*seated], (1, 2, 3)):
            rest, size = dealer.others(banker, last), len(banker)
            others = [rest[n * size :][:size] for n in range(between)]
            seated += [(banker, *others, last)] * (len(others[-1]) == size)
    found = []
    for hands in map(_Hands, seated):
        for seat, other in permutations((0, len(hands) - 1)):
            found.append(each := Duel(scope.reading, hands, Seat(seat)))
            each.player, each.opponent = laid_out(scope, hands[seat]), laid_out(scope, hands[other])
    return Domain(found, exhaustive=False)


@word
def rounds(scope: Scope) -> Domain[Drinking]:
    """Rounds of 扯三張, with their ``outcomes`` and ``next_banker``. Some are banked ``again``."""
    scope = _varying(scope, "bust-ties")
    dealt = draws(scope, *_DRINKING, game="chesan").rounds(drinking.hand_size(scope.reading))
    found = (Drinking(scope.reading, _Hands(hands), a) for hands in dealt for a in (False, True))
    return Domain(found, exhaustive=False)


@word
def drinkers(scope: Scope) -> Domain[Drinker]:
    """The players in those rounds, with their ``losses``, ``ties`` and ``cups``."""
    found = (
        Drinker(each.reading, each.hands, False, Seat(seat))
        for each in rounds(scope)
        if not each.again
        for seat in range(len(each.hands))
    )
    return Domain(found, exhaustive=False)


def _varying(scope: Scope, *cruxes: str) -> Scope:
    """While all readings are tried at once, holds every crux of 扯五章 but these at its default.

    The others say only what a hand is worth, which no claim about settling judges; and every
    choice of them would settle the sample differently.
    """
    return holding(scope, (id for id in CRUXES if CRUXES[id].game == "chewu" and id not in cruxes))


def _outcome(winner: int | None) -> str:
    return _Outcome("tied" if winner is None else "lost" if winner else "won")
