"""Chapters, claims, cruxes and lists, in miniature books that read the real texts."""

import re

import pytest
from lxml import html

from kanhu_edition.site import build_site
from kanhu_edition.text import TextError, load_edition
from tests.support import ROOT

CLAIM = """\
[[claim]]
id = "probe"
passages = ["douhu.16"]
cruxes = ["cash-order"]
confidence = "low"
statement.en = "Eight <b>beats</b> nine."
statement.zh = "八錢勝九錢。"
argument.en = "See {kanhu:ref}`douhu.16`."
argument.zh = "見{kanhu:ref}`douhu.16`。"
example = '''
>>> from kanhu_rules import Reading
>>> from kanhu_rules.douhu import trick
>>> reading = Reading.named("edition")
>>> trick("八錢", "九錢", reading=reading).winner
0
'''
"""


def page(*directives, label="top"):
    return f"({label})=\n# Title || 標題\n\n" + "".join(f"```{d}\n```\n" for d in directives)


def tree(book, name="index"):
    return html.fromstring(book.html(name))


def add_claim(texts, claim=CLAIM):
    (texts / "claims" / "douhu-probe.toml").write_text(claim, encoding="utf-8")


def test_a_claim_has_its_anchor_at_home_and_links_there_from_elsewhere(miniature, own_texts):
    add_claim(own_texts)
    book = miniature(
        {
            "index.md": page("{kanhu:claim} probe"),
            "rules/douhu.md": page("{kanhu:claims} douhu-probe", label="rules"),
            "text/douhu.md": page("{kanhu:chapter} douhu", label="text"),
            "cruxes/index.md": page(label="cruxes"),
        },
        include_patterns=["index.md", "*/douhu.md", "cruxes/index.md", "cruxes/cash-order.*"],
    )
    assert book.warnings == ""
    claim = tree(book, "rules/douhu").get_element_by_id("probe")
    assert "Eight <b>beats</b> nine." in claim.text_content()
    assert {"../text/douhu.html#douhu-16", "../cruxes/cash-order.html"} <= set(
        claim.xpath(".//@href")
    )
    assert not tree(book).xpath("//*[@id='probe']")
    assert tree(book).xpath("//a[@href='rules/douhu.html#probe']")
    passage = tree(book, "text/douhu").get_element_by_id("douhu-16")
    assert {"../rules/douhu.html#probe", "../cruxes/cash-order.html"} <= set(
        passage.xpath(".//@href")
    )


CHECK = """check = '''
for pair in kunshan_pairs("strings"):
    expect(pair, outranks=pair.card.face.numeral > pair.other.face.numeral)
'''
"""


def test_a_claim_shows_its_check_and_what_that_tried(miniature, own_texts):
    add_claim(own_texts, CLAIM + CHECK)
    pages = {"index.md": page("{kanhu:claim} probe"), "manual/checks.md": page(label="checks")}
    (check,) = tree(miniature(pages)).find_class("check")
    # Nine Strings, each against the eight others.
    assert check[0].text_content() == "Check holds on all 72 pairs"
    assert (check.tag, check[0].tag) == ("details", "summary")
    assert [word.text for word in check.find_class("k")] == ["for"]
    assert check.xpath(".//@href")[0].endswith("checks")


FAULTS = {
    "wrong": ("\n0\n", "\n1\n", 14, "but gives"),
    "passage": ('["douhu.16"]', '["douhu.61"]', 1, "unknown passage"),
    "survives": ('["cash-order"]', '["cash-order", "bonus"]', 1, "survives all its rivals"),
    "unnamed": ('["cash-order"]', "[]", 1, "does not name the crux cash-order"),
    "skipped": (".winner", ".winner  # doctest: +SKIP", 14, "flag"),
    "unshown": ("", "", 1, "must stand on the page rules/douhu"),
}


@pytest.mark.slow
def test_each_faulty_claim_fails_the_book_at_its_line(miniature, own_texts):
    for name, (old, new, *_) in FAULTS.items():
        claim = CLAIM.replace(old, new).replace("probe", f"probe-{name}")
        (own_texts / f"claims/douhu-{name}.toml").write_text(claim, encoding="utf-8")
    warnings = miniature({"index.md": page()}, kanhu_whole_book=True).warnings
    for name, (*_, line, problem) in FAULTS.items():
        assert re.search(rf"texts/claims/douhu-{name}.toml:{line}: [^\[]*{problem}", warnings)


@pytest.mark.parametrize(
    ("removed", "problem"),
    [
        (CLAIM[CLAIM.index("example") :], ":1: the claim probe has no example"),
        ('statement.zh = "八錢勝九錢。"\n', ":6: the translation statement.zh is missing"),
    ],
    ids=["example", "translation"],
)
def test_an_incomplete_claim_stops_the_build_at_once(own_texts, tmp_path, removed, problem):
    add_claim(own_texts, CLAIM.replace(removed, ""))
    with pytest.raises(TextError, match="douhu-probe.toml" + problem):
        build_site(tmp_path / "out", root=tmp_path)
    assert not (tmp_path / "out").exists()


def test_an_idle_option_and_an_unclaimed_rule_fail_the_book(miniature, own_texts):
    for file in own_texts.glob("claims/*.toml"):
        file.unlink()
    warnings = miniature({"index.md": page()}, kanhu_whole_book=True).warnings
    assert re.search(r"cruxes/bonus.toml:\d+: WARNING: .*bonus=double breaks no claim", warnings)
    assert re.search(r"passages/douhu.toml:\d+: WARNING: douhu.16 states a rule", warnings)


def test_the_committed_stubs_are_those_that_a_build_writes(miniature, tmp_path):
    """So a build of an installed copy has nothing to write in its own folder."""

    def stubs(root):
        return {path.name: path.read_text("utf-8") for path in root.glob("source/cruxes/*.stub")}

    pages = {"index.md": page(), "cruxes/index.md": page(), "cruxes/gone.stub": ""}
    miniature(pages, include_patterns=["index.md"])
    assert "bonus.stub" in stubs(tmp_path)
    assert stubs(tmp_path) == stubs(ROOT)


def test_a_link_that_leads_nowhere_fails_the_book(miniature):
    warnings = miniature({"index.md": page("{kanhu:games}")}).warnings
    assert "source/index.md:4: WARNING: unknown document: '/play/douhu'" in warnings


def test_a_directive_names_its_line_when_its_argument_is_wrong(miniature):
    wrong = ["passage} douhu.99", "passage} bonus", "claim} nope", "claims} nope", "chapter} nope"]
    warnings = miniature({"index.md": page(*("{kanhu:" + each for each in wrong))}).warnings
    assert re.findall(r"^source/index.md:(\d+)", warnings, re.M) == ["4", "6", "8", "10", "12"]


def test_a_chapter_cannot_stand_twice_on_a_page(miniature):
    book = miniature({"index.md": page(*["{kanhu:chapter} chesan"] * 2)})
    assert "chesan.3 stands more than once" in book.warnings


def test_a_draft_passes_over_what_is_not_yet_written(miniature):
    prose = ":::{en}\n{doc}`later` {kanhu:ref}`unwritten`\n:::\n:::{zh}\n待補。\n:::\n"
    pages = {"index.md": page() + prose, "other.md": "# No label\n"}
    book = miniature(pages, kanhu_draft=True, include_patterns=["index.md"])
    assert book.warnings == ""
    assert not (book.out / "other.html").exists()


def test_a_draft_goes_on_when_a_directive_crashes(miniature, monkeypatch):
    monkeypatch.setattr("kanhu_edition.sphinxext.indexes.GamesDirective.build", lambda *_: 1 / 0)
    book = miniature({"index.md": page("{kanhu:games}", "{kanhu:passage} douhu.1")}, kanhu_draft=1)
    assert re.match(r"source/index.md:4: WARNING: .*ZeroDivisionError", book.warnings, re.S)
    assert "Tiger Fight" in book.html()


@pytest.mark.slow
def test_an_incremental_build_follows_the_texts_and_keeps_warning(miniature, own_texts):
    add_claim(own_texts)
    pages = {"index.md": page(), "a.md": page("{kanhu:claim} probe", label="a"), "b.md": "# B\n"}
    assert "b.md:1" in miniature(pages).warnings
    assert "b.md:1" in miniature({}).warnings
    add_claim(own_texts, CLAIM.replace("nine.", "NINE."))
    assert "NINE." in miniature({}).html("a")
    add_claim(own_texts, CLAIM.replace("\n0\n", "\n1\n"))
    assert "douhu-probe.toml:14" in miniature({}).warnings
    assert "douhu-probe.toml:14" in miniature({}).warnings


@pytest.mark.slow
def test_an_edit_to_a_chapter_rereads_the_pages_that_show_it_and_no_others(
    miniature, own_texts, tmp_path
):
    def edit(opening, added):
        file = own_texts / "passages/chesan.toml"
        source = file.read_text(encoding="utf-8")
        file.write_text(source.replace(opening, opening + added), encoding="utf-8")

    tally = tmp_path / "tally"
    count_reads = f"{{doctest}}\n>>> with open({str(tally)!r}, 'a') as f: _ = f.write('x')"
    pages = {
        "index.md": page(),
        "chapter.md": page("{kanhu:chapter} chesan", label="chapter"),
        "quoting.md": page("{kanhu:passage} chesan.3", label="quoting"),
        "other.md": page("{kanhu:passage} douhu.3", count_reads, label="other"),
    }
    miniature(pages)
    edit("body.en = '''", "\nReworded.")
    assert "Reworded." in miniature({}).html("chapter")
    assert tally.read_text() == "x"
    edit("translation.en = '''", "\nRetranslated.")
    assert "Retranslated." in miniature({}).html("quoting")


def test_a_parallel_build_keeps_each_pages_assets_and_examples(miniature):
    pages = {
        f"p{n}.md": page("{kanhu:cards} 1m", "{doctest}\n>>> 1\n1", label=f"p{n}") for n in range(6)
    }
    book = miniature({"index.md": page(), **pages}, parallel=2)
    assert book.warnings == ""
    assert all("_static/cards.css" in book.html(f"p{n}") for n in range(6))
    assert "cards.css" not in book.html()


def test_a_witness_appears_in_the_apparatus(miniature, own_texts):
    edition = load_edition()
    chapter = "".join(p.hant for p in edition.passages.values() if p.chapter == "chesan")
    (own_texts / "witnesses").mkdir(exist_ok=True)
    (own_texts / "witnesses/x.txt").write_text(chapter.replace("文酒", "詩酒"), encoding="utf-8")
    (own_texts / "witnesses/x.toml").write_text(
        'format = 1\nfile = "x.txt"\nsiglum = "X"\n'
        'description.en = "A test."\ndescription.zh = "試。"\n',
        encoding="utf-8",
    )
    book = miniature({"index.md": page("{kanhu:chapter} chesan")})
    assert book.warnings == ""
    (entry,) = tree(book).find_class("kind-witness")
    assert re.search(r"文\]\s+Witness\s+X\s+詩", entry.text_content())
    assert "A test." in tree(book).get_element_by_id("witness-x").text_content()
