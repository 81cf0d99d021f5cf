"""Several Sphinx builds side by side."""

import re
import signal

import pytest
from filelock import FileLock

from kanhu_edition.site import BuildError, build_site
from kanhu_edition.site.sphinx_run import SphinxBuild, run_sphinx
from tests.support import small_book

pytestmark = pytest.mark.slow

IN_SIMPLIFIED = """
import logging, os, signal, time
def setup(app):
    app.connect("builder-inited", lambda app: ({}) if app.config.language == "zh_CN" else None)
"""


def book_that(does, folder):
    root = small_book(folder / "book")
    with (root / "conf.py").open("a", encoding="utf-8") as conf:
        conf.write(IN_SIMPLIFIED.format(does))
    return root


def html_build(root, folder, lang, **settings):
    return SphinxBuild("html", root, folder / lang, folder / "doctrees" / lang, lang, settings)


def test_each_build_has_its_own_status_and_output(tmp_path):
    root = book_that("logging.getLogger('sphinx.trial').warning('在此')", tmp_path)
    english, chinese = run_sphinx(*(html_build(root, tmp_path, lang) for lang in ("en", "zh-Hans")))
    assert english == (0, "")
    assert chinese.status == 1
    assert "在此" in chinese.output
    assert "頁" not in (tmp_path / "en/other.html").read_text("utf-8")
    assert "页" in (tmp_path / "zh-Hans/other.html").read_text("utf-8")


def test_a_build_that_is_killed_fails_the_site_and_says_so(tmp_path):
    root = book_that("os.kill(os.getpid(), signal.SIGKILL)", tmp_path)
    with pytest.raises(BuildError, match="stopped by signal 9"):
        build_site(tmp_path / "out", ["en", "zh-Hans"], root=root)
    assert not (tmp_path / "out").exists()


def test_no_build_goes_on_after_an_interruption(tmp_path):
    held = tmp_path / "held"
    holds = f"(lock := __import__('filelock').FileLock({str(held)!r})).acquire()"
    root = book_that(f"{holds}, os.kill(os.getppid(), signal.SIGUSR1), time.sleep(300)", tmp_path)
    usual = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        run_sphinx(html_build(root, tmp_path, "zh-Hans"))
    signal.signal(signal.SIGUSR1, usual)
    with FileLock(held, timeout=0):  # The build holds it for as long as it lives.
        assert not (tmp_path / "zh-Hans/index.html").exists()


def test_a_crash_names_the_page(tmp_path):
    root = book_that("app.connect('source-read', lambda _, name, __: 1 / (name < 'o'))", tmp_path)
    (run,) = run_sphinx(html_build(root, tmp_path, "zh-Hans"))
    assert run.status == 2
    assert re.search(r"reading sources.*\s+other", run.output)
