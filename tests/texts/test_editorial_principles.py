"""The texts keep the promises of source/principles.md."""

import re
import unicodedata

import pytest

from kanhu_edition.text import Span, concordance, load_edition, resting_on, term_spans

FIRM = {"high", "medium-high", "medium"}


@pytest.fixture(scope="module")
def edition():
    return load_edition()


def entries(passage, kind):
    return [entry for entry in passage.apparatus if entry.kind == kind]


def test_a_correction_is_adopted_exactly_when_confidence_is_medium_or_better(edition):
    for passage in edition.passages.values():
        assert all(e.confidence in FIRM for e in entries(passage, "emendation")), passage.id
        assert all(e.confidence not in FIRM for e in entries(passage, "conjecture")), passage.id


def test_every_parenthesis_of_the_source_has_its_entry(edition):
    for passage in edition.passages.values():
        parentheses = re.findall("（.*?）", passage.hant)
        assert len(parentheses) == passage.copy.count("("), passage.id
        assert [e.lemma for e in entries(passage, "source-note")] == parentheses, passage.id


def test_obelised_words_are_not_translated_fluently(edition):
    for passage in edition.passages.values():
        lemmas = [entry.lemma for entry in entries(passage, "obelus")]
        assert re.findall(r"†(.*?)†", passage.translation.zh.replace("\n", "")) == lemmas
        assert passage.translation.en.count("†") == 2 * len(lemmas), passage.id


def test_every_word_is_glossed_and_the_hopeless_ones_are_those_between_daggers(edition):
    for passage in edition.passages.values():
        assert "".join(word.text for word in passage.words) == re.sub(r"\W", "", passage.hant)
        for word in passage.words:
            is_obelised = any(e.start <= word.start < e.end for e in entries(passage, "obelus"))
            assert word.is_hopeless == is_obelised, (passage.id, word)
            assert re.search(
                "[\u0304\u0301\u030c\u0300]", unicodedata.normalize("NFD", word.pinyin)
            )


def test_a_terms_headword_sounds_as_the_glossary_says(edition):
    for id, places in concordance(edition).items():
        term = edition.terms[id]
        for place in places:
            for word in edition.passages[place.passage].words:
                if (word.start, word.text) == (place.start, term.hant):
                    assert word.pinyin == term.pinyin, place.passage


def test_every_other_reading_is_weighed_and_translated(edition):
    for _, entry in edition.apparatus.values():
        assert bool(entry.implies) == entry.has_reading or entry.kind == "witness", entry.id
        if entry.kind in ("emendation", "conjecture", "punctuation"):
            assert all(words.en and words.zh for words in entry.rewording), entry.id


def test_a_reading_supports_only_an_option_of_a_crux_that_rests_on_its_words(edition):
    for passage, entry in edition.apparatus.values():
        if entry.implies not in (None, "nothing"):
            resting = resting_on(edition, Span(passage.id, entry.start, entry.end))
            assert entry.implies.partition("=")[0] in resting.cruxes, entry.id


def test_true_variants_stay(edition):
    segments = [segment for passage in edition.passages.values() for segment in passage.segments]
    kept = {graph for s in segments if s.kind == "same" for graph in s.copy}
    regularised = {graph for s in segments if s.kind == "regularised" for graph in s.copy}
    assert set("葢冨乗槩逓攺愼眞爲為") <= kept - regularised


def test_every_term_occurs_and_its_pinyin_has_tones(edition):
    occurrences = concordance(edition)
    for term in edition.terms.values():
        assert occurrences[term.id], term.id
        assert re.search("[\u0304\u0301\u030c\u0300]", unicodedata.normalize("NFD", term.pinyin))


@pytest.mark.parametrize(
    ("passage_id", "phrase", "expected"),
    [
        ("douhu.3", "困窮", []),
        ("douhu.4", "善搏虎", []),
        ("douhu.10", "百萬軍", []),
        ("douhu.15", "節制", []),
        ("douhu.16", "數窮於一", []),
        ("douhu.24", "穿窬", []),
        ("douhu.35", "微者", []),
        ("douhu.36", "履虎尾", []),
        ("douhu.36", "萬夫", []),
        ("douhu.38", "萬曆", []),
        ("douhu.38", "花之朝", []),
        ("douhu.38", "李寶文", []),
        ("chewu.2", "虎丘", []),
        ("chewu.8", "大九打小九", ["da"]),
        ("chewu.21", "少君附", ["shaojun"]),
        ("chewu.28", "花花九", ["hua", "hua"]),
        ("chesan.2", "文酒", []),
        ("douhu.32", "空湯合九之冨", ["kongtang", "fu"]),
        ("chewu.10", "萬萬雙花九", ["wanwan", "shuanghua"]),
    ],
)
def test_a_common_word_is_linked_only_where_it_is_the_term(edition, passage_id, phrase, expected):
    passage = edition.passages[passage_id]
    start = passage.hant.index(phrase)
    spans = [s for s in term_spans(edition, passage) if start <= s.start < start + len(phrase)]
    assert [span.term for span in spans] == expected
