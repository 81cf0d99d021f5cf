"""HTML in which every string is text unless it was made here. Pyodide has no Jinja."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias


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
