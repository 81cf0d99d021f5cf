"""Exact odds for all three games, in one form."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from kanhu_rules.chezhang.rules.laying import hand_size, splits
from kanhu_rules.errors import KanhuError
from kanhu_rules.games import for_game
from kanhu_rules.readings import Reading, require_reading
from kanhu_rules.study.counting.chezhang import Counts, Progress, chesan_odds, chewu_odds
from kanhu_rules.study.counting.douhu import Row, douhu_rows


@dataclass(frozen=True)
class Odds:
    """``count`` of ``total`` equally likely hands or deals show the thing named ``id``."""

    id: str
    count: int
    total: int

    @property
    def share(self) -> float:
        """The chance, from 0 to 1."""
        return self.count / self.total

    def to_json(self) -> dict[str, object]:
        """``id``, ``count`` and ``total``."""
        return dict(vars(self))


def odds(
    game: str,
    *,
    reading: Reading,
    players: int = 2,
    cards: int | None = None,
    further: bool = False,
    progress: Progress | None = None,
) -> tuple[Odds, ...]:
    """Count the hands that hold each named group, show each pattern, or make each count.

    In ``douhu`` a hand has 13 cards for two ``players`` and 9 for three. ``further`` adds
    ``any-set``, ``overlapping-sets``, ``bao`` and ``shun-3`` to ``shun-5`` (hands with at least
    one), ``set-dealt-out`` (camps that hold no card of a given set) and ``yaobao-meets-bo`` (whole
    deals). In ``chewu`` a hand has five ``cards``, or six in the old form, and counts for every
    pattern that some allowed layout shows; under ``arrangement=dealt`` each order counts apart.
    In ``chesan`` the ids are the best counts, ``"0"`` to ``"9"``. ``progress`` is called with the
    share done, which matters where a hypothesis makes the count long.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study import odds
    >>> odds("chesan", reading=Reading.named("edition"))[9]
    Odds(id='9', count=481, total=4060)
    """
    require_reading(reading)
    counters: dict[str, Callable[[], Iterable[Row]]] = {
        "douhu": lambda: douhu_rows(reading, players, further),
        "chewu": lambda: _rows(chewu_odds(reading, _chewu_size(reading, cards), progress)),
        "chesan": lambda: _rows(chesan_odds(reading)),
    }
    return tuple(Odds(*row) for row in for_game(game, counters)())


def _chewu_size(reading: Reading, cards: int | None) -> int:
    size = hand_size(reading) if cards is None else cards
    if size not in (5, 6) and not splits.is_replaced(reading):
        raise KanhuError(
            "study.bad-hand",
            "a hand of Draw Five has 5 cards, or 6 in the old form, not {cards}",
            cards=size,
        )
    return size


def _rows(counted: Counts) -> Iterable[Row]:
    return ((id, count, counted.total) for id, count in counted.counts.items())
