"""For each crux of 看虎, a position reasoned out from the options' definitions, not the code.

Each table maps settings, on top of `edition`, to the result. Scores are (A, B), and A leads.
"""

import pytest

from kanhu_rules import CardSet, IllegalPlayError, Reading
from kanhu_rules.douhu import Deal, Game, Record, beats, identify, trick
from kanhu_rules.study import solve

QIANTONG, BANBAO = "千兵 九萬 八萬", "空湯 半文 一錢"
YAOBAO, BO, XIONG = "千兵 一索 一錢", "空湯 半文 一萬", "千兵 一萬 一索"
ERBAO, SANBAO, JIUBAO = "二萬 二索 二錢", "三萬 三索 三錢", "九萬 九索 九錢"
HU, CHUANSHANJIA = "一索 一萬 九錢", "三索 三萬 七錢"
REFUSED = "refused"


def under(settings):
    return Reading.named("edition").with_options(*settings.split())


def cases(name, *tables):
    """A test's parameters: each position with each of its settings and the expected result."""
    rows = [
        pytest.param(position, under(settings), expected, id=settings or "edition")
        for position, results in tables
        for settings, expected in results.items()
    ]
    return pytest.mark.parametrize((name, "reading", "expected"), rows)


def by_singles(in_suit, by_suit, by_numeral):
    return {"": in_suit, "singles=by-suit": by_suit, "singles=by-numeral": by_numeral}


def by_yaobao(immune, lowest, cyclic):
    return {"": immune, "yaobao=lowest": lowest, "yaobao=cyclic": cyclic}


@cases(
    "hands",
    (("八錢", "九錢"), {"": (1, 0), "cash-order=natural": (0, 1)}),
    (("九索", "一萬"), by_singles((1, 0), (0, 1), (1, 0))),
    (("五萬", "六索"), by_singles((2, 0), (2, 0), (0, 1))),
    (("九索", "千兵"), by_singles((1, 0), (0, 1), (0, 1))),
    (("九萬 一萬", "五萬 一索"), {"": (1, 2), "follow-suit=required": (2, 0)}),
    (("二萬 五萬", "一萬 六萬"), {"": (1, 1), "must-beat=required": (2, 1)}),
    (("九索 一萬", "五萬 八萬"), {"": (1, 3), "cannot-beat=pass": (1, 5)}),
)
def test_scores_with_best_play(hands, reading, expected):
    assert solve(Deal.of(*hands), reading=reading).scores == expected


@cases(
    "plays",
    (("二三四錢", "五六七錢"), {"": 0, "cash-order=natural": 1}),
    (("二三四五索", "一二三萬"), {"": REFUSED, "run-match=any-length": 1}),
    (("二三四五索", "一二三四五萬"), {"": REFUSED, "run-match=any-length": 1}),
    (("七八九索", "一二三萬"), {"": 1, "run-order=rank-first": 0, "run-order=both-higher": 0}),
    (("一二三萬", "七八九索"), {"": 0, "run-order=rank-first": 1, "run-order=both-higher": 0}),
    (("七八九萬", ERBAO), {"": 1, "bao-over-run=separate": 0, "bao-over-run=any-run": 1}),
    (("六七八九萬", ERBAO), {"": REFUSED, "bao-over-run=any-run": 1}),
    ((BANBAO, "一二三萬"), {"": 1, "banbao-myriads=standoff": 0}),
    (("一二三萬", BANBAO), {"": 0, "banbao-myriads=standoff": 0}),
    ((YAOBAO, SANBAO), by_yaobao(0, 1, 0)),
    ((SANBAO, YAOBAO), by_yaobao(0, 0, 1)),
    ((JIUBAO, YAOBAO), by_yaobao(0, 0, 0)),
    ((YAOBAO, ERBAO, SANBAO), {"": 2, "reply-target=best-and-lead": 1}),
    (("二三四索", YAOBAO, BO), {"": 2, "reply-target=best-and-lead": 1}),
    ((YAOBAO, BO, JIUBAO), {"": 1}),
    (("二三四五六索", XIONG), {"": REFUSED, "xiong-reach=everything": 1}),
    (("九萬", XIONG), {"": REFUSED, "xiong-reach=everything": 1}),
    (("七八九萬", XIONG), {"": 1, "xiong-reach=bao-only": 0}),
    (("二三四索", "空湯 一錢"), {"": REFUSED, "kongya=one-card": 1}),
)
def test_who_wins_the_trick(plays, reading, expected):
    assert unless_refused(lambda: trick(*plays, reading=reading).winner) == expected


@cases(
    "plays",
    # Cards that are not Wealth are no play at all, so they are refused and do not score 0.
    (("九萬 九索 空湯",), {"": 8, "fu-cards=thousand-and-nines": REFUSED}),
    (("千兵 九索 九錢",), {"": REFUSED, "fu-cards=thousand-and-nines": 8}),
    (("一萬 一索 一錢",), {"": 3, "ones-bao=barred": REFUSED}),
    (("千兵 一萬 一錢",), {"": REFUSED}),
    (("二三四五索",), {"": 4, "run-length=three-only": REFUSED}),
    (("半文 一錢 二錢",), {"": REFUSED, "run-ends=full-chain": 3}),
    (("七八九萬 千兵",), {"": REFUSED, "run-ends=full-chain": 4}),
    ((BO,), {"": REFUSED, "bo-lead=may-lead": 3}),
    ((QIANTONG,), {"": 3, "bonus-when=any-win": 4}),
    (
        ("四五六萬",),
        {"": 3, "generals=in-any-play": 4, "generals=in-any-play named-reward=adds": 5},
    ),
    (("一二三索", QIANTONG), {"": 4, "bonus=double": 6}),
    (("五萬",), {"": 2, "named-reward=adds": 3}),
    (("二萬", "八萬"), {"": 3, "general-reward=no-capture": 1}),
    ((JIUBAO,), {"": 7, "named-reward=adds": 10}),
    ((ERBAO,), {"": 3, "base-reward=per-trick": 1}),
    ((CHUANSHANJIA,), {"": 3, "recension=original": REFUSED}),
    (("空湯 一錢",), {"": REFUSED, "kongya=one-card": 2}),
)
def test_what_the_trick_earns(plays, reading, expected):
    assert unless_refused(lambda: trick(*plays, reading=reading).points) == expected


@cases(
    "hands",
    (("九萬 九索 空湯", "二四六錢"), {"set-source=dealt": 8}),
    (("九萬 九索 空湯", "二四六錢"), {"set-source=dealt fu-cards=thousand-and-nines": 0}),
    (("千兵 九索 九錢", "二四六錢"), {"set-source=dealt": 0}),
    (("千兵 九索 九錢", "二四六錢"), {"set-source=dealt fu-cards=thousand-and-nines": 8}),
    (
        ("千兵 一萬 一索 九錢", "二四六八錢"),
        {"set-source=dealt": 9, "set-source=dealt reuse=allowed": 14},
    ),
    ((CHUANSHANJIA, "二四六錢"), {"set-source=dealt": 3, "set-source=dealt recension=original": 0}),
)
def test_what_the_dealt_hand_earns(hands, reading, expected):
    assert Game(Deal.of(*hands), reading=reading).scores == (expected, 0)


@cases(
    "position",
    # A earns three for the singles; the rest is the Tiger's five.
    (
        (("九萬 九索 一錢", HU), ("九萬", "一萬", "九索", "一索", "一錢", "九錢")),
        {
            "": (3, 0),
            "set-source=dealt": (3, 5),
            "set-source=won": (3, 0),
            # The won cards hold the Nine Leopard too. It needs the same Nine of Cash and is worth
            # more, so the set that scores here is not the Tiger, as one might first think.
            "set-source=won won-cards=all": (3 + 7, 0),
            "set-source=won won-cards=all reuse=allowed": (3 + 7 + 5, 0),
        },
    ),
    (
        (("七萬 九索 一錢", HU), ("七萬", "一萬", "九索", "一索", "一錢", "九錢")),
        {"set-source=won won-cards=all": (3 + 5, 0)},
    ),
    # An Eight that forfeits its own reward still earns one as a winning single, not nothing.
    (
        (("八萬 二索", "九萬 一索"), ("八萬", "一索")),
        {"": (3, 0), "general-reward=highest-out": (1, 0)},
    ),
    (((JIUBAO, XIONG), (JIUBAO, XIONG)), {"": (0, 9), "beaten-jiubao=scores": (7, 9)}),
    # With one turn each the trick is over after the Six, so A cannot come back with the Nine.
    (
        (("二索 九索", "六索 一錢"), ("二索", "六索", "九索", "pass")),
        {"": REFUSED, "circuits=several": (1, 0)},
    ),
)
def test_scores_after_these_moves(position, reading, expected):
    hands, moves = position
    game = Game(Deal.of(*hands), reading=reading)
    assert unless_refused(lambda: game.play(*moves).scores) == expected


@cases(
    "vanguard",
    ("四索", {"": ["四索", "三四五索"]}),
    ("四索", {"vanguard=none": ["三索", "四索", "五索", "九萬", "三四五索"]}),
    ("六索", {"vanguard=from-aside": ["六索", "四五六索", "三四五六索"]}),
)
def test_what_may_open_the_hand(vanguard, reading, expected):
    deal = Deal.of("三四五索 九萬", "二四六八錢", aside="六索", vanguard=vanguard)
    assert set(Game(deal, reading=reading).legal_moves) == set(map(CardSet, expected))


@pytest.mark.parametrize(
    ("hand", "vanguard", "settings", "put_back"),
    [
        ("三四五索 九萬", "六索", "", "九萬"),  # The only card outside the run.
        ("一索 二索 七萬 八錢", "三索", "", "八錢"),  # The vanguard makes a run of the low cards.
        ("一索 五索 七萬 八錢", "三索", "", "一索"),
        ("二萬 二索 五索 七萬", "九索", "", "二索"),  # Of equals, the lower suit.
        ("一索 一萬 九錢 八萬", "五索", "", "八萬"),  # The Tiger is kept.
        ("三索 五萬 二錢 八錢", "九索", "cash-order=natural", "二錢"),
        ("三四五六索", "九萬", "", "三索"),  # Every card is in a run.
    ],
)
def test_the_leader_gives_the_lowest_spare_card_in_exchange(hand, vanguard, settings, put_back):
    deal = Deal.of(hand, "三四五六錢", aside=f"{vanguard} 千萬", vanguard=vanguard)
    game = Game(deal, reading=under(f"vanguard=exchanged {settings}"))
    assert game.hands == ((CardSet(hand) - put_back) | vanguard, deal.hands[1])
    assert (game.aside, str(game.view().put_back)) == (CardSet(f"{put_back} 千萬"), put_back)
    assert all(deal.vanguard in lead for lead in game.legal_moves)
    assert Record.loads(Record.of(game).dumps()).replay(reading=game.reading).hands == game.hands


@pytest.mark.parametrize(
    ("vanguard", "of_two", "of_three"),
    [
        ("一萬", 0, 0),
        ("二萬", 1, 1),
        ("三萬", 0, 2),
        ("八萬", 1, 1),
        ("九萬", 0, 2),
        ("空文", 0, 0),
    ],
)
def test_the_card_turned_up_counts_round_to_the_leader(vanguard, of_two, of_three):
    hands = "一索 五索", "二索 六索", "三索 七索"
    for players, leader in ((2, of_two), (3, of_three)):
        deal = Deal.of(*hands[:players], aside=vanguard, vanguard=vanguard)
        game = Game(deal, reading=under("vanguard=picks-leader"))
        low, high = hands[leader].split()
        assert (game.turn, game.aside) == (leader, CardSet(low))
        assert game.hands[leader] == CardSet(f"{high} {vanguard}")


def test_doubling_a_reward_of_one_does_not_contradict_pan():
    def bases(settings):
        return {step.basis for step in trick("一二三索", QIANTONG, reading=under(settings)).steps}

    assert "contrary" in bases("bonus=double")
    assert "contrary" not in bases("bonus=double base-reward=per-trick")


def test_a_vanguard_that_is_a_one_comes_from_the_leaders_hand_if_it_has_any():
    ones, seen = CardSet("一萬 一索 一錢"), set()
    for seed in range(20):
        deal = Deal.random(3, seed=seed, reading=under("vanguard=a-one"))
        held = deal.hands[0] & ones
        assert deal.vanguard in held if held else deal.vanguard is None
        seen.add(bool(held))
    assert seen == {True, False}


def test_a_shuffle_turns_up_its_first_card_though_the_hands_can_be_read_only_once():
    deal = Deal.shuffled(iter(["3s", "9m"]), iter(["1c", "2c"]), reading=under(""))
    assert deal.vanguard.code == "3s"


@pytest.mark.parametrize(("settings", "leader"), [("", 0), ("next-lead=rotate", 1)])
def test_who_leads_next(settings, leader):
    game = Game(Deal.of("九索 一萬", "二索 三錢"), reading=under(settings))
    assert game.play("九索", "二索").turn == leader


@pytest.mark.parametrize(
    ("settings", "hand", "aside"), [("", "", "千兵 五錢"), ("raid=takes-aside", "千兵", "五錢")]
)
def test_a_raid_takes_the_thousand_from_the_camp(settings, hand, aside):
    deal = Deal.of(CHUANSHANJIA, "二四六錢", aside="千兵 五錢")
    game = Game(deal, reading=under(settings)).play(CHUANSHANJIA, "二四六錢")
    assert (game.hands[0], game.aside) == (CardSet(hand.split()), CardSet(aside))


def test_the_original_game_lacks_the_bo_as_well_as_what_the_colophon_names():
    for cards in (YAOBAO, CHUANSHANJIA, BO):
        assert identify(cards, reading=under(""))
        assert identify(cards, reading=under("recension=original")) is None


def test_separate_contests_leave_the_half_leopard_between_them():
    reading = under("bao-over-run=separate")
    assert beats(ERBAO, BANBAO, reading=reading)
    assert beats(BANBAO, "四五六索", reading=reading)
    assert not beats(ERBAO, "四五六索", reading=reading)


def unless_refused(result):
    try:
        return result()
    except IllegalPlayError:
        return REFUSED
