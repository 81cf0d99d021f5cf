import multiprocessing
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from statistics import fmean, stdev

import pytest

from kanhu_rules import KanhuError, Reading
from kanhu_rules.study import contest, odds, simulate
from kanhu_rules.study.simulating.estimates import mean, proportion
from kanhu_rules.study.simulating.trials import trial
from kanhu_rules.study.workers import each

EDITION, GUIDE = Reading.named("edition"), Reading.named("guide")


@pytest.mark.parametrize(
    ("hits", "trials", "interval"),
    [(0, 10, (0, 0.2775)), (5, 10, (0.2366, 0.7634)), (10, 10, (0.7225, 1))],
)
def test_wilsons_interval(hits, trials, interval):
    share = proportion(hits, trials)
    assert (share.low, share.high) == pytest.approx(interval, abs=1e-4)


def test_a_mean_from_sums_is_that_of_the_values():
    values = [3, -1, 4, 1, -5, 9]
    found = mean(sum(values), sum(v * v for v in values), len(values), unit=2)
    assert found.value == pytest.approx(fmean(values) / 2)
    assert found.high - found.value == pytest.approx(1.96 * stdev(values) / 6**0.5 / 2, rel=1e-4)


@pytest.mark.parametrize(
    ("game", "player"),
    [("douhu", "competent"), ("douhu", "random"), ("chewu", "competent"), ("chesan", "random")],
)
def test_one_reading_against_itself_changes_nothing(game, player):
    run = simulate(GUIDE, GUIDE, game=game, player=player, deals=10, workers=1)
    assert run.winner_changes.value == run.result_changes.value == 0
    assert run.advantage.first == run.advantage.second
    assert run.advantage.difference.high == 0


def test_the_figures_are_those_of_the_deals_taken_one_by_one():
    run = simulate(EDITION, GUIDE, players=3, player="random", deals=45, seed=7, workers=1)
    first, second = (
        [trial("douhu", ["random"] * 3, 7, n, reading).scores for n in range(45)]
        for reading in (EDITION, GUIDE)
    )
    tops = [[[s == max(scores) for s in scores] for scores in side] for side in (first, second)]
    assert run.winner_changes.value == fmean(a != b for a, b in zip(*tops, strict=True)) > 0
    assert run.advantage.second.value == pytest.approx(fmean(a - (b + c) / 2 for a, b, c in second))


@pytest.mark.slow
def test_any_number_of_workers_gives_the_same_figures():
    runs = [simulate(EDITION, GUIDE, player="random", deals=70, workers=n) for n in (1, 2, 3)]
    assert runs[0] == runs[1] == runs[2]
    assert runs[0] != simulate(EDITION, GUIDE, player="random", deals=70, seed=1, workers=1)
    assert contest(EDITION, deals=21, workers=1) == contest(EDITION, deals=21, workers=2)


def test_dealt_sets_score_as_often_as_counting_says():
    dealt = EDITION.with_options(set_source="dealt", reuse="allowed")
    run = simulate(EDITION, dealt, player="random", deals=300, workers=1)
    # Either hand may hold the set, but never both.
    exact = 2 * odds("douhu", reading=dealt)[-1].share
    assert fmean(pair.second.value for pair in run.sets.values()) == pytest.approx(exact, abs=0.02)
    assert all(pair.difference.low > 0 for pair in run.sets.values())


def test_a_set_counts_only_when_it_is_paid():
    run = simulate(EDITION, EDITION.with_options("reward.hu=0"), deals=40, workers=1)
    assert run.sets["hu"].first.value > 0
    assert run.sets["hu"].second.value == 0


def test_progress_ends_at_one():
    shares = []
    simulate(EDITION, GUIDE, game="chesan", deals=50, workers=1, progress=shares.append)
    assert shares == pytest.approx([1 / 3, 2 / 3, 1])


def test_tasks_are_drawn_only_as_results_are_taken():
    tasks = iter(range(10_000))
    results = each(abs, tasks, workers=2)
    assert [next(results), next(results)] == [0, 1]
    results.close()
    assert next(tasks) < 20


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"deals": 1}, "deals must be a whole number from 2"),
        ({"workers": 0}, "workers must be a whole number from 1"),
        ({"player": "master"}, "no player “master”"),
        ({"players": 4}, "2 or 3 players, not 4"),
        ({"players": 10**14}, "2 or 3 players, not 100000000000000"),
        ({"game": "chewu", "players": 7}, "not 7"),
        ({"game": "madiao"}, "no game “madiao”"),
    ],
)
def test_refusals(flags, message):
    with pytest.raises(KanhuError, match=message):
        simulate(EDITION, GUIDE, **flags)


@pytest.mark.slow
@pytest.mark.parametrize("pause", [0, 0.01])
def test_an_impatient_interrupt_ends_the_run_and_its_workers(pause):
    script = (
        # A test run started in the background hands down an ignored SIGINT.
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        "from kanhu_rules import Reading; from kanhu_rules.study import simulate; "
        "simulate(Reading(), Reading(), deals=10**6, workers=2, progress=print)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", script], start_new_session=True, **pipes) as run:
        try:
            run.stdout.readline()
            for _ in range(2):
                run.send_signal(signal.SIGINT)
                time.sleep(pause)
            # The workers hold the same pipes, so these close only when all have gone.
            assert b"KeyboardInterrupt" in run.communicate(timeout=30)[1]
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)


INTERRUPTED_UNDER_A_LOCK = """
import signal, sys, threading
from kanhu_rules.study.workers import each

signal.signal(signal.SIGINT, signal.default_int_handler)
release, countdown = threading.Condition.__exit__, iter(range(int(sys.argv[1]), -99, -1))

def interrupted(*details):
    if threading.current_thread() is threading.main_thread() and next(countdown) == 0:
        signal.raise_signal(signal.SIGINT)
    return release(*details)

for result in each(abs, range(10**6), 2):
    threading.Condition.__exit__ = interrupted
"""


@pytest.mark.parametrize("locks_before", range(3))
def test_an_interrupt_under_a_lock_of_the_pool_does_not_hang(locks_before):
    command = [sys.executable, "-c", INTERRUPTED_UNDER_A_LOCK, str(locks_before)]
    assert b"KeyboardInterrupt" in subprocess.run(command, capture_output=True, timeout=30).stderr


def test_an_interrupt_between_two_results_ends_the_workers_at_once():
    def interrupt(share):
        raise KeyboardInterrupt

    before = set(multiprocessing.active_children())
    # A notebook keeps the traceback, and with it the frames of the run.
    with pytest.raises(KeyboardInterrupt) as kept:
        simulate(EDITION, EDITION, deals=10**6, workers=2, progress=interrupt)
    assert kept.traceback
    assert set(multiprocessing.active_children()) <= before
