"""Canonical forms, for three players. It mirrors ``solving/shortcuts.py``."""

from kanhu_rules.douhu.rulebook import CASH, EVERY_CARD, MYRIADS, STRINGS, SUITS
from kanhu_rules.study.compiled.jit import inlined, kernel, lowest_bit, shifted, times
from kanhu_rules.study.compiled.play import (
    holds,
    list_moves,
)
from kanhu_rules.study.compiled.records import FIRST_GROUP, NO_PLAY, WORK, Node, Tables, Work
from kanhu_rules.study.compiled.transpositions import SCRAMBLE, Key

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
    """List one move of each kind: of interchangeable cards, the lowest bits go first."""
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
