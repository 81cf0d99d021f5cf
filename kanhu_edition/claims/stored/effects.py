"""Each rival option's effect on play: from the edition's reading, and over sampled ones."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from kanhu_edition.claims.faithful import faithful_multiverse
from kanhu_edition.claims.stored.figures import game_rivals
from kanhu_edition.claims.stored.jobs import SEED, Job, numbers_of
from kanhu_edition.paths import TEXTS
from kanhu_rules import CRUXES, Reading
from kanhu_rules.study.cases import rival_readings
from kanhu_rules.study.inference import ReadingSet
from kanhu_rules.study.simulating.controls import Pairing, Sums
from kanhu_rules.study.simulating.estimates import deals_wanted
from kanhu_rules.study.simulating.layout_trials import competent_table
from kanhu_rules.study.simulating.margins import BestPlay
from kanhu_rules.study.simulating.multiverse import (
    DEALS_A_READING,
    Multiverse,
    held_cruxes,
    sampled_options,
    sampled_pair,
    share_over_readings,
    sums_under,
)
from kanhu_rules.study.simulating.trials import Play, played_by


class Setup(NamedTuple):
    """A table at which the rival options of a game are tried."""

    game: str
    players: int
    #: As ``kanhu simulate --player`` has it.
    player: str
    #: How near the share of deals with another winner is measured, and that of its control.
    precision: float
    #: The deals in a chunk.
    chunk: int
    #: Makes a way of playing that remembers its results, so that the rows share their baselines.
    play: Callable[[], Play]


def _competent(game: str, players: int) -> Play:
    return cache(partial(played_by, game, ("competent",) * players))


_HIDDEN = partial(_competent, "douhu", 2)

#: By the name of the stored results. A game's options are ranked by ``effects-GAME``.
SETUPS = {
    "effects-douhu": Setup("douhu", 2, "best", 0.025, 20, BestPlay),
    "effects-douhu-hidden": Setup("douhu", 2, "competent", 0.025, 40, _HIDDEN),
    "effects-chewu": Setup("chewu", 3, "competent", 0.01, 200, lambda: cache(competent_table)),
    "effects-chesan": Setup("chesan", 3, "competent", 0.005, 400, partial(_competent, "chesan", 3)),
}

#: The same for the sampled readings, of which each is a chunk. Under many of them the margin of
#: best play takes ten times as long to find as the winner, so only hidden hands give one.
MULTIVERSES = {
    "multiverse": Setup("douhu", 2, "best", 0.03, DEALS_A_READING, partial(BestPlay, limit=1)),
    "multiverse-hidden": Setup("douhu", 2, "competent", 0.03, DEALS_A_READING, _HIDDEN),
}

#: The dozen faithful options that most often change the winner in ``effects-douhu``.
LEADING = (
    *("vanguard=from-aside", "vanguard=exchanged", "vanguard=picks-leader", "cannot-beat=pass"),
    *("singles=by-suit", "singles=by-numeral", "cash-order=natural", "set-source=won"),
    *("circuits=several", "base-reward=per-trick", "follow-suit=required", "set-source=dealt"),
)

#: The row that records the sampled readings: for each crux, the place of each one's option.
READINGS = "readings"

# Fewer readings might give the mean, but would tell little of the spread.
_FEWEST_READINGS, _MOST_READINGS = 120, 300


def ranked(rows: Mapping[str, Sequence[Any]]) -> dict[str, Sums]:
    """The sums of stored rows, those that most often change the winner first."""
    found = {id: Sums.total(chunks) for id, chunks in rows.items()}

    def shares(id: str) -> tuple[float, float]:
        effect = found[id].effect
        return -effect.winner / effect.deals, -effect.result / effect.deals

    return {id: found[id] for id in sorted(found, key=shares)}


def stored_effects(game: str, texts: Path = TEXTS) -> dict[str, Sums]:
    """Each option's effect at the table by which a game's options are ranked, in that order."""
    name = f"effects-{game}"
    return ranked(JOBS[name].stored(name, texts))


def multiverses(rows: Mapping[str, Sequence[Any]]) -> dict[str, Multiverse]:
    """What the stored rows of a multiverse come to."""
    (places,) = rows[READINGS]
    columns = [[CRUXES[crux].options[int(at)] for at in row] for crux, row in places.items()]
    taken = [dict(zip(places, options, strict=True)) for options in zip(*columns, strict=True)]
    return {
        id: Multiverse.of(
            [Sums.total([chunk]) for chunk in chunks],
            taken[: len(chunks)],
            held_cruxes(*sides(id)),
            2,
        )
        for id, chunks in rows.items()
        if id != READINGS
    }


@cache
def sides(id: str) -> tuple[Reading, Reading]:
    """The two readings that a row sets against each other."""
    return rival_readings(*id.split("="))


@cache
def _pairing(game: str, players: int, id: str) -> Pairing:
    return Pairing(game, players, *sides(id))


def _from_the_edition(name: str, chunk: int, ids: Sequence[str]) -> list[Sums]:
    setup = SETUPS[name]
    play, pairings = setup.play(), [_pairing(setup.game, setup.players, id) for id in ids]
    deals = [[p.sums(play, SEED, n) for p in pairings] for n in numbers_of(chunk, setup.chunk)]
    return [Sums.total(row) for row in zip(*deals, strict=True)]


def _chunks_wanted(name: str, id: str, chunks: Sequence[Any]) -> int:
    setup, (*both, _) = SETUPS[name], Sums.total(chunks)
    deals = max(deals_wanted(each.winner, each.deals, setup.precision) for each in both)
    return -(-deals // setup.chunk)


@cache
def _faithful(name: str) -> ReadingSet:
    return faithful_multiverse("douhu", solved=MULTIVERSES[name].player == "best")


@cache
def _places(name: str) -> dict[str, str]:
    drawn = [sampled_options(_faithful(name), SEED, number) for number in range(_MOST_READINGS)]
    return {
        crux: "".join(str(CRUXES[crux].options.index(options[crux])) for options in drawn)
        for crux in _faithful(name).cruxes
    }


def _over_readings(name: str, number: int, ids: Sequence[str]) -> list[object]:
    play, across = MULTIVERSES[name].play(), _faithful(name)

    def row(id: str) -> Sums:
        options, *pair = sampled_pair(*sides(id), across, SEED, number)
        assert options == sampled_options(across, SEED, number), f"{id} needs its own readings"
        return sums_under(Pairing("douhu", 2, *pair), play, SEED, number)

    return [_places(name) if id == READINGS else row(id) for id in ids]


def _leading() -> dict[str, Sequence[Reading]]:
    """A sampled reading may take any option, so a change in any makes every row stale."""
    every = [Reading(), *(rival for _, rival in game_rivals("douhu").values())]
    return dict.fromkeys((READINGS, *LEADING), every)


def _readings_wanted(name: str, id: str, chunks: Sequence[Any]) -> int:
    if id == READINGS:
        return 1
    if len(chunks) < _FEWEST_READINGS:
        return _FEWEST_READINGS
    share = share_over_readings([Sums.total([chunk]).effect.winner for chunk in chunks])
    reach = max(share.value - share.low, share.high - share.value) / MULTIVERSES[name].precision
    return min(ceil(len(chunks) * max(reach, 1) ** 2), _MOST_READINGS)


JOBS = {
    **{
        name: Job(
            partial(game_rivals, setup.game),
            partial(_from_the_edition, name),
            partial(_chunks_wanted, name),
            game=setup.game,
            version=2,
        )
        for name, setup in SETUPS.items()
    },
    **{
        name: Job(
            _leading,
            partial(_over_readings, name),
            partial(_readings_wanted, name),
            also=partial(_places, name),
        )
        for name in MULTIVERSES
    },
}
