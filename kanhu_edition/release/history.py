"""Each release's citable entries, as ``texts/releases/`` keeps them, and what has changed since.

An entry is kept as the words that a reader saw, so that a change of markup or of our data's layout
is no change of it. Simplified Chinese is derived when it is shown. A release's file has only what
differs from the release before: a whole entry (it has a ``kind``), some fields of one, or ``null``
for one that was dropped.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from kanhu_edition.release.register import ReleaseError, read_register
from kanhu_edition.text import Edition, Inline, Prose, UnknownIdError, anchor, paragraphs, plain
from kanhu_edition.version import DATE
from kanhu_rules import CRUXES
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.files import check_format, identifier
from kanhu_rules.outputs import write_atomically

FOLDER = "releases"
FORMAT = 1

#: An entry's ``kind`` and its fields, named as ``kanhu show`` names them. Prose is ``{en, zh}``.
Fields = Mapping[str, Any]


def fields_of(edition: Edition, id: str) -> Fields:
    """What the entry says now: the one form in which it is both kept and compared."""

    def kept(value: object) -> object:
        if isinstance(value, Prose):
            chinese = ("".join(map(_guarded, p)) for p in paragraphs(value, "zh-Hant", edition))
            return {"en": plain(value, "en", edition), "zh": "\n\n".join(chinese)}
        return list(map(kept, value)) if isinstance(value, tuple | list) else value

    said = _said(edition, id)
    return {"kind": edition.kinds[id]} | {name: kept(value) for name, value in said.items()}


def _guarded(run: Inline) -> str:
    """Backticks stand round what must not be simplified."""
    if run.kind in ("copy", "code") and not run.text.isascii():
        return f"`{run.text}`"
    return "".join(map(_guarded, run.children)) or run.text


def _said(edition: Edition, id: str) -> dict[str, object]:
    def take(source: object, names: str) -> dict[str, object]:
        return {name: getattr(source, name) for name in names.split()}

    name = id.partition(".")[2]
    match edition.kinds[id]:
        case "passage":
            passage = edition.passages[id]
            words = [take(word, "text pinyin gloss") for word in passage.words]
            return take(passage, "hant translation copy") | {"words": words}
        case "apparatus":
            passage, entry = edition.apparatus[id]
            said = take(entry, "lemma reading source grounds confidence implies")
            return {"passage": passage.id, "topic": entry.kind} | said
        case "note":
            passage, note = edition.notes[id]
            return {"passage": passage.id} | take(note, "lemma body")
        case "claim":
            names = "statement confidence basis words passages works cruxes argument example check"
            return take(edition.claims[id], names)
        case "crux":
            said = take(edition.cruxes[id], "title words question reason confidence set_aside")
            return said | take(CRUXES[id], "default passages")
        case "option":
            crux, _, name = id.partition("=")
            [option] = [option for option in edition.cruxes[crux].options if option.name == name]
            return {"crux": crux} | take(option, "label summary evidence")
        case "finding":
            return take(edition.findings[name], "title statement")
        case "term":
            return take(edition.terms[name], "hant pinyin english variants definition")
    raise KeyError(id)


def differing(old: Fields, new: Fields) -> list[str]:
    """The fields that say something else. One that a release did not yet have is not compared."""
    return [name for name in old if name in new and _gist(old[name]) != _gist(new[name])]


def _gist(value: Any) -> object:
    if isinstance(value, list):
        # Ids and Pan's phrases say the same in any order.
        return (
            sorted(value)
            if all(isinstance(each, str) for each in value)
            else list(map(_gist, value))
        )
    if isinstance(value, dict) and "zh" in value:
        return value["en"].split(), re.sub(r"[\s`]", "", value["zh"])
    return value.split() if isinstance(value, str) else value


def owner(fields: Fields) -> str | None:
    """The passage of a note or an apparatus entry, or the crux of an option."""
    return fields.get("passage") or fields.get("crux")


@dataclass(frozen=True)
class Release:
    """A version of the edition, with every entry that could be cited from it."""

    version: str
    date: date
    entries: Mapping[str, Fields]


class Change(NamedTuple):
    """What has become of an entry since a release."""

    id: str
    change: Literal["added", "changed", "retired"]
    fields: list[str]
    """Those that differ, if it is ``changed``."""


class _Entries(Mapping[str, Fields]):
    """An edition's entries, each worked out when it is first wanted."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._made: dict[str, Fields | None] = {
            id: None for id, kind in edition.kinds.items() if kind != "work"
        }

    def __getitem__(self, id: str) -> Fields:
        self._made[id] = fields = self._made[id] or fields_of(self._edition, id)
        return fields

    def __iter__(self) -> Iterator[str]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)


class History:
    """An edition beside its releases."""

    def __init__(self, edition: Edition) -> None:
        self.edition = edition
        self.releases = read_releases(edition.folder)
        self.now = Release(edition.version, DATE, _Entries(edition))

    @cached_property
    def ids(self) -> list[str]:
        """Those of the edition in its order, and then those that only a release had."""
        past = (id for release in self.releases.values() for id in release.entries)
        return list(dict.fromkeys([*self.now.entries, *past]))

    @cached_property
    def parts(self) -> Mapping[str, list[str]]:
        """The notes and apparatus that each passage has or had, and the options of each crux."""
        edition = self.edition
        owners = {id: owner(e) for r in self.releases.values() for id, e in r.entries.items()}
        owners |= {id: p.id for id, (p, _) in (*edition.apparatus.items(), *edition.notes.items())}
        owners |= {id: id.partition("=")[0] for id in edition.kinds if "=" in id}
        parts: dict[str, list[str]] = {}
        for id in self.ids:
            if whole := owners.get(id):
                parts.setdefault(whole, []).append(id)
        return parts

    @cached_property
    def successors(self) -> Mapping[str, str]:
        """The id that now stands for each retired one."""
        register = read_register(self.edition.folder)
        return {id: register.successor(id) for id in register.retired} if register else {}

    @cached_property
    def versions(self) -> Mapping[str, Release]:
        """The releases, oldest first, and then this copy if it is none of them."""
        return {**self.releases, self.now.version: self.releases.get(self.now.version, self.now)}

    def at(self, typed: str) -> Release:
        """The version that a citation gives."""
        version = identifier(typed).removeprefix("version-").removeprefix("v")
        if version in self.versions:
            return self.versions[version]
        release = version.partition("+")[0]
        if release in self.releases:
            raise ReleaseError(
                "version-unreleased",
                "{version} is an unreleased state after {release}, and this copy is {now}. Only"
                " releases are kept: ask for {release}, or install the commit that was cited",
                version=excerpt(version),
                release=release,
                now=self.now.version,
            )
        raise ReleaseError(
            "version-unknown",
            "this copy has no version “{version}”; it has {known}. A later one needs a newer copy",
            version=excerpt(typed),
            known=", ".join(self.versions),
        )

    def find(self, typed: str) -> str:
        """The id, of any version, that was asked for by id or by anchor."""
        id = "=".join(map(identifier, typed.split("=")))
        for known in self.ids:
            if id in (known, anchor(known)):
                return known
        raise UnknownIdError(
            "never-citable",
            "no version has a citable entry “{id}”; the nearest are {nearest}",
            id=excerpt(typed),
            nearest=nearest(id, self.ids),
        )

    def change(self, release: Release, id: str) -> Change | None:
        """What has become of the entry since ``release``, if anything."""
        old, new = release.entries.get(id), self.now.entries.get(id)
        if old and new:
            return Change(id, "changed", fields) if (fields := differing(old, new)) else None
        return Change(id, "retired" if old else "added", []) if old or new else None

    def has_earlier_state(self, id: str) -> bool:
        """Whether a release said something else under this id, or under one that it replaces."""
        had = (release for release in self.releases.values() if id in release.entries)
        return id in self.successors.values() or any(self.change(release, id) for release in had)

    def changes(self, release: Release, ids: Iterable[str]) -> list[Change]:
        return list(filter(None, (self.change(release, id) for id in ids)))


def version_numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def read_releases(texts: Path) -> dict[str, Release]:
    """The releases kept in this folder of texts, oldest first."""
    paths = (texts / FOLDER).glob("*.json")
    named = {path.stem: path for path in paths if re.fullmatch(r"\d+\.\d+\.\d+", path.stem)}
    releases: dict[str, Release] = {}
    entries: Mapping[str, Fields] = {}
    for version in sorted(named, key=version_numbers):
        try:
            stored = json.loads(named[version].read_bytes())
            check_format(stored.get("format"), FORMAT)
            revised = {
                id: fields and (fields if "kind" in fields else {**entries[id], **fields})
                for id, fields in stored["entries"].items()
            }
            entries = {id: fields for id, fields in {**entries, **revised}.items() if fields}
            if stored["follows"] != next(reversed(releases), None):
                raise ValueError(f"follows: {stored['follows']}")
            releases[version] = Release(version, date.fromisoformat(stored["date"]), entries)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise ReleaseError(
                "release-damaged",
                "{path} is damaged, or the release before it is missing ({cause}); restore the"
                " folder from version control",
                path=str(named[version]),
                cause=str(error),
            ) from None
    return releases


def write_release(texts: Path, release: Release) -> None:
    """Keep ``release``, with a line to an entry."""
    number = version_numbers(release.version)
    earlier = [r for r in read_releases(texts).values() if version_numbers(r.version) < number]
    before = earlier[-1].entries if earlier else {}
    lines = (
        f'"{id}": {_revision(before.get(id), release.entries.get(id))}'
        for id in {**release.entries, **before}
        if release.entries.get(id) != before.get(id)
    )
    follows = json.dumps(earlier[-1].version if earlier else None)
    head = f'{{"format": {FORMAT}, "date": "{release.date}", "follows": {follows}, "entries": {{\n'
    content = head + ",\n".join(lines) + "\n}}\n"
    write_atomically(texts / FOLDER / f"{release.version}.json", content.encode())


def _revision(old: Fields | None, new: Fields | None) -> str:
    if old and new and old["kind"] == new["kind"] and old.keys() <= new.keys():
        new = {name: value for name, value in new.items() if name not in old or old[name] != value}
    return json.dumps(new, ensure_ascii=False, separators=(",", ":"))
