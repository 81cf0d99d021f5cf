"""Alpha-beta with null windows: the search of ``TwoPlayerSearch``, with more shortcuts."""

from math import log

from kanhu_rules.douhu.state import OVER
from kanhu_rules.study.compiled.jit import entry, highest_bit, inlined, kernel
from kanhu_rules.study.compiled.ordering import (
    NO_MOVE,
    also_refuted,
    guessed_move,
    idle_winner,
    list_rated_moves,
    note_success,
    reach_of,
    take_cheapest,
)
from kanhu_rules.study.compiled.play import (
    advance,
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
from kanhu_rules.study.compiled.surveys import bounds, fingerprint, survey
from kanhu_rules.study.compiled.transpositions import MISSING, bucket_of, look_up, remember
from kanhu_rules.study.solving.backend import MOST_POINTS


@inlined
def _known(rules: Tables, work: Work, node: Node, goal: int) -> tuple[int, int]:
    """Survey a position, and give such bounds on its value as need no search."""
    survey(rules, work, node)
    low, high = bounds(rules, work, node, goal)
    if low < goal <= high and not node.vanguard:
        key = node.key[0], node.key[1], node.key[2] = fingerprint(rules, work, node)
        node.bucket = bucket_of(work, key)
        known = look_up(node.bucket, key)
        if known != MISSING:
            low, high, node.refutes = share(known, 0), share(known, 1), share(known, 2)
    return low, high


@inlined
def _record(node: Node, low: int, high: int, positions: int) -> None:
    """Put what a search of so many positions has found where ``_known`` looked, if it did."""
    if node.bucket:
        key = node.key[0], node.key[1], node.key[2]
        known = earned(0, low) + earned(1, high) + earned(2, node.refutes)
        remember(node.bucket, key, known, 1 + highest_bit(positions))


@kernel
def _reaches(rules: Tables, work: Work, ply: int, surveyed: int, goal: int) -> int:
    """A lower bound on the value if that is ``goal`` or more, and otherwise an upper bound.

    ``surveyed`` is the last ply to have been surveyed; or this one, if it must be.
    """
    node, after = work.nodes[ply], work.nodes[ply + 1]
    seat, low, high, begun = node.turn, -MOST_POINTS, MOST_POINTS, work.positions
    node.bucket = node.refutes = 0
    # Within a trick, only a chance to capture again is worth looking up.
    if (
        node.lead == NO_PLAY
        or surveyed == ply
        or (node.circled and rules.higher[node.best] & node.hands[seat])
    ):
        surveyed, (low, high) = ply, _known(rules, work, node, goal)
        if not low < goal <= high:
            return low if low >= goal else high
        work.positions += 1
    seen, only = work.nodes[surveyed], idle_winner(rules, work, node)
    move = guess = only if only != NO_MOVE else guessed_move(rules, work, node, seen)
    best, tried, refuted, node.refutes = low, 0, 0, 0
    while True:
        if move != NO_MOVE:
            gains = advance(rules, work, node, move, after)
            found = share(gains, seat) - share(gains, 1 - seat)
            if after.turn != OVER:
                again = after.turn == seat
                wanted = goal - found if again else found - goal + 1
                rest = _reaches(rules, work, ply + 1, surveyed, wanted)
                found += rest if again else -rest
            if work.positions >= work.limit:
                return 0
            best = max(best, found)
            if best >= goal or move == only:
                break
            refuted |= also_refuted(rules, work, seen, move, after)
        if not tried:
            list_rated_moves(rules, work, node, seen)
        if tried == node.count:
            break
        move, tried = take_cheapest(node, tried), tried + 1
        if move == guess or (move & refuted and not move & move - 1):
            move = NO_MOVE
    if best >= goal:
        low, node.refutes = best, reach_of(rules, node, move)
        note_success(work, node, move, tried)
    _record(node, low, high if best >= goal else best, work.positions - begun)
    return best


@kernel
def _narrowed(rules: Tables, work: Work, ply: int, low: int, high: int, guess: int) -> int:
    """The value, brought within these bounds. Each test starts from what the last one found."""
    while low < high and work.positions < work.limit:
        goal = min(max(guess, low + 1), high)
        guess = _reaches(rules, work, ply, ply, goal)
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
    ply, none = work.nodes[0].zero, work.nodes[0].zero
    value = _narrowed(rules, work, ply, work.answers[0], work.answers[1], none)
    if question == VALUE:
        work.answers[0] = value
        return 1
    while work.nodes[ply].turn != OVER and work.positions < work.limit:
        node, after = work.nodes[ply], work.nodes[ply + 1]
        list_moves(rules, work, node, none)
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
