"""Which maxims are measured under which readings, and on how many deals."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from kanhu_edition.claims.stored.jobs import SEED, Job, numbers_of
from kanhu_rules import Reading
from kanhu_rules.study import MAXIMS
from kanhu_rules.study.simulating.maxims import Tally, numbered_tallies
from kanhu_rules.wording import Wording, fill

_CHUNK = 10


class Setting(NamedTuple):
    """A reading and a size of hand, with the maxims that are tried there."""

    #: A named reading, or an option.
    name: str
    maxims: tuple[str, ...]
    deals: int = 300
    #: The cards to which a hand is cut down; ``None`` for all thirteen.
    cards: int | None = None

    @property
    def reading(self) -> Reading:
        return Reading.parse(f"edition+{self.name}" if "=" in self.name else self.name)

    def id(self, maxim: str) -> str:
        """The id of one maxim's row."""
        return "/".join([maxim, self.name, *([str(self.cards)] if self.cards else [])])


SETTINGS = (
    Setting("edition", tuple(MAXIMS), deals=400),
    # Where sets are gathered from tricks, a full deal takes many times as long to solve.
    Setting("guide", tuple(MAXIMS), deals=1000, cards=9),
    Setting("edition", tuple(MAXIMS), deals=1000, cards=9),
    Setting("cannot-beat=pass", ("single", "delay"), deals=200),
    Setting("must-beat=required", ("small-gains", "great-plan")),
    Setting("follow-suit=required", ("wait",)),
    Setting("general-reward=highest-out", ("wait",)),
    Setting("general-reward=no-capture", ("wait",)),
    Setting("next-lead=rotate", ("delay",), deals=200),
)

#: Each row's maxim and setting, by its id.
ROWS = {setting.id(maxim): (maxim, setting) for setting in SETTINGS for maxim in setting.maxims}


def maxim_assumptions(deals: int, cards: int | None, seed: int, wording: Wording) -> list[str]:
    """Which deals were solved, and what that can show."""
    keys = ["solved", *(["cut"] if cards else []), "maxims", "sampled"]
    values = {"deals": deals, "seed": seed, "cards": cards}
    return [fill(wording[f"provenance.{key}"], values, wording) for key in keys]


def _rows() -> dict[str, list[Reading]]:
    return {id: [setting.reading] for id, (_, setting) in ROWS.items()}


def _work(chunk: int, ids: Sequence[str]) -> list[list[int]]:
    """The sums of each row. Those of one setting share its line of best play."""
    sums = []
    for setting, rows in groupby(map(ROWS.__getitem__, ids), key=lambda row: row[1]):
        how = [maxim for maxim, _ in rows], setting.reading, setting.cards, SEED
        deals = [numbered_tallies(*how, number) for number in numbers_of(chunk, _CHUNK)]
        for tallies in zip(*deals, strict=True):
            sums.append([sum(term) for term in zip(*map(Tally.terms, tallies), strict=True)])
    return sums


def _wanted(id: str, chunks: Sequence[Any]) -> int:
    return ROWS[id][1].deals // _CHUNK


JOB = Job(_rows, _work, _wanted)
