from collections import Counter

import pytest

from kanhu_rules import KanhuError, Reading
from kanhu_rules.douhu import Deal, Game
from kanhu_rules.study import random_playouts

EDITION = Reading.named("edition")


def chances(game):
    """The exact chance of each tuple of scores under random play."""
    if game.is_over:
        return {game.scores: 1}
    found = Counter()
    for move in game.legal_moves:
        for scores, chance in chances(game.copy().play(move)).items():
            found[scores] += chance / len(game.legal_moves)
    return found


def test_the_scores_come_as_often_as_they_should_and_include_those_so_far():
    game = Game(Deal.of("t 3m 4m 5m 1s", "2m 9m 8s 4s 2c"), reading=EDITION).play("t", "2m")
    expected, found = chances(game), random_playouts(game, 5000)
    assert set(found) <= set(expected)
    for scores, chance in expected.items():
        assert found[scores] / 5000 == pytest.approx(chance, abs=0.025)
    assert random_playouts(game, 5000, seed=1) != found


def test_a_finished_hand_stays_as_it_is():
    game = Game(Deal.of("9m", "5m"), reading=EDITION).play("9m", "5m")
    assert random_playouts(game, 3) == {(1, 0): 3}


@pytest.mark.parametrize("bad", [{"count": -1}, {"count": 1.5}, {"count": 1, "workers": 0}])
def test_refusals(bad):
    with pytest.raises(KanhuError, match="must be a whole number"):
        random_playouts(Game(Deal.of("9m", "5m"), reading=EDITION), **bad)
