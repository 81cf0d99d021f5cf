"""What the checks make of fractions, of the last trick, and of cards turned up before a trick."""

import pytest

from kanhu_edition.claims.checks.verdicts import Checker
from kanhu_edition.claims.judging import verdict_on
from kanhu_edition.text import load_edition
from kanhu_rules import Hypothesis, Reading
from tests.random_hypotheses import hypothesis_of
from tests.support import ROOT

ONCE, MUST_BE_LED, OWN = (
    "vanguard-only-at-the-deal",
    "vanguard-must-be-led",
    "vanguard-from-own-hand",
)


def worked(name):
    return Hypothesis.load(ROOT / f"source/hypotheses/{name}.py")


def turning(taken, answer):
    return hypothesis_of([("douhu.trick_vanguard", taken, answer)])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hypothesis", "fails", "holds"),
    [
        (worked("half-a-point"), ["half-cash-is-a-plain-one"], []),
        (worked("last-trick-doubles"), ["single-earns-one"], [ONCE]),
        (worked("vanguard-each-trick"), [ONCE, OWN], [MUST_BE_LED]),
        (turning("camp", "camp[0] if camp else None"), [ONCE, OWN], [MUST_BE_LED]),
        (turning("dealt", "None if dealt == '5m' else dealt"), [ONCE, MUST_BE_LED], []),
        (turning("dealt", "dealt"), [], [ONCE, OWN, MUST_BE_LED]),
    ],
)
def test_each_fails_the_claims_that_it_goes_against(hypothesis, fails, holds):
    checker, claims = Checker(Reading().with_rules(hypothesis)), load_edition().claims
    found = {id: verdict_on(claims[id], checker).verdict for id in (*fails, *holds)}
    assert found == dict.fromkeys(fails, "fails") | dict.fromkeys(holds, "holds")
