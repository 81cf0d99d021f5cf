"""``kanhu cruxes``: the doubtful points, with a case for each rival option."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping

from kanhu_edition.claims.cases import size_note, stored_cases
from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Table
from kanhu_edition.present.outcomes import verdict_line
from kanhu_edition.text import load_edition, plain, wording
from kanhu_edition.text.links import option_label
from kanhu_edition.text.model import Language
from kanhu_rules import CRUXES, Crux, Reading, ReadingError
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.files import identifier
from kanhu_rules.readings.settings import split
from kanhu_rules.study import Case
from kanhu_rules.study.positions import command_line

_Cases = Mapping[str, Case]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="show these cruxes in full")
    add_reading(parser)
    add_table(parser)


def run(args: Namespace) -> Report:
    reading, lang, cases = reading_of(args), args.lang, stored_cases()
    cruxes = [_find(id) for id in args.ids] or list(CRUXES.values())
    text: list[str | Table] = []
    if args.ids:
        for crux in cruxes:
            text += ["", *_in_full(crux, cases, reading, lang)]
        del text[0]
    else:
        text += [_overview(cruxes, cases, reading, lang), "", say(lang, "cruxes.more")]
    result = [_as_json(crux, cases) for crux in cruxes]
    return Report(result, text, reading, table=_table(cruxes, cases, lang))


def _find(id: str) -> Crux:
    name = split(id)[0] if "=" in identifier(id) else identifier(id)
    if name not in CRUXES:
        raise ReadingError(
            "study.unknown-crux",
            "there is no crux “{text}”; did you mean {suggestion}?",
            text=excerpt(id),
            suggestion=nearest(name, CRUXES),
        )
    return CRUXES[name]


def _cases(crux: Crux, cases: _Cases) -> list[Case]:
    return [case for case in cases.values() if case.crux == crux.id]


def _as_json(crux: Crux, cases: _Cases) -> dict[str, object]:
    return {
        "id": crux.id,
        "game": crux.game,
        "default": crux.default,
        "options": crux.options,
        "passages": crux.passages,
        "needs": dict(crux.needs),
        "cases": [
            {"option": c.option, "command": c.command, "size": c.size, "proved": c.proved}
            for c in _cases(crux, cases)
        ],
    }


def _overview(cruxes: list[Crux], cases: _Cases, reading: Reading, lang: Language) -> Table:
    edition, columns = load_edition(), ("crux", "default", "option", "label", "case")
    rows = [
        [
            crux.id,
            *(_marked(option, crux, reading) for option in (crux.default, rival)),
            option_label(edition, f"{crux.id}={rival}", lang),
            _command(cases.get(f"{crux.id}={rival}"), lang),
        ]
        for crux in cruxes
        for rival in crux.rivals
    ]
    return Table([say(lang, f"cruxes.{c}") for c in columns], rows)


def _command(case: Case | None, lang: Language) -> str:
    return command_line(case.command) if case else say(lang, "cruxes.no-case")


def _marked(option: str, crux: Crux, reading: Reading) -> str:
    return f"{option}*" if reading[crux.id] == option else option


def _in_full(crux: Crux, cases: _Cases, reading: Reading, lang: Language) -> list[str]:
    edition = load_edition()
    argued = edition.cruxes[crux.id]
    lines = [
        f"{crux.id}: {plain(argued.title, lang, edition)} [{', '.join(crux.passages)}]",
        plain(argued.question, lang, edition),
        "",
    ]
    for option in argued.options:
        lines.append(
            f"  {_marked(option.name, crux, reading)}: {plain(option.summary, lang, edition)}"
        )
    reason = plain(argued.reason, lang, edition)
    lines += ["", say(lang, "cruxes.reason", default=crux.default, reason=reason)]
    for case in _cases(crux, cases):
        lines += ["", say(lang, "cruxes.case-for", option=case.option, note=size_note(case, lang))]
        for side, outcome in zip((crux.default, case.option), case.outcomes, strict=True):
            command = command_line([*case.command, "--set", f"{crux.id}={side}"])
            lines += [f"  {command}", f"    {verdict_line(outcome, wording(lang))}"]
    return lines


def _table(cruxes: list[Crux], cases: _Cases, lang: Language) -> Table:
    columns = ("crux", "game", "passages", "default", "option", "case", "size", "proved", "label")
    edition = load_edition()
    return Table(
        [say(lang, f"cruxes.{column}") for column in columns],
        [
            [
                *(crux.id, crux.game, " ".join(crux.passages), crux.default, rival),
                _command(case, lang),
                case.size if case else "",
                say(lang, "cruxes.yes" if case and case.proved else "cruxes.no"),
                option_label(edition, f"{crux.id}={rival}", lang),
            ]
            for crux in cruxes
            for rival in crux.rivals
            for case in [cases.get(f"{crux.id}={rival}")]
        ],
    )
