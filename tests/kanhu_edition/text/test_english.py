"""Someone who reads no Chinese can follow every English message, and type what it shows."""

import re
import shlex
from random import Random

import pytest

from kanhu_edition.claims.departures import word_for_word
from kanhu_edition.present.outcomes import card_key, command_in
from kanhu_edition.text import load_edition, wording
from kanhu_rules import Reading, kunshan, parse_cards
from kanhu_rules.cards import CARDS
from kanhu_rules.games import GAMES, game_named
from kanhu_rules.questions import questions
from kanhu_rules.study import Position
from kanhu_rules.wording import localised
from tests.released.surface import COMMANDS
from tests.support import bare_chinese, run_kanhu

ENGLISH = wording("en")
#: Headings, and a name for catalogues, in which the Chinese follows the English without brackets.
TITLES = ("site.game.", "pack.", "export.author")


def test_bare_chinese_is_told_from_a_gloss():
    assert bare_chinese("B wins with 八萬\nA plays Tiger (虎).\n(虎) wins") == [
        "B wins with 八萬",
        "(虎) wins",
    ]


def test_no_english_wording_has_bare_chinese():
    faulty = [key for key in ENGLISH if bare_chinese(ENGLISH[key]) and not key.startswith(TITLES)]
    assert faulty == []


@pytest.mark.slow
def test_no_commands_help_has_bare_chinese(capsys):
    for command in ([], *([name] for name in COMMANDS)):
        assert bare_chinese(run_kanhu(capsys, *command, "--help")[1]) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        *(Position.asking(each, each.sample).arguments for each in questions().values()),
        *(["odds", game] for game in ("douhu", "chesan")),
        ["trick", "千兵 九索 九錢"],
        ["trick", "空湯 半文 一萬"],
        ["trick", "八錢", "九錢", "--every-reading"],
        ["cruxes", "cash-order", "--csv"],
        ["compare", "edition", "edition+cards.fu=t.9s.9c", "--deals", "2"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_no_answer_has_bare_chinese_though_it_is_asked_in_chinese(capsys, arguments):
    _, out, err = run_kanhu(capsys, *arguments)
    assert re.search("Myriad|Strings|Cash|Tiger|flower|1c", out + err)
    assert bare_chinese(out + err) == []


def test_cards_in_words():
    assert localised(parse_cards("八九萬 千萬"), ENGLISH) == "8, 9 of Myriads + Thousand"
    assert localised(parse_cards("1c 空文 2c"), ENGLISH) == "1 of Cash + Empty + 2 of Cash"


def test_any_row_of_cards_reads_back_in_its_order():
    random = Random(0)
    pairs = [(one, other) for one in CARDS for other in CARDS if one is not other]
    rows = [tuple(random.sample(CARDS, random.randint(3, 13))) for _ in range(100)]
    for cards in (*pairs, *rows, CARDS):
        assert parse_cards(localised(cards, ENGLISH)) == cards


def test_the_names_of_the_forty_cards_and_of_the_games_read_back():
    assert tuple(kunshan.card(one.face.localised(ENGLISH)) for one in kunshan.PACK) == kunshan.PACK
    assert [game_named(ENGLISH[f"name.{game}"]) for game in GAMES] == list(GAMES)


def test_a_command_is_shown_in_codes_and_asks_the_same():
    position = Position("settle", ("九萬 | 九索 | 一二六萬", "三五索 千兵 四二錢"), "chewu")
    command = command_in(ENGLISH, position.arguments)
    assert command == "kanhu settle chewu '9m | 9s | 1m 2m 6m' '3s 5s t 4c 2c'"
    again, reading = Position.parse(shlex.split(command)[1:]), Reading.parse("guide")
    assert again.evaluate(reading).result == position.evaluate(reading).result
    assert "九萬" in command_in(wording("zh-Hant"), position.arguments)


def test_an_example_has_a_key_to_its_cards():
    source = '>>> trick("三四五索", "千兵 9m")  # 看虎\n千兵'
    assert card_key(source, ENGLISH) == "三四五索 = 3, 4, 5 of Strings; 千兵 = Thousand"
    assert card_key(source, wording("zh-Hans")) == ""


def test_every_quotation_in_a_claim_is_glossed():
    edition = load_edition()
    for claim in edition.claims.values():
        assert bool(word_for_word(edition, claim, "en")) == bool(claim.words), claim.id
        assert word_for_word(edition, claim, "zh-Hant") == ""
    assert "Three of Strings" in word_for_word(
        edition, edition.claims["pangolin-earns-three"], "en"
    )
