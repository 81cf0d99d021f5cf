"""Filling a message in the reader's language. The messages themselves are in ``texts/``."""

from collections.abc import Mapping
from fractions import Fraction
from string import ascii_uppercase

from kanhu_rules.counts import written

#: Message keys and their templates, in one language.
Wording = Mapping[str, str]

#: What an error calls the games and the named groups when it has no wording.
PLAIN_NAMES = {
    "douhu": "Watching the Tiger",
    "chewu": "Draw Five",
    "chesan": "Draw Three",
    "qiantong": "Thousand's Command",
    "banbao": "Half Leopard",
    "yaobao": "Young Leopard",
    "bo": "Bo",
    "chuanshanjia": "Pangolin",
    "qiong": "Poverty",
    "hu": "Tiger",
    "jia": "Carriage",
    "jiubao": "Nine Leopard",
    "fu": "Wealth",
    "xiong": "Hero",
}


def names_cards(wording: Wording) -> bool:
    """Whether it has names of its own for the cards. If not they are in English, as errors are."""
    return "card.t" in wording


class Name(str):
    """The id of a play, set, pattern or game, shown by its name in the reader's language."""

    __slots__ = ()

    def localised(self, wording: Wording) -> str:
        return wording.get(f"name.{self}") or PLAIN_NAMES.get(self, str(self))


class Seat(int):
    """A player's index from 0, shown as A, B, C or as 甲, 乙, 丙."""

    __slots__ = ()

    def localised(self, wording: Wording) -> str:
        letters = wording.get("name.seats", ascii_uppercase)
        return letters[self] if self < len(letters) else str(self + 1)


class Alternatives(tuple[object, ...]):
    """Things to choose from, shown with commas between them."""

    __slots__ = ()

    def localised(self, wording: Wording) -> str:
        return ", ".join(str(localised(item, wording)) for item in self)


def localised(value: object, wording: Wording) -> object:
    """The value as a message shows it. A tuple is joined by spaces, unless it is of cards."""
    if hasattr(value, "localised"):
        return value.localised(wording)
    if isinstance(value, tuple):
        if value and all(hasattr(item, "in_words") for item in value):
            return value[0].in_words(value, wording)
        return " ".join(str(localised(item, wording)) for item in value)
    return written(value) if type(value) is Fraction else value


def fill(template: str, values: Mapping[str, object], wording: Wording) -> str:
    """The template with its fields filled."""
    return template.format_map({field: localised(v, wording) for field, v in values.items()})
