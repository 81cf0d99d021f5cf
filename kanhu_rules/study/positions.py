"""A question that one ``kanhu`` command answers, as a value that any reading can be put to."""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from kanhu_rules.chezhang import Five, Round, Settlement, Three, five, settle, three
from kanhu_rules.douhu import Deal, Trick, trick
from kanhu_rules.errors import HypothesisError, KanhuError, excerpt
from kanhu_rules.games import GAMES
from kanhu_rules.readings import Reading, require_reading
from kanhu_rules.steps import Step
from kanhu_rules.study.lone_tricks import UnappliedError, insisting
from kanhu_rules.study.solving.solver import Solution, solve

COMMANDS = tuple(dict.fromkeys(command for game in GAMES.values() for command in game.questions))

Answer = Trick | Solution | Five | Three | Settlement | Round


@dataclass(frozen=True)
class Outcome:
    """What a reading makes of a position: an answer, or else a refusal."""

    #: What ``trick``, ``solve``, ``five``, ``three`` or ``settle`` returned.
    answer: Answer | None
    refusal: KanhuError | None = None
    #: If it was reached without a rule of a hypothesis that bears on it, why.
    unapplied: HypothesisError | None = None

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

    def __post_init__(self) -> None:
        object.__setattr__(self, "groups", tuple(self.groups))
        for_settle = self.game is not None or self.again
        for_solve = self.vanguard is not None or self.aside is not None
        if (
            self.command not in COMMANDS
            or (self.game is None if self.command == "settle" else for_settle)
            or (for_solve and self.command != "solve")
        ):
            raise _not_a_position(self.arguments)

    @classmethod
    def parse(cls, arguments: Sequence[str]) -> Position:
        """The position that these ``kanhu`` arguments ask about; the inverse of ``arguments``."""
        words, groups = iter(arguments), []
        command = next(words, "")
        flags: dict[str, str] = {}
        for word in words:
            if word == "--again":
                flags[word] = word
            elif word in ("--vanguard", "--aside"):
                flags[word] = next(words, "")
            elif word.startswith("--"):
                raise _not_a_position(arguments)
            else:
                groups.append(word)
        game = groups.pop(0) if command == "settle" and groups else None
        vanguard, aside = flags.get("--vanguard"), flags.get("--aside")
        return cls(command, tuple(groups), game, "--again" in flags, vanguard, aside)

    @property
    def arguments(self) -> list[str]:
        """What follows ``kanhu`` on the command line."""
        return [
            self.command,
            *([] if self.game is None else [self.game]),
            *self.groups,
            *(["--again"] if self.again else []),
            *([] if self.vanguard is None else ["--vanguard", self.vanguard]),
            *([] if self.aside is None else ["--aside", self.aside]),
        ]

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
        if self.command == "trick" and (strict := insisting(reading)) is not reading:
            try:
                _ = self._outcome(strict, None, None).result
            except UnappliedError as error:
                return replace(outcome, unapplied=error)
        return outcome

    def _outcome(
        self, reading: Reading, time_limit: float | None, progress: Callable[[float], object] | None
    ) -> Outcome:
        try:
            return Outcome(self._answer(reading, time_limit, progress))
        except HypothesisError:
            raise
        except KanhuError as refusal:
            return Outcome(None, refusal)

    def _answer(
        self, reading: Reading, time_limit: float | None, progress: Callable[[float], object] | None
    ) -> Answer:
        if self.command == "trick":
            return trick(*self.groups, reading=reading)
        if self.command == "solve":
            deal = Deal.of(
                *self.groups, aside=self.aside or (), vanguard=self.vanguard, reading=reading
            )
            return solve(deal, reading=reading, time_limit=time_limit, progress=progress)
        if self.game is not None:
            return settle(self.game, *self.groups, reading=reading, again=self.again)
        cards = " ".join(self.groups)
        if self.command == "five":
            return five(cards, reading=reading)
        return three(cards, reading=reading)


def _not_a_position(arguments: Sequence[str]) -> KanhuError:
    return KanhuError(
        "study.not-a-position",
        "“{text}” is not a position; write trick PLAY…, solve HAND… [--vanguard CARD] "
        "[--aside CARDS], five CARDS, three CARDS or settle GAME HAND… [--again]",
        text=excerpt(" ".join(arguments)),
    )


def command_line(arguments: Sequence[str]) -> str:
    """The command as it would be typed. Names of cards alone need no quotation marks."""
    words = (word if re.fullmatch(r"[\w+=.-]+", word) else shlex.quote(word) for word in arguments)
    return " ".join(["kanhu", *words])
