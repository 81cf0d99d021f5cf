"""What the words of a check are made of.

A *word* gives a :class:`Domain`, whose members are instances: a contest, a market, a deal. What the
rules make of an instance is read from its :func:`observed` attributes.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import cache, cached_property, wraps
from string import Formatter
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, TypeVar

from kanhu_rules import CardSet, Hypothesis, HypothesisError, KanhuError, Reading
from kanhu_rules.cards import CARDS, EMPTY, MYRIAD_MYRIAD, THOUSAND
from kanhu_rules.clauses import Clause
from kanhu_rules.study.positions import Position
from kanhu_rules.wording import Wording, fill

_Arguments = ParamSpec("_Arguments")
_Instance = TypeVar("_Instance", bound="Instance")
_Member = TypeVar("_Member", bound="Instance | tuple[Instance, ...]")
_Value = TypeVar("_Value")

#: Each card's place in its suit.
PLACES = {card: card.numeral or 0 for card in CARDS} | {EMPTY: -1, THOUSAND: 10, MYRIAD_MYRIAD: 11}


@dataclass(eq=False)
class Instance:
    """One thing that a statement speaks of. Its other fields say which, under any reading.

    The wording has a table ``check.UNIT``: ``plural``; ``is``, which describes an instance from its
    attributes; and for each attribute that can be expected, a phrase with ``{value}``, or else one
    for each of ``yes``, ``no`` and ``none``.
    """

    unit: ClassVar[str]
    reading: Reading

    @property
    def occurs(self) -> bool:
        """Whether it can happen under this reading.

        A domain for all readings at once is the same under more of them if it leaves this unasked,
        so an instance is asked only when it goes against a claim.
        """
        return True

    @property
    def position(self) -> Position | None:
        """The command whose answer shows what is observed of it, if there is one."""
        return None

    def shown_in(self) -> Iterator[tuple[Position, Hashable]]:
        """Without a position: commands that may show the same fault, the smallest first.

        Each comes with a :attr:`Scope.focus` that keeps the words to what it prints.
        """
        return iter(())

    @property
    def avoided_in(self) -> Position | None:
        """Failing those: a command whose result the fault changes, though best play avoids it."""
        return None

    def localised(self, wording: Wording) -> str:
        return self.phrase("is", wording)

    def phrase(self, key: str, wording: Wording, **values: object) -> str:
        """One of its phrases. Any field but ``values`` is filled from its attributes."""
        template = wording[f"check.{self.unit}.{key}"]
        names = {name for _, name, _, _ in Formatter().parse(template) if name} - values.keys()
        return fill(template, {name: getattr(self, name) for name in names} | values, wording)


def observed(method: Callable[[_Instance], _Value]) -> cached_property[_Value]:
    """An attribute that the rules decide.

    To try every reading, a check is run once for each way in which its observations can fall. So
    observe no more than a statement needs: whether a play wins, and not the whole trick.
    """

    @wraps(method)
    def get(instance: _Instance) -> _Value:
        if instance.reading._shares_tables:
            return method(instance)
        kind: Any = type(instance)
        key = tuple([getattr(instance, name) for name in _key_fields(kind)])
        value: _Value = instance.reading._evaluate(_observe, method, kind, key)
        return value

    return cached_property(get)


@cache
def _key_fields(kind: type[Instance]) -> list[str]:
    return [field.name for field in fields(kind)[1:]]


def _observe(method: Callable[[Any], _Value], kind: Any, key: Any, reading: Reading) -> _Value:
    return method(kind(reading, *key))


class Domain(list[_Member], Generic[_Member]):
    """Instances, the smallest first; ``exhaustive`` if they stand for every one of their kind.

    With ``by_class``, one may stand for others that the reading cannot tell from it.
    """

    def __init__(
        self, instances: Iterable[_Member], *, exhaustive: bool, by_class: bool = False
    ) -> None:
        super().__init__(instances)
        self.exhaustive, self.by_class = exhaustive, by_class


class Scope:
    """A reading, with the domains that its checks share."""

    def __init__(self, reading: Reading, focus: Hashable = None) -> None:
        self.reading = reading
        #: While a counterexample is made smaller, what :meth:`Instance.shown_in` gave.
        self.focus = focus
        self.known: dict[Hashable, Any] = {}

    @property
    def is_one_reading(self) -> bool:
        """False while it stands for all readings at once, when whole hands cannot be played."""
        return self.reading._shares_tables

    @cached_property
    def named(self) -> tuple[CardSet, ...]:
        """The cards that its hypotheses name, which a sample must not miss."""
        sources = (each.source for each in self.reading.hypotheses if isinstance(each, Hypothesis))
        return tuple(dict.fromkeys(cards for source in sources for cards in _cards_in(source)))


def word(
    function: Callable[Concatenate[Scope, _Arguments], _Value],
) -> Callable[Concatenate[Scope, _Arguments], _Value]:
    """A function that a check calls without its first argument. A scope keeps its answers."""

    @wraps(function)
    def kept(scope: Scope, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Value:
        key = function, args, *kwargs.items()
        if key not in scope.known:
            scope.known[key] = function(scope, *args, **kwargs)
        return scope.known[key]  # type: ignore[no-any-return]

    vars(kept)["takes_scope"] = True
    return kept


def replaced(reading: Reading, *clauses: Clause[..., Any]) -> bool:
    """Whether a hypothesis replaces any of these clauses."""
    return any(clause.is_replaced(reading) for clause in clauses)


def cause_of(error: HypothesisError) -> str | None:
    """Why the engine refused a hypothesis's answer, such as ``no-move``."""
    cause = error.values.get("cause")
    return cause.key.removeprefix("hypothesis.") if isinstance(cause, KanhuError) else None


@cache
def _cards_in(source: str) -> list[CardSet]:
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            with suppress(KanhuError):
                found.append(CardSet(node.value))
    return [cards for cards in found if cards]
