"""Running a check, and what it found."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Any, Literal, NamedTuple

from kanhu_edition.claims.checks import (
    contests,
    hands,
    kunshan,
    layouts,
    markets,
    maxims,
    plays,
    rewards,
    tables,
)
from kanhu_edition.claims.checks.domains import Domain, Instance, Scope, cause_of
from kanhu_rules import HypothesisError, KanhuError, Reading
from kanhu_rules.questions import say
from kanhu_rules.study.positions import Position
from kanhu_rules.wording import Wording

#: A check, as a function of the names that it may use.
Check = Callable[[Mapping[str, Any]], object]

#: The words for each subject.
WORDS: Mapping[str, Any] = {
    name: getattr(subject, name)
    for subject in (plays, contests, rewards, hands, maxims, markets, layouts, tables, kunshan)
    for name in subject.__all__
}

#: The file's name in a check's traceback.
CHECK_FILE = "<check>"

# With these a hypothesis has not slipped, but has led the game to where it cannot go on.
_DEAD_ENDS = ("no-move", "unplayable", "both-win", "unpriced", "needs-hand")


class Bound(NamedTuple):
    """What a statement allows, where that is more than one value."""

    relation: str
    test: Callable[[Any, Any], bool]
    value: object

    def localised(self, wording: Wording) -> str:
        return say(wording, f"check.{self.relation}", value=self.value)


def _in_order(order: Callable[[Any, Any], bool], got: object, limit: object) -> bool:
    return got is not None and order(got, limit)


_BOUNDS = {
    "more_than": partial(Bound, "more-than", partial(_in_order, operator.gt)),
    "at_least": partial(Bound, "at-least", partial(_in_order, operator.ge)),
    "less_than": partial(Bound, "less-than", partial(_in_order, operator.lt)),
    "other_than": partial(Bound, "other-than", operator.ne),
}


@dataclass(frozen=True)
class Counterexample:
    """A smallest position found on which a claim fails."""

    #: The command that shows it; ``None`` where no one position was found to.
    position: Position | None
    #: The settings that the check assumes, and the reading does not have.
    settings: tuple[str, ...]
    _text: Callable[[Wording], str] = field(compare=False, repr=False)

    @property
    def command(self) -> list[str] | None:
        """What follows ``kanhu``, to be run under the same reading and hypotheses."""
        flags = [word for setting in self.settings for word in ("--set", setting)]
        return [*self.position.arguments, *flags] if self.position else None

    def localised(self, wording: Wording) -> str:
        """The cards, what the claim says of them, and what happens."""
        return self._text(wording)


@dataclass(frozen=True)
class Verdict:
    """What a claim's check found under one reading."""

    verdict: Literal["holds", "fails", "untested"]
    #: How many cases were tried, and whether they were all that the statement speaks of.
    count: int
    exhaustive: bool
    counterexample: Counterexample | None = None
    #: What was counted, such as ``contest``; ``example`` for a claim that has no check.
    unit: str = "case"
    #: Whether the statement says that something exists, so that one case proves it.
    seeks: bool = False
    #: Why the rule could not be applied, if it could not.
    obstacle: KanhuError | None = field(default=None, compare=False)
    #: Whether a case that was tried may stand for others that the reading cannot tell from it.
    by_class: bool = False

    @property
    def holds(self) -> bool:
        """Whether some case was tried, and none went against the claim."""
        return self.verdict == "holds"

    @property
    def is_proof(self) -> bool:
        """Whether no case left untried could change the verdict."""
        return self.verdict == "fails" or (self.holds and (self.exhaustive or self.seeks))

    def tried(self, wording: Wording) -> str:
        """What was tried, as “on all 8,594 pairs”."""
        if self.obstacle:
            key = "obstacle"
        elif self.unit == "example":
            key = "example"
        elif self.seeks:
            key = "found" if self.holds else "absent" if self.exhaustive else "not-found"
        elif self.verdict != "holds":
            key = "failed" if self.count else "no-case"
        elif self.exhaustive and self.by_class:
            key = "classes"
        else:
            key = "sample" if not self.exhaustive else "all" if self.count > 1 else "one"
        unit = wording.get(f"check.{self.unit}.plural", "")
        count = f"{self.count:,}"
        return say(wording, f"check.tried.{key}", count=count, unit=unit, cause=self.obstacle)

    def to_json(self, wording: Wording) -> dict[str, object]:
        """``holds``, ``verdict``, ``tried`` and ``counterexample``."""
        found = self.counterexample
        return {
            "holds": self.holds,
            "verdict": self.verdict,
            "tried": {"count": self.count, "exhaustive": self.exhaustive},
            "counterexample": found
            and {"command": found.command, "text": found.localised(wording)},
        }


class _Failure(BaseException):
    """Ends a check. It is no ``Exception``, which would count as a fault in a reader's file."""

    def __init__(self, instance: Instance, attribute: str, wanted: object, got: object) -> None:
        self.instance, self.attribute, self.wanted, self.got = instance, attribute, wanted, got

    def localised(self, wording: Wording) -> str:
        wanted, got = (self._phrase(value, wording) for value in (self.wanted, self.got))
        return say(wording, "check.counterexample", case=self.instance, wanted=wanted, got=got)

    def avoided(self, wording: Wording) -> str:
        return say(wording, "check.avoided", failure=self)

    def _phrase(self, value: object, wording: Wording) -> str:
        if isinstance(value, bool):
            return self.instance.phrase(f"{self.attribute}.{'yes' if value else 'no'}", wording)
        if value is None:
            return self.instance.phrase(f"{self.attribute}.none", wording)
        key = f"{self.attribute}.value"
        has_forms = f"check.{self.instance.unit}.{key}" in wording
        return self.instance.phrase(key if has_forms else self.attribute, wording, value=value)


class _Trial:
    """One run of one check."""

    def __init__(self, check: Check, checker: Checker, focus: Hashable = None) -> None:
        self._checker, self._focus = checker, focus
        self._scope = checker.scope(checker.reading, focus)
        self._met: dict[Instance, None] = {}
        self._drawn = 0
        self.settings: tuple[str, ...] = ()
        self.exhaustive, self.by_class = True, False
        self.failure: _Failure | None = None
        self.obstacle: KanhuError | None = None
        #: For each thing that is said to exist, whether one was found.
        self.found: list[bool] = []
        names = {
            name: partial(self._ask, meaning) if hasattr(meaning, "takes_scope") else meaning
            for name, meaning in WORDS.items()
        }
        own = {"assume": self.assume, "expect": self.expect, "exists": self.exists}
        try:
            check(names | _BOUNDS | own)
        except _Failure as failure:
            self.failure = failure
        except KanhuError as error:
            if isinstance(error, HypothesisError) and cause_of(error) not in _DEAD_ENDS:
                raise
            self.obstacle = error

    def assume(self, *settings: str) -> None:
        """Take these options from here on, whatever the reading takes."""
        reading = self._scope.reading
        self.settings += settings
        self._scope = self._checker.scope(reading.with_options(*settings), self._focus)

    def expect(self, instance: Instance, /, **attributes: object) -> None:
        """The statement says that the instance has these attributes."""
        self._met[instance] = None
        for attribute, wanted in attributes.items():
            got = getattr(instance, attribute)
            agrees = wanted.test(got, wanted.value) if type(wanted) is Bound else got == wanted
            if not agrees and instance.occurs:
                raise _Failure(instance, attribute, wanted, got)

    def exists(self, instances: Iterable[Instance]) -> None:
        """The statement says that there is at least one of these."""
        witness = next(iter(instances), None)
        self.found.append(witness is not None)
        if witness is not None:
            self._met[witness] = None

    def verdict(self) -> Verdict:
        missing = not all(self.found)
        kind: Any = "holds"
        if self.failure or (missing and self.exhaustive and not self.obstacle):
            kind = "fails"
        elif missing or self.obstacle or not self._met:
            kind = "untested"
        units = {instance.unit for instance in self._met}
        return Verdict(
            kind,
            count=self._drawn if missing else len(self._met),
            exhaustive=self.exhaustive and not (self.failure or self.obstacle) and self._drawn > 0,
            unit=units.pop() if len(units) == 1 else "case",
            seeks=not self.failure and (missing or 0 < len(self._met) <= len(self.found)),
            obstacle=self.obstacle,
            by_class=self.by_class,
        )

    def _ask(self, word: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        answer = word(self._scope, *args, **kwargs)
        if isinstance(answer, Domain):
            self.exhaustive &= answer.exhaustive
            self.by_class |= answer.by_class
            self._drawn += len(answer)
        self._drawn += isinstance(answer, Instance)
        return answer


class Checker:
    """Runs checks under one reading, which share their work."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._scopes: dict[Reading, Scope] = {}

    def scope(self, reading: Reading, focus: Hashable) -> Scope:
        if focus is not None:
            return Scope(reading, focus)
        return self._scopes.setdefault(reading, Scope(reading))

    def verdict(self, check: Check, *, shown: bool = True) -> Verdict:
        """What the check finds; unless ``shown``, with no search for a counterexample."""
        trial = _Trial(check, self)
        verdict = trial.verdict()
        if verdict.verdict != "fails" or not shown:
            return verdict
        if not trial.failure:
            found = Counterexample(None, (), operator.itemgetter("check.none-exists"))
        else:
            position, text = self._shown(check, trial.failure)
            lacking = (s for s in trial.settings if self.reading.with_options(s) != self.reading)
            found = Counterexample(position, tuple(lacking), text)
        return replace(verdict, counterexample=found)

    def _shown(
        self, check: Check, failure: _Failure
    ) -> tuple[Position | None, Callable[[Wording], str]]:
        """A command that shows the failure or one like it, with that failure in words."""
        if position := failure.instance.position:
            return position, failure.localised
        for position, focus in failure.instance.shown_in():
            if again := _Trial(check, self, focus).failure:
                return position, again.localised
        position = failure.instance.avoided_in
        return position, failure.avoided if position else failure.localised


@cache
def compiled_check(source: str) -> Check:
    """The check that a claim's ``check`` writes out."""
    code = compile(source, CHECK_FILE, "exec", dont_inherit=True)
    return lambda names: exec(code, dict(names))
