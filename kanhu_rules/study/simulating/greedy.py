"""A position played to its end with open hands, quickly and greedily."""

from collections.abc import Sequence

from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook, singles
from kanhu_rules.douhu.state import OVER, OpenTrick, State, advance
from kanhu_rules.study.solving.ratings import ratings

# The weights are those that did best when this way of playing was set against itself.
#: What it costs to break a group, for each point that it earns beyond its cards played alone.
_BREAKING = 2
#: How many times its reward a card is worth if no opponent can beat it.
_MASTER = 4


class GreedyPlay:
    """Everyone leads what cannot be beaten, captures where possible, and discards the least."""

    def __init__(self, rules: Rulebook, root: State) -> None:
        self._rules, self._root = rules, root
        table = ratings(rules)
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
