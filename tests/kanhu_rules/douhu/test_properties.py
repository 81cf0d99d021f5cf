"""What must hold of every hand, over random readings and deals."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from kanhu_edition.text import LANGUAGES, load_edition, wording
from kanhu_rules import CRUXES, CardSet, IllegalPlayError
from kanhu_rules.douhu import PACK, Deal, Game, Record, plays
from kanhu_rules.douhu.moves import check_move
from kanhu_rules.douhu.rulebook import rulebook
from tests.support import random_reading


def positions(game, rng):
    """Play to the end, preferring groups and captures, which uniform play seldom reaches."""
    meaningful = {play.cards for play in plays(reading=game.reading) if len(play.cards) > 1}
    while not game.is_over:
        yield game
        moves = list(game.legal_moves)
        game.push(rng.choice(rng.choice([moves, [m for m in moves if m in meaningful] or moves])))


def new_game(rng):
    reading = random_reading(rng)
    return Game(Deal.random(rng.choice([2, 3]), seed=rng, reading=reading), reading=reading)


@pytest.fixture(scope="module")
def finished():
    rng = Random(7)
    games = [new_game(rng) for _ in range(500)]
    for game in games:
        # A trick uses at least one card, and nobody passes twice without a card between.
        assert sum(1 for _ in zip(positions(game, rng), range(91), strict=False)) <= 90
    return games


@pytest.mark.slow
def test_every_hand_ends(finished):
    assert all(game.is_over and game.turn is None and not game.legal_moves for game in finished)


def test_no_card_is_made_or_lost():
    rng = Random(8)
    for _ in range(150):
        for game in positions(new_game(rng), rng):
            places = [*game.hands, game.aside, *(cards for _, cards in game.moves)]
            assert Counter(card for place in places for card in place) == Counter(PACK)


def breaks_no_rule(game, move):
    try:
        check_move(rulebook(game.reading), game._state, move.mask)
    except IllegalPlayError:
        return False
    return True


@pytest.mark.slow
def test_each_listed_move_is_accepted_and_every_other_refused():
    rng = Random(9)
    for _ in range(60):
        for game in positions(new_game(rng), rng):
            hand, listed = game.hands[game.turn], list(game.legal_moves)
            assert len(set(listed)) == len(listed) == len(game.legal_moves) > 0
            for index in (-1, *rng.choices(range(len(listed)), k=3)):
                assert game.legal_moves[index] == listed[index]
            sizes = range(7 if len(hand) <= 8 else 3)
            tried = {CardSet(cards) for size in sizes for cards in combinations(hand, size)}
            tried |= {play.cards for play in plays(reading=game.reading)} | set(listed)
            assert {move for move in tried if game.is_legal(move)} == set(listed)
            assert {move for move in tried if breaks_no_rule(game, move)} == set(listed)


def test_a_refused_move_changes_nothing():
    rng = Random(10)
    for game in positions(new_game(rng), rng):
        before = game.to_json(), game.hands
        with pytest.raises(IllegalPlayError, match="does not hold"):
            game.push(PACK)
        assert (game.to_json(), game.hands) == before


@pytest.mark.slow
def test_a_replay_equals_its_original(finished):
    for game in finished[:150]:
        record = Record.loads(Record.of(game).dumps())
        again = record.replay(reading=record.reading)
        assert (again.deal, again.moves, again.steps) == (game.deal, game.moves, game.steps)


@pytest.mark.slow
def test_the_steps_add_up_to_the_score(finished):
    for game in finished:
        earned = Counter()
        for step in game.steps:
            earned[step.values.get("seat")] += step.points
        assert tuple(earned[seat] for seat in range(len(game.hands))) == game.scores
        assert earned[None] == 0


@pytest.mark.slow
def test_every_step_has_its_words_passage_and_crux(finished):
    passages = load_edition().passages
    steps = {step.key: step for game in finished for step in game.steps}
    assert len(steps) > 55
    for step in steps.values():
        assert passages[step.passage].chapter == "douhu"
        assert step.crux is None or step.crux in CRUXES
        assert all("{" not in step.render(wording(language)) for language in LANGUAGES)


def test_taking_back_every_move_restores_the_deal(finished):
    for game in finished[:50]:
        copy, fresh = game.copy(), Game(game.deal, reading=game.reading)
        assert [copy.pop() for _ in game.moves] == [cards for _, cards in reversed(game.moves)]
        assert (copy.hands, copy.scores, copy.turn) == (fresh.hands, fresh.scores, fresh.turn)
        assert game.is_over


def test_one_seed_deals_the_same_hands_under_every_reading():
    rng = Random(11)
    assert len({Deal.random(3, seed=1, reading=random_reading(rng)).hands for _ in range(30)}) == 1
