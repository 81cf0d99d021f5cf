"""Under a replacement that singles out a card, every count agrees with plain counting."""

from collections import Counter
from itertools import combinations, permutations

import pytest

from kanhu_rules import CLAUSES, CardSet, Reading
from kanhu_rules.chezhang import five, settle, three
from kanhu_rules.chezhang.layouts import lay_out
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.douhu import plays, scoring_sets
from kanhu_rules.study import odds, set_scores, simulate
from kanhu_rules.study.cases import search_between
from tests.random_hypotheses import ROWS, hypothesis_of

EDITION = Reading.named("edition")

#: The edition's counting cannot tell 千萬 from 空文, or 九萬 from 九索.
PACK = ["chewu.pack", "", '"t e 9m 9s 3c 6c"']

#: For each clause that is shown a card: its argument, a test of it, and the answer if it holds.
SINGLING = {
    name: [name, f"{taken}, edition", f"({answer}) if {test} else edition()"]
    for name, taken, test, answer in (
        [part.strip() for part in row.split(";")]
        for row in """
chewu.is_flower; card; card == "t"; False
chewu.card_values; card; card == "9m"; 2
chewu.totals; cards; "9m" in cards; [2]
chewu.market_stake; cards; "t" in cards; 20
chewu.middle_values; card; card in ("t", "9m"); 5
chewu.beats; market, other; "t" in market.cards | other.cards; "t" in market.cards
chewu.pattern_beats; shown, other; "t" in shown.cards | other.cards; "t" in shown.cards
chewu.hand_patterns; cards; "t" in cards; ["wuyi"]
chewu.wuyi; cards; "t" in cards; True
chewu.is_red; card; card != "9m"; True
chewu.wuhong; cards; "t" in cards; True
chewu.chunwu; cards; "t" in cards; True
chewu.dajiu; cards; "t" in cards; True
chewu.layout_patterns; cards; cards[4] == "t"; ["wuyi"]
chewu.zhenjun; cards; "t" in cards; False
chewu.shaojun; markets; "t" in markets[0]; True
chewu.shuanghe; cards; "t" in cards; False
chewu.duizi; cards; cards[3] == "t"; True
chewu.flower_addition; card; card == "t"; 7
chewu.additions; cards; cards[4] == "t"; 30
chesan.beats; hand, other; "t" in hand.cards | other.cards; "t" in hand.cards
chesan.cups; winner; "t" in winner.cards; 5
chesan.next_banker; hands; "t" in hands[0].cards; 0
""".strip().splitlines()
    )
}
DRAWING = [name for name, clause in CLAUSES.items() if clause.game != "douhu"]


def under(*rows):
    return EDITION.with_rules(*(hypothesis_of([row]) for row in rows))


def counted(game, reading, **options):
    return {row.id: row.count for row in odds(game, reading=reading, **options) if row.count}


def test_every_clause_that_is_shown_a_card_is_singled_out():
    def sees_cards(clause):
        taken = [str(clause.function.__annotations__[name]) for name in clause.parameters]
        return any(kind in each for each in taken for kind in ("Card", "Market", "Showing"))

    assert set(SINGLING) == {name for name in DRAWING if sees_cards(CLAUSES[name])}


@pytest.mark.slow
@pytest.mark.parametrize("clause", DRAWING)
def test_the_odds_agree_with_every_order_of_every_hand(clause):
    row = SINGLING.get(clause) or next(row for row in ROWS if row[0] == clause)
    reading = under(row, PACK)
    rules, plain = rulebook(reading), Counter()
    for hand in combinations(rules.pack, 5):
        layouts = [lay_out(rules, order) for order in permutations(hand)]
        shown = [{pattern for each in order for pattern in each.patterns} for order in layouts]
        if CLAUSES["chewu.may_arrange"](reading):
            shown, found = [set().union(*shown)], five(hand, reading=reading)
            assert set(found.patterns) == shown[0]
            assert found.best.stake == max(each.stake for order in layouts for each in order)
        plain.update(pattern for patterns in shown for pattern in patterns)
    assert counted("chewu", reading) == plain
    threes = [three(hand, reading=reading) for hand in combinations(rules.packs["chesan"], 3)]
    assert counted("chesan", reading) == Counter(str(hand.points) for hand in threes)


@pytest.mark.slow
def test_the_thousand_as_a_fixed_middle_card_in_the_whole_pack():
    # The figure is that of five() on each of the 142,506 hands.
    reading = under(["chewu.middle_values", "card, edition", '1 if card == "t" else edition()'])
    assert counted("chewu", reading)["zhenjun"] == 9897
    assert "千萬" in CardSet(search_between("rules", EDITION, reading).groups[0])


def test_six_cards_that_may_be_a_pair_are_tried_in_every_order():
    cards = CardSet("12m 12s 56c")
    reading = under(["chewu.shuanghe", "front", "front == {9}"], ["chewu.pack", "", f"'{cards}'"])
    layouts = [each for order in permutations(cards) for each in lay_out(rulebook(reading), order)]
    plain = {pattern for each in layouts for pattern in each.patterns}
    assert "duizi" in plain
    assert set(five(cards, reading=reading).patterns) == plain
    assert set(counted("chewu", reading, cards=6)) == plain


@pytest.mark.parametrize("clause", ["chewu.beats", "chewu.market_stake", "chesan.beats"])
def test_a_simulation_agrees_with_settling_each_deal_on_fresh_tables(clause):
    game, rows = CLAUSES[clause].game, []
    reading = under(SINGLING[clause])
    simulate(
        EDITION, reading, game=game, deals=30, workers=1, each_deal=rows.append, player="random"
    )
    assert any(row.first.scores != row.second.scores for row in rows)
    for row in rows:
        # Another salt is another hypothesis, which shares no table with the first.
        fresh = EDITION.with_rules(hypothesis_of([SINGLING[clause]], salt=row.number + 1))
        table = settle(game, *row.deal, reading=fresh)
        scores = table.balances if game == "chewu" else tuple(-cups for cups in table.cups)
        assert row.second.scores == scores


@pytest.mark.parametrize(
    "row",
    [
        ["douhu.pack", "edition", 'edition() - "t"'],
        ["douhu.rank", "card, edition", '5 if card == "1m" else edition()'],
        ["douhu.runs", "edition", '[p for p in edition() if "3m" not in p.cards]'],
        ["douhu.baos", "edition", '[p for p in edition() if "1m" not in p.cards]'],
        ["douhu.groups", "edition", '[p for p in edition() if "2m" not in p.cards]'],
        ["douhu.named_groups", "edition", '{**edition(), "hu": "1m 3m", "qiong": "2m 5s 8c"}'],
        ["douhu.set_reward", "name, edition", '2 if name == "yaobao" else edition()'],
        ["douhu.sets_counted", "held", '[each for each in held if "t" not in each.cards][:1]'],
    ],
    ids=lambda row: row[0],
)
def test_the_odds_of_douhu_agree_with_every_hand(row):
    reading = under(["douhu.pack", "", '"1234m 12s 189c t e"'], ["douhu.hand_size", "", "5"], row)
    hands = [CardSet(hand) for hand in combinations(CLAUSES["douhu.pack"](reading), 5)]
    groups, sets = plays(reading=reading), scoring_sets(reading=reading).values()
    wanted = {
        "any-set": [each.cards for each in sets],
        "bao": [play.cards for play in groups if play.kind == "bao"],
        "shun-3": [play.cards for play in groups if play.kind == "shun" and play.size == 3],
        **{each.name: [each.cards] for each in sets},
    }
    found = counted("douhu", reading, further=True)
    for id, choices in wanted.items():
        assert found.get(id, 0) == sum(any(c <= hand for c in choices) for hand in hands), id
    held = [tuple(each for each in sets if each.cards <= hand) for hand in hands]
    scored = [CLAUSES["douhu.sets_counted"](each, reading) for each in held]
    assert set_scores(reading=reading) == Counter(sum(s.points for s in each) for each in scored)
