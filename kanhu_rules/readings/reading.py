"""A reading: one option for every crux, with any hypotheses. Its code records them all."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any, ClassVar, NoReturn, Protocol, Self, TypeVar, runtime_checkable

from kanhu_rules.cards import CardSet
from kanhu_rules.cruxes import CRUXES
from kanhu_rules.errors import HypothesisError, KanhuError, ReadingError, excerpt
from kanhu_rules.files import fold, identifier, located
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings.settings import Setting, checked, read_reading_file, split, written
from kanhu_rules.steps import Step

DIGEST_LENGTH = 12


#: What a code starts from: the defaults of the first release, then each later set. None changes.
BASELINES = ("e1", "e2")

LONGEST_CODE = 10_000

_Value = TypeVar("_Value")

#: The named readings, as their differences from the defaults.
NAMED: Mapping[str, Mapping[str, str]] = FrozenDict(
    {
        "edition": FrozenDict(),
        "guide": FrozenDict(
            {
                "bonus": "double",
                "cash-order": "natural",
                "fu-cards": "thousand-and-nines",
                "set-source": "won",
                "vanguard": "none",
                "won-cards": "all",
                "xiong-reach": "everything",
            }
        ),
    }
)


class Replaces(Protocol):
    """A function that stands in a clause's place."""

    #: The arguments that it takes, and those of them that are facts of a hand in progress.
    asks: frozenset[str]
    facts: frozenset[str]

    def rule(
        self,
        args: Sequence[Any],
        usual: Callable[..., tuple[Any, tuple[Step, ...]]],
        explains: bool,
    ) -> tuple[Any, tuple[Step, ...]]: ...

    def fault(self, cause: KanhuError) -> HypothesisError: ...


@runtime_checkable
class Rules(Protocol):
    """A hypothesis, with its replacements by the name of the clause."""

    @property
    def name(self) -> str: ...
    @property
    def digest(self) -> str: ...
    @property
    def replacements(self) -> Mapping[str, Replaces]: ...


@dataclass(frozen=True)
class Absent:
    """A hypothesis that a code names, and that nobody has given. A code never runs a file."""

    name: str
    digest: str

    @property
    def replacements(self) -> Mapping[str, Replaces]:
        return {}

    def refuse(self, given: Iterable[Rules] = ()) -> NoReturn:
        """Say which file is needed."""
        for other in given:
            if other.digest != self.digest and recorded(other).startswith(f"rules={self.name}@"):
                raise ReadingError(
                    "hypothesis.changed",
                    "this reading needs the hypothesis {name} with the digest {digest}, but the "
                    "file given has {other}; give the file as it was, or choose another reading",
                    name=self.name,
                    digest=self.digest,
                    other=other.digest,
                )
        raise ReadingError(
            "hypothesis.needed",
            "this reading needs the hypothesis {name} (digest {digest}); "
            "if you trust that file, name it with --rules",
            name=self.name,
            digest=self.digest,
        )


class Reading(Mapping[str, str]):
    """One option for every crux, with any values that a reader has changed, and any hypotheses.

    Make one with :meth:`named`, :meth:`parse` or :meth:`load`. It is a read-only mapping of its
    settings as text, so ``reading["bonus"]`` is the option that it takes. Two
    readings are equal if their settings and hypotheses are, whatever their names.
    """

    __slots__ = ("_code", "_facts", "_hypotheses", "_name", "_replacements", "_settings")

    #: A reading that watches what it is asked has each table made afresh, for the cards at hand.
    _shares_tables: ClassVar[bool] = True

    def __init__(
        self,
        settings: Mapping[str, object] | None = None,
        name: str | None = None,
        *,
        rules: Iterable[Rules] = (),
    ):
        chosen: dict[str, Setting] = {id: crux.default for id, crux in CRUXES.items()}
        chosen.update(checked(key, value) for key, value in (settings or {}).items())
        self._settings: Mapping[str, Setting] = FrozenDict(chosen)
        self._hypotheses = _merged(getattr(settings, "hypotheses", ()), rules)
        self._replacements = _chains(self._hypotheses)
        # What a hypothesis has asked to be told of the hand in progress.
        self._facts: Mapping[str, object] = {}
        self._name = name
        start = _baseline_for(chosen)
        baseline = _baseline(start)
        changes = sorted(item for item in self._settings.items() if item not in baseline.items())
        parts = [*(f"{k}={written(v)}" for k, v in changes), *map(recorded, self._hypotheses)]
        self._code = "+".join([start, *parts])

    @classmethod
    def named(cls, name: str) -> Reading:
        """The reading ``edition`` or ``guide``."""
        known = identifier(name)
        if known not in NAMED:
            raise ReadingError(
                "unknown-reading",
                "there is no reading “{text}”; use {names}, or a code such as e2+bonus=double",
                text=excerpt(name),
                names=", ".join(NAMED),
            )
        return cls(NAMED[known], known)

    @classmethod
    def parse(cls, text: str, *, rules: Iterable[Rules] = ()) -> Reading:
        """The reading with this name or code, such as ``e2+bonus=double``, under ``rules``.

        :raises ReadingError: also if the code names a hypothesis that is not among ``rules``.
        """
        reading = cls._recorded(text).with_rules(*rules)
        require_reading(reading)
        return reading

    @classmethod
    def _recorded(cls, text: str) -> Reading:
        """The reading of a code, of no use until any hypothesis that it names is given."""
        if len(text) > LONGEST_CODE:
            raise ReadingError(
                "code-too-long",
                "“{text}” is too long for a reading's code: the limit is {limit} characters",
                text=excerpt(text),
                limit=LONGEST_CODE,
            )
        # An address turns each + into a space.
        tight = "=".join(side.strip() for side in fold(text).split("="))
        start, *changes = re.split(r"\s*\+\s*|\s(?=[^\s+=]+=)", " ".join(tight.split()))
        known = identifier(start)
        base = cls(_baseline(known)) if known in BASELINES else cls.named(start)
        absent = filter(None, map(_named_in, changes))
        return base.with_options(*(c for c in changes if not _named_in(c))).with_rules(*absent)

    @classmethod
    def load(cls, path: str | PathLike[str], *, rules: Iterable[Rules] = ()) -> Reading:
        """The reading in a TOML reading file, under ``rules``."""
        file = read_reading_file(path)
        with located(path, file.base_line):
            base = cls.parse(file.base, rules=rules)
        return cls({**base._settings, **file.settings}, file.name, rules=base.hypotheses)

    def with_options(self, *assignments: str, **options: str) -> Reading:
        """A copy with changes, as ``"cash-order=natural"`` or ``cash_order="natural"``."""
        changes: dict[str, Setting] = {}
        for key, value in [*map(split, assignments), *(checked(*o) for o in options.items())]:
            if changes.setdefault(key, value) != value:
                raise ReadingError(
                    "set-twice",
                    "{setting} is set to both “{first}” and “{second}”; keep one",
                    setting=key,
                    first=changes[key],
                    second=value,
                )
        return Reading({**self._settings, **changes}, rules=self._hypotheses) if changes else self

    def with_rules(self, *hypotheses: Rules) -> Reading:
        """A copy under these hypotheses too. Where two replace one clause, the later speaks."""
        return Reading(self, rules=hypotheses) if hypotheses else self

    def without_rules(self) -> Reading:
        """A copy under the edition's own clauses."""
        return Reading(self._settings) if self._hypotheses else self

    @property
    def hypotheses(self) -> tuple[Rules, ...]:
        """Its hypotheses, in the order given."""
        return self._hypotheses

    @property
    def code(self) -> str:
        """A frozen baseline and the differences from it. It means the same in every release."""
        return self._code

    @property
    def name(self) -> str | None:
        """Its name, if it is a named reading or came from a file that gives one."""
        return self._name

    @property
    def settings(self) -> Mapping[str, Setting]:
        """The option of every crux, and each changed ``reward.*``, ``stake.*`` or ``cards.*``."""
        return self._settings

    def differences(self, other: Reading) -> tuple[str, ...]:
        """The cruxes and values on which they differ; and ``rules``, if their hypotheses do."""
        ours, theirs = (
            {**each._settings, "rules": [rules.digest for rules in each._hypotheses]}
            for each in (self, other)
        )
        return tuple(key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key))

    def amount(self, key: str, stated: int) -> int:
        """A reward or stake such as ``reward.fu``: the reader's figure, or else ``stated``."""
        changed = self._settings.get(key)
        return changed if isinstance(changed, int) else stated

    def cards(self, name: str, stated: CardSet) -> CardSet:
        """The cards of a set such as ``fu``: the reader's, or else ``stated``."""
        changed = self._settings.get(f"cards.{name}")
        return changed if isinstance(changed, CardSet) else stated

    def _evaluate(self, function: Callable[..., _Value], *args: Any) -> _Value:
        """Every answer of a clause is asked for here, so that a subclass can follow them."""
        return function(*args, self)

    def _given(self, facts: Mapping[str, object]) -> Self:
        """The same reading, at the point of a hand that these facts describe."""
        if facts == self._facts:
            return self
        copy = object.__new__(type(self))
        state: Any = object.__getstate__(self)
        for name, value in {**(state[0] or {}), **state[1], "_facts": facts}.items():
            setattr(copy, name, value)
        return copy

    def __getitem__(self, crux: str) -> str:
        return str(self._settings[crux])

    def __iter__(self) -> Iterator[str]:
        return iter(self._settings)

    def __len__(self) -> int:
        return len(self._settings)

    def __eq__(self, other: object) -> bool:
        return self._code == other._code if isinstance(other, Reading) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._code)

    def __reduce__(self) -> tuple[Callable[..., Reading], tuple[object, ...]]:
        return partial(Reading, rules=self._hypotheses), (dict(self._settings), self._name)

    def __str__(self) -> str:
        return self._code

    def __repr__(self) -> str:
        return f"Reading.parse({self._code!r})"


def recorded(rules: Rules) -> str:
    """The hypothesis as a reading's code has it."""
    name = re.sub(r"[^\w.-]", "_", fold(rules.name))
    return f"rules={name}@{rules.digest}"


def _named_in(change: str) -> Absent | None:
    """The hypothesis that this part of a code names, if it names one."""
    key, _, value = change.partition("=")
    if key.casefold() != "rules":
        return None
    found = re.fullmatch(rf"([\w.-]{{1,255}})@([0-9a-fA-F]{{{DIGEST_LENGTH}}})", value)
    if not found:
        raise ReadingError(
            "hypothesis.bad-code",
            "“{text}” should be a hypothesis's name and digest, as in rules=mine.py@0123456789ab",
            text=excerpt(change),
        )
    return Absent(found[1], found[2].lower())


def _merged(held: Iterable[Rules], added: Iterable[Rules]) -> tuple[Rules, ...]:
    """The hypotheses in order, each once. A file takes the place of its mere name."""
    by_digest = {rules.digest: rules for rules in held}
    for rules in added:
        if not isinstance(rules, Rules):
            raise ReadingError(
                "hypothesis.not-one",
                "“{text}” is not a Hypothesis; open a file with Hypothesis.load(…)",
                text=excerpt(rules),
            )
        if not (isinstance(rules, Absent) and rules.digest in by_digest):
            by_digest[rules.digest] = rules
    return tuple(by_digest.values())


def _chains(hypotheses: Iterable[Rules]) -> Mapping[str, tuple[Replaces, ...]]:
    """Each replaced clause with its replacements, the one that speaks last."""
    found: dict[str, tuple[Replaces, ...]] = {}
    for rules in hypotheses:
        for clause, replacement in rules.replacements.items():
            found[clause] = (*found.get(clause, ()), replacement)
    return FrozenDict(found)


def require_reading(value: object) -> None:
    """Refuse a name or a code given for a reading, and a reading that lacks a hypothesis."""
    if not isinstance(value, Reading):
        raise ReadingError(
            "not-a-reading",
            "reading= must be a Reading, not “{text}”; use Reading.parse(…)",
            text=excerpt(value),
        )
    for rules in value._hypotheses:
        if isinstance(rules, Absent):
            rules.refuse(value.hypotheses)


def _baseline_for(settings: Mapping[str, Setting]) -> str:
    """The earliest whose release could have written the reading, so that no code ever changes."""
    first = _baseline(BASELINES[0])
    since = {crux.since for id, crux in CRUXES.items() if crux.since and settings[id] != first[id]}
    return max(since, key=BASELINES.index, default=BASELINES[0])


def _baseline(name: str) -> dict[str, str]:
    return {id: crux.baselines.get(name, crux.default) for id, crux in CRUXES.items()}
