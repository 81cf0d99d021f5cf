"""``kanhu simulate``: the same seeded deals under two readings."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial

from kanhu_edition.cli.measures import (
    Measure,
    add_two_readings,
    assumptions_of,
    measures,
    measures_table,
    signed,
    simulation_text,
    two_readings,
)
from kanhu_edition.cli.options import add_table
from kanhu_edition.cli.players import PLAYER_HELP, file_assumptions, player_label
from kanhu_edition.cli.progress import progress_bar
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.rows import Row, add_rows, deal_cells, rows_file
from kanhu_edition.export.tables import Table
from kanhu_edition.text import wording
from kanhu_edition.text.model import Language
from kanhu_rules import Reading
from kanhu_rules.douhu import Deal
from kanhu_rules.games import GAMES, game_named
from kanhu_rules.study import (
    Estimate,
    Simulation,
    SimulationRow,
    competent_player,
    contest,
    random_player,
    simulate,
)
from kanhu_rules.study.simulating.players import Player, find_player, name_of

_SIDES = ("first", "second")


def configure(parser: ArgumentParser) -> None:
    add_two_readings(parser, deals=500)
    parser.add_argument("--game", default="douhu", help="douhu (the default), chewu or chesan")
    parser.add_argument(
        "--players", type=int, help="how many sit down (default: 2 in douhu, otherwise 3)"
    )
    parser.add_argument(
        "--player",
        default="both",
        help=f"who sits in every seat: {PLAYER_HELP}. "
        "both (the default) tries competent and random, and sets the one against the other",
    )
    add_rows(parser)
    add_table(parser)


def run(args: Namespace) -> Report:
    readings, lang = two_readings(args), args.lang
    players = _players(args)
    files = file_assumptions(players, lang)
    assumptions = [*files, wording(lang)["provenance.sampled"]]
    with rows_file(args, [args.player], readings, assumptions) as write:
        runs, margins = _play(args, players, readings, write)
    text: list[str | Table] = [
        say(lang, "measure.readings", first=readings[0].code, second=readings[1].code)
    ]
    for each in runs:
        text += ["", *simulation_text(each, lang, sets=True)]
    if margins:
        first, second = map(signed, margins)
        text += ["", say(lang, "simulate.contest", first=first, second=second)]
    result = {
        "readings": [reading.code for reading in readings],
        "runs": [each.to_json() for each in runs],
        "contest": {s: m.to_json() for s, m in zip(_SIDES, margins, strict=False)} or None,
    }
    table = measures_table(_lines(runs, margins, lang), lang)
    return Report(
        result,
        [*text, "", say(lang, "measure.caution")],
        readings[1],
        table=table,
        assumptions=[*assumptions_of(runs, lang), *files],
        against=readings[0],
    )


def _players(args: Namespace) -> list[Player]:
    if args.player.lower() != "both":
        return [find_player(args.player)]
    has_choices = GAMES[game_named(args.game)].has_choices
    return [competent_player, random_player] if has_choices else [competent_player]


def _play(
    args: Namespace,
    players: Sequence[Player],
    readings: tuple[Reading, Reading],
    write: Callable[[Row], None] | None,
) -> tuple[list[Simulation], list[Estimate]]:
    series = {key: vars(args)[key] for key in ("game", "players", "deals", "seed", "workers")}
    runs, margins = [], []
    for player in players:
        name = name_of(player)
        rows = write and partial(_write_row, write, {"seed": args.seed, "player": name}, readings)
        with progress_bar(player_label(name, args.lang)) as progress:
            runs.append(
                simulate(*readings, player=player, progress=progress, each_deal=rows, **series)
            )
    for reading in readings if len(players) > 1 else ():
        with progress_bar(say(args.lang, "simulate.margin")) as progress:
            margins.append(contest(reading, progress=progress, **series))
    return runs, margins


def _write_row(
    write: Callable[[Row], None], run: Row, readings: Sequence[Reading], row: SimulationRow
) -> None:
    cells = {"deal": row.number, **run, **deal_cells(row.deal)}
    for side, reading, trial in zip(_SIDES, readings, (row.first, row.second), strict=True):
        cells[f"{side}_reading"] = reading.code
        cells |= {f"{side}_score_{seat}": score for seat, score in enumerate(trial.scores)}
        cells[f"{side}_sets"] = " ".join(sorted(trial.scored))
        if not isinstance(row.deal, Deal):
            cells[f"{side}_next_banker"] = "" if trial.next_banker is None else trial.next_banker
    cells["winner_changes"] = int(row.first.winners != row.second.winners)
    cells["result_changes"] = int(row.first.result != row.second.result)
    write(cells)


def _lines(runs: list[Simulation], margins: list[Estimate], lang: Language) -> list[Measure]:
    lines = [line for each in runs for line in measures(each, lang, sets=True)]
    game, player = lines[0][:2]
    for side, margin in zip(_SIDES, margins, strict=False):
        lines.append(
            (game, player, say(lang, "simulate.margin"), say(lang, f"measure.{side}"), margin)
        )
    return lines
