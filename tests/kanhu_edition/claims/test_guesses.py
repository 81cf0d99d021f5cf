"""No result hides a guess, or a step against Pan's words."""

from functools import cache, partial

import pytest

from kanhu_edition.claims import audit, departures, run_example
from kanhu_edition.claims.cases import stored_cases
from kanhu_edition.text import load_edition
from kanhu_rules import CRUXES, KanhuError, Reading, chezhang, douhu, study
from kanhu_rules.douhu import Game
from kanhu_rules.games import GAMES

ASKED = [(douhu, "trick"), (study, "solve"), *((chezhang, n) for n in ("three", "five", "settle"))]


def replayed(deal, moves, *, reading):
    return Game(deal, reading=reading).play(*moves)


def questions_of_the_claims():
    """Each position that an example puts, as a function of the reading, with its own reading."""
    found, games = {}, []

    def noting(function, *args, reading, **more):
        answer = function(*args, reading=reading, **more)
        found[repr((function.__name__, args, more, reading))] = (
            partial(function, *args, **more),
            reading,
        )
        return answer

    def noted_game(*args, **more):
        games.append(Game(*args, **more))
        return games[-1]

    with pytest.MonkeyPatch.context() as patch:
        for module, name in ASKED:
            patch.setattr(module, name, partial(noting, getattr(module, name)))
        patch.setattr(douhu, "Game", noted_game)
        for claim in load_edition().claims.values():
            assert run_example(claim.example, claim.example_origin).holds
    for game in games:
        noting(replayed, game.deal, [cards for _, cards in game.moves], reading=game.reading)
    return found


def result(question, reading):
    try:
        return question(reading=reading).to_json()
    except KanhuError:
        return None


@cache
def flips(reading, game):
    return [
        (id, reading.with_options(f"{id}={option}"))
        for id in GAMES[game].cruxes
        for option in CRUXES[id].options
        if option != reading[id]
    ]


def hidden(question, reading):
    """The cruxes that change the result, and that no step names."""
    answer = question(reading=reading)
    named, own = {step.crux for step in answer.steps}, answer.to_json()
    game = "chesan" if "chezhang" in type(answer).__module__ else "douhu"
    return {
        id
        for id, flipped in flips(reading, game)
        if id not in named and result(question, flipped) != own
    }


@pytest.mark.slow
def test_no_claims_position_hides_a_guess():
    questions = questions_of_the_claims()
    assert len(questions) > 50
    assert {key: found for key, asked in questions.items() if (found := hidden(*asked))} == {}


def answered(position, *, reading):
    outcome = position.evaluate(reading)
    if outcome.refusal:
        raise outcome.refusal
    return outcome.answer


@pytest.mark.slow
def test_no_case_hides_a_guess():
    asked = {
        (case.position, reading)
        for case in stored_cases().values()
        for reading, outcome in zip(case.readings, case.outcomes, strict=True)
        if outcome.answer
    }
    assert len(asked) > 100
    found = {(p, reading): hidden(partial(answered, p), reading) for p, reading in asked}
    assert {key: cruxes for key, cruxes in found.items() if cruxes} == {}


@pytest.mark.slow
def test_just_the_options_that_contradict_pan_have_contrary_steps():
    edition, marked, contradicting = load_edition(), set(), set()
    found = audit(edition)
    for option, case in stored_cases().items():
        rival = case.outcomes[1]
        if any(step.basis == "contrary" and step.crux == case.crux for step in rival.steps):
            marked.add(option)
        if rival.answer and "stated" in departures(edition, found.broken_by(option)):
            contradicting.add(option)
    assert marked == contradicting >= {"bonus=double", "vanguard=none"}


@pytest.mark.parametrize(
    ("code", "plays", "passage"),
    [
        ("guide+set-source=played", ["千萬 九索 九錢"], "douhu.29"),
        ("guide", ["一二三萬", "千萬 九萬 八萬"], "douhu.20"),
        ("e2+reward.fu=10", ["九萬 九索 空文"], "douhu.29"),
    ],
)
def test_a_reward_against_pans_words_is_contrary(code, plays, passage):
    paid = douhu.trick(*plays, reading=Reading.parse(code)).steps
    assert [step.passage for step in paid if step.points and step.basis == "contrary"] == [passage]


def test_leading_a_set_names_the_guess_on_which_it_rests():
    steps = douhu.trick("九萬 九索 空湯", reading=Reading.named("edition")).steps
    assert "set-source" in [step.crux for step in steps]
