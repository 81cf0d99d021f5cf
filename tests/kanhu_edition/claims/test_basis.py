"""What Pan states is kept apart from what the edition infers."""

import json
import re
import tomllib
from dataclasses import replace

import pytest

from kanhu_edition.claims import audit, departures, quotations
from kanhu_edition.claims.judging import gravest_first
from kanhu_edition.text import TextError, check_edition, load_edition
from kanhu_rules import CRUXES, Reading
from kanhu_rules.cruxes import REWARDS, SETS, STAKES
from kanhu_rules.games import games_touched
from tests.support import ROOT, run_kanhu

# Each option that goes against the text when taken alone, with words that it contradicts.
CONTRARY = {
    "fu-cards=thousand-and-nines": "空湯合九之冨",
    "vanguard=none": "先鋒無避",
    "bonus=double": "加賞一章",
    "half-cash-value=zero": "共二十九副",
    "half-cash-value=flower": "一文錢打半文錢",
    "size=total": "一文錢打半文錢",
    "six-cards=miswritten": "人拈六葉",
    "flower=one": "亦可作無點",
    "flower=zero": "花作一點",
    "two-flowers=alike": "花花八",
    "shaojun-stake=yanzhou": "以六賞爲當",
    "shaojun-stake=xie": "以六賞爲當",
    "netting=inverted": "不劈倒",
}


@pytest.fixture(scope="module")
def edition():
    return load_edition()


@pytest.fixture(scope="module")
def stated(edition):
    return replace(edition, claims={i: c for i, c in edition.claims.items() if c.basis == "stated"})


def broken(edition, code):
    found = gravest_first(edition.claims.values(), Reading.parse(code))
    return (id for id, each in found if each.verdict == "fails")


@pytest.fixture(scope="module")
def audited(edition):
    return audit(edition)


def test_no_claim_is_left_to_the_default_basis():
    for path in (ROOT / "texts" / "claims").glob("*.toml"):
        claims = tomllib.loads(path.read_text(encoding="utf-8"))["claim"]
        assert [claim["id"] for claim in claims if "basis" not in claim] == []


@pytest.mark.slow
def test_only_an_option_that_goes_against_the_words_contradicts_pan(edition, audited):
    contradicted = {}
    for option in (f"{crux.id}={rival}" for crux in CRUXES.values() for rival in crux.rivals):
        if claims := departures(edition, audited.broken_by(option)).get("stated"):
            contradicted[option] = " ".join(words for claim in claims for words in claim.words)
    assert contradicted.keys() == CONTRARY.keys()
    assert [option for option, words in CONTRARY.items() if words not in contradicted[option]] == []


@pytest.mark.parametrize(
    ("option", "basis"),
    [
        ("cash-order=natural", "inferred"),
        ("set-source=won", "inferred"),
        ("stakes=proposed", "inferred"),
        ("next-lead=rotate", "convention"),
        ("circuits=several", "convention"),
        ("bao-over-run=any-run", "convention"),
        ("ties=banker", "convention"),
    ],
)
def test_an_option_is_charged_with_no_more_than_it_does(edition, audited, option, basis):
    assert next(iter(departures(edition, audited.broken_by(option)))) == basis


@pytest.mark.slow
@pytest.mark.parametrize(
    "setting",
    [
        *(f"reward.{name}=77" for name in REWARDS),
        *(f"stake.{name}=77" for name in STAKES),
        *(f"cards.{name}=2m.4s.6c" for name in SETS),
    ],
)
def test_every_figure_and_set_that_a_reader_can_change_is_stated(stated, setting):
    games = games_touched(setting.partition("=")[0])
    touched = {id: claim for id, claim in stated.claims.items() if claim.game in games}
    assert any(broken(replace(stated, claims=touched), f"e2+{setting}"))


@pytest.mark.slow
def test_a_changed_figure_contradicts_only_the_words_that_give_it(stated):
    assert [*broken(stated, "e2+reward.fu=10")] == [
        "nine-rules-pay-their-ordinals",
        "wealth-earns-eight",
    ]
    assert [*broken(stated, "e2+stake.wuyi=60")] == ["five-ones-pays-fifty"]


def test_every_sum_in_a_rule_is_quoted_by_a_stated_claim(edition, stated):
    sums = re.compile("賞[一二三四五六七八九]章|[一二兩三四五六七八九十]+[注賞]")
    unquoted = {
        (passage.id, figure)
        for passage in edition.passages.values()
        for figure in sums.findall(passage.hant)
        if not any(
            figure in words
            for claim in stated.claims.values()
            for words in claim.words
            if passage.id in claim.passages
        )
    }
    assert unquoted == {("chewu.26", "一注")}  # It ends a corrupt sentence.


def test_every_intelligible_rule_has_a_stated_claim(edition, stated):
    rules = {id for id, passage in edition.passages.items() if passage.states_rule}
    claimed = {passage for claim in stated.claims.values() for passage in claim.passages}
    assert rules - claimed == {"chewu.23"}  # No sense of its 二九 is sure.


def test_words_are_quoted_with_their_passages_in_the_readers_script(edition):
    wealth = edition.claims["wealth-earns-eight"]
    assert quotations(edition, wealth, "en")[-1] == ("空湯合九之冨", "douhu.32")
    assert quotations(edition, wealth, "zh-Hans")[-1] == ("空汤合九之富", "douhu.32")
    assert quotations(edition, edition.claims["winner-leads-next"], "en") == ()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("各得十三章", "各得十二章", "各得十二章.* is not in the edited text of douhu.7"),
        ('words = ["二人角，各得十三章，守營者四"]', "", "deal-for-two must quote"),
        ('basis = "stated"', 'basis = "inferred"', "pack-of-thirty must quote"),
        ('basis = "stated"', 'basis = "certain"', "not one of stated, inferred, convention"),
    ],
)
def test_a_stated_claim_must_quote_the_text(own_texts, old, new, fault):
    path = own_texts / "claims" / "douhu-deal.toml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(TextError, match=rf"douhu-deal.toml:\d+: .*{fault}"):
        check_edition(load_edition(own_texts))


@pytest.mark.slow
def test_the_command_tells_the_three_kinds_apart(capsys):
    arguments = ("claims", "--broken", "--reading", "e2+bonus=double+next-lead=rotate")
    _, out, _ = run_kanhu(capsys, *arguments)
    _, pan, inference, convention, _ = out.split("\n\n")
    assert pan.startswith("Contradicts Pan:\n")
    assert "「駁能制夭豹者，亦加賞一章」 (douhu.21)" in pan
    assert inference.startswith("Gives up an inference of this edition:\nhalf-leopard-capture")
    assert convention.startswith("Changes a convention:\nwinner-leads-next")
    _, out, _ = run_kanhu(capsys, *arguments, "--json")
    bases = {claim["id"]: claim["basis"] for claim in json.loads(out)["result"]}
    assert (bases["bo-earns-one-more"], bases["winner-leads-next"]) == ("stated", "convention")


def test_one_claim_in_full_says_what_breaking_it_means(capsys):
    arguments = ("claims", "wealth-earns-eight", "--set", "reward.fu=10", "--lang", "zh-Hans")
    _, out, _ = run_kanhu(capsys, *arguments)
    assert "“空汤合九之富”（douhu.32）" in out
    assert "可见这个读法与原文" in out


@pytest.mark.slow
def test_compare_tells_them_apart_for_programs_too(capsys):
    arguments = ("compare", "e2+reward.fu=10+next-lead=rotate", "--deals", "0")
    _, out, _ = run_kanhu(capsys, *arguments, "--json")
    assert json.loads(out)["result"]["departures"] == {
        "stated": ["nine-rules-pay-their-ordinals", "wealth-earns-eight"],
        "convention": ["winner-leads-next"],
    }
    _, out, _ = run_kanhu(capsys, *arguments, "--csv")
    assert "claim,winner-leads-next,holds,fails,changes a convention" in out
    assert "claim,wealth-earns-eight,holds,fails,contradicts Pan 「三路之首爲冨" in out
