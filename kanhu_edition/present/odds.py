"""How exact odds are labelled, rounded and qualified, for the terminal and the site alike."""

import re
from collections.abc import Callable, Sequence, Sized
from typing import NamedTuple

from kanhu_rules import Reading
from kanhu_rules.cards import CardSet
from kanhu_rules.chezhang.rules import counting, drinking, laying
from kanhu_rules.douhu.rules import dealing
from kanhu_rules.games import GAMES, for_game
from kanhu_rules.questions import say
from kanhu_rules.study.counting.chezhang import counts_plainly
from kanhu_rules.wording import Name, Wording


class Counted(NamedTuple):
    """What must be said of a game's odds."""

    #: The keys of the sentences that say what is taken for granted.
    assumed: Callable[[Reading], Sequence[str]]
    pack: Callable[[Reading], Sized]
    #: Given the number of players.
    hand_size: Callable[[int, Reading], int]
    #: Whether another size of hand can be asked for.
    has_other_sizes: bool = False
    #: Whether a reading leaves the count no shortcuts.
    is_plain: Callable[[Reading], bool] = lambda _: False
    #: Whether it has sets that score as dealt, and further rows about whole deals.
    has_sets: bool = False


def _drawing_pack(cards: CardSet) -> list[str]:
    """Which of Pan's two packs it is, if either."""
    names = {GAMES["chewu"].pack: "pack-wanwan", GAMES["chesan"].pack: "pack-half-cash"}
    return [names[cards]] if cards in names else []


COUNTED = {
    "douhu": Counted(
        lambda _: ["douhu", "douhu-deals"], dealing.pack, dealing.hand_size, has_sets=True
    ),
    "chewu": Counted(
        lambda r: [
            "chewu-free" if laying.may_arrange(r) else "chewu-dealt",
            *_drawing_pack(counting.pack(r)),
        ],
        counting.pack,
        lambda _, reading: laying.hand_size(reading),
        has_other_sizes=True,
        is_plain=counts_plainly,
    ),
    "chesan": Counted(
        lambda reading: ["chesan", *_drawing_pack(drinking.pack(reading))],
        drinking.pack,
        lambda _, reading: drinking.hand_size(reading),
    ),
}


def odds_label(id: str, words: Wording) -> str:
    """What a row of ``odds`` counts."""
    if re.fullmatch(r"\d+([./]\d+)?", id):
        return words["odds.points"].format(points=id)
    return words.get(f"odds.{id}") or Name(id).localised(words)


def chance(share: float) -> str:
    """A percentage with enough places to show a rare hand."""
    return f"{share:.3%}" if share >= 0.001 or not share else f"{share:.5%}"


def odds_assumptions(game: str, reading: Reading, size: int, words: Wording) -> list[str]:
    """What the counts for hands of this size take for granted."""
    counted = for_game(game, COUNTED)
    pack = len(counted.pack(reading))
    return [say(words, f"cli.odds.{key}", size=size, pack=pack) for key in counted.assumed(reading)]
