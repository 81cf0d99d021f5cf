"""The explorer before Python starts, and where it cannot."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from kanhu_edition.explorer.bundle import INDEX, as_script
from kanhu_edition.text import load_edition, wording
from kanhu_edition.text.model import LANGUAGES
from tests.browser.exploring import PATIENCE, need_pyodide

MARKUP = '"><img src=x onerror="document.title=1">'


def says_how_to_turn_it_on(page, lang, lack):
    notices = page.locator(".notice:visible")
    assert notices.count() == page.locator(".panel").count() > 1
    assert all(wording(lang)[f"explorer.off.{lack}"] in text for text in notices.all_inner_texts())
    assert page.locator(".compare-panel .primary").is_disabled()
    assert page.locator(".verdict:not(.refused):visible").count() == 2


@pytest.mark.parametrize("lang", LANGUAGES)
def test_without_scripts_it_says_how_to_turn_it_on(new_page, site, lang):
    page = new_page(java_script_enabled=False)
    page.goto((site / lang / "explorer.html").as_uri())
    says_how_to_turn_it_on(page, lang, "scripts")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_built_without_pyodide_it_says_how_to_turn_it_on(page, site_url, lang):
    index = as_script({"modules": {}, "pieces": {}})
    page.route(f"**/{INDEX}", lambda route: route.fulfill(body=index))
    page.goto(f"{site_url}{lang}/explorer.html")
    page.locator(".needs-pyodide").first.wait_for()
    says_how_to_turn_it_on(page, lang, "pyodide")


def test_the_site_has_one_pyodide_for_all_languages(site):
    need_pyodide(site)
    assert {path.parent for path in site.rglob("*.wasm*")} == {site / "pyodide"}


def test_a_shared_address_fills_every_panel_in_another_language(page, site, site_url):
    need_pyodide(site)
    claim = list(load_edition().claims.values())[-1]
    fields = {"first": "guide", "second": "e2+sweep=once", "ask": "chesan", "players": "3"}
    fields |= {"leader": "computer", "reading": "guide", "claim": claim.id, "under": "guide"}
    hands = ["一二五萬", "二三四索", "123c"]
    query = urlencode({**fields, "cards": hands, "again": "yes", "deal": "5"}, doseq=True)
    page.goto(f"{site_url}en/explorer.html?{query}#explorer-hand")
    page.locator(".languages [lang=zh-Hans]").click()
    expect(page.locator("[name=source]")).to_have_value(claim.example)
    assert {name: page.input_value(f".panel [name={name}]") for name in fields} == fields
    assert [field.input_value() for field in page.locator("[name=cards]:visible").all()] == [
        *hands,
        "",
    ]
    expect(page.locator("[name=again]")).to_be_checked()
    expect(page.locator(".hand-panel .resume")).to_be_visible()
    expect(page.locator(".compare-panel .results")).to_be_empty()


def test_an_address_is_only_ever_text(page, site, site_url):
    need_pyodide(site)
    names = "ask cards vanguard aside first second players reading deal moves claim under source"
    names += " opponent hands seats at draw-game draw-deal draw-moves hypothesis filename worked"
    query = urlencode(dict.fromkeys(names.split(), MARKUP))
    page.goto(f"{site_url}en/explorer.html?{query}#explorer-example")
    expect(page.locator(".example-panel .unknown")).to_contain_text(f"claim={MARKUP}")
    expect(page.locator("[name=cards]").first).to_have_value(MARKUP)
    assert page.input_value("[name=source]").startswith(">>> ")
    assert page.input_value("[name=hypothesis]") == ""
    assert not page.locator("main img").count()
    assert not page.workers


def test_an_address_with_too_many_hands_loses_none(page, site, site_url):
    need_pyodide(site)
    page.goto(
        f"{site_url}en/explorer.html?ask=trick&cards=1m&cards=2m&cards=3m&cards=4m#explorer-hand"
    )
    expect(page.locator("[name=cards]").nth(2)).to_have_value("3m 4m")


def test_typing_loads_nothing_and_the_picker_adds_no_card_twice(page, site, site_url):
    need_pyodide(site)
    page.goto(f"{site_url}en/explorer.html")
    panel = page.locator(".compare-panel")
    field = panel.locator("[name=cards]").first
    field.fill("345s")
    expect(panel.locator(".results")).to_be_empty()
    expect(page).to_have_url(re.compile("cards=345s"))
    assert not page.workers
    panel.locator(".picker [value='4s']").click()
    expect(field).to_have_value("3s 5s", timeout=PATIENCE)


@pytest.mark.parametrize("game", ["chewu", "chesan"])
def test_a_games_page_opens_that_game(page, site, site_url, game):
    need_pyodide(site)
    page.goto(f"{site_url}en/play/{game}.html")
    page.get_by_text("play it on screen").click()
    expect(page.locator("[name=draw-game]")).to_be_enabled()
    expect(page.locator("[name=draw-game]")).to_have_value(game)
