"""Errors in the files under ``texts/``."""

from kanhu_edition.text.origin import Origin
from kanhu_rules import KanhuError


class TextError(KanhuError):
    """A fault in ``texts/``. Each line of the message begins with the file and line to mend."""


def fault(origin: Origin, problem: str) -> TextError:
    return faults([f"{origin}: {problem}"])


def faults(problems: list[str]) -> TextError:
    return TextError("texts", "{problems}", problems="\n".join(problems))
