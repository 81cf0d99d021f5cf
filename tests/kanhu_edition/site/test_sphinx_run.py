"""Several Sphinx builds side by side, and the work that is prepared for them."""

import filecmp
import subprocess
import sys

import pytest

from kanhu_edition.site import BuildError, build_site, sphinx_run
from kanhu_edition.site.sphinx_run import SphinxBuild, run_sphinx
from tests.support import ROOT, small_book

IN_SIMPLIFIED = """
import logging, os, signal
def setup(app):
    app.connect("builder-inited", lambda app: ({}) if app.config.language == "zh_CN" else None)
"""
SPHINX_BUILD = "import gc, runpy; gc.disable(); runpy.run_module('sphinx')"
WITHOUT_FORK = "import multiprocessing as m; m.get_all_start_methods = lambda: ['spawn']\n"


def book_that(does, folder):
    root = small_book(folder / "book")
    with (root / "conf.py").open("a", encoding="utf-8") as conf:
        conf.write(IN_SIMPLIFIED.format(does))
    return root


def html_build(root, folder, lang, **settings):
    return SphinxBuild("html", root, folder / lang, folder / "doctrees" / lang, lang, settings)


@pytest.mark.parametrize("prelude", ["", WITHOUT_FORK], ids=["forked", "spawned"])
def test_each_build_has_its_own_status_and_output(tmp_path, monkeypatch, prelude):
    monkeypatch.setattr(sphinx_run, "_SPHINX", prelude + sphinx_run._SPHINX)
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


def test_a_fault_before_any_build_starts_is_no_mere_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(sphinx_run, "_SPHINX", "import no_such_module")
    with pytest.raises(BuildError, match="no_such_module"):
        build_site(tmp_path / "out", ["en"], draft=True, root=small_book(tmp_path / "book"))


def test_preparing_raises_nothing_and_reaches_what_autodoc_reads():
    # A build passes over a fault in preparing, and would only grow slower.
    program = """
from sphinx.pycode import ModuleAnalyzer
from kanhu_edition.paths import ROOT
from kanhu_edition.site import preparation as p
for step in p.fill_cache, p.fill_memory, p.analyse_code:
    step(ROOT)
print(*(name for _, name in ModuleAnalyzer.cache))
"""
    analysed = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"kanhu_rules.douhu.queries", "kanhu_edition.text.model", "enum"} <= set(analysed)


def test_a_language_built_with_the_others_is_what_sphinx_alone_writes(site, tmp_path):
    settings = {"kanhu_languages": "en,zh-Hant,zh-Hans", "kanhu_runs_checks": 0}
    alone = html_build(ROOT, tmp_path, "zh-Hans", **settings)
    subprocess.run([sys.executable, "-c", SPHINX_BUILD, *alone.arguments], check=True)
    pages = [path.relative_to(alone.out) for path in alone.out.rglob("*.html")]
    _, differing, missing = filecmp.cmpfiles(alone.out, site / "zh-Hans", pages, shallow=False)
    assert len(pages) > 500
    assert differing + missing == []
