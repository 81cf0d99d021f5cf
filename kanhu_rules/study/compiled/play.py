"""The course of a hand. It mirrors ``douhu/state.py`` and ``douhu/moves.py``.

Points for every seat travel as one integer, with ``POINT_BITS`` for each, so they can be added.
"""

from kanhu_rules.douhu.rulebook import EVERY_CARD
from kanhu_rules.douhu.state import OVER
from kanhu_rules.study.compiled.jit import bit_count, highest_bit, inlined, kernel, lowest_bit
from kanhu_rules.study.compiled.records import (
    CHUNK,
    FIRST_GROUP,
    NO_PLAY,
    SIZE_BITS,
    Array,
    Node,
    Tables,
    Work,
)
from kanhu_rules.study.solving.backend import MOST_SEATS, POINT_BITS

_HALF = 1 << POINT_BITS - 1
_BIAS = sum(_HALF << POINT_BITS * seat for seat in range(MOST_SEATS))


@inlined
def earned(seat: int, points: int) -> int:
    return points << POINT_BITS * seat


@inlined
def share(points: int, seat: int) -> int:
    """One seat's part of everyone's points."""
    return (points + _BIAS >> POINT_BITS * seat & 2 * _HALF - 1) - _HALF


@kernel
def list_groups(rules: Tables, work: Work) -> None:
    """Note the groups that each seat may come to play, so that no other is ever looked for."""
    root = work.nodes[0]
    # No play is made twice, and each raid takes the first card of the booty that is left.
    camp = 0
    for card in rules.booty:
        camp |= card & root.aside if bit_count(camp) < rules.raiders else 0
    work.spoils = camp
    for seat in range(rules.players):
        count = 0
        for group in range(FIRST_GROUP, rules.plays):
            if rules.usable[group] and not rules.cards[group] & ~(root.hands[seat] | camp):
                work.groups[seat, count] = group
                count += 1
        work.group_counts[seat] = count


@inlined
def union(by_chunk: Array, cards: int) -> int:
    """All that a table holds for any of these cards."""
    bits = (1 << CHUNK) - 1
    found = by_chunk[0, cards & bits] | by_chunk[1, cards >> CHUNK & bits]
    return int(found | by_chunk[2, cards >> 2 * CHUNK & bits])


@inlined
def total(by_chunk: Array, cards: int) -> int:
    """The sum of what a table holds for these cards."""
    bits = (1 << CHUNK) - 1
    found = by_chunk[0, cards & bits] + by_chunk[1, cards >> CHUNK & bits]
    return int(found + by_chunk[2, cards >> 2 * CHUNK & bits])


@inlined
def holds(rules: Tables, hand: int, play: int) -> bool:
    return not rules.cards[play] & ~hand


@inlined
def play_of(rules: Tables, work: Work, seat: int, move: int) -> int:
    """The play that these cards make, if any."""
    if bit_count(move) == 1:
        return lowest_bit(move)
    for i in range(work.group_counts[seat]):
        group = work.groups[seat, i]
        if rules.cards[group] == move:
            return int(group)
    return NO_PLAY


@inlined
def captures(rules: Tables, node: Node, play: int) -> bool:
    """Whether a play would take over the open trick."""
    return play >= 0 and rules.captors[node.lead, node.best, play >> 6] >> (play & 63) & 1 != 0


@inlined
def outranked(rules: Tables, work: Work, node: Node, holder: int, play: int) -> bool:
    """Whether an opponent holds something that beats the play."""
    for seat in range(rules.players):
        if seat == holder:
            continue
        if rules.higher[play] & node.hands[seat]:
            return True
        for i in range(work.group_counts[seat]):
            group = work.groups[seat, i]
            if rules.beats[play, group] and holds(rules, node.hands[seat], group):
                return True
    return False


@inlined
def _add(node: Node, move: int) -> None:
    node.moves[node.count] = move
    node.count += 1


@inlined
def _add_singles(node: Node, cards: int) -> None:
    count = node.count
    while cards:
        node.moves[count] = cards & -cards
        cards &= cards - 1
        count += 1
    node.count = count


@inlined
def _follows(required: int, lead: int, move: int) -> bool:
    size = bit_count(move)
    return size > bit_count(lead) or bit_count(move & required) == min(size, bit_count(required))


@kernel
def _add_discards(node: Node, size: int, required: int, lead: int) -> None:
    """Every way to put down so many cards, in the order of ``itertools.combinations``."""
    hand = rest = node.hands[node.turn]
    move, wanted = 0, size
    while True:
        while 0 < wanted <= bit_count(rest):
            move, rest, wanted = move | rest & -rest, rest & rest - 1, wanted - 1
        if not wanted and _follows(required, lead, move):
            _add(node, move)
        if not move:
            return
        last = 1 << highest_bit(move)
        move, rest, wanted = move ^ last, hand & -2 * last, wanted + 1


@inlined
def _list_replies(rules: Tables, work: Work, node: Node, skipped: int) -> None:
    seat = node.turn
    hand, lead = node.hands[seat], rules.cards[node.lead]
    required = rules.follow[node.lead] & hand
    # A single must follow suit whatever was led, since it is never longer than the lead.
    following = (required if required else hand) & ~skipped
    taking = following & rules.captors[node.lead, node.best, 0] & EVERY_CARD
    # A bit for each size of discard. Whoever must capture is offered none at first.
    sizes, may_discard = 0, not rules.compulsory[node.lead, node.best]
    while True:
        digits = rules.discards[node.lead, node.circled] if may_discard else 0
        while digits:
            size = min((digits & (1 << SIZE_BITS) - 1) - 1, bit_count(hand))
            digits >>= SIZE_BITS
            if sizes >> size & 1:
                continue
            sizes |= 1 << size
            if size == 1:
                _add_singles(node, following)
            else:
                _add_discards(node, size, required, lead)
        if not sizes & 2:
            _add_singles(node, taking)
        for i in range(work.group_counts[seat]):
            group = work.groups[seat, i]
            move = rules.cards[group]
            new = not move & ~hand and not sizes >> bit_count(move) & 1
            if new and captures(rules, node, group) and _follows(required, lead, move):
                _add(node, move)
        if node.count or may_discard:
            return
        may_discard = True


@kernel
def list_moves(rules: Tables, work: Work, node: Node, skipped: int) -> None:
    """Put the legal moves in the node, in their usual order, but no ``skipped`` card alone."""
    node.count = 0
    if node.lead != NO_PLAY:
        _list_replies(rules, work, node, skipped)
        return
    seat = node.turn
    hand, needed = node.hands[seat], node.vanguard
    _add_singles(node, needed if needed else hand & ~skipped)
    for i in range(work.group_counts[seat]):
        group = work.groups[seat, i]
        move = rules.cards[group]
        if not move & ~hand and rules.may_lead[group] and move & needed == needed:
            _add(node, move)


@inlined
def sets_in(rules: Tables, cards: int) -> int:
    """A bit for each set that is whole in these cards."""
    return int(rules.paying_sets & ~union(rules.sets_by_chunk, EVERY_CARD & ~cards))


@kernel
def _final_gains(rules: Tables, node: Node) -> int:
    gains = 0
    for seat in range(rules.players):
        gains += earned(seat, rules.final_points[sets_in(rules, node.piles[seat])])
    return gains


@inlined
def _end_trick(rules: Tables, work: Work, node: Node) -> int:
    holder, best = node.holder, node.best
    captured = int(best != node.lead)
    points = rules.winning_points[best, captured, 0]
    otherwise = rules.winning_points[best, captured, 1]
    if points != otherwise and outranked(rules, work, node, holder, best):
        points = otherwise
    if rules.keeps_cards:
        node.piles[holder] |= node.cards if rules.keeps_all else rules.cards[best]
    if node.aside and rules.raids[best]:
        i = 0
        while not rules.booty[i] & node.aside:
            i += 1
        node.hands[holder] |= rules.booty[i]
        node.aside ^= rules.booty[i]
    node.lead = NO_PLAY
    seat = rules.leaders[holder, node.leader]
    nobody_has_cards = not node.hands[0] | node.hands[1] | node.hands[2]
    if rules.ends_early if node.hands[seat] else rules.ends or nobody_has_cards:
        node.turn = OVER
        return earned(holder, points) + _final_gains(rules, node)
    while not node.hands[seat]:
        seat = rules.successors[seat]
    node.turn = seat
    return earned(holder, points)


@inlined
def advance(rules: Tables, work: Work, node: Node, move: int, after: Node) -> int:
    """Put the state after a legal move in ``after``, which may be ``node``. Give its gains."""
    seat, gains = node.turn, 0
    for each in range(MOST_SEATS):
        after.hands[each] = node.hands[each] & ~move
        after.piles[each] = node.piles[each]
    after.aside, after.vanguard, after.marked = node.aside, 0, node.marked
    play = play_of(rules, work, seat, move)
    if node.lead == NO_PLAY:
        leader = holder = seat
        lead = best = play
        cards = circled = 0
    else:
        leader, lead, holder, best = node.leader, node.lead, node.holder, node.best
        cards, circled = node.cards, node.circled
        if captures(rules, node, play):
            gains = earned(holder, rules.beaten_points[best])
            holder, best = seat, play
    after.leader, after.lead, after.holder, after.best = leader, lead, holder, best
    after.cards = cards | move if rules.keeps_cards else 0
    last = holder if rules.goes_round else leader
    seat = rules.successors[seat]
    while seat != last:
        circled |= seat == leader
        if after.hands[seat]:
            after.turn, after.circled = seat, circled
            return gains
        seat = rules.successors[seat]
    return gains + _end_trick(rules, work, after)
