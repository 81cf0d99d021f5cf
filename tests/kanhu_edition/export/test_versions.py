import random

import pytest

from kanhu_edition.export.versions import Versions, marked_changes
from kanhu_edition.release.history import History


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("earns one reward", "earns two reward", "earns <del>one <ins>two <same>reward"),
        ("一章一賞", "一章二賞", "一章<del>一<ins>二<same>賞"),
        ("見 e1 條", "見 e2 條", "見 <del>e1 <ins>e2 <same>條"),
        ("Rule", "Rule, twice", "Rule<ins>, twice"),
    ],
)
def test_english_is_compared_by_words_and_chinese_by_characters(old, new, expected):
    marked = "".join(f"<{mark}>{text}" for mark, text in marked_changes(old, new))
    assert marked == f"<same>{expected}"


def test_both_texts_can_be_read_out_of_the_marks():
    rng = random.Random(0)
    for _ in range(200):
        old, new = (
            " ".join(rng.choices(["a", "bb", "虎", "，"], k=rng.randrange(20))) for _ in "ab"
        )
        pieces = marked_changes(old, new)
        for text, other in ((old, "ins"), (new, "del")):
            assert " ".join(t for mark, t in pieces if mark != other).split() == text.split()


def test_a_change_that_the_readers_language_hides_is_shown_in_one_that_has_it(edition):
    def shown(lang, old, new):
        pair = ({"kind": "term", **fields} for fields in (old, new))
        lines = Versions(History(edition), lang).differences(*pair)
        return [(line.lang, *(piece.text for piece in line.pieces)) for line in lines]

    assert shown("zh-Hans", {"hant": "鬭"}, {"hant": "鬥"}) == [("zh-Hant", "鬭", "鬥")]
    old, new = ({"definition": {"en": "Same.", "zh": zh}} for zh in "張章")
    assert shown("en", old, new) == [("zh-Hant", "張", "章")]
    assert shown("zh-Hans", old, new) == [("zh-Hans", "张", "章")]
