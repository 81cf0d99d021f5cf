"""Pan's advice on 看虎: what his cautions gain a player, and what breaks up groups.

A hand for two is played by the competent player in both seats, without luck: of equal moves it
takes the first. So two lines of play differ only by the move at which they part.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from random import Random
from typing import NamedTuple, TypeVar

from kanhu_rules.cards import CardSet
from kanhu_rules.douhu import Deal, Game, View
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.state import advance
from kanhu_rules.errors import KanhuError, excerpt
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.estimates import (
    Estimate,
    as_plain_data,
    clustered_proportion,
    mean,
    ratio,
)
from kanhu_rules.study.simulating.simulation import Progress, Series
from kanhu_rules.study.simulating.strategies import chance_of_standing, move_values
from kanhu_rules.study.simulating.trials import numbered_deal
from kanhu_rules.study.solving.solver import Solver
from kanhu_rules.study.workers import check_count

_T = TypeVar("_T")

_GENERALS, _THEIR_STRINGS = CardSet("五萬 八萬").mask, CardSet("五索 八索").mask

#: The moves that keep a maxim, and those that break it. It is in question if there are both.
_Choice = tuple[Sequence[int], Sequence[int]]
_NO_CHOICE: _Choice = (), ()


class Sight:
    """A turn as its player sees it, knowing nothing of the other hand."""

    def __init__(self, view: View) -> None:
        self._view, self.rules, self.hand = view, rulebook(view.reading), view.hand.mask
        self.lead = view.table[0][1].mask if view.table else 0
        self.best = view.best[1].mask if view.best else 0
        promise = dict(zip((m.mask for m in view.legal_moves), move_values(view), strict=True))
        #: The legal moves, the most promising first.
        self.moves = sorted(promise, key=lambda move: -promise[move])

    @cached_property
    def standing(self) -> Callable[[int], float]:
        """For a play, the chance that the opponent cannot beat it."""
        return chance_of_standing(self._view)

    @cached_property
    def groups(self) -> list[int]:
        """The groups in the player's hand."""
        return _groups(self.rules, self.hand)

    def is_strong(self, play: int) -> bool:
        """Whether it is likelier to win than to be beaten."""
        return self.standing(play) > 0.5

    def takes(self, move: int) -> bool:
        """Whether a reply takes the trick."""
        return self.rules.captures(self.lead, self.best, move)

    def leads(self) -> tuple[list[int], list[int]]:
        """The singles and the groups that may be led."""
        moves = [] if self.lead else self.moves
        return [m for m in moves if m.bit_count() == 1], [m for m in moves if m.bit_count() > 1]

    def spoilt(self, move: int, groups: Sequence[int]) -> int:
        """How many of these groups a move breaks up. One that it plays whole is not broken."""
        is_played = move in groups and (not self.lead or self.takes(move))
        return _most(groups, self.hand) - _most(groups, self.hand ^ move) - is_played


def _groups(rules: Rulebook, hand: int) -> list[int]:
    return [play for play in rules.leads_in(hand) if play.bit_count() > 1]


def _most(groups: Sequence[int], hand: int) -> int:
    """The most of these groups that a hand holds at once, with no card in two."""
    held = [group for group in groups if group & hand == group]
    return max((1 + _most(held[n + 1 :], hand ^ group) for n, group in enumerate(held)), default=0)


def _wait(cards: int, sight: Sight) -> _Choice:
    singles, groups = sight.leads()
    exposed = [card for card in singles if card & cards and sight.standing(card) < 1]
    return _NO_CHOICE if groups else ([card for card in singles if card not in exposed], exposed)


def _path(sight: Sight) -> _Choice:
    singles, groups = sight.leads()
    return _NO_CHOICE if any(map(sight.is_strong, groups)) else (singles, groups)


def _delay(sight: Sight) -> _Choice:
    singles, groups = sight.leads()
    return list(filter(sight.is_strong, groups)), singles


def _small_trick(sight: Sight, *, at_a_cost: bool) -> _Choice:
    """Letting a small trick go, where taking it must break a strong group or where it need not."""
    if sight.best.bit_count() != 1 or sight.best & _GENERALS:
        return _NO_CHOICE
    strong = list(filter(sight.is_strong, sight.groups))
    taking = list(filter(sight.takes, sight.moves))
    spare = [move for move in sight.moves if not sight.spoilt(move, strong)]
    free = [move for move in taking if move in spare]
    if any(move & _GENERALS for move in taking) or bool(free) == at_a_cost:
        return _NO_CHOICE
    return [move for move in spare if move not in taking], free or taking


@dataclass(frozen=True)
class Maxim:
    """Some words of advice, and the choice that they speak of. That is an interpretation."""

    passage: str
    words: str
    choice: Callable[[Sight], _Choice]


#: The cautions that can be given a sense, in the order of the text. No turn counts for two of them.
#: ``wait-control`` is not Pan's: it gives the same advice of two cards that earn nothing special.
MAXIMS: Mapping[str, Maxim] = FrozenDict(
    {
        "wait": Maxim("douhu.23", "知愼、知待", partial(_wait, _GENERALS)),
        "wait-control": Maxim("douhu.23", "知愼、知待", partial(_wait, _THEIR_STRINGS)),
        "path": Maxim("douhu.33", "毋犯蹕", _path),
        "delay": Maxim("douhu.33", "毋守遲", _delay),
        "small-gains": Maxim("douhu.33", "毋嗜小利", partial(_small_trick, at_a_cost=False)),
        "great-plan": Maxim("douhu.33", "嗜小利則害大謀", partial(_small_trick, at_a_cost=True)),
    }
)


class Tally(NamedTuple):
    """What one deal says of a maxim, for both players together."""

    #: The turns at which it was in question; those at which keeping it did better than breaking
    #: it; and those at which it did worse.
    occasions: int = 0
    right: int = 0
    wrong: int = 0
    #: What is lost at those turns, against the player's own move, by breaking and by keeping it.
    never: int = 0
    always: int = 0

    def terms(self) -> tuple[int, ...]:
        """What the deal adds to the sums from which :meth:`MaximResult.of` works."""
        turns, right, wrong, never, always = self
        gain = never - always
        squares = right**2, right * wrong, wrong**2, never**2, always**2
        return 1, *self, *squares, gain**2, gain * turns, turns**2


@dataclass(frozen=True)
class MaximResult:
    """How a maxim fared over some deals."""

    deals: int
    #: The turns at which it could be kept or broken, and those at which that mattered.
    occasions: int
    decisive: int
    #: The share of the decisive turns at which keeping it did better; ``None`` if there were none.
    followed: Estimate | None
    #: The rewards that a player loses in a hand by breaking it, and by keeping it, in place of
    #: their own move. Each turn is tried alone.
    never: Estimate
    always: Estimate
    #: The rewards gained at one turn by keeping it and not breaking it; ``None`` if it arose in
    #: fewer than two deals.
    gain: Estimate | None = None

    @classmethod
    def of(cls, terms: Iterable[Iterable[int]]) -> "MaximResult":
        """The result of these :meth:`Tally.terms`, or of any partial sums of them."""
        deals, turns, right, wrong, never, always, *squares = map(sum, zip(*terms, strict=True))
        followed = clustered_proportion(right, wrong, *squares[:3]) if right + wrong else None
        losses = mean(never, squares[3], deals, 2), mean(always, squares[4], deals, 2)
        gain = ratio(deals, never - always, turns, *squares[5:])
        return cls(deals, turns, right + wrong, followed, *losses, gain)

    def to_json(self) -> dict[str, object]:
        """The counts and the estimates, as plain data."""
        return as_plain_data(vars(self))


class Breaks(NamedTuple):
    """The groups that both players were dealt, and how many were broken up in each way."""

    dealt: int
    #: In answering a single; and of those, the ones broken by a discard and not by taking it.
    by_single: int
    by_discard: int
    #: In answering a group, and by the holder's own lead.
    by_group: int
    by_lead: int

    def terms(self) -> tuple[int, ...]:
        """What the deal adds to the sums from which :meth:`shares` works."""
        dealt, *ways = self
        return tuple(term for n in ways for term in (1, n, dealt, n**2, n * dealt, dealt**2))

    @classmethod
    def shares(cls, terms: Iterable[Iterable[int]]) -> dict[str, Estimate | None]:
        """Each way's share of the groups dealt, from these terms or any partial sums of them."""
        sums = list(map(sum, zip(*terms, strict=True)))
        found = {way: ratio(*sums[6 * n : 6 * n + 6]) for n, way in enumerate(cls._fields[1:])}
        return {
            way: e and Estimate(e.value, max(e.low, 0), min(e.high, 1)) for way, e in found.items()
        }


class Trials(NamedTuple):
    """How the deals of a series are tried."""

    reading: Reading
    seed: int
    cards: int | None = None
    best_play: bool = False

    def deal(self, number: int) -> Deal:
        """One deal of the series. With ``cards``, each hand is cut down to so many at random."""
        deal: Deal = numbered_deal("douhu", 2, self.seed, number, self.reading)
        if self.cards is None:
            return deal
        luck = Random(f"cut {self.seed} {number}")
        # The vanguard stays, since it must be led.
        kept = [
            sorted(hand, key=lambda card: (card is not deal.vanguard, luck.random()))[: self.cards]
            for hand in deal.hands
        ]
        return Deal.of(*kept, vanguard=deal.vanguard, aside=deal.camp_order, reading=self.reading)

    def tallies(self, names: Sequence[str], number: int) -> list[Tally]:
        """What one deal of the series says of these maxims."""
        return tallies(self.deal(number), names, self.reading, best_play=self.best_play)

    def breaks(self, number: int) -> Breaks:
        """What breaks up the groups in one deal of the series."""
        return breaks(self.deal(number), self.reading, best_play=self.best_play)

    def each(
        self, work: Callable[[int], _T], deals: int, workers: int | None, progress: Progress | None
    ) -> Iterator[_T]:
        """The result of some work on each deal's number, if the settings are in range."""
        series = Series.checked("douhu", 2, deals, self.seed, workers)
        if self.cards is not None:
            check_count("cards", self.cards, 1, rulebook(self.reading).hand_sizes[2])
        return series.results(work, progress)


def measure_maxims(
    *names: str,
    reading: Reading,
    deals: int = 100,
    cards: int | None = None,
    best_play: bool = False,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> dict[str, MaximResult]:
    """What keeping these of :data:`MAXIMS`, or all, gains a player of 看虎 for two.

    Wherever one is in question, the player's best move that keeps it is set against their best that
    breaks it. Both are chosen with the other hand hidden, and played out so; with ``best_play``
    the rest is played perfectly, with open hands. ``cards`` cuts each hand down to so many. The
    other keywords are those of :func:`simulate`.
    """
    names = tuple(dict.fromkeys(names or MAXIMS))
    check_maxims(names, MAXIMS)
    trials = Trials(reading, seed, cards, best_play)
    by_deal = trials.each(partial(trials.tallies, names), deals, workers, progress)
    return {
        name: MaximResult.of(map(Tally.terms, found))
        for name, found in zip(names, zip(*by_deal, strict=True), strict=True)
    }


def check_maxims(names: Iterable[str], known: Collection[str]) -> None:
    for unknown in (name for name in names if name not in known):
        raise KanhuError(
            "study.unknown-maxim",
            "there is no maxim “{text}”; use one of {names}",
            text=excerpt(unknown),
            names=", ".join(known),
        )


def tallies(deal: Deal, names: Sequence[str], reading: Reading, *, best_play: bool) -> list[Tally]:
    """Each of these maxims in a deal for two."""
    game = Game(deal, reading=reading)
    judge = partial(_solved, _solver(game)) if best_play else partial(_played_out, {})
    found: dict[str, list[Tally]] = {name: [Tally()] for name in names}
    while not game.is_over:
        sight, worth = Sight(game.view()), cache(partial(judge, game))
        for name in names:
            keeping, breaking = MAXIMS[name].choice(sight)
            if keeping and breaking:
                own, kept, broken = worth(sight.moves[0]), worth(keeping[0]), worth(breaking[0])
                found[name].append(Tally(1, kept > broken, kept < broken, own - broken, own - kept))
        game.push(CardSet.from_mask(sight.moves[0]))
    return [Tally(*map(sum, zip(*turns, strict=True))) for turns in found.values()]


def breaks(deal: Deal, reading: Reading, *, best_play: bool) -> Breaks:
    """What breaks up the groups in a deal for two. Best play breaks one only where it must."""
    game, counts = Game(deal, reading=reading), dict.fromkeys(Breaks._fields, 0)
    solver, rules = _solver(game) if best_play else None, rulebook(reading)
    counts["dealt"] = sum(_most(_groups(rules, hand.mask), hand.mask) for hand in game.hands)
    while not game.is_over:
        sight = Sight(game.view())
        spoilt, move = partial(sight.spoilt, groups=sight.groups), sight.moves[0]
        if solver:
            best, sparing = solver.value(game._state), sorted(sight.moves, key=spoilt)
            move = next(each for each in sparing if _solved(solver, game, each) == best)
        if sight.lead.bit_count() == 1:
            counts["by_single"] += spoilt(move)
            counts["by_discard"] += 0 if sight.takes(move) else spoilt(move)
        else:
            counts["by_group" if sight.lead else "by_lead"] += spoilt(move)
        game.push(CardSet.from_mask(move))
    return Breaks(**counts)


def _solver(game: Game) -> Solver:
    return Solver(rulebook(game.reading), game._state, compiled=True)


def _solved(solver: Solver, game: Game, move: int) -> int:
    """What a move and best play after it add to the margin of the player in turn."""
    after, gains = advance(rulebook(game.reading), game._state, move)
    rest = solver.value(after) if after.turn == game.turn else -solver.value(after)
    return rest + sum(points if seat == game.turn else -points for seat, points in gains)


def _played_out(known: dict[object, tuple[int, ...]], game: Game, move: int) -> int:
    """The margin of the player in turn, after this move and play with hidden hands to the end.

    ``known`` keeps the end of each line played, since the hand itself follows one of them.
    """
    fork, passed = game.copy().play(CardSet.from_mask(move)), []
    while not fork.is_over and (line := fork.moves) not in known:
        passed.append(line)
        fork.push(CardSet.from_mask(Sight(fork.view()).moves[0]))
    scores = known.get(fork.moves, fork.scores)
    known.update(dict.fromkeys(passed, scores))
    return 2 * scores[game._state.turn] - sum(scores)
