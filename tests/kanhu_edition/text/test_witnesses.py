import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from lxml import etree

from kanhu_edition.export.tei import to_tei
from kanhu_edition.text import TextError, check_edition, load_edition, plain

RECORD = """format = 1
file = "trial.txt"
siglum = "T"
description.en = "A transcription made up for this test."
description.zh = "為測試而造的錄文。"
"""


@pytest.fixture
def added(texts, edited):
    def load(record=RECORD):
        text = edited[: edited.index("扯五章品")]
        for ours, theirs in [
            ("守營者四", "守營者五"),
            ("誓以無爽", "誓無爽"),
            ("三七爲穿", "又三七爲穿"),
            ("大謀", "大謀也"),
            ("駁能制", "駁能製"),
            ("葢世", "蓋世"),
        ]:
            text = text.replace(ours, theirs)
        (texts / "witnesses").mkdir()
        (texts / "witnesses/trial.txt").write_bytes(text.encode("gb18030"))
        (texts / "witnesses/trial.toml").write_text(record, encoding="utf-8")
        return load_edition(texts)

    return load


def entries(edition):
    return [(p, e) for p in edition.passages.values() for e in p.apparatus if e.kind == "witness"]


def test_a_witness_enters_the_apparatus_and_leaves_the_text_alone(edition, added):
    enlarged = added()
    assert [(p.id, e.lemma, e.reading, e.source) for p, e in entries(enlarged)] == [
        ("douhu.7", "四", "五", "trial"),
        ("douhu.17", "三", "又三", "trial"),
        ("douhu.21", "制", "製", "trial"),
        ("douhu.31", "以", "", "trial"),
        ("douhu.33", "謀", "謀也", "trial"),
    ]
    assert all(p.hant[e.start : e.end] == e.lemma for p, e in entries(enlarged))
    assert enlarged.witnesses["trial"].passages == tuple(f"douhu.{n}" for n in range(1, 40))
    assert all(p.segments == edition.passages[id].segments for id, p in enlarged.passages.items())
    grounds = entries(enlarged)[0][1].grounds
    assert plain(grounds, "en", enlarged) == "T (line 7 of the transcription) reads 五."


def test_graphic_variants_enter_on_request(added):
    readings = [(e.lemma, e.reading) for _, e in entries(added(RECORD + "graphic = true"))]
    assert ("葢", "蓋") in readings


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", r"trial.toml:1: .*format 1"),
        ("trial.txt", "absent.txt", r"trial.toml:2: cannot read .*absent.txt"),
        ("trial.txt", "trial.toml", r"trial.toml:2: .*unrelated"),
        ("trial.txt", "../copy-text.txt", r"trial.toml:2: .*this folder"),
        ("trial.txt", "trial\\u0000.txt", r"trial.toml:2: .*this folder"),
        ("siglum", 'encoding = "utf-8"\nsiglum', r"trial.toml:2: .*line 1: .*not utf-8"),
        ("siglum", 'encoding = "big-five"\nsiglum', r"trial.toml:2: .*not a text encoding"),
        ('"T"', '"*T*"', r"trial.toml:3: a siglum"),
    ],
)
def test_a_faulty_record_is_refused_at_its_line(added, old, new, message):
    with pytest.raises(TextError, match=message):
        added(RECORD.replace(old, new))


@pytest.mark.parametrize("name", ["loop.toml", "trial.txt"])
def test_a_loop_of_links_is_refused_by_name(texts, name):
    (texts / "witnesses").mkdir()
    (texts / "witnesses/trial.toml").write_text(RECORD, encoding="utf-8")
    (texts / "witnesses" / name).symlink_to(name)
    with pytest.raises(TextError, match=f"{name}.*symbolic links"):
        load_edition(texts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("- MS *12* _a_ `b` [c](d) <i>&amp; {kanhu:ref}`none` e\\\\*", None),
        ("Shelf\\u0007 12\\u001b[2J\\u0000\\uffff", "Shelf\\x07 12\\x1b[2J\\x00\\uffff"),
        ("One\\u000btwo\\r\\nthree", "One two three"),
    ],
)
def test_a_description_stays_text(edition, added, written, shown):
    shown = shown or written.replace("\\\\", "\\")
    record = RECORD.replace("A transcription made up for this test.", written)
    witness = added(record.replace("為測試而造的錄文。", "`錄文`*為*")).witnesses["trial"]
    enlarged = replace(edition, witnesses={"trial": witness})
    check_edition(enlarged)
    assert witness.description.en.split() == shown.split()
    assert plain(witness.description, "en", enlarged) == shown
    assert plain(witness.description, "zh-Hans", enlarged) == "`录文`*为*"
    element = etree.fromstring(to_tei(enlarged, "en")).findall(".//{*}witness")[1]
    assert [etree.QName(child).localname for child in element] == ["abbr"]
    assert element[0].tail.strip() == shown


@pytest.mark.parametrize(
    ("markup", "is_broken"),
    [
        ("<TEI><p>{}</p></TEI>", False),
        ("<TEI><p>{}</div>", True),
        ("<TEI><note>{}</note></TEI>", True),
        ("<PcGts><Unicode>{}</Unicode></PcGts>", True),
        ("<mediawiki>{}</mediawiki>", True),
    ],
)
def test_a_witness_opens_whatever_its_markup_and_owns_to_any_unread(texts, markup, is_broken):
    (texts / "witnesses").mkdir()
    (texts / "witnesses/trial.txt").write_text(markup.format("空齾一萬爲駁則專制天豹者也"), "utf-8")
    (texts / "witnesses/trial.toml").write_text(RECORD, encoding="utf-8")
    enlarged = load_edition(texts)
    assert [(p.id, e.lemma, e.reading) for p, e in entries(enlarged)] == [("douhu.14", "夭", "天")]
    description = enlarged.witnesses["trial"].description
    assert ("could not be read" in description.en) == ("無法解讀" in description.zh) == is_broken


@pytest.mark.parametrize(("encoding", "key"), [("euc_jp", ""), ("utf-7", 'encoding = "utf-7"')])
def test_a_witness_opens_though_its_encoding_is_not_detected(texts, encoding, key):
    (texts / "witnesses").mkdir()
    text = "如二人角各得十三章守營者五或三人角各九章"
    (texts / "witnesses/trial.txt").write_bytes(text.encode(encoding))
    (texts / "witnesses/trial.toml").write_text(RECORD + key, encoding="utf-8")
    enlarged = load_edition(texts)
    assert [(p.id, e.lemma, e.reading) for p, e in entries(enlarged)] == [("douhu.7", "四", "五")]
    assert enlarged.witnesses["trial"].description.en == "A transcription made up for this test."


def test_a_witness_in_xml_of_an_unknown_kind_keeps_its_readings_and_owns_to_it(texts):
    (texts / "witnesses").mkdir()
    xml = "<doc>空齾一萬爲駁則專制<choice><sic>天</sic><corr>夭</corr></choice>豹者也</doc>"
    (texts / "witnesses/trial.txt").write_text(xml, "utf-8")
    (texts / "witnesses/trial.toml").write_text(RECORD, encoding="utf-8")
    enlarged = load_edition(texts)
    assert [(p.id, e.lemma, e.reading) for p, e in entries(enlarged)] == [("douhu.14", "夭", "天")]
    assert "of an unknown kind" in enlarged.witnesses["trial"].description.en


def test_the_stored_sample_of_format_1_opens_whole(texts):
    """The sample is never edited: it is what release 1.0.0 accepted."""
    shutil.copytree(Path(__file__).with_name("stored"), texts / "witnesses")
    enlarged = load_edition(texts)
    witness = enlarged.witnesses["witness-format-1"]
    assert (witness.siglum, witness.passages) == ("甲1", tuple(f"douhu.{n}" for n in range(20, 24)))
    assert witness.description.en == "A transcription made up as a sample of this format."
    assert witness.description.zh == "為示範此格式而造的錄文。"
    assert [(e.id, e.lemma, plain(e.grounds, "en", enlarged)) for _, e in entries(enlarged)] == [
        ("douhu.21.witness-format-1.1", "駁", "甲1 (sample-1a) reads 駮."),
        ("douhu.21.witness-format-1.2", "夭", "甲1 (sample-1a) reads 天."),
        ("douhu.22.witness-format-1.1", "二", "甲1 (sample-1a) reads 三."),
        ("douhu.23.witness-format-1.1", "後", "甲1 (sample-1b) lacks 後."),
    ]
