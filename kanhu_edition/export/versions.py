"""An entry as an earlier version had it, and how it has changed, in a reader's language."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from textwrap import indent
from typing import Any, NamedTuple

from kanhu_edition.export.citation import WHOLE, cited_place
from kanhu_edition.export.data import Record
from kanhu_edition.release.history import Change, Fields, History, Release, differing, owner
from kanhu_edition.text import Language, UnknownIdError, to_simplified, wording
from kanhu_edition.text.prose import simplify_prose
from kanhu_edition.text.scripts import HAN
from kanhu_rules.files import identifier

#: The fields that hold Pan's words. Those of the apparatus are evidence, and keep their graphs.
_PANS_WORDS = ("hant", "lemma", "words", "variants")
_CODE = ("example", "check")
#: The fields whose values are worded, each with the start of its key.
_WORDED = {"confidence": "site.confidence", "basis": "name", "topic": "site.apparatus"}
#: The field in which a record lists the entries of each kind that belong to it.
_PARTS = {"apparatus": "apparatus", "note": "notes", "option": "options"}

# A Chinese character, a word or a sign, with the space after it.
_TOKEN = re.compile(rf"\s+|(?:[^\W{HAN}]+|\S)\s*")


class Piece(NamedTuple):
    """A stretch of text that stays (``same``), has gone (``del``) or is new (``ins``)."""

    mark: str
    text: str


class Line(NamedTuple):
    """A field of an entry, in one language."""

    label: str
    lang: Language
    pieces: list[Piece]
    is_code: bool


def marked_changes(old: str, new: str) -> list[Piece]:
    """Both texts as one, compared by words, and in Chinese by characters."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    olds, news = ([token.rstrip() for token in tokens] for tokens in (before, after))
    blocks = SequenceMatcher(None, olds, news, autojunk=False).get_matching_blocks()
    pieces, i, j = [], 0, 0
    for a, b, size in blocks:
        # A stray word or two in common would chop a rewritten sentence into crumbs.
        is_last = (a + size, b + size) == (len(before), len(after))
        if size < 3 and (a or b) and not is_last and len(blocks) > 4:
            continue
        pieces += [Piece("del", "".join(before[i:a])), Piece("ins", "".join(after[j:b]))]
        pieces.append(Piece("same", "".join(after[b : b + size])))
        i, j = a + size, b + size
    return [piece for piece in pieces if piece.text]


@dataclass(frozen=True)
class Versions:
    """The history of an edition's entries, for a reader of ``lang``."""

    history: History
    lang: Language

    def say(self, key: str, **values: object) -> str:
        return self._word(f"history.{key}").format(**values)

    def find(self, typed: str) -> str:
        return WHOLE if identifier(typed) == WHOLE else self.history.find(typed)

    def lines(self, fields: Fields) -> Iterator[Line]:
        """All that an entry says. A translation is given in both languages."""
        for name, value in fields.items():
            if value and name != "kind":
                for lang in self._languages(name)[: 2 if name == "translation" else 1]:
                    yield self._line(name, lang, [Piece("same", self._text(fields, name, lang))])

    def differences(self, old: Fields, new: Fields) -> Iterator[Line]:
        """Each field that differs, in the reader's language if that shows the difference."""
        for name in differing(old, new):
            shown: list[Language] = []
            for lang in self._languages(name):
                before, after = (self._text(fields, name, lang) for fields in (old, new))
                is_wanted = not shown or (name == "translation" and "en" in (lang, shown[-1]))
                if before != after and is_wanted and len(shown) < 2:
                    shown.append(lang)
                    yield self._line(name, lang, marked_changes(before, after))

    def verdict(self, release: Release, id: str) -> str:
        """Whether the entry, or the whole edition, has changed since ``release``."""
        history = self.history
        values = {"id": id, "version": release.version, "now": history.now.version}
        if id == WHOLE:
            counts = Counter(each.change for each in history.changes(release, history.ids))
            totals = {name: counts[name] for name in ("changed", "added", "retired")}
            return self.say("whole", **values, **totals)
        if id not in release.entries:
            had = (version for version, each in history.versions.items() if id in each.entries)
            return self.say("absent", **values, had=self._word("cite.comma").join(had))
        change = history.change(release, id)
        if change and id in history.successors:
            return self.say("replaced", **values, successor=history.successors[id])
        return self.say(change.change if change else "unchanged", **values)

    def changed_parts(self, release: Release, id: str) -> list[Change]:
        """The changes among a passage's notes and apparatus, a crux's options, or all entries."""
        history = self.history
        return history.changes(release, history.ids if id == WHOLE else history.parts.get(id, ()))

    def labels(self, fields: Iterable[str]) -> str:
        return self._word("cite.comma").join(self.say(f"field.{name}") for name in fields)

    def record(self, release: Release, id: str) -> Record:
        """The entry as ``release`` had it, with its fields named as :func:`describe` names them."""
        head: Record = {"id": id, "version": release.version, "date": str(release.date)}
        head["address"] = cited_place(id, release.version)
        if id == WHOLE:
            return {**head, "kind": WHOLE, "ids": list(release.entries)}
        if id not in release.entries:
            raise UnknownIdError("not-in-version", "{verdict}", verdict=self.verdict(release, id))
        change = self.history.change(release, id)
        record = head | self._localised(release.entries[id])
        record["since"] = change and change._asdict()
        if record["kind"] == "passage":
            record |= {"apparatus": [], "notes": []}
        for part, fields in _parts_in(release, id):
            record.setdefault(_PARTS[fields["kind"]], []).append(
                {"id": part} | self._localised(fields)
            )
        return record

    def entry_text(self, release: Release, id: str) -> Iterator[str]:
        """The same for people, and then whether it has changed."""
        yield id
        yield self.say("heading", versions=release.version, date=release.date)
        yield from map(self._plain, self.lines(release.entries.get(id, {})))
        for part, fields in _parts_in(release, id):
            own = {name: value for name, value in fields.items() if value != id}
            yield from ("", f"[{part}]", *(indent(self._plain(x), "  ") for x in self.lines(own)))
        yield from ("", *self.change_text(release, id))

    def change_text(self, release: Release, id: str) -> Iterator[str]:
        """Whether the entry has changed, with ``[-what has gone-]`` and ``{+what is new+}``."""
        yield self.verdict(release, id)
        old, new = (each.entries.get(id, {}) for each in (release, self.history.now))
        yield from (indent(self._plain(line), "  ") for line in self.differences(old, new))
        if id != WHOLE and old and (parts := self.changed_parts(release, id)):
            named = (f"{part.id} ({self.say(f'change.{part.change}')})" for part in parts)
            yield self.say("parts") + self._word("cite.comma").join(named)

    def _word(self, key: str) -> str:
        return wording(self.lang, self.history.edition.folder)[key]

    def _languages(self, name: str) -> list[Language]:
        """The reader's first. Simplified can hide a change, so Traditional is there too."""
        if name in (*_PANS_WORDS, "copy", "reading"):
            is_simplified = self.lang == "zh-Hans" and name in _PANS_WORDS
            return ["zh-Hans", "zh-Hant"] if is_simplified else ["zh-Hant"]
        return ["en"] if name in _CODE else list(dict.fromkeys((self.lang, "en", "zh-Hant")))

    def _line(self, name: str, lang: Language, pieces: list[Piece]) -> Line:
        return Line(self.say(f"field.{name}"), lang, pieces, name in _CODE)

    def _plain(self, line: Line) -> str:
        forms = {"same": "{}", "del": "[-{}-]", "ins": "{{+{}+}}"}
        text = "".join(forms[mark].format(words) for mark, words in line.pieces)
        label = line.label + self._word("export.colon")
        return f"{label.rstrip()}\n{indent(text, '    ')}" if "\n" in text else label + text

    def _text(self, fields: Fields, name: str, lang: Language) -> str:
        value = self._value(fields[name], lang)
        if name in _WORDED and value:
            # The Chinese for a confidence begins with the field's own label.
            return self._word(f"{_WORDED[name]}.{value}").rpartition("：")[2]
        if isinstance(value, list):
            if all(isinstance(each, str) for each in fields[name]):
                value = self._word("cite.comma").join(value)
            else:  # Paragraphs, or a passage's words with their sounds and senses.
                value = "\n".join(v if isinstance(v, str) else " ".join(v.values()) for v in value)
        text = (value or "").replace("\n", "") if name == "copy" else (value or "").strip("\n")
        if lang == "zh-Hans" and name in _PANS_WORDS and fields["kind"] != "apparatus":
            return to_simplified(text, self.history.edition.folder)
        return text

    def _value(self, value: Any, lang: Language) -> Any:
        """The value with any prose in one language."""
        if isinstance(value, list):
            return [self._value(each, lang) for each in value]
        if not (isinstance(value, dict) and "zh" in value):
            return value
        if lang == "en":
            return value["en"]
        folder = self.history.edition.folder
        chinese = simplify_prose(value["zh"], folder) if lang == "zh-Hans" else value["zh"]
        return chinese.replace("`", "")

    def _localised(self, fields: Fields) -> Record:
        record = {name: self._value(value, self.lang) for name, value in fields.items()}
        if fields["kind"] == "passage":
            record["hans"] = self._text(fields, "hant", "zh-Hans")
            record["en"] = self._text(fields, "translation", "en")
            record["zh"] = self._text(fields, "translation", "zh-Hant")
        return record


def _parts_in(release: Release, id: str) -> Iterator[tuple[str, Fields]]:
    return ((part, fields) for part, fields in release.entries.items() if owner(fields) == id)
