"""The solver's shortcuts: canonical forms, bounds on a value, and the order of moves.

They are read off the tables of plays and rewards, so no rule is restated, and they follow any
hypothesis that those tables express. They also lean on the edition's course of play, and are given
up where a hypothesis changes that.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import groupby, permutations
from typing import NamedTuple

from kanhu_rules.douhu.rulebook import EVERY_CARD, SUITS, Rulebook, singles, suit_of
from kanhu_rules.douhu.rules import course, rewards, sets
from kanhu_rules.douhu.rules.course import raid
from kanhu_rules.douhu.state import State
from kanhu_rules.study.solving.play_tables import play_tables, raiders, winner_leads, winnings

_LEANED_ON = (
    *(course.must_follow, course.must_beat, course.discard_sizes, course.may_play),
    *(course.takes_trick, course.cards_kept, course.hand_ends),
    *(rewards.final_reward, sets.sets_counted),
)


_UNBOUNDED = 10**30


def symmetries_hold(rules: Rulebook) -> bool:
    """Whether a position's value depends on no more than the tables show."""
    return not (rules.facts or any(clause.is_replaced(rules.reading) for clause in _LEANED_ON))


def bounds_hold(rules: Rulebook) -> bool:
    """Whether, besides, nobody can lose points."""
    if not symmetries_hold(rules):
        return False
    if not rules.reading.hypotheses:
        return True
    least = play_tables(rules).least
    amounts = [*least.values(), *map(rules.beaten_points.__getitem__, least)]
    return min(amounts + [scored.points for scored in rules.sets.values()]) >= 0


class CanonicalForm(NamedTuple):
    """A position, as far as its value depends on it."""

    key: Hashable
    #: Each card that is interchangeable with a lower one in the same hand, and that lower card.
    twins: tuple[tuple[int, int], ...]


class CanonicalForms:
    """The canonical forms of the positions that can follow from one.

    A card that belongs to no group still in a hand, and has no reward of its own, matters only for
    where it stands among the other players' cards of its suit. Positions that agree in this have
    one form, and are solved once.
    """

    def __init__(self, rules: Rulebook, root: State) -> None:
        self._hold = symmetries_hold(rules)
        # The edition's raid only takes from the camp; another may move any card.
        self._any_card_moves = raid.is_replaced(rules.reading)
        #: The plays that can bring a hand new cards, and so new groups.
        self.raiders = _raiders(rules) if root.aside or self._any_card_moves else []
        spoils = self.spoils(root) if self._hold else sum(root.hands) | root.aside
        usable = usable_groups(rules) if self._hold else [m for m in rules.plays if m & (m - 1)]
        #: For each seat, the groups that it may come to play.
        self.groups = [
            [play for play in usable if (hand | spoils) & play == play] for hand in root.hands
        ]
        self._sets = [s.cards.mask for s in rules.sets.values()] if rules.kept != "none" else []
        self._marked = marked_cards(rules)
        self._suits = [_SuitKeys(rules, suit) for suit in SUITS]

    @property
    def merges(self) -> bool:
        """Whether any two positions have one form."""
        return self._hold and self._marked != EVERY_CARD

    def of(self, state: State) -> CanonicalForm:
        """The canonical form of a position."""
        hands, turn, trick, piles, _, vanguard, _ = state
        if not self._hold or (self.raiders and self.spoils(state)):
            return CanonicalForm(state, ())
        marked = self._marked | vanguard
        for hand, groups in zip(hands, self.groups, strict=True):
            for group in groups:
                if hand & group == group:
                    marked |= group
        rest: Hashable = None
        owners = hands
        if self._sets:
            wanted = self._wanted(piles, sum(hands) | (trick.cards if trick else 0))
            marked |= wanted
            rest = tuple([pile & wanted for pile in piles]), trick and trick.cards & wanted
        if trick:
            leader, lead, holder, best, _, circled = trick
            marked |= (lead if lead & (lead - 1) else 0) | (best if best & (best - 1) else 0)
            captor = 0 if best == lead else best
            owners = (*hands, lead, captor)
            rest = rest, leader, holder, circled
        marked &= sum(owners)
        (first, low), (second, middle), (third, high) = [
            suit[(marked & suit.cards, *[owner & suit.cards for owner in owners])]
            for suit in self._suits
        ]
        return CanonicalForm((first, second, third, turn, vanguard, rest), low + middle + high)

    def spoils(self, state: State) -> int:
        """The cards that a hand may still gain by a raid."""
        places = (*state.hands, state.trick.best if state.trick else 0)
        if not any(cards & play == play for play in self.raiders for cards in places):
            return 0
        return state.aside | (sum(state.hands) if self._any_card_moves else 0)

    def _wanted(self, piles: Sequence[int], in_play: int) -> int:
        """The cards of the sets that someone has gathered, or still can."""
        wanted = 0
        for pile in piles:
            out_of_reach = ~(pile | in_play)
            for cards in self._sets:
                if not cards & out_of_reach:
                    wanted |= cards
        return wanted


def distinct(moves: Sequence[int], twins: Sequence[tuple[int, int]]) -> Sequence[int]:
    """One move of each kind: of interchangeable cards, the lowest go first."""
    for card, lower in twins:
        both = card | lower
        moves = [move for move in moves if move & both != card]
    return moves


class _SuitKeys(dict[tuple[int, ...], tuple[int, tuple[tuple[int, int], ...]]]):
    """From one suit's marked cards and each owner's, to a number for that form, and its twins."""

    def __init__(self, rules: Rulebook, cards: int) -> None:
        self.cards = cards
        self._ascending = sorted(
            singles(cards & rules.cards.mask), key=lambda card: rules.plays[card].rank
        )
        self._numbers: dict[Hashable, int] = {}

    def __missing__(self, key: tuple[int, ...]) -> tuple[int, tuple[tuple[int, int], ...]]:
        marked, *owners = key
        owner_of = {card: owner for owner, held in enumerate(owners) for card in singles(held)}
        blocks: list[tuple[int, int, int]] = []
        twins: list[tuple[int, int]] = []
        for owner, run in groupby(filter(owner_of.__contains__, self._ascending), owner_of.get):
            cards = list(run)
            plain = [card for card in cards if not card & marked]
            blocks.append((owner or 0, len(plain), sum(cards) & marked))
            twins += zip(plain[1:], plain, strict=False)
        number = self._numbers.setdefault(tuple(blocks), len(self._numbers))
        form = self[key] = number, tuple(twins)
        return form


@lru_cache(maxsize=256)
def usable_groups(rules: Rulebook) -> tuple[int, ...]:
    """The groups that may be led, or that beat something."""
    replies = {reply for play in rules.plays for reply in rules.beaters[play]}
    return tuple(m for m in rules.plays if m.bit_count() > 1 and (m in rules.leads or m in replies))


_raiders = lru_cache(maxsize=256)(raiders)


@lru_cache(maxsize=256)
def marked_cards(rules: Rulebook) -> int:
    """The cards that are never interchangeable: all, unless suit and rank alone decide."""
    cards = singles(rules.cards.mask)
    verdicts: dict[tuple[int, int], bool] = {}
    for reply, card in permutations(cards, 2):
        beats, suits = reply in rules.beaters[card], (suit_of(reply), suit_of(card))
        difference = rules.plays[reply].rank - rules.plays[card].rank
        if suits[0] == suits[1] and not (difference and beats == (difference > 0)):
            return EVERY_CARD
        if suits[0] != suits[1] and verdicts.setdefault(suits, beats) != beats:
            return EVERY_CARD
    traits = {card: card_traits(rules, card) for card in cards}
    ((ordinary, _),) = Counter(traits.values()).most_common(1)
    return sum(card for card in cards if traits[card] != ordinary)


def card_traits(rules: Rulebook, card: int) -> Hashable:
    """All that the tables say of a single, but for how it meets other singles."""
    groups = [play for play in rules.plays if play & (play - 1)]
    return (
        *winnings(rules, card),
        rules.beaten_points[card],
        rules.may_lead[card],
        tuple((group in rules.beaters[card], card in rules.beaters[group]) for group in groups),
    )


class Bounds:
    """What two players can tell without searching: bounds on the value, and the likeliest moves.

    Bounds are exact and may end a search; the order of moves only speeds it.
    """

    def __init__(self, rules: Rulebook, forms: CanonicalForms) -> None:
        self._rules = rules
        self._forms = forms
        self._hold, self._winner_leads = bounds_hold(rules), winner_leads(rules, 2)
        self._least, self._most, self._higher, self._lower, _, self._draws_cards = play_tables(
            rules
        )
        self._cheapest = min(self._most[card] for card in singles(rules.cards.mask))
        self._sets = [(s.cards.mask, s.points) for s in rules.sets.values() if rules.kept != "none"]
        #: For each seat, its groups with what each can earn beyond its cards played alone.
        self._groups = [
            [(group, max(0, self._most[group] - self._alone(group))) for group in groups]
            for groups in forms.groups
        ]
        self._threats = [
            {
                play: [reply for reply in rules.beaters[play] if reply in forms.groups[1 - seat]]
                for play in (*singles(rules.cards.mask), *forms.groups[seat])
            }
            for seat in (0, 1)
        ]

    def of(self, state: State) -> tuple[int, int]:
        """The least and the most that the value can be, for the player in turn."""
        if not self._hold:
            return -_UNBOUNDED, _UNBOUNDED
        hands, seat, trick, _, _, vanguard, _ = state
        mine, theirs = hands[seat], hands[1 - seat]
        camp = self._forms.spoils(state) if self._forms.raiders else 0
        low, high = -self._ceiling(state, 1 - seat, camp), self._ceiling(state, seat, camp)
        in_play = mine | theirs | camp
        if self._sets:
            in_play |= trick.cards if trick else 0
            high -= self._gathered(state, 1 - seat, 0, in_play)
        if trick:
            return low - self._most[trick.best] + self._gathered(state, seat, 0, in_play), high
        if camp or vanguard or not self._winner_leads:
            return low + self._gathered(state, seat, 0, in_play), high
        # The leader can begin with every play that cannot be beaten, and keeps the lead meanwhile.
        sure, left = 0, mine
        for group, extra in self._groups[seat]:
            if extra and left & group == group and self._is_sure(seat, group, theirs):
                sure, left = sure + self._least[group], left ^ group
        for card in singles(left):
            if self._is_sure(seat, card, theirs):
                sure, left = sure + self._least[card], left ^ card
        if not left:
            return sure + self._gathered(state, seat, mine, 0), high
        sure += self._gathered(state, seat, mine ^ left, in_play)
        discarded = min((mine ^ left).bit_count(), theirs.bit_count()) if self._draws_cards else 0
        return low + sure + discarded * self._cheapest, high

    def ordered(self, state: State, moves: Sequence[int]) -> Sequence[int]:
        """The moves, with the likeliest first. The weights are those that searched least."""
        if len(moves) == 1:
            return moves
        hands, seat, trick, _, _, _, _ = state
        mine, theirs = hands[seat], hands[1 - seat]
        held = [(group, extra) for group, extra in self._groups[seat] if mine & group == group]
        most, higher, lower = self._most, self._higher, self._lower

        def spoiled(move: int) -> int:
            costs = [4 * extra + 2 for group, extra in held if group & move and group != move]
            return max(costs) if costs else 0

        def lead_cost(move: int) -> float:
            if not self._is_sure(seat, move, theirs):
                return spoiled(move) + 2 * most[move] + (higher[move] & theirs).bit_count()
            # A sure winner goes first, unless it is wanted to win the lead back.
            return 2 * spoiled(move) - most[move] + (10 if lower[move] & theirs else -20)

        if trick is None:
            return sorted(moves, key=lead_cost)
        taking = self._rules.beaters[trick.best]
        worth = {
            card: most[card] * (1 if higher[card] & theirs else 4)
            + 0.3 * (lower[card] & theirs).bit_count()
            for card in singles(mine)
        }

        def reply_cost(move: int) -> float:
            given = worth.get(move) or sum([worth[card] for card in singles(move)])
            return given + spoiled(move) - (20 + 8 * most[move] if move in taking else 0)

        return sorted(moves, key=reply_cost)

    def _is_sure(self, seat: int, play: int, theirs: int) -> bool:
        if self._higher[play] & theirs or play not in self._rules.leads:
            return False
        threats = self._threats[seat][play]
        return not threats or not any(theirs & reply == reply for reply in threats)

    def _ceiling(self, state: State, seat: int, camp: int) -> int:
        """The most that a seat's cards could still earn, if nothing were ever in their way."""
        hand = state.hands[seat] | camp
        ceiling = self._alone(hand)
        for group, extra in self._groups[seat]:
            if hand & group == group:
                ceiling += extra
        return ceiling

    def _gathered(self, state: State, seat: int, taken: int, open_cards: int) -> int:
        """The least by which a seat's pile will outscore the other's, once it has taken these."""
        if not self._sets:
            return 0
        # More cards never make a pile worth less.
        rules, reach = self._rules, state.piles[1 - seat] | open_cards & ~taken
        if rules.kept != "all" and not self._forms.raiders:
            reach &= ~state.hands[seat]
        floor = rules.final_points[rules.set_cards(state.piles[seat] | taken)]
        return floor - sum([points for cards, points in self._sets if reach & cards == cards])

    def _alone(self, cards: int) -> int:
        return sum(map(self._most.__getitem__, singles(cards)))
