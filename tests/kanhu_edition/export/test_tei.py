import re
import subprocess
from dataclasses import replace

import pytest
from lxml import etree

from kanhu_edition.export import ExportError
from kanhu_edition.export.tei import to_tei
from kanhu_edition.export.tei.elements import check_pointers
from kanhu_edition.text import LANGUAGES, Prose, Segment, Word, plain
from kanhu_edition.version import edition_version
from kanhu_rules import CRUXES
from tests.support import ROOT, need_program

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
POINTERS = ("target", "corresp", "wit", "from", "to", "resp", "source", "ana", "edRef")


def find(element, path):
    return element.xpath(path, namespaces={"t": "http://www.tei-c.org/ns/1.0"})


def layer(element, without):
    """The text as the header says to recover it, with each anchor as <id>."""
    name = etree.QName(element).localname
    if name in without:
        return ""
    own = {"lb": "\n", "anchor": f"<{element.get(XML_ID)}>"}.get(name, element.text or "")
    return own + "".join(layer(child, without) + (child.tail or "") for child in element)


def copy_of(passage):
    return layer(passage, ("corr", "reg", "anchor"))


def edited_of(passage):
    return layer(passage, ("sic", "orig", "anchor"))


def ends_of(pointer):
    """The two ends of a range, or the one pointer."""
    found = re.fullmatch(r"#range\((.+),(.+)\)", pointer)
    return [f"#{id}" for id in found.groups()] if found else [pointer]


def passages_of(tei):
    return find(tei, "//t:body/t:div/*")


@pytest.fixture(scope="module", params=LANGUAGES)
def tei(request, edition):
    return etree.fromstring(to_tei(edition, request.param))


@pytest.mark.slow
def test_it_is_valid_in_every_language_and_with_a_witness(
    edition, witnessed, schema, tmp_path, monkeypatch
):
    files = {lang: to_tei(edition, lang) for lang in LANGUAGES}
    monkeypatch.setenv("KANHU_BASE_URL", "https://example.org/")
    files["witnessed"] = to_tei(witnessed, "en")
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    command = [need_program("jing"), schema("tei_all.rng").resolve(), *files]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (0, "")


def test_the_copy_text_is_recovered_byte_for_byte(tei):
    recovered = "".join(map(copy_of, passages_of(tei)))
    assert recovered.encode() == (ROOT / "texts/copy-text.txt").read_bytes()


def test_the_edited_text_is_recovered(tei, edition):
    recovered = {passage.get("n"): edited_of(passage) for passage in passages_of(tei)}
    assert recovered == {id: passage.hant for id, passage in edition.passages.items()}


def test_every_lemma_is_the_text_between_its_anchors(tei, edition):
    text = "".join(layer(passage, ("sic", "orig")) for passage in passages_of(tei))
    spans = [(e.get("from"), e.get("to"), e[0].text) for e in find(tei, "//t:app")]
    spans += [(*ends_of(e.get("target")), e[0].text) for e in find(tei, "//t:note[@target]")]
    assert len(spans) == sum(len(p.apparatus) + len(p.notes) for p in edition.passages.values())
    for start, end, lemma in spans:
        between = text[text.index(f"<{start[1:]}>") : text.index(f"<{end[1:]}>")]
        assert "".join(piece.partition(">")[2] for piece in between.split("<")) == lemma


def test_every_pointer_resolves(tei):
    targets = {f"#{id}" for id in find(tei, "//@xml:id")}
    for name in POINTERS:
        used = {
            end
            for value in find(tei, f"//*[not(self::t:licence)]/@{name}")
            for word in value.split()
            for end in ends_of(word)
        }
        assert used
        assert used <= targets


def test_the_pointer_check_catches_what_the_schema_lets_pass(edition):
    tei = etree.fromstring(to_tei(edition, "en"))
    find(tei, "//t:rdg")[0].set("wit", "#text.copy #NOPE")
    find(tei, "//t:entry")[0].set(XML_ID, "douhu-1")
    find(tei, "//t:note[@target]")[0].set("target", "#range(douhu.1.at0,NOR)")
    with pytest.raises(ExportError, match=r"#NOPE, #NOR, #douhu-1\b"):
        check_pointers(tei)


def test_an_emendation_gives_the_copy_texts_reading(tei):
    [entry] = find(tei, "//t:app[@corresp='#douhu-4'][@type='emendation']")
    assert find(entry, "t:lem/text() | t:rdg[@wit='#text.copy']/text()") == ["曰", "日"]


def test_each_reading_says_whose_it_is(tei):
    def whose(id):
        return find(tei, f"//t:app[@n='{id}']/*[not(self::t:note)]/@*[name()!='ana']")

    copy, editor = "#text.copy", "#agent.editor"
    assert whose("douhu.15.a2") == [copy, editor]  # 拙, for which 出 is conjectured.
    assert whose("douhu.8.a1") == [copy, editor]  # The copy has 以定,方揭.
    assert whose("douhu.3.a1") == [editor, copy]  # The copy has 義,矧士也!當.
    assert whose("douhu.1.a1") == [copy, "#work-qingbai-leichao"]
    assert find(tei, "//t:app[@n='douhu.8.a1']/t:rdg/@ana") == ["#vanguard--picks-leader"]


def test_it_keeps_to_the_linking_method_and_the_languages_that_it_declares(tei):
    assert find(tei, "//t:variantEncoding/@method") == ["double-end-point"]
    assert find(tei, "//@loc | //@targetEnd | //t:choice//t:anchor") == []
    assert set(find(tei, "//t:language/@ident")) == set(find(tei, "//@xml:lang"))


def test_the_sources_own_notes_are_notes(tei):
    copy = (ROOT / "texts/copy-text.txt").read_text("utf-8")
    notes = find(tei, "//t:body//t:note[@place='inline']")
    assert list(map(copy_of, notes)) == re.findall(r"\(.*?\)", copy)
    assert edited_of(notes[0]) == "（一作猿，或作微）"


def test_a_stop_that_is_kept_is_no_choice(tei):
    assert [c for c in find(tei, "//t:choice") if copy_of(c).strip() == edited_of(c) != ""] == []


def test_a_lemma_that_enters_an_emendation_takes_in_the_whole_of_it(edition):
    passage, emendation = edition.apparatus["chewu.28.a1"]
    start = emendation.start + 4
    inner = {"id": "chewu.28.a9", "kind": "conjecture", "start": start, "end": start + 3}
    added = replace(emendation, **inner, lemma="三三三", reading="五五五")
    odd = replace(passage, apparatus=(*passage.apparatus, added))
    passages = {**edition.passages, odd.id: odd}
    tei = etree.fromstring(to_tei(replace(edition, passages=passages), "en"))
    whole, part = (find(tei, f"//t:app[@n='chewu.28.a{n}']")[0] for n in (1, 9))
    assert find(part, "@from | @to") == find(whole, "@from | @to")
    assert part[1].text == "二三四、五五五、一九九"


def test_a_claim_points_to_the_words_on_which_it_rests(tei):
    (words,) = find(tei, "//t:div[@n='wealth-earns-eight']//t:ptr[@type='words']/@target")
    text = "".join(layer(passage, ("sic", "orig")) for passage in passages_of(tei))
    ranges = (map(text.index, (f"<{id[1:]}>" for id in ends_of(each))) for each in words.split())
    assert "空湯合九之冨" in [re.sub("<.*?>", "", text[slice(*each)]) for each in ranges]


def test_whatever_can_be_cited_has_its_id(tei, edition):
    assert set(edition.kinds) <= set(find(tei, "//@n"))


def test_it_holds_the_translations_claims_cruxes_and_terms(tei, edition):
    english, chinese = find(tei, "//t:div[@type='translation']")
    expected = [plain(p.translation, "en", edition).split() for p in edition.passages.values()]
    assert ["".join(p.itertext()).split() for p in english] == expected
    assert len(chinese) == len(edition.passages)
    examples = {e.getparent().get("n"): e.text for e in find(tei, "//t:div[@type='claim']/t:eg")}
    assert examples == {id: claim.example for id, claim in edition.claims.items()}
    checks = find(tei, "//t:div[@type='claim']/t:ab[@type='check']/t:code/text()")
    assert checks == [claim.check for claim in edition.claims.values() if claim.check] != []
    stated = find(tei, "//t:div[@type='claim'][@subtype='stated'][@n='wealth-earns-eight']")
    assert "空湯合九之冨" in [quote.text for quote in find(stated[0], "t:quote")]
    defaults = {f"{crux.id}={crux.default}" for crux in CRUXES.values()}
    assert set(find(tei, "//t:div[@subtype='default']/@n")) == defaults
    assert len(find(tei, "//t:entry")) == len(edition.terms)


def test_the_header_gives_the_version_and_the_caveat(edition):
    tei = etree.fromstring(to_tei(edition, "en"))
    assert find(tei, "//t:edition/@n") == [edition_version()]
    status = find(tei, "string(//t:notesStmt/t:note[@type='status'])")
    assert all(words in status for words in ("against a print", "model-written", "no specialist"))


def test_an_added_witness_appears(witnessed):
    tei = etree.fromstring(to_tei(witnessed, "en"))
    [witness] = find(tei, "//t:witness[@xml:id='witness.x']")
    assert "".join(witness.itertext()) == "X A <test> & no more"
    entries = find(tei, "//t:app[t:rdg/@wit='#witness.x']")
    assert [(entry[0].text, entry[1].text) for entry in entries] == [("斗", "杯"), ("竟歡", None)]


def test_markup_in_the_text_stays_text(edition):
    segments = (Segment("same", "<b>&", "<b>&"), Segment("emended", "", "補"))
    odd = replace(edition.passages["douhu.1"], segments=segments, apparatus=(), notes=())
    odd = replace(odd, translation=Prose("<i> &amp;", "甲"))
    tei = etree.fromstring(
        to_tei(replace(edition, passages={**edition.passages, odd.id: odd}), "en")
    )
    assert (copy_of(passages_of(tei)[0]), edited_of(passages_of(tei)[0])) == ("<b>&", "<b>&補")
    assert find(tei, "//t:div[@type='translation']/t:p")[0].text == "<i> &amp;"


def test_each_word_is_marked_and_has_its_sound_and_sense(tei, edition):
    marked = {f"#{w.get(XML_ID)}": edited_of(w) for w in find(tei, "//t:w")}
    sounds, senses = (find(tei, f"//t:spanGrp[@type='{kind}']/*") for kind in ("pinyin", "gloss"))
    assert [span.get("target") for span in senses] == list(marked)
    found = [(marked[a.get("target")], a.text, b.text) for a, b in zip(sounds, senses, strict=True)]
    assert found == [
        (w.text, w.pinyin, w.gloss) for p in edition.passages.values() for w in p.words
    ]


def test_a_word_that_crosses_the_edge_of_a_correction_is_marked_in_parts(edition):
    segments = (Segment("emended", "丙丁", "甲乙"), Segment("same", "戊", "戊"))
    words = (Word("甲", "jiǎ", "one", 0, 1), Word("乙戊", "yǐwù", "two", 1, 3))
    odd = replace(
        edition.passages["douhu.1"], segments=segments, words=words, apparatus=(), notes=()
    )
    tei = to_tei(replace(edition, passages={**edition.passages, odd.id: odd}), "en")
    parts = find(passages_of(etree.fromstring(tei))[0], ".//t:w")
    assert [(w.text, w.get("part")) for w in parts] == [("甲", None), ("乙", "I"), ("戊", "F")]
