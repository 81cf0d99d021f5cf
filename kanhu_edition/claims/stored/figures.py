"""The counts behind the evidence pages: what each option makes of Pan's figures and sentences."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from kanhu_edition.claims.stored.jobs import Job
from kanhu_rules import CRUXES, Reading
from kanhu_rules.chezhang import combinations
from kanhu_rules.games import for_game
from kanhu_rules.questions import say
from kanhu_rules.study import beats_graph, odds
from kanhu_rules.study.cases import rival_readings, rivals
from kanhu_rules.study.counting.chezhang import grade_odds, grade_stakes
from kanhu_rules.study.counting.figures import SENTENCES, inversions
from kanhu_rules.wording import Wording

_COUNTED = ("douhu", "chewu")


#: The columns of the table of patterns: a reading's code, and the cards in a hand.
PATTERN_COLUMNS = {
    "edition": ("edition", 5),
    "half-cash": ("edition+pack=half-cash", 5),
    "dealt": ("edition+arrangement=dealt", 5),
    "six": ("edition", 6),
}


def sample_assumption(players: int, player: str, deals: int, seed: int, wording: Wording) -> str:
    """A sentence that says who played, and which deals."""
    who = wording.get(f"cli.player.{player}", player)
    return say(wording, "provenance.sample", players=players, player=who, deals=deals, seed=seed)


def game_rivals(game: str) -> dict[str, tuple[Reading, Reading]]:
    """Each rival option that arises in this game's chapter, with its two readings."""
    return {
        f"{crux}={option}": rival_readings(crux, option)
        for crux, option in rivals()
        if CRUXES[crux].game == game
    }


def _rows() -> dict[str, list[Reading]]:
    return {
        "edition": [Reading.parse(code) for code, _ in PATTERN_COLUMNS.values()],
        **{id: [rival] for game in _COUNTED for id, (_, rival) in game_rivals(game).items()},
    }


def figures_of(id: str, keys: Collection[str] = ()) -> dict[str, Any]:
    """Pan's figures and sentences under an option; or under ``edition``, with the pattern odds.

    With ``keys``, only those kinds of figure.
    """
    if id != "edition":
        crux, option = id.split("=")
        return _figures_under(rival_readings(crux, option)[1], (CRUXES[crux].game,), keys)
    figures = _figures_under(Reading.named("edition"), _COUNTED, keys)
    if not keys or "patterns" in keys:
        figures["patterns"] = {
            column: [
                list(row.to_json().values())
                for row in odds("chewu", reading=Reading.parse(code), cards=cards)
            ]
            for column, (code, cards) in PATTERN_COLUMNS.items()
        }
    return figures


def _count(chunk: int, ids: Sequence[str]) -> list[dict[str, Any]]:
    return [figures_of(id) for id in ids]


def _figures_under(
    reading: Reading, games: tuple[str, ...], keys: Collection[str] = ()
) -> dict[str, Any]:
    """What one reading makes of the sentences and figures in these games' chapters."""
    sentences = [s for s in SENTENCES if s.passage.startswith(games)]
    counts: dict[str, Callable[[], object]] = {
        "occasions": lambda: {s.id: s.occasions(reading) for s in sentences}
    }
    by_game: dict[str, dict[str, Callable[[], object]]] = {
        "douhu": {"graph": lambda: _graph_figures(reading)},
        "chewu": {
            "rows": lambda: list(combinations(9, reading=reading)),
            "inversions": lambda: [list(pair) for pair in inversions(reading)],
            "stakes": lambda: grade_stakes(reading),
            "counts": lambda: dict(grade_odds(reading).counts),
            "total": lambda: grade_odds(reading).total,
        },
    }
    for game in games:
        counts |= for_game(game, by_game)
    return {key: count() for key, count in counts.items() if not keys or key in keys}


def _graph_figures(reading: Reading) -> dict[str, int]:
    graph = beats_graph(reading=reading)
    return {
        "plays": len(graph.victims),
        "edges": sum(map(len, graph.victims.values())),
        "broken": len(graph.broken_triples),
        "playable": len(graph.playable_triples),
        "cycles": len(graph.cycles),
    }


def _game(id: str) -> str | None:
    return None if id == "edition" else CRUXES[id.partition("=")[0]].game


JOB = Job(_rows, _count, game=_game)
