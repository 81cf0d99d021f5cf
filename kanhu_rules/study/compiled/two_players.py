"""Alpha-beta with null windows. It mirrors ``TwoPlayerSearch``."""

from math import log

from kanhu_rules.douhu.state import OVER
from kanhu_rules.study.compiled.jit import entry, inlined, kernel
from kanhu_rules.study.compiled.play import (
    advance,
    drop_forbidden,
    earned,
    list_groups,
    list_moves,
    share,
)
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
from kanhu_rules.study.compiled.shortcuts import (
    MOVE_BITS,
    bounds,
    key_of,
    list_distinct_moves,
    mark,
    rate_moves,
)
from kanhu_rules.study.compiled.transpositions import MISSING, bucket_of, look_up, remember
from kanhu_rules.study.solving.backend import MOST_POINTS


@inlined
def _take_cheapest(node: Node, first: int) -> int:
    """The likeliest move from this place on. A full sort would be wasted by a cut-off."""
    cheapest = node.moves[first]
    for i in range(first + 1, node.count):
        other = node.moves[i]
        cheapest, node.moves[i] = min(cheapest, other), max(cheapest, other)
    return int(cheapest & (1 << MOVE_BITS) - 1)


@kernel
def _reaches(rules: Tables, work: Work, ply: int, goal: int) -> int:
    """A lower bound on the value if that is ``goal`` or more, and otherwise an upper bound."""
    node, after = work.nodes[ply], work.nodes[ply + 1]
    seat, low, high, bucket, key = node.turn, -MOST_POINTS, MOST_POINTS, 0, (0, 0, 0)
    if node.lead == NO_PLAY and not node.vanguard:
        low, high = bounds(rules, work, node)
        if low < goal <= high:
            key = key_of(rules, work, node, mark(rules, work, node))
            bucket = bucket_of(work, key)
            known = look_up(bucket, key)
            if known != MISSING:
                low, high = share(known, 0), share(known, 1)
        if not low < goal <= high:
            return low if low >= goal else high
        work.positions += 1
    list_distinct_moves(rules, work, node)
    if node.count > 1:
        rate_moves(rules, work, node)
    best = low
    for i in range(node.count):
        gains = advance(rules, work, node, _take_cheapest(node, i), after)
        found = share(gains, seat) - share(gains, 1 - seat)
        if after.turn != OVER:
            again = after.turn == seat
            rest = _reaches(rules, work, ply + 1, goal - found if again else found - goal + 1)
            found += rest if again else -rest
        if work.positions >= work.limit:
            return 0
        best = max(best, found)
        if best >= goal:
            break
    if bucket:
        low, high = (best, high) if best >= goal else (low, best)
        remember(bucket, key, earned(0, low) + earned(1, high))
    return best


@kernel
def _narrowed(rules: Tables, work: Work, ply: int, low: int, high: int, guess: int) -> int:
    """The value, brought within these bounds. Each test starts from what the last one found."""
    while low < high and work.positions < work.limit:
        goal = min(max(guess, low + 1), high)
        guess = _reaches(rules, work, ply, goal)
        low, high = (min(guess, high), high) if guess >= goal else (low, guess)
        if not ply:
            work.done = 0.9 / (1 + log(1 + max(0, high - low)))
    return low


@kernel
def _move_value(rules: Tables, work: Work, ply: int, move: int, guess: int, exact: bool) -> int:
    """The value of a move; or, unless ``exact``, only whether it is as much as the guess."""
    node, after = work.nodes[ply], work.nodes[ply + 1]
    gains = advance(rules, work, node, move, after)
    gained = share(gains, node.turn) - share(gains, 1 - node.turn)
    if after.turn == OVER:
        return gained
    sign = 1 if after.turn == node.turn else -1
    rest = sign * (guess - gained)
    low = -MOST_POINTS if exact else min(rest, rest - sign)
    high = MOST_POINTS if exact else low + 1
    return gained + sign * _narrowed(rules, work, ply + 1, low, high, rest)


@entry(*ARGUMENTS, VALUE)
def answer_for_two(tables: Array, works: Array, question: int) -> int:
    """Put the answers about the first node in the work's ``answers``, and count them.

    The first two of those give at the start the bounds within which the value is wanted.
    """
    rules, work = tables[0], works[0]
    list_groups(rules, work)
    root, ply, none = work.nodes[0], work.nodes[0].zero, work.nodes[0].zero
    mark(rules, work, root)
    value = _narrowed(rules, work, ply, work.answers[0], work.answers[1], none)
    if question == VALUE:
        work.answers[0] = value
        return 1
    while work.nodes[ply].turn != OVER and work.positions < work.limit:
        node, after = work.nodes[ply], work.nodes[ply + 1]
        list_moves(rules, work, node, none)
        if question == LINE and node.turn == work.handicapped:
            drop_forbidden(rules, work, node)
        for i in range(node.count):
            found = _move_value(rules, work, ply, node.moves[i], value, question != LINE)
            if question != LINE:
                work.answers[i] = found
            elif found >= value:
                work.answers[ply] = node.moves[i]
                break
        if question != LINE:
            return int(node.count)
        gains = advance(rules, work, node, work.answers[ply], after)
        value -= share(gains, node.turn) - share(gains, 1 - node.turn)
        value = value if after.turn == node.turn else -value
        ply += 1
    return ply  # type: ignore[no-any-return]
