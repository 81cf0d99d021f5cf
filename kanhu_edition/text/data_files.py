"""Reading the files of ``texts/`` strictly, naming the line of a fault, and caching the result."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Collection, Container, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from inspect import signature
from pathlib import Path
from typing import Any, Literal, ParamSpec, TypeVar, cast, get_args, get_origin, get_type_hints

from kanhu_edition.text.model import Prose
from kanhu_edition.text.origin import Origin
from kanhu_rules import KanhuError
from kanhu_rules.key_lines import KeyLines, Keys

_Arguments = ParamSpec("_Arguments")
_T = TypeVar("_T")

_clearers: list[Callable[[], None]] = []
_stamps: dict[Path, object] = {}

_SLUG = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


class TextError(KanhuError):
    """A fault in ``texts/``. Each line of the message begins with the file and line to mend."""


def fault(origin: Origin, problem: str) -> TextError:
    return faults([f"{origin}: {problem}"])


def faults(problems: list[str]) -> TextError:
    return TextError("texts", "{problems}", problems="\n".join(problems))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A closing remark that names the nearest known word, if one is near."""
    nearest = get_close_matches(word, list(known), n=1)
    return f" (did you mean {nearest[0]!r}?)" if nearest else ""


def read_text(path: Path) -> str:
    """A UTF-8 file's text, however its editor marks the start and the line ends."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise fault(Origin(path, line), "this is not UTF-8; save the file as UTF-8") from None
    except OSError as error:
        raise fault(Origin(path, 1), f"cannot be read: {error.strerror}") from None


@cache
def _declared(model: type) -> list[tuple[str, Any, bool]]:
    """The name and the type of each field of a dataclass, and whether it has a default."""
    types, fields = get_type_hints(model), signature(model).parameters.values()
    return [(field.name, types[field.name], field.default is not field.empty) for field in fields]


@dataclass(frozen=True)
class TomlTable:
    """One table of a TOML file. Every accessor checks its value and names the line if it fails."""

    values: dict[str, Any]
    _path: Path
    _lines: KeyLines
    _keys: Keys = ()

    @classmethod
    def read(cls, path: Path, *only_keys: str) -> TomlTable:
        """The whole file. If keys are given, any other is refused."""
        source = read_text(path)
        try:
            file = cls(tomllib.loads(source), path, KeyLines(source))
        except tomllib.TOMLDecodeError as error:
            place = re.search(r"at line (\d+)", str(error))
            line = int(place[1]) if place else source.count("\n") + 1
            raise fault(Origin(path, line), f"not valid TOML: {error}") from None
        if only_keys:
            file.allow(*only_keys)
        return file

    def origin(self, *keys: str) -> Origin:
        """Where a key stands or, failing that, the nearest table around it."""
        return Origin(self._path, self._lines.line(*self._keys, *keys))

    def fault(self, problem: str, *keys: str) -> TextError:
        return fault(self.origin(*keys), problem)

    def allow(self, *known: str) -> None:
        for key in self.values:
            if key not in known:
                hint = suggestion(key, known) or f" (known: {', '.join(known)})"
                raise self.fault(f"unknown key {key!r}{hint}", key)

    def require_format(self, known: int) -> None:
        if self.number("format") != known:
            raise self.fault(f"this release reads only format {known}", "format")

    def build(self, model: type[_T], *other_keys: str, **given: object) -> _T:
        """The dataclass, with each field that is not given read from the key of its name."""
        return model(**self.fields(model, *other_keys, without=given), **given)

    def fields(self, model: type, *other_keys: str, without: Container[str]) -> dict[str, Any]:
        """A dataclass's fields, each read as its type says. The caller reads ``other_keys``."""
        wanted = [field for field in _declared(model) if field[0] not in without]
        self.allow(*(name for name, kind, _ in wanted if kind is not Origin), *other_keys)
        return {
            name: self._typed(name, kind)
            for name, kind, has_default in wanted
            if name in self or not has_default
        }

    def _typed(self, key: str, kind: Any) -> object:
        if kind in _READERS:
            return self.slug(key) if key == "id" else _READERS[kind](self, key)
        if get_origin(kind) is Literal:
            return self.choice(key, get_args(kind))
        if type(None) in get_args(kind):
            return self._typed(key, get_args(kind)[0]) if key in self else None
        raise TypeError(f"the field {key!r} has the type {kind}, which has no reader")

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def _get(self, key: str, kind: type[_T], described: str, default: _T | None = None) -> _T:
        value = self.values.get(key, default)
        if value is None:
            raise self.fault(f"the key {key!r} is missing")
        if type(value) is not kind:
            raise self.fault(f"{key!r} must be {described}", key)
        return value

    def text(self, key: str, *, may_be_empty: bool = False) -> str:
        value = self._get(key, str, "a string")
        if not (may_be_empty or value.strip()):
            raise self.fault(f"{key!r} is empty", key)
        return value

    def slug(self, key: str) -> str:
        return self.checked_slug(self.text(key), key)

    def checked_slug(self, value: str, *keys: str) -> str:
        if not _SLUG.fullmatch(value):
            raise self.fault(f"the id {value!r} must be words of a-z and 0-9, joined by -", *keys)
        return value

    def flag(self, key: str) -> bool:
        return self._get(key, bool, "true or false", default=False)

    def number(self, key: str) -> int:
        return self._get(key, int, "a whole number")

    def choice(self, key: str, choices: Collection[str]) -> str:
        value = self.text(key)
        if value not in choices:
            raise self.fault(f"{key} {value!r} is not one of {', '.join(choices)}", key)
        return value

    def texts(self, key: str, *, required: bool = False) -> tuple[str, ...]:
        values = self._get(key, list, "a list of strings", None if required else [])
        if not all(isinstance(value, str) and value for value in values):
            raise self.fault(f"{key!r} must be a list of strings, none of them empty", key)
        if len(set(values)) < len(values):
            raise self.fault(f"{key!r} lists something twice", key)
        return tuple(values)

    def table(self, key: str) -> TomlTable:
        return self._inner(self._get(key, dict, "a table"), key)

    def tables(self, key: str) -> list[TomlTable]:
        values = self._get(key, list, f"written as [[{key}]]", default=[])
        if not all(isinstance(value, dict) for value in values):
            raise self.fault(f"{key!r} must be written as [[{key}]]", key)
        return [self._inner(value, key, n) for n, value in enumerate(values)]

    def _inner(self, values: dict[str, Any], *keys: str | int) -> TomlTable:
        return TomlTable(values, self._path, self._lines, (*self._keys, *keys))

    def prose(self, key: str) -> Prose:
        if not isinstance(self.values.get(key), dict):
            raise self.fault(f"both {key}.en and {key}.zh are needed", key)
        return self.table(key).as_prose()

    def as_prose(self) -> Prose:
        self.allow("en", "zh")
        name = next(key for key in reversed(self._keys) if isinstance(key, str))
        for language in ("en", "zh"):
            if not str(self.values.get(language, "")).strip():
                raise self.fault(f"the translation {name}.{language} is missing", language)
        return Prose(self.text("en").strip(), self.text("zh").strip(), self.origin())


#: How a field of each type is read. A list that is left out is empty.
_READERS: dict[object, Callable[[TomlTable, str], object]] = {
    str: TomlTable.text,
    bool: TomlTable.flag,
    int: TomlTable.number,
    Prose: TomlTable.prose,
    Origin: lambda table, _: table.origin(),
    tuple[str, ...]: TomlTable.texts,
    tuple[Prose, ...]: lambda table, key: tuple(row.as_prose() for row in table.tables(key)),
}


def cache_by_folder(function: Callable[_Arguments, _T]) -> Callable[_Arguments, _T]:
    """Like ``functools.cache``, but emptied when :func:`stamp` finds a folder changed."""
    cached = cache(function)
    _clearers.append(cached.cache_clear)
    return cast(Callable[_Arguments, _T], cached)


def stamp(root: Path) -> object:
    """A value that changes with any file in the folder."""
    files = sorted([*root.glob("*.*"), *root.glob("*/*.*")])
    stats = [(path, path.stat()) for path in files if path.is_file()]
    now = tuple((path, stat.st_mtime_ns, stat.st_size) for path, stat in stats)
    if _stamps.setdefault(root, now) != now:
        _stamps[root] = now
        for clear in _clearers:
            clear()
    return now
