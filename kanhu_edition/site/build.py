"""Build the site: Sphinx once for each language, staged in the cache, then published."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from filelock import FileLock, Timeout

from kanhu_edition.cache import cache_dir, cache_key
from kanhu_edition.export.citation import base_url
from kanhu_edition.paths import ROOT
from kanhu_edition.site.publish import check_folder, made_before, publish
from kanhu_edition.site.sphinx_run import SphinxBuild, messages_of, run_sphinx
from kanhu_edition.text import LANGUAGES, Language, check_edition, load_edition
from kanhu_edition.version import doi
from kanhu_rules import KanhuError

#: How many output folders keep their incremental state in the cache.
_KEPT_WORKSPACES = 12


class BuildError(KanhuError):
    """The site was not built, and the output folder is as it was."""


@dataclass(frozen=True)
class BuildResult:
    """What a build made."""

    out: Path
    languages: tuple[Language, ...]
    files: int
    warnings: tuple[str, ...]
    """Empty, except for a draft."""


@dataclass(frozen=True)
class Job:
    """A build of some languages, in a folder that keeps Sphinx's state from one to the next."""

    root: Path
    workspace: Path
    languages: tuple[Language, ...] = LANGUAGES
    #: Those that the site will have, with any that an earlier build has left in it.
    offered: tuple[Language, ...] = LANGUAGES
    draft: bool = False
    pages: tuple[str, ...] = ()

    @property
    def staged(self) -> Path:
        return self.workspace / "site"

    def doctrees(self, lang: Language) -> Path:
        return self.workspace / "doctrees" / lang

    def settings(self, lang: Language) -> dict[str, object]:
        return {
            "kanhu_languages": ",".join(self.offered),
            "kanhu_draft": int(self.draft),
            "kanhu_runs_checks": int(lang == self.languages[0]),
        }

    def stage(self) -> tuple[bool, tuple[str, ...]]:
        """Run Sphinx for each language. Gives whether the site was made, and the warnings."""
        if self.staged.exists():
            shutil.rmtree(self.staged)
        # Every page needs these, so a bad one is refused here, once.
        base_url()
        doi()
        edition = load_edition(self.root / "texts")
        if not self.draft:
            check_edition(edition)  # Before Sphinx, whose warnings would bury the cause.
        runs = run_sphinx(*map(self._build, self.languages))
        if made := not any(run.status for run in runs):
            # Imported here, and so never by a command that builds nothing.
            from kanhu_edition.site.landing import add_landing

            add_landing(self.staged, edition, self.languages, self.offered)
        return made, tuple(dict.fromkeys(text for run in runs for text in messages_of(run)))

    def _build(self, lang: Language) -> SphinxBuild:
        folders = self.staged / lang, self.doctrees(lang)
        settings = self.settings(lang)
        return SphinxBuild(
            "html", self.root, *folders, lang, settings, self.pages, strict=not self.draft
        )


def build_site(
    out: str | PathLike[str],
    languages: Sequence[Language] = LANGUAGES,
    *,
    draft: bool = False,
    pages: Sequence[str] = (),
    root: Path = ROOT,
) -> BuildResult:
    """Build the site in ``out``, running every example that it shows.

    Any warning fails the build, and then ``out`` is left as it was. Files in ``out`` that an
    earlier build did not make are never changed, and nor are its other languages and pages.

    A ``draft`` goes on after warnings, passes over links to what is not yet written and leaves
    out the audit; ``pages`` limits it to page names that match these patterns. ``root`` is the
    folder that holds ``conf.py``, ``source/`` and ``texts/``.
    """
    target, root = Path(os.path.realpath(out)), root.resolve()
    _check_request(target, languages, draft, pages, root)
    chosen = tuple(lang for lang in LANGUAGES if lang in languages)
    with workspace(root, target) as folder:
        there = {name.partition("/")[0] for name in made_before(target)}
        offered = tuple(lang for lang in LANGUAGES if lang in {*chosen, *there})
        job = Job(root, folder, chosen, offered, draft, tuple(pages))
        made, messages = job.stage()
        if not made:
            raise BuildError(
                "build-failed",
                "the site was not built, and {out} is unchanged:\n{problems}",
                out=str(out),
                problems="\n".join(messages),
            )

        def keeps(name: str) -> bool:
            return bool(pages) or (offered != chosen and name.partition("/")[0] not in chosen)

        return BuildResult(target, chosen, publish(job.staged, target, keeps), messages)


def _check_request(
    out: Path, languages: Sequence[str], draft: bool, pages: Sequence[str], root: Path
) -> None:
    if not languages or not set(languages) <= set(LANGUAGES):
        raise BuildError(
            "build-languages",
            "cannot build {given}; give a list of languages from {known}",
            given=repr(languages),
            known=", ".join(LANGUAGES),
        )
    if pages and not draft:
        raise BuildError("build-pages", "only a draft can leave out pages; add --draft")
    if any(out.is_relative_to(root / name) for name in ("source", "texts")):
        raise BuildError(
            "build-into-source",
            "{out} is among the edition's own sources; build into another folder",
            out=str(out),
        )
    check_folder(out)


@contextmanager
def workspace(root: Path, out: Path) -> Iterator[Path]:
    """This output's folder in the cache, held against other builds."""
    builds = cache_dir("site")
    name = cache_key((str(root), str(out)))
    with FileLock(builds / f"{name}.lock"):
        folder = builds / name
        folder.mkdir(exist_ok=True)
        os.utime(folder)
        _prune(builds)
        yield folder


def _prune(builds: Path) -> None:
    # Another build may be pruning too, so a folder can vanish at any point.
    with suppress(FileNotFoundError):
        folders = [path for path in builds.iterdir() if path.is_dir()]
        folders.sort(key=lambda path: path.stat().st_mtime)
        for folder in folders[:-_KEPT_WORKSPACES]:
            with suppress(Timeout), FileLock(folder.with_suffix(".lock"), timeout=0):
                shutil.rmtree(folder)
