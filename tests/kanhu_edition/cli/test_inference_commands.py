"""``--every-reading`` and ``fit``. The manual's examples show their plain output."""

import csv
import json

import pytest

from kanhu_rules import Reading
from tests.one_by_one import size_of
from tests.support import ROOT, result_of, run_kanhu

STORED = ROOT / "tests" / "kanhu_rules" / "stored" / "observations-format-1.toml"
SETS_FIGHT = ROOT / "source" / "hypotheses" / "sets-fight.py"


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        ("trick", "空文 半文 一萬"),
        ("solve", "八錢", "九錢", "--vanguard", "八錢"),
        ("three", "萬萬", "一索", "八索"),
        ("five", "一二三萬 六索 九錢"),
        ("settle", "three", "一二六萬", "一二四索", "--again"),
    ],
)
def test_each_example_gives_its_outcome_when_asked_alone(capsys, arguments):
    found = result_of(capsys, *arguments, "--every-reading")
    assert len(found["outcomes"]) > 1
    assert found["outcomes"][0]["example"] == "e2"
    for outcome in found["outcomes"]:
        status, out, _ = run_kanhu(capsys, *arguments, "--reading", outcome["example"], "--json")
        assert (json.loads(out)["result"] if status == 0 else None) == outcome["result"]


def test_examples_are_nearest_to_the_chosen_reading(capsys):
    found = result_of(capsys, "trick", "八錢", "九錢", "--every-reading", "--reading", "guide")
    guide = Reading.named("guide")
    nearest = [guide.code, guide.with_options(cash_order="reversed").code]
    assert [outcome["example"] for outcome in found["outcomes"]] == nearest


def test_faithful_conditions_cover_only_faithful_readings(capsys):
    arguments = ("three", "千萬 一索 八索", "--every-reading", "--faithful", "--set", "flower=one")
    found = result_of(capsys, *arguments)
    (outcome,) = found["outcomes"]
    assert all(condition["flower"] == ["either"] for condition in outcome["when"])
    assert sum(size_of(c, found["total"]) for c in outcome["when"]) == outcome["count"]
    assert outcome["count"] == found["counted"] < found["total"]
    assert outcome["example"] == "e2"


def test_a_hypothesis_stays_in_force(capsys):
    plays = ("一索 一萬 九錢", "九萬 九索 空文")
    found = result_of(capsys, "trick", *plays, "--every-reading", "--rules", SETS_FIGHT)
    first = found["outcomes"][0]
    assert first["result"] == {"winner": 1, "points": 8}
    assert "rules=sets-fight.py@" in first["example"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "not a probability"), ("zh-Hant", "讀法的數目不是"), ("zh-Hans", "读法的数目不是")],
)
def test_the_output_says_that_a_count_is_no_probability(capsys, lang, words):
    for arguments in (("trick", "八錢", "九錢", "--every-reading"), ("fit", STORED)):
        for form in ((), ("--json",)):
            assert words in run_kanhu(capsys, *arguments, *form, "--lang", lang)[1]


@pytest.mark.slow
def test_many_outcomes_make_few_lines_and_a_whole_table(capsys):
    table = ("settle", "chewu", "九萬 八索 千萬 三錢 五錢", "空文 三萬 五索 一錢 三索")
    found = result_of(capsys, *table, "--every-reading")
    _, out, _ = run_kanhu(capsys, *table, "--every-reading")
    assert f"Outcomes not shown: {len(found['outcomes']) - 8}." in out
    _, out, _ = run_kanhu(capsys, *table, "--every-reading", "--csv")
    assert sum(int(row["readings"]) for row in csv.DictReader(out.splitlines())) == found["total"]


def test_fit_reads_the_stored_format(capsys):
    found = result_of(capsys, "fit", STORED, "--without", "tie", "--without", "vanguard")
    assert found["count"] * 16 == found["total"] * 7  # Natural Cash, and a Bo that is no lead.
    assert found["forced"] == {"cash-order": "natural"}
    assert (found["nearest"], found["conflict"]) == ("e2+cash-order=natural", None)


def test_fit_names_the_stated_claim_in_a_conflict(capsys, tmp_path):
    path = tmp_path / "seen.toml"
    path.write_text(
        'format = 1\n[[observation]]\nid = "bust"\n'
        'command = ["three", "千萬 一索 八索"]\nresult = { points = 0 }\n',
        encoding="utf-8",
    )
    assert result_of(capsys, "fit", path)["forced"] == {"flower": "one"}
    found = result_of(capsys, "fit", path, "--faithful")
    assert (found["count"], found["nearest"], found["conflict"]) == (0, None, ["bust"])
    assert found["conflicts"][0]["claims"] == ["flower-is-one-or-nothing"]


@pytest.mark.parametrize("lang", ["en", "zh-Hant"])
@pytest.mark.parametrize(
    ("arguments", "quoted"),
    [
        (("fit",), "--faithful"),
        (("fit", "absent.toml"), "absent.toml"),
        (("fit", STORED, "--without", "ty"), "tie"),
        (("fit", STORED, "--budget", "50"), "50"),
        (("trick", "八錢", "--faithful"), "--every-reading"),
        (("trick", "八線", "--every-reading"), "八線"),
        (("trick", "八錢", "--every-reading", "--budget", "0"), "0"),
        (("solve", "一二三四萬", "一二三四索", "--every-reading", "--time-limit", "0.01"), "0.01"),
    ],
)
def test_bad_input_exits_2_with_one_message(capsys, arguments, quoted, lang):
    status, out, err = run_kanhu(capsys, *arguments, "--lang", lang)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert quoted in err
    assert lang == "en" or " the " not in err


def rules(tmp_path, clause, arguments, answer):
    path = tmp_path / "idea.py"
    source = f'from kanhu_rules import replaces\n@replaces("{clause}")\ndef _({arguments}): '
    path.write_text(f"{source}return {answer}\n", encoding="utf-8")
    return "--rules", path


def test_a_rule_that_needs_a_hand_is_never_dropped_without_a_word(capsys, tmp_path):
    own = rules(tmp_path, "douhu.winning_reward", "scores, edition", "edition() + 5")
    for command in (("trick", "三索", "四索", "--every-reading"), ("fit", STORED)):
        status, out, err = run_kanhu(capsys, *command, *own)
        assert (status, out) == (2, "")
        assert "idea.py, line 2: this rule for douhu.winning_reward asks for scores" in err
    assert "is not applied" in run_kanhu(capsys, "trick", "三索", "四索", *own)[1]
    solved = result_of(capsys, "solve", "三索", "四索", "--every-reading", *own)
    assert {tuple(outcome["result"]["scores"]) for outcome in solved["outcomes"]} == {(0, 6)}


def test_a_play_is_not_called_illegal_for_want_of_the_rule_that_allows_it(capsys, tmp_path):
    own = rules(tmp_path, "douhu.may_lead", "tricks", "True")
    status, _, err = run_kanhu(
        capsys, "trick", "空文 半文 一萬", "--set", "bo-lead=reply-only", *own
    )
    assert (status, "douhu.may_lead asks for tricks" in err) == (2, True)


@pytest.mark.parametrize("flags", [(), ("--every-reading",), ("--json",), ("--markdown",)])
def test_three_players_are_told_the_tie_break(capsys, flags):
    words = "then the lower for the next player"
    assert words in run_kanhu(capsys, "solve", "1m", "2m", "3m", *flags)[1]
    assert words not in run_kanhu(capsys, "solve", "1m", "2m", *flags)[1]
