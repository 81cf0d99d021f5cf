"""Short extracts, the gaps between them, and damage beside an emendation."""

import random

import pytest

from kanhu_edition.text import collate, collate_text


def readings(found):
    return [(v.passage, v.edition, v.witness) for v in found.variants if v.kind == "substantive"]


def extracts(edition, *ids):
    return "\n".join(edition.passages[id].hant for id in ids)


@pytest.mark.parametrize("other", ["douhu.14", "douhu.38"])
def test_a_short_passage_is_collated_beside_another(edition, other):
    text = extracts(edition, "douhu.21", other).replace("夭", "天")
    found = collate_text(edition, text)
    assert set(found.covered) == {"douhu.21", other}
    assert set(readings(found)) == {("douhu.21", "夭", "天"), (other, "夭", "天")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("駁能制天豹者，亦加賞二章。", [("douhu.21", "夭", "天"), ("douhu.21", "一", "二")]),
        ("如二客角，各得十二章，守營者四", [("douhu.7", "人", "客"), ("douhu.7", "三", "二")]),
        ("八曰三路之首爲富賞九章", [("douhu.29", "一作弣", ""), ("douhu.29", "八", "九")]),
        (
            "四曰二索二萬八錢爲窮賞五章",
            [("douhu.25", "一作邛邛亦作𤢶", ""), ("douhu.25", "四", "五")],
        ),
    ],
)
def test_one_sentence_is_enough(edition, text, expected):
    assert readings(collate_text(edition, text)) == expected


@pytest.mark.parametrize("step", [2, 3, 7])
def test_the_passages_between_two_extracts_are_not_covered(edition, step):
    ids = [id for id in edition.passages if not id.endswith(".1")]
    for pair in zip(ids, ids[step:], strict=False):
        found = collate_text(edition, extracts(edition, *pair))
        assert (found.covered, found.partly_covered, found.variants) == (pair, (), ())


def test_many_extracts_do_not_make_a_continuous_witness(edition):
    ids = tuple(f"douhu.{n}" for n in range(16, 34, 2))
    found = collate_text(edition, extracts(edition, *ids))
    assert (found.covered, found.variants) == (ids, ())


@pytest.mark.parametrize("missing", ["douhu.3", "douhu.21", "douhu.31", "douhu.38", "chesan.4"])
def test_a_passage_missing_from_a_continuous_witness_is_an_omission(edition, bare, missing):
    chapter = missing.partition(".")[0]
    ids = [id for id in edition.passages if id.startswith(chapter) and id != missing]
    found = collate_text(edition, extracts(edition, *ids))
    assert readings(found) == [(missing, bare(edition.passages[missing].hant), "")]


@pytest.mark.parametrize(("numbers", "omitted"), [((26, 27, 29, 30), 0), ((25, 26, 27, 29, 30), 1)])
def test_five_passages_make_a_witness_continuous(edition, numbers, omitted):
    found = collate_text(edition, extracts(edition, *(f"douhu.{n}" for n in numbers)))
    assert readings(found) == [("douhu.28", "七曰三九之豹賞七章", "")] * omitted


def test_a_gap_that_the_witness_writes_straight_across_is_an_omission(edition):
    found = collate_text(edition, "六曰千兵九索空湯爲駕賞六章八曰三路之首爲冨一作弣賞八章")
    assert readings(found) == [("douhu.28", "七曰三九之豹賞七章", "")]


@pytest.mark.parametrize("layer", ["copy", "edited"])
def test_a_lost_character_does_not_hide_a_dittography(edition, edited, tmp_path, layer):
    path = tmp_path / "big5.txt"
    path.write_bytes((edition.copy_text if layer == "copy" else edited).encode("big5", "replace"))
    (said,) = (said for said in collate(edition, path).emendations if said.passage == "chewu.16")
    assert (said.verdict == "confirms") == (layer == "edited")


def test_a_changed_character_does_not_hide_a_dittography(edition):
    found = collate_text(edition, edition.copy_text.replace("眞君", "鯨君"))
    assert "confirms" not in {said.verdict for said in found.emendations}


@pytest.mark.parametrize("punctuated", [True, False])
@pytest.mark.parametrize("missing", ["douhu.2", "douhu.39", "chewu.2", "chesan.2", "chesan.6"])
def test_an_omission_beside_a_heading_or_a_chapters_end(edition, bare, missing, punctuated):
    text = extracts(edition, *(id for id in edition.passages if id != missing))
    found = collate_text(edition, text if punctuated else bare(text))
    assert readings(found) == [(missing, bare(edition.passages[missing].hant), "")]
    assert found.covered == tuple(edition.passages)


@pytest.mark.parametrize(
    "ids",
    [
        ("douhu.19", "douhu.10", "douhu.20"),  # One stands between two that are consecutive.
        ("douhu.24", "chesan.7", "douhu.25"),
        ("douhu.17", "douhu.16", "douhu.18"),
        ("douhu.33", "douhu.15", "douhu.35", "douhu.34"),
        ("douhu.1", "douhu.3"),
        ("douhu.14", "douhu.22", "douhu.23"),  # douhu.14 and 21 share 制夭豹者.
        ("douhu.21", "douhu.15"),
    ],
)
def test_extracts_may_stand_in_any_order(edition, ids):
    found = collate_text(edition, extracts(edition, *ids))
    assert (set(found.covered), found.partly_covered, found.variants) == (set(ids), (), ())


@pytest.mark.parametrize("seed", range(20))
def test_any_few_passages_in_any_order_are_covered_without_variants(edition, seed):
    ids = random.Random(seed).sample([id for id in edition.passages if not id.endswith(".1")], 4)
    found = collate_text(edition, extracts(edition, *ids))
    assert (set(found.covered), found.partly_covered, found.variants) == (set(ids), (), ())


def test_a_variant_is_found_in_an_extract_between_consecutive_passages(edition):
    text = extracts(edition, "douhu.11", "douhu.38", "douhu.12").replace("夭", "天")
    assert readings(collate_text(edition, text)) == [("douhu.38", "夭", "天")]


@pytest.mark.parametrize(
    "text",
    [
        "終\n十貫一門，只存千萬，共三十葉。人拈六葉，分爲三副",
        "又云：泰山之婦遠苛政而不遠虎，彼固計之審矣。",
        "所謂「今以第三葉活用，可前可後，妙處正在此」也",
        "千萬、空文爲花（扯三張一准此例）。五一：如一文、\n其一",
        "客復與諸公子竟歡，屢會而情若新。其酒令之善，毋以\n按此條疑有誤字",
        "五七七、六六七（八如例推）。例俱如",
        "其餘色樣皆大打小。九合，共二十九副：\n二八九、三七九、三八八、四六九、四七八",
    ],
)
def test_nothing_is_invented_at_the_edge_of_an_extract(edition, text):
    assert collate_text(edition, text).variants == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("又云：嗚呼！泰山之婦遠苛政而不遠虎", ("douhu.37", "嗟乎", "嗚呼")),
        ("今以第三葉活用，可前可後，妙處正在此章。\n終", ("chewu.5", "張", "章")),
    ],
)
def test_a_true_variant_at_the_edge_of_an_extract_is_found(edition, text, expected):
    assert readings(collate_text(edition, text)) == [expected]
