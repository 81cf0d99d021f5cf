"""The register of released ids and reading codes, as it is stored in ``texts/register.toml``."""

import json
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from kanhu_rules import KanhuError
from kanhu_rules.files import check_format
from kanhu_rules.outputs import write_atomically

NAME = "register.toml"
FORMAT = 1


class ReleaseError(KanhuError):
    """The register cannot be read or changed, or a release cannot be made."""


@dataclass(frozen=True)
class Entry:
    """What an id stands for."""

    kind: str
    address: str
    meaning: str
    breaks: tuple[str, ...] = ()
    """For an option, the claims that fail under it: a record of what it does."""


@dataclass(frozen=True)
class Retired:
    """An id that is no longer in use: where it stood, and the id that took its place."""

    address: str
    successor: str


@dataclass(frozen=True)
class Register:
    """Every id and reading of the last release, as vouched for or retired since."""

    version: str
    content: str
    """The digest of that version's text and rules."""
    ids: Mapping[str, Entry]
    readings: Mapping[str, Mapping[str, str]]
    """The option that each baseline and named reading takes for each crux."""
    retired: Mapping[str, Retired]
    values: tuple[str, ...] = ()
    """The rewards, stakes and sets that a reading's code can name."""

    def successor(self, id: str) -> str:
        """The id that now stands for ``id``; unless that is retired, itself."""
        # Bounded, so that a circle in a damaged file ends.
        for _ in self.retired:
            id = self.retired[id].successor if id in self.retired else id
        return id

    def to_toml(self) -> str:
        lines = [
            "# Every released id and reading. `make release` and `make register` write this file.",
            f"format = {FORMAT}",
            f'version = "{self.version}"',
            f'content = "{self.content}"',
            f"values = {json.dumps(self.values)}",
        ]
        for code, options in self.readings.items():
            lines += ["", f"[readings.{code}]"]
            lines += [f'{crux} = "{option}"' for crux, option in sorted(options.items())]
        tables: dict[str, Mapping[str, Entry | Retired]] = {
            "ids": self.ids,
            "retired": self.retired,
        }
        for name, table in tables.items():
            lines += ["", f"[{name}]"]
            for id, entry in table.items():
                fields = [f"{k} = {json.dumps(v)}" for k, v in asdict(entry).items() if v]
                lines.append(f'"{id}" = {{ {", ".join(fields)} }}')
        return "\n".join(lines) + "\n"


def write_register(texts: Path, register: Register) -> None:
    write_atomically(texts / NAME, register.to_toml().encode())


def read_register(texts: Path) -> Register | None:
    """The register in this folder of texts, if there is one."""
    path = texts / NAME
    if not path.exists():
        return None
    try:
        stored = tomllib.loads(path.read_text(encoding="utf-8"))
        check_format(stored.get("format"), FORMAT)
        return Register(
            stored["version"],
            stored["content"],
            {
                id: Entry(**{**entry, "breaks": tuple(entry.get("breaks", ()))})
                for id, entry in stored["ids"].items()
            },
            stored.get("readings", {}),
            {id: Retired(**entry) for id, entry in stored["retired"].items()},
            tuple(stored["values"]),
        )
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ReleaseError(
            "register-damaged",
            "{path} is damaged ({cause}); restore it from version control",
            path=str(path),
            cause=str(error),
        ) from None
