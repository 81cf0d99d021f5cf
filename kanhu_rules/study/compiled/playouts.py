"""Random play. It mirrors ``solving/playouts.py``, number for number."""

from collections import Counter

import numpy as np

from kanhu_rules.douhu.rulebook import Rulebook
from kanhu_rules.douhu.state import OVER, State
from kanhu_rules.study.compiled.jit import entry, plus, scrambled, shifted, signed, times
from kanhu_rules.study.compiled.play import advance, list_groups, list_moves, share
from kanhu_rules.study.compiled.records import ARGUMENTS, Array, compiled_rules, own
from kanhu_rules.study.solving.playouts import (
    DRAWS_A_PLAYOUT,
    STEP,
    Playouts,
)

_STEP = signed(STEP)


def play(rules: Rulebook, root: State, origin: int, numbers: range) -> Playouts:
    """The playouts that have these numbers."""
    players = len(root.hands)
    compiled, space = compiled_rules(rules, players), own.workspace
    space.prepare((), compiled.words(root))
    points = np.zeros(len(numbers), np.int64)
    first = signed(origin + numbers.start * DRAWS_A_PLAYOUT * STEP)
    decisions = _play_out(compiled.record, space.record, first, points)
    found, counts = np.unique(points, return_counts=True)
    shares = zip(*(share.py_func(found, seat).tolist() for seat in range(players)), strict=True)  # type: ignore[attr-defined]
    return Playouts(Counter(dict(zip(shares, counts.tolist(), strict=True))), decisions)


@entry(*ARGUMENTS, 0, np.zeros(0, np.int64))
def _play_out(tables: Array, works: Array, first: int, points: Array) -> int:
    """Put the points of each playout in ``points``, and count the decisions."""
    rules, work, decisions = tables[0], works[0], 0
    list_groups(rules, work)
    for number in range(len(points)):
        node, after, earned = work.nodes[0], work.nodes[1], 0
        counter = plus(first, times(number * DRAWS_A_PLAYOUT, _STEP))
        while node.turn != OVER:
            list_moves(rules, work, node, 0)
            counter = plus(counter, _STEP)
            move = node.moves[shifted(scrambled(counter), 32) * node.count >> 32]
            earned += advance(rules, work, node, move, after)
            node = after
            decisions += 1
        points[number] = earned
    return decisions
