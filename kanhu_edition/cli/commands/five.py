"""``kanhu five``: the patterns and layouts of a hand of 扯五章."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from kanhu_edition.cli.inference import add_every_reading
from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.positions import Details, report_on
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Table
from kanhu_edition.present.outcomes import pattern_names
from kanhu_edition.text import wording
from kanhu_edition.text.model import Language
from kanhu_rules.chezhang import Five, Layout
from kanhu_rules.study import Position

_SHOWN = 5


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARDS", help="five cards, or six for the old form"
    )
    parser.add_argument("--all", action="store_true", help="list every layout, not just the best")
    add_reading(parser)
    add_every_reading(parser)
    add_table(parser)


def position(args: Namespace) -> Position:
    return Position("five", args.cards)


def run(args: Namespace) -> Report:
    return report_on(position(args), reading_of(args), args, _details)


def _details(hand: Five, args: Namespace) -> Details:
    shown = hand.layouts if args.all else hand.layouts[:_SHOWN]
    text: list[str | Table] = [_table(shown, args.lang)]
    if len(shown) < len(hand.layouts):
        text.append(say(args.lang, "five.more", shown=len(shown), count=len(hand.layouts)))
    return Details(after=text, table=_table(hand.layouts, args.lang))


def _table(layouts: Sequence[Layout], lang: Language) -> Table:
    markets = [
        say(lang, "five.market", place=place) for place, _ in enumerate(layouts[0].markets, 1)
    ]
    return Table(
        [say(lang, "five.layout"), *markets, say(lang, "five.paid"), say(lang, "five.stake")],
        [
            [
                layout.localised(wording(lang)),
                *(market.points for market in layout.markets),
                pattern_names((prize.pattern for prize in layout.prizes), wording(lang)),
                layout.stake,
            ]
            for layout in layouts
        ],
    )
