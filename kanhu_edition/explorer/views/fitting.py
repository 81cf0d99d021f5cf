"""One position under every reading, and the readings that fit the reader's observations.

A row of observations has an ``id``, a ``note``, a ``position``, whether it is ``refused``, the
parts of its result as ``typed`` in its fields, and the ``rest`` of a file's result, for which there
is no field.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import and_
from pathlib import Path
from time import monotonic
from typing import Any

from kanhu_edition.claims.judging import unbroken_readings
from kanhu_edition.explorer.views.comparison import SEARCH_SECONDS, blank_row, cards_by_field
from kanhu_edition.explorer.views.data import ExplorerData, Reply, Request, claim_list
from kanhu_edition.explorer.views.readings import on_disk, read_reading, toml_value
from kanhu_edition.present import inference
from kanhu_edition.present.html.markup import Html, Messages, join, tag
from kanhu_edition.present.html.positions import fields_of, position_cards, position_of
from kanhu_edition.present.outcomes import conventions, name_or_code
from kanhu_edition.present.verdicts import faithful_notes
from kanhu_rules import HypothesisError, KanhuError, Reading
from kanhu_rules.cards.pack import PANS_NAMES
from kanhu_rules.errors import excerpt
from kanhu_rules.files import fold
from kanhu_rules.study import Position, TimeLimitError
from kanhu_rules.study.inference import (
    Fit,
    Observation,
    ReadingSet,
    every_reading,
    fit,
    load_observations,
)
from kanhu_rules.study.inference.observations import FORMAT
from kanhu_rules.study.inference.tracing import Progress
from kanhu_rules.wording import Name, Seat, Wording

# Finding these takes seconds. They depend on a reading's values and rules, not on its options.
_stated: dict[tuple[object, ...], dict[str, ReadingSet]] = {}


def every(request: Request, data: ExplorerData) -> Reply:
    """Each outcome that ``position`` can have, with the readings that give it."""
    position, faithful = position_of(**request["position"]), request["faithful"]
    if not position.groups:
        return {"summary": data.say("explorer.compare.empty"), "html": ""}
    if gap := blank_row(position):
        raise gap
    reading, game = read_reading(request["reading"], request), position.question.game
    among = reduce(and_, _stated_readings([game], reading, data).values()) if faithful else None
    found = every_reading(position, reading=reading, among=among, progress=_deadline())
    paragraphs = inference.outcome_paragraphs(position, found, data.wording)
    return {
        "cards": cards_by_field(position, data),
        "summary": inference.counted_line(found, game, faithful, data.wording),
        "html": join(
            position_cards(position, data),
            _paragraphs(paragraphs, "p.verdict", "compare", data),
            _assumed([position], reading, faithful, data),
            tag("p.quiet", data.say("cli.inference.caution")),
        ),
    }


def fitting(request: Request, data: ExplorerData) -> Reply:
    """The readings that agree with ``observations``, and if ``faithful`` with Pan's words too."""
    seen, faithful = _observations_of(request["observations"]), request["faithful"]
    if not (seen or faithful):
        return {"summary": data.say("explorer.fit.empty"), "html": ""}
    reading = read_reading(request["reading"], request)
    games = sorted({each.position.question.game for each in seen})
    given = _stated_readings(games, reading, data) if faithful else None
    try:
        found = fit(seen, reading=reading, given=given, progress=_deadline())
    except KanhuError as error:
        if isinstance(error, HypothesisError) or error.key != "in-file":
            raise
        raise _in_observation(error.values["path"], error.values["cause"]) from None
    if found.nearest is None:
        html = join(_conflicts(found, {each.id: each for each in seen}, data))
    else:
        exclusions = found.exclusions(inference.COMBINATIONS_SHOWN)
        told = inference.agreement_paragraphs(
            found, exclusions, reading, lambda id: data.claims[id].quoted, data.wording
        )
        html = join(
            _paragraphs(told, "p", "nearest", data),
            tag("p.quiet", data.say("cli.inference.caution")),
        )
    html = join(html, _assumed([each.position for each in seen], reading, faithful, data))
    return {"summary": inference.fit_line(found, faithful, data.wording), "html": html}


def _assumed(
    positions: list[Position], reading: Reading, faithful: bool, data: ExplorerData
) -> Html:
    notes = conventions(positions, data.wording)
    if faithful:
        games = {position.question.game for position in positions}
        notes += faithful_notes(data.claims.values(), games, reading, data.wording)
    return join(tag("p.quiet", note) for note in notes)


def _stated_readings(
    games: list[str], reading: Reading, data: ExplorerData
) -> dict[str, ReadingSet]:
    values = [(key, value) for key, value in reading.settings.items() if "." in key]
    key = (*games, *values, *reading.hypotheses)
    if key not in _stated:
        claims = data.claims.values()
        _stated[key] = unbroken_readings(claims, data.failing, *games, reading=reading)
    return _stated[key]


def _deadline() -> Progress:
    began = monotonic()

    def check(_: float) -> None:
        if monotonic() - began > SEARCH_SECONDS:
            raise TimeLimitError(
                "explorer.out-of-time",
                "no exact answer for every reading was found in {seconds} seconds;"
                " ask about fewer cards",
                seconds=SEARCH_SECONDS,
            )

    return check


def _paragraphs(
    told: Iterable[inference.Paragraph], style: str, action: str, data: ExplorerData
) -> Iterator[Html]:
    for heading, details, example in told:
        items = [tag("li", data.linked(line.strip())) for line in details]
        if example:
            words, code = data.say(f"explorer.every.{action}"), name_or_code(example)
            button = tag("button.plain", words, type="button", data_reading=code)
            items.append(tag("li.no-print", button))
        yield tag(style, tag("span", data.linked(heading)))
        yield tag("ul.conditions", items) if items else Html()


def _conflicts(found: Fit, seen: Mapping[str, Observation], data: ExplorerData) -> Iterator[Html]:
    for conflict in found.conflicts:
        yield tag("h3", inference.conflict_heading(conflict, data.wording))
        for each in map(seen.__getitem__, conflict.observations):
            note = each.note and join(" · ", data.marked(each.note))
            yield tag("p.observed-as", tag("strong", each.id), " · ", _described(each, data), note)
            yield tag("div.small-cards", position_cards(each.position, data))
        yield claim_list(conflict.given, data) if conflict.given else Html()


def _observations_of(rows: Iterable[Mapping[str, Any]]) -> list[Observation]:
    """The observations that the rows describe. An error names its row."""
    found: dict[str, Observation] = {}
    for row in rows:
        try:
            if row["id"] in found or not (row["id"] and row["id"].isprintable()):
                raise KanhuError("explorer.own-name", "give it a name that no other has")
            found[row["id"]] = _observation(row)
        except KanhuError as error:
            cause = error.values["cause"] if error.key == "in-file" else error
            raise _in_observation(row["id"], cause) from None
    return list(found.values())


def _in_observation(id: object, cause: object) -> KanhuError:
    """The error that names a row."""
    return KanhuError(
        "explorer.in-observation", "observation “{id}”: {cause}", id=excerpt(id), cause=cause
    )


def open_observations(request: Request, data: ExplorerData) -> Reply:
    """The rows of the observations in ``file``, in its own words."""
    with on_disk(request["file"]) as path:
        return {"observations": rows_in(path, data, PANS_NAMES)}


def rows_in(path: str | Path, data: Messages, wording: Wording) -> list[dict[str, object]]:
    """The rows of the observations in a file, with cards as that wording would have them typed."""
    return [_row(each, data, wording) for each in load_observations(path)]


def save_observations(request: Request, data: ExplorerData) -> Reply:
    """``observations`` as the file that ``kanhu fit`` takes."""
    tables = (_table(each) for each in _observations_of(request["observations"]))
    return {"text": "\n\n".join([f"format = {FORMAT}", *map("\n".join, tables)]) + "\n"}


def _described(observation: Observation, data: ExplorerData) -> str:
    """What was observed, in the words of its row."""
    if not observation.result:
        return data.say(f"explorer.fit.{'refused' if observation.result is None else 'allowed'}")
    question, said = observation.position.question, []
    for part, value in observation.result.items():
        name = data.wording.get(f"explorer.part.{question.id}.{part}", part)
        entry = question.fields[part].entry
        text = _typed(entry, value, data) if entry else toml_value(_without_null(value))
        if text.isdigit() and entry in ("seat", "seat-or-none"):
            text = data.name(Seat(value))
        said.append(data.say("explorer.fit.said", part=name, value=text))
    return data.say("outcome.comma").join(said)


def _observation(row: Mapping[str, Any]) -> Observation:
    position = position_of(**row["position"])
    if not position.groups:
        raise KanhuError("explorer.no-cards", "give its cards, or remove it")
    if gap := blank_row(position):
        raise gap
    origin = row["id"], 1
    if row["refused"]:
        return Observation(row["id"], position, None, row["note"], origin)
    result = dict(row["rest"])
    by_seat = [part for part, each in position.question.fields.items() if each.entry == "by-seat"]
    for part, text in row["typed"].items():
        if text.strip():
            result[part] = re.findall(r"[^\s,、;]+", fold(text)) if part in by_seat else text
    return Observation(row["id"], position, result, row["note"], origin)


def _row(observation: Observation, data: Messages, wording: Wording) -> dict[str, object]:
    position = fields_of(observation.position, wording)
    rest, typed = dict(observation.result or {}), {}
    # The row's field parts the groups with a stroke, and would take an empty one for a slip.
    position["groups"] = [re.sub("[/／]", " ", g).strip() or "pass" for g in position["groups"]]
    for part, field in observation.position.question.fields.items():
        if field.entry and part in rest:
            typed[part] = _typed(field.entry, rest.pop(part), data)
    return {
        "id": observation.id,
        "note": observation.note,
        "position": position,
        "refused": observation.result is None,
        "typed": typed,
        "rest": {part: _without_null(value) for part, value in rest.items()},
    }


def _typed(entry: str, value: Any, data: Messages) -> str:
    """The value as its field shows it."""
    if entry == "names":
        return ", ".join(data.name(Name(each)) for each in value) or data.say("outcome.no-pattern")
    return " ".join(map(str, value)) if entry == "by-seat" else str(_without_null(value))


def _without_null(value: object) -> object:
    if isinstance(value, list):
        return [_without_null(each) for each in value]
    return "none" if value is None else value


def _table(observation: Observation) -> Iterator[str]:
    yield "[[observation]]"
    yield f"id = {toml_value(observation.id)}"
    if observation.note:
        yield f"note = {toml_value(observation.note)}"
    yield f"command = {toml_value(observation.position.arguments)}"
    if observation.result:
        result = {part: _without_null(value) for part, value in observation.result.items()}
        yield f"result = {toml_value(result)}"
    else:
        yield f"refused = {toml_value(observation.result is None)}"
