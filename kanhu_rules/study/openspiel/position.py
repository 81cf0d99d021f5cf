"""A hand of 看虎 in which each move is made a card at a time, so that the actions are few."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from kanhu_rules.cards import CARDS, Card, CardSet
from kanhu_rules.douhu import Deal, Game, View
from kanhu_rules.douhu.game import declared, turn_between
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.rules.dealing import turn_up
from kanhu_rules.douhu.state import Gains, State, advance, start
from kanhu_rules.errors import IllegalPlayError
from kanhu_rules.readings import Reading

#: Added to a card's index, for the action of a card that is not the last of its move.
MORE = len(CARDS)
#: The action of a pass.
PASS = 2 * MORE


@dataclass(frozen=True)
class Position:
    """A hand after the deal. It never changes, so copies of a state of OpenSpiel share it."""

    reading: Reading
    deal: Deal
    state: State
    scores: tuple[int, ...]
    #: The cards shown before play, by seat.
    declared: tuple[CardSet, ...]
    moves: tuple[int, ...] = ()
    #: What everyone has seen, a line for the deal and one for each move.
    told: str = ""
    #: The cards chosen so far for the next move.
    chosen: int = 0

    @classmethod
    def dealt(cls, cards: Sequence[Card], players: int, reading: Reading) -> Position:
        """The position that comes of dealing the pack in this order."""
        rules = rulebook(reading)
        size = rules.hand_sizes[players]
        hands = tuple(tuple(cards[seat * size :][:size]) for seat in range(players))
        camp = tuple(cards[players * size :])
        deal = Deal(tuple(map(CardSet, hands)), CardSet(camp), turn_up(hands, camp, reading))
        state, paid = start(rules, deal)
        shown = declared(rules, deal, state, paid)
        told = [f"vanguard {deal.vanguard.code if deal.vanguard else '-'}", f"leader {state.turn}"]
        told += [f"{seat} shows {written(shown[seat].mask)} +{points}" for seat, points in paid]
        return cls(reading, deal, state, _paid((0,) * players, paid), shown, told=", ".join(told))

    def __deepcopy__(self, _: object) -> Position:
        return self

    @cached_property
    def actions(self) -> list[int]:
        """The legal actions, in rising order."""
        chosen, decided = self.chosen, (1 << self.chosen.bit_length()) - 1
        moves = legal_moves(rulebook(self.reading), self.state)
        if chosen:
            moves = [move ^ chosen for move in moves if move & decided == chosen != move]
        return sorted(set(map(first_action, moves)))

    @cached_property
    def view(self) -> View:
        """What the player in turn could see before choosing any card."""
        return (
            Game(self.deal, reading=self.reading).play(*map(CardSet.from_mask, self.moves)).view()
        )

    def after(self, action: int) -> Position:
        """The position after an action."""
        if action not in self.actions:
            raise IllegalPlayError(
                "openspiel.illegal-action",
                "action {action} is not legal here; choose one of {actions}",
                action=action,
                actions=str(self.actions),
            )
        chosen = self.chosen if action == PASS else self.chosen | 1 << action % MORE
        if not MORE <= action < PASS:
            return self._moved(chosen)
        fields = self.reading, self.deal, self.state, self.scores, self.declared, self.moves
        return Position(*fields, self.told, chosen)

    def _moved(self, move: int) -> Position:
        state, gains = advance(rulebook(self.reading), self.state, move)
        told = f"{self.told}\n{self.state.turn} plays {written(move)}"
        for seat, points in gains:
            told += f", {seat} earns {points}"
        if sum(state.hands) != sum(self.state.hands) - move or self.reading.hypotheses:
            for seat, gained, given in turn_between(self.state, move, gains, state).raided:
                told += f", {seat} takes {written(gained.mask)} for {written(given.mask)}"
        scores, moves = _paid(self.scores, gains), (*self.moves, move)
        return Position(self.reading, self.deal, state, scores, self.declared, moves, told)


@lru_cache(maxsize=1 << 15)
def first_action(cards: int) -> int:
    """The action that begins to put these cards down."""
    card = cards & -cards
    return card.bit_length() - 1 + MORE * (card != cards) if cards else PASS


@lru_cache(maxsize=1024)
def written(cards: int) -> str:
    """Cards by their codes, or a dash for none."""
    return " ".join([card.code for card in CardSet.from_mask(cards)]) or "-"


def _paid(scores: tuple[int, ...], gains: Gains) -> tuple[int, ...]:
    totals = list(scores)
    for seat, points in gains:
        totals[seat] += points
    return tuple(totals)
