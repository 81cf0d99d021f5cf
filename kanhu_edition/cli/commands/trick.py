"""``kanhu trick``: judge and score one trick of 看虎."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.cli.inference import add_every_reading
from kanhu_edition.cli.options import add_reading, reading_of
from kanhu_edition.cli.positions import report_on
from kanhu_edition.cli.report import Report
from kanhu_rules import CRUXES, IllegalPlayError, Reading
from kanhu_rules.games import GAMES
from kanhu_rules.study import Position


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("plays", nargs="+", metavar="PLAY", help="each player's cards, in order")
    add_reading(parser)
    add_every_reading(parser)


def position(args: Namespace) -> Position:
    return Position("trick", args.plays)


def run(args: Namespace) -> Report:
    asked, reading = position(args), reading_of(args)
    try:
        return report_on(asked, reading, args)
    except IllegalPlayError as error:
        if error.key != "no-play" or not (options := _options_allowing(asked, reading)):
            raise
        raise IllegalPlayError(
            "allowed-elsewhere",
            "{cause}. It is a play with {flags}",
            cause=error,
            flags=" | ".join(f"--set {option}" for option in options),
        ) from None


def _options_allowing(asked: Position, reading: Reading) -> list[str]:
    cruxes = map(CRUXES.__getitem__, GAMES["douhu"].cruxes)
    options = (f"{crux.id}={option}" for crux in cruxes for option in crux.options)
    outcomes = {option: asked.evaluate(reading.with_options(option)) for option in options}
    return [option for option, each in outcomes.items() if not (each.refusal or each.unapplied)]
