"""A reader's own code in the explorer: it runs everywhere on request, and nowhere unasked."""

import json

import pytest
from playwright.sync_api import expect

from kanhu_rules import Hypothesis, Reading
from tests.browser.exploring import (
    enter_cards,
    need_pyodide,
    open_file,
    press,
    query_of,
    saved_by,
    set_fields,
    shows,
)
from tests.support import ROOT

SETS_FIGHT = Hypothesis.load(ROOT / "source/hypotheses/sets-fight.py")
CODE = Reading().with_rules(SETS_FIGHT).code
DRAFTS = json.loads((ROOT / "tests/browser/stored/drafts-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def own(explorer):
    panel = explorer.locator(".hypothesis-panel")
    set_fields(panel, base="edition")
    return panel


def test_a_worked_hypothesis_is_tried_and_then_used_in_every_panel(explorer, own):
    set_fields(own, worked="sets-fight.py")
    press(own, ".primary")
    shows(own.locator(".summary"), "contradicts none")
    shows(own.locator(".claims-broken"), "unranked-sets-do-not-fight")
    assert Hypothesis.load(saved_by(own.locator(".actions .save"))).digest == SETS_FIGHT.digest

    compare = explorer.locator(".compare-panel")
    set_fields(compare, first="edition")
    enter_cards(compare, "trick", "1s 1m 9c", "9m 9s e")
    own.locator(".use-to-compare").click()
    shows(compare.locator(".verdict"), ["A wins", "B wins"])
    assert query_of(explorer)["second"] == [CODE]
    assert "replaces" not in explorer.url

    enter_cards(compare, "five", "12345m")
    expect(own.locator(".counterexample .leaf").first).to_be_visible()
    own.locator("[data-case]").first.click()
    shows(compare.locator(".verdict"), ["A wins", "B wins"])
    assert (query_of(explorer)["first"], query_of(explorer)["second"]) == (["edition"], [CODE])
    for name in ("hand", "draw", "sheet"):
        panel = explorer.locator(f".{name}-panel")
        panel.locator(".reading-field select").select_option(CODE)
        press(panel, ".controls .primary")
        shows(panel.locator(".workings"), CODE)


def test_an_opened_hypothesis_waits_for_the_button_and_displaces_no_work(own):
    source = "from kanhu_rules import replaces\nprint('ran')\n"
    source += "@replaces('douhu.hand_size')\ndef deal(): return 5\n"
    set_fields(own, hypothesis="# my morning's work")
    open_file(own.locator(".open-hypothesis"), "five.py", source)
    expect(own.locator("textarea")).to_have_value(source)
    expect(own.locator(".printed")).to_be_hidden()
    press(own, ".primary")
    shows(own.locator(".printed"), "ran")
    shows(own.locator(".summary"), "It contradicts Pan")
    own.locator(".displaced").click()
    expect(own.locator("textarea")).to_have_value("# my morning's work")


def test_a_hypothesis_that_never_ends_holds_up_no_other_panel_and_can_be_stopped(explorer, own):
    set_fields(own, hypothesis="while True: pass")
    own.locator(".primary").click()
    compare = explorer.locator(".compare-panel")
    set_fields(compare, first="edition", second="guide")
    enter_cards(compare, "trick", "8c", "9c")
    shows(compare.locator(".verdict"), ["A wins with 8 of Cash", "B wins with 9 of Cash"])
    expect(own).to_have_attribute("data-state", "working")
    own.locator(".stop").click()
    expect(own).to_have_attribute("data-state", "stopped")
    set_fields(own, hypothesis="")
    press(own, ".primary")


def test_neither_an_address_nor_a_stored_draft_runs_a_hypothesis(page, site, site_url):
    need_pyodide(site)
    page.add_init_script(f"Object.assign(sessionStorage, {json.dumps(DRAFTS)})")
    draft = json.loads(DRAFTS["kanhu.draft.1.hypothesis"])
    code = Reading().with_rules(Hypothesis(draft["source"], draft["name"])).code
    page.goto(f"{site_url}en/explorer.html?ask=trick&cards=8c&claim=loser-discards&second={code}")
    compare, own = page.locator(".compare-panel"), page.locator(".hypothesis-panel")
    shows(compare.locator(".refused"), "needs the hypothesis double.py")
    expect(own.locator("textarea")).to_have_value(draft["source"])
    expect(page.locator(".observation [data-field=groups]")).to_have_value("8c / 9c")
    expect(page.locator("[name=source]")).to_have_value("print(1)")
    assert not page.locator(".printed:visible").count()
    press(own, ".primary")
    shows(compare.locator(".verdict"), ["earns 1", "earns 2"])
