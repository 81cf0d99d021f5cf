"""Stock Sphinx builds of the book, each in a process of its own."""

import json
import os
import posixpath
import shutil
import subprocess
import sys
from calendar import timegm
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kanhu_edition.export.release import DATE
from kanhu_edition.text import Language

#: Sphinx's names for the edition's languages.
SPHINX_LANGUAGES: dict[Language, str] = {"en": "en", "zh-Hant": "zh_TW", "zh-Hans": "zh_CN"}

#: Sphinx's exit statuses when it has run to the end with warnings, and when it has not.
_WARNED, _CRASHED = 1, 2
# Collecting garbage among millions of live nodes takes a third of a build's time, to free little.
# Freezing them spares the collection that Python makes as it exits.
_SPHINX = """import gc, sys
gc.disable()
from kanhu_edition.site.sphinx_process import main
main(sys.argv[1])
gc.freeze()"""


@dataclass(frozen=True)
class SphinxBuild:
    """Of the pages that match ``pages``, or of all. A ``strict`` build fails on a warning."""

    builder: str
    root: Path
    out: Path
    doctrees: Path
    lang: Language
    settings: Mapping[str, object]
    pages: Sequence[str] = ()
    strict: bool = True

    @property
    def arguments(self) -> list[str]:
        """For ``sphinx-build``."""
        settings = {"language": SPHINX_LANGUAGES[self.lang], **self.settings}
        if self.pages:
            # A folder's index lists its pages, and may be what makes them.
            indexes = (posixpath.join(posixpath.dirname(name), "index") for name in self.pages)
            names = ("index", *self.pages, *indexes)
            settings["include_patterns"] = ",".join(f"{name}.md" for name in names)
        flags = ["--quiet", "--no-color", f"--builder={self.builder}"]
        flags += ["--fail-on-warning"] if self.strict else []
        flags += [f"--define={name}={value}" for name, value in settings.items()]
        flags += [f"--conf-dir={self.root}", f"--doctree-dir={self.doctrees}"]
        return [*flags, str(self.root / "source"), str(self.out)]


class SphinxRun(NamedTuple):
    """How a build ended. A status below zero is the signal that stopped it."""

    status: int
    output: str


def run_sphinx(*builds: SphinxBuild) -> list[SphinxRun]:
    """Run these builds of one book side by side."""
    # An interrupted run leaves pages that Sphinx's record of them does not describe.
    marks = [build.doctrees / "unfinished" for build in builds]
    are_incremental = [mark.parent.exists() and not mark.exists() for mark in marks]
    for mark in marks:
        if mark.exists():
            shutil.rmtree(mark.parent)
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.touch()
    runs = _launch(builds, is_cold=not any(are_incremental))
    for number, (mark, run) in enumerate(zip(marks, runs, strict=True)):
        if run.status in (0, _WARNED):
            mark.unlink()
        elif are_incremental[number] and run.status > 0:  # The kept state may be what is damaged.
            (runs[number],) = run_sphinx(builds[number])
    return runs


def _launch(builds: Sequence[SphinxBuild], *, is_cold: bool) -> list[SphinxRun]:
    is_whole = builds[0].strict and not builds[0].pages
    request = {
        "commands": [build.arguments for build in builds],
        "whole_book": str(builds[0].root) if is_whole else None,
        "is_cold": is_cold,
    }
    reproducible = {"PYTHONHASHSEED": "0", "SOURCE_DATE_EPOCH": str(timegm(DATE.timetuple()))}
    with TemporaryDirectory() as folder:
        Path(folder, "request.json").write_text(json.dumps(request))
        run = subprocess.run(
            # -P keeps a checkout in the current folder from shadowing an installed copy.
            [sys.executable, "-P", "-c", _SPHINX, folder],
            env={**os.environ, **reproducible, "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        if run.returncode:
            status = run.returncode if run.returncode < 0 else _CRASHED
            return [SphinxRun(status, run.stdout)] * len(builds)
        statuses = json.loads(Path(folder, "statuses.json").read_bytes())
        return [
            SphinxRun(status, run.stdout + Path(folder, f"{n}.log").read_text("utf-8", "replace"))
            for n, status in enumerate(statuses)
        ]


def messages_of(run: SphinxRun) -> Iterator[str]:
    """Sphinx's output, a warning at a time, so that the languages' repeats can be dropped."""
    if run.status < 0:
        yield f"Sphinx was stopped by signal {-run.status}"
    lines: list[str] = []
    for line in run.output.splitlines():
        if lines and any(level in line for level in ("WARNING: ", "ERROR: ")):
            yield "\n".join(lines)
            lines = []
        if line.strip():
            lines.append(line)
    if lines:
        yield "\n".join(lines)
