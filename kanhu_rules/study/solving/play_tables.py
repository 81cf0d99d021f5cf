"""What each play of 看虎 can earn and meet, in the form that the solver and the players want."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from kanhu_rules.douhu.rulebook import Rulebook, singles


class PlayTables(NamedTuple):
    """Tables by play. Plays and cards are bit masks."""

    #: The least that it earns if it wins, and the most that it can earn.
    least: dict[int, int]
    most: dict[int, int]
    #: The singles that beat it, and those that it beats, each as one mask.
    higher: dict[int, int]
    lower: dict[int, int]
    #: The groups that beat it.
    higher_groups: dict[int, tuple[int, ...]]
    #: Whether every lead costs a player who cannot beat it as many cards as it has.
    draws_cards: bool


def winnings(rules: Rulebook, play: int) -> list[int]:
    """What a play earns in each of the ways in which it can win."""
    ways = product((False, True), repeat=2)
    return [rules.winning_points[play, captured, outranked] for captured, outranked in ways]


@lru_cache(maxsize=256)
def play_tables(rules: Rulebook) -> PlayTables:
    """The tables of a rulebook, made once."""
    beaters, cards = rules.beaters, singles(rules.cards.mask)
    wins = {play: winnings(rules, play) for play in rules.plays}
    return PlayTables(
        least={play: min(wins[play]) for play in wins},
        most={play: max(*wins[play], rules.beaten_points[play]) for play in wins},
        higher={play: sum(m for m in beaters[play] if m.bit_count() == 1) for play in wins},
        lower={play: sum(card for card in cards if play in beaters[card]) for play in wins},
        higher_groups={play: tuple(m for m in beaters[play] if m.bit_count() > 1) for play in wins},
        draws_cards=all(rules.discards[play, False] == (play.bit_count(),) for play in rules.leads),
    )


def winner_leads(rules: Rulebook, players: int) -> bool:
    """Whether the winner of a trick always leads to the next."""
    return all(set(row) == {winner} for winner, row in enumerate(rules.turns[players].leaders))


def raiders(rules: Rulebook) -> list[int]:
    """The plays that make cards change hands when they win."""
    return [play for play in rules.plays if rules.trick_rewards[play, False].raids]
