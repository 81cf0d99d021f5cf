"""The extension's Sphinx settings, and the edition that they name."""

import os
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from kanhu_edition.claims.audit import breaking_options, untested_options
from kanhu_edition.claims.cases import stored_cases
from kanhu_edition.claims.stored.effects import SETUPS, stored_effects
from kanhu_edition.claims.stored.verdicts import edition_verdicts, rival_verdicts
from kanhu_edition.export.citation import base_url
from kanhu_edition.paths import RULES, TEXTS
from kanhu_edition.release.history import History
from kanhu_edition.text import Edition, Language, load_edition
from kanhu_edition.version import code_files, doi
from kanhu_rules.digests import digest
from kanhu_rules.study import Case
from kanhu_rules.study.simulating.controls import Sums

#: The Sphinx tag of a build that makes the edition's own site, with its controls and scripts.
SITE = "kanhu_site"
#: The builders whose pages are read in a browser. In the edition's own book, they make the site.
WEB_BUILDERS = ("html", "dirhtml")

# Pages name the files of these folders that they read; see Page.reads.
_TRACKED_BY_PAGE = ("passages", "claims", "cruxes")
_TRADITIONAL = ("hant", "tw", "hk", "mo")


class EditionCache:
    """The edition in one folder, with its audit and stored results, read once for all pages."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        #: Gives a claim's verdict under the edition's own reading.
        self.verdict = edition_verdicts()

    @cached_property
    def edition(self) -> Edition:
        return load_edition(self.folder)

    @cached_property
    def history(self) -> History:
        return History(self.edition)

    @cached_property
    def rival_verdicts(self) -> Mapping[str, Mapping[str, str]]:
        return rival_verdicts(self.edition, self.edition.claims.values())

    @cached_property
    def breaks(self) -> Mapping[str, tuple[str, ...]]:
        return breaking_options(self.rival_verdicts)

    @cached_property
    def untested(self) -> Mapping[str, tuple[str, ...]]:
        return {id: untested_options(under) for id, under in self.rival_verdicts.items()}

    @cached_property
    def cases(self) -> Mapping[str, Case]:
        return stored_cases(self.folder)

    @cached_property
    def effects(self) -> Mapping[str, Mapping[str, Sums]]:
        """By game and then by option, the most telling first."""
        return {s.game: stored_effects(s.game, self.folder) for s in SETUPS.values()}


@cache
def edition_cache(folder: str) -> EditionCache:
    """The same object throughout a build; the extension clears it as each build starts."""
    return EditionCache(Path(folder))


def language_of(config: Config) -> Language:
    """The edition's language that is nearest to the project's."""
    language, *variants = config.language.lower().replace("-", "_").split("_")
    if language != "zh":
        return "en"
    return "zh-Hant" if variants and variants[0] in _TRADITIONAL else "zh-Hans"


def setup(app: Sphinx) -> None:
    edition_cache.cache_clear()
    app.add_config_value("kanhu_texts", "", "env", str, "The folder of the edition's texts.")
    app.add_config_value("kanhu_draft", False, "env", bool, "Pass over what is not yet written.")
    app.add_config_value("kanhu_languages", [], "html", list, "The languages built side by side.")
    app.add_config_value("kanhu_digest", "", "env", str, "Set by the extension.")
    app.connect("config-inited", _settle, priority=600)


def _settle(app: Sphinx, config: Config) -> None:
    config.kanhu_texts = str(Path(app.confdir, config.kanhu_texts or TEXTS))
    config.kanhu_digest = _inputs_digest(Path(config.kanhu_texts))


def _inputs_digest(texts: Path) -> str:
    """What every page depends on, with the names of all files, since one may have been added."""
    packages = (Path(__file__).parents[1], RULES)
    code = [path for package in packages for path in code_files(package)]
    parts = [f"{base_url()} {doi()}".encode()]
    for path in sorted([*code, *texts.rglob("[!.]*[!~]")]):
        parts.append(os.fsencode(path) + b"\0")
        if path.is_file() and not (path.suffix == ".toml" and path.parent.name in _TRACKED_BY_PAGE):
            parts.append(path.read_bytes())
    return digest(*parts)
