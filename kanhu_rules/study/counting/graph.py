"""The graph of what beats what among the three-card plays of 看虎."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from kanhu_rules.douhu import Play, beats, plays
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading

Triple = tuple[Play, Play, Play]


@dataclass(frozen=True)
class BeatsGraph:
    """The three-card plays that fight, each with those that it beats."""

    victims: Mapping[Play, tuple[Play, ...]]

    @property
    def broken_triples(self) -> list[Triple]:
        """Every (a, b, c) in which a beats b and b beats c, but a does not beat c."""
        return [
            (a, b, c)
            for a, below in self.victims.items()
            for b in below
            for c in self.victims[b]
            if c not in below
        ]

    @property
    def playable_triples(self) -> list[Triple]:
        """The broken triples whose plays share no card, and so could fall in one trick."""
        return [
            (a, b, c)
            for a, b, c in self.broken_triples
            if not (a.cards & b.cards or a.cards & c.cards or b.cards & c.cards)
        ]

    @property
    def cycles(self) -> list[Triple]:
        """The triples in which c beats a in turn, each given once."""
        return [
            (a, b, c)
            for a, b, c in self.broken_triples
            if a in self.victims[c] and a.cards.mask < min(b.cards.mask, c.cards.mask)
        ]

    @property
    def classes(self) -> list[tuple[Play, ...]]:
        """Neighbouring plays of one kind and suit that all other plays treat alike."""

        def family(play: Play) -> tuple[str, int]:
            return play.kind, play.suit or 0

        def standing(play: Play) -> object:
            others = [other for other in self.victims if family(other) != family(play)]
            return family(play), [
                (o in self.victims[play], play in self.victims[o]) for o in others
            ]

        in_order = sorted(self.victims, key=lambda play: (family(play), play.rank))
        classes = [tuple(alike) for _, alike in groupby(in_order, standing)]
        return sorted(classes, key=lambda alike: len(self.victims[alike[-1]]))


def beats_graph(*, reading: Reading) -> BeatsGraph:
    """What beats what among the three-card plays. Those that beat fewest come first.

    >>> from kanhu_rules import Reading
    >>> from kanhu_rules.study import beats_graph
    >>> graph = beats_graph(reading=Reading.named("edition"))
    >>> len(graph.victims), len(graph.broken_triples), len(graph.cycles)
    (35, 30, 0)
    """
    fighters = [play for play in plays(reading=reading) if play.size == 3 and play.kind != "set"]
    victims = {a: tuple(b for b in fighters if beats(a, b, reading=reading)) for a in fighters}
    return BeatsGraph(FrozenDict(sorted(victims.items(), key=lambda item: len(item[1]))))
