import bibtexparser
import pytest
from PIL import Image
from playwright.sync_api import expect

from kanhu_edition.export.citation import cited_place
from kanhu_edition.text import LANGUAGES, load_edition
from tests.browser.reading import choose, drag, is_on_top, visit

CONTROL = "#douhu-12 .margin a.cite"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_citation_opens_over_the_text_and_is_copied_and_saved(new_page, site_url, lang):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{site_url}{lang}/text/douhu.html")
    page.click(CONTROL)
    chicago = page.locator("dialog [data-format=chicago]")
    assert "douhu.12" in chicago.text_content()
    chicago.locator("[data-cite-copy]").click()
    expect(chicago.get_by_role("status")).not_to_be_empty()
    assert page.evaluate("navigator.clipboard.readText()") == chicago.locator("dd").text_content()
    expect(chicago.get_by_role("status")).to_be_empty()

    with page.expect_download() as download:
        page.click("dialog [data-format=bibtex] [data-cite-save]")
    assert download.value.suggested_filename == "kanhu-douhu-12.bib"
    [entry] = bibtexparser.loads(download.value.path().read_text("utf-8")).entries
    assert "douhu.12" in entry["title"]

    page.keyboard.press("Escape")
    expect(page.locator(".citations-dialog")).to_have_count(0)
    expect(page.locator(CONTROL)).to_be_focused()


def test_a_drag_across_the_dialogs_edge_leaves_it_open_and_a_click_outside_closes_it(
    page, site_url
):
    visit(page, f"{site_url}en/text/douhu.html#douhu-12")
    page.click(CONTROL)
    drag(page, page.locator("dialog [data-format=chicago] dd"), (5, 300))
    assert page.locator("dialog[open]").count() == 1
    assert page.evaluate("getSelection().toString()")
    page.mouse.click(5, 300)
    expect(page.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize(("lang", "style"), [("en", "chicago"), ("zh-Hans", "gbt7714")])
def test_a_passage_is_copied_with_its_daggers_translation_and_citation(
    new_page, site_url, lang, style
):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, f"{site_url}{lang}/text/douhu.html#douhu-15")
    page.click("#douhu-15 .margin a.cite")
    page.click("dialog .quoting [data-cite-copy]")
    expect(page.locator("dialog .quoting [role=status]")).not_to_be_empty()
    text, translation, key, citation = page.evaluate("navigator.clipboard.readText()").split("\n\n")
    passage = load_edition().passages["douhu.15"]
    assert text == (passage.hant if lang == "en" else passage.hans).replace("以拙", "以†拙†")
    assert ("daggers" if lang == "en" else "†") in key
    assert translation == page.text_content(f"#douhu-15 .translation[lang={lang}] p")
    assert citation == page.text_content(f"dialog [data-format={style}] dd")


RICH = "async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()"
BY_HAND = """words => {
  getSelection().selectAllChildren(words);
  document.execCommand("copy");
  return navigator.clipboard.readText();
}"""


def test_no_view_copies_an_emendation_without_a_sign(new_page, site_url):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    visit(page, f"{site_url}en/text/douhu.html#douhu-21")
    for layer, shown, quoted in (
        ("copy", ".classical.copy", "制天豹"),
        ("edited", ".classical.edited", "制〔夭〕豹"),
        ("words", ".cells", "制〔夭〕豹"),
    ):
        choose(page, "layer", layer)
        by_hand = page.locator(f"#douhu-21 {shown}").evaluate(BY_HAND)
        assert ("夭豹" in by_hand, "天 to 夭" in by_hand) == (layer != "copy",) * 2
        page.click("#douhu-21 .margin a.cite")
        page.click("dialog .quoting [data-cite-copy]")
        expect(page.locator("dialog .quoting [role=status]")).not_to_be_empty()
        for copied in map(page.evaluate, ("navigator.clipboard.readText()", RICH)):
            assert (quoted in copied, "emends the copy-text" in copied) == (True, True)
        assert all(tag in copied for tag in ("<blockquote", "<i>Kanhu", 'lang="zh-Hant"'))
        page.keyboard.press("Escape")
    # One emendation is swapped out, and the other stays.
    page.goto(f"{site_url}en/text/douhu.html#douhu-38-a1-swap")
    assert "天 to 夭" in page.locator(".swap:target .swapped").evaluate(BY_HAND)


def test_cards_are_saved_as_one_picture_for_print_on_disk_and_on_a_phone(new_page, site):
    sizes = set()
    for width in (1280, 360):
        page = new_page(viewport={"width": width, "height": 700})
        page.goto((site / "en/rules/douhu.html").as_uri())
        with page.expect_download() as download:
            page.click("#cash-runs-backwards .save-picture")
        image = Image.open(download.value.path())
        assert download.value.suggested_filename.endswith("c.png")
        assert round(image.info["dpi"][0]) == 600
        # The name of a Cash card, in its band.
        band = image.convert("RGB").crop((30, 30, 245, 280))
        commonest = [colour for _, colour in sorted(band.getcolors(2**16), reverse=True)[:2]]
        assert commonest == [(0x7A, 0x53, 0x10), (0xF8, 0xEF, 0xD8)]
        sizes.add(image.size)
    assert len(sizes) == 1


def test_a_manuals_commands_are_copied_without_prompt_or_output(new_page, site_url):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{site_url}en/manual/citing.html")
    button = page.locator(".shell:has(.highlight-console) .copy-example").first
    button.click()
    expect(button).to_have_text("Copied")
    lines = page.evaluate("navigator.clipboard.readText()").split("\n")
    assert {line[:10] for line in lines} == {"kanhu cite"}


def test_a_claim_names_the_options_that_break_it_and_leads_to_its_place_in_the_audit(
    page, site_url
):
    visit(page, f"{site_url}en/rules/douhu.html")
    audited = page.locator("#cash-runs-backwards .audited")
    named = [each.strip(" ()") for each in audited.locator("small").all_text_contents()]
    assert "cash-order=natural" in named
    firm = page.locator(".audited", has_text="Holds under every").first.get_by_role("link")
    firm_place = firm.evaluate("link => link.href")
    audited.get_by_role("link", name="audit").click()
    row = page.locator("tr:has(#audit-cash-runs-backwards:target)")
    expect(row).to_be_in_viewport()
    assert is_on_top(row.locator("a"))
    assert row.locator(".fails").evaluate_all("cells => cells.map(({ title }) => title)") == named
    page.goto(firm_place)
    expect(page.locator(".firm li:target")).to_be_in_viewport()


def test_on_a_phone_the_audit_opens_at_a_claims_first_mark(new_page, site_url):
    page = new_page(viewport={"width": 390, "height": 700})
    visit(page, f"{site_url}en/rules/audit.html")
    last = page.locator("table.audit").first.locator("td[id]").last.get_attribute("id")
    page.goto("about:blank")
    visit(page, f"{site_url}en/rules/audit.html#{last}")
    mark = page.locator("tr:has(:target) :is(.fails, .untested)").first
    expect(mark).to_be_in_viewport()
    assert is_on_top(mark.locator("span"))


@pytest.mark.parametrize("scripts", [False, True])
def test_from_a_file_the_control_is_a_link_with_or_without_scripts(new_page, site, scripts):
    page = new_page(java_script_enabled=scripts, viewport={"width": 360, "height": 700})
    page.goto((site / "en/text/douhu.html").as_uri())
    page.click(CONTROL)
    page.wait_for_url("**/cite/douhu-12.html")
    expect(page.locator("[data-format] dd")).to_have_count(6)
    expect(page.locator("[data-cite-copy]").first).to_be_visible(visible=scripts)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="Read it in the edition").click()
    page.wait_for_url((site / "en/text/douhu.html").as_uri() + "#douhu-12")


@pytest.mark.parametrize("scripts", [False, True])
def test_a_retired_anchor_leads_to_its_successor(new_page, site_url, scripts):
    # The page is served with a notice as the build would write it.
    notice = '<p class="retired" id="douhu-99"><a href="chewu.html#chewu-3">chewu.3</a></p>'

    def with_notice(route):
        body = route.fetch().text().replace("</footer>", notice + "</footer>")
        route.fulfill(body=body, content_type="text/html")

    page = new_page(java_script_enabled=scripts)
    page.route("**/douhu.html", with_notice)
    page.goto(f"{site_url}en/text/douhu.html#douhu-99", wait_until="commit")
    if not scripts:
        page.click("#douhu-99 a")
    page.wait_for_url(f"{site_url}en/text/chewu.html#chewu-3")


@pytest.mark.parametrize(
    ("lang", "scripts", "cited", "new"),
    [
        ("en", True, "contending one against another is a match", "[single cards]"),
        ("zh-Hant", False, "第一，互相較量叫作敵", "〔單張〕"),
        ("zh-Hans", False, "第一，互相较量叫作敌", "〔单张〕"),
    ],
)
def test_a_citation_leads_from_disk_to_the_entry_as_cited_and_marks_the_change(
    new_page, site, lang, scripts, cited, new
):
    page = new_page(java_script_enabled=scripts, viewport={"width": 390, "height": 800})
    page.goto(f"{(site / lang).as_uri()}/{cited_place('douhu.19', '1.0.0')}")
    state = page.locator(".cited:visible")
    expect(state.locator(".verdict")).to_be_in_viewport()
    expect(state.locator(".fields").first).to_contain_text(cited)
    expect(state.locator("ins", has_text=new)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.click(".versions a[href='#v1.1.0']")
    expect(state.locator(".fields").first).to_contain_text(new)


def test_an_address_without_a_version_offers_the_earlier_ones(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto((site / "en/text/douhu.html").as_uri() + "#douhu-19")
    page.locator("a.earlier:visible").click()
    expect(page.locator(".cited:visible").first).to_contain_text("changed since version 1.0.0")
    page.goto((site / "en/cruxes/bonus.html").as_uri())
    expect(page.locator("a.earlier:visible")).to_have_attribute(
        "href", "../cite/bonus.html#earlier"
    )


@pytest.mark.parametrize("version", ["99.0.0", "1.0.0+0123abcd"])
def test_a_version_that_the_site_lacks_is_not_passed_off_as_another(page, site_url, version):
    page.goto(f"{site_url}en/{cited_place('douhu.19', version)}")
    expect(page.get_by_role("alert")).to_contain_text(f"does not have version {version}.")
    expect(page.locator(".cited:visible")).to_have_count(0)
