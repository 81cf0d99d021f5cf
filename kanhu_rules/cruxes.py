"""Every doubtful point, and the values that a reader may change, as the games declare them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kanhu_rules.games import GAMES, VALUES
from kanhu_rules.mappings import FrozenDict


@dataclass(frozen=True)
class Crux:
    """A point that the text leaves open."""

    id: str
    #: The game in whose chapter the question arises, such as ``douhu``.
    game: str
    #: The names of its options, the default first.
    options: tuple[str, ...]
    passages: tuple[str, ...]
    #: The settings under which it is tried, since without them it cannot change a result.
    needs: Mapping[str, str] = field(default_factory=dict, hash=False)
    #: The option that a baseline such as ``e1`` takes, where that is not the default.
    baselines: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)
    #: The smallest kind of position on which it can bear, where the search for a case begins.
    #: ``None`` promises nothing, and everything is searched. Its game lists the others.
    scope: str | None = field(default=None, repr=False)
    #: Where a case is likeliest: a pattern in whose hands to look, a larger scope, ``close`` for
    #: hands of equal points, or ``shuffle`` if it changes the deal.
    hint: str | None = field(default=None, repr=False)
    #: The options that go against what Pan states.
    contrary: tuple[str, ...] = field(default=(), repr=False)
    #: Whether Pan is silent, so that every option is a convention.
    silent: bool = field(default=False, repr=False)
    #: The baseline that came with it, if not the first.
    since: str | None = field(default=None, repr=False)
    #: Settings that will do in place of ``needs``.
    or_needs: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)

    def __post_init__(self) -> None:
        for name in ("needs", "or_needs", "baselines"):
            object.__setattr__(self, name, FrozenDict(getattr(self, name)))

    @classmethod
    def declare(
        cls, game: str, id: str, options: str | list[str], *passages: int | str, **more: Any
    ) -> "Crux":
        """A crux whose options may be one string. A number is a passage of its own chapter."""
        cited = tuple(each if isinstance(each, str) else f"{game}.{each}" for each in passages)
        contrary = _names(more.pop("contrary", []))
        return cls(id, game, _names(options), cited, contrary=contrary, **more)

    @property
    def default(self) -> str:
        """The option that the edition takes."""
        return self.options[0]

    @property
    def rivals(self) -> tuple[str, ...]:
        """The other options."""
        return self.options[1:]


def _names(given: str | list[str]) -> tuple[str, ...]:
    return tuple(given.split() if isinstance(given, str) else given)


def _declared(game: str, id: str, options: list[str], passages: list[Any], **more: Any) -> Crux:
    """A crux from its line in ``games.toml``."""
    return Crux.declare(game, id, options, *passages, **more)


#: Every crux, by id.
CRUXES: Mapping[str, Crux] = FrozenDict(
    (id, _declared(game.id, id, **entry))
    for game in GAMES.values()
    for id, entry in game.own_cruxes.items()
)

#: The rewards, the cards of named groups, and the stakes that a reading may change.
REWARDS, SETS, STAKES = VALUES["reward"], VALUES["cards"], VALUES["stake"]
