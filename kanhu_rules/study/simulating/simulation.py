"""The same seeded deals played under two readings, or by several players in each seat."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from kanhu_rules.douhu import Deal
from kanhu_rules.errors import KanhuError
from kanhu_rules.games import GAMES, game_named
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.controls import Control, Pairing, Sums
from kanhu_rules.study.simulating.estimates import Estimate, as_plain_data, mean, proportion
from kanhu_rules.study.simulating.multiverse import (
    DEALS_A_READING,
    FEWEST_READINGS,
    Multiverse,
    Options,
    held_cruxes,
    sampled_pair,
    sums_under,
)
from kanhu_rules.study.simulating.players import Player, find_player, name_of
from kanhu_rules.study.simulating.strategies import competent_player, random_player
from kanhu_rules.study.simulating.trials import (
    Hand,
    Play,
    Trial,
    numbered_deal,
    played_by,
    simulated_game,
    trial,
)
from kanhu_rules.study.workers import check_count, checked_workers, each

if TYPE_CHECKING:
    from kanhu_rules.study.inference import ReadingSet

_T = TypeVar("_T")

Progress = Callable[[float], object]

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
        return as_plain_data(vars(self))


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
    #: The score of the seat that leads first, or holds the bank, less the mean of the others'.
    advantage: Paired
    #: For each set or pattern, the share of deals in which anyone is paid for it.
    sets: Mapping[str, Paired]
    #: The share of deals in which no winner stays one, which leaves out a tie made or broken.
    reversals: Estimate | None = None
    #: What changed when the deals were played again with no rule altered.
    control: Control | None = None
    #: The same comparison over sampled readings, if that was asked for.
    multiverse: Multiverse | None = None

    def to_json(self) -> dict[str, object]:
        """The settings and the estimates, as plain data."""
        return as_plain_data(vars(self))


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
        return as_plain_data(vars(self))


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
    across: "ReadingSet | None" = None,
) -> Simulation:
    """Play the same deals under two readings and under a control, and estimate what changes.

    ``players`` is by default two for 看虎 and three for the drawing games. ``player`` sits in
    every seat, and in 看虎 may be any that :func:`match` takes. In 扯五章 ``competent`` chooses
    the most promising layout and ``random`` lays the cards as they came; 扯三張 leaves nothing to
    choose. ``workers`` is by default one for each core, and never affects the figures.
    ``progress`` is called with the share of the deals done, and ``each_deal`` with a row for each
    deal in order.

    With ``across``, the comparison is also repeated over readings drawn from that set, ten deals to
    each, which needs 200 deals or more. Any hypotheses, changed values and rival options of the two
    readings stay as they are.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study import simulate
    >>> edition = Reading.named("edition")
    >>> simulate(edition, edition, deals=10).winner_changes.value
    0.0
    """
    series = Series.checked(game, players, deals, seed, workers, first, second)
    seated = find_player(player)
    play, at_once = (
        partial(played_by, series.game, [seated] * series.players),
        series.pace([seated]),
    )
    pairing, sums = Pairing(series.game, series.players, first, second), Sums.total(())
    multiverse, progress = series.multiverse(first, second, across, play, progress)
    leads: Counter[tuple[int, int]] = Counter()
    paid: Counter[tuple[frozenset[str], frozenset[str]]] = Counter()
    work = partial(pairing.trials, play, seed)
    for number, (before, after, more) in enumerate(series.results(work, progress, at_once)):
        sums = Sums.total([sums, more])
        leads[before.lead_of(before.leader), after.lead_of(after.leader)] += 1
        paid[before.scored, after.scored] += 1
        if each_deal:
            each_deal(SimulationRow(number, series.deal(number, first), before, after))
    scorable = simulated_game(series.game).scorable
    listed = sorted(map(scorable, (second, first)), key=len, reverse=True)
    met = sorted({name for before, after in paid for name in before | after})
    return Simulation(
        series.game,
        series.players,
        name_of(seated),
        deals,
        seed,
        winner_changes=sums.effect.winner_changes,
        result_changes=sums.effect.result_changes,
        advantage=_paired_means(leads, series.players - 1),
        sets=FrozenDict((name, _paired_shares(paid, name)) for name in chain(*listed, met)),
        reversals=sums.effect.reversals,
        control=sums.as_control(series.players),
        multiverse=multiverse,
    )


def _paired_means(deals: Counter[tuple[int, int]], unit: int) -> Paired:
    """A figure's means, given how many deals had each pair of its values."""
    return Paired(
        _mean([(first, count) for (first, _), count in deals.items()], unit),
        _mean([(second, count) for (_, second), count in deals.items()], unit),
        _mean([(second - first, count) for (first, second), count in deals.items()], unit),
    )


def _paired_shares(paid: Counter[tuple[frozenset[str], frozenset[str]]], name: str) -> Paired:
    """The shares of the deals in which this set or pattern was paid for."""
    deals = [(name in first, name in second, count) for (first, second), count in paid.items()]
    return Paired(
        proportion(sum(count for first, _, count in deals if first), paid.total()),
        proportion(sum(count for _, second, count in deals if second), paid.total()),
        _mean([(second - first, count) for first, second, count in deals]),
    )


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
    series = Series.checked("douhu", len(players), deals, seed, workers, reading)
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
    series = Series.checked(game, players, deals, seed, workers, reading)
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
        cls,
        game: str,
        players: int | None,
        deals: int,
        seed: int,
        workers: int | None,
        *readings: Reading,
    ) -> "Series":
        """The series, if its numbers are in range and these readings can seat its players."""
        game = game_named(game)
        players = GAMES[game].usual_players if players is None else players
        check_count("deals", deals, 2, _MOST_DEALS)
        series = cls(game, players, deals, seed, checked_workers(workers))
        for reading in readings:
            series.deal(0, reading)
        return series

    def deal(self, number: int, reading: Reading) -> Any:
        """The cards of one of its deals."""
        return numbered_deal(self.game, self.players, self.seed, number, reading)

    def margins(
        self,
        players: Sequence[Player],
        reading: Reading,
        progress: Progress | None,
        each_deal: Callable[[MatchRow], object] | None = None,
    ) -> tuple[Estimate, ...]:
        """Each player's margin, when each deal is played once for each rotation of the seats."""
        tables = [(seats, reading) for seats in rotations(players)]
        leads = [Counter[int]() for _ in players]
        work = partial(self._trials, tables)
        for number, trials in enumerate(self.results(work, progress, self.pace(players))):
            scores = tuple((*t.scores[moved:], *t.scores[:moved]) for moved, t in enumerate(trials))
            for player, lead in enumerate(_leads(scores)):
                leads[player][lead] += 1
            if each_deal:
                each_deal(MatchRow(number, self.deal(number, reading), scores))
        return tuple(_mean(own.items(), _unit(self.players)) for own in leads)

    def multiverse(
        self,
        first: Reading,
        second: Reading,
        across: "ReadingSet | None",
        play: Play,
        progress: Progress | None,
    ) -> tuple[Multiverse | None, Progress | None]:
        """A comparison over readings drawn from a set, if any; and the progress of what follows."""
        if across is None:
            return None, progress
        check_count("deals", self.deals, FEWEST_READINGS * DEALS_A_READING, _MOST_DEALS)
        readings = replace(self, deals=-(-self.deals // DEALS_A_READING))
        work = partial(self._sampled, first, second, across, play)
        taken, sums = zip(*readings.results(work, _half(progress, 0)), strict=True)
        held = [crux for crux in held_cruxes(first, second) if crux in across.cruxes]
        return Multiverse.of(sums, taken, held, self.players), _half(progress, 1)

    def _sampled(
        self, first: Reading, second: Reading, across: "ReadingSet", play: Play, number: int
    ) -> tuple[Options, Sums]:
        options, *pair = sampled_pair(first, second, across, self.seed, number)
        try:
            return options, sums_under(
                Pairing(self.game, self.players, *pair), play, self.seed, number
            )
        except KanhuError as error:
            raise KanhuError(
                "study.sampled-reading",
                "under the sampled reading {code}: {cause}",
                code=pair[1].code,
                cause=error,
            ) from error

    def pace(self, players: Sequence[Player]) -> int:
        """How many deals of these players make a task. One that cannot play the game is refused."""
        slow = [player for player in players if player not in _QUICK]
        if slow and not simulated_game(self.game).asks_for_moves:
            raise KanhuError(
                "study.douhu-player",
                "{player} plays only Watching the Tiger; for {game} use competent or random",
                player=name_of(slow[0]),
                game=self.game,
            )
        return 1 if slow else _DEALS_A_TASK

    def results(
        self, work: Callable[[int], _T], progress: Progress | None, deals_a_task: int = 1
    ) -> Iterator[_T]:
        """The result of some work on each deal's number, in order."""
        starts = range(0, self.deals, deals_a_task)
        tasks = (range(self.deals)[start : start + deals_a_task] for start in starts)
        workers = min(self.workers, len(starts))
        with closing(each(partial(_for_each, work), tasks, workers)) as parts:
            for done, part in enumerate(parts, 1):
                yield from part
                if progress:
                    progress(done / len(starts))

    def _trials(self, tables: Sequence[_Table], number: int) -> list[Trial]:
        return [trial(self.game, seats, self.seed, number, reading) for seats, reading in tables]


def _half(progress: Progress | None, which: int) -> Progress | None:
    return (lambda share: progress((which + share) / 2)) if progress else None


def _for_each(work: Callable[[int], _T], numbers: range) -> list[_T]:
    return [work(number) for number in numbers]


def rotations(players: Sequence[Player]) -> list[list[Player]]:
    """The players by seat, moved on by one seat each time."""
    seats = range(len(players))
    return [[players[seat - moved] for seat in seats] for moved in seats]


def _mean(counted: Collection[tuple[int, int]], unit: int = 1) -> Estimate:
    """The mean of some values, each with the number of deals that had it."""
    total = sum(value * count for value, count in counted)
    squares = sum(value**2 * count for value, count in counted)
    return mean(total, squares, sum(count for _, count in counted), unit)


def _leads(scores: Sequence[Sequence[int]]) -> list[int]:
    """The margins of one deal as whole numbers, so that their sums are exact."""
    totals = [sum(own) for own in zip(*scores, strict=True)]
    return [len(totals) * total - sum(totals) for total in totals]


def _unit(players: int) -> int:
    return players * (players - 1)
