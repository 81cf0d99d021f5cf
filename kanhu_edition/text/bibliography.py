"""The bibliography: works stored as CSL fields, and the reference that the pages print for each."""

import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from kanhu_edition.text.data_files import TomlTable
from kanhu_edition.text.model import Prose, Work
from kanhu_edition.text.scripts import HAN

_Fields = Mapping[str, Any]

_IN_PERIODICAL = ("article-journal", "article-newspaper")
_TYPES = ("book", "chapter", *_IN_PERIODICAL, "entry-encyclopedia", "webpage", "document")
_ROLES = ("author", "editor", "compiler", "translator")
_TEXTS = (
    *("title", "genre", "container-title", "edition", "volume", "issue", "section", "number"),
    *("page", "publisher-place", "publisher", "URL", "language"),
)
# An English title may go on with its Chinese, and end with a translation in brackets.
_TITLE = re.compile(rf"(?P<latin>[^{HAN}]*?)(?P<han> ?[{HAN}].*?)?(?P<gloss> \[.*\])?", re.DOTALL)
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def read_work(table: TomlTable) -> Work:
    """One ``[[work]]``. One with a ready-made ``reference`` and no fields is printed as it is."""
    if "reference" in table:
        return table.build(Work, csl={})
    own = table.fields(Work, "type", *_ROLES, *_TEXTS, "issued", without=("reference", "csl"))
    csl = _fields(table)
    return Work(reference=_reference(csl, table), csl=csl, **own)


def _fields(table: TomlTable) -> _Fields:
    if ("title" in table) == ("genre" in table):
        raise table.fault("a work needs a 'title' or else a 'genre' that describes it")
    fields: dict[str, object] = {"type": table.choice("type", _TYPES)}
    fields |= {role: tuple(map(_name, table.tables(role))) for role in _ROLES if role in table}
    fields |= {key: _text(table, key) for key in _TEXTS if key in table}
    if "issued" in table:
        issued = table.values["issued"]
        if type(issued) not in (int, date):
            raise table.fault("'issued' must be a year or a date, without quotes", "issued")
        parts = (issued,) if isinstance(issued, int) else issued.timetuple()[:3]
        fields["issued"] = {"date-parts": (parts,)}
    return fields


def _text(table: TomlTable, key: str) -> Prose:
    """A field in both languages, from a pair or from one string that serves for both."""
    if isinstance(table.values.get(key), dict):
        return table.prose(key)
    return Prose(table.text(key), table.text(key), table.origin(key))


def _name(table: TomlTable) -> _Fields:
    keys = ("literal",) if "literal" in table else ("family", "given", "han")
    table.allow(*keys)
    return {key: _text(table, key) for key in keys if key != "han" or key in table}


def _reference(fields: _Fields, table: TomlTable) -> Prose:
    english = " ".join(_sentence(part) for part in _english(_in(fields, "en")) if part)
    return Prose(english, _chinese(_in(fields, "zh")), table.origin())


def _in(value: Any, language: str) -> Any:
    if isinstance(value, Mapping):
        return {key: _in(inner, language) for key, inner in value.items()}
    if isinstance(value, tuple):
        return [_in(inner, language) for inner in value]
    return getattr(value, language) if isinstance(value, Prose) else value


def _present(work: _Fields, templates: Mapping[str, str]) -> list[str]:
    """Each of these fields that the work has, in its template."""
    return [template.format(work[key]) for key, template in templates.items() if key in work]


def _is_anonymous(work: _Fields) -> bool:
    return work["type"] == "webpage" and "author" not in work


def _sentence(text: str) -> str:
    if text.endswith("”"):
        return _sentence(text[:-1]) + "”"
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _english_title(title: str, *, italic: bool) -> str:
    parts = _TITLE.fullmatch(title)
    assert parts  # Every group may be empty.
    latin, han, gloss = parts.groups("")
    if italic:
        return (latin and f"*{latin}*") + han + gloss
    return f"“{latin}{han}”{gloss}"


def _english_names(names: list[_Fields]) -> str:
    def written(name: _Fields, place: int) -> str:
        order = "{given} {family}" if place else "{family}, {given}"
        return f"{name.get('literal') or order.format_map(name)} {name.get('han', '')}".strip()

    *others, last = (written(name, place) for place, name in enumerate(names))
    return f"{', '.join(others)} and {last}" if others else last


def _english_date(year: int, month: int = 0, day: int = 0) -> str:
    return f"{day} {_MONTHS[month - 1]} {year}" if day else str(year)


def _english(work: _Fields) -> Iterator[str]:
    """The sentences of a reference, after the Chicago Manual."""
    names = {role: _english_names(work[role]) for role in _ROLES if work.get(role)}
    yield "Anonymous" if _is_anonymous(work) else ""
    yield from _present(names, {"author": "{}", "compiler": "{}, compiler"})
    is_book = work["type"] == "book"
    title = _english_title(work["title"], italic=is_book) if "title" in work else work["genre"]
    part = _present(work, {"volume": "{}", "section": "section {}"})
    yield ", ".join([title, *part]) if is_book else title
    yield from _present(names, {"editor": "Edited by {}", "translator": "Translated by {}"})
    yield work.get("edition", "")
    container = work.get("container-title", "")
    if container and work["type"] in (*_IN_PERIODICAL, "chapter"):
        container = _english_title(container, italic=True)
    issued = _english_date(*work["issued"]["date-parts"][0]) if "issued" in work else ""
    pages = work.get("page", "").replace("-", "–")
    if work["type"] == "article-journal":
        number = "".join(_present(work, {"volume": " {}", "issue": ", no. {}"}))
        where = [container + number + (issued and f" ({issued})") + (pages and f": {pages}")]
        where += _present(work, {"section": "section {}"})
        issued = pages = ""
    else:
        where = [container, *([] if is_book else part), *_present(work, {"issue": "no. {}"})]
    where += _present(work, {"number": "document {}"})
    where.append(": ".join(_present(work, {"publisher-place": "{}", "publisher": "{}"})))
    where += [issued and ("uploaded " if work["type"] == "webpage" else "") + issued, pages]
    yield ", ".join(filter(None, [*where, work.get("URL")]))


def _chinese_title(title: str, *, is_whole: bool) -> str:
    if re.search(f"[{HAN}]", title):
        return f"《{title}》" if is_whole else f"〈{title}〉"
    return f"*{title}*" if is_whole else f"“{title}”"


def _chinese_name(name: _Fields) -> str:
    latin: str = name.get("literal") or "{given} {family}".format_map(name)
    return f"{name['han']}（{latin}）" if "han" in name else latin


def _chinese(work: _Fields) -> str:
    """A reference as Chinese books of history give it."""
    names = {role: "、".join(map(_chinese_name, work[role])) for role in _ROLES if work.get(role)}
    roles = {"author": "{}", "compiler": "{}編", "editor": "{}編", "translator": "{}譯"}
    who = "，".join(["佚名"] * _is_anonymous(work) + _present(names, roles))
    is_book = work["type"] == "book"
    title = _chinese_title(work["title"], is_whole=is_book) if "title" in work else work["genre"]
    container = work.get("container-title", "")
    if container and work["type"] in (*_IN_PERIODICAL, "chapter"):
        container = _chinese_title(container, is_whole=True)
    if work["type"] == "entry-encyclopedia" and container and "title" in work:
        title, container = f"{container}：「{work['title']}」條", ""
    volume = "第{}卷" if work["type"] == "article-journal" else "{}"
    part = "".join(_present(work, {"volume": volume, "issue": "第{}期", "section": "{}"}))
    container += " " if part and container.endswith("*") else ""
    parts = work["issued"]["date-parts"][0] if "issued" in work else []
    issued = "".join(f"{number}{unit}" for number, unit in zip(parts, "年月日", strict=False))
    details = [
        *([title + part, container] if is_book else [title, container + part]),
        *_present(work, {"edition": "{}", "number": "文檔編號{}"}),
        "：".join(_present(work, {"publisher-place": "{}", "publisher": "{}"})),
        issued and issued + ("上傳" if work["type"] == "webpage" else ""),
        *(pages.replace("-", "–") for pages in _present(work, {"page": "頁{}"})),
        work.get("URL"),
    ]
    return (who and f"{who}：") + "，".join(filter(None, details)) + "。"
