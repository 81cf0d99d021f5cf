"""Positions of 看虎 in order of size, for finding one on which two readings differ.

Tricks are few enough to try them all. Deals are taken a size at a time. A size is passed over when
the rules in dispute are all of scope ``play`` and the two rulebooks agree on all that so few
cards can reach; it is tried whole when it is small; and otherwise it is only sampled, after which
nothing larger counts as proved smallest.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from random import Random
from typing import NamedTuple

from kanhu_rules.cards import CARDS, CardSet
from kanhu_rules.cruxes import Crux
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.rulebook import Rulebook, rulebook, singles
from kanhu_rules.douhu.rules.course import raid
from kanhu_rules.douhu.rules.dealing import FROM_CAMP
from kanhu_rules.douhu.state import State
from kanhu_rules.readings import Reading
from kanhu_rules.study.positions import Position
from kanhu_rules.study.simulating.sampling import shuffled
from kanhu_rules.study.solving.play_tables import raiders, winnings
from kanhu_rules.study.solving.shortcuts import CanonicalForms

#: The most cards that a case may name, and the most in a size of deal that is tried whole.
LARGEST, _LARGEST_WHOLE = 10, 4
_SAMPLED_DEALS = 300
_LARGEST_CAMP = 4

#: Numerals come first, for they make the plainest cases.
_CARDS = [1 << card.index for card in sorted(CARDS, key=lambda card: card.numeral is None)]

_Pair = tuple[Rulebook, Rulebook]


class Size(NamedTuple):
    """A size of deal."""

    players: int
    each: int
    aside: int


def likeliest(crux: Crux, reading: Reading) -> Iterator[tuple[Position, bool]]:
    """Nothing, since no position is tried out of its order."""
    return iter(())


def showing_value(
    game: str, setting: str, first: Reading, second: Reading
) -> Iterator[tuple[Position, bool]]:
    """Rewards and the cards of sets all show in the tables."""
    return within_scopes(game, ["play"], first, second)


def within_scopes(
    game: str, scopes: Collection[str | None], first: Reading, second: Reading
) -> Iterator[tuple[Position, bool]]:
    """Positions, fewest cards first, each with whether all smaller ones are accounted for.

    ``scopes`` are those of the rules on which the readings differ.
    """
    pair = rulebook(first), rulebook(second)
    if set(scopes) <= {"play"} and agree(*pair, Size(3, LARGEST, 1)):
        return
    if first["vanguard"] != second["vanguard"] and set(scopes) == {"vanguard"}:
        yield from _shuffles(pair)
    complete = True
    for cards in range(1, LARGEST + 1):
        yield from ((_trick(plays), complete) for plays in _tricks(pair, cards))
        sampled = False
        for size in sizes(cards, any(rules.minds_order for rules in pair)):
            if size.aside and not any(rules.facts or _raiders(rules, size) for rules in pair):
                continue  # The camp is never touched, so this is a smaller deal over again.
            disputed = None in scopes or not agree(*pair, size)
            turned = [False] * disputed + [True] * (disputed or "vanguard" in scopes)
            deals: Iterable[Deal]
            if _can_be_tried_whole(pair, size):
                deals = (deal for each in turned for deal in _every_deal(pair, size, each))
            else:
                sampled |= bool(turned)
                deals = (deal for each in turned for deal in _likely_deals(pair, size, each))
            yield from ((_solve(deal), complete) for deal in deals)
        complete &= not sampled


def _shuffles(pair: _Pair) -> Iterator[tuple[Position, bool]]:
    """Two hands in the order dealt, from which each reading turns up its own vanguard.

    With one card each there is nothing to choose, so only a card from the camp can tell.
    """
    aside = int(any(rules.reading["vanguard"] in FROM_CAMP for rules in pair))
    random, pack = Random(0), list(CardSet.from_mask(_in_both(pair)))
    for each in range(2 - aside, 4):
        for _ in range(_SAMPLED_DEALS):
            *held, camp = shuffled(pack, random)[: 2 * each + 1]
            # An odd number would count round to the first seat, and hide who picks the leader.
            if not aside or camp.numeral in (2, 4, 6, 8):
                hands = [" ".join(card.name for card in held[seat::2]) for seat in (0, 1)]
                options = {"aside": camp.name if aside else None, "shuffled": True}
                yield Position.of("solve", hands, options), each == 2 - aside


def sizes(cards: int, ordered: bool = False) -> list[Size]:
    """The sizes of deal that name this many cards. One in the camp will do, unless ``ordered``."""
    return [
        Size(players, (cards - aside) // players, aside)
        for aside in range(_LARGEST_CAMP + 1 if ordered else 2)
        for players in (2, 3)
        if cards > aside and not (cards - aside) % players
    ]


def agree(first: Rulebook, second: Rulebook, size: Size) -> bool:
    """Whether the two rulebooks are the same as far as such a deal, with no vanguard, can tell."""
    return _within_reach(first, size) == _within_reach(second, size)


def _within_reach(rules: Rulebook, size: Size) -> object:
    raiding = _raiders(rules, size)
    rows = _rows(rules, size.each + bool(raiding))
    ways = [(True, True), (False, False)]
    if size.players > 2 or rules.goes_round:
        # Whatever beats the best play beats the lead too, unless beating fails to be transitive.
        transitive = all(
            rows[reply][1] <= above for _, above, _ in rows.values() for reply in above
        )
        ways += [(False, True)] if transitive else [(False, True), (True, False)]
    awards = _awards(rules, size)
    return (
        frozenset(rows.items()),
        frozenset(way for way in ways if rules.takes[way] != way[0]),
        raiding and (raiding, rules.reading._replacements.get(raid.name)),
        frozenset(awards.items()),
        any(final for _, final in awards.values()) and rules.kept,
    )


def _raiders(rules: Rulebook, size: Size) -> tuple[int, ...]:
    """The plays that could make a card change hands in such a deal."""
    if not (size.aside or raid.is_replaced(rules.reading)):
        return ()
    return tuple(play for play in raiders(rules) if play.bit_count() <= size.each)


def _can_be_tried_whole(pair: _Pair, size: Size) -> bool:
    cards = size.players * size.each
    merged = all(forms.merges for forms in _forms(pair, size))
    return not size.aside and cards <= (_LARGEST_WHOLE if merged else min(2, _LARGEST_WHOLE))


def _forms(pair: _Pair, size: Size) -> list[CanonicalForms]:
    anything = State((_in_both(pair),) * size.players, 0, None, (0,) * size.players, 0, 0)
    return [CanonicalForms(rules, anything) for rules in pair]


def _in_both(pair: _Pair) -> int:
    return pair[0].pack.mask & pair[1].pack.mask


def _rows(rules: Rulebook, longest: int) -> dict[int, tuple[bool, frozenset[int], tuple[int, ...]]]:
    """For each short enough play: whether it may lead, what beats it, and what it earns."""
    return {
        play: (
            play in rules.leads,
            frozenset(reply for reply in rules.beaters[play] if reply.bit_count() <= longest),
            (*winnings(rules, play), rules.beaten_points[play]),
        )
        for play in rules.plays
        if play.bit_count() <= longest
    }


def _awards(rules: Rulebook, size: Size) -> dict[int, tuple[int, int]]:
    """What each union of sets earns in a dealt hand and in a pile, if either could hold it."""
    pile = {"none": 0, "winning": size.each, "all": size.each * size.players}[rules.kept]
    unions = {0}
    for scored in rules.sets.values():
        unions |= {union | scored.cards.mask for union in unions}
    awards = {
        union: (
            rules.dealt_points[union] if union.bit_count() <= size.each + size.aside else 0,
            rules.final_points[union] if union.bit_count() <= (pile and pile + size.aside) else 0,
        )
        for union in sorted(unions)
    }
    return {union: points for union, points in awards.items() if any(points)}


def _tricks(pair: _Pair, cards: int) -> Iterator[tuple[int, ...]]:
    """Every trick of this many cards in which each reply captures under one reading or the other.

    A reply that captures under neither could be left out, and would leave a smaller trick.
    """

    def extended(plays: tuple[int, ...], length: int) -> Iterator[tuple[int, ...]]:
        used = sum(plays)
        if len(plays) == length:
            yield from [plays] if used.bit_count() == cards else []
            return
        if plays:
            replies = {m for r in pair if plays[-1] in r.plays for m in r.beaters[plays[-1]]}
        else:
            replies = set(pair[0].leads | pair[1].leads)
        for reply in [play for play in known if play in replies and not play & used]:
            if (used | reply).bit_count() <= cards:
                yield from extended((*plays, reply), length)

    known = list(dict.fromkeys([*_CARDS, *pair[0].plays, *pair[1].plays]))
    for length in (1, 2, 3):
        yield from extended((), length)


def _every_deal(pair: _Pair, size: Size, with_vanguard: bool) -> Iterator[Deal]:
    """Every deal of this size, but for those that both readings see as one already given."""
    first, second = _forms(pair, size)
    seen: set[Hashable] = set()
    for hands in _hands(size.players, size.each, ~_in_both(pair)):
        for vanguard in singles(hands[0]) if with_vanguard else (0,):
            state = State(hands, 0, None, (0,) * size.players, 0, vanguard)
            key = first.of(state).key, second.of(state).key
            if key not in seen:
                seen.add(key)
                yield _deal(hands, 0, vanguard)


def _hands(players: int, each: int, used: int) -> Iterator[tuple[int, ...]]:
    for hand in map(sum, combinations([card for card in _CARDS if not card & used], each)):
        rests = _hands(players - 1, each, used | hand) if players > 1 else [()]
        yield from ((hand, *rest) for rest in rests)


def _likely_deals(pair: _Pair, size: Size, with_vanguard: bool) -> Iterator[Deal]:
    """Deals built round the groups that the readings treat differently, with any other cards."""
    random = Random(0)
    seeds = [groups for groups in _disputed(pair, size) if not groups[0] & groups[1]]
    groups = [(play, 0) for play in pair[1].plays if 1 < play.bit_count() <= size.each]
    seeds = seeds or [seed for group in groups for seed in (group, (0, 0))] or [(0, 0)]
    for number in range(_SAMPLED_DEALS // (3 if with_vanguard else 1)):
        held = (*seeds[number % len(seeds)], 0)[: size.players]
        free = _in_both(pair) & ~sum(held)
        rest = shuffled((card for card in _CARDS if card & free), random)
        hands = [g + sum(rest.pop() for _ in range(size.each - g.bit_count())) for g in held]
        vanguard = random.choice(singles(hands[0])) if with_vanguard else 0
        yield _deal(hands, sum(rest[: size.aside]), vanguard)


def _disputed(pair: _Pair, size: Size) -> Iterator[tuple[int, int]]:
    """Cards for the first two hands that bring a difference of the rulebooks into play."""
    absent = False, frozenset[int](), ()
    first, second = (_rows(rules, size.each) for rules in pair)
    raiding = {play for rules in pair for play in _raiders(rules, size)}
    for play in {**first, **second}:
        one, other = first.get(play, absent), second.get(play, absent)
        if one[::2] != other[::2] or play in raiding:
            yield play, 0
        yield from ((play, reply) for reply in sorted(one[1] ^ other[1]))
    one_awards, other_awards = (_awards(rules, size) for rules in pair)
    for union in {**one_awards, **other_awards}:
        if one_awards.get(union) != other_awards.get(union) and union.bit_count() <= size.each:
            yield union, 0


def _deal(hands: Sequence[int], aside: int, vanguard: int) -> Deal:
    card = next(iter(CardSet.from_mask(vanguard)), None)
    return Deal(tuple(map(CardSet.from_mask, hands)), CardSet.from_mask(aside), card)


def _trick(plays: Sequence[int]) -> Position:
    return Position("trick", tuple(str(CardSet.from_mask(play)) for play in plays))


def _solve(deal: Deal) -> Position:
    vanguard = deal.vanguard.name if deal.vanguard else None
    hands = tuple(map(str, deal.hands))
    return Position("solve", hands, vanguard=vanguard, aside=str(deal.aside) or None)
