"""How many plays there are, and how far what beats what is from being an order."""

from collections import Counter
from itertools import product

import pytest

from kanhu_rules import Reading
from kanhu_rules.douhu import beats, plays

EDITION = Reading.named("edition")
RUNS = ("shun", "qiantong", "banbao")


def fighting_threes(reading):
    return [p for p in plays(reading=reading) if len(p.cards) == 3 and p.kind != "set"]


def victims(group, reading):
    return {a: {b for b in group if beats(a, b, reading=reading)} for a in group}


def chains(group, reading):
    """Each (a, b, c) in which a beats b and b beats c, but a does not beat c."""
    beaten = victims(group, reading)
    return [(a, b, c) for a in group for b in beaten[a] for c in beaten[b] - beaten[a]]


def counted(triples):
    """How many there are, and how many of them could meet, having nine different cards."""
    return len(triples), sum(len(a.cards | b.cards | c.cards) == 9 for a, b, c in triples)


def test_the_fighting_plays_of_three_cards():
    kinds = Counter(play.kind for play in fighting_threes(EDITION))
    once = dict.fromkeys(["yaobao", "xiong", "bo", "qiantong", "banbao"], 1)
    assert kinds == {"bao": 9, "shun": 21, **once}
    assert kinds.total() == 35


def test_runs_of_numbered_cards():
    lengths = Counter(len(play.cards) for play in plays(reading=EDITION) if play.kind == "shun")
    assert lengths == {3: 21, 4: 18, 5: 15}


def test_runs_along_whole_suits():
    chained = plays(reading=EDITION.with_options("run-ends=full-chain"))
    assert Counter(len(play.cards) for play in chained if play.kind in RUNS) == {
        3: 24,
        4: 21,
        5: 18,
    }


# From a separate enumeration. Where Leopards do not beat runs, neither does the Hero.
SEPARATE = ("bao-over-run=separate", "xiong-reach=bao-only")
TRANSITIVITY = [
    # 夭豹, other options, failures with 駁, failures without it, cycles of three
    ("lowest", (), (23, 18), (0, 0), 0),
    ("immune", (), (30, 25), (7, 7), 0),
    ("cyclic", (), (54, 43), (25, 19), 6),
    ("lowest", SEPARATE, (151, 74), (150, 74), 0),
    ("immune", SEPARATE, (158, 81), (157, 81), 0),
    ("cyclic", SEPARATE, (182, 99), (175, 93), 6),
]


@pytest.mark.parametrize("banbao", ["loses", "standoff"])
@pytest.mark.parametrize(("yaobao", "options", "with_bo", "without_bo", "cycles"), TRANSITIVITY)
def test_failures_of_transitivity(yaobao, options, with_bo, without_bo, cycles, banbao):
    reading = EDITION.with_options(*options, yaobao=yaobao, banbao_myriads=banbao)
    failures = chains(fighting_threes(reading), reading)
    assert counted(failures) == with_bo
    assert counted([t for t in failures if all(p.kind != "bo" for p in t)]) == without_bo
    circles = {frozenset((a, b, c)) for a, b, c in failures if beats(c, a, reading=reading)}
    assert len(circles) == cycles


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    list(
        product(
            ["yaobao=immune", "yaobao=lowest", "yaobao=cyclic"],
            ["run-order=suit-first", "run-order=rank-first", "run-order=both-higher"],
            ["run-match=same-length", "run-match=any-length"],
        )
    ),
    ids="+".join,
)
def test_no_two_plays_beat_each_other(options):
    reading = EDITION.with_options(*options)
    beaten = victims(plays(reading=reading), reading)
    assert [(a, b) for a in beaten for b in beaten[a] if a in beaten[b]] == []
