"""Positions of a game that has no search of its own, made from its questions' samples.

Nothing is known of their order, so none is proved smallest.
"""

from collections.abc import Iterator
from random import Random

from kanhu_rules.cards import CardSet
from kanhu_rules.cruxes import Crux
from kanhu_rules.games import GAMES
from kanhu_rules.questions import questions
from kanhu_rules.readings import Reading
from kanhu_rules.study.positions import Position

_DEALS = 2000


def likeliest(crux: Crux, reading: Reading) -> Iterator[tuple[Position, bool]]:
    """The samples themselves."""
    for each in questions().values():
        if each.game == crux.game:
            yield Position.asking(each, each.sample), False


def within_scopes(game: str, *_: object) -> Iterator[tuple[Position, bool]]:
    """Seeded deals in the shape of each sample, whichever rule is in dispute."""
    random, pack = Random(0), list(GAMES[game].pack)
    for each in (each for each in questions().values() if each.game == game):
        sizes = [len(CardSet(group)) for group in each.sample]
        for _deal in range(_DEALS):
            cards = random.sample(pack, sum(sizes))
            groups = [" ".join(cards.pop().name for _card in range(size)) for size in sizes]
            yield Position.asking(each, groups), False


showing_value = within_scopes
