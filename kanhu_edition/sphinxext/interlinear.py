"""A chapter word by word on the site, and the way from each word to what rests on it.

A passage's words are one group of radio buttons, so they take one tab stop and need no script.
What rests on any of them is listed once. A word shares a class with each of its entries, and the
style sheet shows those of the word that is chosen.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from textwrap import shorten
from typing import NamedTuple

from kanhu_edition.export.plain_text import entry_heading
from kanhu_edition.sphinxext.web import WebPage
from kanhu_edition.text import Edition, Passage, Resting, Span, label, plain, resting_on
from kanhu_edition.text.scripts import shown_lemma, shown_text

_OPENING_MARKS = "「『（《〈"
#: How much of a note's lemma, and of its English or its Chinese, stands for it in the list.
_LEMMA, _ENGLISH, _CHINESE = 8, 70, 24
_RULE = ".interlinear:has(.r{0}:checked) li.r{0} {{ display: block; }}\n"


class _Cell(NamedTuple):
    """A word as it is set, with the marks on either side of it."""

    before: str
    graphs: str
    after: str
    pinyin: str
    gloss: str
    styles: list[str]
    entries: list[int]


class _Entry(NamedTuple):
    kind: str
    href: str
    title: str
    more: str = ""


def interlinear_notice(page: WebPage, chapter: str) -> str:
    """What the view says of itself. It brings the style sheets."""
    passages = (p for p in page.edition.passages.values() if p.chapter == chapter)
    most = max(sum(map(len, _on_whole(page.edition, passage))) for passage in passages)
    sheet = f"interlinear-{chapter}.css"
    page.download(f"_static/{sheet}", "".join(map(_RULE.format, range(most))))
    page.use("interlinear.css", sheet)
    return page.render("sphinxext/templates/interlinear-notice.html")


def interlinear(page: WebPage, id: str) -> str:
    passage = page.edition.passages[id]
    whole = _on_whole(page.edition, passage)
    # Asking the whole edition about every word would take seconds.
    near = replace(
        page.edition,
        claims={claim: page.edition.claims[claim] for claim in whole.claims},
        cruxes={crux: page.edition.cruxes[crux] for crux in whole.cruxes},
    )
    entries = dict(_entries(page, passage, whole))
    cells = _cells(page, near, passage, list(entries))
    template = "sphinxext/templates/interlinear.html"
    return page.render(template, id=id, cells=cells, entries=entries.values())


def _on_whole(edition: Edition, passage: Passage) -> Resting:
    return resting_on(edition, Span(passage.id, 0, len(passage.hant)))


def _cells(page: WebPage, near: Edition, passage: Passage, ids: list[str]) -> Iterator[_Cell]:
    text, words = shown_text(passage, page.lang), passage.words
    # An opening mark goes with the word after it, and any other with the word before.
    edges = [
        0,
        *(len(passage.hant[: w.start].rstrip(_OPENING_MARKS)) for w in words[1:]),
        len(text),
    ]
    for word, first, last in zip(words, edges, edges[1:], strict=False):
        span = Span(passage.id, word.start, word.end)
        kinds = {entry.kind for entry in passage.apparatus if span.meets(entry.start, entry.end)}
        styles = {
            "opens": first < word.start,
            "closes": word.end < last,
            "mended": "emendation" in kinds,
            "aside": "source-note" in kinds,
            "hopeless": word.is_hopeless,
        }
        yield _Cell(
            text[first : word.start],
            text[word.start : word.end],
            text[word.end : last],
            word.pinyin,
            word.gloss,
            [name for name, applies in styles.items() if applies],
            [ids.index(id) for id in chain(*resting_on(near, span))],
        )


def _entries(page: WebPage, passage: Passage, whole: Resting) -> Iterator[tuple[str, _Entry]]:
    edition, lang = page.edition, page.lang
    for id in whole.terms:
        yield id, _Entry("term", page.href(id), label(edition, id, lang))
    for entry in passage.apparatus:
        lemma = _opening(shown_lemma(edition, passage, entry, lang), _LEMMA)
        heading = entry_heading(edition, entry, lang).strip()
        yield entry.id, _Entry("apparatus", page.href(entry.id), lemma, heading)
    for id in whole.notes:
        body = plain(edition.notes[id][1].body, lang, edition)
        if lang == "en":
            body = shorten(body, _ENGLISH, placeholder=" …", break_on_hyphens=False)
        else:
            body = _opening(body, _CHINESE)
        yield id, _Entry("note", page.href(id), _opening(label(edition, id, lang), _LEMMA), body)
    for id in whole.claims:
        yield id, _Entry("claim", page.href(id), plain(edition.claims[id].statement, lang, edition))
    for id in whole.cruxes:
        yield id, _Entry("crux", page.href(id), label(edition, id, lang))


def _opening(chinese: str, length: int) -> str:
    return chinese[:length] + "……" * (len(chinese) > length)
