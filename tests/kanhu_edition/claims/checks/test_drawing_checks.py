"""The checks of 扯五章 and 扯三張 find a rule that is wrong in one corner, and show it."""

from itertools import combinations

import pytest

from kanhu_edition.claims import verdicts
from kanhu_edition.claims.checks.draws import Breadth, Draws, is_greater
from kanhu_edition.text import load_edition, wording
from kanhu_rules import CLAUSES, Hypothesis, HypothesisError, Reading
from kanhu_rules.cards import parse_cards
from kanhu_rules.chezhang import pack
from kanhu_rules.study import Position

EDITION = Reading.named("edition")
CLAIMS = {id: c for id, c in load_edition().claims.items() if c.game in ("chewu", "chesan")}

HELPERS = """
from kanhu_rules import replaces
def numerals(cards): return sorted(card.numeral or 0 for card in cards)
def suits(cards): return {card.suit.name for card in cards}
"""

# A claim that must fail, the clause that is replaced, and its arguments and answer.
CORNERS = """
thirty-leaves | chewu.pack | : edition() - "四索"
thousand-and-empty-are-flowers | chewu.is_flower | card: card == "一錢" or edition()
flower-is-one-or-nothing | chewu.card_values | card: (0,) if card == "空文" else edition()
only-units-count | chewu.totals | cards: [18] if cards == "四萬 六索 九錢" else edition()
only-units-count | chewu.points | total: 9 if total == 26 else edition()
ten-is-a-bust | chewu.is_bust | total: total == 20
nothing-else-is-a-bust | chewu.is_bust | total: total == 21 or edition()
flower-is-one-or-nothing | chewu.best_total | totals: min(totals) if 17 in totals else edition()
nine-pays-three-four-five | chewu.market_stake | points, cards: edition() + (
    points == 9 and len(cards) == 3 and suits(cards) == {"CASH"} and 0 not in numerals(cards))
nine-pays-three-four-five | chewu.market_stake | cards: edition() + (cards == "九索")
lower-wins-pay-one | chewu.market_stake | cards: edition() + (cards == "萬萬 六錢")
five-cards-are-drawn | chewu.hand_size | : 6
holder-arranges-the-cards | chewu.may_arrange | : False
third-card-goes-front-or-back | chewu.splits | size: (
    [[[0], [1, 2], [3, 4]]] if size == 5 else edition())
draw-five-repeats-draw-three | chewu.middle_values | card: [0] if card == "五索" else edition()
points-come-first | chewu.beats | market, other: edition() or (
    numerals(market.cards) == [6, 6, 6] and other.points == 9)
flower-beats-plain | chewu.beats | market, other: edition() and not (
    market.cards == "空文 四錢" and other.cards == "二索 三索")
great-beats-small | chewu.beats | market, other: edition() and not (
    market.points == other.points == 8 and not market.flowers)
wanwan-heads-the-single-flowers | chewu.beats | market, other: edition() or (
    "千萬" in market.cards and market.points == other.points == 7 and other.flowers == 1)
there-are-eight-patterns | chewu.hand_patterns chewu.price | cards: [*edition(), *["葫蘆"] * (
    numerals(cards) == [4, 4, 7, 7, 7])] | pattern: edition() or 5
five-ones-pays-fifty | chewu.wuyi | cards: edition() and "一索" in cards
five-ones-takes-nothing-else | chewu.wuyi | cards: max(numerals(cards)) <= 2
red-cards | chewu.is_red | card: edition() or card == "七索"
red-cards | chewu.wuhong | cards: edition() and 0 in numerals(cards)
pure-five-pays-twenty | chewu.chunwu | cards: edition() and numerals(cards) != [2, 4, 5, 7, 9]
empty-is-cash | chewu.chunwu | cards: len(suits(cards - "空文")) == 1
great-nine-is-exactly-nine | chewu.dajiu | cards: edition() or numerals(cards) == [2, 3, 4, 5, 5]
great-nine-is-exactly-nine | chewu.dajiu | cards: edition() and 0 not in numerals(cards)
six-cards-show-only-the-lords | chewu.layout_patterns | cards: [*edition(), *["chunwu"] * (
    len(cards) == 6 and len(suits(cards)) == 1)]
true-lord-is-three-nines | chewu.zhenjun | cards: edition() and cards[0] != "九錢"
true-lord-is-three-nines | chewu.zhenjun | counts: edition() or all(8 in each for each in counts)
three-threes-are-young-lord | chewu.shaojun | : False
double-match-pays-six | chewu.shuanghe | cards: edition() and numerals(cards[:3]) != [5, 7, 7]
pair-adds-two | chewu.duizi | cards: edition() and cards[2].numeral != 7
pair-matches-like-with-like | chewu.duizi | cards: (
    sorted(c.numeral or 1 for c in cards[:2]) == sorted(c.numeral or 1 for c in cards[3:]))
five-reds-pays-forty-or-thirty | chewu.price | pattern: 35 if pattern == "wuhong" else edition()
five-patterns-gain-by-flowers | chewu.flower_addition | card: 0 if card == "空文" else edition()
pure-five-pays-twenty | chewu.additions | pattern, cards: edition() + (
    pattern == "chunwu" and numerals(cards) == [1, 2, 3, 4, 5] and suits(cards) == {"STRINGS"})
double-match-flower-by-place | chewu.additions | pattern, cards: edition() + (
    pattern == "shuanghe" and cards[4] == "千萬")
flowers-add-nothing-to-young-lord | chewu.additions | pattern, cards: edition() + (
    pattern == "shaojun" and "萬萬" in cards)
pure-five-adds-other-patterns | chewu.paid_together | prizes: (
    prizes[:1] if prizes[-1].pattern == "zhenjun" else edition())
true-lord-against-true-lord | chewu.pattern_beats | shown, other: (
    edition(shown=other, other=shown) if shown.pattern == other.pattern else edition())
great-pattern-beats-small | chewu.pattern_beats | shown: shown.pattern == "shaojun" or edition()
draw-five-has-a-banker | chewu.pairings | players: [*edition(), *[(3, 4)] * (players == 5)]
pair-is-netted | chewu.is_netted | pattern: pattern != "duizi" and edition()
stakes-are-collected | chewu.plays_markets | : False
tied-market-pays-nobody | chewu.tie_winner | seats: seats[1]
stakes-are-collected | chewu.payment | : max(-40, min(edition(), 40))
markets-are-settled-one-by-one | chewu.payment | markets_won: edition() * (1 + (3 in markets_won))
draw-five-has-a-banker | chewu.next_banker | balances: 0 if max(balances[1:]) < 0 else 1
draw-three-keeps-half-cash | chesan.pack | : edition() - "四索"
draw-three-is-one-market | chesan.hand_size | : 2
more-points-win-in-draw-three | chesan.beats | hand: edition() or numerals(hand.cards) == [2, 2, 2]
nobody-drinks-for-a-tie | chesan.tie_winner | seat: seat if seat == 3 else None
loser-drinks | chesan.cups | loser: 0 if loser.points == 8 and loser.flowers else 1
nobody-drinks-for-a-tie | chesan.tie_cups | : 2
loser-drinks | chesan.banker_cups | owed: [0] * len(owed) if sum(owed) > 3 else owed
winner-does-not-drink | chesan.banker_cups | owed: owed if any(owed) else [1] * len(owed)
sweeping-banker-banks-again | chesan.next_banker | hands: 1 if hands[0].points < 8 else edition()
"""

# Pan says nothing of any of these.
SILENCES = [
    "chewu.pack | : [*(edition() - '萬萬 半文'), '半文']",
    "chewu.middle_values | card: [] if card.numeral else [0, 1]",
    "chewu.plays_markets chewu.tie_winner | : True | seats: seats[1]",
    "chewu.flower_addition chewu.is_bust | card: 1 | total: total == 10",
    "chewu.paid_together chewu.is_netted | prizes: prizes | pattern: pattern == 'duizi'",
    "chesan.beats chesan.cups | hand, other: hand.total > other.total | winner: 1 + winner.flowers",
]


def under(rule):
    clauses, *functions = (part.strip() for part in rule.split(" | "))
    source = HELPERS
    for clause, function in zip(clauses.split(), functions, strict=True):
        arguments, _, answer = function.partition(":")
        source += f"@replaces({clause!r})\ndef rule(edition, {arguments}): return {answer}\n"
    return EDITION.with_rules(Hypothesis(source, "idea.py"))


def corners():
    return [line.split(" | ", 1) for line in CORNERS.replace("\n    ", " ").strip().splitlines()]


def verdict(id, reading):
    return verdicts([CLAIMS[id]], reading)[id]


def test_every_clause_is_tried():
    tried = {clause for _, rule in corners() for clause in rule.split(" | ")[0].split()}
    assert tried == {name for name in CLAUSES if name.startswith(("chewu.", "chesan."))}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "rule"), corners(), ids=[f"{a}:{b.split()[0]}" for a, b in corners()]
)
def test_a_rule_that_is_wrong_in_a_corner_fails_with_a_command_that_shows_it(id, rule):
    reading = under(rule)
    found = verdict(id, reading)
    assert found.verdict == "fails"
    for language in ("en", "zh-Hant"):
        assert "{" not in found.counterexample.localised(wording(language))
    if "chewu.hand_size" in rule:  # Only a deal would show it, and no command makes one.
        assert found.counterexample.command is None
        return
    position, settings = found.counterexample.position, found.counterexample.settings
    assert Position.parse(position.arguments) == position
    try:
        result = position.evaluate(reading.with_options(*settings)).result
    except HypothesisError as error:
        result = str(error)
        assert "each beat the other" in result
    assert result != position.evaluate(EDITION.with_options(*settings)).result


@pytest.mark.slow
@pytest.mark.parametrize("rule", SILENCES, ids=[rule.split()[0] for rule in SILENCES])
def test_a_rule_on_which_pan_is_silent_fails_nothing_that_he_states(rule):
    stated = [claim for claim in CLAIMS.values() if claim.basis == "stated"]
    found = verdicts(stated, under(rule))
    assert [id for id, each in found.items() if each.verdict == "fails"] == []


def test_a_stake_is_shown_at_a_table_where_it_is_paid():
    reading = under('chewu.market_stake | cards: edition() + 5 * (cards == "三索 五索")')
    position = verdict("eight-pays-two-three-four", reading).counterexample.position
    ours, theirs = (position.evaluate(each).result["balances"][0] for each in (reading, EDITION))
    assert (position.command, ours - theirs) == ("settle", 5)


def test_a_verdict_claims_no_more_than_was_tried():
    english, suited = wording("en"), under("chewu.wuhong | cards: edition()")
    # Three cards from twenty-seven, two, or one.
    assert verdict("only-units-count", EDITION).count == 2925 + 351 + 27
    assert "stand for all" in verdict("red-cards", EDITION).tried(english)
    assert "no proof" in verdict("red-cards", suited).tried(english)
    assert "no proof" in verdict("points-come-first", EDITION).tried(english)
    older = EDITION.with_options(pack="half-cash")
    assert verdict("wanwan-double-eight-pays-five", older).verdict == "untested"


def test_the_hands_tried_stand_for_all_that_differ_in_numerals_or_in_being_of_one_suit():
    def kind(hand):
        faces = sorted(str(card.numeral or card) for card in hand)
        return *faces, len({card.suit for card in hand}) == 1

    cards = tuple(pack(reading=EDITION))
    tried = Draws(cards, (), Breadth.USUAL).hands
    assert set(map(kind, tried)) == set(map(kind, combinations(cards, 5)))


@pytest.mark.parametrize(
    ("cards", "other", "greater"),
    [
        ("五萬 六萬 八萬", "二錢 三錢 四錢", True),
        ("五錢 六錢 八錢", "二萬 三萬 四萬", False),
        ("九萬", "九索", False),
        ("一萬 九萬 九索", "二錢 三錢 四錢", False),
    ],
)
def test_greater_means_greater_by_every_test(cards, other, greater):
    assert is_greater(parse_cards(cards), parse_cards(other)) is greater
