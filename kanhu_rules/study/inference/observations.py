"""What another source says of some positions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from kanhu_rules.fields import Observed, read_field, with_plain_keys, wrong_shape
from kanhu_rules.files import identifier, located
from kanhu_rules.frozen import FrozenDict
from kanhu_rules.hypotheses import CLAUSES
from kanhu_rules.readings import Reading
from kanhu_rules.study.positions import Position


@dataclass(frozen=True)
class Observation:
    """A position, and what is known of its result.

    >>> from kanhu_rules.study import Position
    >>> from kanhu_rules.study.inference import Observation
    >>> seen = Observation("nine-wins", Position("trick", ("八錢", "九錢")), {"winner": 1})
    >>> seen.agrees({"winner": 1, "points": 1}), seen.agrees(None)
    (True, False)

    :raises KanhuError: for a value that no result could have, such as a seat that is not there.
    """

    id: str
    position: Position
    #: Any part of the command's JSON ``result``; ``None`` if the position is refused.
    result: Mapping[str, Any] | None = field(hash=False)
    #: Where the source says so.
    note: str = ""
    #: The file and the line of its command, and the line of each part of its result, for errors.
    origin: tuple[str, int] | None = field(default=None, compare=False, repr=False)
    lines: Mapping[str, int] = field(default_factory=dict, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.result is not None:
            object.__setattr__(self, "result", self._read(self.result))

    def agrees(self, result: Mapping[str, Any] | None) -> bool:
        """Whether a command's result, or ``None`` for a refusal, has all that was observed."""
        if result is None or self.result is None:
            return result is self.result
        fields = self.position.question.fields.items()
        absent = {name: each.absent for name, each in fields if each.absent is not None}
        return self._has({**absent, **result}, self.result)

    def _check(self, reading: Reading, results: Iterable[Mapping[str, Any] | None]) -> None:
        """Refuse what is impossible even under the reading's hypotheses, given all the results."""
        replaced = [clause for clause in CLAUSES.values() if clause.is_replaced(reading)]
        self._read(self.result or {}, reading, replaced, [each for each in results if each])

    def _read(self, result: object, *known: Any) -> Mapping[str, Any]:
        with self._at("result"):
            if not isinstance(result, Mapping):
                raise wrong_shape("result", result, "{ winner = 1 }")
            given = with_plain_keys(result)
        position, found = self.position, []
        seen = Observed(position.groups, list(position.option_cards.values()), *known)
        readers = {name: each.read for name, each in position.question.fields.items()}
        for key, value in given.items():
            with self._at(key):
                found.append(read_field(readers, seen, key, value))
        return FrozenDict(found)

    def _at(self, key: str) -> AbstractContextManager[None]:
        if self.origin is None:
            return nullcontext()
        path, line = self.origin
        return located(path, self.lines.get(identifier(key), line))

    def _has(self, whole: Any, part: Any) -> bool:
        if isinstance(part, Mapping):
            comparable = self.position.question.comparable
            return isinstance(whole, Mapping) and all(
                key in whole and self._has(*comparable(key, whole[key], value))
                for key, value in part.items()
            )
        if isinstance(part, list):
            is_alike = isinstance(whole, list) and len(whole) == len(part)
            return is_alike and all(map(self._has, whole, part))
        return type(whole) is type(part) and bool(whole == part)
