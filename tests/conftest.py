"""Fixtures for every layer: the built site, and miniature books."""

import doctest
import io
import os
import re
import shutil
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest
from filelock import FileLock

from tests.support import ROOT


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "site" in item.fixturenames or item.path.is_relative_to(ROOT / "tests/browser"):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole site, built once for all workers; or the one that KANHU_SITE names."""
    if given := os.environ.get("KANHU_SITE"):
        return Path(given).resolve()
    from kanhu_edition.site import build_site

    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent
    with FileLock(shared / "site.lock"):
        if not (shared / "site" / "index.html").exists():
            build_site(shared / "site")
    return shared / "site"


@pytest.fixture(scope="session")
def site_url(site):
    """The site's address on loopback, ending in a slash."""
    from kanhu_edition.site import site_server

    with site_server(site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(autouse=True)
def plain_doctest():
    """Sphinx's doctest builder leaves its own ``compile`` in that module, for the whole process."""
    yield
    vars(doctest).pop("compile", None)


@dataclass
class Miniature:
    """What the build of a miniature book gave. Warnings name files from the book's top."""

    out: Path
    warnings: str

    def warnings_on(self, name):
        """Those that begin with this page's file."""
        each = re.split(r"^(?=source/\S+:\d+: )", self.warnings, flags=re.MULTILINE)
        return "".join(warning for warning in each if warning.startswith(f"source/{name}.md:"))

    def html(self, name="index"):
        return (self.out / f"{name}.html").read_text(encoding="utf-8")


@pytest.fixture
def own_texts(tmp_path):
    """A copy of texts/, which `miniature` then reads and a test may spoil."""
    return Path(shutil.copytree(ROOT / "texts", tmp_path / "texts"))


@pytest.fixture
def miniature(tmp_path):
    """Build a few pages with the real conf.py, in this process. A second call is incremental."""
    return _miniature_in(tmp_path)


@pytest.fixture(scope="module")
def shared_miniature(tmp_path_factory):
    """The same in one folder for a whole module, whose tests then share a build."""
    return _miniature_in(tmp_path_factory.mktemp("miniature"))


def _miniature_in(tmp_path):
    from sphinx.application import Sphinx
    from sphinx.util.console import strip_escape_sequences
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    from kanhu_edition.site.sphinx_run import SPHINX_LANGUAGES

    def build(pages, lang="en", parallel=0, builder="html", **settings):
        source, out, texts = tmp_path / "source", tmp_path / builder / lang, tmp_path / "texts"
        for name, content in pages.items():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_text(content, encoding="utf-8")
        overrides = {
            "language": SPHINX_LANGUAGES[lang],
            "kanhu_whole_book": False,
            # The citation pages and downloads would take most of a miniature's time.
            "kanhu_cite_pages": "",
            "kanhu_downloads": False,
            "kanhu_texts": str(texts if texts.exists() else ROOT / "texts"),
            "suppress_warnings": ["toc.not_included", "epub.unknown_project_files"],
            **settings,
        }
        warnings = io.StringIO()
        doctrees = tmp_path / "doctrees" / lang
        with patch_docutils(ROOT), docutils_namespace():
            folders = (source, ROOT, out, doctrees)
            Sphinx(*folders, builder, overrides, None, warnings, parallel=parallel).build()
        plain = strip_escape_sequences(warnings.getvalue())
        return Miniature(out, plain.replace(f"{tmp_path}{os.sep}", ""))

    return build
