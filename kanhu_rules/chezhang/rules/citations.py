"""What each step rests on. The steps' wording is in ``texts/wording/chezhang.toml``."""

from kanhu_rules.steps import Basis, Step

PATTERN_PASSAGES = {
    "wuyi": "chewu.12",
    "wuhong": "chewu.13",
    "wuhong-eight": "chewu.13",
    "chunwu": "chewu.15",
    "dajiu": "chewu.18",
    "zhenjun": "chewu.20",
    "shaojun": "chewu.21",
    "shuanghe": "chewu.24",
    "duizi": "chewu.25",
}

#: Where a lower stake is proposed.
PROPOSALS = {"wuhong": "chewu.14", "chunwu": "chewu.17", "dajiu": "chewu.19"}

#: Each step's passage, basis and crux.
SOURCES: dict[str, tuple[str, Basis, str | None]] = {
    # The layout
    "form.undrawn": ("chewu.4", "inferred", "six-cards"),
    "form.six": ("chewu.4", "stated", "six-cards"),
    "form.shared": ("chewu.5", "inferred", "third-card"),
    "form.either-side": ("chewu.5", "inferred", "third-card"),
    "old-patterns": ("chewu.5", "convention", "six-cards"),
    "arrangement.free": ("chewu.5", "inferred", "arrangement"),
    "arrangement.dealt": ("chewu.4", "inferred", "arrangement"),
    "elsewhere": ("chewu.5", "inferred", "arrangement"),
    "held": ("chewu.5", "convention", "shared-flower"),
    "lays": ("chewu.4", "stated", None),
    # Counting
    "three": ("chewu.6", "inferred", "chesan-ranking"),
    "market": ("chewu.6", "stated", None),
    "flower-value": ("chewu.11", "stated", "flower"),
    "flowers-value": ("chewu.11", "inferred", "two-flowers"),
    "half-cash.one": ("chewu.9", "inferred", "half-cash-value"),
    "half-cash.zero": ("chewu.9", "inferred", "half-cash-value"),
    "half-cash.flower": ("chewu.9", "inferred", "half-cash-value"),
    "total-10.bust": ("chewu.6", "stated", None),
    "total-20.bust": ("chewu.6", "inferred", "twenty"),
    "total-20.no-points": ("chewu.6", "inferred", "twenty"),
    "total-0.bust": ("chewu.6", "convention", "lone-zero"),
    "total-0.no-points": ("chewu.6", "convention", "lone-zero"),
    # What beats what
    "by.points": ("chewu.8", "stated", None),
    "by.bust": ("chewu.6", "stated", None),
    "by.flower": ("chewu.8", "stated", None),
    "by.more-flowers": ("chewu.8", "inferred", "flower-rank"),
    "by.wanwan": ("chewu.10", "inferred", "wanwan-rank"),
    "by.suit-first": ("chewu.8", "inferred", "size"),
    "by.rank-first": ("chewu.8", "inferred", "size"),
    "by.total": ("chewu.8", "inferred", "size"),
    "by.price": ("chewu.27", "convention", "netting"),
    "by.level": ("chewu.8", "convention", "ties"),
    "by.banker": ("chewu.8", "convention", "ties"),
    "by.reader": ("chewu.8", "reader", None),
    "both-bust": ("chewu.6", "convention", "bust-ties"),
    # The patterns
    "pattern.wuyi": ("chewu.12", "stated", None),
    "pattern.wuhong": ("chewu.13", "stated", None),
    "pattern.wuhong-eight": ("chewu.13", "stated", None),
    "pattern.chunwu": ("chewu.15", "stated", None),
    "pattern.dajiu": ("chewu.18", "stated", "dajiu-flowers"),
    "pattern.zhenjun": ("chewu.20", "stated", None),
    "pattern.three-threes": ("chewu.21", "inferred", "shaojun-cards"),
    "pattern.three-markets": ("chewu.21", "inferred", "shaojun-cards"),
    "pattern.shuanghe": ("chewu.24", "stated", None),
    "pattern.duizi": ("chewu.25", "stated", "flower-pairs"),
    "pattern.reader": ("chewu.12", "reader", None),
    "price.pan": ("chewu.22", "stated", "shaojun-stake"),
    "price.yanzhou": ("chewu.22", "stated", "shaojun-stake"),
    "price.xie": ("chewu.22", "stated", "shaojun-stake"),
    "add.flower": ("chewu.12", "inferred", "flower-addition"),
    "add.needed": ("chewu.12", "inferred", "flower-addition"),
    "add.wanwan": ("chewu.10", "inferred", "wanwan-addition"),
    "add.flat": ("chewu.13", "inferred", "wuhong-flowers"),
    "add.halved": ("chewu.14", "convention", "halved-addition"),
    "add.again": ("chewu.20", "inferred", "zhenjun-flower"),
    "add.none": ("chewu.21", "convention", None),
    "add.rider": ("chewu.23", "inferred", "shaojun-rider"),
    "add.middle": ("chewu.24", "stated", "shuanghe-flowers"),
    "add.outer": ("chewu.24", "stated", "shuanghe-flowers"),
    "add.flower-pair": ("chewu.26", "inferred", "pair-extra"),
    "unpaid": ("chewu.16", "inferred", "stacking"),
    # Settling 扯五章
    "opponents.banker": ("chewu.2", "inferred", "opponents"),
    "opponents.everyone": ("chewu.2", "convention", "opponents"),
    "duel": ("chewu.2", "inferred", "opponents"),
    "shows": ("chewu.27", "stated", None),
    "annulled": ("chewu.27", "inferred", "netting"),
    "netted": ("chewu.27", "inferred", "netting"),
    "markets.replaces": ("chewu.20", "convention", "pattern-markets"),
    "markets.adds": ("chewu.20", "convention", "pattern-markets"),
    "owes": ("chewu.27", "convention", None),
    "quits": ("chewu.27", "convention", None),
    "bank.passes": ("chewu.2", "convention", "opponents"),
    # Settling 扯三張
    "round": ("chesan.3", "stated", None),
    "holds": ("chewu.6", "inferred", "chesan-ranking"),
    "borrowed.full": ("chewu.11", "inferred", "chesan-ranking"),
    "borrowed.flowers": ("chewu.11", "inferred", "chesan-ranking"),
    "borrowed.points": ("chewu.11", "inferred", "chesan-ranking"),
    "chesan.level": ("chesan.3", "convention", "chesan-ties"),
    "chesan.banker": ("chesan.3", "convention", "chesan-ties"),
    "drinks.one": ("chesan.3", "stated", "cups"),
    "drinks.by-stake": ("chesan.3", "inferred", "cups"),
    "drinks.reader": ("chesan.3", "reader", None),
    "drinks.tie": ("chesan.3", "convention", "chesan-ties"),
    "drinks.each-loss": ("chesan.3", "convention", "banker-cups"),
    "drinks.once": ("chesan.3", "convention", "banker-cups"),
    "bank.sweep": ("chesan.5", "stated", None),
    "bank.sweep-again": ("chesan.5", "inferred", "sweep"),
    "bank.spent": ("chesan.5", "inferred", "sweep"),
    "bank.next-seat": ("chesan.5", "convention", "next-banker"),
    "bank.best-hand": ("chesan.5", "convention", "next-banker"),
}


def step(key: str, /, **values: object) -> Step:
    """The step with this key, resting on its source."""
    return Step(f"chezhang.{key}", *SOURCES[key], values)
