"""A saved hand: a versioned JSON record that can be replayed under any reading."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from kanhu_rules.cards import CardSet, parse_card, parse_cards
from kanhu_rules.douhu.deal import Deal, check_deal
from kanhu_rules.douhu.game import Game
from kanhu_rules.douhu.moves import parse_move
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.rules.dealing import PACK
from kanhu_rules.errors import IllegalPlayError, InvalidFileError, excerpt
from kanhu_rules.files import check_format, check_limits, fold, located, read_text
from kanhu_rules.key_lines import KeyLines, Keys, places
from kanhu_rules.outputs import Output
from kanhu_rules.readings import NAMED, Reading
from kanhu_rules.wording import Name, Seat

FORMAT = 2

_Value = TypeVar("_Value")
_FIELDS = ("format", "game", "reading", "hands", "aside", "vanguard", "people", "moves")


@dataclass(frozen=True)
class Record:
    """A deal, the moves made as ``(seat, cards)``, and the reading that they were made under."""

    deal: Deal
    moves: tuple[tuple[int, CardSet], ...]
    reading: Reading
    people: tuple[int, ...] = ()
    """The seats that people held, and not the computer, if that is known."""

    @classmethod
    def of(cls, game: Game, people: Iterable[int] = ()) -> Record:
        """The record of a hand, finished or not."""
        return cls(game.deal, game.moves, game.reading, tuple(people))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Record:
        """The record in a file."""
        return _Reader(os.fspath(path), read_text(path)).record()

    @classmethod
    def loads(cls, text: str) -> Record:
        """The record in a string."""
        return _Reader("<record>", text).record()

    def dumps(self) -> str:
        """The record as JSON, a move to a line."""
        head = {
            # Only ``people`` needs format 2, and more releases can open format 1.
            "format": FORMAT if self.people else 1,
            "game": "douhu",
            "reading": self.reading.code,
            "hands": [str(hand) for hand in self.deal.hands],
            "aside": " ".join(map(str, self.deal.camp_order)),
            "vanguard": self.deal.vanguard and self.deal.vanguard.name,
        }
        moves = ",\n".join(
            "    " + json.dumps({"seat": seat, "cards": str(cards) or "pass"}, ensure_ascii=False)
            for seat, cards in self.moves
        )
        opening = json.dumps(head, ensure_ascii=False, indent=2).removesuffix("\n}")
        if self.people:
            opening += f',\n  "people": {list(self.people)}'
        return f'{opening},\n  "moves": [\n{moves}\n  ]\n}}\n'

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Write the record, whole or not at all.

        A file that is not a saved hand is :ref:`replaced <files-outputs>` only with ``force``.
        """
        with Output(path, _is_record, force=force).open() as file:
            file.write(self.dumps().encode())

    def replay(self, *, reading: Reading) -> Game:
        """The hand played again, under its own ``reading`` or any other.

        :raises IllegalPlayError: naming the first play that the reading does not allow.
        """
        game = Game(self.deal, reading=reading)
        for number, (seat, cards) in enumerate(self.moves, 1):
            try:
                if game.turn not in (seat, None):
                    raise IllegalPlayError(
                        "out-of-turn",
                        "the turn is {seat}'s, as the last trick or the lead falls otherwise",
                        seat=Seat(game.turn or 0),
                    )
                game.push(cards)
            except IllegalPlayError as error:
                names = (Name(name) for name in NAMED if Reading.named(name) == reading)
                raise IllegalPlayError(
                    "illegal-in-replay",
                    "play {number} ({seat}: {cards}) is illegal under {reading}: {cause}",
                    number=number,
                    seat=Seat(seat),
                    cards=cards or Name("pass"),
                    reading=next(names, reading.code),
                    cause=error,
                ) from None
        return game


def _is_record(path: Path) -> bool:
    try:
        Record.load(path)
    except InvalidFileError:
        return False
    return True


class _Reader:
    """Reads a record, and finds the line of whatever is wrong with it."""

    def __init__(self, path: str, text: str) -> None:
        self._path = path
        self._text = fold(text).casefold()
        self._lines = KeyLines(self._text)

    def record(self) -> Record:
        document = self._document()
        with self._at("format"):
            check_format(document.get("format"), FORMAT)
        for key in document:
            with self._at(key):
                _expect(key in _FIELDS, key, ", ".join(_FIELDS))
        with self._at("game"):
            _expect(_field(document, "game", str).strip() == "douhu", document["game"], "douhu")
        with self._at("reading"):
            reading = Reading._recorded(_field(document, "reading", str))
        deal = self._deal(document, reading)
        with self._at("moves"):
            entries = _field(document, "moves", list)
        moves = (self._move(entry, index, deal) for index, entry in enumerate(entries))
        with self._at("people"):
            seats = _field(document, "people", list) if "people" in document else []
            people = sorted({_seat(seat, deal) for seat in seats})
        return Record(deal, tuple(moves), reading, tuple(people))

    def _document(self) -> dict[str, Any]:
        check_limits(self._path, self._text)
        try:
            document = json.loads(self._text, object_pairs_hook=self._object, strict=False)
        except InvalidFileError:
            raise
        except ValueError as error:
            with located(self._path, getattr(error, "lineno", 1)):
                raise InvalidFileError(
                    "not-a-record",
                    "this is not the JSON that kanhu play saves ({cause})",
                    cause=excerpt(getattr(error, "msg", error)),
                ) from None
        with located(self._path, 1):
            _expect(isinstance(document, dict), document, '{"format": 1, …}')
        return dict(document)

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key.strip() in found:
                with located(self._path, self._first_repetition):
                    raise InvalidFileError(
                        "given-twice", "{field} is given twice; keep one", field=excerpt(key)
                    )
            found[key.strip()] = value
        return found

    def _deal(self, document: dict[str, Any], reading: Reading) -> Deal:
        with self._at("hands"):
            written = _field(document, "hands", list)
        hands = []
        for seat, hand in enumerate(written):
            with self._at("hands", seat):
                _expect(isinstance(hand, str), hand, '"3s 4s 5s"')
                hands.append(CardSet(hand))
        with self._at("aside"):
            camp = parse_cards(_field(document, "aside", str))
        with self._at("vanguard"):
            card = None
            if document.get("vanguard", 0) is not None:
                card = parse_card(_field(document, "vanguard", str))
        with self._at("hands"):
            deal = Deal(tuple(hands), CardSet(camp), card, camp)
            # A hypothesis may change the deal, and is not run here. Replaying checks such a deal.
            if not reading.hypotheses:
                check_deal(rulebook(Reading()), deal)
            return deal

    def _move(self, entry: object, index: int, deal: Deal) -> tuple[int, CardSet]:
        with self._at("moves", index, "seat"):
            _expect(isinstance(entry, dict), entry, '{"seat": 0, "cards": "3s"}')
            assert isinstance(entry, dict)
            for key in entry:
                _expect(key in ("seat", "cards"), key, "seat, cards")
            seat = _seat(entry.get("seat"), deal)
        with self._at("moves", index, "cards"):
            pack = PACK | CardSet.from_mask(deal._mask)
            return seat, parse_move(_field(entry, "cards", str), pack)

    def _at(self, *keys: str | int) -> AbstractContextManager[None]:
        return located(self._path, lambda: self._lines.line(*keys))

    def _first_repetition(self) -> int:
        seen: set[Keys] = set()
        for keys, line in places(self._text):
            if keys in seen:
                return line
            seen.add(keys)
        return 1


def _seat(value: object, deal: Deal) -> int:
    seats, seat = [str(seat) for seat in range(len(deal.hands))], str(value).strip()
    _expect(seat in seats, f"seat: {seat}", ", ".join(seats))
    return int(seat)


def _field(document: dict[str, Any], key: str, kind: type[_Value]) -> _Value:
    if key not in document:
        raise InvalidFileError("missing-field", "“{field}” is missing; add it", field=key)
    value = document[key]
    _expect(isinstance(value, kind), value, f'"{key}": ' + ("[…]" if kind is list else '"…"'))
    return value  # type: ignore[no-any-return]


def _expect(holds: bool, found: object, wanted: str) -> None:
    if not holds:
        raise InvalidFileError(
            "unexpected",
            "found “{text}” where a saved hand has {wanted}",
            text=excerpt("null" if found is None else found),
            wanted=wanted,
        )
