"""What the panels show always answers their fields. These tests share one visit."""

import re

import pytest
from playwright.sync_api import expect

from kanhu_rules import Reading
from kanhu_rules.study.inference import load_observations
from tests.browser.exploring import (
    enter_cards,
    open_file,
    press,
    query_of,
    saved_by,
    set_fields,
    settled,
    shows,
)


@pytest.fixture
def compare(explorer):
    panel = explorer.locator(".compare-panel")
    set_fields(panel, first="edition", second="guide")
    return panel


@pytest.fixture
def fit(explorer):
    panel = explorer.locator(".fit-panel")
    while panel.locator(".remove").count():
        panel.locator(".remove").first.click()
    return panel


def choose_guide(panel):
    panel.locator(".reading-field select").select_option("guide")


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("example", choose_guide),
        ("example", lambda panel: panel.locator("textarea").press_sequentially("1")),
        ("hypothesis", choose_guide),
        ("hypothesis", lambda panel: panel.locator("textarea").fill("1")),
        ("fit", choose_guide),
        ("fit", lambda panel: panel.locator(".add").click()),
    ],
)
def test_no_result_outlives_its_inputs(explorer, fit, name, change):
    panel = explorer.locator(f".{name}-panel")
    panel.locator(".reading-field select").select_option("edition")
    if name == "example":
        set_fields(panel, claim="cash-runs-backwards")
    elif name == "hypothesis":
        set_fields(panel, hypothesis="")
    press(panel, ".primary")
    assert panel.locator(".summary").inner_text()
    change(panel)
    assert panel.locator(".answer").text_content().strip() == ""


def test_an_answer_that_comes_after_its_fields_have_changed_is_dropped(explorer, fit):
    fit.evaluate("""form => {
      form.requestSubmit();
      form.elements.near.dispatchEvent(new Event("input", { bubbles: true }));
    }""")
    press(explorer.locator(".compare-panel"), ".primary")
    settled(fit)
    assert fit.locator(".answer").text_content().strip() == ""


def test_a_long_search_shows_no_old_answer_and_gives_way_to_the_next_question(compare):
    enter_cards(compare, "solve", "123456789m", "123456789s", "123456789c")
    expect(compare).to_have_attribute("data-state", "working")
    expect(compare.locator(".results")).to_be_empty()
    enter_cards(compare, "trick", "8c", "9c")
    shows(compare.locator(".verdict"), ["A wins with 8 of Cash", "B wins with 9 of Cash"])


def test_a_reading_that_cannot_be_read_is_not_called_different(compare):
    set_fields(compare, second="guid")
    shows(compare.locator(".summary"), "Second reading: it could not be read")
    shows(compare.locator(".refused"), "guid")


def test_typed_cards_come_back_with_their_question(compare):
    enter_cards(compare, "solve", "12m", "34m")
    set_fields(compare, vanguard="1m", ask="three")
    set_fields(compare, ask="solve")
    expect(compare.locator("[name=cards]").nth(1)).to_have_value("34m")
    expect(compare.locator("[name=vanguard]")).to_have_value("1m")


def test_a_table_names_its_blank_row_its_banker_and_no_argument(compare):
    enter_cards(compare, "chewu", "12345m", "12345s", "12345c")
    shows(compare.locator(".results"), "A, banker")
    compare.locator("[name=cards]").nth(1).fill("")
    shows(compare.locator(".refused").first, "row B is empty")
    compare.locator("[name=cards]").nth(2).fill("")
    shows(compare.locator(".refused").first, "at least two hands")
    assert "argument" not in compare.locator(".results").inner_text()


def test_every_reading_leads_to_the_steps_under_one_of_them(compare):
    enter_cards(compare, "trick", "8c", "9c")
    press(compare, ".under-every")
    shows(compare.locator(".conditions"), ["cash-order=reversed", "cash-order=natural"])
    assert query_of(compare.page)["every"] == ["yes"]
    compare.locator("[data-reading]").last.click()
    shows(compare.locator(".side .verdict"), ["A wins", "B wins"])
    expect(compare.locator("[name=second]")).to_have_value("e2+cash-order=natural")


def test_a_reading_file_is_opened_offered_everywhere_and_saved(compare):
    field = compare.locator(".reading-field").last
    open_file(field, "mine.toml", 'format = 1\n[options]\nbonus = "twice"')
    shows(compare.locator(".refusal"), "mine.toml, line 3")
    open_file(field, "mine.toml", 'format = 1\nname = "<b>Mine"\n[rewards]\nfu = 12')
    expect(compare.locator("[name=second]")).to_have_value("e2+reward.fu=12")
    enter_cards(compare, "trick", "9m 9s e")
    shows(compare.locator(".verdict"), ["earns 8", "earns 12"])
    shows(compare.page.locator(".hand-panel .reading-field select"), "<b>Mine")
    saved = Reading.load(saved_by(field.locator(".save-reading")))
    assert (saved, saved.name) == (Reading.parse("e2+reward.fu=12"), "<b>Mine")


def test_positions_that_the_reader_enters_are_fitted_saved_and_opened(compare, fit):
    enter_cards(compare, "trick", "8c", "9c")
    compare.locator(".observe").click()
    expect(fit.locator("[data-part=winner]")).to_be_focused()
    offered = fit.locator("[data-part=winner] option:enabled:not([value=''])")
    expect(offered).to_have_text(["A", "B"])
    fit.locator("[data-field=groups]").fill("8c / 9c / 7c")
    expect(offered).to_have_text(["A", "B", "C"])
    fit.locator("[data-part=winner]").select_option("2")
    fit.locator("[data-field=groups]").fill("8c / 9c")
    press(fit, ".primary")
    shows(fit.locator(".refusal"), "winner cannot be “2”")
    fit.locator("[data-part=winner]").select_option("1")
    press(fit, ".primary")
    shows(fit.locator(".results"), "The nearest to e2 is e2+cash-order=natural")
    path = saved_by(fit.locator(".actions .save"))
    assert [dict(each.result) for each in load_observations(path)] == [{"winner": 1}]
    rival = path.read_text(encoding="utf-8").replace("winner = 1", "winner = 0")
    open_file(fit.locator(".open-observations"), "rival.toml", rival)
    expect(fit.locator(".observation")).to_have_count(2)
    press(fit, ".primary")
    shows(fit.locator(".observed-as"), ["Winner: B", "Winner: A"])
    expect(fit.locator(".summary")).to_have_text(re.compile("^0 of"))
