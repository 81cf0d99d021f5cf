"""A hand of 看虎, move by move, and what one seat can see of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

from kanhu_rules.cards import Card, CardSet, CardsLike
from kanhu_rules.cards.art import draw
from kanhu_rules.douhu.deal import Deal
from kanhu_rules.douhu.facts import TurnedUp, in_order
from kanhu_rules.douhu.moves import Moves, legal_moves, parse_move, refuse
from kanhu_rules.douhu.narrative import hand_steps, played_tricks
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.rules.rewards import dealt_reward
from kanhu_rules.douhu.state import OVER, Gains, State, advance, card_put_back, opening, start
from kanhu_rules.douhu.tricks import Trick
from kanhu_rules.errors import IllegalPlayError
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step
from kanhu_rules.wording import Seat

_cards = CardSet.from_mask
_make = object.__new__
_gains_of = itemgetter(2)


class Turn(NamedTuple):
    """A move, with what everyone saw follow from it."""

    seat: int
    cards: CardSet
    #: The points that were paid, as ``(seat, points)``.
    rewards: Gains
    #: The hands that a raid or a new vanguard changed, as ``(seat, cards gained, cards given up)``.
    raided: tuple[tuple[int, CardSet, CardSet], ...]


@dataclass(frozen=True)
class View:
    """What the player in turn can see.

    By convention discards lie face up, and whatever a hand's explanation names is shown to all.
    """

    reading: Reading
    seat: int
    hand: CardSet
    hand_sizes: tuple[int, ...]
    #: Every card put down so far, in this trick too.
    seen: CardSet
    #: The cards that each seat has won, where the reading gathers sets from them.
    piles: tuple[CardSet, ...]
    #: This trick's moves so far, as ``(seat, cards)``.
    table: tuple[tuple[int, CardSet], ...]
    #: The seat whose play stands best, and that play; ``None`` before the lead.
    best: tuple[int, CardSet] | None
    legal_moves: Sequence[CardSet]
    #: Every move so far.
    history: tuple[Turn, ...] = ()
    scores: tuple[int, ...] = ()
    #: The card that was turned up at the deal.
    vanguard: Card | None = None
    #: How many cards lie face down in the camp.
    camp_size: int = 0
    #: The cards that each seat showed before play, where the reading pays for sets as dealt.
    declared: tuple[CardSet, ...] = ()
    #: What a hypothesis has turned up before tricks, as ``(moves made by then, card, holder)``.
    #: The holder is the seat that had the card, or ``None`` if it lay in the camp.
    turned_up: tuple[tuple[int, Card, int | None], ...] = ()
    #: The card that the first leader gave for the vanguard, which goes to the camp face up.
    put_back: Card | None = None


def just_turned(state: State) -> TurnedUp | None:
    """What a hypothesis has turned up, if a trick is about to be led."""
    is_begun = state.trick is None and state.turn != OVER
    return state.history.turned if state.history and is_begun else None


def turn_between(before: State, move: int, gains: Gains, after: State) -> Turn:
    """What the table sees of a move."""
    left = list(before.hands)
    left[before.turn] ^= move
    raided = [
        (seat, _cards(new & ~old), _cards(old & ~new))
        for seat, (old, new) in enumerate(zip(left, after.hands, strict=True))
        if old != new
    ]
    return Turn(before.turn, _cards(move), gains, tuple(raided))


def declared(rules: Rulebook, deal: Deal, first: State, paid: Gains) -> tuple[CardSet, ...]:
    """The cards of the sets for which each seat was paid before play."""
    shown = [CardSet()] * len(first.hands)
    for seat, _ in paid:
        told = opening(rules, deal, seat, first).reading
        for step in dealt_reward.steps(rules.sets_held(first.hands[seat]), told):
            if step.points and isinstance(cards := step.values.get("cards"), CardSet):
                shown[seat] |= cards
    return tuple(shown)


class Game:
    """A hand in progress. :meth:`push` makes a move and :meth:`pop` takes it back.

    A game changes, so it equals only itself. To compare two, compare their ``Record.of(game)``.
    """

    __slots__ = (
        *("_deal", "_dealt", "_declared", "_history", "_listed"),
        *("_put_back", "_reading", "_rules", "_state", "_turns"),
    )

    def __init__(self, deal: Deal, *, reading: Reading) -> None:
        self._deal = deal
        self._reading = reading
        self._rules = rulebook(reading, deal._mask)
        self._state, self._dealt = start(self._rules, deal)
        self._put_back = card_put_back(deal, self._state)
        # Each move with the state before it and what it earned.
        self._history: list[tuple[State, int, Gains]] = []
        # The moves of this state, if they have been listed already.
        self._listed: Sequence[int] = ()
        # What the table has seen, as far as any view has needed it.
        self._declared: tuple[CardSet, ...] = ()
        self._turns: tuple[Turn, ...] = ()

    @property
    def deal(self) -> Deal:
        """The cards before play."""
        return self._deal

    @property
    def reading(self) -> Reading:
        """The reading that the hand is played under."""
        return self._reading

    @property
    def turn(self) -> int | None:
        """The seat to move, or ``None`` once the hand is over."""
        return None if self._state.turn == OVER else self._state.turn

    @property
    def is_over(self) -> bool:
        """Whether the hand has ended: the player due to lead has no cards."""
        return self._state.turn == OVER

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """The cards that each seat still holds."""
        return tuple(map(_cards, self._state.hands))

    @property
    def aside(self) -> CardSet:
        """The cards still in the camp."""
        return _cards(self._state.aside)

    @property
    def camp_order(self) -> tuple[Card, ...]:
        """The same cards, from the top down."""
        history = self._state.history
        return in_order(self.aside, (history and history.camp_order) or self._deal.camp_order)

    @property
    def must_lead(self) -> Card | None:
        """The vanguard, if the next move is a lead that must include one."""
        return next(iter(_cards(self._state.vanguard)), None)

    @property
    def legal_moves(self) -> Sequence[CardSet]:
        """Every lead, capture and discard open to the player in turn. A pass is empty.

        ``move in game.legal_moves`` takes a move in any form that :meth:`push` takes.
        """
        # This skips the Python-level constructor, as the states do.
        moves = _make(Moves)
        moves._masks = self._listed = legal_moves(self._rules, self._state)
        return moves

    @property
    def moves(self) -> tuple[tuple[int, CardSet], ...]:
        """The moves so far, as ``(seat, cards)``."""
        return tuple((state.turn, _cards(move)) for state, move, _ in self._history)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's rewards so far. Pan does not say who pays them."""
        scores = [0] * len(self._state.hands)
        for seat, points in chain(self._dealt, *map(_gains_of, self._history)):
            scores[seat] += points
        return tuple(scores)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return tuple(p.trick for p in played_tricks(self._rules, self._states, self._moves))

    @property
    def steps(self) -> tuple[Step, ...]:
        """The explanation so far. The points of each seat's steps add up to its score."""
        return tuple(self._steps(guesses=True))

    def is_legal(self, move: CardsLike) -> bool:
        """Whether :meth:`push` would accept the move."""
        return move in self.legal_moves

    def push(self, move: CardsLike) -> None:
        """Make a move for the player in turn: cards, their names, a play, or ``"pass"``.

        :raises IllegalPlayError: with the reason, leaving the game as it was.
        """
        mask = move.mask if type(move) is CardSet else parse_move(move, self._rules.pack).mask
        before = self._state
        if mask not in self._listed and mask not in legal_moves(self._rules, before):
            refuse(self._rules, before, mask)
        self._listed = ()
        self._state, gains = advance(self._rules, before, mask)
        self._history.append((before, mask, gains))

    def play(self, *moves: CardsLike) -> Game:
        """Make several moves, and return this game."""
        for move in moves:
            self.push(move)
        return self

    def pop(self) -> CardSet:
        """Take back the last move, and return it."""
        if not self._history:
            raise IllegalPlayError(
                "nothing-to-undo", "no move has been made, so none can be undone"
            )
        self._listed = ()
        self._state, move, _ = self._history.pop()
        self._turns = self._turns[: len(self._history)]
        return _cards(move)

    def copy(self) -> Game:
        """The same hand, to be played on apart."""
        return _replayed(self._deal, self._reading, self._moves)

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[object, ...]]:
        return _replayed, (self._deal, self._reading, self._moves)

    def view(self) -> View:
        """What the player in turn can see, and nothing else."""
        hands, seat, trick, piles, aside, *_ = self._state
        if seat == OVER:
            raise IllegalPlayError("hand-over", "the hand is over, so nothing more can be played")
        lead, state = len(self._history), self._state
        while state.trick:
            lead -= 1
            state = self._history[lead][0]
        self._catch_up()
        return View(
            reading=self._reading,
            seat=seat,
            hand=_cards(hands[seat]),
            hand_sizes=tuple(hand.bit_count() for hand in hands),
            seen=_cards(sum(self._moves)),
            piles=tuple(map(_cards, piles)),
            table=tuple([turn[:2] for turn in self._turns[lead:]]),
            best=(trick.holder, _cards(trick.best)) if trick else None,
            legal_moves=self.legal_moves,
            history=self._turns,
            scores=self.scores,
            vanguard=self._deal.vanguard,
            camp_size=aside.bit_count(),
            declared=self._declared,
            turned_up=self._turned_up() if state.history else (),
            put_back=self._put_back,
        )

    def to_json(self) -> dict[str, object]:
        """``scores``, the ``line`` of moves, and whether the hand is ``over``."""
        line = [str(cards) or "pass" for _, cards in self.moves]
        return {"scores": list(self.scores), "line": line, "over": self.is_over}

    def _repr_svg_(self) -> str:
        seats = [Seat(seat).localised({}) for seat in range(len(self.hands))]
        held = zip(seats, self.scores, self.hands, strict=True)
        rows = [{f"{seat}: {score}": hand} for seat, score, hand in held]
        if table := () if self.is_over else self.view().table:
            rows.append({f"{n}. {seats[seat]}": cards for n, (seat, cards) in enumerate(table, 1)})
        return draw(*rows)

    def __repr__(self) -> str:
        return f"<Game after {len(self._history)} moves, scores {self.scores}>"

    def _catch_up(self) -> None:
        if not self._declared:
            self._declared = declared(self._rules, self._deal, self._states[0], self._dealt)
        history = self._history
        for done in range(len(self._turns), len(history)):
            after = history[done + 1][0] if done + 1 < len(history) else self._state
            self._turns += (turn_between(*history[done], after),)

    def _turned_up(self) -> tuple[tuple[int, Card, int | None], ...]:
        every = enumerate(map(just_turned, self._states))
        return tuple((done, *turned) for done, turned in every if turned)

    def _steps(self, guesses: bool) -> Iterator[Step]:
        return hand_steps(self._rules, self.deal, self._states, self._moves, guesses)

    @property
    def _states(self) -> list[State]:
        return [*(state for state, _, _ in self._history), self._state]

    @property
    def _moves(self) -> list[int]:
        return [move for _, move, _ in self._history]


def _replayed(deal: Deal, reading: Reading, moves: Sequence[int]) -> Game:
    return Game(deal, reading=reading).play(*map(_cards, moves))
