"""An exhibit, which is a table with any plot; its cells; and what every exhibit is made from."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from kanhu_edition.claims.stored import figures
from kanhu_edition.claims.stored.jobs import Job, afresh, not_stored
from kanhu_edition.export.evidence.plots import Plot, svg_file
from kanhu_edition.export.tables import Cell, Provenance, Table
from kanhu_edition.present.outcomes import needs_of, setting_tried
from kanhu_edition.text import Edition, Finding, Language, wording
from kanhu_edition.text.links import option_label
from kanhu_edition.text.scripts import in_script
from kanhu_rules import Reading
from kanhu_rules.questions import say
from kanhu_rules.study import Estimate
from kanhu_rules.study.cases import rival_readings
from kanhu_rules.study.positions import command_line
from kanhu_rules.study.simulating.simulation import Progress
from kanhu_rules.wording import Name, Wording

_MARKUP = re.compile("`[^`]*`")
_FIGURE = re.compile(r"−?\d+(?:[,.]\d+)*")


@dataclass(frozen=True)
class CellLine:
    """A line of a cell that is more than a plain value."""

    text: str
    #: Set small beneath the line: an interval, a fraction, or a further setting.
    remark: str = ""
    #: The passage or option to which the text is a link.
    target: str = ""


#: A plain value, or one line or more.
ShownCell = Cell | tuple[CellLine, ...]


@dataclass(frozen=True)
class Source:
    """How an exhibit was made."""

    lang: Language
    table: Provenance
    #: For each row of the data, if the rows differ.
    rows: Sequence[Provenance]
    #: The plot's provenance, in words.
    plot_note: str


@dataclass(frozen=True)
class Exhibit:
    """A table, with or without a plot."""

    caption: str
    #: The plain figures, for the CSV file.
    data: Table
    #: The table on the page. Each row is headed by its first cell.
    headings: Sequence[str]
    rows: Sequence[Sequence[ShownCell]]
    source: Source
    plot: Plot | None = None
    #: The columns on the page that hold figures.
    numeric: Sequence[int] = ()
    #: Whether the table is long enough to stay folded away until asked for.
    folded: bool = False
    #: For each row on the page, the name by which a finding refers to it.
    keys: Sequence[str] = ()

    @property
    def command(self) -> str:
        """The command that remakes the whole table."""
        return self.source.table.command

    @property
    def row_sources(self) -> Sequence[Provenance]:
        """The provenance of each row of ``data``."""
        return self.source.rows or [self.source.table] * len(self.data.rows)

    def plain_table(self) -> Table:
        """The table on the page, as plain text."""
        return Table(self.headings, [list(map(_plain, row)) for row in self.rows])

    def downloads(self) -> dict[str, bytes]:
        """The files to offer, by suffix: the table's, and ``svg`` if there is a plot."""
        files = self.data.with_provenance(self.row_sources).downloads()
        if self.plot:
            svg = svg_file(self.plot, self.caption, self.source.plot_note, self.source.lang)
            files["svg"] = svg.encode()
        return files


def _plain(cell: ShownCell) -> Cell:
    if not isinstance(cell, tuple):
        return cell
    return "; ".join(
        f"{each.text} ({each.remark})" if each.text and each.remark else each.text or each.remark
        for each in cell
    )


def share(estimate: Estimate | None, places: int = 1) -> ShownCell:
    """A percentage above its interval. An exact count has none."""
    if estimate is None:
        return "–"
    low, high = (f"{100 * end:z.{places}f}" for end in (estimate.low, estimate.high))
    interval = f"{low}–{high}" if estimate.low < estimate.high else ""
    return (CellLine(f"{estimate.value:.{places}%}", interval),)


def points(estimate: Estimate | None) -> ShownCell:
    """A mean above the reach of its interval."""
    if estimate is None:
        return "–"
    value, reach = f"{estimate.value:+z.2f}".replace("-", "−"), estimate.high - estimate.value
    return (CellLine(value, f"±{reach:.2f}" if reach else ""),)


def with_intervals(*names: str) -> list[str]:
    """The three columns of each estimate in a CSV file."""
    return [name + end for name in names for end in ("", "_low", "_high")]


def numbers(estimates: Iterable[Estimate | None]) -> list[Cell]:
    """The cells of those columns."""
    return [n for each in estimates for n in (each.to_json().values() if each else ("", "", ""))]


@dataclass(frozen=True)
class Context:
    """An edition, with its wording in one language and its results, stored or fresh."""

    name: str
    edition: Edition
    lang: Language
    afresh: bool = False
    progress: Progress | None = None

    @property
    def wording(self) -> Wording:
        return wording(self.lang, self.edition.folder)

    def t(self, key: str, /, **values: object) -> str:
        """The message ``key``."""
        return say(self.wording, key, **values)

    def columns(self, *keys: str) -> list[str]:
        """The headings with these keys."""
        return [self.t(f"evidence.column.{key}") for key in keys]

    def assumed(self, *keys: str, **values: object) -> list[str]:
        """The assumptions with these keys."""
        return [self.t(f"provenance.{key}", **values) for key in keys]

    def option(self, id: str) -> CellLine:
        """``crux=option`` as its label, above the whole setting; or the edition's name."""
        if id == "edition":
            return CellLine(self.t("evidence.edition"))
        label = option_label(self.edition, id, self.lang)
        return CellLine(label, setting_tried(id, self.wording), id)

    def game(self, *ids: str) -> str:
        """The names of these games."""
        return self.t("outcome.comma").join(Name(id).localised(self.wording) for id in ids)

    def script(self, hant: str) -> str:
        """Pan's words, in the script of this language."""
        return in_script(self.edition, hant, self.lang)

    def figures(self, key: str) -> dict[str, Any]:
        """One kind of figure, under ``edition`` and each option that it concerns."""
        if self.afresh:
            rows = {id: figures.figures_of(id, [key]) for id in figures.JOB.rows()}
        else:
            rows = self.results("figures", figures.JOB)
        return {id: row[key] for id, row in rows.items() if key in row}

    def results(self, name: str, job: Job, ids: Sequence[str] = ()) -> dict[str, Any]:
        """These rows of a file of ``texts/computed/``, or all."""
        if self.afresh:
            return afresh(job, ids or list(job.rows()), self.progress)
        stored = job.stored(name, self.edition.folder)
        if not stored.keys() >= set(ids):
            raise not_stored(name)
        return {id: stored[id] for id in ids or stored}

    def provenance(
        self, readings: Iterable[str], assumptions: Iterable[str], arguments: Sequence[str] = ()
    ) -> Provenance:
        """That of figures which these arguments remake; by default, those of the whole table."""
        sentences = (*dict.fromkeys(assumptions), self.t("provenance.notice"))
        command = self._command(arguments or self._whole("--csv"))
        return Provenance(self.edition.version, tuple(dict.fromkeys(readings)), sentences, command)

    def source(
        self,
        table: Provenance,
        rows: Sequence[Provenance] = (),
        plotted: Provenance | None = None,
    ) -> Source:
        """How the table was made; and its rows and the part that is plotted, where they differ."""
        plot = replace(plotted or table, command=self._command(self._whole("--svg")))
        return Source(self.lang, table, rows, plot.note(self.wording))

    def source_of_rows(self, readings: Sequence[Sequence[str]], assumed: Sequence[str]) -> Source:
        """That of a table whose rows differ only in the readings behind them."""
        rows = [self.provenance(codes, assumed) for codes in readings]
        return self.source(self.provenance(chain(*readings), assumed), rows)

    def by_option(
        self,
        caption: str,
        columns: Sequence[str],
        rows: Mapping[str, Sequence[ShownCell]],
        assumption: str,
        numeric: Sequence[int] = (),
    ) -> Exhibit:
        """A table with a row for the edition and for each of some options."""
        headings = self.columns("option", *columns)
        data = Table(headings, [[id, *map(_plain, cells)] for id, cells in rows.items()])
        shown = [[(self.option(id),), *cells] for id, cells in rows.items()]
        assumptions = self.assumed(assumption, "one-option")
        source = self.source_of_rows([[code_of(id)] for id in rows], assumptions)
        return Exhibit(caption, data, headings, shown, source, numeric=numeric, keys=list(rows))

    def _whole(self, form: str) -> list[str]:
        return ["evidence", self.name, "--afresh", form]

    def _command(self, arguments: Sequence[str]) -> str:
        return command_line([*arguments, *([] if self.lang == "en" else ["--lang", self.lang])])


def flag_words(**flags: object) -> list[str]:
    """The words of a command line that give these flags."""
    return [word for name, value in flags.items() for word in (f"--{name}", str(value))]


def code_of(id: str) -> str:
    """The code of the edition's reading, or of an option with any setting that it needs."""
    return (Reading.named(id) if id == "edition" else rival_readings(*id.split("="))[1]).code


def telling(found: Mapping[str, object]) -> list[str]:
    """The edition, and the options whose figures differ from those without the option."""
    return [id for id in found if id == "edition" or found[id] != found[_basis(id)]]


def _basis(id: str) -> str:
    """What an option is measured against: the setting that its crux needs, or the edition."""
    return next(iter(needs_of(id)), "edition")


def unsupported(finding: Finding, exhibit: Exhibit) -> Iterator[str]:
    """A complaint for each figure that is in neither the finding's rows nor the table's caption.

    A finding's words are fixed so that it can be cited, and must be revised when a result moves.
    """
    shown = dict(zip(exhibit.keys, exhibit.plain_table().rows, strict=False))
    name = f"the finding {finding.id}"
    for key in finding.rows:
        if key not in shown:
            yield f"{name} rests on the row {key}, which {finding.exhibit} does not have"
    cells = (str(cell) for key in finding.rows for cell in shown.get(key, ()))
    known = set(_FIGURE.findall(" ".join([exhibit.caption, *cells])))
    words = (text for prose in (finding.title, finding.statement) for text in (prose.en, prose.zh))
    for figure in dict.fromkeys(_FIGURE.findall(_MARKUP.sub("", " ".join(words)))):
        if figure not in known:
            yield f"{name} says {figure}, which is not in its rows of {finding.exhibit}"
