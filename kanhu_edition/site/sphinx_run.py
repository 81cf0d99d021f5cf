"""Stock Sphinx builds of the book, each in a process of its own."""

import os
import posixpath
import re
import shutil
import subprocess
import sys
from calendar import timegm
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from kanhu_edition.text import Language
from kanhu_edition.version import DATE

#: Sphinx's names for the edition's languages.
SPHINX_LANGUAGES: dict[Language, str] = {"en": "en", "zh-Hant": "zh_TW", "zh-Hans": "zh_CN"}

#: Sphinx's exit status when it has run to the end with warnings.
_WARNED = 1
# Collecting garbage among millions of live nodes takes a third of a build's time, to free little.
_SPHINX = "import gc, runpy; gc.disable(); runpy.run_module('sphinx')"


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
            # A folder's index lists its pages.
            indexes = (posixpath.join(posixpath.dirname(name), "index") for name in self.pages)
            names = ("index", *self.pages, *indexes)
            settings["include_patterns"] = ",".join(f"{name}.*" for name in names)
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
    runs = _launch(builds)
    for number, (mark, run) in enumerate(zip(marks, runs, strict=True)):
        if run.status in (0, _WARNED):
            mark.unlink()
        elif are_incremental[number] and run.status > 0:  # The kept state may be what is damaged.
            (runs[number],) = run_sphinx(builds[number])
    return runs


def _launch(builds: Sequence[SphinxBuild]) -> list[SphinxRun]:
    reproducible = {"PYTHONHASHSEED": "0", "SOURCE_DATE_EPOCH": str(timegm(DATE.timetuple()))}
    with ExitStack() as stack:
        started = []
        for build in builds:
            log = stack.enter_context(TemporaryFile("w+", encoding="utf-8", errors="replace"))
            process = subprocess.Popen(
                # -P keeps a checkout in the current folder from shadowing an installed copy.
                [sys.executable, "-P", "-c", _SPHINX, *build.arguments],
                env={**os.environ, **reproducible, "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8"},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
            stack.callback(process.wait)
            stack.callback(process.kill)  # None may go on writing if this one is stopped.
            started.append((process, log))
        for process, log in started:
            process.wait()
            log.seek(0)
        return [SphinxRun(process.returncode, log.read()) for process, log in started]


def messages_of(run: SphinxRun) -> Iterator[str]:
    """Sphinx's output, a warning at a time, so that the languages' repeats can be dropped."""
    if run.status < 0:
        yield f"Sphinx was stopped by signal {-run.status}"
    output = "\n".join(line for line in run.output.splitlines() if line.strip())
    yield from filter(None, re.split(r"\n(?=.*(?:WARNING|ERROR): )", output))
