"""The drawn cards."""

from xml.etree import ElementTree

import pytest

from kanhu_edition.text import wording
from kanhu_rules import CardSet, Reading, Suit
from kanhu_rules.cards import CARDS, THOUSAND, numbered
from kanhu_rules.cards.art import HEIGHT, WIDTH, describe, draw, face, figure
from kanhu_rules.douhu import Deal, Game, trick

SVG = "{http://www.w3.org/2000/svg}"
EDITION = Reading.named("edition")


def words_in(svg):
    return "".join(text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text"))


def test_leaves_are_tall_narrow_and_light():
    assert HEIGHT > 3 * WIDTH
    assert max(len(face(card).encode()) for card in CARDS) < 1300


def test_no_two_cards_have_one_picture():
    assert len({figure(card) for card in CARDS}) == 31


@pytest.mark.parametrize("suit", Suit)
@pytest.mark.parametrize("numeral", range(1, 10))
def test_a_card_shows_as_many_pips_as_its_numeral(numeral, suit):
    pips = ElementTree.fromstring(f"<g>{figure(numbered(numeral, suit))}</g>")[-1]
    assert len(set(pips.get("d").split("M")[1:])) == numeral


def test_a_picture_names_its_cards_and_says_that_it_is_schematic():
    picture = ElementTree.fromstring(draw({"lead": CardSet("3s t")}))
    assert picture.get("role") == "img"
    assert picture.find(f"{SVG}title").text == "lead Thousand 3 of Strings; schematic cards"


def test_cards_are_named_in_each_language():
    assert describe(numbered(3, Suit.CASH), wording("en")) == "3 of Cash"
    assert describe(THOUSAND, wording("zh-Hant")) == "千萬（千兵）"
    assert words_in(draw({"": CardSet("3c t")}, wording=wording("zh-Hans"))).startswith("千万t三钱")


def test_a_caption_stays_text():
    assert "<b>&" in words_in(draw({"<b>&": [THOUSAND]}))


def test_every_card_lies_within_the_picture():
    picture = ElementTree.fromstring(draw({"a": CARDS[:3], "b": CARDS[3:9]}, {"c": CARDS[9:]}))
    corners = [g.get("transform")[10:-1].split() for g in picture.findall(f"{SVG}g")]
    assert len({tuple(corner) for corner in corners}) == 31
    assert max(int(x) for x, _ in corners) + WIDTH <= int(picture.get("width"))
    assert max(int(y) for _, y in corners) + HEIGHT <= int(picture.get("height"))


def test_cards_groups_and_tricks_draw_in_a_notebook():
    assert words_in(THOUSAND._repr_svg_()).startswith("Thou-sandt 千萬")
    assert words_in(CardSet("12s")._repr_svg_()).startswith("1Strings1s 一索2Strings2s 二索")
    assert words_in(CardSet()._repr_svg_()) == "schematic cards"
    won = trick("九錢", "八錢", reading=EDITION)
    assert words_in(won._repr_svg_()).startswith("9Cash9c 九錢1. A8Cash8c 八錢2. B +1")


def test_a_game_draws_its_hands_and_the_trick_in_play():
    game = Game(Deal.of("1s", "2s"), reading=EDITION).play("1s")
    assert words_in(game._repr_svg_()).startswith("A: 02Strings2s 二索B: 01Strings1s 一索1. A")
    assert words_in(game.play("2s")._repr_svg_()).startswith("A: 0B: 1")
