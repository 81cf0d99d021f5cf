"""A made-up chapter, added as data alone, from its files to the page, search and the exports."""

import json
import re
import shutil
from pathlib import Path

import pytest
from lxml import etree, html

from kanhu_edition.claims import audit
from kanhu_edition.export import cite, describe
from kanhu_edition.export.data import to_json
from kanhu_edition.export.plain_text import to_text
from kanhu_edition.export.tei import to_tei
from kanhu_edition.text import (
    TextError,
    check_edition,
    collate_text,
    load_edition,
    search,
    select_passages,
)
from tests.support import ROOT, dead_links

SAMPLE = Path(__file__).with_name("stored") / "chapter-format-1"
COPY = "試牌品\n凡四人,人得八叶。\n先進者勝。\n"
EDITED = "凡四人，人得八葉。先盡者勝。"
CLAIM = """
[[claim]]
id = "sample-leaves-eight"
basis = "stated"
words = ["人得八葉"]
passages = ["sample.2"]
confidence = "high"
statement = { en = "Eight cards are not dealt.", zh = "餘八張不發。" }
argument = { en = "Four hands take 32.", zh = "四家共三十二張。" }
example = '''
>>> from kanhu_rules import kunshan
>>> len(kunshan.PACK) - 4 * 8
8
'''
"""


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    texts = shutil.copytree(ROOT / "texts", tmp_path_factory.mktemp("book") / "texts")
    shutil.copytree(SAMPLE, texts / "chapters")
    (texts / "claims/sample-rules.toml").write_text(CLAIM, encoding="utf-8")
    return load_edition(texts)


@pytest.fixture
def chapters(texts):
    return shutil.copytree(SAMPLE, texts / "chapters")


def test_the_manuals_chapter_loads(texts):
    manual = (ROOT / "source/manual/contributing.md").read_text("utf-8")
    section = manual.partition("(contributing-chapter)=")[2]
    (texts / "chapters").mkdir()
    for suffix, language in (("txt", "text"), ("toml", "toml")):
        shown = re.search(rf"^```{language}\n(.*?)^```$", section, re.M | re.S)[1]
        (texts / f"chapters/sample.{suffix}").write_text(shown, encoding="utf-8")
    assert load_edition(texts).passages["sample.2"].hant == EDITED


def test_an_entry_with_an_id_leaves_the_ids_of_the_others_as_they_were(texts, chapters):
    path, table = chapters / "sample.toml", "[[passage.apparatus]]\n"
    added = f'{table}id = "sample.2.a2"\nkind = "obelus"\nlemma = "凡"\n'
    added += 'grounds = { en = "Odd.", zh = "可疑。" }\n'
    path.write_text(path.read_text("utf-8").replace(table, added + table, 1), "utf-8")
    entries = load_edition(texts).passages["sample.2"].apparatus
    assert [(e.id, e.lemma) for e in entries] == [("sample.2.a2", "凡"), ("sample.2.a1", "盡")]


def test_a_claim_of_format_1_opens_though_its_words_recur_or_are_not_given(texts, chapters):
    inferred = re.sub(r"basis.*\nwords.*\n", "", CLAIM).replace("-eight", "-some")
    (texts / "claims").mkdir()
    (texts / "claims/sample-rules.toml").write_text(
        CLAIM.replace("人得八葉", "人") + inferred, encoding="utf-8"
    )
    stated, unworded = load_edition(texts).claims.values()
    assert stated.spans == (("sample.2", 2, 3), ("sample.2", 4, 5))
    assert unworded.spans == (("sample.2", 0, len(EDITED) - 1),)


def test_it_follows_the_three_and_leaves_them_as_they_were(book, edition):
    check_edition(book)
    assert list(book.chapters) == ["douhu", "chewu", "chesan", "sample"]
    assert book.copy_text == edition.copy_text
    assert (
        "".join(chapter.copy_text for chapter in book.chapters.values()) == edition.copy_text + COPY
    )
    assert [p.hant for p in select_passages(book, "sample")] == ["試牌品", EDITED]


def test_its_rule_must_have_a_claim_that_holds(chapters):
    path = chapters / "sample.toml"
    path.write_text(path.read_text("utf-8").replace('"凡四人"', '"凡四人"\nrule = true'), "utf-8")

    def problems():
        return " ".join(p for p in audit(load_edition(chapters.parent)).problems if "sample" in p)

    assert "sample.2 states a rule" in problems()
    claims = chapters.parent / "claims/sample-rules.toml"
    claims.parent.mkdir()
    claims.write_text(CLAIM.replace("\n8\n", "\n10\n"), "utf-8")
    assert "but gives" in problems()
    claims.write_text(CLAIM, "utf-8")
    assert problems() == ""


def test_it_is_searched_cited_and_collated(book):
    for query, id in (
        ("先尽者胜", "sample.2"),
        ("先進者", "sample.2"),
        ("As in Madiao", "note.sample-eight"),
    ):
        assert id in [hit.id for hit in search(book, query)]
    assert cite("sample.2", edition=book).title == "A Sample 試牌品, passage sample.2"
    assert describe("sample-leaves-eight", edition=book)["address"].startswith("text/sample.html#")
    (variant,) = collate_text(book, "試牌品凡四人人得九葉先盡者勝").variants
    assert (variant.passage, variant.edition, variant.witness) == ("sample.2", "八", "九")


def test_json_and_plain_text_have_it_with_its_own_source(book):
    data = json.loads(to_json(book, "zh-Hans"))
    assert [c["source"] for c in data["chapters"][:3]] == [None] * 3
    assert data["chapters"][3]["source"].startswith("虚构的文字")
    assert "".join(p["copy"] for p in data["passages"] if p["chapter"] == "sample") == COPY
    text = to_text(book, "en").decode()
    assert "\nCopy-text: A made-up text." in text
    assert f"[sample.2]\n{EDITED}\nFour play" in text
    assert text.endswith(f"[sample]\n{COPY}")


def test_tei_credits_its_readings_to_its_own_copy_text(book):
    tei, names = etree.fromstring(to_tei(book, "en")), {"t": "http://www.tei-c.org/ns/1.0"}
    (reading,) = tei.xpath("//t:app[@corresp='#sample-2']/t:rdg", namespaces=names)
    (witness,) = tei.xpath("id($id)", id=reading.get("wit")[1:])
    assert (reading.text, witness.text[:15]) == ("進", "A made-up text.")
    line_ends = tei.xpath("//t:div[@n='sample']//t:lb/@edRef", namespaces=names)
    assert line_ends == [reading.get("wit")] * 3


@pytest.mark.slow
def test_it_may_be_glossed_a_passage_at_a_time(chapters, miniature):
    path, words = (
        chapters / "sample.toml",
        "試牌 | shìpái | <b>trial</b> & error\\n品 | pǐn | chapter",
    )
    source = path.read_text("utf-8").replace("heading = true", f'heading = true\nwords = "{words}"')
    path.write_text(source, "utf-8")
    pages = {"index.md": "(mine)=\n# Mine || 自序\n\n```{kanhu:chapter} sample\n```\n"}
    built = miniature(pages, "en", kanhu_texts=str(chapters.parent), kanhu_draft=True)
    page = html.fromstring(built.html())
    assert page.xpath("//*[@class='cells']//i/text()") == ["<b>trial</b> & error", "chapter"]
    assert not page.xpath("//*[@id='sample-2']//*[@class='cells']")


def test_it_gets_a_page_and_a_place_in_the_contents(book, miniature):
    index = "(front)=\n# Front || 首\n\n```{toctree}\n:caption: Text || 正文\n\ntext/chesan\n```\n"
    pages = {"index.md": index, "text/chesan.md": "(three)=\n# Three || 三\n"}
    settings = {"kanhu_texts": str(book.folder), "kanhu_draft": True}
    built = miniature(pages, "zh-Hans", **settings)
    assert built.warnings == ""
    assert re.search(r'href="text/chesan.html".*href="text/sample.html"', built.html(), re.S)
    page = html.fromstring(built.html("text/sample"))
    assert page.findtext(".//h1") == "试牌品"
    assert page.xpath("//*[@name='layer']/@value") == ["edited", "copy", "both"]
    assert "虚构的文字" in page.text_content()
    assert "四个人玩" in page.get_element_by_id("sample-2").text_content()
    assert "与马" in page.get_element_by_id("note-sample-eight").text_content()
    assert "余八张不发" in page.get_element_by_id("sample-leaves-eight").text_content()
    assert [link for link in dead_links(built.out) if "sample.html#" in link] == []

    own = "(mine)=\n# Mine || 自序\n\n```{kanhu:chapter} sample\n```\n"
    rebuilt = miniature({"text/sample.md": own}, "zh-Hans", **settings)
    assert html.fromstring(rebuilt.html("text/sample")).findtext(".//h1") == "自序"


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("sample.toml", "format = 1", "format = 2", r"sample.toml:1: .*only format 1"),
        ("sample.toml", "source.zh", "source.hans", r"sample.toml:3: unknown key 'hans'"),
        ("sample.toml", "heading = true", "", r"sample.toml:5: .*heading = true"),
        ("sample.toml", 'id = "sample.1"', 'id = "douhu.99"', r"sample.toml:6: .*must be sample\."),
        ("sample.toml", '"sample-eight"', '"{note}"', r"sample.toml:\d+: the note id .* is taken"),
        ("sample.toml", 'passage = "sample.2"', 'passage = "douhu.2"', "unknown passage 'douhu.2'"),
        ("sample.txt", "勝。", "勝。餘文", r"sample.toml:16: sample.2: "),
        ("sample.txt", "先", "\x1b先", r"sample.txt:3: .*control character"),
    ],
)
def test_a_fault_is_refused_at_its_line(chapters, edition, name, old, new, message):
    new = new.format(note=next(iter(edition.notes)).removeprefix("note."))
    path = chapters / name
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(TextError, match=message):
        load_edition(chapters.parent)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("sample.toml", "sample.bak", "sample.txt:1: this copy-text has no sample.toml"),
        ("sample.txt", "sample.bak", "sample.txt:1: cannot be read"),
        ("sample.toml", "douhu.toml", "the name 'douhu' is taken"),
        ("sample.toml", "note.toml", "the name 'note' is taken"),
        ("sample.toml", "Chapter-4.toml", "letters a-z alone"),
    ],
)
def test_a_misnamed_file_is_never_passed_over(chapters, old, new, message):
    (chapters / old).rename(chapters / new)
    with pytest.raises(TextError, match=message):
        load_edition(chapters.parent)


def test_files_saved_on_windows_read_the_same(chapters):
    for path in chapters.iterdir():
        path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_edition(chapters.parent).chapters["sample"].copy_text == COPY
