"""Serve the site while it is edited: an open page is built again as soon as a file is saved.

Only the page that is asked for is read and written. Sphinx keeps the others marked as outdated,
so each is built when it is next opened.
"""

import gc
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from html import escape
from http import HTTPStatus
from http.server import ThreadingHTTPServer
from importlib import import_module
from io import BytesIO, StringIO
from multiprocessing import get_context
from pathlib import Path
from threading import Lock
from typing import Any, BinaryIO
from urllib.parse import unquote, urlsplit

from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from kanhu_edition.site.build import BuildError, Job, workspace
from kanhu_edition.site.serve import SiteHandler, listen
from kanhu_edition.site.sphinx_run import SPHINX_LANGUAGES
from kanhu_edition.text import LANGUAGES, Language

_STAMP_ADDRESS = "/.stamp"
_RELOADER = """<script>
setInterval(async () => {{
  const stamp = await fetch("{address}").then((reply) => reply.text(), () => "{stamp}");
  if (stamp !== "{stamp}" && !window.kanhuReloading) {{
    window.kanhuReloading = true;
    location.reload();
  }}
}}, 250);
</script></body>"""
_PROBLEMS = """<pre role="alert" style="position: fixed; inset: auto 0 0; z-index: 99; margin: 0;
max-height: 40vh; padding: 1em; overflow: auto; white-space: pre-wrap; background: #fee;
color: #600">{}</pre>"""


class _Site:
    """The staged site, and the state of the sources from which each page was last built."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._built: dict[tuple[Language, str], tuple[str, str]] = {}
        self._lock = Lock()
        self._first = self.stamp()
        self.builder = _warm_process()

    def stamp(self) -> str:
        files = (p for name in ("source", "texts") for p in (self.job.root / name).rglob("*"))
        return str(hash(tuple((path, _changed_at(path)) for path in files)))

    def refresh(self, lang: Language, name: str) -> tuple[str, str]:
        """Bring one page up to date. Gives the stamp of its sources, and their problems."""
        with self._lock:
            stamp = self.stamp()
            if self._built.setdefault((lang, name), (self._first, ""))[0] != stamp:
                problems = self.builder.submit(_build_page, self.job, lang, name).result()
                print(problems, end="", file=sys.stderr)
                self.builder.shutdown(wait=False)
                self.builder = _warm_process()
                self._built[lang, name] = stamp, problems
            return self._built[lang, name]


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:  # An editor saves by replacing the file.
        return 0


def _warm_process() -> ProcessPoolExecutor:
    """A new process for each build, so that none sees stale state; it imports while it waits."""
    process = ProcessPoolExecutor(1, get_context("spawn"))
    process.submit(_warm_up)
    return process


def _warm_up() -> None:
    gc.disable()
    nocolor()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends this.
    import_module("kanhu_edition.explorer.panels")  # And with it all that a build imports.


def _build_page(job: Job, lang: Language, name: str) -> str:
    def read_only_this(app: Sphinx, env: object, names: list[str]) -> None:
        names[:] = [each for each in names if each == name or each not in app.env.all_docs]

    settings: dict[str, Any] = {key: str(value) for key, value in job.settings(lang).items()}
    settings |= {"language": SPHINX_LANGUAGES[lang], "kanhu_whole_book": False}
    settings |= {"kanhu_cite_pages": name, "kanhu_downloads": False}
    folders = job.root / "source", job.root, job.staged / lang, job.doctrees(lang)
    problems = StringIO()
    with patch_docutils(job.root), docutils_namespace():
        try:
            app = Sphinx(*folders, "html", settings, status=None, warning=problems)
            app.connect("env-before-read-docs", read_only_this)
            app.builder.build([name] if name in app.env.found_docs else [], method="specific")
        except SphinxError as error:
            print(getattr(error, "orig_exc", None) or error, file=problems)
    return problems.getvalue()


class _Handler(SiteHandler):
    def __init__(self, *arguments: Any, site: _Site) -> None:
        self._site = site
        super().__init__(*arguments, directory=str(site.job.staged))

    def send_head(self) -> BytesIO | BinaryIO | None:
        path = unquote(urlsplit(self.path).path)
        if path == _STAMP_ADDRESS:
            return self._reply(self._site.stamp())
        _, top, name = (*path.split("/", 2), "", "")[:3]
        lang = next((lang for lang in LANGUAGES if lang == top), None)
        if not lang or not name.endswith(".html") or ".." in name or not name.isprintable():
            return super().send_head()
        stamp, problems = self._site.refresh(lang, name.removesuffix(".html"))
        page = self._site.job.staged / lang / name
        if not page.is_file():
            return super().send_head()
        ending = _PROBLEMS.format(escape(problems)) if problems else ""
        ending += _RELOADER.format(address=_STAMP_ADDRESS, stamp=stamp)
        return self._reply(page.read_text("utf-8").replace("</body>", ending))

    def _reply(self, text: str) -> BytesIO:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", self.extensions_map[".html"])
        self.end_headers()
        return BytesIO(text.encode())


@contextmanager
def watching_server(root: Path, port: int) -> Iterator[ThreadingHTTPServer]:
    """Build the site in the cache, and give a server that keeps it up to date."""
    with workspace(root, root / "watched") as folder:
        site = _Site(Job(root, folder))
        try:
            with listen(partial(_Handler, site=site), port) as server:
                made, messages = site.job.stage()
                if not made:
                    problems = "\n".join(messages)
                    raise BuildError(
                        "watch-failed", "mend these first:\n{problems}", problems=problems
                    )
                yield server
        finally:
            site.builder.shutdown(cancel_futures=True)
