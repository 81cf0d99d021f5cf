"""What another source says of some positions, as the page's rows hold it and as a file does.

A row has an ``id``, a ``note``, a ``position``, whether it is ``refused``, the parts of its result
as ``typed`` in its fields, and the ``rest`` of a file's result, for which there is no field.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from kanhu_edition.explorer.views.book import Book, Reply, Request
from kanhu_edition.explorer.views.comparison import blank_row
from kanhu_edition.explorer.views.files import on_disk, toml_value
from kanhu_edition.present.html.phrasebook import Phrasebook
from kanhu_edition.present.html.questions import fields_of, position_of
from kanhu_rules import KanhuError
from kanhu_rules.errors import excerpt
from kanhu_rules.files import fold
from kanhu_rules.study.inference import Observation, load_observations
from kanhu_rules.study.inference.observations_file import FORMAT
from kanhu_rules.wording import Name, Seat

_NONE = "none"


def observations_of(rows: Iterable[Mapping[str, Any]]) -> list[Observation]:
    """The observations that the rows describe. An error names its row."""
    found: dict[str, Observation] = {}
    for row in rows:
        try:
            if row["id"] in found or not (row["id"] and row["id"].isprintable()):
                raise KanhuError("explorer.own-name", "give it a name that no other has")
            found[row["id"]] = _observation(row)
        except KanhuError as error:
            cause = error.values["cause"] if error.key == "in-file" else error
            raise in_observation(row["id"], cause) from None
    return list(found.values())


def in_observation(id: object, cause: object) -> KanhuError:
    """The error that names a row."""
    return KanhuError(
        "explorer.in-observation", "observation “{id}”: {cause}", id=excerpt(id), cause=cause
    )


def open_observations(request: Request, book: Book) -> Reply:
    """The rows of the observations in ``file``."""
    with on_disk(request["file"]) as path:
        return {"observations": rows_in(path, book)}


def rows_in(path: str | Path, book: Phrasebook) -> list[dict[str, object]]:
    """The rows of the observations in a file."""
    return [_row(each, book) for each in load_observations(path)]


def save_observations(request: Request, book: Book) -> Reply:
    """``observations`` as the file that ``kanhu fit`` takes."""
    tables = (_table(each) for each in observations_of(request["observations"]))
    return {"text": "\n\n".join([f"format = {FORMAT}", *map("\n".join, tables)]) + "\n"}


def described(observation: Observation, book: Book) -> str:
    """What was observed, in the words of its row."""
    if not observation.result:
        return book.say(f"explorer.fit.{'refused' if observation.result is None else 'allowed'}")
    question, said = observation.position.question, []
    for part, value in observation.result.items():
        name = book.wording.get(f"explorer.part.{question.id}.{part}", part)
        entry = question.fields[part].entry
        text = _typed(entry, value, book) if entry else toml_value(_without_null(value))
        if text.isdigit() and entry in ("seat", "seat-or-none"):
            text = book.name(Seat(value))
        said.append(book.say("explorer.fit.said", part=name, value=text))
    return book.say("outcome.comma").join(said)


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


def _row(observation: Observation, book: Phrasebook) -> dict[str, object]:
    position, rest, typed = fields_of(observation.position), dict(observation.result or {}), {}
    # The row's field parts the groups with a stroke, and would take an empty one for a slip.
    position["groups"] = [re.sub("[/／]", " ", g).strip() or "pass" for g in position["groups"]]
    for part, field in observation.position.question.fields.items():
        if field.entry and part in rest:
            typed[part] = _typed(field.entry, rest.pop(part), book)
    return {
        "id": observation.id,
        "note": observation.note,
        "position": position,
        "refused": observation.result is None,
        "typed": typed,
        "rest": {part: _without_null(value) for part, value in rest.items()},
    }


def _typed(entry: str, value: Any, book: Phrasebook) -> str:
    """The value as its field shows it."""
    if entry == "names":
        return ", ".join(book.name(Name(each)) for each in value) or book.say("outcome.no-pattern")
    return " ".join(map(str, value)) if entry == "by-seat" else str(_without_null(value))


def _without_null(value: object) -> object:
    if isinstance(value, list):
        return [_without_null(each) for each in value]
    return _NONE if value is None else value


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
