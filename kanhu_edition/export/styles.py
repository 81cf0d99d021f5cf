"""A citation in each of six formats."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from kanhu_edition.export.citation import DEFAULT_READING, Citation, ExportError
from kanhu_edition.export.records import Item, to_bibtex, to_csl_json, to_ris
from kanhu_edition.text import anchor, wording
from kanhu_rules.digests import digest
from kanhu_rules.errors import excerpt

_INNER_MARKS = str.maketrans("“”", "‘’")


@dataclass(frozen=True)
class Style:
    """A citation format."""

    name: str
    write: Callable[[Citation], str]
    suffix: str | None = None
    """For a format that reference managers import, the ending of its files."""
    media_type: str = "text/plain"


def format_citation(citation: Citation, format: str = "chicago") -> str:
    """The citation as chicago, mla, gbt7714, bibtex, ris or csl-json."""
    if format not in STYLES:
        raise unknown_format(format, STYLES)
    return STYLES[format].write(citation)


def unknown_format(format: str, known: Iterable[str]) -> ExportError:
    return ExportError(
        "unknown-format-name",
        "there is no format “{text}”; use one of {known}",
        text=excerpt(format),
        known=", ".join(known),
    )


def edition_statement(citation: Citation) -> str:
    """The version, commit, reading and notice, for the one field that all common styles print."""
    return f"{citation.release} [{citation.note.rstrip('.。')}]"


def release_and_note(citation: Citation) -> str:
    """Everything that a reference manager has no field for, as sentences."""
    note = wording(citation.lang)["cite.note"]
    return note.format(release=_capitalised(citation.release), note=citation.note)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _by_editor(citation: Citation) -> bool:
    return citation.author == citation.editor


def _for_people(style: str, citation: Citation) -> str:
    words = wording(citation.lang)
    shape = "whole" if citation.is_whole else "argument" if _by_editor(citation) else "passage"
    title = citation.title.translate(_INNER_MARKS)
    reference = words[f"cite.{style}.{shape}"].format(
        author=citation.author,
        editor=citation.editor,
        book=citation.book,
        title=citation.title,
        quoted=f"“{title}”" if title.endswith(("?", "!")) else f"“{title}.”",
        release=citation.release,
        Release=_capitalised(citation.release),
        year=citation.date.year,
        medium="M/OL" if citation.url else "M",
    )
    ending = words[f"cite.{style}.{'online' if citation.url else 'offline'}"]
    return reference + ending.format(url=citation.url, note=citation.note)


def _key(citation: Citation) -> str:
    """A key that tells apart the versions and readings under which one thing may be cited."""
    # Pandoc ends a key at two signs in a row, such as the hyphens of an option's anchor.
    parts = ["kanhu", *map(anchor, citation.id.split("=")), citation.version]
    if citation.reading not in (None, DEFAULT_READING.code):
        parts.append(digest(str(citation.reading))[:6])
    return ":".join(parts)


def csl_item(citation: Citation) -> dict[str, object]:
    """The citation's CSL fields for programs: in plain text, with the version and note apart."""
    item = {
        "id": _key(citation),
        "type": "book" if citation.is_whole else "chapter",
        "title": citation.title,
        "container-title": None if citation.is_whole else citation.book,
        "author": [{"literal": citation.author}],
        "editor": [{"literal": citation.editor}],
        "issued": {"date-parts": [list(citation.date.timetuple()[:3])]},
        "version": citation.version,
        "edition": citation.release,
        "language": citation.lang,
        "URL": citation.url,
        "note": release_and_note(citation),
    }
    return {name: value for name, value in item.items() if value}


def _record(citation: Citation) -> Item:
    """What a reference manager gets. A version or a note beside the edition would print twice."""
    item = {k: v for k, v in csl_item(citation).items() if k not in ("version", "note")}
    return {**item, "edition": edition_statement(citation)}


def _csl_json(citation: Citation) -> str:
    # Styles put English titles in title case, and Douhu.12 is no id.
    protected = f'<span class="nocase">{citation.id}</span>'
    title = (
        citation.title if citation.is_whole else citation.title.replace(citation.id, protected, 1)
    )
    return to_csl_json([{**_record(citation), "title": title}])


STYLES: Mapping[str, Style] = {
    "chicago": Style("Chicago", lambda citation: _for_people("chicago", citation)),
    "mla": Style("MLA", lambda citation: _for_people("mla", citation)),
    "gbt7714": Style("GB/T 7714", lambda citation: _for_people("gbt7714", citation)),
    "bibtex": Style("BibTeX", lambda c: to_bibtex(_record(c)), ".bib", "application/x-bibtex"),
    "ris": Style(
        "RIS", lambda c: to_ris(_record(c)), ".ris", "application/x-research-info-systems"
    ),
    "csl-json": Style("CSL-JSON", _csl_json, ".json", "application/vnd.citationstyles.csl+json"),
}
