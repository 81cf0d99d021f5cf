"""``kanhu match``; and the players and the ``--rows`` that other commands share with it."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields

from kanhu_edition.cli.options import (
    add_force,
    add_reading,
    add_series,
    add_table,
    output_of,
    reading_of,
    series_of,
)
from kanhu_edition.cli.report import Report, provenance_of, say
from kanhu_edition.cli.terminal import progress_bar
from kanhu_edition.export.tables import Cell, Provenance, Table
from kanhu_edition.present.outcomes import signed
from kanhu_edition.text import Language, wording
from kanhu_rules import Card, KanhuError, Reading
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.outputs import marked
from kanhu_rules.study import PLAYERS, MatchRow, match
from kanhu_rules.study.simulating.players import FilePlayer, Player, find_player, name_of

PLAYER_HELP = f"{', '.join(PLAYERS)}, or FILE.py:FUNCTION, which runs that file"

#: A row's cells by column. The columns are ids, and the same in every language.
Row = Mapping[str, Cell]

# A table to which a reader has added a column is theirs.
_COLUMN = "|".join(
    [
        r"aside|vanguard|(hand|player|margin|score|first|second)_\w+|(winner|result)_changes",
        *(field.name for field in fields(Provenance)),
    ]
)
_HEADING = rf"deal,seed,(reading|player),hand_0(,({_COLUMN}))+\n"


def configure_match(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Each deal is played once with each player in each seat. "
        "A player of your own is a function(view, random) that returns one of view.legal_moves."
    )
    parser.add_argument("players", nargs="+", metavar="PLAYER", help=f"two or three: {PLAYER_HELP}")
    add_series(parser, deals=100)
    add_rows(parser)
    add_reading(parser)
    add_table(parser)


def run_match(args: Namespace) -> Report:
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
            progress=progress,
            each_deal=write and (lambda row: write(_match_cells(row, names, reading, args.seed))),
            **series_of(args),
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


def _match_cells(row: MatchRow, names: Sequence[str], reading: Reading, seed: int) -> Row:
    cells = {
        "deal": row.number,
        "seed": seed,
        "reading": reading.code,
        **deal_cells(row.deal, reading),
    }
    for player, (name, margin) in enumerate(zip(names, row.margins, strict=True)):
        cells |= {f"player_{player}": name, f"margin_{player}": round(margin, 6)}
        for seat in range(len(names)):
            cells[f"score_{player}_seat_{seat}"] = row.scores[seat - player][player]
    return cells


def player_label(name: str, lang: Language) -> str:
    """A player's name in the reader's language. One from a file keeps its own."""
    return say(lang, f"player.{name}") if name in PLAYERS else name


def player_files(*names: str) -> list[str]:
    """The file of each player that is named as ``FILE.py:FUNCTION``."""
    return [name.rpartition(":")[0] for name in names if ":" in name]


def file_assumptions(players: Sequence[Player], lang: Language) -> list[str]:
    """Which version of its file each of a reader's players came from."""
    return [
        say(lang, "match.file", player=player.__name__, digest=player.digest)
        for player in players
        if isinstance(player, FilePlayer)
    ]


def add_rows(parser: ArgumentParser) -> None:
    """The flag that :func:`rows_file` reads."""
    parser.add_argument("--rows", metavar="FILE", help="also write one CSV row for each deal")
    add_force(parser)


@contextmanager
def rows_file(
    args: Namespace, players: Sequence[str], readings: Sequence[Reading], assumptions: Sequence[str]
) -> Iterator[Callable[[Row], None] | None]:
    """A function that writes a row, if rows are wanted. A run that fails changes no file."""
    if args.rows is None:
        yield None
        return
    if args.rows == "-":
        raise KanhuError(
            "rows-need-file", "the summary goes to standard output, so --rows must name a file"
        )
    source: Row = {}
    if args.provenance:
        cells = provenance_of(args, readings, assumptions).cells()
        source = {field.name: cell for field, cell in zip(fields(Provenance), cells, strict=True)}
    is_first = True

    def write(row: Row) -> None:
        nonlocal is_first
        row = {**row, **source}
        head, _, line = Table(list(row), [list(row.values())]).to_csv().partition("\n")
        file.write((f"{head}\n{line}" if is_first else line).encode())
        is_first = False

    with output_of(args, args.rows, marked(_HEADING), *player_files(*players)).open() as file:
        yield write


def deal_cells(deal: Deal | Sequence[Sequence[Card]], *readings: Reading) -> Row:
    """The cards, as ``solve`` or ``settle`` takes them under these readings."""
    hands: Sequence[Iterable[Card]] = deal.hands if isinstance(deal, Deal) else deal
    cells = {f"hand_{seat}": " ".join(map(str, hand)) for seat, hand in enumerate(hands)}
    if isinstance(deal, Deal):
        camp = deal.camp_order if any(rulebook(r).minds_order for r in readings) else deal.aside
        cells |= {"aside": " ".join(map(str, camp)), "vanguard": str(deal.vanguard or "")}
    return cells
