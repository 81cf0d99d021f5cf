"""From a claim to its words, and from an apparatus entry to the text that it would give."""

from playwright.sync_api import expect

COPY = """() => {
  getSelection().selectAllChildren(document.querySelector(".swap:target .swapped"));
  const clipboardData = new DataTransfer();
  document.body.dispatchEvent(new ClipboardEvent("copy", { clipboardData, bubbles: true }));
  return clipboardData.getData("text/plain");
}"""


def marked(page, passage):
    marks = page.locator(f"#{passage} .classical.edited mark")
    expect(marks.first).to_be_visible()
    return "".join(marks.all_text_contents())


def test_a_claim_marks_its_very_words_and_not_their_like(new_page, site):
    page = new_page()
    page.goto((site / "en/rules/douhu.html").as_uri())
    page.locator("#bo-capture-earns-four a.quoted").first.click()
    assert marked(page, "douhu-19") == "一章一賞"
    assert marked(page, "douhu-21") == "駁能制夭豹者，亦加賞一章"
    assert page.url.endswith("/text/douhu.html#douhu-19")


def test_a_crux_marks_its_words_between_daggers(new_page, site):
    page = new_page()
    page.goto((site / "en/cruxes/flower-pairs.html").as_uri())
    page.locator("#crux-words figcaption a").click()
    assert marked(page, "chewu-26") == "千萬與空文作對若萬貫不與"


def test_a_reading_is_swapped_in_and_out_without_scripts(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto((site / "en/text/douhu.html").as_uri())
    passage = page.locator("#douhu-15")
    text, translation = (
        passage.locator(f".{name}:visible") for name in ("classical", "translation")
    )
    page.locator("#douhu-15-a3 .swap-in").click()
    expect(text).to_contain_text("偏師以【攻】則覆矣")
    expect(translation).to_contain_text("used for attack is overthrown")
    expect(passage.locator(".swap:visible")).to_contain_text("Not the edition’s text")
    expect(passage.locator(".margin .cite")).to_be_hidden()
    passage.locator(".restore:visible").click()
    expect(text).to_contain_text("偏師以†拙†則覆矣")


def test_a_swapped_text_is_copied_with_its_notice_and_leads_to_its_case(new_page, site):
    page = new_page()
    page.goto((site / "en/text/chewu.html").as_uri() + "#chewu-27-a2-swap")
    copied = page.evaluate(COPY)
    assert ("【對子外】" in copied, "[Not the edition’s text" in copied) == (True, True)
    page.locator(".swap:target").get_by_text("See its case").click()
    expect(page.locator("#case-inverted .flip-rival")).to_be_visible()
