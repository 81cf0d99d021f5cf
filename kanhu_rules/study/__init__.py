"""Tools for finding out what follows from a reading.

:func:`solve` finds best play, :func:`find_case` a position that tells two options apart,
:func:`odds` exact counts, and :func:`simulate` estimates of how much play changes. :func:`match`
sets players against each other, and :func:`review` finds what each move of a hand lost.
"""

from kanhu_rules.study.cases import Case, find_case
from kanhu_rules.study.counting import Odds, odds
from kanhu_rules.study.counting.douhu import set_scores
from kanhu_rules.study.counting.graph import BeatsGraph, beats_graph
from kanhu_rules.study.positions import Outcome, Position
from kanhu_rules.study.reviewing import ReviewedMove, review
from kanhu_rules.study.simulating.controls import Control
from kanhu_rules.study.simulating.estimates import Estimate
from kanhu_rules.study.simulating.margins import BestPlayEffect, best_play_effect
from kanhu_rules.study.simulating.maxims import MAXIMS, MaximResult, measure_maxims
from kanhu_rules.study.simulating.multiverse import Dependence, Multiverse, Variation
from kanhu_rules.study.simulating.players import PLAYERS, PlayerError, play_out
from kanhu_rules.study.simulating.simulation import (
    Match,
    MatchRow,
    Paired,
    Simulation,
    SimulationRow,
    contest,
    match,
    simulate,
)
from kanhu_rules.study.simulating.strategies import (
    Expert,
    competent_player,
    expert_player,
    quick_expert_player,
    random_player,
)
from kanhu_rules.study.simulating.trials import Trial
from kanhu_rules.study.solving.playouts import random_playouts
from kanhu_rules.study.solving.solver import Solution, TimeLimitError, solve

__all__ = [
    "MAXIMS",
    "PLAYERS",
    "BeatsGraph",
    "BestPlayEffect",
    "Case",
    "Control",
    "Dependence",
    "Estimate",
    "Expert",
    "Match",
    "MatchRow",
    "MaximResult",
    "Multiverse",
    "Odds",
    "Outcome",
    "Paired",
    "PlayerError",
    "Position",
    "ReviewedMove",
    "Simulation",
    "SimulationRow",
    "Solution",
    "TimeLimitError",
    "Trial",
    "Variation",
    "beats_graph",
    "best_play_effect",
    "competent_player",
    "contest",
    "expert_player",
    "find_case",
    "match",
    "measure_maxims",
    "odds",
    "play_out",
    "quick_expert_player",
    "random_player",
    "random_playouts",
    "review",
    "set_scores",
    "simulate",
    "solve",
]
