"""The rules of Pan Zhiheng's three card games, under any reading of his text.

The games are in :mod:`kanhu_rules.douhu` and :mod:`kanhu_rules.chezhang`, and the tools for
comparing readings in :mod:`kanhu_rules.study`. Only the standard library is needed.
"""

from kanhu_rules.cards import Card, CardSet, Suit, parse_cards
from kanhu_rules.clauses import Clause
from kanhu_rules.cruxes import CRUXES, Crux
from kanhu_rules.errors import (
    HypothesisError,
    IllegalPlayError,
    InvalidCardError,
    InvalidFileError,
    KanhuError,
    ReadingError,
)
from kanhu_rules.hypotheses import CLAUSES, Hypothesis, claim, replaces
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step

__version__ = "1.2.0"

__all__ = [
    "CLAUSES",
    "CRUXES",
    "Card",
    "CardSet",
    "Clause",
    "Crux",
    "Hypothesis",
    "HypothesisError",
    "IllegalPlayError",
    "InvalidCardError",
    "InvalidFileError",
    "KanhuError",
    "Reading",
    "ReadingError",
    "Step",
    "Suit",
    "claim",
    "parse_cards",
    "replaces",
]
