"""Running a compiled search so that it can be watched and stopped, in bounded memory."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, lru_cache
from itertools import count

from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook
from kanhu_rules.douhu.state import State
from kanhu_rules.study.compiled.records import (
    LINE,
    MOVE_VALUES,
    VALUE,
    Array,
    Workspace,
    compiled_rules,
    own,
)
from kanhu_rules.study.compiled.transpositions import Transpositions
from kanhu_rules.study.solving.backend import MOST_POINTS
from kanhu_rules.study.solving.solver import Tick
from kanhu_rules.study.workers import spare_cores

#: The bytes of the table that all short searches share, and of the one that a long search takes.
SMALL_TABLE, LARGE_TABLE = 32 << 20, 512 << 20

#: A search pauses for a tick after each of these numbers of positions. It is long if it needs more.
SLICES = tuple(1 << power for power in range(9, 18))
#: A search for two gains no threads by being long, so it has the last slice so many times more.
_MORE_FOR_TWO = 16

_WATCH_SECONDS = 0.05
_NO_LIMIT = 1 << 62
_WIDEST = -MOST_POINTS, MOST_POINTS

_numbers = count()


class CompiledSearch:
    """The compiled twin of ``TwoPlayerSearch`` and ``ManyPlayerSearch``."""

    def __init__(self, rules: Rulebook, root: State, tick: Tick) -> None:
        self._rules, self._tick = rules, tick
        self._players = len(root.hands)
        self._compiled = compiled_rules(rules, self._players)
        self._answer = kernel_for(self._players)
        self._number = 1 + next(_numbers) % (1 << 32)
        self._table = self._shared = _shared_table(SMALL_TABLE)
        self._done = 0.0
        self._window = _WIDEST

    def value(self, state: State) -> int:
        return self._ask(VALUE, state)[0]

    def value_within(self, state: State, low: int, high: int) -> int:
        self._window = low, high
        try:
            return self.value(state)
        finally:
            self._window = _WIDEST

    def move_values(self, state: State) -> dict[int, int]:
        moves = legal_moves(self._rules, state)
        return dict(zip(moves, self._ask(MOVE_VALUES, state), strict=True))

    def line(self, state: State) -> list[int]:
        return self._ask(LINE, state)

    def _ask(self, question: int, state: State) -> list[int]:
        # A search that is begun again finds its earlier work in the table.
        slices = SLICES + SLICES[-1:] * (_MORE_FOR_TWO if self._players == 2 else 0)
        for positions in slices if self._table is self._shared else SLICES[:1]:
            answers = self._run(self._prepared(own.workspace, state, positions), question)
            if answers is not None:
                return answers
            self._report(own.workspace)
        if self._table is self._shared:
            self._table = Transpositions(LARGE_TABLE)
        return self._ask_in_threads(question, state)

    def _ask_in_threads(self, question: int, state: State) -> list[int]:
        """Leave this thread free for ticks and Ctrl-C. The others help by filling the table."""
        threads = range(spare_cores() if self._players > 2 else 1)
        spaces = [self._prepared(Workspace(), state, _NO_LIMIT, thread) for thread in threads]
        with ThreadPoolExecutor(len(spaces)) as pool:
            try:
                runs = [pool.submit(self._run, space, question) for space in spaces]
                while not (ended := wait(runs, _WATCH_SECONDS, "FIRST_COMPLETED").done):
                    self._report(spaces[0])
                return ended.pop().result() or []
            finally:
                for space in spaces:
                    space.limit[0] = 0

    def _prepared(self, space: Workspace, state: State, limit: int, thread: int = 0) -> Workspace:
        table = self._table
        settings = 0, limit, table.address, table.buckets, self._number, thread, 0
        space.prepare(settings, self._compiled.words(state))
        space.answers[:2] = self._window
        return space

    def _run(self, space: Workspace, question: int) -> list[int] | None:
        found = self._answer(self._compiled.record, space.record, question)
        return space.answers[:found].tolist() if space.positions[0] < space.limit[0] else None

    def _report(self, space: Workspace) -> None:
        self._done = max(self._done, float(space.record["done"][0]))
        self._tick(self._done)


@cache
def kernel_for(players: int) -> Callable[[Array, Array, int], int]:
    """The search for so many players. Importing its module compiles it, or loads it."""
    if players == 2:
        from kanhu_rules.study.compiled.two_players import answer_for_two

        return answer_for_two
    from kanhu_rules.study.compiled.three_players import answer_for_three

    return answer_for_three


_shared_table = lru_cache(maxsize=1)(Transpositions)
