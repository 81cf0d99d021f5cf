"""``kanhu claims``: run the edition's claims under a reading."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from inspect import cleandoc

from kanhu_edition.claims import audit, check_claims, quotations, run_example
from kanhu_edition.claims.own import OwnClaim, own_claims
from kanhu_edition.cli.departures import claim_lines, departure_lines
from kanhu_edition.cli.options import add_reading, add_table, reading_of
from kanhu_edition.cli.report import Report, say
from kanhu_edition.export.tables import Table
from kanhu_edition.present.outcomes import needs_of, setting_tried
from kanhu_edition.text import Claim, Edition, Language, check_edition, load_edition, plain, wording
from kanhu_rules import KanhuError, Reading
from kanhu_rules.errors import excerpt, nearest
from kanhu_rules.files import identifier


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help="show these claims in full")
    parser.add_argument("--broken", action="store_true", help="list only the claims that fail")
    parser.add_argument(
        "--audit", action="store_true", help="run every claim under every rival option"
    )
    add_reading(parser)
    add_table(parser)


def run(args: Namespace) -> Report:
    edition, reading, lang = load_edition(), reading_of(args), args.lang
    own = [claim for claim in own_claims(reading) if claim.id in args.ids or not args.ids]
    ids = [identifier(id) for id in args.ids if id not in (claim.id for claim in own)]
    claims = [_find(edition, id) for id in ids] if args.ids else list(edition.claims.values())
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
    table = _table(listed, own_listed, holds, lang)
    text: list[str | Table] = [] if args.ids or not table.rows else [table, ""]
    if args.ids:
        text += [line for claim in listed for line in _in_full(edition, claim, reading, lang)]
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


def _table(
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


def _in_full(edition: Edition, claim: Claim, reading: Reading, lang: Language) -> Iterator[str]:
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


def _find(edition: Edition, id: str) -> Claim:
    if id not in edition.claims:
        raise KanhuError(
            "unknown-claim",
            "there is no claim “{text}”; did you mean {suggestion}?",
            text=excerpt(id),
            suggestion=nearest(id, edition.claims),
        )
    return edition.claims[id]
