"""Draw Five and Draw Three, round after round."""

from random import Random

import pytest
from lxml import html

from kanhu_edition.text.model import LANGUAGES
from kanhu_rules import CRUXES, Reading
from kanhu_rules.chezhang import settle
from kanhu_rules.study.simulating.trials import deal
from tests.kanhu_edition.explorer.asking import ask, texts

EDITION = Reading.named("edition")


def draw(game, moves="", lang="en", **fields):
    start = {"deal": "5", "players": "2", "opponent": "people", "reading": "edition"}
    return ask(lang, panel="draw", game=game, moves=moves, **start | fields)


def buttons(view, name):
    return html.fragment_fromstring(view["html"], create_parent=True).xpath(f"//@data-{name}")


def test_the_cards_are_settled_as_they_were_laid_and_the_totals_follow_the_players():
    first, second = (deal("chewu", 2, Random(f"5 {n}"), EDITION) for n in (1, 2))
    a = settle("chewu", first[0][::-1], first[1], reading=EDITION).balances[0]
    # In the second round B banks, and so takes the first seat.
    a += settle("chewu", second[1], second[0], reading=EDITION).balances[1]
    view = draw("chewu", "43210-0.01234-0.next.01234-0.01234-0")
    assert f"A {a}, B {-a}" in view["totals"]
    assert "B, banker" in texts(view["table"], "leaf-caption")
    assert "A banks next" in view["prompt"]


def test_no_layout_is_seen_until_all_are_laid():
    view = draw("chewu", "01234-0")
    assert set(html.fromstring(view["table"]).xpath("//use/@href")) == {"#leaf-back"}
    assert "B’s cards" in view["handover"]


def test_draw_five_names_no_banker_where_there_is_none():
    assert "banker" not in draw("chewu", reading="e1+opponents=everyone")["table"]


def test_a_banker_who_beats_everyone_banks_again():
    def swept(seed):
        hands = deal("chesan", 2, Random(f"{seed} 1"), EDITION)
        return settle("chesan", *hands, reading=EDITION).winners == (0,)

    view = draw("chesan", "up.up.next", deal=str(next(filter(swept, range(99)))))
    assert "A, banking again" in texts(view["table"], "leaf-caption")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("game", ["chewu", "chesan"])
def test_the_buttons_lead_through_two_rounds_under_any_reading(game, lang):
    random = Random(f"{game} {lang}")
    reading = Reading({id: random.choice(crux.options) for id, crux in CRUXES.items()}).code
    turns, row = [], ""
    while turns.count("next") < 2:
        view = draw(game, ".".join(turns), lang, reading=reading, row=row, players="3")
        if offered := buttons(view, "turn"):
            turns, row = [*turns, random.choice(offered)], ""
        else:
            row = max(buttons(view, "row"), key=len)
    assert len(turns) == 2 * (3 + 1)


@pytest.mark.parametrize(
    ("game", "moves", "fields", "said"),
    [
        ("chewu", "00123-0", {}, "does not fit"),
        ("chewu", "012-0", {}, "does not fit"),
        ("chewu", "next", {}, "does not fit"),
        ("chesan", "down", {}, "does not fit"),
        ("chewu", "", {"players": "7"}, "from 2 to 6"),
        ("chewu", "43210-0", {"reading": "e1+arrangement=dealt"}, "in the order drawn"),
    ],
)
def test_what_cannot_stand_is_refused(game, moves, fields, said):
    assert said in draw(game, moves, **fields)["refusal"]
