"""How long `kanhu claims --rules` takes, as a whole command, in processor seconds.

Each worked hypothesis is timed with an empty cache, and again with the edition's own verdicts in
it, as they are after a build.
"""

import os
from tempfile import TemporaryDirectory

from kanhu_rules import Hypothesis, Reading
from kanhu_rules.douhu.rulebook import rulebook
from tests.benchmarks.bench_inference import command_seconds
from tests.support import ROOT


def main():
    for path in sorted((ROOT / "source/hypotheses").glob("*.py")):
        aim = 15 if rulebook(Reading(rules=[Hypothesis.load(path)])).facts else 5
        with TemporaryDirectory() as cache:
            os.environ["KANHU_CACHE"] = cache
            cold, warm = (command_seconds(["claims", "--rules", path]) for _ in range(2))
        print(f"{path.name:<28}{cold:5.1f} s; again, {warm:4.1f} s  (aim: under {aim} s)")


if __name__ == "__main__":
    main()
