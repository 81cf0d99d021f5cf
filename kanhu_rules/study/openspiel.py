"""看虎 as a game of OpenSpiel, under any reading. It needs the extra ``openspiel``.

Importing this module registers the game ``python_kanhu``, with the parameters ``players`` and
``reading``. OpenSpiel keeps ``=`` for itself, so a reading's code has ``:`` in its place there.

Chance deals the pack a card at a time: to each hand, and then to the camp. A move is made a card
at a time too, in rising order of ``Card.index``. A card's action is that index, plus ``MORE`` if
another card follows; a pass is ``PASS``. A return is the seat's score less the mean of the others'.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from math import inf
from random import Random
from typing import Any

import numpy as np
import pyspiel

from kanhu_rules.cards import CARDS, Card, CardSet
from kanhu_rules.douhu import Deal, Game, View
from kanhu_rules.douhu.deal import check_players
from kanhu_rules.douhu.game import declared, just_turned, turn_between
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.rules.dealing import turn_up
from kanhu_rules.douhu.state import OVER, Gains, State, advance, card_put_back, start
from kanhu_rules.errors import IllegalPlayError, KanhuError
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.players import Player, find_player, take_turn
from kanhu_rules.study.simulating.sampling import dealing_order, sample_deal
from kanhu_rules.study.solving.play_tables import play_tables

__all__ = ["MORE", "PASS", "PlayerBot", "load_game"]

#: Added to a card's index, for the action of a card that is not the last of its move.
MORE = len(CARDS)
#: The action of a pass.
PASS = 2 * MORE

_PLACES = np.arange(len(CARDS))

_DEFAULTS = {"players": 2, "reading": "edition"}
_NAME = "python_kanhu"
#: Unless a hypothesis seats more.
_MOST_PLAYERS = 3

# A game's parameters are text, and text must never run a file. So a reading that has a hypothesis
# is found here, by its code.
_with_hypotheses: dict[str, Reading] = {}


def load_game(players: int = 2, *, reading: Reading) -> Any:
    """The ``pyspiel.Game`` of this reading, which may have hypotheses.

    Its states have ``to_game()``, which gives the :class:`~kanhu_rules.douhu.Game` so far.
    """
    check_players(rulebook(reading), players)
    if reading.hypotheses:
        _with_hypotheses[reading.code] = reading
    return pyspiel.load_game(_NAME, {"players": players, "reading": reading.code})


class KanhuGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: Mapping[str, Any] | None = None) -> None:
        given: dict[str, Any] = {**_DEFAULTS, **(params or {})}
        code, players = given["reading"].replace(":", "="), given["players"]
        self.reading = _with_hypotheses.get(code) or Reading.parse(code)
        rules = rulebook(self.reading)
        check_players(rules, players)
        #: The actions of chance.
        self.pack = sorted(card.index for card in rules.pack)
        bound = _largest_margin(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=PASS + 1,
            max_chance_outcomes=len(CARDS),
            num_players=players,
            min_utility=-bound,
            max_utility=bound,
            utility_sum=0.0,
            # Each card is an action, and after it the others may pass.
            max_game_length=players * len(self.pack),
        )
        code = self.reading.code.replace("=", ":")
        kind = _game_type(max(players, _MOST_PLAYERS))
        super().__init__(kind, info, {"players": players, "reading": code})

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[int]]:
        # OpenSpiel's own way restores only the half of a game that is in C++.
        return partial(load_game, reading=self.reading), (self.num_players(),)

    def new_initial_state(self) -> KanhuState:
        return KanhuState(self)

    def max_chance_nodes_in_history(self) -> int:
        return len(self.pack)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> Observer:
        if params:
            raise KanhuError("openspiel.observer", "this game's observers take no parameters")
        return Observer(
            self.num_players(), kind or pyspiel.IIGObservationType(perfect_recall=False)
        )


class KanhuState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: KanhuGame) -> None:
        super().__init__(game)
        #: ``None`` until the whole pack is dealt.
        self.position: DealtHand | None = None
        self._undealt = bytes(game.pack)

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, list[int]]]:
        # OpenSpiel's own way names the game by its code, which cannot bring a hypothesis.
        return _replayed, (self.get_game(), self.history())

    def current_player(self) -> int:
        if not self.position:
            return int(pyspiel.PlayerId.CHANCE)
        turn = self.position.state.turn
        return int(pyspiel.PlayerId.TERMINAL) if turn == OVER else turn

    def is_terminal(self) -> bool:
        return self.position is not None and self.position.state.turn == OVER

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(card, 1 / len(self._undealt)) for card in self._undealt]

    def returns(self) -> list[float]:
        if not (self.position and self.is_terminal()):
            return [0.0] * self.num_players()
        scores = self.position.scores
        return [(len(scores) * score - sum(scores)) / (len(scores) - 1) for score in scores]

    def to_game(self) -> Game:
        """The hand so far, without any cards chosen for a move that is not yet made."""
        return self._dealt().game()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> KanhuState:
        """A state that looks the same to the player in turn."""
        position, game = self._dealt(), self.get_game()
        deal = player == position.state.turn and sample_deal(position.view, Random(sampler()))
        if not (deal and (cards := dealing_order(deal, position.reading))):
            raise KanhuError(
                "openspiel.no-sample",
                "no deal was found that looks the same to seat {player}, which must be in turn",
                player=player,
            )
        return _replayed(game, [card.index for card in cards] + self.history()[len(cards) :])

    def __str__(self) -> str:
        if not (position := self.position):
            return " ".join(CARDS[card].code for card in self.history())
        hands = " | ".join(map(written, position.state.hands))
        cards = f"camp {written(position.state.aside)}\nchosen {written(position.chosen)}"
        return f"{position.told}\nhands {hands}\n{cards}"

    def _legal_actions(self, player: int) -> list[int]:
        return self._dealt().actions

    def _apply_action(self, action: int) -> None:
        if self.position:
            self.position = self.position.after(action)
            return
        if not 0 <= action < len(CARDS) or action not in self._undealt:
            raise _illegal(action, list(self._undealt))
        self._undealt = self._undealt.replace(bytes([action]), b"")
        if not self._undealt:
            cards = [CARDS[card] for card in (*self.history(), action)]
            self.position = DealtHand.dealt(cards, self.num_players(), self.get_game().reading)

    def _action_to_string(self, player: int, action: int) -> str:
        return "pass" if action == PASS else CARDS[action % MORE].code + "+" * (action >= MORE)

    def _dealt(self) -> DealtHand:
        if not self.position:
            raise IllegalPlayError("openspiel.not-dealt", "the cards have not all been dealt")
        return self.position


def _illegal(action: int, legal: list[int]) -> IllegalPlayError:
    return IllegalPlayError(
        "openspiel.illegal-action",
        "action {action} is not legal here; choose one of {actions}",
        action=action,
        actions=str(legal),
    )


def _replayed(game: KanhuGame, actions: list[int]) -> KanhuState:
    state = game.new_initial_state()
    for action in actions:
        state.apply_action(action)
    return state


def _game_type(most_players: int) -> Any:
    return pyspiel.GameType(
        short_name=_NAME,
        long_name="Watching the Tiger",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.ZERO_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        min_num_players=2,
        max_num_players=most_players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


def _largest_margin(rules: Rulebook) -> float:
    """A bound: every card earns at the best rate of any play, and every set is paid for twice."""
    if rules.reading.hypotheses:
        return inf
    rate = max(most / play.bit_count() for play, most in play_tables(rules).most.items())
    return rate * len(rules.pack) + 2 * sum(scored.points for scored in rules.sets.values())


@dataclass(frozen=True)
class DealtHand:
    """A hand after the deal, in which a move is made a card at a time so that the actions are few.

    It never changes, so copies of a state of OpenSpiel share it.
    """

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
    def dealt(cls, cards: Sequence[Card], players: int, reading: Reading) -> DealtHand:
        """The position that comes of dealing the pack in this order."""
        rules = rulebook(reading)
        size = rules.hand_sizes[players]
        hands = tuple(tuple(cards[seat * size :][:size]) for seat in range(players))
        camp = tuple(cards[players * size :])
        deal = Deal(tuple(map(CardSet, hands)), CardSet(camp), turn_up(hands, camp, reading), camp)
        state, paid = start(rules, deal)
        shown = declared(rules, deal, state, paid)
        told = [f"vanguard {deal.vanguard.code if deal.vanguard else '-'}", f"leader {state.turn}"]
        if given := card_put_back(deal, state):
            told.append(f"put back {given.code}")
        told += [f"{seat} shows {written(shown[seat].mask)} +{points}" for seat, points in paid]
        told += _turned_up(state)
        return cls(reading, deal, state, _paid((0,) * players, paid), shown, told=", ".join(told))

    def __deepcopy__(self, _: object) -> DealtHand:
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
        return self.game().view()

    def game(self) -> Game:
        """A new game, played through the moves so far."""
        return Game(self.deal, reading=self.reading).play(*map(CardSet.from_mask, self.moves))

    def after(self, action: int) -> DealtHand:
        """The position after an action."""
        if action not in self.actions:
            raise _illegal(action, self.actions)
        chosen = self.chosen if action == PASS else self.chosen | 1 << action % MORE
        if not MORE <= action < PASS:
            return self._moved(chosen)
        fields = self.reading, self.deal, self.state, self.scores, self.declared, self.moves
        return DealtHand(*fields, self.told, chosen)

    def _moved(self, move: int) -> DealtHand:
        state, gains = advance(rulebook(self.reading), self.state, move)
        told = f"{self.told}\n{self.state.turn} plays {written(move)}"
        for seat, points in gains:
            told += f", {seat} earns {points}"
        if sum(state.hands) != sum(self.state.hands) - move or self.reading.hypotheses:
            for seat, gained, given in turn_between(self.state, move, gains, state).raided:
                told += f", {seat} takes {written(gained.mask)} for {written(given.mask)}"
            told = ", ".join([told, *_turned_up(state)])
        scores, moves = _paid(self.scores, gains), (*self.moves, move)
        return DealtHand(self.reading, self.deal, state, scores, self.declared, moves, told)


@lru_cache(maxsize=1 << 15)
def first_action(cards: int) -> int:
    """The action that begins to put these cards down."""
    card = cards & -cards
    return card.bit_length() - 1 + MORE * (card != cards) if cards else PASS


@lru_cache(maxsize=1024)
def written(cards: int) -> str:
    """Cards by their codes, or a dash for none."""
    return " ".join([card.code for card in CardSet.from_mask(cards)]) or "-"


def _turned_up(state: State) -> list[str]:
    if not (turned := just_turned(state)):
        return []
    return [f"{'camp' if turned.holder is None else turned.holder} turns up {turned.card.code}"]


def _paid(scores: tuple[int, ...], gains: Gains) -> tuple[int, ...]:
    totals = list(scores)
    for seat, points in gains:
        totals[seat] += points
    return tuple(totals)


class Observer:
    """What a seat knows, as the strings and tensors that OpenSpiel's algorithms take.

    With perfect recall it gives a string alone. Without, the present position, as a tensor too.
    ``dict`` names the parts of ``tensor``. Cards are marked at their indices.
    """

    def __init__(self, players: int, kind: Any) -> None:
        self._kind, cards = kind, len(CARDS)
        shapes: dict[str, tuple[int, ...]] = {"player": (players,)}
        if kind.private_info != pyspiel.PrivateInfoType.NONE:
            shapes |= {"hands": (players, cards), "chosen": (cards,)}
        if kind.public_info:
            shapes |= dict.fromkeys(("turn", "leader", "holder", "scores", "sizes"), (players,))
            shapes |= dict.fromkeys(("vanguard", "seen", "lead", "best", "table"), (cards,))
            shapes |= dict.fromkeys(("piles", "declared"), (players, cards))
        self.tensor, self.dict = None, {}
        if not kind.perfect_recall:
            ends = np.cumsum([np.prod(shape) for shape in shapes.values()])
            self.tensor = np.zeros(ends[-1], np.float32)
            parts = zip(shapes.items(), np.split(self.tensor, ends[:-1]), strict=True)
            self.dict = {name: part.reshape(shape) for (name, shape), part in parts}

    def set_from(self, state: Any, player: int) -> None:
        if self.tensor is None:
            return
        self.tensor.fill(0)
        self.dict["player"][player] = 1
        if not (position := state.position):
            return
        for name, masks in self._cards(position, player).items():
            self.dict[name][:] = np.array(masks)[..., None] >> _PLACES & 1
        for name, numbers in self._numbers(position).items():
            self.dict[name][:] = numbers

    def string_from(self, state: Any, player: int) -> str:
        lines = [f"seat {player}"]
        if not (position := state.position):
            return f"seat {player}, {len(state.history())} cards dealt"
        if self._kind.perfect_recall:
            cards = self._private(position, player)
            lines += [position.told] if self._kind.public_info else []
        else:
            cards = self._cards(position, player)
            lines += [f"{name} {numbers}" for name, numbers in self._numbers(position).items()]
        for name, masks in cards.items():
            each = masks if isinstance(masks, list) else [masks]
            lines.append(f"{name} {' | '.join(map(written, each))}")
        return "\n".join(lines)

    def _private(self, position: DealtHand, player: int) -> dict[str, int | list[int]]:
        if self._kind.private_info == pyspiel.PrivateInfoType.NONE:
            return {}
        state, sees_all = position.state, pyspiel.PrivateInfoType.ALL_PLAYERS
        sees = [self._kind.private_info == sees_all or s == player for s in range(len(state.hands))]
        return {
            "hands": [hand * seen for hand, seen in zip(state.hands, sees, strict=True)],
            "chosen": position.chosen * sees[state.turn],
        }

    def _cards(self, position: DealtHand, player: int) -> dict[str, int | list[int]]:
        cards, trick = self._private(position, player), position.state.trick
        if not self._kind.public_info:
            return cards
        return cards | {
            "vanguard": position.state.vanguard,
            "seen": sum(position.moves),
            "lead": trick.lead if trick else 0,
            "best": trick.best if trick else 0,
            "table": trick.cards if trick else 0,
            "piles": list(position.state.piles),
            "declared": [shown.mask for shown in position.declared],
        }

    def _numbers(self, position: DealtHand) -> dict[str, list[int]]:
        if not self._kind.public_info:
            return {}
        hands, turn, trick, *_ = position.state
        leader, holder = (trick.leader, trick.holder) if trick else (None, None)
        marked = {"turn": turn, "leader": leader, "holder": holder}
        return {
            **{name: [int(s == seat) for s in range(len(hands))] for name, seat in marked.items()},
            "scores": list(position.scores),
            "sizes": [hand.bit_count() for hand in hands],
        }


class PlayerBot(pyspiel.Bot):  # type: ignore[misc]
    """A ``pyspiel.Bot`` for any player that :func:`~kanhu_rules.study.match` takes."""

    def __init__(self, player: str | Player, seed: int = 0) -> None:
        super().__init__()
        self._player, self._random = find_player(player), Random(seed)
        self._move = 0

    def restart_at(self, state: Any) -> None:
        """Nothing is kept from one move to the next."""

    def step(self, state: Any) -> int:
        """The next action. The player is asked once, at a move's first card."""
        if not (chosen := state.position.chosen):
            take_turn(game := state.to_game(), self._player, self._random)
            self._move = game.pop().mask
        return first_action(self._move & ~chosen)


pyspiel.register_game(_game_type(_MOST_PLAYERS), KanhuGame)
