"""The explorer with real Python in it. Starting that is slow, so each test is a whole visit."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from kanhu_edition.explorer.views.requests import responder
from kanhu_edition.present.outcomes import typed
from kanhu_edition.text import load_edition, wording
from kanhu_edition.text.model import LANGUAGES
from kanhu_rules import CRUXES, Reading, parse_cards
from kanhu_rules.chezhang import pack
from kanhu_rules.douhu import PACK, Deal, Game, Record, plays
from kanhu_rules.questions import questions
from tests.browser.exploring import PATIENCE, need_pyodide, press, query_of, settled, shows
from tests.browser.inspection import PHONE, sideways_scroll
from tests.kanhu_edition.explorer.asking import shipped

MARKUP = "<img/>"
#: The worked trick 八錢 / 九錢: the lead wins when Cash runs backwards, and else the reply.
LEAD_WINS = {"en": "A wins with 8 of Cash", "zh-Hant": "甲以八錢勝", "zh-Hans": "甲以八钱胜"}
REPLY_WINS = {"en": "B wins with 9 of Cash", "zh-Hant": "乙以九錢勝", "zh-Hans": "乙以九钱胜"}

KEEP_WORKER = """Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    window.worker = this;
  }
};"""
ASK_ALL = """async (requests) => {
  const answers = [];
  for (const request of requests) {
    worker.postMessage({ request: JSON.stringify(request) });
    const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
    answers.push(JSON.parse(data.answer));
  }
  return answers;
}"""


@pytest.fixture
def page(page, site):
    need_pyodide(site)
    page.set_default_timeout(PATIENCE)
    return page


def open_a_case(page, lang):
    """From the crux's page, the address is answered with no further click."""
    page.locator(".flip .position-links a").click()
    panel = page.locator(".compare-panel")
    expect(panel.locator("progress")).to_be_visible()
    settled(panel)
    shows(panel.locator(".summary"), wording(lang)["explorer.compare.differ"])
    return panel


def pick_and_type(panel, lang):
    eight, nine = (typed([card], wording(lang)) for card in parse_cards("8c 9c"))
    fields = panel.locator("[name=cards]")
    panel.locator(".clear").click()
    panel.locator(f".picker [value='{eight}']").click()
    fields.nth(1).fill("９c, 1m")
    expect(panel.locator(f".picker [value='{nine}']")).to_have_attribute("aria-pressed", "true")
    panel.locator(".picker button").first.click()
    expect(fields.nth(1)).to_have_value(nine)
    shows(panel.locator(".verdict"), [LEAD_WINS[lang], REPLY_WINS[lang]])
    assert query_of(panel.page)["cards"] == [eight, nine]


def set_the_readings(panel, lang):
    panel.locator(".reading-field select").first.select_option("guide")
    shows(panel.locator(".verdict"), [REPLY_WINS[lang]] * 2)
    panel.locator("[name=second]").fill(MARKUP)
    shows(panel.locator(".refused"), MARKUP)
    assert not panel.locator("img").count()
    panel.locator("[name=second]").fill("edition")
    shows(panel.locator(".verdict"), [REPLY_WINS[lang], LEAD_WINS[lang]])
    panel.locator(".cruxes summary").click()
    panel.locator("[name='second.cash-order'][value=natural]").check()
    shows(panel.locator(".verdict"), [REPLY_WINS[lang]] * 2)
    assert query_of(panel.page)["second"] == ["e2+cash-order=natural"]
    expect(panel.locator("[data-crux=raid]")).to_be_hidden()
    panel.locator("[name=every]").check()
    expect(panel.locator("[data-crux=raid]")).to_be_visible()


def ask_every_question(panel, site, lang):
    for question in questions():
        panel.locator("[name=ask]").select_option(question)
        settled(panel)
        expect(panel.locator(".verdict:not(.refused)")).to_have_count(2)
        assert query_of(panel.page)["ask"] == [question]
        chapter, anchor = panel.locator(".steps a").first.get_attribute("href").split("#")
        assert f'id="{anchor}"' in (site / lang / chapter).read_text(encoding="utf-8")


def play_a_hand(page, lang):
    panel = page.locator(".hand-panel")
    panel.locator("[name=players]").select_option("3")
    panel.locator("[name=deal]").fill("11")
    panel.locator(".controls .primary").first.click()
    settled(panel)
    cards = panel.locator("[name=card]")
    expect(cards).to_have_count(9)
    for index in (0, 8):
        cards.nth(index).check()
    page.keyboard.press("Enter")
    expect(panel.locator(".refusal")).not_to_be_empty()
    for button in (".suggest", ".play", ".undo"):
        panel.locator(button).click()
        settled(panel)
    expect(cards).to_have_count(9)
    while panel.locator(".suggest").is_visible():
        press(panel, ".suggest")
        page.keyboard.press("Enter")
        settled(panel)
    with page.expect_download() as saved:
        panel.locator(".save").click()
    record = Record.load(saved.value.path())
    game = record.replay(reading=Reading.named("edition"))
    assert game.is_over
    shows(panel.locator(".summary"), f"{wording(lang)['name.seats'][0]} {game.scores[0]}")
    assert len(query_of(page)["moves"][0].split(".")) == len(game.moves)


@pytest.fixture(params=["served", "from disk"])
def top(request, site, site_url):
    return site_url if request.param == "served" else f"{site.as_uri()}/"


@pytest.mark.parametrize(
    ("lang", "top"),
    [*((lang, "served") for lang in LANGUAGES), ("en", "from disk")],
    indirect=["top"],
)
def test_a_reader_compares_readings_and_plays_a_hand(page, site, top, lang):
    page.goto(f"{top}{lang}/cruxes/cash-order.html")
    panel = open_a_case(page, lang)
    pick_and_type(panel, lang)
    set_the_readings(panel, lang)
    ask_every_question(panel, site, lang)
    play_a_hand(page, lang)


def test_a_reader_edits_runs_and_stops_an_example(page, top):
    lang = "zh-Hant"
    words = wording(lang)
    claim = next(c for c in load_edition().claims.values() if "cash-order" in c.cruxes)
    page.goto(f"{top}{lang}/rules/douhu.html")
    page.locator(f"#{claim.id}").get_by_role("link", name=words["explorer.example.link"]).click()
    panel = page.locator(".example-panel")
    source, run = panel.locator("[name=source]"), panel.locator(".primary")
    expect(source).to_have_value(claim.example)
    run.click()
    shows(panel.locator(".summary"), words["explorer.example.same"])
    panel.locator("[name=under]").fill("e2+cash-order=natural")
    run.click()
    expect(panel.locator(".changed").first).to_be_visible(timeout=PATIENCE)
    source.fill(f"import sys\nprint(sys.platform, '{MARKUP}')")
    source.press("Control+Enter")
    shows(panel.locator(".results"), f"emscripten {MARKUP}")
    assert set(query_of(page)) == {"claim", "under"}
    source.fill("while True: pass")
    run.click()
    page.wait_for_timeout(500)
    expect(panel).to_have_attribute("data-state", "working")
    panel.locator(".stop").click()
    expect(panel.get_by_text(words["explorer.status.stopped"])).to_be_visible()
    expect(source).to_have_value("while True: pass")
    page.reload()
    expect(source).to_have_value("while True: pass")
    expect(panel).to_have_attribute("data-state", "off")
    panel.locator(".restore").click()
    expect(source).to_have_value(claim.example)


def test_a_shared_hand_is_resumed_on_a_phone_under_the_chosen_reading(page, site_url):
    reading = Reading.named("edition")
    game = Game(Deal.random(2, seed=7, reading=reading), reading=reading)
    game.play("九萬", "千萬", "三萬 三索 七錢", "四萬 一索 五索", "六萬")
    moves = ".".join(str(cards) for _, cards in game.moves)
    seats = "".join(str(seat) for seat, _ in game.moves)
    query = f"ask=five&second=guide&deal=7&moves={moves}&seats={seats}"
    page.set_viewport_size(PHONE)
    page.goto(f"{site_url}en/explorer.html?{query}#explorer-hand")
    shows(page.locator(".compare-panel .summary"), "Press Compare")
    hand = page.locator(".hand-panel")
    expect(hand.locator("[name=deal]")).to_have_value("7")
    hand.locator("[name=reading]").fill("e2+reward.chuanshanjia=11")
    press(hand, ".resume")
    shows(hand.locator(".table"), "B (computer), rewards: 12")
    held = [box.get_attribute("value") for box in page.locator("[name=card]").all()]
    assert held == [card.code for card in game.hands[0]]
    page.locator(".cruxes summary").click()
    settled(page.locator(".compare-panel"))
    assert sideways_scroll(page) == 0


def seeded_positions(random, reading):
    """Cards for each question. A trick opens with a real play, or nearly all would be refused."""

    def dealt(cards, hands, size):
        chosen = [card.name for card in random.sample(list(cards), hands * size)]
        return [" ".join(chosen[seat::hands]) for seat in range(hands)]

    lead, drawing = random.choice(plays(reading=reading)).cards, pack(reading=reading)
    yield "trick", [str(lead), *dealt(PACK - lead, 2, len(lead))]
    yield "solve", dealt(PACK, 2, 4)
    yield "five", dealt(drawing, 1, 5)
    yield "chewu", dealt(drawing, 3, 5)
    yield "three", dealt(pack("chesan", reading=reading), 1, 3)
    yield "chesan", dealt(pack("chesan", reading=reading), 4, 3)


def seeded_requests(respond):
    random = Random(1609)
    for seed in range(8):
        reading = Reading({id: random.choice(crux.options) for id, crux in CRUXES.items()})
        for ask, groups in seeded_positions(random, reading):
            sides = [{"reading": "edition"}, {"reading": reading.code}]
            yield {"panel": "compare", "position": {"ask": ask, "groups": groups}, "sides": sides}
        hand = {"panel": "hand", "deal": str(seed), "players": 2 + seed % 2, "moves": ""}
        hand |= {"leader": "computer", "reading": reading.code}
        hand |= {"opponent": "expert" if seed == 2 else "competent", "suggest": True}
        while not (view := respond(hand))["over"]:
            hand = {**hand, "moves": view["moves"], "seats": view["seats"]}
            hand = {**hand, "move": " ".join(view["suggestion"])}
            if seed < 3:
                yield hand
        yield hand
        for game, turn in ("chewu", "01234-0"), ("chesan", "up"):
            table = {"game": game, "players": "4", "opponent": "computer", "reading": reading.code}
            yield {"panel": "draw", "deal": str(seed), "moves": f"{turn}.next.{turn}", **table}
    for claim in load_edition().claims.values():
        yield {"panel": "example", "source": claim.example, "reading": "edition"}


def test_the_browser_gives_the_same_answers_as_cpython(page, site, site_url):
    answer = responder(shipped(site / "en/explorer/phrasebook.js"), lambda interim: None)

    def respond(request):
        return json.loads(answer(json.dumps(request)))

    requests = list(seeded_requests(respond))
    page.add_init_script(KEEP_WORKER)
    page.goto(f"{site_url}en/explorer.html")
    press(page.locator(".compare-panel"), ".primary")
    answers = page.evaluate(ASK_ALL, requests)
    assert sum('class="verdict"' in each.get("html", "") for each in answers) > 40
    for request, in_browser in zip(requests, answers, strict=True):
        assert in_browser == respond(request), request
