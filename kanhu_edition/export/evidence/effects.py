"""Which cruxes matter most: each rival option's measured effect on play."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from kanhu_edition.claims.stored.effects import JOBS, NOISE, SETUPS, Effect, Setup, ranked, sides
from kanhu_edition.claims.stored.figures import sample_assumption
from kanhu_edition.claims.stored.jobs import SEED
from kanhu_edition.export.evidence.exhibit import (
    CellLine,
    Context,
    Exhibit,
    ShownCell,
    flag_words,
    numbers,
    points,
    share,
    with_intervals,
)
from kanhu_edition.export.evidence.plots import Rows
from kanhu_edition.export.tables import Provenance, Table
from kanhu_edition.present.outcomes import needs_note
from kanhu_edition.text.links import option_label
from kanhu_rules.wording import Name

_PLOTTED = 16

#: Each table's effects, by option.
_Found = Mapping[Setup, Mapping[str, Effect]]


def effects(context: Context, game: str) -> Exhibit:
    """One game's rival options, the most telling first."""
    found = {
        setup: {
            id: Effect.of(setup, row)
            for id, row in context.results(setup.name, JOBS[setup.name]).items()
        }
        for setup in SETUPS[game]
    }
    main = found[SETUPS[game][0]]
    ids = ranked(main)
    plotted = [id for id in ids[:_PLOTTED] if main[id].winner_changes.value]
    keys = [*ids, NOISE] if any(NOISE in each for each in found.values()) else ids
    data, sources = [], []
    for id, setup in product(keys, found):
        if id in found[setup]:
            deals, *estimates = found[setup][id]
            data.append([id, setup.players, setup.player, deals, SEED, *numbers(estimates)])
            sources.append(_of_row(context, game, id, setup, deals))
    measures = with_intervals("winner_changes", "result_changes", "advantage_change")
    table = Table(["option", "players", "player", "deals", "seed", *measures], data)
    counts = {"shown": len(plotted), "options": len(ids), "deals": f"{main[ids[0]].deals:,}"}
    caption = context.t(f"evidence.effects.caption-{game}", game=Name(game), seed=SEED, **counts)
    source = context.source(
        _of_all(context, ids, SETUPS[game]), sources, _of_all(context, plotted, SETUPS[game][:2])
    )
    headings, rows = _headings(context, game), [_row(context, found, id) for id in keys]
    plot, figures = _plot(context, found, plotted), range(1, len(headings))
    return Exhibit(caption, table, headings, rows, source, plot, figures, folded=True, keys=keys)


def _headings(context: Context, game: str) -> list[str]:
    winners = [
        context.t("evidence.effects.other", table=_table(context, setup)) for setup in SETUPS[game]
    ]
    if len(winners) == 1:
        return context.columns("option", "winner", "result", f"advantage-{game}")
    return [*context.columns("option"), *winners, *context.columns("result-hidden", "lead-hidden")]


def _row(context: Context, found: _Found, id: str) -> list[ShownCell]:
    """The winner at each table; and the rest at the first table at which it is known."""
    each = [effects.get(id) for effects in found.values()]
    whole = next(effect for effect in each if effect and effect.result_changes)
    return [
        (CellLine(context.t("evidence.effects.noise")) if id == NOISE else context.option(id),),
        *(share(effect.winner_changes if effect else None) for effect in each),
        share(whole.result_changes),
        points(whole.advantage),
    ]


def _plot(context: Context, found: _Found, ids: Sequence[str]) -> Rows:
    setups = list(found)[:2]
    shares = [[found[setup][id].winner_changes for id in ids] for setup in setups]
    noise = found[setups[-1]].get(NOISE)
    floor = 100 * noise.winner_changes.value if noise else 0
    return Rows(
        labels=[option_label(context.edition, id, context.lang) for id in ids],
        series=[[100 * each.value for each in series] for series in shares],
        intervals=[[(100 * each.low, 100 * each.high) for each in series] for series in shares],
        axis=context.t("evidence.effects.axis"),
        legend=[_table(context, setup) for setup in setups] if noise else (),
        remarks=[needs_note(id, context.wording) for id in ids],
        floor=(floor, context.t("evidence.effects.floor", share=f"{floor:.1f}%"))
        if noise
        else None,
    )


def _codes(id: str) -> list[str]:
    return [reading.code for reading in sides(id)]


def _assumptions(context: Context, samples: Iterable[str], setup: Setup) -> list[str]:
    sampled = [context.t("provenance.sampled")] if setup.precision else []
    return [*samples, *sampled, context.t("provenance.one-option")]


def _of_all(context: Context, ids: Iterable[str], setups: Sequence[Setup]) -> Provenance:
    samples = [
        context.t(
            "provenance.precision" if setup.precision else "provenance.every-deal",
            table=_table(context, setup),
            points=f"{100 * setup.precision:g}",
            seed=SEED,
        )
        for setup in setups
    ]
    codes = (code for id in ids for code in _codes(id))
    return context.provenance(codes, _assumptions(context, samples, setups[0]))


def _of_row(context: Context, game: str, id: str, setup: Setup, deals: int) -> Provenance:
    if not setup.precision:
        return _of_all(context, [id], [setup])
    flags: dict[str, object]
    if setup.player == "best":
        command, flags = "compare", {"deals": 0, "solved": deals}
        samples = [context.t("provenance.solved", deals=deals, seed=SEED)]
    else:
        command = "simulate"
        flags = {"game": game, "players": setup.players, "player": setup.player, "deals": deals}
        samples = [sample_assumption(setup.players, setup.player, deals, SEED, context.wording)]
    arguments = [command, *_codes(id), *flag_words(**flags, seed=SEED)]
    if id == NOISE:
        samples, arguments = [*samples, context.t("provenance.noise")], []
    return context.provenance(_codes(id), _assumptions(context, samples, setup), arguments)


def _table(context: Context, setup: Setup) -> str:
    hidden = setup.player == "competent" and setup in SETUPS["douhu"]
    return context.t(
        f"evidence.effects.{'hidden' if hidden else setup.player}", players=setup.players
    )
