"""Tables of 扯五章 in bulk, and what the choice of a layout is worth."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from random import Random

from kanhu_rules.cards import Card, CardSet
from kanhu_rules.chezhang import Layout, five, layout
from kanhu_rules.chezhang.layouts import heuristic, lay_out, rearrangements
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.chezhang.rules.laying import may_arrange
from kanhu_rules.chezhang.settlement import settle_chewu
from kanhu_rules.cruxes import CRUXES
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.sampling import shuffled
from kanhu_rules.study.simulating.trials import Hand, Trial, numbered_deal

#: The scopes of the cruxes that arise only when one hand meets another.
_SETTLING = ("two-seats", "three-seats", "table")

_Faces = tuple[int, ...]


def competent_table(hands: Sequence[Hand], reading: Reading, luck: str = "") -> Trial:
    """The ``Play`` of competent players, but much sooner over many deals.

    The reading may have no hypotheses, and the patterns paid are not recorded.
    """
    table = settle_chewu(reading, [_laid_out(_arranger(reading), hand) for hand in hands])
    return Trial(table.balances, next_banker=table.next_banker)


# Many readings in turn meet the same hand.
@lru_cache(maxsize=256)
def _laid_out(arranger: "_Arranger", hand: Hand) -> Layout:
    return arranger.best(hand)


def gains_by_policy(reading: Reading, seed: int, number: int) -> dict[str, int]:
    """What one hand gains from a competent opponent's, in each way of choosing its layout.

    ``drawn`` leaves the cards as they came, and ``shuffled``, the control, lays them in any order.
    ``patterns`` takes any of the layouts whose patterns
    pay most, ``competent`` the one of those with the strongest markets, and ``seen`` the layout
    that gains most against the opponent's.
    """
    mine, theirs = numbered_deal("chewu", 2, seed, number, reading)
    layouts, opposed = five(mine, reading=reading).layouts, _arranger(reading).best(theirs)

    def gain(chosen: Layout) -> int:
        return settle_chewu(reading, [chosen, opposed]).balances[0]

    richest = [each for each in layouts if each.stake == layouts[0].stake]
    return {
        "drawn": gain(layout(mine, reading=reading)),
        "shuffled": gain(
            layout(shuffled(mine, Random(f"control {seed} {number}")), reading=reading)
        ),
        "patterns": gain(richest[int(Random(f"play {seed} {number}").random() * len(richest))]),
        "competent": gain(layouts[0]),
        "seen": max(map(gain, layouts)),
    }


class _Arranger:
    """Finds ``five(hand).best``, trying every order only once for each class of hands.

    Until a hand meets another, the suits of its numbered cards matter only if all are one.
    """

    def __init__(self, reading: Reading) -> None:
        self._rules = rules = rulebook(reading)
        self._face: Callable[[Card], int] = {
            c: c.numeral or -c.index - 1 for c in rules.pack
        }.__getitem__
        self._best_orders: dict[tuple[_Faces, bool], frozenset[_Faces]] = {}

    def best(self, hand: Hand) -> Layout:
        if not may_arrange(self._rules.reading):
            return self._laid(hand)
        cards = tuple(CardSet(hand))
        faces = tuple(map(self._face, cards))
        key = tuple(sorted(faces)), len({card.suit for card in cards}) == 1
        orders: Iterator[tuple[_Faces, Hand]]
        orders = zip(*(rearrangements(self._rules, each) for each in (faces, cards)), strict=True)
        if key not in self._best_orders:
            listed = list(orders)
            self._best_orders[key], orders = self._best_of(dict(listed)), iter(listed)
        best = self._best_orders[key]
        return self._laid(next(order for shown, order in orders if shown in best))

    def _best_of(self, orders: Mapping[_Faces, Hand]) -> frozenset[_Faces]:
        # The last two cards always count together, and another hand may give them swapped.
        unswapped = {(*faces[:3], *sorted(faces[3:])): order for faces, order in orders.items()}
        merits = {faces: heuristic(self._laid(order)) for faces, order in unswapped.items()}
        most = max(merits.values())
        best = [faces for faces, merit in merits.items() if merit == most]
        return frozenset([*best, *((*faces[:3], *faces[:2:-1]) for faces in best)])

    def _laid(self, order: Hand) -> Layout:
        return max(lay_out(self._rules, order), key=heuristic)


@cache
def _arranger(reading: Reading) -> _Arranger:
    """One arranger for all the readings that differ only in how a table is settled."""
    laying = Reading(
        {id: reading[id] for id, crux in CRUXES.items() if crux.scope not in _SETTLING}
    )
    shared = reading != laying and len(reading) == len(CRUXES)
    return _arranger(laying) if shared else _Arranger(reading)
