"""Hypotheses that were written with no sight of the checks get the verdicts that they deserve."""

import tomllib
from pathlib import Path

import pytest

from kanhu_edition.claims.checks.verdicts import Checker
from kanhu_edition.claims.judging import games_spared, verdict_on
from kanhu_edition.text import load_edition
from kanhu_rules import Hypothesis, Reading

pytestmark = pytest.mark.slow

CLAIMS = load_edition().claims
WRITTEN = tomllib.loads(Path(__file__).with_name("blind.toml").read_text("utf-8"))["hypothesis"]
BLIND = {each["name"]: each for each in WRITTEN}

# It changes who wins and not what the flower counts, and Pan does not say who wins in 扯三張.
ONLY_AN_INFERENCE = "thousand-busts-a-nine"
# The last card of a shuffled hand is as random as the first, so the game is the same.
NO_CHANGE = "last-card-is-vanguard"
AGAINST_PAN = [name for name in BLIND if BLIND[name]["contradicts"] and name != ONLY_AN_INFERENCE]


def failures(name, *claims):
    """For each group of claims, whether any fails."""
    hypothesis = Hypothesis(BLIND[name]["source"], f"{name}.py")
    checker, spared = Checker(Reading(rules=[hypothesis])), games_spared(hypothesis.replacements)
    tried = ((claim for claim in group if claim.game not in spared) for group in claims)
    return [
        any(verdict_on(claim, checker, shown=False).verdict == "fails" for claim in group)
        for group in tried
    ]


@pytest.mark.parametrize("name", AGAINST_PAN)
def test_a_contradiction_in_a_corner_is_found(name):
    assert failures(name, [CLAIMS[id] for id in BLIND[name]["contradicts"]]) == [True]


@pytest.mark.parametrize("name", [name for name in BLIND if name not in AGAINST_PAN])
def test_a_change_on_which_pan_is_silent_is_charged_to_the_edition(name):
    stated = [claim for claim in CLAIMS.values() if claim.basis == "stated"]
    ours = [claim for claim in CLAIMS.values() if claim.basis != "stated"]
    assert failures(name, stated, ours) == [False, name != NO_CHANGE]
