"""What each move of a hand of 看虎 lost, against best play with open hands."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from kanhu_rules.cards import CardSet
from kanhu_rules.douhu import Game
from kanhu_rules.study.solving.solver import Solver, TimeLimitError, time_check


@dataclass(frozen=True)
class ReviewedMove:
    """A move beside the best. ``best`` and ``loss`` are ``None`` if time ran out before it."""

    seat: int
    #: A pass is empty.
    move: CardSet
    #: The move itself if none was better, and otherwise the first of the best.
    best: CardSet | None
    #: By how much it lowered the player's score less the mean of the others', if all play their
    #: best from then on.
    loss: float | None

    def to_json(self) -> dict[str, object]:
        """``seat``, ``move``, ``best`` and ``loss``."""
        best = None if self.best is None else str(self.best) or "pass"
        return {**vars(self), "move": str(self.move) or "pass", "best": best}


def review(
    game: Game,
    *,
    time_limit: float | None = None,
    progress: Callable[[float], object] | None = None,
) -> tuple[ReviewedMove, ...]:
    """Set each of ``game.moves`` beside best play, as :func:`solve` understands it.

    The judge sees every card, so a move may lose although its player could not have known.
    The last move is judged first, since endings are quick. If ``time_limit`` (in seconds) runs out,
    the earlier moves are left unjudged. ``progress`` is called with the share of the moves done.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.douhu import Deal, Game
    >>> from kanhu_rules.study import review
    >>> game = Game(Deal.of("九萬 一萬", "五萬 一索"), reading=Reading.named("edition"))
    >>> review(game.play("九萬", "五萬"))[1].to_json()
    {'seat': 1, 'move': '五萬', 'best': '一索', 'loss': 3}
    """
    moves, states = game.moves, game._states
    check_time = time_check(time_limit, game.deal)
    judged: list[ReviewedMove] = []

    def tick(_: float = 0) -> None:
        check_time()
        if progress:
            progress(len(judged) / len(moves))

    solver = Solver(game._rules, states[0], tick=tick)
    with suppress(TimeLimitError):
        for (seat, move), state in zip(moves[::-1], states[-2::-1], strict=True):
            tick()
            values = solver.move_values(state)
            best = max([move.mask, *values], key=values.__getitem__)
            loss = (values[best] - values[move.mask]) / (len(state.hands) - 1)
            loss = int(loss) if loss.is_integer() else loss
            judged.append(ReviewedMove(seat, move, CardSet.from_mask(best), loss))
    if progress:
        progress(1.0)
    unjudged = moves[: len(moves) - len(judged)]
    return (*(ReviewedMove(seat, move, None, None) for seat, move in unjudged), *judged[::-1])
