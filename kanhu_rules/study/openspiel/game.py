"""The game and its states, as OpenSpiel wants them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from math import inf
from random import Random
from typing import Any

import pyspiel

from kanhu_rules.cards import CARDS, CardSet
from kanhu_rules.douhu import Game
from kanhu_rules.douhu.deal import check_players
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.state import OVER
from kanhu_rules.errors import IllegalPlayError, KanhuError
from kanhu_rules.readings import Reading
from kanhu_rules.study.openspiel.observer import Observer
from kanhu_rules.study.openspiel.position import MORE, PASS, Position, written
from kanhu_rules.study.simulating.sampling import dealing_order, sample_deal
from kanhu_rules.study.solving.ratings import ratings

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
        self.position: Position | None = None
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
        position = self._dealt()
        moves = map(CardSet.from_mask, position.moves)
        return Game(position.deal, reading=position.reading).play(*moves)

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
            raise IllegalPlayError(
                "openspiel.illegal-action",
                "action {action} is not legal here; choose one of {actions}",
                action=action,
                actions=str(list(self._undealt)),
            )
        self._undealt = self._undealt.replace(bytes([action]), b"")
        if not self._undealt:
            cards = [CARDS[card] for card in (*self.history(), action)]
            self.position = Position.dealt(cards, self.num_players(), self.get_game().reading)

    def _action_to_string(self, player: int, action: int) -> str:
        return "pass" if action == PASS else CARDS[action % MORE].code + "+" * (action >= MORE)

    def _dealt(self) -> Position:
        if not self.position:
            raise IllegalPlayError("openspiel.not-dealt", "the cards have not all been dealt")
        return self.position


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
    rate = max(most / play.bit_count() for play, most in ratings(rules).most.items())
    return rate * len(rules.pack) + 2 * sum(scored.points for scored in rules.sets.values())


pyspiel.register_game(_game_type(_MOST_PLAYERS), KanhuGame)
