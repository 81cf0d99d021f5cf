"""Questions put to every reading: how long they take, and that the answers are right.

Times are processor seconds. The commands are timed whole, each in a new process. Then, for each
kind of position, seeded random ones are answered for all readings, and every answer is checked
against readings drawn at random and tried one by one.
"""

import resource
import subprocess
import sys
import time
from random import Random
from statistics import median

from kanhu_edition.claims import faithful_readings, verdicts
from kanhu_edition.text import load_edition
from kanhu_rules import InvalidCardError, Reading
from kanhu_rules.study.inference import every_reading
from tests.one_by_one import any_position, any_reading, disagreements

#: Each command with the most that it should take.
COMMANDS = [
    (["trick", "千萬 一索 一錢", "二萬 二索 二錢", "三萬 三索 三錢", "--every-reading"], 2),
    (["three", "千萬 空文 八索", "--every-reading"], 2),
    (["five", "九萬 八索 千萬 三錢 五錢", "--every-reading"], 2),
    (["five", "一萬 一索 千萬 萬萬 空文", "--every-reading"], 2),
    (["fit", "--faithful"], 10),
]
POSITIONS = {"trick": 100, "three": 20, "chesan": 20, "chewu": 20, "five": 20, "solve": 10}
READINGS_EACH = 30
FAITHFUL_READINGS = 100
EDITION = Reading.named("edition")


def command_seconds(arguments):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-m", "kanhu_edition.cli", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def positions(command, count):
    rng, times, wrong = Random(1), [], 0
    while len(times) < count:
        position, start = any_position(rng, command), time.process_time()
        try:
            answer = every_reading(position, reading=EDITION).to_json()
        except InvalidCardError:  # It has both 半文 and 萬萬.
            continue
        times.append(time.process_time() - start)
        readings = [any_reading(rng) for _ in range(READINGS_EACH)]
        wrong += len(disagreements(position, answer, readings))
    print(
        f"{command:7}{count:4} asked  median {median(times):6.3f} s  slowest {max(times):6.2f} s"
        f"  {wrong} wrong of {count * READINGS_EACH} readings"
    )
    return wrong


def stated_claims():
    """Few readings are faithful by chance, so every other one is moved to the nearest that is."""
    edition, rng, wrong = load_edition(), Random(1), 0
    faithful = faithful_readings(edition, reading=EDITION)
    stated = [claim for claim in edition.claims.values() if claim.basis == "stated"]
    for number in range(FAITHFUL_READINGS):
        reading = faithful.nearest(any_reading(rng)) if number % 2 else any_reading(rng)
        fails = any(each.verdict == "fails" for each in verdicts(stated, reading).values())
        wrong += fails == (reading in faithful)
    print(f"{len(stated)} stated claims  {wrong} wrong of {FAITHFUL_READINGS} readings")
    return wrong


def main():
    for arguments, target in COMMANDS:
        print(f"{command_seconds(arguments):6.2f} s  (target {target:2} s)  {' '.join(arguments)}")
    wrong = sum(positions(*each) for each in POSITIONS.items()) + stated_claims()
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
