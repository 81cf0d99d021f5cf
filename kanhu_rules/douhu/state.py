"""The course of a hand, as immutable states of bit masks. ``Game`` and the solver drive it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from kanhu_rules.cards import CARDS, Card, CardSet
from kanhu_rules.clauses import Ruling
from kanhu_rules.douhu.deal import Deal, check_deal, check_vanguard, not_the_leaders
from kanhu_rules.douhu.facts import IS_LAST_TRICK, ClauseContext, History, TurnedUp
from kanhu_rules.douhu.rulebook import Rulebook
from kanhu_rules.douhu.rules.course import put_back, raid, trick_vanguard
from kanhu_rules.douhu.rules.dealing import forced_card, seats_counted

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


@dataclass
class Log:
    """What an explanation needs of the moves made under a hypothesis that asks for facts."""

    #: The tables used at each point: for each move, a trick's reward, and what follows the trick.
    books: list[Rulebook] = field(default_factory=list)
    #: The state once a trick is settled, before anything is turned up for the next.
    settled: State | None = None


# These skip the Python-level constructor, which would cost a fifth of each move.
_make = tuple.__new__


def start(rules: Rulebook, deal: Deal) -> tuple[State, Gains]:
    """The state before the first lead, and what the deal itself earns."""
    hands, aside, reading = check_deal(rules, deal), deal.aside.mask, rules.reading
    piles, leader = (0,) * len(hands), leader_of(rules, deal)
    history = _first_history(rules.facts, deal, aside) if rules.facts else None
    turned, vanguard = deal.vanguard, 0
    if history and rules.turns_up_again:
        dealt = as_dealt(rules, deal)
        turned = turning(rules, dealt, deal.vanguard).value
        history = history.after_turning(_place_of(turned, dealt))
    if card := forced_card(turned, reading):
        if rules.turns_up_as_usual:
            check_vanguard(reading, deal, leader, card)
        vanguard = 1 << card.index
        if vanguard & (sum(hands) ^ hands[leader]):
            raise not_the_leaders(card, deal.hands[leader])
        if not vanguard & hands[leader] and (given := exchange(rules, deal, leader, vanguard)):
            hands[leader] ^= 1 << given.index
            aside |= 1 << given.index
        hands[leader] |= vanguard
        history = history and history.with_camp(aside & ~vanguard)
    state = _make(State, (tuple(hands), leader, None, piles, aside & ~vanguard, vanguard, history))
    gains: Gains = ()
    for seat, hand in enumerate(hands if rules.pays_for_deal else ()):
        book = opening(rules, deal, seat, state) if rules.opening_facts else rules
        if points := book.dealt_points[rules.set_cards(hand)]:
            gains += ((seat, points),)
    return state._replace(history=history.after_gains(gains)) if history else state, gains


def as_dealt(rules: Rulebook, deal: Deal) -> State:
    """The state before anything is turned up for the first trick."""
    hands, aside = tuple(hand.mask for hand in deal.hands), deal.aside.mask
    history = _first_history(rules.facts, deal, aside)
    return State(hands, leader_of(rules, deal), None, (0,) * len(hands), aside, 0, history)


def leader_of(rules: Rulebook, deal: Deal) -> int:
    """The seat that leads to the first trick."""
    players = len(deal.hands)
    first = opening(rules, deal, 0).first_leaders[players]
    return (first + seats_counted(deal.vanguard, rules.reading)) % players


def exchange(rules: Rulebook, deal: Deal, leader: int, vanguard: int) -> Card | None:
    """The card that the leader puts back for a vanguard from the camp."""
    hand = deal.hands[leader]
    return put_back(hand, CardSet.from_mask(rules.grouped(hand.mask | vanguard)), rules.reading)


def card_put_back(deal: Deal, first: State) -> Card | None:
    """The card that the leader was dealt, and no longer holds as play begins."""
    given = deal.hands[first.turn].mask & first.aside
    return CARDS[given.bit_length() - 1] if given else None


def advance(  # noqa: C901 (a call for each part would slow all play by a tenth)
    rules: Rulebook, state: State, move: int, log: Log | None = None
) -> tuple[State, Gains]:
    """The state after a legal move, and what the move earns anyone. A pass is 0."""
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
        history = history.with_camp(aside) if reward.raids else history
        turns = tables_at(rules, ClauseContext(holder, hands, piles, aside, history), log).turns[
            len(held)
        ]
        history = history._replace(trick=())
        if history.is_last_trick:
            turns = replace(turns, ends_early=True, ends=True)
    seat = turns.leaders[holder][leader]
    gains += ((holder, points),)
    if turns.ends_early if hands[seat] else turns.ends or not any(hands):
        if history and IS_LAST_TRICK in history.asked and not history.is_last_trick:
            return _as_last_trick(rules, state, move, log)
        ended = _make(State, (tuple(hands), OVER, None, piles, aside, 0, history))
        return ended, gains + _final_gains(rules, ended)
    while not hands[seat]:
        seat = turns.successors[seat]
    state = _make(State, (tuple(hands), seat, None, piles, aside, 0, history))
    return _begun(rules, state, log) if history else state, gains


def turning(rules: Rulebook, state: State, dealt: Card | None = None) -> Ruling[Card | None]:
    """The card that is turned up for the trick about to be led."""
    assert state.history
    hand, book = CardSet.from_mask(state.hands[state.turn]), tables_for(rules, state, state.turn)
    return trick_vanguard.rule(dealt, hand, state.history.camp_order, book.reading)


def opening(rules: Rulebook, deal: Deal, seat: int, state: State | None = None) -> Rulebook:
    """The tables for a seat before play: as the cards were dealt, or as they are in ``state``."""
    if not rules.opening_facts:
        return rules
    hands = state.hands if state else [hand.mask for hand in deal.hands]
    aside, nothing = state.aside if state else deal.aside.mask, (0,) * len(hands)
    history = _first_history(rules.opening_facts, deal, aside)
    if state and state.history:
        history = history.after_turning(state.history.turned)
    return tables_at(rules, ClauseContext(seat, hands, nothing, aside, history))


def tables_for(rules: Rulebook, state: State, seat: int) -> Rulebook:
    """The tables for a seat in this state."""
    hands, _, _, piles, aside, _, history = state
    return tables_at(rules, ClauseContext(seat, hands, piles, aside, history)) if history else rules


def tables_at(rules: Rulebook, context: ClauseContext, log: Log | None = None) -> Rulebook:
    """The tables under the facts that a hypothesis asks for."""
    book = rules.given(context.facts(context.history.asked))
    if log is not None:
        log.books.append(book)
    return book


def outranked(rules: Rulebook, hands: Sequence[int], holder: int, play: int) -> bool:
    """Whether an opponent holds something that beats the play."""
    others = [hand for seat, hand in enumerate(hands) if seat != holder]
    return any(hand & beater == beater for beater in rules.beaters[play] for hand in others)


def _first_history(asked: frozenset[str], deal: Deal, aside: int) -> History:
    nothing = (0,) * len(deal.hands)
    return History(asked, deal.vanguard, nothing, nothing).with_camp(aside, deal.camp_order)


def _as_last_trick(
    rules: Rulebook, state: State, move: int, log: Log | None
) -> tuple[State, Gains]:
    """Settle a trick again, now that it is known to end the hand.

    That can turn on its raid and even on its reward, so it is first settled as any other trick.
    """
    assert state.history
    if log:
        del log.books[-3:]
    told = state._replace(history=state.history._replace(is_last_trick=True))
    return advance(rules, told, move, log)


def _begun(rules: Rulebook, state: State, log: Log | None) -> State:
    """The state once a card has been turned up for a later trick, if any is."""
    if not (rules.turns_up_again and state.history):
        return state
    if log:
        log.settled = state
    turned = turning(rules, state).value
    history = state.history.after_turning(_place_of(turned, state))
    if not (card := turned and forced_card(turned, rules.reading)):
        return state._replace(history=history)
    hands, vanguard = list(state.hands), 1 << card.index
    if not vanguard & (hands[state.turn] | state.aside):
        raise not_the_leaders(card, CardSet.from_mask(hands[state.turn]))
    hands[state.turn] |= vanguard
    aside = state.aside & ~vanguard
    return state._replace(
        hands=tuple(hands), aside=aside, vanguard=vanguard, history=history.with_camp(aside)
    )


def _place_of(card: Card | None, state: State) -> TurnedUp | None:
    if card is None:
        return None
    holders = (seat for seat, hand in enumerate(state.hands) if hand >> card.index & 1)
    return TurnedUp(card, next(holders, None))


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
