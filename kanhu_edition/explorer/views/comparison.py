"""One position under two readings, side by side."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from kanhu_edition.explorer.views.data import Reply, Request
from kanhu_edition.explorer.views.readings import read_reading
from kanhu_edition.present.html.markup import Html, Messages, join, tag
from kanhu_edition.present.html.positions import cards_in, outcome_html, position_cards, position_of
from kanhu_edition.present.outcomes import (
    command_in,
    idle_notes,
    name_or_code,
    rules_flags,
    typed,
    verdict,
)
from kanhu_rules import CRUXES, HypothesisError, KanhuError, Reading, ReadingError
from kanhu_rules.study import Outcome, Position, TimeLimitError
from kanhu_rules.study.positions import UnappliedError
from kanhu_rules.wording import Seat

SIDES = ("first", "second")

#: How long one search goes on before the page gives up.
SEARCH_SECONDS = 60


class _Side(NamedTuple):
    reading: Reading | None
    outcome: Outcome

    @property
    def trouble(self) -> Literal["unread", "unapplied", "faulty", "unfinished"] | None:
        """Why it says nothing of the position. A refusal of the cards is a result."""
        refusal = self.outcome.refusal
        if self.reading is None or isinstance(refusal, ReadingError):
            return "unread"
        if isinstance(refusal, HypothesisError):
            return "unapplied" if isinstance(refusal, UnappliedError) else "faulty"
        return "unfinished" if isinstance(refusal, TimeLimitError) else None


def compare(request: Request, messages: Messages) -> Reply:
    """Answer the explorer's form. A side's ``set`` holds options to add to its ``reading``."""
    position = position_of(**request["position"])
    sides = [_side(position, side, request) for side in request["sides"]]
    steps = (step for side in sides for step in side.outcome.steps)
    return {
        "html": _side_by_side(position, sides, messages) if position.groups else "",
        "summary": _summary(position, sides, messages),
        "cards": cards_by_field(position, messages),
        "readings": [
            reading and {"text": name_or_code(reading), "options": {c: reading[c] for c in CRUXES}}
            for reading, _ in sides
        ],
        "cruxes": sorted({step.crux for step in steps if step.crux}),
    }


def identify(request: Request, messages: Messages) -> Reply:
    """The cards in each of ``texts``."""
    return {"cards": _names(request["texts"], messages)}


def cards_by_field(position: Position, messages: Messages) -> dict[str, list[str]]:
    """The cards in the text of each field, for the picker to mark."""
    return _names([*position.groups, *position.option_cards.values(), ""], messages)


def _names(texts: Sequence[str], messages: Messages) -> dict[str, list[str]]:
    return {text: typed(cards_in(text), messages.wording).split() for text in texts}


def blank_row(position: Position) -> KanhuError | None:
    """The error for a row left empty above one that is not."""
    if "" not in position.groups:
        return None
    return KanhuError(
        "explorer.blank-row",
        "row {seat} is empty, but a later row is not; give {seat} some cards, or move them up",
        seat=Seat(position.groups.index("")),
    )


def _side(position: Position, side: Request, request: Request) -> _Side:
    reading = None
    try:
        reading = read_reading(side["reading"], request)
        for option in side.get("set", ()):
            reading = reading.with_options(option)
        outcome = position.evaluate(reading, time_limit=SEARCH_SECONDS)
        _ = outcome.steps  # A hypothesis may fail only when it is explained.
    except KanhuError as fault:
        return _Side(reading, Outcome(None, fault))
    if outcome.unapplied:
        return _Side(reading, Outcome(None, outcome.unapplied))
    found = _Side(reading, outcome)
    # An empty row may be a pass, so it is at fault only if the reading refuses it.
    gap = outcome.refusal and not found.trouble and blank_row(position)
    return _Side(reading, Outcome(None, gap)) if gap else found


def _summary(position: Position, sides: Sequence[_Side], messages: Messages) -> str:
    troubles = [
        messages.say(f"explorer.compare.{side.trouble}", reading=messages.say(f"explorer.{name}"))
        for name, side in zip(SIDES, sides, strict=True)
        if side.trouble
    ]
    first, second = (side.outcome for side in sides)
    if troubles:
        return messages.say("outcome.space").join(troubles)
    if not position.groups:
        key = "empty"
    elif first.refusal and second.refusal:
        key = "refused"
    elif first.result == second.result:
        key = "same"
    else:
        agree = verdict(first, messages.wording) == verdict(second, messages.wording)
        key = "differ-in-detail" if agree else "differ"
    return messages.say(f"explorer.compare.{key}")


def _side_by_side(position: Position, sides: Sequence[_Side], messages: Messages) -> Html:
    answers = [side.outcome.answer for side in sides]
    columns = (
        tag("div.side", _column(position, name, side, other.outcome, messages))
        for name, side, other in zip(SIDES, sides, sides[::-1], strict=True)
    )
    return join(position_cards(position, messages, answers=answers), tag("div.sides", columns))


def _column(
    position: Position, name: str, side: _Side, other: Outcome, messages: Messages
) -> Iterator[Html]:
    reading, outcome = side
    written = name_or_code(reading) if reading else None
    yield tag("h3", messages.say(f"explorer.{name}"), " ", written and tag("code", written))
    for note in idle_notes(reading, messages.wording) if reading else ():
        yield tag("p.quiet", note)
    yield outcome_html(outcome, messages, other)
    if reading and written and outcome.answer:
        command = command_in(
            messages.wording, position.arguments, ["--reading", written, *rules_flags(reading)]
        )
        yield tag("p.command", tag("code", messages.marked(command)))
