"""The clauses of counting, which both drawing games use: the cards, the flowers and a market."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product

from kanhu_rules.cards import HALF_CASH, MYRIAD_MYRIAD, Card, CardSet
from kanhu_rules.clauses import chapter
from kanhu_rules.counts import Count, as_json, exact
from kanhu_rules.games import GAMES
from kanhu_rules.readings import Reading

clause = chapter("chewu", scope="three")

#: What a market pays for nine, for eight and for less; what a flower adds, and 萬萬 beyond that.
MARKET_STAKES = {"nine": 3, "eight": 2, "low": 1, "flower": 1, "wanwan": 1}

FLOWER_VALUES = {"either": (0, 1), "one": (1,), "zero": (0,)}

_PACK, OLDER_PACK = GAMES["chewu"].pack, GAMES["chesan"].pack


@dataclass(frozen=True, slots=True)
class Market:
    """One to three cards counted together, with their flowers at the best value allowed."""

    cards: tuple[Card, ...]
    #: The sum of the cards.
    total: Count
    #: The units of that sum.
    points: Count
    #: Whether it is a bust (撞), the lowest count.
    bust: bool
    #: How many of the cards are flowers.
    flowers: int
    #: What it collects if it wins.
    stake: int

    def to_json(self) -> dict[str, object]:
        """The market as plain data."""
        return {
            "cards": [card.name for card in self.cards],
            "points": as_json(self.points),
            "bust": self.bust,
            "flowers": self.flowers,
            "stake": self.stake,
        }


def _is_not_empty(answer: object, **_: object) -> bool:
    return bool(answer)


@clause(3, 10, allows=_is_not_empty)
def pack(reading: Reading) -> CardSet:
    """The cards of 扯五章: the three suits, with 千萬, 空文, and 萬萬 or 半文."""
    return _PACK if reading["pack"] == "wanwan" else OLDER_PACK


@clause(11, 10, few_cases=True)
def is_flower(card: Card, reading: Reading) -> bool:
    """Whether a card is a flower."""
    return reading["half-cash-value"] == "flower" if card is HALF_CASH else not card.numeral


@clause(11, 9, 28, allows=_is_not_empty, few_cases=True)
def card_values(card: Card, reading: Reading) -> tuple[Count, ...]:
    """The values that a card may count for."""
    if is_flower(card, reading):
        return FLOWER_VALUES[reading["flower"]]
    if card is HALF_CASH:
        return (1 if reading["half-cash-value"] == "one" else 0,)
    return (card.numeral or 0,)


@clause(6, 11, 28, allows=_is_not_empty)
def totals(
    cards: CardSet, values: Mapping[Card, tuple[Count, ...]], reading: Reading
) -> frozenset[Count]:
    """Every sum that some cards can make, given the ``values`` open to each."""
    choices = list(product(*values.values()))
    flowers = [at for at, card in enumerate(values) if choices[1:] and is_flower(card, reading)]
    if len(flowers) > 1 and reading["two-flowers"] == "alike":
        choices = [each for each in choices if len({each[at] for at in flowers}) == 1] or choices
    return frozenset(map(exact, map(sum, choices)))


@clause(6, allows=lambda points, **_: points >= 0, few_cases=True)
def points(total: Count, reading: Reading) -> Count:
    """What a sum counts: its units."""
    return total % 10


@clause(6, 11, few_cases=True)
def is_bust(total: Count, reading: Reading) -> bool:
    """Whether a sum is 撞, which ranks below any other of the same count."""
    if total == 0:
        return reading["lone-zero"] == "bust"
    return total == 10 or (total == 20 and reading["twenty"] == "bust")


@clause(11, 6, allows=lambda total, totals, **_: total in totals)
def best_total(totals: frozenset[Count], reading: Reading) -> Count:
    """The sum that is taken, of those that a market can make."""
    most = max(points(total, reading) for total in totals)
    level = [total for total in totals if points(total, reading) == most]
    return max(level, key=lambda total: (len(level) == 1 or not is_bust(total, reading), total))


@clause(7, 10, scope="five")
def market_stake(points: Count, cards: CardSet, reading: Reading) -> int:
    """What a market collects if it wins. A fraction of a point earns nothing."""
    if points < 8:
        return stake("low", reading)
    flowers = sum(is_flower(card, reading) for card in cards)
    amount = stake("eight" if points < 9 else "nine", reading) + flowers * stake("flower", reading)
    unpriced = points < 9 and flowers == 2
    if MYRIAD_MYRIAD in cards and not (unpriced and reading["wanwan-eight"] == "four"):
        amount += stake("wanwan", reading)
    return amount


def stake(name: str, reading: Reading) -> int:
    """One of :data:`MARKET_STAKES`, unless the reading has a figure of its own."""
    return reading.amount(f"stake.{name}", MARKET_STAKES[name])


def flowers_in(cards: Iterable[Card], reading: Reading) -> tuple[Card, ...]:
    """The flowers among the cards."""
    return tuple([card for card in cards if is_flower(card, reading)])


def plain_value(card: Card, reading: Reading) -> Count | None:
    """The one value of a card that is no flower."""
    if is_flower(card, reading):
        return None
    first, *others = card_values(card, reading)
    return None if others else first
