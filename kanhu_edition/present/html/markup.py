"""HTML in which every string is text unless it was made here, and the messages that go into it.

Pyodide has no Jinja.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import TypeAlias

from kanhu_rules.wording import Wording, fill, localised


class Html(str):
    """Finished markup. Jinja recognises it by ``__html__``."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


Content: TypeAlias = "str | int | Iterable[Content] | None"


def join(*contents: Content) -> Html:
    """The contents one after another, with all that is not ``Html`` escaped."""
    return Html("".join(map(_written, contents)))


def tag(selector: str, /, *contents: Content, **attributes: str | int | bool | None) -> Html:
    """An element such as ``p.quiet``. ``aria_label=`` gives ``aria-label``."""
    name, *classes = selector.split(".")
    written = "".join(
        f" {key.replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for key, value in {"class": " ".join(classes) or None, **attributes}.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name == "input" else f"{join(*contents)}</{name}>"))


def _written(content: Content) -> str:
    if isinstance(content, Html):
        return content
    if isinstance(content, str | int):
        return escape(str(content))
    return "" if content is None else join(*content)


_CITED = re.compile(r"([a-z][a-z-]*=[a-z0-9|-]+|[a-z]+\.[0-9]+)")


@dataclass(frozen=True)
class Messages:
    """All that a view needs to know of the edition."""

    wording: Wording
    #: The address and the title of each passage and crux, seen from the page being written.
    links: Mapping[str, Sequence[str]]
    #: On an English page, the characters to mark as Chinese, as a regular expression's class.
    foreign: str = ""

    def say(self, key: str, /, **values: object) -> str:
        """The message ``key``."""
        return fill(self.wording[key], values, self.wording)

    def name(self, value: object) -> str:
        """A card, a group, a seat or a pattern in this language."""
        return str(localised(value, self.wording))

    def marked(self, words: str) -> Html:
        """A sentence in which a screen reader will know the Chinese for Chinese."""
        runs = re.split(f"([{self.foreign}]+)", words) if self.foreign else [words]
        return join(
            tag("span", run, lang="zh-Hant") if n % 2 else run for n, run in enumerate(runs)
        )

    def linked(self, words: str) -> Html:
        """A sentence in which each passage's id, and each ``crux=option``, is a link."""
        pieces = []
        for piece in _CITED.split(words):
            id = piece.partition("=")[0]
            if _CITED.fullmatch(piece) and id in self.links:
                address, title = self.links[id]
                pieces.append(tag("a", tag("code", piece), href=address, title=title))
            else:
                pieces.append(self.marked(piece))
        return join(pieces)

    def link(self, id: str) -> Html:
        """A link to a passage, a crux or a claim."""
        address, title = self.links[id]
        return tag("a", self.marked(title), href=address)
