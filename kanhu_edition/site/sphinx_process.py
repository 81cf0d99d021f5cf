"""The process that runs Sphinx: it prepares what the builds share, and forks for each."""

import gc
import json
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import get_context, parent_process
from pathlib import Path
from threading import Thread
from typing import Any

from sphinx.cmd.build import main as sphinx_build

from kanhu_edition.site import preparation

# Windows cannot fork, and the libraries of macOS do not allow for it.
_START_METHOD = "spawn" if sys.platform in ("win32", "darwin") else "fork"


def main(folder: str) -> None:
    """Run the commands of ``request.json``, leaving each one's log and all their statuses."""
    request = json.loads(Path(folder, "request.json").read_bytes())
    commands, book = request["commands"], request["whole_book"]
    context: Any = get_context(_START_METHOD)
    helper = context.Process(target=_prepare, args=(preparation.fill_cache, book))
    helper.start()
    if _START_METHOD == "fork" and len(commands) > 1:
        preparation.import_extensions()
        _prepare(preparation.fill_memory, book)
        if request["is_cold"]:
            _prepare(preparation.analyse_code, book)
    builds = [
        context.Process(target=_build, args=(arguments, number, folder))
        for number, arguments in enumerate(commands)
    ]
    for build in builds:
        build.start()
    for process in (*builds, helper):
        process.join()
    Path(folder, "statuses.json").write_text(json.dumps([build.exitcode for build in builds]))


def _prepare(step: Callable[[Path], None], book: str | None) -> None:
    # A book without the Python reference is a small one, which would use little of the work.
    if book and Path(book, preparation.REFERENCE).is_file():
        with suppress(Exception):  # Sphinx will meet the same fault, and say where it is.
            step(Path(book))


def _build(arguments: list[str], number: int, folder: str) -> None:
    with Path(folder, f"{number}.log").open("wb") as log:
        os.dup2(log.fileno(), sys.stdout.fileno())
        os.dup2(log.fileno(), sys.stderr.fileno())
    Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()  # Again, for a process that was not forked.
    logging.disable(logging.DEBUG)  # Sphinx makes a record of every event, even when quiet.
    if number and hasattr(os, "nice"):
        os.nice(1)  # The first also runs the checks, and would otherwise finish last and alone.
    sys.exit(sphinx_build(arguments))


def _end_with_parent() -> None:
    """If that is killed the workspace is unlocked, and nothing may go on writing there."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
