"""One question or function, put to every reading or to a sample of them."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import islice
from typing import Any, TypeVar

from kanhu_rules.cards import Card
from kanhu_rules.cruxes import CRUXES
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.questions import SOLVE
from kanhu_rules.errors import HypothesisError, IllegalPlayError, KanhuError
from kanhu_rules.questions import Question
from kanhu_rules.readings import Reading
from kanhu_rules.study.inference.best_play import best_play
from kanhu_rules.study.inference.diagrams import ALL, NONE, Node
from kanhu_rules.study.inference.sets import ReadingSet, choice_of, cruxes_of
from kanhu_rules.study.inference.tracing import (
    BUDGET,
    BudgetError,
    Progress,
    Raised,
    Tracer,
    unless_raised,
)
from kanhu_rules.study.positions import Position

#: How many conditions one answer may list.
MOST_CONDITIONS = 100_000


@dataclass(frozen=True)
class Possibility:
    """One outcome of a position, and the readings that give it."""

    #: The command's JSON ``result``, or ``None`` where it refuses.
    result: dict[str, Any] | None = field(hash=False)
    readings: ReadingSet
    #: The one of them that is nearest to the chosen reading.
    example: Reading


@dataclass(frozen=True)
class EveryReading:
    """All the outcomes of a position, the nearest to the chosen reading first."""

    outcomes: tuple[Possibility, ...]
    #: The readings that were asked, each of which gives just one of the outcomes.
    readings: ReadingSet

    def to_json(self) -> dict[str, object]:
        """``total``, ``counted``, and each outcome's ``result``, ``count``, ``example``, ``when``.

        :raises BudgetError: if the conditions are too many to list.
        """
        room, outcomes = MOST_CONDITIONS, []
        for each in self.outcomes:
            when = list(islice(each.readings.conditions(), room + 1))
            room -= len(when)
            if room < 0:
                raise BudgetError(
                    "inference.too-many-conditions",
                    "the exact conditions are more than {limit}, too many to list; "
                    "ask about fewer cards",
                    limit=f"{MOST_CONDITIONS:,}",
                )
            outcomes.append(
                {
                    "result": each.result,
                    "count": each.readings.count,
                    "example": each.example.code,
                    "when": [{crux: list(options) for crux, options in c.items()} for c in when],
                }
            )
        return {"total": self.readings.total, "counted": self.readings.count, "outcomes": outcomes}


def every_reading(
    position: Position,
    *,
    reading: Reading,
    among: ReadingSet | None = None,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> EveryReading:
    """Find each outcome that a position can have, and exactly which readings give it.

    Every crux of the position's game varies. ``reading`` supplies the rest: any changed rewards,
    stakes or cards, and any hypotheses. ``among`` keeps to some of the readings.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study import Position
    >>> from kanhu_rules.study.inference import every_reading
    >>> found = every_reading(Position("trick", ("八錢", "九錢")), reading=Reading.named("edition"))
    >>> for outcome in found.outcomes:
    ...     print(outcome.result, *outcome.readings.conditions())
    {'winner': 0, 'points': 1} {'cash-order': ('reversed',)}
    {'winner': 1, 'points': 1} {'cash-order': ('natural',)}

    :raises BudgetError: if that takes more than ``budget`` steps, each the use of one rule.
    :raises KanhuError: if no reading can make sense of the position.
    :raises HypothesisError: if a trick turns on a rule that needs the facts of a whole hand.
    """
    asked = ReadingSet.every(position.question.game)
    asked = asked if among is None else asked & among
    tracer = Tracer(reading, asked.cruxes, budget, progress)
    outcomes = [
        Possibility(result, readings, readings.nearest(reading) or reading)
        for result, readings in results_of(position, tracer, asked._root)
    ]
    outcomes.sort(key=lambda o: (len(o.example.differences(reading)), -o.readings.count))
    return EveryReading(tuple(outcomes), asked)


def readings_where(
    test: Callable[[Reading], object],
    *games: str,
    reading: Reading,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> ReadingSet:
    """The readings of these games, or of all three, for which a function is true.

    The function must depend on nothing but the reading that it is given. It is false where it
    raises a :class:`KanhuError`. The keywords are those of :func:`every_reading`.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.chezhang import combinations
    >>> from kanhu_rules.study.inference import readings_where
    >>> def has_pans_total(reading):
    ...     return len(combinations(9, reading=reading)) == 29
    >>> readings_where(has_pans_total, "chewu", reading=Reading.named("edition")).forced
    {'flower': 'either', 'two-flowers': 'separate'}
    """
    return holding(test, Tracer(reading, cruxes_of(games), budget, progress))


def holding(test: Callable[[Reading], object], tracer: Tracer) -> ReadingSet:
    """:func:`readings_where`, for several questions that share their work and their budget."""
    with tracer.running():
        answers = tracer.answers(lambda reading: bool(test(reading)))
    _refusals(answers)
    return ReadingSet(answers.get(True, NONE), tracer.cruxes)


def results_of(
    position: Position, tracer: Tracer, among: Node = ALL
) -> list[tuple[dict[str, Any] | None, ReadingSet]]:
    """Each result of a position with its readings. Refusals of every kind are one result."""
    with tracer.running():
        if at_once := _AT_ONCE.get(position.question):
            answers = at_once(position, tracer, among)
        else:
            answers = tracer.answers(_result, position, among=among)
    refusals, refused = _refusals(answers), NONE
    for refusal in refusals:
        refused = tracer.diagrams.either(refused, answers.pop(refusal))
    errors = (each.error for each in refusals if isinstance(each.error, IllegalPlayError))
    if refusals and not answers and all(e.key in position.question.misshapen for e in errors):
        raise refusals[0].error
    found = [(json.loads(result), where) for result, where in answers.items()]
    found += [(None, refused)] if refusals else []
    return [(result, ReadingSet(where, tracer.cruxes)) for result, where in found]


def _result(position: Position, reading: Reading) -> str:
    outcome = position.evaluate(reading)
    if error := outcome.unapplied or outcome.refusal:
        raise error
    return json.dumps(outcome.result)


def _solved(position: Position, tracer: Tracer, among: Node) -> dict[Any, Node]:
    answers: dict[Any, Node] = {}
    for deal, dealing in tracer.answers(_dealt, position, among=among).items():
        solved = (
            {deal: dealing} if isinstance(deal, Raised) else best_play(tracer, deal[0], dealing)
        )
        for found, where in solved.items():
            key = found if isinstance(found, Raised) else json.dumps(found._asdict())
            answers[key] = tracer.diagrams.either(answers.get(key, NONE), where)
    return answers


def _dealt(position: Position, reading: Reading) -> tuple[Deal, tuple[Card, ...]]:
    """The deal, and its camp's order, which equality would ignore."""
    deal = SOLVE.answer(position.groups, position.options, reading)
    return deal, deal.camp_order


#: The questions that have a quicker way than to be answered under one reading after another.
_AT_ONCE: Mapping[Question[Any], Callable[..., dict[Any, Node]]] = {SOLVE: _solved}


def _refusals(answers: dict[Hashable, Node]) -> list[Raised]:
    """The exceptions among the answers. One that is no refusal is a fault, and is raised."""
    raised = [answer for answer in answers if isinstance(answer, Raised)]
    for each in raised:
        if not isinstance(each.error, KanhuError) or isinstance(each.error, HypothesisError):
            raise each.error
    return raised


_Value = TypeVar("_Value", bound=Hashable)


class Sample:
    """Readings that differ from the edition's in their options alone.

    One run of a function speaks for every one of them that it cannot tell apart.
    """

    def __init__(self, readings: Iterable[Reading]) -> None:
        self._choices = {reading: choice_of(reading) for reading in readings}
        self._tracer = Tracer(Reading(), CRUXES, budget=sys.maxsize)

    @cached_property
    def _members(self) -> Node:
        diagrams = self._tracer.diagrams
        cubes = ({at: (i,) for at, i in choice.items()} for choice in self._choices.values())
        return reduce(diagrams.either, map(diagrams.cube, cubes), NONE)

    def values(self, function: Callable[[Reading], _Value]) -> dict[Reading, _Value]:
        """``function(reading)`` for each of them."""
        return {
            reading: unless_raised(value)
            for value, where in self._tracer.answers(function, among=self._members).items()
            for reading, choice in self._choices.items()
            if where.at(choice) is ALL
        }
