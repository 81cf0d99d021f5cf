"""A set of readings, however large, as a value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import prod
from random import Random

from kanhu_rules.cruxes import CRUXES
from kanhu_rules.errors import ReadingError, excerpt, nearest
from kanhu_rules.files import identifier
from kanhu_rules.games import GAMES, game_named
from kanhu_rules.readings import Reading
from kanhu_rules.readings.settings import checked
from kanhu_rules.study.inference import diagrams
from kanhu_rules.study.inference.diagrams import (
    ALL,
    LEVELS,
    NONE,
    ORDER,
    Cube,
    Diagrams,
    Node,
    cover,
)

#: For each crux that matters, the options of which a reading must take one.
Condition = dict[str, tuple[str, ...]]


class ReadingSet:
    """Some of the ways of choosing an option at every crux of the games in question.

    Sets combine with ``&``, ``|``, ``-`` and ``~``, and compare with ``==`` and ``<=``. Only
    options count: a reading's rewards, stakes and hypotheses play no part in ``reading in set``.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study.inference import ReadingSet
    >>> doubled = ReadingSet.every("douhu").taking({"bonus": "double"})
    >>> Reading.named("guide") in doubled, doubled.total // doubled.count
    (True, 2)
    """

    __slots__ = ("_root", "cruxes")

    def __init__(self, root: Node, cruxes: Iterable[str]) -> None:
        self._root = root
        #: The cruxes in question.
        self.cruxes = tuple(sorted(set(cruxes), key=LEVELS.__getitem__))

    @classmethod
    def every(cls, *games: str) -> ReadingSet:
        """All the readings of these games, or of all three."""
        return cls(ALL, cruxes_of(games))

    def taking(self, condition: Mapping[str, str | Iterable[str]]) -> ReadingSet:
        """The members that take, at each of these cruxes, one of the options given."""
        cube = {}
        for name, options in condition.items():
            crux = CRUXES[_known(name)]
            given = [options] if isinstance(options, str) else options
            taken = (str(checked(crux.id, option)[1]) for option in given)
            cube[LEVELS[crux.id]] = tuple(map(crux.options.index, taken))
        return self & ReadingSet(Diagrams().cube(cube), (ORDER[level].id for level in cube))

    @property
    def total(self) -> int:
        """How many readings the cruxes in question have."""
        return prod(len(CRUXES[crux].options) for crux in self.cruxes)

    @property
    def count(self) -> int:
        """How many of them are in the set. A count is not a probability."""
        return diagrams.count(self._root, self.total)

    @property
    def options(self) -> Condition:
        """For each crux in question, the options that some member takes."""
        both = Diagrams()
        return {
            crux: tuple(
                option
                for index, option in enumerate(CRUXES[crux].options)
                if both.both(self._root, both.cube({LEVELS[crux]: (index,)})) is not NONE
            )
            for crux in self.cruxes
        }

    @property
    def forced(self) -> dict[str, str]:
        """The option of each crux on which all the members agree."""
        return {crux: taken[0] for crux, taken in self.options.items() if len(taken) == 1}

    def nearest(self, reading: Reading) -> Reading | None:
        """The member that differs from this reading at the fewest cruxes; ``None`` if empty."""
        if not self:
            return None
        changes = diagrams.nearest_choice(self._root, choice_of(reading))
        return reading.with_options(
            *(f"{ORDER[level].id}={ORDER[level].options[i]}" for level, i in changes.items())
        )

    def sample(self, count: int, seed: int | str = 0) -> list[Reading]:
        """So many members, each as likely as another, with the default at any other crux.

        A member may be drawn again. A longer sample from the same seed begins with a shorter one.
        """
        if not self:
            raise ReadingError("study.no-readings", "there is no reading in this set to draw")
        readings = []
        for number in range(count):
            # Each crux has its own luck, so that a new crux leaves the others as they were.
            luck = {LEVELS[id]: Random(f"{id} {seed} {number}").random() for id in self.cruxes}
            choice = diagrams.random_choice(self._root, self.total, luck).items()
            readings.append(Reading({ORDER[at].id: ORDER[at].options[i] for at, i in choice}))
        return readings

    def conditions(self) -> Iterator[Condition]:
        """Conditions that exclude each other, and together cover just this set."""
        return map(_condition, diagrams.paths(self._root))

    def summary(self, most: int, among: ReadingSet | None = None) -> tuple[list[Condition], bool]:
        """At most so many short conditions, each enough for membership, and whether that is all.

        They may overlap. With ``among``, they need only be right about the members of that set.
        """
        wanted, allowed = (self, self) if among is None else (self & among, self | ~among)
        cubes, complete = cover(wanted._root, allowed._root, most)
        taken = wanted.options
        return [
            {crux: tuple(o for o in options if o in taken[crux]) for crux, options in each.items()}
            for each in map(_condition, cubes)
        ], complete

    def __contains__(self, reading: Reading) -> bool:
        return self._root.at(choice_of(reading)) is ALL

    def __bool__(self) -> bool:
        return self._root is not NONE

    def __and__(self, other: ReadingSet) -> ReadingSet:
        return ReadingSet(Diagrams().both(self._root, other._root), self.cruxes + other.cruxes)

    def __or__(self, other: ReadingSet) -> ReadingSet:
        return ReadingSet(Diagrams().either(self._root, other._root), self.cruxes + other.cruxes)

    def __sub__(self, other: ReadingSet) -> ReadingSet:
        return ReadingSet(Diagrams().without(self._root, other._root), self.cruxes + other.cruxes)

    def __invert__(self) -> ReadingSet:
        return ReadingSet(ALL, self.cruxes) - self

    def __le__(self, other: ReadingSet) -> bool:
        return not self - other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ReadingSet):
            return NotImplemented
        return self <= other and other <= self

    def __hash__(self) -> int:
        return diagrams.count(self._root, prod(len(crux.options) for crux in ORDER))

    def __repr__(self) -> str:
        return f"<ReadingSet of {self.count:,} in {self.total:,}>"


def cruxes_of(games: Iterable[str]) -> tuple[str, ...]:
    """The cruxes that bear on any of these games; with none named, all of them."""
    bearing = {crux for game in games for crux in GAMES[game_named(game)].cruxes}
    return tuple(crux for crux in CRUXES if crux in bearing or not bearing)


def _known(crux: str) -> str:
    if identifier(crux) not in CRUXES:
        raise ReadingError(
            "study.unknown-crux",
            "there is no crux “{text}”; did you mean {suggestion}?",
            text=excerpt(crux),
            suggestion=nearest(identifier(crux), CRUXES),
        )
    return identifier(crux)


def choice_of(reading: Reading) -> dict[int, int]:
    return {level: crux.options.index(reading[crux.id]) for level, crux in enumerate(ORDER)}


def _condition(cube: Cube) -> Condition:
    return {
        ORDER[level].id: tuple(ORDER[level].options[index] for index in cube[level])
        for level in sorted(cube)
    }
