"""What one build reads from ``texts/``, worked out once although every page asks for it."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

from kanhu_edition.claims.audit import audited_breaks
from kanhu_edition.claims.cases import stored_cases
from kanhu_edition.claims.stored.effects import SETUPS, Effect, stored_effects
from kanhu_edition.text import Edition, load_edition
from kanhu_rules.study import Case


class Loaded:
    """The edition in one folder, with what its audit found and its stored results."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def edition(self) -> Edition:
        return load_edition(self.folder)

    @cached_property
    def breaks(self) -> Mapping[str, tuple[str, ...]]:
        return audited_breaks(self.edition)

    @cached_property
    def cases(self) -> Mapping[str, Case]:
        return stored_cases(self.folder)

    @cached_property
    def effects(self) -> Mapping[str, Mapping[str, Effect]]:
        """By game and then by option, the most telling first."""
        return {game: stored_effects(game, self.folder) for game in SETUPS}


@cache
def loaded(folder: str) -> Loaded:
    """The same object throughout a build; the extension clears it as each build starts."""
    return Loaded(Path(folder))
