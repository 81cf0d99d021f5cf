"""Hypotheses: a reader's Python files that replace clauses of the games."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Mapping
from functools import lru_cache
from importlib import import_module
from inspect import isfunction
from pathlib import PurePath
from types import ModuleType
from typing import Any, TypeVar

from kanhu_rules.clauses import Clause
from kanhu_rules.digests import digest
from kanhu_rules.errors import HypothesisError, excerpt, nearest
from kanhu_rules.files import read_text
from kanhu_rules.games import GAMES
from kanhu_rules.hypotheses.handing import execute
from kanhu_rules.hypotheses.replacement import Origin, Replacement, summary
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings.reading import DIGEST_LENGTH

_Function = TypeVar("_Function", bound=Callable[..., object])

#: Where :func:`replaces` and :func:`claim` leave their functions, in their own file's namespace.
_DECLARED = "__replacements__"
_CHECKS = "__checks__"
#: The ``__name__`` of every hypothesis.
MODULE = "__hypothesis__"

#: Every rule of the three games, by name, in the order of play.
CLAUSES: Mapping[str, Clause[..., Any]] = FrozenDict(
    (found.name, found)
    for game in GAMES.values()
    for module in game.clause_modules
    for found in vars(import_module(module)).values()
    if isinstance(found, Clause) and found.function.__module__ == module
)


def replaces(clause: str) -> Callable[[_Function], _Function]:
    """In a hypothesis, put the function below in the place of a clause such as ``douhu.beats``.

    The function takes, by name, whichever of the clause's arguments it needs. If it takes
    ``edition``, calling that gives the edition's answer to the same case.
    """
    name = clause.strip().replace("-", "_") if isinstance(clause, str) else None
    if name not in CLAUSES:
        written = getattr(clause, "__name__", str(clause))
        raise HypothesisError(
            "hypothesis.unknown-clause",
            "there is no clause “{text}”; did you mean {suggestion}? "
            'Write, for example, @replaces("douhu.beats")',
            text=excerpt(written),
            suggestion=nearest(written, CLAUSES),
        )

    def declare(function: _Function) -> _Function:
        if not isfunction(function):
            raise HypothesisError(
                "hypothesis.not-a-function", "@replaces must stand directly above a def"
            )
        function.__globals__.setdefault(_DECLARED, []).append((CLAUSES[name], function))
        return function

    return declare


def claim(function: _Function) -> _Function:
    """In a hypothesis, make a claim of your own. The function's docstring states it.

    The function is its check, and takes by name whichever words of a check it needs.
    """
    function.__globals__.setdefault(_CHECKS, {})[function.__name__] = function
    return function


class Hypothesis:
    """Python source that replaces clauses. Making one runs it, so open only what you trust.

    ``reading.with_rules(hypothesis)`` puts it to work.

    >>> from kanhu_rules import Hypothesis, Reading
    >>> from kanhu_rules.douhu import trick
    >>> source = '''
    ... from kanhu_rules import replaces
    ...
    ... @replaces("douhu.winning_reward")
    ... def doubled(captured, edition):
    ...     return 2 * edition() if captured else edition()
    ... '''
    >>> reading = Reading.named("edition").with_rules(Hypothesis(source, "doubled.py"))
    >>> trick("三索", "四索", reading=reading).points
    2

    :raises HypothesisError: naming the file and the line of a fault.
    """

    __slots__ = ("_namespace", "_origin", "_replacements", "_source")

    def __init__(self, source: str, path: str | os.PathLike[str] = "hypothesis.py") -> None:
        self._source = re.sub("\r\n?", "\n", source).removeprefix("\ufeff")
        path = os.fspath(path)
        origin = Origin(path, excerpt(PurePath(path).name))
        try:
            self._namespace = _run(self._source, path)
        except (Exception, SystemExit) as error:
            raise origin.caught(error, 1) from error
        self._origin = Origin(path, origin.name, summary(self._namespace.get("__doc__")))
        self._replacements = self._declared()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Hypothesis:
        """Run the hypothesis in this file."""
        return cls(read_text(path), path)

    @property
    def source(self) -> str:
        """Its code."""
        return self._source

    @property
    def path(self) -> str:
        """The file, as it was named."""
        return self._origin.path

    @property
    def name(self) -> str:
        """The file's name without its folder."""
        return self._origin.name

    @property
    def digest(self) -> str:
        """The start of the SHA-256 of its code, as UTF-8 with plain line ends."""
        return digest(self._source)[:DIGEST_LENGTH]

    @property
    def summary(self) -> str:
        """The first paragraph of its docstring."""
        return self._origin.summary

    @property
    def replacements(self) -> Mapping[str, Replacement]:
        """Its functions, by the name of the clause that each replaces."""
        return self._replacements

    @property
    def checks(self) -> Mapping[str, Callable[..., object]]:
        """The checks of its own claims, by name."""
        return FrozenDict(self._namespace.get(_CHECKS, {}))

    @property
    def namespace(self) -> dict[str, Any]:
        """A copy of the names that it defines, for its own examples to use."""
        return dict(self._namespace)

    def _declared(self) -> Mapping[str, Replacement]:
        found: dict[str, Replacement] = {}
        for clause, function in self._namespace.get(_DECLARED, ()):
            replacement = Replacement(clause, function, self._origin)
            if found.setdefault(clause.name, replacement) is not replacement:
                raise replacement.fault(
                    HypothesisError(
                        "hypothesis.replaced-twice",
                        "{clause} is replaced twice; join the two functions in one",
                        clause=clause.name,
                    )
                )
        if not (found or self.checks):
            raise self._origin.fault(
                1,
                HypothesisError(
                    "hypothesis.idle",
                    "this file replaces no clause; put a line such as "
                    '@replaces("douhu.beats") above a function',
                ),
            )
        return FrozenDict(found)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hypothesis):
            return NotImplemented
        return (self.name, self._source) == (other.name, other._source)

    def __hash__(self) -> int:
        return hash((self.name, self._source))

    def __reduce__(self) -> tuple[Callable[..., Hypothesis], tuple[str, str]]:
        return _received, (self._source, self.path)

    def __repr__(self) -> str:
        return f"<Hypothesis {self.name}@{self.digest}>"


def _run(source: str, path: str) -> dict[str, Any]:
    # A dataclass looks up its own module as it is defined.
    module = sys.modules[MODULE] = ModuleType(MODULE)
    module.__file__ = path
    execute(source, path, vars(module))
    return vars(module)


# A worker is sent the reading with every task, and need run its hypotheses only once.
@lru_cache(maxsize=32)
def _received(source: str, path: str) -> Hypothesis:
    return Hypothesis(source, path)
