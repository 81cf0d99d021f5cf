"""A chapter word by word, in a real browser."""

import pytest
from playwright.sync_api import expect

from kanhu_edition.text import Span, address, load_edition, resting_on
from tests.browser.inspection import serious_findings, sideways_scroll
from tests.browser.reading import PHONE, choose, is_on_top, visit

#: For each word of a passage in turn, where the links that it shows lead.
OFFERED = """passage => [...passage.querySelectorAll(".cells label")].map((word) => {
  word.click();
  const links = [...passage.querySelectorAll(".resting a")].filter((link) => link.offsetHeight);
  return links.map((link) => link.href).sort();
})"""
SELECTED = "words => (getSelection().selectAllChildren(words), getSelection().toString())"


def word(page, passage, graphs):
    return page.locator(f"#{passage} .cells label", has_text=graphs).first


@pytest.mark.parametrize("lang", ["en", "zh-Hans"])
def test_without_scripts_a_phone_gets_the_sounds_and_the_way_to_a_crux(new_page, site_url, lang):
    page = new_page(java_script_enabled=False, **PHONE)
    page.goto(f"{site_url}{lang}/text/douhu.html")
    wealth = word(page, "douhu-32", "kōngtāng")
    expect(wealth).to_be_hidden()
    choose(page, "layer", "words")
    page.click(".switches summary")
    expect(page.locator(".interlinear-notice")).to_be_visible()
    expect(wealth.locator("rt")).to_be_visible()
    expect(wealth.locator("i")).to_be_visible(visible=lang == "en")
    assert sideways_scroll(page) == 0
    wealth.click()
    assert is_on_top(page.locator("#douhu-32 .resting a:visible").first)
    page.click("#douhu-32 .resting a[href$='fu-cards.html']")
    expect(page).to_have_url(f"{site_url}{lang}/cruxes/fu-cards.html")


def test_each_word_offers_what_rests_on_it_and_no_more(page, site_url):
    edition = load_edition()
    visit(page, f"{site_url}en/text/douhu.html")
    choose(page, "layer", "words")
    expected = [
        sorted(
            f"{site_url}en/{address(edition, id)}"
            for ids in resting_on(edition, Span("douhu.29", each.start, each.end))
            for id in ids
        )
        for each in edition.passages["douhu.29"].words
    ]
    assert page.locator("#douhu-29").evaluate(OFFERED) == expected
    word(page, "douhu-5", "哉").click()
    expect(page.locator("#douhu-5 .resting li:visible")).to_have_class(["nothing"])


def test_a_passages_words_are_one_tab_stop_and_are_copied_clean(page, site_url):
    visit(page, f"{site_url}en/text/douhu.html")
    choose(page, "layer", "words")
    word(page, "douhu-27", "曰").click()
    page.keyboard.press("ArrowRight")
    expect(word(page, "douhu-27", "千兵").locator("input")).to_be_checked()
    page.keyboard.press("Tab")
    expect(page.locator("#douhu-27 .resting a[href$='term-qianbing']")).to_be_focused()
    page.click("#douhu-27 .resting button")
    expect(page.locator("#douhu-27 .resting")).to_be_hidden()
    assert (
        page.locator("#douhu-27 .cells").evaluate(SELECTED) == "六曰千兵、九索、空湯爲駕，賞六章。"
    )


@pytest.mark.parametrize(
    ("lang", "query", "kind", "marked"),
    [
        ("en", "ta ke leitui", "sound", ["他", "可", "類推"]),
        ("zh-Hant", "analogy", "gloss", ["analogy"]),
    ],
)
def test_a_search_opens_the_view_at_its_words(page, site_url, lang, query, kind, marked):
    page.goto(f"{site_url}{lang}/search.html?q={query}")
    page.click(f".hit-{kind} a")
    expect(page.locator("#chewu-8 .cells mark:visible")).to_have_text(marked)


def test_axe_finds_nothing_serious_with_a_word_chosen(page, site_url):
    visit(page, f"{site_url}en/text/chesan.html")
    choose(page, "layer", "words")
    word(page, "chesan-3", "主").click()
    assert serious_findings(page) == []
