"""Games on screen. These tests share one visit."""

import pytest
from playwright.sync_api import expect

from kanhu_rules import Reading
from kanhu_rules.douhu import Deal, Game, Record
from tests.browser.exploring import open_file, press, query_of, saved_by, set_fields, settled, shows
from tests.browser.inspection import PHONE, serious_findings, sideways_scroll

EDITION = Reading.named("edition")


@pytest.fixture
def hand(explorer):
    panel = explorer.locator(".hand-panel")
    set_fields(panel, opponent="competent", players="2", leader="reader", reading="edition")
    return panel


@pytest.fixture
def draw(explorer):
    panel = explorer.locator(".draw-panel")
    set_fields(panel, draw_players="2", draw_reading="edition", draw_deal="5")
    return panel


def deal(panel, **fields):
    set_fields(panel, **fields)
    press(panel, ".controls .primary")


def play_a_turn(panel):
    press(panel, ".suggest")
    press(panel, ".play")


def open_record(panel, hands, *moves):
    record = Record.of(Game(Deal.of(*hands), reading=EDITION).play(*moves))
    open_file(panel.locator(".open-hand"), "hand.json", record.dumps())
    shows(panel.locator(".summary"), f"Plays recorded: {len(moves)}")


def test_a_hand_survives_enter_and_back_undoes_a_new_deal(hand):
    page, number = hand.page, hand.locator("[name=deal]")
    deal(hand, deal="")
    assert query_of(page)["deal"] == [number.input_value()]
    deal(hand, deal="7", opponent="expert")
    play_a_turn(hand)
    moves, table = query_of(page)["moves"], hand.locator(".table").inner_html()
    hand.locator("[name=reading]").press("Enter")
    settled(hand)
    assert hand.locator(".table").inner_html() == table

    press(hand, ".another")
    assert "moves" not in query_of(page)
    set_fields(page.locator(".compare-panel"), ask="three")
    page.go_back()
    shows(hand.locator(".table"), "Deal 7,")
    expect(number).to_have_value("7")
    assert (query_of(page)["moves"], query_of(page)["ask"]) == (moves, ["three"])

    press(hand, ".controls .primary")
    press(hand, ".previous")
    assert hand.locator(".table").inner_html() == table


def test_a_saved_hand_is_stepped_through_and_replayed_under_other_readings(hand):
    open_record(hand, ["123s 8c 4m", "t98m 9c 5s"], "123s", "t98m", "9c", "8c", "4m", "5s")
    hand.page.keyboard.press("Enter")
    shows(hand.locator(".summary"), "Play 1 of 6. A: 1, 2, 3 of Strings")
    press(hand, "[data-step=Infinity]")
    shows(hand.locator(".summary"), "A 2, B 4")
    set_fields(hand, reading="e2+bonus=double")
    shows(hand.locator(".summary"), "A 2, B 6")
    set_fields(hand, reading="e2+cash-order=natural")
    shows(hand.locator(".illegal"), "play 5 (A: 4 of Myriads) is illegal")
    set_fields(hand, reading="guide")
    shows(hand.locator(".illegal"), "is illegal under the web guide: ")
    shows(hand.locator(".kept"), "all 6 plays, under e2+bonus=double")
    assert len(Record.load(saved_by(hand.locator(".save"))).moves) == 6
    set_fields(hand, reading="nonsense")
    shows(hand.locator(".refusal"), "nonsense")
    expect(hand.locator(".table")).to_be_empty()
    set_fields(hand, reading="edition")
    shows(hand.locator(".results"), "A 2, B 4")


def test_a_review_leads_to_the_play_that_lost_and_lasts_no_longer_than_its_hand(hand):
    open_record(hand, ["9m 1m", "5m 1s"], "9m", "5m", "1m", "1s")
    press(hand, ".review")
    shows(hand.locator(".reviewed td"), ["2", "B", "5 of Myriads", "1 of Strings", "3"])
    press(hand, "[data-at]")
    shows(hand.locator(".summary"), "Play 1 of 4")
    set_fields(hand, leader="computer")
    press(hand, ".onward")
    expect(hand.locator(".reviewed")).to_be_empty()
    expect(hand.locator("[name=card]")).to_have_count(2)


def test_an_unfinished_hand_opens_in_the_readers_seat_and_survives_its_address(hand):
    deal(hand, deal="7", leader="computer")
    cards, text = (
        hand.locator(".own").inner_html(),
        saved_by(hand.locator(".save")).read_text("utf-8"),
    )
    deal(hand, deal="8", leader="reader", opponent="people")
    open_file(hand.locator(".open-hand"), "hand.json", text)
    shows(hand.locator(".table"), "A given deal")
    assert hand.locator(".own").inner_html() == cards
    expect(hand.locator("[name=leader]")).to_have_value("computer")
    expect(hand.locator("[name=opponent]")).to_have_value("competent")
    assert query_of(hand.page)["seat"] == ["1"]


def test_a_file_that_is_no_hand_leaves_the_hand_on_screen(hand):
    deal(hand, deal="7")
    open_file(hand.locator(".open-hand"), "notes.json", "notes")
    shows(hand.locator(".refusal"), "notes.json, line 1")
    expect(hand.locator("[name=card]")).to_have_count(13)


def test_people_pass_the_screen_by_keyboard_and_see_only_their_own_cards(hand):
    deal(hand, deal="7", opponent="people")
    for seat, cards in enumerate(Deal.random(2, seed=7, reading=EDITION).hands):
        shows(hand.locator(".summary"), f"{'AB'[seat]} to play")
        expect(hand.locator(".own")).to_be_hidden()
        hand.page.keyboard.press("Enter")
        expect(hand.locator("[name=card]").first).to_be_focused()
        assert [box.get_attribute("value") for box in hand.locator("[name=card]").all()] == [
            card.code for card in cards
        ]
        play_a_turn(hand)


def test_draw_five_is_laid_out_by_keyboard_by_two_people(draw):
    deal(draw, draw_game="chewu", draw_opponent="people")
    for _ in range(2):
        expect(draw.locator(".arranging")).to_be_hidden()
        for _ in ("uncover", *"12345", "lay"):
            draw.page.keyboard.press("Enter")
            settled(draw)
    assert query_of(draw.page)["draw-moves"] == ["01234-0.01234-0"]
    shows(draw.locator(".summary"), "B banks next")
    press(draw, "[data-turn]")
    shows(draw.locator(".table"), "B, banker")


def test_draw_three_is_played_against_the_computer_and_recounted_under_another_reading(draw):
    deal(draw, draw_game="chesan", draw_opponent="computer", draw_players="10")
    press(draw, "[data-turn]")
    before = draw.locator(".totals").inner_text()
    set_fields(draw, draw_reading="e2+cups=by-stake")
    shows(draw.locator(".table"), "cups=by-stake")
    assert draw.locator(".totals").inner_text() not in ("", before)


def test_the_page_in_full_use_fits_a_phone_and_is_accessible(explorer, hand, draw):
    size = explorer.viewport_size
    explorer.set_viewport_size(PHONE)
    open_record(hand, ["9m 1m", "5m 1s"], "9m", "5m", "1m", "1s")
    press(hand, ".review")
    deal(draw, draw_game="chewu", draw_opponent="computer", draw_players="6")
    press(draw, ".suggest")
    press(explorer.locator(".compare-panel"), ".under-every")
    explorer.locator(".observe").click()
    set_fields(explorer.locator(".hypothesis-panel"), base="guide", hypothesis="")
    for name in ("fit", "hypothesis", "sheet"):
        press(explorer.locator(f".{name}-panel"), ".primary")
    found = sideways_scroll(explorer), serious_findings(explorer)
    explorer.set_viewport_size(size)
    assert found == (0, [])
