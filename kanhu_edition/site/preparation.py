"""Work that every language of a build would repeat, done once ahead of them.

It only fills caches, so a build writes the same bytes without it.
"""

import re
from collections.abc import Iterator
from importlib import import_module
from inspect import isclass, isfunction
from pathlib import Path

from sphinx.application import builtin_extensions
from sphinx.pycode import ModuleAnalyzer

from kanhu_edition.claims.audit import audited_breaks
from kanhu_edition.export.exhibits import EXHIBITS, make_exhibit, svg_inline
from kanhu_edition.sphinxext.cases import worked_case
from kanhu_edition.sphinxext.example_cards import example_cards
from kanhu_edition.sphinxext.loaded import Loaded
from kanhu_edition.text import load_edition
from kanhu_edition.text.searching.index import build_index
from kanhu_edition.theme.translator import highlighted
from kanhu_rules import CLAUSES

#: The Python reference, from the project's root.
REFERENCE = "source/manual/api.md"

_EXTENSIONS = (
    *builtin_extensions,
    "myst_parser.parsers.sphinx_",
    "myst_parser.sphinx_ext.main",
    "sphinx.ext.autodoc",
    "kanhu_edition.sphinxext.book",
    "kanhu_edition.theme",
    "kanhu_edition.explorer.panels",
)
_AUTOMODULE = re.compile(r"^\.\. automodule:: (\S+)", re.MULTILINE)


def import_extensions() -> None:
    for name in _EXTENSIONS:
        import_module(name)


def fill_memory(root: Path) -> None:
    """What writing the pages needs. The languages inherit it when they are forked."""
    edition = load_edition(root / "texts")
    for claim in edition.claims.values():
        example_cards(claim.example)
        highlighted(claim.example.strip("\n"))
    for name in EXHIBITS:
        make_exhibit(name, edition, "en")
    build_index(edition, "zh-Hant").to_json(str)  # It parses all the prose, English too.


def analyse_code(root: Path) -> None:
    """What reading the pages that show code needs. Only a build from cold is sure to do that."""
    for clause in CLAUSES.values():
        _ = clause.source
    for module in _documented_modules((root / REFERENCE).read_text("utf-8")):
        ModuleAnalyzer.for_module(module).analyze()


def _documented_modules(page: str) -> Iterator[str]:
    """Those that autodoc will tokenise: where each name, and each base of a class, is defined."""
    for package in map(import_module, _AUTOMODULE.findall(page)):
        yield package.__name__
        for member in (getattr(package, name) for name in getattr(package, "__all__", ())):
            if isfunction(member):
                yield member.__module__
            elif isclass(member):
                yield from {base.__module__ for base in member.__mro__} - {"builtins"}


def fill_cache(root: Path) -> None:
    """What the languages would all stand waiting for, in the order in which they need it."""
    texts = Loaded(root / "texts")
    audited_breaks(texts.edition)
    for id in texts.cases:
        worked_case(texts, id)
    for name in EXHIBITS:
        if plot := make_exhibit(name, texts.edition, "en").plot:
            svg_inline(plot, name)
