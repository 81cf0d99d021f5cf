"""Cards as SVG. They are schematic: tall and narrow like Ming leaves, but copied from none."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from html import escape
from typing import Protocol

from kanhu_rules.mappings import FrozenDict
from kanhu_rules.wording import Wording, fill, names_cards

_PAPER = "#f8efd8"
_INK = "#2a221b"
_BRONZE = "#d9a441"
_COLOURS = {"CASH": "#7a5310", "STRINGS": "#1f5566", "MYRIADS": "#a93119"}

WIDTH, HEIGHT = 44, 148

_NO_WORDING: Wording = FrozenDict()
_GAP, _GROUP_GAP, _LINE = 3, 20, 18


# How many stand in each row, from the top, for the numerals 1 to 9.
_COIN_ROWS = ("1", "11", "111", "22", "212", "222", "1222", "2222", "22122")
_STRING_ROWS = ("1", "2", "12", "22", "212", "33", "133", "323", "333")


class Drawable(Protocol):
    """What a drawing needs of a card. Cards draw themselves, so this module cannot import them."""

    @property
    def code(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def suit(self) -> Enum: ...
    @property
    def numeral(self) -> int | None: ...
    def localised(self, wording: Wording) -> str: ...


_BLANK = (
    f'<g fill="none" stroke="{_INK}" stroke-linecap="round" stroke-linejoin="round" '
    'text-anchor="middle">'
    f'<rect x=".5" y=".5" width="43" height="147" rx="3" fill="{_PAPER}" stroke="#b3a27c"/>'
)

#: The back of any card.
BACK = (
    f'{_BLANK}<path d="M3 3h38v142H3Z" fill="#4a3f35"/>'
    f'<path d="M7 7h30v134H7ZM22 58 32 74 22 90 12 74ZM22 14V50M22 98v36" stroke="#cdbb92"/></g>'
)


def describe(card: Drawable, wording: Wording = _NO_WORDING) -> str:
    """What a screen reader calls the card."""
    return fill(wording.get(f"leaf.{card.code}", "{card}"), {"card": card}, wording)


def face(card: Drawable, wording: Wording = _NO_WORDING) -> str:
    """An SVG group, ``WIDTH`` by ``HEIGHT``: the card's name, its picture and its code."""
    name = card.localised(wording)
    if names_cards(wording):
        head, foot = map(_lettered, name, (22.5, 41.5)), _lettered(card.code, 142, 12)
    else:
        lines = name.replace(" of ", " ").replace("Thousand", "Thou- sand").split()
        head = map(_lettered, lines, (23.5, 39) if lines[1:] else (29,))
        foot = _lettered(f"{card.code} {card.name}", 142, 10 if len(card.code) < 3 else 8)
    return (
        f'{_BLANK}<path d="M3 3h38v44H3ZM3 132h38v13H3Z" fill="{_COLOURS[card.suit.name]}"/>'
        '<path d="M3 3h38v142H3Z"/>'
        f'<g transform="translate(22 89.5)">{figure(card)}</g>'
        f'<g fill="{_PAPER}" stroke="none">{"".join(head)}{foot}</g></g>'
    )


def _lettered(text: str, y: float, size: float | None = None) -> str:
    """A line across the card. Unless told, it is as large as will fit."""
    size = size or (19 if len(text) == 1 else min(13, 60 / len(text) + 2))
    return f'<text x="22" y="{y}" font-size="{size:.3g}">{escape(text)}</text>'


def draw(
    *rows: Mapping[str, Iterable[Drawable]] | Sequence[tuple[str, Iterable[Drawable]]],
    wording: Wording = _NO_WORDING,
) -> str:
    """A whole SVG picture. Each row pairs a caption with the cards that stand over it."""
    parts, names, width, top = [], [], 2 * WIDTH, 0
    for row in rows:
        left, groups = 0, list(row.items() if isinstance(row, Mapping) else row)
        for caption, group in groups:
            cards = list(group)
            names.append(" ".join([caption, *(describe(card, wording) for card in cards)]).strip())
            parts += [
                f'<g transform="translate({left + place * (WIDTH + _GAP)} {top})">'
                f"{face(card, wording)}</g>"
                for place, card in enumerate(cards)
            ]
            parts.append(_caption(caption, left, top + HEIGHT + 14))
            left += max(max(len(cards), 1) * (WIDTH + _GAP), _room(caption)) + _GROUP_GAP
        width = max(width, left - _GROUP_GAP)
        top += HEIGHT + (_LINE if any(caption for caption, _ in groups) else 0) + _GAP
    notice = wording.get("leaf.schematic", "schematic cards")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{top + _LINE}" '
        f'viewBox="0 0 {width} {top + _LINE}" role="img" font-family="serif">'
        f"<title>{escape('; '.join([*names, notice]))}</title>"
        f"{''.join(parts)}{_caption(notice, 0, top + 13)}</svg>"
    )


def _room(caption: str) -> int:
    """At least the width of a caption, whose font is not known here."""
    return sum(
        7 if sign.isascii() and sign not in "mw@%&" and not sign.isupper() else 12
        for sign in caption
    )


def _caption(text: str, x: int, y: int) -> str:
    # A grey that can be read on a light notebook and on a dark one.
    style = 'font-size="12" fill="#7d766a"'
    return f'<text x="{x}" y="{y}" {style}>{escape(text)}</text>' if text else ""


def figure(card: Drawable) -> str:
    """The picture in the middle of this card, for a panel 36 by 80 centred on the origin.

    A stroke of no length draws only its cap, so one short path makes a whole field of discs or of
    square holes.
    """
    if card.numeral is None:
        return _UNNUMBERED[card.code]
    draw = {"CASH": _coins, "STRINGS": _strings, "MYRIADS": _myriads}[card.suit.name]
    return draw(card.numeral)


def _places(rows: Sequence[str], across: float, down: float) -> Iterator[tuple[float, float]]:
    for row, count in enumerate(map(int, rows)):
        for column in range(count):
            yield (column - (count - 1) / 2) * across, (row - (len(rows) - 1) / 2) * down


def _stroke(path: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width:.3g}"{more}/>'


def _coins(count: int) -> str:
    rows = _COIN_ROWS[count - 1]
    size = {1: 32, 2: 28, 3: 23}.get(count, 15.5)
    places = _places(rows, 17, min(76 / len(rows), 34) + 0.6)
    # A PDF leaves out the square cap of a stroke that has no length at all.
    centres = "".join(f"M{x:.3g} {y:.3g}h.01" for x, y in places)
    square = ' stroke-linecap="square"'
    return (
        _stroke(centres, _INK, size)
        + _stroke(centres, _BRONZE, size - 2.2)
        + _stroke(centres, _INK, size * 0.26 + 1.8, square)
        + _stroke(centres, _PAPER, size * 0.26, square)
    )


def _strings(count: int) -> str:
    rows = _STRING_ROWS[count - 1]
    width = {"1": 18, "2": 11.5, "3": 8.5}[max(rows)]
    # Each length holds a whole number of coins, seen edge on.
    length = {1: 59, 2: 26, 3: 17}[len(rows)]
    places = list(_places(rows, width + 2.8, 77 / len(rows)))
    knot = 2.2 if len(rows) > 1 else 6

    def bars(long: float) -> str:
        return "".join(f"M{x:.3g} {y - long / 2:.3g}v{long:.3g}" for x, y in places)

    edges = ' stroke-linecap="butt" stroke-dasharray="2.3 .7"'
    return _stroke(bars(length + 2 * knot), _INK, 1.5) + _stroke(
        bars(length), _COLOURS["STRINGS"], width, edges
    )


def _myriads(count: int) -> str:
    return _person("") + _studs(count, _PAPER)


def _studs(count: int, colour: str) -> str:
    places = _places(_STRING_ROWS[count - 1], 5.6, 6)
    return _stroke("".join(f"M{x:.3g} {y + 21:.3g}h0" for x, y in places), colour, 3.6)


def _person(headdress: str) -> str:
    """From the One of Myriads up, the Kunshan pack showed people."""
    return (
        f'<path d="M-4-11Q-13-9-14 0L-16 14-11 16-13 37H13L11 16 16 14 14 0Q13-9 4-11Z" '
        f'fill="{_COLOURS["MYRIADS"]}"/>'
        f'<path d="M-5-10 0-3 5-10M0-3-5 3M-11 9Q0 13 11 9" stroke="{_PAPER}"/>'
        f'<path d="M-6-23v5a6 7 0 0 0 12 0v-5" fill="{_PAPER}"/>'
        '<path d="M-3.4-19h1.6m3.6 0h1.6M0-13v4"/>'
        f'<path d="M-7-23Q-7-29-3-29V-33Q0-36 3-33V-29Q7-29 7-23Z" fill="{_INK}"/>{headdress}'
    )


_WINGS = _stroke("M-15-28-7-26M15-28 7-26", _INK, 3)
_PLUME = _stroke("M0-34Q-7-40-11-31", _COLOURS["MYRIADS"], 3)
_SPEAR = f'<path d="M13 20V-27l-2.5-3L13-38l2.5 8-2.5 3" fill="{_INK}"/>'
_SASH = f'<path d="M0 15 7 24 0 33-7 24Z" fill="{_BRONZE}" stroke="{_PAPER}"/>'

# One of the Empty's names is 空湯瓶, the empty flask.
_FLASK = (
    f'<path d="M-7-31H7Q3-27 3-18T11 0Q20 18 7 28L9 33H-9L-7 28Q-20 18-11 0-3-9-3-18T-7-31Z" '
    f'fill="{_BRONZE}"/><circle cy="12" r="8" fill="{_PAPER}"/><path d="M-4-14H4M-7 28H7"/>'
)

# The Half Cash is also 枝花, the spray of blossom.
_BLOSSOMS = "M-7-30h0m3.8 2.8h0m-1.4 4.4h0m-4.8 0h0m-1.4-4.4h0M9-19h0M-9-8h0M6-32h0"
_HALF_COIN = (
    f'<path d="M-15 17a15 15 0 0 0 30 0H4v4H-4V17Z" fill="{_BRONZE}"/>'
    '<path d="M0 15Q4-4-7-26M0-2Q8-8 9-19M1 4Q-6 0-9-8M-3-17Q5-22 6-32" stroke-width="1.4"/>'
    + _stroke(_BLOSSOMS, _COLOURS["MYRIADS"], 4.8)
    + _stroke("M-7-26h0", _BRONZE, 3.4)
)

_UNNUMBERED = {
    "e": _FLASK,
    "h": _HALF_COIN,
    "t": _SPEAR + _person(_PLUME) + _SASH,
    "mm": _person(_WINGS) + _SASH,
    # The rest of the suit of Tens, which only the pack of forty has.
    **{f"{tens}0m": _person(_PLUME) + _studs(tens, _BRONZE) for tens in range(2, 10)},
    "100m": _person(_PLUME) + _SASH,
}
