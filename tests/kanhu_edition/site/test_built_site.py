"""The real book, as it is built."""

import csv
import re
from functools import cache

import pytest
from lxml import html

from kanhu_edition.text import CHAPTERS, LANGUAGES, anchor, load_edition
from kanhu_rules import CRUXES, __version__
from tests.support import ROOT, dead_links

EDITION = load_edition()
parsed = cache(lambda path: html.parse(path).getroot())


def passages(site, lang):
    for passage in EDITION.passages.values():
        chapter = parsed(site / lang / f"text/{passage.chapter}.html")
        yield passage, chapter.get_element_by_id(anchor(passage.id))


def text_of(element, selector):
    return element.xpath(f"string(.//*[starts-with(@class, '{selector}')])")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_chapters_show_both_layers_exactly(site, lang):
    for passage, row in passages(site, lang):
        edited = text_of(row, "classical edited")
        assert edited.replace("†", "") == (passage.hans if lang == "zh-Hans" else passage.hant)
        assert edited.count("†") == 2 * sum(e.kind == "obelus" for e in passage.apparatus)
        assert len(row.find_class("source-note")) == passage.hant.count("（")
    copy = "".join(text_of(row, "classical copy") for _, row in passages(site, lang))
    assert copy == (ROOT / "texts/copy-text.txt").read_text(encoding="utf-8")


def test_every_note_and_entry_is_tied_to_its_words(site):
    for passage, row in passages(site, "en"):
        entries = {f"note-{note.id}": note for note in passage.notes}
        entries |= {anchor(entry.id): entry for entry in passage.apparatus}
        assert {mark.get("href")[1:] for mark in row.find_class("mark")} == set(entries)
        for id, entry in entries.items():
            spans = row.xpath(".//*[@data-notes]")
            words = "".join(s.text_content() for s in spans if id in s.get("data-notes").split())
            assert words.replace("†", "") == entry.lemma
            assert row.get_element_by_id(id).xpath(f".//a[@href='#{id}-mark']")
        for entry in passage.apparatus:
            assert f"kind-{entry.kind}" in row.get_element_by_id(anchor(entry.id)).classes


def test_the_concordance_lists_each_link_from_the_text(site):
    glossary = parsed(site / "en/glossary.html")
    linked = [
        (term.get("href").partition("#")[2], passage.id)
        for passage, row in passages(site, "en")
        for term in row.find_class("term")
    ]
    listed = [
        (f"term-{id}", link.text)
        for id in EDITION.terms
        for link in glossary.get_element_by_id(f"term-{id}").xpath(".//*[@class='concordance']//a")
    ]
    assert ("term-banbao", "douhu.12") in listed
    assert sorted(linked) == sorted(listed)


def test_every_crux_has_a_page_with_its_options_and_claims(site):
    index = parsed(site / "en/cruxes/index.html")
    for crux in CRUXES.values():
        page = parsed(site / f"en/cruxes/{crux.id}.html")
        assert index.xpath(f"//a[@href='{crux.id}.html']")
        options = page.find_class("crux-option")
        assert [o.get("id") for o in options] == [f"{crux.id}--{name}" for name in crux.options]
        assert [o.get("id") for o in options if "default" in o.classes] == [options[0].get("id")]
        assert page.find_class("stressed")
        claims = [claim for claim in EDITION.claims.values() if crux.id in claim.cruxes]
        assert len(page.get_element_by_id("crux-claims").find_class("claim")) == len(claims) > 0
        findings = [each for each in EDITION.findings.values() if crux.id in each.cruxes]
        assert len(page.find_class("finding")) == len(findings)


def test_the_audit_table_marks_the_cruxes_that_each_claim_names(site):
    marked, untested = {}, set()
    for table in parsed(site / "en/rules/audit.html").xpath("//table[@class='audit']"):
        for row in table.xpath("tbody/tr"):
            id = row[0][0].text_content()
            marked[id] = set(row.xpath("td[. = '×']/@title"))
            untested |= {(id, option) for option in row.xpath("td[. = '?']/@title")}
    named = {claim.id: set(claim.cruxes) for claim in EDITION.claims.values() if claim.cruxes}
    assert {
        id: {o.partition("=")[0] for o in options} for id, options in marked.items() if options
    } == named
    with (site / "en/downloads/audit.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["claim"]: row for row in csv.DictReader(file)}
    assert set(rows) == set(EDITION.claims)
    assert ("runs-match-in-length", "run-length=three-only") in untested
    assert untested == {
        (id, name) for id in rows for name in rows[id] if rows[id][name] == "untested"
    }
    for id, row in rows.items():
        failing = {name for name, cell in row.items() if cell == "fails"}
        # The table blames no option for what the setting that it needs breaks alone.
        blamed = {name for name in failing if name.partition(" with ")[2] not in failing}
        assert blamed == marked.get(id, set())


def test_the_languages_have_the_same_pages_and_anchors(site):
    def outline(lang):
        pages = (site / lang).rglob("*.html")
        anchors = re.compile(r'<(?:section|article|li|div)\b[^>]* id="([^"]+)"')
        return {p.relative_to(site / lang): anchors.findall(p.read_text("utf-8")) for p in pages}

    assert outline("en") == outline("zh-Hant") == outline("zh-Hans")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_kind_of_page_gives_its_language_version_and_caveat(site, lang):
    for name in (
        "index",
        "glossary",
        "cruxes/bonus",
        "manual/api",
        *(f"text/{c}" for c in CHAPTERS),
    ):
        page = parsed(site / lang / f"{name}.html")
        assert page.get("lang") == lang
        foot = text_of(page, "colophon")
        assert __version__ in foot
        assert re.search("model-written|語言模型|语言模型", foot)
    assert parsed(site / "index.html").xpath(f"//a[@href='{lang}/index.html']")


def test_nothing_of_the_machine_or_of_sphinx_is_published(site):
    for path in site.rglob("*"):
        assert not re.search(r"doctree|pickle|buildinfo|doctools|searchindex|^_sources", path.name)
        if path.suffix in (".html", ".js", ".json", ".xml", ".svg"):
            content = path.read_bytes()
            assert f"{ROOT}/".encode() not in content, path
            assert b" object at 0x" not in content or "pyodide" in path.parts, path


def test_no_link_is_dead_and_no_anchor_stands_twice(site):
    assert dead_links(site) == []


def test_simplified_pages_have_corner_brackets_only_in_code_and_in_the_copy_text(site):
    kept = "ancestor::pre or ancestor::code or ancestor::textarea or ancestor::*[@lang='zh-Hant']"
    cornered = f"//main//text()[contains(., '「') and not({kept})]"
    pages = [*(site / "zh-Hans").glob("*.html"), *(site / "zh-Hans").glob("[!c]*/*.html")]
    pages += (site / "zh-Hans/cruxes").glob("*.html")
    assert [(page.name, text) for page in pages for text in parsed(page).xpath(cornered)] == []
