"""What every exhibit is made from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from kanhu_edition.claims.stored import figures
from kanhu_edition.claims.stored.jobs import Job, afresh, not_stored
from kanhu_edition.export.exhibits.exhibit import CellLine, Source, line, link
from kanhu_edition.export.tables import Provenance
from kanhu_edition.present.readings import needs_of, setting_tried
from kanhu_edition.text import Edition, Inline, Language, to_simplified, wording
from kanhu_edition.text.links import option_label
from kanhu_rules import Reading
from kanhu_rules.study.cases import rival_readings
from kanhu_rules.study.positions import command_line
from kanhu_rules.study.simulating.simulation import Progress
from kanhu_rules.wording import Wording, fill


@dataclass(frozen=True)
class Context:
    """An edition, with its wording in one language and its results, stored or fresh."""

    name: str
    edition: Edition
    lang: Language
    afresh: bool = False
    progress: Progress | None = None

    @cached_property
    def version(self) -> str:
        return self.edition.version

    @property
    def wording(self) -> Wording:
        return wording(self.lang, self.edition.folder)

    def t(self, key: str, /, **values: object) -> str:
        """The message ``key``."""
        return fill(self.wording[key], values, self.wording)

    def columns(self, *keys: str) -> list[str]:
        """The headings with these keys."""
        return [self.t(f"evidence.column.{key}") for key in keys]

    def option(self, id: str) -> CellLine:
        """``crux=option`` as its label, above the whole setting; or the edition's name."""
        if id == "edition":
            return line(self.t("evidence.edition"))
        label = option_label(self.edition, id, self.lang)
        return link(id, Inline("text", label), setting_tried(id, self.wording))

    def script(self, hant: str) -> str:
        """Pan's words, in the script of this language."""
        return to_simplified(hant, self.edition.folder) if self.lang == "zh-Hans" else hant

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
        return Provenance(self.version, tuple(dict.fromkeys(readings)), sentences, command)

    def source(
        self,
        table: Provenance,
        rows: Sequence[Provenance] = (),
        plotted: Provenance | None = None,
    ) -> Source:
        """How the table was made; and its rows and the part that is plotted, where they differ."""
        plot = replace(plotted or table, command=self._command(self._whole("--svg")))
        return Source(self.lang, table, rows, plot.note(self.wording))

    def by_option(self, ids: Sequence[str], assumption: str) -> Source:
        """The source of a table with a row for each of these options."""
        assumptions = [self.t(f"provenance.{key}") for key in (assumption, "one-option")]
        rows = [self.provenance([code_of(id)], assumptions) for id in ids]
        return self.source(self.provenance(map(code_of, ids), assumptions), rows)

    def _whole(self, form: str) -> list[str]:
        return ["evidence", self.name, "--afresh", form]

    def _command(self, arguments: Sequence[str]) -> str:
        return command_line([*arguments, *([] if self.lang == "en" else ["--lang", self.lang])])


def flag_words(**flags: object) -> list[str]:
    """The words of a command line that give these flags, but for any that is ``None``."""
    given = {name: value for name, value in flags.items() if value is not None}
    return [word for name, value in given.items() for word in (f"--{name}", str(value))]


def code_of(id: str) -> str:
    """The code of the edition's reading, or of an option with any setting that it needs."""
    return (Reading.named(id) if id == "edition" else rival_readings(*id.split("="))[1]).code


def telling(found: Mapping[str, object]) -> list[str]:
    """The edition, and the options whose figures differ from those without the option."""
    return [id for id in found if id == "edition" or found[id] != found[basis(id)]]


def basis(id: str) -> str:
    """What an option is measured against: the setting that its crux needs, or the edition."""
    return next(iter(needs_of(id)), "edition")
