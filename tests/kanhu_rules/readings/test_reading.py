import pickle
from random import Random

import pytest

from kanhu_rules import CRUXES, CardSet, Crux, KanhuError, Reading, ReadingError
from kanhu_rules.douhu import trick
from tests.support import random_reading

EDITION = Reading.named("edition")


def test_a_code_is_the_baseline_and_the_differences():
    assert EDITION.code == "e2"
    assert EDITION.with_options(bonus="double").code == "e2+bonus=double"
    assert EDITION.with_options("yaobao=lowest", "bonus=plus-one").code == "e2+yaobao=lowest"


def test_a_reading_is_an_immutable_value():
    changed = EDITION.with_options(cash_order="natural")
    assert (EDITION["cash-order"], changed["cash-order"]) == ("reversed", "natural")
    assert changed.differences(EDITION) == ("cash-order",)
    assert {changed.with_options(cash_order="reversed")} == {EDITION}
    with pytest.raises(TypeError):
        EDITION.settings["bonus"] = "double"
    with pytest.raises(AttributeError):
        EDITION.code = "e2"


def test_every_code_gives_back_its_reading():
    rng = Random(3)
    for _ in range(200):
        reading = random_reading(rng).with_options("reward.fu=10", "cards.hu=一索 一萬 八錢")
        assert Reading.parse(reading.code).settings == reading.settings
        assert pickle.loads(pickle.dumps(reading)) == reading


@pytest.mark.parametrize(
    "typed",
    [
        "e2+cash-order=natural+bonus=double",
        " E2 + Bonus = DOUBLE + cash_order = natural\r\n",
        "ｅ２＋ｂｏｎｕｓ＝ｄｏｕｂｌｅ＋ｃａｓｈ－ｏｒｄｅｒ＝ｎａｔｕｒａｌ",
        "e2 bonus=double cash-order=natural",
        "edition+bonus=double+cash-order=natural",
    ],
)
def test_a_code_as_people_type_it(typed):
    assert Reading.parse(typed).code == "e2+bonus=double+cash-order=natural"


def test_a_code_keeps_its_meaning_when_a_crux_is_added(monkeypatch):
    added = Crux(
        "added", "douhu", ("new", "old"), ("douhu.8",), baselines={"e1": "old", "e2": "old"}
    )
    for module in ("reading", "settings"):
        monkeypatch.setattr(f"kanhu_rules.readings.{module}.CRUXES", {**CRUXES, "added": added})
    assert Reading.parse("e2+bonus=double")["added"] == "old"
    assert Reading.named("edition").code == "e2+added=new"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("giude", "“giude”; use edition, guide"),
        ("e9+bonus=double", "“e9”"),
        ("e2+cashorder=natural", "did you mean cash-order"),
        ("e2+bonus=triple", "its options are plus-one, double"),
        ("e2+bonus", "write CRUX=OPTION"),
        ("e2+bonus=double+bonus=plus-one", "set to both"),
        ("e2+reward.fu=-1", "whole number"),
        ("e2+cards.fu=9m.9s", "three cards"),
        ("e2+cards.fu=9m.9s.mm", "no Myriad Myriad"),
        ("e2" + "+bonus=double" * 1000, "too long"),
    ],
)
def test_a_bad_code_is_refused_with_its_cause(typed, message):
    with pytest.raises(ReadingError, match=message):
        Reading.parse(typed)


def test_changed_rewards_and_cards_reach_the_game():
    own = EDITION.with_options("reward.fu=12", "cards.fu=八萬 八索 空文", "reward.base=2")
    assert own.cards("fu", CardSet()) == CardSet("八萬 八索 空文")
    assert trick("八萬 八索 空文", reading=own).points == 12
    assert trick("三四五索", reading=own).points == 6
    with pytest.raises(KanhuError, match="not a play"):
        trick("九萬 九索 空文", reading=own)


@pytest.mark.parametrize(
    ("setting", "plays"),
    [
        ("reward.fu=12", ["九萬 九索 空文"]),
        ("reward.base=2", ["一萬"]),
        ("reward.wuwan=4", ["五萬"]),
        ("reward.bonus=2", ["一二三索", "千九八萬"]),
    ],
)
def test_a_readers_own_figure_is_not_put_in_pans_mouth(setting, plays):
    for reading, basis in ((EDITION, "stated"), (EDITION.with_options(setting), "contrary")):
        *_, reward = (step for step in trick(*plays, reading=reading).steps if step.points)
        assert reward.basis == basis


def test_a_set_moved_on_to_a_bao_still_fights():
    own = EDITION.with_options("cards.hu=二萬 二索 二錢")
    assert trick("三四五索", "二萬 二索 二錢", reading=own).to_json() == {"winner": 1, "points": 5}


def test_a_name_in_place_of_a_reading_is_explained():
    with pytest.raises(ReadingError, match="must be a Reading, not “edition”"):
        trick("一萬", reading="edition")


def test_two_sets_cannot_have_the_same_cards():
    with pytest.raises(ReadingError, match="both Carriage and Wealth"):
        trick("一萬", reading=EDITION.with_options("cards.fu=千兵 九索 空湯"))
