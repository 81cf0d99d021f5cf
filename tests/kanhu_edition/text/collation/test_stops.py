"""Comparing punctuation, on request."""

import re

import pytest

from kanhu_edition.text import collate_text, collation_html


def stops(edition, text):
    found = collate_text(edition, text, punctuation=True)
    return [(v.passage, v.edition, v.witness) for v in found.variants if v.kind == "punctuation"]


def test_a_moved_stop_is_one_variant_and_only_when_asked_for(edition):
    text = "始於齊以定方，揭一爲先鋒"
    assert collate_text(edition, text).variants == ()
    (variant,) = collate_text(edition, text, punctuation=True).variants
    assert (variant.kind, variant.edition, variant.witness) == ("punctuation", "，方", "方，")
    assert edition.passages["douhu.8"].hant[variant.start : variant.end] == "，方"
    assert ("first-seat-leads" in variant.claims, "vanguard" in variant.cruxes) == (True, True)
    assert "vanguard-may-join-a-group" not in variant.claims


@pytest.mark.parametrize(
    ("ours", "theirs", "found"),
    [
        ("大九、對子，遇", "大九，對子遇", [("chewu.27", "、", "，"), ("chewu.27", "，", "")]),
        ("惟利是視", "惟利，是視", [("douhu.8", "", "，")]),
        ("難值，似", "難，值似", [("chewu.14", "值，", "，值")]),
        ("欲取注多意耳。", "欲取注多意耳，", [("chewu.10", "。", "，")]),
        ("十三章，", "十三張。", [("douhu.7", "，", "。")]),
        ("下車。」", "下車。", []),
    ],
)
def test_each_kind_of_difference_is_found(edition, edited, ours, theirs, found):
    assert stops(edition, edited.replace(ours, theirs)) == found


def test_the_form_of_a_stop_and_the_layout_are_no_variants(edition, edited):
    narrow = edited.translate(str.maketrans("，。；：！「」", ",.;:!“”"))
    numbered = "".join(f"{n}. {line}\n" for n, line in enumerate(edited.splitlines(), 1))
    simplified = "".join(passage.hans for passage in edition.passages.values())
    for text in (edited, narrow, numbered, simplified, re.sub("(.{9})", "\\1\n", edited)):
        assert stops(edition, text) == []


def test_a_file_with_one_mark_is_compared_by_place_and_one_with_none_says_so(edition, edited, bare):
    rings = re.sub("[，。、；：？！]", "。", edited).replace("以定。方", "以定方。")
    assert stops(edition, rings) == [("douhu.8", "，方", "方。")]
    assert collate_text(edition, rings, punctuation=True).stops == "places"
    found = collate_text(edition, bare(edited), punctuation=True)
    assert (found.stops, found.variants) == ("none", ())
    assert "The file has no stops" in collation_html(edition, found, "x")


def test_the_variants_of_the_copy_text_do_not_overlap_and_say_what_stands_in_their_place(edition):
    found, done = collate_text(edition, edition.copy_text, punctuation=True).variants, {}
    for variant in found:
        assert done.get(variant.passage, 0) <= variant.start
        done[variant.passage] = variant.end
        if variant.kind == "punctuation":
            assert (
                edition.passages[variant.passage].hant[variant.start : variant.end]
                == variant.edition
            )
    assert ("douhu.3", "。", "，") in [(v.passage, v.edition, v.witness) for v in found]
