"""What a file gives as the text of its source, and an account of what else it holds."""

import re
from collections import defaultdict
from typing import Literal

from rapidfuzz import fuzz

from kanhu_edition.text.collation.results import AsideKind, SetAside
from kanhu_edition.text.collation.texts import BaseText
from kanhu_edition.text.model import Edition
from kanhu_edition.text.scripts import HAN, han_only
from kanhu_rules import InvalidFileError

#: The limit for a file, and for the text inside a .docx.
LARGEST_TRANSCRIPTION = 32 * 2**20
#: For a recorded witness whose markup would be refused: read XML of an unknown kind as if it were
#: TEI or HTML, or drop the tags unread and keep what they enclose.
Leniency = Literal["any-xml", "untagged"]

_LONGEST_EXAMPLE, _EXAMPLES = 12, 3
_LIKENESS_OF_A_NOTE = 60
# How a note owns to a correction, as in 「夭」原作「天」.
_CORRECTED = re.compile(
    "(?:原|底本|刻本)[本文書书]?(?:作(?![者品])|[誤訛譌误讹][作為爲为]?)"
    rf"\W{{0,2}}([{HAN}]{{1,12}})"
)


class Source:
    """A format's reader writes here, keeping each character on its line of the file."""

    def __init__(self, edition: Edition, name: str, leniency: Leniency | None = None) -> None:
        self.base, self.name, self.leniency = BaseText(edition), name, leniency
        #: Whether the file is this edition's own TEI export, which cannot vouch for the edition.
        self.is_edition = False
        #: The readings that the file's notes say its editor has replaced.
        self.corrected: dict[str, None] = {}
        self._parts: list[str] = []
        self.line = 1
        self._aside: dict[AsideKind, list[str]] = defaultdict(list)

    def add(self, text: str | None) -> None:
        if text:
            self._parts.append(text)
            self.line += text.count("\n")

    def go_to_line(self, line: int) -> None:
        self.add("\n" * (line - self.line))

    def take(self) -> str:
        """The text that was added, which leaves the source ready for another reader."""
        text, self._parts, self.line = "".join(self._parts), [], 1
        return text

    def set_aside(self, kind: AsideKind, text: str) -> None:
        if letters := han_only(text):
            self._aside[kind].append(letters)
            self.note_corrections(text)

    def note_corrections(self, text: str) -> None:
        self.corrected |= dict.fromkeys(_CORRECTED.findall(text))

    def is_source_note(self, text: str) -> bool:
        """Whether a note is one of those in Pan's text, and so not a modern editor's."""
        letters = han_only(text)
        return any(
            fuzz.ratio(self.base.fold(letters), note) >= _LIKENESS_OF_A_NOTE
            for note in self.base.notes
            if len(note) < 2 * len(letters) < 4 * len(note)
        )

    def account(self) -> tuple[SetAside, ...]:
        return tuple(
            SetAside(kind, len(texts), tuple(dict.fromkeys(map(_shortened, texts)))[:_EXAMPLES])
            for kind, texts in self._aside.items()
        )


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_EXAMPLE else text[:_LONGEST_EXAMPLE] + "…"


def other_format(name: str, kind: str) -> InvalidFileError:
    return InvalidFileError(
        "transcription-format",
        "{path} is in the format {kind}; save the transcription as plain text or .docx",
        path=name,
        kind=kind,
    )


def check_size(name: str, data: bytes) -> None:
    if len(data) > LARGEST_TRANSCRIPTION:
        raise InvalidFileError(
            "transcription-over-limit",
            "{path} holds more than {limit} MiB, the limit for a transcription; "
            "cut it down to the part with Pan's text",
            path=name,
            limit=LARGEST_TRANSCRIPTION // 2**20,
        )
