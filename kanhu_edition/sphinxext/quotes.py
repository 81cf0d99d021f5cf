"""Curly quotes for English that is mixed with Chinese, where Sphinx's turn the wrong way."""

import re

from kanhu_edition.text.scripts import HAN

#: Han characters, and the punctuation that is set with them.
CHINESE = HAN + "\u3001-\u303f\uff01-\uff5e"

_IS_CHINESE = re.compile(f"[{CHINESE}]").match


class QuoteCurler:
    """Curls the straight quotes of one English paragraph, fed to it a run at a time."""

    def __init__(self) -> None:
        self._previous = " "
        self._open: set[str] = set()

    def curl(self, run: str, *, verbatim: bool = False) -> str:
        if verbatim:
            self._previous = run[-1:] or self._previous
            return run
        curled = []
        for character in run:
            self._previous = self._quote(character) if character in "\"'" else character
            curled.append(self._previous)
        return "".join(curled)

    def _quote(self, mark: str) -> str:
        left, right = "“”" if mark == '"' else "‘’"
        # Chinese has no spaces to tell the way of a quote, but its pair does.
        unpaired = mark == '"' and _IS_CHINESE(self._previous) and mark not in self._open
        if self._previous.isspace() or self._previous in "([—–“‘" or unpaired:
            self._open.add(mark)
            return left
        self._open.discard(mark)
        return right
