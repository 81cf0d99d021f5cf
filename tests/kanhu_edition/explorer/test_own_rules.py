"""Reading files, hypotheses, every reading, and observations."""

import json
import re

import pytest
from lxml import html

from kanhu_edition.text import wording
from kanhu_rules import Hypothesis, Reading
from kanhu_rules.study.inference import load_observations
from tests.kanhu_edition.explorer.asking import INTERIM, ask, compare, opened, texts
from tests.kanhu_edition.text.test_wording import raised_errors
from tests.support import ROOT

WORKED = sorted((ROOT / "source/hypotheses").glob("*.py"))
STORED = ROOT / "tests/kanhu_rules/stored"
HEAD = 'from kanhu_rules import replaces\n@replaces("douhu.hand_size")\n'


def check(source, reading="edition", name="mine.py"):
    return ask(panel="check", source=source, name=name, reading=reading)


def row(id, *groups, question="trick", refused=False, **typed):
    position = {"ask": question, "groups": groups}
    return {
        "id": id,
        "note": "",
        "position": position,
        "refused": refused,
        "typed": typed,
        "rest": {},
    }


def fit(*rows, faithful=False):
    return ask(panel="fit", observations=rows, reading="edition", faithful=faithful)


@pytest.mark.parametrize(
    "code", ["edition", "guide", "e2+reward.fu=3+stake.wuyi=7+bonus=double+cards.fu=1m2m4s"]
)
def test_a_saved_reading_opens_as_itself_here_and_in_the_commands(code, tmp_path):
    text = ask(panel="save-reading", reading=code, name='my "own"')["text"]
    (tmp_path / "r.toml").write_text(text, encoding="utf-8")
    assert Reading.load(tmp_path / "r.toml") == Reading.parse(code)
    back = opened("reading", "r.toml", text)
    assert (Reading.parse(back["reading"]), back["name"]) == (Reading.parse(code), 'my "own"')


@pytest.mark.parametrize("path", sorted(STORED.glob("reading*.toml")))
def test_a_stored_reading_opens_whole(path):
    assert Reading.parse(
        opened("reading", path.name, path.read_bytes())["reading"]
    ) == Reading.load(path)


def test_opening_a_hypothesis_does_not_run_it():
    assert opened("hypothesis", "h.py", "print('ran')") == {
        "name": "h.py",
        "source": "print('ran')",
        "printed": "",
    }


def test_a_code_alone_runs_no_hypothesis():
    worked = Hypothesis.load(WORKED[0])
    refusal = texts(
        compare("trick", "8c", second=Reading().with_rules(worked).code)["html"], "refused"
    )
    assert f"needs the hypothesis {worked.name}" in refusal[0]


def test_every_worked_hypothesis_has_a_name_in_the_list():
    named = {key for key in wording("en") if key.startswith("explorer.worked.")}
    assert named == {f"explorer.worked.{path.stem}" for path in WORKED}


@pytest.mark.slow
def test_a_hypothesis_that_goes_against_pans_words_is_shown_them():
    answer = check(HEAD + "def deal(players): return 5")
    assert answer["summary"] == "It contradicts Pan."
    assert "douhu.7" in texts(answer["html"], "claims-broken")[0]


@pytest.mark.slow
def test_the_stated_claims_are_answered_for_first_with_progress():
    INTERIM.clear()
    answer = check("", "e2+cash-order=natural+reward.fu=10")
    told = [json.loads(each) for each in INTERIM]
    shares = [each["progress"] for each in told]
    assert shares == sorted(set(shares))
    (early,) = [each for each in told if "summary" in each]
    assert (early["summary"], early["progress"] < 1) == ("It contradicts Pan.", True)
    assert "wealth-earns-eight" in early["html"]
    assert ["cash-runs-backwards" in each["html"] for each in (early, answer)] == [False, True]


@pytest.mark.slow
def test_a_counterexample_is_drawn_and_differs_when_compared_with_the_edition():
    page = html.fragment_fromstring(check("", "guide")["html"], create_parent=True)
    shown = page.find_class("counterexample")
    assert shown
    for each in shown:
        assert each.find_class("leaf")
        case = json.loads(each.xpath(".//@data-case")[0])
        sides = [{"reading": reading} for reading in case["readings"]]
        compared = ask(panel="compare", position=case["position"], sides=sides)
        assert compared["summary"] != wording("en")["explorer.compare.same"], case


@pytest.mark.slow
def test_an_untested_claim_is_not_listed_as_broken():
    answer = check("", "e2+run-length=three-only")
    (untested,) = texts(answer["html"], "claims-untested")
    assert "it met no case" in untested
    assert not any("met no case" in each for each in texts(answer["html"], "claims-broken"))


@pytest.mark.slow
def test_a_hypothesis_is_not_blamed_for_its_reading():
    answer = check(HEAD + "def deal(edition): return edition()", "e2+reward.fu=1")
    assert "even without the hypothesis" in answer["summary"]
    own, inherited = answer["html"].split("<details>")
    assert ("wealth-earns-eight" in own, "wealth-earns-eight" in inherited) == (False, True)


@pytest.mark.slow
def test_what_a_hypothesis_prints_is_shown_and_breaks_no_claim():
    answer = check(HEAD + "def deal(edition):\n    print('dealing')\n    return edition()")
    assert "dealing" in answer["printed"]
    assert not texts(answer["html"], "claims-broken")


@pytest.mark.parametrize(
    ("source", "line"),
    [("def (", 1), ("\nraise SystemExit", 2), (HEAD + "def deal():\n    return 1 / 0", 4)],
)
def test_a_faulty_hypothesis_is_refused_at_its_line(source, line):
    assert f"mine.py, line {line}" in check(source)["refusal"]


def test_every_reading_gives_each_outcome_its_condition():
    position = {"ask": "trick", "groups": ["八錢", "九錢"]}
    answer = ask(panel="every", position=position, reading="edition", faithful=False)
    assert [each[:6] for each in texts(answer["html"], "verdict")] == ["A wins", "B wins"]
    assert "when cash-order=natural" in texts(answer["html"], "conditions")[1]


def test_observations_force_an_option_or_conflict():
    nine, eight = row("nine", "8c", "9c", winner="1"), row("eight", "8c", "9c", winner="0")
    assert "cash-order=natural" in fit(nine)["html"]
    assert texts(fit(nine, row("idle", "1m"), eight)["html"], "observed-as") == [
        "nine · Winner: B",
        "eight · Winner: A",
    ]


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        (row("x"), "give its cards"),
        (row("x", "zz"), "zz"),
        (row("x", "zz", refused=True), "zz"),
        (row("x", "1m", "", "2m"), "row B is empty"),
        (row("x", "1m", points="many"), "many"),
        (row("x", "1m", "2m", question="solve", scores="1"), "should list 2 here, not 1"),
        (row("x", "12345m", question="five", patterns="Lord"), "no pattern “Lord”"),
        (row("x", "1m", "2m", winner="2"), "winner cannot be “2”"),
        (row("good", "2m"), "a name that no other has"),
    ],
)
def test_a_bad_observation_is_named(bad, said):
    refusal = fit(row("good", "1m"), bad)["refusal"]
    assert f"observation “{bad['id']}”" in refusal
    assert said in refusal


@pytest.mark.parametrize(
    "path", [ROOT / "source/observations/web-guide.toml", *STORED.glob("observations*.toml")]
)
def test_observations_are_saved_as_they_were_opened(path, tmp_path):
    rows = opened("observations", path.name, path.read_bytes())["observations"]
    text = ask(panel="save-observations", observations=rows)["text"]
    (tmp_path / "o.toml").write_text(text, encoding="utf-8")
    assert load_observations(tmp_path / "o.toml") == load_observations(path)


@pytest.mark.slow
def test_each_panel_says_when_a_rule_cannot_be_applied():
    own = check(HEAD.replace("hand_size", "winning_reward") + "def _(scores): return 6")
    assert own["summary"] == "It contradicts Pan."
    reading, rules = own["reading"], own["rules"]
    compared = compare("trick", "3s", "4s", second=reading, rules=rules)
    assert "needs a whole hand, so nothing is compared" in compared["summary"]
    seen = row("x", "3s", "4s", points="6")
    fields = {"reading": reading, "rules": rules, "faithful": False}
    for panel in ("every", "fit"):
        answer = ask(panel=panel, position=seen["position"], observations=[seen], **fields)
        assert answer["refusal"].startswith("Refused: mine.py, line 2: this rule")


def test_a_solution_for_three_is_shown_with_its_tie_break():
    position = {"ask": "solve", "groups": ["1m", "2m", "3m"]}
    every = ask(panel="every", position=position, reading="edition", faithful=False)
    for answer in (every, compare("solve", *position["groups"])):
        assert "then the lower for the next player" in answer["html"]


@pytest.mark.slow
def test_no_error_of_the_rules_sends_the_reader_to_a_terminal():
    # The page gives no limit or budget, and only an observations file can state a command.
    out_of_reach = {"inference.bad-budget", "study.time-limit", "study.not-a-position"}
    out_of_reach.add("not-replaced")  # The browser saves its files.
    for_a_terminal = re.compile(r"--[a-z]|kanhu [a-z]|one argument|more time| budget|time limit")
    own = wording("en")
    worded = {
        key: own.get(f"explorer.instead.error.{key}", template)
        for key, template, place in raised_errors()
        if place.startswith(("kanhu_rules", "kanhu_edition/explorer/views"))
    }
    assert {key for key, words in worded.items() if for_a_terminal.search(words)} <= out_of_reach


def test_wording_of_the_pages_own_stands_in_for_a_real_message():
    instead = [key for key in wording("en") if key.startswith("explorer.instead.")]
    assert instead
    assert {key.removeprefix("explorer.instead.") for key in instead} <= set(wording("zh-Hant"))
