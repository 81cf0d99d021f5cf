"""The Python reference lists its names one by one, and has all that the user docs import."""

import re
from importlib.util import find_spec
from pkgutil import resolve_name

import pytest

from kanhu_edition.claims.checks.verdicts import WORDS
from tests.support import ROOT, need

PAGE = (ROOT / "source/manual/api.md").read_text("utf-8")
ENTRY = re.compile(r"^\.\. (\S+):: ([\w.]+).*(?:\n +:members:(.*(?:\n +\w.*)*))?", re.MULTILINE)
IMPORT = re.compile(r"from (kanhu_[\w.]+) import (\([^)]*\)|[\w, ]+)|import (kanhu_[\w.]+)")
DOCS = [
    ROOT / "README.md",
    *(page for page in ROOT.glob("source/manual/**/*.md") if page.stem != "contributing"),
    *ROOT.glob("source/hypotheses/*.py"),
]


def listed():
    """The full name of each module and entry of the reference."""
    module = ""
    for directive, name, members in ENTRY.findall(PAGE):
        if directive in ("automodule", "py:module"):
            yield (module := name)
            yield from (f"{module}.{member}" for member in re.findall(r"\w+", members))
        elif directive != "py:currentmodule":
            yield name if "." in name else f"{module}.{name}"


def imported(text):
    """The full name of each thing imported; for a module, of what the text then takes from it."""
    for module, names, whole in IMPORT.findall(text):
        if whole:
            yield whole
        for name in re.findall(r"(?:^|[,(])\s*(\w+)", names):
            taken = re.findall(rf"(?<![\w./`-]){name}(?:\.[a-z]+)*\.[A-Z_]+\b", text)
            yield from (f"{module}.{path}" for path in taken or [name])


def test_no_module_is_listed_whole():
    entries = [entry for entry in ENTRY.findall(PAGE) if entry[0] == "automodule"]
    assert entries
    assert [name for _, name, members in entries if not members.strip()] == []


def test_every_name_that_the_docs_import_is_listed():
    names = {name for path in DOCS for name in imported(path.read_text("utf-8"))}
    assert {"kanhu_rules.replaces", "kanhu_rules.files.LARGEST_FILE"} <= names
    assert sorted(names - set(listed())) == []


@pytest.mark.parametrize("needs_extra", [False, True])
def test_every_listed_name_exists(needs_extra):
    if needs_extra:
        need(find_spec("pyspiel"), "OpenSpiel")
    names = [name for name in listed() if (".openspiel" in name) == needs_extra]
    assert names
    assert [name for name in names if resolve_name(name) is None] == []


def test_the_manual_names_every_word_of_the_checks():
    page = (ROOT / "source/manual/checks.md").read_text("utf-8")
    assert [word for word in WORDS if word.islower() and page.count(f"`{word}`") < 2] == []
