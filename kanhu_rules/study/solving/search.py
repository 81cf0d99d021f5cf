"""The two plain searches behind :class:`Solver`. Both move only by the rules' own ``advance``."""

from collections.abc import Callable, Hashable, Sequence
from math import log

from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook
from kanhu_rules.douhu.state import OVER, Gains, State, advance
from kanhu_rules.study.solving.bounds import Bounds
from kanhu_rules.study.solving.canonical import CanonicalForms, distinct
from kanhu_rules.study.solving.handicaps import Handicap

#: The positions remembered at once. A full table is emptied, which costs time and nothing else.
TABLE_SIZE = 1_000_000

_POSITIONS_A_TICK = 512

#: Called now and then with the share of the work that is done. It may raise to stop the search.
Tick = Callable[[float], None]


class _Search:
    def __init__(self, rules: Rulebook, root: State, tick: Tick, handicap: Handicap | None) -> None:
        self._rules = rules
        self._forms = CanonicalForms(rules, root)
        self._tick = tick
        self._handicap = handicap
        self._done = 0.0
        self._positions = 0

    def _moves(self, state: State) -> Sequence[int]:
        moves = legal_moves(self._rules, state)
        return self._handicap.allowed(self._rules, state, moves) if self._handicap else moves

    def _count(self) -> None:
        self._positions += 1
        if not self._positions % _POSITIONS_A_TICK:
            self._tick(self._done)


class TwoPlayerSearch(_Search):
    """Alpha-beta with null windows. A value is the mover's future points less the other's."""

    def __init__(self, rules: Rulebook, root: State, tick: Tick, handicap: Handicap | None) -> None:
        super().__init__(rules, root, tick, handicap)
        self._bounds = Bounds(rules, self._forms, handicap.seat if handicap else None)
        self._table: dict[Hashable, tuple[int, int]] = {}

    def line(self, state: State) -> list[int]:
        """Best play to the end: at each turn, the first legal move that keeps the value."""
        value, line = self.value(state), []
        while state.turn != OVER:
            moves = self._moves(state)
            move = next((m for m in moves if self._after(state, m, value) >= value), None)
            assert move is not None, "a rule earns points that the bounds do not allow for"
            after, gains = advance(self._rules, state, move)
            value -= _balance(gains, state.turn)
            value = value if after.turn == state.turn else -value
            state = after
            line.append(move)
        return line

    def move_values(self, state: State) -> dict[int, int]:
        values = {}
        for move in legal_moves(self._rules, state):
            after, gains = advance(self._rules, state, move)
            rest = 0 if after.turn == OVER else self.value(after)
            values[move] = _balance(gains, state.turn) + (
                rest if after.turn == state.turn else -rest
            )
        return values

    def value(self, root: State) -> int:
        low, high = self._bounds.of(root)
        widest = high - low + 1
        while low < high:
            goal = (low + high + 1) // 2
            found = self._reaches(root, goal)
            low, high = (found, high) if found >= goal else (low, found)
            self._done = 0.9 * (1 - log(high - low + 1, widest))
        return low

    def _reaches(self, state: State, goal: int) -> int:
        """A lower bound on the value if that is ``goal`` or more, and otherwise an upper bound."""
        key, twins = self._forms.of(state)
        low, high = self._table.get(key) or self._bounds.of(state)
        if low >= goal:
            return low
        if high < goal:
            return high
        self._count()
        best = low
        for move in self._bounds.ordered(state, distinct(self._moves(state), twins)):
            found = self._after(state, move, goal)
            if found > best:
                best = found
                if best >= goal:
                    break
        if len(self._table) >= TABLE_SIZE:
            self._table.clear()
        self._table[key] = (best, high) if best >= goal else (low, best)
        return best

    def _after(self, state: State, move: int, goal: int) -> int:
        after, gains = advance(self._rules, state, move)
        gained = _balance(gains, state.turn) if gains else 0
        if after.turn == OVER:
            return gained
        if after.turn == state.turn:
            return gained + self._reaches(after, goal - gained)
        return gained - self._reaches(after, gained - goal + 1)


class ManyPlayerSearch(_Search):
    """Backward induction. A value is each seat's future points."""

    def __init__(self, rules: Rulebook, root: State, tick: Tick, handicap: Handicap | None) -> None:
        super().__init__(rules, root, tick, handicap)
        self._table: dict[Hashable, Sequence[int]] = {}

    def line(self, state: State) -> list[int]:
        """Best play to the end: at each turn, the first legal move that none is preferred to."""
        line: list[int] = []
        while state.turn != OVER:
            moves = self._moves(state)
            merits = []
            for number, move in enumerate(moves):
                self._done = self._done if line else number / len(moves)
                merits.append(merit(self._after(state, move), state.turn))
            line.append(moves[merits.index(max(merits))])
            state, _ = advance(self._rules, state, line[-1])
        return line

    def move_values(self, state: State) -> dict[int, int]:
        moves = legal_moves(self._rules, state)
        return {move: merit(self._after(state, move), state.turn)[0] for move in moves}

    def value(self, state: State) -> int:
        return merit(self._points(state), state.turn)[0]

    def _points(self, state: State) -> Sequence[int]:
        key, twins = self._forms.of(state)
        value = self._table.get(key)
        if value is None:
            self._count()
            moves = distinct(self._moves(state), twins)
            outcomes = {self._after(state, move) for move in moves}
            value = max(outcomes, key=lambda points: merit(points, state.turn))
            if len(self._table) >= TABLE_SIZE:
                self._table.clear()
            self._table[key] = value
        return value

    def _after(self, state: State, move: int) -> tuple[int, ...]:
        after, gains = advance(self._rules, state, move)
        points = [0] * len(state.hands) if after.turn == OVER else list(self._points(after))
        for seat, gain in gains:
            points[seat] += gain
        return tuple(points)


def _balance(gains: Gains, seat: int) -> int:
    balance = 0
    for gainer, points in gains:
        balance += points if gainer == seat else -points
    return balance


def merit(points: Sequence[int], seat: int) -> tuple[int, ...]:
    """A player's order of preference among results, as :func:`solve` states it."""
    players = len(points)
    if players == 2:
        return (points[seat] - points[1 - seat],)
    # These numbers fix all the scores, so the order of the moves cannot affect a value.
    others = [-points[(seat + later) % players] for later in range(1, players - 1)]
    return players * points[seat] - sum(points), points[seat], *others
