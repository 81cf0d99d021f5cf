"""Whatever the pages call a card, a reader can type."""

import re

import pytest
from lxml import html

from kanhu_edition.text import LANGUAGES, load_edition, to_simplified, wording
from kanhu_rules import parse_cards
from kanhu_rules.cards import CARDS
from kanhu_rules.cards.art import describe

WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
NUMERALS = {
    sign: n for row in (WORDS, "123456789", "一二三四五六七八九") for n, sign in enumerate(row, 1)
}
SUITS = {"cash": "c", "strings": "s", "myriads": "m", "錢": "c", "钱": "c", "文": "c", "索": "s"}
SUITS |= {"萬": "m", "万": "m"}
NAMED = {
    "t": "(?:[Tt]he )?Thousand|千[萬万兵僧]",
    "mm": "Myriad Myriad|萬萬貫?|万万贯?",
    "e": "(?:[Tt]he )?Empty|空[沒没]?文|空[湯汤]瓶?",
    "h": "(?:[Tt]he )?Half Cash|半文[錢钱]?|一?枝花|齾客?",
}
NUMERAL = f"(?i:{'|'.join(NUMERALS)})"
NAME = re.compile(
    "(?:"
    + "|".join(f"(?P<{code}>{names})" for code, names in NAMED.items())
    + rf"|(?:[Tt]he )?\b(?P<word>{NUMERAL}) (?:of )?(?P<suit>Cash|Strings|Myriads)"
    + "|(?P<graph>[一二三四五六七八九])(?P<graphs>[萬万索錢钱文])"
    + r")(?: \([一二三四五六七八九千萬空半][萬索錢文]\)|（(?:千兵|空[湯汤]|枝花)）)?"
)


def spoken_and_seen(page):
    """Each run of a page's visible text, and each accessible name."""
    root = html.parse(page).getroot()
    text = "//text()[not(ancestor::script or ancestor::style)]"
    return (" ".join(run.split()) for run in root.xpath(f"{text}|//@aria-label|//@alt|//@title"))


def code_of(name):
    if name["word"] or name["graph"]:
        numeral, suit = (name["word"] or name["graph"]), (name["suit"] or name["graphs"])
        return f"{NUMERALS[numeral.lower()]}{SUITS[suit.lower()]}"
    return next(code for code in NAMED if name[code])


def test_every_card_name_in_the_built_pages_reads_as_that_card(site):
    runs = {run for page in site.rglob("*.html") for run in spoken_and_seen(page)}
    printed = {name[0]: code_of(name) for run in runs for name in NAME.finditer(run)}
    assert set(printed.values()) == {card.code for card in CARDS}
    assert {"the Thousand", "九萬", "九万"} <= set(printed)
    for name, code in printed.items():
        for typed in (name, name.upper(), name.lower()):
            assert [card.code for card in parse_cards(typed)] == [code], typed


@pytest.mark.parametrize("lang", LANGUAGES)
def test_what_a_screen_reader_says_of_the_pack_reads_back(lang):
    names = [describe(card, wording(lang)) for card in CARDS]
    for between in (", ", " and ", "和", " "):
        assert parse_cards(between.join(names)) == CARDS


@pytest.mark.parametrize(
    ("id", "code"), [("qianbing", "t"), ("wanwan", "mm"), ("kongtang", "e"), ("banwen", "h")]
)
def test_the_glossarys_names_for_a_card(id, code):
    term = load_edition().terms[id]
    chinese = [term.hant, *term.variants]
    for name in (term.pinyin, term.english, *chinese, *map(to_simplified, chinese)):
        assert [card.code for card in parse_cards(name)] == [code], name
