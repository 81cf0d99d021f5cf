"""A slip in texts/ is refused with its file and line."""

import re

import pytest

from kanhu_edition.text import TextError, check_edition, load_edition

CLAIM = """[[claim]]
id = "trial"
passages = ["douhu.16"]
cruxes = ["cash-order"]
confidence = "high"
statement.en = "One sentence."
statement.zh = "一句。"
argument.en = '''
What follows is prose, and no key:
example = "not this line"
[[claim]]
'''
argument.zh = "論證。"
example = '''
>>> 1 + 1
2
'''
"""
CRUX = """title = { en = "The order of Cash", zh = "錢門的次序" }
words = ["數窮於一，而復於九"]
question = { en = "Which way?", zh = "順逆如何？" }
reason = { en = "Because.", zh = "有故。" }
confidence = "high"
[options.reversed]
label = { en = "Cash runs backwards", zh = "錢門倒數" }
summary = { en = "Backwards.", zh = "逆。" }
evidence = { en = "Some.", zh = "有。" }
[options.natural]
label = { en = "Cash runs forwards", zh = "錢門順數" }
summary = { en = "Forwards.", zh = "順。" }
evidence = { en = "Little.", zh = "少。" }
"""
CLAIMS, CRUXES, CHAPTER = "claims/douhu-trial.toml", "cruxes/cash-order.toml", "passages/douhu.toml"


@pytest.fixture
def spoil(texts):
    """Replace text in one file, and return the line on which it began."""
    for name, content in ((CLAIMS, CLAIM), (CRUXES, CRUX)):
        (texts / name).parent.mkdir()
        (texts / name).write_text(content, encoding="utf-8")

    def replace(name, old, new):
        source = (texts / name).read_text(encoding="utf-8")
        (texts / name).write_text(source.replace(old, new, 1), encoding="utf-8")
        return source[: source.index(old)].count("\n") + 1

    return replace


def problems(texts, name):
    """What `check_edition` says of one file. The others miss the cruxes that the copy lacks."""
    with pytest.raises(TextError) as refusal:
        check_edition(load_edition(texts))
    return [line for line in str(refusal.value).splitlines() if str(texts / name) in line]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (CHAPTER, 'text = "如二人角', 'text = "如兩人角', "undeclared change.*二人角.*兩人角"),
        (CHAPTER, 'text = "如二人角，', 'text = "如二人角,', "',' may not stand"),
        (CHAPTER, 'starts = "如二人', 'starts = "如八人', "the copy-text has no"),
        (CHAPTER, "rule = true", "rlue = true", "unknown key 'rlue'.*'rule'"),
        (CHAPTER, "rule = true", 'rule = "yes"', "true or false"),
        (CHAPTER, "rule = true", "rule = tru", "not valid TOML"),
        (CHAPTER, 'lemma = "', 'lemma = "鯨', "is not in the passage"),
        (CHAPTER, 'kind = "emendation"', 'kind = "guess"', "not one of emendation"),
        (CHAPTER, 'id = "douhu.7"', 'id = "chewu.7"', "must be douhu"),
        (CHAPTER, 'id = "douhu.8.a2"', 'id = "douhu.8.a1"', "is taken; give a new entry"),
        (CHAPTER, 'id = "douhu.8.a2"', 'id = "douhu.9.a2"', "must be douhu.8.a and a number"),
        (CHAPTER, '[[passage.apparatus]]\nid = "douhu.8.a2"', "[[passage.apparatus]]", "'id' is"),
        (CHAPTER, 'reading = "以定方，揭"', 'reading = "以定位，揭"', "the lemma's characters"),
        (CHAPTER, 'swap.en = ["Mencius says:", ', "swap.en = [", "then their replacement"),
        ("regularised.toml", 'passage = "', 'passage = "x', "unknown passage"),
        ("glossary.toml", 'id = "kanhu"', 'id = "Kan Hu"', "a-z"),
        (CLAIMS, 'statement.zh = "一句。"', 'statement.zh = " "', "statement.zh is missing"),
        (CLAIMS, 'statement.en = "One sentence."\n', "", "statement.en is missing"),
        (CLAIMS, "example = '''\n>>> 1 + 1", "example = '''\n1 + 1", "has no example"),
        (CLAIMS, '["douhu.16"]', "[]", "at least one passage"),
        (CLAIMS, '["douhu.16"]', '"douhu.16"', "a list"),
        (CLAIMS, '[[claim]]\nid = "trial"', "[[claim]]", "'id' is missing"),
        (
            CRUXES,
            'evidence = { en = "Little.", zh = "少。" }',
            'evidence = "Little."',
            "evidence.zh",
        ),
    ],
)
def test_a_faulty_entry_stops_loading(texts, spoil, name, old, new, message):
    line = spoil(name, old, new)
    with pytest.raises(TextError, match=f"^{re.escape(str(texts / name))}:{line}: .*{message}"):
        load_edition(texts)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('["Mencius says:"', '["Mencius said:"', "the translation has 'Mencius said:' 0 times"),
        ('implies = "kongya=one-card"', 'implies = "kongya=two-cards"', "unknown rival option"),
    ],
)
def test_a_swap_must_fit_the_translation_and_name_a_rival(texts, spoil, old, new, message):
    spoil(CHAPTER, old, new)
    assert any(message in problem for problem in problems(texts, CHAPTER))


def test_a_repeated_id_names_both_places(texts, spoil):
    spoil(CLAIMS, CLAIM, CLAIM + CLAIM)
    with pytest.raises(TextError, match=r"trial.toml:18: .*'trial' is taken at .*trial.toml:1$"):
        load_edition(texts)


def test_a_lemma_that_occurs_twice_must_say_which(texts, spoil):
    note = '[[passage.note]]\nid = "trial"\nkind = "sense"\nbody = { en = "x", zh = "x" }\n'
    next_passage = '[[passage]]\nid = "douhu.8"'
    spoil(CHAPTER, next_passage, f'{note}lemma = "各"\n{next_passage}')
    with pytest.raises(TextError, match="occurs 2 time"):
        load_edition(texts)
    spoil(CHAPTER, 'lemma = "各"\n', 'lemma = "各"\noccurrence = 2\n')
    passage = load_edition(texts).passages["douhu.7"]
    assert [passage.hant[n.start :][:3] for n in passage.notes if n.id == "trial"] == ["各九章"]


def test_an_example_knows_its_first_line(texts, spoil):
    claim = load_edition(texts).claims["trial"]
    assert (claim.game, claim.topic, claim.origin.line) == ("douhu", "douhu-trial", 1)
    assert CLAIM.splitlines()[claim.example_origin.line - 1] == ">>> 1 + 1"


def test_files_saved_by_windows_load_alike(texts, spoil):
    before = load_edition(texts)
    for path in (texts / CLAIMS, texts / CHAPTER, texts / "copy-text.txt"):
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    after = load_edition(texts)
    assert after is not before
    assert after == before
    assert load_edition(texts) is after


def test_sound_entries_draw_no_complaint(texts, spoil):
    assert problems(texts, CLAIMS) == problems(texts, CRUXES) == []
    assert "has no argument" in problems(texts, "cruxes/bonus.toml")[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        (CLAIMS, "douhu.16", "douhu.99", ":1: unknown passage 'douhu.99'"),
        (CLAIMS, "cash-order", "cash-ordre", ":1: unknown crux 'cash-ordre'.*'cash-order'"),
        (CLAIMS, '"trial"', '"bonus"', ":1: .*clashes"),
        (CLAIMS, '"trial"', '"douhu-3"', ":1: .*clashes with that of douhu.3"),
        (CLAIMS, "One sentence", "{kanhu:ref}`cash-order=up`", ":6: unknown id 'cash-order=up'"),
        (CLAIMS, "一句", "見{kanhu:cite}`nowhere`", ":6: unknown id 'work.nowhere'"),
        (CLAIMS, "一句", "**測曰：**關虎", ":6: the markup"),
        (CLAIMS, "One sentence", "{ref}`douhu.1`", ":6: the markup"),
        (CLAIMS, "One sentence", "- a list", ":6: .*not lists"),
        (CRUXES, "options.natural", "options.upward", ":1: unknown option 'upward'"),
        (CRUXES, "options.natural", "options.upward", r":1: \[options.natural\] is missing"),
        (CRUXES, "復於九", "復於八", ":2: .*is not in the edited text"),
        (CHAPTER, 'source = "', 'source = "x', r":\d+: unknown work"),
    ],
)
def test_a_broken_reference_fails_the_check(texts, spoil, name, old, new, message):
    spoil(name, old, new)
    assert re.search(message, "\n".join(problems(texts, name)))


@pytest.mark.parametrize(
    "rest", ['label = { en = "Cash runs forwards" }', 'label = { en = "", zh = "錢門順數" }']
)
def test_an_options_label_needs_both_languages(texts, spoil, rest):
    spoil(CRUXES, 'label = { en = "Cash runs forwards", zh = "錢門順數" }', rest)
    with pytest.raises(TextError, match=r"cash-order.toml:\d+: .*(label|en|zh)"):
        load_edition(texts)


def test_every_option_of_the_edition_has_a_label():
    options = [option for crux in load_edition().cruxes.values() for option in crux.options]
    assert [option.name for option in options if not option.label] == []
