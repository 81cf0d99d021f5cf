"""What ``compare`` and ``simulate`` share: two readings, and estimates."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from kanhu_edition.claims.stored.figures import sample_assumption
from kanhu_edition.cli.options import add_reading, find_reading, reading_of, warn_of_idle_options
from kanhu_edition.cli.players import player_label
from kanhu_edition.cli.report import say
from kanhu_edition.export.tables import Cell, Table
from kanhu_edition.text import wording
from kanhu_edition.text.model import Language
from kanhu_rules import Hypothesis, KanhuError, Reading
from kanhu_rules.study import Estimate, Simulation
from kanhu_rules.wording import Name

#: One line of results: game, player, what is measured, under which reading, and the estimate.
Measure = tuple[str, str, str, str, Estimate]


def add_two_readings(parser: ArgumentParser, deals: int) -> None:
    """Two readings, and the flags of a run of deals."""
    parser.add_argument(
        "readings",
        nargs="*",
        metavar="READING",
        help="two names, codes or files; one alone is set against edition, and none means guide",
    )
    add_reading(parser, default="the second READING; --set and --rules change it too")
    add_series(parser, deals)


def add_series(parser: ArgumentParser, deals: int) -> None:
    """The flags of a run of deals."""
    parser.add_argument(
        "--deals", type=int, default=deals, help=f"how many to play (default: {deals})"
    )
    parser.add_argument("--seed", type=int, default=0, help="chooses the deals (default: 0)")
    parser.add_argument("--workers", type=int, help="processes to use (default: one a core)")


def two_readings(args: Namespace) -> tuple[Reading, Reading]:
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


def assumptions_of(runs: Sequence[Simulation], lang: Language) -> list[str]:
    """Who played in these runs and which deals, and what that can show."""
    words = wording(lang)
    samples = [
        words["provenance.column"].format(
            heading=Name(run.game).localised(words),
            assumptions=sample_assumption(run.players, run.player, run.deals, run.seed, words),
        )
        for run in runs
    ]
    return [*samples, words["provenance.sampled"]] if runs else []


def measures(run: Simulation, lang: Language, *, sets: bool) -> list[Measure]:
    """A simulation's estimates, a line each."""
    game, player = Name(run.game).localised(wording(lang)), player_label(run.player, lang)
    both = say(lang, "measure.both")
    lines = [
        (game, player, say(lang, "measure.winner"), both, run.winner_changes),
        (game, player, say(lang, "measure.result"), both, run.result_changes),
    ]
    paired = {say(lang, f"measure.advantage-{run.game}"): run.advantage}
    if sets:
        paired.update({say(lang, "measure.set", name=Name(n)): p for n, p in run.sets.items()})
    for what, pair in paired.items():
        for side, estimate in vars(pair).items():
            lines.append((game, player, what, say(lang, f"measure.{side}"), estimate))
    return lines


def measures_table(lines: Sequence[Measure], lang: Language) -> Table:
    """The estimates as plain numbers, for CSV and Markdown."""
    columns = ("game", "player", "what", "reading", "value", "low", "high")
    rows: list[list[Cell]] = [[*line[:4], *line[4].to_json().values()] for line in lines]
    return Table([say(lang, f"measure.column-{column}") for column in columns], rows)


def simulation_text(run: Simulation, lang: Language, *, sets: bool) -> list[str | Table]:
    """A simulation, for people."""
    player = player_label(run.player, lang)
    counts = {"deals": run.deals, "players": run.players, "seed": run.seed}
    rows = [
        [say(lang, f"measure.advantage-{run.game}"), *map(signed, vars(run.advantage).values())]
    ]
    for name, pair in run.sets.items() if sets else ():
        rows.append([say(lang, "measure.set", name=Name(name)), *map(percent, vars(pair).values())])
    sides = [say(lang, f"measure.{side}") for side in vars(run.advantage)]
    return [
        say(lang, "measure.heading", game=Name(run.game), player=player, **counts),
        say(
            lang,
            "measure.line",
            what=say(lang, "measure.winner"),
            share=percent(run.winner_changes),
        ),
        say(
            lang,
            "measure.line",
            what=say(lang, "measure.result"),
            share=percent(run.result_changes),
        ),
        Table(["", *sides], rows),
    ]


def percent(estimate: Estimate) -> str:
    """A share with its interval."""
    return f"{estimate.value:.1%} [{100 * estimate.low:.1f}, {100 * estimate.high:.1f}]"


def signed(estimate: Estimate) -> str:
    """A mean with its interval."""
    return f"{estimate.value:+.2f} [{estimate.low:+.2f}, {estimate.high:+.2f}]"
