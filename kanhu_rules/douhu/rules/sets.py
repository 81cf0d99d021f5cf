"""The clauses of the seven scoring sets: what each is worth, and which score together."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from kanhu_rules.cards import CardSet
from kanhu_rules.clauses import Ruling, chapter, ruled
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step

clause = chapter("douhu", scope="play")

_REWARDS = {"chuanshanjia": 3, "qiong": 4, "hu": 5, "jia": 6, "jiubao": 7, "fu": 8, "xiong": 9}


@dataclass(frozen=True)
class ScoringSet:
    """Three cards with a reward of their own."""

    name: str
    cards: CardSet
    points: int


@clause(*range(24, 31))
def set_reward(name: str, reading: Reading) -> int | None:
    """The reward of a named group, which makes it a scoring set; ``None`` if it only fights."""
    return reading.amount(f"reward.{name}", _REWARDS[name]) if name in _REWARDS else None


@clause(32, 33)
def sets_counted(held: tuple[ScoringSet, ...], reading: Reading) -> Ruling[tuple[ScoringSet, ...]]:
    """Which of the sets in a hand or a pile score: the richest choice that shares no card."""
    if _disjoint(held):
        return ruled(held)
    rule = reading["reuse"]
    choices = (c for count in range(len(held), -1, -1) for c in combinations(held, count))
    best = max(filter(_disjoint, choices), key=lambda choice: sum(s.points for s in choice))
    step = Step(f"douhu.reuse-{rule}", "douhu.33", "convention", "reuse")
    return ruled(held if rule == "allowed" else best, step)


def has_own_reward(scored: ScoringSet) -> bool:
    """Whether its reward is other than the one that Pan states."""
    return scored.points != _REWARDS.get(scored.name)


def _disjoint(choice: Sequence[ScoringSet]) -> bool:
    return not any(first.cards & second.cards for first, second in combinations(choice, 2))
