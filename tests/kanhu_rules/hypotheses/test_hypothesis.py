"""Opening a hypothesis, what it is given, and how a reading records it."""

import pickle
from hashlib import sha256

import pytest

from kanhu_rules import Hypothesis, HypothesisError, Reading, ReadingError
from kanhu_rules.douhu import Deal, Game, Record, trick
from tests.support import SAVED_FORMS

EDITION = Reading.named("edition")
HEAD = "from kanhu_rules import replaces\n"


def replacing(clause, arguments, answer):
    """The source of a hypothesis whose decorator is on line 2, and its answer on line 4."""
    return f'{HEAD}@replaces("{clause}")\ndef mine({arguments}):\n    return {answer}\n'


def under(*sources):
    return EDITION.with_rules(*(Hypothesis(source, "mine.py") for source in sources))


DOUBLED = replacing("douhu.winning_reward", "edition", "2 * edition()")
ONE_MORE = replacing("douhu.winning_reward", "edition", "edition() + 1")


def test_a_later_hypothesis_takes_the_earlier_for_the_edition():
    assert trick("三索", reading=under(DOUBLED, ONE_MORE)).points == 3
    assert trick("三索", reading=under(ONE_MORE, DOUBLED)).points == 4
    assert trick("三索", reading=EDITION).points == 1


def test_the_edition_can_be_asked_about_a_changed_case():
    reading = under(replacing("douhu.bonus", "edition", "edition(captured=True)"))
    assert trick("千萬 九萬 八萬", reading=reading).points == 3 + 1


def test_only_a_step_that_the_hypothesis_decides_is_the_readers():
    reading = under(
        replacing("douhu.winning_reward", "play, edition", "edition() + play.rank // 9")
    )
    assert trick("三索", reading=reading).steps == trick("三索", reading=EDITION).steps
    paid = [
        (step.basis, step.points) for step in trick("九索", reading=reading).steps if step.points
    ]
    assert paid == [("stated", 1), ("reader", 1)]


def test_a_trick_alone_says_that_it_leaves_out_a_function_that_needs_the_hands():
    reading = under(replacing("douhu.winning_reward", "hands", "7"))
    alone = trick("三索", reading=reading)
    assert (alone.points, "reader-needs-hand" in [step.key for step in alone.steps]) == (1, True)
    assert Game(Deal.of("三索", "二索"), reading=reading).play("三索", "二索").scores == (7, 0)


def test_a_hypothesis_may_define_a_dataclass():
    prize = "import dataclasses\n@dataclasses.dataclass\nclass Prize:\n    points: 'int'\n"
    reading = under(prize + replacing("douhu.winning_reward", "", "Prize(4).points"))
    assert trick("三索", reading=reading).points == 4


@pytest.mark.parametrize("form", ["clean", "windows", "old-mac", "utf-16"])
def test_the_digest_is_that_of_the_text_however_it_was_saved(tmp_path, form):
    (tmp_path / "my rule.py").write_bytes(SAVED_FORMS[form](DOUBLED))
    reading = EDITION.with_rules(Hypothesis.load(tmp_path / "my rule.py"))
    assert reading.code == f"e2+rules=my_rule.py@{sha256(DOUBLED.encode()).hexdigest()[:12]}"


def test_a_code_is_read_only_with_the_same_text():
    code = under(DOUBLED).with_options(bonus="double").code
    assert Reading.parse(code, rules=[Hypothesis(DOUBLED, "mine.py")]).code == code
    assert (
        trick("三索", reading=Reading.parse(code, rules=[Hypothesis(DOUBLED, "a.py")])).points == 2
    )
    with pytest.raises(ReadingError, match=r"needs the hypothesis mine\.py \(digest"):
        Reading.parse(code)
    with pytest.raises(ReadingError, match="but the file given has"):
        Reading.parse(code, rules=[Hypothesis(ONE_MORE, "mine.py")])


def test_a_saved_hand_opens_without_its_hypothesis_but_is_not_played_without_it():
    game = Game(Deal.of("三索", "二索"), reading=under(DOUBLED)).play("三索", "二索")
    record = Record.loads(Record.of(game).dumps())
    with pytest.raises(ReadingError, match=r"needs the hypothesis mine\.py"):
        record.replay(reading=record.reading)
    given = record.reading.with_rules(*game.reading.hypotheses)
    assert record.replay(reading=given).scores == (2, 0)
    assert record.replay(reading=EDITION).scores == (1, 0)


def test_a_pickled_reading_keeps_its_hypothesis():
    assert trick("三索", reading=pickle.loads(pickle.dumps(under(DOUBLED)))).points == 2


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        (HEAD, "line 1: this file replaces no clause"),
        (HEAD + "def broken(:\n", "line 2: SyntaxError"),
        (HEAD + "raise SystemExit(0)\n", "line 2: SystemExit"),
        (replacing("douhu.beat", "", "True"), "line 2: .*did you mean douhu.beats"),
        (DOUBLED + ONE_MORE, "line 6: douhu.winning_reward is replaced twice"),
        (replacing("douhu.beats", "lead", "True"), "line 2: .*no argument “lead”.*reply, target"),
        (replacing("douhu.beats", "reply", "reply.colour"), "line 4: AttributeError"),
        (replacing("douhu.beats", "", "None"), "line 2: douhu.beats must return bool"),
        (replacing("douhu.next_leader", "", "5"), "line 2: the game cannot go on with “5”"),
        (
            replacing("douhu.may_lead", "", "False"),
            "line 2: A holds 1 of Myriads . 3 of Strings .* no legal move",
        ),
        (replacing("douhu.pack", "", "'十三萬'"), r"line \d: .*十三萬"),
    ],
)
def test_a_fault_names_the_file_and_the_line(source, fault):
    with pytest.raises(HypothesisError, match=rf"^mine\.py, {fault}"):
        Game(Deal.of("三索 一萬", "二索 二萬"), reading=under(source)).play("三索", "二索")
