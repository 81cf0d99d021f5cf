"""The conversation of ``kanhu play``: prompts, the computer's moves, and explanations."""

import sys
from random import Random
from typing import TextIO

from kanhu_edition.cli.hands import in_pans_words, scores_line, shown
from kanhu_edition.cli.report import say
from kanhu_edition.text import wording
from kanhu_edition.text.model import Language
from kanhu_rules import CardSet, KanhuError
from kanhu_rules.douhu import Game, identify
from kanhu_rules.files import fold
from kanhu_rules.study import Expert, competent_player
from kanhu_rules.study.simulating.players import Player, take_turn
from kanhu_rules.wording import Seat

_QUIT, _HINT, _AUTO = ("quit", "exit", "q", "退出"), ("hint", "提示"), ("auto", "代打")
_HELP = ("help", "?", "", "說明", "说明")


class Session:
    """One person at the table, with the computer in the other seats."""

    def __init__(
        self, game: Game, seat: int, opponent: Player, random: Random, lang: Language, out: TextIO
    ) -> None:
        self._game, self._seat, self._random, self._lang, self._out = game, seat, random, lang, out
        self._opponent = opponent
        # Hints are as good as the opponent, and never worse than competent.
        self._adviser = opponent if isinstance(opponent, Expert) else competent_player
        self._explained = 0
        self._quoted: set[str] = set()

    def next_move(self) -> bool:
        """Have the player in turn move. False if the person has left."""
        game = self._game
        if not self._explained:
            self._say("welcome", seat=Seat(self._seat), reading=game.reading.code)
            self._say("help")
            self.explain()
        if game.turn != self._seat:
            take_turn(game, self._opponent, self._random)
            seat, move = game.moves[-1]
            self._say("move", seat=Seat(seat), cards=shown(move, self._lang))
        elif not self._ask():
            return False
        return True

    def _ask(self) -> bool:
        self._say("hand", cards=self._game.view().hand)
        while True:
            self._prompt()
            line = sys.stdin.readline() if sys.stdin else ""
            word = fold(line).strip().casefold()
            if not line or word in _QUIT:
                self._write("")
                return False
            if word in _HELP:
                self._list_plays()
            elif word in _HINT:
                self._say("hint", cards=shown(self._suggestion(), self._lang))
            elif self._tried(self._suggestion() if word in _AUTO else line.strip()):
                return True

    def _prompt(self) -> None:
        best = self._game.view().best
        key, values = ("lead", {}) if best is None else ("answer", {"cards": best[1]})
        self._write(say(self._lang, f"play.{key}", **values) + " ", end="")

    def _tried(self, move: CardSet | str) -> bool:
        try:
            self._game.push(move)
        except KanhuError as error:
            self._write(error.render(wording(self._lang)))
            return False
        return True

    def _suggestion(self) -> CardSet:
        # A generator of its own, so that asking does not change how the opponents play.
        return self._adviser(self._game.view(), Random(0))

    def _list_plays(self) -> None:
        game = self._game
        plays = [m for m in game.legal_moves if not m or identify(m, reading=game.reading)]
        self._say("help")
        if plays:
            self._say("plays", plays=" / ".join(shown(move, self._lang) for move in plays))

    def explain(self) -> None:
        """Tell the steps that have not been told."""
        steps = self._game.steps[self._explained :]
        for line in in_pans_words(steps, self._lang, self._quoted):
            self._write(line)
        if steps and not self._game.is_over:
            self._write(scores_line(self._game, self._lang) + "\n")
        self._explained += len(steps)

    def _say(self, key: str, **values: object) -> None:
        self._write(say(self._lang, f"play.{key}", **values))

    def _write(self, text: str, end: str = "\n") -> None:
        print(text, end=end, file=self._out, flush=True)
