"""Solving seeded deals for their line of best play: compiled, and beside it in plain Python.

``KANHU_BESIDE`` may name another checkout, whose compiled solver is then given the same deals for
two. Every line must agree. Times are the processor's. Each row has a process of its own, so that
its peak memory is its own. Loading the compiled core and filling a reading's tables are timed
apart. It takes about three minutes on two cores.
"""

import json
import os
import resource
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import mean, median

import kanhu_rules
from kanhu_rules import CRUXES, Reading
from kanhu_rules.douhu import Deal
from kanhu_rules.study import solve

HERE, BESIDE = Path(__file__).parents[2], os.environ.get("KANHU_BESIDE")
TIME_LIMIT, FIRST_SEED = 60, 1000

#: ``ru_maxrss`` is in bytes on macOS, and in kilobytes elsewhere.
MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10

#: The reading, the players, the cards in each hand, the deals, and whether plain Python is tried.
#: Under ``faithful`` each deal has a reading of its own, drawn from those that break no claim.
RUNS = [
    ("edition", 2, 13, 15, True),
    ("edition", 2, 13, 200, False),
    ("cannot-beat=pass", 2, 13, 100, False),
    ("singles=by-numeral", 2, 13, 40, False),
    ("guide", 2, 13, 25, False),
    ("faithful", 2, 13, 60, False),
    ("edition", 3, 6, 5, True),
    ("edition", 3, 9, 5, False),
    ("guide", 3, 9, 1, False),
]


def readings(name, count):
    if name != "faithful":
        return [Reading().with_options(name) if "=" in name else Reading.named(name)] * count
    # Another checkout need not have these, and only runs the part of this file that is below.
    from kanhu_edition.claims.faithful import faithful_readings
    from kanhu_edition.text import load_edition

    faithful = faithful_readings(load_edition(), "douhu", reading=Reading())
    return faithful.taking(in_checkout(BESIDE or HERE, "options")).sample(count, FIRST_SEED)


def positions(name, players, size, count):
    """Readings and deals as plain data, so that every checkout is asked the same."""
    for seed, reading in enumerate(readings(name, count), FIRST_SEED):
        deal = Deal.random(players, seed=seed, reading=reading)
        if size < len(deal.hands[0]):
            deal = Deal.of(*(Random(seed).sample(list(hand), size) for hand in deal.hands))
        hands, vanguard = list(map(str, deal.hands)), deal.vanguard and str(deal.vanguard)
        yield {crux: reading[crux] for crux in options()}, hands, str(deal.aside), vanguard


def in_checkout(checkout, task, *arguments):
    # Not a pool's worker, which would keep to one thread.
    checkout = Path(checkout).resolve()
    command, asked = [sys.executable, "-B", __file__, task], json.dumps(arguments)
    environment = {**os.environ, "PYTHONPATH": str(checkout)}
    used, answer = json.loads(
        subprocess.check_output(command, input=asked, env=environment, text=True)
    )
    if Path(used).parents[1] != checkout:
        sys.exit(f"{checkout} is not a checkout of this project.")
    return answer


def report(label, checkout, asked, compiled):
    results, loading, memory = in_checkout(checkout, "measure", asked, compiled)
    lines, seconds = zip(*results, strict=True)
    late = f", {lines.count(None)} out of time" if None in lines else ""
    print(
        f"  {label:9} mean {mean(seconds):.3g} s, median {median(seconds):.3g} s, "
        f"slowest {max(seconds):.3g} s{late}; {memory:.0f} MB; ready in {loading:.2f} s",
        flush=True,
    )
    return lines, mean(seconds)


def main():
    if not find_spec("numba"):
        sys.exit("Numba is missing.")
    for *run, with_plain in RUNS:
        print("{}, {} players, {} cards, {} deals".format(*run))
        asked = list(positions(*run))
        lines, ours = report("compiled", HERE, asked, True)
        rival = ("plain", HERE) if with_plain else ("beside", run[1] == 2 and BESIDE)
        if rival[1]:
            expected, theirs = report(*rival, asked, not with_plain)
            assert all(
                None in pair or len({*pair}) == 1 for pair in zip(expected, lines, strict=True)
            )
            print(f"  the same lines, {theirs / ours:.1f} times as fast")


def options():
    return {crux.id: crux.options for crux in CRUXES.values() if crux.game == "douhu"}


def timed(deal, reading, compiled):
    """The line, if there was time for it, and the seconds."""
    start = time.process_time()

    def check_time(_):
        if time.process_time() - start > TIME_LIMIT:
            raise TimeoutError

    try:
        line = ", ".join(solve(deal, reading=reading, progress=check_time, compiled=compiled).line)
    except TimeoutError:
        line = None
    return line, time.process_time() - start


def measure(asked, compiled):
    results, loading = [], []
    for settings, hands, aside, vanguard in asked:
        reading = Reading(settings)
        small = Deal.of(*(hand.split()[:2] for hand in hands))
        loading.append(timed(small, reading, compiled)[1])
        results.append(timed(Deal.of(*hands, aside=aside, vanguard=vanguard), reading, compiled))
    return results, loading[0], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MEGABYTE


if __name__ == "__main__" and sys.argv[1:]:
    task = {"options": options, "measure": measure}[sys.argv[1]]
    print(json.dumps([kanhu_rules.__file__, task(*json.load(sys.stdin))]))
elif __name__ == "__main__":
    main()
