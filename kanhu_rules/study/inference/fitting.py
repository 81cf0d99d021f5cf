"""From observations to the readings that agree with them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import and_, or_
from typing import TypeVar

from kanhu_rules.cruxes import CRUXES
from kanhu_rules.errors import HypothesisError, KanhuError
from kanhu_rules.fields import given_twice
from kanhu_rules.files import located
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.study.inference.diagrams import ALL
from kanhu_rules.study.inference.observations import Observation
from kanhu_rules.study.inference.queries import results_of
from kanhu_rules.study.inference.sets import Condition, ReadingSet, cruxes_of
from kanhu_rules.study.inference.tracing import BUDGET, Progress, Tracer

_Id = TypeVar("_Id")


@dataclass(frozen=True)
class Conflict:
    """Observations that cannot all hold, although without any one of them the rest can.

    As the reason for an exclusion, they cannot all hold under what is excluded.
    """

    observations: tuple[str, ...]
    #: Those of the things ``given`` that are needed to make it a conflict.
    given: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fit:
    """The readings that agree with some observations; or, if there are none, why not."""

    readings: ReadingSet
    #: The one that is nearest to the chosen reading, or ``None``.
    nearest: Reading | None
    #: Conflicts that share no observation. Without their observations, the rest would agree.
    conflicts: tuple[Conflict, ...]
    #: The readings that agree with each observation alone.
    agreeing: Mapping[str, ReadingSet] = field(repr=False)
    #: The sets to which a reading had also to belong.
    given: Mapping[str, ReadingSet] = field(repr=False)

    def exclusions(self, most: int = 100) -> tuple[list[tuple[Condition, Conflict]], bool]:
        """What is ruled out, each with a minimal reason, and whether the list is complete.

        First come the options that no agreeing reading takes; then at most ``most``
        combinations of the others.
        """
        left = self.readings.options
        alone: list[Condition] = [
            {crux: (option,)}
            for crux, options in left.items()
            for option in CRUXES[crux].options
            if option not in options
        ]
        every = ReadingSet(ALL, self.readings.cruxes)
        together, complete = (~self.readings).summary(most, among=every.taking(left))
        found = [(each, self._reason(every.taking(each))) for each in (*alone, *together)]
        return found, complete

    def _reason(self, excluded: ReadingSet) -> Conflict:
        allowed = reduce(and_, self.given.values(), excluded)
        ids = minimal_conflict(self.agreeing, allowed) or ()
        common = reduce(and_, [self.agreeing[id] for id in ids], excluded)
        return Conflict(tuple(ids), tuple(minimal_conflict(self.given, common) or ()))

    def to_json(self) -> dict[str, object]:
        """``count``, ``total``, ``forced``, ``nearest``, ``conflict``, and more."""
        return {
            "count": self.readings.count,
            "total": self.readings.total,
            "forced": self.readings.forced,
            "nearest": None if self.nearest is None else self.nearest.code,
            "conflict": list(self.conflicts[0].observations) if self.conflicts else None,
            "options": {crux: list(left) for crux, left in self.readings.options.items()},
            "conflicts": [
                {"observations": list(each.observations), "claims": list(each.given)}
                for each in self.conflicts
            ],
        }


def fit(
    observations: Iterable[Observation],
    *,
    reading: Reading,
    given: Mapping[str, ReadingSet] | None = None,
    budget: int = BUDGET,
    progress: Progress | None = None,
) -> Fit:
    """Find the readings that agree with every observation, or else the minimal conflicts.

    ``given`` names sets to which a reading must also belong, such as those of
    :func:`kanhu_edition.claims.stated_readings`. The other keywords are those of
    :func:`every_reading`.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study import Position
    >>> from kanhu_rules.study.inference import Observation, fit
    >>> seen = Observation("nine-wins", Position("trick", ("八錢", "九錢")), {"winner": 1})
    >>> found = fit([seen], reading=Reading.named("edition"))
    >>> found.readings.forced, found.nearest.code
    ({'cash-order': 'natural'}, 'e2+cash-order=natural')

    :raises KanhuError: for an observation that is a slip, such as an unknown card or pattern.
    """
    observations, given = tuple(observations), given or {}
    games = [each.position.question.game for each in observations]
    cruxes = [*(cruxes_of(games) if games else ()), *(c for g in given.values() for c in g.cruxes)]
    every = ReadingSet(ALL, cruxes or cruxes_of(()))
    tracer = Tracer(reading, every.cruxes, budget, progress)
    agreeing: dict[str, ReadingSet] = {}
    for each in observations:
        if each.id in agreeing:
            raise given_twice(each.id)
        agreeing[each.id] = _agreeing(each, reading, tracer, ~every)
    readings = reduce(and_, [*given.values(), *agreeing.values()], every)
    conflicts = () if readings else _conflicts(agreeing, given, every)
    return Fit(
        readings, readings.nearest(reading), conflicts, FrozenDict(agreeing), FrozenDict(given)
    )


def minimal_conflict(sets: Mapping[_Id, ReadingSet], start: ReadingSet) -> Sequence[_Id] | None:
    """Some sets that have no member of ``start`` in common, none of them needless; or ``None``."""
    if not start:
        return ()
    if alone := [id for id, readings in sets.items() if not start & readings]:
        return alone[:1]
    common, taken = start, dict[_Id, ReadingSet]()
    for id, readings in sets.items():
        common &= readings
        if not common:
            # Those before it agree, so this one is needed; it remains to see which of them are.
            return (*(minimal_conflict(taken, start & readings) or ()), id)
        taken[id] = readings
    return None


def _agreeing(
    observation: Observation, reading: Reading, tracer: Tracer, nothing: ReadingSet
) -> ReadingSet:
    try:
        results = results_of(observation.position, tracer)
    except KanhuError as error:
        if isinstance(error, HypothesisError) or observation.origin is None:
            raise
        with located(*observation.origin):
            raise
    observation._check(reading, (result for result, _ in results))
    return reduce(or_, (where for result, where in results if observation.agrees(result)), nothing)


def _conflicts(
    agreeing: Mapping[str, ReadingSet], given: Mapping[str, ReadingSet], every: ReadingSet
) -> tuple[Conflict, ...]:
    allowed, left, found = reduce(and_, given.values(), every), dict(agreeing), []
    while (ids := minimal_conflict(left, allowed)) is not None:
        common = reduce(and_, [left.pop(id) for id in ids], every)
        found.append(Conflict(tuple(ids), tuple(minimal_conflict(given, common) or ())))
        if not ids:  # What is given is impossible by itself.
            break
    return tuple(found)
