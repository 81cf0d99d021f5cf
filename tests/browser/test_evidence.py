import pytest

from kanhu_edition.text import LANGUAGES

LABELS = """() => [...document.querySelectorAll('.exhibit > svg text')].map(text => {
  const box = text.getBoundingClientRect(), frame = text.ownerSVGElement.getBoundingClientRect();
  const inside = box.left >= frame.left - 1 && box.right <= frame.right + 1;
  const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
  return {words: text.textContent, inside, size};
})"""


@pytest.mark.parametrize("lang", LANGUAGES)
def test_plots_can_be_read_on_a_telephone(new_page, site_url, lang):
    page = new_page(viewport={"width": 360, "height": 700})
    for name in ("effects", "multiverse", "maxims", "figures", "fixed", "ranking", "odds"):
        page.goto(f"{site_url}{lang}/evidence/{name}.html")
        page.evaluate("document.fonts.ready")
        labels = page.evaluate(LABELS)
        assert labels
        assert [label for label in labels if not label["inside"] or label["size"] < 11] == []
        page.evaluate("document.querySelectorAll('.exhibit details').forEach(d => d.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("lang", ["en", "zh-Hant"])
def test_no_table_of_effects_is_clipped_on_a_laptop(new_page, site_url, lang):
    page = new_page(viewport={"width": 1280, "height": 800})
    for name in ("effects", "multiverse"):
        page.goto(f"{site_url}{lang}/evidence/{name}.html")
        page.evaluate("document.fonts.ready")
        page.evaluate("document.querySelectorAll('.exhibit details').forEach(d => d.open = true)")
        hidden = "boxes => boxes.map(box => box.scrollWidth - box.clientWidth)"
        assert set(page.locator(".exhibit .scroll").evaluate_all(hidden)) == {0}
        assert page.evaluate("document.documentElement.scrollWidth") <= 1280


def test_plots_take_the_dark_theme(new_page, site_url):
    page = new_page(color_scheme="dark")
    page.goto(f"{site_url}en/evidence/ranking.html")
    label = page.locator(".exhibit > svg text", has_text="Hero")
    ink = page.evaluate("getComputedStyle(document.body).color")
    assert label.evaluate("text => getComputedStyle(text).fill") == ink
