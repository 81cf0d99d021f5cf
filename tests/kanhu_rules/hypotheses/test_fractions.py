"""Cards that count a fraction of a point."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest

from kanhu_edition.text import wording
from kanhu_rules import Hypothesis, HypothesisError, InvalidFileError, Reading, chezhang
from kanhu_rules.chezhang import five, market, settle, three
from kanhu_rules.fields import read_count
from kanhu_rules.study import odds
from tests.random_hypotheses import hypothesis_of
from tests.support import ROOT

EDITION = Reading.named("edition")
HALF = EDITION.with_rules(Hypothesis.load(ROOT / "source/hypotheses/half-a-point.py"))


def under(*rows):
    return EDITION.with_rules(hypothesis_of(rows))


def ones_count(value):
    return under(
        ("chewu.card_values", "card, edition", f"{value} if card.numeral == 1 else edition()")
    )


@pytest.mark.parametrize("options", [(), ("pack=half-cash",), ("half-cash-value=flower",)])
def test_the_half_cash_counts_half(options):
    hand = three("半文 一錢 二錢", reading=HALF.with_options(*options))
    assert hand.points == sum(step.points for step in hand.steps) == Fraction(7, 2)
    assert json.dumps(hand.to_json()) == '{"points": 3.5, "flowers": 0}'
    told = [step.to_json()["values"] for step in hand.steps if step.points]
    assert json.loads(json.dumps(told))[0]["total"] == 3.5


@pytest.mark.parametrize(
    ("value", "cards", "text"),
    [
        ("1 / 3", "1m 1s 1c", "1"),
        ("1 / 3", "1m 1s 2c", "8/3"),
        ("0.1", "1m 1s 1c", "0.3"),
        ("0.5", "1m 1s 9c", "0"),
        ("__import__('decimal').Decimal('0.25')", "1m 9s 9c", "8.25"),
    ],
)
@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_counts_are_exact_and_whole_ones_stay_integers(value, cards, text, language):
    hand = three(cards, reading=ones_count(value))
    assert hand.points == Fraction(text)
    assert isinstance(hand.to_json()["points"], int) == text.isdigit()
    (told,) = (step.render(wording(language)) for step in hand.steps if "total" in step.values)
    assert told.endswith((f"counts {text}.", f"算{text}點。", f"算{text}点。"))


def test_two_halves_can_make_a_bust():
    assert market("1m 1s 9c", reading=ones_count(0.5)).bust


def test_a_fraction_ranks_but_earns_nothing():
    stakes = [market(f"半文 {n}s", reading=HALF).stake for n in (7, 8, 9)]
    assert stakes == [1, 2, 3]
    assert settle("chesan", "2m 3m 4m", "半文 4s 5s", reading=HALF).winners == (1,)


def test_layouts_are_plain_data():
    layouts = json.loads(json.dumps(five("半文 1c 2c 5m 9s", reading=HALF).to_json()))["layouts"]
    counts = [each["points"] for layout in layouts for each in layout["markets"]]
    assert {0.5, 9} <= set(counts)
    assert all(isinstance(count, int) or count % 1 == 0.5 for count in counts)


def test_the_odds_are_those_of_a_count_in_half_points():
    halves = [(2 * n,) for n in range(1, 10)] * 3 + [(0, 2), (0, 2), (1,)]
    best = Counter(
        max(sum(choice) % 20 for choice in product(*hand)) for hand in combinations(halves, 3)
    )
    counted = {row.id: row.count for row in odds("chesan", reading=HALF)}
    assert counted == {f"{n / 2:g}": best[n] for n in range(20)}


def test_pans_table_can_be_made_for_a_fraction():
    assert "(0.5)一二" in chezhang.combinations(Fraction(7, 2), reading=HALF)


@pytest.mark.parametrize("clause", ["chewu.market_stake", "chesan.cups"])
def test_a_stake_must_be_whole(clause):
    with pytest.raises(HypothesisError, match=r"line \d+: .* a whole number, not 1\.5"):
        settle("chesan", "234m", "235s", reading=under((clause, "", "3 / 2")))


@pytest.mark.parametrize("value", ["float('nan')", "float('inf')", "'half'", "1j"])
def test_a_count_must_be_a_finite_number(value):
    with pytest.raises(HypothesisError, match="must return"):
        three("123m", reading=ones_count(value))


@pytest.mark.parametrize("given", [3.5, "3.5", "7/2", "3½", "3 1/2", "３．５"])
def test_an_observed_count_may_be_written_in_several_ways(given):
    assert read_count("points", given) == Fraction(7, 2)


@pytest.mark.parametrize("given", ["7/0", "half", -0.5, True, float("nan")])
def test_an_observed_count_that_is_no_count_is_refused(given):
    with pytest.raises(InvalidFileError):
        read_count("points", given)
