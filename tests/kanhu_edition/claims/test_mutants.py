from collections import Counter
from random import Random

import pytest

from kanhu_edition.claims import mutants
from kanhu_edition.claims.checks.verdicts import Checker
from kanhu_edition.claims.mutants import answers, first_failed, game_claims, gravest_failed, mutated
from kanhu_edition.claims.stored import mutation
from kanhu_edition.claims.stored.jobs import read_stored
from kanhu_rules import CardSet
from kanhu_rules.douhu import trick


def answer_on(family, *subject):
    (found,) = [answer for answer in answers(family) if answer.subject == subject]
    return found


def tally(family):
    return sum(map(Counter, read_stored("mutation")["results"][family]), Counter())


@pytest.mark.slow
@pytest.mark.parametrize("family", mutants.FAMILIES)
def test_no_mutant_survives(family):
    assert tally(family)["mutants"]
    assert not tally(family)["survivors"]
    for answer in Random(family).sample(answers(family), 4):
        assert all(gravest_failed(answer, source) for source in answer.mutants), answer.mutants


def test_the_families_leave_nothing_out():
    assert len(answers("singles")) == 30 * 29
    assert len(answers("values")) == 30
    assert len(answers("sets")) == 7
    assert len(answers("prices")) == 8 + 1  # Five Reds has two.


def test_a_mutant_changes_its_own_case_and_no_other():
    (source,) = answer_on("singles", "contest", CardSet("三索"), CardSet("四索")).mutants
    tricks = ("三索", "四索"), ("三索", "五索"), ("二索", "四索"), ("四索", "三索")
    assert [trick(*cards, reading=mutated(source)).winner for cards in tricks] == [0, 1, 1, 0]


@pytest.mark.slow
@pytest.mark.parametrize("family", ["singles", "wins", "stakes"])
def test_the_shortcut_agrees_with_the_stated_checks_in_full(family):
    answer = Random(family).choice(answers(family))
    source = answer.mutants[0]
    quick, checker = gravest_failed(answer, source), Checker(mutated(source))
    stated = [claim for claim in game_claims() if claim.basis == "stated"]
    assert first_failed([quick], checker)
    assert bool(first_failed(stated, checker)) == (quick.basis == "stated")


def test_a_case_is_pans_only_if_he_forbids_each_change():
    """The Five of Myriads is worth two at most, but he does not say that a capture earns that."""
    answer = answer_on("wins", "win", CardSet("五萬"), (True, False))
    assert [gravest_failed(answer, each).basis for each in answer.mutants] == ["stated", "inferred"]


def test_a_mutant_that_no_claim_catches_is_counted(monkeypatch):
    answer = answer_on("sets", "reward", CardSet("一索 一萬 九錢"))
    idle = answer.mutants[0].replace("+ 1", "+ 0")
    assert idle != answer.mutants[0]
    changed = answer._replace(mutants=[answer.mutants[0], idle])
    monkeypatch.setattr(mutation, "answers", lambda family: [changed])
    monkeypatch.setattr(mutants, "game_claims", lambda: game_claims()[:5])
    assert mutation.JOB.work(0, ["sets"]) == [{"free": 1, "mutants": 2, "survivors": 1}]
