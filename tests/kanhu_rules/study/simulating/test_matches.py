from random import Random
from statistics import mean, stdev

import pytest

from kanhu_rules import IllegalPlayError, KanhuError, Reading
from kanhu_rules.douhu import Deal
from kanhu_rules.study import contest, match, play_out, simulate

EDITION = Reading.named("edition")


def first(view, random):
    return view.legal_moves[0]


def last(view, random):
    return view.legal_moves[-1]


def middle(view, random):
    return str(view.legal_moves[len(view.legal_moves) // 2])


@pytest.mark.parametrize("players", [(first, last), (first, last, middle)])
def test_the_margins_are_those_of_the_same_deals_played_by_hand(players):
    rows, count = [], len(players)
    result = match(*players, reading=EDITION, deals=6, seed=4, workers=1, each_deal=rows.append)
    assert [row.number for row in rows] == list(range(6))
    assert len({row.deal for row in rows}) == 6
    assert result.players == ("first", "last", "middle")[:count]
    for index, estimate in enumerate(result.margins):
        margins = []
        for row in rows:
            leads = []
            for seat in range(count):
                table = [players[(index + other - seat) % count] for other in range(count)]
                scores = list(play_out(row.deal, table, Random(0), reading=EDITION).scores)
                assert row.scores[seat - index][index] == scores[seat]
                leads.append(scores.pop(seat) - mean(scores))
            margins.append(mean(leads))
        assert [row.margins[index] for row in rows] == pytest.approx(margins)
        assert estimate.value == pytest.approx(mean(margins))
        assert estimate.high - estimate.value == pytest.approx(1.96 * stdev(margins) / 6**0.5, 1e-3)


def test_the_luck_of_the_cards_cancels():
    margin, _ = match("random", "random", reading=EDITION, deals=5, workers=1).margins
    assert (margin.low, margin.high) == (0, 0)


def test_it_agrees_with_a_contest():
    series = {"deals": 4, "seed": 2, "workers": 1}
    result = match("competent", "random", "random", reading=EDITION, **series)
    assert result.margins[0] == contest(EDITION, players=3, **series)


def test_workers_change_nothing_and_a_lambda_needs_none():
    alone, shared, unsent = (
        match(player, "random", reading=EDITION, deals=4, workers=workers).margins
        for player, workers in ((first, 1), (first, 2), (lambda view, _: view.legal_moves[0], 2))
    )
    assert alone == shared == unsent


def test_a_simulations_rows_add_up_to_its_figures():
    rows, guide = [], Reading.named("guide")
    result = simulate(EDITION, guide, player=last, deals=8, workers=1, each_deal=rows.append)
    for row in rows:
        assert isinstance(row.deal, Deal)
        assert row.first.scores == play_out(row.deal, [last] * 2, None, reading=EDITION).scores
    leads = [row.second.scores[0] - row.second.scores[1] for row in rows]
    assert (result.player, result.advantage.second.value) == ("last", mean(leads))


@pytest.mark.parametrize("players", [["random"], ["random"] * 4])
def test_the_table_seats_two_or_three(players):
    with pytest.raises(IllegalPlayError, match="for 2 or 3 players"):
        match(*players, reading=EDITION)


def test_the_expert_plays_no_drawing_game():
    with pytest.raises(KanhuError, match="expert plays only Watching the Tiger"):
        simulate(EDITION, EDITION, game="chewu", player="expert")
