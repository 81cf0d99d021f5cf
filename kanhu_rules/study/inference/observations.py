"""What another source says of some positions, and the TOML file that holds it."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from os import PathLike, fspath
from typing import Any

from kanhu_rules.errors import InvalidFileError
from kanhu_rules.fields import (
    Observed,
    given_twice,
    read_field,
    unknown_key,
    with_plain_keys,
    wrong_shape,
)
from kanhu_rules.files import check_format, fold, identifier, located, read_toml
from kanhu_rules.games import game_named
from kanhu_rules.hypotheses import CLAUSES
from kanhu_rules.key_lines import KeyLines
from kanhu_rules.mappings import FrozenDict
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


FORMAT = 1

_COMMAND = '["trick", "8c", "9c"]'


def load_observations(path: str | PathLike[str]) -> tuple[Observation, ...]:
    """The observations in a TOML file. A command there only states a position; nothing is run.

    :raises InvalidFileError: with the line and the cause.
    """
    values, lines = read_toml(path, f"command = {_COMMAND}")
    document = _Table(path, lines, (), values)
    # The version comes first: a later format may have keys that this release does not know.
    with document.at("format"):
        check_format(document.fields.get("format"), FORMAT)
    document.allow("format", "observation")
    tables = document.fields.get("observation")
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        with document.at("observation"):
            raise InvalidFileError(
                "inference.no-observations", "begin each observation with a line [[observation]]"
            )
    found: dict[str, Observation] = {}
    for number, fields in enumerate(tables):
        table = _Table(path, lines, (document.typed["observation"], number), fields)
        observation = _observation(table)
        with table.at("id"):
            if found.setdefault(observation.id, observation) is not observation:
                raise given_twice(observation.id)
    return tuple(found.values())


class _Table:
    """A table of the file, with its keys in their one spelling, and their lines."""

    def __init__(
        self,
        path: str | PathLike[str],
        lines: KeyLines,
        keys: tuple[str | int, ...],
        values: Mapping[str, Any],
    ) -> None:
        self._path, self._lines, self._keys = path, lines, keys
        self.typed = {identifier(key): key for key in values}
        with self.at():
            self.fields = with_plain_keys(values)

    def origin(self, *key: str) -> tuple[str, int]:
        """The file, and the line of a key or else of the table."""
        return fspath(self._path), self._lines.line(
            *self._keys, *(self.typed.get(k, k) for k in key)
        )

    def at(self, *key: str) -> AbstractContextManager[None]:
        return located(*self.origin(*key))

    def allow(self, *known: str) -> None:
        for key in self.fields:
            if key not in known:
                with self.at(key):
                    raise unknown_key(key, known)


def _observation(table: _Table) -> Observation:
    table.allow("id", "command", "result", "refused", "note")
    fields = table.fields
    for key in ("id", "command"):
        if key not in fields:
            with table.at():
                raise InvalidFileError("inference.key-missing", "{field} is missing", field=key)
    with table.at("id"):
        id = _id(fields["id"])
    with table.at("command"):
        position = Position.parse(_arguments(fields["command"]))
        # A game that is unknown, or lacks the command, is refused at this line.
        _ = position.game and game_named(position.game), position.question
    with table.at("result" if "result" in fields else "refused"):
        result = _result(fields)
    parts = result if isinstance(result, dict) else ()
    lines = {identifier(part): table.origin("result", part)[1] for part in parts}
    lines["result"], note = table.origin("result")[1], str(fields.get("note", ""))
    return Observation(id, position, result, note, table.origin("command"), lines)


def _id(value: object) -> str:
    id = str(value).strip()
    if type(value) not in (str, int) or not id or not id.isprintable():
        raise wrong_shape("id", value, '"eight-over-nine"')
    return id


def _arguments(command: object) -> list[str]:
    words = command
    if isinstance(command, str):
        with suppress(ValueError):
            words = shlex.split(fold(command))
    if not (words and isinstance(words, list) and all(isinstance(word, str) for word in words)):
        raise wrong_shape("command", command, _COMMAND)
    name, *rest = (fold(word).strip() for word in words)
    rest = [word.lower() if word.startswith("--") else word for word in rest]
    return _arguments(rest) if identifier(name) == "kanhu" else [identifier(name), *rest]


def _result(fields: Mapping[str, Any]) -> Any:
    refused = identifier(str(fields.get("refused", False)))
    if refused not in ("true", "false"):
        raise wrong_shape("refused", fields["refused"], "true")
    if ("result" in fields) if refused == "true" else not fields.keys() & {"result", "refused"}:
        raise InvalidFileError(
            "inference.result-or-refused",
            "give either a result or refused = true; refused = false says only that it is allowed",
        )
    return None if refused == "true" else fields.get("result", {})
