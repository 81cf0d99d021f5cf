import tomllib

import pytest

from kanhu_rules import InvalidFileError, Reading
from tests.support import ROOT, SAVED_FORMS

STORED = (ROOT / "tests/kanhu_rules/stored/reading-format-1.toml").read_text(encoding="utf-8")
CODE = "e2+cards.fu=t.9s.9c+cash-order=natural+reward.fu=10+stake.wuyi=40"


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return Reading.load(path)

    return load


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_format_1_opens_however_it_was_saved(load, form):
    reading = load(SAVED_FORMS[form](STORED))
    assert (reading.code, reading.name) == (CODE, "順序讀法（試擬）")


def test_the_base_may_be_a_name_or_a_code(load):
    own = load('format = 1\nbase = "guide"\n[options]\nbonus = "plus-one"')
    assert own.differences(Reading.named("guide")) == ("bonus",)
    assert load('format = 1\nbase = "e2+reward.hu=6"').code == "e2+reward.hu=6"


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("format = 1", "", 1, "gives no format"),
        ("format = 1", "format = 2\nnovelty = 1", 1, "later release"),
        ('"edition"', '"editon"', 3, "no reading “editon”"),
        ('"edition"', "1", 3, "must be text"),
        ("[options]", "[option]", 5, "“option” does not belong"),
        ('"natural"', "natural", 6, "not TOML"),
        ('"natural"', '"upward"', 6, "reversed, natural"),
        ('"natural"', '"natural"\nCash_Order = "reversed"', 6, "given twice"),
        ("cash-order", "cash", 6, "did you mean cash-order"),
        ("fu = 10", "fu = 1.5", 9, "whole number"),
        ("fu = 10", "fu = true", 9, "whole number"),
        ("fu = 10", "fu = " + "[" * 5000, 9, "nested more than 20"),
        ("fu = 10", "a." * 5000 + "a = 1", 9, "nested more than 20"),
        ("fu = 10", "fu = ['#', " + "[" * 5000, 9, "nested more than 20"),
        ("fu = 10", "fu = 0x" + "F" * 5000, 9, "more than 500 digits"),
        ("fu = 10", "fu = " + "9" * 5000, 9, "more than 500 digits"),
        ("fu = 10", "fu = 0x" + "F" * 400, 9, "whole number"),
        ("fu = 10", 'fu = "1²"', 9, "whole number"),
        ("format = 1", "format = [0o" + "7" * 9000 + "]", 1, "more than 500 digits"),
        ('"natural"', "“natural", 6, "not TOML"),
        ('"千兵 九索 九錢"', '[\n"千兵",\n"九索 □"]', 15, "“□”"),
        ("九索 九錢", "九素 九錢", 15, "“九素”"),
    ],
)
def test_an_error_names_the_line_and_the_cause(load, right, wrong, line, cause):
    with pytest.raises(InvalidFileError, match=f"mine.toml, line {line}: .*{cause}"):
        load(STORED.replace(right, wrong))


@pytest.mark.parametrize(
    "line",
    [
        "cash-order = “natural” # Pan’s “order”",
        "cash-order = ‘natural’ ＃ Pan’s ‘order’",
        'cash-order = "natural” # the "order"',
        "“cash-order”　＝　”natural“\u200b",
    ],
)
def test_quotation_marks_as_people_type_them(load, line):
    assert load(STORED.replace('cash-order = "natural"', line)).code == CODE


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("“Pan’s “order”, ＃２（甲）” # “a remark”", "Pan’s “order”, ＃２（甲）"),
        ("‘Pan’s order’", "Pan’s order"),
        ('"a “b” # c"', "a “b” # c"),
        ("'''\n（甲）＝“乙”\n[丙]'''", "（甲）＝“乙”\n[丙]"),
    ],
)
def test_a_name_keeps_its_own_signs(load, typed, name):
    assert load(f"format ＝ 1\nname = {typed}\n").name == name


def test_a_file_of_curly_lines_is_parsed_once(load, monkeypatch):
    parsed, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: parsed.append(text) or loads(text))
    with pytest.raises(InvalidFileError, match="line 2: “k0” does not belong"):
        load("format = 1\n" + "".join(f"k{n} = “a”\n" for n in range(3000)))
    assert len(parsed) == 1


def test_a_name_that_leads_to_no_file_is_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    for path in (tmp_path / "loop", tmp_path / "loop/mine.toml", tmp_path, "mine\0.toml"):
        with pytest.raises(InvalidFileError, match="cannot read"):
            Reading.load(path)


@pytest.mark.parametrize("encoding", ["gb18030", "big5"])
def test_a_legacy_encoding_is_refused_rather_than_guessed(load, encoding):
    with pytest.raises(InvalidFileError, match=r"line 2: .*save the file as UTF-8"):
        load(STORED.encode(encoding))


def test_a_huge_or_missing_file_is_refused(load, tmp_path):
    with pytest.raises(InvalidFileError, match="larger than"):
        load(STORED + "#" * 10_000_000)
    with pytest.raises(InvalidFileError, match=r"cannot read .*absent\.toml"):
        Reading.load(tmp_path / "absent.toml")
