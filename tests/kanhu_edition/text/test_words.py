import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from kanhu_edition.text import Prose, Term, concordance, term_spans
from kanhu_edition.text.words import words


@pytest.fixture
def linked(edition, monkeypatch, tmp_path):
    """The terms found in a passage under a made-up glossary."""
    monkeypatch.setenv("KANHU_CACHE", str(tmp_path))

    def find(id, *entries):
        passage = edition.passages[id]
        terms = [Term(hant, hant, "", "", (), Prose("", ""), passage.origin) for hant, _ in entries]
        terms = [replace(term, **more) for term, (_, more) in zip(terms, entries, strict=True)]
        trial = replace(edition, terms={term.id: term for term in terms})
        return [(passage.hant[s.start : s.end], s.term) for s in term_spans(trial, passage)]

    return find


@pytest.mark.parametrize(
    "word",
    [
        "千兵",
        "千統",
        "半豹",
        "夭豹",
        "穿山甲",
        "先鋒",
        "空湯",
        "眞君",
        "少君",
        "雙合",
        "五紅",
        "色樣",
    ],
)
def test_every_occurrence_of_a_game_term_is_cut_whole(edition, word):
    (term,) = (t for t in edition.terms.values() if word in (t.hant, *t.variants))
    expected = {
        (passage.id, *match.span())
        for passage in edition.passages.values()
        for match in re.finditer(word, passage.hant)
    }
    assert expected
    assert expected <= {(o.passage, o.start, o.end) for o in concordance(edition)[term.id]}


def test_the_words_of_a_passage_are_the_whole_passage(edition):
    for id, cut in words(edition).items():
        text = edition.passages[id].hant
        assert "".join(text[start:end] for start, end, _ in cut) == text


@pytest.mark.filterwarnings("ignore")
def test_without_a_glossary_the_words_are_those_of_jiebas_whole_dictionary(edition, tmp_path):
    import jieba

    whole = jieba.Tokenizer()
    whole.tmp_dir = tmp_path
    for id, cut in words(replace(edition, terms={})).items():
        expected = whole.tokenize(edition.passages[id].hans, HMM=False)
        assert cut == [(start, end, "") for _, start, end in expected]


def test_the_longer_term_wins_and_variants_are_linked(linked):
    found = linked("douhu.13", ("豹", {}), ("夭豹", {}), ("千萬", {"variants": ("千兵",)}))
    assert found == [("千兵", "千萬"), ("夭豹", "夭豹"), ("豹", "豹"), ("豹", "豹")]


def test_an_excepted_phrase_hides_no_other_term(linked):
    found = linked("douhu.14", ("豹", {}), ("夭豹", {"not_in": ("制夭豹",)}))
    assert found == [("豹", "豹")]


def test_a_term_can_be_confined_and_can_be_any_character(linked):
    assert linked("douhu.25", ("𤢶", {"only": ("douhu",)}), ("賞", {"only": ("chewu",)})) == [
        ("𤢶", "𤢶")
    ]


@pytest.mark.slow
def test_jieba_starts_only_when_needed_says_nothing_and_leaves_nothing_behind(tmp_path):
    script = (
        "import sys; from kanhu_edition.text import concordance, load_edition\n"
        "edition = load_edition(); print('jieba' in sys.modules)\n"
        "concordance(edition); print('jieba' in sys.modules)"
    )
    (tmp_path / "shared").mkdir()
    folders = {"KANHU_CACHE": str(tmp_path / "cache"), "TMPDIR": str(tmp_path / "shared")}
    command = [sys.executable, "-W", "default", "-c", script]
    runs = [
        subprocess.run(command, env=os.environ | folders, capture_output=True, text=True)
        for _ in range(2)
    ]
    assert [(run.stdout.split(), run.stderr) for run in runs] == [
        (["False", "True"], ""),
        (["False", "False"], ""),
    ]
    assert list((tmp_path / "shared").iterdir()) == []
