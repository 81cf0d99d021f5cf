"""Filling a message in the reader's language. The messages themselves are in ``texts/``."""

from collections.abc import Mapping
from fractions import Fraction
from string import ascii_uppercase

from kanhu_rules.counts import written

#: Message keys and their templates, in one language.
Wording = Mapping[str, str]

#: What an error calls the named groups when it has no wording, as it calls cards by Pan's names.
PLAIN_NAMES = {
    "qiantong": "千統",
    "banbao": "半豹",
    "yaobao": "夭豹",
    "bo": "駁",
    "chuanshanjia": "穿山甲",
    "qiong": "窮",
    "hu": "虎",
    "jia": "駕",
    "jiubao": "九豹",
    "fu": "冨",
    "xiong": "雄",
}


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
    """The value as a message shows it. A tuple, such as a row of cards, is joined by spaces."""
    if hasattr(value, "localised"):
        return value.localised(wording)
    if isinstance(value, tuple):
        return " ".join(str(localised(item, wording)) for item in value)
    return written(value) if type(value) is Fraction else value


def fill(template: str, values: Mapping[str, object], wording: Wording) -> str:
    """The template with its fields filled."""
    return template.format_map({field: localised(v, wording) for field, v in values.items()})
