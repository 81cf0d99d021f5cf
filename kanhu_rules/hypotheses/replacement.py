"""A hypothesis's function, called in a clause's place."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import isfinite
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from kanhu_rules.cards import Card, CardSet, parse_card, parse_cards
from kanhu_rules.clauses import Clause, Ruling
from kanhu_rules.counts import Count, exact, written
from kanhu_rules.errors import HypothesisError, KanhuError, excerpt, traced
from kanhu_rules.hypotheses.handing import as_engine, as_hypothesis, handed
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step

_Usual = Callable[..., tuple[Any, tuple[Step, ...]]]
_Number = int | float | Fraction | Decimal


_hints = cache(get_type_hints)


@dataclass(frozen=True)
class Origin:
    """The file that a replacement comes from."""

    #: As the user gave it, for errors; and without its folder, for steps.
    path: str
    name: str
    #: The opening of its docstring, which speaks for any function that has none.
    summary: str = ""

    def fault(self, line: int, cause: object) -> HypothesisError:
        """The error for a fault at this line."""
        return HypothesisError(
            "in-file", "{path}, line {line}: {cause}", path=self.path, line=line, cause=cause
        )

    def caught(self, error: BaseException, line: int) -> HypothesisError:
        """The error for an exception, at the last line of this file that it passed through."""
        if isinstance(error, HypothesisError) and error.key == "in-file":
            return error
        line, cause = traced(error, self.path, line)
        if isinstance(error, RecursionError):
            cause = HypothesisError(
                "hypothesis.recursion",
                "this calls itself without end; for the edition's version of the clause "
                "take an argument named edition, and call edition()",
            )
        return self.fault(line, cause)


class Replacement:
    """It is given, by name, only the arguments that it takes.

    So the engine knows what a hypothesis can depend on, and keeps every table and shortcut that
    depends on nothing more.
    """

    def __init__(self, clause: Clause[..., Any], function: Any, origin: Origin) -> None:
        self.clause = clause
        self._function = function
        self._origin = origin
        self._line = function.__code__.co_firstlineno
        self._words = summary(function.__doc__) or origin.summary or function.__name__
        self.asks = frozenset(self._asked())
        self.facts = self.asks.intersection(clause.facts)

    def rule(self, args: Sequence[Any], usual: _Usual, explains: bool) -> Ruling[Any]:
        """The function's answer. It keeps the edition's steps if it only repeats the edition."""
        reading: Reading = args[-1]
        if missing := self.facts.difference(reading._facts):
            value, steps = usual(*args)
            note = self._step("reader-needs-hand", facts=", ".join(sorted(missing)))
            return Ruling(value, (*steps, note))
        edition = _Edition(self.clause, args, usual)
        value = self._answer(edition, {**reading._facts, **edition.given, "edition": edition})
        if edition.ruling and edition.ruling[0] == value:
            return Ruling(*edition.ruling)
        if not explains or (not edition.ruling and _goes_without_saying(value, usual, args)):
            return Ruling(value, ())
        if not self.clause.pays:
            return Ruling(value, (self._step("reader"),))
        paid, steps = edition.ruling or (0, ())
        points = (value or 0) - (paid or 0)
        if not paid:
            return Ruling(value, (*steps, self._step("reader-points", points=points)))
        # The edition's steps have paid their share, so this one must read as a correction.
        key = "reader-more" if points > 0 else "reader-less"
        correction = self._step(key, points=points, amount=abs(points), total=value or 0)
        return Ruling(value, (*steps, correction))

    def fault(self, cause: KanhuError) -> HypothesisError:
        """An error placed at the function's first line."""
        return self._origin.fault(self._line, cause)

    def _answer(self, edition: "_Edition", offered: dict[str, Any]) -> Any:
        wanted, allows = _answer_type(self.clause.function), self.clause.allows
        arguments = {name: handed(offered[name]) for name in self.asks}
        try:
            answer = as_hypothesis(lambda: self._function(**arguments))
            # A generator runs more of the hypothesis as it is read.
            value = as_hypothesis(lambda: _as_type(answer, wanted))
        except _FractionError as error:
            raise self.fault(
                HypothesisError(
                    "hypothesis.fraction",
                    "{clause} must give a whole number, not {number}; only what cards count can be "
                    "a fraction, so for half a stake or reward, double all the others",
                    clause=self.clause.name,
                    number=excerpt(written(error.args[0])),
                )
            ) from None
        except _WrongTypeError:
            raise self._wrong_type(answer, wanted) from None
        except (Exception, SystemExit) as error:
            if error is edition.refusal:
                raise
            raise self._origin.caught(error, self._line) from error
        if allows and not allows(value, **edition.given):
            raise self.fault(
                HypothesisError(
                    "hypothesis.unplayable",
                    "the game cannot go on with “{text}” from {clause}. {rule}",
                    text=value if isinstance(value, Card | CardSet) else excerpt(value),
                    clause=self.clause.name,
                    rule=self.clause,
                )
            )
        return value

    def _wrong_type(self, answer: object, wanted: Any) -> HypothesisError:
        name = wanted.__name__ if isinstance(wanted, type) else str(wanted)
        return self.fault(
            HypothesisError(
                "hypothesis.wrong-type",
                "{clause} must return {wanted}, not “{text}”; "
                "to leave a case as it is, return edition()",
                clause=self.clause.name,
                wanted=re.sub(r"(\w+\.)+(?=\w)", "", name),
                text=excerpt(repr(answer)),
            )
        )

    def _asked(self) -> list[str]:
        offered = (*self.clause.parameters, *self.clause.facts, "edition")
        asked = []
        for name, parameter in inspect.signature(self._function).parameters.items():
            by_name = parameter.kind in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY)
            if by_name and name in offered:
                asked.append(name)
            elif parameter.default is parameter.empty:
                raise self.fault(
                    HypothesisError(
                        "hypothesis.unknown-argument",
                        "{clause} has no argument “{text}”; take any of {offered}",
                        clause=self.clause.name,
                        text=excerpt(parameter.replace(annotation=parameter.empty)),
                        offered=", ".join(offered),
                    )
                )
        return asked

    def _step(self, key: str, **values: object) -> Step:
        values |= {"file": self._origin.name, "clause": self.clause.name, "words": self._words}
        return Step(key, self.clause.passages[0], "reader", None, values)


class _Edition:
    """What a replacement calls for the edition's answer: to the same arguments, unless changed."""

    def __init__(self, clause: Clause[..., Any], args: Sequence[Any], usual: _Usual) -> None:
        self._clause, self._usual, self._reading = clause, usual, args[-1]
        # What a hypothesis asks of the rules on its own is answered apart from the hand in play.
        self.given = dict(zip(clause.parameters, args, strict=True))
        self.given["reading"] = self._reading._given({})
        self.ruling: tuple[Any, tuple[Step, ...]] | None = None
        #: The edition's own refusal of the arguments, which is no fault of the hypothesis.
        self.refusal: KanhuError | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return as_engine(lambda: handed(self._answer(args, kwargs)))

    def _answer(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Any:
        changed, function = dict(self.given), self._clause.function
        if args or kwargs:
            for name, value in (
                inspect.signature(function).bind_partial(*args, **kwargs).arguments.items()
            ):
                changed[name] = value if name == "reading" else _as_argument(value, function, name)
        same = all(changed[name] == given for name, given in self.given.items())
        *others, reading = changed.values()
        try:
            ruling = self._usual(*others, reading._given(self._reading._facts))
        except KanhuError as error:
            self.refusal = error if same else None
            raise
        self.ruling = ruling if same else self.ruling
        return ruling[0]


def _goes_without_saying(value: object, usual: _Usual, args: Sequence[Any]) -> bool:
    """Whether the edition gives the same answer, and has no step for it."""
    try:
        return usual(*args) == (value, ())
    except Exception:  # The case may be one that only the hypothesis can handle.
        return False


def summary(docstring: str | None) -> str:
    """The first paragraph of a docstring, on one line and without its examples."""
    paragraph = re.split(r"\n\s*\n|^\s*>>>", (docstring or "").strip(), flags=re.MULTILINE)[0]
    return excerpt(" ".join(paragraph.split()), 200)


class _WrongTypeError(Exception):
    """An answer cannot be read as the type wanted."""


class _FractionError(_WrongTypeError):
    """A fraction was given where a whole number is wanted."""


def _answer_type(function: Callable[..., object]) -> Any:
    """The type of a clause's answer, apart from any steps that come with it."""
    annotation = _hints(function)["return"]
    return get_args(annotation)[0] if get_origin(annotation) is Ruling else annotation


def _as_argument(value: Any, function: Callable[..., object], name: str) -> Any:
    """A hypothesis's own value for one of a clause's arguments."""
    try:
        return _as_type(value, _hints(function)[name])
    except _WrongTypeError:
        raise TypeError(f"edition() cannot take {value!r} as {name}") from None


def _as_type(value: Any, wanted: Any) -> Any:
    """The value as an immutable one of this type. Cards may be given by name."""
    origin, arguments = get_origin(wanted), get_args(wanted)
    if wanted in (int, Count):
        return _number(value, may_be_fraction=wanted is not int)
    if origin is UnionType:
        return None if value is None and NoneType in arguments else _as_type(value, arguments[0])
    if origin is Literal:
        _require(value in arguments)
        return value
    if origin is Mapping:
        _require(isinstance(value, Mapping))
        key, item = arguments
        return FrozenDict((_as_type(k, key), _as_type(v, item)) for k, v in value.items())
    if origin in (tuple, frozenset):
        return origin(_items(value, arguments if origin is tuple else (*arguments, ...)))
    return _single(value, wanted)


def _items(value: Any, types: tuple[Any, ...]) -> list[Any]:
    many = types[-1] is ...
    if many and types[0] is Card and isinstance(value, str):
        value = parse_cards(value)
    lone = str if types[0] is str else _Number if types[0] in (int, Count) else ()
    if many and isinstance(value, lone):
        value = [value]
    _require(isinstance(value, Iterable) and not isinstance(value, str))
    items = list(value)
    _require(many or len(items) == len(types))
    return [_as_type(item, types[0 if many else place]) for place, item in enumerate(items)]


def _number(value: Any, *, may_be_fraction: bool) -> Count:
    _require(isinstance(value, _Number) and (isinstance(value, Count) or isfinite(value)))
    number = exact(value)
    if not (may_be_fraction or type(number) is int):
        raise _FractionError(number)
    return number


def _single(value: Any, wanted: Any) -> Any:
    _require(value is not None)
    if wanted is bool:
        _require(isinstance(value, int | CardSet | set | frozenset | list | tuple))
        return bool(value)
    if wanted in (Card, CardSet):
        _require(isinstance(value, Card | Iterable) or hasattr(value, "cards"))
        return parse_card(value) if wanted is Card else CardSet(value)
    _require(isinstance(value, wanted))
    if is_dataclass(wanted) and isinstance(wanted, type):
        types = _hints(wanted)
        return wanted(*(_as_type(getattr(value, f.name), types[f.name]) for f in fields(value)))
    return wanted(value)


def _require(holds: bool) -> None:
    if not holds:
        raise _WrongTypeError
