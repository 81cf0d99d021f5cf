"""The one registry of games. A tool asks it about a game, and tests no game's name.

A game's package has ``games.toml``, its clauses, and ``questions.py``. The first is data because
every clause takes a reading, and a reading must already know every crux.
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pkgutil import get_data
from typing import Any, TypeVar

from kanhu_rules.cards import CardSet
from kanhu_rules.errors import KanhuError, excerpt
from kanhu_rules.files import identifier
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.wording import Alternatives, Name, Wording

_Entry = TypeVar("_Entry")

#: The packages that hold games, in the order of the chapters.
PACKAGES = ("douhu", "chezhang")


@dataclass(frozen=True)
class GameType:
    """What is known of a game before a reading is chosen."""

    #: Its name in code, which is also its chapter's.
    id: str
    title: str
    #: Its cards under the edition's reading.
    pack: CardSet
    #: The modules that state its own clauses, in the order of play.
    clause_modules: tuple[str, ...]
    #: How many sit down to a simulation, unless a number is given.
    usual_players: int
    #: Whether it leaves a player anything to decide.
    has_choices: bool
    aliases: tuple[str, ...] = ()
    #: The other games whose cruxes, clauses and values bear on it.
    borrows: tuple[str, ...] = ()
    #: The kinds of position on which a rule can first show, from the smallest.
    scopes: tuple[str, ...] = ()
    #: The names in each family of values that a reading may change, such as ``reward``.
    values: Mapping[str, list[str]] = field(default_factory=dict, hash=False)
    #: The declaration of each crux that arises in its chapter.
    own_cruxes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, hash=False)

    @property
    def draws_on(self) -> tuple[str, ...]:
        """The games whose rules bear on it, itself last."""
        return (*self.borrows, self.id)

    @property
    def cruxes(self) -> tuple[str, ...]:
        """The cruxes that can change its results."""
        return tuple(id for game in self.draws_on for id in GAMES[game].own_cruxes)


def _declared(package: str) -> Iterator[GameType]:
    text = get_data("kanhu_rules", f"{package}/games.toml") or b""
    for id, entry in tomllib.loads(text.decode()).items():
        fields: Any = {key: tuple(v) if isinstance(v, list) else v for key, v in entry.items()}
        modules = (f"kanhu_rules.{package}.{name}" for name in fields["clause_modules"])
        fields |= {"pack": CardSet(fields["pack"]), "clause_modules": tuple(modules)}
        yield GameType(id, own_cruxes=fields.pop("cruxes", {}), **fields)


#: Every game, by id.
GAMES: Mapping[str, GameType] = FrozenDict(
    (game.id, game) for package in PACKAGES for game in _declared(package)
)

#: The names in each family of values, whichever game it belongs to.
VALUES: Mapping[str, tuple[str, ...]] = FrozenDict(
    (family, tuple(names)) for game in GAMES.values() for family, names in game.values.items()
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
            game=Name(game),
            games=_listed(entries),
        )
    return entries[game]


def games_touched(setting: str) -> tuple[str, ...]:
    """The games on which a crux, a clause, or a value such as ``reward.fu`` bears."""
    home = setting.partition(".")[0]
    owners = {id for id, game in GAMES.items() if home in (id, *game.own_cruxes, *game.values)}
    return tuple(id for id, game in GAMES.items() if not owners.isdisjoint(game.draws_on))


class _Title(str):
    """A game's id, with its name."""

    def localised(self, wording: Wording) -> str:
        return f"{self} ({Name(self).localised(wording)})"


def _listed(games: Mapping[str, object]) -> Alternatives:
    return Alternatives(_Title(id) for id in games)
