"""The commands that list the cruxes and run the claims."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Mapping
from inspect import cleandoc

from kanhu_edition.claims import audit, check_claims, departures, quotations, run_example
from kanhu_edition.claims.cases import size_note, stored_cases
from kanhu_edition.claims.departures import quoted
from kanhu_edition.claims.judging import OwnClaim, own_claims
from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Table
from kanhu_edition.present.outcomes import needs_of, setting_tried, verdict_line
from kanhu_edition.text import Claim, Edition, Language, check_edition, load_edition, plain, wording
from kanhu_edition.text.links import option_label
from kanhu_rules import CRUXES, Crux, KanhuError, Reading, ReadingError
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.files import identifier
from kanhu_rules.readings.settings import split
from kanhu_rules.study import Case
from kanhu_rules.study.positions import command_line

_Cases = Mapping[str, Case]


def configure_cruxes(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="show these cruxes in full")
    add_reading(parser)
    add_table(parser)


def run_cruxes(args: Namespace) -> Report:
    reading, lang, cases = reading_of(args), args.lang, stored_cases()
    cruxes = [_find_crux(id) for id in args.ids] or list(CRUXES.values())
    text: list[str | Table] = []
    if args.ids:
        for crux in cruxes:
            text += ["", *_crux_in_full(crux, cases, reading, lang)]
        del text[0]
    else:
        text += [_overview(cruxes, cases, reading, lang), "", say(lang, "cruxes.more")]
    result = [_as_json(crux, cases) for crux in cruxes]
    return Report(result, text, reading, table=_cruxes_table(cruxes, cases, lang))


def _find_crux(id: str) -> Crux:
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


def _crux_in_full(crux: Crux, cases: _Cases, reading: Reading, lang: Language) -> list[str]:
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


def _cruxes_table(cruxes: list[Crux], cases: _Cases, lang: Language) -> Table:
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


def configure_claims(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="show these claims in full")
    parser.add_argument("--broken", action="store_true", help="list only the claims that fail")
    parser.add_argument(
        "--audit", action="store_true", help="run every claim under every rival option"
    )
    add_reading(parser)
    add_table(parser)


def run_claims(args: Namespace) -> Report:
    edition, reading, lang = load_edition(), reading_of(args), args.lang
    own = [claim for claim in own_claims(reading) if claim.id in args.ids or not args.ids]
    ids = [identifier(id) for id in args.ids if id not in (claim.id for claim in own)]
    claims = [_find_claim(edition, id) for id in ids] if args.ids else list(edition.claims.values())
    if args.audit:
        if reading.hypotheses:
            raise KanhuError(
                "hypothesis.audited", "--audit checks the edition itself; leave out --rules"
            )
        return _audit(edition, claims, args)
    holds = check_claims(edition, reading)
    broken = [claim for claim in claims if not holds[claim.id]]
    listed = broken if args.broken else claims
    own_listed = [claim for claim in own if not (args.broken and claim.run.holds)]
    table = _claims_table(listed, own_listed, holds, lang)
    text: list[str | Table] = [] if args.ids or not table.rows else [table, ""]
    if args.ids:
        text += [line for claim in listed for line in _claim_in_full(edition, claim, reading, lang)]
    else:
        text += departure_lines(edition, [claim.id for claim in broken], lang)
    holding = len(claims) - len(broken)
    summary = say(lang, "claims.summary", holding=holding, total=len(claims), reading=reading.code)
    result: list[dict[str, object]] = [
        {
            "id": claim.id,
            "passages": claim.passages,
            "cruxes": claim.cruxes,
            "holds": holds[claim.id],
            "basis": claim.basis,
            "words": [quotation.words for quotation in quotations(edition, claim, lang)],
        }
        for claim in listed
    ]
    result += map(_own_record, own_listed)
    text += [line for claim in own_listed for line in _own_lines(claim, bool(args.ids))]
    text += [summary] if claims else []
    if own:
        text.append(say(lang, "claims.own", holding=sum(c.run.holds for c in own), total=len(own)))
    return Report(result, text, reading, table=table)


def _own_record(claim: OwnClaim) -> dict[str, object]:
    nothing: dict[str, object] = {"passages": (), "cruxes": (), "words": []}
    return {"id": claim.id, "holds": claim.run.holds, "basis": "reader", **nothing}


def _own_lines(claim: OwnClaim, in_full: bool) -> Iterator[str]:
    if in_full or not claim.run.holds:
        yield f"{claim.id}: {claim.statement}"
        yield from ["", cleandoc(claim.example), ""] if in_full else []
        yield claim.run.report


def _claims_table(
    claims: list[Claim], own: list[OwnClaim], holds: Mapping[str, bool], lang: Language
) -> Table:
    columns = ("holds", "claim", "passages", "cruxes", "basis")
    return Table(
        [say(lang, f"claims.{column}") for column in columns],
        [
            [
                say(lang, f"claims.{holds[claim.id]}".lower()),
                claim.id,
                " ".join(claim.passages),
                " ".join(claim.cruxes),
                wording(lang)[f"name.{claim.basis}"],
            ]
            for claim in claims
        ]
        + [
            [say(lang, f"claims.{c.run.holds}".lower()), c.id, "", "", wording(lang)["name.reader"]]
            for c in own
        ],
    )


def _claim_in_full(
    edition: Edition, claim: Claim, reading: Reading, lang: Language
) -> Iterator[str]:
    yield from claim_lines(edition, claim, lang)
    yield wording(lang)[f"basis.{claim.basis}"]
    yield from ("", plain(claim.argument, lang, edition), "", claim.example)
    lines = claim.example.splitlines()
    failures = run_example(claim.example, claim.example_origin, reading).failures
    for line, got in failures:
        yield say(lang, "claims.gives", prompt=lines[line], got=got.strip())
    if failures:
        yield say(lang, "claims.so", departs=wording(lang)[f"departure.label.{claim.basis}"])


def _audit(edition: Edition, claims: list[Claim], args: Namespace) -> Report:
    check_edition(edition)
    found = audit(edition)
    breaks = {claim.id: found.breaks[claim.id] for claim in claims}
    words = wording(args.lang)
    tried = {id: [setting_tried(option, words) for option in breaks[id]] for id in breaks}
    needs = {id: needs_of(id) for options in breaks.values() for id in options if needs_of(id)}
    table = Table(
        [say(args.lang, f"claims.{column}") for column in ("claim", "broken-by", "basis")],
        [[c.id, words["cite.comma"].join(tried[c.id]), words[f"name.{c.basis}"]] for c in claims],
    )
    summary = say(
        args.lang, "claims.audited", total=len(found.breaks), problems=len(found.problems)
    )
    return Report(
        {"breaks": breaks, "needs": needs, "problems": found.problems},
        [*(found.problems or [table]), summary],
        table=table,
        status=1 if found.problems else 0,
    )


def _find_claim(edition: Edition, id: str) -> Claim:
    if id not in edition.claims:
        raise KanhuError(
            "unknown-claim",
            "there is no claim “{text}”; did you mean {suggestion}?",
            text=excerpt(id),
            suggestion=nearest(id, edition.claims),
        )
    return edition.claims[id]


def departure_lines(edition: Edition, broken: Iterable[str], lang: Language) -> Iterator[str]:
    """The claims under a heading for each basis, with Pan's words beneath those that he states."""
    for basis, claims in departures(edition, broken).items():
        yield wording(lang)[f"departure.heading.{basis}"]
        for claim in claims:
            yield from claim_lines(edition, claim, lang)
        yield ""


def departure_text(edition: Edition, claim: Claim, lang: Language) -> str:
    """What it means to break the claim, on one line."""
    label = wording(lang)[f"departure.label.{claim.basis}"]
    return f"{label} {quoted(edition, claim, lang)}".strip()


def claim_lines(edition: Edition, claim: Claim, lang: Language) -> Iterator[str]:
    """The claim's statement, and Pan's words if he states it."""
    yield f"{claim.id}: {plain(claim.statement, lang, edition)}"
    if claim.words:
        yield f"  {quoted(edition, claim, lang)}"
