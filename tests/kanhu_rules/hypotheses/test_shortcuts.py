"""Under hypotheses made at random, every shortcut agrees with brute force.

Each test takes a share of the rows. ``KANHU_SEED=ANYTHING`` takes them all, in about two minutes,
and makes other hypotheses of them.
"""

import os
from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from kanhu_edition.text import LANGUAGES, wording
from kanhu_rules import CLAUSES, CardSet, IllegalPlayError, Reading
from kanhu_rules.chezhang import five, pack, settle, three
from kanhu_rules.chezhang.layouts import lay_out
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.douhu import PACK, Deal, Game, plays
from kanhu_rules.study import Position, competent_player, odds, play_out, solve
from kanhu_rules.study.counting.chezhang import counts_plainly
from kanhu_rules.study.solving.solver import searches_plainly
from tests.random_hypotheses import ROWS, hypothesis_of, random_hypothesis
from tests.support import minimax, random_reading

EDITION = Reading.named("edition")
SEED = os.environ.get("KANHU_SEED", "")


def each_row(keep, one_in):
    rows = [row for row in ROWS if keep(row[0])][:: 1 if SEED else one_in]
    return pytest.mark.parametrize("row", rows, ids=[row[0] for row in rows])


def is_douhu(clause):
    return clause.startswith("douhu")


def setting_out(row):
    random = Random(SEED + "".join(row))
    reading = random.choice([EDITION, random_reading(random)])
    return random, reading.with_rules(random_hypothesis(random, row))


def small_deal(random, reading, players, size):
    """Hands rich in groups, and often crowded into one suit."""
    groups = [play.cards for play in plays(reading=reading) if 1 < len(play.cards) <= size]
    hands, used = [], CardSet()
    for _ in range(players):
        group = random.choice([CardSet(), *random.sample(groups, min(2, len(groups)))])
        hands.append(CardSet() if group & used else group)
        used |= hands[-1]
    rest = random.sample(list(PACK - used), len(PACK - used))
    if random.random() < 0.6:
        rest.sort(key=lambda card: card.suit)
    hands = [hand | [rest.pop() for _ in range(size - len(hand))] for hand in hands]
    vanguard = random.choice([None, *hands[0]]) if reading["vanguard"] == "own-card" else None
    return Deal.of(*hands, aside=rest[-2:], vanguard=vanguard, reading=reading)


def rendered(steps):
    return [step.render(wording(language)) for step in steps for language in LANGUAGES]


def has_readers(steps):
    return any(step.basis == "reader" for step in steps)


def test_every_clause_is_replaced_by_some_row():
    assert {clause for clause, _, _ in ROWS} == set(CLAUSES)


@pytest.mark.slow
@each_row(is_douhu, one_in=3)
def test_the_solver_agrees_with_plain_minimax(row):
    random, reading = setting_out(row)
    rounds = reading["circuits"] == "several" or CLAUSES["douhu.goes_round"].is_replaced(reading)
    for players, size in [(2, 2), (2, 3), (2, 3), (2, 3), (2, 3 if rounds else 4), (3, 2)]:
        deal = small_deal(random, reading, players, size)
        solution = solve(deal, reading=reading)
        assert (solution.scores, solution.line) == minimax(Game(deal, reading=reading)), deal


@pytest.mark.parametrize(
    ("clause", "plainly"), [("douhu.rank", False), ("douhu.bonus", False), ("douhu.may_play", True)]
)
def test_the_solvers_shortcuts_are_given_up_only_where_they_must_be(clause, plainly):
    row = next(row for row in ROWS if row[0] == clause)
    assert searches_plainly(EDITION.with_rules(hypothesis_of([row]))) is plainly


@each_row(is_douhu, one_in=11)
def test_a_whole_hand_is_played_and_explained(row):
    random, reading = setting_out(row)
    deal = Deal.random(random.choice([2, 3]), seed=random, reading=reading)
    game = play_out(deal, [competent_player] * len(deal.hands), random, reading=reading)
    places = [*game.hands, game.aside, *(cards for _, cards in game.moves)]
    dealt = [*deal.hands, deal.aside]
    assert Counter(c for cards in places for c in cards) == Counter(c for h in dealt for c in h)
    earned = Counter()
    for step in game.steps:
        earned[step.values.get("seat")] += step.points
    assert tuple(earned[seat] for seat in range(len(deal.hands))) == game.scores
    assert rendered(game.steps)
    try:
        usual = Game(deal, reading=reading.without_rules()).play(*(m for _, m in game.moves))
        differs = usual.to_json() != game.to_json()
    except ValueError:
        differs = True
    assert has_readers(game.steps) or not differs


@each_row(is_douhu, one_in=7)
def test_a_move_that_is_not_listed_is_refused_with_its_reason(row):
    random, reading = setting_out(row)
    game = Game(small_deal(random, reading, 2, 4), reading=reading)
    while not game.is_over:
        hand, legal = game.hands[game.turn], list(game.legal_moves)
        assert len(set(legal)) == len(legal)
        for move in (CardSet(c) for size in range(5) for c in combinations(hand, size)):
            if move not in legal:
                with pytest.raises(IllegalPlayError) as refusal:
                    game.push(move)
                assert refusal.value.key != "not-allowed"
        game.push(random.choice(legal))


def with_pack(game, cards, *more):
    rows = [[f"{game}.pack", "", repr(" ".join(map(str, cards)))], *more]
    return hypothesis_of(rows)


@each_row(lambda name: CLAUSES[name].topic in ("counting", "laying", "patterns"), one_in=6)
def test_counting_by_classes_agrees_with_every_order_of_every_hand(row):
    random, reading = setting_out(row)
    # Cards of the same face in several suits, so that a class holds several hands.
    faces = random.choice([(3, 9), (1, 8), (2, 7)])
    cards = [card for card in pack(reading=reading) if card.numeral in faces]
    reading = reading.with_rules(with_pack("chewu", [*cards, random.choice(["千萬", "空文"])]))
    rules, counts, total = rulebook(reading), Counter(), 0
    for hand in combinations(rules.pack, 5):
        layouts = [lay_out(rules, order) for order in permutations(hand)]
        shown = [{pattern for each in order for pattern in each.patterns} for order in layouts]
        if CLAUSES["chewu.may_arrange"](reading):
            shown = [set().union(*shown)]
            assert set(five(hand, reading=reading).patterns) == shown[0]
            most = max(each.stake for order in layouts for each in order)
            assert five(hand, reading=reading).best.stake == most
        counts.update(pattern for patterns in shown for pattern in patterns)
        total += len(shown)
    counted = odds("chewu", reading=reading)
    assert {row.id: row.count for row in counted if row.count} == counts
    assert {row.total for row in counted} == {total}
    threes = Counter(str(three(h, reading=reading).points) for h in combinations(rules.pack, 3))
    assert {row.id: row.count for row in odds("chesan", reading=reading) if row.count} == threes


def test_classes_are_kept_unless_a_hypothesis_asks_for_the_cards():
    by_counts, by_cards = (hypothesis_of([row]) for row in ROWS if row[0] == "chewu.zhenjun")
    assert not counts_plainly(EDITION.with_rules(by_counts))
    assert counts_plainly(EDITION.with_rules(by_cards))


def test_the_odds_of_douhu_follow_another_pack_and_deal():
    cards = CardSet("123m 123s 1789c t e h")
    reading = EDITION.with_rules(with_pack("douhu", cards, ["douhu.hand_size", "", "4"]))
    hands = [CardSet(hand) for hand in combinations(cards, 4)]
    counted = {row.id: row for row in odds("douhu", reading=reading, further=True)}
    for play in plays(reading=reading):
        if play.name in counted and play.name != "bao":
            assert counted[play.name].count == sum(play.cards <= hand for hand in hands)
    runs = [play.cards for play in plays(reading=reading) if play.kind == "shun"]
    assert counted["shun-3"].count == sum(any(run <= hand for run in runs) for hand in hands)
    holders = [[hand for hand in hands if group in hand] for group in ("t 1s 1c", "e h 1m")]
    meetings = 2 * sum(one.isdisjoint(other) for one in holders[0] for other in holders[1])
    assert counted["yaobao-meets-bo"].count == meetings


@pytest.mark.slow
@each_row(lambda clause: not is_douhu(clause), one_in=14)
def test_a_drawing_game_is_explained_and_the_hypothesis_is_named_where_it_matters(row):
    random, reading = setting_out(row)
    cards = list(pack(reading=reading))
    for _ in range(4):
        random.shuffle(cards)
        cards.sort(key=lambda card: card.numeral not in random.choice([(None, 9, 3), (None, 1, 8)]))
        drawn = [card for card in cards if card in pack("chesan", reading=reading)]
        fives, threes = [cards[:5], cards[5:10]], [drawn[:3], drawn[3:6], drawn[6:9]]
        hand = five(fives[0], reading=reading)
        table = settle("chewu", hand.best, five(fives[1], reading=reading).best, reading=reading)
        drinks = settle("chesan", *threes, reading=reading)
        assert sum(step.points for step in hand.steps) == hand.best.stake
        assert sum(s.points for s in table.steps) == sum(each.stakes for each in table.payments)
        assert sum(step.points for step in drinks.steps) == sum(drinks.cups)
        typed = [" ".join(map(str, each)) for each in (*(t.cards for t in table.layouts), *threes)]
        for position in (
            Position("settle", typed[:2], "chewu"),
            Position("settle", typed[2:], "chesan"),
        ):
            own, usual = (position.evaluate(each) for each in (reading, reading.without_rules()))
            assert rendered(own.steps)
            assert own.result == usual.result or has_readers(own.steps), position
        assert rendered(hand.steps)
