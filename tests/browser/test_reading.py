"""Reading a chapter: its switches, its notes, and moving between languages."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from kanhu_edition.text import LANGUAGES, load_edition
from tests.browser.inspection import sideways_scroll
from tests.browser.reading import (
    BROKEN_LINES,
    DIFFERENCES,
    HIDDEN_COLUMNS,
    PHONE,
    choose,
    drag,
    is_on_top,
    visit,
)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_switches_work_from_a_file_with_scripts_off(new_page, site, lang):
    page = new_page(java_script_enabled=False)
    page.goto((site / lang / "text/douhu.html").as_uri())
    passage = page.locator("#douhu-6")
    text, translation = (
        passage.locator(".classical:visible"),
        passage.locator(".translation:visible"),
    )
    expect(text).to_contain_text("斗虎取" if lang == "zh-Hans" else "鬭虎取")
    expect(translation).to_have_attribute("lang", lang)
    choose(page, "layer", "copy")
    expect(text).to_contain_text("關虎取")
    choose(page, "translation", "chinese" if lang == "en" else "english")
    expect(translation).to_have_attribute("lang", "zh-Hant" if lang == "en" else "en")
    choose(page, "translation", "both")
    expect(translation).to_have_count(2)
    choose(page, "setting", "vertical")
    expect(text).to_have_css("writing-mode", "vertical-rl")


def test_without_scripts_a_mark_leads_to_its_note_and_back(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto((site / "en/text/douhu.html").as_uri())
    choose(page, "commentary", "hidden")
    page.locator("#douhu-6 .mark-emendation").click()
    expect(page.locator(".entry:target")).to_contain_text("關")
    page.locator(".entry:target .sign").click()
    expect(page.locator("#douhu-6 .mark:target")).to_be_in_viewport()


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_note_opens_beside_its_words_by_keyboard(page, site_url, lang):
    page.goto(f"{site_url}{lang}/text/douhu.html#douhu-6")
    mark, gloss = page.locator("#douhu-6 .mark-emendation"), page.get_by_role("dialog")
    mark.press("Enter")
    expect(gloss).to_be_focused()
    expect(gloss).to_contain_text("關")
    expect(page.locator(".lit")).to_have_text("斗" if lang == "zh-Hans" else "鬭")
    assert 0 < gloss.bounding_box()["y"] - mark.bounding_box()["y"] < 60
    page.keyboard.press("Escape")
    expect(gloss).to_have_count(0)
    expect(mark).to_be_focused()


def test_a_note_opens_by_touch_and_by_mouse_and_fits_a_phone(new_page, site_url):
    page = new_page(**PHONE)
    page.goto(f"{site_url}en/text/douhu.html")
    mark, gloss = page.locator("#douhu-12 .mark-note").first, page.get_by_role("dialog")
    mark.tap()
    expect(gloss).to_be_in_viewport(ratio=1)
    gloss.get_by_role("button").tap()
    expect(gloss).to_have_count(0)
    mark.click()
    expect(gloss).to_be_visible()
    choose(page, "setting", "vertical")
    expect(gloss).to_have_count(0)
    assert sideways_scroll(page) == 0


def test_a_switch_keeps_the_passage_in_view_and_is_remembered(page, site_url):
    visit(page, f"{site_url}en/text/douhu.html#douhu-25")
    for name, value in [("commentary", "hidden"), ("setting", "vertical"), ("layer", "copy")]:
        choose(page, name, value)
        assert abs(page.locator("#douhu-25").bounding_box()["y"]) < 100
    page.goto(f"{site_url}en/text/chewu.html")
    expect(page.locator("#chewu-3 .classical.copy")).to_be_visible()


def test_a_note_closes_when_the_focus_leaves_it_and_not_when_its_words_are_selected(page, site_url):
    visit(page, f"{site_url}en/text/douhu.html#douhu-6")
    gloss = page.locator(".gloss")
    page.locator("#douhu-6 .mark-note").first.click()
    drag(page, gloss.locator(".lemma"), (5, 400))
    expect(gloss).to_be_visible()
    gloss.locator("a.cite").focus()
    page.keyboard.press("Tab")
    expect(gloss.get_by_role("button")).to_be_focused()
    page.keyboard.press("Tab")
    expect(gloss).to_have_count(0)
    expect(page.locator("#douhu-6 .commentary .sign").first).to_be_focused()


def test_both_layers_show_together_with_each_difference_marked_in_each(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto((site / "en/text/douhu.html").as_uri())
    choose(page, "layer", "both")
    expect(page.locator("#douhu-6 .classical:visible")).to_have_count(2)
    marked = page.locator("html").evaluate(DIFFERENCES)
    assert marked["douhu-6"] == ["鬭", "關"]
    for passage in load_edition().passages.values():
        changes = [s for s in passage.segments if s.kind in ("emended", "regularised")]
        if passage.chapter == "douhu":
            layers = ["".join(s.edited for s in changes), "".join(s.copy for s in changes)]
            assert marked[passage.id.replace(".", "-")] == layers


def test_in_the_copy_text_a_sign_still_leads_to_its_lemma(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto((site / "en/text/douhu.html").as_uri())
    choose(page, "layer", "copy")
    page.locator("#douhu-6 .sign").first.click()
    expect(page.locator("#douhu-6 .mark:target")).to_be_in_viewport()
    expect(page.locator("#douhu-7 .edited")).to_be_hidden()


@pytest.mark.parametrize("lang", ["en", "zh-Hant"])
def test_at_no_width_is_a_switch_covered_or_out_of_reach(page, site_url, lang):
    visit(page, f"{site_url}{lang}/text/chesan.html")
    for width in (320, 360, 768, 864, 1024, 1152, 1280, 1440):
        page.set_viewport_size({"width": width, "height": 740})
        expect(page.locator(".switches")).to_have_js_property("open", width >= 864)
        page.locator("#chesan-4").evaluate("passage => passage.scrollIntoView()")
        assert is_on_top(page.locator("#chesan-4 .margin .id")), width
        page.evaluate("scrollBy(0, -20)")
        expect(page.locator(".languages a").first).to_be_in_viewport()
        if width < 864:
            page.click(".switches summary")
        assert is_on_top(page.locator(".switches input, .languages a")), width
        if width < 864:
            page.click(".switches summary")


def test_on_a_phone_the_view_changes_deep_in_a_chapter_and_the_place_stays(new_page, site_url):
    page = new_page(**PHONE)
    visit(page, f"{site_url}en/text/douhu.html#douhu-32")
    expect(page.locator(".switches summary")).to_be_in_viewport(ratio=1)
    choose(page, "layer", "copy")
    assert is_on_top(page.locator("#douhu-32 .margin .id"))
    assert page.locator("#douhu-32").bounding_box()["y"] < 200
    page.tap(".switches summary")
    expect(page.locator("#douhu-32 .copy")).to_be_in_viewport(ratio=1)


def test_vertical_columns_fit_a_phone_or_show_that_there_are_more(new_page, site_url):
    page = new_page(**PHONE)
    visit(page, f"{site_url}en/text/chewu.html")
    choose(page, "setting", "vertical")
    assert page.locator("html").evaluate(HIDDEN_COLUMNS) == []
    # The copy-text keeps its own short lines, and so has more columns.
    page.set_viewport_size({"width": 200, "height": 740})
    choose(page, "layer", "copy")
    page.tap(".switches summary")
    assert "chewu-28" in page.locator("html").evaluate(HIDDEN_COLUMNS)
    columns = page.locator("#chewu-28 .original")

    def is_shaded_on_the_left():
        picture = Image.open(BytesIO(columns.screenshot())).convert("L")
        return picture.getpixel((1, 2)) < picture.getpixel((picture.width // 2, 2)) - 30

    assert is_shaded_on_the_left()
    columns.evaluate("box => box.scrollTo(-box.scrollWidth, 0)")
    assert not is_shaded_on_the_left()


@pytest.mark.parametrize("name", ["en/text/chewu", "zh-Hant/text/douhu"])
def test_no_line_starts_with_a_stop_or_a_sign_or_splits_a_dagger_or_a_group(page, site_url, name):
    visit(page, f"{site_url}{name}.html")
    for setting in ("horizontal", "vertical"):
        choose(page, "setting", setting)
        assert page.locator("html").evaluate(BROKEN_LINES) == []


def test_the_sign_for_obelised_words_is_not_split(new_page, site_url):
    page = new_page(viewport={"width": 600, "height": 740})
    visit(page, f"{site_url}en/principles.html")
    sign = page.get_by_text("†…†", exact=True)
    lines = """sign => {
      sign.closest("p").style.width = 0;
      getSelection().selectAllChildren(sign);
      return new Set([...getSelection().getRangeAt(0).getClientRects()].map(({ y }) => y)).size;
    }"""
    assert sign.evaluate(lines) == 1


def test_back_finds_a_concordance_as_it_was_left(page, site_url):
    visit(page, f"{site_url}en/glossary.html#term-bao")
    page.click("#term-bao summary")
    line = page.locator("#term-bao .concordance a").nth(3)
    line.click()
    page.wait_for_url("**/text/*")
    page.go_back()
    expect(line).to_be_in_viewport()
    assert is_on_top(line)


def test_on_a_phone_a_table_of_sentences_gives_each_the_whole_width(new_page, site_url):
    page = new_page(**PHONE)
    narrowest = """cells => Math.min(...cells
      .filter((cell) => cell.textContent.length > 60).map((cell) => cell.offsetWidth))"""
    for name in ("manual/commands", "principles"):
        visit(page, f"{site_url}en/{name}.html")
        assert 300 < page.locator("td").evaluate_all(narrowest) < 360
    assert page.locator("td", has_text="chewu.26").get_attribute("data-column") == "Example"


@pytest.mark.parametrize("name", ["manual/commands", "manual/collating", "evidence/figures"])
def test_on_a_phone_no_chinese_cell_is_squeezed_into_a_tall_strip(new_page, site_url, name):
    page = new_page(**PHONE)
    visit(page, f"{site_url}zh-Hant/{name}.html")
    squeezed = """cells => cells
      .filter((cell) => cell.offsetWidth > 1 && !cell.querySelector("small"))
      .filter((cell) => cell.offsetHeight > 1.5 * cell.offsetWidth + 50)
      .map((cell) => cell.textContent)"""
    assert page.locator(":is(th, td) > p").evaluate_all(squeezed) == []


def test_a_term_leads_to_the_glossary_and_its_concordance_back(page, site_url):
    page.goto(f"{site_url}zh-Hant/text/douhu.html")
    page.locator("#douhu-12 .term", has_text="半豹").click()
    page.locator(":target .concordance a", has_text="douhu.12").click()
    expect(page.locator("#douhu-12:target")).to_be_in_viewport()


def test_the_search_box_leads_to_the_search_page(page, site_url):
    page.goto(f"{site_url}en/cruxes/bonus.html")
    page.locator(".site-search input").fill("tiger")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site_url}en/search.html?q=tiger")


def test_copy_gives_code_without_prompts_or_output(new_page, site_url):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{site_url}en/rules/index.html")
    button = page.locator(".example .copy-example").first
    button.click()
    expect(button).to_have_text("Copied")
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[0] == "from kanhu_rules import Reading"
    assert [line[:5] for line in lines] == ["from ", "from ", "trick", "trick"]


# Fonts are fetched only as the page is laid out, which on a busy machine outlasts an idle network.
FONTS_LOADED = "async () => { document.body.offsetHeight; await document.fonts.ready; }"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_chapter_loads_under_a_megabyte_in_the_shipped_fonts(page, site, site_url, lang):
    fetched = set()
    page.on(
        "request", lambda request: fetched.add(request.url.removeprefix(site_url).partition("?")[0])
    )
    page.goto(f"{site_url}{lang}/text/douhu.html", wait_until="networkidle")
    page.evaluate(FONTS_LOADED)
    assert any(name.endswith("-text.woff2") for name in fetched)
    assert sum((site / name).stat().st_size for name in fetched) < 1_000_000


@pytest.mark.parametrize("lang", ["zh-Hant", "zh-Hans"])
def test_the_rarest_graphs_are_drawn_by_the_shipped_fonts(page, site, lang):
    page.goto((site / lang / "text/douhu.html").as_uri(), wait_until="networkidle")
    page.evaluate(FONTS_LOADED)
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    for passage, graph in [("douhu-12", "齾"), ("douhu-25", "𤢶")]:
        selector = f"#{passage} .classical.edited"
        expect(page.locator(selector)).to_contain_text(graph)
        query = {"nodeId": root, "selector": f"{selector}, {selector} :not(.mark, .marks)"}
        fonts = [
            font
            for node in tools.send("DOM.querySelectorAll", query)["nodeIds"]
            for font in tools.send("CSS.getPlatformFontsForNode", {"nodeId": node})["fonts"]
            if font["glyphCount"]
        ]
        assert fonts
        assert [font["familyName"] for font in fonts if not font["isCustomFont"]] == []


def test_the_front_page_shows_a_passage_its_claim_and_cards_in_one_screen(new_page, site_url):
    page = new_page(viewport={"width": 1366, "height": 768})
    for lang in LANGUAGES:
        page.goto(f"{site_url}{lang}/index.html", wait_until="networkidle")
        for part in (".specimen .classical", ".specimen .statement", ".specimen svg", ".welcome"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=1)


def test_print_keeps_the_text_and_caveat_and_drops_the_controls(page, site_url):
    page.goto(f"{site_url}en/text/chesan.html")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(".colophon")).to_be_visible()
    expect(page.locator(".switches")).to_be_hidden()


def test_print_unfolds_a_folded_table_and_the_screen_gets_it_back_folded(page, site_url):
    visit(page, f"{site_url}en/evidence/effects.html")
    fold = page.locator(".exhibit details").first
    fold.locator("tbody p").last.evaluate("cell => cell.textContent = 'lastcell'")
    # Not every browser has the selector by which print.css opens a fold.
    page.add_style_tag(content="details:not([open]) table { display: none }")
    assert "lastcell" in "".join(p.extract_text() for p in PdfReader(BytesIO(page.pdf())).pages)
    expect(fold).to_have_js_property("open", False)
