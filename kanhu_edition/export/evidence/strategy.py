"""What good play is worth: skill against luck, and the choice of a layout."""

from math import inf

from kanhu_edition.claims.stored.jobs import SEED
from kanhu_edition.claims.stored.skill import JOBS
from kanhu_edition.export.evidence.exhibit import (
    CellLine,
    Context,
    Exhibit,
    ShownCell,
    code_of,
    numbers,
    points,
    share,
    with_intervals,
)
from kanhu_edition.export.tables import Cell, Table
from kanhu_rules import Reading
from kanhu_rules.study import Estimate
from kanhu_rules.study.simulating.estimates import Skill, mean


def skill(context: Context) -> Exhibit:
    """For each two players, what the cards, the lead and the better play are worth."""
    found = {id: Skill.of(row) for id, row in context.results("skill", JOBS["skill"]).items()}
    data: list[list[Cell]] = []
    shown: list[list[ShownCell]] = []
    for id, result in found.items():
        reading, first, second = id.split("/")
        # Best play is the same from either seat, so only the lead can be told.
        edge, cards, hands = (
            None if first == "best" else each
            for each in (result.edge, result.deal_share, result.hands)
        )
        hands = hands if hands and hands.high < inf and first != second else None
        estimates = numbers([edge, result.lead, cards, hands])
        data.append([reading, first, second, result.deals, SEED, *estimates])
        one, other = (context.wording.get(f"cli.player.{name}") for name in (first, second))
        kind = "best" if first == "best" else "control" if first == second else "pair"
        who = context.t(f"evidence.skill.{kind}", first=one, second=other)
        heading = (CellLine(who, context.t(f"evidence.{reading}")),)
        figures = points(edge), points(result.lead), share(cards, 0), _count(hands)
        shown.append([heading, f"{result.deals:,}", *figures])
    codes = [[Reading.named(id.partition("/")[0]).code] for id in found]
    columns = with_intervals("edge", "lead", "deal_share", "hands")
    return Exhibit(
        context.t("evidence.skill.caption", seed=SEED),
        Table(["reading", "first", "second", "deals", "seed", *columns], data),
        context.columns("players", "deals", "edge", "lead", "deal-share", "hands"),
        shown,
        context.source_of_rows(codes, context.assumed("skill", "sampled", seed=SEED)),
        numeric=range(1, 6),
        keys=list(found),
    )


def _count(hands: Estimate | None) -> ShownCell:
    return (CellLine(f"{hands.value:,}", f"{hands.low:,}–{hands.high:,}"),) if hands else "–"


def layouts(context: Context) -> Exhibit:
    """What each way of choosing a layout gains over leaving the cards as they were drawn."""
    found = {}
    for policy, chunks in context.results("layouts", JOBS["layouts"]).items():
        deals, total, squares = map(sum, zip(*chunks, strict=True))
        found[policy] = mean(total, squares, deals)
    assumptions = context.assumed("layouts", "sampled", deals=deals, seed=SEED)
    return Exhibit(
        context.t("evidence.layouts.caption", deals=f"{deals:,}", seed=SEED),
        Table(
            ["policy", "deals", "seed", *with_intervals("gain")],
            [[policy, deals, SEED, *numbers([gain])] for policy, gain in found.items()],
        ),
        context.columns("policy", "gain"),
        [[context.t(f"evidence.layouts.{id}"), points(gain)] for id, gain in found.items()],
        context.source(context.provenance([code_of("edition")], assumptions)),
        numeric=(1,),
        keys=list(found),
    )
