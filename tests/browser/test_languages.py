"""The reader's place outlasts a change of language, of view or of width."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.reading import DIFFERENCES, PHONE, choose, is_on_top, settle, visit

TO_CHINESE = ".languages [lang=zh-Hant]"


def scroll_to(page, selector, part=0):
    """Put the top of the window this far through an element."""
    page.locator(selector).evaluate(
        "(it, part) => scrollBy(0, it.getBoundingClientRect().top + part * it.offsetHeight)",
        part,
    )
    settle(page)


def arrives(page, address, part=0):
    page.wait_for_url(address)
    settle(page)
    box = page.locator(":target").bounding_box()
    assert -box["y"] == pytest.approx(part * box["height"], abs=60)


def test_the_switch_keeps_the_place_and_the_query(page, site_url):
    visit(page, f"{site_url}en/text/douhu.html?q=x#douhu-3")
    scroll_to(page, "#douhu-20")
    expect(page.locator(TO_CHINESE)).to_be_in_viewport()
    page.click(TO_CHINESE)
    arrives(page, f"{site_url}zh-Hant/text/douhu.html?q=x#douhu-20")


def test_a_fragment_that_is_hidden_does_not_pass_for_the_place(page, site_url):
    visit(page, f"{site_url}en/text/douhu.html")
    choose(page, "layer", "copy")
    page.locator("#douhu-6 .sign").first.click()
    page.add_style_tag(content="#douhu-6 .edited { display: none !important }")
    scroll_to(page, "#douhu-32")
    page.click(TO_CHINESE)
    arrives(page, f"{site_url}zh-Hant/text/douhu.html#douhu-32")
    expect(page.locator("#douhu-32 .copy")).to_be_visible()


def test_tabbing_to_the_switch_through_the_top_of_the_page_does_not_lose_the_place(page, site_url):
    visit(page, f"{site_url}en/text/douhu.html")
    scroll_to(page, "#douhu-32")
    page.keyboard.press("Tab")
    while not page.locator(f"{TO_CHINESE}:focus").count():
        page.keyboard.press("Tab")
    assert page.evaluate("scrollY") < 100
    page.keyboard.press("Enter")
    arrives(page, f"{site_url}zh-Hant/text/douhu.html#douhu-32")


def test_the_place_within_a_long_passage_is_kept(new_page, site_url):
    page = new_page(**PHONE)
    visit(page, f"{site_url}en/text/douhu.html")
    scroll_to(page, "#douhu-38", 0.6)
    page.tap(TO_CHINESE)
    arrives(page, f"{site_url}zh-Hant/text/douhu.html#douhu-38", 0.6)


def test_in_an_essay_the_switch_comes_back_as_the_reader_scrolls_up(new_page, site_url):
    page = new_page(**PHONE)
    visit(page, f"{site_url}en/principles.html")
    section = page.locator("section section").nth(2).get_attribute("id")
    scroll_to(page, f"#{section}", 0.5)
    expect(page.locator(TO_CHINESE)).not_to_be_in_viewport()
    scroll_to(page, f"#{section}", 0.3)
    assert is_on_top(page.locator(TO_CHINESE))
    page.tap(TO_CHINESE)
    arrives(page, f"{site_url}zh-Hant/principles.html#{section}", 0.3)


def being_read(page):
    """The passage a little below the switches."""
    return page.evaluate("document.elementFromPoint(innerWidth / 2, 130).closest('.passage').id")


def test_the_place_outlasts_a_change_of_width_and_a_turn_of_the_phone(page, site_url):
    visit(page, f"{site_url}en/text/douhu.html#douhu-3")
    scroll_to(page, "#douhu-20", 0.2)
    for width, height in [(390, 844), (844, 390), (1440, 900)]:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        assert being_read(page) == "douhu-20", width
    page.click(TO_CHINESE)
    page.wait_for_url("**/zh-Hant/text/douhu.html#douhu-20")


def test_an_essay_keeps_its_paragraph_as_the_window_narrows(page, site_url):
    visit(page, f"{site_url}en/yezipu.html")
    last = "#yezipu-outlaws > p:last-of-type"
    scroll_to(page, last, 0.1)
    page.set_viewport_size({"width": 390, "height": 844})
    settle(page)
    assert -60 < page.locator(last).bounding_box()["y"] < 0


@pytest.mark.parametrize("switch", ["layer", "commentary"])
def test_a_view_changed_by_arrow_key_does_not_move_the_place(page, site_url, switch):
    visit(page, f"{site_url}en/text/douhu.html")
    scroll_to(page, "#douhu-20")
    page.focus(f".switches [name={switch}]:checked")
    page.keyboard.press("ArrowRight")
    settle(page)
    page.focus(TO_CHINESE)
    page.keyboard.press("Enter")
    page.wait_for_url("**/zh-Hant/text/douhu.html#douhu-20")


def test_the_switch_keeps_the_layer_and_the_words_that_a_search_matched(page, site_url):
    page.goto(f"{site_url}en/search.html?q=天豹")
    page.click("#search-results a[href$='#douhu-21']")
    for lang in ("zh-Hans", "zh-Hant"):
        expect(page.locator("#douhu-21 .copy mark").first).to_be_in_viewport()
        settle(page)
        page.click(f".languages [lang={lang}]")
        page.wait_for_url(f"**/{lang}/text/douhu.html#douhu-21")
    expect(page.locator("#douhu-21 .copy mark:visible")).to_have_text(["天", "豹"])


@pytest.mark.parametrize("options", [{}, PHONE])
def test_the_switches_are_a_few_keys_from_any_passage_and_lead_back(new_page, site_url, options):
    page = new_page(**options)
    visit(page, f"{site_url}en/text/douhu.html#douhu-32")
    start = page.locator("#douhu-32 .reach")
    for _ in range(3):
        page.keyboard.press("Tab")
    expect(start).to_be_focused()
    assert is_on_top(start)
    for key in ("Enter", "ArrowRight", "Escape"):
        page.keyboard.press(key)
    expect(page.locator("#douhu-32 .copy")).to_be_in_viewport()
    expect(start).to_be_focused()
    # Past four switches and English.
    for key in ("Alt+v", *["Tab"] * 5):
        page.keyboard.press(key)
    expect(page.locator(TO_CHINESE)).to_be_focused()
    assert is_on_top(page.locator(TO_CHINESE))
    page.keyboard.press("Enter")
    page.wait_for_url("**/zh-Hant/text/douhu.html#douhu-32")


def test_simplified_boxes_only_the_graphs_that_it_shows_differently(page, site_url):
    boxed = {}
    for lang in ("zh-Hant", "zh-Hans"):
        page.goto(f"{site_url}{lang}/text/chewu.html")
        choose(page, "layer", "both")
        boxed[lang] = page.evaluate(DIFFERENCES)
    assert boxed["zh-Hant"]["chewu-27"] == ["紅純對樣餘樣", "红纯对样余样"]
    assert boxed["zh-Hans"]["chewu-27"] == ["", ""]
    assert boxed["zh-Hans"]["chewu-26"] == ["注", "註"]


@pytest.mark.parametrize(("lang", "word"), [("en", "千兵"), ("zh-Hans", "驾")])
def test_a_concordance_marks_its_term_in_the_edited_text(page, site_url, lang, word):
    visit(page, f"{site_url}{lang}/text/chesan.html")
    choose(page, "layer", "copy")
    page.goto(f"{site_url}{lang}/glossary.html")
    line = page.locator(".concordance li", has=page.locator(f"b:text-is('{word}')")).last
    line.locator("a").dispatch_event("click")
    page.wait_for_url(re.compile(r"/text/\w+\.html#[\w-]+$"))
    found = page.locator(":target mark")
    expect(found).to_have_text(word)
    expect(found).to_be_in_viewport()
