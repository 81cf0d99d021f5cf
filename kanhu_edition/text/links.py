"""Ids: what each names, where it stands on the site, and what a link to it says."""

import re
from dataclasses import replace

from kanhu_edition.text.model import CHAPTERS, FIRST_MANUAL, Edition, Kind, Language, Passage, Prose
from kanhu_edition.text.prose import Inline, Paragraph, localise, parse, text_of
from kanhu_edition.text.scripts import in_script
from kanhu_rules import KanhuError
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.files import fold as fold_signs


class UnknownIdError(KanhuError):
    """An id that names nothing in the edition."""


def kind_of(edition: Edition, id: str) -> Kind:
    """What ``id`` names. Raises ``UnknownIdError`` if it names nothing."""
    if id not in edition.kinds:
        raise UnknownIdError(
            "unknown-id",
            "nothing in the edition has the id “{id}”; the nearest are {nearest}",
            id=excerpt(id),
            nearest=nearest(id, edition.kinds),
        )
    return edition.kinds[id]


def _named_passages(edition: Edition, name: str) -> list[str]:
    wanted = "".join(fold_signs(name).replace("。", ".").lower().split())
    order = list(edition.passages)
    if wanted in edition.chapters:
        return [id for id in order if edition.passages[id].chapter == wanted]
    # The anchor's spelling, douhu-12, is what a reader copies from the address bar.
    parts = re.fullmatch(r"([a-z]+)[.-](\d+)(?:-(?:\1[.-])?(\d+))?", wanted)
    ends = [f"{parts[1]}.{number}" for number in (parts[2], parts[3] or parts[2])] if parts else []
    if not ends or not all(id in edition.passages for id in ends):
        chapters = [_named_passages(edition, chapter) for chapter in edition.chapters]
        raise UnknownIdError(
            "unknown-passage",
            "there is no passage “{name}”; the passages are {known}",
            name=excerpt(name),
            known=", ".join(f"{ids[0]}-{ids[-1].partition('.')[2]}" for ids in chapters),
        )
    first, last = sorted(map(order.index, ends))
    return order[first : last + 1]


def select_passages(edition: Edition, *names: str) -> list[Passage]:
    """Passages by id (``douhu.12``), range (``douhu.12-14``) or chapter, in text order.

    With no name, all of them.
    """
    wanted = {id for name in names for id in _named_passages(edition, name)}
    return [p for p in edition.passages.values() if p.id in wanted or not names]


def anchor(id: str) -> str:
    """The HTML anchor of an id.

    >>> from kanhu_edition.text import anchor
    >>> anchor("douhu.12"), anchor("term.qiantong"), anchor("bonus=double")
    ('douhu-12', 'term-qiantong', 'bonus--double')
    """
    return id.replace(".", "-").replace("=", "--")


def address(edition: Edition, id: str) -> str:
    """Where ``id`` stands, relative to the root of any language's site."""
    match kind_of(edition, id):
        case "passage":
            page = f"text/{edition.passages[id].chapter}"
        case "note":
            page = f"text/{edition.notes[id][0].chapter}"
        case "apparatus":
            page = f"text/{edition.apparatus[id][0].chapter}"
        case "claim":
            page = _claims_page(edition.claims[id].game)
        case "crux":
            return f"cruxes/{id}.html"
        case "option":
            page = f"cruxes/{id.partition('=')[0]}"
        case "finding":
            page = "evidence/index"
        case "term":
            page = "glossary"
        case "work":
            page = "bibliography"
    return f"{page}.html#{anchor(id)}"


def _claims_page(game: str) -> str:
    if game in CHAPTERS:
        return f"rules/{game}"
    return game if game == FIRST_MANUAL else f"text/{game}"


def _title(edition: Edition, id: str, lang: Language) -> Paragraph:
    name = id.partition(".")[2]
    match kind_of(edition, id):
        case "crux":
            return parse(localise(edition.cruxes[id].title, lang, edition.folder))[0]
        case "work":
            return parse(localise(edition.works[name].short, lang, edition.folder))[0]
        case "finding":
            return parse(localise(edition.findings[name].title, lang, edition.folder))[0]
        case "term":
            text = edition.terms[name].english if lang == "en" else edition.terms[name].hant
        case "note":
            text = edition.notes[id][1].lemma
        case _:
            text = id
    return (Inline("text", in_script(edition, text, lang)),)


def label(edition: Edition, id: str, lang: Language) -> str:
    """What a link to ``id`` says: a title, a term or a lemma, or else the id, as it is cited."""
    return text_of(_title(edition, id, lang))


def option_label(edition: Edition, id: str, lang: Language) -> str:
    """The rule of ``crux=option`` in a few words."""
    crux, _, name = id.partition("=")
    option = next(each for each in edition.cruxes[crux].options if each.name == name)
    return plain(option.briefly, lang, edition)


def _labelled(run: Inline, lang: Language, edition: Edition) -> Inline:
    if run.target:
        children = (Inline("text", run.text),) if run.text else _title(edition, run.target, lang)
    elif run.children:
        children = tuple(_labelled(child, lang, edition) for child in run.children)
    else:
        return run
    return replace(run, text=text_of(children), children=children)


def paragraphs(prose: Prose, lang: Language, edition: Edition) -> tuple[Paragraph, ...]:
    """The prose as runs for a renderer, with the words of every link filled in."""
    return tuple(
        tuple(_labelled(run, lang, edition) for run in paragraph)
        for paragraph in parse(localise(prose, lang, edition.folder))
    )


def plain(prose: Prose, lang: Language, edition: Edition) -> str:
    """The prose without markup, with a blank line between paragraphs."""
    return "\n\n".join(map(text_of, paragraphs(prose, lang, edition)))


def plain_line(prose: Prose, lang: Language, edition: Edition) -> str:
    """The prose without markup, on one line."""
    return " ".join(plain(prose, lang, edition).split())
