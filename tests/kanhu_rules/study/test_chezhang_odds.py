"""The exact odds, against counts made elsewhere and a brute force that shares no code with them."""

from collections import Counter
from itertools import combinations, permutations, product
from math import comb, factorial
from random import Random

import pytest

from kanhu_rules import CRUXES, Reading
from kanhu_rules.chezhang import PATTERNS, five, pack, three
from kanhu_rules.study.counting.chezhang import (
    chesan_counts,
    chesan_odds,
    chewu_odds,
    grade_odds,
    grade_stakes,
    hand_classes,
    joint_grades,
)

EDITION = Reading.named("edition")
THREE_FLOWERS = EDITION.with_options(chesan_pack="as-draw-five")


def under(*options):
    return EDITION.with_options(*options)


def test_patterns_among_all_hands():
    odds = chewu_odds(EDITION)
    assert odds.total == comb(30, 5) == 142_506
    assert odds.counts == dict(
        zip(PATTERNS, (6, 126, 840, 1425, 10_338, 351, 25_395, 1254), strict=True)
    )
    assert [grade_odds(EDITION).counts[g] for g in ("wuhong", "wuhong-eight")] == [6, 120]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("option", "counts"),
    [
        ("third-card=either-side", {"zhenjun": 3654}),
        ("shared-flower=fixed", {"zhenjun": 9312, "shuanghe": 23_163}),
        ("shaojun-cards=three-markets", {"shaojun": 9744}),
        ("dajiu-flowers=zero", {"dajiu": 744}),
        ("dajiu-flowers=one", {"dajiu": 420}),
        ("pack=half-cash", {"wuyi": comb(6, 5), "wuhong": comb(8, 5), "chunwu": 840}),
    ],
)
def test_patterns_under_rival_options(option, counts):
    assert counts.items() <= chewu_odds(under(option)).counts.items()


def test_patterns_in_the_order_dealt():
    odds = grade_odds(under("arrangement=dealt"))
    assert odds.total == comb(30, 5) * factorial(5)
    assert {grade: round(100 * n / odds.total, 4) for grade, n in odds.counts.items()} == {
        "wuyi": 0.0042,
        "wuhong": 0.0042,
        "wuhong-eight": 0.0842,
        "chunwu": 0.5894,
        "dajiu": 1.0,
        "zhenjun": 0.1697,
        "shaojun": 0.0246,
        "shuanghe": 1.7422,
        "duizi": 0.1246,
    }


def test_pure_five_coincides_with_other_patterns():
    joint = joint_grades(EDITION).items()
    for other, count in {"zhenjun": 87, "shuanghe": 203}.items():
        assert sum(n for grades, n in joint if {"chunwu", other} <= grades) == count


@pytest.mark.slow
def test_the_two_readings_of_the_third_card_disagree_about_true_lord():
    readings = EDITION, under("third-card=either-side")
    verdicts = Counter()
    for hand, count in hand_classes(EDITION, 5):
        verdicts[tuple("zhenjun" in five(hand, reading=r).patterns for r in readings)] += count
    assert (verdicts[True, False], verdicts[False, True]) == (8850, 2166)


@pytest.mark.parametrize(
    ("option", "follows"),
    [("arrangement=free", True), ("arrangement=dealt", False), ("stakes=proposed", True)],
)
def test_whether_a_rarer_main_pattern_never_pays_less(option, follows):
    counts, stakes = grade_odds(under(option)).counts, grade_stakes(under(option))
    main = [grade for grade in counts if grade not in ("shaojun", "duizi")]
    inversions = [
        (a, b) for a, b in permutations(main, 2) if counts[a] < counts[b] and stakes[a] < stakes[b]
    ]
    assert (not inversions) == follows


def test_the_old_form_has_only_the_patterns_of_markets():
    odds = chewu_odds(EDITION, cards=6)
    assert (odds.total, odds.counts["shaojun"]) == (comb(30, 6), comb(27, 3))
    assert {pattern for pattern, count in odds.counts.items() if count} == {"zhenjun", "shaojun"}


def test_hands_of_draw_three():
    odds, by_flowers = chesan_odds(THREE_FLOWERS), chesan_counts(THREE_FLOWERS)
    assert odds.total == 4060
    assert list(odds.counts) == list("0123456789")
    assert list(odds.counts.values()) == [288, 406, 406, 398, 415, 397, 415, 397, 415, 523]
    assert [by_flowers[9, flowers] for flowers in range(3)] == [289, 207, 27]
    assert [by_flowers[8, flowers] for flowers in range(3)] == [298, 108, 9]


def test_nines_of_draw_three_with_half_cash():
    values = [(0, 1), (0, 1), (1,), *[(number,) for number in range(1, 10)] * 3]
    nines = sum(any(sum(v) % 10 == 9 for v in product(*hand)) for hand in combinations(values, 3))
    assert chesan_odds(EDITION).counts["9"] == nines


def test_how_often_two_hands_of_draw_three_tie():
    by_points, by_both = {}, {}
    for cards in combinations(pack(reading=EDITION), 3):
        hand, mask = three(cards, reading=THREE_FLOWERS), sum(1 << card.index for card in cards)
        by_points.setdefault(hand.points, []).append(mask)
        by_both.setdefault((hand.points, hand.flowers), []).append(mask)
    for groups, percent in ((by_points, 10.126), (by_both, 5.622)):
        ties = sum(not a & b for group in groups.values() for a, b in combinations(group, 2))
        assert round(100 * 2 * ties / (comb(30, 3) * comb(27, 3)), 3) == percent


def brute_force(cards, reading):
    """The patterns of five cards: every order, every side, every value of every flower."""
    half = {"one": 1, "zero": 0, "flower": "花"}[reading["half-cash-value"]]
    face = {card: card.numeral or (half if card.code == "h" else "花") for card in cards}
    values = {"either": (0, 1), "one": (1,), "zero": (0,)}

    def sums(group, flower=reading["flower"], bound=None):
        flowers = [card for card in group if face[card] == "花"]
        for chosen in product(values[flower], repeat=len(flowers)):
            if reading["two-flowers"] == "alike" and len(set(chosen)) > 1:
                continue
            if all((bound or {}).get(f, v) == v for f, v in zip(flowers, chosen, strict=True)):
                yield sum(chosen) + sum(face[card] for card in group if card not in flowers)

    def make(points, groups, bound):
        return all(any(s % 10 == points for s in sums(g, bound=bound)) for g in groups)

    def match(card):
        odd = card.code in ("mm", "h") and reading["flower-pairs"] != "any"
        return card.code if odd and face[card] == "花" else str(face[card])

    in_dajiu = reading["dajiu-flowers"].replace("as-markets", reading["flower"])
    found = {
        "wuyi": all(face[card] in (1, "花") for card in cards),
        "wuhong": all(card.code[0] in "89tme" for card in cards),
        "chunwu": len({card.suit for card in cards}) == 1,
        "dajiu": 9 in sums(cards, in_dajiu),
    }
    shown = {pattern for pattern, holds in found.items() if holds}
    for a, b, c, d, e in permutations(cards) if reading["arrangement"] == "free" else [cards]:
        sides = [([a], [b, c], [d, e]), ([a], [b], [c, d, e])]
        splits = [([a], [b, c], [c, d, e])] if reading["third-card"] == "shared" else sides
        bounds = [{c: 0}, {c: 1}] if reading["shared-flower"] == "fixed" else [{}]
        for markets, bound in product(splits, bounds):
            double = make(9, [[a, b, c], [c, d, e]], bound)
            found = {
                "zhenjun": make(9, markets, bound),
                "shaojun": make(3, markets, bound)
                if reading["shaojun-cards"] == "three-markets"
                else [face[card] for card in markets[2]] == [3, 3, 3],
                "shuanghe": double,
                "duizi": double and sorted(map(match, (a, b))) == sorted(map(match, (d, e))),
            }
            shown |= {pattern for pattern, holds in found.items() if holds}
    return shown


def random_reading(random):
    return Reading({c.id: random.choice(c.options) for c in CRUXES.values() if c.game != "douhu"})


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_hand_shows_what_brute_force_finds(seed):
    random = Random(seed)
    reading = random_reading(random)
    cards = list(pack(reading=reading))
    free = reading.with_options(arrangement="free")
    for _ in range(40):
        named = random.sample([card for card in cards if not card.numeral], random.randint(0, 3))
        hand = named + random.sample([card for card in cards if card.numeral], 5 - len(named))
        random.shuffle(hand)
        assert set(five(hand, reading=reading).patterns) == brute_force(hand, reading)
        assert set(five(hand, reading=free).patterns) == brute_force(hand, free)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_fast_odds_agree_with_brute_force_on_a_sample_of_deals(seed):
    random = Random(seed)
    reading = random_reading(random).with_options(arrangement="dealt" if seed else "free")
    cards, odds, size = list(pack(reading=reading)), chewu_odds(reading), 20_000 if seed else 300
    seen = Counter(p for _ in range(size) for p in brute_force(random.sample(cards, 5), reading))
    for pattern, count in odds.counts.items():
        expected = size * count / odds.total
        assert abs(seen[pattern] - expected) <= 4 * expected**0.5 + 1, pattern


@pytest.mark.parametrize("seed", range(4))
def test_the_odds_of_draw_three_equal_a_count_of_every_hand(seed):
    reading = random_reading(Random(seed))
    hands = combinations(pack("chesan", reading=reading), 3)
    counts = Counter(str(three(hand, reading=reading).points) for hand in hands)
    assert chesan_odds(reading).counts == counts
