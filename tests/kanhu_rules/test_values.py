"""Public values behave as Python's own do, and each function takes what another returns."""

import copy
import dataclasses
import json
import operator
import pickle
from collections.abc import Mapping
from random import Random

import pytest

import kanhu_rules
from kanhu_rules import (
    CLAUSES,
    CRUXES,
    CardSet,
    Hypothesis,
    IllegalPlayError,
    InvalidCardError,
    KanhuError,
    Reading,
    Step,
    Suit,
    chezhang,
    douhu,
    parse_cards,
    study,
)
from kanhu_rules.cards import CARDS
from kanhu_rules.chezhang import five, layout, market, settle, three
from kanhu_rules.douhu import Deal, Game, Record, identify, scoring_sets, trick
from tests.support import ROOT

READING = Reading.named("edition")
OWN = Reading.parse("e1+reward.fu=12+cards.hu=1m.2s.3c")
HAND = "一萬 二索 三錢 六萬 九索"


def new_game():
    return Game(Deal.of("三索 九萬", "一萬 二萬"), reading=READING)


def discarding():
    return Game(Deal.of("3456s", "1379m"), reading=READING).play("345s")


def table():
    return settle("chewu", HAND, "24678c", reading=READING)


VALUES = {
    "Card": lambda: parse_cards("3s")[0],
    "Suit": lambda: Suit.CASH,
    "CardSet": lambda: CardSet("345s"),
    "Crux": lambda: CRUXES["won-cards"],
    "Clause": lambda: CLAUSES["douhu.beats"],
    "Hypothesis": lambda: Hypothesis.load(ROOT / "source/hypotheses/sets-fight.py"),
    "CRUXES": lambda: CRUXES,
    "Reading": lambda: Reading.parse(OWN.code),
    "settings": lambda: OWN.settings,
    "Step": lambda: trick("3s", "4s", reading=READING).steps[0],
    "Deal": lambda: new_game().deal,
    "Play": lambda: identify("345s", reading=READING),
    "Record": lambda: Record.of(discarding()),
    "ScoringSet": lambda: scoring_sets(reading=READING)["hu"],
    "Trick": lambda: trick("3s", "4s", reading=READING),
    "Turn": lambda: discarding().view().history[0],
    "View": lambda: discarding().view(),
    "legal_moves": lambda: discarding().legal_moves,
    "Five": lambda: five(HAND, reading=READING),
    "Layout": lambda: five(HAND, reading=READING).best,
    "Market": lambda: market("t 8s", reading=READING),
    "Payment": lambda: table().payments[0],
    "Prize": lambda: five(HAND, reading=READING).best.prizes[0],
    "Round": lambda: settle("chesan", "125m", "234s", reading=READING),
    "Settlement": table,
    "Three": lambda: three("125m", reading=READING),
    "Solution": lambda: study.solve(new_game().deal, reading=READING),
    "Outcome": lambda: study.Position("trick", ("3s 5s", "1m 2m")).evaluate(READING),
}


def copies(value):
    protocols = range(pickle.HIGHEST_PROTOCOL + 1)
    pickled = [pickle.loads(pickle.dumps(value, protocol)) for protocol in protocols]
    return [copy.copy(value), copy.deepcopy(value), *pickled]


def test_every_public_class_is_tried():
    public = [getattr(m, name) for m in (kanhu_rules, douhu, chezhang) for name in m.__all__]
    classes = {c.__name__ for c in public if isinstance(c, type) and not issubclass(c, KanhuError)}
    assert classes - set(VALUES) == {"Game"}


@pytest.mark.parametrize("name", VALUES)
def test_a_value_equals_its_twin_and_its_copies(name):
    value = VALUES[name]()
    getattr(value, "steps", None)  # What a value has cached must not tell it from its twin.
    for twin in (VALUES[name](), *copies(value)):
        assert twin == value
        assert hash(twin) == hash(value)
    assert value != object()


def test_a_copied_game_is_played_on_apart():
    game = discarding()
    for twin in copies(game):
        assert Record.of(twin) == Record.of(game)
        assert twin.play("137m").scores == (3, 0)
    assert game.scores == (0, 0)


def test_a_game_keeps_its_reading():
    with pytest.raises(AttributeError):
        new_game().reading = OWN


def test_a_copied_error_keeps_its_kind_and_values():
    with pytest.raises(IllegalPlayError) as caught:
        new_game().push("四索")
    for twin in copies(caught.value):
        assert type(twin) is IllegalPlayError
        assert str(twin) == "A does not hold 4 of Strings; the hand is 9 of Myriads + 3 of Strings"
        assert twin.render({"error.not-held": "{cards}!"}) == "4 of Strings!"


def test_inner_mappings_are_read_only_and_plain():
    crux = CRUXES["won-cards"]
    assert json.loads(json.dumps(dataclasses.asdict(crux)))["needs"] == {"set-source": "won"}
    for mapping in (CRUXES, crux.needs, READING.settings, VALUES["Step"]().values):
        for change in (mapping.clear, mapping.popitem, mapping.update):
            with pytest.raises(TypeError):
                change()
        with pytest.raises(TypeError):
            mapping["bonus"] = "double"


def test_a_hand_is_asked_for_cards_in_any_form():
    hand = new_game().hands[0]
    for held in ("三索", "3s", "九万 三索", ["3s"], CardSet("3s"), identify("3s", reading=READING)):
        assert held in hand
    for other in ("四索", "三四索", "", None, 3, [3]):
        assert other not in hand
    with pytest.raises(InvalidCardError):
        assert "三素" not in hand


@pytest.mark.parametrize("name", ["or_", "and_", "sub", "xor", "le", "lt", "ge", "gt"])
def test_set_operators_agree_with_pythons_own(name):
    rng, apply = Random(1), getattr(operator, name)
    for _ in range(100):
        first, second = (set(rng.sample(CARDS[:4], rng.randint(0, 4))) for _ in range(2))
        expected = apply(first, second)
        expected = CardSet(expected) if isinstance(expected, set) else expected
        for form in (CardSet, set, list, lambda cards: " ".join(map(str, cards))):
            assert apply(CardSet(first), form(second)) == expected
            assert apply(form(first), CardSet(second)) == expected
        assert CardSet(first).isdisjoint(second) == first.isdisjoint(second)


def test_an_operator_refuses_what_is_not_cards():
    with pytest.raises(TypeError, match="not int"):
        CardSet("3s") | 4


def test_legal_moves_is_legal_and_push_agree():
    (card,) = parse_cards("3s")
    for move in (card, [card], "三索", CardSet("3s"), identify("3s", reading=READING)):
        game = new_game()
        assert game.is_legal(move)
        assert move in game.legal_moves
        assert move in game.view().legal_moves
        assert (game.legal_moves.index(move), game.legal_moves.count(move)) == (1, 1)
        assert game.play(move).moves == ((0, CardSet("3s")),)
    for move in ("四索", "萬萬", "pass", "3s 9m", None):
        assert not new_game().is_legal(move)
        assert move not in new_game().legal_moves
    assert new_game().legal_moves == [CardSet("9m"), CardSet("3s")]


def test_a_play_or_a_set_stands_for_its_cards():
    run, leopard = (identify(cards, reading=READING) for cards in ("345s", "6m6s6c"))
    assert trick(run, leopard, reading=READING).winner == 1
    assert identify(run, reading=READING) == run
    assert identify("pass", reading=READING) is None
    assert Deal.of(run, leopard) == Deal.of("345s", "6m6s6c")
    assert douhu.rank(identify("7s", reading=READING), reading=READING) == 7
    tiger = scoring_sets(reading=READING)["hu"]
    assert douhu.best_sets(tiger, reading=READING) == (tiger,)
    assert Reading({"cards.fu": run})["cards.fu"] == "三索 四索 五索"


def test_a_counted_hand_stands_for_its_cards():
    low, high = three("125m", reading=READING), three("234s", reading=READING)
    assert settle("chesan", low, high.market, reading=READING).winners == (1,)
    assert chezhang.beats(high.market, low, reading=READING)
    hand = five(HAND, reading=READING)
    assert five(hand.best, reading=READING).patterns == ("zhenjun",)
    assert layout(hand, reading=READING) == layout(HAND, reading=READING)


def test_a_reading_is_a_mapping():
    assert isinstance(OWN, Mapping)
    assert "bonus" in OWN
    assert "double" not in OWN
    assert set(OWN) == {*CRUXES, "cards.hu", "reward.fu"}
    assert len(OWN) == len(CRUXES) + 2
    assert (OWN.get("bonus"), OWN["reward.fu"], OWN.get("reward.hu")) == ("plus-one", "12", None)
    assert Reading(OWN) == Reading(dict(OWN)) == READING.with_options(**OWN) == OWN


def test_a_step_with_no_wording_says_what_to_add():
    step = Step("douhu.long-run", "douhu.19", "inferred")
    with pytest.raises(KanhuError, match=r"add step\.douhu\.long-run to texts/wording/"):
        step.render({})
    with pytest.raises(KanhuError, match="asks for “points”"):
        step.render({"step.douhu.long-run": "{points} more"})
