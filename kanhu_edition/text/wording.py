"""Every label and sentence that code shows, from ``texts/wording/``."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from kanhu_edition.paths import TEXTS
from kanhu_edition.text.data_files import TomlTable, cache_by_folder
from kanhu_edition.text.model import Language
from kanhu_edition.text.prose import simplify_prose
from kanhu_edition.text.scripts import to_simplified
from kanhu_rules import kunshan
from kanhu_rules.mappings import FrozenDict


def _leaves(table: TomlTable, prefix: str = "") -> Iterator[tuple[str, TomlTable]]:
    for key in table.values:
        inner = table.table(key)
        if any(isinstance(value, str) for value in inner.values.values()):
            yield prefix + key, inner
        else:
            yield from _leaves(inner, f"{prefix}{key}.")


@cache_by_folder
def _templates(folder: Path) -> dict[str, dict[str, str]]:
    entries: dict[str, TomlTable] = {}
    for path in sorted(folder.glob("*.toml")):
        for key, entry in _leaves(TomlTable.read(path)):
            if key in entries:
                raise entry.fault(f"{key} is already worded at {entries[key].origin()}")
            # An error's English stands in the code that raises it.
            languages = ("zh",) if key.startswith("error.") else ("en", "zh")
            entry.allow(*languages)
            for language in languages:
                entry.text(language, may_be_empty=True)
            entries[key] = entry
    return {key: entry.values for key, entry in entries.items()}


@cache_by_folder
def wording(lang: Language, root: Path = TEXTS) -> Mapping[str, str]:
    """The ``str.format`` templates of one language, by dotted key.

    The installed wording fills in what ``root`` lacks, since later code may ask for more.
    """
    column = "en" if lang == "en" else "zh"
    rows = _templates(TEXTS / "wording") | _templates(root / "wording")
    words = {key: row[column] for key, row in rows.items() if column in row}
    if lang == "zh-Hans":
        words = {key: simplify_prose(template, root) for key, template in words.items()}
    for card in kunshan.PACK if lang != "en" else ():
        name = to_simplified(card.name, root) if lang == "zh-Hans" else str(card.name)
        words[f"card.{card.face.code}"] = name
    return FrozenDict(words)
