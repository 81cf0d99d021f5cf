"""``kanhu odds``: exact counts of hands."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.progress import progress_bar
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.streams import complain
from kanhu_edition.export.tables import Table
from kanhu_edition.present.odds import COUNTED, chance, odds_assumptions, odds_label
from kanhu_edition.text import Language, wording
from kanhu_rules import KanhuError
from kanhu_rules.games import for_game, game_named
from kanhu_rules.study import Odds, odds, set_scores


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="douhu, chewu or chesan")
    parser.add_argument("--players", type=int, default=2, help="in douhu: 2 (the default) or 3")
    parser.add_argument("--cards", type=int, help="in chewu: 5 (the default), or 6 as of old")
    add_reading(parser)
    add_table(parser)


def run(args: Namespace) -> Report:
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
    text: list[str | Table] = [_table(rows, lang, grouped=True), "", *notes]
    table = _table(rows, lang, grouped=False)
    result = [row.to_json() for row in counted]
    return Report(result, text, reading, table=table, extra=extra, assumptions=assumptions)


def _table(rows: Sequence[Odds], lang: Language, *, grouped: bool) -> Table:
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
