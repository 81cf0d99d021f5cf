"""The commands that put a game's question to a reading, each made from its declaration."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.cli.inference import add_every_reading, asks_every_reading, every_reading_report
from kanhu_edition.cli.options import add_reading, add_table, add_time_limit, reading_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.terminal import complain, progress_bar
from kanhu_edition.export.tables import Table
from kanhu_edition.present.outcomes import verdict
from kanhu_edition.text import wording
from kanhu_rules import CRUXES, IllegalPlayError, Reading
from kanhu_rules.games import GAMES
from kanhu_rules.questions import Grid, commands, options_of
from kanhu_rules.study import Outcome, Position
from kanhu_rules.study.positions import SEARCHES


def configure_question(parser: ArgumentParser) -> None:
    asked = commands()[parser.get_default("command")]
    first = asked[0]
    parser.epilog = first.epilog
    if first.game_argument:
        parser.add_argument("game", metavar="GAME", help=first.game_argument)
    parser.add_argument("groups", nargs="+", metavar=first.groups.metavar, help=first.groups.help)
    for name, (metavar, help) in options_of(asked).items():
        if metavar:
            parser.add_argument(f"--{name}", dest=name, metavar=metavar, help=help)
        else:
            parser.add_argument(f"--{name}", dest=name, action="store_true", help=help)
    if first.all_rows:
        parser.add_argument("--all", action="store_true", help=first.all_rows)
    if first in SEARCHES:
        add_time_limit(parser, 60, "give up after this long")
    add_reading(parser)
    add_every_reading(parser)
    if first.has_table:
        add_table(parser)


def run_question(args: Namespace) -> Report:
    given, reading = vars(args), reading_of(args)
    options = {name: given[name] for name in options_of(commands()[args.command])}
    position = Position.of(args.command, args.groups, options, given.get("game"))
    if asks_every_reading(args):
        return every_reading_report(position, reading, args)
    outcome, words = _answered(position, reading, args), wording(args.lang)
    more = position.question.details(outcome.answer, words, given.get("all", False))
    text = [*more.before, *verdict(outcome, words), *more.after]
    return Report(
        outcome.result,
        [Table(*part) if isinstance(part, Grid) else part for part in text],
        reading,
        outcome.steps,
        Table(*more.table) if more.table else None,
        extra={"assumptions": more.assumptions} if more.assumptions else {},
        assumptions=more.assumptions,
    )


def _answered(position: Position, reading: Reading, args: Namespace) -> Outcome:
    """What the reading makes of the position. A refusal is raised."""
    if search := SEARCHES.get(position.question):
        if search.is_plain(reading):
            complain(say(args.lang, "solve.plain"))
        with progress_bar(say(args.lang, "solve.searching")) as progress:
            outcome = position.evaluate(reading, time_limit=args.time_limit, progress=progress)
    else:
        outcome = position.evaluate(reading)
    # A trick may be judged without a rule that needs a hand only if its steps say so.
    if outcome.unapplied and all(step.key != "reader-needs-hand" for step in outcome.steps):
        raise outcome.unapplied
    if not (refusal := outcome.refusal):
        return outcome
    if refusal.key in position.question.arguable and (options := _allowing(position, reading)):
        raise IllegalPlayError(
            "allowed-elsewhere",
            "{cause}. It is a play with {flags}",
            cause=refusal,
            flags=" | ".join(f"--set {option}" for option in options),
        )
    raise refusal


def _allowing(position: Position, reading: Reading) -> list[str]:
    cruxes = map(CRUXES.__getitem__, GAMES[position.question.game].cruxes)
    options = (f"{crux.id}={option}" for crux in cruxes for option in crux.options)
    outcomes = {option: position.evaluate(reading.with_options(option)) for option in options}
    return [option for option, each in outcomes.items() if not (each.refusal or each.unapplied)]
