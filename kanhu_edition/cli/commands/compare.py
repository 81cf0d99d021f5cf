"""``kanhu compare``: what follows from the differences between two readings."""

from argparse import ArgumentParser, Namespace

from kanhu_edition.claims import departures
from kanhu_edition.claims.comparison import Comparison, Difference, compare
from kanhu_edition.cli.departures import claim_lines, departure_lines, departure_text
from kanhu_edition.cli.measures import (
    add_two_readings,
    assumptions_of,
    measures,
    percent,
    signed,
    simulation_text,
    two_readings,
)
from kanhu_edition.cli.options import add_table
from kanhu_edition.cli.progress import progress_bar
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Cell, Table
from kanhu_edition.present.outcomes import conventions, rules_flags, untried_notes, verdict_line
from kanhu_edition.text import label, load_edition, wording
from kanhu_edition.text.model import Language
from kanhu_rules import CLAUSES, CRUXES, Reading
from kanhu_rules.study import BestPlayEffect, Estimate
from kanhu_rules.study.cases import size
from kanhu_rules.study.positions import command_line
from kanhu_rules.wording import localised


def configure(parser: ArgumentParser) -> None:
    add_two_readings(parser, deals=300)
    parser.add_argument(
        "--solved",
        type=int,
        default=0,
        metavar="N",
        help="also solve so many deals of 看虎 for two with open hands, under both (default: 0)",
    )
    add_table(parser)


def run(args: Namespace) -> Report:
    (first, second), lang = two_readings(args), args.lang
    with progress_bar(say(lang, "compare.playing")) as progress:
        found = compare(
            first,
            second,
            deals=args.deals,
            solved=args.solved,
            seed=args.seed,
            workers=args.workers,
            progress=progress,
        )
    text: list[str | Table] = [say(lang, "measure.readings", first=first.code, second=second.code)]
    if not found.differences:
        text.append(say(lang, "compare.same"))
    for difference in found.differences:
        text += ["", *_difference_lines(difference, lang)]
    words = wording(lang)
    assumed = conventions((d.position for d in found.differences), words)
    assumed += dict.fromkeys([*untried_notes(first, words), *untried_notes(second, words)])
    if found.differences:
        text += ["", *_claim_lines(found, lang), *assumed]
    for effect in found.effects:
        text += ["", *simulation_text(effect, lang, sets=False)]
    assumptions = assumptions_of(found.effects, lang)
    if solved := found.best_play:
        sample = wording(lang)["provenance.solved"].format(deals=solved.deals, seed=solved.seed)
        text += ["", say(lang, "compare.solved", deals=solved.deals, seed=solved.seed)]
        text += [
            say(lang, "measure.line", what=what, share=show(estimate))
            for (what, estimate), show in zip(
                _solved(solved, lang), (percent, percent, signed), strict=True
            )
        ]
        assumptions = [sample, *(assumptions or [wording(lang)["provenance.sampled"]])]
    if assumptions:
        text += ["", say(lang, "measure.caution")]
    assumptions = [*assumptions, *assumed]
    extra = {"readings": [first.code, second.code], "assumptions": assumptions}
    return Report(
        {**found.to_json(), "departures": _departures(found)},
        text,
        second,
        table=_table(found, lang),
        extra=extra,
        assumptions=assumptions,
        against=first,
    )


def _solved(solved: BestPlayEffect, lang: Language) -> list[tuple[str, Estimate]]:
    return [
        (say(lang, "measure.winner"), solved.winner_changes),
        (say(lang, "compare.margin"), solved.result_changes),
        (say(lang, "compare.lead"), solved.advantage),
    ]


def _values(difference: Difference, lang: Language) -> list[str]:
    usual = "compare.no-rules" if difference.setting == "rules" else "compare.stated"
    return [
        say(lang, usual) if value is None else str(localised(value, wording(lang)))
        for value in difference.values
    ]


def _commands(difference: Difference) -> list[str]:
    if difference.position is None:
        return []
    return [
        command_line([*difference.position.arguments, *_flag(reading)])
        for reading in difference.readings
    ]


def _flag(reading: Reading) -> list[str]:
    settings = reading.without_rules()
    named = [] if settings == Reading.named("edition") else ["--reading", settings.code]
    return [*named, *rules_flags(reading)]


def _difference_lines(difference: Difference, lang: Language) -> list[str]:
    setting, (first, second) = difference.setting, _values(difference, lang)
    title = f"  {label(load_edition(), setting, lang)}" if setting in CRUXES else ""
    lines = [f"{setting}: {first} → {second}{title}"]
    lines += [f"  {name}: {CLAUSES[name].localised(wording(lang))}" for name in difference.clauses]
    if difference.clauses and difference.position:
        key = "case.proved" if difference.proved else "case.unproved"
        lines.append("  " + wording(lang)[key].format(size=size(difference.position)))
    for command, outcome in zip(_commands(difference), difference.outcomes, strict=True):
        lines += [f"  {command}", f"    {verdict_line(outcome, wording(lang))}"]
    return lines if difference.position else [*lines, f"  {say(lang, 'compare.no-case')}"]


def _claim_lines(found: Comparison, lang: Language) -> list[str]:
    edition, broken, restored = load_edition(), found.claims_broken, found.claims_restored
    lines = [say(lang, "compare.broken", count=len(broken)), ""]
    lines += departure_lines(edition, broken, lang)
    if restored:
        lines.append(say(lang, "compare.restored", count=len(restored)))
        lines += [
            line for id in restored for line in claim_lines(edition, edition.claims[id], lang)
        ]
    return lines if restored else lines[:-1]


def _departures(found: Comparison) -> dict[str, list[str]]:
    by_basis = departures(load_edition(), found.claims_broken)
    return {basis: [claim.id for claim in claims] for basis, claims in by_basis.items()}


def _table(found: Comparison, lang: Language) -> Table:
    """Everything in one table, a kind of finding after another."""
    rows: list[list[Cell]] = []
    for difference in found.differences:
        kind = (
            "crux" if difference.setting in CRUXES else "rules" if difference.clauses else "value"
        )
        rows.append([kind, difference.setting, *_values(difference, lang), ""])
        if difference.position:
            outcomes = [verdict_line(outcome, wording(lang)) for outcome in difference.outcomes]
            rows.append(["case", difference.setting, *outcomes, "; ".join(_commands(difference))])
    edition = load_edition()
    holds, fails = say(lang, "compare.holds"), say(lang, "compare.fails")
    rows += [
        ["claim", id, holds, fails, departure_text(edition, edition.claims[id], lang)]
        for id in found.claims_broken
    ]
    rows += [["claim", id, fails, holds, ""] for id in found.claims_restored]
    for effect in found.effects:
        for _, _, what, side, estimate in measures(effect, lang, sets=False):
            detail = say(lang, "compare.estimate", what=what, side=side, **estimate.to_json())
            rows.append(["effect", effect.game, "", "", detail])
    for what, estimate in _solved(found.best_play, lang) if found.best_play else ():
        side = say(lang, "compare.open")
        detail = say(lang, "compare.estimate", what=what, side=side, **estimate.to_json())
        rows.append(["best-play", "douhu", "", "", detail])
    columns = ("kind", "id", "first", "second", "detail")
    return Table([say(lang, f"compare.column-{column}") for column in columns], rows)
