"""The values that an observation may give for the fields of a result.

A value that the position could never have is a slip, and must not be taken for evidence against
every reading. So it is refused here.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from kanhu_rules.cards import CARDS, Card, CardSet, parse_card, parse_cards
from kanhu_rules.chezhang.rules.patterns import PATTERNS, hand_patterns, layout_patterns
from kanhu_rules.chezhang.rules.prices import price
from kanhu_rules.douhu.moves import parse_move
from kanhu_rules.errors import HypothesisError, InvalidFileError, KanhuError, excerpt
from kanhu_rules.files import fold
from kanhu_rules.hypotheses import CLAUSES
from kanhu_rules.readings import Reading
from kanhu_rules.settings import identifier
from kanhu_rules.study.inference.questions import game_of
from kanhu_rules.study.positions import Position
from kanhu_rules.wording import Alternatives, Name, Seat

#: Given a field's name and a value, the value as the command's result would have it.
_Read = Callable[[str, Any], Any]

# What the commands print, in each language, and Pan's own spelling.
_PATTERN_NAMES = {
    "wuyi": "five-ones 五一",
    "wuhong": "five-reds 五紅 五红 wuhong-eight five-reds-with-an-eight 有八的五紅 有八的五红",
    "chunwu": "pure-five 純五 纯五",
    "dajiu": "great-nine 大九",
    "zhenjun": "true-lord 真君 眞君",
    "shaojun": "young-lord 少君",
    "shuanghe": "double-match 雙合 双合",
    "duizi": "pair 對子 对子",
}
_PATTERN_OF = {name: id for id, names in _PATTERN_NAMES.items() for name in names.split()}
_SEAT_OF = {
    name: n for names in ("abcdefghij", "甲乙丙丁戊己庚辛壬癸") for n, name in enumerate(names)
}
#: TOML has no null, which stands for a tie or for no banker.
_NONE = ("none", "無", "无")

_ANY_CARD = CardSet(CARDS)
_PAYING = (
    *(name for name, clause in CLAUSES.items() if clause.pays),
    *("douhu.set_reward", "chewu.price", "chewu.flower_addition", "chewu.market_stake"),
)


class ResultReader:
    """Reads what is said of one position's result.

    A hypothesis can add patterns and widen ranges, so those are checked only under a ``reading``.
    So is all that needs the position's own cards, which by then are known to be readable.
    ``shown`` are the patterns that the position has under any options.
    """

    def __init__(
        self, position: Position, reading: Reading | None = None, shown: Collection[str] = ()
    ) -> None:
        self._position, self._reading, self._shown = position, reading, shown
        self._seats = range(len(position.groups))

    def read(self, key: str, value: object) -> tuple[str, Any]:
        """A field's name and value, as the command's result would have them."""
        return _field(self._fields(), key, value)

    def _fields(self) -> Mapping[str, _Read]:
        amount, position = self._amount, self._position
        by_seat = partial(_list, length=len(self._seats))
        count: dict[str, _Read] = {"points": self._points, "flowers": self._flowers}
        market: dict[str, _Read] = {**count, "cards": self._cards, "bust": _truth, "stake": amount}
        markets = None if self._may_differ("chewu.splits") else 3
        layout: dict[str, _Read] = {
            "cards": partial(self._cards, whole=True),
            "markets": partial(_list, partial(_table, market), length=markets),
            "patterns": self._patterns,
            "prizes": self._prizes,
            "stake": amount,
        }
        questions: Mapping[tuple[str, str], Mapping[str, _Read]] = {
            ("trick", "douhu"): {"winner": self._winner, "points": amount, "beaten_points": amount},
            ("solve", "douhu"): {"scores": partial(by_seat, amount), "line": self._line},
            ("three", "chesan"): count,
            ("five", "chewu"): {
                "patterns": self._patterns,
                "layouts": partial(_list, partial(_table, layout)),
            },
            ("settle", "chewu"): {
                "payments": self._payments,
                "balances": self._balances,
                "next_banker": partial(_seat, [*self._seats, None]),
            },
            ("settle", "chesan"): {
                "winners": self._winners,
                "cups": partial(by_seat, partial(_number, least=0)),
                "next_banker": partial(_seat, self._seats),
            },
        }
        if (question := (position.command, game_of(position))) not in questions:
            raise wrong_shape("command", " ".join(position.arguments), "settle chewu …")
        return questions[question]

    def _may_differ(self, *clauses: str) -> bool:
        reading = self._reading
        return reading is None or any(CLAUSES[name].is_replaced(reading) for name in clauses)

    def _amount(self, name: str, value: Any) -> int:
        return _number(name, value, None if self._may_differ(*_PAYING) else 0)

    def _points(self, name: str, value: Any) -> int:
        return _number(name, value, *(() if self._may_differ("chewu.points") else (0, 9)))

    def _flowers(self, name: str, value: Any) -> int:
        return _number(name, value, 0, None if self._reading is None else len(self._named()))

    def _winner(self, name: str, value: Any) -> int | None:
        plays, seats = self._position.groups, self._seats
        played = [n for n in seats if self._reading is None or parse_move(plays[n], _ANY_CARD)]
        return _seat(played, name, value)

    def _winners(self, name: str, value: Any) -> list[int | None]:
        given = _list(lambda _, item: item, name, value, length=len(self._seats) - 1)
        return [_seat([0, seat, None], name, item) for seat, item in enumerate(given, 1)]

    def _balances(self, name: str, value: Any) -> list[int]:
        balances = _list(_number, name, value, length=len(self._seats))
        if sum(balances):
            raise InvalidFileError(
                "inference.unbalanced",
                "the balances add up to {total}, not 0; write each loss with a minus sign",
                total=sum(balances),
            )
        return balances

    def _payments(self, name: str, value: Any) -> list[dict[str, Any]]:
        seat = partial(_seat, self._seats)
        fields: dict[str, _Read] = {
            "payer": seat,
            "payee": seat,
            "stakes": partial(_number, least=1),
        }
        payments, pairs = _list(partial(_table, fields), name, value), set[frozenset[int]]()
        for each in payments:
            if "payer" in each and "payee" in each:
                _seat([n for n in self._seats if n != each["payer"]], "payee", each["payee"])
                if (pair := frozenset({each["payer"], each["payee"]})) in pairs:
                    raise given_twice(f"payer = {each['payer']}, payee = {each['payee']}")
                pairs.add(pair)
        if len(payments) > (most := len(self._seats) * (len(self._seats) - 1) // 2):
            raise wrong_length(name, len(payments), f"0–{most}")
        return payments

    def _line(self, name: str, value: Any) -> list[str]:
        moves = _list(_move, name, value)
        if self._reading is not None:
            played = self._among_named(name, [card for move in moves for card in move])
            is_whole = any(CardSet(hand) <= played for hand in self._position.groups)
            if len(moves) < len(self._seats) or not (
                is_whole or self._may_differ("douhu.hand_ends", "douhu.raid")
            ):
                raise InvalidFileError(
                    "inference.line-cut-short",
                    "this line stops before the hand is over; give every move, or use trick",
                )
        return [str(move) or "pass" for move in moves]

    def _cards(self, name: str, value: Any, whole: bool = False) -> list[str]:
        cards = parse_cards(value) if isinstance(value, str) else _list(_card, name, value)
        if self._reading is not None:
            self._among_named(name, cards)
            if not cards or (whole and len(cards) != len(self._named())):
                raise wrong_length(name, len(cards), len(self._named()) if whole else "1–3")
        return [card.name for card in cards]

    def _named(self) -> CardSet:
        position = self._position
        words = " ".join([*position.groups, position.aside or ""])
        return CardSet(words) | CardSet(position.vanguard or ())

    def _among_named(self, name: str, cards: Sequence[Card]) -> CardSet:
        named = self._named()
        for place, card in enumerate(cards):
            if card in cards[:place]:
                raise given_twice(card.name)
            if card not in named:
                raise InvalidFileError(
                    "inference.stray-card",
                    "{field} has {card}, which is not among the cards of this position: {cards}",
                    field=name,
                    card=card,
                    cards=named,
                )
        return CardSet(cards)

    def _patterns(self, name: str, value: Any) -> list[str]:
        words = re.split("[,、;]", fold(value)) if isinstance(value, str) else value
        names = _list(partial(_text, '["True Lord"]'), name, words)
        if len(names) == 1 and identifier(names[0]) in _NONE:
            return []
        return sorted({self._pattern(each) for each in names if each.strip()})

    def _prizes(self, name: str, value: Any) -> dict[str, int]:
        if not isinstance(value, Mapping):
            raise wrong_shape(name, value, "{ zhenjun = 9 }")
        return {self._pattern(key): self._amount(name, stake) for key, stake in value.items()}

    def _pattern(self, typed: str) -> str:
        if (pinyin := identifier(typed).replace("-", "")) in PATTERNS:
            return pinyin
        if pattern := _PATTERN_OF.get(identifier(typed)):
            return pattern
        if typed.strip() in self._shown:
            return typed.strip()
        if self._may_differ(hand_patterns.name, layout_patterns.name):
            # A hypothesis makes a pattern known by pricing it, and may fail on any other name.
            with suppress(HypothesisError):
                if self._reading is None or price(typed.strip(), self._reading) is not None:
                    return typed.strip()
        raise InvalidFileError(
            "inference.unknown-pattern",
            "there is no pattern “{text}”; use any of {patterns}, or “none”",
            text=excerpt(typed),
            patterns=Alternatives(map(Name, PATTERNS)),
        )


def _field(fields: Mapping[str, _Read], key: str, value: object) -> tuple[str, Any]:
    name = identifier(key).replace("-", "_")
    if name not in fields:
        raise unknown_key(name, tuple(fields))
    return name, fields[name](name, value)


def _table(fields: Mapping[str, _Read], name: str, value: Any) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise wrong_shape(name, value, f"[{{ {next(iter(fields))} = … }}]")
    return dict(_field(fields, *each) for each in with_plain_keys(value).items())


def _list(read: _Read, name: str, value: Any, length: int | None = None) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise wrong_shape(name, value, "[…, …]")
    if length not in (None, len(value)):
        raise wrong_length(name, len(value), length)
    return [read(name, item) for item in value]


def _number(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    digits = fold(excerpt(value)).strip()
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", digits):
        raise wrong_shape(name, value, "1")
    number = int(digits)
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


def _seat(possible: Collection[int | None], name: str, value: Any) -> int | None:
    word = identifier(excerpt(value))
    for seat in possible:
        if word in _NONE if seat is None else word == str(seat) or _SEAT_OF.get(word) == seat:
            return seat
    raise InvalidFileError(
        "inference.no-such-seat",
        "{field} cannot be “{text}” here; seats count from 0, so use one of {seats}",
        field=name,
        text=excerpt(value),
        seats=Alternatives("none" if n is None else (n, "=", Seat(n)) for n in possible),
    )


def _truth(name: str, value: Any) -> bool:
    if (word := identifier(excerpt(value))) not in ("true", "false"):
        raise wrong_shape(name, value, "true")
    return word == "true"


def _text(example: str, name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise wrong_shape(name, value, example)
    return value


def _card(name: str, value: Any) -> Card:
    return parse_card(_text('["八錢", "九錢"]', name, value))


def _move(name: str, value: Any) -> CardSet:
    return parse_move(_text('["八錢", "九錢"]', name, value), _ANY_CARD)


def with_plain_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """The table with each key in its one spelling."""
    found: dict[str, Any] = {}
    for key, value in table.items():
        if identifier(key) in found:
            raise given_twice(key)
        found[identifier(key)] = value
    return found


def given_twice(name: str) -> KanhuError:
    return InvalidFileError("given-twice", "{field} is given twice; keep one", field=excerpt(name))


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
