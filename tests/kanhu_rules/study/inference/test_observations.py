"""The observations file: what it may say, and how a slip in it is reported."""

from random import Random

import pytest

from kanhu_edition.text import LANGUAGES, wording
from kanhu_rules import Hypothesis, InvalidFileError, KanhuError, Reading
from kanhu_rules.chezhang import PATTERNS
from kanhu_rules.study import Position
from kanhu_rules.study.inference import Observation, fit, load_observations
from kanhu_rules.wording import Name, Seat
from tests.one_by_one import any_position, any_reading
from tests.support import ROOT, SAVED_FORMS, mutated

STORED = ROOT / "tests" / "kanhu_rules" / "stored" / "observations-format-1.toml"
EDITION = Reading.named("edition")
ONE = (
    'format = 1\n[[observation]]\nid = "a"\ncommand = ["trick", "八錢"]\nresult = { points = 1 }\n'
)


@pytest.fixture
def written(tmp_path):
    def write(content):
        path = tmp_path / "seen.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_format_1_opens_whole():
    assert load_observations(STORED) == (
        Observation("eight-over-nine", Position("trick", ("八錢", "九錢")), {"winner": 1}),
        Observation(
            "no-bo-lead",
            Position("trick", ("空文 半文 一萬",)),
            None,
            "A source's words, or its page.",
        ),
        Observation(
            "tie",
            Position("settle", ("一二七萬", "二三五索"), "chesan", again=True),
            {"winners": [None], "cups": [0, 0]},
        ),
        Observation(
            "vanguard",
            Position("solve", ("一萬 九索", "二萬 一錢"), vanguard="一萬"),
            {"scores": [0, 2]},
        ),
    )


@pytest.mark.slow
@pytest.mark.parametrize("form", SAVED_FORMS)
def test_however_it_is_saved_it_fits_the_same_readings(written, form):
    text = STORED.read_text(encoding="utf-8")
    saved = SAVED_FORMS[form](text).replace(b"TRUE", b"true")  # TOML has only the one spelling.
    found = fit(load_observations(written(saved)), reading=EDITION)
    assert found.nearest.code == "e2+cash-order=natural"
    assert found.readings.forced["chesan-ties"] == "no-drink"
    assert len(found.agreeing) == 4


@pytest.mark.parametrize(
    ("arguments", "part", "agrees"),
    [
        (("trick", "八錢"), {}, True),
        (("trick", "八錢"), {"beaten_points": 0}, True),
        (("trick", "八錢"), {"winner": "0", "points": 2}, False),
        (("solve", "千萬", "一索"), {"line": ["千兵", "1s"]}, True),
        (("solve", "千萬", "一索"), {"line": ["千兵", "過"]}, False),
        (("trick", "三索", "四索"), {"winner": "B"}, True),
        (("trick", "三索", "四索"), {"winner": "甲"}, False),
        (("five", "一二四萬 七索 八錢"), {"patterns": "無"}, True),
        (("five", "一萬 三萬 五索 一錢 三錢"), {"patterns": "Double Match, Pair"}, True),
        (("five", "九四五一三索"), {"patterns": ["zhenjun", "shuanghe", "chunwu"]}, False),
        (("five", "一萬 三萬 五索 一錢 三錢"), {"patterns": ["duizi", "shuanghe"]}, True),
        (("settle", "chewu", "一二三四七索", "一二三四八錢"), {"payments": []}, True),
        (
            ("settle", "chewu", "一二三四七索", "一二三四萬 八錢"),
            {"payments": [{"payee": 0}]},
            True,
        ),
        (("settle", "chewu", "一二三四七索", "一二三四萬 八錢"), {"next-banker": "none"}, False),
    ],
)
def test_any_part_of_a_result_may_be_observed(arguments, part, agrees):
    position = Position.parse(arguments)
    assert Observation("a", position, part).agrees(position.evaluate(EDITION).result) is agrees


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("format = 1", "format = 2", 1, "format “2”"),
        ("format = 1", "", 1, "no format"),
        ("format = 1", 'format = 1\nrules = "idea.py"', 2, "“rules” does not belong"),
        ("[[observation]]", "[observation]", 2, r"\[\[observation\]\]"),
        ("[[observation]]", "[[observations]]", 2, "“observations” does not belong"),
        ('id = "a"\n', "", 2, "id is missing"),
        ('id = "a"', 'id = ""', 3, "id cannot be"),
        ('id = "a"', 'id = "a\\u001b[2J"', 3, "id cannot be"),
        ("command", "comand", 4, "“comand” does not belong"),
        ('["trick", "八錢"]', "[]", 4, "command cannot be"),
        ('["trick", "八錢"]', '["trick", 8]', 4, "command cannot be"),
        ('"trick", "八錢"', '"settle", "go", "八錢"', 4, "no game “go”"),
        ("points = 1", "pionts = 1", 5, "“pionts” does not belong here; use winner, points"),
        ("points = 1", "points = true", 5, "points cannot be"),
        ("points = 1", "points = 1.5", 5, "points cannot be"),
        ("{ points = 1 }", "1", 5, "result cannot be"),
        ("result = { points = 1 }", "", 2, "either a result or refused"),
        ("result = {", "refused = true\nresult = {", 6, "either a result or refused"),
        ("result = { points = 1 }", 'refused = "perhaps"', 5, "refused cannot be"),
        ("}\n", "}\n" + ONE.partition("\n")[2], 7, "a is given twice"),
        ("}", "", 5, "is not TOML"),
    ],
)
def test_a_slip_is_named_with_its_line(written, old, new, line, cause):
    with pytest.raises(InvalidFileError, match=f"seen.toml, line {line}: .*{cause}") as caught:
        load_observations(written(ONE.replace(old, new)))
    cause = caught.value.values["cause"]
    assert cause.render(wording("zh-Hant")) != str(cause)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_name_is_understood_as_it_is_printed(lang):
    words, hand = wording(lang), Position("five", ("一二三四五萬",))
    for pattern in (*PATTERNS, "wuhong-eight"):
        seen = Observation("a", hand, {"patterns": [Name(pattern).localised(words)]})
        assert seen.result["patterns"] == [pattern.removesuffix("-eight")]
    table = Position("settle", ("",) * 10, Name("chesan").localised(words))
    for seat in range(10):
        seen = Observation("a", table, {"next_banker": Seat(seat).localised(words)})
        assert seen.result["next_banker"] == seat


TRICK, SOLVE, THREE = "trick 8c 9c", "solve '1m 2m' '3m 4m'", "three 1m 2m 6m"
FIVE = "five '1m 2m 3m 6s 9c'"
CHEWU, CHESAN = "settle chewu 12347s 12348c", "settle chesan 125m 234s 123c"


@pytest.mark.parametrize(
    ("command", "part", "cause"),
    [
        (TRICK, "winner = 2", "use one of 0 = A, 1 = B$"),
        (TRICK, 'winner = "C"', "winner cannot be “C”"),
        (TRICK, 'winner = "none"', "winner cannot be"),
        ("trick 8c pass", "winner = 1", "use one of 0 = A$"),
        (TRICK, "points = -1", "at least 0"),
        (TRICK, "beaten_points = -7", "at least 0"),
        (SOLVE, "scores = [1, 1, 0]", "should list 2 here, not 3"),
        (SOLVE, "scores = [2, -2]", "at least 0"),
        (SOLVE, 'line = ["1m", "3m"]', "stops before the hand is over"),
        (SOLVE, 'line = ["1m", "3m", "5m", "2m"]', "5 of Myriads, which is not among"),
        (SOLVE, 'line = ["1m", "3m", "3m", "2m"]', "3 of Myriads is given twice"),
        (SOLVE, 'line = ["1m", "八線"]', "八線"),
        (THREE, "points = 10", "at most 9"),
        (THREE, "flowers = 4", "at most 3"),
        (FIVE, 'patterns = ["True Lard"]', "no pattern “True Lard”"),
        (FIVE, "layouts = [{ stake = 9 }, {}, {}]", "layouts should list"),
        (FIVE, "layouts = [{ steak = 9 }]", "“steak” does not belong"),
        (FIVE, 'layouts = [{ cards = "1m 2m" }]', "cards should list 5"),
        (FIVE, "layouts = [{ prizes = { lord = 9 } }]", "no pattern “lord”"),
        (FIVE, "layouts = [{ markets = [{}] }]", "markets should list 3"),
        (FIVE, 'layouts = [{ markets = [{ bust = "no" }, {}, {}] }]', "bust cannot be"),
        (CHEWU, "balances = [2, 2]", "add up to 4"),
        (CHEWU, "balances = [0]", "should list 2"),
        (CHEWU, "next_banker = 2", "next_banker cannot be"),
        (CHEWU, "payments = [{ payer = 2 }]", "payer cannot be"),
        (CHEWU, "payments = [{ payer = 1, payee = 1 }]", "payee cannot be"),
        (CHEWU, "payments = [{ stakes = 0 }]", "at least 1"),
        (CHEWU, "payments = [{ amount = 2 }]", "“amount” does not belong"),
        (CHEWU, "payments = [{}, {}]", "should list 0–1"),
        (CHESAN, "winners = [1, 0, 0]", "should list 2"),
        (CHESAN, "winners = [2, 0]", "use one of 0 = A, 1 = B, none$"),
        (CHESAN, "cups = [1, -1, 0]", "at least 0"),
        (CHESAN, 'next_banker = "none"', "next_banker cannot be"),
    ],
)
def test_an_impossible_value_is_refused_with_its_line(written, command, part, cause):
    head = f'format = 1\n[[observation]]\nid = "a"\ncommand = "{command}"\n[observation.result]\n'
    with pytest.raises(InvalidFileError, match=f"seen.toml, line 6: .*{cause}") as caught:
        fit(load_observations(written(head + part)), reading=EDITION)
    cause = caught.value.values["cause"]
    assert cause.render(wording("zh-Hant")) != str(cause)


@pytest.mark.parametrize("command", ["trick", "solve", "three", "five", "chewu", "chesan"])
def test_a_true_result_is_never_taken_for_a_slip(command):
    rng, answered = Random(command), 0
    for _ in range(20):
        position, reading = any_position(rng, command), any_reading(rng)
        if result := position.evaluate(reading).result:
            seen = Observation("a", position, result)
            seen._check(reading, [result])
            assert seen.agrees(result)
            answered += 1
    assert answered


def test_payments_may_come_in_any_order():
    table = Position(
        "settle", ("九萬 三萬 六萬 一萬 二萬", "一二三四七索", "一二三四八錢"), "chewu"
    )
    result = table.evaluate(EDITION).result
    assert len(result["payments"]) > 1
    assert Observation("a", table, {"payments": result["payments"][::-1]}).agrees(result)


def test_a_hypothesis_may_add_a_pattern_or_take_points_away():
    own = EDITION.with_rules(Hypothesis.load(ROOT / "source/hypotheses/five-in-a-row.py"))
    no_row = Position("five", ("一二四萬 七索 八錢",))
    assert fit([Observation("a", no_row, {"patterns": ["五順"]})], reading=own).conflicts
    with pytest.raises(InvalidFileError, match="no pattern “六順”"):
        fit([Observation("a", no_row, {"patterns": ["六順"]})], reading=own)
    source = 'import kanhu_rules\n@kanhu_rules.replaces("douhu.winning_reward")\ndef _(): return -1'
    seen = Observation("a", Position("trick", ("八錢",)), {"points": -1})
    found = fit([seen], reading=EDITION.with_rules(Hypothesis(source))).readings
    assert found.count == found.total


def test_a_misspelt_card_is_not_taken_for_a_refusal(written):
    path = written(ONE.replace("八錢", "八線").replace("result = { points = 1 }", "refused = true"))
    with pytest.raises(InvalidFileError, match=r"line 4: .*八線"):
        fit(load_observations(path), reading=EDITION)


@pytest.mark.parametrize(
    "command",
    [
        '["trick", "八錢", "--rules", "idea.py"]',
        '["trick", "八錢", "--rules=idea.py"]',
        '["trick", "八錢", "--reading", "mine.toml"]',
        '["replay", "hand.json"]',
        '["export", "json"]',
        '"python idea.py"',
    ],
)
def test_a_command_can_only_ask_about_a_position(written, command):
    with pytest.raises(InvalidFileError, match=r"line 4: .* is not a position"):
        load_observations(written(ONE.replace('["trick", "八錢"]', command)))


def test_a_command_may_be_written_as_it_is_typed(written):
    typed = ONE.replace('["trick", "八錢"]', "'kanhu trick \"八錢\"'")
    assert load_observations(written(typed)) == load_observations(written(ONE))


def test_a_damaged_file_is_read_or_refused(written):
    rng, text, refused = Random(0), STORED.read_text(encoding="utf-8"), 0
    for _ in range(400):
        try:
            load_observations(written(mutated(text, rng, '[]{}"=,.\n1-')))
        except KanhuError:
            refused += 1
    assert 100 < refused < 400
