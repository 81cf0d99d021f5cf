from random import Random

import pytest

from kanhu_rules import CardSet, Reading
from kanhu_rules.douhu import Deal, Game
from kanhu_rules.study import PLAYERS, competent_player, contest, play_out, random_player
from tests.support import random_reading

EDITION, GUIDE = Reading.named("edition"), Reading.named("guide")


def choice(hands, *moves, reading=EDITION):
    game = Game(Deal.of(*hands), reading=reading).play(*moves)
    return competent_player(game.view(), Random(0))


@pytest.mark.parametrize("name", ["random", "competent"])
def test_plays_only_legal_moves_under_any_reading(name):
    for seed in range(20):
        random = Random(seed)
        reading, seats = random_reading(random), 2 + seed % 2
        deal = Deal.random(seats, seed=seed, reading=reading)
        assert play_out(deal, [PLAYERS[name]] * seats, random, reading=reading).is_over


@pytest.mark.parametrize(
    ("code", "players"),
    [
        ("edition", 2),
        ("edition", 3),
        ("guide", 2),
        ("guide", 3),
        ("e1+set-source=dealt+singles=by-suit", 2),
        ("e1+cannot-beat=pass+circuits=several", 2),
        ("e1+follow-suit=required+must-beat=required+next-lead=rotate", 2),
    ],
)
def test_the_competent_player_beats_the_random_one(code, players):
    assert contest(Reading.parse(code), players=players, deals=25, workers=1).low > 0


def test_a_chosen_layout_beats_the_order_drawn():
    assert contest(EDITION, game="chewu", players=2, deals=60, workers=1).low > 0


def test_the_random_player_tries_every_move():
    view, random = Game(Deal.of("1m 2m 3m", "1s 2s 4s"), reading=EDITION).view(), Random(0)
    assert {random_player(view, random) for _ in range(60)} == set(view.legal_moves)


def test_hidden_cards_do_not_sway_the_choice():
    hand = "2m 5m 8m 3s 7s"
    assert choice([hand, "t 9m 9s 8s 6m"]) == choice([hand, "1c 2c 4c 6c 9c"])


def test_leads_a_scoring_set_whole():
    assert choice(["9m 9s e 2c 3m", "1m 2m 4s 5s 7c"]) == CardSet("9m 9s e")


def test_keeps_a_set_together_when_it_must_discard():
    assert choice(["t 2m 3s 5s", "1m 1s 9c 6s"], "t") == CardSet("6s")


def test_captures_the_eight_of_myriads():
    assert choice(["8m 2s 3c", "9m 4s 7c"], "8m") == CardSet("9m")


def test_does_not_hand_over_the_card_that_completes_a_gathered_set():
    hands, tricks = ["t 9m 9s 8s", "1m 1s 9c 3c"], ("t", "1m", "9m", "1s", "9s")
    gathered = EDITION.with_options(set_source="won", won_cards="all")
    assert choice(hands, *tricks) == CardSet("9c")
    assert choice(hands, *tricks, reading=gathered) == CardSet("3c")
