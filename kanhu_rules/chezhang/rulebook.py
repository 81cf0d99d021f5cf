"""A reading's clauses for the drawing games, as tables filled when an entry is first wanted."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from kanhu_rules.cards import HALF_CASH, MYRIAD_MYRIAD, Card, CardSet, CardsLike, parse_cards
from kanhu_rules.chezhang.rules import counting, drinking, laying, patterns, prices
from kanhu_rules.chezhang.rules.counting import Market
from kanhu_rules.chezhang.rules.laying import MIDDLE, Split
from kanhu_rules.chezhang.rules.patterns import Cards, Counts
from kanhu_rules.counts import Count
from kanhu_rules.errors import InvalidCardError
from kanhu_rules.games import for_game
from kanhu_rules.mappings import FrozenDict, LazyDict
from kanhu_rules.readings import Reading, require_reading

#: A card that its holder has bound to one value, with that value.
Held = tuple[Card, Count] | None

#: The clause that gives each game its cards.
PACKS = {"chewu": counting.pack, "chesan": drinking.pack}

#: The cards in which the two packs differ, each with the one that takes its place.
COUNTERPARTS = {HALF_CASH: MYRIAD_MYRIAD, MYRIAD_MYRIAD: HALF_CASH}

_ENTRIES_KEPT = 20_000

_HAND_CLAUSES = (
    *(patterns.hand_patterns, patterns.wuyi, patterns.wuhong),
    *(patterns.chunwu, patterns.dajiu),
)
_LAYOUT_CLAUSES = (
    *(patterns.layout_patterns, patterns.zhenjun, patterns.shaojun),
    *(patterns.shuanghe, patterns.duizi),
)


class Plan(NamedTuple):
    """What is left to choose once the cards lie in order."""

    split: Split
    #: The value to which the third card is bound, if the reading binds it.
    held: Count | None


class Rulebook:
    """The tables that both games consult under one reading."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        #: By the game.
        self.packs: dict[str, Cards] = LazyDict(lambda game: tuple(PACKS[game](reading)))
        self.values: dict[Card, tuple[Count, ...]] = LazyDict(
            lambda c: counting.card_values(c, reading)
        )
        self.hand_patterns: dict[CardSet, tuple[str, ...]] = LazyDict(
            lambda cards: patterns.hand_patterns(cards, reading), _ENTRIES_KEPT
        )
        #: By the number of cards and the third card.
        self.plans: dict[tuple[int, Card], tuple[Plan, ...]] = LazyDict(self._plans)
        #: By a market's cards in order, and any card that is held.
        self.markets: dict[tuple[Cards, Held], Market] = LazyDict(self._market, _ENTRIES_KEPT)
        #: Every number of points that some cards can count: by any card held, then by their mask.
        self.counts: dict[Held, dict[int, Counts]] = LazyDict(
            lambda held: LazyDict(partial(self._counts, held), _ENTRIES_KEPT)
        )
        self._totals: dict[tuple[int, Held], frozenset[Count]] = LazyDict(self._sums, _ENTRIES_KEPT)
        self._scores: dict[tuple[int, Held], tuple[Count, Count, bool, int, int]] = LazyDict(
            self._score, _ENTRIES_KEPT
        )
        self._points: dict[frozenset[Count], Counts] = LazyDict(
            lambda totals: frozenset(counting.points(total, reading) for total in totals)
        )
        self._best: dict[frozenset[Count], tuple[Count, Count, bool]] = LazyDict(self._best_count)

    @cached_property
    def pack(self) -> Cards:
        """The cards of 扯五章."""
        return self.packs["chewu"]

    @cached_property
    def counts_by_card(self) -> bool:
        """Whether a hypothesis may count two cards of the same values differently."""
        return counting.totals.is_replaced(self.reading)

    @cached_property
    def hands_by_card(self) -> bool:
        """Whether a hypothesis may find a pattern of the whole hand in any detail of its cards."""
        asked = (clause.is_replaced(self.reading, "cards") for clause in _HAND_CLAUSES)
        return self.counts_by_card or any(asked)

    @cached_property
    def layouts_by_card(self) -> bool:
        """The same of a pattern that depends on the layout."""
        asked = (c.is_replaced(self.reading, "cards", "markets") for c in _LAYOUT_CLAUSES)
        return self.counts_by_card or any(asked)

    @cached_property
    def minds_order(self) -> bool:
        """Whether a hypothesis may tell apart two orders that the edition's rules cannot."""
        priced = prices.additions.is_replaced(self.reading, "cards", "markets")
        return self.layouts_by_card or priced or laying.splits.is_replaced(self.reading)

    @cached_property
    def pairs_six(self) -> bool:
        """Whether six cards may be 雙合 or 對子, which look at places within a market."""
        return any(
            c.is_replaced(self.reading) for c in (patterns.layout_patterns, patterns.shuanghe)
        )

    def face(self, card: Card) -> Hashable:
        """What counting and the patterns of a layout can see in a card."""
        return card if self.layouts_by_card else patterns.face(card, self.reading)

    def totals(self, cards: Cards, held: Held = None) -> frozenset[Count]:
        """Every sum that the cards can make."""
        return self._totals[_key(mask_of(cards), held)]

    def flowers(self, cards: Cards) -> Cards:
        return counting.flowers_in(cards, self.reading)

    def read(self, cards: CardsLike, game: str = "chewu") -> Cards:
        """The cards named, in the order given, if the game's pack holds them all."""
        found, pack = parse_cards(cards), PACKS[game](self.reading)
        for card in found:
            if card not in pack:
                raise self._not_in_pack(card, game)
        return found

    def dealt_from(self, shuffle: CardsLike, game: str) -> Cards:
        """The cards of a shuffle, in which 萬萬 or 半文 stands for whichever the pack has."""
        cards, pack = parse_cards(shuffle), PACKS[game](self.reading)
        spare = {a: b for a, b in COUNTERPARTS.items() if a not in pack and b not in cards}
        return tuple(spare.get(card, card) for card in cards)

    def _not_in_pack(self, card: Card, game: str) -> InvalidCardError:
        reading = self.reading
        if counting.pack.is_replaced(reading) or PACKS[game].is_replaced(reading):
            return InvalidCardError(
                "not-in-own-pack", "{cards} is not in the pack of this hypothesis", cards=card
            )
        taken = f"pack={reading['pack']}"
        other = f"pack={'half-cash' if card is HALF_CASH else 'wanwan'}"
        if game == "chesan" and card is HALF_CASH:
            taken, other = f"chesan-pack=as-draw-five, {taken}", "chesan-pack=half-cash"
        elif game == "chesan" and reading["chesan-pack"] == "half-cash":
            also = f", {other}" * (reading["pack"] == "half-cash")
            taken, other = "chesan-pack=half-cash", f"chesan-pack=as-draw-five{also}"
        return InvalidCardError(
            "chezhang.not-in-pack",
            "{card} is not in the pack under {taken}; use {instead} in its place, or set {other}",
            card=card,
            taken=taken,
            instead=COUNTERPARTS[card],
            other=other,
        )

    def _plans(self, key: tuple[int, Card]) -> tuple[Plan, ...]:
        size, middle = key
        values = laying.middle_values(middle, self.reading) if size == 2 * MIDDLE + 1 else ()
        splits = laying.splits(size, self.reading)
        return tuple(Plan(split, value) for split in splits for value in values or (None,))

    def _sums(self, key: tuple[int, Held]) -> frozenset[Count]:
        cards, held = CardSet.from_mask(key[0]), key[1]
        values = {card: self.values[card] for card in cards}
        if held:
            values[held[0]] = (held[1],)
        return counting.totals(cards, FrozenDict(values), self.reading)

    def _counts(self, held: Held, mask: int) -> Counts:
        return self._points[self._totals[_key(mask, held)]]

    def _market(self, key: tuple[Cards, Held]) -> Market:
        cards, held = key
        return Market(cards, *self._scores[_key(mask_of(cards), held)])

    def _score(self, key: tuple[int, Held]) -> tuple[Count, Count, bool, int, int]:
        cards, (total, points, bust) = CardSet.from_mask(key[0]), self._best[self._totals[key]]
        flowers = len(counting.flowers_in(cards, self.reading))
        return total, points, bust, flowers, counting.market_stake(points, cards, self.reading)

    def _best_count(self, totals: frozenset[Count]) -> tuple[Count, Count, bool]:
        total = counting.best_total(totals, self.reading)
        return total, counting.points(total, self.reading), counting.is_bust(total, self.reading)

    def __reduce__(self) -> tuple[Callable[[Reading], "Rulebook"], tuple[Reading]]:
        return rulebook, (self.reading,)


def mask_of(cards: Cards) -> int:
    """One bit for each card, as in ``CardSet.mask``."""
    return sum([1 << card.index for card in cards])


def _key(mask: int, held: Held) -> tuple[int, Held]:
    return mask, held if held and mask >> held[0].index & 1 else None


def rulebook(reading: Reading) -> Rulebook:
    """The tables of a reading, made once."""
    require_reading(reading)
    if reading._shares_tables:
        return _shared(reading)
    return Rulebook(reading)


@lru_cache(maxsize=64)
def _shared(reading: Reading) -> Rulebook:
    return Rulebook(reading)


def pack(game: str = "chewu", *, reading: Reading) -> CardSet:
    """The thirty cards of ``chewu`` or ``chesan`` under this reading."""
    require_reading(reading)
    return for_game(game, PACKS)(reading)
