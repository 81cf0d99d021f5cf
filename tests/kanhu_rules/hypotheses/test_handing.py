"""Whatever a hypothesis is handed answers a natural question rightly, or raises."""

import re
from dataclasses import fields, is_dataclass
from random import Random

import pytest

from kanhu_edition.text import LANGUAGES, wording
from kanhu_rules import CLAUSES, Card, CardSet, Hypothesis, HypothesisError, Reading, Suit
from kanhu_rules.cards import CARDS
from kanhu_rules.chezhang import PATTERNS, five, settle
from kanhu_rules.douhu import Deal, Game, plays, trick
from kanhu_rules.hypotheses.handing import as_hypothesis
from kanhu_rules.study import play_out, random_player

EDITION = Reading.named("edition")
WORDINGS = [wording(language) for language in LANGUAGES]
SUITS = {Suit.CASH: "cash 錢 钱 Cash", Suit.STRINGS: "strings 索", Suit.MYRIADS: "myriads 萬 万"}
IDS = {*PATTERNS, *(play.name for play in plays(reading=EDITION))}


def under(clause, taken, answer, head=""):
    source = f"from kanhu_rules import *\n{head}\n@replaces('{clause}')\ndef _({taken}):\n"
    return EDITION.with_rules(Hypothesis(f"{source}    return {answer}", "mine.py"))


def spellings(card):
    return [str.__str__(card.name), str.__str__(card.code), *map(card.localised, WORDINGS)]


def never_false(question):
    """A question whose natural answer is yes."""
    try:
        assert question()
    except (HypothesisError, TypeError):
        return


def held_in(value):
    """Every card somewhere inside a value."""
    if isinstance(value, Card):
        return [value]
    if isinstance(value, tuple | CardSet | dict):
        return [card for member in value for card in held_in(member)]
    return held_in(value.cards) if hasattr(value, "cards") else []


def question_card(card):
    other = CARDS[card.index - 1]
    for asked in (card, card.name, card.code, str(card)):
        for name, wrong in zip(spellings(card), spellings(other), strict=True):
            assert (asked == name, name == asked, asked != name) == (True, True, False)
            assert (asked == wrong, asked != wrong, asked in (wrong, name)) == (False, True, True)
    assert card in {spellings(card)[0]}
    never_false(lambda: card == card.suit)
    never_false(lambda: card == (card.numeral or 1))
    question(card.suit)


def question_cards(cards):
    names = [spellings(card) for card in cards]
    absent = next(card for card in CARDS if not any(card is each for each in cards))
    for way in range(len(spellings(absent))):
        row, lacking = [each[way] for each in names], spellings(absent)[way]
        text = ", ".join(row)
        assert all(name in cards for name in (*row, text, row, CardSet(text)))
        assert lacking not in cards
        assert all(cards == same for same in (text, row, tuple(row), set(row), CardSet(text)))
        assert cards != lacking
        never_false(lambda row=row: cards == row[::-1])
        assert (len(cards & row[0]), len(cards | lacking)) == (1, len(row) + 1)
        assert (len(cards - row[0]), len({row[0], lacking} - cards)) == (len(row) - 1, 1)
        assert (cards >= row[0], cards <= text, cards < text) == (True, True, False)
    first = next(iter(cards))
    never_false(lambda: first.suit in cards)
    never_false(lambda: (first.numeral or 1) in cards)


def question_group(value, parts):
    never_false(lambda: value == parts)
    if parts[0] is not None:
        never_false(lambda: value == parts[0])
    if isinstance(parts[0], frozenset):
        never_false(lambda: min(parts[0]) in value)


def question_mapping(value):
    for key in value:
        for name in spellings(key) if isinstance(key, Card) else ():
            assert value[name] is value.get(name) is value[key]


def question_id(value):
    for words in WORDINGS if str(value) in IDS else ():
        name = re.sub(r"^a | \(.*", "", words[f"name.{value}"])
        never_false(lambda name=name: value == name)


def question(value):
    """Put every natural question to a value and its parts. A new type of value fails here."""
    if isinstance(value, Card):
        return question_card(value)
    if isinstance(value, Suit):
        for suit, names in SUITS.items():
            assert all((value == name) is (value is suit) for name in names.split())
            assert all((value != name) is (value is not suit) for name in names.split())
        return None
    cards = held_in(value)
    for name in spellings(cards[0]) if cards else ():
        never_false(lambda name=name: name in value)
    if isinstance(value, str):
        question_id(value)
        parts = []
    elif isinstance(value, dict):
        question_mapping(value)
        parts = [*value, *value.values()]
    elif isinstance(value, CardSet | tuple | frozenset):
        parts = list(value)
        if parts and isinstance(parts[0], Card):
            question_cards(value)
        elif parts:
            question_group(value, parts)
    elif is_dataclass(value):
        never_false(lambda: value == " ".join(map(str, cards)))
        parts = [getattr(value, each.name) for each in fields(value)]
    else:
        assert value is None or isinstance(value, int | Reading), value
        parts = []
    for part in parts[:3] if isinstance(value, CardSet | tuple) else parts:
        question(part)
    return None


@pytest.fixture(scope="module")
def handed():
    """For each clause, a sample of each argument, fact and answer of the edition."""
    source = "from kanhu_rules import replaces\nSEEN = {}\n"
    for name, clause in CLAUSES.items():
        taken = ", ".join([*clause.parameters, *clause.facts])
        source += (
            f"@replaces('{name}')\ndef _({taken}, edition):\n"
            f"    SEEN.setdefault('{name}', []).append([{taken}, answer := edition()])\n"
            "    return answer\n"
        )
    spy = Hypothesis(source)
    reading = EDITION.with_rules(spy)
    for seed, sets in enumerate(["played", "dealt", "won"]):
        varied = reading.with_options(set_source=sets)
        deal = Deal.random(2, seed=seed, reading=varied)
        play_out(deal, [random_player] * 2, Random(seed), reading=varied)
        for hands in [
            ("1m 1s 9c 5m", "2m 2s 2c 6m"),
            ("t 1s 1c 5m", "e h 1m 6m"),
            ("345s 5m", "t 1m 1s 6m"),
            ("345s 5m", "678s 6m"),
            ("345s 5m", "2m 2s 2c 6m"),
            ("e h 1c 5m", "345s 6m"),
            ("3m 3s 3c 5m", "2m 2s 2c 6m"),
        ]:
            game = Game(Deal.of(*hands, aside="78c", reading=varied), reading=varied)
            while not game.is_over:
                game.push(max(game.legal_moves, key=len))
    for hands in [("9m 4s 5s 1c 3c", "9s 4m 5m 1s 3s"), ("1m 3m 5s 1c 3c", "t 2s 6s e 2c")]:
        settle("chewu", *hands, reading=reading)
    settle(
        "chewu", "1m 2s 7c 4m 6s", "1s 2m 8c 4c 6m", reading=reading.with_options(bust_ties="level")
    )
    settle(
        "chewu", "1m 2s 8s 4m 6s", "1s 2m 8c 4c 6m", reading=reading.with_options(bust_ties="level")
    )
    settle(
        "chesan", "1m 2s 7c", "1s 2m 7m", "t 4s 4c", reading=reading.with_options(bust_ties="level")
    )
    five("1m 2s 7c 4m 6s", reading=reading).to_json()
    exchanging = reading.with_options(vanguard="exchanged")
    Game(Deal.random(2, seed=0, reading=exchanging), reading=exchanging)
    raided = reading.with_rules(under("douhu.raids", "", "True").hypotheses[0])
    Game(Deal.of("9m 1m", "5m 1s", aside="78c", reading=raided), reading=raided).play("9m", "5m")
    CLAUSES["chewu.hand_size"](reading)
    return spy.namespace["SEEN"]


@pytest.mark.slow
@pytest.mark.parametrize("clause", CLAUSES)
def test_every_argument_fact_and_answer_of_every_clause(handed, clause):
    for samples in zip(*handed[clause], strict=True):
        fullest = max(samples[:40], key=lambda value: len(repr(value)))
        as_hypothesis(lambda fullest=fullest: question(fullest))


@pytest.mark.parametrize(
    "holds",
    [
        '"千萬" in {0}.cards',
        '"千万" in {0}.cards',
        '{0}.cards & "thousand"',
        'any(card in {{"t", "mm"}} for card in {0}.cards)',
        'any(card.name == "qian wan" for card in {0}.cards)',
        'any({{"千萬": 1}}.get(card) for card in {0}.cards)',
        'any({{"千万": 1}}.get(card) for card in {0}.cards)',
        '"千萬" in frozenset({0}.cards)',
        '"t" in set({0}.cards)',
        '"千万" in {{card.name for card in {0}.cards}}',
        'set({0}.cards) & {{"t"}}',
        '{{"千万"}} <= set({0}.cards)',
        'not {{"t"}} - set({0}.cards)',
        '{{card.suit for card in {0}.cards}} == {{"cash", "萬"}}',
        '{0}.cards in {{"千萬 一錢 二錢"}}',
        'any(card.suit in {{"cash"}} for card in {0}.cards)',
    ],
)
def test_a_hand_with_the_thousand_wins_however_that_is_asked(holds):
    hands = "千萬 一錢 二錢", "二萬 三萬 四萬"
    reading = under("chesan.beats", "hand", holds.format("hand"))
    assert settle("chesan", *hands, reading=EDITION).winners == (1,)
    assert settle("chesan", *hands, reading=reading).winners == (0,)
    assert settle("chesan", *hands[::-1], reading=reading).winners == (1,)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ('play.cards == "千萭"', "千萭"),
        ('play.suit == "coins"', "cannot be compared"),
        ('play == "三索"', "cannot be compared"),
        ('play.kind == "單張"', "write 'single'"),
        ('play.kind in {"單張"}', "write 'single'"),
        ('play.cards in {"3s", "千萭"}', "千萭"),
        ('edition(play="三索")', "cannot take"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_with_its_line(answer, told):
    with pytest.raises(HypothesisError, match=rf"mine\.py, line 5: .*{told}"):
        trick("三索", reading=under("douhu.winning_reward", "play, edition", answer)).to_json()


@pytest.mark.parametrize(
    "answer",
    [
        'len(play.cards & {"3s", "4s"})',
        'sum({"3s": 1}.get(card.code, 0) for card in play.cards)',
        '{"single": 1, "t": 2}[play.kind]',
        '{"cash": 2, "strings": 1}[play.suit.name.lower()]',
        '{"cash": 2, "strings": 1}[play.suit]',
        '{"4s": 2, "三条": 1}[play.cards]',
        'int(play.kind != "對子" and play.suit == 1 and play is not None)',
        "len([card for card in CHOSEN if card in play.cards])",
    ],
)
def test_a_sound_question_is_not_refused(answer):
    head = "CHOSEN = [c for c in CardSet('3m 3s') if c.suit == 'strings']"
    reading = under("douhu.winning_reward", "play", f"7 * {answer}", head)
    assert trick("三索", reading=reading).points == 7


def test_the_edition_may_be_asked_about_cards_by_name():
    reading = under("chewu.hand_patterns", "edition", 'edition(cards="24678m")')
    assert "chunwu" in five("1m 2s 4c 6m 7s", reading=reading).patterns


def test_outside_a_hypothesis_a_card_is_no_text():
    with pytest.raises(HypothesisError):
        trick("三索", reading=under("douhu.winning_reward", "", "1 / 0")).to_json()
    (card,) = cards = CardSet("千萬")
    assert [card == "千萬", card.name == "千万", cards == "千萬", card.suit == "萬"] == [False] * 4
