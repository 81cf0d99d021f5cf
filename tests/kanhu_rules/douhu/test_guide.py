"""Every rule and every score of the web guide of 2023, in its order, under `guide`."""

from collections import Counter
from itertools import combinations, product

import pytest

from kanhu_rules import CRUXES, CardSet, IllegalPlayError, Reading, Suit
from kanhu_rules.douhu import PACK, Deal, Game, beats, identify, plays, scoring_sets, trick

GUIDE = Reading.named("guide")

QIANTONG, BANBAO = "千萬 九萬 八萬", "空文 枝花 一文"
YAOBAO, BO, XIONG = "千兵 一索 一錢", "空文 枝花 一萬", "千萬 一萬 一索"
SUITS = "錢索萬"
LENGTHS = (3, 4, 5)
GATHERED = {
    "fu": ("千兵 九索 九文", 8),
    "jiubao": ("九萬 九索 九文", 7),
    "jia": ("千兵 九索 空湯", 6),
    "hu": ("一索 一萬 九錢", 5),
    "qiong": ("二索 二萬 八錢", 4),
    "chuanshanjia": ("三索 三萬 七錢", 3),
}


def bao(number):
    return " ".join(f"{number}{suit}" for suit in SUITS)


def runs(suits=SUITS, length=3):
    """Lowest first, by suit and then by number."""
    return [
        " ".join(f"{number}{suit}" for number in range(low, low + length))
        for suit in suits
        for low in range(1, 11 - length)
    ]


def outranks(high, low):
    return beats(high, low, reading=GUIDE) and not beats(low, high, reading=GUIDE)


def outcome(*groups):
    judged = trick(*groups, reading=GUIDE)
    return judged.winner, judged.points


def start(*hands, **deal):
    return Game(Deal.of(*hands, **deal), reading=GUIDE)


def test_where_the_guide_is_silent_it_takes_the_default():
    departures = {id: GUIDE[id] for id, crux in CRUXES.items() if GUIDE[id] != crux.default}
    assert departures == {
        "bonus": "double",
        "cash-order": "natural",
        "fu-cards": "thousand-and-nines",
        "set-source": "won",
        "vanguard": "none",
        "won-cards": "all",
        "xiong-reach": "everything",
    }


class TestDealAndCourse:
    def test_the_pack(self):
        suited = Counter(card.suit for card in PACK - CardSet("千萬"))
        assert suited == {Suit.CASH: 11, Suit.STRINGS: 9, Suit.MYRIADS: 9}
        assert len(PACK) == 30

    @pytest.mark.parametrize(("players", "size", "left"), [(2, 13, 4), (3, 9, 3)])
    def test_the_deal(self, players, size, left):
        deal = Deal.random(players, seed=2023, reading=GUIDE)
        assert [len(hand) for hand in deal.hands] == [size] * players
        assert len(deal.aside) == left

    def test_there_is_no_vanguard(self):
        assert Deal.random(2, seed=2023, reading=GUIDE).vanguard is None
        assert start("三四五索 九萬", "二四六八錢", vanguard="四索").is_legal("九萬")

    def test_a_play_has_one_three_four_or_five_cards(self):
        assert {len(play.cards) for play in plays(reading=GUIDE)} == {1, 3, 4, 5}

    @pytest.mark.parametrize("suit", SUITS)
    def test_the_greater_single_beats_the_lesser(self, suit):
        for low, high in combinations(range(1, 10), 2):
            assert outranks(f"{high}{suit}", f"{low}{suit}")

    def test_the_unnumbered_cash_are_lowest(self):
        assert outranks("一文", "枝花")
        assert outranks("枝花", "空文")

    def test_a_player_who_cannot_win_discards_as_many_cards(self):
        game = start("七八九萬 一索", "二四六八錢").play("七八九萬")
        discards = {CardSet(cards) for cards in combinations(CardSet("二四六八錢"), 3)}
        assert set(game.legal_moves) == discards


class TestLeopards:
    @pytest.mark.parametrize("number", range(1, 10))
    def test_one_number_in_three_suits_is_a_leopard(self, number):
        assert identify(bao(number), reading=GUIDE).kind == "bao"

    def test_the_higher_number_wins(self):
        for low, high in combinations(range(1, 10), 2):
            assert outranks(bao(high), bao(low))

    def test_a_leopard_beats_a_run(self):
        for number, run in product(range(1, 10), runs()):
            assert outranks(bao(number), run)


class TestRuns:
    def test_a_run_is_three_to_five_consecutive_cards_of_one_suit(self):
        known = {play.cards for play in plays(reading=GUIDE) if play.kind == "shun"}
        assert known == {CardSet(run) for length in LENGTHS for run in runs(length=length)}

    @pytest.mark.parametrize("length", LENGTHS)
    def test_runs_compare_by_suit_and_then_by_number(self, length):
        for low, high in combinations(runs(length=length), 2):
            assert outranks(high, low)

    def test_the_thousands_command_is_the_highest_run(self):
        for run in [*runs(), BANBAO]:
            assert outranks(QIANTONG, run)

    @pytest.mark.parametrize("special", [QIANTONG, BANBAO])
    def test_the_special_runs_are_below_the_leopards(self, special):
        for leopard in [*map(bao, range(1, 10)), YAOBAO]:
            assert outranks(leopard, special)

    def test_the_half_leopard_beats_runs_of_cash_and_strings_only(self):
        assert all(outranks(BANBAO, run) for run in runs("錢索"))
        assert not any(beats(BANBAO, run, reading=GUIDE) for run in runs("萬"))

    @pytest.mark.parametrize(("special", "suits"), [(QIANTONG, "萬"), (BANBAO, "錢索")])
    def test_all_runs_means_runs_of_three_unless_lengths_may_differ(self, special, suits):
        strict = GUIDE.with_options("run-match=any-length")
        for run in runs(suits, 4) + runs(suits, 5):
            assert not beats(special, run, reading=GUIDE)
            assert beats(special, run, reading=strict)


class TestYoungLeopardBoAndHero:
    def test_only_the_two_leopard_and_the_bo_can_take_the_young_leopard(self):
        rest = [play for play in plays(reading=GUIDE) if not play.cards & CardSet(YAOBAO)]
        masters = {play.cards for play in rest if beats(play, YAOBAO, reading=GUIDE)}
        assert masters == {CardSet(bao(2)), CardSet(BO)}

    def test_the_hero_beats_every_other_play(self):
        # The guide contradicts itself over the Young Leopard; the Hero's entry prevails.
        for play in plays(reading=GUIDE):
            assert play.kind == "xiong" or outranks(XIONG, play)

    @pytest.mark.parametrize("lead", ["八萬", "二三四索", "二三四五索", "二三四五六索", bao(9)])
    def test_the_hero_takes_a_trick_of_any_size(self, lead):
        assert outcome(lead, XIONG) == (1, 9)

    def test_the_bo_beats_the_young_leopard_and_nothing_else(self):
        beaten = [play.cards for play in plays(reading=GUIDE) if beats(BO, play, reading=GUIDE)]
        assert beaten == [CardSet(YAOBAO)]

    def test_the_bo_cannot_be_led(self):
        with pytest.raises(IllegalPlayError, match="only answers"):
            outcome(BO)

    def test_the_nine_leopard_cannot_beat_the_young_leopard(self):
        assert outcome(YAOBAO, bao(9)) == (0, 3)


class TestScores:
    def test_the_hero_scores_nine_when_played_and_not_again(self):
        assert start(XIONG, "二四六錢").play(XIONG, "二四六錢").scores == (9, 0)

    @pytest.mark.parametrize("number", range(1, 10))
    def test_a_leopard_scores_three(self, number):
        assert outcome(bao(number)) == (0, 3)

    def test_the_young_leopard_scores_three(self):
        assert outcome(YAOBAO) == (0, 3)

    def test_the_two_leopard_takes_it_for_three(self):
        assert outcome(YAOBAO, bao(2)) == (1, 3)

    def test_the_bo_takes_it_for_double(self):
        assert outcome(YAOBAO, BO) == (1, 6)

    @pytest.mark.parametrize("special", [QIANTONG, BANBAO])
    def test_a_special_run_scores_three_or_double_on_a_capture(self, special):
        assert outcome(special) == (0, 3)
        assert outcome("四五六索", special) == (1, 6)

    @pytest.mark.parametrize("length", LENGTHS)
    def test_a_run_scores_its_length(self, length):
        assert {outcome(run) for run in runs(length=length)} == {(0, length)}

    @pytest.mark.parametrize(("card", "points"), [("八萬", 3), ("五萬", 2)])
    def test_the_eight_and_five_of_myriads_score_only_if_they_win(self, card, points):
        assert start(card, "二萬").play(card, "二萬").scores == (points, 0)
        assert start("二萬", card).play("二萬", card).scores == (0, points)
        assert start(card, "九萬").play(card, "九萬").scores == (0, 1)
        assert start("二索", card).play("二索", card).scores == (1, 0)


class TestGatheredSets:
    def test_there_are_no_others(self):
        assert set(scoring_sets(reading=GUIDE)) == {*GATHERED, "xiong"}

    @pytest.mark.parametrize(("cards", "points"), GATHERED.values(), ids=GATHERED)
    def test_a_set_is_gathered_from_the_tricks_won(self, cards, points):
        # The leader wins with the set's card of Strings, then draws the other two as discards.
        strings, *others = sorted(cards.split(), key=lambda card: not card.endswith("索"))
        leads, discards = [strings, "五索", "六索"], ["四錢", *others]
        moves = [move for pair in zip(leads, discards, strict=True) for move in pair]
        assert start(leads, discards).play(*moves).scores == (3 + points, 0)

    @pytest.mark.parametrize("name", GATHERED)
    def test_a_set_earns_nothing_for_being_dealt(self, name):
        assert start(GATHERED[name][0], "四五六索").scores == (0, 0)

    @pytest.mark.parametrize("name", [name for name in GATHERED if name != "jiubao"])
    def test_a_set_cannot_be_played_at_once(self, name):
        with pytest.raises(IllegalPlayError, match="does not fight"):
            outcome(GATHERED[name][0])

    def test_the_nine_leopard_plays_for_three_and_is_gathered_for_seven(self):
        game = start(bao(9), "二四六錢").play(bao(9), "二四六錢")
        assert game.tricks[0].points == 3
        assert game.scores == (3 + 7, 0)

    def test_a_set_split_between_the_players_scores_nothing(self):
        game = start("九索 八索 三錢", "一索 一萬 九錢")
        assert game.play("九索", "一索", "八索", "一萬", "三錢", "九錢").scores == (2, 1)
