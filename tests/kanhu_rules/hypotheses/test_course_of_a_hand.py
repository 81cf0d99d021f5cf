"""Rules at the start of a trick and at the end of a hand, and the camp's order."""

import pickle
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from kanhu_rules import CardSet, Hypothesis, HypothesisError, IllegalPlayError, Reading
from kanhu_rules.cards import parse_cards
from kanhu_rules.douhu import PACK, Deal, Game, Record
from kanhu_rules.study import Position, solve
from kanhu_rules.study.inference import every_reading
from kanhu_rules.study.simulating.sampling import sample_deal, sample_positions
from tests.random_hypotheses import hypothesis_of
from tests.support import ROOT

EDITION = Reading.named("edition")
DOUBLES, EACH_TRICK = (
    Hypothesis.load(ROOT / f"source/hypotheses/{name}.py")
    for name in ("last-trick-doubles", "vanguard-each-trick")
)
TURNING = EDITION.with_rules(EACH_TRICK)
NOT_LED = "douhu.forced_card", "", "None"


def under(*rows):
    return EDITION.with_rules(hypothesis_of(rows))


def played(reading, players, seed, moves=1000):
    game = Game(Deal.random(players, seed=seed, reading=reading), reading=reading)
    random = Random(seed)
    while len(game.moves) < moves and not game.is_over:
        game.push(random.choice(game.legal_moves))
    return game


def explained_scores(game):
    return tuple(
        sum(step.points for step in game.steps if step.values.get("seat") == seat)
        for seat in range(len(game.hands))
    )


@pytest.mark.parametrize(
    "reading",
    [
        EDITION,
        TURNING,
        EDITION.with_options("cannot-beat=pass", "next-lead=rotate"),
        under(("douhu.hand_ends", "tricks_won, edition", "max(tricks_won) > 2 or edition()")),
        under(("douhu.hand_ends", "scores, edition", "max(scores) > 4 or edition()")),
        under(("douhu.hand_ends", "", "False"), ("douhu.discard_sizes", "", "0")),
        under(("douhu.raids", "hand", "not hand")),
    ],
)
@pytest.mark.parametrize("players", [2, 3])
def test_just_the_last_trick_doubles_however_the_hand_ends(reading, players):
    usual = played(reading, players, 1)
    game = Record.of(usual).replay(reading=reading.with_rules(DOUBLES))
    *earlier, last = [trick.points for trick in usual.tricks]
    assert [trick.points for trick in game.tricks] == [*earlier, 2 * last]
    assert game.is_over
    assert sum(game.scores) == sum(usual.scores) + last
    assert explained_scores(game) == game.scores


def test_the_best_card_is_kept_for_the_last_trick_when_players_pass():
    reading = EDITION.with_options("cannot-beat=pass").with_rules(DOUBLES)
    found = solve(Deal.of("8m 1s", "1m 2c"), reading=reading)
    assert found.scores == (1 + 2 * 3, 0)
    assert [step.points for step in found.steps if step.points] == [1, 3, 3]


def test_a_raid_that_refills_the_hand_puts_off_the_last_trick():
    reading = EDITION.with_options("raid=takes-aside").with_rules(DOUBLES)
    game = Game(Deal.of("3s 3m 7c", "1c 2c 4c", aside="1m"), reading=reading)
    assert [trick.points for trick in game.play("3s 3m 7c", "1c 2c 4c", "1m").tricks] == [3, 2]


def test_a_trick_that_is_paid_as_the_last_is_the_last():
    reading = under(
        ("douhu.hand_ends", "scores", "max(scores) > 0"),
        ("douhu.winning_reward", "is_last_trick", "-1 if is_last_trick else 1"),
    )
    game = Game(Deal.of("9m 8m", "1m 2m"), reading=reading).play("9m", "1m")
    assert (game.is_over, game.scores) == (True, (-1, 0))
    assert [step.points for step in game.steps if step.points] == [-1]


def test_a_clause_that_is_asked_before_the_trick_is_won_cannot_know_that_it_is_the_last():
    with pytest.raises(HypothesisError, match="no argument “is_last_trick”"):
        under(("douhu.beats", "is_last_trick", "True"))


@pytest.mark.parametrize("camp", ["9s 8m", "8m 9s"])
def test_the_camp_is_turned_up_in_the_order_written(camp):
    line = solve(Deal.of("1m 2m", "3c 4c", aside=camp), reading=TURNING).line
    assert list(line[:4:2]) == [card.name for card in parse_cards(camp)]
    nearest = every_reading(Position("solve", ("1m", "3c"), aside=camp), reading=TURNING).outcomes[
        0
    ]
    assert nearest.result["line"][0] == line[0]


def test_a_lead_without_the_tricks_vanguard_is_refused():
    game = Game(Deal.of("1m 2m", "3c 4c", aside="9s 8m"), reading=TURNING).play("9s", "3c")
    assert [step.values["cards"] for step in game.steps if "drawn" in step.key] == [
        CardSet("9s"),
        CardSet("8m"),
    ]
    with pytest.raises(IllegalPlayError, match="must include 8 of Myriads"):
        game.push("1m")


def test_a_card_that_is_out_of_reach_cannot_be_turned_up():
    reading = under(("douhu.trick_vanguard", "", "'3c'"))
    with pytest.raises(HypothesisError, match="cannot go on with “3 of Cash”"):
        Game(Deal.of("1m", "3c"), reading=reading)


def test_a_card_that_is_only_shown_can_set_trumps_for_its_trick():
    reading = under(
        ("douhu.trick_vanguard", "camp, tricks_won", "camp[sum(tricks_won)]"),
        ("douhu.single_beats", "reply, vanguard", "reply.suit == vanguard.suit"),
        NOT_LED,
    )
    game = Game(Deal.of("1m 2s", "3c 4c", aside="9c 8m"), reading=reading)
    assert [trick.winner for trick in game.play("1m", "3c", "4c", "2s").tricks] == [1, 1]
    assert game.aside == CardSet("9c 8m")


def test_a_card_that_returns_to_the_camp_goes_to_the_bottom():
    exchange = "{winner: camp_order[:1]}"
    reading = under(("douhu.raids", "", "True"), ("douhu.raid", "winner, camp_order", exchange))
    game = Game(Deal.of("9m 8m 7m", "1c 2c 3c", aside="2s 1s"), reading=reading)
    assert game.play("7m", "1c", "2s", "2c", "1s", "3c").hands[0] <= "9m 8m"
    assert len(game.hands[0]) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_random_camp_is_in_the_order_dealt_and_a_saved_hand_keeps_it(seed):
    dealt = Deal.random(2, seed=seed, reading=under(("douhu.turn_up", "camp", "camp[0]")))
    game = played(TURNING, 2, seed)
    assert game.deal.camp_order[0] is dealt.vanguard
    for order in (dealt.camp_order, game.deal.camp_order):
        assert all(card in trick.plays[0] for card, trick in zip(order, game.tricks, strict=False))
    again = Record.loads(Record.of(game).dumps())
    assert again.deal.camp_order == game.deal.camp_order
    assert again.replay(reading=TURNING).steps == game.copy().steps


def test_a_view_shows_what_was_turned_up_and_no_more_of_the_camp():
    game = played(TURNING, 2, 0, 2)
    first, second, *hidden = game.deal.camp_order
    assert game.view().turned_up == ((0, first, None), (2, second, None))
    deal = Deal.of(*game.deal.hands, aside=[first, second, *hidden[::-1]])
    other = Game(deal, reading=TURNING).play(*(cards for _, cards in game.moves))
    assert pickle.dumps(other.view()) == pickle.dumps(game.view())


@pytest.mark.parametrize("place", [0, 1, -1])
def test_samples_have_every_order_of_the_camp_that_looks_the_same(place):
    reading = under(
        ("douhu.pack", "", "'123456m 1s'"),
        ("douhu.hand_size", "", "2"),
        ("douhu.turn_up", "", "None"),
        ("douhu.trick_vanguard", "camp", f"camp[{place} % len(camp)] if camp else None"),
    )
    game = played(reading, 2, 0, 1)
    view, possible = game.view(), set()
    for cards in permutations(CardSet("123456m 1s") - view.hand):
        other = Game(
            Deal.of(cards[:2], view.hand, aside=cards[2:], reading=reading), reading=reading
        )
        if other.is_legal(game.moves[0][1]) and other.play(game.moves[0][1]).view() == view:
            possible.add(other._state)
    drawn = sample_positions(view, 40 * len(possible), Random(0))
    assert set(drawn) == possible
    assert 15 < min(drawn.values()) <= max(drawn.values()) < 80


@pytest.mark.parametrize("place", [0, -1])
def test_a_long_camp_is_sampled_from_either_end(place):
    reading = under(
        ("douhu.hand_size", "", "7"),
        ("douhu.trick_vanguard", "camp", f"camp[{place}]"),
        ("douhu.turn_up", "", "None"),
    )
    game = played(reading, 2, 2, 9)
    other = Game(sample_deal(game.view(), Random(0)), reading=reading)
    assert other.play(*(cards for _, cards in game.moves)).view() == game.view()
    camps = Counter(s.history.camp_order for s in sample_positions(game.view(), 20, Random(0)))
    assert len(camps) == 20
    assert all(CardSet(camp) <= PACK - game.view().seen for camp in camps)
