"""Best play of 看虎 with open hands."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import product
from time import monotonic

from kanhu_rules.cards import CardSet
from kanhu_rules.douhu import Deal, Game
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.state import start
from kanhu_rules.errors import KanhuError, excerpt
from kanhu_rules.guesses import completed
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step
from kanhu_rules.study.solving.canonical import CanonicalForms
from kanhu_rules.study.solving.ratings import winner_leads
from kanhu_rules.study.solving.shortcuts import bounds_hold
from kanhu_rules.study.solving.values import Solver

#: The most cards for which an explanation tries each rival option by solving the deal again.
_SOLVED_AGAIN = 10


class TimeLimitError(KanhuError):
    """The search was stopped before it had an exact answer."""


@dataclass(frozen=True)
class Solution:
    """A deal played as well as it can be by players who see every card."""

    deal: Deal
    reading: Reading = field(repr=False)
    #: The moves in order, as :meth:`Game.push` takes them.
    line: tuple[str, ...]
    #: Each seat's rewards at the end.
    scores: tuple[int, ...]

    def game(self) -> Game:
        """A new game, played through the line."""
        return Game(self.deal, reading=self.reading).play(*self.line)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The explanation of the line. The points of each seat's steps add up to its score."""
        reading, steps = self.reading, list(self.game().steps)
        if searches_plainly(reading):
            steps.append(Step("douhu.plain-search", "douhu.33", "reader"))
        if sum(map(len, self.deal.hands)) <= _SOLVED_AGAIN:
            return completed(steps, reading, lambda r: solve(self.deal, reading=r).to_json())
        return completed(steps, reading, partial(_tables_met, self.deal), "may-rest-on")

    def to_json(self) -> dict[str, object]:
        """``scores`` and ``line``."""
        return {"scores": list(self.scores), "line": list(self.line)}


def solve(
    deal: Deal,
    *,
    reading: Reading,
    time_limit: float | None = None,
    progress: Callable[[float], object] | None = None,
    compiled: bool | None = None,
) -> Solution:
    """Find the best play exactly, with every hand open.

    Each of two players makes their own score less the other's as large as possible. Each of three
    does the same with their own score less the mean of the other two; between moves equal in that,
    they prefer the higher score for themselves, and then the lower score for the next player
    (and, if a hypothesis seats more, for each after that). Nobody makes an alliance. Any tie that
    remains goes to the first of ``Game.legal_moves``.

    ``time_limit`` is in seconds. ``progress`` is called now and then with a rough share of the work
    done, which rises from 0 to 1.

    A large deal goes to the compiled core, if the extra ``fast`` is installed and the reading's
    tables say all. ``compiled=True`` sends a small one there too, and ``False`` none. The answer is
    the same. The time limit leaves out the loading of the core, and its compilation on first use.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.douhu import Deal
    >>> from kanhu_rules.study import solve
    >>> solve(Deal.of("二萬 五萬", "一萬 六萬"), reading=Reading.named("edition")).to_json()
    {'scores': [1, 1], 'line': ['二萬', '一萬', '五萬', '六萬']}

    :raises TimeLimitError: if the time runs out.
    """
    check_time = time_check(time_limit, deal)

    def tick(done: float) -> None:
        check_time()
        if progress:
            progress(done)

    rules = rulebook(reading, deal._mask)
    root, _ = start(rules, deal)
    solver = Solver(rules, root, tick=tick, compiled=compiled)
    check_time()
    moves = [CardSet.from_mask(move) for move in solver.line(root)]
    if progress:
        progress(1.0)
    scores = Game(deal, reading=reading).play(*moves).scores
    return Solution(deal, reading, tuple(str(move) or "pass" for move in moves), scores)


def time_check(time_limit: float | None, deal: Deal) -> Callable[[], None]:
    """A function that raises once so many seconds have passed since it was first called."""
    if time_limit is not None and not time_limit > 0:
        raise KanhuError(
            "study.time-limit",
            "the time limit must be a number of seconds above 0, not “{text}”",
            text=excerpt(time_limit),
        )
    began = cache(monotonic)

    def check() -> None:
        if time_limit is not None and began() + time_limit < monotonic():
            raise TimeLimitError(
                "study.out-of-time",
                "no exact answer was found in {seconds} seconds; "
                "allow more time, or give each player fewer than {cards} cards",
                seconds=f"{time_limit:g}",
                cards=len(deal.hands[0]),
            )

    return check


def searches_plainly(reading: Reading) -> bool:
    """Whether a hypothesis leaves :func:`solve` without its shortcuts: as exact, but slower."""
    return not bounds_hold(rulebook(reading))


def _tables_met(deal: Deal, reading: Reading) -> object:
    """Every entry of the tables that some line of play from this deal might meet."""
    rules, players = rulebook(reading, deal._mask), len(deal.hands)
    root, dealt = start(rules, deal)
    spoils = CanonicalForms(rules, root).spoils(root)
    held = [{p for p in rules.plays if (hand | spoils) & p == p} for hand in root.hands]
    rows = [
        (
            *(play, rules.may_lead[play], rules.discards[play, False], rules.beaten_points[play]),
            *(rules.trick_rewards[play, captured] for captured in (False, True)),
            [[reply in rules.beaters[play] for reply in sorted(o)] for o in held if o is not own],
        )
        for own in held
        for play in sorted(own)
    ]
    later_replies = (players > 2 or rules.goes_round) and rules.takes[True, False]
    gathered = rules.kept != "none" and [
        rules.final_points[one.cards.mask | other.cards.mask]
        for one, other in product(rules.sets.values(), repeat=2)
    ]
    course = rules.goes_round, rules.kept, winner_leads(rules, players)
    return root, dealt, rows, later_replies, gathered, course
