"""The clauses of the course of play: what may be played, by whom, and until when."""

from collections.abc import Mapping
from typing import Literal

from kanhu_rules.cards import Card, CardSet
from kanhu_rules.clauses import Ruling, chapter, ruled
from kanhu_rules.douhu.facts import FACTS
from kanhu_rules.douhu.rules.dealing import EXCHANGING, pack
from kanhu_rules.douhu.rules.plays import Play, rank
from kanhu_rules.douhu.rules.ranking import verdict
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step

clause = chapter("douhu", facts=FACTS)
# These are settled once for the whole hand.
standing = chapter("douhu")


@standing(7, allows=lambda seats, players, **_: sorted(seats) == list(range(players)))
def turn_order(players: int, reading: Reading) -> tuple[int, ...]:
    """All the seats, in the order in which the turn goes round."""
    return tuple(range(players))


def _is_within_reach(
    card: Card | None, dealt: Card | None, hand: CardSet, camp: tuple[Card, ...], **_: object
) -> bool:
    return card in (None, dealt, *hand, *camp)


@clause(8, allows=_is_within_reach)
def trick_vanguard(
    dealt: Card | None, hand: CardSet, camp: tuple[Card, ...], reading: Reading
) -> Card | None:
    """The card turned up as a trick begins, from the leader's ``hand`` or the ``camp`` in order.

    ``dealt`` is the deal's vanguard at the first trick, and ``None`` at the others.
    """
    return dealt


@clause(8, scope="vanguard", facts=(), allows=lambda card, hand, **_: not card or card in hand)
def put_back(hand: CardSet, grouped: CardSet, reading: Reading) -> Card | None:
    """The card that the leader gives for a vanguard from the camp, if any.

    ``grouped`` has the cards of the groups that the hand can make, with the vanguard's help.
    """
    if reading["vanguard"] not in EXCHANGING:
        return None
    return min(hand - grouped or hand, key=lambda card: (rank(card, reading), card.suit))


@clause(9, 14, 18, scope="play")
def may_lead(play: Play, reading: Reading) -> Ruling[bool]:
    """Whether a play may open a trick."""
    if play.kind == "bo":
        return verdict(reading["bo-lead"] == "may-lead", "bo-led", 14, "convention", "bo-lead")
    if play.kind == "set":
        return verdict(reading["set-source"] == "played", "set-led", 18, "inferred", "set-source")
    return ruled(True)


@clause(23, 19)
def must_follow(lead: Play, reading: Reading) -> Ruling[CardSet]:
    """The cards that a reply must use as far as the hand has them; none, if it is free."""
    rule = reading["follow-suit"] if lead.kind == "single" else "free"
    suit = CardSet(c for c in pack(reading) if c.suit is lead.suit) if rule == "required" else None
    step = Step(f"douhu.follow-{rule}", "douhu.23", "inferred", "follow-suit")
    return ruled(suit or CardSet(), *([step] if lead.kind == "single" else []))


@clause(33, 8)
def must_beat(lead: Play, best: Play, reading: Reading) -> Ruling[bool]:
    """Whether a player who can take the trick must do so."""
    rule = reading["must-beat"]
    return verdict(rule == "required", f"beating-{rule}", 33, "inferred", "must-beat")


@clause(15, 33, allows=lambda sizes, **_: sizes and min(sizes) >= 0)
def discard_sizes(lead: Play, circled: bool, reading: Reading) -> tuple[int, ...]:
    """How many cards a player may put down without taking the trick. 0 is a pass.

    ``circled`` says that everyone has had a turn already. A short hand puts down what it has.
    """
    return (0,) if circled or reading["cannot-beat"] == "pass" else (len(lead.cards),)


@clause(15, 33)
def may_play(move: CardSet, lead: Play | None, reading: Reading) -> bool:
    """Whether a move that the other clauses allow may be made. Pan forbids nothing more.

    ``lead`` is ``None`` if the move is itself the lead.
    """
    return True


@standing(7, 13, scope="play")
def takes_trick(beats_best: bool, beats_lead: bool, reading: Reading) -> Ruling[bool]:
    """Whether a reply takes over the trick, given what it beats."""
    if beats_lead or not beats_best:
        return ruled(beats_best)
    rule = reading["reply-target"]
    return verdict(rule == "best", f"target-{rule}", 7, "convention", "reply-target")


@standing(19)
def goes_round(reading: Reading) -> Ruling[bool]:
    """Whether a trick goes on until nobody beats the best play, or ends after one turn each."""
    rule = reading["circuits"]
    return verdict(rule == "several", f"circuits-{rule}", 19, "convention", "circuits")


@standing(19, 32, scope="play")
def cards_kept(reading: Reading) -> Literal["none", "winning", "all"]:
    """Which of a trick's cards go to its winner's pile: ``none``, ``winning`` or ``all``."""
    if reading["set-source"] != "won":
        return "none"
    return "all" if reading["won-cards"] == "all" else "winning"


@clause(24, 17, scope="play")
def raids(play: Play, reading: Reading) -> Ruling[bool]:
    """Whether a play that has won a trick makes cards change hands."""
    if play.name != "chuanshanjia":
        return ruled(False)
    if reading["raid"] == "takes-aside":
        return ruled(True)
    return verdict(False, "no-raid", 24, "inferred", "raid")


def _only_moves_cards(
    changed: Mapping[int, CardSet], hands: tuple[CardSet, ...], camp: CardSet, **_: object
) -> bool:
    after = [card for hand in {**dict(enumerate(hands)), **changed}.values() for card in hand]
    in_play = {card for cards in (*hands, camp) for card in cards}
    seated = all(0 <= seat < len(hands) for seat in changed)
    return seated and len(after) == len(in_play.intersection(after))


@clause(24, 17, scope="play", allows=_only_moves_cards)
def raid(
    winner: int, hands: tuple[CardSet, ...], camp: CardSet, reading: Reading
) -> Mapping[int, CardSet]:
    """The new hand of each seat that a raid changes. Any card left over goes to the camp."""
    highest = sorted(camp, key=lambda card: (rank(card, reading), card.suit))[-1:]
    return FrozenDict({winner: hands[winner] | highest})


@clause(19, 8, allows=lambda seat, players, **_: 0 <= seat < players)
def next_leader(winner: int, leader: int, players: int, reading: Reading) -> Ruling[int]:
    """The seat that leads to the next trick."""
    rule, order = reading["next-lead"], turn_order(players, reading)
    seat = winner if rule == "winner" else order[(order.index(leader) + 1) % players]
    return ruled(seat, Step(f"douhu.next-lead-{rule}", "douhu.19", "convention", "next-lead"))


@clause(31)
def hand_ends(leader_is_out: bool, reading: Reading) -> Ruling[bool]:
    """Whether the hand ends after a trick, given whether the player due to lead has no cards.

    If it goes on without that player, the next who has cards leads. It ends when nobody has any.
    """
    return verdict(True, "end", 31, "convention") if leader_is_out else ruled(False)
