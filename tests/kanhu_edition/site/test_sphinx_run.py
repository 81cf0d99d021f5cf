"""Several Sphinx builds side by side, and the work that is prepared for them."""

import filecmp
import re
import subprocess
import sys

import pytest
from filelock import FileLock

from kanhu_edition.site import BuildError, build_site, sphinx_run
from kanhu_edition.site.sphinx_run import SphinxBuild, run_sphinx
from tests.support import ROOT, SUM_PAGE, small_book

IN_SIMPLIFIED = """
import logging, os, signal, time
def setup(app):
    app.connect("builder-inited", lambda app: ({}) if app.config.language == "zh_CN" else None)
"""
SPHINX_BUILD = "import gc, runpy; gc.disable(); runpy.run_module('sphinx')"
WITHOUT_FORK = "import kanhu_edition.site.sphinx_process as p; p._START_METHOD = 'spawn'\n"
STEPS_ANNOUNCED = """
import os, kanhu_edition.site.preparation as p, kanhu_edition.site.sphinx_process as s
s._START_METHOD = "fork"
for name in "fill_cache", "fill_memory", "analyse_code":
    setattr(p, name, lambda root, name=name: os.write(1, f"{name} ".encode()))
"""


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


def test_no_build_outlives_the_process_that_started_it(tmp_path):
    held = tmp_path / "held"
    holds = f"(lock := __import__('filelock').FileLock({str(held)!r})).acquire()"
    root = book_that(f"{holds}, os.kill(os.getppid(), signal.SIGKILL), time.sleep(300)", tmp_path)
    (run,) = run_sphinx(html_build(root, tmp_path, "zh-Hans"))
    assert run.status == -9
    with FileLock(held, timeout=60):  # The build holds it for as long as it lives.
        assert not (tmp_path / "zh-Hans/index.html").exists()


def test_a_crash_names_the_page(tmp_path):
    root = book_that("app.connect('source-read', lambda _, name, __: 1 / (name < 'o'))", tmp_path)
    (run,) = run_sphinx(html_build(root, tmp_path, "zh-Hans"))
    assert run.status == 2
    assert re.search(r"reading sources.*\s+other", run.output)


def test_a_fault_before_any_build_starts_is_no_mere_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(sphinx_run, "_SPHINX", "import no_such_module")
    (run,) = run_sphinx(html_build(ROOT, tmp_path, "en"))
    assert run.status == 2
    assert "no_such_module" in run.output


def test_a_whole_book_is_prepared_and_its_code_only_from_cold(tmp_path, monkeypatch):
    monkeypatch.setattr(sphinx_run, "_SPHINX", STEPS_ANNOUNCED + sphinx_run._SPHINX)
    root = small_book(tmp_path / "book")
    (root / "source/manual").mkdir()
    (root / "source/manual/api.md").write_text(SUM_PAGE.format("api", 4), encoding="utf-8")
    builds = [html_build(root, tmp_path, lang) for lang in ("en", "zh-Hans")]
    cold, warm = (set(run_sphinx(*builds)[0].output.split()) for _ in range(2))
    assert cold == {"fill_cache", "fill_memory", "analyse_code"}
    assert warm == {"fill_cache", "fill_memory"}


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
