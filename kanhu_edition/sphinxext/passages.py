"""``{kanhu:passage}`` and ``{kanhu:chapter}``: Pan's words, with their marks and commentary."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, groupby
from operator import attrgetter
from string import ascii_lowercase

from docutils import nodes

from kanhu_edition.export.quotations import emendations
from kanhu_edition.sphinxext.domain import anchor_for
from kanhu_edition.sphinxext.interlinear import interlinear, interlinear_notice
from kanhu_edition.sphinxext.nodes import (
    Content,
    KanhuMark,
    box,
    joined,
    jump,
    line,
    only,
    paragraph,
    span,
    widget,
)
from kanhu_edition.sphinxext.page import KanhuDirective, Page
from kanhu_edition.sphinxext.parts import (
    ID,
    byline,
    cite_control,
    confidence,
    label,
    marking,
    shortened,
    statements,
)
from kanhu_edition.sphinxext.settings import SITE
from kanhu_edition.sphinxext.swaps import consequence, swap_control, swaps
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text import ApparatusEntry, Note, Passage, Span, Witness, term_spans
from kanhu_edition.text.scripts import shown_lemma, shown_reading, shown_text
from kanhu_rules import CLAUSES, CRUXES

_Stretch = tuple[int, int]

_SWITCHES = {
    "layer": ("edited", "copy", "both", "words"),
    "translation": ("english", "chinese", "both"),
    "setting": ("horizontal", "vertical"),
    "commentary": ("shown", "hidden"),
}
#: Set vertically, more characters than this need taller columns to fit across a phone.
_LONG_PASSAGE = 75


@dataclass(frozen=True)
class _Mark:
    """A raised number or letter that leads from a lemma to its note or apparatus entry."""

    start: int
    end: int
    anchor: str
    sign: str
    kind: str
    label: str


@dataclass(frozen=True)
class _Character:
    index: int
    graph: str
    in_parenthesis: bool
    term: tuple[int, str] | None
    """Where its glossary term starts, and the term's id."""
    style: tuple[tuple[str, ...], tuple[str, ...]]
    """Its classes, and the anchors of the notes on it."""


def _edited_text(
    page: Page, passage: Passage, marks: Sequence[_Mark] = (), stressed: Sequence[Span] = ()
) -> Iterator[Content]:
    """The edited text, with ``marks`` after their lemmas and the ``stressed`` spans picked out."""
    page.reads([passage])
    characters = _characters(page, passage, marks, stressed)
    for in_parenthesis, stretch in groupby(characters, lambda c: c.in_parenthesis):
        # A glossary term is one word, and other text is cut wherever its style changes.
        cut = groupby(stretch, lambda c: c.term or c.style)
        words = [_word(page, passage, list(word), marks) for _, word in cut]
        yield span("small.source-note", words) if in_parenthesis else words


def _copy_text(page: Page, passage: Passage) -> Iterator[Content]:
    """The copy-text as received, with what the edition changes picked out."""
    for kind, changes in groupby(_changes(page, passage), lambda change: change[0]):
        copy = "".join(words for _, words, _ in changes)
        yield span(f"span.{kind}", copy) if kind and copy else copy


def _characters(
    page: Page, passage: Passage, marks: Sequence[_Mark], stressed: Sequence[Span]
) -> list[_Character]:
    parentheses = passage.source_notes
    terms = term_spans(page.edition, passage)
    styled = {
        "emended": [(e.start, e.end) for e in passage.apparatus if e.kind == "emendation"],
        "regularised": [at for kind, _, at in _changes(page, passage) if kind == "regularised"],
        "stressed": [(s.start, s.end) for s in stressed if s.passage == passage.id],
    }
    return [
        _Character(
            index,
            graph,
            _within(index, parentheses),
            next(((t.start, t.term) for t in terms if t.start <= index < t.end), None),
            (
                tuple(name for name, spans in styled.items() if _within(index, spans)),
                tuple(mark.anchor for mark in marks if mark.start <= index < mark.end),
            ),
        )
        for index, graph in enumerate(shown_text(passage, page.lang))
    ]


def _changes(page: Page, passage: Passage) -> Iterator[tuple[str, str, _Stretch]]:
    """Each segment's kind of change if this page shows one, its copy-text, and where it stands."""
    shown, start = shown_text(passage, page.lang), 0
    for segment in passage.segments:
        end = start + len(segment.edited)
        # A stray Simplified graph is no different on a Simplified page.
        differs = segment.kind in ("emended", "regularised") and shown[start:end] != segment.copy
        yield segment.kind if differs else "", segment.copy, (start, end)
        start = end


def _within(index: int, spans: Iterable[_Stretch]) -> bool:
    return any(start <= index < end for start, end in spans)


def _word(page: Page, passage: Passage, word: list[_Character], marks: Sequence[_Mark]) -> Content:
    shown: list[Content] = []
    for (classes, anchors), run in groupby(word, lambda c: c.style):
        pieces = re.split("(†)", _with_daggers(passage, ((c.index, c.graph) for c in run)))
        graphs = [span("span.obelus", "†") if piece == "†" else piece for piece in pieces]
        selector, notes = ".".join(("span", *classes)), " ".join(anchors)
        shown.append(span(selector, graphs, data_notes=notes) if classes or notes else graphs)
    if word[0].term:
        term = page.edition.terms[word[0].term[1]]
        shown = [page.link(f"term.{term.id}", shown, "term", f"{term.pinyin} · {term.english}")]
    # A link cannot hold a link, so a mark that falls within a term follows it.
    signs = [_mark(m) for m in marks if word[0].index < m.end <= word[-1].index + 1]
    return shown, bool(signs) and span("span.marks", signs)


def _with_daggers(passage: Passage, graphs: Iterable[tuple[int, str]]) -> str:
    obeli = [entry for entry in passage.apparatus if entry.kind == "obelus"]
    return "".join(
        "†" * sum(entry.start == index for entry in obeli)
        + graph
        + "†" * sum(entry.end == index + 1 for entry in obeli)
        for index, graph in graphs
    )


def _mark(mark: _Mark) -> KanhuMark:
    classes, ids = ["mark", f"mark-{mark.kind}"], [f"{mark.anchor}-mark"]
    return KanhuMark("", mark.sign, classes=classes, ids=ids, refid=mark.anchor, label=mark.label)


def quotation(page: Page, id: str, stressed: Sequence[Span] = ()) -> nodes.Node:
    """The passage beside its translation, with some words picked out."""
    passage = page.edition.passages[id]
    text = _edited_text(page, passage, stressed=stressed)
    quoted = box(
        "blockquote",
        line("p.classical", text, lang=page.chinese),
        box("div.translation", page.prose(passage.translation)),
    )
    emended = emendations(page.edition, passage, page.lang)
    caption = line("figcaption", marking(page.link(id), stressed), emended and f" · {emended}")
    return box("figure.quotation.kanhu", quoted, caption)


class PassageDirective(KanhuDirective):
    """One or more passages quoted, with their translation."""

    required_arguments = 1
    final_argument_whitespace = True

    def build(self, page: Page) -> Iterator[Content]:
        for id in self.arguments[0].split():
            self.expect(page, id, "passage")
            yield quotation(page, id)


class ChapterDirective(KanhuDirective):
    """A chapter's text with its translations, apparatus and notes."""

    required_arguments = 1

    def build(self, page: Page) -> Content:
        (chapter,) = self.arguments
        edition, numbers = page.edition, count(1)
        if chapter not in edition.chapters:
            raise self.error(f"there is no chapter {chapter}; use {', '.join(edition.chapters)}")
        page.reads(edition.claims.values())
        passages = [p for p in edition.passages.values() if p.chapter == chapter]
        witnesses = [
            _witness(page, witness)
            for witness in edition.witnesses.values()
            if any(passage.id in witness.passages for passage in passages)
        ]
        rows = [_passage(page, passage, numbers) for passage in passages]
        close = page.t("site.text.close")
        is_glossed = any(passage.words for passage in passages)
        notice = is_glossed and widget(interlinear_notice, chapter)
        parts = widget(_switches, is_glossed), notice, rows, witnesses, widget(_key)
        whence = None
        if source := edition.chapters[chapter].source:
            whence = paragraph(label(page, "export.fact.source"), " ", page.phrase(source))
        return whence, box("div.chapter", parts, data_close=close)


def _switches(page: WebPage, is_glossed: bool) -> str:
    page.use("chapter.css", "chapter.js")
    chosen = ("edited", "english" if page.lang == "en" else "chinese", "horizontal", "shown")
    switches = _SWITCHES if is_glossed else _SWITCHES | {"layer": _SWITCHES["layer"][:-1]}
    return page.render("sphinxext/templates/switches.html", switches=switches, chosen=chosen)


def _key(page: WebPage) -> str:
    return page.render("sphinxext/templates/key.html")


def _witness(page: Page, witness: Witness) -> nodes.Node:
    words = label(page, "site.apparatus.witness"), " ", nodes.strong("", witness.siglum), " "
    return line("p.witness", words, page.phrase(witness.description), id=f"witness-{witness.id}")


def _passage(page: Page, passage: Passage, numbers: Iterator[int]) -> nodes.Node:
    # A sign follows its lemma, so signs run in the order in which the lemmas end.
    by_end = attrgetter("end")
    entries = {
        _apparatus_mark(page, passage, entry, index): entry
        for index, entry in enumerate(sorted(passage.apparatus, key=by_end))
    }
    notes = {_note_mark(page, n, next(numbers)): n for n in sorted(passage.notes, key=by_end)}
    commentary = [
        *(_apparatus(page, passage, mark, entry) for mark, entry in entries.items()),
        *_regularised(page, passage),
        *(_note(page, passage, mark, note) for mark, note in notes.items()),
    ]
    here = anchor_for(page, passage.id)
    edited = _edited_text(page, passage, [*entries, *notes])
    name = page.t("site.text.layer.copy")
    copy = line("p.classical.copy", _copy_text(page, passage), lang="zh-Hant", data_name=name)
    is_long = len(passage.hant) > _LONG_PASSAGE
    return box(
        "article.passage" + ".heading" * passage.is_heading + ".long" * is_long,
        byline("div.margin", jump(here, passage.id, *ID.split()), [cite_control(passage.id)]),
        box(
            "div.original",
            line("p.classical.edited", edited, lang=page.chinese),
            only(SITE, copy),
            bool(passage.words) and widget(interlinear, passage.id),
        ),
        box("div.translations", _translations(page, passage)),
        swaps(page, passage),
        bool(commentary) and box("div.commentary", commentary),
        _consequences(page, passage),
        id=here,
        data_emended=emendations(page.edition, passage, page.lang),
    )


def _translations(page: Page, passage: Passage) -> Iterator[nodes.Node]:
    for lang in ("en", page.chinese):
        prose = page.prose(passage.translation, lang)
        translation = box(f"div.translation.in-{lang[:2]}", prose, lang=lang)
        yield translation if lang == page.lang else only(SITE, translation)


def _apparatus_mark(page: Page, passage: Passage, entry: ApparatusEntry, index: int) -> _Mark:
    rounds, letter = divmod(index, len(ascii_lowercase))
    sign = ascii_lowercase[letter] * (rounds + 1)
    name = page.t("site.text.apparatus-mark", sign=sign, passage=passage.id)
    return _Mark(entry.start, entry.end, anchor_for(page, entry.id), sign, entry.kind, name)


def _note_mark(page: Page, note: Note, number: int) -> _Mark:
    name = page.t("site.text.note-mark", sign=number)
    return _Mark(
        note.start, note.end, anchor_for(page, f"note.{note.id}"), str(number), "note", name
    )


def _opening(page: Page, lemma: str, mark: _Mark) -> Content:
    back = page.t("site.text.back", sign=mark.sign)
    sign = jump(f"{mark.anchor}-mark", mark.sign, "sign", reftitle=back)
    return sign, " ", span("span.lemma", shortened(lemma), lang=page.chinese)


def _apparatus(page: Page, passage: Passage, mark: _Mark, entry: ApparatusEntry) -> nodes.Node:
    return line(
        f"div.entry.apparatus.kind-{entry.kind}",
        _opening(page, shown_lemma(page.edition, passage, entry, page.lang), mark),
        span("span.bracket", "]"),
        " ",
        label(page, f"site.apparatus.{entry.kind}"),
        " ",
        entry.has_reading and _other_reading(page, entry),
        page.phrase(entry.grounds),
        entry.confidence and (" ", confidence(page, entry.confidence)),
        " ",
        span("span.implies", consequence(page, entry), swap_control(entry), _own_id(entry.id)),
        id=mark.anchor,
    )


def _other_reading(page: Page, entry: ApparatusEntry) -> Content:
    """Who has another reading, and what it is."""
    source: Content = None
    if entry.kind == "emendation":
        source = page.t("site.apparatus.copy-text")
    elif entry.kind == "parallel":
        source = page.link(f"work.{entry.source}")
    elif entry.kind == "witness":
        source = jump(f"witness-{entry.source}", page.edition.witnesses[str(entry.source)].siglum)
    reading: Content = page.t("site.apparatus.omits")
    if shown := shown_reading(page.edition, entry, page.lang):
        script = "zh-Hant" if shown == entry.reading else page.chinese
        reading = span("span.reading", shown, lang=script)
    return joined(" ", (source, reading)), page.t("site.full-stop"), page.lang == "en" and " "


def _regularised(page: Page, passage: Passage) -> Iterator[nodes.Node]:
    graphs = dict.fromkeys((s.edited, s.copy) for s in passage.segments if s.kind == "regularised")
    pairs = [
        span(
            "span.pair",
            span("span.lemma", new),
            span("span.bracket", "]"),
            f" {old}",
            lang="zh-Hant",
        )
        for new, old in graphs
    ]
    if pairs:
        heading = label(page, "site.apparatus.regularised")
        yield byline("div.entry.apparatus.kind-regularised", heading, *pairs)


def _note(page: Page, passage: Passage, mark: _Mark, note: Note) -> nodes.Node:
    id = f"note.{note.id}"
    body = page.prose(note.body)
    lemma = shown_lemma(page.edition, passage, note, page.lang)
    body[0][:0] = paragraph(_opening(page, lemma, mark), " ").children
    body[-1].extend(paragraph(_own_id(id)).children)
    return box("div.entry.note", body, id=mark.anchor)


def _own_id(id: str) -> Content:
    return " ", span("span.id.own-id", id, lang="en"), " ", cite_control(id)


def _consequences(page: Page, passage: Passage) -> Content:
    claims = [claim for claim in page.edition.claims.values() if passage.id in claim.passages]
    cruxes = [crux.id for crux in CRUXES.values() if passage.id in crux.passages]
    shown: list[Content] = []
    if cruxes:
        links = joined(" · ", map(page.link, cruxes))
        shown.append(paragraph(label(page, "site.text.cruxes"), " ", links))
    if claims:
        summary = line("summary.label", page.t("site.text.claims", count=len(claims)))
        ids = label(page, "export.fact.claims"), " ", page.links(claim.id for claim in claims)
        shown.append(only(SITE, box("details", summary, statements(page, claims))))
        shown.append(only(f"not {SITE}", paragraph(ids)))
    if clauses := [name for name, clause in CLAUSES.items() if passage.id in clause.passages]:
        summary = line("summary.label", page.t("site.text.clauses", count=len(clauses)))
        links = joined(" · ", (page.link(f"clause.{name}", name, ID) for name in clauses))
        shown.append(only(SITE, box("details", summary, paragraph(links))))
    return bool(shown) and box("div.consequences", shown)
