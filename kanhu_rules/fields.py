"""The fields of a result, and the values that an observation may give for them.

A value that the position could never have is a slip, and must not be taken for evidence against
every reading. So it is refused here.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeVar
from unicodedata import normalize

from kanhu_rules.cards import Card, CardSet, parse_card
from kanhu_rules.clauses import Clause
from kanhu_rules.counts import Count, exact
from kanhu_rules.errors import InvalidFileError, KanhuError, excerpt
from kanhu_rules.files import fold, identifier
from kanhu_rules.readings import Reading
from kanhu_rules.wording import Alternatives, Seat

#: TOML has no null, which stands for a tie or for no banker.
NONE_WORDS = ("none", "無", "无")

_Number = TypeVar("_Number", bound=Count)

_SEAT_OF = {
    name: n for names in ("abcdefghij", "甲乙丙丁戊己庚辛壬癸") for n, name in enumerate(names)
}


@dataclass(frozen=True)
class Observed:
    """The position of which something is said.

    A hypothesis can add names and widen ranges, so those are checked only under a ``reading``.
    So is all that needs the position's own cards, which by then are known to be readable.
    """

    groups: Sequence[str]
    #: The cards that its options name.
    other_cards: Sequence[str] = ()
    reading: Reading | None = None
    #: The clauses that the reading's hypotheses replace.
    replaced: Collection[Clause[..., Any]] = ()
    #: The results that it has under any options.
    results: Sequence[Mapping[str, Any]] = field(default=(), hash=False)

    @property
    def seats(self) -> range:
        return range(len(self.groups))

    @property
    def cards(self) -> CardSet:
        """Every card that it names."""
        named = CardSet(" ".join(self.groups))
        for words in self.other_cards:
            named |= CardSet(words)
        return named

    def may_differ(self, *clauses: str) -> bool:
        """Whether any of these may say otherwise than in the edition."""
        return self.reading is None or any(each.name in clauses for each in self.replaced)

    def among_cards(self, name: str, cards: Sequence[Card]) -> CardSet:
        """The cards of a field, which must be the position's and all different."""
        named = self.cards
        for place, card in enumerate(cards):
            if card in cards[:place]:
                raise given_twice(card)
            if card not in named:
                raise InvalidFileError(
                    "inference.stray-card",
                    "{field} has {card}, which is not among the cards of this position: {cards}",
                    field=name,
                    card=card,
                    cards=named,
                )
        return CardSet(cards)


#: Given the position, a field's name and an observed value, the value as a result would have it.
Read = Callable[[Observed, str, Any], Any]


class Field(NamedTuple):
    """One field of a result."""

    read: Read
    #: How a reader enters it in the explorer, if at all.
    entry: Literal["number", "by-seat", "seat", "seat-or-none", "names"] | None = None
    #: Its value in a result that leaves it out.
    absent: object = None


def number(least: int | None = None, most: int | None = None) -> Read:
    """Reads a whole number within these bounds."""
    return lambda _, name, value: read_number(name, value, least, most)


def amount(*clauses: str) -> Read:
    """Reads points, which are negative only if a hypothesis replaces these or a paying clause."""

    def read(seen: Observed, name: str, value: Any) -> int:
        is_free = seen.may_differ(*clauses) or any(each.pays for each in seen.replaced)
        return read_number(name, value, None if is_free else 0)

    return read


def seat(*others: None) -> Read:
    """Reads a seat at the table; with ``None``, also the word for nobody."""
    return lambda seen, name, value: read_seat([*seen.seats, *others], name, value)


def list_of(read: Read) -> Read:
    """Reads a list of any length."""
    return lambda seen, name, value: [read(seen, name, item) for item in read_list(name, value)]


def by_seat(read: Read) -> Read:
    """Reads a list with one item for each seat."""
    return lambda seen, name, value: [
        read(seen, name, item) for item in read_list(name, value, len(seen.seats))
    ]


def table_of(**fields: Read) -> Read:
    """Reads a table that has any of these fields."""

    def read(seen: Observed, name: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise wrong_shape(name, value, f"[{{ {next(iter(fields))} = … }}]")
        return dict(read_field(fields, seen, *each) for each in with_plain_keys(value).items())

    return read


def truth(_: Observed, name: str, value: Any) -> bool:
    """Reads ``true`` or ``false``."""
    if (word := identifier(excerpt(value))) not in ("true", "false"):
        raise wrong_shape(name, value, "true")
    return word == "true"


def read_field(
    fields: Mapping[str, Read], seen: Observed, key: str, value: object
) -> tuple[str, Any]:
    """A field's name and value, as a result would have them."""
    name = identifier(key).replace("-", "_")
    if name not in fields:
        raise unknown_key(name, tuple(fields))
    return name, fields[name](seen, name, value)


def read_list(name: str, value: Any, length: int | None = None) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise wrong_shape(name, value, "[…, …]")
    if length not in (None, len(value)):
        raise wrong_length(name, len(value), length)
    return value


def read_text(name: str, value: Any, example: str = '["8c", "9c"]') -> str:
    if not isinstance(value, str):
        raise wrong_shape(name, value, example)
    return value


def read_card(name: str, value: Any) -> Card:
    return parse_card(read_text(name, value))


def read_number(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    digits = fold(excerpt(value)).strip()
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", digits):
        raise wrong_shape(name, value, "1")
    return _within(name, int(digits), least, most)


def read_count(name: str, value: Any) -> Count:
    """Reads points that may have a fraction, as in ``3.5``, ``"7/2"`` or ``"3½"``."""
    spaced = re.sub("[¼-¾⅐-⅞]", lambda sign: f" {normalize('NFKC', sign[0])}", excerpt(value))
    text = fold(spaced).replace("⁄", "/").strip()
    if mixed := re.fullmatch(r"(?:([0-9]{1,9}) +)?([0-9]{1,9}/[1-9][0-9]{0,8})", text):
        return exact(int(mixed[1] or 0) + Fraction(mixed[2]))
    if not re.fullmatch(r"[-+]?[0-9]{1,9}(\.[0-9]+)?", text):
        raise wrong_shape(name, value, "3.5")
    return _within(name, exact(float(text)), 0, None)


def _within(name: str, number: _Number, least: int | None, most: int | None) -> _Number:
    if least is not None and number < least:
        raise InvalidFileError(
            "inference.too-small",
            "{field} cannot be {number}; it is at least {limit}",
            field=name,
            number=number,
            limit=least,
        )
    if most is not None and number > most:
        raise InvalidFileError(
            "inference.too-large",
            "{field} cannot be {number}; it is at most {limit}",
            field=name,
            number=number,
            limit=most,
        )
    return number


def read_seat(possible: Collection[int | None], name: str, value: Any) -> int | None:
    word = identifier(excerpt(value))
    for seat in possible:
        if word in NONE_WORDS if seat is None else word == str(seat) or _SEAT_OF.get(word) == seat:
            return seat
    raise InvalidFileError(
        "inference.no-such-seat",
        "{field} cannot be “{text}” here; seats count from 0, so use one of {seats}",
        field=name,
        text=excerpt(value),
        seats=Alternatives("none" if n is None else (n, "=", Seat(n)) for n in possible),
    )


def with_plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """The table with each key in its one spelling."""
    found: dict[str, Any] = {}
    for key, value in table.items():
        if identifier(key) in found:
            raise given_twice(key)
        found[identifier(key)] = value
    return found


def given_twice(name: str | Card) -> KanhuError:
    shown = excerpt(name) if isinstance(name, str) else name
    return InvalidFileError("given-twice", "{field} is given twice; keep one", field=shown)


def unknown_key(key: str, known: Sequence[str]) -> KanhuError:
    return InvalidFileError(
        "inference.unknown-key",
        "“{text}” does not belong here; use {fields}",
        text=excerpt(key),
        fields=", ".join(known),
    )


def wrong_shape(name: str, value: object, example: str) -> KanhuError:
    return InvalidFileError(
        "inference.wrong-shape",
        "{field} cannot be “{text}”; write it like {example}",
        field=name,
        text=excerpt(value),
        example=example,
    )


def wrong_length(name: str, given: int, wanted: object) -> KanhuError:
    return InvalidFileError(
        "inference.wrong-length",
        "{field} should list {wanted} here, not {given}; give the whole list, in order",
        field=name,
        wanted=wanted,
        given=given,
    )
