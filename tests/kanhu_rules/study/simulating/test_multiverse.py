"""The analysis, on made-up readings whose true figures are known; and the sampling."""

from random import Random

import pytest

from kanhu_edition.paths import SOURCE
from kanhu_rules import CRUXES, Hypothesis, KanhuError, Reading
from kanhu_rules.study import Multiverse, simulate
from kanhu_rules.study.inference import ReadingSet
from kanhu_rules.study.simulating.controls import Sums
from kanhu_rules.study.simulating.multiverse import sampled_pair
from kanhu_rules.study.simulating.trials import Changes

EDITION, EVERY = Reading(), ReadingSet.every("douhu")


def made_up(chance, readings=120, seed=0):
    """A deal changes its winner, and the margin by 4, with the chance that its reading gives."""
    luck, taken, sums = Random(seed), [], []
    for _ in range(readings):
        taken.append({crux: luck.choice(CRUXES[crux].options) for crux in EVERY.cruxes})
        share = chance(taken[-1], luck)
        hits = sum(luck.random() < share for _ in range(10))
        sums.append(
            Sums(Changes(10, hits, 0, hits, 4 * hits, 16 * hits), Changes(10, *[0] * 5), ())
        )
    return Multiverse.of(sums, taken, (), 2)


def holds(estimate, value):
    return estimate.low <= value <= estimate.high


def test_the_luck_of_the_deals_is_no_spread():
    # The shares of ten deals scatter by 14 points, though every reading has the same chance.
    found = made_up(lambda options, luck: 0.3, 1000).winner_changes
    assert holds(found.mean, 0.3)
    assert found.spread.low == 0
    assert found.spread.high < 0.06


def test_a_true_spread_is_recovered_with_its_cause():
    found = made_up(lambda options, luck: 0.05 if options["cannot-beat"] == "pass" else 0.35, 400)
    for figure, scale in ((found.winner_changes, 1), (found.advantage, 4)):
        (cause,) = figure.dependences
        assert cause.setting == "cannot-beat=pass"
        assert cause.taking.value == pytest.approx(0.05 * scale, abs=0.02 * scale)
        assert cause.otherwise.value == pytest.approx(0.35 * scale, abs=0.03 * scale)
        assert holds(figure.spread, 0.15 * scale)
        assert figure.unexplained.low == 0


@pytest.mark.slow
@pytest.mark.parametrize("shares", [(0.1, 0.3), (0,) * 19 + (0.8,)], ids=["even", "skewed"])
def test_looking_at_many_options_finds_none_where_none_matters(shares):
    runs = [made_up(lambda options, luck: luck.choice(shares), seed=seed) for seed in range(80)]
    assert sum(bool(run.winner_changes.dependences) for run in runs) <= 1
    # The interval must allow for the readings' own scatter, and not only for that of the deals.
    assert sum(holds(run.winner_changes.mean, sum(shares) / len(shares)) for run in runs) >= 70


def test_what_the_readings_set_is_held_and_the_rest_is_sampled():
    rules = [Hypothesis.load(SOURCE / "hypotheses/pairs.py")]
    first = Reading({"set-source": "dealt"})
    second = Reading({**first, "reuse": "allowed", "reward.hu": 9}, rules=rules)
    pairs = [sampled_pair(first, second, EVERY, 0, number)[1:] for number in range(12)]
    for one, other in pairs:
        assert set(one.differences(other)) == {"reuse", "reward.hu", "rules"}
        assert one["set-source"] == "dealt"
    assert {one["singles"] for one, _ in pairs} == set(CRUXES["singles"].options)


def test_no_sampled_option_takes_a_reading_out_of_the_set():
    allowed = ~EVERY.taking({"bonus": "double", "cannot-beat": "pass"})
    for number in range(12):
        _, _, other = sampled_pair(EDITION, Reading({"cannot-beat": "pass"}), allowed, 0, number)
        assert other["bonus"] == "plus-one"


@pytest.mark.slow
def test_a_comparison_finds_the_crux_that_it_needs():
    # Who wins a tie matters most where hands rank by points alone, and so are often level.
    across = ReadingSet.every("chesan").taking({"chesan-ranking": ["full", "points"]})
    second = Reading({"chesan-ties": "banker-wins"})
    found = simulate(EDITION, second, game="chesan", deals=795, across=across, workers=2).multiverse
    assert (found.readings, found.deals, found.held) == (80, 800, ("chesan-ties",))
    assert [each.setting for each in found.winner_changes.dependences] == ["chesan-ranking=points"]


def test_too_few_deals_for_a_spread_are_refused():
    with pytest.raises(KanhuError, match="deals must be a whole number from 200"):
        simulate(EDITION, EDITION, deals=50, across=EVERY)
