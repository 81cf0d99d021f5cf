"""Lists of moves that cost little to make, since most of their entries are never looked at."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import comb
from typing import Any

from kanhu_rules.cards import CardSet, CardsLike
from kanhu_rules.cards.parsing import is_cards
from kanhu_rules.douhu.dealing import PACK
from kanhu_rules.douhu.plays import in_pack
from kanhu_rules.files import fold

_PASSES = ("pass", "過", "过", "不出", "guo", "guò")

# Nearly every move is one of a hundred plays, so their card sets are used again.
_cards = lru_cache(maxsize=1024)(CardSet.from_mask)


def parse_move(move: CardsLike, pack: CardSet = PACK) -> CardSet:
    """The cards of a move. A pass, written ``pass`` or 過, has none."""
    return in_pack(_named(move), pack)


def _named(move: CardsLike) -> CardSet:
    is_pass = isinstance(move, str) and fold(move).strip().lower() in _PASSES
    return CardSet() if is_pass else CardSet(move)


class Choices(Sequence[int]):
    """Every way to take so many of the cards, then some other moves, as bit masks."""

    __slots__ = ("_cards", "_count", "_others", "_size")

    def __init__(self, cards: Sequence[int], size: int, others: Sequence[int]) -> None:
        self._cards, self._size, self._others = cards, size, others
        self._count = comb(len(cards), size)

    def __len__(self) -> int:
        return self._count + len(self._others)

    def __iter__(self) -> Iterator[int]:
        return chain(map(sum, combinations(self._cards, self._size)), self._others)

    def __contains__(self, move: Any) -> bool:
        is_choice = move.bit_count() == self._size and not move & ~sum(self._cards)
        return is_choice or move in self._others

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice) or not 0 <= index < self._count:
            return tuple(self)[index]
        move, wanted, later = 0, self._size, len(self._cards)
        for card in self._cards:
            later -= 1
            with_card = comb(later, wanted - 1)
            if index >= with_card:
                index -= with_card
                continue
            move, wanted = move | card, wanted - 1
            if not wanted:
                break
        return move


class Moves(Sequence[CardSet]):
    """Moves made into card sets only when looked at. A move is looked for in any form."""

    __slots__ = ("_masks",)

    def __init__(self, masks: Sequence[int]) -> None:
        self._masks = masks

    def __len__(self) -> int:
        return len(self._masks)

    def __iter__(self) -> Iterator[CardSet]:
        return map(_cards, self._masks)

    def __getitem__(self, index: Any) -> Any:
        found = self._masks[index]
        return _cards(found) if type(found) is int else Moves(found)

    def __contains__(self, move: object) -> bool:
        return is_cards(move) and _named(move).mask in self._masks

    def index(self, move: Any, start: int = 0, stop: int | None = None) -> int:
        cards = _named(move)
        return list(self).index(cards, start, len(self) if stop is None else stop)

    def count(self, move: Any) -> int:
        return int(move in self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Moves | list | tuple):
            return NotImplemented
        return tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Moves, (tuple(self._masks),)

    def __repr__(self) -> str:
        return repr(list(self))
