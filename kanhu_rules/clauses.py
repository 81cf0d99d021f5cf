"""Clauses: the named rules of the games, any of which a hypothesis may replace."""

from __future__ import annotations

import ast
import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar, overload

from kanhu_rules.cruxes import CRUXES
from kanhu_rules.readings import Reading
from kanhu_rules.readings.reading import Replaces
from kanhu_rules.steps import Step
from kanhu_rules.wording import Wording

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


class Ruling(NamedTuple, Generic[_Value]):
    """A clause's answer, with the steps that explain it."""

    value: _Value
    steps: tuple[Step, ...]


def ruled(value: _Value, *steps: Step) -> Ruling[_Value]:
    """An answer and its explanation."""
    return Ruling(value, steps)


class Clause(Generic[_Arguments, _Value]):
    """One rule of a game: a function, with its passages, that a hypothesis may replace.

    Calling a clause, with the reading last, gives its answer under that reading and its
    hypotheses. The function depends on its arguments alone, so its answers can be kept in tables.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        game: str,
        passages: tuple[str, ...],
        *,
        scope: str | None = None,
        facts: tuple[str, ...] = (),
        pays: bool = False,
        few_cases: bool = False,
        allows: Callable[..., object] | None = None,
    ) -> None:
        #: The edition's version.
        self.function = function
        self.game = game
        #: Its name in a hypothesis, such as ``douhu.beats``.
        self.name = f"{game}.{function.__name__}"
        self.passages = passages
        #: The smallest kind of position on which it can bear, as for a crux.
        self.scope = scope
        #: The names of its arguments, ``reading`` last.
        self.parameters = tuple(inspect.signature(function).parameters)
        #: What else a replacement may ask to be told of a hand in progress.
        self.facts = tuple(fact for fact in facts if fact not in self.parameters)
        #: Whether its answer is a number of points, which its steps add up to.
        self.pays = pays
        #: Given an answer and the arguments by name, whether the game could go on with it.
        self.allows = allows
        # Running a hypothesis is slow, and every hand asks these the same few things many times.
        self._kept = lru_cache(maxsize=1024)(self._answer) if few_cases else None

    @property
    def topic(self) -> str:
        """The group of clauses that it belongs to, such as ``ranking``."""
        return self.function.__module__.rpartition(".")[2]

    @cached_property
    def source(self) -> str:
        """The edition's code for it, with the private helpers and tables that it uses."""
        return _source_of(self.function)

    @property
    def cruxes(self) -> tuple[str, ...]:
        """The cruxes that its own code consults."""
        consulted = set(re.findall(r"""reading\[["']([\w-]+)["']\]""", self.source))
        return tuple(crux for crux in CRUXES if crux in consulted)

    def localised(self, wording: Wording) -> str:
        """What it decides, in one line."""
        summary = (inspect.getdoc(self.function) or "").partition("\n")[0]
        return wording.get(f"clause.{self.name}", summary)

    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Value:
        if kwargs:
            return self(*inspect.signature(self.function).bind(*args, **kwargs).args)  # type: ignore[call-arg]
        reading: Any = args[-1]
        if type(reading) is not Reading or reading._replacements:
            if self._kept and type(reading) is Reading:
                return self._kept(*args)  # type: ignore[no-any-return]
            return reading._evaluate(self._answer, *args[:-1])  # type: ignore[no-any-return]
        # The same, without the detours: counting odds calls clauses by the million.
        found = self.function(*args)
        return found.value if type(found) is Ruling else found  # type: ignore[no-any-return]

    def rule(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Ruling[_Value]:
        """The answer with its steps. Those of a hypothesis are marked ``reader``."""
        reading: Any = args[-1]
        return self._through(reading._replacements.get(self.name, ()), True, *args)

    def steps(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> tuple[Step, ...]:
        """The steps of :meth:`rule`."""
        return self.rule(*args, **kwargs).steps

    def is_replaced(self, reading: Reading, *asking: str) -> bool:
        """Whether a hypothesis replaces it; with ``asking``, by a function that takes one."""
        chain = reading._replacements.get(self.name, ())
        return any(not asking or not each.asks.isdisjoint(asking) for each in chain)

    def _answer(self, *args: Any) -> Any:
        if chain := args[-1]._replacements.get(self.name):
            return self._through(chain, False, *args).value
        found = self.function(*args)
        return found.value if type(found) is Ruling else found

    def _through(self, chain: Sequence[Replaces], explains: bool, *args: Any) -> Ruling[Any]:
        """The last replacement's ruling. To it, the one before stands for the edition."""
        if chain:
            usual = partial(self._through, chain[:-1], explains)
            return Ruling(*chain[-1].rule(args, usual, explains))
        found = self.function(*args)
        return found if type(found) is Ruling else Ruling(found, ())

    def __reduce__(self) -> tuple[Callable[..., object], tuple[str, str]]:
        return _defined, (self.function.__module__, self.function.__name__)

    def __repr__(self) -> str:
        return f"<Clause {self.name}({', '.join(self.parameters)})>"


class _Declaration:
    def __init__(self, game: str, passages: tuple[str, ...], traits: Mapping[str, Any]) -> None:
        self._game, self._passages, self._traits = game, passages, traits

    @overload
    def __call__(
        self, function: Callable[_Arguments, Ruling[_Value]]
    ) -> Clause[_Arguments, _Value]: ...
    @overload
    def __call__(self, function: Callable[_Arguments, _Value]) -> Clause[_Arguments, _Value]: ...
    def __call__(self, function: Callable[..., Any]) -> Clause[..., Any]:
        return Clause(function, self._game, self._passages, **self._traits)


def chapter(game: str, **shared: Any) -> Callable[..., _Declaration]:
    """The decorator that declares a module's clauses, given each one's passages.

    A number is a passage of the game's own chapter. Keywords are those of :class:`Clause`.
    """

    def clause(*passages: int | str, **traits: Any) -> _Declaration:
        cited = tuple(each if isinstance(each, str) else f"{game}.{each}" for each in passages)
        return _Declaration(game, cited, shared | traits)

    return clause


def _defined(module: str, name: str) -> object:
    return getattr(import_module(module), name)


def _source_of(function: Callable[..., object]) -> str:
    """The function without its decorator, then each private name of its module that it uses."""
    definitions = _definitions(function.__module__)
    names = [function.__name__]
    for name in names:  # The list grows as helpers are found.
        for node in ast.walk(ast.parse(definitions[name])):
            private = isinstance(node, ast.Name) and node.id.startswith("_") and node.id
            if private and private in definitions and private not in names:
                names.append(private)
    return "\n\n\n".join(definitions[name] for name in names) + "\n"


@cache
def _definitions(module: str) -> dict[str, str]:
    text = inspect.getsource(sys.modules[module])
    lines, found = text.split("\n"), {}
    for node in ast.parse(text).body:
        target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
        if name := getattr(target, "name", None) or getattr(target, "id", None):
            found[name] = "\n".join(lines[node.lineno - 1 : node.end_lineno])
    return found
