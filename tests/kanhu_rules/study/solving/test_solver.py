from random import Random

import pytest

from kanhu_rules import CRUXES, CardSet, KanhuError, Reading
from kanhu_rules.douhu import PACK, Deal, Game, plays
from kanhu_rules.study import TimeLimitError, solve
from kanhu_rules.study.solving import solver
from tests.support import minimax

EDITION = Reading.named("edition")


def random_reading(random):
    share = random.choice([0.1, 0.3, 0.6])
    settings = {
        crux.id: random.choice(crux.rivals)
        for crux in CRUXES.values()
        if crux.game == "douhu" and random.random() < share
    }
    for name in random.sample(["base", "bonus", "wuwan", "hu", "jiubao"], random.randrange(2)):
        settings[f"reward.{name}"] = random.choice([0, 2, 20])
    return Reading(settings)


def lively_deal(random, reading, players, size):
    """A small deal rich in groups, which a plain shuffle would seldom give."""
    groups = [play for play in plays(reading=reading) if 1 < len(play.cards) <= size]
    named = [play for play in groups if play.name not in ("shun", "bao")]
    hands, used = [], CardSet()
    for _ in range(players):
        choices = random.choice([groups, named, []])
        group = random.choice(choices).cards if choices else CardSet()
        hands.append(CardSet() if group & used else group)
        used |= hands[-1]
    rest = random.sample(list(PACK - used), len(PACK - used))
    if random.random() < 0.5:
        rest.sort(key=lambda card: card.suit * random.random())
    hands = [hand | CardSet([rest.pop() for _ in range(size - len(hand))]) for hand in hands]
    aside = [rest.pop(), rest.pop()]
    vanguards = {"own-card": [None, *hands[0]], "from-aside": [None, aside[0]]}
    vanguard = random.choice(vanguards.get(reading["vanguard"], [None]))
    return Deal.of(*hands, aside=aside, vanguard=vanguard)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "size", "deals"), [(2, 3, 8), (2, 4, 4), (3, 2, 4), (3, 3, 1)])
def test_agrees_with_plain_minimax_under_random_readings(players, size, deals):
    for seed in range(24):
        random = Random(seed)
        reading = random_reading(random)
        for _ in range(deals):
            deal = lively_deal(random, reading, players, size)
            solution = solve(deal, reading=reading)
            expected = minimax(Game(deal, reading=reading))
            assert (solution.scores, solution.line) == expected, (reading, deal)


def test_a_raid_may_complete_a_group():
    reading = EDITION.with_options(raid="takes-aside")
    deal = Deal.of("三索 三萬 七錢 一萬 一索", "二萬 二索 四萬 四索 九萬", aside="千萬 九錢")
    assert solve(deal, reading=reading).scores == (3 + 9, 0)


@pytest.mark.parametrize(
    ("hands", "setting", "default", "rival"),
    [
        (("八錢", "九錢"), "cash-order=natural", (1, 0), (0, 1)),
        (("九萬 一萬", "五萬 一索"), "follow-suit=required", (1, 2), (2, 0)),
        (("二萬 五萬", "一萬 六萬"), "must-beat=required", (1, 1), (2, 1)),
        (("九索 一萬", "五萬 八萬"), "cannot-beat=pass", (1, 3), (1, 5)),
    ],
)
def test_small_endings(hands, setting, default, rival):
    deal = Deal.of(*hands)
    assert solve(deal, reading=EDITION).scores == default
    assert solve(deal, reading=EDITION.with_options(setting)).scores == rival


def test_the_line_replays_and_its_steps_add_up():
    reading = Reading.named("guide").with_options(cannot_beat="pass")
    solution = solve(Deal.of("1m 1s 9c 5m 7s", "2m 8m 3s 4s 5s"), reading=reading)
    game = solution.game()
    assert game.is_over
    assert "pass" in solution.line
    assert solution.to_json() == {"scores": list(game.scores), "line": list(solution.line)}
    for seat, score in enumerate(solution.scores):
        assert sum(s.points for s in solution.steps if s.values.get("seat") == seat) == score


@pytest.mark.parametrize(
    "hands", [("1m 4m 8m 2s 6s 3c", "2m 5m 9m 3s 7s 5c"), ("1m 5m 2s", "2m 8m 7s", "9m 3s 5c")]
)
def test_a_full_table_is_emptied_without_changing_the_answer(hands, monkeypatch):
    expected = solve(Deal.of(*hands), reading=EDITION)
    monkeypatch.setattr(solver, "TABLE_SIZE", 20)
    assert solve(Deal.of(*hands), reading=EDITION) == expected


@pytest.mark.parametrize("players", [2, 3])
def test_stops_at_the_time_limit(players):
    reading = Reading.named("guide")
    deal = Deal.random(players, seed=1, reading=reading)
    with pytest.raises(TimeLimitError, match=r"no exact answer was found in 0\.001 seconds"):
        solve(deal, reading=reading, time_limit=0.001, compiled=False)


@pytest.mark.parametrize("limit", [0, -1, float("nan")])
def test_refuses_a_limit_that_is_no_time(limit):
    with pytest.raises(KanhuError, match="above 0"):
        solve(Deal.of("1m", "2m"), reading=EDITION, time_limit=limit)


def test_progress_rises_to_one():
    shares = []
    deal = Deal.of("1m 5m 2s 7s 3c", "2m 8m 3s 8s 4c", "3m 9m 4s 9s 5c")
    solve(deal, reading=EDITION, progress=shares.append)
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert shares[0] >= 0
    assert shares[-1] == 1
