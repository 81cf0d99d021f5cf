"""The search page, in a real browser."""

import re
from dataclasses import astuple
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from kanhu_edition.text import LANGUAGES, load_edition, search
from tests.browser.reading import PHONE, choose, is_on_top, visit

LINKS = "#search-results a"
# A query's hits as one number, so that thousands of them cross from the browser quickly.
DIGESTS = """queries => queries.map((query) => {
    const letters = window.kanhuSearch(query).map((hit) => hit.id + hit.kind).join("");
    return [...letters].reduce((total, letter) => (total * 31 + letter.charCodeAt(0)) % 1000003, 0);
})"""
HITS = """query => window.kanhuSearch(query).map((hit) =>
    "id kind title address before match after lang inCopyText".split(" ").map((key) => hit[key]))"""


def digest(hits):
    total = 0
    for letter in "".join(hit.id + hit.kind for hit in hits):
        total = (total * 31 + ord(letter)) % 1000003
    return total


def address(site, lang, query=""):
    return f"{(site / lang / 'search.html').as_uri()}?q={quote(query)}"


def passage_links(page):
    hrefs = page.locator(LINKS).evaluate_all("links => links.map((link) => link.hash)")
    return sorted(href for href in hrefs if re.fullmatch(r"#(douhu|chewu|chesan)-\d+", href))


@pytest.mark.parametrize(("lang", "layer"), [("zh-Hant", "hant"), ("zh-Hans", "hans")])
def test_the_page_ranks_every_short_string_as_python_does(site, page, lang, layer):
    edition = load_edition()
    layers = [getattr(p, name) for p in edition.passages.values() for name in (layer, "copy")]
    texts = [re.sub(r"\W", "", text) for text in layers[:: 1 if layer == "hant" else 2]]
    strings = sorted({t[at : at + n] for t in texts for n in (1, 2, 3, 4) for at in range(len(t))})
    page.goto(address(site, lang))
    theirs = page.evaluate(DIGESTS, strings)
    ours = [digest(search(edition, string, lang)) for string in strings]
    assert [s for s, a, b in zip(strings, ours, theirs, strict=True) if a != b] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_shows_the_same_words_as_python(site, page, lang):
    edition = load_edition()
    queries = [
        *(
            "虎",
            "𤢶",
            "赏四章",
            "天豹",
            "鬬虎",
            "\u2f00文",
            "𨿽難",
            "空湯 九索",
            "無幸焉。惟千可統",
            "牌組",
        ),
        *(
            "qian1 tong3",
            "YĀOBÀO",
            "hu",
            "Shuofu",
            "說郛續",
            "young leopard",
            "Pan's",
            "douhu.12",
            "cash 空",
            "__proto__",
        ),
        *("丘\u2ea0", "term.qiantong", "fu-cards=thousand-and-nines", "edition"),
        *("Water Margin", "obelus"),
        *("zhī bǐ zhī jǐ", "qiong shang", "nv'er", "shai", "yi", "3", "the", "by analog", "reward"),
        *("水浒传", "yezipu", "Ye Zi Pu", "P'an Chih-heng", "yezipu catalogue", "易经 tiger"),
        edition.passages["douhu.38"].copy,
        edition.copy_text,
    ]
    page.goto(address(site, lang))
    for query in queries:
        expected = [list(astuple(hit)) for hit in search(edition, query, lang)]
        assert page.evaluate(HITS, query) == expected, query


@pytest.mark.parametrize("lang", LANGUAGES)
def test_from_a_file_a_hit_is_shown_in_context_and_leads_to_its_passage(site, page, lang):
    page.goto(address(site, lang, "鬥虎"))
    assert passage_links(page) == ["#douhu-1", "#douhu-5", "#douhu-6"]
    assert "鬥虎" in page.inner_text("#search-status")
    hit = page.locator("#search-results li.hit-passage", has_text="douhu.5")
    assert hit.locator("mark").inner_text() == ("斗虎" if lang == "zh-Hans" else "鬭虎")
    assert "而知健" in hit.inner_text()
    hit.locator("a").click()
    page.wait_for_url(f"**/{lang}/text/douhu.html#douhu-5")
    assert page.locator(":target").get_attribute("id") == "douhu-5"


def test_a_word_late_in_a_passage_is_marked_and_in_view_and_the_address_is_left_clean(
    site, new_page
):
    page = new_page(**PHONE)
    for query, place in [("冨", "douhu-32"), ("deep thought", "douhu-32")]:
        page.goto(address(site, "en", query))
        page.click(f"{LINKS}[href$='#{place}']")
        found = page.locator(f"#{place} mark:visible").first
        expect(found).to_have_text(query)
        expect(found).to_be_in_viewport(ratio=1)
        assert is_on_top(found)
        assert page.url == f"{(site / 'en/text/douhu.html').as_uri()}#{place}"
    page.reload()
    expect(found).to_be_visible()


def test_the_layer_that_matched_is_shown_whatever_the_reader_chose_before(site_url, page):
    page.goto(f"{site_url}en/search.html?q=天豹")
    page.click(f"{LINKS}[href$='#douhu-21']")
    expect(page.locator("#douhu-21 .copy mark")).to_have_text(["天", "豹"])
    expect(page.locator("#douhu-21 .copy")).to_be_visible()
    visit(page, f"{site_url}en/text/chesan.html")
    expect(page.locator("[name=layer][value=edited]")).to_be_checked()
    choose(page, "layer", "copy")
    page.goto(f"{site_url}en/search.html?q=夭豹")
    page.click(f"{LINKS}[href$='#douhu-21']")
    expect(page.locator("#douhu-21 .edited mark").first).to_be_visible()


@pytest.mark.parametrize(
    ("lang", "query"),
    [
        ("en", "斗虎"),
        ("zh-Hant", "vanguard"),
        ("zh-Hans", "夭豹"),
        ("en", "Water Margin"),
        ("en", "yezipu"),
    ],
)
def test_each_row_shows_its_match_and_opens_where_it_can_be_seen(site, page, lang, query):
    page.goto(address(site, lang, query))
    rows = page.locator("#search-results li").evaluate_all(
        """rows => rows.map((row) => ({
          sort: [row.className, row.children[1].textContent, !row.querySelector("p mark")],
          isMarked: Boolean(row.querySelector("mark")),
          href: row.querySelector("a").href,
        }))"""
    )
    assert rows
    assert [row["href"] for row in rows if not row["isMarked"]] == []
    # One row of each sort: by its kind, its language, and whether its title alone matched.
    for href in {tuple(row["sort"]): row["href"] for row in rows}.values():
        page.goto(href)
        expect(page.locator("mark.found:visible").first, href).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "name"), [("Water Margin", "introduction"), ("obelus", "principles")]
)
def test_the_essays_are_searched(site, page, query, name):
    page.goto(address(site, "en", query))
    page.locator(f"{LINKS}[href*='/{name}.html']").first.click()
    expect(page.locator(":target mark").first).to_have_text(query)


def test_the_box_in_the_header_leads_here_and_typing_keeps_the_address(site_url, page):
    page.goto(f"{site_url}en/text/douhu.html")
    page.fill(".site-search input", "千兵御空")
    page.press(".site-search input", "Enter")
    page.wait_for_selector(LINKS)
    assert passage_links(page) == ["#douhu-18"]
    page.fill("#search-form input", "𤢶")
    page.wait_for_url(f"**/search.html?q={quote('𤢶')}")
    assert passage_links(page) == ["#douhu-25"]


def test_every_address_in_the_index_exists(site, page):
    page.goto(address(site, "en"))
    addresses = page.evaluate("window.kanhuIndex.documents.map((entry) => entry[3])")
    paths = {target.partition("#")[0] for target in addresses}
    pages = {path: (site / "en" / path).read_text(encoding="utf-8") for path in paths}
    places = (target.partition("#") for target in addresses)
    assert [id for path, _, id in places if id and f'id="{id}"' not in pages[path]] == []


def test_a_query_stays_text(site, page):
    page.goto(address(site, "en", "<img src=x onerror=alert(1)>{count}"))
    assert "<img src=x onerror=alert(1)>{count}" in page.inner_text("#search-status")
    assert page.locator("main img").count() == 0


def test_without_scripts_the_page_says_where_to_look(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(address(site, "en", "虎"))
    assert "needs JavaScript" in page.inner_text("main")
    assert not page.is_visible("#search-form")
    assert page.locator("main noscript a[href*='text/']").count() == 3
