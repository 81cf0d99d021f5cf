"""The commands that count and measure: ``odds``, ``maxims`` and ``evidence``."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace

from kanhu_edition.claims.stored.maxims import maxim_assumptions
from kanhu_edition.cli.options import add_reading, add_series, add_table, reading_of, series_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.terminal import complain, progress_bar
from kanhu_edition.export.evidence import EXHIBITS, make_exhibit
from kanhu_edition.export.evidence.exhibit import numbers, with_intervals
from kanhu_edition.export.tables import Table
from kanhu_edition.present.odds import COUNTED, chance, odds_assumptions, odds_label
from kanhu_edition.present.outcomes import percent
from kanhu_edition.text import Language, load_edition, to_simplified, wording
from kanhu_rules import KanhuError
from kanhu_rules.files import identifier
from kanhu_rules.games import for_game, game_named
from kanhu_rules.study import MAXIMS, MaximResult, Odds, measure_maxims, odds, set_scores


def configure_odds(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="douhu, chewu or chesan")
    parser.add_argument("--players", type=int, default=2, help="in douhu: 2 (the default) or 3")
    parser.add_argument("--cards", type=int, help="in chewu: 5 (the default), or 6 as of old")
    add_reading(parser)
    add_table(parser)


def run_odds(args: Namespace) -> Report:
    game, reading, lang = game_named(args.game), reading_of(args), args.lang
    about = for_game(game, COUNTED)
    if args.cards is not None and not about.has_other_sizes:
        raise KanhuError(
            "study.cards-flag",
            "--cards {cards} is for chewu only; in douhu, --players sets the size of a hand",
            cards=args.cards,
        )
    plain = [say(lang, "odds.plain")] if about.is_plain(reading) else []
    for note in plain:
        complain(note)
    with progress_bar(say(lang, "odds.counting")) as progress:
        counted = odds(
            game, reading=reading, players=args.players, cards=args.cards, progress=progress
        )
    further: Sequence[Odds] = ()
    size = args.cards or about.hand_size(args.players, reading)
    assumptions = odds_assumptions(game, reading, size, wording(lang)) + plain
    notes = list(assumptions)
    extra: dict[str, object] = {"assumptions": assumptions}
    if about.has_sets:
        further = odds(game, reading=reading, players=args.players, further=True)[len(counted) :]
        scores = set_scores(args.players, reading=reading)
        mean = sum(points * hands for points, hands in scores.items()) / sum(scores.values())
        notes.append(say(lang, "odds.set-score", mean=f"{mean:.4f}", most=max(scores)))
        extra["further"] = [row.to_json() for row in further]
        extra["set_scores"] = [{"points": p, "count": count} for p, count in scores.items()]
    rows = [*counted, *further]
    text: list[str | Table] = [_odds_table(rows, lang, grouped=True), "", *notes]
    table = _odds_table(rows, lang, grouped=False)
    result = [row.to_json() for row in counted]
    return Report(result, text, reading, table=table, extra=extra, assumptions=assumptions)


def _odds_table(rows: Sequence[Odds], lang: Language, *, grouped: bool) -> Table:
    return Table(
        [say(lang, f"odds.{column}") for column in ("id", "what", "count", "total", "chance")],
        [
            [
                row.id,
                odds_label(row.id, wording(lang)),
                *(f"{number:,}" if grouped else number for number in (row.count, row.total)),
                chance(row.share),
            ]
            for row in rows
        ],
    )


def configure_maxims(parser: ArgumentParser) -> None:
    parser.epilog = "A full deal takes about half a second, and under set-source=won far longer."
    parser.add_argument(
        "names", nargs="*", metavar="MAXIM", type=identifier, help=f"of {', '.join(MAXIMS)}"
    )
    parser.add_argument("--cards", type=int, metavar="N", help="cut each hand down to so many")
    add_series(parser, deals=50)
    add_reading(parser)
    add_table(parser)


def run_maxims(args: Namespace) -> Report:
    reading, lang = reading_of(args), args.lang
    with progress_bar(say(lang, "compare.solving")) as progress:
        found = measure_maxims(
            *args.names, reading=reading, cards=args.cards, progress=progress, **series_of(args)
        )
    assumptions = maxim_assumptions(args.deals, args.cards, args.seed, wording(lang))
    lines = [line for name, result in found.items() for line in _maxim_lines(name, result, lang)]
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


def _maxim_lines(name: str, result: MaximResult, lang: Language) -> list[str]:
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


def configure_evidence(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", type=identifier, help=", ".join(EXHIBITS))
    parser.add_argument(
        "--afresh",
        action="store_true",
        help="work it out from the rules, not from the stored results; the effects take minutes",
    )
    add_table(parser, "svg")


def run_evidence(args: Namespace) -> Report:
    with progress_bar(say(args.lang, "evidence.working")) as progress:
        exhibit = make_exhibit(
            args.name, load_edition(), args.lang, afresh=args.afresh, progress=progress
        )
    if args.table_format == "svg":
        if not exhibit.plot:
            raise KanhuError(
                "study.no-plot", "{name} is a table without a plot; leave out --svg", name=args.name
            )
        return Report(None, content=exhibit.downloads()["svg"])
    data, shown = exhibit.data, exhibit.plain_table()
    source = exhibit.source.table
    if args.table_format == "markdown":
        command = source.command.replace("--csv", "--markdown")
        source = replace(
            source, assumptions=[exhibit.caption, *source.assumptions], command=command
        )
    return Report(
        [dict(zip(data.columns, row, strict=True)) for row in data.rows],
        [exhibit.caption, "", shown],
        table=shown if args.table_format == "markdown" else data,
        provenance=source,
        row_sources=exhibit.row_sources,
    )
