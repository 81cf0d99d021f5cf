"""Backward induction. It mirrors ``ManyPlayerSearch``."""

from kanhu_rules.douhu.state import OVER
from kanhu_rules.study.compiled.jit import bit_count, entry, inlined, kernel
from kanhu_rules.study.compiled.play import advance, list_groups, list_moves, share
from kanhu_rules.study.compiled.records import (
    ARGUMENTS,
    LINE,
    NO_PLAY,
    VALUE,
    Array,
    Node,
    Tables,
    Work,
)
from kanhu_rules.study.compiled.shortcuts import key_of, list_distinct_moves, mark
from kanhu_rules.study.compiled.transpositions import MISSING, bucket_of, look_up, remember

_RANK_BITS = 20
#: Progress is counted over so many moves from the root.
_WATCHED_PLIES = 9


@inlined
def _margin(points: int, seat: int) -> int:
    return 3 * share(points, seat) - share(points, 0) - share(points, 1) - share(points, 2)


@inlined
def _merit(points: int, seat: int) -> int:
    """The margin, then the seat's own points, then the next seat's reversed, as one number."""
    merit = (_margin(points, seat) << _RANK_BITS) + share(points, seat)
    return (merit << _RANK_BITS) - share(points, seat + 1 if seat < 2 else 0)


@inlined
def _in_own_order(work: Work, node: Node, ply: int, i: int) -> int:
    """Each thread takes the moves in another order, and finds the others' results in the table."""
    if work.thread > 1:
        i = (i + (work.thread >> 1) * (ply + 1)) % node.count
    return int(node.count - 1 - i) if work.thread & 1 else i


@kernel
def _points(rules: Tables, work: Work, ply: int, part: float) -> int:
    """Each seat's future points. ``part`` is this position's share of the whole search."""
    node, after = work.nodes[ply], work.nodes[ply + 1]
    bucket, key = 0, (0, 0, 0)
    if node.turn == OVER:
        return 0
    if node.lead == NO_PLAY and not node.vanguard:
        key = key_of(rules, work, node, mark(rules, work, node))
        bucket = bucket_of(work, key)
        known = look_up(bucket, key)
        if known != MISSING:
            return known
        work.positions += 1
    list_distinct_moves(rules, work, node)
    best, best_merit, begun = 0, -MISSING, work.done
    part = part / node.count if ply < _WATCHED_PLIES else 0.0
    for i in range(node.count):
        points = advance(rules, work, node, node.moves[_in_own_order(work, node, ply, i)], after)
        points += _points(rules, work, ply + 1, part)
        if work.positions >= work.limit:
            return 0
        if part:
            work.done = begun + (i + 1) * part
        merit = _merit(points, node.turn)
        if merit > best_merit:
            best, best_merit = points, merit
    if bucket:
        remember(bucket, key, best, bit_count(node.hands[0] | node.hands[1] | node.hands[2]))
    return best


@entry(*ARGUMENTS, VALUE)
def answer_for_three(tables: Array, works: Array, question: int) -> int:
    """Put the answers about the first node in the work's ``answers``, and count them."""
    rules, work = tables[0], works[0]
    list_groups(rules, work)
    root, ply, none = work.nodes[0], work.nodes[0].zero, work.nodes[0].zero
    mark(rules, work, root)
    # This fills the table, so that any other question is soon answered.
    points = _points(rules, work, ply, 1.0)
    if question == VALUE:
        work.answers[0] = _margin(points, root.turn)
        return 1
    while work.nodes[ply].turn != OVER and work.positions < work.limit:
        node, after = work.nodes[ply], work.nodes[ply + 1]
        list_moves(rules, work, node, none)
        best_merit = -MISSING
        for i in range(node.count):
            points = advance(rules, work, node, node.moves[i], after)
            points += _points(rules, work, ply + 1, 0.0)
            merit = _merit(points, node.turn)
            if question != LINE:
                work.answers[i] = _margin(points, node.turn)
            elif merit > best_merit:
                work.answers[ply], best_merit = node.moves[i], merit
        if question != LINE:
            return int(node.count)
        advance(rules, work, node, work.answers[ply], after)
        ply += 1
    return ply  # type: ignore[no-any-return]
