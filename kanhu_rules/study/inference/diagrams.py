"""Ordered decision diagrams over the cruxes: functions of a reading, held exactly and compactly.

A node asks for the option of one crux and has a child for each; a leaf holds a value. A set of
readings is a diagram whose only leaves are ``ALL`` and ``NONE``.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from itertools import accumulate, repeat
from typing import Any

from kanhu_rules.cruxes import CRUXES

#: The cruxes in the order in which diagrams ask for them. A crux's place here is its level.
ORDER = tuple(CRUXES.values())
LEVELS = {crux.id: level for level, crux in enumerate(ORDER)}
LEAF = len(ORDER)

_ENTRIES_KEPT = 300_000

#: The index of the option taken at each level; 0 where none is given.
Choice = Mapping[int, int]
#: The indices of the options allowed at each level; all of them where none are given.
Cube = Mapping[int, tuple[int, ...]]


class Node:
    """A node or a leaf. They are compared by identity."""

    __slots__ = ("children", "level", "value")

    def __init__(self, level: int, children: tuple[Node, ...], value: Any = None) -> None:
        self.level = level
        self.children = children
        self.value = value

    def at(self, choice: Choice) -> Node:
        """The leaf that one reading reaches."""
        node = self
        while node.children:
            node = node.children[choice.get(node.level, 0)]
        return node

    def below(self, level: int) -> tuple[Node, ...]:
        """What the diagram becomes under each option of a crux that is not after its own."""
        return self.children if self.level == level else (self,) * len(ORDER[level].options)

    def __reduce__(self) -> str | tuple[type[Node], tuple[object, ...]]:
        if self in (ALL, NONE):
            return "ALL" if self is ALL else "NONE"
        return Node, (self.level, self.children, self.value)


ALL, NONE = Node(LEAF, (), True), Node(LEAF, (), False)


class _Leaves(dict[Hashable, Node]):
    """One leaf for each distinct value."""

    def __missing__(self, value: Hashable) -> Node:
        leaf = self[value] = Node(LEAF, (), value)
        return leaf


class Diagrams:
    """Makes diagrams, sharing their equal parts. It accepts those that another one has made."""

    def __init__(self) -> None:
        self._nodes: dict[tuple[int, tuple[Node, ...]], Node] = {}
        self._selected: dict[tuple[Node, Node, Node], Node] = {}

    def trim(self) -> None:
        """Empty a table that has grown large, which costs time and nothing else."""
        for table in (self._nodes, self._selected):
            if len(table) > _ENTRIES_KEPT:
                table.clear()

    def node(self, level: int, children: tuple[Node, ...]) -> Node:
        if children.count(children[0]) == len(children):
            return children[0]
        found = self._nodes.get((level, children))
        if found is None:
            found = self._nodes[level, children] = Node(level, children)
        return found

    def cube(self, cube: Cube) -> Node:
        """The readings that take one of the given options at each given level."""
        node = ALL
        for level in sorted(cube, reverse=True):
            indices = range(len(ORDER[level].options))
            node = self.node(level, tuple([node if i in cube[level] else NONE for i in indices]))
        return node

    def select(self, where: Node, inside: Node, outside: Node) -> Node:
        """One diagram within a set of readings, and another elsewhere."""
        if where is ALL or inside is outside:
            return inside
        if where is NONE:
            return outside
        if outside is NONE and (inside is ALL or inside is where):
            return where
        key = where, inside, outside
        found = self._selected.get(key)
        if found is None:
            # This is where the time goes, so `below` is written out.
            level = min(where.level, inside.level, outside.level)
            parts = map(
                self.select,
                where.children if where.level == level else repeat(where),
                inside.children if inside.level == level else repeat(inside),
                outside.children if outside.level == level else repeat(outside),
            )
            found = self._selected[key] = self.node(level, tuple(parts))
        return found

    def both(self, first: Node, second: Node) -> Node:
        return self.select(first, second, NONE)

    def either(self, first: Node, second: Node) -> Node:
        return self.select(first, ALL, second)

    def without(self, first: Node, second: Node) -> Node:
        return self.select(second, NONE, first)

    def combine(self, function: Callable[..., Hashable], *diagrams: Node) -> Node:
        """The diagram of a function of these diagrams' values, and ``NONE`` where any is."""
        leaves, done = _Leaves(), dict[tuple[Node, ...], Node]()

        def walk(*nodes: Node) -> Node:
            if NONE in nodes:
                return NONE
            if nodes not in done:
                level = min([node.level for node in nodes])
                if level == LEAF:
                    done[nodes] = leaves[function(*[node.value for node in nodes])]
                else:
                    parts = map(walk, *[node.below(level) for node in nodes])
                    done[nodes] = self.node(level, tuple(parts))
            return done[nodes]

        return walk(*diagrams)

    def split(self, diagram: Node) -> dict[Node, Node]:
        """Each leaf, with the set of readings that reach it."""

        @cache
        def walk(node: Node) -> dict[Node, Node]:
            if not node.children:
                return {node: ALL}
            parts = [walk(child) for child in node.children]
            return {
                leaf: self.node(node.level, tuple([part.get(leaf, NONE) for part in parts]))
                for leaf in dict.fromkeys(leaf for part in parts for leaf in part)
            }

        return walk(diagram)


def first_choice(readings: Node) -> dict[int, int]:
    """One member of a set that is not empty."""
    choice, node = {}, readings
    while node.children:
        index = next(i for i, child in enumerate(node.children) if child is not NONE)
        choice[node.level], node = index, node.children[index]
    return choice


def nearest_choice(readings: Node, start: Choice) -> dict[int, int]:
    """The fewest changes that bring a reading into a set that is not empty."""

    @cache
    def changes(node: Node) -> dict[int, int]:
        held = start.get(node.level, 0)
        ways = (
            changes(child) if index == held else {node.level: index, **changes(child)}
            for index, child in enumerate(node.children)
            if child is not NONE
        )
        return min(ways, key=len, default={})

    return changes(readings)


def count(readings: Node, total: int) -> int:
    """The size of a set, given the number of all readings of the cruxes in question."""
    return _sizes(readings, total)[readings]


def _sizes(readings: Node, total: int) -> dict[Node, int]:
    done = {ALL: total, NONE: 0}

    def size(node: Node) -> int:
        # Exact: no child asks for this crux again, so each child's size is a multiple.
        if node not in done:
            done[node] = sum(map(size, node.children)) // len(node.children)
        return done[node]

    size(readings)
    return done


def random_choice(readings: Node, total: int, luck: Mapping[int, float]) -> dict[int, int]:
    """One member, each as likely as another, given a number in [0, 1) for each level, in order."""
    sizes, choice, node = _sizes(readings, total), {}, readings
    for level, number in luck.items():
        children = node.below(level)
        ends = list(accumulate(sizes[child] for child in children))
        choice[level] = bisect(ends, number * ends[-1])
        node = children[choice[level]]
    return choice


def paths(readings: Node) -> Iterator[dict[int, tuple[int, ...]]]:
    """Disjoint cubes that make up a set."""
    if readings is ALL:
        yield {}
    for child in dict.fromkeys(readings.children):
        indices = tuple(i for i, each in enumerate(readings.children) if each is child)
        for rest in paths(child):
            yield {readings.level: indices, **rest}


_Cube = dict[int, tuple[int, ...]]


def cover(readings: Node, allowed: Node, most: int) -> tuple[list[_Cube], bool]:
    """At most so many cubes within ``allowed``, and whether they cover the readings.

    They are for people: unlike paths they may overlap, but none can be widened, and none is
    covered by the others.
    """
    diagrams, rest, cubes = Diagrams(), readings, list[_Cube]()
    # Twice as many are sought, since some may turn out to be needless.
    while rest is not NONE and len(cubes) < 2 * most:
        cubes.append(_widened(_shortest_path(rest), allowed))
        rest = diagrams.without(rest, diagrams.cube(cubes[-1]))
    cubes.sort(key=len)
    for cube in cubes[::-1]:
        own = diagrams.both(readings, diagrams.cube(cube))
        for other in cubes:
            own = own if other is cube else diagrams.without(own, diagrams.cube(other))
        if own is NONE:
            cubes.remove(cube)
    return cubes[:most], rest is NONE and len(cubes) <= most


def _shortest_path(readings: Node) -> _Cube:
    # Every step is a change from a reading that takes no option at all.
    choice = nearest_choice(readings, dict.fromkeys(range(LEAF), -1))
    return {level: (index,) for level, index in choice.items()}


def _widened(cube: _Cube, allowed: Node) -> _Cube:
    for level in list(cube):
        rest = {other: indices for other, indices in cube.items() if other != level}
        cube = rest if _within(rest, allowed) else cube
    for level in cube:
        indices = range(len(ORDER[level].options))
        cube[level] = tuple(i for i in indices if _within({**cube, level: (i,)}, allowed))
    return cube


def _within(cube: Cube, readings: Node) -> bool:
    seen, waiting = {readings}, [readings]
    while waiting:
        node = waiting.pop()
        if node is NONE:
            return False
        for index in cube.get(node.level, range(len(node.children))):
            if (child := node.children[index]) not in seen:
                seen.add(child)
                waiting.append(child)
    return True
