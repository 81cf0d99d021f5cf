"""The clauses of 扯三張. It counts its cards by those of 扯五章. Seat 0 is the banker."""

from kanhu_rules.cards import CardSet
from kanhu_rules.chezhang.rules import counting, ranking
from kanhu_rules.chezhang.rules.citations import step
from kanhu_rules.chezhang.rules.counting import Market
from kanhu_rules.chezhang.rules.laying import LARGEST_HAND
from kanhu_rules.clauses import Ruling, chapter, ruled
from kanhu_rules.readings import Reading

clause = chapter("chesan", scope="two-seats")

#: The grounds in a market's ranking that each option of ``chesan-ranking`` leaves out.
_SIZE = ("suit-first", "rank-first", "total")
_LEFT_OUT = {"flowers": _SIZE, "points": (*_SIZE, "flower", "more-flowers", "wanwan")}


@clause(2, "chewu.10", scope="three", allows=lambda cards, **_: cards)
def pack(reading: Reading) -> CardSet:
    """The cards of 扯三張. A hypothesis that changes the pack of 扯五章 changes this one too."""
    if counting.pack.is_replaced(reading) or reading["chesan-pack"] == "as-draw-five":
        return counting.pack(reading)
    return counting.OLDER_PACK


@clause(3, scope="three", allows=lambda size, **_: 1 <= size <= LARGEST_HAND)
def hand_size(reading: Reading) -> int:
    """How many cards each player draws, from 1 to 7."""
    return 3


@clause(3, "chewu.8", "chewu.11")
def beats(hand: Market, other: Market, reading: Reading) -> Ruling[bool]:
    """Whether one hand is higher than another. They rank as markets do."""
    as_markets = ranking.beats.rule(hand, other, reading)
    for ground in (each.key.rpartition(".")[2] for each in as_markets.steps):
        if ground in _LEFT_OUT["points"] and ground in _LEFT_OUT.get(reading["chesan-ranking"], ()):
            return ruled(False)
    return as_markets


@clause(3, allows=lambda winner, seat, **_: winner in (0, seat, None))
def tie_winner(seat: int, reading: Reading) -> int | None:
    """Who wins when the banker and this seat are level: 0, the seat, or ``None`` for neither."""
    return 0 if reading["chesan-ties"] == "banker-wins" else None


@clause(3, "chewu.7", allows=lambda cups, **_: cups >= 0)
def cups(winner: Market, loser: Market, reading: Reading) -> int:
    """How many cups the loser drinks."""
    return 1 if reading["cups"] == "one" else winner.stake


@clause(3, allows=lambda cups, **_: cups >= 0)
def tie_cups(reading: Reading) -> int:
    """How many cups each of the two drinks when neither wins."""
    return 1 if reading["chesan-ties"] == "both-drink" else 0


@clause(3, allows=lambda cups, owed, **_: len(cups) == len(owed) and min(cups) >= 0)
def banker_cups(owed: tuple[int, ...], reading: Reading) -> tuple[int, ...]:
    """What the banker drinks for each opponent, given what is ``owed`` for each."""
    if sum(map(bool, owed)) < 2 or reading["banker-cups"] == "each-loss":
        return owed
    heaviest = owed.index(max(owed))
    return tuple(cups if place == heaviest else 0 for place, cups in enumerate(owed))


@clause(5, 3, allows=lambda seat, hands, **_: 0 <= seat < len(hands))
def next_banker(
    hands: tuple[Market, ...], winners: tuple[int | None, ...], again: bool, reading: Reading
) -> Ruling[int]:
    """The seat that banks next.

    ``winners`` has the winning seat against each opponent, and ``again`` says that the banker
    already holds the bank for having beaten everyone.
    """
    swept = all(winner == 0 for winner in winners)
    if swept and not (again and reading["sweep"] == "once"):
        return ruled(0, step("bank.sweep-again" if again else "bank.sweep"))
    heir, rule = 1, reading["next-banker"]
    for seat in range(2, len(hands) if rule == "best-hand" else 0):
        heir = seat if beats(hands[seat], hands[heir], reading) else heir
    return ruled(heir, step("bank.spent" if swept else f"bank.{rule}"))
