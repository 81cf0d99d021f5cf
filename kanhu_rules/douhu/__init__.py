"""Watching the Tiger (鬭虎), the trick-taking game for two or three players."""

from kanhu_rules.douhu.deal import Deal
from kanhu_rules.douhu.game import Game, Turn, View
from kanhu_rules.douhu.queries import beats, best_sets, identify, plays, rank, scoring_sets, trick
from kanhu_rules.douhu.record import Record
from kanhu_rules.douhu.rules.dealing import PACK
from kanhu_rules.douhu.rules.plays import Play
from kanhu_rules.douhu.rules.sets import ScoringSet
from kanhu_rules.douhu.tricks import Trick

__all__ = [
    "PACK",
    "Deal",
    "Game",
    "Play",
    "Record",
    "ScoringSet",
    "Trick",
    "Turn",
    "View",
    "beats",
    "best_sets",
    "identify",
    "plays",
    "rank",
    "scoring_sets",
    "trick",
]
