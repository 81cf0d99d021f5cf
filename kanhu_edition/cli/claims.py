"""The commands that list the cruxes and run the claims."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterable, Iterator, Mapping
from inspect import cleandoc
from textwrap import indent

from kanhu_edition.claims import Verdict, audit, departures, quotations, run_example, verdicts
from kanhu_edition.claims.audit import untested_options
from kanhu_edition.claims.cases import size_note, stored_cases
from kanhu_edition.claims.departures import quoted
from kanhu_edition.claims.judging import OwnClaim, own_claims, unchanged_under
from kanhu_edition.claims.stored.verdicts import edition_verdicts
from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.cli.terminal import progress_bar
from kanhu_edition.export.tables import Table
from kanhu_edition.present.outcomes import (
    card_key,
    command_in,
    needs_of,
    one_line,
    setting_tried,
    verdict_line,
)
from kanhu_edition.present.verdicts import (
    conclusion,
    having,
    own_tally,
    reason,
    repeating_command,
    tally,
    verdict_phrase,
)
from kanhu_edition.text import Claim, Edition, Language, check_edition, load_edition, plain, wording
from kanhu_edition.text.links import option_label
from kanhu_rules import CRUXES, Crux, KanhuError, Reading, ReadingError
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.files import identifier
from kanhu_rules.readings.settings import split
from kanhu_rules.study import Case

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
    return command_in(wording(lang), case.command) if case else say(lang, "cruxes.no-case")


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
    why = plain(argued.reason, lang, edition)
    lines += ["", say(lang, "cruxes.reason", default=crux.default, reason=why)]
    for case in _cases(crux, cases):
        lines += ["", say(lang, "cruxes.case-for", option=case.option, note=size_note(case, lang))]
        for side, outcome in zip((crux.default, case.option), case.outcomes, strict=True):
            command = command_in(wording(lang), case.command, ["--set", f"{crux.id}={side}"])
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
    parser.add_argument(
        "--broken", action="store_true", help="list only the claims that fail or are untested"
    )
    parser.add_argument(
        "--audit", action="store_true", help="give every claim's verdict under every rival option"
    )
    add_reading(parser)
    add_table(parser)


def run_claims(args: Namespace) -> Report:
    edition, reading, lang = load_edition(), reading_of(args), args.lang
    if args.audit and reading != Reading.named("edition"):
        raise KanhuError(
            "hypothesis.audited",
            "--audit checks the edition itself; leave out --reading, --set and --rules",
        )
    own = [claim for claim in own_claims(reading) if claim.id in args.ids or not args.ids]
    ids = [identifier(id) for id in args.ids if id not in (claim.id for claim in own)]
    claims = [_find_claim(edition, id) for id in ids] if args.ids else list(edition.claims.values())
    if args.audit:
        return _audit(edition, claims, args)
    with progress_bar(say(lang, "claims.checking")) as progress:
        found = verdicts(claims, reading, progress=progress, usual=edition_verdicts())
        base = reading.without_rules()
        inherited = unchanged_under(base, claims, found) if reading.hypotheses else set()
    listed = [claim for claim in claims if not (args.broken and found[claim.id].holds)]
    own_listed = [claim for claim in own if not (args.broken and claim.verdict.holds)]
    words = wording(lang)
    result = [
        *(_record(edition, c, found[c.id], c.id in inherited, lang) for c in listed),
        *(_own_record(claim, lang) for claim in own_listed),
    ]
    table = _claims_table(listed, own_listed, found, lang)
    text: list[str | Table] = []
    if args.ids:
        for claim in listed:
            text += _claim_in_full(edition, claim, found[claim.id], reading, lang)
            text += [words["verdicts.also-without"], ""] if claim.id in inherited else [""]
        text += [line for claim in own_listed for line in _own_in_full(claim, reading, lang)]
    else:
        text += [table, ""] if table.rows else []
        text += _findings(edition, found, inherited, reading, lang)
        text += _own_findings(own, reading, lang)
    text += tally(found.values(), reading, words) if claims else []
    if reading.hypotheses and not args.ids:
        stated = {claim.id: found[claim.id] for claim in claims if claim.basis == "stated"}
        text.append(one_line(conclusion(stated, inherited, words), words))
        text += [] if having("fails", found) else [words["verdicts.clean"]]
    return Report(result, [*text, *own_tally(own, words)], reading, table=table)


def _record(
    edition: Edition, claim: Claim, verdict: Verdict, is_inherited: bool, lang: Language
) -> dict[str, object]:
    return {
        "id": claim.id,
        "passages": claim.passages,
        "cruxes": claim.cruxes,
        "basis": claim.basis,
        "words": [*dict.fromkeys(words for words, _ in quotations(edition, claim, lang))],
        **verdict.to_json(wording(lang)),
        "inherited": is_inherited,
    }


def _own_record(claim: OwnClaim, lang: Language) -> dict[str, object]:
    unsourced = {"id": claim.id, "passages": (), "cruxes": (), "basis": "reader", "words": []}
    return {**unsourced, **claim.verdict.to_json(wording(lang)), "inherited": False}


def _claims_table(
    claims: list[Claim], own: list[OwnClaim], found: Mapping[str, Verdict], lang: Language
) -> Table:
    words = wording(lang)

    def row(verdict: Verdict, id: str, passages: str, cruxes: str, basis: str) -> list[str]:
        mark = say(lang, f"claims.mark.{verdict.verdict}")
        tried = say(lang, "claims.unapplied") if verdict.obstacle else verdict.tried(words)
        return [mark, id, passages, cruxes, words[f"name.{basis}"], tried]

    columns = ("holds", "claim", "passages", "cruxes", "basis", "tried")
    rows = [
        row(found[c.id], c.id, " ".join(c.passages), " ".join(c.cruxes), c.basis) for c in claims
    ]
    rows += [row(claim.verdict, claim.id, "", "", "reader") for claim in own]
    return Table([say(lang, f"claims.{column}") for column in columns], rows)


def _findings(
    edition: Edition,
    found: Mapping[str, Verdict],
    inherited: Collection[str],
    reading: Reading,
    lang: Language,
) -> Iterator[str]:
    """What is the hypothesis's doing, and then in brief what is not."""
    own_doing = {id: verdict for id, verdict in found.items() if id not in inherited}
    yield from finding_lines(edition, own_doing, reading, lang)
    if inherited:
        words = wording(lang)
        yield words["verdicts.inherited"].format(count=len(inherited))
        for id in filter(inherited.__contains__, found):
            fails, basis = found[id].verdict == "fails", edition.claims[id].basis
            key = f"departure.label.{basis}" if fails else "check.verdict.untested"
            yield f"  {id}: {words[key]}"
        yield ""


def _own_findings(own: list[OwnClaim], reading: Reading, lang: Language) -> Iterator[str]:
    if unheld := [claim for claim in own if not claim.verdict.holds]:
        yield wording(lang)["verdicts.own-heading"]
        for claim in unheld:
            yield f"{claim.id}: {claim.statement}"
            yield from _reason_lines(claim.verdict, reading, lang)
        yield ""


def _own_in_full(claim: OwnClaim, reading: Reading, lang: Language) -> Iterator[str]:
    yield from (f"{claim.id}: {claim.statement}", "")
    # A check's source has its docstring in it.
    yield from (claim.check or cleandoc(claim.example), "")
    yield say(lang, "claims.verdict", verdict=verdict_phrase(claim.verdict, wording(lang)))
    yield from _reason_lines(claim.verdict, reading, lang) if claim.verdict.counterexample else ()
    yield ""


def _claim_in_full(
    edition: Edition, claim: Claim, verdict: Verdict, reading: Reading, lang: Language
) -> Iterator[str]:
    words = wording(lang)
    yield from claim_lines(edition, claim, lang)
    yield words[f"basis.{claim.basis}"]
    yield from ("", plain(claim.argument, lang, edition), "", claim.example)
    lines = claim.example.splitlines()
    for line, got in run_example(claim.example, claim.example_origin, reading).failures:
        yield from (say(lang, "claims.gives", prompt=lines[line], got=got.strip()), "")
    if claim.check:
        yield from (words["export.check"], indent(claim.check, "    "))
    if key := card_key(claim.example + claim.check, words):
        yield from (key, "")
    yield say(lang, "claims.verdict", verdict=verdict_phrase(verdict, words))
    if verdict.counterexample:
        yield from _reason_lines(verdict, reading, lang)
        yield say(lang, "claims.so", departs=words[f"departure.label.{claim.basis}"])


def _reason_lines(verdict: Verdict, reading: Reading, lang: Language) -> Iterator[str]:
    yield indent(reason(verdict, wording(lang)), "  ")
    if command := repeating_command(verdict.counterexample, reading, wording(lang)):
        yield f"    {command}"


def _audit(edition: Edition, claims: list[Claim], args: Namespace) -> Report:
    check_edition(edition)
    found, words = audit(edition), wording(args.lang)
    breaks = {claim.id: found.breaks[claim.id] for claim in claims}
    untested = {claim.id: untested_options(found.verdicts[claim.id]) for claim in claims}
    named = (option for id in breaks for option in (*breaks[id], *untested[id]))
    needs = {option: needs_of(option) for option in named if needs_of(option)}

    def cell(options: Iterable[str]) -> str:
        return words["cite.comma"].join(setting_tried(option, words) for option in options)

    columns = ("claim", "broken-by", "basis", "untested-under")
    table = Table(
        [say(args.lang, f"claims.{column}") for column in columns],
        [
            [c.id, cell(breaks[c.id]), words[f"name.{c.basis}"], cell(untested[c.id])]
            for c in claims
        ],
    )
    summary = say(
        args.lang, "claims.audited", total=len(found.breaks), problems=len(found.problems)
    )
    return Report(
        {"breaks": breaks, "untested": untested, "needs": needs, "problems": found.problems},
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


def finding_lines(
    edition: Edition, found: Mapping[str, Verdict], reading: Reading, lang: Language
) -> Iterator[str]:
    """The claims that fail, by basis, and then the untested, each with the reason."""
    by_basis = departures(edition, having("fails", found))
    groups = {f"departure.heading.{basis}": claims for basis, claims in by_basis.items()}
    if untested := having("untested", found):
        groups["verdicts.untested"] = tuple(edition.claims[id] for id in untested)
    for heading, claims in groups.items():
        yield wording(lang)[heading]
        for claim in claims:
            yield from claim_lines(edition, claim, lang)
            yield from _reason_lines(found[claim.id], reading, lang)
        yield ""


def claim_lines(edition: Edition, claim: Claim, lang: Language) -> Iterator[str]:
    """The claim's statement, and Pan's words if he states it."""
    yield f"{claim.id}: {plain(claim.statement, lang, edition)}"
    if claim.words:
        yield f"  {quoted(edition, claim, lang)}"
