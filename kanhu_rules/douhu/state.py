"""The course of a hand, as immutable states of bit masks. ``Game`` and the solver drive it."""

from collections.abc import Sequence
from typing import NamedTuple

from kanhu_rules.cards import CardSet
from kanhu_rules.douhu.deal import Deal, check_deal, check_vanguard, not_the_leaders
from kanhu_rules.douhu.facts import ClauseContext, History
from kanhu_rules.douhu.rulebook import Rulebook
from kanhu_rules.douhu.rules.course import raid
from kanhu_rules.douhu.rules.dealing import forced_card

#: ``State.turn`` once the hand has ended.
OVER = -1

#: Points earned by a move, as ``(seat, points)``.
Gains = tuple[tuple[int, int], ...]


class OpenTrick(NamedTuple):
    """A trick under way."""

    leader: int
    lead: int
    #: The seat whose play stands best, and that play.
    holder: int
    best: int
    #: Every card put down so far, where the reading keeps any.
    cards: int
    #: Whether everyone has had a turn, so that the trick is on a later circuit.
    circled: bool


class State(NamedTuple):
    """All that the rest of the hand depends on. Scores so far are not part of it."""

    hands: tuple[int, ...]
    turn: int
    trick: OpenTrick | None
    #: The cards that each seat has won, where the reading gathers them.
    piles: tuple[int, ...]
    aside: int
    #: The card that the next lead must include, or 0.
    vanguard: int
    #: What a hypothesis asks to know of the past; ``None`` if it asks for no facts.
    history: History | None = None


# These skip the Python-level constructor, which would cost a fifth of each move.
_make = tuple.__new__


def start(rules: Rulebook, deal: Deal) -> tuple[State, Gains]:
    """The state before the first lead, and what the deal itself earns."""
    hands, aside, reading = check_deal(rules, deal), deal.aside.mask, rules.reading
    piles, leader = (0,) * len(hands), opening(rules, deal, 0).first_leaders[len(hands)]
    vanguard = 0
    if card := forced_card(deal.vanguard, reading):
        if rules.turns_up_as_usual:
            check_vanguard(reading, deal, card)
        vanguard = 1 << card.index
        if vanguard & (sum(hands) ^ hands[leader]):
            raise not_the_leaders(card, deal.hands[leader])
        hands[leader] |= vanguard
    history = History(rules.facts, deal.vanguard, piles, piles) if rules.facts else None
    state = _make(State, (tuple(hands), leader, None, piles, aside & ~vanguard, vanguard, history))
    gains: Gains = ()
    for seat, hand in enumerate(hands if rules.pays_for_deal else ()):
        book = opening(rules, deal, seat, state) if rules.opening_facts else rules
        if points := book.dealt_points[rules.set_cards(hand)]:
            gains += ((seat, points),)
    return state._replace(history=history.after_gains(gains)) if history else state, gains


def advance(  # noqa: C901 (a call for each part would slow all play by a tenth)
    rules: Rulebook, state: State, move: int, log: list[Rulebook] | None = None
) -> tuple[State, Gains]:
    """The state after a legal move, and what the move earns anyone. A pass is 0.

    Where a hypothesis asks for facts, ``log`` is given the tables used at each point: for the move,
    for the trick's reward, and for what follows the trick.
    """
    held, seat, trick, piles, aside, _, history = state
    book = (
        tables_at(rules, ClauseContext(seat, held, piles, aside, history), log)
        if history
        else rules
    )
    hands, turns = [*held], rules.turns[len(held)]
    hands[seat] ^= move
    gains: Gains = ()
    if trick is None:
        leader = holder = seat
        lead = best = move
        cards, circled = 0, False
    else:
        leader, lead, holder, best, cards, circled = trick
        if move in book.replies[lead if lead == best else (lead, best)].captors:
            if consolation := book.beaten_points[best]:
                gains = ((holder, consolation),)
            holder, best = seat, move
    if history:
        history = history.after_move(seat, move).after_gains(gains)
    if turns.keeps_cards:
        cards |= move
    last = holder if turns.goes_round else leader
    while (seat := turns.successors[seat]) != last:
        circled = circled or seat == leader
        if hands[seat]:
            trick = _make(OpenTrick, (leader, lead, holder, best, cards, circled))
            return _make(State, (tuple(hands), seat, trick, piles, aside, 0, history)), gains

    # The trick is over.
    book = (
        tables_at(rules, ClauseContext(holder, hands, piles, aside, history), log)
        if history
        else rules
    )
    reward = book.trick_rewards[best, best != lead]
    points = reward.points
    if points != reward.outranked and outranked(book, hands, holder, best):
        points = reward.outranked
    if turns.keeps_cards:
        pile = piles[holder] | (cards if rules.kept == "all" else best)
        piles = (*piles[:holder], pile, *piles[holder + 1 :])
    if reward.raids:
        hands, aside = _raided(book, hands, holder, aside)
    if history:
        history = history.after_gains([(holder, points)]).after_trick(holder)
        turns = tables_at(rules, ClauseContext(holder, hands, piles, aside, history), log).turns[
            len(held)
        ]
        history = history._replace(trick=())
    seat = turns.leaders[holder][leader]
    gains += ((holder, points),)
    if turns.ends_early if hands[seat] else turns.ends or not any(hands):
        ended = _make(State, (tuple(hands), OVER, None, piles, aside, 0, history))
        return ended, gains + _final_gains(rules, ended)
    while not hands[seat]:
        seat = turns.successors[seat]
    return _make(State, (tuple(hands), seat, None, piles, aside, 0, history)), gains


def opening(rules: Rulebook, deal: Deal, seat: int, state: State | None = None) -> Rulebook:
    """The tables for a seat before play: as the cards were dealt, or as they are in ``state``."""
    if not rules.opening_facts:
        return rules
    hands = state.hands if state else [hand.mask for hand in deal.hands]
    aside, nothing = state.aside if state else deal.aside.mask, (0,) * len(hands)
    history = History(rules.opening_facts, deal.vanguard, nothing, nothing)
    return tables_at(rules, ClauseContext(seat, hands, nothing, aside, history))


def tables_for(rules: Rulebook, state: State, seat: int) -> Rulebook:
    """The tables for a seat in this state."""
    hands, _, _, piles, aside, _, history = state
    return tables_at(rules, ClauseContext(seat, hands, piles, aside, history)) if history else rules


def tables_at(
    rules: Rulebook, context: ClauseContext, log: list[Rulebook] | None = None
) -> Rulebook:
    """The tables under the facts that a hypothesis asks for."""
    book = rules.given(context.facts(context.history.asked))
    if log is not None:
        log.append(book)
    return book


def outranked(rules: Rulebook, hands: Sequence[int], holder: int, play: int) -> bool:
    """Whether an opponent holds something that beats the play."""
    others = [hand for seat, hand in enumerate(hands) if seat != holder]
    return any(hand & beater == beater for beater in rules.beaters[play] for hand in others)


def _raided(rules: Rulebook, hands: list[int], winner: int, aside: int) -> tuple[list[int], int]:
    held = tuple(map(CardSet.from_mask, hands))
    changed = raid(winner, held, CardSet.from_mask(aside), rules.reading)
    after = [changed.get(seat, hand).mask for seat, hand in enumerate(held)]
    return after, (sum(hands) | aside) ^ sum(after)


def _final_gains(rules: Rulebook, state: State) -> Gains:
    gains: Gains = ()
    for seat, pile in enumerate(state.piles):
        book = tables_for(rules, state, seat) if rules.facts else rules
        if points := book.final_points[pile and rules.set_cards(pile)]:
            gains += ((seat, points),)
    return gains
