"""Evaluating a function under every reading, without trying them one by one.

The function is run under one reading, which records what it is asked. The run speaks for every
reading that would give the same answers, and the next run takes one that is not yet spoken for.
Each clause that it calls is worked out in the same way, once, so that the function is run again
only where a clause's *answer* differs, however many cruxes went into that answer.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

from kanhu_rules.errors import KanhuError, excerpt
from kanhu_rules.readings import Reading, require_reading
from kanhu_rules.readings.settings import Setting, checked, split, written
from kanhu_rules.study.inference.diagrams import (
    ALL,
    LEAF,
    LEVELS,
    NONE,
    ORDER,
    Choice,
    Diagrams,
    Node,
    first_choice,
)

#: How many times one question may apply a rule before it is given up.
BUDGET = 3_000_000

_STEPS_A_TICK = 4096

_Value = TypeVar("_Value")

#: Called now and then with the share of the budget that is spent. It may raise to stop the work.
Progress = Callable[[float], object]


class BudgetError(KanhuError):
    """An exact answer for every reading would take more work than was allowed."""


class _Stop(BaseException):
    """Carries an error past the code under study, which might take it for a refusal."""


@dataclass(frozen=True)
class Raised:
    """An exception as a value. It counts only under the readings that really reach it."""

    kind: type[Exception]
    message: str
    error: Exception = field(compare=False)


def unless_raised(value: _Value | Raised) -> _Value:
    """The value; or, if it stands for an exception, that exception raised."""
    if isinstance(value, Raised):
        raise value.error
    return value


class _Answers(NamedTuple):
    """A function's answer under every reading, and the readings that give each."""

    diagram: Node
    readings: Mapping[Node, Node]


class _Context:
    """What stays the same from run to run: the fixed settings, and the facts of a hand."""

    def __init__(self, reading: Reading, levels: Mapping[str, int]) -> None:
        self.reading = reading
        #: The cruxes that vary.
        self.levels = levels
        #: By clause and arguments; ``None`` while it is being worked out.
        self.answers: dict[Hashable, _Answers | None] = {}


class Tracer:
    """Works out functions of a reading whose given cruxes vary, within one budget."""

    def __init__(
        self,
        reading: Reading,
        cruxes: Iterable[str],
        budget: int = BUDGET,
        progress: Progress | None = None,
    ) -> None:
        require_reading(reading)
        if type(budget) is not int or budget < 1:
            raise KanhuError(
                "inference.bad-budget",
                "the budget must be a whole number above 0, not “{text}”",
                text=excerpt(budget),
            )
        self.cruxes = tuple(cruxes)
        self.diagrams = Diagrams()
        self.spent = 0
        self._budget, self._progress, self._next_tick = budget, progress, 0
        self._contexts: dict[Hashable, _Context] = {}
        self._top = self._context(reading, {crux: LEVELS[crux] for crux in self.cruxes})
        self._literals = [
            [self.diagrams.cube({level: (index,)}) for index in range(len(crux.options))]
            for level, crux in enumerate(ORDER)
        ]

    def answers(
        self, function: Callable[..., Hashable], *args: Any, among: Node = ALL
    ) -> dict[Any, Node]:
        """Each value of ``function(*args, reading)`` with the readings that give it.

        An exception is returned as a :class:`Raised`.
        """
        found = self._runs(self._top, function, args, among)
        return {value: self.diagrams.both(where, among) for value, where in found.items()}

    def spend(self, steps: int = 1) -> None:
        self.spent += steps
        if self.spent >= self._next_tick:
            self._tick()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Stands around all use of the tracer, and raises whatever has stopped it."""
        try:
            yield
        except _Stop as stop:
            raise stop.args[0] from None

    def _tick(self) -> None:
        self._next_tick = min(self.spent + _STEPS_A_TICK, self._budget + 1)
        self.diagrams.trim()
        try:
            if self.spent > self._budget:
                raise BudgetError(
                    "inference.over-budget",
                    "no exact answer for every reading was found within the budget of {budget} "
                    "steps; ask about fewer cards, or raise the budget",
                    budget=f"{self._budget:,}",
                )
            if self._progress:
                self._progress(self.spent / self._budget)
        except Exception as error:
            raise _Stop(error) from None

    def _context(self, reading: Reading, levels: Mapping[str, int]) -> _Context:
        key = reading, tuple(levels), tuple(reading._facts.items())
        if key not in self._contexts:
            self._contexts[key] = _Context(reading, levels)
        return self._contexts[key]

    def _work_out(
        self, context: _Context, function: Callable[..., Hashable], args: tuple[Any, ...]
    ) -> _Answers:
        diagram, readings = NONE, {}
        for value, where in self._runs(context, function, args, ALL).items():
            leaf = Node(LEAF, (), value)
            diagram, readings[leaf] = self.diagrams.select(where, leaf, diagram), where
        return _Answers(diagram, readings)

    def _runs(
        self,
        context: _Context,
        function: Callable[..., Hashable],
        args: tuple[Any, ...],
        left: Node,
    ) -> dict[Any, Node]:
        diagrams, found = self.diagrams, dict[Hashable, Node]()
        while left is not NONE:
            probe = _Probe(self, context, first_choice(left), {})
            try:
                value = function(*args, probe)
            except Exception as error:
                value = Raised(type(error), str(error), error)
            alike = ALL
            for condition in probe._asked:
                alike = diagrams.both(alike, condition)
            found[value] = diagrams.either(alike, found.get(value, NONE))
            left = diagrams.without(left, alike)
            self.spend()
        return found


class _Probe(Reading):
    """The reading of one run. It equals no other probe, so no cache can answer for it."""

    __slots__ = ("_asked", "_choice", "_context", "_tracer")

    _shares_tables = False

    def __init__(
        self, tracer: Tracer, context: _Context, choice: Choice, asked: dict[Node, None]
    ) -> None:
        self._tracer, self._context, self._choice = tracer, context, choice
        #: For each answer that it has given, the readings that would give the same.
        self._asked = asked
        fixed = context.reading
        self._hypotheses, self._replacements = fixed._hypotheses, fixed._replacements
        self._facts, self._name = fixed._facts, None

    def __getitem__(self, crux: str) -> str:
        level = self._context.levels.get(crux)
        if level is None:
            return self._context.reading[crux]
        index = self._choice.get(level, 0)
        self._asked[self._tracer._literals[level][index]] = None
        return ORDER[level].options[index]

    def _evaluate(self, function: Callable[..., _Value], *args: Any) -> _Value:
        self._tracer.spend()
        known, key = self._context.answers, (function, args)
        try:
            answers = known[key]
        except KeyError:
            known[key] = None
            answers = known[key] = self._tracer._work_out(self._context, function, args)
        if answers is None:  # It calls itself, which under some other reading it may not.
            return function(*args, self)
        leaf = answers.diagram
        if leaf.children:
            leaf = leaf.at(self._choice)
            self._asked[answers.readings[leaf]] = None
        if type(leaf.value) is Raised:
            raise leaf.value.error.with_traceback(None)
        return leaf.value  # type: ignore[no-any-return]

    def with_options(self, *assignments: str, **options: str) -> Reading:
        changed = dict([*map(split, assignments), *(checked(*each) for each in options.items())])
        return self._with(self._context.reading.with_options(*assignments, **options), *changed)

    def with_rules(self, *hypotheses: Any) -> Reading:
        return self._with(self._context.reading.with_rules(*hypotheses))

    def without_rules(self) -> Reading:
        return self._with(self._context.reading.without_rules())

    def _given(self, facts: Mapping[str, object]) -> Self:
        return self if facts == self._facts else self._with(self._context.reading._given(facts))

    def _with(self, reading: Reading, *fixed: str) -> Self:
        levels = {crux: level for crux, level in self._context.levels.items() if crux not in fixed}
        context = self._tracer._context(reading, levels)
        return type(self)(self._tracer, context, self._choice, self._asked)

    # Every other way of looking at a reading goes through these two, and so is recorded too.
    @property
    def _settings(self) -> Mapping[str, Setting]:  # type: ignore[override]
        return _Settings(self)

    @property
    def _code(self) -> str:  # type: ignore[override]
        return Reading(self._settings, rules=self._hypotheses).code

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Probe) or not isinstance(other, Reading):
            return self is other
        alike = len(self) == len(other) and self.hypotheses == other.hypotheses
        return alike and all(self.get(key) == written(v) for key, v in other.settings.items())

    def __hash__(self) -> int:
        return id(self)


class _Settings(Mapping[str, Setting]):
    def __init__(self, probe: _Probe) -> None:
        self._probe, self._fixed = probe, probe._context.reading.settings

    def __getitem__(self, key: str) -> Setting:
        return self._probe[key] if key in LEVELS else self._fixed[key]

    def __contains__(self, key: object) -> bool:
        return key in self._fixed

    def __iter__(self) -> Iterator[str]:
        return iter(self._fixed)

    def __len__(self) -> int:
        return len(self._fixed)
