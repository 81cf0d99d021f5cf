import pytest

from kanhu_rules import IllegalPlayError, InvalidFileError, Reading, parse_cards
from kanhu_rules.douhu import Deal, Record
from tests.support import ROOT, SAVED_FORMS

STORED = (ROOT / "tests/kanhu_rules/stored/hand-format-1.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_format_1_opens_however_it_was_saved(tmp_path, form):
    path = tmp_path / "hand.json"
    path.write_bytes(SAVED_FORMS[form](STORED))
    record = Record.load(path)
    # A wins one single; B wins a 豹 and a single.
    assert record.replay(reading=record.reading).scores == (1, 4)
    assert record.dumps() == STORED


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_format_2_keeps_the_seats_of_people(tmp_path, form):
    text = (ROOT / "tests/kanhu_rules/stored/hand-format-2.json").read_text(encoding="utf-8")
    (tmp_path / "hand.json").write_bytes(SAVED_FORMS[form](text))
    record = Record.load(tmp_path / "hand.json")
    assert (record.people, record.dumps()) == ((1,), text)


def test_saving_replaces_only_a_saved_hand_unless_forced(tmp_path):
    path, record = tmp_path / "hand.json", Record.loads(STORED)
    path.write_text('{"format": 1, "game": "mine"}')
    with pytest.raises(InvalidFileError, match="force=True"):
        record.save(path)
    record.save(path, force=True)
    record.save(path)
    assert Record.load(path) == record


def test_a_replay_under_another_reading_rescores():
    reading = Reading.parse("e1+base-reward=per-trick")
    assert Record.loads(STORED).replay(reading=reading).scores == (1, 2)


def test_a_replay_names_the_first_illegal_play():
    # With Cash in natural order 九錢 takes the first trick, so B should lead next.
    with pytest.raises(
        IllegalPlayError, match=r"play 3 \(A: 3, 4, 5 of Strings\).*the turn is B's"
    ):
        Record.loads(STORED).replay(reading=Reading.parse("e1+cash-order=natural"))


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ('"format": 1', '"format": 3', 2, "later release"),
        ('"douhu",', '"douhu", "people": [2],', 3, "seat: 2"),
        ('"douhu",', '"douhu", "people": 1,', 3, "people"),
        ('"douhu"', '"chewu"', 3, "douhu"),
        ('"e1"', '"e1+bonus=x"', 4, "no option"),
        ("六萬 九萬", "六萬 九茑", 7, "九茑"),
        ("六萬 九萬", "六萬 八萬", 5, "two places"),
        ('"aside"', '"asid"', 9, "asid"),
        ('"aside": "千萬",', '"aside": "千萬", "Aside": "",', 9, "given twice"),
        ('"千萬",', '"千萬"', 10, "not the JSON"),
        ('"vanguard": "八錢"', '"vanguard": 8', 10, "found “8”"),
        ('1, "cards": "九萬"', '7, "cards": "九萬"', 16, "seat: 7"),
        ('"cards": "八萬"', '"cards": "八"', 17, "no suit"),
        ('"千萬"', "[" * 9000, 9, "nested"),
        ('"千萬"', '["\n", ' + "[" * 9000, 10, "nested"),
        ('"format": 1', '"format": ' + "1" * 9000, 2, "more than 500 digits"),
        ('"cards": "八萬"', '"cards": "八萬", "card": "九萬"', 17, "found “card”"),
        ('"cards": "八萬"', '"cards": "八萬", "seat": 1', 17, "given twice"),
        ('"cards": "八萬"', '"cards": "八萬 □"', 17, "“□”"),
    ],
)
def test_an_error_names_the_line_and_the_cause(right, wrong, line, cause):
    with pytest.raises(InvalidFileError, match=f"line {line}: .*{cause}"):
        Record.loads(STORED.replace(right, wrong))


def test_a_failed_save_leaves_nothing_behind(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(InvalidFileError, match="cannot write"):
        Record.loads(STORED).save(tmp_path / "folder")
    assert [path.name for path in tmp_path.iterdir()] == ["folder"]


def test_a_refused_replay_calls_a_named_reading_by_its_name():
    deal = Deal.of("1m 2m", "3c 4c")
    record = Record(deal, ((1, parse_cards("3c")),), Reading())
    with pytest.raises(IllegalPlayError, match="illegal under guide: "):
        record.replay(reading=Reading.named("guide"))
