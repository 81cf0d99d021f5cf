"""The reader's own reading and hypothesis, tried against every claim."""

from collections.abc import Iterator, Sequence
from typing import Any

from kanhu_edition.claims.judging import OwnClaim, check_claims, own_claims
from kanhu_edition.explorer.views.book import Book, Reply, Request
from kanhu_edition.explorer.views.claims import claim_list
from kanhu_edition.explorer.views.files import on_disk
from kanhu_edition.explorer.views.readings import hypothesis_of, read_reading
from kanhu_edition.present.html.markup import Html, join, tag
from kanhu_edition.present.readings import idle_notes, name_or_code, untried_notes
from kanhu_rules import Reading
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.files import read_text

#: The gravest first.
_BASES = ("stated", "inferred", "convention")


def open_hypothesis(request: Request, book: Book) -> Reply:
    """The text of ``file``, which is not run."""
    with on_disk(request["file"]) as path:
        return {"name": path, "source": read_text(path)}


def check(request: Request, book: Book) -> Reply:
    """Run ``source``, if there is any, and every claim under ``reading`` with it."""
    source, name = request["source"], request["name"]
    added = [hypothesis_of(source, name)] if source.strip() else []
    reading = read_reading(request["reading"], request, *added)
    broken, base = _broken(reading, book), read_reading(request["reading"], request)
    # The hypothesis is not to blame for what its reading breaks without it.
    already = _broken(base, book) if added and base != Reading.named("edition") else []
    stated = {id for id in broken if book.claims[id].basis == "stated"}
    verdict = "contradicts" if stated.difference(already) else "already" if stated else "faithful"
    untried = untried_notes(reading, book.wording)
    counts = {"holding": len(book.claims) - len(broken), "total": len(book.claims)}
    return {
        "summary": book.say("outcome.space").join([book.say(f"explorer.own.{verdict}"), *untried]),
        "html": join(
            tag("p", book.say("cli.claims.summary", **counts, reading=name_or_code(reading))),
            (tag("p.quiet", note) for note in idle_notes(reading, book.wording)),
            _own(own_claims(reading), book),
            _departures([id for id in broken if id not in already], reading, book),
            _inherited([id for id in broken if id in already], reading, book),
        ),
        "reading": name_or_code(reading),
        "label": " + ".join(
            [request["reading"].strip() or "edition", *(f"{name} ({h.digest[:4]})" for h in added)]
        ),
        "rules": {each.digest: {"name": name, "source": source} for each in added},
    }


def _broken(reading: Reading, book: Book) -> list[str]:
    rulebook(reading)  # A reading that cannot be played is refused, and breaks no claim.
    edition: Any = book
    return [id for id, holds in check_claims(edition, reading).items() if not holds]


def _inherited(broken: Sequence[str], reading: Reading, book: Book) -> Html | None:
    summary = tag("summary", book.say("explorer.own.inherited", count=len(broken)))
    return tag("details", summary, _departures(broken, reading, book)) if broken else None


def _departures(broken: Sequence[str], reading: Reading, book: Book) -> Iterator[Html]:
    for basis in _BASES:
        if ids := [id for id in broken if book.claims[id].basis == basis]:
            yield tag("h3", book.say(f"departure.heading.{basis}"))
            yield claim_list(ids, book, name_or_code(reading))


def _own(claims: Sequence[OwnClaim], book: Book) -> Iterator[Html]:
    if claims:
        holding = sum(claim.run.holds for claim in claims)
        yield tag("p", book.say("cli.claims.own", holding=holding, total=len(claims)))
    for claim in claims:
        if not claim.run.holds:
            yield tag("pre.transcript", claim.run.report, lang="en", tabindex=0)
