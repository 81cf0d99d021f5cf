"""``kanhu match``: players of 看虎 set against each other."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from kanhu_edition.cli.measures import add_series, signed
from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.players import PLAYER_HELP, file_assumptions, player_label
from kanhu_edition.cli.progress import progress_bar
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.rows import Row, add_rows, deal_cells, rows_file
from kanhu_edition.export.tables import Cell, Table
from kanhu_edition.text import wording
from kanhu_rules import Reading
from kanhu_rules.study import MatchRow, match
from kanhu_rules.study.simulating.players import find_player, name_of


def configure(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Each deal is played once with each player in each seat. "
        "A player of your own is a function(view, random) that returns one of view.legal_moves."
    )
    parser.add_argument("players", nargs="+", metavar="PLAYER", help=f"two or three: {PLAYER_HELP}")
    add_series(parser, deals=100)
    add_rows(parser)
    add_reading(parser)
    add_table(parser)


def run(args: Namespace) -> Report:
    reading, lang = reading_of(args), args.lang
    players = [find_player(text) for text in args.players]
    names = [name_of(player) for player in players]
    heading = say(lang, "match.heading", deals=args.deals, seed=args.seed, players=len(players))
    meaning = say(lang, "match.meaning")
    assumptions = [heading, meaning, *file_assumptions(players, lang)]
    assumptions.append(wording(lang)["provenance.sampled"])
    with (
        rows_file(args, args.players, [reading], assumptions) as write,
        progress_bar(say(lang, "compare.playing")) as progress,
    ):
        result = match(
            *players,
            reading=reading,
            deals=args.deals,
            seed=args.seed,
            workers=args.workers,
            progress=progress,
            each_deal=write and (lambda row: write(_cells(row, names, reading, args.seed))),
        )
    margins = list(zip((player_label(name, lang) for name in names), result.margins, strict=True))
    player, margin = say(lang, "measure.column-player"), say(lang, "match.margin")
    ends = [say(lang, f"measure.column-{end}") for end in ("low", "high")]
    shown = Table([player, margin], [[label, signed(each)] for label, each in margins])
    rows: list[list[Cell]] = [[label, *each.to_json().values()] for label, each in margins]
    return Report(
        result.to_json(),
        [heading, "", shown, "", meaning, say(lang, "measure.caution")],
        reading,
        table=Table([player, margin, *ends], rows),
        assumptions=assumptions,
    )


def _cells(row: MatchRow, names: Sequence[str], reading: Reading, seed: int) -> Row:
    cells = {"deal": row.number, "seed": seed, "reading": reading.code, **deal_cells(row.deal)}
    for player, (name, margin) in enumerate(zip(names, row.margins, strict=True)):
        cells |= {f"player_{player}": name, f"margin_{player}": round(margin, 6)}
        for seat in range(len(names)):
            cells[f"score_{player}_seat_{seat}"] = row.scores[seat - player][player]
    return cells
