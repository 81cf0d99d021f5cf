import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest

from kanhu_edition.paths import RULES
from kanhu_edition.version import content_digest, find_commit
from tests.support import ROOT, need_program


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = [need_program("git"), *identity, "-c", "commit.gpgsign=false", *arguments]
    clean = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    return subprocess.check_output(command, cwd=folder, env=clean, text=True).strip()


def commit_all(folder):
    git(folder, "init", "-q")
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "First")
    return git(folder, "rev-parse", "HEAD")


def commit_of(root):
    return find_commit(root, root / "kanhu_rules")


@pytest.fixture
def tree(tmp_path):
    """The real packaging around the least that it needs."""
    root = tmp_path / "edition"
    for name in (
        ".gitignore",
        "CITATION.cff",
        "README.md",
        "conf.py",
        "hatch_build.py",
        "kanhu_edition/__init__.py",
        "kanhu_edition/paths.py",
        "kanhu_edition/version.py",
        "pyproject.toml",
        "source/index.md",
        "texts/copy-text.txt",
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, root / name)
    shutil.copytree(RULES, root / "kanhu_rules", ignore=shutil.ignore_patterns("__pycache__"))
    for licence in ROOT.glob("LICENSE*"):
        (shutil.copytree if licence.is_dir() else shutil.copy)(licence, root / licence.name)
    return root


def build(root, target):
    out = root.parent / "dist"
    command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", out]
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    return next(out.glob("*.whl" if target == "wheel" else "*.tar.gz"))


def install(wheel):
    site = wheel.parent / "site"
    zipfile.ZipFile(wheel).extractall(site)
    return site / "kanhu_edition/bundled", site / "kanhu_rules"


def test_a_clean_checkout_knows_its_commit_whatever_the_reader_keeps_beside_it(tree):
    commit = commit_all(tree)
    (tree / "my-reading.toml").write_text("")
    assert commit_of(tree) == commit


@pytest.mark.parametrize("name", ["texts/copy-text.txt", "texts/new.toml", "kanhu_rules/new.py"])
def test_an_edited_checkout_claims_no_commit(tree, name):
    commit_all(tree)
    (tree / name).write_text("changed")
    assert commit_of(tree) is None


@pytest.mark.parametrize("empty_git_folder", [False, True])
def test_an_enclosing_repository_is_not_asked(tree, empty_git_folder):
    commit_all(tree.parent)
    if empty_git_folder:
        (tree / ".git").mkdir()
    assert commit_of(tree) is None


def test_a_git_hook_of_another_repository_does_not_mislead(tree, tmp_path, monkeypatch):
    commit = commit_all(tree)
    other = tmp_path / "other"
    other.mkdir()
    (other / "file").write_text("")
    commit_all(other)
    monkeypatch.setenv("GIT_DIR", str(other / ".git"))
    assert commit_of(tree) == commit


def test_without_git_the_commit_is_unknown(tree, monkeypatch):
    commit_all(tree)
    monkeypatch.setenv("PATH", "")
    assert commit_of(tree) is None


def test_a_wheel_carries_the_commit_until_its_text_is_edited(tree):
    commit = commit_all(tree)
    root, rules = install(build(tree, "wheel"))
    assert find_commit(root, rules) == commit
    assert git(tree, "status", "--porcelain") == ""
    (root / "texts/copy-text.txt").write_text("changed")
    assert find_commit(root, rules) is None


def test_the_stamp_is_made_before_any_dependency_is_installed(tree):
    subprocess.run(
        [sys.executable, "-ES", "-c", "import kanhu_edition.version"], cwd=tree, check=True
    )


@pytest.mark.slow
def test_the_commit_passes_through_an_sdist(tree):
    commit = commit_all(tree)
    with tarfile.open(build(tree, "sdist")) as archive:
        archive.extractall(tree.parent / "unpacked", filter="data")
    [unpacked] = (tree.parent / "unpacked").iterdir()
    assert find_commit(*install(build(unpacked, "wheel"))) == commit


def test_a_wheel_from_an_edited_checkout_claims_no_commit(tree):
    commit_all(tree)
    (tree / "source/index.md").write_text("changed")
    assert find_commit(*install(build(tree, "wheel"))) is None


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("texts/copy-text.txt", True),
        ("texts/claims/new.toml", True),
        ("kanhu_rules/douhu/new.py", True),
        ("source/introduction.md", True),
        ("source/manual/citing.md", False),
        ("texts/wording/site.toml", False),
        ("texts/register.toml", False),
        ("texts/claims/.new.toml", False),
    ],
)
def test_the_digest_covers_text_essays_and_rules_alone(tree, name, counts):
    before = content_digest(tree / "texts", tree / "kanhu_rules")
    (tree / name).parent.mkdir(exist_ok=True)
    (tree / name).write_text("changed")
    assert (content_digest(tree / "texts", tree / "kanhu_rules") != before) == counts
