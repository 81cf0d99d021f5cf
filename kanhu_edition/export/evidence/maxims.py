"""Pan's maxims: what breaks up groups, and what his cautions gain."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kanhu_edition.claims.stored.jobs import SEED
from kanhu_edition.claims.stored.maxims import CHUNK, JOB, readings_of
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
from kanhu_rules import Reading
from kanhu_rules.questions import say
from kanhu_rules.study import MAXIMS, Estimate, MaximResult
from kanhu_rules.study.simulating.maxims import Breaks
from kanhu_rules.wording import Wording

#: Each setting's stored row; and for a part of the sampled readings, the option that they share.
_SETTINGS = {
    "edition": ("edition", ""),
    "guide": ("guide", ""),
    "sampled-discard": ("sampled", "cannot-beat=discard"),
    "sampled-pass": ("sampled", "cannot-beat=pass"),
    "sampled-no-capture": ("sampled", "general-reward=no-capture"),
    "best-discard": ("edition/best", ""),
    "best-pass": ("edition+cannot-beat=pass/best", ""),
}
_COMPARED = "edition", "sampled-discard", "sampled-pass", "best-discard", "best-pass"
_NOTHING = Estimate(0, 0, 0)


class _Setting(NamedTuple):
    """What was found under one setting."""

    heading: str
    #: The readings tried and the deals played in all.
    size: tuple[int, int]
    chunks: Sequence[Mapping[str, Any]]
    provenance: Provenance

    def terms(self, name: str) -> list[Any]:
        return [chunk[name] for chunk in self.chunks]


def maxim_assumptions(
    deals: int, seed: int, wording: Wording, *, best_play: bool, cards: int | None = None
) -> list[str]:
    """Which deals were played and how, and what that can show."""
    keys = ["maxims", "maxims-best" * best_play, "cut" * bool(cards), "sampled"]
    values = {"deals": deals, "seed": seed, "cards": cards}
    return [say(wording, f"provenance.{key}", **values) for key in keys if key]


def _settings(context: Context, ids: Sequence[str]) -> dict[str, _Setting]:
    rows = list(dict.fromkeys(_SETTINGS[id][0] for id in ids))
    stored, found = context.results("maxims", JOB, rows), {}
    for id in ids:
        row, shared = _SETTINGS[id]
        crux, _, option = shared.partition("=")
        chunks, readings, is_best = stored[row], readings_of(row), row.endswith("/best")
        if option:
            pairs = zip(chunks, readings, strict=False)
            chunks = [chunk for chunk, reading in pairs if reading[crux] == option]
        count, deals = len(chunks) if option else 1, CHUNK * len(chunks)
        assumed = maxim_assumptions(deals, SEED, context.wording, best_play=is_best)
        if option:
            drawn = context.t("provenance.maxims-sampled", drawn=len(readings), deals=CHUNK)
            provenance = context.provenance([Reading().code], [drawn, *assumed])
        else:
            flags = flag_words(reading=readings[0].code, deals=deals, seed=SEED)
            command = ["maxims", *["--best-play"] * is_best, *flags]
            provenance = context.provenance([readings[0].code], assumed, command)
        heading = context.t(f"evidence.maxims.{id}", readings=count)
        found[id] = _Setting(heading, (count, deals), chunks, provenance)
    return found


def _whole(context: Context, settings: Mapping[str, _Setting]) -> Provenance:
    sources = [setting.provenance for setting in settings.values()]
    codes = (code for source in sources for code in source.readings)
    return context.provenance(
        codes, (each for source in sources for each in source.assumptions[:-1])
    )


def groups(context: Context) -> Exhibit:
    """The share of the groups dealt that are broken up in each way."""
    settings, ways = _settings(context, _COMPARED), Breaks._fields[1:]
    data: list[list[Cell]] = []
    shown: list[list[ShownCell]] = []
    for id, setting in settings.items():
        terms, (readings, deals) = setting.terms("groups"), setting.size
        shares = Breaks.shares(terms).values()
        # A chunk's first terms are its count, the groups that singles broke, and those dealt.
        each = sorted(broken / dealt for _, broken, dealt, *_ in terms)
        ends = [round(each[0], 6), round(each[-1], 6)] if readings > 1 else []
        spread = "–".join(f"{end:.0%}" for end in ends) or "–"
        data.append([id, readings, deals, SEED, *numbers(shares), *(ends or ["", ""])])
        played = context.t("evidence.maxims.deals", deals=f"{deals:,}")
        shown.append([(CellLine(setting.heading, played),), *(share(s, 0) for s in shares), spread])
    columns = ["setting", "readings_tried", "deals", "seed", *with_intervals(*ways)]
    return Exhibit(
        context.t("evidence.maxims.groups", seed=SEED),
        Table([*columns, "by_single_least", "by_single_most"], data),
        context.columns("reading", *ways, "by-reading"),
        shown,
        context.source(_whole(context, settings), [s.provenance for s in settings.values()]),
        numeric=range(1, 6),
        keys=list(settings),
    )


def cautions(context: Context) -> Exhibit:
    """What keeping each caution gains, under the edition and over the faithful readings."""
    return _gains(context, [*_COMPARED, "sampled-no-capture"], "cautions", plotted=3)


def cautions_in_guide(context: Context) -> Exhibit:
    """The same under the guide's reading."""
    return _gains(context, ["guide"], "in-guide", plotted=0)


def _gains(context: Context, ids: Sequence[str], caption: str, plotted: int) -> Exhibit:
    """A row for each maxim and a column for each setting, of which the first few are plotted."""
    settings = _settings(context, ids)
    found = {
        (name, id): MaximResult.of(setting.terms(name))
        for name in MAXIMS
        for id, setting in settings.items()
    }
    data = [
        [name, id, *settings[id].size, SEED, result.occasions, *numbers([result.gain])]
        for (name, id), result in found.items()
    ]
    labels = [
        CellLine(context.t(f"maxim.{name}"), context.script(maxim.words), maxim.passage)
        if not name.endswith("-control")
        else CellLine(context.t(f"maxim.{name}"))
        for name, maxim in MAXIMS.items()
    ]
    drawn = {id: settings[id] for id in ids[:plotted]}
    series = [[found[name, id].gain or _NOTHING for name in MAXIMS] for id in drawn]
    plot = Rows(
        title=context.game("douhu"),
        labels=[label.text for label in labels],
        series=[[gain.value for gain in gains] for gains in series],
        intervals=[[(gain.low, gain.high) for gain in gains] for gains in series],
        axis=context.t("evidence.maxims.axis"),
        legend=[setting.heading for setting in drawn.values()],
        unit="",
    )
    deals = settings[ids[0]].size[1]
    columns = "maxim", "setting", "readings_tried", "deals", "seed", "occasions"
    return Exhibit(
        context.t(f"evidence.maxims.{caption}", deals=f"{deals:,}", seed=SEED),
        Table([*columns, *with_intervals("gain")], data),
        [*context.columns("maxim"), *(setting.heading for setting in settings.values())],
        [
            [(label,), *(points(found[name, id].gain) for id in settings)]
            for name, label in zip(MAXIMS, labels, strict=True)
        ],
        context.source(
            _whole(context, settings),
            [settings[id].provenance for _, id in found],
            _whole(context, drawn or settings),
        ),
        plot if drawn else None,
        range(1, len(settings) + 1),
        folded=not drawn,
        keys=list(MAXIMS),
    )
