"""The one registry of games. A tool asks it about a game, and tests no game's name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from kanhu_rules.cards import CARDS, EMPTY, HALF_CASH, MYRIAD_MYRIAD, THOUSAND, CardSet
from kanhu_rules.cruxes import CRUXES
from kanhu_rules.errors import KanhuError, excerpt
from kanhu_rules.frozen import FrozenDict
from kanhu_rules.readings.settings import identifier
from kanhu_rules.wording import Alternatives

_Entry = TypeVar("_Entry")

#: One to nine in each of the three suits.
NUMBERED = CardSet(card for card in CARDS if card.numeral)


@dataclass(frozen=True)
class GameType:
    """What is known of a game before a reading is chosen."""

    #: Its name in code, which is also its chapter's.
    id: str
    title: str
    aliases: tuple[str, ...]
    #: Its cards under the edition's reading.
    pack: CardSet
    #: The commands that put a position of it to a reading.
    questions: tuple[str, ...]
    #: The modules that state its own clauses, in the order of play.
    clause_modules: tuple[str, ...]
    #: The games whose cruxes and clauses bear on it, itself last.
    draws_on: tuple[str, ...]
    #: The families of values that a reading may change in it, such as ``reward``.
    values: tuple[str, ...]
    #: How many sit down to a simulation, unless a number is given.
    usual_players: int
    #: Whether it leaves a player anything to decide.
    has_choices: bool

    @property
    def cruxes(self) -> tuple[str, ...]:
        """The cruxes that can change its results."""
        return tuple(id for id, crux in CRUXES.items() if crux.game in self.draws_on)


def _modules(package: str, names: str) -> tuple[str, ...]:
    return tuple(f"kanhu_rules.{package}.{name}" for name in names.split())


#: Every game, by id, in the order of the chapters.
GAMES: Mapping[str, GameType] = FrozenDict(
    (game.id, game)
    for game in (
        GameType(
            id="douhu",
            title="看虎",
            aliases=("kanhu", "watching-the-tiger", "鬭虎", "鬥虎", "鬬虎", "斗虎"),
            pack=NUMBERED | CardSet([THOUSAND, EMPTY, HALF_CASH]),
            questions=("trick", "solve"),
            clause_modules=_modules("douhu.rules", "dealing plays sets ranking course rewards"),
            draws_on=("douhu",),
            values=("reward", "cards"),
            usual_players=2,
            has_choices=True,
        ),
        GameType(
            id="chewu",
            title="扯五章",
            aliases=("five", "draw-five", "扯五張", "扯五张"),
            pack=NUMBERED | CardSet([THOUSAND, EMPTY, MYRIAD_MYRIAD]),
            questions=("five", "settle"),
            clause_modules=_modules("chezhang", "counting laying ranking patterns prices paying"),
            draws_on=("chewu",),
            values=("stake",),
            usual_players=3,
            has_choices=True,
        ),
        GameType(
            id="chesan",
            title="扯三張",
            aliases=("three", "draw-three", "扯三张", "扯三章"),
            pack=NUMBERED | CardSet([THOUSAND, EMPTY, MYRIAD_MYRIAD]),
            questions=("three", "settle"),
            clause_modules=_modules("chezhang", "drinking"),
            draws_on=("chewu", "chesan"),
            values=("stake",),
            usual_players=3,
            has_choices=False,
        ),
    )
)


def game_named(name: str) -> str:
    """A game's id, from that id or from any of its names."""
    for game in GAMES.values():
        if identifier(name) in (game.id, game.title, *game.aliases):
            return game.id
    raise KanhuError(
        "study.unknown-game",
        "there is no game “{text}”; use one of {games}",
        text=excerpt(name),
        games=_listed(GAMES),
    )


def for_game(name: str, entries: Mapping[str, _Entry]) -> _Entry:
    """A tool's entry for the game of this name. A game that the tool lacks is refused."""
    game = game_named(name)
    if game not in entries:
        raise KanhuError(
            "study.game-not-served",
            "this cannot be asked of {game}; use one of {games}",
            game=GAMES[game].title,
            games=_listed(entries),
        )
    return entries[game]


def games_touched(setting: str) -> tuple[str, ...]:
    """The games on which a crux, a clause, or a value such as ``reward.fu`` bears."""
    home = CRUXES[setting].game if setting in CRUXES else setting.partition(".")[0]
    return tuple(id for id, game in GAMES.items() if home in (*game.draws_on, *game.values))


def _listed(games: Mapping[str, object]) -> Alternatives:
    return Alternatives(f"{id} ({GAMES[id].title})" for id in games)
