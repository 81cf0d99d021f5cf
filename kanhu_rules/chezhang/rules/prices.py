"""The clauses of what each pattern pays, and of which are paid together."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from kanhu_rules.cards import MYRIAD_MYRIAD, Card
from kanhu_rules.chezhang.rules.citations import PATTERN_PASSAGES, step
from kanhu_rules.chezhang.rules.counting import flowers_in, pack, plain_value, stake
from kanhu_rules.chezhang.rules.laying import MIDDLE
from kanhu_rules.chezhang.rules.patterns import Cards, Counts, is_red
from kanhu_rules.clauses import Ruling, chapter
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step

clause = chapter("chewu", scope="five")

_PRICES = {
    "wuyi": 50,
    "wuhong": 40,
    "wuhong-eight": 30,
    "chunwu": 20,
    "dajiu": 15,
    "zhenjun": 9,
    "shuanghe": 6,
    "duizi": 2,
}
PROPOSED_PRICES = {"wuhong": 20, "wuhong-eight": 15, "chunwu": 10, "dajiu": 9}
_SHAOJUN_PRICES = {"pan": 6, "yanzhou": 4, "xie": 9}
_HALVED = ("wuhong", "wuhong-eight", "chunwu")  # chewu.14, chewu.17


@dataclass(frozen=True, slots=True)
class Prize:
    """A pattern that a layout is paid for."""

    #: One of :data:`PATTERNS`, or one that a hypothesis adds.
    pattern: str
    #: Its bare price.
    price: int
    #: Its price with all additions.
    stake: int
    _grade: str = field(repr=False)


@clause(12, 13, 14, 15, 17, 18, 19, 20, 22, 24, 25, few_cases=True)
def price(pattern: str, reading: Reading) -> int | None:
    """The bare price of a pattern; ``None`` if it is not paid. ``wuhong-eight`` has its own."""
    if pattern == "shaojun":
        stated = _SHAOJUN_PRICES[reading["shaojun-stake"]]
    elif pattern in PROPOSED_PRICES and reading["stakes"] == "proposed":
        stated = PROPOSED_PRICES[pattern]
    elif pattern in _PRICES:
        stated = _PRICES[pattern]
    else:
        return None
    return reading.amount(f"stake.{pattern}", stated)


@clause(12, 10)
def flower_addition(card: Card, reading: Reading) -> int:
    """What one flower adds to a pattern's price."""
    supreme = card is MYRIAD_MYRIAD and reading["wanwan-addition"] == "two"
    return stake("flower", reading) + (stake("wanwan", reading) if supreme else 0)


@clause(12, 13, 20, 23, 24, 26, pays=True)
def additions(
    pattern: str, cards: Cards, markets: tuple[Cards, ...], front: Counts, reading: Reading
) -> Ruling[int]:
    """All that is added to a pattern's price in this layout. A new pattern gains by each flower."""
    match pattern:
        case "zhenjun":
            steps = tuple(_zhenjun(cards, markets, reading))
        case "shaojun":
            steps = tuple(_shaojun(cards, front, reading))
        case "shuanghe":
            steps = tuple(_shuanghe(cards, reading))
        case "duizi":
            steps = tuple(_duizi(cards, reading))
        case _:
            steps = tuple(_whole_hand(pattern, cards, reading))
    return Ruling(sum(each.points for each in steps), steps)


@clause(16, 25, allows=lambda paid, prizes, **_: len(paid) == len(set(paid) & set(prizes)))
def paid_together(prizes: tuple[Prize, ...], reading: Reading) -> tuple[Prize, ...]:
    """Which of a layout's prizes are paid: the dearest, but for the exceptions that Pan names."""
    if len(prizes) < 2 or reading["stacking"] == "all":
        return prizes
    pair = [prize for prize in prizes if prize.pattern == "duizi"]  # chewu.25
    choices = [[prize] for prize in prizes if prize not in pair]
    if any(prize.pattern == "chunwu" for prize in prizes):  # chewu.16
        choices.insert(0, [p for p in prizes if p.pattern in ("chunwu", "zhenjun", "shuanghe")])
    return (*max(choices, key=lambda choice: sum(prize.stake for prize in choice)), *pair)


def _added(reason: str, amount: int, cards: Cards) -> Step:
    return step(f"add.{reason}", cards=cards, amount=abs(amount), points=amount)


def _for_flower(reason: str, flower: Card, pattern: str, reading: Reading, times: int = 1) -> Step:
    amount, readers = flower_addition.rule(flower, reading)
    supreme = flower is MYRIAD_MYRIAD
    told = _added("wanwan" if supreme and reason == "flower" else reason, times * amount, (flower,))
    if readers:
        return replace(told, basis="reader", crux=None)
    if stake("flower", reading) != 1 or (supreme and stake("wanwan", reading) != 1):
        return replace(told, basis="contrary")
    if supreme and reason in ("middle", "outer"):
        return replace(told, basis="inferred", crux="wanwan-addition")
    if supreme or reason != "flower":
        return told
    crux = "wuhong-flowers" if pattern == "wuhong" else told.crux
    return replace(told, passage=PATTERN_PASSAGES.get(pattern, told.passage), crux=crux)


def _whole_hand(pattern: str, cards: Cards, reading: Reading) -> Iterator[Step]:
    flowers = tuple(sorted(flowers_in(cards, reading), key=lambda f: (f is MYRIAD_MYRIAD, f.index)))
    if not flowers:
        return
    if pattern == "wuhong" and reading["wuhong-flowers"] == "eights-only":
        yield _added("flat", 0, flowers)
        return
    # It looks through the whole pack, so a reading that keeps its answers is given the chance.
    needed = reading._evaluate(_needed, pattern)
    if needed and reading["flower-addition"] == "spare-flowers":
        yield replace(_added("needed", 0, flowers[:needed]), passage=PATTERN_PASSAGES[pattern])
        flowers = flowers[needed:]
    steps = [_for_flower("flower", flower, pattern, reading) for flower in flowers]
    yield from steps
    halves = steps and pattern in _HALVED and reading["stakes"] == "proposed"
    if halves and reading["halved-addition"] == "halved":
        whole = sum(each.points for each in steps)
        yield _added("halved", whole // 2 - whole, flowers)


def _needed(pattern: str, reading: Reading) -> int:
    """How many flowers the pattern must hold, for want of enough plain cards in the pack."""
    if pattern not in ("wuyi", "wuhong"):
        return 0
    cards = [card for card in pack(reading) if pattern == "wuyi" or is_red(card, reading)]
    plain = sum(plain_value(card, reading) == (1 if pattern == "wuyi" else 9) for card in cards)
    return max(0, 5 - plain)


def _zhenjun(cards: Cards, markets: tuple[Cards, ...], reading: Reading) -> Iterator[Step]:
    for flower in flowers_in(cards, reading):
        yield _for_flower("flower", flower, "zhenjun", reading)
        shared = sum(flower in market for market in markets) > 1
        if shared and reading["zhenjun-flower"] == "twice":
            yield _for_flower("again", flower, "zhenjun", reading)


def _shaojun(cards: Cards, front: Counts, reading: Reading) -> Iterator[Step]:
    rider, double_flower = reading["shaojun-rider"], 2 * stake("flower", reading)  # chewu.23
    if flowers := flowers_in(cards, reading):
        yield _added("none", 0, flowers)
    nines = tuple(card for card in cards if card.numeral == 9)
    if rider == "nine-cards" and len(nines) >= 2:
        yield _added("rider", double_flower, nines)
    if rider == "nine-totals" and 9 in front:
        yield _added("rider", double_flower, cards[:3])


def _shuanghe(cards: Cards, reading: Reading) -> list[Step]:
    steps = [
        _for_flower("middle", flower, "shuanghe", reading, times=2)
        if flower is cards[MIDDLE]
        else _for_flower("outer", flower, "shuanghe", reading)
        for flower in flowers_in(cards, reading)
    ]
    if len(steps) < 2:
        return steps
    # Pan prices one flower only.
    steps = [replace(s, basis="inferred") if s.basis == "stated" else s for s in steps]
    best = max(steps, key=lambda each: each.points)
    return [best] if reading["shuanghe-flowers"] == "best-only" else steps


def _duizi(cards: Cards, reading: Reading) -> Iterator[Step]:
    paired = flowers_in(cards[:MIDDLE] + cards[MIDDLE + 1 :], reading)
    if paired and reading["pair-extra"] == "one-more":  # chewu.26
        yield _added("flower-pair", 1, paired)
