"""The expected figures are worked out by hand from the rewards."""

from collections import Counter
from statistics import NormalDist, stdev

import pytest

from kanhu_rules import CardSet, KanhuError, Reading
from kanhu_rules.douhu import Deal, Game
from kanhu_rules.study import MAXIMS, MaximResult, measure_maxims
from kanhu_rules.study.simulating.maxims import Breaks, Sight, Tally, breaks, tallies

EDITION, PASS = Reading(), Reading({"cannot-beat": "pass"})
BOTH = pytest.mark.parametrize("best_play", [False, pytest.param(True, marks=pytest.mark.slow)])


@BOTH
@pytest.mark.parametrize(
    ("maxim", "hands", "vanguard", "gain"),
    [
        # The run wins 3–0; once it is split, 0–3.
        ("delay", ("一二三索", "三萬 九萬 九索"), None, 6),
        # The Five is safe, but its holder cannot know: 2–1 if it is led, and 0–2 if it waits.
        ("wait", ("五萬 二索", "三索 四索"), None, -3),
        ("wait-control", ("五索 二萬", "三萬 四萬"), None, -2),
        # The Six is better kept for the Five: 1–1, and not 1–2.
        ("small-gains", ("二萬 五萬", "一萬 六萬"), "二萬", 1),
        # The run that is saved is never led: 0–4, and not 1–3.
        ("great-plan", ("一索 八索 九索 九萬", "二三四索 一萬"), "一索", -2),
    ],
)
def test_a_maxim_in_a_small_deal(maxim, hands, vanguard, gain, best_play):
    (found,) = tallies(Deal.of(*hands, vanguard=vanguard), [maxim], EDITION, best_play=best_play)
    assert (found.occasions, found.never - found.always) == (1, gain)
    assert (found.right, found.wrong) == (gain > 0, gain < 0)


def test_a_low_run_is_weak_against_a_full_hand():
    deal = Deal.of("二四六八萬 一三五七九索 二七八九錢", "一三五七九萬 二四六八索 三四五六錢")
    sight = Sight(Game(deal, reading=EDITION).view())
    keeping, breaking = MAXIMS["path"].choice(sight)
    assert (len(keeping), breaking) == (13, [CardSet("七八九錢").mask])
    assert not MAXIMS["delay"].choice(sight)[0]


def test_a_trick_that_must_be_taken_leaves_nothing_to_decline():
    deal = Deal.of("二萬 五萬", "一萬 六萬", vanguard="二萬")
    forced = Reading({"must-beat": "required"})
    assert tallies(deal, ["small-gains"], forced, best_play=False) == [Tally()]


def test_no_turn_counts_for_two_cautions():
    met = Counter()
    for seed in range(30):
        game = Game(Deal.random(2, seed=seed, reading=PASS), reading=(EDITION, PASS)[seed % 2])
        while not game.is_over:
            sight = Sight(game.view())
            names = {name for name, maxim in MAXIMS.items() if all(maxim.choice(sight))}
            assert len(names - {"wait-control"}) <= 1
            met.update(names)
            game.push(CardSet.from_mask(sight.moves[0]))
    assert met.keys() == MAXIMS.keys()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hands", "vanguard", "reading", "expected"),
    [
        # Two Strings force a card from the Tiger, unless its holder may pass.
        (("九索 七索 四萬 二錢", "一索 一萬 九錢 六萬"), None, EDITION, Breaks(1, 1, 1, 0, 0)),
        (("九索 七索 四萬 二錢", "一索 一萬 九錢 六萬"), None, PASS, Breaks(1, 0, 0, 0, 0)),
        # To pass on the One is to lose every trick, so it draws a card from the run.
        (("一索 九萬 八萬", "二三四索"), "一索", PASS, Breaks(1, 1, 0, 0, 0)),
        (("六七八索", "三四五萬"), None, EDITION, Breaks(2, 1, 1, 0, 1)),
        # A run of five is one group, and a beaten one that is thrown whole is lost.
        (("三四五六七索", "一二三四五錢"), None, EDITION, Breaks(2, 0, 0, 1, 0)),
    ],
)
def test_what_breaks_a_group_in_best_play(hands, vanguard, reading, expected):
    assert breaks(Deal.of(*hands, vanguard=vanguard), reading, best_play=True) == expected


def test_the_turns_of_one_deal_are_one_observation():
    gains = [3, -1, 4, 0, 6]
    found = MaximResult.of(Tally(10, 0, 0, 10 * gain, 0).terms() for gain in gains).gain
    reach = NormalDist().inv_cdf(0.975) * stdev(gains) / len(gains) ** 0.5
    assert (found.value, found.high) == pytest.approx((2.4, 2.4 + reach))
    assert MaximResult.of([Tally(10, 0, 0, 30, 0).terms(), Tally().terms()]).gain is None


@pytest.mark.parametrize(
    ("names", "keywords", "message"),
    [
        (["patience"], {}, "no maxim “patience”"),
        ([], {"cards": 14}, "cards must be a whole number from 1 to 13"),
        ([], {"deals": 1}, "deals must be"),
    ],
)
def test_a_bad_request_for_maxims_names_its_fault(names, keywords, message):
    with pytest.raises(KanhuError, match=message):
        measure_maxims(*names, reading=EDITION, **keywords)
