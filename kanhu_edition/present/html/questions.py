"""What the explorer can be asked, and a position as an address, a command and a picture."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from kanhu_edition.present.html.leaves import group, leaves, spread
from kanhu_edition.present.html.markup import Html, tag
from kanhu_edition.present.html.phrasebook import Phrasebook
from kanhu_edition.present.readings import name_or_code
from kanhu_rules import InvalidCardError, Reading, parse_cards
from kanhu_rules.cards import Card
from kanhu_rules.douhu.moves import parse_move
from kanhu_rules.games import game_named
from kanhu_rules.study import Position
from kanhu_rules.wording import Seat


class Question(NamedTuple):
    """One kind of position."""

    game: str
    command: str
    #: The games whose cruxes can bear on it.
    cruxes_of: tuple[str, ...]
    most_groups: int
    #: Cards to start from.
    sample: tuple[str, ...]
    #: The parts of its result that a reader can enter as observed.
    parts: tuple[str, ...]


_DRAWING = ("chewu", "chesan")
_ONE_HAND = ("five", "three")

#: By the name that an address gives as ``ask``.
QUESTIONS = {
    "trick": Question(
        "douhu", "trick", ("douhu",), 3, ("一索 二索 三索", "千萬 九萬 八萬"), ("winner", "points")
    ),
    "solve": Question(
        "douhu", "solve", ("douhu",), 3, ("五萬 三索 二錢", "七萬 一索 八錢"), ("scores",)
    ),
    "five": Question("chewu", "five", ("chewu",), 1, ("九萬 千萬 八索 一錢 九錢",), ("patterns",)),
    "chewu": Question(
        "chewu",
        "settle",
        ("chewu",),
        6,
        ("九萬 九索 一萬 二萬 六萬", "三索 五索 千萬 四錢 二錢"),
        ("balances", "next_banker"),
    ),
    "three": Question("chesan", "three", _DRAWING, 1, ("千萬 三索 五錢",), ("points", "flowers")),
    "chesan": Question(
        "chesan",
        "settle",
        _DRAWING,
        10,
        ("一萬 二萬 五萬", "二索 三索 四索", "一錢 二錢 三錢"),
        ("cups", "next_banker"),
    ),
}


def position_of(
    ask: str, groups: Sequence[str], again: bool = False, vanguard: str = "", aside: str = ""
) -> Position:
    """The position that the explorer's fields describe. Fields of other questions are ignored."""
    command = QUESTIONS[ask].command
    if command == "settle":
        return Position(command, tuple(groups), ask, again and ask == "chesan")
    if command == "solve":
        return Position(command, tuple(groups), vanguard=vanguard or None, aside=aside or None)
    return Position(command, tuple(groups))


def fields_of(position: Position) -> dict[str, Any]:
    """The explorer's fields for a position; the inverse of :func:`position_of`."""
    is_one_hand = position.command in _ONE_HAND
    return {
        "ask": game_named(position.game) if position.game else position.command,
        "groups": [" ".join(position.groups)] if is_one_hand else list(position.groups),
        "again": position.again,
        "vanguard": position.vanguard or "",
        "aside": position.aside or "",
    }


def address_of(position: Position, first: Reading, second: Reading) -> str:
    """The explorer's address for this position under two readings."""
    own = fields_of(position)
    fields = {
        "ask": own["ask"],
        "cards": own["groups"],
        "again": "yes" * position.again,
        "vanguard": position.vanguard,
        "aside": position.aside,
        "first": name_or_code(first),
        "second": name_or_code(second),
    }
    query = urlencode({name: value for name, value in fields.items() if value}, doseq=True)
    return f"explorer.html?{query}#explorer-compare"


def cards_in(words: str) -> tuple[Card, ...]:
    """The cards named, or none if they cannot be read: the outcome will say why."""
    try:
        return parse_cards(words)
    except InvalidCardError:
        return ()


def position_cards(
    position: Position, book: Phrasebook, winner: int | None = None, *, banked: bool = True
) -> Html:
    """Each group under the name of its holder. Unless ``banked``, a table has no banker."""
    return spread(_groups(position, book, winner, banked), book)


def _groups(
    position: Position, book: Phrasebook, winner: int | None, banked: bool
) -> Iterator[Html]:
    if position.command in _ONE_HAND:
        yield leaves(cards_in(" ".join(position.groups)), book)
        return
    for seat, words in enumerate(position.groups):
        banks = seat == 0 and banked and position.game is not None
        key = ("banker-again" if position.again else "banker") if banks else "seat"
        if cards := cards_in(words):
            caption = book.say(f"explorer.holder.{key}", seat=Seat(seat))
            yield group(leaves(cards, book), caption, marked=seat == winner)
        elif position.command == "trick" and _is_pass(words):
            yield passed(Seat(seat).localised(book.wording), book)
    for key, extra in (("vanguard", position.vanguard), ("aside", position.aside)):
        if cards := cards_in(extra or ""):
            yield group(leaves(cards, book), book.say(f"explorer.holder.{key}"))


def passed(holder: str, book: Phrasebook) -> Html:
    """The gap where a player put down nothing."""
    return group(tag("span.leaf.no-leaf", book.say("name.pass")), holder)


def _is_pass(words: str) -> bool:
    try:
        return not parse_move(words)
    except InvalidCardError:
        return False
