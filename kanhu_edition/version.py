"""What a copy of the edition may honestly call itself: its version, date, commit and DOI.

The build hook imports this before anything is installed, so it needs only the standard library.
"""

import os
import re
import subprocess
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from kanhu_edition.paths import ROOT, RULES, TEXTS
from kanhu_rules import KanhuError, __version__
from kanhu_rules.digests import digest

#: Of the last release. Declared, by `make release`, so that two builds agree.
DATE = date(2026, 12, 31)
#: The file, beside ``texts/``, in which a wheel or an sdist records its commit.
STAMP = "COMMIT"
CITATION_FILE = ROOT / "CITATION.cff"
#: The line of that file on which whoever deposits the edition sets its DOI.
DOI_LINE = re.compile(r"^[ \t]*doi[ \t]*:(.*)\n?", re.MULTILINE | re.IGNORECASE)

# The signs that a citation file allows in a DOI, less the backslash.
_DOI = re.compile(r"10\.[\d.]+/[\w:/.()\[\];-]+", re.ASCII)
# A reader's own files elsewhere in the checkout do not make it another edition.
_SHIPPED = (
    "CITATION.cff",
    "conf.py",
    "kanhu_edition",
    "kanhu_rules",
    "pyproject.toml",
    "source",
    "texts",
)
# Labels, stored results, past releases and the register itself are neither text nor rules.
_NOT_TEXT = ("computed", "register.toml", "releases", "wording")


def edition_version(texts: Path = TEXTS) -> str:
    """The release, such as ``1.0.0``; with ``+`` and a digest if the text or the rules differ.

    It follows from the files alone, so a checkout and a wheel made from it agree.
    """
    content = content_digest(texts, RULES)
    with suppress(FileNotFoundError):
        if content.encode() in (texts / "register.toml").read_bytes():
            return __version__
    return f"{__version__}+{content[:8]}"


@cache
def commit() -> str | None:
    """The commit that this copy is, or None if that is unknown or the copy has been edited."""
    return find_commit(ROOT, RULES)


def doi() -> str | None:
    """The DOI that ``CITATION.cff`` gives, such as ``10.1234/abc``."""
    text = CITATION_FILE.read_text("utf-8") if CITATION_FILE.is_file() else ""
    given = {value.partition(" #")[0].strip().strip("'\"") for value in DOI_LINE.findall(text)}
    if len(given) > 1 or not all(map(_DOI.fullmatch, given)):
        raise KanhuError(
            "bad-doi",
            "{path} gives the DOI as {given}; give one DOI, from its “10.” on, without an address",
            path=str(CITATION_FILE),
            given=", ".join(map(repr, sorted(given))),
        )
    return next(iter(given), None)


def content_digest(texts: Path, rules: Path) -> str:
    """A digest that changes with any change to the text, the essays beside it or the rules."""
    files = {f"rules/{path.relative_to(rules).as_posix()}": path for path in code_files(rules)}
    for path in texts.rglob("*"):
        name = path.relative_to(texts)
        if path.suffix in (".toml", ".txt") and name.parts[0] not in _NOT_TEXT:
            files[f"texts/{name.as_posix()}"] = path
    for path in (texts.parent / "source").rglob("*.md"):
        name = path.relative_to(texts.parent)
        if name.parts[1] != "manual":
            files[name.as_posix()] = path
    parts: list[str | bytes] = []
    for key, path in sorted(files.items()):
        if not path.name.startswith("."):  # Editors and file managers leave these behind.
            parts += [key, "\0", path.read_bytes().replace(b"\r\n", b"\n"), "\0"]
    return digest(*parts)


def code_files(package: Path) -> list[Path]:
    """A package's modules, with the declarations of any games in it."""
    return sorted([*package.rglob("*.py"), *package.glob("*/games.toml")])


def find_commit(root: Path, rules: Path) -> str | None:
    """The commit that the copy in ``root`` is, or None if that is unknown or it has been edited."""
    stamp = root / STAMP
    if stamp.is_file():
        stamped, _, content = stamp.read_text("ascii", "replace").strip().partition(" ")
        return stamped if content == content_digest(root / "texts", rules) else None
    # Without this, git would answer for whatever repository encloses the folder.
    if not (root / ".git").exists():
        return None
    top, _, head = (_git(root, "rev-parse", "--show-toplevel", "HEAD") or "").rpartition("\n")
    if not top or not root.samefile(top):
        return None
    changes = _git(root, "status", "--porcelain", "--untracked-files=normal", "--", *_SHIPPED)
    return head if changes == "" else None


def stamp_for(root: Path) -> str | None:
    """What to write in the stamp of a package built from the source tree ``root``."""
    rules = root / "kanhu_rules"
    found = find_commit(root, rules)
    return found and f"{found} {content_digest(root / 'texts', rules)}\n"


def _git(root: Path, *arguments: str) -> str | None:
    # Inside a git hook, GIT_DIR and its kin point at another repository.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    try:
        done = subprocess.run(
            ["git", "--no-optional-locks", *arguments],
            cwd=root,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError):
        return None
    return os.fsdecode(done.stdout).strip()
