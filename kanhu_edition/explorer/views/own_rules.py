"""The claims under the reader's own reading and hypothesis, and examples that they have edited."""

import ast
import doctest
import traceback
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from kanhu_edition.claims.examples import OPENING, run_example
from kanhu_edition.claims.judging import OwnClaim, check_claims, own_claims
from kanhu_edition.explorer.views.data import ExplorerData, Reply, Request, claim_list
from kanhu_edition.explorer.views.readings import hypothesis_of, on_disk, read_reading
from kanhu_edition.present.html.markup import Html, Messages, join, tag
from kanhu_edition.present.outcomes import idle_notes, name_or_code, untried_notes
from kanhu_edition.text.origin import Origin
from kanhu_rules import Reading
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.files import read_text

#: The gravest first.
_BASES = ("stated", "inferred", "convention")


def open_hypothesis(request: Request, data: ExplorerData) -> Reply:
    """The text of ``file``, which is not run."""
    with on_disk(request["file"]) as path:
        return {"name": path, "source": read_text(path)}


def check(request: Request, data: ExplorerData) -> Reply:
    """Run ``source``, if there is any, and every claim under ``reading`` with it."""
    source, name = request["source"], request["name"]
    added = [hypothesis_of(source, name)] if source.strip() else []
    reading = read_reading(request["reading"], request, *added)
    broken, base = _broken(reading, data), read_reading(request["reading"], request)
    # The hypothesis is not to blame for what its reading breaks without it.
    already = _broken(base, data) if added and base != Reading.named("edition") else []
    stated = {id for id in broken if data.claims[id].basis == "stated"}
    verdict = "contradicts" if stated.difference(already) else "already" if stated else "faithful"
    untried = untried_notes(reading, data.wording)
    counts = {"holding": len(data.claims) - len(broken), "total": len(data.claims)}
    return {
        "summary": data.say("outcome.space").join([data.say(f"explorer.own.{verdict}"), *untried]),
        "html": join(
            tag("p", data.say("cli.claims.summary", **counts, reading=name_or_code(reading))),
            (tag("p.quiet", note) for note in idle_notes(reading, data.wording)),
            _own(own_claims(reading), data),
            _departures([id for id in broken if id not in already], reading, data),
            _inherited([id for id in broken if id in already], reading, data),
        ),
        "reading": name_or_code(reading),
        "label": " + ".join(
            [request["reading"].strip() or "edition", *(f"{name} ({h.digest[:4]})" for h in added)]
        ),
        "rules": {each.digest: {"name": name, "source": source} for each in added},
    }


def _broken(reading: Reading, data: ExplorerData) -> list[str]:
    rulebook(reading)  # A reading that cannot be played is refused, and breaks no claim.
    edition: Any = data
    return [id for id, holds in check_claims(edition, reading).items() if not holds]


def _inherited(broken: Sequence[str], reading: Reading, data: ExplorerData) -> Html | None:
    summary = tag("summary", data.say("explorer.own.inherited", count=len(broken)))
    return tag("details", summary, _departures(broken, reading, data)) if broken else None


def _departures(broken: Sequence[str], reading: Reading, data: ExplorerData) -> Iterator[Html]:
    for basis in _BASES:
        if ids := [id for id in broken if data.claims[id].basis == basis]:
            yield tag("h3", data.say(f"departure.heading.{basis}"))
            yield claim_list(ids, data, name_or_code(reading))


def _own(claims: Sequence[OwnClaim], data: ExplorerData) -> Iterator[Html]:
    if claims:
        holding = sum(claim.run.holds for claim in claims)
        yield tag("p", data.say("cli.claims.own", holding=holding, total=len(claims)))
    for claim in claims:
        if not claim.run.holds:
            yield tag("pre.transcript", claim.run.report, lang="en", tabindex=0)


#: How much of what one statement prints is shown.
LONGEST_OUTPUT = 20_000


def run(request: Request, data: Messages) -> Reply:
    """Run ``source``, a doctest or plain Python, with ``reading`` in place of the edition's."""
    source, reading = request["source"], read_reading(request["reading"], request)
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
    key = "ran" if is_plain else "breaks" if given else "holds"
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
