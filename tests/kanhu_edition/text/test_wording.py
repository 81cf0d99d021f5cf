import ast
from string import Formatter

import pytest

from kanhu_edition.text import TextError, wording
from kanhu_rules import parse_cards
from tests.support import ROOT, bare_chinese

# Faults in texts/ and source/ are met by editors, in the language of the contributor's guide.
FOR_EDITORS = {"texts"}
# Here the code supplies fields for each language: a Chinese card's name holds its numeral, and
# English puts a title's stop inside its quotation marks.
FIELDS_BY_LANGUAGE = {"numeral", "quoted", "title"}


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def raised_errors():
    """The key and template of every call that makes a KanhuError, and where it stands."""
    paths = [
        path for name in ("kanhu_rules", "kanhu_edition") for path in (ROOT / name).rglob("*.py")
    ]
    nodes = [(path, n) for path in paths for n in ast.walk(ast.parse(path.read_bytes()))]
    classes = [node for _, node in nodes if isinstance(node, ast.ClassDef)]
    family = {"KanhuError"}
    while more := {c.name for c in classes if family & set(map(ast.unparse, c.bases))} - family:
        family |= more
    for path, node in nodes:
        if isinstance(node, ast.Call) and ast.unparse(node.func) in family:
            place = f"{path.relative_to(ROOT)}:{node.lineno}"
            key, template = (getattr(argument, "value", None) for argument in node.args)
            assert isinstance(key, str), f"{place}: write the key as a literal"
            assert isinstance(template, str), f"{place}: write the template as a literal"
            yield key, template, place


@pytest.mark.slow
def test_every_error_is_in_plain_english_and_has_chinese_wording_with_the_same_fields():
    chinese, errors = wording("zh-Hant"), list(raised_errors())
    assert {"unknown-passage", "in-file"} <= {key for key, _, _ in errors}
    faulty = [
        f"{place}: {key}"
        for key, template, place in errors
        if key not in FOR_EDITORS
        and (f"error.{key}" not in chinese or fields(chinese[f"error.{key}"]) != fields(template))
    ]
    assert faulty == []
    raised = ((template, place) for key, template, place in errors if key not in FOR_EDITORS)
    assert [place for template, place in raised if bare_chinese(template)] == []
    worded = {key.removeprefix("error.") for key in chinese if key.startswith("error.")}
    assert worded - {key for key, _, _ in errors} == set()


@pytest.mark.parametrize("lang", ["zh-Hant", "zh-Hans"])
def test_templates_have_the_same_fields_in_every_language(lang):
    english, chinese = wording("en"), wording(lang)
    for key in english:
        excused = FIELDS_BY_LANGUAGE if key.startswith(("leaf.", "cite.")) else set()
        assert fields(english[key]) - excused == fields(chinese[key]) - excused, key


def test_cards_are_named_in_the_readers_script():
    (card,) = parse_cards("九萬")
    assert [card.localised(wording(lang)) for lang in ("en", "zh-Hans")] == ["9 of Myriads", "九万"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('[cli]\n\nx = { en = "a" }', r"b.toml:3: the key 'zh' is missing"),
        ('[error]\nx = { en = "a", zh = "b" }', r"b.toml:2: unknown key 'en'"),
        ('[cli.y]\nen = "a"\nzh = "b"', r"b.toml:1: cli.y is already worded at .*a.toml:1"),
    ],
)
def test_faulty_wording_is_refused_at_its_line(tmp_path, source, message):
    (tmp_path / "wording").mkdir()
    (tmp_path / "wording/a.toml").write_text('cli.y = { en = "a", zh = "b" }')
    (tmp_path / "wording/b.toml").write_text(source)
    with pytest.raises(TextError, match=message):
        wording("en", tmp_path)
