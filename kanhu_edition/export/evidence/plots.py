"""What a plot shows, and its SVG for a page or a file.

A plot is drawn with numbered tokens for its words and laid out without measuring them, so one
drawing serves every language, needs no Chinese font, and can be kept in the cache.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

from wcwidth import wrap

from kanhu_edition.cache import cached
from kanhu_rules.digests import digest

#: The colours drawn with, which are the light theme's, and the variables that stand for them.
INK, SOFT, RULE, ACCENT, INDIGO = "#211d18", "#5d5548", "#dbd1bc", "#a93119", "#2b4a75"
VARIABLES = {INK: "ink", SOFT: "ink-soft", RULE: "rule", ACCENT: "accent", INDIGO: "indigo"}


_SVG = "http://www.w3.org/2000/svg"

# The small print beneath a file's plot: its size, pitch and margin in points, and its width in
# half-width characters, which leaves room for a wide font.
_TYPE, _PITCH, _MARGIN, _COLUMNS = 7, 9, 12, 76


@dataclass(frozen=True)
class Rows:
    """A figure for each row and series, as bars or as dots."""

    #: The game that it is of.
    title: str
    labels: Sequence[str]
    #: For each series, a figure for each row.
    series: Sequence[Sequence[float]]
    axis: str
    legend: Sequence[str] = ()
    #: For each series, each row's interval.
    intervals: Sequence[Sequence[tuple[float, float]]] = ()
    dots: bool = False
    logarithmic: bool = False
    #: For each row, a second line of its label, or nothing.
    remarks: Sequence[str] = ()
    #: For each row, a stretch to shade. The legend's last line speaks of these.
    bands: Sequence[tuple[float, float]] = ()
    unit: str = "%"


@dataclass(frozen=True)
class Arcs:
    """Nodes in a column, joined by arrows on the right and by broken arrows on the left."""

    title: str
    labels: Sequence[str]
    arrows: Sequence[tuple[int, int]]
    broken: Sequence[tuple[int, int]]
    legend: Sequence[str]


Plot = Rows | Arcs


def svg_file(plot: Plot, title: str, note: str, lang: str) -> str:
    """The plot as a file that stands alone, dark on white, above its title and a note."""
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")
    svg = ElementTree.fromstring(_worded(plot))
    *_, width, top = map(float, svg.attrib["viewBox"].split())
    lines = [
        line for text in (title, note) for line in wrap(text, _COLUMNS, break_on_hyphens=False)
    ]
    height = top + _PITCH * len(lines) + _MARGIN
    svg.attrib |= {"height": f"{height:g}pt", "viewBox": f"0 0 {width:g} {height:g}"}
    svg.attrib |= {"xml:lang": lang, "font-family": "serif"}
    ground = _element("rect", width="100%", height="100%", fill="#fff")
    svg[:0] = _element("title", title), _element("desc", note), ground
    for number, line in enumerate(lines, 1):
        y, style = f"{top + number * _PITCH:g}", f"font-size: {_TYPE}px; fill: {SOFT}"
        svg.append(_element("text", line, x=str(_MARGIN), y=y, style=style))
    return ElementTree.tostring(svg, "unicode") + "\n"


def _element(name: str, text: str = "", **attributes: str) -> ElementTree.Element:
    element = ElementTree.Element(f"{{{_SVG}}}{name}", attributes)
    element.text = text
    return element


def svg_inline(plot: Plot, title: str) -> str:
    """The plot for a page, in the colours of the reader's theme."""
    svg = _worded(plot)
    for colour, variable in VARIABLES.items():
        svg = svg.replace(f": {colour}", f": var(--{variable})")
    svg = re.sub(r'<style.*?</style>| (?:width|height)="[\d.]+pt"', "", svg)
    return svg.replace(">", f' role="img" aria-label="{escape(title)}">', 1)


def _worded(plot: Plot) -> str:
    words: list[str] = []

    def token(text: str) -> str:
        words.append(text)
        return f"@{len(words) - 1}@"

    bare = replace(plot, labels=[*map(token, plot.labels)], legend=[*map(token, plot.legend)])
    bare = replace(bare, title=token(plot.title))
    if isinstance(bare, Rows):
        bare = replace(bare, axis=token(bare.axis), remarks=[r and token(r) for r in bare.remarks])
    return re.sub(r"@(\d+)@", lambda found: escape(words[int(found[1])]), _drawn(bare))


def _drawn(plot: Plot) -> str:
    def drawn() -> bytes:
        # Importing matplotlib takes longer than all the drawing, so it waits until it is needed.
        from kanhu_edition.export.evidence.matplotlib_svg import draw

        return draw(plot, salt=digest(repr(plot))).encode()

    code = (Path(__file__).with_name(f).read_bytes() for f in ("matplotlib_svg.py", "plots.py"))
    return cached("plots", (repr(plot), version("matplotlib"), *code), drawn).decode()
