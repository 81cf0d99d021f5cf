import multiprocessing
import os
import signal
import subprocess
import sys

import pytest

from kanhu_rules.study.workers import each
from tests.support import ROOT

PROGRAM = """
import itertools, multiprocessing, os, sys, time
from kanhu_rules import KanhuError
from kanhu_rules.study.workers import each

def work(number):
    if number == 3:
        print(os.getpid(), flush=True)
    time.sleep(0 if number < 3 else float(sys.argv[1]))

if __name__ == "__main__":
    multiprocessing.set_start_method("fork")
    try:
        for _ in each(work, itertools.count(), 2):
            pass
    except KanhuError as error:
        sys.exit(str(error))
"""


@pytest.fixture
def start(tmp_path):
    """Start an endless run on two workers; give the parent, and the id of a busy worker."""
    (tmp_path / "endless.py").write_text(PROGRAM)
    parents = []

    def start(seconds):
        parent = subprocess.Popen(
            [sys.executable, tmp_path / "endless.py", str(seconds)],
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        parents.append(parent)
        return parent, int(parent.stdout.readline())

    yield start
    for parent in parents:
        parent.kill()


@pytest.mark.parametrize("seconds", [0.001, 100], ids=["short tasks", "long tasks"])
@pytest.mark.parametrize("stop", [subprocess.Popen.terminate, subprocess.Popen.kill])
def test_workers_end_quietly_with_their_parent(start, stop, seconds):
    parent, _ = start(seconds)
    stop(parent)
    # The workers share these pipes, so an orphan would hold them open.
    assert "Traceback" not in parent.communicate(timeout=30)[1]


@pytest.mark.parametrize(
    ("sign", "told"),
    [(signal.SIGTERM, "status -15"), (signal.SIGUSR1, "status -"), (signal.SIGKILL, "killed")],
)
def test_a_lost_worker_is_an_error_that_blames_memory_only_with_cause(start, sign, told):
    parent, worker = start(100)
    os.kill(worker, sign)
    (message,) = parent.communicate(timeout=30)[1].splitlines()
    assert told in message
    assert ("memory" in message) == (sign == signal.SIGKILL)


UNGUARDED = """
import multiprocessing, os, sys
multiprocessing.set_start_method(sys.argv[1], force=True)
print("begun")
from kanhu_rules import Hypothesis, Reading
from kanhu_rules.study import match, simulate
from kanhu_rules.study.workers import each

def longest(view, random):
    return max(view.legal_moves, key=len)

edition = Reading.named("edition")
source = "from kanhu_rules import replaces\\n@replaces('douhu.bonus')\\ndef _(): return 3"
own = edition.with_rules(Hypothesis(source))
for run in (
    lambda workers: simulate(edition, own, deals=21, workers=workers),
    lambda workers: match(longest, "random", reading=edition, deals=2, workers=workers),
):
    assert run(2) == run(1)
assert os.getpid() not in each(eval, ["__import__('os').getpid()"] * 2, 2)
assert sys.modules["__main__"].longest is longest
"""


@pytest.mark.slow
@pytest.mark.parametrize(("method", "script"), [("spawn", "script.py"), ("forkserver", "-")])
def test_a_script_needs_no_guard_where_processes_are_not_forked(tmp_path, method, script):
    (tmp_path / "script.py").write_text(UNGUARDED)
    done = subprocess.run(
        [sys.executable, script, method],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
        input=UNGUARDED,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.stdout, done.stderr, done.returncode) == ("begun\n", "", 0)


def test_a_worker_of_the_callers_own_pool_does_the_work_itself():
    with multiprocessing.Pool(1) as pool:
        assert pool.apply(sizes) == [1, 2]


def sizes():
    return list(each(abs, [-1, -2], 2))
