"""One source for three languages, and the traps of Markdown with Chinese."""

import re

import pytest

from kanhu_edition.text.bilingual import select

HEAD = "(top)=\n# The pack || 牌具\n\n"


def pair(en="English.", zh="中文。"):
    return f":::{{en}}\n{en}\n:::\n:::{{zh}}\n{zh}\n:::\n"


def body(html):
    return re.sub(r"<[^>]+>", "", html.partition("<main")[2].partition("</main>")[0])


def test_each_line_stays_where_it_was_written():
    source = HEAD + pair("One.\nTwo.", "一。") + "\n```console\n$ kanhu\n```\n"
    english, chinese = (select(source, side) for side in ("en", "zh"))
    tail = ["", "```console", "$ kanhu", "```", ""]
    assert english.lines == ["(top)=", "# The pack", "", "", "One.", "Two.", "", "", "", "", *tail]
    assert chinese.lines == ["(top)=", "# 牌具", "", "", "", "", "", "", "一。", "", *tail]
    assert english.problems == chinese.problems == []


@pytest.mark.parametrize("side", ["en", "zh"])
@pytest.mark.parametrize(
    ("rest", "line", "problem"),
    [
        (":::{en}\nAlone.\n:::\n", 4, "no {zh} block"),
        (":::{zh}\n孤。\n:::\n", 4, "no {en} block"),
        (pair(zh=""), 7, "is empty"),
        (":::{en}\nOne.\n:::\n:::{zh}\n一。\n", 7, "never closed"),
        (":::{en}\nOne.\n:::{zh}\n一。\n:::\n", 4, "not closed before the next"),
        ("Loose prose.\n", 4, "must stand in an {en} block"),
        ("- a list\n", 4, "must stand in an {en} block"),
        ("| a |\n|---|\n| b |\n", 4, "must stand in an {en} block"),
        ("```{note}\nProse in a directive.\n```\n", 4, "must stand in an {en} block"),
        ("::::{container} box\nLoose.\n::::\n", 5, "must stand in an {en} block"),
        ("## Nine || 九法\n", 4, "has no label"),
        ("(九法)=\n## Nine || 九法\n", 4, "ASCII"),
        ("(nine)=\n## Nine\n", 5, "both languages"),
        ("(nine)=\n## Nine ||\n", 5, "both languages"),
        ("```{toctree}\n:caption: Text\n```\n", 5, "both languages"),
        (pair(zh="## 九法"), 8, "stand outside"),
        (pair(zh="```{doctest}\n>>> 1\n2\n```"), 8, "stand outside"),
    ],
)
def test_a_fault_is_named_with_its_line_in_either_language(rest, line, problem, side):
    problems = select(HEAD + rest, side).problems
    assert any(number == line and problem in message for number, message in problems), problems


def test_a_fence_may_show_the_format_itself():
    source = HEAD + "```md\n## No label\n:::{en}\nShown.\n:::\n```\n"
    selection = select(source, "zh")
    assert selection.problems == []
    assert ":::{en}\nShown." in selection.text


def test_an_english_only_page_needs_labels_and_nothing_else(miniature):
    page = "---\nenglish_only: true\n---\n\n(api)=\n# API\n\nPlain prose.\n\n## Bare\n"
    book = miniature({"index.md": page}, "zh-Hant")
    assert book.warnings.count("WARNING") == 1
    assert "source/index.md:10: WARNING: this heading has no label" in book.warnings
    assert re.search(
        r'本頁僅有英文。</p>\s*<section[^>]* lang="en">.*Plain prose', book.html(), re.S
    )


def test_sphinx_warnings_name_the_line_that_the_author_sees(miniature):
    book = miniature({"index.md": HEAD + pair(zh="見{kanhu:ref}`douhu.99`。")}, "zh-Hans")
    assert re.match(r"source/index.md:8: WARNING: .*douhu\.99", book.warnings)


def test_a_line_break_in_chinese_leaves_no_space(miniature):
    chinese = "以單破\n衆，\n`code`\n見\n{kanhu:ref}`douhu.15`\n一段。"
    book = miniature({"index.md": HEAD + pair(zh=chinese)}, "zh-Hant")
    assert "以單破衆，code" in body(book.html())
    assert "見douhu.15一段。" in body(book.html())


def test_a_line_break_in_english_stays_a_space(miniature):
    book = miniature({"index.md": HEAD + pair(en="the word\n以單破\n衆\nmeans")})
    assert "the word\n以單破衆\nmeans" in body(book.html())


@pytest.mark.parametrize(
    "prose",
    ["**測曰：**關虎", "**測曰：**關虎，**又曰：**虎", "**甲：**乙**「丙」**", "*測曰：*關"],
)
def test_emphasis_that_markdown_misreads_fails(miniature, prose):
    book = miniature({"index.md": HEAD + pair(zh=prose)}, "zh-Hant")
    assert "source/index.md:8: WARNING: this emphasis" in book.warnings


def test_headings_have_the_same_anchors_in_every_language(miniature):
    pages = {"index.md": HEAD + "(added)=\n## Nine || 新增\n\n(nine)=\n## Laws || 九法\n"}
    for lang in ("en", "zh-Hant", "zh-Hans"):
        book = miniature(pages, lang)
        assert book.warnings == ""
        assert re.findall(r' id="([^"]+)"', book.html()) == ["content", "top", "added", "nine"]


def test_quotes_curl_the_right_way_in_english_and_not_in_chinese(miniature):
    pages = {"index.md": HEAD + pair("""曰"微者" is "*Pan's*" `"code"`""", '曰"微者"')}
    assert "曰“微者” is “Pan’s” &quot;code&quot;" in body(miniature(pages).html())
    assert "曰&quot;微者&quot;" in body(miniature(pages, "zh-Hant").html())


@pytest.mark.slow
def test_simplified_is_derived_for_prose_and_never_for_code(miniature):
    prose = "鬭虎，**乾爲天**，`萬`，{kanhu:copy}`冨`，{kanhu:ref}`這段 <douhu.1>`"
    code = '```{doctest}\n>>> "萬" == chr(0x842C)\nTrue\n```\n\n```sh\nkanhu trick 九萬\n```\n'
    book = miniature({"index.md": "(top)=\n# Tiger || 鬭虎\n\n" + pair(zh=prose) + code}, "zh-Hans")
    assert book.warnings == ""
    text = body(book.html())
    assert "斗虎，乾为天，萬，冨，这段" in text
    assert '"萬" ==' in text
    assert "九萬" in text
    assert "<h1>斗虎" in book.html()
