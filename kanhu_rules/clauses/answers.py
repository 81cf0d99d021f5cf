"""Reading a hypothesis's answer as the type that the clause's annotation gives."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from kanhu_rules.cards import Card, CardSet, parse_card, parse_cards
from kanhu_rules.clauses.clause import Ruling
from kanhu_rules.frozen import FrozenDict

_hints = cache(get_type_hints)


class WrongTypeError(Exception):
    """An answer cannot be read as the type wanted."""


def answer_type(function: Callable[..., object]) -> Any:
    """The type of a clause's answer, apart from any steps that come with it."""
    annotation = _hints(function)["return"]
    return get_args(annotation)[0] if get_origin(annotation) is Ruling else annotation


def as_argument(value: Any, function: Callable[..., object], name: str) -> Any:
    """A hypothesis's own value for one of a clause's arguments."""
    try:
        return as_type(value, _hints(function)[name])
    except WrongTypeError:
        raise TypeError(f"edition() cannot take {value!r} as {name}") from None


def as_type(value: Any, wanted: Any) -> Any:
    """The value as an immutable one of this type. Cards may be given by name."""
    origin, arguments = get_origin(wanted), get_args(wanted)
    if origin is UnionType:
        return None if value is None and NoneType in arguments else as_type(value, arguments[0])
    if origin is Literal:
        _require(value in arguments)
        return value
    if origin is Mapping:
        _require(isinstance(value, Mapping))
        key, item = arguments
        return FrozenDict((as_type(k, key), as_type(v, item)) for k, v in value.items())
    if origin in (tuple, frozenset):
        return origin(_items(value, arguments if origin is tuple else (*arguments, ...)))
    return _single(value, wanted)


def _items(value: Any, types: tuple[Any, ...]) -> list[Any]:
    many = types[-1] is ...
    if many and types[0] is Card and isinstance(value, str):
        value = parse_cards(value)
    if many and types[0] in (int, str) and isinstance(value, types[0]):
        value = [value]
    _require(isinstance(value, Iterable) and not isinstance(value, str))
    items = list(value)
    _require(many or len(items) == len(types))
    return [as_type(item, types[0 if many else place]) for place, item in enumerate(items)]


def _single(value: Any, wanted: Any) -> Any:
    _require(value is not None)
    if wanted is bool:
        _require(isinstance(value, int | CardSet | set | frozenset | list | tuple))
        return bool(value)
    if wanted in (Card, CardSet):
        _require(isinstance(value, Card | Iterable) or hasattr(value, "cards"))
        return parse_card(value) if wanted is Card else CardSet(value)
    if wanted is int and isinstance(value, float) and value.is_integer():
        return int(value)
    _require(isinstance(value, wanted))
    if is_dataclass(wanted) and isinstance(wanted, type):
        types = _hints(wanted)
        return wanted(*(as_type(getattr(value, f.name), types[f.name]) for f in fields(value)))
    return wanted(value)


def _require(holds: bool) -> None:
    if not holds:
        raise WrongTypeError
