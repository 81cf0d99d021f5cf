"""What a rulebook's tables prove about single cards, for the compiled search between two."""

from collections import Counter
from collections.abc import Hashable
from itertools import product
from typing import NamedTuple

from kanhu_rules.douhu.rulebook import Rulebook, singles
from kanhu_rules.study.solving.play_tables import play_tables, winner_leads
from kanhu_rules.study.solving.shortcuts import bounds_hold, card_traits, symmetries_hold


class Place(NamedTuple):
    """A single beats just those on a lower rung of its ladder. Several may share a rung."""

    #: Cards of one kind differ in nothing but how they meet other singles.
    kind: int
    #: The ladder, as all its cards.
    ladder: int
    rung: int


class Licences(NamedTuple):
    """Which arguments about play are sound under a rulebook."""

    #: A player loses a card to the other's pile only by having it beaten.
    never_discards: bool
    #: A higher card of the same kind and ladder is never worse to hold. Whoever may always pass can
    #: play it just as the lower would be played, and the opponent has no answer that was not there
    #: before. But a forced capture brings the lead with it, which may cost more than the trick.
    strength_never_hurts: bool
    #: To lead a card that cannot be beaten earns its points, and changes nothing else.
    cashing_is_free: bool
    #: A player may keep any cards to the last, and gains the lead by beating a single.
    stoppers_hold: bool


def places(rules: Rulebook) -> dict[int, Place]:
    """The place of each card; or of none, unless places tell all that a single can do."""
    cards, rated = singles(rules.cards.mask), play_tables(rules)
    higher, lower = rated.higher, rated.lower
    if not symmetries_hold(rules) or any(higher[group] for group in higher.keys() - cards):
        return {}
    kinds: dict[Hashable, int] = {}
    found = {}
    for card in cards:
        replies, raids = rules.replies_to(card, card), rules.trick_rewards[card, False].raids
        answers = replies.follow, replies.compulsory, rules.discards[card, False]
        kind = kinds.setdefault((card_traits(rules, card), answers, raids), len(kinds))
        peers = sum(c for c in cards if (higher[c], lower[c]) == (higher[card], lower[card]))
        found[card] = Place(kind, higher[card] | peers | lower[card], lower[card].bit_count())
    told = all(
        bool(lower[card] & other) == (own.ladder == its.ladder and own.rung > its.rung)
        for (card, own), (other, its) in product(found.items(), repeat=2)
    )
    return found if told else {}


def licences(rules: Rulebook, placed: dict[int, Place]) -> Licences:
    """What may be assumed, given the rulebook's :func:`places`."""
    if not placed or any(rules.discards[lead, True] != (0,) for lead in rules.leads):
        return Licences(False, False, False, False)
    replies = [rules.replies_to(lead, lead) for lead in rules.leads]
    passes = all(rules.discards[lead, False] == (0,) for lead in rules.leads)
    free = not any(each.compulsory for each in replies)
    keeps_lead = winner_leads(rules, 2) and bounds_hold(rules)
    return Licences(
        never_discards=passes,
        strength_never_hurts=passes and free and _outranking_never_hurts(rules, placed),
        cashing_is_free=passes and keeps_lead,
        stoppers_hold=(
            (passes or play_tables(rules).draws_cards)
            and free
            and keeps_lead
            and not any(each.follow for each in replies)
            and not any(rules.beaten_points[card] for card in placed)
        ),
    )


def _outranking_never_hurts(rules: Rulebook, placed: dict[int, Place]) -> bool:
    """Whether no play gains by being outranked, and none loses that has another of its kind."""
    sizes = Counter(place.kind for place in placed.values())
    for play, captured in product(rules.plays, (False, True)):
        usual, outranked = (rules.winning_points[play, captured, way] for way in (False, True))
        has_like = play in placed and sizes[placed[play].kind] > 1
        if outranked > usual or (has_like and outranked < usual):
            return False
    return True
