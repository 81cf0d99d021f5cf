from random import Random

import pytest

from kanhu_rules import Hypothesis, Reading
from kanhu_rules.cards import MYRIAD_MYRIAD, CardSet
from kanhu_rules.douhu import Deal
from kanhu_rules.study import Trial, best_play_effect, simulate
from kanhu_rules.study.cases import rival_readings
from kanhu_rules.study.simulating.controls import Pairing
from kanhu_rules.study.simulating.trials import Changes

EDITION = Reading()


def watched(option, game="douhu", players=2, number=0):
    """The cards and the reading of each hand that is played for one deal, the control's last."""
    calls = []

    def play(dealt, reading, luck):
        calls.append((dealt, reading))
        return Trial((0,) * players)

    pairing = Pairing(game, players, *rival_readings(*option.split("=")))
    return pairing.sums(play, 5, number).disturbances, calls


@pytest.mark.parametrize(
    ("game", "option", "expected"),
    [
        ("douhu", "follow-suit=required", ""),
        ("douhu", "singles=by-numeral", ""),
        ("douhu", "vanguard=none", "turned-up"),
        ("douhu", "vanguard=a-one", "turned-up"),
        ("douhu", "vanguard=from-aside", "camp-card"),
        ("douhu", "vanguard=exchanged", "camp-card"),
        ("douhu", "vanguard=picks-leader", "lead camp-card"),
        ("douhu", "cash-order=natural", "mirrored"),
        ("chewu", "third-card=either-side", ""),
        ("chewu", "pack=half-cash", "replaced"),
        ("chewu", "half-cash-value=zero", "replaced"),
        ("chewu", "arrangement=dealt", "reordered"),
        ("chesan", "arrangement=dealt", ""),
        ("chesan", "chesan-pack=as-draw-five", "replaced"),
    ],
)
def test_a_control_disturbs_what_the_option_does_and_alters_no_rule(game, option, expected):
    disturbances, (first, second, *control) = watched(option, game)
    assert disturbances == tuple(expected.split())
    usual = second if expected == "reordered" else first
    assert all(reading == usual[1] for _, reading in control)


def test_another_of_the_leaders_cards_is_turned_up():
    _, ((dealt, _), _, (again, _)) = watched("vanguard=none")
    assert again.hands == dealt.hands
    assert again.vanguard in dealt.hands[0] - dealt.vanguard


def test_the_leader_takes_the_same_card_from_the_camp_and_keeps_thirteen():
    _, ((dealt, _), (rival, _), (again, _)) = watched("vanguard=from-aside")
    assert again.hands[0] - dealt.hands[0] == CardSet(rival.vanguard) == CardSet(again.vanguard)
    assert (len(again.hands[0]), again.hands[1]) == (13, dealt.hands[1])


@pytest.mark.parametrize("players", [2, 3])
def test_the_hand_that_the_vanguard_picks_leads_in_the_control_and_keeps_its_score(players):
    def play(dealt, reading, luck):
        """The leader wins."""
        picked = (dealt.vanguard.numeral or 1) - 1 if reading != EDITION else 0
        seat = picked % players
        if luck.startswith("again"):
            led.append(dealt.hands[0])
        return Trial(tuple(int(each == seat) for each in range(players)), leader=seat)

    pairing = Pairing("douhu", players, EDITION, Reading({"vanguard": "picks-leader"}))
    for number in range(8):
        led = []
        _, after, sums = pairing.trials(play, 0, number)
        hands = Deal.random(players, seed=Random(f"deal 0 {number}"), reading=EDITION).hands
        assert len(led[0] & hands[after.leader]) == len(led[0]) - 1
        assert sums.control == sums.effect
        assert (sums.effect.winner, sums.effect.advantage) == (after.leader > 0, 0)


def test_the_cash_are_dealt_in_mirror_image():
    _, ((dealt, _), _, (again, _)) = watched("cash-order=natural")
    cash = CardSet("一二三四五六七八九錢")
    for ours, theirs in zip(dealt.hands, again.hands, strict=True):
        assert ours - cash == theirs - cash
        assert {10 - card.numeral for card in ours & cash} == {c.numeral for c in theirs & cash}


def test_only_the_card_that_leaves_the_pack_is_replaced():
    held = []
    for number in range(6):
        _, ((dealt, _), _, (again, _)) = watched("pack=half-cash", "chewu", 3, number)
        ours, theirs = sum(dealt, ()), sum(again, ())
        held.append(MYRIAD_MYRIAD in ours)
        assert [a for a, b in zip(ours, theirs, strict=True) if a != b] == [MYRIAD_MYRIAD] * held[
            -1
        ]
        assert len(set(theirs)) == 15
    assert any(held)


def test_a_reading_with_no_vanguard_leaves_the_control_to_the_other():
    none = Reading({"vanguard": "none"})
    forth, back = (
        simulate(*pair, deals=6, workers=1) for pair in ((EDITION, none), (none, EDITION))
    )
    assert forth.control == back.control


def test_a_hypothesis_is_given_the_control_that_fits_it(tmp_path):
    (tmp_path / "second.py").write_text(
        "from kanhu_rules import replaces\n\n"
        '@replaces("douhu.first_leader")\ndef second():\n    return 1\n'
    )
    second = EDITION.with_rules(Hypothesis.load(tmp_path / "second.py"))
    rows = []
    run = simulate(EDITION, second, deals=4, workers=1, each_deal=rows.append)
    assert "lead" in run.control.disturbances
    assert (
        run.advantage.second.value == sum(r.second.scores[1] - r.second.scores[0] for r in rows) / 4
    )


def test_a_tie_made_or_broken_is_no_reversal():
    won, tied, lost = Trial((2, 1)), Trial((1, 1)), Trial((0, 3))
    assert Changes.between(won, tied)[1:5] == (1, 0, 1, -1)
    assert Changes.between(won, lost)[1:5] == (1, 1, 1, -4)


def test_players_who_choose_by_chance_differ_with_no_rule_changed():
    run = simulate(EDITION, EDITION, player="random", deals=20, workers=1)
    assert run.winner_changes.value == 0 < run.control.winner_changes.value


@pytest.mark.slow
def test_best_play_of_the_same_cards_never_differs():
    found = best_play_effect(EDITION, Reading({"follow-suit": "required"}), deals=5, workers=1)
    assert found.control.result_changes.value == 0 < found.result_changes.value
