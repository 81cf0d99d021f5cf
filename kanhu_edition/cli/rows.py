"""``--rows``: a CSV file with one row for each deal, written as the deals are played."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields

from kanhu_edition.cli.options import add_force, output_of
from kanhu_edition.cli.players import player_files
from kanhu_edition.cli.provenance import provenance_of
from kanhu_edition.export.tables import Cell, Provenance, Table
from kanhu_rules import Card, KanhuError, Reading
from kanhu_rules.douhu import Deal
from kanhu_rules.outputs import marked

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


def deal_cells(deal: Deal | Sequence[Sequence[Card]]) -> Row:
    """The cards, as ``solve`` or ``settle`` takes them."""
    hands: Sequence[Iterable[Card]] = deal.hands if isinstance(deal, Deal) else deal
    cells = {f"hand_{seat}": " ".join(map(str, hand)) for seat, hand in enumerate(hands)}
    if isinstance(deal, Deal):
        cells |= {"aside": str(deal.aside), "vanguard": str(deal.vanguard or "")}
    return cells
