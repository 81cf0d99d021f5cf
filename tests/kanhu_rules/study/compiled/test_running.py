"""Long work on the compiled path: workers, threads, memory, progress, Ctrl-C and the cache."""

import os
import shutil
import signal
import subprocess
import sys
import threading
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from random import Random

import pytest

from kanhu_rules import Reading
from kanhu_rules.douhu import PACK, Deal
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.douhu.state import start
from kanhu_rules.study import Expert, TimeLimitError, match, solve
from kanhu_rules.study.solving import playouts as bulk
from kanhu_rules.study.solving import solver
from kanhu_rules.study.solving.solver import Solver
from kanhu_rules.study.workers import each
from tests.support import ROOT, need, random_reading

pytestmark = pytest.mark.slow

EDITION = Reading.named("edition")


@pytest.fixture(autouse=True)
def driver():
    need(find_spec("numba"), "Numba")
    return import_module("kanhu_rules.study.compiled.driver")


def dealt(players, size, seed):
    cards = Random(seed).sample(list(PACK), players * size)
    return Deal.of(*(cards[seat::players] for seat in range(players)))


def python(program, path=ROOT, **environment):
    environment = {**os.environ, "PYTHONPATH": str(path), **environment}
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-B", "-c", program]
    return subprocess.Popen(command, cwd=path, env=environment, text=True, **pipes)


@pytest.mark.parametrize("workers", [1, 2, 5])
def test_any_number_of_workers_gives_the_plain_answers(workers, monkeypatch):
    reading = random_reading(Random(workers))
    rules = rulebook(reading)
    deals = [dealt(2 + seed % 2, 5 - 2 * (seed % 2), seed) for seed in range(8)]
    roots = [start(rules, deal)[0] for deal in deals]
    plain = Solver(rules, roots[1], compiled=False).value(roots[1])
    assert Solver(rules, roots[1], compiled=True).value(roots[1]) == plain
    solved = each(partial(solve, reading=reading, compiled=True), deals, workers)
    assert list(solved) == [solve(deal, reading=reading, compiled=False) for deal in deals]

    expected = bulk.playouts(rules, roots[0], 300, compiled=False)
    monkeypatch.setattr(bulk, "_PLAIN_BATCH", 70)
    monkeypatch.setattr(bulk, "_COMPILED_BATCH", 40)
    for compiled in (False, True):
        assert bulk.playouts(rules, roots[0], 300, workers=workers, compiled=compiled) == expected


@pytest.mark.parametrize(("players", "size", "threads"), [(2, 7, 1), (3, 4, 2), (3, 4, 7)])
def test_a_long_search_in_a_full_table_gives_the_plain_answers(
    driver, monkeypatch, players, size, threads
):
    monkeypatch.setattr(driver, "SLICES", (2,))
    monkeypatch.setattr(driver, "LARGE_TABLE", 1 << 12)
    monkeypatch.setattr(driver, "spare_cores", lambda: threads)
    for seed in range(3):
        rules = rulebook(random_reading(Random(seed)))
        root = start(rules, dealt(players, size, seed))[0]
        for question in (Solver.line, Solver.move_values):
            plain, fast = (question(Solver(rules, root, compiled=c), root) for c in (False, True))
            assert fast == plain


def test_the_expert_plays_the_same_without_the_core(monkeypatch):
    def margins(workers):
        players = Expert(samples=1, ending=8), "competent"
        return match(*players, reading=EDITION, deals=3, workers=workers).margins

    with_core = margins(1), margins(3)
    monkeypatch.setattr(solver, "can_compile", lambda *_: False)
    assert with_core == (margins(1),) * 2


def test_progress_rises_through_a_search_for_three():
    shares = []
    solve(dealt(3, 7, 0), reading=EDITION, progress=shares.append)
    assert shares == sorted(shares)
    assert len({share for share in shares if 0 < share < 1}) > 2


def test_a_time_limit_ends_every_thread(driver, monkeypatch):
    monkeypatch.setattr(driver, "SLICES", (2,))
    before = threading.active_count()
    with pytest.raises(TimeLimitError):
        solve(Deal.random(3, seed=0, reading=EDITION), reading=EDITION, time_limit=0.05)
    assert threading.active_count() == before


def test_ctrl_c_ends_a_long_search_quietly():
    # Under this reading the search would take minutes.
    deal = Deal.random(3, seed=0, reading=EDITION)
    process = python(
        "import signal, sys, threading, time\n"
        "from kanhu_edition.cli import main\n"
        "def tell():\n"
        "    while not any('Pool' in thread.name for thread in threading.enumerate()):\n"
        "        time.sleep(0.01)\n"
        "    print('searching', flush=True)\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "threading.Thread(target=tell, daemon=True).start()\n"
        f"sys.exit(main(['solve', *{list(map(str, deal.hands))}, '--reading', 'guide']))"
    )
    try:
        assert process.stdout.readline() == "searching\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30) == ("", "")
        assert process.returncode == 130
    finally:
        process.kill()


ENTRY = """
from kanhu_rules.study.compiled.jit import entry

@entry(0)
def doubled(number):
    return 2 * number
"""


def test_the_cache_is_the_users_and_may_be_damaged_or_out_of_reach(tmp_path):
    package, cache = tmp_path / "installed", tmp_path / "cache"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "kanhu_rules", package / "kanhu_rules", ignore=ignored)
    (package / "kanhu_rules/study/compiled/small.py").write_text(ENTRY)
    files = sorted(package.rglob("*"))

    def run(folder):
        program = "from kanhu_rules.study.compiled.small import doubled; print(doubled(21))"
        assert python(program, package, KANHU_CACHE=str(folder)).communicate() == ("42\n", "")
        assert sorted(package.rglob("*")) == files

    run(cache)
    (stored,) = cache.rglob("*doubled*.nbc")
    stored.write_bytes(b"damaged")
    run(cache)
    (tmp_path / "file").touch()
    run(tmp_path / "file" / "cache")


def test_a_broken_numba_is_reported_and_done_without(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('it needs another NumPy')")
    printed, warned = python(
        "from kanhu_rules import Reading, douhu, study\n"
        "deal = douhu.Deal.of('9m 1m', '5m 1s')\n"
        "print(study.solve(deal, reading=Reading(), compiled=True).scores)",
        PYTHONPATH=f"{tmp_path}{os.pathsep}{ROOT}",
    ).communicate()
    assert printed == "(1, 2)\n"
    assert "solved in plain Python: it needs another NumPy" in warned


def test_with_compiling_switched_off_the_plain_solver_answers():
    printed, warned = python(
        "from kanhu_rules import Reading, douhu, study\n"
        "deal = douhu.Deal.of('9m 1m', '5m 1s')\n"
        "print(study.solve(deal, reading=Reading(), compiled=True).scores)",
        NUMBA_DISABLE_JIT="1",
    ).communicate()
    assert printed == "(1, 2)\n"
    assert "solved in plain Python: NUMBA_DISABLE_JIT is set" in warned
