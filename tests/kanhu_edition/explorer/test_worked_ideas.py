"""Fractions, and a card turned up before each trick, as the explorer shows them."""

import pytest

from kanhu_rules import Hypothesis, Reading
from kanhu_rules.douhu import Deal, Record
from tests.kanhu_edition.explorer.asking import ask, compare, hand, opened
from tests.kanhu_edition.explorer.test_hands import faces
from tests.support import ROOT


def under(name):
    """The fields that put a worked hypothesis to work."""
    found = Hypothesis.load(ROOT / f"source/hypotheses/{name}.py")
    rules = {found.digest: {"source": found.source, "name": found.name}}
    return {"reading": Reading().with_rules(found).code, "rules": rules}


def test_each_vanguard_is_shown_in_its_turn_and_the_rest_of_the_camp_is_hidden():
    fields = under("vanguard-each-trick") | {"opponent": "people"}
    camp = [card.code for card in Deal.random(2, seed=7, reading=Reading()).camp_order]
    view = hand(**fields)
    for turned, code in enumerate(camp[:3], 1):
        assert "vanguard" in view["prompt"]
        assert code in faces(view)
        assert not faces(view) & set(camp[turned:])
        for _ in range(2):
            so_far = {key: view[key] for key in ("moves", "seats")}
            view = hand(**fields, **so_far, move=" ".join(view["suggestion"]))
    again = hand(**fields | opened("hand", "hand.json", view["record"]))
    assert [card.code for card in Record.loads(again["record"]).deal.camp_order] == camp
    assert (again["illegal"], again["moves"]) == ("", view["moves"])


@pytest.mark.parametrize("lang", ["en", "zh-Hant", "zh-Hans"])
@pytest.mark.parametrize("question", ["three", "five"])
def test_a_fraction_is_shown_as_a_decimal(question, lang):
    fields = under("half-a-point")
    cards = {"three": "半文 一錢 二錢", "five": "半文 一錢 二錢 五萬 九索"}[question]
    shown = str(
        compare(question, cards, second=fields["reading"], rules=fields["rules"], lang=lang)
    )
    assert ".5" in shown
    assert not any(f"{halves}/2" in shown for halves in range(1, 20, 2))


@pytest.mark.parametrize("game", ["chewu", "chesan"])
def test_the_sheet_of_a_drawing_game_names_the_hypothesis(game):
    assert "half a point" in ask(panel="sheet", game=game, **under("half-a-point"))["html"]
