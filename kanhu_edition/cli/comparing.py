"""The commands that set two readings side by side: ``compare`` and ``simulate``."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial

from kanhu_edition.claims import departures
from kanhu_edition.claims.comparison import Comparison, Difference, compare
from kanhu_edition.claims.departures import quoted
from kanhu_edition.claims.faithful import faithful_multiverse
from kanhu_edition.cli.claims import claim_lines, finding_lines
from kanhu_edition.cli.matches import (
    PLAYER_HELP,
    Row,
    add_rows,
    deal_cells,
    file_assumptions,
    player_label,
    rows_file,
)
from kanhu_edition.cli.measures import (
    Measure,
    Run,
    assumptions_of,
    game_of,
    measures,
    measures_table,
    run_text,
)
from kanhu_edition.cli.options import (
    add_reading,
    add_series,
    add_table,
    find_reading,
    reading_of,
    series_of,
    warn_of_idle_options,
)
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.terminal import progress_bar
from kanhu_edition.export.tables import Cell, Table
from kanhu_edition.present.outcomes import (
    command_in,
    conventions,
    reading_flags,
    signed,
    verdict_line,
)
from kanhu_edition.text import Language, label, load_edition, wording
from kanhu_rules import CLAUSES, CRUXES, Hypothesis, KanhuError, Reading
from kanhu_rules.douhu import Deal
from kanhu_rules.douhu.questions import SOLVE
from kanhu_rules.games import GAMES, game_named
from kanhu_rules.study import (
    BestPlayEffect,
    Estimate,
    Simulation,
    SimulationRow,
    best_play_effect,
    competent_player,
    contest,
    random_player,
    simulate,
)
from kanhu_rules.study.cases import size
from kanhu_rules.study.inference import ReadingSet
from kanhu_rules.study.simulating.players import Player, find_player, name_of
from kanhu_rules.wording import localised

_SIDES = ("first", "second")


def configure_compare(parser: ArgumentParser) -> None:
    _add_two_readings(parser, deals=300)
    parser.add_argument(
        "--solved",
        type=int,
        default=0,
        metavar="N",
        help="also solve so many deals of Watching the Tiger for two with open hands, "
        "under both (default: 0)",
    )
    add_table(parser)


def run_compare(args: Namespace) -> Report:
    (first, second), lang = _two_readings(args), args.lang
    with progress_bar(say(lang, "compare.playing")) as progress:
        found = compare(first, second, solved=args.solved, progress=progress, **series_of(args))
    text = _heading(first, second, lang)
    if not found.differences:
        text.append(say(lang, "compare.same"))
    for difference in found.differences:
        text += ["", *_difference_lines(difference, lang)]
    words = wording(lang)
    assumed = conventions((d.position for d in found.differences), words)
    if found.differences:
        text += ["", *_claim_lines(found, second, lang), *assumed]
    runs: list[Run] = [*found.effects, *filter(None, [found.best_play])]
    for run in runs:
        text += ["", *run_text(run, lang, sets=False)]
    assumptions = assumptions_of(runs, lang)
    if assumptions:
        text += ["", say(lang, "measure.caution")]
    assumptions = [*assumptions, *assumed]
    extra = {"readings": [first.code, second.code], "assumptions": assumptions}
    return Report(
        {**found.to_json(), "departures": _departures(found)},
        text,
        second,
        table=_findings_table(found, runs, lang),
        extra=extra,
        assumptions=assumptions,
        against=first,
    )


def _heading(first: Reading, second: Reading, lang: Language) -> list[str | Table]:
    return [say(lang, "measure.readings", first=first.code, second=second.code)]


def _values(difference: Difference, lang: Language) -> list[str]:
    usual = "compare.no-rules" if difference.setting == "rules" else "compare.stated"
    return [
        say(lang, usual) if value is None else str(localised(value, wording(lang)))
        for value in difference.values
    ]


def _commands(difference: Difference, lang: Language) -> list[str]:
    if difference.position is None:
        return []
    return [
        command_in(wording(lang), difference.position.arguments, reading_flags(reading))
        for reading in difference.readings
    ]


def _difference_lines(difference: Difference, lang: Language) -> list[str]:
    setting, (first, second) = difference.setting, _values(difference, lang)
    title = f"  {label(load_edition(), setting, lang)}" if setting in CRUXES else ""
    lines = [f"{setting}: {first} → {second}{title}"]
    lines += [f"  {name}: {CLAUSES[name].localised(wording(lang))}" for name in difference.clauses]
    if difference.clauses and difference.position:
        key = "case.proved" if difference.proved else "case.unproved"
        lines.append("  " + wording(lang)[key].format(size=size(difference.position)))
    for command, outcome in zip(_commands(difference, lang), difference.outcomes, strict=True):
        lines += [f"  {command}", f"    {verdict_line(outcome, wording(lang))}"]
    return lines if difference.position else [*lines, f"  {say(lang, 'compare.no-case')}"]


def _claim_lines(found: Comparison, second: Reading, lang: Language) -> list[str]:
    edition, restored = load_edition(), found.claims_restored
    lines = [say(lang, "compare.broken", count=len(found.claims_broken))]
    if found.claims_untested:
        lines.append(say(lang, "compare.untested", count=len(found.claims_untested)))
    after = {id: verdict for id, (_, verdict) in found.verdicts.items()}
    lines += ["", *finding_lines(edition, after, second, lang)]
    if restored:
        lines.append(say(lang, "compare.restored", count=len(restored)))
        lines += [
            line for id in restored for line in claim_lines(edition, edition.claims[id], lang)
        ]
    return lines if restored else lines[:-1]


def _departures(found: Comparison) -> dict[str, list[str]]:
    by_basis = departures(load_edition(), found.claims_broken)
    return {basis: [claim.id for claim in claims] for basis, claims in by_basis.items()}


def _departure(id: str, lang: Language) -> str:
    """What it means to break the claim, on one line."""
    edition = load_edition()
    claim = edition.claims[id]
    meaning = wording(lang)[f"departure.label.{claim.basis}"]
    return f"{meaning} {quoted(edition, claim, lang)}".strip()


def _findings_table(found: Comparison, runs: Sequence[Run], lang: Language) -> Table:
    """Everything in one table, a kind of finding after another."""
    rows: list[list[Cell]] = []
    for difference in found.differences:
        kind = (
            "crux" if difference.setting in CRUXES else "rules" if difference.clauses else "value"
        )
        rows.append([kind, difference.setting, *_values(difference, lang), ""])
        if difference.position:
            outcomes = [verdict_line(outcome, wording(lang)) for outcome in difference.outcomes]
            rows.append(
                ["case", difference.setting, *outcomes, "; ".join(_commands(difference, lang))]
            )
    for id in (*found.claims_broken, *found.claims_untested, *found.claims_restored):
        sides = [wording(lang)[f"check.verdict.{each.verdict}"] for each in found.verdicts[id]]
        detail = _departure(id, lang) if id in found.claims_broken else ""
        rows.append(["claim", id, *sides, detail])
    for run in runs:
        kind = "effect" if isinstance(run, Simulation) else "best-play"
        for _, _, what, side, estimate in measures(run, lang, sets=False):
            detail = say(lang, "compare.estimate", what=what, side=side, **estimate.to_json())
            rows.append([kind, game_of(run), "", "", detail])
    columns = ("kind", "id", "first", "second", "detail")
    return Table([say(lang, f"compare.column-{column}") for column in columns], rows)


def configure_simulate(parser: ArgumentParser) -> None:
    _add_two_readings(parser, deals=500)
    parser.add_argument("--game", default="douhu", help="douhu (the default), chewu or chesan")
    parser.add_argument(
        "--players", type=int, help="how many sit down (default: 2 in douhu, otherwise 3)"
    )
    parser.add_argument(
        "--player",
        default="both",
        help=f"who sits in every seat: {PLAYER_HELP}. "
        "both (the default) tries competent and random, and sets the one against the other; "
        "best solves each deal of douhu for two with open hands",
    )
    parser.add_argument(
        "--multiverse",
        action="store_true",
        help="also repeat the comparison over readings sampled from those faithful to Pan's words",
    )
    add_rows(parser)
    add_table(parser)


def run_simulate(args: Namespace) -> Report:
    readings, lang = _two_readings(args), args.lang
    players = [] if args.player.lower() == "best" else _players(args)
    across = faithful_multiverse(args.game, solved=not players) if args.multiverse else None
    solved = None if players else _solve(args, readings, across)
    files = file_assumptions(players, lang)
    assumptions = [*files, wording(lang)["provenance.sampled"]]
    with rows_file(args, [args.player], readings, assumptions) as write:
        played, margins = _play(args, players, readings, across, write)
    runs: Sequence[Run] = [solved] if solved else played
    text = _heading(*readings, lang)
    for each in runs:
        text += ["", *run_text(each, lang, sets=True)]
    if margins:
        first, second = map(signed, margins)
        text += ["", say(lang, "simulate.contest", first=first, second=second)]
    result = {
        "readings": [reading.code for reading in readings],
        "runs": [each.to_json() for each in played],
        "contest": {s: m.to_json() for s, m in zip(_SIDES, margins, strict=False)} or None,
        "best_play": solved and solved.to_json(),
    }
    table = measures_table(_simulated_measures(runs, margins, lang), lang)
    return Report(
        result,
        [*text, "", say(lang, "measure.caution")],
        readings[1],
        table=table,
        assumptions=[*assumptions_of(runs, lang), *files],
        against=readings[0],
    )


def _solve(
    args: Namespace, readings: tuple[Reading, Reading], across: ReadingSet | None
) -> BestPlayEffect:
    if game_named(args.game) != SOLVE.game or args.players not in (None, 2) or args.rows:
        raise KanhuError(
            "study.best-player",
            "--player best is for Watching the Tiger with two players, and writes no --rows",
        )
    with progress_bar(say(args.lang, "compare.solving")) as progress:
        return best_play_effect(*readings, across=across, progress=progress, **series_of(args))


def _players(args: Namespace) -> list[Player]:
    if args.player.lower() != "both":
        return [find_player(args.player)]
    has_choices = GAMES[game_named(args.game)].has_choices
    return [competent_player, random_player] if has_choices else [competent_player]


def _play(
    args: Namespace,
    players: Sequence[Player],
    readings: tuple[Reading, Reading],
    across: ReadingSet | None,
    write: Callable[[Row], None] | None,
) -> tuple[list[Simulation], list[Estimate]]:
    series = {"game": args.game, "players": args.players, **series_of(args)}
    runs, margins = [], []
    for player in players:
        name = name_of(player)
        rows = write and partial(_write_row, write, {"seed": args.seed, "player": name}, readings)
        with progress_bar(player_label(name, args.lang)) as progress:
            runs.append(
                simulate(
                    *readings,
                    player=player,
                    across=across,
                    progress=progress,
                    each_deal=rows,
                    **series,
                )
            )
    for reading in readings if len(players) > 1 else ():
        with progress_bar(say(args.lang, "simulate.margin")) as progress:
            margins.append(contest(reading, progress=progress, **series))
    return runs, margins


def _write_row(
    write: Callable[[Row], None], run: Row, readings: Sequence[Reading], row: SimulationRow
) -> None:
    cells = {"deal": row.number, **run, **deal_cells(row.deal, *readings)}
    for side, reading, trial in zip(_SIDES, readings, (row.first, row.second), strict=True):
        cells[f"{side}_reading"] = reading.code
        cells |= {f"{side}_score_{seat}": score for seat, score in enumerate(trial.scores)}
        cells[f"{side}_sets"] = " ".join(sorted(trial.scored))
        if isinstance(row.deal, Deal):
            cells[f"{side}_leader"] = trial.leader
        else:
            cells[f"{side}_next_banker"] = "" if trial.next_banker is None else trial.next_banker
    cells["winner_changes"] = int(row.first.winners != row.second.winners)
    cells["result_changes"] = int(row.first.result != row.second.result)
    write(cells)


def _simulated_measures(
    runs: Sequence[Run], margins: list[Estimate], lang: Language
) -> list[Measure]:
    lines = [line for each in runs for line in measures(each, lang, sets=True)]
    game, player = lines[0][:2]
    for side, margin in zip(_SIDES, margins, strict=False):
        lines.append(
            (game, player, say(lang, "simulate.margin"), say(lang, f"measure.{side}"), margin)
        )
    return lines


def _add_two_readings(parser: ArgumentParser, deals: int) -> None:
    parser.add_argument(
        "readings",
        nargs="*",
        metavar="READING",
        help="two names, codes or files; one alone is set against edition, and none means guide",
    )
    add_reading(parser, default="the second READING; --set and --rules change it too")
    add_series(parser, deals)


def _two_readings(args: Namespace) -> tuple[Reading, Reading]:
    """The readings asked for. ``--reading``, ``--set`` and ``--rules`` speak of the second.

    A hypothesis that the first reading's code names, and the second's does not, is the first's.
    """
    names = [*args.readings, *([] if args.reading is None else [args.reading])]
    if len(names) > 2:
        raise KanhuError(
            "study.two-readings",
            "{count} readings were given; give two, or one to set against edition",
            count=len(names),
        )
    names = names or ["edition" if args.set or args.rules else "guide"]
    earlier, later = names[0] if len(names) == 2 else "edition", names[-1]
    rules = [Hypothesis.load(path) for path in args.rules]
    firsts = [each for each in rules if each.digest in earlier.casefold()]
    seconds = [each for each in rules if each not in firsts or each.digest in later.casefold()]
    first = find_reading(earlier, firsts)
    second = reading_of(args, default=later, rules=seconds)
    if first != second:
        warn_of_idle_options(first, args)
    return first, second
