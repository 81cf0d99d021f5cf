"""``kanhu fit``: the readings that agree with another source, or with Pan's words."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from functools import partial

from kanhu_edition.claims import stated_readings
from kanhu_edition.claims.departures import quoted
from kanhu_edition.cli.departures import claim_lines
from kanhu_edition.cli.inference import add_inference, limits
from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Table
from kanhu_edition.present.inference import (
    COMBINATIONS_SHOWN,
    agreement_paragraphs,
    condition_text,
    conflict_heading,
    fit_line,
    lines_of,
)
from kanhu_edition.present.outcomes import conventions, untried_notes
from kanhu_edition.text import Language, load_edition, wording
from kanhu_rules import KanhuError
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.study.inference import Conflict, Fit, Observation, fit, load_observations
from kanhu_rules.study.positions import command_line


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", metavar="FILE", help="observations, in TOML")
    parser.add_argument(
        "--without", metavar="ID", action="append", default=[], help="leave out an observation"
    )
    add_inference(parser)
    add_reading(parser)
    add_table(parser)


def run(args: Namespace) -> Report:
    observations, reading, lang = _observations(args), reading_of(args), args.lang
    games = dict.fromkeys(each.position.question.game for each in observations.values())
    with limits(args) as keywords:
        given = None
        if args.faithful:
            given = stated_readings(load_edition(), *games, reading=reading, **keywords)
        found = fit(observations.values(), reading=reading, given=given, **keywords)
    words = wording(lang)
    text = [fit_line(found, args.faithful, words)]
    if found.nearest is None:
        text += _conflict_lines(found, observations, lang)
        table = _table([("", conflict) for conflict in found.conflicts], lang)
    else:
        exclusions, quote = found.exclusions(COMBINATIONS_SHOWN), partial(_quoted, lang=lang)
        text += lines_of(agreement_paragraphs(found, exclusions, reading, quote, words))
        table = _table([(condition_text(each, words), why) for each, why in exclusions[0]], lang)
    caution = say(lang, "inference.caution")
    assumed = conventions((each.position for each in observations.values()), words)
    assumed += untried_notes(reading, words) if args.faithful else []
    return Report(
        found.to_json(),
        [*text, *assumed, caution] if found.readings else [*text, *assumed],
        reading,
        table=table,
        extra={"note": caution, "assumptions": assumed},
        assumptions=[text[0], *assumed, caution],
    )


def _observations(args: Namespace) -> dict[str, Observation]:
    if args.file is None and not args.faithful:
        raise KanhuError(
            "inference.nothing-to-fit", "give a file of observations, or --faithful, or both"
        )
    loaded = () if args.file is None else load_observations(args.file)
    observations = {each.id: each for each in loaded}
    for id in args.without:
        if id not in observations:
            raise KanhuError(
                "inference.unknown-observation",
                "there is no observation “{text}” to leave out; the nearest are: {suggestion}",
                text=excerpt(id),
                suggestion=nearest(id, observations) or "—",
            )
    return {id: each for id, each in observations.items() if id not in args.without}


def _quoted(claim: str, lang: Language) -> str:
    edition = load_edition()
    return quoted(edition, edition.claims[claim], lang)


def _conflict_lines(
    found: Fit, observations: Mapping[str, Observation], lang: Language
) -> Iterator[str]:
    edition = load_edition()
    for conflict in found.conflicts:
        yield from ("", conflict_heading(conflict, wording(lang)))
        for observation in map(observations.__getitem__, conflict.observations):
            yield f"{observation.id}: {command_line(observation.position.arguments)}"
            if observation.note:
                yield f"  {excerpt(observation.note)}"
        for claim in conflict.given:
            yield from claim_lines(edition, edition.claims[claim], lang)


def _table(rows: list[tuple[str, Conflict]], lang: Language) -> Table:
    return Table(
        [say(lang, f"fit.column-{name}") for name in ("ruled-out", "observations", "claims")],
        [[condition, " ".join(why.observations), " ".join(why.given)] for condition, why in rows],
    )
