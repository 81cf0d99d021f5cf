"""Random play from one state of 看虎, many times over."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from operator import add
from typing import NamedTuple

from kanhu_rules.douhu import Game
from kanhu_rules.douhu.moves import legal_moves
from kanhu_rules.douhu.rulebook import Rulebook
from kanhu_rules.douhu.state import OVER, State, advance
from kanhu_rules.errors import KanhuError, excerpt
from kanhu_rules.study.solving.backend import can_compile
from kanhu_rules.study.workers import checked_workers, each

#: The constants of SplitMix64, a generator short enough to be the same on both paths.
STEP, FIRST_MIX, SECOND_MIX = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
#: Each playout has so many of the generator's numbers to itself.
DRAWS_A_PLAYOUT = 1 << 10

_WORD = (1 << 64) - 1
#: The playouts in one task, which in plain Python are about as slow as loading the compiled core.
_PLAIN_BATCH = 10_000
_COMPILED_BATCH = 200_000


class Playouts(NamedTuple):
    """What came of random play."""

    #: How often the seats went on to earn each tuple of points.
    outcomes: Counter[tuple[int, ...]]
    #: The moves made in all.
    decisions: int


def random_playouts(
    game: Game,
    count: int,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Counter[tuple[int, ...]]:
    """How often each tuple of scores comes, if the hand is finished by random moves so many times.

    The result depends on ``seed``, and not on ``workers`` or on whether the extra ``fast`` is
    installed. ``progress`` is called with the share that is done.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.douhu import Deal, Game
    >>> from kanhu_rules.study import random_playouts
    >>> random_playouts(Game(Deal.of("九萬", "五萬"), reading=Reading.named("edition")), 10)
    Counter({(1, 0): 10})
    """
    workers = checked_workers(workers)
    found = playouts(game._rules, game._state, count, seed=seed, workers=workers, progress=progress)
    return Counter({tuple(map(add, game.scores, rest)): n for rest, n in found.outcomes.items()})


def playouts(
    rules: Rulebook,
    state: State,
    count: int,
    *,
    seed: int = 0,
    workers: int | None = None,
    progress: Callable[[float], object] | None = None,
    compiled: bool | None = None,
) -> Playouts:
    """Play to the end ``count`` times, with each legal move as likely as another.

    The result depends on the seed, and not on ``workers`` or ``compiled``, which is as for
    :class:`Solver`.
    """
    if not isinstance(count, int) or count < 0:
        raise KanhuError(
            "study.playouts",
            "the number of playouts must be a whole number, 0 or more, not “{text}”",
            text=excerpt(count),
        )
    play, size = _play, _PLAIN_BATCH
    if (count > _PLAIN_BATCH if compiled is None else compiled) and can_compile(rules, state):
        from kanhu_rules.study.compiled import playouts as kernel

        play, size = kernel.play, _COMPILED_BATCH
    batches = (range(first, min(first + size, count)) for first in range(0, count, size))
    task = partial(play, rules, state, next(_draws(seed)))
    outcomes: Counter[tuple[int, ...]] = Counter()
    decisions = 0
    for batch in each(task, batches, workers if count > size else 1):
        outcomes += batch.outcomes
        decisions += batch.decisions
        if progress:
            progress(outcomes.total() / count)
    return Playouts(Counter(dict(sorted(outcomes.items()))), decisions)


def _play(rules: Rulebook, root: State, origin: int, numbers: range) -> Playouts:
    outcomes: Counter[tuple[int, ...]] = Counter()
    decisions = 0
    for number in numbers:
        state, points = root, [0] * len(root.hands)
        draws = _draws(origin + number * DRAWS_A_PLAYOUT * STEP)
        while state.turn != OVER:
            moves = legal_moves(rules, state)
            state, gains = advance(rules, state, moves[(next(draws) >> 32) * len(moves) >> 32])
            decisions += 1
            for seat, gain in gains:
                points[seat] += gain
        outcomes[tuple(points)] += 1
    return Playouts(outcomes, decisions)


def _draws(counter: int) -> Iterator[int]:
    while True:
        counter = counter + STEP & _WORD
        mixed = (counter ^ counter >> 30) * FIRST_MIX & _WORD
        mixed = (mixed ^ mixed >> 27) * SECOND_MIX & _WORD
        yield mixed ^ mixed >> 31
