"""A passage's ``words`` in its file: a line to a word, as ``graphs | pinyin | sense``."""

import re
import unicodedata
from collections.abc import Iterable

from kanhu_edition.text.data_files import TomlTable, fault
from kanhu_edition.text.model import Word
from kanhu_edition.text.origin import Origin
from kanhu_edition.text.scripts import han_offsets, han_only
from kanhu_rules.key_lines import TEXT

_TONELESS = str.maketrans("āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ", "".join(vowel * 4 for vowel in "aeiouü"))
# A syllable that opens with a vowel follows an apostrophe, so no vowel can come straight after one.
_SYLLABLE = re.compile(
    "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    "(?:[iu]?ang|i?ong|[ei]ng|[iu]?an|[eiu]n|er|i?ao|u?ai|[eu]i|[oi]u|[iu]a|[iuü]e|uo|[aeiouü])"
    "(?![aeiouü])"
)
_BETWEEN_SYLLABLES = " '’-"


def syllables_of(pinyin: str) -> list[str]:
    """The syllables in lower case; none, if this is not pinyin.

    >>> syllables_of("Yǎnzhōu gōng"), syllables_of("nǚ'ér"), syllables_of("tian1")
    (['yǎn', 'zhōu', 'gōng'], ['nǚ', 'ér'], [])
    """
    lower = pinyin.lower()
    bare = lower.translate(_TONELESS)
    found = [lower[slice(*syllable.span())] for syllable in _SYLLABLE.finditer(bare)]
    has_two_tones = any(sum(ord(letter) in _TONELESS for letter in one) > 1 for one in found)
    return [] if has_two_tones or _SYLLABLE.sub("", bare).strip(_BETWEEN_SYLLABLES) else found


def _fields(line: str, place: Origin) -> tuple[str, str, str]:
    fields = [" ".join(field.split()) for field in line.split("|")]
    if len(fields) != len(("graphs", "pinyin", "sense")):
        raise fault(place, "write a word as graphs | pinyin | sense, with two bars")
    text, pinyin, gloss = fields[0], unicodedata.normalize("NFC", fields[1]), fields[2]
    if not text or han_only(text) != text:
        raise fault(place, f"a word is Chinese characters without punctuation, and not {text!r}")
    if not (pinyin and gloss):
        raise fault(place, f"「{text}」 has no {'sense' if pinyin else 'pinyin'}")
    count = len(syllables_of(pinyin))
    if not count:
        raise fault(place, f"{pinyin!r} is not pinyin; write it with tone marks, as in nǚ'ér")
    if count != len(text):
        problem = f"「{text}」 has {len(text)} character(s), and {pinyin!r} {count} syllable(s)"
        raise fault(place, problem)
    if not gloss.isprintable():
        raise fault(place, f"remove the control character from {gloss!r}")
    if "†" in gloss and not re.fullmatch("†[^†]+†", gloss):
        raise fault(place, "the sense of a hopeless word stands whole between two daggers")
    return text, pinyin, gloss


def read_words(table: TomlTable, edited: str) -> tuple[Word, ...]:
    """The passage's words, if it has any. Punctuation aside, they must be its whole text."""
    if "words" not in table:
        return ()
    first, starts = table.origin("words", TEXT), han_offsets(edited)
    words, used, place = [], 0, first
    for number, line in enumerate(table.text("words").split("\n"), first.line):
        if not line.strip():
            continue
        place = Origin(first.path, number)
        text, pinyin, gloss = _fields(line, place)
        start = starts[used] if used < len(starts) else len(edited)
        if not edited.startswith(text, start):
            ahead = edited[start : start + len(text) + 4]
            there = f"goes on with 「{ahead}」" if ahead else "has ended"
            raise fault(place, f"the next word is 「{text}」, but the passage's text {there}")
        words.append(Word(text, pinyin, gloss, start, start + len(text)))
        used += len(text)
    if used < len(starts):
        raise fault(place, f"the words stop before 「{edited[starts[used] :][:8]}」")
    return tuple(words)


def words_source(words: Iterable[Word]) -> str:
    """The key as it is written in a chapter's file."""
    lines = (f"{word.text} | {word.pinyin} | {word.gloss}".rstrip() for word in words)
    return "\n".join(["words = '''", *lines, "'''"])
