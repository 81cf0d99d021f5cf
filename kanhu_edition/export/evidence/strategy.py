"""What good play is worth: Pan's maxims, skill against luck, and the choice of a layout."""

from collections.abc import Mapping, Sequence
from math import inf

from kanhu_edition.claims.stored.jobs import SEED
from kanhu_edition.claims.stored.maxims import JOB, ROWS, Setting, maxim_assumptions
from kanhu_edition.claims.stored.skill import JOBS
from kanhu_edition.export.evidence.exhibit import (
    CellLine,
    Context,
    Exhibit,
    ShownCell,
    Source,
    code_of,
    flag_words,
    numbers,
    points,
    share,
    with_intervals,
)
from kanhu_edition.export.evidence.plots import Rows
from kanhu_edition.export.tables import Cell, Provenance, Table
from kanhu_rules import Reading
from kanhu_rules.study import MAXIMS, Estimate, MaximResult
from kanhu_rules.study.simulating.estimates import Skill, mean

_Found = Mapping[str, MaximResult]

_MEASURES = ("decisive", "followed", "never", "always")


def maxims(context: Context) -> Exhibit:
    """Every maxim under the edition's reading, with full hands."""
    found = _measured(context, [f"{maxim}/edition" for maxim in MAXIMS])
    losses = [[each.never for each in found.values()], [each.always for each in found.values()]]
    plot = Rows(
        labels=[" ".join(_named(context, ROWS[id][0])) for id in found],
        series=[[loss.value for loss in series] for series in losses],
        intervals=[[(loss.low, loss.high) for loss in series] for series in losses],
        axis=context.t("evidence.maxims.axis"),
        legend=[context.t(f"evidence.maxims.{way}") for way in ("never", "always")],
        unit="",
    )
    deals = next(iter(found.values())).deals
    return Exhibit(
        context.t("evidence.maxims.caption", deals=f"{deals:,}", seed=SEED),
        _data(found),
        context.columns("maxim", *_MEASURES),
        [[_maxim(context, id), *_cells(each)] for id, each in found.items()],
        _source(context, found),
        plot,
        range(1, 5),
        keys=list(found),
    )


def maxims_by_option(context: Context) -> Exhibit:
    """The maxims on which a rival option bears, under the edition and under that option."""
    rivals = [id for id, (_, setting) in ROWS.items() if "=" in setting.name]
    ids = [id for rival in rivals for id in (f"{ROWS[rival][0]}/edition", rival)]
    return _compared(context, list(dict.fromkeys(ids)), "by-option")


def maxims_in_guide(context: Context) -> Exhibit:
    """Every maxim under the edition and the guide, with short hands."""
    ids = [id for id, (_, setting) in ROWS.items() if setting.cards]
    return _compared(context, sorted(ids, key=lambda id: ROWS[id][1].name), "guide")


def _compared(context: Context, ids: Sequence[str], caption: str) -> Exhibit:
    found = _measured(context, sorted(ids, key=lambda id: list(MAXIMS).index(ROWS[id][0])))
    rows: list[list[ShownCell]] = [
        [_maxim(context, id), (_reading(context, ROWS[id][1]),), *_cells(each)]
        for id, each in found.items()
    ]
    deals = [each.deals for each in found.values()]
    least, most = f"{min(deals):,}", f"{max(deals):,}"
    cards = ROWS[ids[0]][1].cards
    return Exhibit(
        context.t(f"evidence.maxims.{caption}", least=least, most=most, cards=cards),
        _data(found),
        context.columns("maxim", "reading", *_MEASURES),
        rows,
        _source(context, found),
        numeric=range(2, 6),
        keys=list(found),
    )


def _measured(context: Context, ids: Sequence[str]) -> _Found:
    stored = context.results("maxims", JOB, [id for id in ROWS if id in ids])
    return {id: MaximResult.of(stored[id]) for id in ids}


def _named(context: Context, maxim: str) -> tuple[str, str]:
    return context.script(MAXIMS[maxim].words), context.t(f"maxim.{maxim}")


def _maxim(context: Context, id: str) -> ShownCell:
    maxim = ROWS[id][0]
    words, gloss = _named(context, maxim)
    return (CellLine(words, gloss, MAXIMS[maxim].passage),)


def _reading(context: Context, setting: Setting) -> CellLine:
    if setting.name == "guide":
        return CellLine(context.t("evidence.guide"))
    return context.option(setting.name)


def _cells(result: MaximResult) -> list[ShownCell]:
    losses = (points(loss, "") for loss in (result.never, result.always))
    return [f"{result.decisive / result.deals:.2f}", share(result.followed, 0), *losses]


def _data(found: _Found) -> Table:
    rows = []
    for id, each in found.items():
        maxim, setting = ROWS[id]
        sample = maxim, setting.name, setting.cards or "", each.deals, SEED
        estimates = numbers([each.followed, each.never, each.always])
        rows.append([*sample, each.occasions, each.decisive, *estimates])
    columns = "maxim", "reading", "cards", "deals", "seed", "occasions", "decisive"
    return Table([*columns, *with_intervals("followed", "never", "always")], rows)


def _source(context: Context, found: _Found) -> Source:
    rows = [_of_row(context, *ROWS[id], each.deals) for id, each in found.items()]
    codes = (code for row in rows for code in row.readings)
    assumptions = (sentence for row in rows for sentence in row.assumptions[:-1])
    return context.source(context.provenance(codes, assumptions), rows)


def _of_row(context: Context, maxim: str, setting: Setting, deals: int) -> Provenance:
    code = setting.reading.code
    flags = flag_words(reading=code, cards=setting.cards, deals=deals, seed=SEED)
    assumptions = maxim_assumptions(deals, setting.cards, SEED, context.wording)
    return context.provenance([code], assumptions, ["maxims", maxim, *flags])


def skill(context: Context) -> Exhibit:
    """For each two players, what the cards, the lead and the better play are worth."""
    found = {id: Skill.of(row) for id, row in context.results("skill", JOBS["skill"]).items()}
    data: list[list[Cell]] = []
    shown: list[list[ShownCell]] = []
    for id, result in found.items():
        reading, first, second = id.split("/")
        # Of two equal players, only the lead can be told.
        edge, cards, hands = (
            None if first == second else each
            for each in (result.edge, result.deal_share, result.hands)
        )
        hands = hands if hands and hands.high < inf else None
        estimates = numbers([edge, result.lead, cards, hands])
        data.append([reading, first, second, result.deals, SEED, *estimates])
        names = {"first": first, "second": second}
        players = {key: context.wording.get(f"cli.player.{name}") for key, name in names.items()}
        who = context.t(f"evidence.skill.{'best' if first == 'best' else 'pair'}", **players)
        heading = (CellLine(who, context.t(f"evidence.{reading}")),)
        figures = points(edge), points(result.lead), share(cards, 0), _count(hands)
        shown.append([heading, f"{result.deals:,}", *figures])
    codes = [[Reading.named(id.partition("/")[0]).code] for id in found]
    assumptions = [context.t("provenance.skill", seed=SEED), context.t("provenance.sampled")]
    columns = with_intervals("edge", "lead", "deal_share", "hands")
    return Exhibit(
        context.t("evidence.skill.caption", seed=SEED),
        Table(["reading", "first", "second", "deals", "seed", *columns], data),
        context.columns("players", "deals", "edge", "lead", "deal-share", "hands"),
        shown,
        context.source_of_rows(codes, assumptions),
        numeric=range(1, 6),
        keys=list(found),
    )


def _count(hands: Estimate | None) -> ShownCell:
    return (CellLine(f"{hands.value:,}", f"{hands.low:,}–{hands.high:,}"),) if hands else "–"


def layouts(context: Context) -> Exhibit:
    """What each way of choosing a layout gains over leaving the cards as they were drawn."""
    found = {}
    for policy, chunks in context.results("layouts", JOBS["layouts"]).items():
        deals, total, squares = map(sum, zip(*chunks, strict=True))
        found[policy] = mean(total, squares, deals)
    assumptions = [
        context.t("provenance.layouts", deals=deals, seed=SEED),
        context.t("provenance.sampled"),
    ]
    return Exhibit(
        context.t("evidence.layouts.caption", deals=f"{deals:,}", seed=SEED),
        Table(
            ["policy", "deals", "seed", *with_intervals("gain")],
            [[policy, deals, SEED, *numbers([gain])] for policy, gain in found.items()],
        ),
        context.columns("policy", "gain"),
        [[context.t(f"evidence.layouts.{id}"), points(gain)] for id, gain in found.items()],
        context.source(context.provenance([code_of("edition")], assumptions)),
        numeric=(1,),
        keys=list(found),
    )
