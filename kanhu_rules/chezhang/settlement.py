"""Settling a table: of Draw Five for stakes, and of Draw Three for cups of wine."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, overload

from kanhu_rules.cards import Card, CardsLike
from kanhu_rules.chezhang import narrative
from kanhu_rules.chezhang.layouts import Duel, Layout, Verdict, duel
from kanhu_rules.chezhang.queries import check_one_pack, layout, three
from kanhu_rules.chezhang.rulebook import Rulebook, rulebook
from kanhu_rules.chezhang.rules import drinking, paying
from kanhu_rules.chezhang.rules.citations import step
from kanhu_rules.chezhang.rules.counting import Market
from kanhu_rules.chezhang.rules.ranking import winner_of
from kanhu_rules.errors import IllegalPlayError, KanhuError, excerpt
from kanhu_rules.explanation import completed
from kanhu_rules.games import for_game
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step, as_decided_by, only_readers
from kanhu_rules.wording import Seat


@dataclass(frozen=True, slots=True)
class Payment:
    """What one player pays another, once all between them is set off. Seats count from 0."""

    payer: int
    payee: int
    stakes: int


@dataclass(frozen=True)
class Settlement:
    """A settled table of Draw Five. Seat 0 is the banker."""

    #: Each player's layout.
    layouts: tuple[Layout, ...]
    #: The seat that banks next, or ``None`` under a reading with no banker.
    next_banker: int | None
    reading: Reading
    _duels: tuple[Duel, ...] = field(repr=False)
    #: The hands as they were written, which another reading may lay out otherwise.
    _given: tuple[str, ...] = field(default=(), repr=False, compare=False)

    @property
    def payments(self) -> tuple[Payment, ...]:
        """One payment for each two opponents who are not quits."""
        return tuple(
            Payment(payer=d.seats[1 - d.gainer], payee=d.seats[d.gainer], stakes=abs(d.balance))
            for d in self._duels
            if d.balance
        )

    @property
    def balances(self) -> tuple[int, ...]:
        """What each seat gains, or loses if negative."""
        balances = [0] * len(self.layouts)
        for payment in self.payments:
            balances[payment.payee] += payment.stakes
            balances[payment.payer] -= payment.stakes
        return tuple(balances)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Every stake, explained. The steps' points add up to the payments.

        What a payer sets off against the payment counts as negative.
        """
        steps = narrative.without_repeats(self._explain(rulebook(self.reading)))
        return completed(steps, self.reading, self._result_under)

    def to_json(self) -> dict[str, object]:
        """The outcome as plain data."""
        return {
            "payments": [
                {"payer": p.payer, "payee": p.payee, "stakes": p.stakes} for p in self.payments
            ],
            "balances": list(self.balances),
            "next_banker": self.next_banker,
        }

    def _result_under(self, reading: Reading) -> object:
        hands = self._given or self.layouts
        return settle_chewu(reading, [layout(hand, reading=reading) for hand in hands]).to_json()

    def _explain(self, rules: Rulebook) -> Iterator[Step]:
        reading = self.reading
        yield from narrative.form(reading, self.layouts[0])
        readers = paying.pairings.steps(len(self.layouts), reading)
        yield from narrative.unless(readers, step(f"opponents.{reading['opponents']}"))
        for seat, laid in enumerate(self.layouts):
            yield from narrative.seated(rules, seat, laid)
        for each in self._duels:
            yield from narrative.duel(rules, each)
        yield from (readers := paying.next_banker.steps(self.balances, reading))
        if self.next_banker is not None:
            yield as_decided_by(readers, step("bank.passes", seat=Seat(self.next_banker)))


def settle_chewu(
    reading: Reading, layouts: Sequence[Layout], given: tuple[str, ...] = ()
) -> Settlement:
    duels = tuple(
        duel(reading, (first, second), (layouts[first], layouts[second]))
        for first, second in paying.pairings(len(layouts), reading)
    )
    table = Settlement(tuple(layouts), None, reading, duels, given)
    return replace(table, next_banker=paying.next_banker(table.balances, reading))


@dataclass(frozen=True)
class Round:
    """A settled round of Draw Three. Seat 0 is the banker."""

    #: Each player's three cards, counted.
    hands: tuple[Market, ...]
    #: The seat that banks next.
    next_banker: int
    reading: Reading
    _verdicts: tuple[Verdict, ...] = field(repr=False)
    #: For each opponent, what the banker owes, what the banker drinks, and what the opponent does.
    _owed: tuple[int, ...] = field(repr=False)
    _bankers: tuple[int, ...] = field(repr=False)
    _opponents: tuple[int, ...] = field(repr=False)
    _again: bool = field(repr=False)

    @property
    def winners(self) -> tuple[int | None, ...]:
        """For each opponent of the banker in turn, the seat that wins, or ``None`` for a tie."""
        return _winners(self._verdicts)

    @property
    def cups(self) -> tuple[int, ...]:
        """How many cups each seat drinks."""
        return sum(self._bankers), *self._opponents

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """Every cup, explained. The steps' points add up to the cups drunk."""
        steps = narrative.without_repeats(self._explain(rulebook(self.reading)))
        return completed(steps, self.reading, self._result_under)

    def to_json(self) -> dict[str, object]:
        """The outcome as plain data."""
        return {
            "winners": list(self.winners),
            "cups": list(self.cups),
            "next_banker": self.next_banker,
        }

    def _result_under(self, reading: Reading) -> object:
        hands = [three(hand, reading=reading).market for hand in self.hands]
        return settle_chesan(reading, hands, again=self._again).to_json()

    def _explain(self, rules: Rulebook) -> Iterator[Step]:
        reading = self.reading
        yield step("round")
        yield from drinking.hand_size.steps(reading)
        if not drinking.beats.is_replaced(reading):
            yield step(f"borrowed.{reading['chesan-ranking']}")
        for seat, hand in enumerate(self.hands):
            told = step("holds", seat=Seat(seat), cards=hand.cards, count=hand.points)
            yield from narrative.counted(rules, hand, told)
        for seat, verdict in enumerate(self._verdicts, 1):
            yield from narrative.meeting(drinking.beats, verdict, (0, seat), reading)
            yield from self._tie(seat, verdict) if verdict.level else ()
            yield from self._drinks(seat, verdict)
        steps = drinking.next_banker.steps(self.hands, self.winners, self._again, reading)
        if readers := only_readers(steps):
            yield from readers
            steps = (as_decided_by(readers, step("bank.passes")),)
        yield from (each.with_values(seat=Seat(self.next_banker)) for each in steps)

    def _tie(self, seat: int, verdict: Verdict) -> Iterator[Step]:
        yield from (readers := drinking.tie_winner.steps(seat, self.reading))
        key = "banker" if verdict.winner == 0 else "level"
        yield as_decided_by(readers, step(f"chesan.{key}", seat=Seat(0), other=Seat(seat)))

    def _drinks(self, seat: int, verdict: Verdict) -> Iterator[Step]:
        reading, winner = self.reading, verdict.winner
        if winner is None:
            key, readers = "tie", drinking.tie_cups.steps(reading)
        else:
            won, lost = verdict.sides[winner], verdict.sides[1 - winner]
            key, readers = reading["cups"], drinking.cups.steps(won, lost, reading)
            if key == "by-stake":
                readers += only_readers(narrative.market_stake(reading, won, "pays")[:-1])
        bankers, limits = self._bankers[seat - 1], drinking.banker_cups.steps(self._owed, reading)
        yield from (*readers, *limits)
        if bankers:
            several = winner == 1 and sum(each.winner == 1 for each in self._verdicts) > 1
            own = "reader" if readers or limits else reading["banker-cups"] if several else key
            yield step(f"drinks.{own}", seat=Seat(0), points=bankers)
        if cups := self._opponents[seat - 1]:
            yield step(f"drinks.{'reader' if readers else key}", seat=Seat(seat), points=cups)


def settle_chesan(reading: Reading, hands: Sequence[Market], *, again: bool) -> Round:
    verdicts = tuple(_meet(reading, hands, seat) for seat in range(1, len(hands)))
    owed, opponents = (tuple(_cups(reading, each, side) for each in verdicts) for side in (0, 1))
    bankers = drinking.banker_cups(owed, reading)
    heir = drinking.next_banker(tuple(hands), _winners(verdicts), again, reading)
    return Round(tuple(hands), heir, reading, verdicts, owed, bankers, opponents, again)


def _meet(reading: Reading, hands: Sequence[Market], seat: int) -> Verdict:
    sides = hands[0], hands[seat]
    if (winner := winner_of(drinking.beats, *sides, reading)) is not None:
        return Verdict(winner, False, sides)
    favoured = drinking.tie_winner(seat, reading)
    return Verdict(None if favoured is None else int(favoured == seat), True, sides)


def _cups(reading: Reading, verdict: Verdict, side: int) -> int:
    if verdict.winner is None:
        return drinking.tie_cups(reading)
    if verdict.winner == side:
        return 0
    return drinking.cups(verdict.sides[1 - side], verdict.sides[side], reading)


def _winners(verdicts: Sequence[Verdict]) -> tuple[int | None, ...]:
    return tuple(
        None if verdict.winner is None else (0, seat)[verdict.winner]
        for seat, verdict in enumerate(verdicts, 1)
    )


_Settler = Callable[[Sequence[CardsLike], Reading, bool], Settlement | Round]


@overload
def settle(
    game: Literal["chewu"], *hands: CardsLike, reading: Reading, again: bool = False
) -> Settlement: ...
@overload
def settle(
    game: Literal["chesan"], *hands: CardsLike, reading: Reading, again: bool = False
) -> Round: ...
@overload
def settle(
    game: str, *hands: CardsLike, reading: Reading, again: bool = False
) -> Settlement | Round: ...
def settle(
    game: str, *hands: CardsLike, reading: Reading, again: bool = False
) -> Settlement | Round:
    """Settle a table of ``chewu`` or ``chesan``. The first hand is the banker's.

    A hand of Draw Five is given in layout order, as for :func:`layout`. ``again`` says that the
    banker of Draw Three already holds the bank for having beaten everyone.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.chezhang import settle
    >>> reading = Reading.named("edition")
    >>> settle("chesan", "一二五萬", "二三四索", "一二三錢", reading=reading).to_json()
    {'winners': [1, 0], 'cups': [1, 0, 1], 'next_banker': 1}

    :raises InvalidCardError: if a card is unknown, dealt twice or not in the pack.
    :raises IllegalPlayError: if the number of hands, or of cards in one, is wrong.
    """
    settler = _settler(game)
    if again and settler is not _round:
        raise IllegalPlayError(
            "chezhang.again",
            "only in Draw Three does a banker bank again; leave out “again”, or settle chesan",
        )
    if len(hands) < 2:
        raise IllegalPlayError(
            "chezhang.two-hands",
            "a table needs at least two hands, the banker's first, not {count}; "
            "give each hand as one argument",
            count=len(hands),
        )
    return settler(hands, reading, again)


def _table(hands: Sequence[CardsLike], reading: Reading, again: bool) -> Settlement:
    layouts = [layout(hand, reading=reading) for hand in hands]
    check_one_pack([each.cards for each in layouts])
    _check_one_form([each.cards for each in layouts])
    given = tuple(
        str(hand) if isinstance(hand, str | Layout) else " ".join(map(str, laid.cards))
        for hand, laid in zip(hands, layouts, strict=True)
    )
    return settle_chewu(reading, layouts, given)


def _round(hands: Sequence[CardsLike], reading: Reading, again: bool) -> Round:
    markets = [three(cards, reading=reading).market for cards in hands]
    check_one_pack([each.cards for each in markets])
    return settle_chesan(reading, markets, again=again)


def _settler(name: str) -> _Settler:
    settlers: dict[str, _Settler] = {"chewu": _table, "chesan": _round}
    try:
        return for_game(name, settlers)
    except KanhuError:
        raise not_a_drawing_game(name) from None


def not_a_drawing_game(name: str) -> KanhuError:
    return KanhuError(
        "chezhang.unknown-game",
        "“{text}” is not a drawing game; use chewu (Draw Five) or chesan (Draw Three)",
        text=excerpt(name),
    )


def _check_one_form(dealt: Sequence[tuple[Card, ...]]) -> None:
    for hand in dealt:
        if len(hand) != len(dealt[0]):
            raise IllegalPlayError(
                "chezhang.mixed-forms",
                "“{cards}” has {count} cards and the banker's hand has {expected}; "
                "give every player five, or every player six",
                cards=hand,
                count=len(hand),
                expected=len(dealt[0]),
            )
