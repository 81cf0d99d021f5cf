"""The two drawing games, Draw Five (``chewu``) and Draw Three (``chesan``).

:func:`three` and :func:`five` say what one hand is worth, :func:`settle` settles a table, and
:func:`combinations` generates Pan's table of nines. Results are immutable, and each explains itself
in ``steps`` when asked.
"""

from kanhu_rules.chezhang.layouts import Layout
from kanhu_rules.chezhang.queries import (
    Five,
    Three,
    beats,
    combinations,
    five,
    layout,
    market,
    three,
)
from kanhu_rules.chezhang.rulebook import pack
from kanhu_rules.chezhang.rules.counting import Market
from kanhu_rules.chezhang.rules.patterns import PATTERNS
from kanhu_rules.chezhang.rules.prices import Prize
from kanhu_rules.chezhang.settlement import Payment, Round, Settlement, settle

__all__ = [
    "PATTERNS",
    "Five",
    "Layout",
    "Market",
    "Payment",
    "Prize",
    "Round",
    "Settlement",
    "Three",
    "beats",
    "combinations",
    "five",
    "layout",
    "market",
    "pack",
    "settle",
    "three",
]
