"""One position under every reading, and the readings that fit the reader's observations."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import and_
from time import monotonic
from typing import Any

from kanhu_edition.claims.faithful import stated_readings
from kanhu_edition.explorer.views.book import Book, Reply, Request
from kanhu_edition.explorer.views.claims import claim_list
from kanhu_edition.explorer.views.comparison import SEARCH_SECONDS, blank_row, cards_by_field
from kanhu_edition.explorer.views.observations import described, in_observation, observations_of
from kanhu_edition.explorer.views.readings import read_reading
from kanhu_edition.present import inference
from kanhu_edition.present.html.markup import Html, join, tag
from kanhu_edition.present.html.questions import position_cards, position_of
from kanhu_edition.present.outcomes import conventions
from kanhu_edition.present.readings import name_or_code, untried_notes
from kanhu_rules import HypothesisError, KanhuError, Reading
from kanhu_rules.study import Position, TimeLimitError
from kanhu_rules.study.inference import Fit, Observation, ReadingSet, every_reading, fit
from kanhu_rules.study.inference.tracing import Progress

# Finding these takes seconds. They depend on a reading's values and rules, not on its options.
_stated: dict[tuple[object, ...], dict[str, ReadingSet]] = {}


def every(request: Request, book: Book) -> Reply:
    """Each outcome that ``position`` can have, with the readings that give it."""
    position, faithful = position_of(**request["position"]), request["faithful"]
    if not position.groups:
        return {"summary": book.say("explorer.compare.empty"), "html": ""}
    if gap := blank_row(position):
        raise gap
    reading, game = read_reading(request["reading"], request), position.question.game
    among = reduce(and_, _stated_readings([game], reading, book).values()) if faithful else None
    found = every_reading(position, reading=reading, among=among, progress=_deadline())
    paragraphs = inference.outcome_paragraphs(position, found, book.wording)
    return {
        "cards": cards_by_field(position, book),
        "summary": inference.counted_line(found, game, faithful, book.wording),
        "html": join(
            position_cards(position, book),
            _paragraphs(paragraphs, "p.verdict", "compare", book),
            _assumed([position], reading, faithful, book),
            tag("p.quiet", book.say("cli.inference.caution")),
        ),
    }


def fitting(request: Request, book: Book) -> Reply:
    """The readings that agree with ``observations``, and if ``faithful`` with Pan's words too."""
    seen, faithful = observations_of(request["observations"]), request["faithful"]
    if not (seen or faithful):
        return {"summary": book.say("explorer.fit.empty"), "html": ""}
    reading = read_reading(request["reading"], request)
    games = sorted({each.position.question.game for each in seen})
    given = _stated_readings(games, reading, book) if faithful else None
    try:
        found = fit(seen, reading=reading, given=given, progress=_deadline())
    except KanhuError as error:
        if isinstance(error, HypothesisError) or error.key != "in-file":
            raise
        raise in_observation(error.values["path"], error.values["cause"]) from None
    if found.nearest is None:
        html = join(_conflicts(found, {each.id: each for each in seen}, book))
    else:
        exclusions = found.exclusions(inference.COMBINATIONS_SHOWN)
        told = inference.agreement_paragraphs(
            found, exclusions, reading, lambda id: book.claims[id].quoted, book.wording
        )
        html = join(
            _paragraphs(told, "p", "nearest", book),
            tag("p.quiet", book.say("cli.inference.caution")),
        )
    html = join(html, _assumed([each.position for each in seen], reading, faithful, book))
    return {"summary": inference.fit_line(found, faithful, book.wording), "html": html}


def _assumed(positions: list[Position], reading: Reading, faithful: bool, book: Book) -> Html:
    notes = conventions(positions, book.wording)
    notes += untried_notes(reading, book.wording) if faithful else []
    return join(tag("p.quiet", note) for note in notes)


def _stated_readings(games: list[str], reading: Reading, book: Book) -> dict[str, ReadingSet]:
    values = [(key, value) for key, value in reading.settings.items() if "." in key]
    key = (*games, *values, *reading.hypotheses)
    if key not in _stated:
        edition: Any = book
        _stated[key] = stated_readings(edition, *games, reading=reading)
    return _stated[key]


def _deadline() -> Progress:
    began = monotonic()

    def check(_: float) -> None:
        if monotonic() - began > SEARCH_SECONDS:
            raise _out_of_time()

    return check


def _out_of_time() -> KanhuError:
    return TimeLimitError(
        "explorer.out-of-time",
        "no exact answer for every reading was found in {seconds} seconds; ask about fewer cards",
        seconds=SEARCH_SECONDS,
    )


def _paragraphs(
    told: Iterable[inference.Paragraph], style: str, action: str, book: Book
) -> Iterator[Html]:
    for heading, details, example in told:
        items = [tag("li", book.linked(line.strip())) for line in details]
        if example:
            words, code = book.say(f"explorer.every.{action}"), name_or_code(example)
            button = tag("button.plain", words, type="button", data_reading=code)
            items.append(tag("li.no-print", button))
        yield tag(style, tag("span", book.linked(heading)))
        yield tag("ul.conditions", items) if items else Html()


def _conflicts(found: Fit, seen: Mapping[str, Observation], book: Book) -> Iterator[Html]:
    for conflict in found.conflicts:
        yield tag("h3", inference.conflict_heading(conflict, book.wording))
        for each in map(seen.__getitem__, conflict.observations):
            note = each.note and join(" · ", book.marked(each.note))
            yield tag("p.observed-as", tag("strong", each.id), " · ", described(each, book), note)
            yield tag("div.small-cards", position_cards(each.position, book))
        yield claim_list(conflict.given, book) if conflict.given else Html()
