"""The claims under the reader's own reading and hypothesis, and examples that they have edited."""

import ast
import doctest
import json
import traceback
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from kanhu_edition.claims.checks.verdicts import Verdict
from kanhu_edition.claims.examples import OPENING, run_example
from kanhu_edition.claims.judging import BASES, gravest_first, own_claims, unchanged_under, verdicts
from kanhu_edition.explorer.views.data import BriefClaim, ExplorerData, Reply, Request, claim_words
from kanhu_edition.explorer.views.readings import hypothesis_of, on_disk, read_reading
from kanhu_edition.present.html.markup import Content, Html, Messages, join, tag
from kanhu_edition.present.html.positions import fields_of, position_cards
from kanhu_edition.present.outcomes import idle_notes, name_or_code, one_line
from kanhu_edition.present.verdicts import (
    conclusion,
    having,
    own_tally,
    reason,
    tally,
    verdict_phrase,
)
from kanhu_edition.text.origin import Origin
from kanhu_rules import Reading
from kanhu_rules.files import read_text

#: How much of what one statement prints is shown.
LONGEST_OUTPUT = 20_000


def open_hypothesis(request: Request, data: ExplorerData) -> Reply:
    """The text of ``file``, which is not run."""
    with on_disk(request["file"]) as path:
        return {"name": path, "source": read_text(path)}


def check(request: Request, data: ExplorerData) -> Iterator[Reply]:
    """Run ``source``, if there is any, and every claim's check under ``reading`` with it.

    It tells its progress, and answers for the stated claims before it tries the rest.
    """
    source, name = request["source"], request["name"]
    added = [hypothesis_of(source, name)] if source.strip() else []
    reading = read_reading(request["reading"], request, *added)
    base = read_reading(request["reading"], request)
    tried: Reply = {
        "reading": name_or_code(reading),
        "label": " + ".join(
            [request["reading"].strip() or "edition", *(f"{name} ({h.digest[:4]})" for h in added)]
        ),
        "rules": {each.digest: {"name": name, "source": source} for each in added},
    }
    stated = [claim for claim in data.claims.values() if claim.basis == "stated"]
    found, inherited = dict[str, Verdict](), set[str]()

    def answer(*notes: Content) -> Reply:
        if added:
            inherited.update(unchanged_under(base, map(data.claims.__getitem__, found), found))
        sentences = conclusion({c.id: found[c.id] for c in stated}, inherited, data.wording)
        html = join(notes, _findings(found, inherited, reading, data))
        return {**tried, "summary": one_line(sentences, data.wording), "html": html}

    for id, verdict in gravest_first(data.claims.values(), reading, lambda c: Verdict(**c.usual)):
        found[id] = verdict
        first = answer(tag("p", data.say("explorer.own.rest"))) if len(found) == len(stated) else {}
        yield {**first, "progress": len(found) / len(data.claims)}
    notes = [*tally(found.values(), reading, data.wording), *idle_notes(reading, data.wording)]
    if reading.hypotheses and not having("fails", found):
        notes.append(data.say("verdicts.clean"))
    yield answer(tag("p.tally", one_line(notes, data.wording)), _own(reading, data))


def _findings(
    found: Mapping[str, Verdict], inherited: Collection[str], reading: Reading, data: ExplorerData
) -> Iterator[Html]:
    """What is the hypothesis's doing, and then, folded, what is not."""
    yield from _by_basis({id: v for id, v in found.items() if id not in inherited}, reading, data)
    if inherited:
        summary = tag("summary", data.say("verdicts.inherited", count=len(inherited)))
        rest = {id: verdict for id, verdict in found.items() if id in inherited}
        yield tag("details", summary, _by_basis(rest, reading, data))


def _by_basis(found: Mapping[str, Verdict], reading: Reading, data: ExplorerData) -> Iterator[Html]:
    failing = having("fails", found)
    groups = {
        f"departure.heading.{basis}": [id for id in failing if data.claims[id].basis == basis]
        for basis in BASES
    }
    groups["verdicts.untested"] = having("untested", found)
    for heading, ids in groups.items():
        if ids:
            style = "claims-broken" if ids[0] in failing else "claims-untested"
            items = (tag("li", claim_words(id, data), _why(found[id], reading, data)) for id in ids)
            yield join(tag("h3", data.say(heading)), tag(f"ul.{style}", items))


def _own(reading: Reading, data: ExplorerData) -> Iterator[Html]:
    claims = own_claims(reading)
    yield from (tag("p", line) for line in own_tally(claims, data.wording))
    if unheld := [claim for claim in claims if not claim.verdict.holds]:
        items = (tag("li", c.statement, _why(c.verdict, reading, data)) for c in unheld)
        yield tag("ul.claims-broken", items)


def _why(verdict: Verdict, reading: Reading, data: ExplorerData) -> Html:
    """Why a claim does not hold, with the cards of any counterexample."""
    words, found = reason(verdict, data.wording), verdict.counterexample
    if found and verdict.unit == "example":
        return tag("pre.transcript", words, lang="en", tabindex=0)
    if not (found and found.position):
        return tag("p.reason", data.marked(words))
    first, second = (
        name_or_code(each.with_options(*found.settings))
        for each in (Reading.named("edition"), reading)
    )
    case = json.dumps(
        {"position": fields_of(found.position, data.wording), "readings": [first, second]}
    )
    button = tag(
        "button.plain.no-print", data.say("explorer.own.see"), type="button", data_case=case
    )
    told = tag("p.reason", data.marked(words), " ", button)
    return tag("div.counterexample", position_cards(found.position, data), told)


def run(request: Request, data: ExplorerData) -> Reply:
    """Run ``source``, a doctest or plain Python, with ``reading`` in place of the edition's.

    If it is a claim's example, unedited, the claim's check is run too.
    """
    source, reading = request["source"], read_reading(request["reading"], request)
    claim = data.claims.get(request.get("claim", ""))
    judged = _judged(claim, reading, data) if claim and claim.example == source else None
    reply = _ran(source, reading, data)
    return {**reply, "html": join(Html(reply["html"]), judged)}


def _judged(claim: BriefClaim, reading: Reading, data: ExplorerData) -> Html:
    (verdict,) = verdicts([claim], reading).values()
    said = data.say("cli.claims.verdict", verdict=verdict_phrase(verdict, data.wording))
    source = tag("pre.transcript", data.marked(claim.check), lang="en", tabindex=0)
    return tag(
        "div.judged",
        tag("p", data.marked(said)),
        _why(verdict, reading, data) if verdict.counterexample else None,
        claim.check and tag("details", tag("summary", data.say("site.claim.check")), source),
    )


def _ran(source: str, reading: Reading, data: Messages) -> Reply:
    try:
        is_plain = not (statements := doctest.DocTestParser().get_examples(source))
        if is_plain:
            source = "".join(_prompted(source))
            statements = doctest.DocTestParser().get_examples(source)
    except (SyntaxError, ValueError) as error:
        cause = "".join(traceback.format_exception_only(error))
        return _answer(data.say("explorer.example.unreadable"), [("output", cause)])
    if not statements:
        return _answer(data.say("explorer.example.empty"))
    given = dict(run_example(source, Origin(Path("example"), 1), reading).failures)
    key = "ran" if is_plain else "differs" if given else "same"
    summary = [data.say(f"explorer.example.{key}", count=len(given))]
    replaced = [statement for statement in statements if statement.source == OPENING]
    if reading != Reading.named("edition"):
        for statement in replaced:
            statement.source = f'reading = Reading.parse("{name_or_code(reading)}")\n'
        summary += [] if replaced else [data.say("explorer.example.own-reading")]
    return _answer(" ".join(summary), list(_transcript(statements, given, is_plain, data)))


def _answer(summary: str, lines: list[tuple[str, str]] | None = None) -> Reply:
    spans = [tag(f"span.{kind}", text) for kind, text in lines or () if text]
    return {"summary": summary, "html": tag("pre.transcript", spans, tabindex=0) if spans else ""}


def _with_prompts(code: str) -> str:
    return ">>> " + "\n... ".join(code.rstrip("\n").split("\n")) + "\n"


def _prompted(code: str) -> Iterator[str]:
    """Plain Python as a doctest that expects nothing, so that all it prints is reported."""
    lines, done = code.split("\n"), 0
    for statement in ast.parse(code, "example").body:
        start = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        end = statement.end_lineno or start
        # Statements parted by a semicolon share a line.
        if end > done:
            yield _with_prompts("\n".join(lines[start - 1 : end]))
        done = end


def _transcript(
    statements: list[doctest.Example], given: Mapping[int, str], is_plain: bool, data: Messages
) -> Iterator[tuple[str, str]]:
    for statement in statements:
        yield "code", _with_prompts(statement.source)
        output = given.get(statement.lineno, statement.want)
        if len(output) > LONGEST_OUTPUT:
            output = output[:LONGEST_OUTPUT] + "…\n"
        if is_plain or statement.lineno not in given:
            yield "output", output
        else:
            yield "changed", output
            shown = statement.want.rstrip("\n") or data.say("explorer.example.nothing")
            yield "shown", data.say("explorer.example.shown", output=shown) + "\n"
