"""Points, markets and the table of nines, against Pan's own figures."""

import re
from collections import Counter

import pytest

from kanhu_rules import Reading
from kanhu_rules.chezhang import beats, combinations, market, three
from tests.support import ROOT

EDITION = Reading.named("edition")
OLDER = "pack=half-cash"


def under(*options):
    return EDITION.with_options(*options)


@pytest.mark.parametrize(
    ("cards", "options", "points", "flowers"),
    [
        ("1m 2m 6m", [], 9, 0),
        ("5m 6s 8c", [], 9, 0),
        ("1m 2m 7m", [], 0, 0),
        ("t 1m 7m", [], 9, 1),
        ("t 1m 7m", ["flower=zero"], 8, 1),
        ("t 1m 8m", [], 9, 1),
        ("t 1m 8m", ["flower=one"], 0, 1),
        ("t 4m 6m", [], 1, 1),
        ("t e 8m", [], 9, 2),
        ("t e 8m", ["two-flowers=alike"], 8, 2),
        ("t e mm", ["chesan-pack=as-draw-five"], 3, 3),
        ("h 4s 5s", [], 0, 0),
        ("h 4s 5s", ["half-cash-value=zero"], 9, 0),
        ("h 4s 5s", ["half-cash-value=flower"], 9, 1),
    ],
)
def test_three_cards_count(cards, options, points, flowers):
    assert three(cards, reading=under(*options)).to_json() == {"points": points, "flowers": flowers}


@pytest.mark.parametrize(
    ("cards", "stake"),
    [
        *[("9m", 3), ("t 9m", 4), ("t e 9m", 5), ("8m", 2), ("t 7m", 3), ("t e 6m", 4)],
        *[("mm 9m", 5), ("mm e 9m", 6), ("mm 7m", 4), ("mm e 6m", 5)],
        *[("7m", 1), ("mm 6m", 1), ("mm t e", 1)],
    ],
)
def test_market_stakes(cards, stake):
    assert market(cards, reading=EDITION).stake == stake


def test_pans_ranking_from_top_to_bottom():
    ladder = ["e 9c", "9m", "9s", "t 7c", "8m", "8s", "7m", "1c", "4m 6m"]
    for place, higher in enumerate(ladder):
        for lower in ladder[place + 1 :]:
            assert beats(higher, lower, reading=EDITION)
            assert not beats(lower, higher, reading=EDITION)


@pytest.mark.parametrize(
    ("first", "second", "size", "outcome"),
    [
        ("1s 8s", "4m 5m", "suit-first", (False, True)),
        ("1s 8s", "4m 5m", "rank-first", (True, False)),
        ("1s 8s", "4m 5m", "total", (False, False)),
        ("126m", "568c", "suit-first", (True, False)),
        ("126m", "568c", "rank-first", (False, True)),
        ("126m", "568c", "total", (False, True)),
    ],
)
def test_great_nine_and_small_nine(first, second, size, outcome):
    reading = under(f"size={size}")
    assert (beats(first, second, reading=reading), beats(second, first, reading=reading)) == outcome


def test_a_count_of_nothing_beats_a_bust_only_where_the_reading_parts_them():
    assert not beats("578m", "4s 6s", reading=EDITION)
    assert beats("578m", "4s 6s", reading=under("twenty=no-points"))
    assert not beats("e", "4s 6s", reading=under("flower=zero"))
    assert beats("e", "4s 6s", reading=under("flower=zero", "lone-zero=no-points"))


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ([], 29),
        ([OLDER], 29),
        ([OLDER, "half-cash-value=flower"], 29),
        ([OLDER, "half-cash-value=zero"], 35),
        (["flower=one"], 23),
        (["flower=zero"], 22),
        (["two-flowers=alike"], 28),
    ],
)
def test_rows_of_the_table_of_nines(options, rows):
    assert len(combinations(9, reading=under(*options))) == rows


def test_the_rows_by_kind():
    kinds = Counter(
        (row.count("花"), sum("花一二三四五六七八九".index(sign) for sign in row) > 10)
        for row in combinations(9, reading=EDITION)
    )
    # Eighteen rows stay under ten. 花九九 is the one nineteen with a flower.
    assert kinds == {(0, False): 7, (1, False): 8, (2, False): 3, (0, True): 10, (1, True): 1}


def test_ways_of_making_eight():
    eights, nines = (set(combinations(points, reading=EDITION)) for points in (8, 9))
    assert (len(eights), len(eights - nines)) == (28, 21)


def test_the_generated_table_is_the_copy_texts_with_one_character_moved():
    copy_text = (ROOT / "texts/copy-text.txt").read_text(encoding="utf-8")
    copied = re.sub(r"\W", "", copy_text.partition("共二十九副")[2].partition("(")[0])
    assert len(copied) == 87
    mended = copied.replace("一二三四三三三九九", "二三四三三三一九九")
    rows = [mended[at : at + 3] for at in range(0, 87, 3)]
    assert (*reversed(rows[:3]), *rows[3:]) == combinations(9, reading=EDITION)

    claim = (ROOT / "texts/claims/chewu-table.toml").read_text(encoding="utf-8")
    assert "".join(re.findall(r'^\.\.\. +"(\w+)"$', claim, re.MULTILINE)) == copied
