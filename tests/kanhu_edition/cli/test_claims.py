"""Verdicts, as ``claims``, ``compare``, ``cite`` and ``--faithful`` give them."""

import csv
import json
import shlex
from pathlib import Path

import pytest

from tests.support import run_kanhu

HEAD = "from kanhu_rules import CardSet, claim, replaces\n"
FIVES = """
@replaces("douhu.winning_reward")
def fives(play, edition):
    return 5 if play.cards == CardSet("五萬 五索 五錢") else edition()
"""
ON_SCORES = """
@replaces("douhu.winning_reward")
def nine(play, scores, edition):
    return 9 if play.cards == CardSet("五萬") else edition()
"""
OWN = """
@claim
def four_suits(kunshan_suits, expect):
    "Every suit has nine cards."
    for suit in kunshan_suits():
        expect(suit, size=9)

@claim
def idle():
    "Nothing is said."
"""
#: A claim about runs of different lengths, and a reading that has only one length.
IDLE_CLAIM, SHORT_RUNS = "runs-match-in-length", "e2+run-length=three-only"


@pytest.fixture
def kanhu(capsys, tmp_path, monkeypatch):
    """What a command prints; with `rules`, under that hypothesis."""
    monkeypatch.chdir(tmp_path)

    def kanhu(*arguments, rules=None):
        if rules is not None:
            Path("my idea.py").write_text(HEAD + rules, "utf-8")
            arguments += ("--rules", "my idea.py")
        status, out, err = run_kanhu(capsys, *arguments)
        assert status == 0, err
        return json.loads(out)["result"] if "--json" in arguments else out

    return kanhu


@pytest.mark.slow
def test_a_failure_has_a_command_to_paste_and_the_reading_keeps_its_own_blame(kanhu):
    out = kanhu("claims", "--broken", "--set", "reward.fu=10", rules=FIVES)
    own, _, inherited = out.partition("\nContradicts Pan:\n")[2].partition("without the hypothesis")
    assert ("wealth-earns-eight" in own, "wealth-earns-eight" in inherited) == (False, True)
    lines = own.partition("\nleopard-earns-three: ")[2].splitlines()
    command = shlex.split(lines[2])
    assert command[-4:] == ["--reading", "e2+reward.fu=10", "--rules", "my idea.py"]
    assert kanhu(*command[1:], "--json")["points"] == 5
    assert out.endswith("It contradicts Pan.\n")


@pytest.mark.slow
def test_a_claim_in_full_has_its_check_and_verdict(kanhu):
    (found,) = kanhu("claims", "leopard-earns-three", "--json", rules=FIVES)
    assert (found["verdict"], found["holds"], found["inherited"]) == ("fails", False, False)
    assert found["counterexample"]["command"] == ["trick", "五萬 五索 五錢"]
    out = kanhu("claims", "leopard-earns-three", rules=FIVES)
    assert "expect(" in out.partition("Check:")[2]
    assert "So this reading gives up an inference." in out


@pytest.mark.slow
def test_an_untested_claim_neither_holds_nor_fails_anywhere(kanhu):
    under = "--reading", SHORT_RUNS
    (found,) = kanhu("claims", IDLE_CLAIM, "--broken", *under, "--json")
    assert (found["verdict"], found["holds"], found["counterexample"]) == ("untested", False, None)
    (row,) = csv.DictReader(kanhu("claims", IDLE_CLAIM, *under, "--csv").splitlines())
    assert (row["holds"], row["tried"]) == ("untested", "it met no case of which it speaks")
    assert kanhu("claims", IDLE_CLAIM, *under).endswith(
        f"0 of 1 claims hold under {SHORT_RUNS}. Failing: 0. Untested: 1.\n"
    )
    assert "could not be tested" in kanhu("cite", IDLE_CLAIM, *under, "--format", "chicago")
    claims = kanhu("compare", "edition", SHORT_RUNS, "--deals", 0, "--json")["claims"]
    assert (IDLE_CLAIM in claims["untested"], IDLE_CLAIM in claims["broken"]) == (True, False)


def test_a_clean_sheet_is_no_proof_and_a_readers_claims_have_verdicts(kanhu):
    out = kanhu("claims", "--broken", rules=OWN)
    assert "No check fails. That does not prove" in out
    assert "my idea.py:idle: Nothing is said.\n  Untested: it met no case" in out
    ids = "my idea.py:four_suits", "my idea.py:idle"
    found = kanhu("claims", *ids, "--json", rules=OWN)
    assert [claim["verdict"] for claim in found] == ["fails", "untested"]
    assert "it has 11 cards" in found[0]["counterexample"]["text"]
    assert "expect(suit, size=9)" in kanhu("claims", ids[0], rules=OWN)


@pytest.mark.slow
def test_a_count_of_faithful_readings_says_what_only_whole_hands_show(kanhu):
    out = kanhu("solve", "一索", "二索", "--every-reading", "--faithful", rules=ON_SCORES)
    assert "nine-rules-pay-their-ordinals" in out.partition("itself contradicts Pan")[2]


@pytest.mark.parametrize("flags", [["--reading", "guide"], ["--set", "reward.fu=10"]])
def test_the_audit_refuses_a_reading_that_it_would_not_use(capsys, flags):
    status, out, errors = run_kanhu(capsys, "claims", "--audit", *flags)
    assert (status, out) == (2, "")
    assert "checks the edition itself" in errors
