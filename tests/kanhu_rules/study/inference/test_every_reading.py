"""The answer for all readings is what they give one by one."""

from functools import cache
from operator import itemgetter
from random import Random

import pytest

from kanhu_rules import (
    CRUXES,
    Hypothesis,
    HypothesisError,
    IllegalPlayError,
    InvalidCardError,
    KanhuError,
    Reading,
)
from kanhu_rules.douhu import trick
from kanhu_rules.study import Position
from kanhu_rules.study.inference import BudgetError, ReadingSet, every_reading, readings_where
from kanhu_rules.study.inference import queries as questions
from tests.one_by_one import any_position, any_reading, disagreements, size_of
from tests.random_hypotheses import ROWS, hypothesis_of
from tests.support import ROOT

EDITION = Reading.named("edition")
EVERY = ReadingSet.every("douhu")


def position(*arguments):
    return Position.parse(arguments)


ASKED_OF = {
    "douhu": [
        position("trick", "一二三索", "千萬 九萬 八萬"),
        position("trick", "二萬", "五萬", "八萬"),
        position("solve", "二萬 八錢", "五萬 九錢", "--aside", "千萬"),
    ],
    "chewu": [
        position("three", "千萬 一索 八索"),
        position("settle", "chewu", "九萬 三萬 六萬 一索 二萬", "千萬 三索 五錢 一錢 三錢"),
    ],
    "chesan": [position("settle", "chesan", "一二七萬", "二三五索", "千萬 一錢 八錢")],
}


def check(asked, rng, around=EDITION, tries=12):
    answer = every_reading(asked, reading=around).to_json()
    readings = [any_reading(rng, around) for _ in range(tries)]
    readings += [
        Reading.parse(o["example"], rules=around.hypotheses) for o in answer["outcomes"][:tries]
    ]
    assert disagreements(asked, answer, readings) == []
    assert sum(outcome["count"] for outcome in answer["outcomes"]) == answer["total"]
    for outcome in answer["outcomes"]:
        assert sum(size_of(c, answer["total"]) for c in outcome["when"]) == outcome["count"] > 0


def hypothesis(tmp_path, source):
    path = tmp_path / "idea.py"
    path.write_text(f'"""An idea."""\nfrom kanhu_rules import replaces\n{source}', encoding="utf-8")
    return EDITION.with_rules(Hypothesis.load(path))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "positions"),
    [("trick", 25), ("three", 8), ("chesan", 5), ("chewu", 4), ("five", 2), ("solve", 3)],
)
def test_random_positions_agree_with_random_readings(command, positions):
    rng = Random(command)
    for _ in range(positions):
        asked = any_position(rng, command)
        if not {"半文", "萬萬"} <= set(" ".join(asked.groups).split()):  # No pack has both.
            check(asked, rng)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", "三索 三萬 七錢", "二四六錢", "--aside", "千萬"),
        ("trick", "九萬 九索 九錢", "千萬 一萬 一索"),
        ("solve", "五萬 八錢", "八萬 九錢", "--vanguard", "一索"),
        ("solve", "五萬 八錢", "八萬 九錢", "--aside", "二索", "--shuffled"),
        ("trick", "千萬 一索 一錢", "二萬 二索 二錢", "三萬 三索 三錢"),
        ("five", "一萬 二索 三錢 四萬 五索 九錢"),
    ],
)
def test_positions_on_which_rare_cruxes_turn(arguments):
    check(position(*arguments), Random(1))


def test_changed_values_stay_fixed_while_the_cruxes_vary():
    own = Reading.parse("guide+reward.hu=11+cards.qiong=t.9s.9c+fu-cards=nines-and-empty")
    found = every_reading(position("trick", "一索 一萬 九錢"), reading=own)
    assert [outcome.result for outcome in found.outcomes] == [None, {"winner": 0, "points": 11}]
    # Under the guide's Wealth two sets would have the same cards, which the command refuses.
    wanted = {"set-source": "played", "fu-cards": "nines-and-empty"}
    assert found.outcomes[1].readings == EVERY.taking(wanted)
    assert found.outcomes[1].example == own.with_options(set_source="played")


def test_the_bonus_as_worked_out_by_hand():
    found = every_reading(position("trick", "一二三索", "空文 半文 一錢"), reading=EDITION)
    earning = {o.result["points"]: o.readings for o in found.outcomes if o.result}
    capture = EVERY.taking({"kongya": "two-cards"})
    assert earning[6] == capture.taking({"base-reward": "per-card", "bonus": "double"})
    assert earning[4] == capture.taking({"base-reward": "per-card", "bonus": "plus-one"})
    assert earning[2] == capture.taking({"base-reward": "per-trick"})


def test_among_keeps_to_some_readings():
    among = EVERY.taking({"cash-order": "natural"})
    found = every_reading(position("trick", "八錢", "九錢"), reading=EDITION, among=among)
    assert [(o.result["winner"], o.readings) for o in found.outcomes] == [(1, among)]
    assert (
        every_reading(position("solve", "八錢", "九錢"), reading=EDITION, among=~EVERY).outcomes
        == ()
    )


def test_a_play_that_no_reading_allows_is_one_outcome():
    (outcome,) = every_reading(position("trick", "一萬 三索"), reading=EDITION).outcomes
    assert (outcome.result, outcome.readings) == (None, EVERY)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        (("trick", "十一萬"), InvalidCardError),
        (("trick", "一萬", "一萬"), InvalidCardError),
        (("three", "半文 萬萬 一索"), InvalidCardError),
        (("three", "一萬 二萬"), IllegalPlayError),
        (("solve", "一萬 二萬", "三萬"), IllegalPlayError),
        (("settle", "douhu", "一萬", "二萬"), KanhuError),
    ],
)
def test_a_position_that_no_reading_can_read_is_bad_input(arguments, error):
    with pytest.raises(error):
        every_reading(position(*arguments), reading=EDITION)


@pytest.mark.parametrize("arguments", [("solve", "一二三萬", "四五六萬"), ("five", "一二三四五萬")])
def test_past_the_budget_there_is_no_answer(arguments):
    with pytest.raises(BudgetError, match="budget of 200 steps"):
        every_reading(position(*arguments), reading=EDITION, budget=200)


def test_too_many_conditions_are_refused_and_never_cut_short(monkeypatch):
    monkeypatch.setattr(questions, "MOST_CONDITIONS", 1)
    with pytest.raises(BudgetError, match="too many to list"):
        every_reading(position("trick", "八錢", "九錢"), reading=EDITION).to_json()


def test_an_error_from_progress_is_not_taken_for_a_refusal():
    def progress(share):
        raise IllegalPlayError("stop", "enough")

    with pytest.raises(IllegalPlayError, match="enough"):
        every_reading(position("trick", "八錢"), reading=EDITION, progress=progress)


@pytest.mark.parametrize(
    "test",
    [
        lambda reading: reading["bonus"] == "double",
        lambda reading: reading.settings["bonus"] == "double",
        lambda reading: reading.get("bonus") == "double",
        lambda reading: reading.with_options("vanguard=none")["bonus"] == "double",
        cache(lambda reading: reading["bonus"] == "double"),
    ],
)
def test_however_a_crux_is_consulted_it_is_seen(test):
    assert readings_where(test, "douhu", reading=EDITION) == EVERY.taking({"bonus": "double"})


def test_a_reading_may_be_compared_whole():
    guide = Reading.named("guide")
    found = readings_where(lambda reading: reading == guide, reading=EDITION)
    assert (found.count, guide in found) == (1, True)
    with pytest.raises(BudgetError):
        readings_where(lambda reading: reading.code == "e2", reading=EDITION, budget=100)


def test_a_fixed_crux_is_not_consulted_and_a_fault_is_not_an_answer():
    def eight_wins(reading):
        return (
            trick("八錢", "九錢", reading=reading.with_options(cash_order="reversed")).winner == 0
        )

    assert readings_where(eight_wins, "douhu", reading=EDITION) == EVERY
    with pytest.raises(ZeroDivisionError):
        readings_where(lambda reading: 1 / (reading["bonus"] != "double"), reading=EDITION)


@pytest.mark.slow
def test_a_hypothesis_that_consults_cruxes_and_calls_the_edition(tmp_path):
    own = hypothesis(
        tmp_path,
        '@replaces("douhu.beats")\n'
        "def low_wins(reply, target, reading, edition):\n"
        '    return not edition() if reading["raid"] == "takes-aside" else edition()\n',
    )
    found = every_reading(position("trick", "二索", "六索"), reading=own)
    assert found.outcomes[1].result == {"winner": 0, "points": 1}
    assert found.outcomes[1].readings == EVERY.taking({"raid": "takes-aside"})
    assert found.outcomes[1].example.hypotheses == own.hypotheses
    check(position("solve", "二索 五萬", "六索 八萬"), Random(2), own)


@pytest.mark.slow
def test_a_hypothesis_that_asks_for_the_facts_of_the_hand(tmp_path):
    own = hypothesis(
        tmp_path,
        '@replaces("douhu.winning_reward")\n'
        "def streak(tricks_won, seat, edition):\n"
        "    return edition() + 2 * tricks_won[seat]\n",
    )
    check(position("solve", "二索 九萬", "六索 八萬"), Random(3), own)


# These have every play of the pack worked out under every reading, which takes too long.
SLOW = ("douhu.runs", "douhu.baos", "douhu.named_groups", "douhu.groups")


@pytest.mark.slow
@pytest.mark.parametrize("row", [row for row in ROWS if row[0] not in SLOW], ids=itemgetter(0))
def test_a_replacement_of_a_clause_gives_what_it_does_reading_by_reading(row):
    rng, own = Random(str(row)), EDITION.with_rules(hypothesis_of([row]))
    # A few cruxes vary at a time, which keeps this quick.
    varying = rng.sample(sorted(CRUXES), 12)
    around = any_reading(rng, own)
    fixed = {crux: around[crux] for crux in CRUXES if crux not in varying}
    readings = [any_reading(rng, own).with_options(*map("=".join, fixed.items())) for _ in range(4)]
    for asked in ASKED_OF[row[0].partition(".")[0]]:
        among = ReadingSet.every().taking(fixed)
        if any(asked.evaluate(reading).unapplied for reading in readings):
            with pytest.raises(HypothesisError, match="a trick judged alone does not have"):
                every_reading(asked, reading=own, among=among)
            continue
        found = every_reading(asked, reading=own, among=among).outcomes
        for reading in readings:
            told = [outcome.result for outcome in found if reading in outcome.readings]
            assert told == [asked.evaluate(reading).result]


FOUR_PLAYERS = '@replaces("douhu.hand_size")\ndef _(players):\n    return 7 * (players == 4)\n'


def test_the_deal_and_the_pack_are_those_of_the_hypothesis(tmp_path):
    four = hypothesis(tmp_path, FOUR_PLAYERS)
    found = every_reading(position("solve", "1m", "2m", "3m", "4m"), reading=four)
    assert {tuple(outcome.result["scores"]) for outcome in found.outcomes} == {(0, 0, 0, 1)}
    with pytest.raises(IllegalPlayError, match="no deal for 2 players"):
        every_reading(position("solve", "1m", "2m"), reading=four)
    larger = hypothesis(
        tmp_path,
        '@replaces("douhu.pack")\n'
        "def _(reading, edition):\n"
        '    return edition() | "萬萬" if reading["bonus"] == "double" else edition()\n',
    )
    refused, *_ = every_reading(position("solve", "萬萬", "一索"), reading=larger).outcomes
    assert (refused.result, ~refused.readings) == (None, EVERY.taking({"bonus": "double"}))


@pytest.mark.slow
def test_a_fourth_player_breaks_ties_as_the_solver_does(tmp_path):
    # A cannot win. Its lead is answered by C or by D, and it prefers that C, the nearer, has less.
    ends = '@replaces("douhu.hand_ends")\ndef _():\n    return True\n'
    own = hypothesis(tmp_path, FOUR_PLAYERS + ends)
    asked = position("solve", "二萬 二索", "二錢 三錢", "三萬 四錢", "三索 五錢")
    first = every_reading(asked, reading=own).outcomes[0].result
    assert first["scores"] == asked.evaluate(own).result["scores"] == [0, 0, 0, 1]


def test_a_rule_that_needs_a_hand_stops_only_the_tricks_that_it_bears_on(tmp_path):
    own = hypothesis(tmp_path, '@replaces("douhu.run_beats")\ndef _(scores):\n    return False\n')
    singles = position("trick", "三索", "四索")
    assert singles.evaluate(own).unapplied is None
    assert every_reading(singles, reading=own).outcomes[0].result == {"winner": 1, "points": 1}
    with pytest.raises(HypothesisError, match=r"line 3: .*douhu\.run_beats asks for scores"):
        every_reading(position("trick", "一二三索", "四五六索"), reading=own)


def test_a_fault_under_a_rival_is_the_hypothesis_s_and_no_refusal(tmp_path):
    own = hypothesis(
        tmp_path,
        '@replaces("douhu.beats")\n'
        "def faulty(reading):\n"
        '    return 1 // (reading["bonus"] != "double")\n',
    )
    assert position("trick", "二索", "六索").evaluate(own).result["winner"] == 1
    for command in ("trick", "solve"):
        with pytest.raises(HypothesisError, match=r"idea.py, line 5"):
            every_reading(position(command, "二索", "六索"), reading=own)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("sets-fight", ("trick", "一索 一萬 九錢", "九萬 九索 空文")),
        ("raid-exchange", ("solve", "三索 三萬 七錢", "二四六錢", "--aside", "千萬")),
    ],
)
def test_the_worked_hypotheses(name, arguments):
    own = EDITION.with_rules(Hypothesis.load(ROOT / "source" / "hypotheses" / f"{name}.py"))
    check(position(*arguments), Random(4), own)


def test_the_total_is_the_product_of_the_option_counts():
    total = 1
    for crux in CRUXES.values():
        total *= len(crux.options) if crux.game != "douhu" else 1
    assert every_reading(position("three", "一二六萬"), reading=EDITION).to_json()["total"] == total
