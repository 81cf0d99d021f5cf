"""Exact odds of the three games."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from kanhu_edition.claims.stored.figures import PATTERN_COLUMNS
from kanhu_edition.export.evidence.exhibit import CellLine, Context, Exhibit, ShownCell
from kanhu_edition.export.evidence.plots import Rows
from kanhu_edition.export.tables import Provenance, Table
from kanhu_edition.present.odds import chance, odds_assumptions, odds_label
from kanhu_rules import CRUXES, Reading
from kanhu_rules.douhu.deal import HAND_SIZES
from kanhu_rules.study import Odds, odds


class _Column(NamedTuple):
    heading: str
    counts: Sequence[Odds]
    reading: Reading
    #: The cards in a hand, and the flags that ask ``kanhu odds`` for so many.
    size: int
    flags: Sequence[str] = ()


def douhu(context: Context) -> Exhibit:
    """What a dealt hand holds, for two players and for three."""
    reading = Reading.named("edition")
    columns = [
        _Column(
            context.t("evidence.odds.players", players=players, size=size),
            _douhu_odds(players, reading),
            reading,
            size,
            ("--players", str(players)),
        )
        for players, size in HAND_SIZES.items()
    ]
    plotted = ("shun-3", "bao", "any-set", "shun-4", "shun-5", "xiong")
    return _exhibit(context, "douhu", columns, plotted, len(columns))


@cache
def _douhu_odds(players: int, reading: Reading) -> Sequence[Odds]:
    return odds("douhu", reading=reading, players=players, further=True)


def chewu(context: Context) -> Exhibit:
    """The patterns, in both packs and both forms."""
    found = context.figures("patterns")["edition"]
    columns = [
        _Column(
            context.t(f"evidence.odds.{name}"),
            [Odds(*row) for row in found[name]],
            Reading.parse(code),
            size,
            ("--cards", str(size)),
        )
        for name, (code, size) in PATTERN_COLUMNS.items()
    ]
    return _exhibit(context, "chewu", columns, (), 0)


def chesan(context: Context) -> Exhibit:
    """The counts of three cards, under each value of the flowers."""
    readings = {option: Reading({"flower": option}) for option in CRUXES["flower"].options}
    columns = [
        _Column(context.t(f"evidence.odds.flower-{option}"), odds("chesan", reading=r), r, 3)
        for option, r in readings.items()
    ]
    return _exhibit(context, "chesan", columns, "9876543210", 1)


def _exhibit(
    context: Context, game: str, columns: Sequence[_Column], plotted: Sequence[str], series: int
) -> Exhibit:
    """The plot has the rows ``plotted`` of the first ``series`` columns."""
    by_id: list[Mapping[str, Odds]] = [{row.id: row for row in c.counts} for c in columns]
    data = Table(
        ["id", "setting", "count", "total"],
        [[row.id, c.heading, row.count, row.total] for c in columns for row in c.counts],
    )
    headings = [*context.columns("what"), *(column.heading for column in columns)]
    shown: list[list[ShownCell]] = [
        [odds_label(id, context.wording), *(_cell(rows[id]) for rows in by_id)] for id in by_id[0]
    ]
    plot = Rows(
        title=context.game(game),
        labels=[odds_label(id, context.wording) for id in plotted],
        series=[[100 * rows[id].share for id in plotted] for rows in by_id[:series]],
        axis=context.t("evidence.odds.axis"),
        legend=headings[1 : series + 1],
    )
    source = context.source(
        _provenance(context, game, columns),
        [
            _provenance(context, game, [c], ["odds", game, *c.flags, "--reading", c.reading.code])
            for c in columns
            for _ in c.counts
        ],
        _provenance(context, game, columns[:series]),
    )
    return Exhibit(
        context.t(f"evidence.odds.caption-{game}"),
        data,
        headings,
        shown,
        source,
        plot if plotted else None,
        range(1, len(headings)),
        folded=bool(plotted),
    )


def _provenance(
    context: Context, game: str, columns: Sequence[_Column], arguments: Sequence[str] = ()
) -> Provenance:
    assumed = [odds_assumptions(game, c.reading, c.size, context.wording) for c in columns]
    if len(columns) > 1:
        space = context.t("outcome.space")
        assumed = [
            [context.t("provenance.column", heading=c.heading, assumptions=space.join(sentences))]
            for c, sentences in zip(columns, assumed, strict=True)
        ]
    codes = (column.reading.code for column in columns)
    return context.provenance(codes, (each for some in assumed for each in some), arguments)


def _cell(row: Odds) -> ShownCell:
    return (CellLine(chance(row.share), f"{row.count:,} / {row.total:,}"),)
