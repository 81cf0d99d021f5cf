"""Hands of 看虎 played for the checks: cases staged in small deals, and seeded whole hands.

The rulebook's tables speak for a trick alone, and leave out any rule that takes facts of the hand.
Under such a rule a :class:`Case` has to be met in play.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple, Self, TypeVar

from kanhu_edition.claims.checks.domains import Domain, Instance, Scope, cause_of, word
from kanhu_rules import CardSet, HypothesisError, IllegalPlayError, Reading
from kanhu_rules.cards import Card
from kanhu_rules.clauses import Clause
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.facts import IS_LAST_TRICK, Facts
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.questions import move_text
from kanhu_rules.douhu.rulebook import SUITS, Rulebook, rulebook, singles
from kanhu_rules.douhu.rules.dealing import turn_up
from kanhu_rules.douhu.state import OVER, Log, State, advance, start, tables_for
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.study.positions import Position
from kanhu_rules.study.simulating.sampling import pick, shuffled
from kanhu_rules.study.solving.solver import Solver
from kanhu_rules.wording import Wording, fill

_Case = TypeVar("_Case", bound="Case")

cards_of = CardSet.from_mask

EDITION = Reading()
_NO_FACTS: Facts = FrozenDict()

#: Facts with so few values that the tables for each are worth keeping whole.
_FEW_VALUES = frozenset({"seat", IS_LAST_TRICK})

#: The facts for which it matters how many tricks went before.
_OF_THE_PAST = frozenset({"scores", "tricks_won", "tricks", "piles"})

#: The most cards in a hand of a deal that is solved to show a failure, by the number of players.
_SOLVED = {2: 5, 3: 3}


class Cast(NamedTuple):
    """What a small deal is built around. Cards are bit masks."""

    #: The lead to one trick, and then any replies.
    plays: tuple[int, ...]
    #: Cards that the player of each keeps back.
    kept: tuple[int, ...] = ()
    #: Whether play stops when the last of them is due.
    stops: bool = False
    #: Cards that lie in the camp.
    camp: int = 0


class Form(NamedTuple):
    """The shape of a small deal: how many tricks come before and after the one that matters."""

    players: int
    before: int = 0
    after: int = 0
    camp: int = 0
    vanguard: bool = False
    #: Who wins the earlier tricks, counting from that one's leader; by default, anyone.
    ahead: int | None = None


BARE, WITH_CAMP = Form(2), Form(2, after=1, camp=2, vanguard=True)
#: The smallest first.
FORMS = (
    BARE,
    Form(2, after=1),
    WITH_CAMP,
    Form(3),
    Form(2, before=1, vanguard=True),
    Form(3, after=1, camp=3, vanguard=True),
    Form(3, before=1, after=1),
    Form(2, before=2, after=1, camp=4, vanguard=True),
    Form(3, before=3, camp=3, vanguard=True),
    Form(2, before=7, after=1, camp=4, vanguard=True, ahead=0),
    Form(2, before=7, vanguard=True, ahead=1),
)


class Where(NamedTuple):
    """A point in a hand, with what a hypothesis is told there."""

    deal: Deal
    line: tuple[int, ...]
    facts: Facts

    def localised(self, wording: Wording) -> str:
        deal, moves = self.deal, (move_text(cards_of(move), wording) for move in self.line)
        parts = {
            "hands": " / ".join(hand.localised(wording) for hand in deal.hands),
            "camp": deal.camp_order,
            "vanguard": deal.vanguard,
            "line": " / ".join(moves),
        }
        told = (key for key, value in parts.items() if value)
        return "".join(fill(wording[f"check.where.{key}"], parts, wording) for key in told)


class Moment:
    """A turn that a line of play has come to."""

    def __init__(self, rules: Rulebook, deal: Deal, line: tuple[int, ...], state: State) -> None:
        self._rules, self.state = rules, state
        self.hand = state.hands[state.turn]
        self._tables = tables_for(rules, state, state.turn)
        self.where = Where(deal, line, self._tables.reading._facts or _NO_FACTS)

    @cached_property
    def legal(self) -> Sequence[int]:
        """A hypothesis may leave no move at all."""
        try:
            return legal_moves(self._rules, self.state)
        except HypothesisError as error:
            if cause_of(error) != "no-move":
                raise
            return ()

    @cached_property
    def captors(self) -> list[int]:
        """The plays in hand that would take over the trick."""
        trick = self.state.trick
        able = self._tables.replies_to(trick.lead, trick.best).captors if trick else ()
        return [move for move in able if self.hand & move == move]


class Finished(NamedTuple):
    """A trick that was played out."""

    #: Each turn, with the move that was made.
    moves: tuple[tuple[Moment, int], ...]
    #: The index of the lead, and of each move that took the trick over.
    holders: tuple[int, ...]
    #: The tables by which it was paid.
    tables: Rulebook
    where: Where
    #: The state that it leaves, before and after anything is turned up for the next.
    settled: State
    after: State

    @property
    def winner(self) -> int:
        return self.moves[self.holders[-1]][0].state.turn

    @property
    def hands_left(self) -> list[int]:
        """The hands before any raid."""
        played = sum(move for _, move in self.moves)
        return [hand & ~played for hand in self.moves[0][0].state.hands]


class Played:
    """A hand, played until it ends or ``choose`` gives no move."""

    def __init__(self, rules: Rulebook, deal: Deal, choose: Callable[[Moment], int | None]) -> None:
        self.rules, self.deal = rules, deal
        self.turns: list[Moment] = []
        self.tricks: list[Finished] = []
        self.line: tuple[int, ...] = ()
        self.first = self.last = start(rules, deal)[0]
        moves, holders = list[tuple[Moment, int]](), list[int]()
        while self.last.turn != OVER:
            if not moves:
                rules = tables_of(rules.reading, *self.last.hands)
            self.turns.append(moment := Moment(rules, deal, self.line, self.last))
            if (move := choose(moment)) is None:
                return
            if not moves or move in moment.captors:
                holders.append(len(moves))
            moves.append((moment, move))
            log = Log()
            self.last, self.line = advance(rules, self.last, move, log)[0], (*self.line, move)
            if self.last.trick is None:
                tables, settled = log.books[1] if log.books else rules, log.settled or self.last
                where = self.where(tables)
                trick = Finished(tuple(moves), tuple(holders), tables, where, settled, self.last)
                self.tricks.append(trick)
                moves, holders = [], []

    def where(self, tables: Rulebook) -> Where:
        """The point that it has reached."""
        return Where(self.deal, self.line, tables.reading._facts or _NO_FACTS)


@dataclass(eq=False)
class Case(Instance):
    """Something that happens in 看虎: in a trick judged alone, or ``where`` in a hand."""

    where: Where | None

    @classmethod
    def met_in(cls, reading: Reading, hand: Played) -> Iterator[Self]:
        """Each that comes up in a hand."""
        raise NotImplementedError

    @property
    def cast(self) -> Cast:
        """What would bring it about."""
        raise NotImplementedError

    def judged_alone(self, *plays: CardSet) -> Position | None:
        """The ``trick`` of these plays, unless it lacks the facts that would show the case."""
        position = Position("trick", tuple(str(cards) or "pass" for cards in plays))
        return if_changed(position, self.reading) if self.where else position

    def is_like(self, cast: Cast) -> bool:
        """Whether it is what a cast was staged for."""
        return self.cast.plays == cast.plays

    @property
    def told(self) -> Reading:
        """The reading, with any facts that its hypotheses take."""
        facts = self.where and self.where.facts
        return self.reading._given(facts) if facts else self.reading

    def localised(self, wording: Wording) -> str:
        return (self.where.localised(wording) if self.where else "") + self.described(wording)

    def described(self, wording: Wording) -> str:
        return self.phrase("is", wording)

    def shown_in(self) -> Iterator[tuple[Position, Hashable]]:
        rules, cast = rulebook(self.reading), self.cast
        scripts = (_script(rules, cast, form, seed) for form in FORMS[:8] for seed in range(4))
        deals = [script[0] for script in scripts if script]
        return solved(self.reading, [*deals, *([self.where.deal] if self.where else [])])

    @property
    def avoided_in(self) -> Position | None:
        found = solved(self.reading, [self.where.deal]) if self.where else self.shown_in()
        return next((position for position, _ in found), None)


def met(
    scope: Scope,
    kind: type[_Case],
    listed: Iterable[_Case],
    wanted: Callable[[_Case], object],
    in_play: Callable[[_Case], object],
    stagings: Callable[[_Case], int] = lambda case: len(FORMS),
) -> Domain[_Case]:
    """The ``listed`` cases, or in place of any that must be met ``in_play``, its stagings.

    Whole hands then add whatever is ``wanted``.
    """
    if scope.focus:
        return Domain(filter(wanted, _in_whole_hands(scope, kind)), exhaustive=False)
    found, is_sample = list[_Case](), False
    for case in listed:
        if not in_play(case):
            found += [case] if not scope.is_one_reading or case.occurs else []
            continue
        is_sample = True
        found += filter(wanted, _staged_cases(scope, kind, case.cast, stagings(case)))
    if is_sample and scope.is_one_reading:
        found += (case for case in _in_whole_hands(scope, kind) if wanted(case) and in_play(case))
    return Domain(found, exhaustive=not is_sample)


@word
def _in_whole_hands(scope: Scope, kind: type[Case]) -> list[Any]:
    return [case for hand in whole_hands(scope) for case in kind.met_in(scope.reading, hand)]


@word
def _staged_cases(scope: Scope, kind: type[Case], cast: Cast, count: int) -> list[Any]:
    # At the first trick the facts are the deal's own, so one reading can stage that for all.
    forms = some_forms(cast, count) if scope.is_one_reading else [WITH_CAMP, BARE][:count]
    reading = one_reading(scope.reading)
    if count == len(FORMS) and _OF_THE_PAST.isdisjoint(rulebook(reading).facts):
        forms = [form for form in forms if form.before < 3]
    plan = [(cast, form) for form in forms]
    if count == len(FORMS):
        plan += [(each, Form(2, after=1, camp=1)) for each in _with_named(scope, cast)]
    plan.sort(key=lambda each: each[1].before)
    hands = filter(None, (staged(reading, *each) for each in plan))
    cases = (case for hand in hands for case in kind.met_in(reading, hand))
    alike = [case for case in cases if case.is_like(cast)]
    for case in alike:
        case.reading = scope.reading
    return alike


def _with_named(scope: Scope, cast: Cast) -> Iterator[Cast]:
    """The cast with cards that a hypothesis names in the camp, and then in either hand."""
    free = rulebook(one_reading(scope.reading)).pack.mask & ~sum(cast.plays)
    for cards in [each.mask for each in scope.named if not each.mask & ~free][:6]:
        yield cast._replace(kept=(), camp=cards)
        yield from (cast._replace(kept=kept) for kept in ((cards,), (0, cards)))


def one_reading(reading: Reading) -> Reading:
    """The reading; or in place of all readings at once, the edition's with the same hypotheses."""
    return reading if reading._shares_tables else Reading(rules=reading.hypotheses)


def some_forms(cast: Cast, count: int) -> list[Form]:
    """So many of the forms, evenly spread, and others for another cast. One alone is short."""
    if count == 1:
        return [pick([form for form in FORMS if form.before < 2], Random(repr(cast)))]
    first = pick(range(len(FORMS)), Random(repr(cast))) if count < len(FORMS) else 0
    return [FORMS[(first + n * len(FORMS) // count) % len(FORMS)] for n in range(count)]


def takes_facts(reading: Reading, *clauses: Clause[..., Any]) -> bool:
    """Whether a hypothesis makes any of these clauses turn on the facts of a hand."""
    return any(clause.is_replaced(reading, *clause.facts) for clause in clauses if clause.facts)


@lru_cache(maxsize=1024)
def staged(reading: Reading, cast: Cast, form: Form) -> Played | None:
    """A small deal, played so as to bring about the cast's trick as far as the rules allow."""
    if not (script := _script(rulebook(reading), cast, form, 0)):
        return None
    deal, parts = script

    def choose(moment: Moment) -> int | None:
        hands, seat, trick, *_ = moment.state
        move = next((move for move in parts[seat] if hands[seat] & move == move), None)
        is_due = bool(trick) == (len(cast.plays) > 1) and move and move & cast.plays[-1]
        if cast.stops and is_due:
            return None
        return move if move and move in moment.legal else next(iter(moment.legal), None)

    return Played(rulebook(reading), deal, choose)


def tables_of(reading: Reading, *hands: int) -> Rulebook:
    """Facts make new tables at each turn, and then those for the cards in hand are cheaper."""
    rules = rulebook(reading)
    return rules.within(*hands) if rules.facts - _FEW_VALUES else rules


def _script(
    rules: Rulebook, cast: Cast, form: Form, seed: int
) -> tuple[Deal, list[list[int]]] | None:
    """The deal, and the moves meant for each seat."""
    random, players = Random(f"{cast} {form} {seed}"), max(form.players, len(cast.plays))
    used, lead = sum(cast.plays) | sum(cast.kept) | cast.camp, cast.plays[0]
    spare = shuffled(singles(rules.pack.mask & ~used), random)
    # Here the seats count from whoever leads first.
    leader = pick(range(players), random) if form.before else 0
    parts: list[list[int]] = [[] for _ in range(players)]
    for trick in range(form.before):
        suit = pick([s for s in SUITS if (s & sum(spare)).bit_count() >= players] or SUITS, random)
        cards = [card for card in spare if card & suit][:players]
        cards.sort(key=lambda card: -rules.plays[card].rank)
        ahead = pick(range(players), random) if form.ahead is None else form.ahead
        winner = leader if trick == form.before - 1 else (leader + ahead) % players
        for later, card in enumerate(cards):
            parts[(winner + later) % players].append(card)
            spare.remove(card)
    roles = [*range(players)]
    if len(cast.plays) < players and form.camp:  # In these forms the reply comes last.
        roles[1:] = reversed(roles[1:])
    for later, role in enumerate(roles):
        own, kept = (sum(each[role : role + 1]) for each in (cast.plays, cast.kept))
        lacking = max(lead.bit_count() - own.bit_count(), 0)
        for _ in range(len(spare) if not own and lead in rules.plays else 0):
            if sum(spare[:lacking]) not in rules.beaters[lead]:
                break
            spare.append(spare.pop(0))
        parts[(leader + later) % players] += [own + _take(spare, lacking), *singles(kept)]
    size = max(sum(part).bit_count() for part in parts) + form.after
    hands = [sum(part) + _take(spare, size - sum(part).bit_count()) for part in parts]
    camp = cast.camp | _take(spare, form.camp)
    vanguard = pick(singles(parts[0][0]) or (0,), random) if form.vanguard else 0
    for turned in dict.fromkeys((vanguard, 0)):
        if found := seated(rules, hands, camp, turned):
            deal, first = found
            return deal, [parts[(seat - first) % players] for seat in range(players)]
    return None


def seated(rules: Rulebook, hands: Sequence[int], camp: int, card: int) -> tuple[Deal, int] | None:
    """A deal in which the first of the hands leads, and its seat. ``card`` is to be the vanguard.

    Where the vanguard comes from the camp, it changes places with a card that is not in play: one
    that the leader will put back, if any must be.
    """
    vanguard, players = next(iter(cards_of(card)), None), len(hands)
    ways = [(hands, camp)]
    for unused in singles(rules.pack.mask & ~sum(hands) & ~camp) if card else ():
        ways.append(([hands[0] ^ card | unused, *hands[1:]], camp | card))
    for first in range(players):
        for held, aside in ways:
            dealt = tuple(cards_of(held[(seat - first) % players]) for seat in range(players))
            deal = Deal(dealt, cards_of(aside), vanguard)
            with suppress(IllegalPlayError):
                state = start(rules, deal)[0]
                if state.turn == first and not hands[0] & ~state.hands[first]:
                    return deal, first
    return None


@word
def whole_hands(scope: Scope) -> list[Played]:
    """Full deals played at random, half of them dealt so as to hold the rare groups."""
    rules = rulebook(scope.reading)
    if isinstance(scope.focus, Where):
        line = iter(scope.focus.line)
        return [Played(rules, scope.focus.deal, lambda moment: next(line, None))]
    named = [cards.mask for cards in scope.named if cards <= rules.pack]
    rare = [m for m, play in rules.plays.items() if play.name not in ("single", "shun", "bao")]
    half = 24 if rules.facts else 36
    planted = islice(cycle([*named[:12], *rare] or [0]), half)
    random, hands = Random(1609), []
    for group, players in zip((*planted, *[0] * half), _in_turn(table_sizes(rules)), strict=False):
        *dealt, camp = in_order(rules, players, random, group)
        vanguard = turn_up(tuple(dealt), camp, scope.reading)
        deal = Deal(tuple(map(CardSet, dealt)), CardSet(camp), vanguard, camp)
        # A hypothesis may turn up a card that the leader cannot lead, and that deal is void.
        with suppress(IllegalPlayError):
            hands.append(Played(rules, deal, lambda moment: _eagerly(moment, random)))
    return hands


def _in_turn(sizes: Sequence[int]) -> Iterator[int]:
    """Each size in turn, out of step with any short cycle of groups."""
    return (sizes[(n + n // 11) % len(sizes)] for n in range(1000 if sizes else 0))


def table_sizes(rules: Rulebook) -> list[int]:
    """The numbers of players for which there is a deal."""
    return [players for players in range(2, 7) if hand_size(rules, players)]


def hand_size(rules: Rulebook, players: int) -> int:
    """A hypothesis need give no answer for more than three players."""
    with suppress(*[HypothesisError] * (players > 3)):
        return rules.hand_sizes[players]
    return 0


def in_order(
    rules: Rulebook, players: int, random: Random, group: int = 0
) -> list[tuple[Card, ...]]:
    """Each hand's cards as they are dealt, and then the camp's. Some hand has ``group``."""
    size, together = rules.hand_sizes[players], cards_of(group)
    cards = shuffled(rules.pack - together, random)
    place = size * pick(range(players), random)
    cards[place:place] = together
    hands = (shuffled(cards[seat * size :][:size], random) for seat in range(players))
    return [*map(tuple, hands), tuple(cards[players * size :])]


def _eagerly(moment: Moment, random: Random) -> int | None:
    """Any move, but more often a group or a capture, which chance alone would seldom make."""
    if not moment.legal:
        return None
    if moment.state.trick:
        bold = [move for move in moment.captors if move in moment.legal]
    else:
        bold = [move for move in moment.legal if move.bit_count() > 1]
    return pick(bold if bold and random.random() < 0.6 else moment.legal, random)


def solved(reading: Reading, deals: Iterable[Deal]) -> Iterator[tuple[Position, Hashable]]:
    """Those of the small deals that ``solve`` plays otherwise than in the edition, with lines."""
    small = (deal for deal in deals if len(deal.hands[0]) <= _SOLVED.get(len(deal.hands), 1))
    for deal in sorted(dict.fromkeys(small), key=lambda deal: sum(map(len, deal.hands)))[:32]:
        if (best := _best_play(reading, deal)) and best != _best_play(EDITION, deal):
            yield solve_position(deal), Where(deal, best[0], _NO_FACTS)


@lru_cache(maxsize=1024)
def _best_play(reading: Reading, deal: Deal) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """The line and the scores; ``None`` if the deal is refused, or play comes to a dead end."""
    rules = tables_of(reading, deal._mask)
    with suppress(HypothesisError, IllegalPlayError):
        state, gains = start(rules, deal)
        line = Solver(rules, state, compiled=False).line(state)
        for move in line:
            state, more = advance(rules, state, move)
            gains += more
        seats = range(len(deal.hands))
        return tuple(line), tuple(sum(p for gainer, p in gains if gainer == s) for s in seats)
    return None


def solve_position(deal: Deal) -> Position:
    vanguard = str(deal.vanguard) if deal.vanguard else None
    aside = " ".join(map(str, deal.camp_order)) or None
    return Position("solve", tuple(map(str, deal.hands)), vanguard=vanguard, aside=aside)


def if_changed(position: Position, reading: Reading) -> Position | None:
    """The position, if the reading answers it otherwise than the edition."""
    with suppress(HypothesisError):
        if position.evaluate(reading).result != position.evaluate(EDITION).result:
            return position
    return None


def _take(spare: list[int], count: int) -> int:
    taken, spare[:] = sum(spare[:count]), spare[count:]
    return taken
