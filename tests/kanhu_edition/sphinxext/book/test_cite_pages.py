import json
import re
import shutil
from datetime import date
from functools import cache

import pytest
from lxml import html

from kanhu_edition.export.citation import citable
from kanhu_edition.release.history import Release, write_release
from kanhu_edition.release.register import NAME, Register, Retired
from kanhu_edition.site.landing import add_landing
from kanhu_edition.sphinxext.book.formats import fingerprint
from kanhu_edition.text import LANGUAGES, address, anchor, load_edition
from kanhu_rules import __version__

FRONT = "(front)=\n# Front || 首\n"


@cache
def tree(path):
    return html.fromstring(path.read_text("utf-8"))


def metadata(page):
    return {meta.get("name"): meta.get("content") for meta in page.iter("meta")}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_everything_citable_has_a_control_that_leads_to_six_citations_of_it(site, lang):
    edition = load_edition()
    for id in citable(edition).keys() - {"edition"}:
        path, _, place = address(edition, id).partition("#")
        within = f"//*[@id='{place}']" if place else "//main"
        links = tree(site / lang / path).xpath(f"{within}//a[contains(@class, 'cite')]/@href")
        assert "../" * path.count("/") + f"cite/{anchor(id)}.html" in links
        page = html.fromstring((site / lang / f"cite/{anchor(id)}.html").read_text("utf-8"))
        citations = [each.text_content() for each in page.xpath("//*[@data-format]/dd")]
        assert len(citations) == 6
        assert all(id in text and __version__ in text for text in citations)
        assert id in metadata(page)["citation_title"]


def test_a_finding_is_quoted_from_its_first_sentence(site):
    for id, finding in load_edition().findings.items():
        [quoted] = tree(site / f"en/cite/finding-{id}.html").xpath("//dd/blockquote")
        assert quoted.text_content().startswith(re.split("['\"*{`]", finding.title.en)[0])


@pytest.mark.parametrize(
    ("path", "kind", "author"),
    [
        ("en/index.html", "book", "Pan Zhiheng 潘之恆,"),
        ("zh-Hant/text/douhu.html", "bookSection", "潘之恆"),
        ("zh-Hans/cite/douhu-12.html", "bookSection", "潘之恒"),
        ("en/cruxes/bonus.html", "bookSection", "Kanhu Edition,"),
    ],
)
def test_pages_carry_what_zotero_reads(site, path, kind, author):
    tags = metadata(tree(site / path))
    assert (tags["z:itemType"], tags["citation_author"]) == (kind, author)
    assert ("citation_book_title" in tags) == (kind == "bookSection")
    assert tags["citation_language"] == path.partition("/")[0]
    assert __version__ in tags["prism.edition"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_build_carries_and_links_the_cheap_exports(site, lang):
    links = tree(site / lang / "text/douhu.html").xpath("//footer//a[@download]/@href")
    assert {f"../downloads/kanhu.{suffix}" for suffix in ("xml", "json", "txt")} <= set(links)
    assert all((site / lang / "text" / link).stat().st_size for link in links)
    assert json.loads((site / lang / "downloads/kanhu.json").read_bytes())["lang"] == lang


def test_a_current_book_is_linked_and_a_stale_one_is_not(miniature, tmp_path, monkeypatch, capsys):
    (tmp_path / "books").mkdir()
    (tmp_path / "books/kanhu-en.epub").write_text(f"book {fingerprint(load_edition(), 'en')}")
    (tmp_path / "books/kanhu-en.pdf").write_text("a book of another text")
    monkeypatch.setenv("KANHU_BOOKS", str(tmp_path / "books"))
    monkeypatch.setenv("KANHU_BASE_URL", 'https://example.org/"><b>')
    built = miniature({"index.md": FRONT}, kanhu_cite_pages="cite/edition", kanhu_downloads=True)
    assert "downloads/kanhu.epub" in built.html()
    assert "kanhu.pdf" not in built.html()
    assert (built.out / "downloads/kanhu.epub").read_text().startswith("book ")
    add_landing(built.out.parent, load_edition(), ["en"], ["en"])
    assert capsys.readouterr().err.endswith("make pdf\n")
    published = metadata(html.fromstring(built.html()))["citation_public_url"]
    place = f"cite/edition.html#v{load_edition().version}"
    assert published == f"https://example.org/%22%3E%3Cb%3E/en/{place}"
    assert published in built.html("cite/edition")


def test_a_retired_id_keeps_its_anchor_and_its_citation_page(miniature, own_texts):
    retired = {
        "douhu.98": Retired("text/douhu.html#douhu-98", "douhu.99"),
        "douhu.99": Retired("text/douhu.html#douhu-99", "chewu.3"),
    }
    (own_texts / NAME).write_text(Register("1.0.0", "", {}, {}, retired).to_toml())
    pages = {"index.md": FRONT, "text/douhu.md": "(douhu)=\n# A || 甲\n"}
    built = miniature(pages, kanhu_cite_pages="cite/douhu-98")
    assert built.warnings == ""
    notice = html.fromstring(built.html("text/douhu")).get_element_by_id("douhu-98")
    assert notice.xpath("a/@href") == ["chewu.html#chewu-3", "../cite/douhu-98.html"]
    assert 'href="../text/chewu.html#chewu-3"' in built.html("cite/douhu-98")


def test_a_retired_entry_keeps_its_words_as_text_and_its_successor_offers_them(
    miniature, own_texts
):
    gone = {"kind": "claim", "statement": {"en": "A <b> & no more.", "zh": "舊說`萬`"}}
    shutil.rmtree(own_texts / "releases")
    write_release(own_texts, Release("0.9.0", date(2020, 1, 2), {"gone": gone}))
    retired = {"gone": Retired("rules/douhu.html#gone", "chewu.3")}
    (own_texts / NAME).write_text(Register("0.9.0", "", {}, {}, retired).to_toml())
    for lang, words in [("en", "A <b> & no more."), ("zh-Hans", "旧说萬")]:
        built = miniature({"index.md": FRONT}, lang, kanhu_cite_pages="cite/[cg]*[e3]")
        state = html.fromstring(built.html("cite/gone")).get_element_by_id("v0.9.0")
        assert state.findtext("dl/dd") == words
        assert "chewu.3" in state.find_class("verdict")[0].text
        assert 'href="gone.html"' in built.html("cite/chewu-3")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wording/export.toml", "passages/chesan.toml", "glossary.toml"])
def test_a_change_to_any_of_a_books_words_makes_it_stale(own_texts, name):
    before = fingerprint(load_edition(own_texts), "en")
    source = (own_texts / name).read_text("utf-8")
    (own_texts / name).write_text(source.replace(" the ", " a ", 9), "utf-8")
    assert fingerprint(load_edition(own_texts), "en") != before
