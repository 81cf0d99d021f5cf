"""A question that one ``kanhu`` command answers, as a value that any reading can be put to."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from kanhu_rules.douhu.questions import SOLVE
from kanhu_rules.errors import HypothesisError, KanhuError, excerpt
from kanhu_rules.games import for_game
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.questions import Answer, Options, Question, commands, options_of
from kanhu_rules.readings import Reading, require_reading
from kanhu_rules.readings.reading import DIGEST_LENGTH, Replaces
from kanhu_rules.steps import Step
from kanhu_rules.study.solving.solver import searches_plainly, solve
from kanhu_rules.wording import Alternatives


class Search(NamedTuple):
    """What finishes an answer that a game can only set up, since it knows no solver."""

    #: Takes what the game set up, then ``reading``, ``time_limit`` and ``progress``.
    run: Callable[..., Answer]
    #: Whether a reading leaves it no shortcuts.
    is_plain: Callable[[Reading], bool]


SEARCHES: Mapping[Question[Any], Search] = FrozenDict({SOLVE: Search(solve, searches_plainly)})

# The options that are attributes of a position.
_NAMED_OPTIONS = ("again", "vanguard", "aside")


@dataclass(frozen=True)
class Outcome:
    """What a reading makes of a position: an answer, or else a refusal."""

    #: What ``trick``, ``solve``, ``five``, ``three`` or ``settle`` returned, or ``None``.
    answer: Any
    refusal: KanhuError | None = None
    #: If it was reached without a rule of a hypothesis that bears on it, why.
    unapplied: HypothesisError | None = None
    #: The position that was answered.
    position: Position | None = field(default=None, compare=False, repr=False)

    @property
    def result(self) -> dict[str, object] | None:
        """The command's JSON ``result``, or ``None`` after a refusal."""
        return None if self.answer is None else self.answer.to_json()

    @property
    def steps(self) -> tuple[Step, ...]:
        """The answer's explanation."""
        return () if self.answer is None else self.answer.steps


@dataclass(frozen=True)
class Position:
    """A command with its cards.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study import Position
    >>> position = Position("trick", ("八錢", "九錢"))
    >>> position.evaluate(Reading.named("guide")).result
    {'winner': 1, 'points': 1}
    >>> position.arguments
    ['trick', '八錢', '九錢']
    """

    #: ``trick``, ``solve``, ``five``, ``three`` or ``settle``.
    command: str
    #: The plays or hands, each written as on the command line.
    groups: tuple[str, ...]
    #: For ``settle``: ``chewu`` or ``chesan``, and whether the banker is banking again.
    game: str | None = None
    again: bool = False
    #: For ``solve``: the card turned up, and the undealt cards.
    vanguard: str | None = None
    aside: str | None = None
    #: Any options that another game's question declares.
    others: Options = field(default=FrozenDict(), repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "groups", tuple(self.groups))
        object.__setattr__(self, "others", FrozenDict(self.others))
        asked = commands().get(self.command)
        if (
            not asked
            or (self.game is None) != (asked[0].game_argument is None)
            or not self.options.keys() <= options_of(asked).keys()
        ):
            raise _not_a_position(self.arguments)

    @classmethod
    def of(
        cls, command: str, groups: Sequence[str], options: Options, game: str | None = None
    ) -> Position:
        """The position with these options, by name. ``None`` or ``False`` leaves one out."""
        given = {name: value for name, value in options.items() if value not in (None, False)}
        named = {name: given.pop(name) for name in _NAMED_OPTIONS if name in given}
        return cls(command, tuple(groups), game, **named, others=given)

    @classmethod
    def asking(cls, question: Question[Any], groups: Sequence[str], **options: object) -> Position:
        """The position that puts a game's question."""
        game = question.game if question.game_argument else None
        return cls.of(question.command, groups, options, game)

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> Position:
        """The position that these ``kanhu`` arguments ask about; the inverse of ``arguments``."""
        words, groups = iter(arguments), []
        command = next(words, "")
        asked, options = commands().get(command, ()), dict[str, object]()
        for word in words:
            if not word.startswith("--"):
                groups.append(word)
            elif option := options_of(asked).get(word[2:]):
                options[word[2:]] = next(words, "") if option.metavar else True
            else:
                raise _not_a_position(arguments)
        game = groups.pop(0) if groups and asked and asked[0].game_argument else None
        return cls.of(command, groups, options, game)

    @property
    def options(self) -> Options:
        """The options that it gives, by name."""
        every = {**{name: getattr(self, name) for name in _NAMED_OPTIONS}, **self.others}
        return {name: value for name, value in every.items() if value not in (None, False)}

    @property
    def option_cards(self) -> dict[str, str]:
        """Those of its options that name cards."""
        return {name: value for name, value in self.options.items() if isinstance(value, str)}

    @property
    def arguments(self) -> list[str]:
        """What follows ``kanhu`` on the command line."""
        words = [self.command, *([] if self.game is None else [self.game]), *self.groups]
        for name, value in self.options.items():
            words += [f"--{name}", value] if isinstance(value, str) else [f"--{name}"]
        return words

    @property
    def question(self) -> Question[Any]:
        """Its game's declaration of it.

        :raises KanhuError: if it names a game that does not share the command.
        """
        asked = commands()[self.command]
        if self.game is None:
            return asked[0]
        try:
            return for_game(self.game, {each.game: each for each in asked})
        except KanhuError as error:
            raise asked[0].wrong_game(self.game, error) from None

    def evaluate(
        self,
        reading: Reading,
        *,
        time_limit: float | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> Outcome:
        """Put the position to a reading. Whatever the command would refuse becomes a refusal."""
        require_reading(reading)
        outcome = self._outcome(reading, time_limit, progress)
        if commands()[self.command][0].lacks_hand and (strict := insisting(reading)) is not reading:
            try:
                _ = self._outcome(strict, None, None).result
            except UnappliedError as error:
                return replace(outcome, unapplied=error)
        return outcome

    def _outcome(
        self, reading: Reading, time_limit: float | None, progress: Callable[[float], object] | None
    ) -> Outcome:
        try:
            answer = self.question.answer(self.groups, self.options, reading)
            if search := SEARCHES.get(self.question):
                answer = search.run(
                    answer, reading=reading, time_limit=time_limit, progress=progress
                )
            return Outcome(answer, position=self)
        except HypothesisError:
            raise
        except KanhuError as refusal:
            return Outcome(None, refusal, position=self)


def _not_a_position(arguments: Sequence[str]) -> KanhuError:
    *usages, last = map(_usage, commands().values())
    return KanhuError(
        "study.not-a-position",
        "“{text}” is not a position; write {usages} or {last}",
        text=excerpt(" ".join(arguments)),
        usages=Alternatives(usages),
        last=last,
    )


def _usage(asked: Sequence[Question[Any]]) -> str:
    first = asked[0]
    words = [first.command, *(["GAME"] if first.game_argument else [])]
    words.append(f"{first.groups.metavar}{'…' * (first.most_groups > 1)}")
    for name, option in options_of(asked).items():
        words.append(f"[--{name} {option.metavar}]" if option.metavar else f"[--{name}]")
    return " ".join(words)


def command_line(arguments: Sequence[str]) -> str:
    """The command as it would be typed. Names of cards alone need no quotation marks."""
    words = (word if re.fullmatch(r"[\w+=.-]+", word) else shlex.quote(word) for word in arguments)
    return " ".join(["kanhu", *words])


#: The facts that a trick has of its own.
_TOLD = frozenset({"seat", "trick"})


class UnappliedError(HypothesisError):
    """A result turns on a rule that could not be applied."""


def needing_a_hand(reading: Reading) -> list[str]:
    """The clauses whose replacements ask for more than one trick can tell."""
    chains = reading._replacements.items()
    return [clause for clause, chain in chains if any(each.facts - _TOLD for each in chain)]


def insisting(reading: Reading) -> Reading:
    """The same reading, except that it raises :class:`UnappliedError` rather than omit a rule."""
    guards = {name: _Guard(name, reading._replacements[name]) for name in needing_a_hand(reading)}
    if not guards:
        return reading
    guarded = reading.with_rules(_Guards(guards))
    return _Unshared(guarded) if guarded._shares_tables else guarded


class _Unshared(Reading):
    """Its tables cover only the cards in question, so no rule is asked about any others."""

    __slots__ = ()
    _shares_tables = False


class _Guard:
    """Speaks last for a clause, and so is asked before any of its replacements."""

    asks = facts = frozenset[str]()

    def __init__(self, clause: str, chain: Sequence[Replaces]) -> None:
        self._clause, self._chain = clause, chain

    def rule(
        self,
        args: Sequence[Any],
        usual: Callable[..., tuple[Any, tuple[Step, ...]]],
        explains: bool,
    ) -> tuple[Any, tuple[Step, ...]]:
        for each in self._chain:
            if missing := each.facts.difference(args[-1]._facts):
                cause = HypothesisError(
                    "hypothesis.needs-hand",
                    "this rule for {clause} asks for {facts}, which a trick judged alone does not "
                    "have; solve a whole position, or take that out of the function's arguments",
                    clause=self._clause,
                    facts=", ".join(sorted(missing)),
                )
                raise UnappliedError(
                    "in-file", "{path}, line {line}: {cause}", **each.fault(cause).values
                )
        return usual(*args)

    def fault(self, cause: KanhuError) -> HypothesisError:
        return self._chain[-1].fault(cause)


class _Guards(NamedTuple):
    replacements: Mapping[str, Replaces]
    name: str = "guards"
    digest: str = "0" * DIGEST_LENGTH
