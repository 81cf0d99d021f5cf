"""When the solver's shortcuts hold.

Its bounds and canonical forms are read off the tables of plays and rewards, so they follow any
hypothesis that those tables express. They also lean on the edition's course of play, and are given
up where a hypothesis changes that.
"""

from kanhu_rules.douhu.rulebook import Rulebook
from kanhu_rules.douhu.rules import course, rewards, sets
from kanhu_rules.study.solving.ratings import ratings

_LEANED_ON = (
    *(course.must_follow, course.must_beat, course.discard_sizes, course.may_play),
    *(course.takes_trick, course.cards_kept, course.hand_ends),
    *(rewards.final_reward, sets.sets_counted),
)


def symmetries_hold(rules: Rulebook) -> bool:
    """Whether a position's value depends on no more than the tables show."""
    return not (rules.facts or any(clause.is_replaced(rules.reading) for clause in _LEANED_ON))


def bounds_hold(rules: Rulebook) -> bool:
    """Whether, besides, nobody can lose points."""
    if not symmetries_hold(rules):
        return False
    if not rules.reading.hypotheses:
        return True
    least = ratings(rules).least
    amounts = [*least.values(), *map(rules.beaten_points.__getitem__, least)]
    return min(amounts + [scored.points for scored in rules.sets.values()]) >= 0
