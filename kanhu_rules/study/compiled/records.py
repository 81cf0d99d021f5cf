"""The records that the kernels read and write, and the copying of a rulebook into them.

Each record is passed as one pointer. Cards and moves are bit masks. A play is a number: a single is
its card's index, and the groups follow in the rulebook's order.
"""

import threading
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from kanhu_rules.cards import CARDS, CardSet
from kanhu_rules.douhu.rulebook import EVERY_CARD, SUITS, Rulebook, singles
from kanhu_rules.douhu.rules.course import raid
from kanhu_rules.douhu.state import State
from kanhu_rules.study.compiled.weights import WEIGHTS
from kanhu_rules.study.solving.backend import (
    MOST_MOVES,
    MOST_PLAYS,
    MOST_SEATS,
    MOST_SETS,
    contests,
    piles,
)
from kanhu_rules.study.solving.ladders import Licences, licences, places
from kanhu_rules.study.solving.play_tables import play_tables, raiders, winner_leads, winnings
from kanhu_rules.study.solving.shortcuts import (
    bounds_hold,
    marked_cards,
    symmetries_hold,
    usable_groups,
)

Tables: TypeAlias = Any
Node: TypeAlias = Any
Work: TypeAlias = Any
Array: TypeAlias = Any

FIRST_GROUP = len(CARDS)
NO_PLAY = -1
#: Each trick spends a card, and so does each capture that prolongs one.
PLIES = MOST_SEATS * len(CARDS) + 2
#: A hand is looked up so many cards at a time.
CHUNK = 11

#: What a search is asked.
VALUE, MOVE_VALUES, LINE = range(3)


_EMPTY_SEATS = (0,) * MOST_SEATS


def _record(**fields: Any) -> np.dtype[np.void]:
    """Each field is given as its shape, if it holds 64-bit integers, or else as its type."""
    shapes = int, tuple
    typed = [(k, np.int64, v) if isinstance(v, shapes) else (k, v) for k, v in fields.items()]
    return np.dtype(typed, align=True)


_ONE = ()
#: For each chunk of a hand, the union or the sum of what a table by card holds for its cards.
_BY_CHUNK = np.dtype((np.int32, (3, 1 << CHUNK)))

#: A rulebook, for one number of players.
TABLES = _record(
    # As in Turns
    players=_ONE,
    successors=MOST_SEATS,
    leaders=(MOST_SEATS, MOST_SEATS),
    goes_round=_ONE,
    keeps_cards=_ONE,
    keeps_all=_ONE,
    ends_early=_ONE,
    ends=_ONE,
    # By play
    plays=_ONE,
    cards=MOST_PLAYS,
    may_lead=MOST_PLAYS,
    follow=MOST_PLAYS,
    beaten_points=MOST_PLAYS,
    raids=MOST_PLAYS,
    # By play, captured and outranked
    winning_points=(MOST_PLAYS, 2, 2),
    # By lead and circled: the sizes of a discard, each plus one, as digits of SIZE_BITS
    discards=(MOST_PLAYS, 2),
    # By target and reply; and by lead and best play, the captors with a bit for each play
    beats=np.dtype((np.uint8, (MOST_PLAYS, MOST_PLAYS))),
    compulsory=np.dtype((np.uint8, (MOST_PLAYS, MOST_PLAYS))),
    captors=(MOST_PLAYS, MOST_PLAYS, MOST_PLAYS // 64),
    # The plays that raid, and the cards in the order in which a raid takes them
    raiders=_ONE,
    raider_cards=MOST_PLAYS,
    booty=FIRST_GROUP,
    # The sets that may be gathered, and what a pile earns, with a bit for each set in it
    sets=_ONE,
    set_cards=MOST_SETS,
    final_points=1 << MOST_SETS,
    # The cards of those sets; the sets that ever earn anything; and those that have any of a hand
    final_cards=1 << MOST_SETS,
    paying_sets=_ONE,
    sets_by_card=FIRST_GROUP,
    sets_by_chunk=_BY_CHUNK,
    # What the shortcuts need, as in PlayTables, Bounds and CanonicalForms
    usable=MOST_PLAYS,
    least=MOST_PLAYS,
    most=MOST_PLAYS,
    extra=MOST_PLAYS,
    higher=MOST_PLAYS,
    lower=MOST_PLAYS,
    lower_by_chunk=_BY_CHUNK,
    least_by_chunk=_BY_CHUNK,
    most_by_chunk=_BY_CHUNK,
    poorest=_ONE,
    cheapest=_ONE,
    marked=_ONE,
    symmetries_hold=_ONE,
    bounds_hold=_ONE,
    winner_leads=_ONE,
    draws_cards=_ONE,
    # For two players. By play, as in Place; a number for its kind and ladder together; and the
    # cards of that family which are no lower.
    kinds=MOST_PLAYS,
    ladders=FIRST_GROUP,
    families=FIRST_GROUP,
    stronger=FIRST_GROUP,
    # The cards in order of place, and a hand with its bits in that order
    by_place=np.dtype((np.uint8, FIRST_GROUP)),
    places_by_chunk=_BY_CHUNK,
    **dict.fromkeys(Licences._fields, _ONE),
    weights=np.dtype((_record(**dict.fromkeys(WEIGHTS, _ONE)), 4)),
)
SIZE_BITS = 6

#: A state, as in State and OpenTrick, and what a search notes about it.
NODE = _record(
    hands=MOST_SEATS,
    piles=MOST_SEATS,
    turn=_ONE,
    aside=_ONE,
    vanguard=_ONE,
    lead=_ONE,
    best=_ONE,
    leader=_ONE,
    holder=_ONE,
    cards=_ONE,
    circled=_ONE,
    # The cards that are not interchangeable, as the trick began
    marked=_ONE,
    # For two players, as ``survey`` notes them. By seat: its cards, with any that a raid may bring;
    # the singles that those beat; the most that they can earn; and the sets that it may yet gather.
    reach=2,
    prey=2,
    ceilings=2,
    open_sets=2,
    # The cards of a group that is held; of one that earns more than they would alone; and those
    # that no other card can stand for, being the vanguard, in the camp or in an open set
    grouped=_ONE,
    rich=_ONE,
    pinned=_ONE,
    # The ``reach_of`` the move that reached the goal
    refutes=_ONE,
    # Its fingerprint, and its place in the transposition table or 0
    key=3,
    bucket=_ONE,
    # Always 0. For a literal, Numba would compile a second copy of each kernel that is given it.
    zero=_ONE,
    # The moves
    count=_ONE,
    moves=MOST_MOVES,
)

#: All that one thread writes to, but for the transposition table.
WORK = _record(
    # The search gives up once it has expanded as many positions as the limit.
    positions=_ONE,
    limit=_ONE,
    # The transposition table's address and size, and the number that marks this search's entries
    table=_ONE,
    buckets=_ONE,
    search=_ONE,
    thread=_ONE,
    done=np.float64,
    # The cards of the camp that raids could take
    spoils=_ONE,
    # For each seat, the groups that it may come to play
    group_counts=MOST_SEATS,
    groups=np.dtype((np.uint8, (MOST_SEATS, MOST_PLAYS))),
    suit_forms=(1 << 12, 2),
    # For the order of moves between two players
    twins=FIRST_GROUP,
    discard_costs=FIRST_GROUP,
    habits=np.dtype((np.int16, (MOST_PLAYS + 1, FIRST_GROUP + 1, 2))),
    successes=(1 << 14, 2),
    answers=MOST_MOVES,
    nodes=np.dtype((NODE, PLIES)),
)

#: The arguments that every entry begins with.
ARGUMENTS = np.zeros(0, TABLES), np.zeros(0, WORK)


class Workspace:
    """A thread's work record. Its views are made once, since NumPy is slow to find a field."""

    def __init__(self) -> None:
        self.record = np.zeros(1, WORK)
        self.positions, self.limit = self.record["positions"], self.record["limit"]
        self.answers = self.record["answers"][0]
        self._words = self.record.view(np.int64)
        self._root = WORK.fields["nodes"][1] // self._words.itemsize  # type: ignore[index]

    def prepare(self, settings: tuple[int, ...], root: tuple[int, ...]) -> None:
        """Write the first words of the record, and of its first node."""
        self._words[: len(settings)] = settings
        self._words[self._root : self._root + len(root)] = root


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.workspace = Workspace()


own = _PerThread()


class CompiledRules:
    """A rulebook as one record, for one number of players."""

    def __init__(self, rules: Rulebook, players: int) -> None:
        self._rules, self._players = rules, players
        groups = [play for play in rules.plays if play.bit_count() > 1]
        self._numbers = {card: card.bit_length() - 1 for card in singles(rules.cards.mask)}
        self._numbers |= {group: number for number, group in enumerate(groups, FIRST_GROUP)}
        self.record = np.zeros(1, TABLES)
        self._set(plays=FIRST_GROUP + len(groups))
        self._copy_turns()
        self._copy_plays()
        self._copy_replies()
        self._copy_raids()
        self._copy_sets()
        self._copy_shortcuts()
        self._copy_places()
        self._copy_weights()

    def words(self, state: State) -> tuple[int, ...]:
        """A state as the first words of a node."""
        hands, turn, trick, won, aside, vanguard, _ = state
        empty = _EMPTY_SEATS[len(hands) :]
        table: tuple[int, ...] = NO_PLAY, NO_PLAY, 0, 0, 0, 0
        if trick:
            leader, lead, holder, best, cards, circled = trick
            table = self._numbers[lead], self._numbers[best], leader, holder, cards, circled
        return *hands, *empty, *won, *empty, turn, aside, vanguard, *table

    def _set(self, **fields: Any) -> None:
        """Set each field, or as much of the beginning of an array as is given."""
        for name, value in fields.items():
            self.record[name][0, *map(slice, np.shape(value))] = value  # type: ignore[index]

    def _set_by_play(self, **fields: dict[int, Any]) -> None:
        for name, values in fields.items():
            field = self.record[name][0]
            for play, value in values.items():
                field[self._numbers[play]] = value

    def _set_by_chunk(self, name: str, by_card: Array, join: np.ufunc = np.bitwise_or) -> None:
        by_chunk = self.record[name][0]
        for card in range(FIRST_GROUP):
            chunk, bit = divmod(card, CHUNK)
            by_chunk[chunk, 1 << bit : 2 << bit] = join(by_chunk[chunk, : 1 << bit], by_card[card])

    def _copy_turns(self) -> None:
        turns = self._rules.turns[self._players]
        self._set(players=self._players, keeps_all=self._rules.kept == "all")
        self._set(**{name: getattr(turns, name) for name in turns.__slots__})

    def _copy_plays(self) -> None:
        rules, plays = self._rules, self._rules.plays
        self._set_by_play(
            cards={play: play for play in plays},
            may_lead=dict.fromkeys(rules.leads, 1),
            beaten_points={play: rules.beaten_points[play] for play in plays},
            winning_points={play: np.reshape(winnings(rules, play), (2, 2)) for play in plays},
            follow={lead: rules.replies_to(lead, lead).follow for lead in rules.leads},
            discards={
                lead: [_digits(rules.discards[lead, circled]) for circled in (False, True)]
                for lead in rules.leads
            },
        )
        beats = self.record["beats"][0]
        for play, number in self._numbers.items():
            beats[number, [self._numbers[reply] for reply in rules.beaters[play]]] = True

    def _copy_replies(self) -> None:
        numbers, compulsory = self._numbers, self.record["compulsory"][0]
        captors = self.record["captors"][0]
        for (lead, best), replies in contests(self._rules, self._players).items():
            bits = sum([1 << numbers[captor] for captor in replies.captors])
            place = numbers[lead], numbers[best]
            captors[place] = np.frombuffer(bits.to_bytes(MOST_PLAYS // 8, "little"), "<i8")
            compulsory[place] = replies.compulsory

    def _copy_raids(self) -> None:
        rules, raiding = self._rules, raiders(self._rules)
        self._set_by_play(raids=dict.fromkeys(raiding, 1))
        # The edition's raid takes one card, by a fixed preference, which is learnt by asking it.
        camp, nothing, booty = rules.pack, (CardSet(),) * self._players, []
        while raiding and camp:
            taken = raid(0, nothing, camp, rules.reading)[0]
            booty.append(taken.mask)
            camp -= taken
        self._set(raiders=len(raiding), raider_cards=raiding, booty=booty)

    def _copy_sets(self) -> None:
        rules = self._rules
        sets = [scored.cards.mask for scored in rules.sets.values() if rules.kept != "none"]
        points = [rules.final_points[cards] for cards in piles(rules)]
        bits = {1 << place: cards for place, cards in enumerate(sets)}
        by_card = [sum(bit for bit in bits if bits[bit] >> card & 1) for card in range(FIRST_GROUP)]
        whole = {sum(bit for bit in bits if not bits[bit] & ~pile) for pile in piles(rules)}
        paying = sum(bits)
        for bit in bits:
            if all(points[held] == points[held & paying & ~bit] for held in whole):
                paying ^= bit
        self._set(
            sets=len(sets),
            set_cards=sets,
            final_points=points,
            final_cards=piles(rules),
            paying_sets=paying,
            sets_by_card=by_card,
        )
        self._set_by_chunk("sets_by_chunk", by_card)

    def _copy_shortcuts(self) -> None:
        rules, rated = self._rules, play_tables(self._rules)
        most, symmetric = rated.most, symmetries_hold(rules)
        alone = {play: sum(most[card] for card in singles(play)) for play in most}
        self._set_by_play(
            usable=dict.fromkeys(usable_groups(rules) if symmetric else rules.plays, 1),
            least=rated.least,
            most=most,
            extra={play: max(0, most[play] - alone[play]) for play in most},
            higher=rated.higher,
            lower=rated.lower,
        )
        self._set_by_chunk("lower_by_chunk", self.record["lower"][0])
        self._set_by_chunk("least_by_chunk", self.record["least"][0], np.add)
        self._set_by_chunk("most_by_chunk", self.record["most"][0], np.add)
        self._set(
            poorest=min(rated.least[card] for card in singles(rules.cards.mask)),
            cheapest=min(most[card] for card in singles(rules.cards.mask)),
            marked=marked_cards(rules) | _out_of_order(rules) if symmetric else EVERY_CARD,
            symmetries_hold=symmetric,
            bounds_hold=bounds_hold(rules),
            winner_leads=winner_leads(rules, self._players),
            draws_cards=rated.draws_cards,
        )

    def _copy_places(self) -> None:
        placed = places(self._rules)
        ladders = sorted({place.ladder for place in placed.values()})
        # A card that has no place is of a kind of its own.
        self._set(kinds=range(MOST_PLAYS), families=range(FIRST_GROUP))
        self._set(**licences(self._rules, placed)._asdict())
        for card, (kind, ladder, rung) in placed.items():
            higher = [
                c for c, its in placed.items() if its[:2] == (kind, ladder) and its.rung >= rung
            ]
            self._set_by_play(
                kinds={card: kind},
                ladders={card: ladder},
                families={card: kind + FIRST_GROUP * ladders.index(ladder)},
                stronger={card: sum(higher)},
            )
        order = [self._numbers[card] for card in sorted(placed, key=placed.__getitem__)]
        bits = np.zeros(FIRST_GROUP, np.int64)
        bits[order] = 1 << np.arange(len(order))
        self._set(by_place=order)
        self._set_by_chunk("places_by_chunk", bits)

    def _copy_weights(self) -> None:
        draws_cards = play_tables(self._rules).draws_cards
        for name, (discarding, passing) in WEIGHTS.items():
            self.record["weights"][name] = discarding if draws_cards else passing


#: The record of a rulebook, made once.
compiled_rules = lru_cache(maxsize=128)(CompiledRules)


def _digits(sizes: tuple[int, ...]) -> int:
    return sum(min(size, FIRST_GROUP) + 1 << SIZE_BITS * place for place, size in enumerate(sizes))


def _out_of_order(rules: Rulebook) -> int:
    """The suits in which neighbouring bits are not neighbouring ranks, as the kernels assume."""
    found = 0
    for suit in SUITS:
        ranks = [rules.plays[card].rank for card in singles(suit & rules.cards.mask)]
        if sorted(ranks) not in (ranks, ranks[::-1]):
            found |= suit
    return found
