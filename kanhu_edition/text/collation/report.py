"""A collation in words and tables, for the terminal and the HTML report alike."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from kanhu_edition.text.collation.results import Collation, Testimony, Variant
from kanhu_edition.text.links import anchor
from kanhu_edition.text.model import Edition, Language
from kanhu_edition.text.wording import wording

#: Shown for the side of a variant that has no characters.
_NOTHING = "∅"
_CONTEXT = 5
_CORRECTIONS_SHOWN = 5


@dataclass(frozen=True)
class Section:
    """A titled table."""

    id: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


def _ranges(edition: Edition, ids: Iterable[str]) -> str:
    """Passages in short, as ``kanhu text`` takes them: douhu.3-7, chewu.1."""
    wanted = set(ids)
    runs = groupby(edition.passages.values(), lambda p: p.id in wanted and p.chapter)
    spans = [[passage.id for passage in run] for chapter, run in runs if chapter]
    return ", ".join(
        span[0] + (f"-{span[-1].partition('.')[2]}" if len(span) > 1 else "") for span in spans
    )


def _place(variant: Variant) -> str:
    return f"{variant.line} ({variant.page})" if variant.page else str(variant.line)


class Summary:
    """The report's parts, in one language. Pan's characters are never converted."""

    def __init__(self, edition: Edition, collation: Collation, lang: Language) -> None:
        self._edition, self._collation = edition, collation
        self._words = wording(lang, edition.folder)
        self.substantive = [v for v in collation.variants if v.kind == "substantive"]
        self._stops = [v for v in collation.variants if v.kind == "punctuation"]

    def say(self, key: str, **values: object) -> str:
        return self._words[f"collation.{key}"].format(**values)

    def headlines(self) -> list[str]:
        found = self._collation
        verdicts = [said.verdict for said in found.emendations]
        lines = [
            self.say(
                "counts",
                substantive=len(self.substantive),
                graphic=sum(variant.kind == "graphic" for variant in found.variants),
            ),
            self.say(
                "verdicts",
                **{v: verdicts.count(v) for v in ("confirms", "contradicts", "differs", "silent")},
            ),
        ]
        if found.stops in ("marks", "places"):
            lines.insert(1, self.say("stops.count", places=len(self._stops)))
        coverage = {
            "covered": found.covered,
            "partly-covered": found.partly_covered,
            "not-covered": found.not_covered,
        }
        lines += [
            self.say(key, passages=_ranges(self._edition, ids))
            for key, ids in coverage.items()
            if ids
        ]
        lines += self.uncompared()
        if found.read_as:
            lines.append(self.say("read-as", names=", ".join(found.read_as)))
        return [*lines, self.say("simplified")] if found.script == "Hans" else lines

    def uncompared(self) -> list[str]:
        """What is illegible or was set aside, and so is not among the variants."""
        found = self._collation
        lines = [self.say("illegible", places=len(found.illegible))] if found.illegible else []
        lines += [self.say(f"stops.{found.stops}")] if found.stops in ("places", "none") else []
        return lines + [
            self.say(f"set-aside.{part.kind}", places=part.places, text="、".join(part.examples))
            for part in found.set_aside
        ]

    def warnings(self) -> list[str]:
        """What a reader must know before trusting the variants and the verdicts."""
        found = self._collation
        lines = [self.say("own-export")] if found.is_edition else []
        if found.repeated:
            lines.append(self.say("repeated", passages=_ranges(self._edition, found.repeated)))
        if found.corrected:
            text = "、".join(found.corrected[:_CORRECTIONS_SHOWN])
            lines.append(self.say("corrected", text=text, places=len(found.corrected)))
        return lines + [
            self.say(
                "recurring.change" if variant.edition else "recurring.addition",
                edition=variant.edition,
                witness=variant.witness or _NOTHING,
                places=variant.places,
            )
            for variant in found.recurring
        ]

    def _section(self, id: str, columns: str, rows: Iterable[Sequence[str]]) -> Section:
        names = [self.say(f"column.{column}") for column in columns.split()]
        return Section(id, self.say(f"section.{id}"), names, list(rows))

    def _context(self, variant: Variant) -> str:
        text, start, end = self._edition.passages[variant.passage].hant, variant.start, variant.end
        before, after = text[:start][-_CONTEXT:], text[end:][:_CONTEXT]
        return f"{before}[{text[start:end]}]{after}"

    def _located(self, id: str, variants: Iterable[Variant]) -> Section:
        rows = ((v.passage, _place(v), v.witness or _NOTHING, self._context(v)) for v in variants)
        return self._section(id, "passage line witness edition", rows)

    def _testimonies(self, id: str, testimonies: Iterable[Testimony]) -> Section:
        rows = (
            (
                said.passage,
                said.copy or _NOTHING,
                said.proposed or _NOTHING,
                "" if said.witness is None else said.witness or _NOTHING,
                self.say(f"verdict.{said.verdict}"),
            )
            for said in testimonies
            if said.verdict != "silent"
        )
        return self._section(id, "passage copy proposed witness verdict", rows)

    def _resting(self) -> Section:
        rows = (
            (v.passage, self._context(v), ", ".join(v.claims), ", ".join(v.cruxes))
            for v in self._collation.variants
            if v.kind != "graphic" and (v.claims or v.cruxes)
        )
        return self._section("resting", "passage edition claims cruxes", rows)

    def _graphic(self) -> Section:
        places = defaultdict(list)
        for variant in self._collation.variants:
            if variant.kind == "graphic":
                places[variant.edition, variant.witness].append(variant.passage)
        rows = ((*pair, str(len(ids)), _ranges(self._edition, ids)) for pair, ids in places.items())
        return self._section("graphic", "edition witness times passage", rows)

    def _contents(self) -> Section:
        rows = (
            (
                "–".join(dict.fromkeys((str(part.first_line), str(part.last_line)))),
                str(part.characters),
                f"{part.first} – {part.last}" if part.first else self.say("other-text"),
            )
            for part in self._collation.contents
        )
        return self._section("contents", "line characters content", rows)

    def sections(self) -> list[Section]:
        """Those that have something to show."""
        sections = [
            self._located("substantive", self.substantive),
            self._located("punctuation", self._stops),
            self._resting(),
            self._testimonies("emendations", self._collation.emendations),
            self._testimonies("conjectures", self._collation.conjectures),
            self._graphic(),
            self._located("illegible", self._collation.illegible),
            self._contents(),
        ]
        return [section for section in sections if section.rows]

    def all_variants(self) -> Section:
        """One row to a variant, for a spreadsheet."""
        rows = (
            (
                v.passage,
                _place(v),
                v.edition,
                v.witness,
                self.say(f"kind.{v.kind}"),
                " ".join(v.claims),
                " ".join(v.cruxes),
            )
            for v in self._collation.variants
        )
        return self._section("substantive", "passage line edition witness kind claims cruxes", rows)


def _marked(text: str, variants: Sequence[Variant]) -> Iterator[tuple[str, Variant | None]]:
    done = 0
    for variant in sorted(variants, key=lambda v: (v.start, v.end)):
        yield text[done : variant.start], None
        yield text[variant.start : variant.end], variant
        done = variant.end
    yield text[done:], None


def collation_html(edition: Edition, collation: Collation, name: str, lang: Language = "en") -> str:
    """The report on the witness called ``name``, with its readings set into the edited text."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    differences = collation.variants + collation.illegible
    passages = {
        id: list(_marked(passage.hant, found))
        for id, passage in edition.passages.items()
        if (found := [variant for variant in differences if variant.passage == id])
    }
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template("page.html").render(
        summary=Summary(edition, collation, lang),
        stops=collation.stops,
        passages=passages,
        anchor=anchor,
        name=name,
        lang=lang,
        version=edition.version,
    )
