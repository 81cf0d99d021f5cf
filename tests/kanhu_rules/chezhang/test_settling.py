"""Whole tables of both games, and what is refused."""

import pickle
from dataclasses import FrozenInstanceError

import pytest

from kanhu_rules import IllegalPlayError, InvalidCardError, KanhuError, Reading
from kanhu_rules.chezhang import beats, combinations, five, market, settle, three

EDITION = Reading.named("edition")
PURE_FIVE, GREAT_NINE = "12347s", "1m 1c 2m 2c 3m"
TRUE_LORD, DOUBLE_MATCH = "9m 4m 5m 1c 3c", "1m 2m 6m 4c 9c"
NOTHING = "1m 2s 2c 4s 7c"


def under(options):
    return EDITION.with_options(*options.split())


@pytest.mark.parametrize(
    ("banker", "other", "options", "gain"),
    [
        (PURE_FIVE, GREAT_NINE, "", 5),
        (PURE_FIVE, GREAT_NINE, "netting=pair-only", 20),
        (PURE_FIVE, GREAT_NINE, "netting=inverted", 20),
        (PURE_FIVE, GREAT_NINE, "stakes=proposed", 1),
        (PURE_FIVE, TRUE_LORD, "", 11),
        (PURE_FIVE, TRUE_LORD, "netting=pair-only", 20),
        (TRUE_LORD, DOUBLE_MATCH, "", 9),
        (TRUE_LORD, DOUBLE_MATCH, "netting=inverted", 3),
        # The Pair is netted although its Double Match is annulled.
        (TRUE_LORD, "1m 3m 5s 1s 3s", "", 7),
        # Flowers raise the Double Match to ten, but patterns rank by their bare price.
        (TRUE_LORD, "4s 4c mm 3s 5s", "", 9),
        ("1s 2s 3m 3s 3c", DOUBLE_MATCH, "", -6),
        ("1s 2s 3m 3s 3c", DOUBLE_MATCH, "shaojun-stake=xie", 9),
        (TRUE_LORD, "9s 2c 7c 1s 1m", "size=total", 0),
        (TRUE_LORD, "9s 2c 7c 1s 1m", "size=total ties=banker", 9),
        (TRUE_LORD, NOTHING, "", 9),
        (TRUE_LORD, NOTHING, "pattern-markets=adds", 18),
        # 4 + 6 against 3 + 7 in the second market; the banker wins the others for one each.
        ("2m 4s 6s 1m 8m", "1s 3c 7c 2c 5c", "", 2),
        ("2m 4s 6s 1m 8m", "1s 3c 7c 2c 5c", "ties=banker", 3),
        ("2m 4s 6s 1m 8m", "1s 3c 7c 2c 5c", "bust-ties=ranked", 3),
        ("2m 4s 6s 1m 8m", "1s 3c 7c 2c 5c", "ties=banker opponents=everyone", 2),
        ("9m t 7s 1c 2c 3c", "8m 1s 8s 4c 5c 6c", "", 3 - 3 + 1),
        ("9m t 7s 1c 2c 3c", "8m 1s 8s 4c 5c 6c", "stake.nine=10 stake.low=4", 10 - 10 + 4),
    ],
)
def test_two_hands_of_draw_five(banker, other, options, gain):
    assert settle("chewu", banker, other, reading=under(options)).balances == (gain, -gain)


def test_a_whole_table_of_draw_five():
    hands = (TRUE_LORD, DOUBLE_MATCH, PURE_FIVE)
    assert settle("chewu", *hands, reading=EDITION).to_json() == {
        "payments": [{"payer": 1, "payee": 0, "stakes": 9}, {"payer": 0, "payee": 2, "stakes": 11}],
        "balances": [-2, -9, 11],
        "next_banker": 1,
    }
    without_a_banker = settle("chewu", *hands, reading=under("opponents=everyone"))
    assert (without_a_banker.balances, without_a_banker.next_banker) == ((-2, -23, 25), None)


@pytest.mark.parametrize(
    ("hands", "options", "winners", "cups", "next_banker"),
    [
        ("126m/124s/148c", "", [0, 0], [0, 1, 1], 0),
        ("128m/148c/124s", "", [1, 2], [2, 0, 0], 1),
        ("128m/148c/124s", "banker-cups=once", [1, 2], [1, 0, 0], 1),
        ("128m/148c/124s", "next-banker=best-hand", [1, 2], [2, 0, 0], 2),
        ("128m/125c/t18s", "cups=by-stake", [1, 2], [6, 0, 0], 1),
        ("128m/125c/t18s", "cups=by-stake banker-cups=once", [1, 2], [4, 0, 0], 1),
        ("e35c/126m", "", [0], [0, 1], 0),
        ("e35c/126m", "chesan-ranking=flowers", [0], [0, 1], 0),
        ("e35c/126m", "chesan-ranking=points", [None], [0, 0], 1),
        # Two plain nines look like a tie, but are none while 大九打小九 is borrowed with the rest.
        ("126m/234s", "", [0], [0, 1], 0),
        ("126m/234s", "chesan-ranking=flowers", [None], [0, 0], 1),
        ("126m/234s", "chesan-ranking=flowers chesan-ties=banker-wins", [0], [0, 1], 0),
        ("127m/235s", "chesan-ties=both-drink", [None], [1, 1], 1),
    ],
)
def test_a_round_of_draw_three(hands, options, winners, cups, next_banker):
    result = settle("chesan", *hands.split("/"), reading=under(options)).to_json()
    assert result == {"winners": winners, "cups": cups, "next_banker": next_banker}


@pytest.mark.parametrize(
    ("sweep", "again", "next_banker"),
    [("every-time", True, 0), ("once", False, 0), ("once", True, 1)],
)
def test_banking_again(sweep, again, next_banker):
    table = settle("chesan", "126m", "124s", reading=under(f"sweep={sweep}"), again=again)
    assert table.next_banker == next_banker


@pytest.mark.parametrize(
    ("call", "arguments", "error", "message"),
    [
        (three, ["12m"], IllegalPlayError, "three cards, but “1, 2 of Myriads” has 2"),
        (five, ["h 1234m"], InvalidCardError, "Half Cash is not in the pack.*set pack=half-cash"),
        (three, ["mm 12m"], InvalidCardError, "not in the pack.*set chesan-pack=as-draw-five"),
        (five, ["1234m"], IllegalPlayError, "five cards, or six.*has 4"),
        (five, ["1234567m"], IllegalPlayError, "has 7"),
        (market, [""], IllegalPlayError, "one, two or three cards"),
        (beats, ["1m", "1m 2m"], InvalidCardError, "1 of Myriads is in the hands of both A and B"),
        (combinations, [10], IllegalPlayError, "from 0 to 9, not “10”"),
        (settle, ["douhu", "123m", "123s"], KanhuError, "“douhu” is not a drawing game"),
        (settle, ["chesan", "123m"], IllegalPlayError, "at least two hands"),
        (settle, ["chesan", "123m", "123s", "3m 12c"], InvalidCardError, "both A and C"),
        (settle, ["chesan", "123m", "12345s"], IllegalPlayError, "three cards"),
        (settle, ["chewu", "12345m", "5m 1234s"], InvalidCardError, "5 of Myriads is in the hands"),
        (settle, ["chewu", "12345m", "123456s"], IllegalPlayError, "every player five"),
    ],
)
def test_bad_input_is_refused_by_name(call, arguments, error, message):
    with pytest.raises(error, match=message):
        call(*arguments, reading=EDITION)


def test_what_only_some_readings_and_games_refuse():
    with pytest.raises(InvalidCardError, match="Myriad Myriad is not in the pack"):
        five("9m 9s t e mm", reading=under("pack=half-cash"))
    with pytest.raises(IllegalPlayError, match="six-cards=miswritten"):
        five("123456m", reading=under("six-cards=miswritten"))
    with pytest.raises(IllegalPlayError, match="only in Draw Three"):
        settle("chewu", PURE_FIVE, GREAT_NINE, reading=EDITION, again=True)


@pytest.mark.parametrize("name", ["chesan", "ＣＨＥＳＡＮ", " three ", "扯三張", "扯三张"])
def test_the_game_may_be_named_as_people_name_it(name):
    assert settle(name, "126m", "124s", reading=EDITION).cups == (0, 1)


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (three, ["t 1m 7m"]),
        (five, [TRUE_LORD]),
        (settle, ["chewu", TRUE_LORD, DOUBLE_MATCH]),
        (settle, ["chesan", "126m", "124s"]),
    ],
)
def test_results_are_values_that_explain_themselves_only_when_asked(call, arguments):
    result, twin = (call(*arguments, reading=EDITION) for _ in range(2))
    result.to_json()
    assert "steps" not in vars(result)
    assert result.steps
    assert result == twin == pickle.loads(pickle.dumps(result))
    assert hash(result) == hash(twin)
    with pytest.raises(FrozenInstanceError):
        result.reading = Reading.named("guide")


@pytest.mark.parametrize("options", ["", "third-card=either-side"])
@pytest.mark.parametrize("hand", ["9m 9s | 1m | 2m 6m", "9m | 9s 1m 2m | 6m", "| 9m 9s | 1m 2m 6m"])
def test_bars_that_mark_impossible_markets_are_refused_not_moved(hand, options):
    with pytest.raises(IllegalPlayError, match=r"bars in .* mark markets of"):
        settle("chewu", hand, "1s 2s 2c 4s 7c", reading=under(options))


@pytest.mark.parametrize(
    ("banker", "other", "key", "basis"),
    [
        (TRUE_LORD, DOUBLE_MATCH, "by.price", "convention"),
        ("1m 2s 3m 3s 3c", "2m 1c 6c 4m 9m", "by.suit-first", "convention"),
        ("t 2s 3m 3s 3c", "2m 1c 6c 4m 9m", "by.flower", "convention"),
        (TRUE_LORD, "9s 2c 7c e 1m", "by.flower", "stated"),
    ],
)
def test_only_the_ranking_of_true_lords_is_credited_to_pan(banker, other, key, basis):
    steps = settle("chewu", banker, other, reading=EDITION).steps
    assert [step.basis for step in steps if step.key == f"chezhang.{key}"] == [basis]


def test_young_lord_says_that_its_flowers_add_nothing_by_convention():
    result = settle("chewu", "t 2s 3m 3s 3c", "1m 1s 2c 4s 7c", reading=EDITION)
    assert result.balances == (6, -6)
    assert [step.basis for step in result.steps if step.key == "chezhang.add.none"] == [
        "convention"
    ]
