import copy
import pickle
import re
from importlib import import_module
from importlib.util import find_spec
from random import Random

import pytest

from kanhu_rules import CardSet, IllegalPlayError, KanhuError, Reading, ReadingError
from kanhu_rules.douhu import PACK, Deal
from kanhu_rules.study import competent_player, play_out
from tests.random_hypotheses import ROWS, hypothesis_of
from tests.support import ROOT, need, random_reading

EDITION = Reading.named("edition")
DOUHU_ROWS = [row for row in ROWS if row[0].startswith("douhu")]


@pytest.fixture
def pyspiel():
    need(find_spec("pyspiel"), "OpenSpiel")
    return import_module("pyspiel")


@pytest.fixture
def adapter(pyspiel):
    return import_module("kanhu_rules.study.openspiel")


def played(game, random, actions=0):
    """The state after the deal and so many random actions, or just before the end."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(random.choice(state.legal_actions()))
    for _ in range(actions):
        after = state.child(random.choice(state.legal_actions()))
        state = state if after.is_terminal() else after
    return state


def whole_moves(state):
    """The move at the end of each path of actions."""
    made = len(state.position.moves)
    for child in map(state.child, state.legal_actions()):
        yield from child.position.moves[made:] or whole_moves(child)


@pytest.mark.parametrize("seed", range(8))
def test_it_passes_openspiels_own_test(pyspiel, adapter, seed):
    reading = random_reading(Random(seed)) if seed > 1 else EDITION
    game = adapter.load_game(2 + seed % 2, reading=reading)
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("row", DOUHU_ROWS[::9], ids=lambda row: row[0])
def test_and_under_a_hypothesis(pyspiel, adapter, row):
    game = adapter.load_game(reading=EDITION.with_rules(hypothesis_of([row], 0)))
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


@pytest.mark.parametrize("seed", range(6))
def test_each_legal_move_is_one_path_of_actions(adapter, seed):
    random = Random(seed)
    state = played(adapter.load_game(2 + seed % 2, reading=random_reading(random)), random)
    while not state.is_terminal():
        if not state.position.chosen:
            legal = state.to_game().legal_moves
            assert sorted(whole_moves(state)) == sorted(move.mask for move in legal)
        state.apply_action(random.choice(state.legal_actions()))
    scores = state.to_game().scores
    others = [(sum(scores) - score) / (len(scores) - 1) for score in scores]
    assert state.returns() == [own - mean for own, mean in zip(scores, others, strict=True)]


@pytest.mark.parametrize("seed", range(12))
def test_a_resampled_state_looks_the_same_to_its_player_alone(adapter, seed):
    random = Random(seed)
    game = adapter.load_game(3, reading=random_reading(random))
    state = played(game, random, seed)
    seat = state.current_player()
    other = state.resample_from_infostate(seat, random.random)
    for look in ("information_state_string", "observation_string", "observation_tensor"):
        assert getattr(other, look)(seat) == getattr(state, look)(seat)
        assert getattr(other, look)((seat + 1) % 3) != getattr(state, look)((seat + 1) % 3)
    assert other.legal_actions() == state.legal_actions()
    with pytest.raises(KanhuError, match="must be in turn"):
        state.resample_from_infostate((seat + 1) % 3, random.random)


@pytest.mark.slow
def test_the_manuals_example_plays_against_openspiels_search(adapter, capsys):
    page = (ROOT / "source/manual/players.md").read_text(encoding="utf-8")
    exec(re.search(r"# spiel.py\n(.*?)```", page, re.DOTALL)[1], {})
    first, second = map(float, capsys.readouterr().out.strip("[]\n").split(","))
    assert first == -second


def test_a_bot_makes_its_players_moves(adapter):
    def steady(view, random):
        return competent_player(view, Random(0))

    state, bot = played(adapter.load_game(reading=EDITION), Random(3)), adapter.PlayerBot(steady)
    expected = play_out(state.to_game().deal, [steady] * 2, Random(0), reading=EDITION)
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.to_game().moves == expected.moves
    assert any(len(cards) > 1 for _, cards in expected.moves)


def test_chance_deals_the_hands_in_turn_and_turns_up_the_first_card(adapter):
    state, cards = adapter.load_game(reading=EDITION).new_initial_state(), list(PACK)[::-1]
    for card in cards:
        state.apply_action(card.index)
    hands = CardSet(cards[:13]), CardSet(cards[13:26])
    assert state.to_game().deal == Deal(hands, CardSet(cards[26:]), cards[0])


def test_a_game_is_loaded_by_its_string(pyspiel, adapter):
    game = pyspiel.load_game("python_kanhu(players=3,reading=e1+follow-suit:required)")
    assert (game.num_players(), game.reading) == (3, Reading.parse("e1+follow-suit=required"))
    assert pyspiel.load_game(str(game)).reading == game.reading
    assert pyspiel.load_game("python_kanhu").reading == EDITION


def test_refusals(pyspiel, adapter):
    with pytest.raises(IllegalPlayError, match="2 or 3 players, not 4"):
        pyspiel.load_game("python_kanhu(players=4)")
    with pytest.raises(ReadingError, match="needs the hypothesis"):
        pyspiel.load_game("python_kanhu", {"reading": "e1+rules=a.py@0123456789ab"})
    game = adapter.load_game(reading=EDITION)
    for state in (game.new_initial_state(), played(game, Random(0))):
        with pytest.raises(IllegalPlayError, match="action 62 is not legal"):
            state.apply_action(adapter.PASS)


@pytest.mark.parametrize("players", [3, 4])
def test_a_pickled_or_copied_game_or_state_plays_on(adapter, players):
    four = EDITION.with_rules(hypothesis_of([["douhu.hand_size", "", "7"]]))
    game = adapter.load_game(players, reading=four if players == 4 else Reading.named("guide"))
    assert game.get_type().max_num_players == players
    state = played(game, Random(0), 9)
    stored = pickle.dumps(game), pickle.dumps(state)
    for load in (lambda: pickle.loads(stored[0]), lambda: copy.deepcopy(game)):
        adapter._with_hypotheses.clear()  # As in another process.
        assert str(played(load(), Random(0), 9)) == str(state)
    adapter._with_hypotheses.clear()
    restored, action = pickle.loads(stored[1]), state.legal_actions()[0]
    assert str(restored.child(action)) == str(state.child(action))


def test_it_declares_just_the_numbers_of_players_that_load(pyspiel, adapter):
    (kind,) = (each for each in pyspiel.registered_games() if each.short_name == "python_kanhu")
    assert (kind.min_num_players, kind.max_num_players) == (2, 3)
