"""What the games on screen share: a deal's number, and who sits where."""

import re
from collections.abc import Collection

from kanhu_edition.explorer.views.data import ExplorerData
from kanhu_rules import KanhuError
from kanhu_rules.errors import excerpt
from kanhu_rules.files import fold
from kanhu_rules.wording import Seat

#: What parts the moves in an address.
BETWEEN_MOVES = "."
#: The ``opponent`` that stands for people taking turns at one screen.
PEOPLE = "people"


def deal_number(text: str) -> int:
    """The seed that a reader has typed."""
    if not re.fullmatch("[0-9]{1,15}", digits := fold(text).strip()):
        raise KanhuError(
            "deal-number",
            "“{text}” is not the number of a deal; give up to 15 digits, or none for any deal",
            text=excerpt(text),
        )
    return int(digits)


def player_name(seat: int, people: Collection[int], data: ExplorerData) -> str:
    """A seat's letter; and, if only one person plays, whether it is theirs or the computer's."""
    if len(people) > 1:
        return data.name(Seat(seat))
    return data.say(f"explorer.hand.{'reader' if seat in people else 'computer'}", seat=Seat(seat))


def damaged(field: str, text: str) -> KanhuError:
    """The error for a part of an address that this page cannot have written."""
    return KanhuError(
        "explorer.damaged",
        "the address has {field}={text}, which does not fit this deal; "
        "copy the whole address again, or deal afresh",
        field=field,
        text=excerpt(text),
    )
