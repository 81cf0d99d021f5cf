"""What the solver may forget about a position of 看虎.

A card that belongs to no group still in a hand, and has no reward of its own, matters only for
where it stands among the other players' cards of its suit. Positions that agree in this have one
canonical form, and are solved once. All of it is read off the rulebook's tables, so no rule is
restated.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import groupby, permutations
from typing import NamedTuple

from kanhu_rules.douhu.rulebook import EVERY_CARD, SUITS, Rulebook, singles, suit_of
from kanhu_rules.douhu.rules.course import raid
from kanhu_rules.douhu.state import State
from kanhu_rules.study.solving.ratings import raiders, winnings
from kanhu_rules.study.solving.shortcuts import symmetries_hold


class CanonicalForm(NamedTuple):
    """A position, as far as its value depends on it."""

    key: Hashable
    #: Each card that is interchangeable with a lower one in the same hand, and that lower card.
    twins: tuple[tuple[int, int], ...]


class CanonicalForms:
    """The canonical forms of the positions that can follow from one."""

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
    traits = {card: _traits(rules, card) for card in cards}
    ((ordinary, _),) = Counter(traits.values()).most_common(1)
    return sum(card for card in cards if traits[card] != ordinary)


def _traits(rules: Rulebook, card: int) -> Hashable:
    """All that the tables say of a single, but for how it meets other singles."""
    groups = [play for play in rules.plays if play & (play - 1)]
    return (
        *winnings(rules, card),
        rules.beaten_points[card],
        rules.may_lead[card],
        tuple((group in rules.beaters[card], card in rules.beaters[group]) for group in groups),
    )
