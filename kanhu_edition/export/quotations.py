"""A passage as it is quoted elsewhere: with a sign on every word that is not the copy-text's."""

import re
from collections.abc import Iterator

from kanhu_edition.export.citation import cite
from kanhu_edition.export.plain_text import entry_text
from kanhu_edition.export.styles import format_citation
from kanhu_edition.text import Edition, Language, Passage, Prose, paragraphs, wording
from kanhu_edition.text.prose import Paragraph
from kanhu_edition.text.scripts import shown_lemma, shown_text

_SIGNS = {"obelus": "††", "emendation": "〔〕"}
# What CommonMark or pandoc would read as markup, within a line or at its start.
_MARKUP = re.compile(r"[\\`*_\[\]<>$@^~&|]|(?<=-)-|^[#+:(-]|(?<=^\w)[.)]|(?<=^\d\d)[.)]")
_ADDRESS = re.compile(r"(https?://\S*[^\s.])")
_STRESS = {"emphasis": "*", "strong": "**"}


def quoted_text(passage: Passage, lang: Language, *, copy: bool = False) -> str:
    """The edited text with its emendations in 〔〕 and its daggers; or else the copy-text."""
    if copy:
        return passage.copy.replace("\n", "")
    graphs = list(shown_text(passage, lang))
    for entry in sorted(passage.apparatus, key=lambda entry: entry.end - entry.start):
        if signs := _SIGNS.get(entry.kind):
            graphs[entry.start] = signs[0] + graphs[entry.start]
            graphs[entry.end - 1] += signs[1]
    return "".join(graphs)


def emendations(edition: Edition, passage: Passage, lang: Language, form: str = "{}") -> str:
    """A sentence that lists the passage's emendations, each in ``form``; empty if it has none."""
    words, text = wording(lang, edition.folder), shown_text(passage, lang)
    changes = dict.fromkeys(
        words[f"cite.quotation.{'changed' if entry.reading else 'added'}"].format(
            old=entry.reading, new=form.format(text[entry.start : entry.end])
        )
        for entry in passage.apparatus
        if entry.kind == "emendation"
    )
    listed = words["cite.quotation.between"].join(changes)
    return listed and words["cite.quotation.emended"].format(changes=listed)


def key_to_signs(edition: Edition, passage: Passage, lang: Language, *, copy: bool = False) -> str:
    """What a reader of ``quoted_text`` must be told; empty if nothing."""
    words = wording(lang, edition.folder)
    is_obelised = not copy and any(entry.kind == "obelus" for entry in passage.apparatus)
    sentences = (
        words["cite.quotation.copy"] * copy,
        emendations(edition, passage, lang, "{}" if copy else "〔{}〕"),
        words["cite.quotation.obelised"] * is_obelised,
    )
    return words["outcome.space"].join(filter(None, sentences))


def quoting_style(lang: Language) -> str:
    """The style of the citation under a quotation."""
    return "gbt7714" if lang == "zh-Hans" else "chicago"


def quotation_markdown(
    edition: Edition, passage: Passage, lang: Language, *, copy: bool = False, notes: bool = False
) -> str:
    """The passage and its translation as a block quotation, over its citation."""
    quoted = [
        _escaped(quoted_text(passage, lang, copy=copy)),
        *_prose(edition, passage.translation, lang),
        _escaped(key_to_signs(edition, passage, lang, copy=copy)),
        *(_commentary(edition, passage, lang) if notes else ()),
    ]
    citation = cite(passage.id, lang=lang, edition=edition)
    pieces = _ADDRESS.split(format_citation(citation, quoting_style(lang)))
    source = "".join(f"<{piece}>" if n % 2 else _escaped(piece) for n, piece in enumerate(pieces))
    if lang == "en":
        source = source.replace(citation.book, f"*{citation.book}*")
    return "\n>\n".join(f"> {block}" for block in quoted if block) + f"\n\n{source}"


def _commentary(edition: Edition, passage: Passage, lang: Language) -> Iterator[str]:
    for entry in passage.apparatus:
        yield _escaped(f"{entry_text(edition, entry.id, lang)} [{entry.id}]")
    for note in passage.notes:
        lemma, body = shown_lemma(edition, passage, note, lang), _prose(edition, note.body, lang)
        yield " ".join([_escaped(f"{lemma}]"), *body, _escaped(f"[note.{note.id}]")])


def _prose(edition: Edition, prose: Prose, lang: Language) -> Iterator[str]:
    return map(_markdown, paragraphs(prose, lang, edition))


def _markdown(runs: Paragraph) -> str:
    return "".join(
        (_markdown(run.children) or _escaped(run.text)).join([_STRESS.get(run.kind, "")] * 2)
        for run in runs
    )


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
