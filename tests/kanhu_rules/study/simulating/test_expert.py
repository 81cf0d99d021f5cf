import pickle
from itertools import combinations
from random import Random

import pytest

from kanhu_rules import CardSet, KanhuError, Reading
from kanhu_rules.douhu import PACK, Deal, Game
from kanhu_rules.study import Expert, competent_player, match, random_player
from kanhu_rules.study.simulating.sampling import sample_positions
from tests.random_hypotheses import ROWS, hypothesis_of
from tests.support import random_reading

EDITION = Reading.named("edition")
SMALL = Expert(samples=1, ending=6)
TELLING = "e1+follow-suit=required+must-beat=required"


def played(reading, players, seed, moves, player=random_player):
    game, random = (
        Game(Deal.random(players, seed=seed, reading=reading), reading=reading),
        Random(0),
    )
    while len(game.moves) < moves and not game.is_over:
        game.push(player(game.view(), random))
    if game.is_over:
        game.pop()
    return game


def look_alikes(game):
    """Every two-player game, tried one by one, that looks the same to the player in turn."""
    view, deal = game.view(), game.deal
    mine = deal.hands[view.seat]
    for camp in combinations(PACK - mine - (view.seen - deal.aside), len(deal.aside)):
        hands = [mine, PACK - mine - camp][:: -1 if view.seat else 1]
        try:
            other = Game(Deal(tuple(hands), CardSet(camp), deal.vanguard), reading=game.reading)
            other.play(*(cards for _, cards in game.moves))
        except KanhuError:
            continue
        if not other.is_over and other.view() == view:
            yield other


@pytest.mark.parametrize("players", [2, 3])
def test_it_cannot_see_hidden_cards(players):
    """Its one argument is the same, byte for byte, however the hidden cards lie."""
    game = played(EDITION, players, 1, 2 * players)
    view, deal, random = game.view(), game.deal, Random(0)
    places = [*deal.hands, deal.aside]
    hidden = [card for at, cards in enumerate(places) if at != view.seat for card in cards]
    hidden = [card for card in hidden if card not in view.seen]
    for seed in range(3):
        moved = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
        *hands, camp = (CardSet(moved.get(card, card) for card in cards) for cards in places)
        other = Game(Deal(tuple(hands), camp, deal.vanguard), reading=EDITION)
        other.play(*(cards for _, cards in game.moves))
        assert other.hands != game.hands
        assert pickle.dumps(other.view()) == pickle.dumps(view)
        assert SMALL(other.view(), Random(seed)) == SMALL(view, Random(seed))


@pytest.mark.parametrize(
    ("code", "seed"),
    [
        (TELLING, 0),
        (TELLING, 3),
        ("e1+set-source=dealt+vanguard=from-aside", 1),
        ("e2+vanguard=exchanged", 0),
        ("e2+vanguard=picks-leader", 1),
        ("e1+general-reward=highest-out+vanguard=none", 2),
        ("e1+cannot-beat=pass+must-beat=required", 4),
    ],
)
def test_the_samples_are_just_the_deals_that_look_the_same_and_evenly_spread(code, seed):
    game = played(Reading.parse(code), 2, seed, 18)
    possible = {other._state for other in look_alikes(game)}
    drawn = sample_positions(game.view(), 40 * len(possible), Random(0))
    assert game._state in possible
    assert set(drawn) == possible
    assert 15 < min(drawn.values()) <= max(drawn.values()) < 80


def test_a_player_who_did_not_follow_suit_is_dealt_none_of_it():
    hands = "t 8m 2s 3s", "5s 7s 1c 2c", "2m 4m 4c 6c"
    myriads = CardSet("123456789m t").mask
    for code, may_hold in (("e1+follow-suit=required", False), ("e1", True)):
        game = Game(Deal.of(*hands), reading=Reading.parse(code)).play("t", "5s", "2m")
        drawn = sample_positions(game.view(), 40, Random(0))
        assert any(state.hands[1] & myriads for state in drawn) == may_hold
        assert any(state.hands[2] & myriads for state in drawn)


def test_no_vanguard_means_that_the_leader_has_no_one():
    reading, ones = Reading.parse("e1+vanguard=a-one"), CardSet("1m 1s 1c").mask
    games = (played(reading, 3, seed, 1) for seed in range(50))
    game = next(
        game
        for game in games
        if game.deal.vanguard is None and game.view().hand.mask & ones != ones
    )
    assert not any(state.hands[0] & ones for state in sample_positions(game.view(), 30, Random(0)))


def test_a_raid_shows_the_card_taken_and_that_the_camp_has_none_higher():
    deal = Deal.of("3s 3m 7c 1s 2s", "1c 2c 4c 6c 9s", aside="4m 2m")
    game = Game(deal, reading=Reading.parse("e1+raid=takes-aside"))
    view = game.play("3s 3m 7c", "1c 2c 4c", "1s").view()
    assert view.history[1].raided == ((0, CardSet("4m"), CardSet()),)
    for state in sample_positions(view, 20, Random(0)):
        assert "4m" in CardSet.from_mask(state.hands[0])
        assert not CardSet.from_mask(state.aside) & "56789m t 56789s"


def test_a_view_forgets_a_move_that_is_taken_back():
    game = played(EDITION, 2, 0, 3)
    before = game.view()
    for move in list(game.legal_moves)[:2]:
        assert game.play(move).view().history[-1].cards == move
        game.pop()
    assert game.view() == before


def can_play(reading, players, seed, moves):
    game = played(reading, players, seed, moves)
    view = game.view()
    drawn = sample_positions(view, 2, Random(seed))
    assert drawn.total() == 2
    for state in drawn:
        assert state.hands[view.seat] == view.hand.mask
        assert tuple(hand.bit_count() for hand in state.hands) == view.hand_sizes
        assert state[1:4] == game._state[1:4]
    assert SMALL(view, Random(seed)) in view.legal_moves


@pytest.mark.slow
def test_it_plays_under_any_reading():
    for seed in range(40):
        can_play(random_reading(Random(seed)), 2 + seed % 2, seed, seed % 25)


@pytest.mark.slow
def test_it_plays_under_any_hypothesis():
    for seed, row in enumerate(row for row in ROWS if row[0].startswith("douhu")):
        reading = EDITION.with_rules(hypothesis_of([row], seed))
        can_play(reading, 2 + seed % 2, seed, 8 + seed % 14)


def test_it_takes_one_number_a_turn_and_repeats_itself():
    view = played(EDITION, 2, 2, 10).view()
    used, expected = Random(5), Random(5)
    assert SMALL(view, used) == SMALL(view, Random(5))
    expected.random()
    assert used.getstate() == expected.getstate()


@pytest.mark.slow
def test_its_search_beats_the_competent_player():
    quick = Expert(samples=2, ending=0)
    assert match(quick, competent_player, reading=EDITION, deals=30, workers=1).margins[0].low > 0


def test_a_budget_is_checked():
    with pytest.raises(KanhuError, match="samples must be a whole number from 1"):
        Expert(samples=0)
