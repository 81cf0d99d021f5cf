from itertools import count
from random import Random
from statistics import mean

import pytest

from kanhu_rules import Reading
from kanhu_rules.douhu import PACK, Deal, Game
from kanhu_rules.study import play_out, random_player, review, solve
from kanhu_rules.study.solving import solver
from tests.support import minimax, random_reading

EDITION = Reading.named("edition")


def random_game(seed, players, size):
    random = Random(seed)
    reading, cards = random_reading(random), random.sample(list(PACK), players * size)
    deal = Deal.of(*(cards[seat::players] for seat in range(players)))
    return play_out(deal, [random_player] * players, random, reading=reading)


def margin_after(game, move):
    seat, scores = game.turn, list(minimax(game.copy().play(move))[0])
    return scores.pop(seat) - mean(scores)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "size"), [(2, 4), (3, 3)])
def test_each_loss_is_what_a_plain_minimax_finds(players, size):
    losses = set()
    for seed in range(8):
        played = random_game(seed, players, size)
        game = Game(played.deal, reading=played.reading)
        for judged, (seat, move) in zip(review(played), played.moves, strict=True):
            margins = {each: margin_after(game, each) for each in game.legal_moves}
            assert (judged.seat, judged.move) == (seat, move)
            assert margins[judged.best] == max(margins.values()) == margins[move] + judged.loss
            assert (judged.best == move) == (judged.loss == 0)
            losses.add(judged.loss)
            game.push(move)
    assert len(losses) > 2


def test_two_players_losses_account_for_the_result():
    game = random_game(1, 2, 7)
    ideal, moves = solve(game.deal, reading=game.reading).scores, review(game)
    lost = [sum(move.loss for move in moves if move.seat == seat) for seat in (0, 1)]
    assert game.scores[0] - game.scores[1] == ideal[0] - ideal[1] - lost[0] + lost[1]


def test_when_time_runs_out_the_ending_has_been_judged(monkeypatch):
    game = random_game(1, 2, 4)
    whole = review(game)
    monkeypatch.setattr(solver, "monotonic", count().__next__)
    moves = review(game, time_limit=3)
    assert moves[-3:] == whole[-3:]
    assert [(m.move, m.best, m.loss) for m in moves[:-3]] == [
        (m.move, None, None) for m in whole[:-3]
    ]


def test_a_hand_not_begun_has_nothing_to_review():
    assert review(Game(Deal.random(3, seed=0, reading=EDITION), reading=EDITION)) == ()
