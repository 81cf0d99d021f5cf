"""Messages call a set or a pattern by its name. An id shows only where a reader would type it."""

import re
from random import Random

import pytest

from kanhu_edition.text import LANGUAGES, wording
from kanhu_rules import CRUXES, KanhuError, Reading
from kanhu_rules.chezhang import PATTERNS, five, pack, settle
from kanhu_rules.douhu import Deal, Game, Record, plays, trick
from kanhu_rules.wording import PLAIN_NAMES
from tests.support import random_reading, run_kanhu

READING = Reading.named("edition")
PLAYS = {play.name for play in plays(reading=READING)} - {"single"}
IDS = PLAYS | set(PATTERNS) | {"wuwan", "bawan"}
# In bo-lead=may-lead and reward.fu an id is part of a setting.
ID = re.compile(rf"(?<![A-Za-z0-9.=-])(?:{'|'.join(IDS)})(?![A-Za-z0-9=-])")
HANDS = [
    "1m 1s 1c t e",
    "89m 9s t e",
    "12346m",
    "123m 6s 9c",
    "12m 3m 3s 3c",
    "13m 5s 13c",
    "12m 12s 3c",
]


def explained():
    rng = Random(1)
    for _ in range(60):
        reading = random_reading(rng)
        game = Game(Deal.random(2, seed=rng, reading=reading), reading=reading)
        while not game.is_over:
            game.push(rng.choice(game.legal_moves))
        yield from game.steps
        cards = rng.sample(list(pack(reading=reading)), 10)
        yield from settle("chewu", cards[:5], cards[5:], reading=reading).steps
    played = READING.with_options("bo-lead=may-lead")
    for play in plays(reading=played):
        yield from trick(play, reading=played).steps
    for hand in HANDS:
        yield from five(hand, reading=READING).steps


def refused():
    gathering = READING.with_options("set-source=won")
    attempts = [lambda play=play: trick(play, reading=gathering) for play in plays(reading=READING)]
    attempts += [
        lambda play=play: trick("1m", reading=Reading({"cards.hu": play}))
        for play in plays(reading=READING)
        if play.name in PLAIN_NAMES
    ]
    passing = READING.with_options("cannot-beat=pass")
    record = Record.of(Game(Deal.of("1m", "1s"), reading=passing).play("1m", "pass"))
    for attempt in (*attempts, lambda: record.replay(reading=READING)):
        try:
            attempt()
        except KanhuError as error:
            yield error


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_step_or_refusal_shows_an_id(lang):
    steps, errors = list(explained()), list(refused())
    named = {value for step in steps for value in step.values.values() if isinstance(value, str)}
    assert IDS - named <= {"wuwan", "bawan"}
    assert {"set-led", "same-cards", "illegal-in-replay"} <= {error.key for error in errors}
    messages = {each.render(wording(lang)) for each in (*steps, *errors)} | set(map(str, errors))
    assert [message for message in messages if ID.search(message)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_wording_shows_an_id(lang):
    sentences = (re.sub(r"\{.*?\}|`.*?`", "", template) for template in wording(lang).values())
    assert [sentence for sentence in sentences if ID.search(sentence)] == []


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "command",
    [
        ["trick", "3s 3m 7c", "--set", "set-source=won"],
        ["trick", "t 1s 1c", "e h 1m"],
        ["five", HANDS[0]],
        ["settle", "chewu", HANDS[1], HANDS[3]],
        ["simulate", "douhu", "--deals", "4", "--workers", "1"],
    ],
    ids=" ".join,
)
def test_no_command_prints_an_id(capsys, command, lang):
    _, out, err = run_kanhu(capsys, *command, "--lang", lang)
    # Each step ends with its passage and its crux, which a reader can cite.
    printed = re.sub(rf"\b(?:{'|'.join(CRUXES)})\]", "", out + err)
    assert "usage" not in printed
    assert ID.findall(printed) == []


def test_an_error_without_wording_uses_the_english_names():
    assert {id: wording("en")[f"name.{id}"].partition(" (")[0] for id in PLAIN_NAMES} == PLAIN_NAMES
    assert set(PLAIN_NAMES) == PLAYS - {"shun", "bao"} | {"douhu", "chewu", "chesan"}
