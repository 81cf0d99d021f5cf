import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from kanhu_edition.text import Prose, Term, concordance, term_spans
from kanhu_edition.text.words import cut, proposed_words


@pytest.fixture
def unglossed(edition):
    return replace(edition, passages={i: replace(p, words=()) for i, p in edition.passages.items()})


@pytest.fixture
def linked(unglossed):
    """The terms that jieba finds in a passage under a made-up glossary."""

    def find(id, *entries):
        passage = unglossed.passages[id]
        terms = [Term(hant, hant, "", "", (), Prose("", ""), passage.origin) for hant, _ in entries]
        terms = [replace(term, **more) for term, (_, more) in zip(terms, entries, strict=True)]
        trial = replace(unglossed, terms={term.id: term for term in terms})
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


def test_a_cards_name_is_one_word_and_its_suit_a_term(edition):
    passage = edition.passages["douhu.22"]
    assert (2, 4) in cut(edition, passage)
    assert term_spans(edition, passage)[0] == (3, 4, "wan")


def test_a_proposal_is_the_whole_passage_and_borrows_from_the_other_chapters(edition, bare):
    text = "萬曆間，於蘇州得八葉。"
    passage = replace(edition.passages["douhu.1"], id="new.1", hant=text, words=())
    passage = replace(passage, hans="万历间，于苏州得八叶。")
    trial = replace(edition, passages={**edition.passages, "new.1": passage})
    words = {word.text: (word.pinyin, word.gloss) for word in proposed_words(trial, passage)}
    assert "".join(words) == bare(text)
    assert (words["萬曆"], words["蘇州"]) == (("Wànlì", "Wanli reign"), ("", ""))
    assert [span.term for span in term_spans(trial, passage)] == ["ye"]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_with_nothing_known_the_words_are_those_of_jiebas_whole_dictionary(unglossed, tmp_path):
    import jieba

    whole = jieba.Tokenizer()
    whole.tmp_dir = tmp_path
    for passage in unglossed.passages.values():
        expected = whole.tokenize(passage.hans, HMM=False)
        spans = [(start, end) for word, start, end in expected if word.isalpha()]
        assert cut(replace(unglossed, terms={}), passage) == spans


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
        "import sys; from kanhu_edition.text import concordance, load_edition, words\n"
        "edition = load_edition(); concordance(edition); print('jieba' in sys.modules)\n"
        "words.proposed_cut(edition, edition.passages['douhu.2']); print('jieba' in sys.modules)"
    )
    command = [sys.executable, "-W", "default", "-c", script]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (run.stdout.split(), run.stderr) == (["False", "True"], "")
    assert list(tmp_path.iterdir()) == []
