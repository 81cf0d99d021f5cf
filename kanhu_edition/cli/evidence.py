"""The commands that count and measure: ``odds``, ``maxims`` and ``evidence``."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kanhu_edition.cli.options import add_reading, add_series, add_table, reading_of, series_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.terminal import complain, progress_bar
from kanhu_edition.export.evidence import EXHIBITS, make_exhibit
from kanhu_edition.export.evidence.exhibit import numbers, with_intervals
from kanhu_edition.export.evidence.maxims import maxim_assumptions
from kanhu_edition.export.tables import Table
from kanhu_edition.present.odds import COUNTED, chance, odds_assumptions, odds_label
from kanhu_edition.present.outcomes import percent, signed
from kanhu_edition.text import Language, load_edition, to_simplified, wording
from kanhu_rules import KanhuError
from kanhu_rules.files import identifier
from kanhu_rules.games import for_game, game_named
from kanhu_rules.study import MAXIMS, Estimate, MaximResult, Odds, measure_maxims, odds, set_scores
from kanhu_rules.study.simulating.estimates import as_plain_data
from kanhu_rules.study.simulating.maxims import Breaks, Trials, check_maxims

_Shares = Mapping[str, Estimate | None]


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
    parser.add_argument(
        "names",
        nargs="*",
        metavar="MAXIM",
        type=identifier,
        help=f"of {', '.join(MAXIMS)}; or single, which counts the groups that are broken up",
    )
    parser.add_argument(
        "--best-play", action="store_true", help="judge by best play with open hands; slower"
    )
    parser.add_argument("--cards", type=int, metavar="N", help="cut each hand down to so many")
    add_series(parser, deals=200)
    add_reading(parser)
    add_table(parser)


def run_maxims(args: Namespace) -> Report:
    reading, lang, known = reading_of(args), args.lang, ["single", *MAXIMS]
    check_maxims(asked := args.names or known, known)
    how = {"cards": args.cards, "best_play": args.best_play}
    found, shares = {}, {}
    if names := [name for name in asked if name != "single"]:
        with progress_bar(say(lang, "evidence.working")) as progress:
            series = series_of(args)
            found = measure_maxims(*names, reading=reading, progress=progress, **how, **series)
    if "single" in asked:
        trials = Trials(reading, args.seed, **how)
        with progress_bar(say(lang, "evidence.working")) as progress:
            by_deal = trials.each(trials.breaks, args.deals, args.workers, progress)
            shares = Breaks.shares(map(Breaks.terms, by_deal))
    assumptions = maxim_assumptions(args.deals, args.seed, wording(lang), **how)
    lines = _group_lines(shares, lang) if shares else []
    lines += [line for name, result in found.items() for line in _maxim_lines(name, result, lang)]
    return Report(
        [{"id": name, **result.to_json()} for name, result in found.items()],
        [*lines, *assumptions],
        reading,
        table=_maxims_table(args.deals, found, shares),
        extra={"groups": as_plain_data(shares)} if shares else {},
        assumptions=assumptions,
    )


def _maxims_table(deals: int, found: Mapping[str, MaximResult], shares: _Shares) -> Table:
    """A row for each maxim. That of ``single`` has columns of its own."""
    measures = "followed", "never", "always", "gain"
    rows = [
        [name, deals, r.occasions, r.decisive, *numbers([*map(vars(r).get, (*measures, *shares))])]
        for name, r in found.items()
    ]
    if shares:
        rows.append(
            ["single", deals, "", "", *numbers([*[None] * len(measures), *shares.values()])]
        )
    counts = "maxim", "deals", "occasions", "decisive"
    return Table([*counts, *with_intervals(*measures, *shares)], rows)


def _group_lines(shares: _Shares, lang: Language) -> list[str]:
    words = wording(lang)
    lines = [
        say(lang, "maxims.way", way=words[f"evidence.column.{way}"], share=percent(share))
        for way, share in shares.items()
        if share
    ]
    lines = lines or [say(lang, "maxims.no-groups")]
    return [f"single: {words['maxim.single']}", *(f"  {line}" for line in lines), ""]


def _maxim_lines(name: str, result: MaximResult, lang: Language) -> list[str]:
    words = to_simplified(MAXIMS[name].words) if lang == "zh-Hans" else MAXIMS[name].words
    heading = say(lang, "maxims.heading", sense=wording(lang)[f"maxim.{name}"], words=words)
    lines = [say(lang, "maxims.idle")]
    if result.gain:
        lines = [say(lang, "maxims.gain", turns=result.occasions, gain=signed(result.gain))]
    if result.followed:
        share = percent(result.followed)
        lines.append(say(lang, "maxims.followed", share=share, turns=result.decisive))
    return [f"{name}: {heading}", *(f"  {line}" for line in lines), ""]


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
