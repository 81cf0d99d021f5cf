"""The errors that a user's input can cause."""

import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from kanhu_rules.wording import Wording, fill

_LONGEST_QUOTATION = 80


class KanhuError(ValueError):
    """Bad input. The message quotes it and says what would be right.

    The English is written where the error is raised, so that this package stands alone;
    ``key`` finds the Chinese.
    """

    def __init__(self, key: str, template: str, /, **values: object) -> None:
        super().__init__(fill(template, values, {}))
        self.key = key
        self.values = values
        self._template = template

    def render(self, wording: Wording) -> str:
        """The message in the wording's language, or else in English."""
        return fill(wording.get(f"error.{self.key}", self._template), self.values, wording)

    # One error can be a value in another, which says where it happened.
    localised = render

    # A refusal is a result like any other, and results are compared.
    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and str(other) == str(self)

    def __hash__(self) -> int:
        return hash(str(self))

    def __reduce__(self) -> tuple[Any, ...]:
        # Not through __init__, whose arguments a subclass may change.
        return _remade, (type(self), str(self)), vars(self)


def _remade(kind: type[KanhuError], message: str) -> KanhuError:
    return kind.__new__(kind, message)


class InvalidCardError(KanhuError):
    """A card is unknown, repeated, or not in the game's pack."""


class IllegalPlayError(KanhuError):
    """The cards exist, but the reading does not allow this play or deal."""


class ReadingError(KanhuError):
    """A reading, crux, option or value is unknown or out of range."""


class InvalidFileError(KanhuError):
    """A user's file cannot be read or written."""


class HypothesisError(KanhuError):
    """A fault in a reader's hypothesis. It is never a refusal of the cards."""


def excerpt(value: object, longest: int = _LONGEST_QUOTATION) -> str:
    """A user's text, short enough to quote and with nothing that could steer a terminal."""
    # Python refuses to write a huge number in decimal.
    is_huge = isinstance(value, int) and value.bit_length() > 1000
    text = f"{value:#x}" if is_huge else str(value)
    cut = text if len(text) <= longest else text[:longest] + "…"
    return "".join(c if c.isprintable() or c == "\u3000" else repr(c)[1:-1] for c in cut)


def traced(error: BaseException, path: str, line: int) -> tuple[int, object]:
    """The last line of a reader's file that an exception passed through, and what to say of it.

    ``line`` stands if it passed through none.
    """
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_filename == path:
            line = number
    if isinstance(error, SyntaxError) and error.filename == path:
        return error.lineno or line, f"{type(error).__name__}: {error.msg}"
    if isinstance(error, KanhuError):
        return line, error
    return line, f"{type(error).__name__}: {excerpt(error, 200)}"


def nearest(word: str, known: Iterable[str], count: int = 3) -> str:
    """The known words most like this one, for a suggestion."""
    return ", ".join(get_close_matches(word[:_LONGEST_QUOTATION], list(known), count, cutoff=0))
