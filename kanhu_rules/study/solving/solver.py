"""Best play of 看虎 with open hands. The plain searches move only by the rules' own ``advance``."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import product
from math import log
from time import monotonic
from typing import TYPE_CHECKING

from kanhu_rules.cards import CardSet
from kanhu_rules.douhu import Deal, Game
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.state import OVER, Gains, State, advance, start
from kanhu_rules.errors import KanhuError, excerpt
from kanhu_rules.explanation import completed
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step
from kanhu_rules.study.solving.backend import can_compile, is_large
from kanhu_rules.study.solving.play_tables import winner_leads
from kanhu_rules.study.solving.shortcuts import Bounds, CanonicalForms, bounds_hold, distinct

if TYPE_CHECKING:
    from kanhu_rules.study.compiled.driver import CompiledSearch

#: The most cards for which an explanation tries each rival option by solving the deal again.
_SOLVED_AGAIN = 10


#: The positions remembered at once. A full table is emptied, which costs time and nothing else.
TABLE_SIZE = 1_000_000

_POSITIONS_A_TICK = 512

#: Called now and then with the share of the work that is done. It may raise to stop the search.
Tick = Callable[[float], None]


class TimeLimitError(KanhuError):
    """The search was stopped before it had an exact answer."""


@dataclass(frozen=True)
class Solution:
    """A deal played as well as it can be by players who see every card."""

    deal: Deal
    reading: Reading = field(repr=False)
    #: The moves in order, as :meth:`Game.push` takes them.
    line: tuple[str, ...]
    #: Each seat's rewards at the end.
    scores: tuple[int, ...]

    def game(self) -> Game:
        """A new game, played through the line."""
        return Game(self.deal, reading=self.reading).play(*self.line)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The explanation of the line. The points of each seat's steps add up to its score."""
        reading, steps = self.reading, list(self.game().steps)
        if searches_plainly(reading):
            steps.append(Step("douhu.plain-search", "douhu.33", "reader"))
        if sum(map(len, self.deal.hands)) <= _SOLVED_AGAIN:
            return completed(steps, reading, lambda r: solve(self.deal, reading=r).to_json())
        return completed(steps, reading, partial(_tables_met, self.deal), "may-rest-on")

    def to_json(self) -> dict[str, object]:
        """``scores`` and ``line``."""
        return {"scores": list(self.scores), "line": list(self.line)}


def solve(
    deal: Deal,
    *,
    reading: Reading,
    time_limit: float | None = None,
    progress: Callable[[float], object] | None = None,
    compiled: bool | None = None,
) -> Solution:
    """Find the best play exactly, with every hand open.

    Each of two players makes their own score less the other's as large as possible. Each of three
    does the same with their own score less the mean of the other two; between moves equal in that,
    they prefer the higher score for themselves, and then the lower score for the next player
    (and, if a hypothesis seats more, for each after that). Nobody makes an alliance. Any tie that
    remains goes to the first of ``Game.legal_moves``.

    ``time_limit`` is in seconds. ``progress`` is called now and then with a rough share of the work
    done, which rises from 0 to 1.

    A large deal goes to the compiled core, if the extra ``fast`` is installed and the reading's
    tables say all. ``compiled=True`` sends a small one there too, and ``False`` none. The answer is
    the same. The time limit leaves out the loading of the core, and its compilation on first use.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.douhu import Deal
    >>> from kanhu_rules.study import solve
    >>> solve(Deal.of("二萬 五萬", "一萬 六萬"), reading=Reading.named("edition")).to_json()
    {'scores': [1, 1], 'line': ['二萬', '一萬', '五萬', '六萬']}

    :raises TimeLimitError: if the time runs out.
    """
    check_time = time_check(time_limit, deal)

    def tick(done: float) -> None:
        check_time()
        if progress:
            progress(done)

    rules = rulebook(reading, deal._mask)
    root, _ = start(rules, deal)
    solver = Solver(rules, root, tick=tick, compiled=compiled)
    check_time()
    moves = [CardSet.from_mask(move) for move in solver.line(root)]
    if progress:
        progress(1.0)
    scores = Game(deal, reading=reading).play(*moves).scores
    return Solution(deal, reading, tuple(str(move) or "pass" for move in moves), scores)


def time_check(time_limit: float | None, deal: Deal) -> Callable[[], None]:
    """A function that raises once so many seconds have passed since it was first called."""
    if time_limit is not None and not time_limit > 0:
        raise KanhuError(
            "study.time-limit",
            "the time limit must be a number of seconds above 0, not “{text}”",
            text=excerpt(time_limit),
        )
    began = cache(monotonic)

    def check() -> None:
        if time_limit is not None and began() + time_limit < monotonic():
            raise TimeLimitError(
                "study.out-of-time",
                "no exact answer was found in {seconds} seconds; "
                "allow more time, or give each player fewer than {cards} cards",
                seconds=f"{time_limit:g}",
                cards=len(deal.hands[0]),
            )

    return check


def searches_plainly(reading: Reading) -> bool:
    """Whether a hypothesis leaves :func:`solve` without its shortcuts: as exact, but slower."""
    return not bounds_hold(rulebook(reading))


def _tables_met(deal: Deal, reading: Reading) -> object:
    """Every entry of the tables that some line of play from this deal might meet."""
    rules, players = rulebook(reading, deal._mask), len(deal.hands)
    root, dealt = start(rules, deal)
    spoils = CanonicalForms(rules, root).spoils(root)
    held = [{p for p in rules.plays if (hand | spoils) & p == p} for hand in root.hands]
    rows = [
        (
            *(play, rules.may_lead[play], rules.discards[play, False], rules.beaten_points[play]),
            *(rules.trick_rewards[play, captured] for captured in (False, True)),
            [[reply in rules.beaters[play] for reply in sorted(o)] for o in held if o is not own],
        )
        for own in held
        for play in sorted(own)
    ]
    later_replies = (players > 2 or rules.goes_round) and rules.takes[True, False]
    gathered = rules.kept != "none" and [
        rules.final_points[one.cards.mask | other.cards.mask]
        for one, other in product(rules.sets.values(), repeat=2)
    ]
    course = rules.goes_round, rules.kept, winner_leads(rules, players)
    return root, dealt, rows, later_replies, gathered, course


class Solver:
    """Best play with open hands, from ``root`` and from any state that can follow it.

    A value is what the player in turn will still earn, times the number of opponents, less what
    they all will. What one call learns serves the next. ``tick`` is called now and then with the
    share of the work that is done, and may raise to stop it.
    """

    def __init__(
        self,
        rules: Rulebook,
        root: State,
        *,
        tick: Tick = lambda done: None,
        compiled: bool | None = None,
    ) -> None:
        self._search: TwoPlayerSearch | ManyPlayerSearch | CompiledSearch
        if (is_large(root) if compiled is None else compiled) and can_compile(rules, root):
            from kanhu_rules.study.compiled import driver

            self._search = driver.CompiledSearch(rules, root, tick)
        else:
            plain = TwoPlayerSearch if len(root.hands) == 2 else ManyPlayerSearch
            self._search = plain(rules, root, tick)

    def value(self, state: State) -> int:
        """The value of a state. Once the hand is over it is 0."""
        return 0 if state.turn == OVER else self._search.value(state)

    def value_within(self, state: State, low: int, high: int) -> int:
        """The value, or the bound that it passes. The compiled search for two finds that sooner."""
        if state.turn == OVER or isinstance(self._search, TwoPlayerSearch | ManyPlayerSearch):
            return min(max(self.value(state), low), high)
        return min(max(self._search.value_within(state, low, high), low), high)

    def move_values(self, state: State) -> dict[int, int]:
        """Each legal move in order, and its value if made."""
        return {} if state.turn == OVER else self._search.move_values(state)

    def line(self, state: State) -> list[int]:
        """Best play to the end, with ties broken as :func:`solve` says."""
        return [] if state.turn == OVER else self._search.line(state)


class _Search:
    def __init__(self, rules: Rulebook, root: State, tick: Tick) -> None:
        self._rules = rules
        self._forms = CanonicalForms(rules, root)
        self._tick = tick
        self._done = 0.0
        self._positions = 0

    def _count(self) -> None:
        self._positions += 1
        if not self._positions % _POSITIONS_A_TICK:
            self._tick(self._done)


class TwoPlayerSearch(_Search):
    """Alpha-beta with null windows. A value is the mover's future points less the other's."""

    def __init__(self, rules: Rulebook, root: State, tick: Tick) -> None:
        super().__init__(rules, root, tick)
        self._bounds = Bounds(rules, self._forms)
        self._table: dict[Hashable, tuple[int, int]] = {}

    def line(self, state: State) -> list[int]:
        """Best play to the end: at each turn, the first legal move that keeps the value."""
        value, line = self.value(state), []
        while state.turn != OVER:
            moves = legal_moves(self._rules, state)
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
        for move in self._bounds.ordered(state, distinct(legal_moves(self._rules, state), twins)):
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

    def __init__(self, rules: Rulebook, root: State, tick: Tick) -> None:
        super().__init__(rules, root, tick)
        self._table: dict[Hashable, Sequence[int]] = {}

    def line(self, state: State) -> list[int]:
        """Best play to the end: at each turn, the first legal move that none is preferred to."""
        line: list[int] = []
        while state.turn != OVER:
            moves = legal_moves(self._rules, state)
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
            moves = distinct(legal_moves(self._rules, state), twins)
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
