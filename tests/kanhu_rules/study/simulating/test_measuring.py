"""Each quick measurement beside the slow and plain way of making it."""

from itertools import permutations
from random import Random
from statistics import NormalDist

import pytest

from kanhu_edition.claims.stored.effects import LEADING
from kanhu_rules import CRUXES, Reading
from kanhu_rules.cards import parse_cards
from kanhu_rules.chezhang import five, settle
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.state import start
from kanhu_rules.study import solve
from kanhu_rules.study.cases import rival_readings, rivals
from kanhu_rules.study.inference import ReadingSet
from kanhu_rules.study.simulating.estimates import (
    Skill,
    clustered_proportion,
    deals_wanted,
    proportion,
    skill_terms,
)
from kanhu_rules.study.simulating.layout_trials import competent_table, gains_by_policy
from kanhu_rules.study.simulating.margins import BestPlay
from kanhu_rules.study.simulating.trials import numbered_deal, trial
from kanhu_rules.study.solving.solver import Solver

EDITION = Reading()


def pairs(game):
    return [rival_readings(*rival) for rival in rivals() if CRUXES[rival[0]].game == game]


@pytest.mark.slow
def test_no_reading_borrows_a_margin_that_is_not_its_own():
    # Hands drawn from the cards that make groups meet the rare rules often.
    cards = parse_cards("千兵 空文 半文 一二三八九萬 一二三九索 一二三七八九錢")
    rivals = [EDITION, *(rival for _, rival in pairs("douhu"))]
    for number, sampled in enumerate(ReadingSet.every("douhu").sample(3) * 4):
        drawn = Random(number).sample(cards, 12)
        deal, exact, roughly = (
            Deal.of(drawn[:5], drawn[5:10], aside=drawn[10:]),
            BestPlay(),
            BestPlay(1),
        )
        for reading in [*rivals, sampled, *map(sampled.with_options, LEADING)]:
            first, second = solve(deal, reading=reading, compiled=True).scores
            assert exact(deal, reading).lead_of(0) == first - second
            assert roughly(deal, reading).lead_of(0) == (first > second) - (first < second)


@pytest.mark.parametrize("compiled", [False, True])
def test_a_value_within_bounds_leaves_the_solver_exact(compiled):
    rules = rulebook(EDITION)
    root, _ = start(rules, Deal.of("五萬 八萬", "七萬 二索"))
    solver = Solver(rules, root, compiled=compiled)
    assert [solver.value_within(root, *ends) for ends in ((-1, 1), (3, 5), (-9, 9))] == [1, 3, 2]
    assert solver.value(root) == 3 - 1


def test_tables_in_bulk_end_as_simulated_ones_do():
    readings = [rival for _, rival in pairs("chewu")]
    for number in range(0, 40, 2):
        # Each reading in turn, so that an arranger meets hands of a class that it knows.
        reading = readings[number % len(readings)]
        for each in (EDITION, reading):
            table = competent_table(numbered_deal("chewu", 3, 0, number, each), each)
            assert table.result == trial("chewu", ["competent"] * 3, 0, number, each).result


def test_the_layout_chosen_in_sight_of_the_other_is_the_best_of_all():
    mine, theirs = numbered_deal("chewu", 2, 0, 3, EDITION)
    opposed = five(theirs, reading=EDITION).best
    gains = [settle("chewu", h, opposed, reading=EDITION).balances[0] for h in permutations(mine)]
    found = gains_by_policy(EDITION, 0, 3)
    assert (found["drawn"], found["seen"]) == (gains[0], max(gains))


def test_skill_and_luck_are_recovered_from_made_up_margins():
    # The cards have a variance of 9, the play 4, the better player gains 1, and the leader 2.
    luck = Random(0)
    cards = [luck.gauss(2, 3) for _ in range(20_000)]
    found = Skill.of(skill_terms(c + 1 + luck.gauss(0, 2), c - 1 + luck.gauss(0, 2)) for c in cards)
    expected = {"edge": 1, "lead": 2, "deal_share": 9 / 14}
    for name, value in expected.items():
        assert getattr(found, name).value == pytest.approx(value, rel=0.03)
    assert found.deal_share.low < found.deal_share.value < found.deal_share.high
    assert found.hands.value == pytest.approx(NormalDist().inv_cdf(0.95) ** 2 * 13, abs=2.5)


def test_events_that_always_agree_count_as_one_a_deal():
    # Of 100 deals with five events each, 30 have all hits and 70 all misses.
    found = clustered_proportion(150, 350, 30 * 25, 0, 70 * 25)
    assert found.to_json() == proportion(30, 100).to_json()
    assert clustered_proportion(500, 0, 2500, 0, 0).to_json() == proportion(100, 100).to_json()


def test_a_sample_grows_until_its_interval_is_narrow():
    assert deals_wanted(0, 100, 0.02) == 400
    assert deals_wanted(200, 400, 0.02) == 2401  # 1.96² / 4 / 0.02²
    assert deals_wanted(1250, 2500, 0.02) == 2500
