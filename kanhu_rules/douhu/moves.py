"""Moves: how one is written, which are allowed, and why another is not.

A list of moves costs little to make, since most of its entries are never looked at.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import comb
from typing import Any, NoReturn

from kanhu_rules.cards import CardSet, CardsLike
from kanhu_rules.cards.parsing import is_cards
from kanhu_rules.douhu.rulebook import CASH, MYRIADS, SINGLES, STRINGS, Replies, Rulebook, singles
from kanhu_rules.douhu.rules import course
from kanhu_rules.douhu.rules.course import may_lead, may_play
from kanhu_rules.douhu.rules.dealing import PACK
from kanhu_rules.douhu.rules.plays import Play, in_pack
from kanhu_rules.douhu.state import OVER, OpenTrick, State, tables_for
from kanhu_rules.errors import HypothesisError, IllegalPlayError
from kanhu_rules.files import fold
from kanhu_rules.steps import Step
from kanhu_rules.wording import Name, Seat

_PASSES = ("pass", "過", "过", "不出", "guo", "guò")

# Nearly every move is one of a hundred plays, so their card sets are used again.
_cards = lru_cache(maxsize=1024)(CardSet.from_mask)


def parse_move(move: CardsLike, pack: CardSet = PACK) -> CardSet:
    """The cards of a move. A pass, written ``pass`` or 過, has none."""
    return in_pack(_named(move), pack)


def _named(move: CardsLike) -> CardSet:
    is_pass = isinstance(move, str) and fold(move).strip().lower() in _PASSES
    return CardSet() if is_pass else CardSet(move)


class Choices(Sequence[int]):
    """Every way to take so many of the cards, then some other moves, as bit masks."""

    __slots__ = ("_cards", "_count", "_others", "_size")

    def __init__(self, cards: Sequence[int], size: int, others: Sequence[int]) -> None:
        self._cards, self._size, self._others = cards, size, others
        self._count = comb(len(cards), size)

    def __len__(self) -> int:
        return self._count + len(self._others)

    def __iter__(self) -> Iterator[int]:
        return chain(map(sum, combinations(self._cards, self._size)), self._others)

    def __contains__(self, move: Any) -> bool:
        is_choice = move.bit_count() == self._size and not move & ~sum(self._cards)
        return is_choice or move in self._others

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or not 0 <= index < self._count:
            return tuple(self)[index]
        move, wanted, later = 0, self._size, len(self._cards)
        for card in self._cards:
            later -= 1
            with_card = comb(later, wanted - 1)
            if index >= with_card:
                index -= with_card
                continue
            move, wanted = move | card, wanted - 1
            if not wanted:
                break
        return move


class Moves(Sequence[CardSet]):
    """Moves made into card sets only when looked at. A move is looked for in any form."""

    __slots__ = ("_masks",)

    def __init__(self, masks: Sequence[int]) -> None:
        self._masks = masks

    def __len__(self) -> int:
        return len(self._masks)

    def __iter__(self) -> Iterator[CardSet]:
        return map(_cards, self._masks)

    def __getitem__(self, index: Any) -> Any:
        found = self._masks[index]
        return _cards(found) if type(found) is int else Moves(found)

    def __contains__(self, move: object) -> bool:
        return is_cards(move) and _named(move).mask in self._masks

    def index(self, move: Any, start: int = 0, stop: int | None = None) -> int:
        cards = _named(move)
        return list(self).index(cards, start, len(self) if stop is None else stop)

    def count(self, move: Any) -> int:
        return int(move in self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moves | list | tuple):
            return NotImplemented
        return tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Moves, (tuple(self._masks),)

    def __repr__(self) -> str:
        return repr(list(self))


def legal_moves(rules: Rulebook, state: State) -> Sequence[int]:
    """Every move open to the player in turn, each once, in a fixed order. A pass is 0.

    The result is a tuple unless it has discards of several cards, which are worked out on demand.
    """
    hands, seat, trick, _, _, vanguard, history = state
    if seat == OVER:
        return ()
    if history:
        rules = tables_for(rules, state, seat)
    hand = hands[seat]
    moves: Sequence[int]
    if trick is None:
        moves = rules.leads_in(hand)
        if vanguard:
            moves = tuple(filter(vanguard.__and__, moves))
        if rules.restricts:
            moves = permitted(rules, None, moves)
        return moves or _stuck(rules, state)
    # The commonest turn by far: a single has been led, and any one card may follow it.
    _, lead, _, best, _, circled = trick
    replies = rules.replies[lead if lead == best else (lead, best)]
    if replies.free and not circled:
        for group in replies.groups:
            if hand & group == group:
                break
        else:
            return SINGLES[hand & MYRIADS] + SINGLES[hand & STRINGS] + SINGLES[hand & CASH]
    moves = _replies(rules, trick, replies, hand)
    return _stuck(rules, state) if rules.restricts and not moves else moves


def capturing_moves(
    rules: Rulebook, trick: OpenTrick, replies: Replies, hand: int
) -> Sequence[int]:
    """The moves from this hand that would take over the trick."""
    held = [move for move in replies.captors if hand & move == move]
    if replies.follow:
        held = [move for move in held if follows(replies.follow & hand, trick.lead, move)]
    return permitted(rules, trick, held) if rules.restricts else held


def discard_sizes(rules: Rulebook, trick: OpenTrick, hand: int) -> Sequence[int]:
    """How many cards may be put down without taking the trick."""
    sizes, held = rules.discards[trick.lead, trick.circled], hand.bit_count()
    if len(sizes) == 1:
        return sizes if sizes[0] <= held else (held,)
    return tuple(dict.fromkeys(min(size, held) for size in sizes))


def follows(required: int, lead: int, move: int) -> bool:
    """Whether a move uses all it can of the cards required. A longer play than the lead is free."""
    size = move.bit_count()
    wanted = min(size, required.bit_count())
    return size > lead.bit_count() or (move & required).bit_count() == wanted


def permitted(rules: Rulebook, trick: OpenTrick | None, moves: Iterable[int]) -> tuple[int, ...]:
    """The moves that ``may_play`` allows."""
    lead = rules.plays[trick.lead] if trick else None
    return tuple([m for m in moves if may_play(CardSet.from_mask(m), lead, rules.reading)])


def _replies(rules: Rulebook, trick: OpenTrick, replies: Replies, hand: int) -> Sequence[int]:
    taking = capturing_moves(rules, trick, replies, hand)
    if replies.compulsory and taking:
        return tuple(taking)
    sizes, required = discard_sizes(rules, trick, hand), replies.follow & hand
    # A capture with as many cards as a discard is already among the discards.
    others = tuple([move for move in taking if move.bit_count() not in sizes])
    if len(sizes) == 1 and sizes[0] and not (required or rules.restricts):
        return Choices(singles(hand), sizes[0], others) if sizes[0] > 1 else singles(hand) + others
    discards = [sum(cards) for size in sizes for cards in combinations(singles(hand), size)]
    if required:
        discards = [move for move in discards if follows(required, trick.lead, move)]
    return (*(permitted(rules, trick, discards) if rules.restricts else discards), *others)


def _stuck(rules: Rulebook, state: State) -> Sequence[int]:
    """Only a hypothesis can leave a player who has cards with no move."""
    chains = rules.reading._replacements
    *_, culprit = chains.get(may_play.name) or chains[may_lead.name]
    raise culprit.fault(
        HypothesisError(
            "hypothesis.no-move",
            "{seat} holds {hand} and is left with no legal move; allow at least one, "
            "even where the vanguard or another rule forces a card",
            seat=Seat(state.turn),
            hand=CardSet.from_mask(state.hands[state.turn]),
        )
    )


def refuse(rules: Rulebook, state: State, move: int) -> NoReturn:
    """Say why a move is not among :func:`legal_moves`, which alone decides what is legal."""
    check_move(rules, state, move)
    raise IllegalPlayError(
        "not-allowed",
        "this reading does not allow {cards} here",
        cards=CardSet.from_mask(move) or Name("pass"),
    )


def check_move(rules: Rulebook, state: State, move: int) -> None:
    """Raise :class:`IllegalPlayError` with the first rule that the move breaks, if any."""
    hands, seat, trick, _, _, vanguard, _ = state
    if seat == OVER:
        raise IllegalPlayError("hand-over", "the hand is over, so nothing more can be played")
    rules, hand = tables_for(rules, state, seat), hands[seat]
    if move & ~hand:
        raise IllegalPlayError(
            "not-held",
            "{seat} does not hold {cards}; the hand is {hand}",
            seat=Seat(seat),
            cards=CardSet.from_mask(move & ~hand),
            hand=CardSet.from_mask(hand),
        )
    if trick is not None:
        _check_reply(rules, trick, hand, move)
        return
    check_lead(rules, move)
    if vanguard & ~move and rules.turns_up_again:
        raise IllegalPlayError(
            "trick-vanguard-left",
            "{cards} leaves out this trick's vanguard; the lead must include {vanguard}",
            cards=CardSet.from_mask(move),
            vanguard=CardSet.from_mask(vanguard),
        )
    if vanguard & ~move:
        raise IllegalPlayError(
            "vanguard-left",
            "{cards} leaves out the vanguard; the first lead must include {vanguard} (douhu.8)",
            cards=CardSet.from_mask(move),
            vanguard=CardSet.from_mask(vanguard),
        )


def check_lead(rules: Rulebook, move: int) -> None:
    """Refuse cards that cannot open a trick."""
    if move in rules.plays and rules.may_lead[move]:
        check_permitted(rules, None, move)
        return
    cards = CardSet.from_mask(move)
    if not move:
        raise IllegalPlayError("leader-passes", "the leader cannot pass; lead at least one card")
    if move not in rules.plays:
        raise IllegalPlayError(
            "no-play",
            "{cards} is not a play under this reading; lead one card, a run such as 345s, "
            "a Leopard such as 6m 6s 6c, or a named group (douhu.9)",
            cards=cards,
        )
    _blame(move, course.may_lead.steps(rules.plays[move], rules.reading))
    if rules.plays[move].kind == "bo":
        raise IllegalPlayError(
            "bo-led",
            "{cards} is the Bo, which only answers the Young Leopard (douhu.14); "
            "bo-lead=may-lead lets it lead",
            cards=cards,
        )
    raise IllegalPlayError(
        "set-led",
        "{cards} is {kind}, which does not fight, so it may be led only under set-source=played",
        cards=cards,
        kind=Name(rules.plays[move].name),
    )


def check_permitted(rules: Rulebook, lead: Play | None, move: int) -> None:
    """Refuse a move that a hypothesis forbids outright."""
    allowed, steps = course.may_play.rule(CardSet.from_mask(move), lead, rules.reading)
    if not allowed:
        _blame(move, steps)


def check_discard(rules: Rulebook, lead: Play, move: int, sizes: Sequence[int]) -> None:
    """Refuse a reply that beats nothing, unless it has one of the sizes allowed; 0 is a pass."""
    if move.bit_count() in sizes:
        return
    _blame(move, course.discard_sizes.steps(lead, False, rules.reading))
    cards, size = CardSet.from_mask(move), max(sizes)
    if not size:
        raise IllegalPlayError(
            "must-pass",
            "{cards} does not take the trick, and this reading has no discard here; say pass",
            cards=cards,
        )
    if not move:
        raise IllegalPlayError(
            "must-discard",
            "there is no passing under cannot-beat=discard; put down {size} of your cards",
            size=size,
        )
    raise IllegalPlayError(
        "wrong-size",
        "{cards} does not take the trick, so it is a discard, "
        "and the number of cards must be {size}",
        cards=cards,
        size=size,
    )


def _check_reply(rules: Rulebook, trick: OpenTrick, hand: int, move: int) -> None:
    replies, lead = rules.replies_to(trick.lead, trick.best), rules.plays[trick.lead]
    check_permitted(rules, lead, move)
    if not follows(replies.follow & hand, trick.lead, move):
        _blame(move, course.must_follow.steps(lead, rules.reading))
        raise IllegalPlayError(
            "must-follow",
            "{cards} does not follow suit; under follow-suit=required play one of {allowed}",
            cards=CardSet.from_mask(move),
            allowed=CardSet.from_mask(replies.follow & hand),
        )
    taking = capturing_moves(rules, trick, replies, hand)
    if replies.compulsory and taking and move not in taking:
        _blame(move, course.must_beat.steps(lead, rules.plays[trick.best], rules.reading))
        raise IllegalPlayError(
            "must-beat",
            "under must-beat=required, {best} must be beaten, as it can be with {cards}",
            best=CardSet.from_mask(trick.best),
            cards=CardSet.from_mask(taking[0]),
        )
    if move not in replies.captors:
        check_discard(rules, lead, move, discard_sizes(rules, trick, hand))


def _blame(move: int, steps: Sequence[Step]) -> None:
    """Refuse a move in the words of the hypothesis, if these steps come from one."""
    for step in steps:
        if step.key == "reader":
            raise IllegalPlayError(
                "hypothesis.forbids",
                "{cards} is not allowed here by {file} ({clause}): {words}",
                cards=CardSet.from_mask(move) or Name("pass"),
                file=step.values["file"],
                clause=step.values["clause"],
                words=step.values["words"],
            )
