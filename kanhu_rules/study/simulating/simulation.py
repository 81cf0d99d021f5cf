"""The same seeded deals played under two readings, or by several players in each seat."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import TypeVar

from kanhu_rules.douhu import Deal
from kanhu_rules.errors import KanhuError
from kanhu_rules.games import GAMES, game_named
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.estimates import Estimate, mean, proportion
from kanhu_rules.study.simulating.players import Player, find_player, name_of
from kanhu_rules.study.simulating.strategies import competent_player, random_player
from kanhu_rules.study.simulating.trials import (
    Hand,
    Trial,
    check_seats,
    numbered_deal,
    scorable,
    seats_any_player,
    trial,
)
from kanhu_rules.study.workers import check_count, checked_workers, each

_T = TypeVar("_T")

Progress = Callable[[float], object]

#: Whole-number sums over deals. Added in any order they give the same figures.
_Sums = Counter[tuple[int, str]]

#: A player for each seat, and the reading that they play under.
_Table = tuple[Sequence[Player], Reading]

# These play every game, and so quickly that a worker is sent many deals at once.
_QUICK, _DEALS_A_TASK = (competent_player, random_player), 20
_MOST_DEALS = 1_000_000_000


@dataclass(frozen=True)
class Paired:
    """One figure under each of two readings, and the second less the first, deal by deal."""

    first: Estimate
    second: Estimate
    difference: Estimate

    def to_json(self) -> dict[str, object]:
        """The three estimates."""
        return {name: estimate.to_json() for name, estimate in vars(self).items()}


@dataclass(frozen=True)
class Simulation:
    """What changed when the same deals were played under a second reading."""

    game: str
    players: int
    #: The name of the player in every seat.
    player: str
    deals: int
    seed: int
    #: The share of deals in which the seats with the best score are not the same.
    winner_changes: Estimate
    #: The share in which any score, or the next banker, is not the same.
    result_changes: Estimate
    #: The first seat's score less the mean of the others'. That seat leads, or holds the bank.
    advantage: Paired
    #: For each set or pattern, the share of deals in which anyone is paid for it.
    sets: Mapping[str, Paired]

    def to_json(self) -> dict[str, object]:
        """The settings and the estimates, as plain data."""
        return {
            **{key: vars(self)[key] for key in ("game", "players", "player", "deals", "seed")},
            "winner_changes": self.winner_changes.to_json(),
            "result_changes": self.result_changes.to_json(),
            "advantage": self.advantage.to_json(),
            "sets": {name: paired.to_json() for name, paired in self.sets.items()},
        }


@dataclass(frozen=True)
class SimulationRow:
    """One deal of a simulation."""

    #: Its place in the series, from 0.
    number: int
    #: The cards under the first reading. In a drawing game, the hands in the order drawn.
    deal: Deal | tuple[Hand, ...]
    #: How it ended under each reading.
    first: Trial
    second: Trial


@dataclass(frozen=True)
class Match:
    """How the players fared, in the order in which they were given."""

    players: tuple[str, ...]
    deals: int
    seed: int
    #: Each player's score less the mean of the others', on average over a hand.
    margins: tuple[Estimate, ...]

    def to_json(self) -> dict[str, object]:
        """The settings and the margins, as plain data."""
        margins = [margin.to_json() for margin in self.margins]
        return {**vars(self), "players": list(self.players), "margins": margins}


@dataclass(frozen=True)
class MatchRow:
    """One deal of a match, played once for each rotation of the seats."""

    #: Its place in the series, from 0.
    number: int
    deal: Deal
    #: By rotation and then by player. In rotation ``r``, player ``p`` of ``n`` has seat
    #: ``(p + r) % n``.
    scores: tuple[tuple[int, ...], ...]

    @property
    def margins(self) -> tuple[float, ...]:
        """Each player's score less the mean of the others', on average over the rotations."""
        return tuple(lead / _unit(len(self.scores)) for lead in _leads(self.scores))


def simulate(
    first: Reading,
    second: Reading,
    *,
    game: str = "douhu",
    players: int | None = None,
    player: str | Player = "competent",
    deals: int = 1000,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    each_deal: Callable[[SimulationRow], object] | None = None,
) -> Simulation:
    """Play the same deals under two readings, and estimate what changes.

    ``players`` is by default two for 看虎 and three for the drawing games. ``player`` sits in
    every seat, and in 看虎 may be any that :func:`match` takes. In 扯五章 ``competent`` chooses
    the most promising layout and ``random`` lays the cards as they came; 扯三張 leaves nothing to
    choose. ``workers`` is by default one for each core, and never affects the figures.
    ``progress`` is called with the share of the deals done, and ``each_deal`` with a row for each
    deal in order.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study import simulate
    >>> edition = Reading.named("edition")
    >>> simulate(edition, edition, deals=10).winner_changes.value
    0.0
    """
    series = Series.checked(game, players, deals, seed, workers)
    return series.compare(first, [second], player, progress, each_deal)[0]


def match(
    *players: str | Player,
    reading: Reading,
    deals: int = 100,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
    each_deal: Callable[[MatchRow], object] | None = None,
) -> Match:
    """Play each deal once with each player in each seat, so that the luck of the cards cancels.

    A player is a name in :data:`PLAYERS`, a function, or ``FILE.py:FUNCTION``, which runs that
    file. The function is given a :class:`~kanhu_rules.douhu.View` and a ``random.Random``, and
    returns a move. If it depends on nothing else, the figures do not depend on ``workers``.
    The other arguments are those of :func:`simulate`.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study import match
    >>> result = match("competent", "random", reading=Reading.named("edition"), deals=20)
    >>> result.margins[0].low > 0
    True

    :raises PlayerError: if a player from a file fails, or makes an illegal move.
    """
    series = Series.checked("douhu", len(players), deals, seed, workers)
    check_seats("douhu", len(players), reading)
    seated = [find_player(player) for player in players]
    margins = series.margins(seated, reading, progress, each_deal)
    return Match(tuple(map(name_of, seated)), deals, seed, margins)


def contest(
    reading: Reading,
    *,
    game: str = "douhu",
    players: int | None = None,
    deals: int = 1000,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Estimate:
    """By how much a deal the competent player outscores random ones, on average.

    Each deal is played once with the competent player in each seat, so the luck of the cards
    cancels. The other arguments are those of :func:`simulate`.
    """
    series = Series.checked(game, players, deals, seed, workers)
    check_seats(series.game, series.players, reading)
    seated = [competent_player] + [random_player] * (series.players - 1)
    return series.margins(seated, reading, progress)[0]


@dataclass(frozen=True)
class Series:
    """A run of seeded deals."""

    game: str
    players: int
    deals: int
    seed: int
    workers: int

    @classmethod
    def checked(
        cls, game: str, players: int | None, deals: int, seed: int, workers: int | None
    ) -> "Series":
        game = game_named(game)
        players = GAMES[game].usual_players if players is None else players
        check_count("deals", deals, 2, _MOST_DEALS)
        return cls(game, players, deals, seed, checked_workers(workers))

    def compare(
        self,
        first: Reading,
        others: Sequence[Reading],
        player: str | Player,
        progress: Progress | None,
        each_deal: Callable[[SimulationRow], object] | None = None,
    ) -> list[Simulation]:
        """A simulation for each of the other readings. The first is played only once."""
        seated, sums = find_player(player), _Sums()
        tables = [([seated] * self.players, reading) for reading in (first, *others)]
        for number, (before, *afters) in enumerate(self.played(tables, progress)):
            for index, after in enumerate(afters):
                _add_changes(sums, index, before, after)
                if each_deal:
                    dealt = numbered_deal(self.game, self.players, self.seed, number, first)
                    each_deal(SimulationRow(number, dealt, before, after))
        name = name_of(seated)
        return [self._simulation(sums, i, (first, r), name) for i, r in enumerate(others)]

    def margins(
        self,
        players: Sequence[Player],
        reading: Reading,
        progress: Progress | None,
        each_deal: Callable[[MatchRow], object] | None = None,
    ) -> tuple[Estimate, ...]:
        """Each player's margin, when each deal is played once for each rotation of the seats."""
        sums, tables = _Sums(), [(seats, reading) for seats in rotations(players)]
        for number, trials in enumerate(self.played(tables, progress)):
            scores = tuple((*t.scores[moved:], *t.scores[:moved]) for moved, t in enumerate(trials))
            for player, lead in enumerate(_leads(scores)):
                _add(sums, player, "lead", lead)
            if each_deal:
                dealt = numbered_deal(self.game, self.players, self.seed, number, reading)
                each_deal(MatchRow(number, dealt, scores))
        return tuple(self._mean(sums, p, "lead", _unit(self.players)) for p in range(self.players))

    def results(self, work: Callable[[int], _T], progress: Progress | None) -> Iterator[_T]:
        """The result of some slow work on each deal's number, in order."""
        results = each(work, range(self.deals), min(self.workers, self.deals))
        for done, result in enumerate(results, 1):
            yield result
            if progress:
                progress(done / self.deals)

    def played(self, tables: Sequence[_Table], progress: Progress | None) -> Iterator[list[Trial]]:
        """For each deal in order, how it ended at each of these tables."""
        for _, reading in tables:
            check_seats(self.game, self.players, reading)
        slow = [player for seats, _ in tables for player in seats if player not in _QUICK]
        if slow and not seats_any_player(self.game):
            raise KanhuError(
                "study.douhu-player",
                "{player} plays only 看虎; for {game} use competent or random",
                player=name_of(slow[0]),
                game=self.game,
            )
        size = 1 if slow else _DEALS_A_TASK
        starts = range(0, self.deals, size)
        tasks = (range(self.deals)[start : start + size] for start in starts)
        workers = min(self.workers, len(starts))
        for done, part in enumerate(each(partial(self._trials, tables), tasks, workers), 1):
            yield from part
            if progress:
                progress(done / len(starts))

    def _trials(self, tables: Sequence[_Table], numbers: range) -> list[list[Trial]]:
        return [
            [trial(self.game, seats, self.seed, number, reading) for seats, reading in tables]
            for number in numbers
        ]

    def _simulation(
        self, sums: _Sums, index: int, readings: Sequence[Reading], player: str
    ) -> Simulation:
        def share(name: str) -> Estimate:
            return proportion(sums[index, name], self.deals)

        def average(name: str, unit: int = 1) -> Estimate:
            return self._mean(sums, index, name, unit)

        def paid(name: str) -> Paired:
            return Paired(
                share(f"{name} first"), share(f"{name} second"), average(f"{name} difference")
            )

        known = sorted((scorable(self.game, reading) for reading in readings), key=len)
        met = (re.fullmatch("paid (.*) first", key) for each, key in sums if each == index)
        names = dict.fromkeys(chain(*reversed(known), sorted(found[1] for found in met if found)))
        sides = ("first", "second", "difference")
        return Simulation(
            *(self.game, self.players, player, self.deals, self.seed),
            winner_changes=share("winner"),
            result_changes=share("result"),
            advantage=Paired(*(average(f"lead {side}", self.players - 1) for side in sides)),
            sets=FrozenDict((name, paid(f"paid {name}")) for name in names),
        )

    def _mean(self, sums: _Sums, index: int, name: str, unit: int) -> Estimate:
        return mean(sums[index, name], sums[index, f"{name} squared"], self.deals, unit)


def rotations(players: Sequence[Player]) -> list[list[Player]]:
    """The players by seat, moved on by one seat each time."""
    seats = range(len(players))
    return [[players[seat - moved] for seat in seats] for moved in seats]


def _add_changes(sums: _Sums, index: int, before: Trial, after: Trial) -> None:
    sums[index, "winner"] += before.winners != after.winners
    sums[index, "result"] += before.result != after.result
    _add_pair(sums, index, "lead", before.lead_of(0), after.lead_of(0))
    for name in before.scored | after.scored:
        _add_pair(sums, index, f"paid {name}", name in before.scored, name in after.scored)


def _add_pair(sums: _Sums, index: int, name: str, first: int, second: int) -> None:
    _add(sums, index, f"{name} first", first)
    _add(sums, index, f"{name} second", second)
    _add(sums, index, f"{name} difference", second - first)


def _add(sums: _Sums, index: int, name: str, value: int) -> None:
    sums[index, name] += value
    sums[index, f"{name} squared"] += value * value


def _leads(scores: Sequence[Sequence[int]]) -> list[int]:
    """The margins of one deal as whole numbers, so that their sums are exact."""
    totals = [sum(own) for own in zip(*scores, strict=True)]
    return [len(totals) * total - sum(totals) for total in totals]


def _unit(players: int) -> int:
    return players * (players - 1)
