"""Two kinds of dictionary: one that cannot change, and one that fills itself."""

from collections.abc import Callable
from typing import Any, Generic, NoReturn, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class FrozenDict(dict[_Key, _Value]):
    """A dictionary that cannot change. Unlike a mapping proxy, it can be pickled and copied."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("this mapping is read-only; change a copy made with dict()")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


class LazyDict(dict[_Key, _Value], Generic[_Key, _Value]):
    """A dictionary that works out a missing entry. At ``limit`` entries it begins afresh."""

    __slots__ = ("_limit", "_work_out")

    def __init__(self, work_out: Callable[[_Key], _Value], limit: int = 100_000) -> None:
        self._work_out = work_out
        self._limit = limit

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
