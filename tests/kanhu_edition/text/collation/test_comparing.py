import itertools

import pytest
from lxml import html

from kanhu_edition.text import (
    CHAPTERS,
    LANGUAGES,
    UnrelatedTextError,
    collate_text,
    collation_html,
)
from kanhu_rules import InvalidFileError


def readings(found, kind="substantive"):
    return [(v.passage, v.edition, v.witness) for v in found.variants if v.kind == kind]


def chapter(edition, name):
    return "\n".join(p.hant for p in edition.passages.values() if p.chapter == name)


def verdicts(testimonies, passage):
    return [(said.witness, said.verdict) for said in testimonies if said.passage == passage]


def test_the_edited_text_has_no_variants_and_confirms_every_emendation(edition, edited):
    found = collate_text(edition, edited)
    assert found.variants == ()
    assert found.covered == tuple(edition.passages)
    assert {said.verdict for said in found.emendations} == {"confirms"}
    assert {said.verdict for said in found.conjectures} == {"contradicts"}


def test_the_copy_text_gives_exactly_our_emendations_and_contradicts_them(edition, bare):
    found = collate_text(edition, edition.copy_text)
    emendations = [
        (passage, entry)
        for passage in edition.passages.values()
        for entry in passage.apparatus
        if entry.kind == "emendation"
    ]
    substantive = [variant for variant in found.variants if variant.kind == "substantive"]
    for variant, (passage, entry) in zip(substantive, emendations, strict=True):
        assert variant.passage == passage.id
        text = passage.hant
        by_variant = text[: variant.start] + variant.witness + text[variant.end :]
        assert bare(by_variant) == bare(text[: entry.start] + entry.reading + text[entry.end :])
    assert [said.verdict for said in found.emendations] == ["contradicts"] * len(emendations)
    assert readings(found, "graphic") == [
        (passage.id, segment.edited, segment.copy)
        for passage in edition.passages.values()
        for segment in passage.segments
        if segment.kind == "regularised"
    ]


def test_a_simplified_file_differs_only_where_its_words_do(edition):
    text = "".join(passage.hans for passage in edition.passages.values())
    found = collate_text(edition, text.replace("守营者四", "守营者五"))
    assert found.script == "Hans"
    assert [(v.passage, v.edition, v.witness) for v in found.variants] == [("douhu.7", "四", "五")]
    # 註 and 注 are one character in Simplified, so such a file cannot decide between them.
    assert verdicts(found.emendations, "chewu.26") == [(None, "silent")]


def test_variant_graphs_are_told_from_other_words(edition, edited):
    text = (
        edited.replace("觀鬭虎", "觀鬬虎")
        .replace("葢世", "蓋世")
        .replace("穿山甲，賞", "穿山鉀，賞")
    )
    found = collate_text(edition, text)
    assert readings(found, "graphic") == [("douhu.5", "鬭", "鬬"), ("douhu.18", "葢", "蓋")]
    assert readings(found) == [("douhu.24", "甲", "鉀")]


@pytest.mark.parametrize(
    "pair", ["制製", "後后", "云雲", "於于", "復複", "曆歷", "志誌", "御禦", "鬭斗", "斗鬥", "余餘"]
)
def test_two_words_are_not_one_for_sharing_a_simplified_form(edition, edited, pair):
    before, ours, after = edited.rpartition(pair[0])
    found = collate_text(edition, before + pair[1] + after)
    assert [(v.edition, v.witness, v.kind) for v in found.variants] == [
        (ours, pair[1], "substantive")
    ]


@pytest.mark.parametrize("pair", ["萬万", "爲為", "衆眾", "復复", "曆暦", "鬭鬥", "眞真"])
def test_two_forms_of_one_word_are_graphic(edition, edited, pair):
    before, ours, after = edited.rpartition(pair[0])
    found = collate_text(edition, before + pair[1] + after)
    assert [(v.edition, v.witness, v.kind) for v in found.variants] == [(ours, pair[1], "graphic")]


def test_a_simplified_file_may_still_have_another_word(edition):
    found = collate_text(edition, "三曰八万为次将为辅赏三章有製则否故万知慎知待而后能胜也")
    assert (found.script, [(v.edition, v.witness) for v in found.variants]) == (
        "Hans",
        [("制", "製")],
    )
    assert found.variants[0].kind == "substantive"


def test_a_word_that_is_also_a_simplified_form_does_not_make_a_file_simplified(edition):
    found = collate_text(edition, "知待而后能□也")
    assert (found.script, readings(found)) == ("Hant", [("douhu.23", "後", "后")])


def test_another_word_with_the_same_simplified_form_confirms_nothing(edition, edited):
    found = collate_text(edition, edited.replace("偏師以拙", "偏師以齣"))
    assert verdicts(found.conjectures, "douhu.15") == [("齣", "differs")] * 2


@pytest.mark.parametrize(
    ("ours", "theirs", "claims"),
    [
        ("十三章", "十二章", ("deal-for-two",)),
        ("各九章", "各九九章", ("deal-for-three",)),
        ("各九章", "各章", ("deal-for-three",)),
        ("木蘭", "花蘭", ()),
    ],
)
def test_a_variant_names_what_rests_on_its_words(edition, edited, ours, theirs, claims):
    (variant,) = collate_text(edition, edited.replace(ours, theirs)).variants
    assert (variant.claims, variant.cruxes) == (claims, ())


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("駁能制天豹", ("天", "contradicts")),
        ("駁能制幺豹", ("幺", "differs")),
        ("駁能制豹", ("", "differs")),
        ("駁能制□豹", (None, "silent")),
        ("駁能勝夭虎", ("夭", "confirms")),
        ("駁能勝天虎", ("天", "contradicts")),
        ("駁能制其夭豹", ("夭", "confirms")),
    ],
)
def test_the_verdict_on_an_emendation(edition, edited, words, said):
    found = collate_text(edition, edited.replace("駁能制夭豹", words))
    assert verdicts(found.emendations, "douhu.21") == [said]


def test_a_witness_can_confirm_a_conjecture(edition, edited):
    found = collate_text(edition, edited.replace("偏師以拙", "偏師以攻"))
    assert ("攻", "confirms") in verdicts(found.conjectures, "douhu.15")


@pytest.mark.parametrize("name", CHAPTERS)
def test_absent_chapters_are_not_covered_and_are_not_variants(edition, name):
    found = collate_text(edition, f"說郛續卷第三十九\n葉子譜　潘之恆\n{chapter(edition, name)}\n終")
    assert found.variants == ()
    assert found.not_covered == tuple(id for id in edition.passages if not id.startswith(name))
    elsewhere = {said.verdict for said in found.emendations if not said.passage.startswith(name)}
    assert elsewhere == {"silent"}


@pytest.mark.parametrize("order", list(itertools.permutations(CHAPTERS)))
@pytest.mark.parametrize("between", ["", "\n", "\n卷下\n"])
def test_chapters_may_stand_in_any_order(edition, order, between):
    found = collate_text(edition, between.join(chapter(edition, name) for name in order))
    assert (found.variants, found.not_covered, found.partly_covered) == ((), (), ())
    firsts = [part.first for part in found.contents if part.first]
    assert firsts[0] == f"{order[0]}.1"


def test_a_table_of_contents_and_a_quotation_do_not_mislead(edition, edited):
    preface = "目錄\n鬭虎\n扯五章品\n扯三張\n序\n晉人有馮婦者，善搏虎，卒為善士。\n"
    found = collate_text(edition, preface + edited)
    assert found.variants == ()
    assert [(part.first_line, part.first) for part in found.contents] == [(1, None), (7, "douhu.1")]


def test_a_missing_heading_is_not_mistaken_for_the_title(edition, edited):
    found = collate_text(edition, "葉子譜\n" + edited.removeprefix("鬭虎\n"))
    assert (found.variants, found.not_covered) == ((), ("douhu.1",))


def test_another_heading_is_a_variant(edition, edited):
    text = "看虎品" + edited.removeprefix("鬭虎").replace("\n扯三張\n", "\n扯三章\n")
    assert readings(collate_text(edition, text)) == [
        ("douhu.1", "鬭", "看"),
        ("douhu.1", "", "品"),
        ("chesan.1", "張", "章"),
    ]


def test_a_skipped_sentence_is_an_omission_and_a_lost_leaf_is_not_covered(edition, edited, bare):
    lines = edited.splitlines()
    found = collate_text(edition, "\n".join(lines[:6] + lines[7:19] + lines[30:]))
    assert readings(found) == [("douhu.7", bare(lines[6]), "")]
    assert found.not_covered == tuple(f"douhu.{n}" for n in range(20, 31))


def test_misbound_leaves_are_collated_and_their_order_is_shown(edition):
    lines = chapter(edition, "douhu").splitlines()
    found = collate_text(edition, "\n".join(lines[20:] + lines[:20]))
    assert found.variants == ()
    assert [(part.first, part.last) for part in found.contents] == [
        ("douhu.21", "douhu.39"),
        ("douhu.1", "douhu.20"),
    ]


def test_a_change_into_a_formula_that_recurs_is_not_taken_for_a_leap(edition):
    # 賞三章有制則否 is also how the next passage reads.
    found = collate_text(edition, "駁能制夭豹者亦加賞一章二曰五萬爲中堅賞三章有制則否")
    assert readings(found) == [("douhu.22", "二", "三")]


def test_an_omission_is_placed_on_the_line_of_its_passage(edition, edited):
    text = edited.replace("無幸焉", "無幸").replace("三七爲穿", "七爲穿")
    assert [(v.edition, v.line) for v in collate_text(edition, text).variants] == [
        ("焉", 11),
        ("三", 17),
    ]


def test_an_added_sentence_and_a_transposition_are_one_variant_each(edition, edited):
    added = "又有以三十二葉為之者名曰天九其法與此不同而一時之人多好之"
    text = edited.replace("誓以無爽。", f"誓以無爽。{added}。").replace("口授手習", "口手授習")
    assert readings(collate_text(edition, text)) == [
        ("douhu.31", "", added),
        ("douhu.38", "授手", "手授"),
    ]


@pytest.mark.parametrize("sign", ["□", "〓", "&KR1234;", "⿰犭⿱工卩", "\ue123"])
def test_a_sign_for_a_character_is_not_a_variant(edition, edited, sign):
    found = collate_text(edition, edited.replace("𤢶", sign))
    assert found.variants == ()
    assert [(v.passage, v.edition) for v in found.illegible] == [("douhu.25", "𤢶")]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("邛邛", "邛々"), ("一", "\u2f00"), ("𤢶", "&#149686;"), ("葢", "葢\U000e0100")],
)
def test_other_ways_to_type_the_same_character(edition, edited, ours, theirs):
    assert collate_text(edition, edited.replace(ours, theirs)).variants == ()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A letter in English.",
        "扯三張",
        "道可道，非常道。名可名，非常名。無名天地之始；有名萬物之母。" * 20,
        # Mencius, whom Pan quotes.
        "孟子曰：「是為馮婦也。晉人有馮婦者，善搏虎，卒為善士。則之野，有眾逐虎。"
        "虎負嵎，莫之敢攖。望見馮婦，趨而迎之。馮婦攘臂下車。眾皆悅之，其為士者笑之。」",
    ],
)
def test_an_unrelated_text_is_reported_as_unrelated(edition, text):
    with pytest.raises(UnrelatedTextError, match="unrelated"):
        collate_text(edition, text)


def test_a_file_of_endless_echoes_is_refused(edition):
    with pytest.raises(InvalidFileError, match="one copy"):
        collate_text(edition, "江淮間女鯨" * 30_000)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_html_report_marks_each_variant_and_keeps_a_name_as_text(edition, edited, lang):
    found = collate_text(edition, edited.replace("守營者四", "守營者五"))
    page = html.fromstring(collation_html(edition, found, "<script>x</script>.txt", lang))
    assert "<script>x</script>.txt" in page.findtext(".//h1")
    assert not page.xpath("//script | //link | //img")
    assert page.xpath("//dd/span[@class='substantive']/*/text()") == ["四", "五"]
    assert set(page.xpath("//a/@href")) == {"#douhu-7"}
    assert page.xpath("//*[@id='douhu-7']")
