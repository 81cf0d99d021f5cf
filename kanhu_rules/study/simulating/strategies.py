"""The built-in players of 看虎: one by chance, one by rules of thumb, and one that searches."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import perm
from random import Random

from kanhu_rules.cards import CARDS, CardSet
from kanhu_rules.douhu import View
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook, rulebook, singles
from kanhu_rules.douhu.state import OVER, OpenTrick, State, advance
from kanhu_rules.study.simulating.sampling import pick, sample_positions
from kanhu_rules.study.solving.play_tables import play_tables, winner_leads
from kanhu_rules.study.solving.shortcuts import bounds_hold
from kanhu_rules.study.solving.solver import Solver
from kanhu_rules.study.workers import check_count

# Rules of thumb. What it is worth, in points, to lead the next trick:
_LEAD = 2.0
# The share of a play's promise that is kept if it waits, and its chance of each possible capture:
_PATIENCE, _CAPTURE = 0.7, 0.03
# Where losers pass, a sure lead drives out no cards, and is worth this many times more if kept:
_STOPPER = 4.0
# The share of a set's reward that comes with having gathered 0 to 3 of its cards:
_GATHERED = (0.0, 0.15, 0.45, 1.0)


#: The most moves that the expert tries. A discard of three from thirteen has 286.
_CANDIDATES = 12
#: The weight of the competent player's opinion, which settles what the samples leave close.
_PRIOR = 0.1
#: The most cards in play that are solved where the solver has no bounds to prune by.
_WITHOUT_BOUNDS = 9

# The weights of greedy play are those that did best when it was set against itself.
#: What it costs to break a group, for each point that it earns beyond its cards played alone.
_BREAKING = 2
#: How many times its reward a card is worth if no opponent can beat it.
_MASTER = 4


def random_player(view: View, random: Random) -> CardSet:
    """Any legal move, each as likely as another."""
    return pick(view.legal_moves, random)


def competent_player(view: View, random: Random) -> CardSet:
    """The move that promises most, looking one trick ahead.

    It counts the cards that it has not seen, weighs a play's reward by its chance of standing,
    keeps its groups together, and under ``set-source=won`` minds who is gathering which set.
    ``random`` only chooses between moves that promise the same.
    """
    moves = view.legal_moves
    if len(moves) == 1:
        return pick(moves, random)
    expected = move_values(view)
    best = max(expected) - 1e-9
    return pick([move for move, p in zip(moves, expected, strict=True) if p >= best], random)


def move_values(view: View) -> list[float]:
    """What the competent player expects of each legal move, in points."""
    judgement = _Judgement(view)
    return [judgement.move_value(move.mask) for move in view.legal_moves]


def chance_of_standing(view: View) -> Callable[[int], float]:
    """For a play, the competent player's reckoning of the chance that nobody can beat it."""
    judgement = _Judgement(view)
    return partial(judgement._standing, holding=judgement._holding)


class _Judgement:
    """What the moves of one turn promise, in points."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._rules = rules = rulebook(view.reading)
        self._play_tables = play_tables(rules)
        hand = view.hand.mask
        self._unseen = rules.pack.mask & ~hand & ~view.seen.mask
        self._others = [seat for seat in range(len(view.hand_sizes)) if seat != view.seat]
        self._holding = self._chances(self._others)
        played = {seat for seat, _ in view.table}
        self._waiting = [seat for seat in self._others if rules.goes_round or seat not in played]
        self._lead = _LEAD * min(1, (len(view.hand) - 1) / 3)
        self._lead *= winner_leads(rules, len(view.hand_sizes))
        self._table = sum(cards.mask for _, cards in view.table)
        self._cards = {card: self._worth(card) for card in singles(hand)}
        self._groups = [
            (
                group,
                max(0.0, self._worth(group) - sum(map(self._cards.__getitem__, singles(group)))),
            )
            for group in rules.leads_in(hand)
            if group not in self._cards
        ]
        #: For each seat, the sets that it can still gather.
        self._wanted = [
            self._within_reach(pile.mask | hand | self._unseen | self._table)
            for pile in (view.piles if rules.kept != "none" else [])
        ]

    def move_value(self, move: int) -> float:
        view, rules = self._view, self._rules
        broken = [extra for group, extra in self._groups if group & move]
        cost = sum(map(self._cards.__getitem__, singles(move))) + max(broken, default=0.0)
        if view.best is None:
            waits = 1.0 if self._play_tables.draws_cards else _STOPPER
            return self._contest(move, False, self._holding) - waits * cost
        holder, best = view.best[0], view.best[1].mask
        if rules.captures(view.table[0][1].mask, best, move):
            return self._contest(move, True, self._chances(self._waiting)) - cost
        lost = rules.winning_points[best, len(view.table) > 1, False] + self._lead
        lost += self._gathering(holder, self._table | move if rules.kept != "winning" else best)
        return -lost / len(self._others) - cost

    def _contest(self, play: int, captured: bool, holding: Sequence[float]) -> float:
        """What a play may win, less what the player who beats it would."""
        rules = self._rules
        taken = self._table | play if rules.kept != "winning" else play
        won = rules.winning_points[play, captured, False] + self._lead
        won += self._gathering(self._view.seat, taken)
        lost = play.bit_count() + self._lead
        if rules.kept != "winning":
            lost += max(self._gathering(seat, taken) for seat in self._others)
        standing = self._standing(play, holding)
        return standing * won - (1 - standing) * lost / len(self._others)

    def _worth(self, play: int) -> float:
        """What a play promises if it is kept for later."""
        points = self._rules.winning_points[play, False, False] + self._lead
        victims = (self._play_tables.lower[play] & self._unseen).bit_count()
        return _PATIENCE * points * (self._standing(play, self._holding) + _CAPTURE * victims)

    def _standing(self, play: int, holding: Sequence[float]) -> float:
        """The chance that nobody holds a reply that beats the play, taking each reply apart."""
        unseen = self._unseen
        chance = (1 - holding[1]) ** (self._play_tables.higher[play] & unseen).bit_count()
        for reply in self._play_tables.higher_groups[play]:
            if reply & unseen == reply:
                chance *= 1 - holding[reply.bit_count()]
        return chance

    def _chances(self, seats: Sequence[int]) -> Sequence[float]:
        """By a play's size, the chance that one of these seats holds a given unseen play."""
        held = tuple([self._view.hand_sizes[seat] for seat in seats])
        return _chances(held, self._unseen.bit_count())

    def _within_reach(self, cards: int) -> list[tuple[int, int]]:
        sets = [(scored.cards.mask, scored.points) for scored in self._rules.sets.values()]
        return [(mask, points) for mask, points in sets if self._rules.final_points[mask & cards]]

    def _gathering(self, seat: int, cards: int) -> float:
        """How much nearer these cards would bring a seat to the sets that it can still gather."""
        if not self._wanted:
            return 0.0
        pile = self._view.piles[seat].mask
        return sum(
            points * _GATHERED[((pile | cards) & wanted).bit_count()]
            - points * _GATHERED[(pile & wanted).bit_count()]
            for wanted, points in self._wanted[seat]
            if cards & wanted
        )


@cache
def _chances(held: tuple[int, ...], unseen: int) -> Sequence[float]:
    return [
        min(1.0, sum(perm(cards, size) for cards in held) / (perm(unseen, size) or 1))
        for size in range(len(CARDS))
    ]


@dataclass(frozen=True)
class Expert:
    """A player that deals out the cards it has not seen, and tries its moves on each such deal.

    Every deal agrees with all that it has seen, and so with what the rules imply: a player who did
    not follow suit where that is required has none. The worse half of the moves is then dropped
    and the rest are tried on twice as many new deals, until one is left. Its budget is a count and
    not a time, so one seed gives one move on any machine, with Numba or without.
    """

    #: The deals on which every move is tried, for each opponent.
    samples: int = 12
    #: Once the hands hold no more cards than this in all, each deal is solved exactly. Until then
    #: it is played out greedily, with open hands.
    ending: int = 10

    def __post_init__(self) -> None:
        check_count("samples", self.samples, 1, 1_000_000)
        check_count("ending", self.ending, 0, 40)

    def __call__(self, view: View, random: Random) -> CardSet:
        # Exactly one number for each turn, as the other players take.
        luck, legal = Random(int(random.random() * 2**53)), view.legal_moves
        if len(legal) == 1:
            return legal[0]
        rules, opponents = rulebook(view.reading), len(view.hand_sizes) - 1
        expected = dict(zip((move.mask for move in legal), move_values(view), strict=True))
        moves = sorted(expected, key=lambda move: -expected[move])[:_CANDIDATES]
        totals, count, tried = Counter[int](), self.samples * opponents, 0
        while len(moves) > 1:
            for state, times in sample_positions(view, count, luck).items():
                for move, value in zip(moves, self._values(rules, state, moves), strict=True):
                    totals[move] += times * value
            tried += count * opponents
            merits = {move: totals[move] / tried + _PRIOR * expected[move] for move in moves}
            moves = sorted(moves, key=merits.__getitem__, reverse=True)[: len(moves) // 2]
            count *= 2
        return CardSet.from_mask(moves[0])

    def _values(self, rules: Rulebook, state: State, moves: list[int]) -> list[int]:
        prunes = len(state.hands) == 2 and bounds_hold(rules)
        ending = self.ending if prunes else min(self.ending, _WITHOUT_BOUNDS)
        if sum(state.hands).bit_count() > ending:
            return list(map(_GreedyPlay(rules, state).value, moves))
        values = Solver(rules, state, compiled=True).move_values(state)
        return [values[move] for move in moves]


#: The strongest player.
expert_player = Expert()

#: The same on a budget that answers within about a second in a browser.
quick_expert_player = Expert(samples=8, ending=0)


class _GreedyPlay:
    """A position played quickly to its end with open hands.

    Everyone leads what cannot be beaten, captures where possible, and discards the least.
    """

    def __init__(self, rules: Rulebook, root: State) -> None:
        self._rules, self._root = rules, root
        table = play_tables(rules)
        self._most, self._higher, self._lower = table.most, table.higher, table.lower
        self._higher_groups = table.higher_groups
        #: For each seat, the groups worth keeping with the cost of breaking each, dearest last.
        self._groups = [self._worth_keeping(hand) for hand in root.hands]

    def value(self, move: int) -> int:
        """What a move from the root comes to for its player, on the scale of ``Solver.value``."""
        rules, state, points = self._rules, self._root, [0] * len(self._root.hands)
        while True:
            state, gains = advance(rules, state, move)
            for seat, gain in gains:
                points[seat] += gain
            if state.turn == OVER:
                return len(points) * points[self._root.turn] - sum(points)
            moves = legal_moves(rules, state)
            if len(moves) == 1:
                move = moves[0]
            elif state.trick:
                move = self._reply(state, state.trick, moves)
            else:
                move = self._lead(state, moves)

    def _lead(self, state: State, moves: Sequence[int]) -> int:
        hands, most, higher = state.hands, self._most, self._higher
        theirs, breaking = sum(hands) - hands[state.turn], self._breaking(state)

        def cost(move: int) -> int:
            above = (higher[move] & theirs).bit_count()
            for reply in () if above else self._higher_groups[move]:
                above += theirs & reply == reply and any(hand & reply == reply for hand in hands)
            if above:
                return breaking.get(move, 0) + 2 * most[move] + above
            return 2 * breaking.get(move, 0) - most[move] - 20

        return min(moves, key=cost)

    def _reply(self, state: State, trick: OpenTrick, moves: Sequence[int]) -> int:
        most, higher, lower = self._most, self._higher, self._lower
        mine, breaking = state.hands[state.turn], self._breaking(state)
        theirs = sum(state.hands) - mine
        worth = {
            card: most[card] * (1 if higher[card] & theirs else _MASTER)
            + (lower[card] & theirs).bit_count()
            + breaking.get(card, 0)
            for card in singles(mine)
        }

        def given(move: int) -> int:
            return worth.get(move) or sum([worth[card] for card in singles(move)])

        captors = self._rules.replies_to(trick.lead, trick.best).captors
        if taking := [move for move in captors if mine & move == move and move in moves]:
            return min(taking, key=lambda move: given(move) - 8 * most[move])
        cheapest = sum(sorted(worth, key=worth.__getitem__)[: moves[0].bit_count()])
        return cheapest if cheapest in moves else min(moves, key=given)

    def _breaking(self, state: State) -> dict[int, int]:
        """For each card of a group that the player in turn holds, the cost of playing it alone."""
        mine = state.hands[state.turn]
        return {
            card: cost
            for cost, group in self._groups[state.turn]
            if mine & group == group
            for card in singles(group)
        }

    def _worth_keeping(self, hand: int) -> list[tuple[int, int]]:
        most = self._most
        extras = [
            (most[play] - sum([most[card] for card in singles(play)]), play)
            for play in self._rules.leads_in(hand)
        ]
        return sorted([(_BREAKING * extra, play) for extra, play in extras if extra > 0])
