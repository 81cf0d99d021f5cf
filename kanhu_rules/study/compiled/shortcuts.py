"""Canonical forms, bounds, and the order of moves. It mirrors ``solving/shortcuts.py``."""

from kanhu_rules.douhu.rulebook import CASH, EVERY_CARD, MYRIADS, STRINGS, SUITS
from kanhu_rules.study.compiled.jit import bit_count, inlined, kernel, lowest_bit, shifted, times
from kanhu_rules.study.compiled.play import (
    captures,
    drop_forbidden,
    holds,
    list_moves,
    play_of,
    sets_in,
)
from kanhu_rules.study.compiled.records import CHUNK, FIRST_GROUP, NO_PLAY, WORK, Node, Tables, Work
from kanhu_rules.study.compiled.transpositions import SCRAMBLE, Key
from kanhu_rules.study.solving.backend import MOST_POINTS

#: While moves are being ordered, each has its cost above so many bits.
MOVE_BITS = 32

_FIRST_CARDS = sum(suit & -suit for suit in SUITS)
_SLOT_SHIFT = 65 - WORK["suit_forms"].shape[0].bit_length()


@inlined
def spoils(rules: Tables, node: Node) -> int:
    """The cards that a hand may still gain by a raid."""
    for i in range(rules.raiders):
        cards = rules.raider_cards[i]
        if node.lead != NO_PLAY and rules.cards[node.best] == cards:
            return int(node.aside)
        for seat in range(rules.players):
            if not cards & ~node.hands[seat]:
                return int(node.aside)
    return 0


@inlined
def _wanted(rules: Tables, node: Node) -> int:
    """The cards of the sets that someone has gathered, or still can."""
    in_play = node.hands[0] | node.hands[1] | node.hands[2] | spoils(rules, node)
    in_play |= node.cards if node.lead != NO_PLAY else 0
    wanted = 0
    for i in range(rules.sets):
        missing = rules.set_cards[i] & ~in_play
        for seat in range(rules.players):
            if not missing & ~node.piles[seat]:
                wanted |= rules.set_cards[i]
    return wanted


@inlined
def mark(rules: Tables, work: Work, node: Node) -> int:
    """Note the cards that are not interchangeable. Return those of the piles that still matter."""
    wanted = _wanted(rules, node) if rules.sets else 0
    marked = EVERY_CARD if spoils(rules, node) else rules.marked | node.vanguard | wanted
    for seat in range(rules.players):
        for i in range(work.group_counts[seat]):
            group = work.groups[seat, i]
            marked |= rules.cards[group] if holds(rules, node.hands[seat], group) else 0
    node.marked = marked
    return wanted


@kernel
def _slid(owners: int, marked: int) -> int:
    """One suit, with each unmarked card moved to the lowest place that keeps the owners' order.

    ``owners`` has two masks side by side, which give each card's owner as a number of two bits.
    """
    cards = (owners | owners >> FIRST_GROUP) & EVERY_CARD
    form, previous, top, free = 0, 0, 0, 1
    while cards:
        card = cards & -cards
        cards ^= card
        owner = (owners & card != 0) | (owners >> FIRST_GROUP & card != 0) << FIRST_GROUP
        if owner != previous:
            free, previous = max(free, 2 * top), owner
        if card & marked:
            top = card
        else:
            while free & marked:
                free *= 2
            card, free = free, 2 * free
        form |= owner * card
    return form


@inlined
def _suit_form(work: Work, owners: int, marked: int, suit: int) -> int:
    owners &= suit | suit << FIRST_GROUP
    marked &= suit
    # A suit is remembered under its owners and marks, and whichever suit it is, at the low end.
    low = lowest_bit(suit)
    owners, marked = owners >> low, marked >> low
    name = owners | marked << FIRST_GROUP // 2
    slot = shifted(times(name, SCRAMBLE), _SLOT_SHIFT)
    if work.suit_forms[slot, 0] != name:
        work.suit_forms[slot, 0], work.suit_forms[slot, 1] = name, _slid(owners, marked)
    return int(work.suit_forms[slot, 1]) << low


@inlined
def key_of(rules: Tables, work: Work, node: Node, wanted: int) -> Key:
    """The canonical form of a marked position between tricks, in full: no two share a key."""
    first, second, third = node.hands[0], node.hands[1], node.hands[2]
    owners, cards = first | third | (second | third) << FIRST_GROUP, first | second | third
    marked = node.marked & cards
    if marked != cards:
        owners = (
            _suit_form(work, owners, marked, MYRIADS)
            | _suit_form(work, owners, marked, STRINGS)
            | _suit_form(work, owners, marked, CASH)
        )
    # While a raid is possible every card is marked, so the camp can be told from the hands.
    marked |= spoils(rules, node)
    piles = (node.piles[0] | node.piles[2]) & wanted
    piles |= ((node.piles[1] | node.piles[2]) & wanted) << FIRST_GROUP
    return owners | node.turn << 2 * FIRST_GROUP, marked | work.search << FIRST_GROUP, piles


@inlined
def list_distinct_moves(rules: Tables, work: Work, node: Node) -> None:
    """List one allowed move of each kind: of interchangeable cards, the lowest bits go first."""
    hand = node.hands[node.turn]
    plain, others = hand & ~node.marked, (node.hands[0] | node.hands[1] | node.hands[2]) ^ hand
    if node.lead != NO_PLAY:
        others |= rules.cards[node.lead] | rules.cards[node.best]
    # Added to these, a card's doubled bit carries up to the next card that could tell it apart.
    gaps = EVERY_CARD & ~(plain | others | _FIRST_CARDS)
    twins = 2 * plain + gaps & plain & ~_FIRST_CARDS
    list_moves(rules, work, node, twins)
    if twins and node.lead != NO_PLAY and rules.discards[node.lead, node.circled] > 2:
        count = 0
        for i in range(node.count):
            move = node.moves[i]
            node.moves[count] = move
            count += not move & twins & ~(2 * (move & plain) + gaps)
        node.count = count
    if node.turn == work.handicapped:
        drop_forbidden(rules, work, node)


@inlined
def _ceiling(rules: Tables, work: Work, node: Node, seat: int, camp: int) -> int:
    """The most that a seat's cards could still earn, if nothing were ever in their way."""
    hand = node.hands[seat] | camp
    ceiling: int = rules.cheapest * bit_count(hand & ~rules.prizes)
    prizes = hand & rules.prizes
    while prizes:
        ceiling += rules.most[lowest_bit(prizes)]
        prizes &= prizes - 1
    for i in range(work.group_counts[seat]):
        group = work.groups[seat, i]
        ceiling += rules.extra[group] if holds(rules, hand, group) else 0
    return ceiling


@inlined
def _gathered(rules: Tables, node: Node, seat: int, taken: int, open_cards: int) -> int:
    """The least by which a seat's pile will outscore the other's, once it has taken these cards."""
    if not rules.sets:
        return 0
    open_cards &= ~taken if rules.keeps_all else ~node.hands[seat]
    floor: int = rules.final_points[sets_in(rules, node.piles[seat] | taken)]
    return floor - int(rules.final_points[sets_in(rules, node.piles[1 - seat] | open_cards)])


@inlined
def _beaten_singles(rules: Tables, work: Work, node: Node, seat: int) -> int:
    """The singles that a seat can beat."""
    hand, by_chunk, bits = node.hands[seat], rules.lower_by_chunk, (1 << CHUNK) - 1
    beaten: int = by_chunk[0, hand & bits] | by_chunk[1, hand >> CHUNK & bits]
    beaten |= by_chunk[2, hand >> 2 * CHUNK & bits]
    for i in range(work.group_counts[seat]):
        group = work.groups[seat, i]
        beaten |= rules.lower[group] if holds(rules, hand, group) else 0
    return beaten  # type: ignore[no-any-return]


@inlined
def _can_beat(rules: Tables, work: Work, node: Node, seat: int, play: int) -> bool:
    hand = node.hands[seat]
    for i in range(work.group_counts[seat]):
        group = work.groups[seat, i]
        if rules.beats[play, group] and holds(rules, hand, group):
            return True
    return bool(rules.higher[play] & hand)


@inlined
def bounds(rules: Tables, work: Work, node: Node) -> tuple[int, int]:
    """The least and the most that the value can be, for the player about to lead."""
    if not rules.bounds_hold:
        return -MOST_POINTS, MOST_POINTS
    seat, camp = node.turn, spoils(rules, node)
    mine, theirs = node.hands[seat], node.hands[1 - seat]
    low = -_ceiling(rules, work, node, 1 - seat, camp)
    in_play = mine | theirs | camp
    high = _ceiling(rules, work, node, seat, camp) - _gathered(rules, node, 1 - seat, 0, in_play)
    if camp or node.vanguard or not rules.winner_leads or seat == work.handicapped:
        return low + _gathered(rules, node, seat, 0, in_play), high
    # The leader can begin with every play that cannot be beaten, and keeps the lead meanwhile.
    sure, left = 0, mine
    for i in range(work.group_counts[seat]):
        group = work.groups[seat, i]
        playable = holds(rules, left, group) and rules.may_lead[group]
        if playable and rules.extra[group] and not _can_beat(rules, work, node, 1 - seat, group):
            sure, left = sure + rules.least[group], left ^ rules.cards[group]
    winners = left & ~_beaten_singles(rules, work, node, 1 - seat)
    left ^= winners
    while winners:
        sure += rules.least[lowest_bit(winners)]
        winners &= winners - 1
    if not left:
        return sure + _gathered(rules, node, seat, mine, 0), high
    sure += _gathered(rules, node, seat, mine ^ left, in_play)
    discarded = min(bit_count(mine ^ left), bit_count(theirs)) if rules.draws_cards else 0
    return low + sure + discarded * rules.cheapest, high


@kernel
def rate_moves(rules: Tables, work: Work, node: Node) -> None:
    """Give each listed move a cost, least for the likeliest."""
    seat = node.turn
    mine, theirs = node.hands[seat], node.hands[1 - seat]
    for i in range(node.count):
        move, spoiled = node.moves[i], 0
        if move & node.marked:
            for j in range(work.group_counts[seat]):
                group = work.groups[seat, j]
                cards = rules.cards[group]
                if not cards & ~mine and cards & move and cards != move:
                    spoiled = max(spoiled, 40 * rules.extra[group] + 20)
        play = play_of(rules, work, seat, move)
        if node.lead != NO_PLAY:
            cost, cards = spoiled, move
            while cards:
                card = lowest_bit(cards)
                cards &= cards - 1
                cost += rules.most[card] * (10 if rules.higher[card] & theirs else 40)
                cost += 3 * bit_count(rules.lower[card] & theirs)
            if captures(rules, node, play):
                cost -= 200 + 80 * rules.most[play]
        elif _can_beat(rules, work, node, 1 - seat, play):
            cost = spoiled + 20 * rules.most[play] + 10 * bit_count(rules.higher[play] & theirs)
        else:
            cost = 2 * spoiled - 10 * rules.most[play]
            cost += 100 if rules.lower[play] & theirs else -200
        node.moves[i] = move | cost << MOVE_BITS
