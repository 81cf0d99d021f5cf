"""A citation or the bibliography, written for readers and for reference managers.

BibTeX, RIS and CSL-JSON are all written from one record: a CSL item in plain text.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from kanhu_edition.export.citation import DEFAULT_READING, Citation, unknown_format
from kanhu_edition.text import Edition, Language, Prose, Work, anchor, load_edition, plain, wording
from kanhu_edition.text.links import plain_line
from kanhu_edition.text.scripts import HAN
from kanhu_rules.digests import digest

Item = Mapping[str, Any]

_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_"}
    # BibTeX counts braces even when they are escaped, so they are spelt out.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)
_RIS_TYPES = {
    "book": "BOOK",
    "chapter": "CHAP",
    "article-journal": "JOUR",
    "article-newspaper": "NEWS",
    "entry-encyclopedia": "ENCYC",
    "webpage": "ELEC",
}
# CSL has no field for this, so it ends a name.
_OTHERS = re.compile("( and others|等)$")
_INNER_MARKS = str.maketrans("“”", "‘’")


@dataclass(frozen=True)
class Style:
    """A citation format."""

    name: str
    suffix: str | None = None
    """For a format that reference managers import, the ending of its files."""
    media_type: str = "text/plain"


def format_citation(citation: Citation, format: str = "chicago") -> str:
    """The citation as chicago, mla, gbt7714, bibtex, ris or csl-json."""
    return format_citations([citation], format)


def format_citations(
    citations: Iterable[Citation], format: str = "chicago", *, short_keys: bool = False
) -> str:
    """Each distinct citation as a paragraph; or, as bibtex, ris or csl-json, one file of them.

    With ``short_keys`` a key is only the id, and does not tell versions or readings apart.
    """
    if format not in STYLES:
        raise unknown_format(format, STYLES)
    distinct = dict.fromkeys(citations)
    if format not in _WRITERS:
        return "\n\n".join(_for_people(format, citation) for citation in distinct)
    return _WRITERS[format]([_record(citation, format, short_keys) for citation in distinct])


def edition_statement(citation: Citation) -> str:
    """The version, commit, reading and notice, for the one field that all common styles print."""
    return f"{citation.release} [{citation.note.rstrip('.。')}]"


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _for_people(style: str, citation: Citation) -> str:
    words = wording(citation.lang)
    part = "argument" if citation.author == citation.editor else "passage"
    shape = "whole" if citation.is_whole else part
    title = citation.title.translate(_INNER_MARKS)
    doi = citation.doi and words[f"cite.{style}.doi"].format(doi=citation.doi)
    online = ". ".join(filter(None, (citation.url, doi)))
    author, book, release = citation.author, citation.book, citation.release
    if style == "gbt7714":
        # It gives a name in one script, sets a full-width colon before a subtitle, and has no
        # place for a note but in brackets.
        author, book = re.sub(f" [{HAN}]+$", "", author), book.replace(": ", "：")
        release = edition_statement(citation)
    reference = words[f"cite.{style}.{shape}"].format(
        author=author,
        editor=citation.editor,
        book=book,
        title=citation.title,
        quoted=f"“{title}”" if title.endswith(("?", "!")) else f"“{title}.”",
        release=release,
        Release=_capitalised(release),
        year=citation.date.year,
        medium="M/OL" if online else "M",
    )
    ending = words[f"cite.{style}.{'online' if online else 'offline'}"]
    return reference + ending.format(url=online, note=citation.note, year=citation.date.year)


def _key(citation: Citation, is_short: bool) -> str:
    """Unless short, a key that tells apart the versions and readings of one thing."""
    if is_short:
        return citation.id.replace("=", ":")
    # Pandoc ends a key at two signs in a row, such as the hyphens of an option's anchor.
    parts = ["kanhu", *map(anchor, citation.id.split("=")), citation.version]
    if citation.reading not in (None, DEFAULT_READING.code):
        parts.append(digest(str(citation.reading))[:6])
    return ":".join(parts)


def csl_item(citation: Citation, short_key: bool = False) -> dict[str, object]:
    """The citation's CSL fields for programs: in plain text, with the version and note apart."""
    note = wording(citation.lang)["cite.note"]
    item = {
        "id": _key(citation, short_key),
        "type": "book" if citation.is_whole else "chapter",
        "title": citation.title,
        "container-title": None if citation.is_whole else citation.book,
        "author": [{"literal": citation.author}],
        "editor": [{"literal": citation.editor}],
        "issued": {"date-parts": [list(citation.date.timetuple()[:3])]},
        "original-date": citation.original_year and {"date-parts": [[citation.original_year]]},
        "version": citation.version,
        "edition": citation.release,
        "language": citation.lang,
        "URL": citation.url,
        "DOI": citation.doi,
        "note": note.format(release=_capitalised(citation.release), note=citation.note),
    }
    return {name: value for name, value in item.items() if value}


def _record(citation: Citation, format: str, short_key: bool) -> Item:
    """What a reference manager gets. A version or a note beside the edition would print twice."""
    item = {k: v for k, v in csl_item(citation, short_key).items() if k not in ("version", "note")}
    if format == "csl-json" and not citation.is_whole:
        # Styles put English titles in title case, and Douhu.12 is no id.
        protected = f'<span class="nocase">{citation.id}</span>'
        item["title"] = citation.title.replace(citation.id, protected, 1)
    return {**item, "edition": edition_statement(citation)}


STYLES: Mapping[str, Style] = {
    "chicago": Style("Chicago"),
    "mla": Style("MLA"),
    "gbt7714": Style("GB/T 7714—2025"),
    "bibtex": Style("BibTeX", ".bib", "application/x-bibtex"),
    "ris": Style("RIS", ".ris", "application/x-research-info-systems"),
    "csl-json": Style("CSL-JSON", ".json", "application/vnd.citationstyles.csl+json"),
}


def _compiler_as_editor(item: Item) -> Item:
    """The compiler is new to CSL, and processors and styles that lack it would drop the name."""
    if "editor" in item:
        return item
    return {"editor" if key == "compiler" else key: value for key, value in item.items()}


#: Those that reference managers import.
_WRITERS: Mapping[str, Callable[[list[Item]], str]] = {
    "bibtex": lambda items: "\n\n".join(map(to_bibtex, items)),
    "ris": lambda items: "\n\n".join(map(to_ris, items)),
    "csl-json": lambda items: to_csl_json(map(_compiler_as_editor, items)),
}
BIBLIOGRAPHY_FORMATS = ("text", *_WRITERS)


def work_item(edition: Edition, work: Work, lang: Language) -> Item:
    """A work as a CSL item in one language. Its note says what was seen of it."""

    def localised(value: object) -> Any:
        if isinstance(value, Prose):
            return plain_line(value, lang, edition)
        if isinstance(value, Mapping):
            # CSL has no place for a name's second script.
            return {key: localised(inner) for key, inner in value.items() if key != "han"}
        return list(map(localised, value)) if isinstance(value, tuple) else value

    item: dict[str, Any] = {"id": work.id, "type": "document", **localised(work.csl)}
    if "title" not in item:
        # Most styles need a title. Brackets mark one that is only a description.
        item["title"] = f"[{item.pop('genre', None) or localised(work.reference)}]"
    if work.comment:
        item["note"] = localised(work.comment)
    return item


def format_bibliography(
    format: str = "text", *, lang: Language = "en", edition: Edition | None = None
) -> str:
    """The edition's bibliography as text, bibtex, ris or csl-json. Each work's key is its id."""
    edition = edition or load_edition()
    works = edition.works.values()
    if format == "text":
        return "\n".join(plain(work.reference, lang, edition) for work in works)
    if format not in _WRITERS:
        raise unknown_format(format, BIBLIOGRAPHY_FORMATS)
    return _WRITERS[format]([work_item(edition, work, lang) for work in works])


def bibliography_files(edition: Edition, lang: Language) -> dict[str, tuple[str, bytes]]:
    """For BibTeX, RIS and CSL-JSON, by the format's name: a file's name and its content."""
    return {
        STYLES[format].name: (
            f"kanhu-bibliography-{lang}{STYLES[format].suffix}",
            f"{format_bibliography(format, lang=lang, edition=edition)}\n".encode(),
        )
        for format in _WRITERS
    }


def whole_name(name: str) -> str:
    """The name as RIS and Highwire tags want it: a final comma keeps it from being inverted."""
    return f"{name}," if " " in name else name


def _inverted(name: Mapping[str, str]) -> str:
    return f"{name['family']}, {name['given']}"


def _date(item: Item, name: str = "issued") -> list[str]:
    """The year, month and day, as far as they are known."""
    return [f"{part:02}" for part in item[name]["date-parts"][0]] if name in item else []


def _joined(item: Item, *names: str) -> str:
    return ", ".join(item[name] for name in names if name in item)


def _latex(text: str) -> str:
    return text.translate(_LATEX)


def _verbatim(text: str) -> str:
    """Braced again, so that no style splits a name or changes the case of an id."""
    return text and "{" + _latex(text) + "}"


def _bibtex_name(name: Mapping[str, str]) -> str:
    if "literal" not in name:
        return _latex(_inverted(name))
    first, others = _OTHERS.subn("", name["literal"])
    return _verbatim(first) + " and others" * others


def _bibtex_names(item: Item, *roles: str) -> str:
    return " and ".join(_bibtex_name(name) for role in roles for name in item.get(role, ()))


def _bibtex_type(item: Item) -> str:
    """The nearest type whose required fields the item has, since some styles refuse any other."""
    if "issued" not in item:
        return "misc"
    book = "book" if {"publisher", "author"} <= item.keys() else "manual"
    types = {"book": book, "chapter": "incollection", "article-journal": "article"}
    return types.get(item["type"], "misc")


def to_bibtex(item: Item) -> str:
    kind, date = _bibtex_type(item), _date(item)
    fields = {
        "author": _bibtex_names(item, "author"),
        "editor": _bibtex_names(item, "editor", "compiler"),
        "editortype": "compiler" if "compiler" in item else "",
        "translator": _bibtex_names(item, "translator"),
        # What BibTeX sorts by, for want of an author.
        "key": "" if "author" in item else _latex(item["title"]),
        "title": _verbatim(item["title"]),
    }
    if kind == "misc":
        # The one field in which every style lets such an entry say where it is.
        where = ("container-title", "edition", "volume", "section", "issue", "number", "page")
        fields["howpublished"] = _verbatim(_joined(item, *where, "publisher-place", "publisher"))
    else:
        container, protect = ("journal", _latex) if kind == "article" else ("booktitle", _verbatim)
        fields |= {
            container: protect(_joined(item, "container-title")),
            "edition": _verbatim(_joined(item, "edition")),
            # A number without a volume is dropped or warned of.
            "volume": _latex(item.get("volume") or _joined(item, "issue")),
            "number": _latex(_joined(item, "issue" if "volume" in item else "", "number")),
            "chapter": _latex(_joined(item, "section")),
            "pages": re.sub("[-–]", "--", _latex(_joined(item, "page"))),
            "address": _verbatim(_joined(item, "publisher-place")),
            "publisher": _verbatim(_joined(item, "publisher")),
        }
    fields |= {
        "year": "".join(date[:1]),
        "date": "-".join(date),
        "origdate": "-".join(_date(item, "original-date")),
        "url": _joined(item, "URL"),
        "doi": _joined(item, "DOI"),
        "annote": _latex(_joined(item, "note")),
    }
    lines = [f"  {name} = {{{value}}}," for name, value in fields.items() if value]
    return "\n".join([f"@{kind}{{{item['id']},", *lines, "}"])


def to_ris(item: Item) -> str:
    # A2 is a chapter's editor, but a book's series editor.
    editor = "A3" if item["type"] == "book" else "A2"
    roles = {"author": "AU", "editor": editor, "compiler": editor, "translator": "A4"}
    date = _date(item)
    first_page, _, last_page = _joined(item, "page").partition("-")
    fields = [
        ("TY", _RIS_TYPES.get(item["type"], "GEN")),
        ("ID", item["id"]),
        *(
            (tag, whole_name(name["literal"]) if "literal" in name else _inverted(name))
            for role, tag in roles.items()
            for name in item.get(role, ())
        ),
        ("TI", item["title"]),
        ("T2", item.get("container-title")),
        ("ET", item.get("edition")),
        ("VL", item.get("volume")),
        ("IS", item.get("issue")),
        ("SE", item.get("section")),
        ("M1", item.get("number")),
        ("SP", first_page),
        ("EP", last_page),
        ("CY", item.get("publisher-place")),
        ("PB", item.get("publisher")),
        ("PY", "".join(date[:1])),
        ("DA", date and "/".join([*date, "", "", ""][:4])),
        ("OP", "/".join(_date(item, "original-date"))),
        ("LA", item.get("language")),
        ("UR", item.get("URL")),
        ("DO", item.get("DOI")),
        ("N1", item.get("note")),
    ]
    return "".join(f"{tag}  - {value}\n" for tag, value in fields if value) + "ER  - "


def to_csl_json(items: Iterable[Item]) -> str:
    """A list of items, with a field to a line."""

    def written(item: Item) -> str:
        fields = (f'  "{name}": {json.dumps(item[name], ensure_ascii=False)}' for name in item)
        return "{\n" + ",\n".join(fields) + "\n}"

    return "[" + ", ".join(map(written, items)) + "]"
