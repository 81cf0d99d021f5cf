"""Each rival option's effect on play: how it is measured, and what the stored sums come to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from kanhu_edition.claims.stored.figures import game_rivals
from kanhu_edition.claims.stored.jobs import SEED, Job, numbers_of
from kanhu_edition.paths import TEXTS
from kanhu_rules import Reading
from kanhu_rules.study.cases import rival_readings
from kanhu_rules.study.counting.rounds import round_changes
from kanhu_rules.study.simulating.estimates import Estimate, deals_wanted, mean, proportion
from kanhu_rules.study.simulating.layout_trials import chewu_trials
from kanhu_rules.study.simulating.margins import margins
from kanhu_rules.study.simulating.players import play_out
from kanhu_rules.study.simulating.strategies import competent_player
from kanhu_rules.study.simulating.trials import Changes, Trial, numbered_deal, trial

#: The row in which the rules stay as they are, and only the players' tie-breaks change.
NOISE = "noise"

_DOUHU_CHUNK, _CHEWU_CHUNK = 20, 100


class Setup(NamedTuple):
    """A table at which every rival option of a game is tried."""

    #: The name of its stored results.
    name: str
    players: int
    #: ``best`` for best play with open hands, ``every`` for an exact count, or a player's name.
    player: str
    #: How near the share of deals with another winner is measured.
    precision: float


#: For each game, its tables. The options are ranked by the first.
SETUPS = {
    "douhu": (
        Setup("effects-douhu", 2, "best", 0.02),
        Setup("effects-douhu-hidden", 2, "competent", 0.02),
        Setup("effects-douhu-three", 3, "competent", 0.05),
    ),
    "chewu": (Setup("effects-chewu", 3, "competent", 0.005),),
    "chesan": (Setup("effects-chesan", 3, "every", 0),),
}


class Effect(NamedTuple):
    """How much one rival option changes play at one table."""

    deals: int
    winner_changes: Estimate
    #: The share with any other result, and the change in the first seat's advantage. Best play is
    #: solved only so far as to tell the winner, and has neither.
    result_changes: Estimate | None = None
    advantage: Estimate | None = None

    @classmethod
    def of(cls, setup: Setup, stored: Any) -> "Effect":
        """What a stored row comes to. An exact count has intervals of no width."""
        others = setup.players - 1
        if not setup.precision:
            deals, winner, result, advantage, _ = stored
            shares = (count / deals for count in (winner, result, advantage / others))
            return cls(deals, *(Estimate(share, share, share) for share in shares))
        deals, winner, result, advantage, squared = Changes.total(stored)
        if setup.player == "best":
            return cls(deals, proportion(winner, deals))
        gain = mean(advantage, squared, deals, others)
        return cls(deals, proportion(winner, deals), proportion(result, deals), gain)


def ranked(effects: Mapping[str, Effect]) -> list[str]:
    """The options, those that most often change the winner first."""

    def shares(id: str) -> list[float]:
        effect = effects[id]
        return [-each.value for each in (effect.winner_changes, effect.result_changes) if each]

    return sorted(effects, key=shares)


def stored_effects(game: str, texts: Path = TEXTS) -> dict[str, Effect]:
    """Each option's effect at the table by which a game's options are ranked, in that order."""
    setup = SETUPS[game][0]
    stored = JOBS[setup.name].stored(setup.name, texts)
    effects = {id: Effect.of(setup, row) for id, row in stored.items()}
    return {id: effects[id] for id in ranked(effects)}


@cache
def sides(id: str) -> tuple[Reading, Reading]:
    """The two readings that a row sets against each other."""
    return (Reading(), Reading()) if id == NOISE else rival_readings(*id.split("="))


def _compared(
    play: Callable[[list[Reading], int], Iterable[Trial]], numbers: range, ids: Sequence[str]
) -> list[Changes]:
    """The sums of each row. A default that several share is played only once."""
    readings = list(dict.fromkeys(reading for id in ids for reading in sides(id)))
    places = [[readings.index(reading) for reading in sides(id)] for id in ids]
    deals = [list(play(readings, number)) for number in numbers]
    return [Changes.total(Changes.between(each[a], each[b]) for each in deals) for a, b in places]


def _open_hands(chunk: int, ids: Sequence[str]) -> list[Changes]:
    def play(readings: list[Reading], number: int) -> Iterable[Trial]:
        return (Trial((sign, 0)) for sign in margins(readings, SEED, number, limit=1))

    return _compared(play, numbers_of(chunk, _DOUHU_CHUNK), ids)


def _hidden_hands(chunk: int, ids: Sequence[str], players: int = 2) -> list[Changes]:
    seats, numbers = ["competent"] * players, numbers_of(chunk, _DOUHU_CHUNK)
    played = cache(partial(trial, "douhu", seats, SEED))
    sums = _compared(lambda readings, number: map(partial(played, number), readings), numbers, ids)
    if NOISE in ids:
        pairs = ((played(n, Reading()), _with_other_luck(players, n)) for n in numbers)
        sums[ids.index(NOISE)] = Changes.total(Changes.between(*pair) for pair in pairs)
    return sums


def _with_other_luck(players: int, number: int) -> Trial:
    deal = numbered_deal("douhu", players, SEED, number, Reading())
    luck = Random(f"again {SEED} {number}")
    return Trial(play_out(deal, [competent_player] * players, luck, reading=Reading()).scores)


def _three_hidden_hands(chunk: int, ids: Sequence[str]) -> list[Changes]:
    return _hidden_hands(chunk, ids, players=3)


def _draw_five(chunk: int, ids: Sequence[str]) -> list[Changes]:
    numbers = numbers_of(chunk, _CHEWU_CHUNK)
    return _compared(lambda readings, number: chewu_trials(readings, 3, SEED, number), numbers, ids)


def _draw_three(chunk: int, ids: Sequence[str]) -> list[Changes]:
    return [round_changes(*sides(id)) for id in ids]


def _rows(game: str, *more: str) -> dict[str, tuple[Reading, Reading]]:
    return {id: sides(id) for id in (*map("=".join, game_rivals(game)), *more)}


def _wanted(precision: float, size: int, id: str, chunks: Sequence[Any]) -> int:
    sums = Changes.total(chunks)
    # Every other row is read against the noise, so that is measured twice as finely.
    deals = deals_wanted(sums.winner, sums.deals, precision / 2 if id == NOISE else precision)
    return -(-deals // size)


def _jobs() -> Iterable[tuple[str, Job]]:
    best, *hidden = SETUPS["douhu"]
    (five,), (three,) = SETUPS["chewu"], SETUPS["chesan"]
    wanted = partial(_wanted, best.precision, _DOUHU_CHUNK)
    yield best.name, Job(partial(_rows, "douhu"), _open_hands, wanted)
    for setup, work in zip(hidden, (_hidden_hands, _three_hidden_hands), strict=True):
        wanted = partial(_wanted, setup.precision, _DOUHU_CHUNK)
        yield setup.name, Job(partial(_rows, "douhu", NOISE), work, wanted)
    wanted = partial(_wanted, five.precision, _CHEWU_CHUNK)
    yield five.name, Job(partial(_rows, "chewu"), _draw_five, wanted, game="chewu")
    yield three.name, Job(partial(_rows, "chesan"), _draw_three, game="chesan")


JOBS = dict(_jobs())
