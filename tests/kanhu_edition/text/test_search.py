import tomllib

import pytest

from kanhu_edition.text import LANGUAGES, search
from kanhu_edition.text.scripts import fold


def found(edition, query, kind="passage", lang="en"):
    return [hit.id for hit in search(edition, query, lang) if hit.kind == kind]


@pytest.mark.slow
@pytest.mark.parametrize("layer", ["hant", "hans", "copy"])
def test_every_short_string_finds_the_passages_that_hold_it_and_no_other(edition, bare, layer):
    passages = edition.passages.values()
    texts = {p.id: fold(f"{bare(p.hant)}|{bare(p.copy)}") for p in passages}
    strings = {
        text[at : at + size]
        for text in (bare(getattr(passage, layer)) for passage in passages)
        for size in (1, 2, 3, 4)
        for at in range(len(text))
    }
    if layer == "copy":
        edited = bare("".join(passage.hant for passage in passages))
        strings = {string for string in strings if string not in edited}
    assert len(strings) > 100
    for string in strings:
        folded = fold(string)
        expected = {id for id, text in texts.items() if folded in text}
        assert set(found(edition, string)) == expected, string


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("query", ["鬥虎", "斗虎", "鬭虎", "鬬虎", " 「鬥、虎」 "])
def test_scripts_and_variant_graphs_are_one(edition, query, lang):
    assert sorted(found(edition, query, lang=lang)) == ["douhu.1", "douhu.5", "douhu.6"]


@pytest.mark.parametrize(
    ("query", "id", "match"),
    [
        ("丘\u2ea0", "douhu.18", "丘民"),
        ("搏\u2ec1", "douhu.4", "搏虎"),
        ("\u2ef0女", "douhu.3", "龍女"),  # The radical is Simplified.
        ("穷于\u31d0", "douhu.16", "窮於一"),
    ],
)
def test_a_radical_is_read_as_its_ideograph(edition, query, id, match):
    hits = search(edition, query)
    assert [(hit.id, hit.match) for hit in hits if hit.kind == "passage"] == [(id, match)]


def test_a_radical_that_the_book_lacks_is_not_dropped_from_the_query(edition):
    assert search(edition, "丘\u2ef1") == ()


def test_a_whole_passage_finds_itself_in_any_layer(edition):
    for passage in edition.passages.values():
        for text in (passage.hant, passage.hans, passage.copy):
            assert passage.id in found(edition, text)


def test_an_error_of_the_copy_text_finds_its_passage_and_says_so(edition):
    hits = [hit for hit in search(edition, "天豹", "zh-Hans") if hit.kind == "passage"]
    assert [(hit.id, hit.match, hit.in_copy_text) for hit in hits] == [
        ("douhu.21", "天豹", True),
        ("douhu.38", "天豹", True),
    ]


def test_a_hit_shows_its_context_and_leads_to_the_passage(edition):
    hit = search(edition, "亦作𤢶赏四", "zh-Hans")[0]
    assert (hit.match, hit.address) == ("亦作𤢶），赏四", "text/douhu.html#douhu-25")
    assert hit.before + hit.match + hit.after == edition.passages["douhu.25"].hans


def test_a_whole_word_ranks_above_a_part_of_one(edition):
    # 穿 is a word once in douhu.17, and a part of two longer words in douhu.24.
    assert found(edition, "穿")[0] == "douhu.17"


@pytest.mark.parametrize(
    ("query", "passages"),
    [("無幸焉。惟千可統", ["douhu.11", "douhu.12"]), ("空湯 九索", ["douhu.27"]), ("焉惟千", [])],
)
def test_a_query_that_no_passage_holds_whole_is_marked_as_partial(edition, query, passages):
    assert found(edition, query) == []
    assert found(edition, query, "partial") == passages


@pytest.mark.parametrize(
    "query", ["qiantong", "Qiāntǒng", "qian tong", "qian1tong3", "ｑｉａｎｔｏｎｇ"]
)
def test_pinyin_finds_the_term_and_what_discusses_it(edition, query):
    hits = search(edition, query)
    assert hits[0].id == "term.qiantong"
    assert {"note", "claim"} <= {hit.kind for hit in hits}
    assert "passage" not in {hit.kind for hit in hits}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_english_finds_terms_notes_claims_and_translations(edition, lang):
    hits = search(edition, "young LEOPARD", lang)
    assert hits[0].id == "term.yaobao"
    assert {"note", "claim", "translation"} <= {hit.kind for hit in hits}
    assert "douhu.24" in found(edition, "pangol", "translation", lang)
    assert search(edition, "angolin", lang) == ()


@pytest.mark.parametrize("query", ["", " ", "。", "鯨鯨", ".*", "[(", "\ud800", "虎" * 5000])
def test_a_query_with_nothing_to_find_finds_nothing(edition, query):
    assert search(edition, query) == ()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("query", ["Shuofu", "說郛續", "说郛续", "Tao Ting"])
def test_the_bibliography_is_searched(edition, query, lang):
    hits = [(hit.kind, hit.address) for hit in search(edition, query, lang)]
    assert ("work", "bibliography.html#work-shuofu-xu") in hits


@pytest.mark.parametrize("query", ["yaobao", "夭豹"])
def test_a_term_is_shown_with_its_definition_in_the_readers_language(edition, query):
    hit = search(edition, query, "en")[0]
    assert (hit.id, hit.lang) == ("term.yaobao", "en")
    assert hit.after.startswith("The Thousand, the One of Strings")


@pytest.mark.slow
def test_every_id_finds_what_it_names_before_all_but_a_headword(edition):
    for id in ["edition", *edition.kinds]:
        hits = [hit.id for hit in search(edition, id) if hit.kind != "term" or hit.id == id]
        assert hits[0] == id


def test_a_part_of_an_id_does_not_find_every_note(edition):
    assert len(found(edition, "note", "note")) < len(edition.notes) / 4


@pytest.mark.parametrize("query", ["zhī bǐ zhī jǐ", "zhibizhiji", "Zhi1 bi3 zhi1 ji3"])
def test_pinyin_finds_pans_words_with_or_without_tones(edition, query):
    hits = [(hit.id, hit.match) for hit in search(edition, query) if hit.kind == "sound"]
    assert hits == [("douhu.34", "知彼知己")]


def test_pinyin_matches_whole_syllables_as_they_are_read_in_that_place(edition):
    assert found(edition, "shài", "sound") == ["chewu.17", "chewu.19"]
    assert found(edition, "sha", "sound") == found(edition, "hibizhi", "sound") == []
    assert "douhu.2" in found(edition, "nv'er", "sound")


@pytest.mark.parametrize(("lang", "word"), [("en", "類推"), ("zh-Hans", "类推")])
def test_a_gloss_finds_its_word(edition, lang, word):
    [hit] = [hit for hit in search(edition, "by analog", lang) if hit.kind == "gloss"]
    assert (hit.id, hit.match) == ("chewu.8", "by analog")
    assert hit.before.startswith(f"{word} lèituī: ")
    assert found(edition, "leitui", "gloss", lang) == []


@pytest.mark.parametrize(
    ("query", "place"),
    [
        *(
            (name, "yezipu.html#yezipu-outlaws")
            for name in ("水浒传", "Shuihu zhuan", "shuihuzhuan")
        ),
        ("Outlaws of the Marsh", "yezipu.html#yezipu-outlaws"),
        *((name, "introduction.html#introduction-book") for name in ("yezipu", "Ye Zi Pu")),
        ("Yeh-tzu p’u", "introduction.html#introduction-book"),
        ("yezipu catalogue", "introduction.html#introduction-book"),
        *((name, "introduction.html#introduction-pan") for name in ("P'an Chih-heng", "Nanking")),
        *((name, "neighbours.html#neighbours-feng") for name in ("Feng Meng-long", "龙子犹")),
        ("Ma Tiao", "neighbours.html#neighbours-madiao"),
        ("Qing bai lei chao", "bibliography.html#work-qingbai-leichao"),
        ("Taoan mengyi", "bibliography.html#work-taoan-mengyi"),
        *((name, "bibliography.html#work-zhouyi") for name in ("易经", "I Ching")),
    ],
)
def test_a_name_is_found_as_a_historian_would_type_it(edition, query, place):
    assert place in [hit.address for hit in search(edition, query)]


def test_only_pinyin_is_divided_afresh(edition):
    assert search(edition, "youngleopard") == ()


def test_every_row_of_other_names_leads_somewhere(edition):
    rows = tomllib.loads((edition.folder / "names.toml").read_text("utf-8"))["same"]
    assert [row for row in rows if not search(edition, row[-1])] == []
