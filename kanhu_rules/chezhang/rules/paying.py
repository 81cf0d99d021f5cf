"""The clauses of settling a table of 扯五章. Seat 0 is the banker."""

from itertools import combinations

from kanhu_rules.clauses import chapter
from kanhu_rules.readings import Reading

clause = chapter("chewu", scope="table")

_NAMED = ("wuyi", "wuhong", "chunwu", "dajiu", "duizi")


def _are_seated(pairs: tuple[tuple[int, int], ...], players: int, **_: object) -> bool:
    return all(len(set(pair) & set(range(players))) == 2 for pair in pairs)


@clause(2, 27, allows=_are_seated)
def pairings(players: int, reading: Reading) -> tuple[tuple[int, int], ...]:
    """The pairs of seats that settle with each other."""
    pairs = combinations(range(players), 2)
    return tuple(pair for pair in pairs if 0 in pair or reading["opponents"] == "everyone")


@clause(27)
def is_netted(pattern: str, reading: Reading) -> bool:
    """Whether a pattern is paid whatever the opponent holds, or can be annulled by a higher."""
    rule = reading["netting"]
    return (
        pattern == "duizi" if rule == "pair-only" else (pattern in _NAMED) != (rule == "inverted")
    )


@clause(20, 7)
def plays_markets(patterns_shown: bool, reading: Reading) -> bool:
    """Whether two opponents compare their markets, given whether either is paid for a pattern."""
    return not patterns_shown or reading["pattern-markets"] == "adds"


@clause(8, 7, allows=lambda seat, seats, **_: seat in (*seats, None))
def tie_winner(seats: tuple[int, int], reading: Reading) -> int | None:
    """Which of two seats wins when their markets or patterns are level; ``None`` for neither."""
    favoured = 0 in seats and reading["ties"] == "banker" and reading["opponents"] == "banker"
    return 0 if favoured else None


@clause(27, 7)
def payment(
    seats: tuple[int, int], gains: tuple[int, int], markets_won: tuple[int, int], reading: Reading
) -> int:
    """What the second of two opponents pays the first, given the stakes that each has gained."""
    return gains[0] - gains[1]


@clause(2, allows=lambda seat, balances, **_: seat is None or 0 <= seat < len(balances))
def next_banker(balances: tuple[int, ...], reading: Reading) -> int | None:
    """The seat that banks next, given what each has gained; ``None`` if there is no banker."""
    return 1 if reading["opponents"] == "banker" else None
