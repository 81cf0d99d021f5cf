"""``kanhu play``: a hand of 看虎 against the computer."""

import sys
from argparse import ArgumentParser, Namespace
from random import Random, randrange

from kanhu_edition.cli.hand_file import HandFile
from kanhu_edition.cli.hands import scores_line
from kanhu_edition.cli.options import add_force, add_reading, reading_of
from kanhu_edition.cli.players import PLAYER_HELP
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.table_talk import Session
from kanhu_rules import KanhuError
from kanhu_rules.douhu import Deal, Game, Record
from kanhu_rules.study.simulating.players import find_player


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--players", type=int, help="2 (the default) or 3")
    parser.add_argument(
        "--seat", type=int, help="your seat; 0 leads (default: 0, or yours in the saved hand)"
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


def run(args: Namespace) -> Report:
    seed = randrange(1_000_000) if args.seed is None else args.seed
    file = HandFile(args)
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
    session = Session(game, seat, opponent, Random(seed), args.lang, talk)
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
    text = [scores_line(game, args.lang), say(args.lang, outcome, path=file.path)]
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
    return Game(
        Deal.random(2 if args.players is None else args.players, seed=seed, reading=reading),
        reading=reading,
    )
