"""The reading in a field, with the hypotheses that it names; and the files that a reader keeps."""

import json
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from kanhu_edition.explorer.views.data import ExplorerData, Reply, Request
from kanhu_edition.present.outcomes import name_or_code
from kanhu_rules import Hypothesis, Reading
from kanhu_rules.cards import CardSet
from kanhu_rules.files import located
from kanhu_rules.readings.reading import recorded
from kanhu_rules.readings.settings import FORMAT, read_reading_file

_TABLES = {"": "options", "reward": "rewards", "stake": "stakes", "cards": "cards"}

hypothesis_of = lru_cache(maxsize=16)(Hypothesis)


def read_reading(text: str, request: Request, *more: Hypothesis) -> Reading:
    """The reading in a field, under ``more`` too. An empty field means the edition's.

    A code names a hypothesis only by its digest. The source comes from the request's ``rules``,
    which are those that the reader has run on this page.
    """
    text, run = text.strip() or "edition", request.get("rules", {})
    named = (run[each.digest] for each in _as_written(text).hypotheses if each.digest in run)
    return Reading.parse(
        text, rules=[*(hypothesis_of(h["source"], h["name"]) for h in named), *more]
    )


def open_reading(request: Request, data: ExplorerData) -> Reply:
    """The code of the reading in ``file``. A hypothesis that it names is not run."""
    with on_disk(request["file"]) as path:
        file = read_reading_file(path)
    with located(path, file.base_line):
        base = _as_written(file.base)
    reading = Reading({**base.settings, **file.settings}, rules=base.hypotheses)
    return {"reading": name_or_code(reading), "name": file.name, "label": file.name or path}


def save_reading(request: Request, data: ExplorerData) -> Reply:
    """``reading`` as a reading file, called ``name`` if it has one."""
    reading = _as_written(request["reading"])
    baseline = _as_written(reading.code.partition("+")[0])
    base = "+".join([baseline.code, *map(recorded, reading.hypotheses)])
    head = {"format": FORMAT, "name": request.get("name"), "base": base}
    tables = {"": [f"{key} = {toml_value(value)}" for key, value in head.items() if value]}
    for key, value in reading.settings.items():
        if baseline.settings.get(key) != value:
            family, _, name = key.rpartition(".")
            written = toml_value(str(value) if isinstance(value, CardSet) else value)
            heading = f"[{_TABLES[family]}]"
            tables.setdefault(heading, [heading]).append(f"{name} = {written}")
    return {"text": "\n\n".join("\n".join(lines) for lines in tables.values()) + "\n"}


def _as_written(text: str) -> Reading:
    return Reading._recorded(text.strip() or "edition")


@contextmanager
def on_disk(file: Mapping[str, str]) -> Iterator[str]:
    """The path of an opened file, for the loaders that the commands use. It is its bare name."""
    name = Path(file["name"]).name
    with TemporaryDirectory() as folder, chdir(folder):
        Path(name).write_bytes(b64decode(file["base64"]))
        yield name


def toml_value(value: object) -> str:
    """A string, number, list or table as TOML writes it on one line."""
    if isinstance(value, Mapping):
        pairs = (f"{_key(key)} = {toml_value(each)}" for key, each in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    # JSON leaves the delete character bare, which TOML forbids.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else toml_value(key)
