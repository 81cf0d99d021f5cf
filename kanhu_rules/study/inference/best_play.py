"""Best play of 看虎 under every reading: one minimax, whose values are diagrams.

The solver's own search would have to be run again for each combination of the rules that it meets
anywhere in the tree. Here the positions are first listed, each with the readings that reach it,
and then each is valued once for all of those.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial, reduce
from operator import call, getitem, or_
from typing import Any, NamedTuple, TypeVar, cast

from kanhu_rules.cards import CardSet
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.state import OVER, Gains, State, advance, start
from kanhu_rules.readings import Reading
from kanhu_rules.study.inference.diagrams import LEAF, NONE, Node
from kanhu_rules.study.inference.tracing import Raised, Tracer, unless_raised
from kanhu_rules.study.solving.solver import merit

_Key = TypeVar("_Key")

#: The position after a move, and what the move earned.
_Step = tuple[State, Gains]


class Solved(NamedTuple):
    """The result of :func:`solve`."""

    scores: tuple[int, ...]
    line: tuple[str, ...]


class _Future(NamedTuple):
    """What each seat has still to earn under best play, and the moves that lead there."""

    points: tuple[int, ...]
    line: tuple[int, ...]


@dataclass
class _Vertex:
    """A position. Each of its choices and steps comes with the readings that have it."""

    reached: Node = NONE
    choices: dict[tuple[int, ...], Node] = field(default_factory=dict)
    steps: dict[int, dict[_Step, Node]] = field(default_factory=dict)
    #: A ``_Future`` for each reading that reaches it, and ``NONE`` for the others.
    value: Node | None = None


def best_play(tracer: Tracer, deal: Deal, among: Node) -> dict[Solved | Raised, Node]:
    """Each result that :func:`solve` gives, or its refusal, with the readings."""
    search = _Minimax(tracer, deal)
    openings = tracer.answers(search.start, among=among)
    found: dict[Solved | Raised, Node] = {
        refusal: openings.pop(refusal) for refusal in list(openings) if isinstance(refusal, Raised)
    }
    search.explore(openings)
    for leaf, readings in tracer.diagrams.split(search.after(openings, ())).items():
        if leaf is not NONE:
            line = tuple(str(CardSet.from_mask(move)) or "pass" for move in leaf.value.line)
            found[Solved(leaf.value.points, line)] = readings
    return found


class _Minimax:
    def __init__(self, tracer: Tracer, deal: Deal) -> None:
        self._tracer, self._diagrams, self._deal = tracer, tracer.diagrams, deal
        self._end = Node(LEAF, (), _Future((0,) * len(deal.hands), ()))
        self._graph: dict[State, _Vertex] = {}
        self._set_cards = 0

    def start(self, reading: Reading) -> _Step:
        return start(self._rulebook(reading), self._deal)

    def explore(self, openings: dict[_Step, Node]) -> None:
        """List the positions. Those with most cards go first, so that few are visited twice."""
        opened = reduce(self._diagrams.either, openings.values(), NONE)
        dealt = self._deal._mask
        in_sets = self._tracer.answers(lambda r: self._rulebook(r).set_cards(dealt), among=opened)
        self._set_cards = reduce(or_, map(unless_raised, in_sets), 0)
        waiting: dict[State, Node] = {}
        for (state, _), readings in openings.items():
            self._add(waiting, state, readings)
        while waiting:
            most = max(map(_cards_left, waiting))
            for state in [state for state in waiting if _cards_left(state) == most]:
                for after, readings in self._visit(state, waiting.pop(state)):
                    if after.turn != OVER:
                        self._add(waiting, after, readings)

    def after(self, steps: dict[_Step, Node], moved: tuple[int, ...]) -> Node:
        """The value of a move, given where it leads under each reading that allows it."""
        diagrams, found = self._diagrams, NONE
        for (state, gains), readings in steps.items():
            future = self._end if state.turn == OVER else self._value(state)
            wanted = diagrams.select(readings, future, NONE)
            value = diagrams.combine(partial(self._preceded, gains, moved), wanted)
            found = diagrams.select(readings, value, found)
        # Different steps may come to the same, and must then share a leaf.
        return found if moved else diagrams.combine(lambda future: future, found)

    def _visit(self, state: State, readings: Node) -> Iterator[tuple[State, Node]]:
        vertex = self._graph.setdefault(state, _Vertex())
        new = self._diagrams.without(readings, vertex.reached)
        vertex.reached = self._diagrams.either(vertex.reached, new)
        legal: dict[int, Node] = {}
        for moves, where in self._tracer.answers(self._moves, state, among=new).items():
            self._add(vertex.choices, unless_raised(moves), where)
            for move in moves:
                self._add(legal, move, where)
        for move, allowing in legal.items():
            steps = self._tracer.answers(self._step, state, move, among=allowing)
            for step, where in steps.items():
                self._add(vertex.steps.setdefault(move, {}), unless_raised(step), where)
                yield step[0], where

    def _value(self, state: State) -> Node:
        diagrams, vertex = self._diagrams, self._graph[state]
        if vertex.value is None:
            values = {move: self.after(steps, (move,)) for move, steps in vertex.steps.items()}
            vertex.value = NONE
            # The order of the moves, which breaks ties, may differ from reading to reading.
            for (first, *others), readings in vertex.choices.items():
                best = diagrams.select(readings, values[first], NONE)
                for move in others:
                    best = diagrams.combine(partial(self._better, state.turn), best, values[move])
                vertex.value = diagrams.select(readings, best, vertex.value)
        return vertex.value

    def _add(self, found: dict[_Key, Node], key: _Key, readings: Node) -> None:
        found[key] = self._diagrams.either(found.get(key, NONE), readings)

    def _rulebook(self, reading: Reading) -> Rulebook:
        return rulebook(reading, self._deal._mask)

    def _tables(self, state: State, reading: Reading) -> Rulebook:
        # The tables of a hypothesis that asks for facts change from one position to the next.
        return self._rulebook(reading) if state.history else traced_tables(self._rulebook, reading)

    def _moves(self, state: State, reading: Reading) -> tuple[int, ...]:
        return tuple(legal_moves(self._tables(state, reading), state))

    def _step(self, state: State, move: int, reading: Reading) -> _Step:
        after, gains = advance(self._tables(state, reading), state, move)
        if after.history:
            return after, gains
        # Of the cards that have been won, only those that can be in a scoring set still matter.
        piles, trick = tuple([pile & self._set_cards for pile in after.piles]), after.trick
        trick = trick and trick._replace(cards=trick.cards & self._set_cards)
        return after._replace(piles=piles, trick=trick), gains

    def _preceded(self, gains: Gains, moved: tuple[int, ...], future: _Future) -> _Future:
        self._tracer.spend()
        points = list(future.points)
        for seat, gain in gains:
            points[seat] += gain
        return _Future(tuple(points), moved + future.line)

    def _better(self, seat: int, first: _Future, second: _Future) -> _Future:
        self._tracer.spend()
        return second if merit(second.points, seat) > merit(first.points, seat) else first


def _cards_left(state: State) -> int:
    return (sum(state.hands) | state.aside).bit_count()


_Book = TypeVar("_Book")

#: The way from a rulebook to an entry: attributes, keys and arguments, each with how it is used.
_Path = tuple[tuple[Callable[..., Any], tuple[Hashable, ...]], ...]

# What stands for a table or a method, which is not an answer but leads to one.
_FURTHER = object()


def traced_tables(make: Callable[[Reading], _Book], reading: Reading) -> _Book:
    """What ``make(reading)`` would give, for code that only looks things up in it.

    A real rulebook would be filled afresh on every run, and each clause that went into an entry
    would split the run. Through this stand-in, a run is split only where the entry itself differs.
    """
    return cast(_Book, _Part(make, reading, ()))


class _Part:
    __slots__ = ("_make", "_path", "reading")

    def __init__(self, make: Callable[[Reading], object], reading: Reading, path: _Path) -> None:
        self._make, self.reading, self._path = make, reading, path

    def __getattr__(self, name: str) -> Any:
        return self._then(getattr, name)

    def __getitem__(self, key: Hashable) -> Any:
        return self._then(getitem, key)

    def __call__(self, *args: Hashable) -> Any:
        return self._then(call, *args)

    # Or else Python would iterate by asking for item 0, item 1, and so on.
    __iter__ = None

    def _then(self, use: Callable[..., Any], *operands: Hashable) -> Any:
        path = (*self._path, (use, operands))
        found = self.reading._evaluate(_entry, self._make, path)
        return _Part(self._make, self.reading, path) if found is _FURTHER else found


def _entry(make: Callable[[Reading], object], path: _Path, reading: Reading) -> object:
    found = make(reading)
    for use, operands in path:
        found = use(found, *operands)
    return _FURTHER if isinstance(found, dict) or callable(found) else found
