"""What two players can tell of a position without searching: its bounds, and its fingerprint."""

from kanhu_rules.study.compiled.jit import bit_count, inlined, lowest_bit, plus, scrambled, times
from kanhu_rules.study.compiled.play import holds, sets_in, total, union
from kanhu_rules.study.compiled.records import FIRST_GROUP, NO_PLAY, Node, Tables, Work
from kanhu_rules.study.compiled.transpositions import Key
from kanhu_rules.study.solving.backend import MOST_POINTS, MOST_SETS


@inlined
def survey(rules: Tables, work: Work, node: Node) -> None:
    """Note what each seat may still play, gather and earn, and which cards that singles out."""
    best, table = (rules.cards[node.best], node.cards) if node.lead != NO_PLAY else (0, 0)
    grouped = rich = 0
    for seat in range(2):
        reach = node.hands[seat]
        raided = reach | node.aside & work.spoils
        for i in range(rules.raiders):
            reach = reach if rules.raider_cards[i] & ~(raided | best) else raided
        ceiling, prey = total(rules.most_by_chunk, reach), union(rules.lower_by_chunk, reach)
        for i in range(work.group_counts[seat]):
            group = work.groups[seat, i]
            held = -int(holds(rules, reach, group))
            ceiling += held & rules.extra[group]
            prey |= held & rules.lower[group]
            grouped |= held & rules.cards[group]
            rich |= held & rules.cards[group] & -int(rules.extra[group] > 0)
        node.reach[seat], node.ceilings[seat], node.prey[seat] = reach, ceiling, prey
    node.grouped, node.rich, node.pinned = grouped, rich, node.vanguard | node.aside
    node.open_sets[0] = node.open_sets[1] = 0
    if rules.sets:
        for seat in range(2):
            taken = node.reach[1 - seat] if rules.keeps_all else 0
            if rules.never_discards:
                taken &= node.prey[seat] | grouped
            pile = node.piles[seat] | node.reach[seat] | table | taken
            node.open_sets[seat] = sets_in(rules, pile)
        node.pinned |= rules.final_cards[node.open_sets[0] | node.open_sets[1]]


@inlined
def fingerprint(rules: Tables, work: Work, node: Node) -> Key:
    """A key for a surveyed position, which it shares with those that are the same game.

    A card that is in no group and is not pinned matters only for its kind, and for how many of the
    opponent's cards stand below and above it. Each such card adds a scrambled term to two words, so
    their order plays no part. Other positions agree in both words only by a chance of about 2⁻¹²⁰.
    """
    seat, marked = node.turn, node.pinned | node.grouped
    table, best, context = 0, 0, seat
    if node.lead != NO_PLAY:
        table, best = node.cards & node.pinned, rules.cards[node.best]
        marked |= best if node.best >= FIRST_GROUP else 0
        context |= node.leader << 1 | node.circled << 2 | rules.kinds[node.lead] << 3
    mine, theirs = node.reach[seat], node.reach[1 - seat] | best
    # The top two bits keep the three sorts of term apart.
    held = scrambled(mine & marked | (theirs & marked) << FIRST_GROUP | 1 << 62)
    loose = scrambled(~((mine | theirs) & node.aside | best & marked | table << FIRST_GROUP))
    terms, squares = plus(held, loose), plus(times(held, held), times(loose, loose))
    cards = (mine | theirs) & ~marked
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        is_mine = mine >> card & 1
        others = theirs if is_mine else mine
        below, above = rules.lower[card] & others, rules.higher[card] & others
        name = 1 + (rules.families[card] if below | above else rules.kinds[card])
        name = (name << 1 | is_mine) << 1 | best >> card & 1
        name = (name << 5 | bit_count(below)) << 5 | bit_count(below & marked)
        term = scrambled((name << 5 | bit_count(above)) << 5 | bit_count(above & marked))
        terms, squares = plus(terms, term), plus(squares, times(term, term))
    context = (context << MOST_SETS | node.open_sets[0]) << MOST_SETS | node.open_sets[1]
    return terms, context | work.search << FIRST_GROUP, squares


@inlined
def can_beat(rules: Tables, work: Work, node: Node, seat: int, group: int) -> bool:
    hand = node.hands[seat]
    for i in range(work.group_counts[seat]):
        reply = work.groups[seat, i]
        if rules.beats[group, reply] and holds(rules, hand, reply):
            return True
    return bool(rules.higher[group] & hand)


@inlined
def _gathered(rules: Tables, node: Node, seat: int, taken: int, lost: int) -> int:
    """The least by which a seat's pile will outscore the other's, given cards that each is sure
    to take and to lose."""
    if not rules.sets:
        return 0
    mine = sets_in(rules, node.piles[seat] | taken)
    theirs = node.open_sets[1 - seat] & ~union(rules.sets_by_chunk, lost)
    return int(rules.final_points[mine] - rules.final_points[theirs])


@inlined
def _cashed(rules: Tables, work: Work, node: Node) -> tuple[int, int]:
    """The leader can begin with every play that cannot be beaten. Give their points and cards."""
    seat = node.turn
    points, left, exposed = 0, node.hands[seat], node.prey[1 - seat]
    for i in range(work.group_counts[seat]):
        group = work.groups[seat, i]
        cards = rules.cards[group]
        if not cards & ~left and rules.may_lead[group]:
            gains = rules.least[group] > bit_count(cards & ~exposed) * rules.cheapest
            if gains and not can_beat(rules, work, node, 1 - seat, group):
                points, left = points + rules.least[group], left ^ cards
    return points + total(rules.least_by_chunk, left & ~exposed), node.hands[seat] ^ left & exposed


@inlined
def _stopped(rules: Tables, node: Node) -> tuple[int, int]:
    """What the defender can take from the leader's ceiling, and the cards that surely win for it.

    The leader must at last lead a loser: a card of no group that the defender can beat. Till then
    the defender keeps the top card of each loser's ladder, and as many cards that cannot be beaten
    as there is room for; and then leads those. Where a trick goes round, only they are stoppers.
    """
    mine, theirs = node.hands[node.turn], node.hands[1 - node.turn]
    winners = theirs & ~node.prey[node.turn]
    stoppers = winners if rules.goes_round else theirs
    losers = mine & ~node.grouped & union(rules.lower_by_chunk, stoppers)
    if not losers:
        return 0, 0
    if not rules.draws_cards:
        return rules.cheapest + total(rules.least_by_chunk, winners), winners
    ladders, weak, left = 0, 0, losers
    while left:
        ladder = rules.ladders[lowest_bit(left)]
        ladders, weak, left = ladders + 1, weak + (not ladder & winners), left & ~ladder
    room = bit_count(theirs) - bit_count(mine ^ losers)
    if room < ladders:
        return 0, 0
    kept = min(bit_count(winners), room - weak)
    tricks = kept + (weak == ladders)
    cost = tricks * rules.poorest + min(tricks, bit_count(losers)) * rules.cheapest
    if kept < bit_count(winners):
        return cost, 0
    return cost + total(rules.least_by_chunk, winners) - kept * rules.poorest, winners


@inlined
def bounds(rules: Tables, work: Work, node: Node, goal: int) -> tuple[int, int]:
    """The least and the most that a surveyed position is worth; the least alone, if it will do."""
    if not rules.bounds_hold:
        return -MOST_POINTS, MOST_POINTS
    seat, leads = node.turn, node.lead == NO_PLAY
    mine, theirs = node.hands[seat], node.hands[1 - seat]
    is_free = leads and rules.winner_leads and not node.vanguard and node.reach[seat] == mine
    low, taken = -node.ceilings[1 - seat] - (0 if leads else rules.most[node.best]), 0
    lost = 0
    if is_free:
        points, taken = _cashed(rules, work, node)
        drawn = bit_count(taken) if rules.draws_cards else 0
        is_all = taken == mine or drawn >= bit_count(theirs)
        low = points if is_all else low + points + drawn * rules.cheapest
        # If the other never plays again, the cards that it holds are lost to it too.
        lost = taken | theirs if is_all else taken
    low += _gathered(rules, node, seat, taken, lost)
    if low >= goal:
        return low, MOST_POINTS
    cost, taken = _stopped(rules, node) if is_free and rules.stoppers_hold else (0, 0)
    return low, node.ceilings[seat] - cost - _gathered(rules, node, 1 - seat, taken, taken)
