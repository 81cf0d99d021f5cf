"""Drawing a plot with matplotlib, narrow enough for a telephone."""

import io
import os
import re
from contextlib import suppress
from itertools import accumulate

from kanhu_edition.cache import cache_dir

# Otherwise matplotlib keeps its list of fonts in the user's home.
with suppress(OSError):
    os.environ.setdefault("MPLCONFIGDIR", str(cache_dir("matplotlib")))

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from kanhu_edition.export.evidence.plots import ACCENT, INDIGO, INK, RULE, SOFT, Arcs, Plot, Rows

# In points.
_WIDTH, _MARGIN, _TYPE, _LINE, _AXIS = 340, 12, 13, 18, 42
_BAR, _NODE, _REMARK = 7, 38, 15

_COLOURS, _MARKERS = (ACCENT, INDIGO, SOFT), ("o", "s", "^")


def draw(plot: Plot, salt: str) -> str:
    """The ``<svg>`` element. ``salt`` makes its ids differ from another plot's."""
    settings = {"svg.fonttype": "none", "svg.hashsalt": salt, "font.size": _TYPE}
    out = io.StringIO()
    # A user's own settings must not reach the book.
    with matplotlib.style.context(settings, after_reset=True):
        figure = _rows(plot) if isinstance(plot, Rows) else _arcs(plot)
        figure.savefig(out, format="svg", transparent=True)
    svg = out.getvalue()
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r'(?<=<g) id="[^"]*"| ?font-family: [^;"]*;?', "", svg)
    # Older releases write the size and the family as one property.
    return re.sub(r"\n\s*", "\n", re.sub(r'font: ([\d.]+px)[^;"]*', r"font-size: \1", svg))


def _canvas(plot: Plot, height: float, below: float) -> tuple[Figure, Axes]:
    """A titled figure whose axes count points downwards, with room for the legend above them."""
    whole = height + below + (len(plot.legend) + 1) * _LINE + _MARGIN
    figure = Figure(figsize=(_WIDTH / 72, whole / 72))
    figure.text(_MARGIN / _WIDTH, 1 - _LINE / whole, plot.title, color=INK, fontsize=_TYPE + 2)
    axes = figure.add_axes(
        (_MARGIN / _WIDTH, below / whole, 1 - 2 * _MARGIN / _WIDTH, height / whole)
    )
    axes.set_ylim(height, 0)
    axes.set_yticks([])
    return figure, axes


def _rows(plot: Rows) -> Figure:
    lanes = 1 if plot.dots else len(plot.series)
    drop = 5 if plot.dots else 2
    pitch = _LINE + drop + lanes * (_BAR + 1) + 5
    remarks = plot.remarks or [""] * len(plot.labels)
    extras = [_REMARK if remark else 0 for remark in remarks]
    figure, axes = _canvas(plot, pitch * len(plot.labels) + sum(extras), _AXIS)
    across = axes.get_yaxis_transform()
    # The top of each row's last line of words.
    tops = [row * pitch + extra for row, extra in enumerate(accumulate(extras))]
    for top, extra, label, remark in zip(tops, extras, plot.labels, remarks, strict=True):
        baseline = top + _TYPE + 2
        axes.text(0.006, baseline - extra, label, transform=across, color=INK)
        axes.text(0.006, baseline, remark, transform=across, color=SOFT, fontsize=_TYPE - 1)
    for lane, (values, colour) in enumerate(zip(plot.series, _COLOURS, strict=False)):
        ys = [top + _LINE + drop + _BAR / 2 + lane % lanes * (_BAR + 1) for top in tops]
        if plot.bands and not lane:
            axes.hlines(ys, *zip(*plot.bands, strict=True), color=RULE, linewidth=2 * _BAR)
        if plot.dots:
            axes.hlines(ys, 0, 1, transform=across, color=RULE, linewidth=0.6, zorder=1)
            fill = "none" if lane else colour
            size = 9 if lane else 7
            axes.plot(values, ys, _MARKERS[lane], color=colour, mfc=fill, ms=size, clip_on=False)
        else:
            axes.barh(ys, values, height=_BAR, color=colour)
        if lane < len(plot.intervals):
            axes.hlines(ys, *zip(*plot.intervals[lane], strict=True), color=INK, linewidth=1.2)
    for line, words in enumerate(plot.legend):
        y, is_series = (line - len(plot.legend) + 0.4) * _LINE, line < len(plot.series)
        colour = _COLOURS[line] if is_series else RULE
        marker = _MARKERS[line] if plot.dots and is_series else "s"
        fill = "none" if line and plot.dots and is_series else colour
        axes.plot(0.015, y, marker, color=colour, mfc=fill, ms=7, transform=across, clip_on=False)
        axes.text(0.05, y + 4, words, transform=across, color=SOFT)
    _scale(axes, plot)
    return figure


def _scale(axes: Axes, plot: Rows) -> None:
    if plot.logarithmic:
        axes.set_xscale("log")
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        axes.set_xlim(left=0 if min(map(min, plot.series)) >= 0 else None)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}{plot.unit}"))
    axes.tick_params(colors=SOFT, labelsize=_TYPE - 1)
    axes.text(0.5, axes.get_ylim()[0] + _AXIS - 6, plot.axis, color=SOFT, ha="center",
              transform=axes.get_yaxis_transform())  # fmt: skip
    axes.grid(axis="x", color=RULE, linewidth=0.6)
    axes.set_axisbelow(True)
    for side, spine in axes.spines.items():
        spine.set(visible=side == "bottom", color=SOFT)


def _arcs(plot: Arcs) -> Figure:
    figure, axes = _canvas(plot, _NODE * len(plot.labels), 0)
    inner = _WIDTH - 2 * _MARGIN
    axes.set_xlim(-inner / 2, inner / 2)
    axes.set_axis_off()
    half = 88
    for node, label in enumerate(plot.labels):
        y = (node + 0.5) * _NODE
        axes.barh(y, 2 * half, height=24, left=-half, color="none", edgecolor=SOFT, linewidth=0.6)
        axes.text(0, y + 4, label, ha="center", color=INK, fontsize=_TYPE - 1)
    kinds = ((plot.arrows, 1, INDIGO, "solid"), (plot.broken, -1, ACCENT, "dashed"))
    for line, (arrows, side, colour, style) in enumerate(kinds):
        for start, end in arrows:
            # Arrows leave a node on the side towards their goal, clear of those that arrive.
            way = 1 if end > start else -1
            ends = [(start + 0.5) * _NODE + 5 * way, (end + 0.5) * _NODE - 5 * way]
            reach = 2 * min(14 + 8 * abs(end - start), 72) / abs(ends[1] - ends[0])
            arrow = FancyArrowPatch(
                (side * half, ends[0]),
                (side * half, ends[1]),
                arrowstyle="->",
                connectionstyle=f"arc3,rad={-side * way * reach}",
            )
            arrow.set(color=colour, linestyle=style, mutation_scale=11, clip_on=False)
            axes.add_patch(arrow)
        y = (line - len(kinds) + 0.4) * _LINE
        axes.plot([-inner / 2, 22 - inner / 2], [y, y], color=colour, ls=style, clip_on=False)
        axes.text(28 - inner / 2, y + 4, plot.legend[line], color=SOFT)
    return figure
