"""Where do two readings part? The search for a smallest position that tells them apart."""

from kanhu_rules.study.cases.smallest import (
    Case,
    disputed_clauses,
    find_case,
    first_difference,
    rival_readings,
    rivals,
    search_between,
    size,
    smallest_between,
    substance,
)

__all__ = [
    "Case",
    "disputed_clauses",
    "find_case",
    "first_difference",
    "rival_readings",
    "rivals",
    "search_between",
    "size",
    "smallest_between",
    "substance",
]
