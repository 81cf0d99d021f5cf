"""The one record from which every form of a citation is made, and the address that it gives."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from urllib.parse import quote, urlsplit

from kanhu_edition.paths import TEXTS
from kanhu_edition.release.register import read_register
from kanhu_edition.text import (
    Claim,
    Edition,
    Language,
    address,
    anchor,
    kind_of,
    label,
    load_edition,
    plain,
    wording,
)
from kanhu_edition.text.scripts import shown_text
from kanhu_edition.version import DATE, commit, doi
from kanhu_rules import CRUXES, KanhuError, Reading
from kanhu_rules.errors import excerpt
from kanhu_rules.files import identifier

#: The id under which the edition as a whole is cited.
WHOLE = "edition"
DEFAULT_READING = Reading.named("edition")
EDITOR = "Kanhu Edition"
LICENCE_URL = "https://creativecommons.org/licenses/by/4.0/"

_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?|\[[0-9a-f:.]+\]")


class ExportError(KanhuError):
    """A citation or an export could not be made."""


def unknown_format(format: str, known: Iterable[str]) -> ExportError:
    return ExportError(
        "unknown-format-name",
        "there is no format “{text}”; use one of {known}",
        text=excerpt(format),
        known=", ".join(known),
    )


@dataclass(frozen=True)
class Citation:
    """What a citation says, in the language ``lang``."""

    id: str
    kind: str
    """``edition``, ``passage``, ``apparatus``, ``note``, ``claim``, ``crux``, ``option``,
    ``finding`` or ``term``."""
    lang: Language
    title: str
    book: str
    """The edition's title."""
    author: str
    editor: str
    version: str
    """The release; with ``+`` and a digest if the text or the rules differ from it."""
    date: date
    """Of the last release."""
    commit: str | None
    reading: str | None
    """The reading's code; None for a passage that states no rule, for a note on one, and for a
    finding, which names its own readings.
    """
    url: str | None
    """That of the entry as this version has it, if the site is published."""
    note: str
    doi: str | None = None
    """That of the whole edition, if it has been deposited."""
    original_year: int | None = None
    """When Pan wrote it; only for a passage of a chapter that is dated."""

    @property
    def is_whole(self) -> bool:
        """Whether this cites the edition itself, and not a part of it."""
        return self.kind == WHOLE

    @property
    def release(self) -> str:
        """The version, the commit and the reading, as one phrase."""
        words = wording(self.lang)
        stage = "unreleased" if "+" in self.version else "version"
        facts = {stage: self.version, "commit": (self.commit or "")[:12], "code": self.reading}
        return words["cite.comma"].join(
            words[f"cite.{name}"].format(value) for name, value in facts.items() if value
        )


def citable(edition: Edition) -> dict[str, str]:
    """Every id that can be cited, with its kind, in the order of the book."""
    return {WHOLE: WHOLE} | {id: kind for id, kind in edition.kinds.items() if kind != "work"}


def cite(
    id: str = WHOLE,
    *,
    lang: Language = "en",
    reading: Reading | None = None,
    edition: Edition | None = None,
) -> Citation:
    """The citation of any id but a work's, or of the edition.

    A rule is cited under ``reading``, by default the edition's; an option, under that reading
    with the option taken, and with any setting without which it would change nothing. A retired
    id gives the citation of its successor.
    """
    edition = edition or load_edition()
    words = wording(lang, edition.folder)
    id, kind = find_id(edition, id)
    if kind == "work":
        raise ExportError(
            "not-citable",
            "“{id}” is another's work; kanhu show gives its reference, and kanhu bibliography"
            " gives it for a reference manager",
            id=id,
        )
    note = words["cite.notice"]
    if kind == "claim" and reading and (found := _verdict(edition.claims[id], reading)) != "holds":
        note = words[f"cite.{found}"].format(notice=note)
    comment = edition.notes.get(id) or edition.apparatus.get(id)
    passage = comment[0] if comment else edition.passages.get(id)
    is_rule = passage.states_rule if passage else kind != "finding"
    return Citation(
        id=id,
        kind=kind,
        lang=lang,
        title=_title(edition, id, kind, lang),
        book=words["site.title"],
        # Pan wrote the passages; what is argued about them is the editor's.
        author=words["export.author"] if kind in (WHOLE, "passage") else EDITOR,
        original_year=edition.chapters[passage.chapter].year if passage and not comment else None,
        editor=EDITOR,
        version=edition.version,
        date=DATE,
        commit=commit() if _is_installed(edition) else None,
        reading=cited_reading(id, reading).code if is_rule else None,
        url=published_url(lang, cited_place(id, edition.version)),
        note=note,
        doi=doi(),
    )


def _is_installed(edition: Edition) -> bool:
    return edition.folder.is_dir() and edition.folder.samefile(TEXTS)


def cited_reading(id: str, reading: Reading | None = None) -> Reading:
    """The reading under which ``id`` is cited: for an option, one in which it matters."""
    reading = DEFAULT_READING if reading is None else reading
    crux, is_option, _ = id.partition("=")
    if is_option:
        for setting in CRUXES[crux].needs.items():
            reading = cited_reading("=".join(setting), reading)
        reading = reading.with_options(id)
    return reading


def place(edition: Edition, id: str) -> str:
    """Where a citable thing stands, relative to the root of any language's site."""
    return "index.html" if id == WHOLE else address(edition, id)


def cite_page(id: str) -> str:
    """The page that gives the citations of ``id``, and what each version said there."""
    return f"cite/{anchor(id)}"


def cited_place(id: str, version: str) -> str:
    """Where an entry stands as ``version`` had it. A fragment needs no server and no script."""
    return f"{cite_page(id)}.html#v{version}"


def chapter_title(edition: Edition, chapter: str, lang: Language) -> str:
    """A chapter's heading; in English, its translation and then the heading itself."""
    heading = next(p for p in edition.passages.values() if p.chapter == chapter)
    if lang == "en":
        return f"{plain(heading.translation, lang, edition)} {heading.hant}"
    return shown_text(heading, lang)


def game_title(edition: Edition, game: str, lang: Language) -> str:
    """The heading for the claims that have this ``game``."""
    return wording(lang, edition.folder).get(f"site.game.{game}") or chapter_title(
        edition, game, lang
    )


def _verdict(claim: Claim, reading: Reading) -> str:
    # Imported here, so that the other commands do not wait for the checks.
    from kanhu_edition.claims import verdicts

    return verdicts([claim], reading)[claim.id].verdict


def find_id(edition: Edition, typed: str) -> tuple[str, str]:
    """The id and the kind of what was asked for: by id, by a page's anchor, or by a retired id."""
    id = "=".join(map(identifier, typed.split("=")))
    if id != WHOLE and id not in edition.kinds:
        register = read_register(edition.folder)
        id = register.successor(id) if register else id
        id = next((known for known in (WHOLE, *edition.kinds) if anchor(known) == id), id)
    return id, WHOLE if id == WHOLE else kind_of(edition, id)


def _title(edition: Edition, id: str, kind: str, lang: Language) -> str:
    if kind == WHOLE:
        return wording(lang, edition.folder)["site.title"]
    if kind == "passage":
        about = chapter_title(edition, edition.passages[id].chapter, lang)
    elif kind == "apparatus":
        about = chapter_title(edition, edition.apparatus[id][0].chapter, lang)
    elif kind == "finding":
        about = label(edition, id, lang).rstrip(".。")
    elif kind == "term" and lang == "en":
        about = f"{label(edition, id, lang)} {label(edition, id, 'zh-Hant')}"
    else:
        about = label(edition, id.partition("=")[0], lang)
    return wording(lang, edition.folder)[f"cite.title.{kind}"].format(id=id, about=about)


def published_url(lang: Language, address: str) -> str | None:
    """The full address of a place in one language's site, if the site's own is known."""
    base = base_url()
    return base and f"{base}{lang}/{address}"


def base_url() -> str | None:
    """Where the site is published, from ``KANHU_BASE_URL``: escaped, and ending in a slash."""
    given = os.environ.get("KANHU_BASE_URL", "").strip()
    if not given:
        return None
    try:
        return _escaped(given)
    except ValueError:
        raise ExportError(
            "base-url",
            "KANHU_BASE_URL is {given}; give the http or https address of the site's top folder,"
            " without a user name, query or fragment, such as https://example.org/kanhu/",
            # A password must not reach a build log either.
            given=repr(re.sub(r"[^/]*@", "…@", given)),
        ) from None


def _escaped(url: str) -> str:
    parts = urlsplit(url)
    host = (parts.hostname or "").encode("idna").decode()
    if ":" in host:
        host = f"[{host}]"
    if (
        parts.scheme not in ("http", "https")
        or not _HOST.fullmatch(host)
        or not url.isprintable()
        or "@" in parts.netloc
        or re.search(r"[?#\\]", url)
    ):
        raise ValueError(url)
    port = f":{parts.port}" if parts.port else ""
    path = quote(re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", parts.path.rstrip("/")), safe="/%:@+,;=")
    return f"{parts.scheme}://{host}{port}{path}/"
