import re

import pytest
from opencc import OpenCC

from kanhu_edition.text import (
    Prose,
    concordance,
    load_edition,
    localise,
    plain,
    to_simplified,
    wording,
)
from kanhu_edition.text.checks import all_prose
from kanhu_edition.text.scripts import (
    fold,
    han_offsets,
    han_only,
    shown_lemma,
    shown_reading,
    shown_variants,
)

# Characters of Pan's that have no common Simplified form, and so stand in both scripts.
RARE = set("咥嵎弇弣齾𤢶")


def is_common_simplified(graph):
    return bool(graph.encode("gb2312", "ignore"))


def test_the_simplified_text_has_no_traditional_or_variant_graph_left(edition):
    graphs = set(han_only("".join(passage.hans for passage in edition.passages.values())))
    assert {graph for graph in graphs if not is_common_simplified(graph)} == RARE
    assert to_simplified("".join(sorted(graphs - {"著"}))) == "".join(sorted(graphs - {"著"}))


def test_offsets_serve_both_scripts(edition):
    for passage in edition.passages.values():
        assert len(passage.hans) == len(passage.hant)
        assert han_offsets(passage.hans) == han_offsets(passage.hant)
        assert fold(han_only(passage.hans)) == fold(han_only(passage.hant))


@pytest.mark.parametrize("config", ["t2s", "t2tw", "t2hk"])
def test_a_readers_own_conversion_folds_like_the_text(edition, config):
    text = "".join(passage.hant for passage in edition.passages.values())
    assert fold(OpenCC(config).convert(text)) == fold(text)


def test_conversion_makes_no_graph_that_fonts_lack(edition):
    sources = [passage.hant for passage in edition.passages.values()]
    sources += [localise(prose, "zh-Hant") for prose in all_prose(edition)]
    made = {
        new
        for text in sources
        for old, new in zip(text, to_simplified(text), strict=True)
        if old != new
    }
    assert {graph for graph in made if not graph.encode("gbk", "ignore")} == set()


@pytest.mark.parametrize(
    ("hant", "hans"),
    [
        ("鬭葢冨槩逓攺愼衂乗", "斗盖富概递改慎衄乘"),
        ("空齾，亦作𤢶", "空齾，亦作𤢶"),
        ("乾爲天，乾隆，乾淨", "乾为天，乾隆，干净"),
        ("接著，著作，所著，而義著", "接着，著作，所著，而义著"),
        ("潘之恆原著，某某編著；王世貞著。", "潘之恒原著，某某编著；王世贞著。"),
        (
            "譯著、合著、撰著、專著、不著撰人、成效卓著",
            "译著、合著、撰著、专著、不著撰人、成效卓著",
        ),
        ("拿著《葉子譜》，意味著有了著落，用不著", "拿着《叶子谱》，意味着有了着落，用不着"),
        ("用得著，空著", "用得着，空着"),
        ("「他說『是』」，〈盡心〉，《讀〈盡心〉》", "“他说‘是’”，《尽心》，《读〈尽心〉》"),
        ("Bo 駁\n>>> 1", "Bo 驳\n>>> 1"),
    ],
)
def test_what_opencc_alone_gets_wrong(hant, hans):
    assert to_simplified(hant) == hans


@pytest.mark.parametrize("words", ["余觀", "亘史云", "只算", "咸大噪", "楊采萸", "大斗"])
def test_nothing_is_converted_towards_traditional(edited, words):
    assert words in edited


def test_folding_joins_forms_of_a_word_and_keeps_look_alikes_apart():
    for forms in ("鬥斗鬭鬬", "爲為为", "眞真", "衆眾众", "駁駮驳", "冨富", "恆恒", "\ufa67逸"):
        assert len(set(fold(forms))) == 1, forms
    assert len(set(fold("己已巳日曰天夭關鬭章張"))) == 11


def test_folding_twice_changes_nothing():
    folded = fold("".join(map(chr, range(0x3400, 0xA000))))
    assert fold(folded) == folded


def test_no_comment_quotes_two_spellings_that_simplified_makes_one(edition):
    """Such graphs are under discussion, and belong in the role kanhu:copy."""
    for passage in edition.passages.values():
        comments = [(e, e.grounds) for e in passage.apparatus] + [
            (n, n.body) for n in passage.notes
        ]
        for entry, prose in comments:
            quoted = set(re.findall(r"「(\w+)」", prose.zh))
            if f"{{kanhu:copy}}`{entry.lemma}`" not in prose.zh:
                quoted.add(entry.lemma)
            assert len(set(map(to_simplified, quoted))) == len(quoted), entry.id


def test_a_remark_on_the_shape_of_a_graph_keeps_that_graph(edition):
    of_shape = re.compile("形近|形似|字形|輪廓|[犬言偏]旁|從言|異體|[左右上下]半")
    for passage in edition.passages.values():
        comments = [(e, e.grounds) for e in passage.apparatus]
        for entry, prose in comments + [(note, note.body) for note in passage.notes]:
            for sentence in filter(of_shape.search, prose.zh.split("。")):
                graphs = "".join(re.findall(r"「(\w)」", sentence))
                assert to_simplified(graphs) == graphs, entry.id
    passage = edition.passages["douhu.18"]
    lemmas = {shown_lemma(edition, passage, note, "zh-Hans") for note in passage.notes}
    assert {"葢世", "莫之与京"} <= lemmas


def test_spellings_shown_side_by_side_differ_in_simplified(edition):
    pairs = {
        entry.id: (
            shown_lemma(edition, passage, entry, "zh-Hans"),
            shown_reading(edition, entry, "zh-Hans"),
        )
        for passage in edition.passages.values()
        for entry in passage.apparatus
    }
    assert [id for id, (lemma, reading) in pairs.items() if lemma == reading] == []
    assert pairs["douhu.1.a1"] == ("鬭虎", "鬬虎")
    assert pairs["douhu.29.a1"] == ("冨", "付")
    assert pairs["douhu.6.a1"] == ("鬭", "關")
    assert pairs["chewu.2.a2"] == ("圖", "閩")
    assert pairs["douhu.33.a1"] == ("趋", "超")
    assert pairs["douhu.29.a3"] == ("弣", "驸")
    for term in edition.terms.values():
        names = [to_simplified(term.hant), *shown_variants(edition, term, "zh-Hans")]
        assert len(set(names)) == len(names), term.id
    assert shown_variants(edition, edition.terms["fu"], "zh-Hans")[0] == "冨"


def test_an_edition_follows_its_own_scripts_file_as_it_changes(texts, edition):
    def simplified(edition):
        prose = plain(Prose("", "孟子"), "zh-Hans", edition)
        return edition.passages["douhu.4"].hans[:2], prose, wording("zh-Hans", edition.folder)

    file = texts / "scripts.toml"
    original = file.read_text("utf-8")
    # The sizes differ, since the two writes may fall within one tick of the file clock.
    for name, padding in (("孟轲", ""), ("亚圣", "\n")):
        own = f'[phrases]\n"孟子" = "{name}"\n"看虎" = "{name}"'
        file.write_text(original.replace("[phrases]", own + padding), "utf-8")
        passage, prose, words = simplified(load_edition(str(texts)))
        assert passage == prose == words["name.douhu"] == name
    passage, prose, words = simplified(edition)
    assert (passage, prose, words["name.douhu"]) == ("孟子", "孟子", "看虎")


def test_an_editions_own_folds_decide_its_concordance(texts, edition):
    file = texts / "scripts.toml"
    file.write_text(file.read_text("utf-8").replace("[folded]", '[folded]\n"豹" = "搏"'), "utf-8")
    # douhu.4 has the word 搏, and no Leopard.
    for book, count in ((edition, 0), (load_edition(texts), 1)):
        assert [found.passage for found in concordance(book)["bao"]].count("douhu.4") == count


def test_a_folder_without_scripts_or_wording_takes_the_installed_ones(texts, edition):
    (texts / "scripts.toml").unlink()
    (texts / "wording" / "douhu.toml").unlink()
    assert load_edition(texts).passages["douhu.1"].hans == edition.passages["douhu.1"].hans
    assert wording("zh-Hans", texts)["name.qiantong"] == "千统"
