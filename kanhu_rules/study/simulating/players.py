"""The players of 看虎, by name or from a reader's file, where each fault is traced to its line.

A player is given only what its seat can see, and returns a move.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from functools import lru_cache, partial
from pathlib import PurePath
from random import Random
from types import ModuleType
from typing import Any

from kanhu_rules.cards import CardSet, CardsLike
from kanhu_rules.digests import digest
from kanhu_rules.douhu import Deal, Game, View
from kanhu_rules.douhu.moves import parse_move
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.errors import KanhuError, excerpt, traced
from kanhu_rules.files import read_text
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.readings.reading import DIGEST_LENGTH
from kanhu_rules.study.simulating.strategies import (
    competent_player,
    expert_player,
    quick_expert_player,
    random_player,
)

Player = Callable[[View, Random], CardsLike]

#: The players by name, the weakest first.
PLAYERS: Mapping[str, Callable[[View, Random], CardSet]] = FrozenDict(
    {
        "random": random_player,
        "competent": competent_player,
        "quick-expert": quick_expert_player,
        "expert": expert_player,
    }
)


def find_player(player: str | Player) -> Player:
    """The player with this name, or the function that ``FILE.py:FUNCTION`` names.

    A function is returned as it is. A file is run, so name only what you trust.
    """
    if callable(player):
        return player
    if known := PLAYERS.get(text := str(player).strip().lower().replace("_", "-")):
        return known
    if names_file(text):
        return FilePlayer.load(player)
    raise KanhuError(
        "study.unknown-player",
        "there is no player “{text}”; use {names}",
        text=excerpt(player),
        names=", ".join([*PLAYERS, "FILE.py:FUNCTION"]),
    )


def name_of(player: Player) -> str:
    """What results call a player."""
    names = (name for name, known in PLAYERS.items() if known == player)
    return next(names, None) or getattr(player, "__name__", None) or repr(player)


def play_out(deal: Deal, players: Sequence[Player], random: Random, *, reading: Reading) -> Game:
    """Play a deal to its end, with one player for each seat."""
    game = Game(deal, reading=reading)
    while (seat := game.turn) is not None:
        take_turn(game, players[seat], random)
    return game


def take_turn(game: Game, player: Player, random: Random) -> None:
    """Have this player make the next move."""
    move = player(game.view(), random)
    try:
        game.push(move)
    except KanhuError as refusal:
        if isinstance(player, FilePlayer):
            raise player.refused(refusal) from None
        raise


class PlayerError(KanhuError):
    """A fault in a player that was read from a file. The message gives the file and the line."""


def names_file(text: str) -> bool:
    """Whether the text is meant as ``FILE.py:FUNCTION``."""
    return ":" in text or text.lower().endswith(".py")


class FilePlayer:
    """The function ``name`` of this source. Whatever it prints goes to standard error."""

    def __init__(self, source: str, path: str, name: str) -> None:
        self._source, self._path, self._name, self._line = source, path, name, 1
        self.__name__ = f"{excerpt(PurePath(path).name)}:{excerpt(name)}"
        #: The start of the SHA-256 of the file, as for a hypothesis.
        self.digest = digest(source)[:DIGEST_LENGTH]
        module = ModuleType(f"__player_{self.digest}__")
        module.__file__ = path
        # Dataclasses and pickle look a class's module up by name.
        sys.modules[module.__name__] = module
        self._guarded(lambda: exec(compile(source, path, "exec", dont_inherit=True), vars(module)))
        self._function = self._found(vars(module))

    @classmethod
    def load(cls, text: str) -> FilePlayer:
        """The player that ``FILE.py:FUNCTION`` names."""
        path, _, name = text.rpartition(":")
        if not (path and name.isidentifier()):
            raise PlayerError(
                "player.no-function",
                "“{text}” should name a file and a function in it, as in mine.py:greedy",
                text=excerpt(text),
            )
        return cls(read_text(path), path, name)

    def __call__(self, view: View, random: Random) -> CardSet:
        move = self._guarded(lambda: self._function(view, random))
        if isinstance(move, Iterator):  # A generator runs more of the file's code as it is read.
            move = self._guarded(partial(list, move))
        try:
            return parse_move(move, rulebook(view.reading).pack)
        except KanhuError as refusal:
            raise self.refused(refusal) from None
        except TypeError:
            cause = KanhuError(
                "player.not-a-move",
                "{name} must return one of view.legal_moves, not “{text}”",
                name=self._name,
                text=excerpt(repr(move)),
            )
            raise self._fault(self._line, cause) from None

    def refused(self, refusal: KanhuError) -> PlayerError:
        """The error for an illegal move."""
        cause = KanhuError(
            "player.illegal",
            "{name} chose a move that is not in view.legal_moves: {cause}",
            name=self._name,
            cause=refusal,
        )
        return self._fault(self._line, cause)

    def _found(self, names: dict[str, Any]) -> Callable[[View, Random], Any]:
        function = names.get(self._name)
        if not callable(function):
            defined = [name for name, value in names.items() if self._first_line(value)]
            raise PlayerError(
                "player.unknown-function",
                "{path} has no function “{text}”; it defines: {names}",
                path=self._path,
                text=excerpt(self._name),
                names=excerpt(", ".join(defined)) or "—",
            )
        self._line = self._first_line(function) or 1
        try:
            inspect.signature(function).bind("view", "random")
        except (TypeError, ValueError):
            cause = KanhuError(
                "player.arguments",
                "a player takes two arguments; write def {name}(view, random)",
                name=self._name,
            )
            raise self._fault(self._line, cause) from None
        return function  # type: ignore[no-any-return]

    def _first_line(self, function: object) -> int | None:
        code = getattr(function, "__code__", None)
        return code.co_firstlineno if code and code.co_filename == self._path else None

    def _guarded(self, run: Callable[[], Any]) -> Any:
        try:
            with redirect_stdout(sys.stderr):
                return run()
        except (Exception, SystemExit) as error:
            raise self._fault(*traced(error, self._path, self._line)) from error

    def _fault(self, line: int, cause: object) -> PlayerError:
        return PlayerError(
            "in-file", "{path}, line {line}: {cause}", path=self._path, line=line, cause=cause
        )

    def __reduce__(self) -> tuple[Callable[..., FilePlayer], tuple[str, str, str]]:
        return _received, (self._source, self._path, self._name)


# A worker is sent the players with every task, and need run their files only once.
@lru_cache(maxsize=32)
def _received(source: str, path: str, name: str) -> FilePlayer:
    return FilePlayer(source, path, name)
