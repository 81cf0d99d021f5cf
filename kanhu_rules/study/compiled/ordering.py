"""Which moves one of two players need try, and in what order.

``seen`` is the node that was last surveyed. It may be earlier in the same trick.
"""

from kanhu_rules.douhu.rulebook import EVERY_CARD
from kanhu_rules.study.compiled.jit import bit_count, inlined, kernel, lowest_bit, shifted, times
from kanhu_rules.study.compiled.play import (
    captures,
    holds,
    list_moves,
    play_of,
    union,
)
from kanhu_rules.study.compiled.records import FIRST_GROUP, NO_PLAY, WORK, Node, Tables, Work
from kanhu_rules.study.compiled.surveys import can_beat
from kanhu_rules.study.compiled.transpositions import SCRAMBLE
from kanhu_rules.study.compiled.weights import CAPTURE, DISCARD, RISKY, SURE

NO_MOVE = -1

#: If so many moves have failed, the rest will too, and are not worth sorting.
_SORTED = 16
#: A habit is a running mean of plus and minus this power of two, over about that of these cases.
_HABIT_BITS, _MEMORY_BITS = 10, 5
_SLOT_SHIFT = 65 - WORK["successes"].shape[0].bit_length()
#: As ``Tables.discards`` has them: nothing but a pass, and nothing but one card.
_PASS, _ONE_CARD = 1, 2


@inlined
def idle_winner(rules: Tables, work: Work, node: Node) -> int:
    """A lead that is as good as any: one of more sure winners, all alike, than they have prey."""
    if not rules.cashing_is_free or node.lead != NO_PLAY or node.vanguard:
        return NO_MOVE
    theirs = node.reach[1 - node.turn]
    winners = node.hands[node.turn] & ~(node.pinned | node.grouped | node.prey[1 - node.turn])
    while winners:
        card = lowest_bit(winners)
        alike, prey = rules.stronger[card] & winners, rules.lower[card] & theirs
        met = union(rules.lower_by_chunk, alike) | rules.follow[card]
        if bit_count(alike) > bit_count(prey) and met & theirs == prey:
            return 1 << card
        winners &= winners - 1
    return NO_MOVE


@inlined
def _list_distinct(rules: Tables, work: Work, node: Node, seen: Node) -> None:
    """List the legal moves, but none with a card for which a lower one would do as well."""
    seat, replies = node.turn, node.lead != NO_PLAY
    hand, best = node.hands[seat] & ~seen.pinned, rules.cards[node.best] if replies else 0
    discards = rules.discards[node.lead, node.circled] if replies else 0
    if rules.strength_never_hurts:
        # The better card can be kept, so only this trick tells two apart.
        above, below = seen.reach[1 - seat] if rules.goes_round or not replies else 0, best
    else:
        above, below, hand = seen.reach[1 - seat], seen.reach[1 - seat] | best, hand & ~seen.grouped
    places = union(
        rules.places_by_chunk, hand & rules.higher[node.best] if discards == _PASS else hand
    )
    needless, last, last_family, last_meets = 0, 0, -1, 0
    while places:
        card = rules.by_place[lowest_bit(places)]
        places &= places - 1
        meets = rules.higher[card] & above | (rules.lower[card] & below) << FIRST_GROUP
        needless |= ((rules.families[card] == last_family) & (meets == last_meets)) << card
        work.twins[card] = last
        if not seen.grouped >> card & 1:
            last, last_family, last_meets = 1 << card, rules.families[card], meets
    list_moves(rules, work, node, needless)
    if needless and discards > _ONE_CARD:
        count = 0
        for i in range(node.count):
            move = node.moves[count] = node.moves[i]
            cards, lower_twins = move & needless, 0
            while cards:
                lower_twins |= work.twins[lowest_bit(cards)]
                cards &= cards - 1
            count += not lower_twins & ~move
        node.count = count


@inlined
def reach_of(rules: Tables, node: Node, reply: int) -> int:
    """Against how many of the opponent's singles, from the lowest, a reply could be made."""
    if bit_count(reply) == 1:
        return bit_count(rules.lower[lowest_bit(reply)] & node.hands[1 - node.turn])
    return 0 if reply else FIRST_GROUP


@inlined
def also_refuted(rules: Tables, work: Work, seen: Node, move: int, after: Node) -> int:
    """The higher singles that fail as this move has: to the same reply, with a worse hand left."""
    holds_good = rules.strength_never_hurts and after.lead != NO_PLAY
    if not holds_good or bit_count(move) != 1 or move & (seen.pinned | seen.grouped):
        return 0
    hand = after.hands[1 - after.turn]
    cards, refuted = rules.stronger[lowest_bit(move)] & hand & ~seen.pinned, 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        refuted |= (bit_count(rules.lower[card] & hand) < after.refutes) << card
    return refuted


@inlined
def _single_cost(rules: Tables, node: Node, seen: Node, card: int, way: int) -> int:
    seat, weights, sets = node.turn, rules.weights[way], rules.sets_by_card[card]
    above = bit_count(rules.higher[card] & node.hands[1 - seat])
    below = bit_count(rules.lower[card] & node.hands[1 - seat])
    under = bit_count(rules.higher[card] & node.hands[seat])
    return int(
        weights.single
        + weights.prize * (rules.most[card] - rules.cheapest)
        + weights.exposed * (above > 0)
        + weights.above * above
        + weights.guards * (below > 0)
        + weights.below * below
        + weights.under * under
        + weights.top * ((under == 0) & (below > 0))
        + weights.grouped * (seen.grouped >> card & 1)
        + weights.rich * (seen.rich >> card & 1)
        + weights.own_sets * bit_count(sets & seen.open_sets[seat])
        + weights.their_sets * bit_count(sets & seen.open_sets[1 - seat])
    )


@kernel
def _rate_discards(rules: Tables, work: Work, node: Node, seen: Node) -> None:
    cards = node.hands[node.turn]
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        work.discard_costs[card] = _single_cost(rules, node, seen, card, DISCARD + node.zero)


@inlined
def _habit(node: Node, move: int) -> tuple[int, int, int]:
    """Where it is noted how a move has fared: by the play that it answers, and its first card."""
    answered = node.best + 1 if node.lead != NO_PLAY else 0
    return answered, lowest_bit(move | 1 << FIRST_GROUP), int(bit_count(move) > 1)


@inlined
def list_rated_moves(rules: Tables, work: Work, node: Node, seen: Node) -> None:
    """List the moves worth trying, each with its cost in the bits above its cards."""
    _list_distinct(rules, work, node, seen)
    if node.count < 2:
        return
    seat, replies = node.turn, node.lead != NO_PLAY
    if replies and rules.discards[node.lead, node.circled] > _ONE_CARD:
        _rate_discards(rules, work, node, seen)
    for i in range(node.count):
        move, cost = node.moves[i], 0
        play = play_of(rules, work, seat, move)
        if replies:
            way = CAPTURE if captures(rules, node, play) else DISCARD
        elif play < FIRST_GROUP:
            way = RISKY if move & seen.prey[1 - seat] else SURE
        else:
            way = RISKY if can_beat(rules, work, node, 1 - seat, play) else SURE
        weights = rules.weights[way]
        if 0 <= play < FIRST_GROUP:
            cost = _single_cost(rules, node, seen, play, way)
        elif way != DISCARD:
            cost = (
                weights.group + weights.size * bit_count(move) + weights.points * rules.most[play]
            )
        else:
            cards = move
            while cards:
                cost += work.discard_costs[lowest_bit(cards)]
                cards &= cards - 1
        cost += weights.habit * work.habits[_habit(node, move)] >> _HABIT_BITS
        node.moves[i] = move | cost << FIRST_GROUP


@inlined
def take_cheapest(node: Node, first: int) -> int:
    """The likeliest move from this place on. A full sort would be wasted by a cut-off."""
    cheapest = node.moves[first]
    for i in range(first + 1, node.count if first < _SORTED else 0):
        other = node.moves[i]
        cheapest, node.moves[i] = min(cheapest, other), max(cheapest, other)
    node.moves[first] = cheapest & EVERY_CARD
    return int(node.moves[first])


@inlined
def _situation(node: Node) -> tuple[int, int]:
    """All that the legal moves depend on, but for a vanguard; and its slot among the successes."""
    trick = (node.lead + 1 << 8 | node.best) << 1 | node.circled if node.lead != NO_PLAY else 0
    situation = node.hands[node.turn] | trick << FIRST_GROUP
    return situation, shifted(times(situation, SCRAMBLE), _SLOT_SHIFT)


@kernel
def _likeliest_answer(rules: Tables, work: Work, node: Node, seen: Node) -> int:
    """A capture of a group, or else the cheapest of the hundreds of discards."""
    seat, size = node.turn, rules.discards[node.lead, node.circled] - 1
    hand = node.hands[seat]
    if not 1 < size < bit_count(hand) or rules.follow[node.lead]:
        return NO_MOVE
    for i in range(work.group_counts[seat]):
        group = work.groups[seat, i]
        if holds(rules, hand, group) and captures(rules, node, group):
            return int(rules.cards[group])
    if rules.captors[node.lead, node.best, 0] & hand:
        return NO_MOVE
    _rate_discards(rules, work, node, seen)
    move = 0
    for _ in range(size):
        cards, cheapest = hand ^ move, 1 << 62
        while cards:
            cost = work.discard_costs[lowest_bit(cards)]
            cheapest = min(cheapest, cost << FIRST_GROUP | cards & -cards)
            cards &= cards - 1
        move |= cheapest & EVERY_CARD
    return move


@inlined
def guessed_move(rules: Tables, work: Work, node: Node, seen: Node) -> int:
    """A legal move to try before any are listed: best of all, what last served this same hand."""
    if node.vanguard:
        return NO_MOVE
    situation, slot = _situation(node)
    known = work.successes[slot, 1] ^ work.search << FIRST_GROUP
    if work.successes[slot, 0] == situation and not known >> FIRST_GROUP:
        return int(known)
    return _likeliest_answer(rules, work, node, seen) if node.lead >= FIRST_GROUP else NO_MOVE


@inlined
def note_success(work: Work, node: Node, move: int, tried: int) -> None:
    """Learn from a move that reached the goal, and was the last of so many listed to be tried."""
    situation, slot = _situation(node)
    work.successes[slot, 0], work.successes[slot, 1] = situation, move | work.search << FIRST_GROUP
    for i in range(tried):
        habit = _habit(node, node.moves[i])
        outcome = (1 if i == tried - 1 else -1) << _HABIT_BITS
        work.habits[habit] += outcome - work.habits[habit] >> _MEMORY_BITS
