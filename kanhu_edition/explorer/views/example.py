"""Running an example that the reader may have edited."""

import ast
import doctest
import traceback
from collections.abc import Iterator, Mapping
from pathlib import Path

from kanhu_edition.claims.examples import OPENING, run_example
from kanhu_edition.explorer.views.book import Reply, Request
from kanhu_edition.explorer.views.readings import read_reading
from kanhu_edition.present.html.markup import tag
from kanhu_edition.present.html.phrasebook import Phrasebook
from kanhu_edition.present.readings import name_or_code
from kanhu_edition.text.origin import Origin
from kanhu_rules import Reading

#: How much of what one statement prints is shown.
LONGEST_OUTPUT = 20_000


def run(request: Request, book: Phrasebook) -> Reply:
    """Run ``source``, a doctest or plain Python, with ``reading`` in place of the edition's."""
    source, reading = request["source"], read_reading(request["reading"], request)
    try:
        is_plain = not (statements := doctest.DocTestParser().get_examples(source))
        if is_plain:
            source = "".join(_prompted(source))
            statements = doctest.DocTestParser().get_examples(source)
    except (SyntaxError, ValueError) as error:
        cause = "".join(traceback.format_exception_only(error))
        return _answer(book.say("explorer.example.unreadable"), [("output", cause)])
    if not statements:
        return _answer(book.say("explorer.example.empty"))
    given = dict(run_example(source, Origin(Path("example"), 1), reading).failures)
    key = "ran" if is_plain else "breaks" if given else "holds"
    summary = [book.say(f"explorer.example.{key}", count=len(given))]
    replaced = [statement for statement in statements if statement.source == OPENING]
    if reading != Reading.named("edition"):
        for statement in replaced:
            statement.source = f'reading = Reading.parse("{name_or_code(reading)}")\n'
        summary += [] if replaced else [book.say("explorer.example.own-reading")]
    return _answer(" ".join(summary), list(_transcript(statements, given, is_plain, book)))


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
    statements: list[doctest.Example], given: Mapping[int, str], is_plain: bool, book: Phrasebook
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
            shown = statement.want.rstrip("\n") or book.say("explorer.example.nothing")
            yield "shown", book.say("explorer.example.shown", output=shown) + "\n"
