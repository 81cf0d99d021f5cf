"""Completing an explanation, so that no result hides a guess or a contradiction."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from kanhu_rules.cruxes import CRUXES
from kanhu_rules.errors import HypothesisError, KanhuError
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Basis, Step
from kanhu_rules.wording import Alternatives

_Result = Callable[[Reading], object]


def completed(
    steps: Iterable[Step], reading: Reading, result: _Result, key: str = "rests-on"
) -> tuple[Step, ...]:
    """The steps, and one more for each crux that they leave unnamed and ``result`` turns on."""
    told = tuple(steps)
    guesses = _guesses(reading, result, {step.crux for step in told}, key)
    return tuple(marked(step, reading) for step in (*told, *guesses))


def marked(step: Step, reading: Reading) -> Step:
    """The step, as ``contrary`` if it applies an option that goes against Pan's words."""
    if step.crux and step.basis != "reader" and reading[step.crux] in CRUXES[step.crux].contrary:
        return replace(step, basis="contrary")
    return step


def _guesses(reading: Reading, result: _Result, named: set[str | None], key: str) -> Iterator[Step]:
    watched = _Watched(reading)
    outcome = _outcome(result, watched)
    for id, crux in CRUXES.items():
        if id in named or id not in watched.consulted:
            continue
        rivals = Alternatives(
            option
            for option in crux.options
            if option != reading[id] and _outcome(result, _Watched(reading, id, option)) != outcome
        )
        if rivals:
            values = {"setting": f"{id}={reading[id]}", "rivals": rivals}
            basis: Basis = "convention" if crux.silent else "inferred"
            yield Step(key, crux.passages[0], basis, id, values)


def _outcome(result: _Result, reading: Reading) -> object:
    try:
        return result(reading)
    except HypothesisError as fault:
        # It may be a fault only under a rival that the reader never chose.
        return fault
    except KanhuError:
        return None


class _Watched(Reading):
    """A reading for one evaluation, which notes the cruxes that it is asked about."""

    __slots__ = ("consulted",)
    _shares_tables = False

    def __init__(self, reading: Reading, crux: str | None = None, option: str = "") -> None:
        for slot in Reading.__slots__:
            setattr(self, slot, getattr(reading, slot))
        if crux:
            self._settings = {**reading.settings, crux: option}
        self.consulted: set[str] = set()

    def __getitem__(self, crux: str) -> str:
        self.consulted.add(crux)
        return str(self._settings[crux])

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other
