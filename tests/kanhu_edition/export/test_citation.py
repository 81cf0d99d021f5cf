import json
import re
import subprocess
import sys
from dataclasses import replace
from datetime import date

import bibtexparser
import jsonschema
import pytest
import rispy
import yaml

from kanhu_edition.claims.cases import cases_of
from kanhu_edition.export import ExportError, cite, format_citation, format_citations
from kanhu_edition.export.citation import citable
from kanhu_edition.export.styles import STYLES
from kanhu_edition.site.exports import FORMATS
from kanhu_edition.text import LANGUAGES, UnknownIdError
from kanhu_edition.version import edition_version
from kanhu_rules import CRUXES, KanhuError, Reading, __version__
from tests.support import ROOT

PAN = {"en": "Pan Zhiheng 潘之恆", "zh-Hant": "潘之恆", "zh-Hans": "潘之恒"}
NOTICE = {"en": ("Model-written", "not collated"), "zh-Hant": ("模型", "未與刻本")}
NOTICE["zh-Hans"] = ("模型", "未与刻本")
COMMIT = "0123456789abcdef0123456789abcdef01234567"


@pytest.fixture(scope="module", params=LANGUAGES)
def everything(request, edition):
    return [cite(id, lang=request.param, edition=edition) for id in citable(edition)]


@pytest.fixture
def sample():
    """A real record, with every changing value fixed."""
    fixed = {"book": "Book", "version": "2.1.0", "date": date(2030, 1, 2), "commit": COMMIT}
    return replace(cite("douhu.12"), **fixed, url="https://example.org/x", note="Note.")


def test_every_passage_note_claim_crux_option_and_term_can_be_cited(edition):
    options = [f"{crux.id}={option}" for crux in CRUXES.values() for option in crux.options]
    expected = ["edition", *edition.passages, *edition.claims, *CRUXES, *options]
    expected += [entry.id for p in edition.passages.values() for entry in p.apparatus]
    expected += [f"note.{note.id}" for p in edition.passages.values() for note in p.notes]
    expected += [f"term.{id}" for id in edition.terms]
    expected += [f"finding.{id}" for id in edition.findings]
    assert sorted(citable(edition)) == sorted(expected)


@pytest.mark.parametrize("style", STYLES)
def test_every_citation_identifies_its_object_and_invents_no_address(everything, style):
    for citation in everything:
        text = format_citation(citation, style)
        assert citation.id in text or citation.id == "edition"
        assert __version__ in text
        assert (citation.reading or "") in text
        assert all(words in text for words in NOTICE[citation.lang])
        assert not re.search(r"http|\b(None|null|doi|DOI)\b|[?.]\.", text)


def test_the_three_styles_for_people(sample):
    facts = "2.1.0, commit 0123456789ab, reading e2"
    assert format_citation(sample, "chicago") == (
        "Pan Zhiheng 潘之恆. “Tiger Fight 鬭虎, passage douhu.12.” In Book,"
        f" edited by Kanhu Edition. Version {facts}. 2030. https://example.org/x. Note."
    )
    assert format_citation(sample, "mla") == (
        "Pan Zhiheng 潘之恆. “Tiger Fight 鬭虎, passage douhu.12.” Book, edited by Kanhu Edition,"
        f" version {facts}, 2030, https://example.org/x. Note."
    )
    assert format_citation(sample, "gbt7714") == (
        "Pan Zhiheng. Tiger Fight 鬭虎, passage douhu.12[M/OL]//Kanhu Edition. Book."
        f" Version {facts} [Note]. 2030. https://example.org/x."
    )
    whole = replace(sample, kind="edition", book="A: B", url=None)
    assert format_citation(whole, "gbt7714") == (
        f"Pan Zhiheng. A：B[M]. Kanhu Edition，ed. Version {facts} [Note]. 2030."
    )


def test_only_the_passages_of_the_dated_chapter_have_an_original_date(everything):
    dated = {c.id: c.original_year for c in everything if c.original_year}
    assert dated == {f"douhu.{number}": 1609 for number in range(1, 40)}


@pytest.mark.parametrize("short_keys", [False, True])
def test_no_two_things_share_a_key(everything, short_keys):
    items = json.loads(format_citations(everything, "csl-json", short_keys=short_keys))
    assert len({item["id"] for item in items}) == len(everything)


def test_a_question_takes_no_stop_and_inner_quotations_are_single(sample):
    text = format_citation(replace(sample, title="Is it “one”?"))
    assert "“Is it ‘one’?” In Book" in text


@pytest.mark.slow
def test_bibtex_parses_with_names_whole_and_keys_distinct(everything):
    # The parser is slow, so it gets one citation in five.
    chosen = everything[::5]
    entries = bibtexparser.loads("\n".join(format_citation(c, "bibtex") for c in chosen)).entries
    assert len({entry["ID"] for entry in entries}) == len(chosen)
    assert [entry["ENTRYTYPE"] for entry in entries[:2]] == ["manual", "incollection"]
    assert entries[1]["author"] == "{" + PAN[chosen[0].lang] + "}"
    assert entries[-1]["author"] == entries[-1]["editor"] == "{Kanhu Edition}"


def test_bibtex_escapes_latex_but_leaves_an_address_verbatim(sample):
    odd = replace(sample, title="50% of } & #_ \\x", url="https://example.org/%E7%9C%8B#a")
    [entry] = bibtexparser.loads(format_citation(odd, "bibtex")).entries
    assert entry["title"] == r"{50\% of \textbraceright{} \& \#\_ \textbackslash{}x}"
    assert entry["url"] == odd.url


def test_one_rule_under_two_readings_has_two_keys():
    readings = [Reading.named("edition"), Reading.named("guide")]
    texts = [format_citation(cite("douhu.12", reading=r), "bibtex") for r in readings]
    assert len(bibtexparser.loads("\n".join(texts)).entries_dict) == 2


def test_ris_parses(everything):
    entries = rispy.loads("\n".join(format_citation(c, "ris") for c in everything))
    assert [entry["title"] for entry in entries] == [c.title for c in everything]
    assert [entry["type_of_reference"] for entry in entries[:2]] == ["BOOK", "CHAP"]
    assert [name.rstrip(",") for name in entries[1]["authors"]] == [PAN[everything[0].lang]]
    assert entries[1]["secondary_authors"] == ["Kanhu Edition,"]


def csl_items(citations):
    return [item for c in citations for item in json.loads(format_citation(c, "csl-json"))]


def test_csl_json_follows_its_schema(everything, sample, schema):
    definition = json.loads(schema("csl-data.json").read_text("utf-8"))
    jsonschema.validate(csl_items([*everything, sample]), definition)


def test_only_a_rule_is_cited_with_a_reading():
    double = Reading.parse("e2+bonus=double")
    assert cite("douhu.12", reading=double).reading == "e2+bonus=double"
    assert cite("douhu.4", reading=double).reading is None
    assert "reading" not in format_citation(cite("douhu.4"))


def test_an_option_is_cited_under_a_reading_that_takes_it():
    double = Reading.parse("e2+bonus=double")
    assert cite("cash-order=natural").reading == "e2+cash-order=natural"
    assert cite("bonus=plus-one", reading=double).reading == "e2"
    assert cite("yaobao=lowest", reading=double).reading == "e2+bonus=double+yaobao=lowest"


@pytest.mark.parametrize(
    ("option", "needed"),
    [
        ("reuse=allowed", "set-source=dealt"),
        ("won-cards=all", "set-source=won"),
        ("half-cash-value=zero", "pack=half-cash"),
        ("half-cash-value=flower", "pack=half-cash"),
        ("lone-zero=no-points", "flower=zero"),
        ("halved-addition=halved", "stakes=proposed"),
    ],
)
def test_an_option_is_cited_with_the_setting_that_it_needs(option, needed):
    assert set(cite(option).reading.split("+")) == {"e2", option, needed}


def test_under_its_cited_reading_every_rival_option_changes_a_result():
    for crux in CRUXES.values():
        for case in cases_of(crux.id):
            cited = Reading.parse(cite(f"{crux.id}={case.option}").reading)
            without = cited.with_options(f"{crux.id}={crux.default}")
            assert case.position.evaluate(cited) != case.position.evaluate(without)


def test_notes_and_terms_are_the_editors(edition):
    note = cite(f"note.{edition.passages['douhu.4'].notes[0].id}")
    assert (note.kind, note.author, note.reading) == ("note", "Kanhu Edition", None)
    term = cite("term-qiantong", lang="zh-Hans")
    assert (term.title, term.author) == ("术语 term.qiantong：千统", "Kanhu Edition")


def test_a_claim_cited_under_a_reading_that_breaks_it_says_so(edition):
    claim = next(claim for claim in edition.claims.values() if "cash-order" in claim.cruxes)
    assert "does not hold" in cite(claim.id, reading=Reading.parse("e2+cash-order=natural")).note
    assert "does not hold" not in cite(claim.id, reading=Reading.named("edition")).note


@pytest.mark.parametrize("style", STYLES)
def test_the_commit_is_given_only_where_it_is_known(monkeypatch, style):
    monkeypatch.setattr("kanhu_edition.export.citation.commit", lambda: COMMIT)
    assert f"commit {COMMIT[:12]}" in format_citation(cite("douhu.4"), style)
    monkeypatch.setattr("kanhu_edition.export.citation.commit", lambda: None)
    assert "commit" not in format_citation(cite("douhu.4"), style)


@pytest.mark.parametrize(
    ("typed", "id"),
    [
        ("ＤＯＵＨＵ．１２ ", "douhu.12"),
        ("douhu-12", "douhu.12"),
        ("Cash_Order = Natural", "cash-order=natural"),
        ("bonus--double", "bonus=double"),
    ],
)
def test_an_id_is_taken_as_people_type_or_paste_it(typed, id):
    assert cite(typed).id == id


def test_what_cannot_be_cited_is_refused_by_name():
    with pytest.raises(UnknownIdError, match=r"douhu\.120.*douhu\.20"):
        cite("douhu.120")
    with pytest.raises(ExportError, match=r"work\.erya.*kanhu bibliography"):
        cite("work.erya")
    with pytest.raises(ExportError, match=r"apa.*chicago"):
        format_citation(cite(), "apa")


@pytest.mark.parametrize(
    ("given", "base"),
    [
        ("https://example.org", "https://example.org/"),
        (" HTTP://Example.org:8080/a// ", "http://example.org:8080/a/"),
        ("https://example.org/看 虎", "https://example.org/%E7%9C%8B%20%E8%99%8E/"),
        ("https://example.org/%E7%9C%8B/5%", "https://example.org/%E7%9C%8B/5%25/"),
        ('https://example.org/"<b>{&}', "https://example.org/%22%3Cb%3E%7B%26%7D/"),
        ("https://bücher.example/~x", "https://xn--bcher-kva.example/~x/"),
    ],
)
def test_the_address_comes_escaped_from_the_environment(monkeypatch, given, base):
    monkeypatch.setenv("KANHU_BASE_URL", given)
    at = f".html#v{edition_version()}"
    assert cite("douhu.12", lang="zh-Hans").url == f"{base}zh-Hans/cite/douhu-12{at}"
    assert cite("bonus=double").url == f"{base}en/cite/bonus--double{at}"
    assert all(base in format_citation(cite(), style) for style in STYLES)


@pytest.mark.parametrize(
    "given",
    [
        "example.org/kanhu",
        "javascript:alert(1)",
        "file:///srv/kanhu",
        "https://",
        "https://exa mple.org",
        "https://example.org:port/",
        "https://example.org/?x=1",
        "https://example.org/#top",
        "https://example.org/a\nER  - ",
        "https://me:secret@example.org/",
    ],
)
def test_a_bad_address_is_refused(monkeypatch, given):
    monkeypatch.setenv("KANHU_BASE_URL", given)
    with pytest.raises(ExportError, match="KANHU_BASE_URL") as refusal:
        cite()
    assert "secret" not in str(refusal.value)


def test_citation_cff_is_valid():
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema"]
    command += ["vendor.citation-file-format", ROOT / "CITATION.cff"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_citation_cff_agrees_with_the_citation_of_the_edition():
    cff, whole = yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8")), cite()
    book = cff["preferred-citation"]
    assert cff["version"] == book["version"] == __version__
    assert cff["title"] == book["title"] == whole.title
    assert (cff["date-released"], book["year"]) == (str(whole.date), whole.date.year)
    assert (book["authors"], book["notes"]) == ([{"name": whole.author}], whole.note)


@pytest.fixture
def set_doi(tmp_path, monkeypatch):
    def write(line):
        (tmp_path / "CITATION.cff").write_text(f"preferred-citation:\n  {line}\n  year: 2030\n")

    monkeypatch.setattr("kanhu_edition.version.CITATION_FILE", tmp_path / "CITATION.cff")
    return write


@pytest.mark.slow
@pytest.mark.parametrize("line", ["doi: 10.5555/a_b.1", 'doi: "10.5555/a_b.1"  # Reserved.'])
def test_a_doi_once_set_is_in_every_style_and_export(set_doi, edition, line):
    set_doi("")
    assert cite().doi is None
    set_doi(line)
    written = {style: format_citation(cite("douhu.12"), style) for style in STYLES}
    assert "https://doi.org/10.5555/a_b.1. " in written["chicago"]
    assert "https://doi.org/10.5555/a_b.1. " in written["mla"]
    assert "DOI:10.5555/a_b.1" in written["gbt7714"]
    assert bibtexparser.loads(written["bibtex"]).entries[0]["doi"] == "10.5555/a_b.1"
    assert rispy.loads(written["ris"])[0]["doi"] == "10.5555/a_b.1"
    assert json.loads(written["csl-json"])[0]["DOI"] == "10.5555/a_b.1"
    for format in ("tei", "json", "txt") if '"' in line else ():
        assert b"10.5555/a_b.1" in FORMATS[format].write(edition, "zh-Hant")


@pytest.mark.parametrize(
    "given", ["", "https://doi.org/10.5555/a", "10.5555/a}", "10.1/a\ndoi: 10.1/b"]
)
def test_what_is_not_one_doi_is_refused(set_doi, given):
    set_doi(f"doi: {given}")
    with pytest.raises(KanhuError, match="gives the DOI as"):
        cite()
