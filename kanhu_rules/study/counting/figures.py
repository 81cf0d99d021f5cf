"""Pan's own figures and sentences, used as tests of a reading."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product
from math import comb

from kanhu_rules.cards import EMPTY, HALF_CASH, MYRIAD_MYRIAD, THOUSAND, CardSet, parse_card
from kanhu_rules.chezhang import beats as market_beats
from kanhu_rules.chezhang import layout, market
from kanhu_rules.chezhang.rulebook import rulebook as drawing_rules
from kanhu_rules.douhu import PACK, Deal, Game, Play, beats, plays
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.readings import Reading
from kanhu_rules.study.counting.chezhang import GRADES, grade_odds, grade_stakes, joint_grades
from kanhu_rules.study.solving.play_tables import raiders

#: The prices that Pan lists as one series. 少君 is an afterthought, and 對子 only an extra.
MAIN_GRADES = tuple(grade for grade in GRADES if grade not in ("shaojun", "duizi"))

_VANGUARD_DEALS = 100


def inversions(reading: Reading) -> list[tuple[str, str]]:
    """Pairs of the main patterns in which the first pays more, although it is the commoner."""
    counts, stakes = grade_odds(reading).counts, grade_stakes(reading)
    by_stake = sorted(MAIN_GRADES, key=stakes.__getitem__, reverse=True)
    return [
        (dear, cheap)
        for dear, cheap in combinations(by_stake, 2)
        if stakes[dear] > stakes[cheap] and counts[dear] > counts[cheap]
    ]


@dataclass(frozen=True)
class Sentence:
    """Some words of Pan's, and a count of the occasions on which they decide anything."""

    id: str
    passage: str
    words: str
    occasions: Callable[[Reading], int]


def _of_kind(reading: Reading, *kinds: str) -> list[Play]:
    return [play for play in plays(reading=reading) if play.kind in kinds]


def _disdained(reading: Reading) -> int:
    thousand = CardSet([THOUSAND])
    return sum(not beats(thousand, [card], reading=reading) for card in PACK - thousand)


def _narrowed_openings(reading: Reading) -> int:
    deals = (Deal.random(2, seed=seed, reading=reading) for seed in range(_VANGUARD_DEALS))
    games = (Game(deal, reading=reading) for deal in deals)
    leads_in = rulebook(reading).leads_in
    return sum(len(game.legal_moves) < len(leads_in(game.hands[0].mask)) for game in games)


def _long_plays(reading: Reading) -> int:
    return sum(play.size > 3 for play in plays(reading=reading))


def _outside_runs(reading: Reading) -> int:
    runs = _of_kind(reading, "shun")
    return sum(not any(card in run.cards for run in runs) for card in PACK)


def _held_off(reading: Reading) -> int:
    higher = [bao for bao in _of_kind(reading, "bao") if bao.rank > 2]
    young = _of_kind(reading, "yaobao")
    return sum(not beats(bao, play, reading=reading) for play in young for bao in higher)


def _withheld_bonuses(reading: Reading) -> int:
    points = rulebook(reading).winning_points
    masks = [play.cards.mask for play in _of_kind(reading, "qiantong", "banbao")]
    return sum(points[mask, False, False] < points[mask, True, False] for mask in masks)


def _taken_by_bo(reading: Reading) -> int:
    every = plays(reading=reading)
    return sum(beats(bo, play, reading=reading) for bo in _of_kind(reading, "bo") for play in every)


def _withheld_from_generals(reading: Reading) -> int:
    points, ways = rulebook(reading).winning_points, list(product((False, True), repeat=2))
    generals = [CardSet(name).mask for name in ("五萬", "八萬")]
    return sum(
        any(points[card, a, b] < points[card, False, False] for a, b in ways) for card in generals
    )


def _raiding_plays(reading: Reading) -> int:
    return len(raiders(rulebook(reading)))


def _wealth_with_empty(reading: Reading) -> int:
    return int(EMPTY in rulebook(reading).sets["fu"].cards)


def _one_over_half(reading: Reading) -> int:
    has_half = HALF_CASH in drawing_rules(reading).pack
    return int(has_half and market_beats([parse_card("一錢")], [HALF_CASH], reading=reading))


def _priced_with_wanwan(reading: Reading) -> int:
    hands = (h for h in combinations(drawing_rules(reading).pack, 3) if MYRIAD_MYRIAD in h)
    return sum(market(hand, reading=reading).points >= 8 for hand in hands)


def _with_a_choice(reading: Reading) -> int:
    rules = drawing_rules(reading)
    return sum(len(rules.totals(h)) > 1 for h in combinations(rules.pack, 3))


def _two_nines_three_flowers(reading: Reading) -> int:
    rules = drawing_rules(reading)
    nines = sum(card.numeral == 9 for card in rules.pack)
    return comb(nines, 2) * comb(len(rules.flowers(rules.pack)), 3)


def _pure_and_more(reading: Reading) -> int:
    hands = joint_grades(reading).items()
    return sum(n for grades, n in hands if "chunwu" in grades and grades & {"zhenjun", "shuanghe"})


def _with_an_addition(pattern: str, hands: Iterable[str], reading: Reading) -> int:
    prizes = (prize for hand in hands for prize in layout(hand, reading=reading).prizes)
    return sum(prize.pattern == pattern and prize.stake > prize.price for prize in prizes)


def _young_lords_with_rider(reading: Reading) -> int:
    others = combinations_with_replacement("12456789", 2)
    return _with_an_addition("shaojun", (f"{a}m {b}s 3m 3s 3c" for a, b in others), reading)


def _flower_pairs_with_extra(reading: Reading) -> int:
    numerals = product(range(1, 10), repeat=2)
    return _with_an_addition("duizi", (f"千萬 {a}m {b}c 空文 {a}s" for a, b in numerals), reading)


#: Sentences whose occasions can be counted. ``texts/wording/`` says what each count is of.
SENTENCES = (
    Sentence("thousand-disdains", "douhu.6", "他有所不屑制也", _disdained),
    Sentence("vanguard-advances", "douhu.8", "先鋒無避", _narrowed_openings),
    Sentence("fours-and-fives", "douhu.9", "或四、或五", _long_plays),
    Sentence("only-the-thousand", "douhu.12", "惟千可統萬之八九", _outside_runs),
    Sentence("only-the-twos", "douhu.13", "惟聽制於二豹", _held_off),
    Sentence("no-capture", "douhu.20", "無制則否", _withheld_bonuses),
    Sentence("bo-captures", "douhu.21", "駁能制夭豹", _taken_by_bo),
    Sentence("generals-withheld", "douhu.22", "有制則否", _withheld_from_generals),
    Sentence("raids-the-camp", "douhu.24", "或有時而劫營", _raiding_plays),
    Sentence("wealth-with-empty", "douhu.32", "空湯合九之冨", _wealth_with_empty),
    Sentence("one-over-half", "chewu.9", "一文錢打半文錢", _one_over_half),
    Sentence("wanwan-prices", "chewu.10", "萬萬花九作五注", _priced_with_wanwan),
    Sentence("one-or-nothing", "chewu.11", "花作一點，亦可作無點", _with_a_choice),
    Sentence("three-flowers", "chewu.13", "二九三花", _two_nines_three_flowers),
    Sentence("pure-and-more", "chewu.16", "若復遇眞君、雙合", _pure_and_more),
    Sentence("two-nines", "chewu.23", "若合二九，亦同雙花例", _young_lords_with_rider),
    Sentence("one-stake-more", "chewu.26", "作對多一注", _flower_pairs_with_extra),
)
