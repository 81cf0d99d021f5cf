"""Which backend answers a question: plain Python, or the compiled core. Both give the same answer.

Nothing here imports Numba, so a small question pays nothing for its being installed.
"""

from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from math import comb
from warnings import warn

from kanhu_rules.cards import CARDS
from kanhu_rules.douhu.rulebook import Replies, Rulebook, singles
from kanhu_rules.douhu.rules.course import raid
from kanhu_rules.douhu.state import State
from kanhu_rules.errors import KanhuError
from kanhu_rules.study.solving.play_tables import raiders, winnings

# The room that the compiled core's records have.
MOST_SEATS, MOST_PLAYS, MOST_SETS, MOST_MOVES = 3, 192, 10, 4608
POINT_BITS = 16
MOST_POINTS = (1 << POINT_BITS - 2) - 1
_MOST_DISCARD_SIZES = 10

#: By the number of players, the cards in all hands from which plain search takes longer than
#: loading the compiled core.
_LARGE = {2: 22, 3: 18}


def is_large(state: State) -> bool:
    """Whether one search from this state repays loading the compiled core."""
    cards = sum(state.hands).bit_count()
    return cards >= _LARGE.get(len(state.hands), 0)


@cache
def has_numba() -> bool:
    """Whether the extra ``fast`` is installed and works. If it is there, this imports it."""
    if find_spec("numba") is None:
        return False
    try:
        import_module("kanhu_rules.study.compiled.jit")
    except (ImportError, OSError) as error:
        warn(f"Numba cannot be used, so hands are solved in plain Python: {error}", stacklevel=2)
        return False
    return True


def can_compile(rules: Rulebook, state: State) -> bool:
    """Whether the compiled core is there, and can play on from this state."""
    # A reading that records which cruxes it is asked about must not be asked about all.
    return rules.reading._shares_tables and has_numba() and is_expressible(rules, state)


def is_expressible(rules: Rulebook, state: State) -> bool:
    """Whether the tables say all that the rules do from this state on, and fit the records."""
    if rules.facts or rules.restricts or len(state.hands) > MOST_SEATS:
        return False
    longest, raids = _longest_hand(rules, len(state.hands))
    held = max(map(int.bit_count, state.hands))
    return held + min(raids, state.aside.bit_count()) <= longest


def contests(rules: Rulebook, players: int) -> dict[tuple[int, int], Replies]:
    """Each lead and best play that someone may have to answer, with the replies."""
    found = {(lead, lead): rules.replies_to(lead, lead) for lead in rules.leads}
    waiting = list(found) if players > 2 or rules.goes_round else []
    for lead, best in waiting:
        for captor in found[lead, best].captors:
            if (lead, captor) not in found and not captor & (lead | best):
                found[lead, captor] = rules.replies_to(lead, captor)
                waiting.append((lead, captor))
    return found


def piles(rules: Rulebook) -> list[int]:
    """The cards of each choice of the sets that may be gathered, with a bit for each set."""
    found = [0]
    for scored in rules.sets.values() if rules.kept != "none" else ():
        found += [cards | scored.cards.mask for cards in found]
    return found


@lru_cache(maxsize=256)
def _longest_hand(rules: Rulebook, players: int) -> tuple[int, int]:
    """The most cards that a hand may have, 0 if the tables will not do; and the plays that raid."""
    try:
        if not _fits(rules, players):
            return 0, 0
        sizes = {rules.discards[lead, circled] for lead in rules.leads for circled in (False, True)}
    except KanhuError:
        # A hypothesis fails on some case. Plain search will say so if it meets that case.
        return 0, 0

    def has_room(cards: int) -> bool:
        discards = max(sum(comb(cards, min(size, cards)) for size in each) for each in sizes)
        return discards + MOST_PLAYS <= MOST_MOVES

    if max(map(len, sizes)) > _MOST_DISCARD_SIZES:
        return 0, 0
    return max(filter(has_room, range(len(CARDS) + 1))), len(raiders(rules))


def _fits(rules: Rulebook, players: int) -> bool:
    cards = singles(rules.cards.mask)
    if (
        len(rules.plays) - len(cards) > MOST_PLAYS - len(CARDS)
        or (rules.kept != "none" and len(rules.sets) > MOST_SETS)
        or (raiders(rules) and raid.is_replaced(rules.reading))
        # Only the plain path can say who has been left without a lead.
        or not rules.leads.issuperset(cards)
    ):
        return False
    # These fill the rest of the tables, so that any fault in a hypothesis is met here.
    rules.turns[players], contests(rules, players), [rules.beaters[play] for play in rules.plays]
    dearest = max(
        abs(p) for m in rules.plays for p in (*winnings(rules, m), rules.beaten_points[m])
    )
    final = max(abs(rules.final_points[pile]) for pile in piles(rules))
    sets = sum(abs(scored.points) for scored in rules.sets.values())
    return len(CARDS) * dearest + players * final + sets < MOST_POINTS
