"""One line of an explanation, tied to Pan's words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal, cast

from kanhu_rules.cards import Card, CardSet
from kanhu_rules.cards.pack import PANS_NAMES
from kanhu_rules.counts import Count, as_json
from kanhu_rules.errors import KanhuError
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.wording import Wording, fill, localised

Basis = Literal["stated", "inferred", "convention", "contrary", "reader"]


@dataclass(frozen=True)
class Step:
    """A message key with its values, and what it rests on.

    ``basis`` is ``stated`` where Pan says so, ``inferred`` where it is argued from his words, and
    ``convention`` where he is silent and the game could not go on without a rule. It is
    ``contrary`` where the reading goes against his words, and ``reader`` where a hypothesis
    decides.
    """

    key: str
    passage: str
    basis: Basis
    crux: str | None = None
    values: Mapping[str, object] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", FrozenDict(self.values))

    @property
    def points(self) -> int:
        """What this step adds to a score; 0 if it only explains. Only a count can be a fraction."""
        points = self.values.get("points", 0)
        return cast(int, points) if isinstance(points, Count) else 0

    def with_values(self, **values: object) -> Step:
        """The same step with more values."""
        return Step(self.key, self.passage, self.basis, self.crux, {**self.values, **values})

    def render(self, wording: Wording) -> str:
        """The sentence, given ``kanhu_edition.text.wording(language)``.

        :raises KanhuError: if the wording lacks this step, or asks for a value that it lacks.
        """
        key = f"step.{self.key}"
        if key not in wording:
            raise KanhuError(
                "step-unworded",
                "a step has no wording; add {entry} to texts/wording/",
                entry=key,
            )
        try:
            return fill(wording[key], self.values, wording)
        except KeyError as missing:
            raise KanhuError(
                "step-value",
                "the wording of {entry} asks for “{field}”, which the step does not give",
                entry=key,
                field=missing.args[0],
            ) from None

    def to_json(self) -> dict[str, object]:
        """The step as plain data."""
        return {
            "key": self.key,
            "values": {name: _plain(value) for name, value in self.values.items()},
            "passage": self.passage,
            "basis": self.basis,
            "crux": self.crux,
        }


def only_readers(steps: Iterable[Step]) -> tuple[Step, ...]:
    """Those of the steps that come from a hypothesis."""
    return tuple(step for step in steps if step.basis == "reader")


def as_decided_by(grounds: Iterable[Step], step: Step) -> Step:
    """The step, marked ``reader`` if a hypothesis decided what it reports."""
    decided = any(ground.key == "reader" for ground in grounds)
    return replace(step, basis="reader", crux=None) if decided else step


def _plain(value: object) -> object:
    if type(value) is Fraction:
        return as_json(value)
    return localised(value, PANS_NAMES) if isinstance(value, Card | CardSet | tuple) else value
