"""One seeded deal of any game, played out and reduced to what a simulation counts."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from kanhu_rules.cards import HALF_CASH, MYRIAD_MYRIAD, Card
from kanhu_rules.chezhang import PATTERNS, Layout, five, settle
from kanhu_rules.chezhang.rulebook import PACKS
from kanhu_rules.chezhang.rules import drinking, laying
from kanhu_rules.douhu import Deal, Game, scoring_sets
from kanhu_rules.errors import IllegalPlayError
from kanhu_rules.games import for_game
from kanhu_rules.readings import Reading
from kanhu_rules.study.simulating.estimates import Estimate, mean, proportion
from kanhu_rules.study.simulating.players import Player, find_player, play_out
from kanhu_rules.study.simulating.strategies import competent_player

Hand = tuple[Card, ...]

_HAND_SIZES = {"chewu": laying.hand_size, "chesan": drinking.hand_size}

_SET_STEPS = ("douhu.set-reward", "douhu.beaten-jiubao-scores")


class Trial(NamedTuple):
    """How a deal ended."""

    #: Each seat's rewards, stakes gained, or cups drunk as a loss.
    scores: tuple[int, ...]
    #: The sets or patterns that anyone was paid for.
    scored: frozenset[str] = frozenset()
    next_banker: int | None = None
    #: The seat that led first, or held the bank.
    leader: int = 0

    @property
    def result(self) -> object:
        return self.scores, self.next_banker

    @property
    def winners(self) -> list[int]:
        best = max(self.scores)
        return [seat for seat, score in enumerate(self.scores) if score == best]

    def lead_of(self, seat: int) -> int:
        """A seat's score less the mean of the others, times the number of others."""
        return len(self.scores) * self.scores[seat] - sum(self.scores)

    def moved_on(self, seats: int) -> "Trial":
        """The same ending of a deal with no banker, with everyone so many seats further on."""
        scores, leader = self.scores[-seats:] + self.scores[:-seats], self.leader + seats
        return self._replace(scores=scores, leader=leader % len(scores))


#: Plays out the cards under a reading. The text seeds the players' luck.
Play = Callable[[Any, Reading, str], Trial]


class Changes(NamedTuple):
    """How the same deals end under a default and under a rival, as whole-number sums."""

    deals: int
    #: The deals with another winner; those of them in which no winner stays one, so that the change
    #: is not merely a tie made or broken; and those with any other result.
    winner: int
    reversed: int
    result: int
    #: The change in the leader's margin, times the number of other seats; and its square.
    advantage: int
    advantage_squared: int

    @classmethod
    def between(cls, before: Trial, after: Trial) -> "Changes":
        """What changed in one deal."""
        gain = after.lead_of(after.leader) - before.lead_of(before.leader)
        won, wins = set(before.winners), set(after.winners)
        return cls(1, won != wins, not won & wins, before.result != after.result, gain, gain**2)

    @classmethod
    def total(cls, parts: Iterable[Iterable[int]]) -> "Changes":
        """The sums of several."""
        return cls(*map(sum, zip(cls(0, 0, 0, 0, 0, 0), *parts, strict=True)))

    @property
    def winner_changes(self) -> Estimate:
        return proportion(self.winner, self.deals)

    @property
    def reversals(self) -> Estimate:
        return proportion(self.reversed, self.deals)

    @property
    def result_changes(self) -> Estimate:
        return proportion(self.result, self.deals)

    def shift(self, players: int) -> Estimate:
        """The mean change in the leader's margin, at a table of so many."""
        return mean(self.advantage, self.advantage_squared, self.deals, players - 1)


def trial(
    game: str, seats: Sequence[str | Player], seed: int, number: int, reading: Reading
) -> Trial:
    """Play one deal of a series, with a player in each seat.

    The cards and the players' luck depend only on ``seed`` and ``number``.
    """
    dealt = numbered_deal(game, len(seats), seed, number, reading)
    return played_by(game, seats, dealt, reading, f"play {seed} {number}")


def played_by(
    game: str, seats: Sequence[str | Player], dealt: Any, reading: Reading, luck: str
) -> Trial:
    """With its first two arguments given, the ``Play`` of these players."""
    players = [find_player(player) for player in seats]
    return simulated_game(game).play(dealt, players, Random(luck), reading)


def numbered_deal(game: str, players: int, seed: int, number: int, reading: Reading) -> Any:
    """The cards of one deal of a series: a ``Deal``, or in a drawing game the hands."""
    return simulated_game(game).deal(players, Random(f"deal {seed} {number}"), reading)


def deal(game: str, players: int, random: Random, reading: Reading) -> tuple[Hand, ...]:
    """A hand of a drawing game for each player, in the order drawn.

    One state of ``random`` gives one deal under either pack, but for 萬萬 and 半文, each of which
    takes the other's place.
    """
    pack, size = for_game(game, PACKS)(reading), for_game(game, _HAND_SIZES)(reading)
    if not 2 <= players <= len(pack) // size:
        raise IllegalPlayError(
            "chezhang.players",
            "this game seats from 2 to {most} players, not {players}",
            most=len(pack) // size,
            players=players,
        )
    cards = sorted(pack, key=lambda card: (MYRIAD_MYRIAD if card is HALF_CASH else card).index)
    random.shuffle(cards)
    return tuple(tuple(cards[seat * size : (seat + 1) * size]) for seat in range(players))


def simulated_game(game: str) -> "SimulatedGame":
    """How the game of this name is dealt and played."""
    return _GAMES.get(game) or for_game(game, _GAMES)


def _douhu(dealt: Deal, seats: Sequence[Player], luck: Random, reading: Reading) -> Trial:
    played = play_out(dealt, seats, luck, reading=reading)
    return Trial(played.scores, _sets_scored(played), leader=played.moves[0][0])


def _chewu(hands: Sequence[Hand], seats: Sequence[Player], luck: Random, reading: Reading) -> Trial:
    laid = [_laid(hand, player, reading) for hand, player in zip(hands, seats, strict=True)]
    table = settle("chewu", *laid, reading=reading)
    paid = frozenset(prize.pattern for layout in table.layouts for prize in layout.prizes)
    return Trial(table.balances, paid, table.next_banker)


def _chesan(
    hands: Sequence[Hand], seats: Sequence[Player], luck: Random, reading: Reading
) -> Trial:
    drinks = settle("chesan", *hands, reading=reading)
    return Trial(tuple(-cups for cups in drinks.cups), next_banker=drinks.next_banker)


class SimulatedGame(NamedTuple):
    """How a simulation deals and plays one game."""

    deal: Callable[[int, Random, Reading], Any]
    play: Callable[[Any, Sequence[Player], Random, Reading], Trial]
    #: The names that ``Trial.scored`` may hold, besides any patterns that a hypothesis adds.
    scorable: Callable[[Reading], tuple[str, ...]]
    #: Whether it asks a player for each move, so that any player can sit down to it.
    asks_for_moves: bool = False


_GAMES = {
    "douhu": SimulatedGame(
        lambda players, random, reading: Deal.random(players, seed=random, reading=reading),
        _douhu,
        lambda reading: tuple(scoring_sets(reading=reading)),
        asks_for_moves=True,
    ),
    "chewu": SimulatedGame(partial(deal, "chewu"), _chewu, lambda _: PATTERNS),
    "chesan": SimulatedGame(partial(deal, "chesan"), _chesan, lambda _: ()),
}


def _sets_scored(game: Game) -> frozenset[str]:
    # Explaining a hand costs more than playing it, so look first whether any set was put down.
    if game.reading["set-source"] == "played" and not game.reading.hypotheses:
        sets = {scored.cards for scored in scoring_sets(reading=game.reading).values()}
        if sets.isdisjoint(cards for _, cards in game.moves):
            return frozenset()
    rewards = (
        step for step in game._steps(guesses=False) if step.key in _SET_STEPS and step.points
    )
    return frozenset(str(step.values.get("kind", "jiubao")) for step in rewards)


def _laid(hand: Hand, player: Player, reading: Reading) -> Layout | Hand:
    # The order in which the cards were drawn is already a random layout.
    return five(hand, reading=reading).best if player is competent_player else hand
