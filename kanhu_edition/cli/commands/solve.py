"""``kanhu solve``: the best play of 看虎 with open hands."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.cli.hands import moves_table
from kanhu_edition.cli.inference import add_every_reading
from kanhu_edition.cli.options import add_reading, add_table, reading_of, seconds
from kanhu_edition.cli.positions import Details, report_on
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.streams import complain
from kanhu_edition.present.outcomes import conventions
from kanhu_edition.text import wording
from kanhu_rules.study import Position, Solution
from kanhu_rules.study.solving.solver import searches_plainly

_TIME_LIMIT = 60


def configure(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Two players each maximise their own score less the other's. Three each maximise their "
        "own score less the mean of the other two, and nobody forms an alliance; between equal "
        "moves they prefer their own higher score, then the next player's lower one."
    )
    parser.add_argument("hands", nargs="+", metavar="HAND", help="two or three; the first leads")
    parser.add_argument("--vanguard", metavar="CARD", help="the card that must be led first")
    parser.add_argument("--aside", metavar="CARDS", help="the undealt cards")
    parser.add_argument(
        "--time-limit",
        type=seconds,
        default=_TIME_LIMIT,
        metavar="SECONDS",
        help=f"give up after this long (default: {_TIME_LIMIT})",
    )
    add_reading(parser)
    add_every_reading(parser)
    add_table(parser)


def position(args: Namespace) -> Position:
    return Position("solve", args.hands, vanguard=args.vanguard, aside=args.aside)


def run(args: Namespace) -> Report:
    reading = reading_of(args)
    if not args.every_reading and searches_plainly(reading):
        complain(say(args.lang, "solve.plain"))
    return report_on(position(args), reading, args, _details)


def _details(solution: Solution, args: Namespace) -> Details:
    aims = conventions([solution], wording(args.lang)) or [say(args.lang, "solve.aim-2")]
    return Details(after=[*aims, "", moves_table(solution.game(), args.lang), ""], assumptions=aims)
