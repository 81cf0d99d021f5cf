"""A reading's tables of ranking and reward as plain data, which a stored result depends on."""

from functools import reduce
from itertools import combinations
from operator import or_

from kanhu_rules import Reading, chezhang
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.study.solving.ratings import winnings


def douhu_tables(reading: Reading) -> object:
    """Every play of 看虎, all that beats it, and all that is paid."""
    rules = rulebook(reading)
    plays = [
        [
            *(mask, play.kind, play.name, play.suit, play.rank, play.size),
            *(rules.beaters[mask], winnings(rules, mask), rules.beaten_points[mask]),
        ]
        for mask, play in rules.plays.items()
    ]
    sets = {each.cards.mask: each.points for each in rules.sets.values()}
    choices = (choice for count in range(len(sets) + 1) for choice in combinations(sets, count))
    holdings = sorted({reduce(or_, choice, 0) for choice in choices})
    paid = [[cards, rules.dealt_points[cards], rules.final_points[cards]] for cards in holdings]
    return [plays, list(sets.items()), paid]


def chezhang_tables(reading: Reading) -> object:
    """Every market of the drawing games, with its count and its stake."""
    pack = chezhang.pack(reading=reading)
    choices = (cards for size in (1, 2, 3) for cards in combinations(pack, size))
    return [chezhang.market(cards, reading=reading).to_json() for cards in choices]
