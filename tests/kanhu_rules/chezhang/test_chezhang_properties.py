"""What must hold of every deal under every reading."""

import json
from random import Random

import pytest

from kanhu_edition.text import LANGUAGES, load_edition, wording
from kanhu_rules import CRUXES, Reading
from kanhu_rules.chezhang import five, pack, settle, three
from kanhu_rules.chezhang.rules.citations import SOURCES
from kanhu_rules.chezhang.rules.patterns import is_red
from kanhu_rules.cruxes import STAKES
from kanhu_rules.study import Position

SEEDS = range(400)


def random_reading(random):
    settings = {c.id: random.choice(c.options) for c in CRUXES.values() if c.game != "douhu"}
    if random.random() < 0.2:
        settings |= {f"stake.{name}": random.randrange(30) for name in random.sample(STAKES, 5)}
    return Reading(settings)


def random_hands(random, reading, size):
    """A deal, often stacked so that the rare patterns turn up."""
    cards = list(pack("chesan" if size == 3 else "chewu", reading=reading))
    random.shuffle(cards)
    first = random.choice(
        [
            lambda card: False,
            lambda card: is_red(card, reading),
            lambda card: card.numeral in (None, 9),
            lambda card: card.numeral in (None, 1),
            lambda card: card.numeral in (None, 1, 2),
            lambda card: card.numeral in (3, 9),
            lambda card: card.numeral in (None, 3),
            lambda card: card.suit == 2,
        ]
    )
    cards.sort(key=first, reverse=True)
    players = random.randint(2, min(4, 30 // size) if random.random() < 0.8 else 30 // size)
    hands = [cards[seat * size : (seat + 1) * size] for seat in range(players)]
    return random.sample(hands, players)


@pytest.fixture(scope="module")
def fives():
    tables = []
    for random in map(Random, SEEDS):
        reading = random_reading(random)
        size = 6 if reading["six-cards"] == "old-form" and random.random() < 0.2 else 5
        hands = [five(cards, reading=reading) for cards in random_hands(random, reading, size)]
        laid = [random.choice([hand.best, random.choice(hand.layouts)]) for hand in hands]
        tables.append((hands, laid, settle("chewu", *laid, reading=reading)))
    return tables


@pytest.fixture(scope="module")
def rounds():
    tables = []
    for random in map(Random, SEEDS):
        reading = random_reading(random)
        hands = random_hands(random, reading, 3)
        table = settle("chesan", *hands, reading=reading, again=random.random() < 0.5)
        tables.append(([three(cards, reading=reading) for cards in hands], table))
    return tables


def points_of(result):
    return sum(step.points for step in result.steps)


@pytest.mark.slow
def test_payments_sum_to_zero_and_the_steps_add_up_to_them(fives):
    for _, laid, table in fives:
        assert list(table.layouts) == laid
        assert sum(table.balances) == 0
        assert all(payment.stakes > 0 for payment in table.payments)
        assert points_of(table) == sum(payment.stakes for payment in table.payments)


@pytest.mark.slow
def test_a_hands_patterns_are_those_of_its_layouts(fives):
    for hands, _, _ in fives:
        for hand in hands:
            assert set(hand.patterns) == {p for each in hand.layouts for p in each.patterns}
            assert hand.best.stake == max(each.stake for each in hand.layouts)
        assert points_of(hands[0]) == hands[0].best.stake


def test_no_layout_makes_or_loses_a_card(fives):
    for hands, _, _ in fives:
        for each in hands[0].layouts:
            assert len(each.cards) == len(hands[0].cards)
            assert {card for m in each.markets for card in m.cards} == set(hands[0].cards)


def test_the_order_drawn_does_not_matter_if_the_hand_may_be_arranged(fives):
    for (hand, *_), _, _ in fives:
        if hand.reading["arrangement"] == "free":
            assert five(hand.cards[::-1], reading=hand.reading).layouts == hand.layouts


def test_changing_seats_changes_nothing_unless_the_banker_takes_ties(fives):
    for _, (first, second, *_), table in fives:
        reading = table.reading.with_options(ties="stand-off")
        forwards = settle("chewu", first, second, reading=reading).balances
        assert settle("chewu", second, first, reading=reading).balances == forwards[::-1]


def test_cups_follow_losses_and_the_steps_add_up_to_them(rounds):
    for hands, table in rounds:
        assert points_of(table) == sum(table.cups)
        assert all(points_of(hand) == hand.points for hand in hands)
        for seat, winner in enumerate(table.winners, 1):
            if hands[seat].points != hands[0].points:
                assert winner == (seat if hands[seat].points > hands[0].points else 0)
            if winner == seat:
                assert table.cups[seat] == 0
        assert table.next_banker != 0 or set(table.winners) == {0}


@pytest.mark.slow
def test_every_step_renders_in_three_languages_and_cites_the_text(fives, rounds):
    results = [result for hands, *_, table in (*fives, *rounds) for result in (hands[0], table)]
    one_too_many = Position.parse(["five", "123456m", "--shuffled"])
    results.append(one_too_many.evaluate(Reading({"six-cards": "miswritten"})))
    json.dumps([[step.to_json() for step in result.steps] for result in results])
    steps = {(s.key, s.passage, s.crux): s for result in results for s in result.steps}
    passages = load_edition().passages
    for step in steps.values():
        assert step.passage in passages
        assert step.crux is None or step.crux in CRUXES
        english, *chinese = (step.render(wording(language)) for language in LANGUAGES)
        assert english not in chinese
    # The deals must reach every kind of step, or one could fail to render unseen.
    assert {f"chezhang.{key}" for key in SOURCES if SOURCES[key][1] != "reader"} <= {
        step.key for step in steps.values()
    }
