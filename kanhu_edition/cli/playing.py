"""A hand of 看虎 in a terminal: ``play`` and ``replay``."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from os.path import lexists
from pathlib import Path
from random import Random, randrange
from typing import TextIO

from kanhu_edition.cache import locked
from kanhu_edition.cli.matches import PLAYER_HELP, player_files
from kanhu_edition.cli.options import (
    add_force,
    add_reading,
    add_table,
    add_time_limit,
    output_of,
    reading_of,
)
from kanhu_edition.cli.report import Report, say, step_line
from kanhu_edition.cli.terminal import complain, progress_bar
from kanhu_edition.export.tables import Cell, Table
from kanhu_edition.present.outcomes import apart_from_doubts, rules_flags
from kanhu_edition.text import Language, load_edition, plain, wording
from kanhu_edition.text.scripts import shown_text
from kanhu_rules import CardSet, InvalidFileError, KanhuError
from kanhu_rules.douhu import Deal, Game, Record, identify
from kanhu_rules.douhu.questions import tricks_grid
from kanhu_rules.files import LARGEST_FILE, fold
from kanhu_rules.outputs import is_same_file, names_folder, write_atomically
from kanhu_rules.study import Expert, ReviewedMove, competent_player, review
from kanhu_rules.study.positions import command_line
from kanhu_rules.study.simulating.players import Player, find_player, take_turn
from kanhu_rules.study.solving.solver import searches_plainly
from kanhu_rules.wording import Name, Seat, localised

_QUIT, _HINT, _AUTO = ("quit", "exit", "q", "退出"), ("hint", "提示"), ("auto", "代打")
_WHY = ("why", "依據", "依据")
_HELP = ("help", "?", "", "說明", "说明")

_UNNAMED = Path("kanhu-hand.json")


def configure_play(parser: ArgumentParser) -> None:
    parser.add_argument("--players", type=int, help="2 (the default) or 3")
    parser.add_argument(
        "--seat",
        type=int,
        help="your seat; 0 leads, unless the reading picks another"
        " (default: 0, or yours in the saved hand)",
    )
    parser.add_argument(
        "--opponent",
        "--player",
        default="competent",
        metavar="PLAYER",
        help=f"who plays the other seats: {PLAYER_HELP} (default: competent)",
    )
    parser.add_argument("--seed", type=int, help="the same seed gives the same deal")
    parser.add_argument("--save", metavar="FILE", help="default: a new kanhu-hand-N.json here")
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved hand")
    add_force(parser)
    add_reading(parser)


def run_play(args: Namespace) -> Report:
    seed = randrange(1_000_000) if args.seed is None else args.seed
    file = _HandFile(args)
    record = Record.load(args.resume) if args.resume else None
    game, opponent = _game(args, record, seed), find_player(args.opponent)
    seat = args.seat
    if seat is None:
        # Where the record does not say, a hand was left at the person's own turn.
        seat = record.people[0] if record and len(record.people) == 1 else (game.turn or 0)
    if not 0 <= seat < len(game.hands):
        raise KanhuError(
            "no-such-seat",
            "there is no seat {seat}; choose one from 0 to {last}",
            seat=seat,
            last=len(game.hands) - 1,
        )
    talk = sys.stderr if args.json else sys.stdout
    session = _Session(game, seat, opponent, Random(seed), args.lang, talk)
    # Saved before every move, so that no way of leaving loses the hand. A resumed file already
    # holds it, and keeps its own reading until a move is made under another.
    is_saved = not file.goes_on
    if is_saved:
        file.save(Record.of(game, [seat]))
    while not game.is_over and session.next_move():
        file.save(Record.of(game, [seat]))
        is_saved = True
        session.explain()
    outcome = "play.saved" if is_saved else "play.unchanged"
    text = [_scores_line(game, args.lang), say(args.lang, outcome, path=file.path)]
    if doubts := apart_from_doubts(game.steps)[1]:
        command = command_line(["replay", str(file.path), *rules_flags(game.reading)])
        text.append(say(args.lang, "play.doubts", count=len(doubts), command=command))
    steps = game.steps if args.json else ()
    return Report(game.to_json(), text, game.reading, steps, extra={"record": str(file.path)})


def _game(args: Namespace, record: Record | None, seed: int) -> Game:
    if record:
        if args.players not in (None, len(record.deal.hands)):
            raise KanhuError(
                "resumed-deal",
                "the saved hand has {players} players; leave out --players",
                players=len(record.deal.hands),
            )
        return record.replay(reading=reading_of(args, default=record.reading.code))
    reading = reading_of(args)
    players = 2 if args.players is None else args.players
    return Game(Deal.random(players, seed=seed, reading=reading), reading=reading)


class _Session:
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
        if game.turn == self._seat:
            return self._ask()
        take_turn(game, self._opponent, self._random)
        seat, move = game.moves[-1]
        self._say("move", seat=Seat(seat), cards=_shown(move, self._lang))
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
            elif word in _WHY:
                self._list_doubts()
            elif word in _HINT:
                self._say("hint", cards=_shown(self._suggestion(), self._lang))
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
            self._say("plays", plays=" / ".join(_shown(move, self._lang) for move in plays))

    def _list_doubts(self) -> None:
        doubts = [step_line(step, self._lang) for step in apart_from_doubts(self._game.steps)[1]]
        self._write("\n".join(doubts) or say(self._lang, "play.no-doubts"))

    def explain(self) -> None:
        """Tell the steps that have not been told. Doubts wait until they are asked for."""
        steps = self._game.steps[self._explained :]
        for step in apart_from_doubts(steps)[0]:
            self._write(step_line(step, self._lang))
            if step.points and step.passage not in self._quoted:
                self._quote(step.passage)
        if steps and not self._game.is_over:
            self._write(_scores_line(self._game, self._lang) + "\n")
        self._explained += len(steps)

    def _quote(self, id: str) -> None:
        """Give the passage behind a reward, the first time that it pays."""
        edition = load_edition()
        passage = edition.passages[id]
        self._write("      " + shown_text(passage, self._lang))
        self._write("      " + plain(passage.translation, self._lang, edition))
        self._quoted.add(id)

    def _say(self, key: str, **values: object) -> None:
        self._write(say(self._lang, f"play.{key}", **values))

    def _write(self, text: str, end: str = "\n") -> None:
        print(text, end=end, file=self._out, flush=True)


class _HandFile:
    """Make one before the resumed hand is read, so that any later change to it is noticed."""

    def __init__(self, args: Namespace) -> None:
        self._lang = args.lang
        name = args.resume if args.save is None else args.save
        self.path = _numbered(_UNNAMED) if name is None else _file(name)
        #: Whether the hand is saved where it was resumed from.
        self.goes_on = bool(args.resume) and is_same_file(self.path, args.resume)
        self._last_seen = None if name is None else _contents(self.path)
        if name is not None:
            inputs = player_files(args.opponent)
            inputs += [args.resume] if args.resume and not self.goes_on else []
            # Any other saved hand holds moves that this one lacks.
            output_of(args, name, lambda _: self.goes_on, *inputs).check()
        self._series = _UNNAMED if name is None else self.path

    def save(self, record: Record) -> None:
        """Save the hand; under a new name, if the file has changed since this game last saw it."""
        content = record.dumps().encode()
        with locked("hands"):
            if _contents(self.path) not in (self._last_seen, None):
                taken, self.path = self.path, _numbered(self._series)
                complain(say(self._lang, "play.parted", taken=taken, path=self.path))
            write_atomically(self.path, content)
        self._last_seen = content


def _file(name: str) -> Path:
    path = Path(name)
    if name == "-" or names_folder(name) or (path.exists() and not path.is_file()):
        raise InvalidFileError(
            "hand-needs-file",
            "the hand is saved after every move, so “{path}” must be a file, "
            "not a folder or standard output",
            path=name,
        )
    return path


def _numbered(path: Path) -> Path:
    return next(p for n in count(1) if not lexists(p := path.with_stem(f"{path.stem}-{n}")))


def _contents(path: Path) -> bytes | None:
    with suppress(OSError), path.open("rb") as file:
        return file.read(LARGEST_FILE)
    return None


def configure_replay(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a hand saved by kanhu play or the explorer")
    parser.add_argument(
        "--review", action="store_true", help="set each move beside best play with open hands"
    )
    add_time_limit(parser, 120, "after this long, leave the earlier moves unreviewed")
    add_reading(parser, default="the one it was played under")
    add_table(parser)


def run_replay(args: Namespace) -> Report:
    record = Record.load(args.file)
    reading = reading_of(args, default=record.reading.code)
    game = record.replay(reading=reading)
    tricks = Table(*tricks_grid(game, wording(args.lang)))
    text: list[str | Table] = [_scores_line(game, args.lang), "", tricks, ""]
    report = Report(game.to_json(), text, reading, game.steps)
    return _with_review(report, game, args) if args.review else report


def _with_review(report: Report, game: Game, args: Namespace) -> Report:
    lang, players = args.lang, len(game.hands)
    if searches_plainly(game.reading):
        complain(say(lang, "solve.plain"))
    with progress_bar(say(lang, "solve.searching")) as progress:
        moves = review(game, time_limit=args.time_limit, progress=progress)
    notes = [
        say(lang, f"solve.aim-{players if players <= 3 else 'many'}"),
        say(lang, "review.hindsight"),
    ]
    if left := sum(move.loss is None for move in moves):
        notes.append(say(lang, "review.unfinished", moves=left, seconds=f"{args.time_limit:g}"))
        complain(notes[-1])
    table = _review_table(moves, lang)
    return replace(
        report,
        result={**game.to_json(), "review": [move.to_json() for move in moves]},
        text=[*report.text, table, "", _losses_line(moves, players, lang), *notes, ""],
        table=table,
        assumptions=notes,
    )


def _review_table(moves: Sequence[ReviewedMove], lang: Language) -> Table:
    rows: list[list[Cell]] = [
        [
            *(number, _shown(Seat(move.seat), lang), _shown(move.move, lang)),
            *(("", "") if move.loss is None else (_shown(move.best, lang), move.loss)),
        ]
        for number, move in enumerate(moves, 1)
    ]
    columns = ("number", "seat", "move", "best", "loss")
    return Table([say(lang, f"review.{column}") for column in columns], rows)


def _losses_line(moves: Sequence[ReviewedMove], players: int, lang: Language) -> str:
    lost = [sum(m.loss or 0 for m in moves if m.seat == seat) for seat in range(players)]
    losses = "  ".join(f"{_shown(Seat(seat), lang)} {loss:g}" for seat, loss in enumerate(lost))
    return say(lang, "review.losses", losses=losses)


def _shown(value: object, lang: Language) -> str:
    """A seat or a move in the reader's language."""
    is_pass = isinstance(value, CardSet) and not value
    return str(localised(Name("pass") if is_pass else value, wording(lang)))


def _scores_line(game: Game, lang: Language) -> str:
    """Each seat's score, and whether it is final."""
    scores = "  ".join(f"{_shown(Seat(seat), lang)} {n}" for seat, n in enumerate(game.scores))
    return say(lang, "hand.final" if game.is_over else "hand.so-far", scores=scores)
