"""Each option's effect on play, and how far that holds under other readings."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from kanhu_edition.claims.stored.effects import (
    JOBS,
    LEADING,
    MULTIVERSES,
    READINGS,
    SETUPS,
    Setup,
    multiverses,
    ranked,
    sides,
)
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
from kanhu_edition.export.tables import Cell, Provenance, Table
from kanhu_edition.present.outcomes import control_sentence, control_words, needs_note
from kanhu_edition.text.links import option_label
from kanhu_rules.study import Control, Estimate, Multiverse, Variation
from kanhu_rules.study.simulating.trials import simulated_game
from kanhu_rules.wording import Name

_PLOTTED = 16

_ROW_COLUMNS = "option", "players", "player", "deals", "seed"
_CONTROL_COLUMNS = "control", *with_intervals("control_winner_changes", "control_advantage_change")


def effects(context: Context, name: str) -> Exhibit:
    """One game's rival options at one table, the most telling first."""
    setup, found = SETUPS[name], ranked(context.results(name, JOBS[name]))
    controls = {id: sums.as_control(setup.players) for id, sums in found.items()}
    data, shown, sources = [], [], []
    for id, (effect, *_) in found.items():
        control, shift = controls[id], effect.shift(setup.players)
        figures = numbers([effect.winner_changes, effect.result_changes, shift, effect.reversals])
        data.append([*_sample(id, setup, effect.deals), *figures, *_control_cells(control)])
        shares = map(share, (effect.winner_changes, control.winner_changes, effect.reversals))
        shown.append(
            [_heading(context, id, control), *shares, points(shift), points(control.advantage)]
        )
        sources.append(_of_row(context, id, setup, effect.deals, control))
    # Hidden hands are there for comparison, and a second plot of the same options would add little.
    is_main = name == f"effects-{setup.game}"
    plotted = [id for id, sums in found.items() if sums.effect.winner][:_PLOTTED]
    series = (
        [found[id].effect.winner_changes for id in plotted],
        [controls[id].winner_changes for id in plotted],
    )
    measures = with_intervals("winner_changes", "result_changes", "advantage_change", "reversals")
    about = {"game": Name(setup.game), "table": _table(context, setup), "seed": SEED}
    caption = context.t(
        "evidence.effects.caption", options=len(found), points=_points(setup), **about
    )
    return Exhibit(
        caption + context.t("evidence.effects.plotted", shown=len(plotted)) * is_main,
        Table([*_ROW_COLUMNS, *measures, *_CONTROL_COLUMNS], data),
        context.columns(
            "option", "winner", "control", "reversed", f"shift-{setup.game}", "control"
        ),
        shown,
        context.source(
            _of_all(context, found, [setup]), sources, _of_all(context, plotted, [setup])
        ),
        _plot(context, setup, plotted, series, ("option", "control")) if is_main else None,
        numeric=range(1, 6),
        folded=True,
        keys=list(found),
    )


def multiverse(context: Context) -> Exhibit:
    """The leading options of 看虎 over readings sampled from the faithful ones."""
    found = {
        setup: multiverses(context.results(name, JOBS[name], [READINGS, *LEADING]))
        for name, setup in MULTIVERSES.items()
    }
    best, hidden = found.values()
    ids = sorted(LEADING, key=lambda id: -best[id].winner_changes.mean.value)
    ours = ranked(context.results("effects-douhu", JOBS["effects-douhu"], ids))
    edition = {id: ours[id].effect.winner_changes for id in ids}
    rows = [(id, setup, found[setup][id]) for id in ids for setup in found]
    columns = [*_varying_columns("winner_changes"), *_varying_columns("advantage_change")]
    counts = {each.readings for each in best.values()}
    between = context.t("evidence.multiverse.range", least=min(counts), most=max(counts))
    setup = MULTIVERSES["multiverse"]
    caption = context.t(
        "evidence.multiverse.caption",
        readings=between if len(counts) > 1 else max(counts),
        seed=SEED,
    )
    winners = [best[id].winner_changes for id in ids]
    series = (
        [each.mean for each in winners],
        [*edition.values()],
        [best[id].control.winner_changes for id in ids],
    )
    plot = _plot(context, setup, ids, series, ("sampled", "edition", "sampled-control"))
    bands = [
        (100 * max(w.mean.value - w.spread.value, 0), 100 * (w.mean.value + w.spread.value))
        for w in winners
    ]
    return Exhibit(
        caption,
        Table([*_ROW_COLUMNS, "sampled", *columns, *_CONTROL_COLUMNS], [_data(*r) for r in rows]),
        context.columns(
            "option",
            "edition",
            "sampled",
            "control",
            "spread",
            "depends",
            "shift-hidden",
            "control",
        ),
        [_shown(context, id, edition[id], best[id], hidden[id]) for id in ids],
        context.source(
            _of_all(context, ids, list(found)),
            [_of_row(context, id, setup, each.deals, each.control) for id, setup, each in rows],
        ),
        replace(
            plot,
            dots=True,
            intervals=plot.intervals[:1],
            bands=bands,
            legend=[*plot.legend, context.t("evidence.effects.band")],
        ),
        numeric=(1, 2, 3, 4, 6, 7),
        keys=ids,
    )


def _shown(
    context: Context, id: str, edition: Estimate, best: Multiverse, hidden: Multiverse
) -> list[ShownCell]:
    winner = best.winner_changes
    depends = [
        CellLine(
            each.setting,
            context.t(
                "evidence.multiverse.with",
                taking=f"{each.taking.value:.1%}",
                otherwise=f"{each.otherwise.value:.1%}",
            ),
            each.setting,
        )
        for each in winner.dependences
    ]
    left = context.t("evidence.multiverse.left", spread=f"{winner.unexplained.value:.1%}")
    return [
        _heading(context, id, best.control),
        *map(share, (edition, winner.mean, best.control.winner_changes, winner.spread)),
        (*depends, CellLine(left)) if depends else "–",
        *map(points, (hidden.advantage.mean, hidden.control.advantage)),
    ]


def _varying_columns(name: str) -> list[str]:
    estimates = with_intervals(name, f"{name}_spread", f"{name}_unexplained")
    return [*estimates, f"{name}_depends_on"]


def _varying_cells(figure: Variation | None) -> list[Cell]:
    if figure is None:
        return [*numbers([None] * 3), ""]
    depends = (
        f"{d.setting}: {d.taking.value:.4f}, otherwise {d.otherwise.value:.4f}"
        for d in figure.dependences
    )
    return [*numbers([figure.mean, figure.spread, figure.unexplained]), "; ".join(depends)]


def _data(id: str, setup: Setup, found: Multiverse) -> list[Cell]:
    # Best play was solved only so far as to tell the winner.
    has_margin = setup.player != "best"
    figures = found.winner_changes, found.advantage if has_margin else None
    cells = [cell for figure in figures for cell in _varying_cells(figure)]
    control = _control_cells(found.control, has_margin=has_margin)
    return [*_sample(id, setup, found.deals), found.readings, *cells, *control]


def _sample(id: str, setup: Setup, deals: int) -> list[Cell]:
    return [id, setup.players, setup.player, deals, SEED]


def _control_cells(control: Control, *, has_margin: bool = True) -> list[Cell]:
    figures = control.winner_changes, control.advantage if has_margin else None
    return [" ".join(control.disturbances), *numbers(figures)]


def _heading(context: Context, id: str, control: Control) -> ShownCell:
    """The option, and what its control does to the cards."""
    if not control.disturbances:
        return (context.option(id),)
    ways = control_words(control.disturbances, context.wording)
    return context.option(id), CellLine("", context.t("evidence.effects.controlled", ways=ways))


def _plot(
    context: Context,
    setup: Setup,
    ids: Sequence[str],
    series: Sequence[Sequence[Estimate]],
    legend: Sequence[str],
) -> Rows:
    return Rows(
        title=context.game(setup.game),
        labels=[option_label(context.edition, id, context.lang) for id in ids],
        series=[[100 * each.value for each in shares] for shares in series],
        intervals=[[(100 * each.low, 100 * each.high) for each in shares] for shares in series],
        axis=context.t("evidence.effects.axis"),
        legend=[context.t(f"evidence.effects.{key}") for key in legend],
        remarks=[needs_note(id, context.wording) for id in ids],
    )


def _codes(id: str) -> list[str]:
    return [reading.code for reading in sides(id)]


def _points(setup: Setup) -> str:
    return f"{100 * setup.precision:g}"


def _assumptions(context: Context, setup: Setup) -> list[str]:
    how = ["multiverse" if setup in MULTIVERSES.values() else "one-option"]
    how += ["winner-leads"] * (setup == MULTIVERSES["multiverse"])
    return context.assumed("sampled", *how)


def _of_all(context: Context, ids: Iterable[str], setups: Sequence[Setup]) -> Provenance:
    samples = [
        context.t("provenance.precision", table=_table(context, s), points=_points(s), seed=SEED)
        for s in setups
    ]
    codes = (code for id in ids for code in _codes(id))
    return context.provenance(codes, [*samples, *_assumptions(context, setups[0])])


def _of_row(context: Context, id: str, setup: Setup, deals: int, control: Control) -> Provenance:
    game, players, player, *_ = setup
    if player == "best":
        sample = context.t("provenance.solved", deals=deals, seed=SEED)
    else:
        sample = sample_assumption(players, player, deals, SEED, context.wording)
    is_lucky = player != "best" and simulated_game(game).asks_for_moves
    said = [sample, control_sentence(control.disturbances, is_lucky, context.wording)]
    flags = flag_words(game=game, players=players, player=player, deals=deals, seed=SEED)
    flags += ["--multiverse"] * (setup in MULTIVERSES.values())
    arguments = ["simulate", *_codes(id), *flags]
    return context.provenance(_codes(id), [*said, *_assumptions(context, setup)], arguments)


def _table(context: Context, setup: Setup) -> str:
    hidden = setup.player == "competent" and simulated_game(setup.game).asks_for_moves
    return context.t(
        f"evidence.effects.{'hidden' if hidden else setup.player}", players=setup.players
    )
