"""Forbidding one player a kind of move, to learn what that kind is worth."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from kanhu_rules.douhu.rulebook import Rulebook, singles
from kanhu_rules.douhu.state import State, outranked
from kanhu_rules.study.solving.play_tables import play_tables


class Traits(NamedTuple):
    """What kind of move this is. A play is a lead or a capture; any other move is a discard.

    Interchangeable cards have the same traits, so a handicap leaves the solver its shortcuts.
    """

    leads: bool
    captures: bool
    #: It is a play of several cards.
    group: bool
    #: It is a play, and no opponent holds anything that beats it.
    sure: bool
    #: It uses a prize: a card that, alone, can earn more than some other card can.
    prize: bool
    #: It takes a card from a group that the player could lead, and is not a group itself.
    breaks: bool
    #: Some legal move would take the trick.
    can_capture: bool
    #: The play to be beaten has a prize in it.
    against_prize: bool
    #: The player holds a group that could be led; one that no opponent can beat; a prize that no
    #: opponent can beat.
    holds_group: bool
    holds_sure_group: bool
    holds_sure_prize: bool
    #: An opponent holds a group that could be led.
    faces_group: bool


class Handicap(NamedTuple):
    """One seat never makes the moves that ``forbids`` picks out, unless it has no other."""

    seat: int
    forbids: Callable[[Traits], bool]

    def allowed(self, rules: Rulebook, state: State, moves: Sequence[int]) -> Sequence[int]:
        """The legal moves that are left."""
        if state.turn != self.seat:
            return moves
        kinds = zip(moves, traits(rules, state, moves), strict=True)
        return [move for move, kind in kinds if not self.forbids(kind)] or moves


def traits(rules: Rulebook, state: State, moves: Sequence[int]) -> list[Traits]:
    """The traits of each of a state's legal moves."""
    hands, seat, trick = state.hands, state.turn, state.trick
    prized = prizes(rules)
    groups = [[m for m in rules.leads_in(hand) if m.bit_count() > 1] for hand in hands]
    captors = rules.replies_to(trick.lead, trick.best).captors if trick else ()

    def is_sure(play: int) -> bool:
        return not outranked(rules, hands, seat, play)

    position = (
        any(move in captors for move in moves),
        bool(trick and trick.best & prized),
        bool(groups[seat]),
        any(map(is_sure, groups[seat])),
        any(map(is_sure, singles(hands[seat] & prized))),
        any(held for other, held in enumerate(groups) if other != seat),
    )
    found = []
    for move in moves:
        is_play = not trick or move in captors
        group = is_play and move.bit_count() > 1
        breaks = not group and any(move & held for held in groups[seat])
        own = not trick, move in captors, group, is_play and is_sure(move), bool(move & prized)
        found.append(Traits(*own, breaks, *position))
    return found


@lru_cache(maxsize=256)
def prizes(rules: Rulebook) -> int:
    """The cards that, alone, can earn more than some other card can."""
    cards, most = singles(rules.cards.mask), play_tables(rules).most
    cheapest = min(most[card] for card in cards)
    return sum(card for card in cards if most[card] > cheapest)
