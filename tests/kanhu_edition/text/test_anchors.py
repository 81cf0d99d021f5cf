"""Every claim and crux is tied to its words, and the words lead back to it."""

import tomllib

import pytest

from kanhu_edition.text import Span, TextError, load_edition, resting_on
from tests.support import ROOT

EDITION = load_edition()
DEAL = "claims/douhu-deal.toml"


def at(passage, words):
    start = EDITION.passages[passage].hant.index(words)
    return Span(passage, start, start + len(words))


def reloaded(texts, file, old, new):
    text = (texts / file).read_text(encoding="utf-8")
    assert old in text
    (texts / file).write_text(text.replace(old, new, 1), encoding="utf-8")
    return load_edition(texts)


def test_nothing_in_the_edition_is_left_to_rest_on_whole_passages():
    def read(folder):
        paths = (ROOT / "texts" / folder).glob("*.toml")
        return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}

    claims = {c["id"]: c for file in read("claims").values() for c in file["claim"]}
    entries = {id: claim for id, claim in claims.items() if claim.get("passages")} | read("cruxes")
    assert [id for id, e in entries.items() if not (e.get("words") or e.get("rests_on"))] == []


def test_words_lead_to_their_own_rules_and_not_to_those_of_their_neighbours():
    assert resting_on(EDITION, at("douhu.7", "十三章")).claims == ("deal-for-two",)
    assert resting_on(EDITION, at("douhu.7", "九章")).claims == ("deal-for-three",)
    wealth = resting_on(EDITION, at("douhu.32", "空湯合九之冨"))
    assert wealth.cruxes == ("fu-cards",)
    assert "wealth-earns-eight" in wealth.claims
    assert "hero-earns-nine" not in wealth.claims


def test_words_lead_to_their_notes_entries_and_terms():
    found = resting_on(EDITION, at("douhu.13", "夭豹"))
    assert [EDITION.notes[id][0].id for id in found.notes] == ["douhu.13"] * len(found.notes)
    assert found.apparatus == ("douhu.13.a1",)
    assert found.terms == ("term.yaobao",)
    assert not any(resting_on(EDITION, at("douhu.7", "；")))


def test_context_picks_out_one_of_several_and_is_not_itself_quoted():
    claim = EDITION.claims["vanguard-enters-a-run-or-leopard"]
    assert claim.words == ("進而爲順", "爲豹")
    start = EDITION.passages["douhu.19"].hant.index("豹而勝者，") + 5
    assert Span("douhu.19", start, start + 4) in EDITION.claims["bo-capture-earns-four"].spans


def test_only_a_stated_claim_has_words_though_a_convention_rests_on_some():
    claim = EDITION.claims["no-other-table"]
    assert (claim.words, [*map(EDITION.words_at, claim.spans)]) == ((), ["二人角", "三人角"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        (DEAL, '["二人角", ', '["四人角", ', "「四人角」 is not in the edited text of douhu.7"),
        (DEAL, '["二人角", ', '["人角", ', "「人角」 occurs 2 times in douhu.7"),
        (DEAL, '["二人角", ', '["二人[，]", ', "is not in the edited text"),
        ("cruxes/raid.toml", "或有時而劫營", "劫", "「劫」 occurs 2 times in douhu.7, douhu.17"),
    ],
)
def test_loading_refuses_words_that_are_absent_or_ambiguous(own_texts, file, old, new, fault):
    with pytest.raises(TextError, match=rf"{file}:\d+: .*{fault}"):
        reloaded(own_texts, file, old, new)


@pytest.mark.slow
def test_a_claim_that_names_no_words_rests_on_all_of_its_passages(own_texts):
    edition = reloaded(own_texts, DEAL, 'rests_on = ["二人角", "三人角"]', "")
    (span,) = edition.claims["no-other-table"].spans
    assert edition.words_at(span) + "。" == edition.passages["douhu.7"].hant
