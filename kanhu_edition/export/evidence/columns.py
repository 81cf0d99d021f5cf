"""What a table of figures needs to be read alone: a label for each id, a share for each count.

A column's name says what it holds, and means the same in every exhibit.
"""

from collections.abc import Mapping

from kanhu_edition.claims.judging import BASES
from kanhu_edition.export.evidence.exhibit import Context
from kanhu_edition.export.tables import Cell, Table
from kanhu_edition.present.odds import odds_label

#: Each share, after the columns of its part and its whole.
_SHARES = {
    ("count", "total"): "share",
    **{(f"{way}_count", f"{way}_total"): f"{way}_share" for way in ("free", "dealt")},
    **{(basis, "answers"): f"{basis}_share" for basis in BASES},
}
#: By column, the parts of the wording that name its ids. An option is named wherever it stands.
_WORDED = {
    **dict.fromkeys(("pattern", "winner_kind", "loser_kind"), ("name",)),
    **dict.fromkeys(("player", "first", "second"), ("cli.player", "evidence.player")),
    "control": ("control",),
    "kind": ("evidence.fixed",),
    "maxim": ("maxim",),
    "policy": ("evidence.layouts",),
    "reading": ("evidence",),
    "setting": ("evidence.maxims",),
}


def completed(context: Context, table: Table) -> Table:
    """The table with those columns after its own, which keep their places."""
    rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
    added: dict[str, list[Cell]] = {
        name: [int(row[part]) / int(row[whole]) for row in rows]
        for (part, whole), name in _SHARES.items()
        if {part, whole} <= {*table.columns}
    }
    for column in table.columns:
        labels: list[Cell] = [_label(context, column, row) for row in rows]
        if any(labels):
            added[f"{column}_label"] = labels
    cells = zip(table.rows, *added.values(), strict=True)
    return Table([*table.columns, *added], [[*row, *more] for row, *more in cells])


def _label(context: Context, column: str, row: Mapping[str, Cell]) -> str:
    """In words, the ids that a cell holds; nothing if it holds none."""
    if not isinstance(cell := row[column], str):
        return ""
    if column == "id":
        return odds_label(cell, context.wording)
    labels = []
    for id in cell.replace(":", " ").split():
        keys = (f"{part}.{id}" for part in _WORDED.get(column, ()))
        if key := next(filter(context.wording.__contains__, keys), None):
            labels.append(context.t(key, readings=row.get("readings_tried")))
        elif context.edition.kinds.get(id) == "option" or id == cell.split()[0] == "edition":
            labels.append(context.option(id).text)
    return "; ".join(labels)
