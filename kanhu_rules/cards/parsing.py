"""Reading cards as people write them. Every word is either understood or refused."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol, TypeGuard

from kanhu_rules.cards.names import (
    CONJUNCTIONS,
    DASHES,
    NAMED,
    NUMERAL_SYSTEMS,
    PLURAL_NUMERALS,
    RANGE_WORDS,
    SUITS,
    Likely,
    Units,
    likely_names,
    tokens,
    word_or_codes,
)
from kanhu_rules.cards.pack import NUMERALS, Card, Suit, numbered
from kanhu_rules.errors import InvalidCardError, excerpt
from kanhu_rules.files import fold
from kanhu_rules.wording import Alternatives

#: Far more than the whole pack needs under its longest names.
LONGEST_TEXT = 2000


_LONGEST_NAME = max(map(len, NAMED))
_NUMERALS = {sign: (n, way) for way, signs in NUMERAL_SYSTEMS.items() for sign, n in signs.items()}
_WITHIN_NAME = re.compile(r"\s*[-_']?\s*")
_LIST_NUMBER = re.compile(r"\.\s|[):]")


class HasCards(Protocol):
    """A result that stands for its cards, such as a play, a scoring set or a market."""

    @property
    def cards(self) -> Iterable[Card]: ...


#: Cards as text, as one card, as a collection of cards or names, or as a result that has them.
CardsLike = str | Card | Iterable[Card | str] | HasCards


def parse_cards(cards: CardsLike) -> tuple[Card, ...]:
    """The cards named, in the order given.

    Either script will do, with any name that the sources or the edition use, pinyin, or the codes
    ``3s``, ``9m``, ``1c``, ``t``, ``e``, ``h`` and ``mm``. Separators are optional, and a suit may
    be named once, as in 三四五索 or "the Eight and Nine of Cash".

    :raises InvalidCardError: if a card is unknown or repeated, or a word or sign is left over.
    """
    found: list[Card] = []
    for item in _items(cards):
        found += [item] if isinstance(item, Card) else _read(item)
    seen = 0
    for card in found:
        if seen >> card.index & 1:
            raise InvalidCardError(
                "repeated-card",
                "{card} is named twice in “{text}”, but the pack has one of each card; "
                "drop one, or change its suit",
                card=card,
                text=excerpt(
                    cards if isinstance(cards, str) else " ".join(each.code for each in found)
                ),
            )
        seen |= 1 << card.index
    return tuple(found)


def parse_card(card: CardsLike) -> Card:
    """The one card named."""
    cards = parse_cards(card)
    if len(cards) != 1:
        raise InvalidCardError(
            "one-card", "“{text}” should be one card, such as 4 of Strings (4s)", text=excerpt(card)
        )
    return cards[0]


def is_cards(value: object) -> TypeGuard[CardsLike]:
    """Whether the value is of a kind that can name cards."""
    held = getattr(value, "cards", value)
    if isinstance(held, Collection) and not isinstance(held, str):
        return all(isinstance(item, str | Card) for item in held)
    return isinstance(held, str | Card | Iterable)


def _items(cards: object) -> Iterable[Card | str]:
    held = getattr(cards, "cards", cards)
    if isinstance(held, str | Card):
        return [held]
    if not isinstance(held, Iterable):
        raise TypeError(f"cards are a name, a Card or a group of them, not {type(cards).__name__}")
    return held


def _read(text: object) -> tuple[Card, ...]:
    if not isinstance(text, str):
        raise TypeError(f"a card is a Card or a name, not {type(text).__name__}")
    if len(text) > LONGEST_TEXT:
        raise InvalidCardError(
            "cards-too-long",
            "“{text}” is too long for a group of cards: the limit is {limit} characters",
            text=excerpt(text),
            limit=LONGEST_TEXT,
        )
    return _read_text(text)


class _Mention(NamedTuple):
    """A card, with the places of the first and last tokens that name it."""

    card: Card
    first: int
    last: int


@lru_cache(maxsize=1024)
def _read_text(text: str) -> tuple[Card, ...]:
    """The cards that a text names, in order."""
    return _Reader(text).read()


class _Reader:
    def __init__(self, text: str) -> None:
        self._quotation = excerpt(text)
        self._text = fold(text)
        self._tokens = tokens(text)
        self._mentions: list[_Mention] = []
        # The places of the numerals that wait for a suit, and of those that last had one.
        self._waiting: list[int] = []
        self._suited: list[int] = []

    def read(self) -> tuple[Card, ...]:
        at = 0
        while at < len(self._tokens):
            at += self._take(at)
        if self._waiting:
            raise self._no_suit()
        if self._text.strip() and not self._mentions:
            raise _unknown_card(self._text, Likely())
        self._refuse_ranges()
        glosses = [
            after for before, after in pairwise(self._mentions) if self._glosses(after, before)
        ]
        return tuple(mention.card for mention in self._mentions if mention not in glosses)

    def _take(self, at: int) -> int:
        """Read what begins at this token, and say how many tokens it takes."""
        unit = self._unit(at)
        name = () if self._waiting else self._longest(NAMED, at)
        # A name that opens with "one" may give way to a numeral, as in yiqian wanwan.
        if name and (unit not in _NUMERALS or self._can_open(at + len(name))):
            self._mentions.append(_Mention(NAMED[name], at, at + len(name) - 1))
            self._suited = []
            return len(name)
        if unit in _NUMERALS:
            return self._take_numeral(at)
        if taken := self._take_suit(at):
            return taken
        if unit == "the":
            return self._take_article(at)
        if unit in CONJUNCTIONS and 0 < at < len(self._tokens) - 1:
            return 1
        if unit in RANGE_WORDS and at and self._unit(at + 1) in (*_NUMERALS, "the"):
            raise self._range()
        raise self._no_suit() if self._matches(NAMED, at) else self._unknown(at)

    def _take_numeral(self, at: int) -> int:
        unit = self._unit(at)
        if unit in PLURAL_NUMERALS and self._unit(at + 1) != "of":
            raise self._unknown(at)
        if self._waiting:
            # In "2 三索" and "1. 3s" the first numeral counts or numbers the cards.
            is_mixed = _NUMERALS[self._unit(self._waiting[-1])][1] != _NUMERALS[unit][1]
            if is_mixed or _LIST_NUMBER.match(self._tokens[at].gap):
                raise self._no_suit()
        self._waiting.append(at)
        return 1

    def _take_suit(self, at: int) -> int:
        start = at + (self._unit(at) == "of")
        suit = self._longest(SUITS, start)
        # In "the Nines of Strings and Myriads" a numeral serves twice.
        serves_again = self._unit(at - 1) == "and" and self._ways(self._suited) == {"english"}
        numerals = self._waiting or (self._suited if serves_again else [])
        if not suit or not numerals:
            return 0
        is_letter = suit[0].isascii() and len(suit[0]) == 1
        if is_letter and self._ways(numerals) & {"english", "pinyin"}:
            return 0
        end = start + len(suit)
        for place in numerals:
            card = numbered(_NUMERALS[self._unit(place)][0], SUITS[suit])
            last = end - 1 if place == numerals[-1] else place
            self._mentions.append(_Mention(card, place, last))
        self._waiting, self._suited = [], numerals
        return end - at

    def _take_article(self, at: int) -> int:
        """Pass over "the", unless only codes follow it: then it may be t, h and e."""
        following = [token.unit for token in self._tokens[at + 1 :]]
        if all(len(unit) == 1 and unit.isascii() for unit in following):
            raise word_or_codes("the", self._quotation)
        return 1

    def _unit(self, at: int) -> str:
        return self._tokens[at].unit if 0 <= at < len(self._tokens) else ""

    def _ways(self, numerals: list[int]) -> set[str]:
        return {_NUMERALS[self._unit(place)][1] for place in numerals}

    def _matches(self, table: Mapping[Units, object], at: int) -> list[Units]:
        """The names that begin at this token, longest first."""
        units: Units = ()
        found = []
        for token in self._tokens[at : at + _LONGEST_NAME]:
            if units and token.gap and not (token.is_spelled and _WITHIN_NAME.fullmatch(token.gap)):
                break
            units += (token.unit,)
            if units in table:
                found.append(units)
        return found[::-1]

    def _longest(self, table: Mapping[Units, object], at: int) -> Units:
        """The longest name here that strands nothing: in 千萬萬 the first 萬 belongs to 萬萬."""
        names = self._matches(table, at)
        fitting = [name for name in names if self._can_open(at + len(name))]
        return (fitting or names or [()])[0]

    def _can_open(self, at: int) -> bool:
        unit = self._unit(at)
        return (
            unit in _NUMERALS
            or unit in ("", "the", *CONJUNCTIONS)
            or bool(self._matches(NAMED, at))
        )

    def _refuse_ranges(self) -> None:
        """Refuse 3-5s and 3s-5s. Three whole names in a row, as in 1m-5m-9m, are a list."""
        pairs = list(pairwise(self._mentions))
        dashed = [any(d in self._tokens[after.first].gap for d in DASHES) for _, after in pairs]
        for place, (before, after) in enumerate(pairs):
            low, high = before.card, after.card
            if not (dashed[place] and low.numeral and high.numeral and low.suit is high.suit):
                continue
            in_list = before.first < before.last and sum(dashed[max(0, place - 1) : place + 2]) > 1
            if abs(low.numeral - high.numeral) > 1 and not in_list:
                raise self._range()

    def _glosses(self, after: _Mention, before: _Mention) -> bool:
        """Whether a card in brackets only names the one before, as in "9 of Myriads (九萬)"."""
        opening, closing = self._tokens[after.first], self._tokens[after.last]
        is_closed = self._text[closing.end :].lstrip().startswith(")")
        if opening.gap.strip() != "(" or not is_closed:
            return False
        is_translation = self._tokens[before.last].is_spelled and not closing.unit.isascii()
        if is_translation and after.card is not before.card:
            raise InvalidCardError(
                "wrong-gloss",
                "in “{text}”, the name means {first} but the brackets say {second}; keep one",
                text=self._quotation,
                first=before.card,
                second=after.card,
            )
        return after.card is before.card

    def _range(self) -> InvalidCardError:
        return InvalidCardError(
            "card-range",
            "“{text}” could be two cards or a range; name each numeral, as in 345s",
            text=self._quotation,
        )

    def _no_suit(self) -> InvalidCardError:
        return InvalidCardError(
            "no-suit",
            "in “{text}”, {numeral} has no suit; did you mean {suggestion}?",
            text=self._quotation,
            numeral=self._typed(self._waiting[-1]),
            suggestion=self._in_every_suit(self._waiting[-1]),
        )

    def _typed(self, at: int) -> str:
        unit = self._unit(at)
        return unit if unit.isascii() else NUMERALS[_NUMERALS[unit][0] - 1]

    def _in_every_suit(self, at: int) -> Alternatives:
        """The three cards of the numeral that this token is or, as in 3x, begins with."""
        sign = re.sub(r"(?<=^\d)\D+$", "", self._unit(at))
        suits = reversed(Suit) if sign in _NUMERALS else ()
        return Alternatives(numbered(_NUMERALS[sign][0], suit) for suit in suits)

    def _unknown(self, at: int) -> InvalidCardError:
        """The refusal of this token, quoted from where its card seems to begin."""
        first = self._waiting[-1] if self._waiting else at
        if not self._waiting and self._continues_a_name(at):
            first -= 1
        if self._unit(at) == "of" and self._unit(at + 1):
            at += 1
        typo, start = self._tokens[at], self._tokens[first].start
        rest = re.match(r"\w*", self._text[typo.end :])
        quoted = self._text[start : typo.end] + (rest[0] if rest else "")
        likely = likely_names(self._text[start:], typo.end - start) or self._in_every_suit(first)
        return _unknown_card(quoted, Likely(likely))

    def _continues_a_name(self, at: int) -> bool:
        """Whether the token follows one, such as 千 or "half", that may open a longer name."""
        gap = self._tokens[at].gap
        is_near = not gap or (self._tokens[at - 1].is_spelled and gap.isspace())
        return is_near and [mention.first for mention in self._mentions[-1:]] == [at - 1]


def _unknown_card(quoted: str, likely: Likely) -> InvalidCardError:
    return InvalidCardError(
        "unknown-card",
        "“{text}” is not a card of these games{suggestion} The cards are "
        "1 to 9 of Myriads (m), Strings (s) and Cash (c), "
        "with Thousand (t), Myriad Myriad (mm), Empty (e) and Half Cash (h)",
        text=excerpt(quoted),
        suggestion=likely,
    )
