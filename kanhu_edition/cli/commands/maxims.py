"""``kanhu maxims``: Pan's advice on playing 看虎, held against best play."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.claims.stored.maxims import maxim_assumptions
from kanhu_edition.cli.measures import add_series, percent
from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.progress import progress_bar
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.evidence.exhibit import numbers, with_intervals
from kanhu_edition.export.tables import Table
from kanhu_edition.text import Language, to_simplified, wording
from kanhu_rules.files import identifier
from kanhu_rules.study import MAXIMS, MaximResult, measure_maxims


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "A full deal takes about half a second, and under set-source=won far longer."
    parser.add_argument(
        "names", nargs="*", metavar="MAXIM", type=identifier, help=f"of {', '.join(MAXIMS)}"
    )
    parser.add_argument("--cards", type=int, metavar="N", help="cut each hand down to so many")
    add_series(parser, deals=50)
    add_reading(parser)
    add_table(parser)


def run(args: Namespace) -> Report:
    reading, lang = reading_of(args), args.lang
    with progress_bar(say(lang, "compare.solving")) as progress:
        found = measure_maxims(
            *args.names,
            reading=reading,
            deals=args.deals,
            cards=args.cards,
            seed=args.seed,
            workers=args.workers,
            progress=progress,
        )
    assumptions = maxim_assumptions(args.deals, args.cards, args.seed, wording(lang))
    lines = [line for name, result in found.items() for line in _lines(name, result, lang)]
    table = Table(
        ["maxim", "deals", "occasions", "decisive", *with_intervals("followed", "never", "always")],
        [
            [name, r.deals, r.occasions, r.decisive, *numbers([r.followed, r.never, r.always])]
            for name, r in found.items()
        ],
    )
    return Report(
        [{"id": name, **result.to_json()} for name, result in found.items()],
        [*lines, *assumptions],
        reading,
        table=table,
        assumptions=assumptions,
    )


def _lines(name: str, result: MaximResult, lang: Language) -> list[str]:
    words = to_simplified(MAXIMS[name].words) if lang == "zh-Hans" else MAXIMS[name].words
    followed = say(lang, "maxims.idle")
    if result.followed:
        followed = say(
            lang, "maxims.followed", share=percent(result.followed), turns=result.decisive
        )
    never, always = (
        f"{loss.value:.2f} [{loss.low:.2f}, {loss.high:.2f}]"
        for loss in (result.never, result.always)
    )
    return [
        f"{name}: {words}  {wording(lang)[f'maxim.{name}']}",
        f"  {followed}",
        f"  {say(lang, 'maxims.losses', never=never, always=always)}",
        "",
    ]
