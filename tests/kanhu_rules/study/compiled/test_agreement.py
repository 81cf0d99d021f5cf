"""The compiled core gives what the plain path gives, state by state.

``KANHU_SEED=ANYTHING`` makes other readings and hypotheses, and takes every row of the latter.
"""

import os
from importlib.util import find_spec
from itertools import islice, product
from random import Random

import pytest

from kanhu_rules import CRUXES, CardSet, Reading
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import rulebook, singles
from kanhu_rules.douhu.state import OVER, advance, start
from kanhu_rules.study.solving.backend import can_compile
from kanhu_rules.study.solving.playouts import playouts
from kanhu_rules.study.solving.solver import Solver
from tests.random_hypotheses import ROWS, random_hypothesis
from tests.support import need, random_reading

pytestmark = pytest.mark.slow

SEED = os.environ.get("KANHU_SEED", "")
DOUHU_ROWS = [row for row in ROWS if row[0].startswith("douhu")]


@pytest.fixture(autouse=True)
def _numba():
    need(find_spec("numba"), "Numba")


def root_of(random, reading, players, size):
    """A deal rich in groups, and often crowded into a suit or two."""
    rules = rulebook(reading)
    groups = [play for play in rules.plays if 1 < play.bit_count() <= size]
    named = [play for play in groups if rules.plays[play].name not in ("shun", "bao")]
    hands = []
    for _ in range(players):
        group = random.choice([0, *random.choice([groups, named])])
        hands.append(0 if group & sum(hands) else group)
    rest = list(singles(rules.pack.mask & ~sum(hands)))
    rest.sort(key=random.choice([lambda _: random.random(), lambda c: c * random.random() ** 4]))
    hands = [hand + sum(rest.pop() for _ in range(size - hand.bit_count())) for hand in hands]
    first, *others, camp = map(CardSet.from_mask, [*hands, sum(random.sample(rest, 3))])
    turned = {"own-card": first, "from-aside": camp}.get(reading["vanguard"], ())
    vanguard = random.choice([None, random.choice([None, *turned])])
    deal = Deal.of(first, *others, aside=camp, vanguard=vanguard, reading=reading)
    return start(rules, deal)[0]


def random_line(random, rules, state):
    while state.turn != OVER:
        yield state
        moves = legal_moves(rules, state)
        groups = [move for move in moves if move.bit_count() > 1 and move in rules.plays]
        state, _ = advance(rules, state, random.choice(random.choice([groups or moves, moves])))


def check_searches(random, reading, sizes):
    rules = rulebook(reading)
    for players, size in sizes:
        root = root_of(random, reading, players, size)
        assert can_compile(rules, root)
        plain, fast = (Solver(rules, root, compiled=c) for c in (False, True))
        for state in random_line(random, rules, root):
            for question in (Solver.value, Solver.move_values, Solver.line):
                assert question(fast, state) == question(plain, state), (reading, state)


def check_playouts(random, reading):
    """Equal outcomes need the same moves, in the same order, in every state on the way."""
    rules = rulebook(reading)
    for players in (2, 3):
        root = root_of(random, reading, players, min(12, rules.hand_sizes[players]))
        for state in islice(random_line(random, rules, root), 0, None, 7):
            plain, fast = (playouts(rules, state, 5, seed=3, compiled=c) for c in (False, True))
            assert fast == plain, (reading, state)


@pytest.mark.parametrize("number", range(20))
def test_under_a_random_reading(number):
    random = Random(f"{SEED}{number}")
    reading = random_reading(random)
    check_playouts(random, reading)
    check_searches(random, reading, [(2, 4), (2, 5), (2, 6), (3, 3), (3, 3)])


@pytest.mark.parametrize("row", DOUHU_ROWS[:: 1 if SEED else 2], ids=lambda row: row[0])
def test_under_a_random_hypothesis(row):
    random = Random(SEED + "".join(row))
    reading = random.choice([Reading(), random_reading(random)])
    reading = reading.with_rules(random_hypothesis(random, row))
    rules, root = rulebook(reading), root_of(random, reading, 2, 2)
    if can_compile(rules, root):
        check_playouts(random, reading)
        check_searches(random, reading, [(2, 3), (2, 4), (2, 4), (3, 2), (3, 3)])
    else:
        assert rules.facts or {"douhu.may_play", "douhu.raid"} & set(reading._replacements)
        asked, plain = (Solver(rules, root, compiled=c).line(root) for c in (True, False))
        assert asked == plain


@pytest.mark.parametrize("kept", ["all", "winning"])
@pytest.mark.parametrize("otherwise", ["discard", "pass"])
@pytest.mark.parametrize("number", range(3))
def test_where_sets_are_gathered(number, otherwise, kept):
    """Small deals seldom make a set, so these begin with most of the sets' cards in the piles."""
    random = Random(f"{SEED}piles{number}")
    reading = random_reading(random).with_options(
        set_source="won", won_cards=kept, cannot_beat=otherwise
    )
    rules = rulebook(reading)
    for _ in range(10):
        root, piles = root_of(random, reading, 2, 4), [0, 0]
        for scored in random.sample(list(rules.sets.values()), len(rules.sets)):
            taken = sum(root.hands) | root.aside | sum(piles)
            piles[random.randrange(2)] |= scored.cards.mask & ~taken
        root = root._replace(piles=tuple(piles))
        expected = {move: negamax(rules, root, move) for move in legal_moves(rules, root)}
        for compiled in (False, True):
            assert Solver(rules, root, compiled=compiled).move_values(root) == expected, reading


def negamax(rules, state, move):
    after, gains = advance(rules, state, move)
    rest = max((negamax(rules, after, reply) for reply in legal_moves(rules, after)), default=0)
    gained = sum(points if seat == state.turn else -points for seat, points in gains)
    return gained + (rest if after.turn == state.turn else -rest)


COURSES = ["singles", "cannot-beat", "follow-suit", "circuits", "next-lead"]


@pytest.mark.parametrize("course", [*product(*(CRUXES[c].options for c in COURSES))], ids="+".join)
def test_the_shortcuts_for_two_under_each_course_of_play(course):
    """The plain search has none of those that the ladders allow, and each course allows others."""
    random = Random(SEED + "".join(course))
    reading = random_reading(random).with_options(*map("{}={}".format, COURSES, course))
    rules = rulebook(reading)
    for size in (4, 5, 5, 6) * (10 if SEED else 1):
        root = root_of(random, reading, 2, size)
        plain, fast = (Solver(rules, root, compiled=c) for c in (False, True))
        for state in islice(random_line(random, rules, root), 4):
            assert fast.move_values(state) == plain.move_values(state), (reading, state)


@pytest.mark.parametrize("name", ["edition", "guide"])
def test_on_larger_deals(name):
    reading = Reading.named(name)
    random, rules = Random(SEED + name), rulebook(reading)
    for players, size in [(2, 8), (2, 8), (3, 4)]:
        root = root_of(random, reading, players, size)
        plain, fast = (Solver(rules, root, compiled=c).line(root) for c in (False, True))
        assert fast == plain
