"""The hook by which ``==`` reads text as cards, while a hypothesis runs and at no other time."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

#: What compares a card, a card's name, a set of cards or a suit with a value of another type.
JUDGE: ContextVar[Callable[[Any, Any], bool] | None] = ContextVar("judge", default=None)


def judged(value: object, other: object) -> Any:
    """The answer of ``value.__eq__`` for a value of another type."""
    judge = JUDGE.get()
    return judge(value, other) if judge else NotImplemented


class CardName(str):
    """A card's name or code, which to a hypothesis equals any other name of that card."""

    __slots__ = ()

    def __eq__(self, other: object) -> Any:
        return str.__eq__(self, other) is True or judged(self, other)

    __ne__ = object.__ne__
    __hash__ = str.__hash__
