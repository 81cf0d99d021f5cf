"""What engines do differently, in Firefox: vertical text, search, the worker and downloads.

KANHU_BROWSERS="firefox webkit" tries WebKitGTK as well.
"""

import os
from urllib.parse import quote

import bibtexparser
import pytest

from kanhu_edition.text import load_edition, search
from kanhu_rules import Reading
from kanhu_rules.douhu import Deal, Game, Record
from tests.browser import drivers
from tests.browser.exploring import need_pyodide
from tests.browser.reading import BROKEN_LINES, DIFFERENCES, HIDDEN_COLUMNS

ENGINES = {"firefox": drivers.firefox, "webkit": drivers.webkit}

#: Where each of a passage's first three characters stands.
FIRST_CHARACTERS = """(layer) => {
  const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  const places = [];
  while (places.length < 3 && walker.nextNode()) {
    for (let at = 0; at < walker.currentNode.length; at++) {
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + 1);
      const { x, y } = range.getBoundingClientRect();
      places.push([Math.round(x), Math.round(y)]);
    }
  }
  return places.slice(0, 3);
}"""


@pytest.fixture(scope="module", params=os.environ.get("KANHU_BROWSERS", "firefox").split())
def other_browser(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with ENGINES[request.param](downloads) as driver:
        yield drivers.Window(driver, downloads)


@pytest.fixture
def window(other_browser):
    other_browser.driver.set_window_size(1300, 900)
    yield other_browser
    # A chapter remembers its switches.
    other_browser.run("() => location.protocol === 'http:' && localStorage.clear()")
    other_browser.driver.get("about:blank")


def choose(window, name, value):
    if window.all(".switches:not([open])"):
        window.click(".switches summary")
    window.click(f"label:has([name={name}][value={value}])")


def run_example(window, code):
    source = window.find(".example-panel [name=source]")
    source.clear()
    source.send_keys(code)
    window.click(".example-panel .primary")


def shown(window, selector):
    return [element.is_displayed() for element in window.all(selector)]


def test_the_switches_show_each_layer_and_mark_the_differences(window, site_url):
    window.visit(f"{site_url}en/text/douhu.html#douhu-6")
    for layer, expected in [("copy", [0, 1]), ("edited", [1, 0]), ("both", [1, 1])]:
        choose(window, "layer", layer)
        assert shown(window, "#douhu-6 .original .classical") == expected
        assert window.is_on_top("#douhu-6 .margin .id")
    assert window.run(DIFFERENCES)["douhu-6"] == ["鬭", "關"]
    choose(window, "translation", "chinese")
    assert shown(window, "#douhu-6 .translations :is(.in-en, .in-zh)") == [0, 1]
    underline = "(link) => getComputedStyle(link).textDecorationLine"
    for link in ("#douhu-6 .term", "#douhu-6 .commentary .ref"):
        assert window.run(underline, window.find(link)) == "underline"
    window.click("#douhu-6 .mark-note")
    assert window.is_on_top(".gloss .lemma")


@pytest.mark.parametrize("name", ["en/text/chewu", "zh-Hant/text/douhu"])
def test_vertical_text_runs_downwards_whole_and_with_no_bad_break(window, site_url, name):
    window.visit(f"{site_url}{name}.html")
    assert window.run(BROKEN_LINES) == []
    choose(window, "setting", "vertical")
    assert window.run(HIDDEN_COLUMNS) == []
    across, down = zip(
        *window.run(FIRST_CHARACTERS, window.find(".passage:not(.heading) .edited")), strict=True
    )
    assert max(across) - min(across) < 5
    assert down[0] < down[1] < down[2]
    assert window.run(BROKEN_LINES) == []


def test_in_a_narrow_window_the_view_and_the_language_change_and_the_place_stays(window, site_url):
    window.driver.set_window_size(500, 800)
    window.visit(f"{site_url}en/text/douhu.html#douhu-32")
    choose(window, "setting", "vertical")
    assert window.is_on_top("#douhu-32 .margin .id")
    assert window.run(HIDDEN_COLUMNS) == []
    window.click(".switches summary")
    window.click(".languages [lang=zh-Hant]")
    window.until(lambda: window.driver.current_url.endswith("zh-Hant/text/douhu.html#douhu-32"))
    window.until(lambda: window.is_on_top("#douhu-32 .margin .id"))


def test_search_finds_what_python_finds_and_opens_on_the_word(window, site_url):
    window.visit(f"{site_url}en/search.html?q={quote('冨')}")
    for query in ("冨", "斗虎", "天豹", "𤢶", "qiāntóng", "vanguard", "Water Margin"):
        found = window.run("(query) => kanhuSearch(query).map(({ id }) => id)", query)
        assert found == [hit.id for hit in search(load_edition(), query, "en")], query
    window.click("#search-results a[href$='#douhu-32']")
    assert window.find("#douhu-32 .edited mark").get_attribute("textContent") == "冨"
    window.until(lambda: window.is_on_top("#douhu-32 .edited mark"))


def test_a_citation_is_saved(window, site_url):
    window.visit(f"{site_url}en/text/douhu.html#douhu-12")
    window.click("#douhu-12 .margin a.cite")
    saved = window.download("dialog [data-format=bibtex] [data-cite-save]")
    (entry,) = bibtexparser.loads(saved.read_text(encoding="utf-8")).entries
    assert saved.name == "kanhu-douhu-12.bib"
    assert "douhu.12" in entry["title"]
    assert "潘之恆" in entry["author"]


@pytest.mark.parametrize("is_served", [True, False], ids=["served", "from disk"])
def test_the_worker_compares_readings_saves_a_hand_and_stops_an_endless_example(
    window, site, site_url, is_served
):
    need_pyodide(site)
    reading = Reading.named("edition")
    game = Game(Deal.random(2, seed=7, reading=reading), reading=reading)
    while not game.is_over:
        game.push(game.legal_moves[0])
    moves = ".".join(str(cards) for _, cards in game.moves)
    seats = "".join(str(seat) for seat, _ in game.moves)
    query = f"ask=trick&cards=8c&cards=9c&second=guide&deal=7&moves={quote(moves)}&seats={seats}"
    top = site_url if is_served else f"{site.as_uri()}/"
    window.visit(f"{top}en/explorer.html?{query}")
    window.shows(".compare-panel", "A wins with 8 of Cash")
    window.shows(".compare-panel", "B wins with 9 of Cash")

    window.click(".hand-panel .resume")
    record = Record.load(window.download(".hand-panel .save"))
    assert record.replay(reading=reading).scores == game.scores

    run_example(window, "while True: pass")
    window.find(".example-panel[data-state=working]")
    window.click(".example-panel .stop")
    window.find(".example-panel[data-state=stopped]")
    run_example(window, "print(6 * 7 * 101)")
    window.shows(".example-panel", "4242")
