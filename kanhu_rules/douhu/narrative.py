"""The explanation of a whole hand, made afterwards from its history."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kanhu_rules.cards import Card, CardSet
from kanhu_rules.douhu.deal import Deal
from kanhu_rules.douhu.rulebook import Rulebook
from kanhu_rules.douhu.rules import course, dealing, rewards
from kanhu_rules.douhu.state import (
    OVER,
    Log,
    State,
    advance,
    as_dealt,
    opening,
    outranked,
    tables_for,
    turning,
)
from kanhu_rules.douhu.tricks import Trick
from kanhu_rules.explanation import marked
from kanhu_rules.steps import Step, as_decided_by, only_readers
from kanhu_rules.wording import Seat

_cards = CardSet.from_mask

#: Steps that state a standing rule, and so are given once in a hand.
_STANDING = ("rests-on", "reader-needs-hand", "douhu.next-lead-", "douhu.set-led")


class PlayedTrick(NamedTuple):
    """A trick with the states on either side of it."""

    trick: Trick
    before: State
    #: Before anything is turned up for the next trick.
    after: State
    #: The hands as its last card was put down.
    hands: tuple[int, ...]
    #: The tables that gave its reward, and those that said what follows it.
    closing: Rulebook
    following: Rulebook
    #: The state in which the next trick is led.
    begun: State


def played_tricks(
    rules: Rulebook, states: Sequence[State], moves: Sequence[int]
) -> Iterator[PlayedTrick]:
    """The finished tricks. ``states`` has the state before each move, and the present one."""
    first = 0
    for end, after in enumerate(states[1:], 1):
        if after.trick is None:
            yield _played(rules, states[first:end], moves[first:end], after)
            first = end


def hand_steps(
    rules: Rulebook,
    deal: Deal,
    states: Sequence[State],
    moves: Sequence[int],
    guesses: bool,
) -> Iterator[Step]:
    """The deal, each finished trick, and the end. Later moves only add to these.

    ``guesses`` adds the steps that are found by trying each trick under the rival options.
    """
    steps = list(_opening(rules, deal, states[0]))
    for played in played_tricks(rules, states, moves):
        steps += _before_trick(rules, played)
        steps += played.trick.steps if guesses else played.trick._told()
        steps += _after_trick(rules, played)
    given: set[object] = set()
    for step in steps:
        is_rule = step.key.startswith(_STANDING) or step.values.get("standing")
        rule = step.key, step.crux, step.values.get("clause")
        if not (is_rule and rule in given):
            given.add(rule)
            yield marked(step, rules.reading)


def _played(
    rules: Rulebook, states: Sequence[State], moves: Sequence[int], after: State
) -> PlayedTrick:
    log = Log()
    if rules.facts:
        for state, move in zip(states, moves, strict=True):
            advance(rules, state, move, log)
    *told, following = log.books or (rules, rules)
    facts = tuple(book.reading._facts for book in log.books[:-1])
    plays, seats = tuple(map(_cards, moves)), tuple(state.turn for state in states)
    trick = Trick(plays, seats, rules.reading, False, facts)
    hands = tuple(hand & ~sum(moves) for hand in states[0].hands)
    if outranked(told[-1], hands, trick.winner, trick.winning_play.mask):
        trick = Trick(plays, seats, rules.reading, True, facts)
    return PlayedTrick(trick, states[0], log.settled or after, hands, told[-1], following, after)


def _opening(rules: Rulebook, deal: Deal, state: State) -> Iterator[Step]:
    reading, players, size = rules.reading, len(deal.hands), len(deal.hands[0])
    yield from dealing.pack.steps(reading)
    yield from (readers := dealing.hand_size.steps(players, reading))
    if size == rules.hand_sizes[players]:
        values = {"players": players, "size": size}
        yield as_decided_by(readers, Step("douhu.deal", "douhu.7", "stated", None, values))
    yield from dealing.first_leader.steps(players, opening(rules, deal, 0).reading)
    if deal.vanguard and reading["vanguard"] == "picks-leader":
        counted = {"seat": Seat(state.turn), "cards": CardSet(deal.vanguard)}
        yield Step("douhu.leader-counted", "douhu.8", "convention", "vanguard", counted)
    yield from _vanguard(rules, deal, state)
    yield from _put_back(rules, deal, state)
    yield from course.turn_order.steps(players, reading)
    if not course.must_follow.is_replaced(reading):
        yield Step(f"douhu.follow-{reading['follow-suit']}", "douhu.23", "inferred", "follow-suit")
    if not course.must_beat.is_replaced(reading):
        yield Step(f"douhu.beating-{reading['must-beat']}", "douhu.33", "inferred", "must-beat")
    yield from course.cards_kept.steps(reading)
    source = reading["set-source"]
    if source == "dealt" or rules.sets_held(sum(state.hands) | state.aside):
        key = {"played": "sets-played", "dealt": "sets-dealt", "won": "sets-to-be-won"}[source]
        yield Step(f"douhu.{key}", "douhu.32", "inferred", "set-source")
    for seat, hand in enumerate(state.hands):
        told = opening(rules, deal, seat, state).reading
        steps = rewards.dealt_reward.steps(rules.sets_held(hand), told)
        yield from (step.with_values(seat=Seat(seat)) for step in steps)


def _vanguard(rules: Rulebook, deal: Deal, state: State) -> Iterator[Step]:
    reading = rules.reading
    values: dict[str, object] = {"seat": Seat(state.turn)}
    if rules.turns_up_again:
        dealt = as_dealt(rules, deal)
        if turning(rules, dealt, deal.vanguard).value is not deal.vanguard:
            yield from _turned_up(rules, dealt, state, deal.vanguard)
            return
    yield from (readers := dealing.forced_card.steps(deal.vanguard, reading))
    if not state.vanguard:
        step = Step("douhu.no-vanguard", "douhu.8", "convention", "vanguard", values)
        yield as_decided_by(readers, step)
        return
    values["cards"] = _cards(state.vanguard)
    if readers or dealing.turn_up.is_replaced(reading):
        yield Step("douhu.vanguard", "douhu.8", "reader", None, values)
    else:
        rule = "from-aside" if reading["vanguard"] in dealing.FROM_CAMP else reading["vanguard"]
        yield Step(f"douhu.vanguard-{rule}", "douhu.8", "inferred", "vanguard", values)


def _put_back(rules: Rulebook, deal: Deal, state: State) -> Iterator[Step]:
    hand = deal.hands[state.turn]
    if not state.vanguard & ~hand.mask:
        return
    grouped = _cards(rules.grouped(hand.mask | state.vanguard))
    card, readers = course.put_back.rule(hand, grouped, rules.reading)
    yield from readers
    if card:
        values = {"seat": Seat(state.turn), "cards": CardSet(card)}
        yield as_decided_by(
            readers, Step("douhu.put-back", "douhu.8", "convention", "vanguard", values)
        )


def _turned_up(
    rules: Rulebook, before: State, begun: State, dealt: Card | None = None
) -> Iterator[Step]:
    """What a hypothesis turns up as a trick begins, and what the leader must do with it."""
    card, steps = turning(rules, before, dealt)
    steps += dealing.forced_card.steps(card, rules.reading) if card else ()
    yield from (step.with_values(standing=True) for step in steps)
    if card and begun.vanguard != 1 << card.index:
        yield Step("douhu.turned-up", "douhu.8", "reader", None, {"cards": CardSet(card)})
    if begun.vanguard:
        key = "douhu.vanguard-drawn" if begun.vanguard & before.aside else "douhu.vanguard-shown"
        values = {"seat": Seat(begun.turn), "cards": _cards(begun.vanguard)}
        yield Step(key, "douhu.8", "reader", None, values)


def _before_trick(rules: Rulebook, played: PlayedTrick) -> Iterator[Step]:
    """The rules that narrowed the choice of moves in a trick."""
    trick = played.trick
    lead = rules.plays[trick.plays[0].mask]
    if played.before.vanguard and lead.kind in ("set", "xiong", "bo"):
        yield Step("douhu.vanguard-in-set", "douhu.8", "convention", "vanguard")
    for index, move in enumerate(trick.plays if rules.reading.hypotheses else ()):
        reading = trick._rules_at(index).reading
        steps = course.may_play.steps(move, lead if index else None, reading)
        if index:
            best = rules.plays[trick.plays[max(i for i in trick._holders if i < index)].mask]
            steps += course.must_follow.steps(lead, reading)
            steps += course.must_beat.steps(lead, best, reading)
        yield from (step.with_values(standing=True) for step in only_readers(steps))


def _after_trick(rules: Rulebook, played: PlayedTrick) -> Iterator[Step]:
    trick, before, after, hands, _, following, begun = played
    if trick.winner != before.turn and any(hands):
        steps = course.goes_round.steps(rules.reading)
        yield from (step.with_values(standing=True) for step in steps)
    yield from _raid(played)
    reading = following.reading
    seat, steps = course.next_leader.rule(trick.winner, before.turn, len(hands), reading)
    if any(after.hands):
        yield from steps
    yield from course.hand_ends.steps(not after.hands[seat], reading)
    if after.turn == OVER:
        yield from _ending(rules, after)
    elif rules.turns_up_again:
        yield from _turned_up(rules, after, begun)


def _raid(played: PlayedTrick) -> Iterator[Step]:
    trick, before, after, hands, closing, *_ = played
    reading = closing.reading
    raids, steps = course.raids.rule(closing.plays[trick.winning_play.mask], reading)
    yield from steps if before.aside else only_readers(steps)
    if not raids or hands == after.hands:
        return
    held = tuple(map(_cards, hands))
    yield from (readers := course.raid.steps(trick.winner, held, _cards(before.aside), reading))
    for seat, (old, new) in enumerate(zip(hands, after.hands, strict=True)):
        for key, cards in (("gains", new & ~old), ("gives", old & ~new)):
            values = {"seat": Seat(seat), "cards": _cards(cards)}
            if cards and (steps or readers):
                yield Step(f"douhu.raid-{key}", "douhu.24", "reader", None, values)
            elif cards:
                yield Step("douhu.raid", "douhu.24", "convention", "raid", values)


def _ending(rules: Rulebook, state: State) -> Iterator[Step]:
    if rules.kept != "none":
        readers = course.cards_kept.steps(rules.reading)
        for key, crux in (("sets-won", "set-source"), (f"won-{rules.kept}", "won-cards")):
            yield as_decided_by(readers, Step(f"douhu.{key}", "douhu.32", "convention", crux))
    for seat, pile in enumerate(state.piles):
        reading = tables_for(rules, state, seat).reading
        steps = rewards.final_reward.steps(rules.sets_held(pile), reading)
        yield from (step.with_values(seat=Seat(seat)) for step in steps)
