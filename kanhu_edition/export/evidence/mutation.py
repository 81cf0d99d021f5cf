"""How much of the game Pan's words fix against any single change."""

from collections import Counter

from kanhu_edition.claims.judging import BASES
from kanhu_edition.claims.stored import mutation
from kanhu_edition.export.evidence.exhibit import CellLine, Context, Exhibit, ShownCell
from kanhu_edition.export.evidence.plots import Rows
from kanhu_edition.export.tables import Table
from kanhu_rules import Reading

_CONTESTS = ("singles", "groups", "unequal")


def fixed(context: Context) -> Exhibit:
    """For each kind of answer, how many are fixed by Pan, by our inferences and by convention."""
    results = context.results("mutation", mutation.JOB, list(mutation.JOB.rows()))
    tallies = {id: sum(map(Counter, chunks), Counter[str]()) for id, chunks in results.items()}
    whole = sum(tallies.values(), Counter[str]())
    shown = {"contests": sum((tallies[id] for id in _CONTESTS), Counter[str]()), **tallies}
    sizes = {id: sum(tally[each] for each in mutation.FOOTINGS) for id, tally in shown.items()}
    labels = {id: context.t(f"evidence.fixed.{id}") for id in sizes}

    def cell(count: int, size: int) -> ShownCell:
        return (CellLine(f"{count:,}", f"{count / size:.1%}" if count else ""),)

    rows = [
        [labels[id], f"{sizes[id]:,}", *(cell(tally[basis], sizes[id]) for basis in BASES)]
        for id, tally in shown.items()
    ]
    columns = [*mutation.FOOTINGS, "mutants", "survivors"]
    data = Table(
        ["kind", "answers", *columns],
        [[id, sizes[id], *(tally[each] for each in columns)] for id, tally in tallies.items()],
    )
    plot = Rows(
        title=context.game("douhu", "chewu"),
        labels=[labels[id] for id in tallies],
        series=[[100 * t[basis] / sizes[id] for id, t in tallies.items()] for basis in BASES],
        axis=context.t("evidence.fixed.axis"),
        legend=context.columns(*(f"by-{basis}" for basis in BASES)),
    )
    survivors = whole["survivors"]
    outcome = context.t(f"evidence.fixed.{'survived' if survivors else 'caught'}", count=survivors)
    caption = context.t("evidence.fixed.caption", mutants=f"{whole['mutants']:,}", outcome=outcome)
    headings = [*context.columns("what", "answers"), *plot.legend]
    source = context.source(context.provenance([Reading().code], context.assumed("mutants")))
    return Exhibit(caption, data, headings, rows, source, plot, (1, 2, 3, 4), keys=list(sizes))
