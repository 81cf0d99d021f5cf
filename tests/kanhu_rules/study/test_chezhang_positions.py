"""The grounds for calling a case smallest, and seeded deals."""

from dataclasses import replace
from random import Random

import pytest

from kanhu_rules import CRUXES, IllegalPlayError, Reading
from kanhu_rules.chezhang import five, pack, settle, three
from kanhu_rules.games import GAMES
from kanhu_rules.study import cases as search
from kanhu_rules.study import find_case
from kanhu_rules.study.counting.chezhang import hand_classes
from kanhu_rules.study.simulating.trials import deal

EDITION = Reading.named("edition")
DRAWING = [crux for crux in CRUXES.values() if crux.game != "douhu"]


def beyond(scope):
    """The edition with the last option of every crux that declares a larger scope than this."""
    larger = GAMES["chewu"].scopes[GAMES["chewu"].scopes.index(scope) + 1 :]
    changed = {crux.id: crux.options[-1] for crux in DRAWING if crux.scope in larger}
    assert changed
    return Reading(changed)


def test_every_declared_scope_is_one_of_its_games():
    assert all(crux.scope in (None, *GAMES[crux.game].scopes) for crux in CRUXES.values())


def test_no_crux_of_a_larger_scope_changes_the_count_of_three_cards():
    reading = beyond("three")
    for hand, _ in hand_classes(EDITION, 3, "chesan"):
        assert three(hand, reading=reading).to_json() == three(hand, reading=EDITION).to_json()


def test_no_crux_of_a_larger_scope_changes_a_hand_of_five():
    reading = beyond("five")
    for hand, _ in Random(0).sample(hand_classes(EDITION, 5), 150):
        assert five(hand, reading=reading).layouts == five(hand, reading=EDITION).layouts


@pytest.mark.parametrize(("scope", "players"), [("two-seats", 2), ("three-seats", 3)])
def test_no_crux_of_a_larger_scope_changes_a_smaller_table(scope, players):
    random, readings = Random(0), (EDITION, beyond(scope))
    for _ in range(500):
        hands = deal("chesan", players, random, EDITION)
        first, second = (settle("chesan", *hands, reading=each).to_json() for each in readings)
        assert first == second


@pytest.mark.parametrize("scope", [None, "two-seats", "table"])
def test_three_cards_are_found_whatever_a_crux_declares(scope, monkeypatch):
    declared = {**CRUXES, "flower": replace(CRUXES["flower"], scope=scope)}
    monkeypatch.setattr(search, "CRUXES", declared)
    case = find_case("flower", "one")
    assert (case.size, case.proved) == (3, True)


def test_a_case_beyond_the_declared_scope_is_not_called_proved():
    assert not find_case("twenty", "no-points").proved


@pytest.mark.parametrize(("game", "players"), [("chewu", 6), ("chesan", 10)])
def test_a_full_table_is_dealt_the_whole_pack_alike_under_both_packs(game, players):
    older = EDITION.with_options(pack="half-cash")
    newer = EDITION.with_options(chesan_pack="as-draw-five")
    hands, twins = (deal(game, players, Random(7), reading) for reading in (newer, older))
    assert {card for hand in hands for card in hand} == set(pack(reading=EDITION))
    assert str(hands).replace("萬萬", "半文") == str(twins)
    with pytest.raises(IllegalPlayError, match=f"from 2 to {players} players"):
        deal(game, players + 1, Random(7), EDITION)
