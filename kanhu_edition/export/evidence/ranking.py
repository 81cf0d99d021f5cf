"""The graph of what beats what, and where it fails to be a ladder."""

from itertools import product

from kanhu_edition.export.evidence.exhibit import Context, Exhibit, Source, telling
from kanhu_edition.export.evidence.plots import Arcs
from kanhu_edition.export.tables import Cell, Table
from kanhu_rules import Reading
from kanhu_rules.cards.pack import NUMERALS
from kanhu_rules.douhu import Play
from kanhu_rules.study import beats_graph

_EDITION = Reading.named("edition")


def beats(context: Context) -> Exhibit:
    """The graph, with like plays as one node and without the arrows that others imply."""
    graph = beats_graph(reading=_EDITION)
    nodes = graph.classes[::-1]
    places = range(len(nodes))
    wins = {
        (a, b)
        for a, b in product(places, repeat=2)
        if a != b and nodes[b][0] in graph.victims[nodes[a][0]]
    }
    implied = {(a, c) for a, b in wins for c in places if (b, c) in wins}
    plot = Arcs(
        title=context.game("douhu"),
        labels=[_node(context, node) for node in nodes],
        arrows=sorted(wins - implied),
        broken=sorted(implied - wins),
        legend=[context.t("evidence.beats.solid"), context.t("evidence.beats.broken")],
    )
    data = Table(
        ["winner", "winner_kind", "loser", "loser_kind"],
        [
            [_cards(context, a), a.name, _cards(context, b), b.name]
            for a, victims in graph.victims.items()
            for b in victims
        ],
    )
    comma = context.t("outcome.comma")
    headings = context.columns("play", "beats")
    rows = [
        [name, comma.join(plot.labels[b] for b in places if (a, b) in wins) or "—"]
        for a, name in enumerate(plot.labels)
    ]
    caption = context.t("evidence.beats.caption", plays=len(graph.victims), pairs=len(data.rows))
    return Exhibit(caption, data, headings, rows, _source(context), plot, folded=True)


def triples(context: Context) -> Exhibit:
    """Every triple in which beating is not transitive."""
    graph = beats_graph(reading=_EDITION)
    playable = graph.playable_triples
    rows: list[list[Cell]] = [
        [
            *(_cards(context, play) for play in triple),
            context.t("cli.cruxes.yes" if triple in playable else "cli.cruxes.no"),
        ]
        for triple in reversed(graph.broken_triples)
    ]
    caption = context.t("evidence.triples.caption", triples=len(rows), playable=len(playable))
    headings = context.columns("a", "b", "c", "apart")
    return Exhibit(caption, Table(headings, rows), headings, rows, _source(context), folded=True)


def triples_by_option(context: Context) -> Exhibit:
    """The size of the graph and the count of its triples, under each option that changes them."""
    found = context.figures("graph")
    ids = telling(found)
    caption = context.t("evidence.triples.by-option", others=len(found) - len(ids))
    columns, rows = list(found["edition"]), {id: list(found[id].values()) for id in ids}
    return context.by_option(caption, columns, rows, "graph", range(1, 1 + len(columns)))


def _source(context: Context) -> Source:
    return context.source(context.provenance([_EDITION.code], context.assumed("graph")))


def _cards(context: Context, play: Play) -> str:
    return play.cards.localised(context.wording)


def _node(context: Context, plays: tuple[Play, ...]) -> str:
    low, high = plays[0], plays[-1]
    if low.kind == "shun" and low.suit is not None:
        return context.t(f"evidence.beats.runs-{low.suit.name.lower()}")
    if low.kind != "bao":
        return context.t(f"name.{low.kind}")
    ranks = [p.rank if context.lang == "en" else NUMERALS[p.rank - 1] for p in (low, high)]
    return context.t(
        f"evidence.beats.{'bao' if low is high else 'baos'}", low=ranks[0], high=ranks[1]
    )
