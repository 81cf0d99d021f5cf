"""What people call the cards, and the name that a mistyped one is likely to be.

A name is a row of units: characters, words, syllables or letters. In cutting a text into units,
only a known separator is passed over.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from kanhu_rules.cards.pack import (
    CARDS,
    EMPTY,
    HALF_CASH,
    MYRIAD_MYRIAD,
    NUMERALS,
    THOUSAND,
    Card,
    Suit,
)
from kanhu_rules.errors import InvalidCardError, excerpt
from kanhu_rules.files import fold
from kanhu_rules.wording import Alternatives, Wording

Units = tuple[str, ...]

#: Other graphs, each with the one that the tables below use.
GRAPHS = str.maketrans("万钱銭汤没贯两𫜰贰叁参陆条饼与", "萬錢錢湯沒貫兩齾貳參參陸條餅與")

_ENGLISH_NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_PINYIN_NUMERALS = ("yi", "er", "san", "si", "wu", "liu", "qi", "ba", "jiu")
PLURAL_NUMERALS = tuple(f"{word}es" if word == "six" else f"{word}s" for word in _ENGLISH_NUMERALS)


def _values(*rows: Sequence[str]) -> dict[str, int]:
    return {sign: n for row in rows for n, sign in enumerate(row, 1)}


#: Each numeral's value, by the way of writing it. Cards that share a suit keep to one way.
NUMERAL_SYSTEMS = {
    "figures": _values("123456789"),
    "han": _values(NUMERALS, "壹貳參肆伍陸柒捌玖", "幺兩", "么"),
    "english": _values(_ENGLISH_NUMERALS, PLURAL_NUMERALS),
    "pinyin": _values(_PINYIN_NUMERALS, ("yao", "liang")),
}

_SUIT_LETTERS = "mwscq"
CONJUNCTIONS = ("and", "和", "與", "及")
RANGE_WORDS = ("to", "through", "至", "到")


def _name_units(name: str) -> Units:
    return tuple(name.split("-") if name.isascii() else name)


SUITS: dict[Units, Suit] = {
    _name_units(name): suit
    for suit, names in {
        Suit.CASH: """
            錢 文 文錢 果 餅 餅子 筒 筒子 c q cash
            qian wen wen-qian bing bing-zi tong tong-zi""",
        Suit.STRINGS: "索 索子 百 條 條子 s string strings suo suo-zi bai tiao tiao-zi",
        Suit.MYRIADS: "萬 萬貫 萬子 m w myriad myriads wan wan-guan wan-zi",
    }.items()
    for name in names.split()
}

NAMED: dict[Units, Card] = {
    _name_units(name): card
    for card, names in {
        THOUSAND: """
            千萬 千兵 千萬貫 千僧 千 一千萬 一千萬貫 1千萬
            t thousand one-thousand thousand-myriad thousand-myriads thousand-of-myriads
            qian-wan qian-bing qian-wan-guan qian-seng yi-qian-wan""",
        MYRIAD_MYRIAD: "萬萬 萬萬貫 m-m myriad-myriad myriad-myriads wan-wan wan-wan-guan",
        EMPTY: """
            空文 空湯 空沒文 空湯瓶 空 e empty
            kong-wen kong-tang kong-mei-wen kong-mo-wen kong-tang-ping kong""",
        HALF_CASH: """
            半文 半文錢 半錢 枝花 一枝花 齾 齾客 半齾 h half half-cash
            ban-wen ban-wen-qian ban-qian zhi-hua yi-zhi-hua ya ya-ke ban-ya""",
    }.items()
    for name in names.split()
}

#: Every English word and pinyin syllable that can stand in a group of cards.
_SPELLED_UNITS = frozenset(
    unit
    for units in (*SUITS, *NAMED, *NUMERAL_SYSTEMS.values(), CONJUNCTIONS, RANGE_WORDS)
    for unit in units
    if unit.isascii() and len(unit) > 1
) | {"the", "of"}


_LATIN = "0-9A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u036f"
#: A Latin word, or one character of another script.
_WORD = re.compile(rf"[{_LATIN}]+|[^\W_]")
DASHES = "-~〜―─‒"

_SEPARATORS = re.escape(",;.:!/\\|+&·•‧・、。'\"`()[]{}「」『』〈〉《》〔〕" + DASHES)
# Dots, blanks and empty brackets stand for something left out, as any other sign may.
_STRAY = re.compile(rf"\.\.+|(?<!\w)_+|_+(?!\w)|[(\[〔]\s*[)\]〕]|[^\w\s{_LATIN}{_SEPARATORS}]")
_CODES = re.compile(f"[{_SUIT_LETTERS}]|(?:[0-9][{_SUIT_LETTERS}]?|mm|[teh])+")
_SPELLED = "|".join(sorted(_SPELLED_UNITS, key=lambda word: (-len(word), word)))
_UNIT = re.compile(f"{_SPELLED}|[0-9]|(?<=[0-9])[{_SUIT_LETTERS}](?![a-z])")
_NUMBERED_TONES = re.compile(f"(?:(?:{_SPELLED})[1-5]){{2,}}")

# These are rows of codes, but among words they are likelier to be words.
_WORDLIKE = ("he", "et", "teh", "hte", "hmm", "1st")


class Token(NamedTuple):
    """One unit of a name, or a word that is none."""

    unit: str
    #: The separators before it.
    gap: str
    #: Where the Latin word or the character that holds it stands in the text.
    start: int
    end: int

    @property
    def is_spelled(self) -> bool:
        return self.unit in _SPELLED_UNITS


def tokens(typed: str) -> list[Token]:
    """The units of a text, with their places in ``fold(typed)``."""
    text = fold(typed)
    if stray := _STRAY.search(text):
        raise InvalidCardError(
            "stray-sign",
            "in “{text}”, “{sign}” is neither a card nor a separator; did you mean a card there? "
            "Name it, or leave the sign out",
            text=excerpt(typed),
            sign=excerpt(stray[0]),
        )
    found, done = [], 0
    for word in _WORD.finditer(text):
        gap, done = text[done : word.start()], word.end()
        for place, unit in enumerate(_units(word[0].lower())):
            found.append(Token(unit, "" if place else gap, *word.span()))
    if any(token.is_spelled for token in found):
        for word in _WORD.finditer(text):
            if word[0].lower() in _WORDLIKE:
                raise word_or_codes(word[0], excerpt(typed))
    return found


def word_or_codes(word: str, quotation: str) -> InvalidCardError:
    """The refusal of a word, such as "the", that is also a row of codes."""
    return InvalidCardError(
        "word-or-codes",
        "in “{text}”, “{word}” could be a word or the cards {codes}; "
        "leave it out, or write them apart",
        text=quotation,
        word=word,
        codes=" ".join(re.findall(r"mm|\d?\D", word.lower())),
    )


def _toneless(word: str) -> str:
    """Pinyin without its marks of tone."""
    return re.sub("[\u0300\u0301\u0304\u0306\u030c]", "", unicodedata.normalize("NFD", word))


def _units(word: str) -> list[str]:
    if word != "the" and _CODES.fullmatch(word):
        return list(word)
    bare = re.sub("[1-5]", "", word) if _NUMBERED_TONES.fullmatch(word) else _toneless(word)
    units = _UNIT.findall(bare)
    return units if units and "".join(units) == bare else [word.translate(GRAPHS)]


_PINYIN_SUITS = {Suit.CASH: "qian", Suit.STRINGS: "suo", Suit.MYRIADS: "wan"}
_MOST_NAMES, _LONGEST_NAME = 4, 24
_ENGLISH = ("half", "myriad", "thousand", "one")
# One wrong character is half of a Chinese name, and far less of a spelled one.
_LEAST_LIKENESS = {False: 0.5, True: 0.79}


class Likely(Alternatives):
    """The close of a sentence: a question if any cards are likely, or else a full stop."""

    __slots__ = ()

    def localised(self, wording: Wording) -> str:
        if not self:
            return wording.get("mistyped.stop", ".")
        question = wording.get("mistyped.likely", "; did you mean {cards}?")
        return question.format(cards=super().localised(wording))


def likely_names(text: str, typo_end: int) -> list[Card | str]:
    """The names most like the opening of the text, whose first unknown word ends at ``typo_end``.

    A card's own name is given as the card, so that it shows in the reader's script.
    """
    ends = [word.end() for word in _WORD.finditer(text) if word.end() >= typo_end]
    # The name may go on after the fault: by two words, as in "nien of myriads", or one character.
    following = 2 if text[:typo_end].isascii() else int(text[typo_end : typo_end + 1].isalpha())
    openings = [_bare(text[:end])[:_LONGEST_NAME] for end in ends[: 1 + following]]
    matches = [match for opening in openings for match in _matches(opening)]
    best = max((likeness for _, likeness in matches), default=0)
    names = list(dict.fromkeys(name for name, likeness in matches if likeness == best))
    cards = {card.name: card for card in CARDS}
    # Where many are equally like it, none is likely.
    return [cards.get(name, name) for name in names] if len(names) <= _MOST_NAMES else []


def _matches(opening: str) -> Iterator[tuple[str, float]]:
    matcher = SequenceMatcher(b=opening)
    for bare, name in _spellings().items():
        matcher.set_seq1(bare)
        least = _LEAST_LIKENESS[name.isascii()]
        bounds = matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio
        if all(bound() >= least for bound in bounds):
            yield name, matcher.ratio()


def _bare(name: str) -> str:
    return re.sub(r"\bthe\b|\bof\b|[\W_]", "", _toneless(name.lower())).translate(GRAPHS)


@cache
def _spellings() -> dict[str, str]:
    names = [(" " if units[0] in _ENGLISH else "").join(units) for units in NAMED]
    # Anything is somewhat like a code or a lone syllable.
    whole = [name for name in names if len(name) > (4 if name.isascii() else 1)]
    return {_bare(name): name for name in (*_numbered_spellings(), *whole)}


def _numbered_spellings() -> Iterator[str]:
    for card in CARDS:
        if card.numeral:
            suit = card.suit.name.title()
            yield from (card.name, card.code, f"{card.numeral} of {suit}")
            yield f"{_ENGLISH_NUMERALS[card.numeral - 1].title()} of {suit}"
            yield _PINYIN_NUMERALS[card.numeral - 1] + _PINYIN_SUITS[card.suit]
