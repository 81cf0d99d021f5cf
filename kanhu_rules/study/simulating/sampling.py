"""Positions of 看虎 that agree with everything that one seat has seen.

No rule of inference is written here. The unseen cards are dealt out, and the hand so far is played
again by the rules: the deal agrees if every move is legal in it, and earns what it was seen to.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise
from random import Random
from typing import TypeVar

from kanhu_rules.cards import CARDS, Card, CardSet
from kanhu_rules.douhu import Deal, View
from kanhu_rules.douhu.game import just_turned, turn_between
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import rulebook, singles
from kanhu_rules.douhu.rules.dealing import forced_card, turn_up
from kanhu_rules.douhu.state import State, advance, card_put_back, start
from kanhu_rules.errors import KanhuError
from kanhu_rules.readings import Reading

_T = TypeVar("_T")

#: The unseen cards in some order. Each hand takes its share from the front, and then the camp.
#: Where the camp's order matters, there follow the places in it of the cards that it was dealt.
_Order = list[int]

#: The cards dealt to each hand and to the camp, and the camp's order if that matters.
_Places = tuple[tuple[int, ...], tuple[Card, ...]]

# Where few deals agree, shuffling gives way to exchanging two cards at a time.
_SHUFFLES, _EXCHANGES, _LONGEST_SEARCH = 3, 12, 20_000
# The chance of keeping an exchange that agrees less, so that the search can leave a dead end.
_SETBACK = 0.05

_cards = CardSet.from_mask


def pick(items: Sequence[_T], random: Random) -> _T:
    """One item, for exactly one number, so that two readings side by side share their luck."""
    return items[int(random.random() * len(items))]


def shuffled(items: Iterable[_T], random: Random) -> list[_T]:
    """Of ``Random``'s methods only ``random()`` is promised to give the same in every Python."""
    return sorted(items, key=lambda _: random.random())


def sample_positions(view: View, count: int, random: Random) -> Counter[State]:
    """So many positions, each about as likely as another; a position may be drawn again.

    There are none if no deal can be found to agree, which takes an unusual hypothesis.
    """
    return Counter(state for _, state in islice(_Sampler(view, random).samples(), count))


def sample_deal(view: View, random: Random) -> Deal | None:
    """The deal behind one such position."""
    return next((deal for deal, _ in _Sampler(view, random).samples()), None)


def dealing_order(deal: Deal, reading: Reading) -> list[Card] | None:
    """Each hand's cards and then the camp's, in an order that turns up the deal's vanguard.

    The vanguard is tried first and last. ``None`` if neither will do.
    """
    for last in (False, True):
        *hands, camp = (
            tuple(sorted(cards, key=lambda card: (card is deal.vanguard) == last))
            for cards in (*deal.hands, deal.aside)
        )
        camp = deal.camp_order if rulebook(reading).minds_order else camp
        if turn_up(tuple(hands), camp, reading) is deal.vanguard:
            return list(chain(*hands, camp))
    return None


class _Sampler:
    def __init__(self, view: View, random: Random) -> None:
        self._view, self._random = view, random
        self._rules = rulebook(view.reading)
        #: For each hand and then the camp, the cards known to have been dealt to it.
        known, sizes = _known_places(view)
        self._known = [sum(cards) for cards in known]
        self._seen_in_camp = known[-1]
        self._unseen = singles(self._rules.pack.mask & ~sum(self._known))
        lacking = (size - len(cards) for size, cards in zip(sizes, known, strict=True))
        self._shares = list(pairwise(accumulate(lacking, initial=0)))
        #: The places in the camp whose order matters.
        self._depths = list(range(sizes[-1] if self._rules.minds_order else 0))
        self._tried: dict[_Places, tuple[int, State | None]] = {}
        # A position that was written out need not have the vanguard that a shuffle would give it.
        is_whole = sum(sizes) == len(self._rules.pack)
        orders = (order for _ in range(200 * is_whole) for order in self._guesses())
        self._vanguard_tells = any(self._turns_up(self._deal(self._places(o))) for o in orders)

    def samples(self) -> Iterator[tuple[Deal, State]]:
        order = self._first()
        while order is not None:
            order = self._next(order)
            if state := self._judged(order)[1]:
                yield self._deal(self._places(order)), state

    def _first(self) -> _Order | None:
        order = min(self._guesses(), key=lambda guess: self._judged(guess)[0])
        for _ in range(_LONGEST_SEARCH):
            if not (faults := self._judged(order)[0]):
                return order
            other = self._exchanged(order)
            if self._judged(other)[0] <= faults or self._random.random() < _SETBACK:
                order = other
        return None

    def _guesses(self) -> list[_Order]:
        """Most rules take from one end of the camp, so the cards seen there are put at each."""
        ends = [self._depths, self._depths[::-1]] if self._depths else [[]]
        return list(map(self._shuffled, ends))

    def _next(self, order: _Order) -> _Order:
        """A new shuffle that agrees, or else the end of a random walk among those that do."""
        unseen = len(self._unseen)
        if self._depths and not self._judged(other := self._exchanged(order, unseen))[0]:
            order = other
        for _ in range(_SHUFFLES):
            if not self._judged(other := self._shuffled(order[unseen:]))[0]:
                return other
        for _ in range(_EXCHANGES):
            if not self._judged(other := self._exchanged(order))[0]:
                order = other
        return order

    def _shuffled(self, in_camp: list[int]) -> _Order:
        return shuffled(self._unseen, self._random) + in_camp

    def _exchanged(self, order: _Order, first: int = 0) -> _Order:
        """The order with two cards exchanged, or two places in the camp; none before ``first``."""
        other, unseen = list(order), len(self._unseen)
        if other:
            a = self._between(first, len(other))
            b = self._between(0, unseen) if a < unseen else self._between(unseen, len(other))
            other[a], other[b] = other[b], other[a]
        return other

    def _between(self, first: int, end: int) -> int:
        return first + int(self._random.random() * (end - first))

    def _places(self, order: _Order) -> _Places:
        shares = zip(self._known, self._shares, strict=True)
        held = tuple([known + sum(order[first:last]) for known, (first, last) in shares])
        if not self._depths:
            return held, ()
        camp = [*self._seen_in_camp, *order[slice(*self._shares[-1])]]
        placed = sorted(zip(order[len(self._unseen) :], camp, strict=False))
        return held, tuple([CARDS[card.bit_length() - 1] for _, card in placed])

    def _deal(self, places: _Places) -> Deal:
        *hands, camp = map(_cards, places[0])
        return Deal(tuple(hands), camp, self._view.vanguard, places[1])

    def _judged(self, order: _Order) -> tuple[int, State | None]:
        """In how many ways the deal disagrees; and, if in none, the position that it leads to."""
        places = self._places(order)
        if places not in self._tried:
            try:
                self._tried[places] = self._replayed(self._deal(places))
            except KanhuError:  # The rules refuse this deal, so it is not the one in play.
                self._tried[places] = self._hopeless(0)
        return self._tried[places]

    def _replayed(self, deal: Deal) -> tuple[int, State | None]:
        view, rules = self._view, self._rules
        state, paid = start(rules, deal)
        faults = int(self._vanguard_tells and not self._turns_up(deal))
        scores, shown = list(view.scores), {done: tuple(rest) for done, *rest in view.turned_up}
        faults += just_turned(state) != shown.get(0)
        faults += card_put_back(deal, state) is not view.put_back
        for done, turn in enumerate(view.history):
            before, move = state, turn.cards.mask
            if before.turn != turn.seat or move & ~before.hands[turn.seat]:
                return self._hopeless(done)
            faults += move not in legal_moves(rules, before)
            state, gains = advance(rules, before, move)
            faults += gains != turn.rewards
            if turn.raided or state.aside != before.aside or rules.reading.hypotheses:
                faults += turn_between(before, move, gains, state).raided != turn.raided
                faults += just_turned(state) != shown.get(done + 1)
            paid += turn.rewards
        if state.turn != view.seat or state.hands[view.seat] != view.hand.mask:
            return self._hopeless(len(view.history))
        for seat, points in paid:
            scores[seat] -= points
        faults += sum(map(bool, scores))
        if rules.facts:
            faults += list(legal_moves(rules, state)) != [move.mask for move in view.legal_moves]
        return faults, None if faults else state

    def _hopeless(self, done: int) -> tuple[int, None]:
        """A deal that cannot be played beyond so many moves is the worse, the fewer they are."""
        return 1000 - done, None

    def _turns_up(self, deal: Deal) -> bool:
        return dealing_order(deal, self._view.reading) is not None


def _known_places(view: View) -> tuple[list[list[int]], list[int]]:
    """For each hand and then the camp: the cards seen, in turn, to be dealt to it; and its size."""
    camp, sizes = len(view.hand_sizes), [*view.hand_sizes, view.camp_size]
    turned = {
        done: [(camp if holder is None else holder, CardSet(card))]
        for done, card, holder in view.turned_up
    }
    # Each card was dealt to the place where it was first seen.
    sightings = [*turned.get(0, ()), *enumerate(view.declared)]
    for done, turn in enumerate(view.history, 1):
        sightings.append((turn.seat, turn.cards))
        sizes[turn.seat] += len(turn.cards)
        for seat, gained, given in turn.raided:
            sightings.append((seat, given))
            sizes[seat] -= len(gained) - len(given)
            sizes[camp] += len(gained) - len(given)
        sightings += [(camp, gained) for _, gained, _ in turn.raided]
        sightings += turned.get(done, ())
    sightings.append((view.seat, view.hand))
    # A hand that began with a card more than the others took the vanguard from the camp.
    most = max(sizes[:camp])
    first = next((card for done, card, _ in view.turned_up if not done), view.vanguard)
    if most > min(sizes[:camp]) and (card := forced_card(first, view.reading)):
        sizes[sizes.index(most)] -= 1
        sizes[camp] += 1
        sightings.insert(0, (camp, CardSet(card)))
    elif view.put_back and (card := forced_card(first, view.reading)):
        leader = view.history[0].seat if view.history else view.seat
        sightings[:0] = (camp, CardSet(card)), (leader, CardSet(view.put_back))
    known: list[list[int]] = [[] for _ in sizes]
    placed = 0
    for place, cards in sightings:
        known[place] += singles(cards.mask & ~placed)
        placed |= cards.mask
    return known, sizes
