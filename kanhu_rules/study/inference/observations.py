"""What another source says of some positions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from kanhu_rules.files import located
from kanhu_rules.frozen import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.settings import identifier
from kanhu_rules.study.inference.observed_values import (
    ResultReader,
    with_plain_keys,
    wrong_length,
    wrong_shape,
)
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
            object.__setattr__(self, "result", self._read(self.result, ResultReader(self.position)))

    def agrees(self, result: Mapping[str, Any] | None) -> bool:
        """Whether a command's result, or ``None`` for a refusal, has all that was observed."""
        if result is None or self.result is None:
            return result is self.result
        return _has({"beaten_points": 0, **result}, self.result)

    def _check(self, reading: Reading, results: Iterable[Mapping[str, Any] | None]) -> None:
        """Refuse what is impossible even under the reading's hypotheses, given all the results."""
        hands = [each for each in results if each and "layouts" in each]
        shown = {pattern for each in hands for pattern in each["patterns"]}
        seen = self._read(self.result or {}, ResultReader(self.position, reading, shown))
        lengths = sorted({len(each["layouts"]) for each in hands})
        if "layouts" in seen and lengths and len(seen["layouts"]) not in lengths:
            with self._at("layouts"):
                raise wrong_length("layouts", len(seen["layouts"]), "/".join(map(str, lengths)))

    def _read(self, result: object, reader: ResultReader) -> Mapping[str, Any]:
        with self._at("result"):
            if not isinstance(result, Mapping):
                raise wrong_shape("result", result, "{ winner = 1 }")
            given = with_plain_keys(result)
        fields = []
        for key, value in given.items():
            with self._at(key):
                fields.append(reader.read(key, value))
        return FrozenDict(fields)

    def _at(self, key: str) -> AbstractContextManager[None]:
        if self.origin is None:
            return nullcontext()
        path, line = self.origin
        return located(path, self.lines.get(identifier(key), line))


def _has(whole: Any, part: Any) -> bool:
    if isinstance(part, Mapping):
        return isinstance(whole, Mapping) and all(
            key in whole and _has(*_in_one_order(key, whole[key], value))
            for key, value in part.items()
        )
    if isinstance(part, list):
        return isinstance(whole, list) and len(whole) == len(part) and all(map(_has, whole, part))
    return type(whole) is type(part) and bool(whole == part)


def _in_one_order(key: str, whole: Any, part: Any) -> tuple[Any, Any]:
    """The two values, sorted if they are lists whose order says nothing."""
    if key == "patterns":
        return sorted(whole), sorted(part)
    if key == "payments" and all("payer" in each and "payee" in each for each in part):
        return sorted(whole, key=_parties), sorted(part, key=_parties)
    return whole, part


def _parties(payment: Mapping[str, int]) -> tuple[int, int]:
    return payment["payer"], payment["payee"]
