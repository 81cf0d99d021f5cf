import pytest

from kanhu_edition.export import cite, describe, format_citation
from kanhu_edition.text import LANGUAGES, load_edition
from tests.support import result_of, run_kanhu


def test_a_passage_has_its_layers_apparatus_claims_cruxes_and_citation(capsys):
    about = result_of(capsys, "show", "Douhu-21")
    assert (about["id"], about["kind"]) == ("douhu.21", "passage")
    assert ("天豹" in about["copy"], "夭豹" in about["hant"]) == (True, True)
    assert ("Young Leopard" in about["en"], "加賞" in about["zh"]) == (True, True)
    assert [(entry["lemma"], entry["reading"]) for entry in about["apparatus"]] == [("夭", "天")]
    assert "bo-capture-earns-four" in [claim["id"] for claim in about["claims"]]
    assert "bonus" in [crux["id"] for crux in about["cruxes"]]
    assert about["citation"] == format_citation(cite("douhu.21"))


def test_an_apparatus_entry_is_shown_and_cited_under_its_own_id(capsys):
    about = result_of(capsys, "show", "douhu-21-a1")
    assert (about["id"], about["kind"], about["topic"]) == (
        "douhu.21.a1",
        "apparatus",
        "emendation",
    )
    assert (about["lemma"], about["reading"], about["passage"]) == ("夭", "天", "douhu.21")
    assert about["address"] == "text/douhu.html#douhu-21-a1"
    assert about.keys() >= result_of(capsys, "show", "douhu.21").keys()
    assert about["citation"].startswith(
        "Kanhu Edition. “Apparatus to Tiger Fight 鬭虎, entry douhu.21"
    )


@pytest.mark.parametrize("words", ["空湯合九之冨", "空汤合九之富", "「空湯，合九之富。」"])
def test_pans_words_give_their_place_and_what_rests_on_them(capsys, words):
    about = result_of(capsys, "show", words)
    (place,) = about["places"]
    assert (about["kind"], place["passage"], place["text"]) == ("words", "douhu.32", "空湯合九之冨")
    assert (place["notes"], place["cruxes"]) == (["note.joining-formula"], ["fu-cards"])
    assert "wealth-earns-eight" in [claim["id"] for claim in about["claims"]]
    printed = run_kanhu(capsys, "show", words)[1]
    assert ("，[空湯合九之冨]，" in printed, "[fu-cards]" in printed) == (True, True)


@pytest.mark.parametrize(
    ("words", "places"),
    [
        ("有制則否", [("douhu.22", "有制則否"), ("douhu.23", "有制則否")]),
        ("關虎", [("douhu.6", "鬭虎")]),
        ("者三始於", [("douhu.7", "者三"), ("douhu.8", "始於")]),
    ],
)
def test_words_are_found_wherever_either_layer_has_them(words, places):
    assert [(place["passage"], place["text"]) for place in describe(words)["places"]] == places


def test_words_that_pan_does_not_have_are_refused_as_words(capsys):
    status, _, message = run_kanhu(capsys, "show", "空湯合八")
    assert (status, "“空湯合八” is not in Pan's text" in message) == (2, True)


def test_an_entry_gives_the_passage_under_its_reading_and_says_whose_text_that_is_not(capsys):
    about = result_of(capsys, "show", "douhu.15.a3")
    assert about["swapped"]["text"].endswith("偏師以【攻】則覆矣。")
    assert about["swapped"]["translation"].endswith("force used for attack is overthrown.")
    printed = run_kanhu(capsys, "show", "douhu.15.a3")[1]
    assert ("Not the edition’s text" in printed, "changes no rule" in printed) == (True, True)
    assert result_of(capsys, "show", "chewu.27.a2")["implies"] == "netting=inverted"
    assert "†若【萬萬貫】不與" in result_of(capsys, "show", "chewu.26.a3")["swapped"]["text"]
    assert result_of(capsys, "show", "douhu.15.a1")["swapped"] is None


def test_every_id_is_described():
    edition = load_edition()
    for id, kind in edition.kinds.items():
        about = describe(id, edition=edition)
        assert (about["id"], about["kind"]) == (id, kind)
        assert kind == "work" or id in about["citation"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_kind_is_printed_with_what_it_says(capsys, lang):
    note = next(iter(load_edition().notes))
    for id, field in {
        "douhu.12": "translation",
        note: "body",
        "douhu.15.a3": "grounds",
        "bo-cannot-be-led": "example",
        "won-cards": "question",
        "won-cards=all": "summary",
        "term.qiantong": "definition",
        "work.erya": "comment",
        "edition": "notice",
    }.items():
        status, printed, _ = run_kanhu(capsys, "show", id, "--lang", lang)
        about = describe(id, lang=lang)
        assert (status, printed.splitlines()[0]) == (0, id)
        assert about[field].strip() in printed
        assert about["citation"] in printed


def test_a_crux_says_what_it_needs_and_what_the_reading_takes(capsys):
    printed = run_kanhu(capsys, "show", "won-cards", "--set", "won-cards=all")[1]
    assert "Matters only with: set-source=won\n" in printed
    assert "Your reading takes: all\n" in printed


def test_an_unknown_id_is_refused_with_the_nearest(capsys):
    status, printed, message = run_kanhu(capsys, "show", "term.qiantung")
    assert (status, printed, "term.qiantong" in message) == (2, "", True)
