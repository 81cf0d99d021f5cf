"""Questions put to all readings at once, and answered exactly.

:func:`every_reading` goes from a position to its outcomes, each with the readings that give it;
:func:`fit` goes from observations to the readings that agree with them; and
:func:`readings_where` finds the readings under which any function is true.
"""

from kanhu_rules.study.inference.fitting import Conflict, Fit, fit
from kanhu_rules.study.inference.observations import Observation, load_observations
from kanhu_rules.study.inference.queries import (
    EveryReading,
    Possibility,
    every_reading,
    readings_where,
)
from kanhu_rules.study.inference.sets import ReadingSet
from kanhu_rules.study.inference.tracing import BUDGET, BudgetError

__all__ = [
    "BUDGET",
    "BudgetError",
    "Conflict",
    "EveryReading",
    "Fit",
    "Observation",
    "Possibility",
    "ReadingSet",
    "every_reading",
    "fit",
    "load_observations",
    "readings_where",
]
