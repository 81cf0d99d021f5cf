"""A release, made as a maintainer makes it, in a copy of the project."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from kanhu_edition.release.register import read_register
from tests.support import ROOT

pytestmark = pytest.mark.slow

JOBS, RESULTS = "kanhu_edition/claims/stored/remake.py", "texts/computed/effects-chesan.json"
NEW_CLAIM = """
[[claim]]
id = "a-new-claim"
passages = ["chesan.2"]
confidence = "high"
statement = { en = "New.", zh = "新。" }
argument = { en = "New.", zh = "新。" }
example = '''
>>> from kanhu_rules import Reading
>>> reading = Reading.named("edition")
>>> reading["bonus"] in ("plus-one", "double")
True
'''
"""


class Project:
    def __init__(self, root, source=ROOT):
        self.root = root
        for name in ("kanhu_edition", "kanhu_rules", "source", "texts"):
            shutil.copytree(source / name, root / name)
        shutil.copy(source / "CITATION.cff", root)

    def run(self, module, *arguments):
        return subprocess.run(
            [sys.executable, "-m", f"kanhu_edition.{module}", *arguments],
            cwd=self.root,
            env={**os.environ, "PYTHONPATH": str(self.root)},
            capture_output=True,
            text=True,
            check=False,
        )

    def edit(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        (self.root / name).write_text(text.replace(old, new, 1), "utf-8")

    def files(self):
        paths = (path for path in self.root.rglob("*.*") if path.suffix != ".pyc")
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A project released with one new claim, and the files that the release changed."""
    project = Project(tmp_path_factory.mktemp("release"))
    (project.root / "texts/claims/chesan-new.toml").write_text(NEW_CLAIM, "utf-8")
    # All the jobs would take half an hour, so the copy keeps the quickest.
    project.edit(
        JOBS, "\n\n_SECONDS", '\nJOBS = {"effects-chesan": JOBS["effects-chesan"]}\n_SECONDS'
    )
    project.edit(RESULTS, '"cups=by-stake": [', '"cups=by-stake": [1')
    project.edit("CITATION.cff", "  year:", "  doi: 10.5555/last.release\n  year:")
    before = project.files()
    done = project.run("release.making", "90.10.0", "--date", "2099-03-01")
    assert done.returncode == 0, done.stderr
    return project, {name for name, data in project.files().items() if before.get(name) != data}


@pytest.fixture
def project(release, tmp_path):
    return Project(tmp_path, release[0].root)


def test_a_release_sets_version_date_citation_file_and_register(release):
    project, changed = release
    assert changed == {
        "CITATION.cff",
        "kanhu_edition/version.py",
        "kanhu_rules/__init__.py",
        "texts/register.toml",
        "texts/releases/90.10.0.json",
        RESULTS,
    }
    assert project.files()[RESULTS] == (ROOT / RESULTS).read_bytes()
    cff = yaml.safe_load((project.root / "CITATION.cff").read_text("utf-8"))
    book = cff["preferred-citation"]
    assert (cff["version"], cff["date-released"]) == ("90.10.0", "2099-03-01")
    assert (cff["cff-version"], book["version"], book["year"]) == ("1.2.0", "90.10.0", 2099)
    assert "doi" not in book
    assert "a-new-claim" in read_register(project.root / "texts").ids
    assert "Version 90.10.0, reading e2. 2099." in project.run("cli", "cite").stdout


def test_a_release_keeps_its_entries_and_has_no_changes_against_itself(release):
    def changes(*arguments):
        return json.loads(release[0].run("cli", "changes", *arguments, "--json").stdout)["result"]

    assert changes("90.10.0") == []
    assert changes("1.1.0", "a-new-claim") == [
        {"id": "a-new-claim", "change": "added", "fields": []}
    ]


def test_an_edit_of_text_or_rules_is_cited_as_unreleased_until_it_is_undone(project):
    def version():
        return re.search(r"Version (.*?), reading", project.run("cli", "cite").stdout)[1]

    seen = set()
    for name, old in [("texts/passages/douhu.toml", "\n\n"), ("kanhu_rules/steps.py", "\n\n")]:
        project.edit(name, old, "\n# A comment.\n")
        seen.add(version())
        project.edit(name, "\n# A comment.\n", old)
    assert len(seen) == 2
    assert all(re.fullmatch(r"90\.10\.0\+[0-9a-f]{8} \(unreleased\)", text) for text in seen)
    assert version() == "90.10.0"


def test_a_reworded_id_stops_a_release_and_vouching_for_it_is_no_release(project):
    project.edit("texts/claims/chesan-new.toml", 'statement = { en = "New', 'statement = { en = "N')
    before = project.files()
    refused = project.run("release.making", "91.0.0", "--date", "2099-03-01")
    assert (refused.returncode, project.files()) == (2, before)
    assert "--same a-new-claim" in refused.stderr
    assert project.run("release.checking", "--same", "a-new-claim").returncode == 0
    assert "(unreleased)" in project.run("cli", "cite").stdout


@pytest.mark.parametrize(
    ("version", "day", "complaint"),
    [
        ("90.10.0", "2099-03-01", "later than 90.10.0"),
        ("90.9.9", "2099-03-01", "later than 90.10.0"),
        ("91.0", "2099-03-01", "three numbers"),
        ("", "2099-03-01", "VERSION="),
        ("91.0.0", "2099-02-28", "before that of the last release"),
    ],
)
def test_a_release_must_follow_the_last(release, version, day, complaint):
    project, _ = release
    before = project.files()
    refused = project.run("release.making", version, "--date", day)
    assert (refused.returncode, project.files()) == (2, before)
    assert complaint in refused.stderr
