"""All that follows from the differences between two readings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from kanhu_edition.claims.cases import cases_of
from kanhu_edition.claims.checks.verdicts import Checker, Verdict
from kanhu_edition.claims.judging import games_spared, verdict_on, verdicts
from kanhu_edition.text import load_edition
from kanhu_rules import CRUXES, Reading, ReadingError
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.games import GAMES, games_touched
from kanhu_rules.readings.settings import Setting
from kanhu_rules.study import (
    BestPlayEffect,
    Outcome,
    Position,
    Simulation,
    best_play_effect,
    simulate,
)
from kanhu_rules.study.cases import disputed_clauses, search_between, smallest_between, substance
from kanhu_rules.study.simulating.simulation import Progress
from kanhu_rules.study.workers import check_count

_Pair = tuple[Reading, Reading]


@dataclass(frozen=True)
class Difference:
    """A crux, reward, stake or set on which two readings differ, with a case.

    The setting ``rules`` stands for their hypotheses, and its values are those files' names.
    """

    setting: str
    #: Its value in each reading; ``None`` where a reading keeps the text's own figure or cards.
    values: tuple[Setting | None, Setting | None]
    #: A position that shows the difference, or ``None`` if none was found.
    position: Position | None
    #: Two readings that differ in this setting, under which the position shows it. They are as
    #: near to those compared as will serve.
    readings: _Pair
    #: For ``rules``: the clauses in dispute, and whether the position is proved smallest.
    clauses: tuple[str, ...] = ()
    proved: bool = False

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        """What each of :attr:`readings` makes of the position."""
        return tuple(map(self.position.evaluate, self.readings)) if self.position else ()

    def to_json(self) -> dict[str, object]:
        """The setting, its two values, and its case."""
        first, second = (v if v is None or isinstance(v, int) else str(v) for v in self.values)
        case = self.position and {
            "command": self.position.arguments,
            "readings": [reading.code for reading in self.readings],
            "results": [outcome.result for outcome in self.outcomes],
        }
        found: dict[str, object] = {
            "id": self.setting,
            "first": first,
            "second": second,
            "case": case,
        }
        return {**found, "clauses": self.clauses, "proved": self.proved} if self.clauses else found


@dataclass(frozen=True)
class Comparison:
    """What changes on going from the first reading to the second."""

    differences: tuple[Difference, ...]
    #: The claims that fail under the second reading only; and those that hold under it only.
    claims_broken: tuple[str, ...]
    claims_restored: tuple[str, ...]
    #: Competent play of the same deals, for each game that a difference can touch.
    effects: tuple[Simulation, ...]
    #: Best play of Watching the Tiger for two with open hands, if it was asked for.
    best_play: BestPlayEffect | None = None
    #: The claims that the second reading leaves untested, and the first does not.
    claims_untested: tuple[str, ...] = ()
    #: For each claim whose verdict changes, its verdict under each reading.
    verdicts: Mapping[str, tuple[Verdict, Verdict]] = field(
        default_factory=dict, compare=False, repr=False
    )

    def to_json(self) -> dict[str, object]:
        """The ``cruxes``, ``values`` and ``rules`` that differ, ``claims``, ``effects``, and
        ``best_play``.
        """
        values = (d for d in self.differences if d.setting not in (*CRUXES, "rules"))
        return {
            "cruxes": [d.to_json() for d in self.differences if d.setting in CRUXES],
            "values": [d.to_json() for d in values],
            "rules": next((d.to_json() for d in self.differences if d.setting == "rules"), None),
            "claims": {
                "broken": list(self.claims_broken),
                "restored": list(self.claims_restored),
                "untested": list(self.claims_untested),
            },
            "effects": [effect.to_json() for effect in self.effects],
            "best_play": self.best_play and self.best_play.to_json(),
        }


def compare(
    first: Reading,
    second: Reading,
    *,
    deals: int = 300,
    solved: int = 0,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Find where two readings differ, a case for each point, the claims lost, and the effect.

    The keywords are those of :func:`kanhu_rules.study.simulate`; with ``deals=0`` nothing is
    played. ``solved`` is the number of deals for :func:`kanhu_rules.study.best_play_effect`.

    >>> from kanhu_edition.claims.comparison import compare
    >>> from kanhu_rules import Reading
    >>> edition = Reading.named("edition")
    >>> found = compare(edition, edition.with_options(bonus="double"), deals=0)
    >>> [outcome.result["points"] for outcome in found.differences[0].outcomes]
    [4, 6]
    """
    settings = first.differences(second)
    disputed = [*settings, *(clause.name for clause in disputed_clauses(first, second))]
    games = [g for g in GAMES if deals and any(g in games_touched(key) for key in disputed)]
    if solved:
        check_count("solved", solved, 2, 1_000_000_000)

    def part(done: int) -> Progress | None:
        parts = len(games) + bool(solved) + 1
        return (lambda share: progress((done + share) / parts)) if progress else None

    effects = [
        simulate(
            first, second, game=game, deals=deals, seed=seed, workers=workers, progress=part(i)
        )
        for i, game in enumerate(games)
    ]
    best_play = None
    if solved:
        best_play = best_play_effect(
            first, second, deals=solved, seed=seed, workers=workers, progress=part(len(games))
        )
    changed = _changed_verdicts(first, second, disputed, part(len(games) + bool(solved)))

    def now(verdict: str) -> tuple[str, ...]:
        return tuple(id for id, (_, after) in changed.items() if after.verdict == verdict)

    return Comparison(
        differences=tuple(difference(setting, first, second) for setting in settings),
        claims_broken=now("fails"),
        claims_restored=now("holds"),
        effects=tuple(effects),
        best_play=best_play,
        claims_untested=now("untested"),
        verdicts=changed,
    )


def _changed_verdicts(
    first: Reading, second: Reading, disputed: Sequence[str], progress: Progress | None
) -> dict[str, tuple[Verdict, Verdict]]:
    """The claims of a game on which no disputed setting or clause bears are not tried."""
    spared = games_spared(disputed)
    claims = [claim for claim in load_edition().claims.values() if claim.game not in spared]
    after, checker = verdicts(claims, second, progress=progress), Checker(first)
    both = {
        claim.id: (verdict_on(claim, checker, shown=False), after[claim.id]) for claim in claims
    }
    return {id: (one, other) for id, (one, other) in both.items() if one.verdict != other.verdict}


def difference(setting: str, first: Reading, second: Reading) -> Difference:
    """One setting on which the readings differ, with its case."""
    if setting == "rules":
        return _hypotheses(first, second)
    values = first.settings.get(setting), second.settings.get(setting)
    pairs = _pairs(setting, first, second)
    stored = [case.position for case in cases_of(setting)] if setting in CRUXES else []
    refused = None
    for pair, position in product(pairs, stored):
        one, other = map(position.evaluate, pair)
        if substance(one) != substance(other) and not (one.unapplied or other.unapplied):
            found = Difference(setting, values, position, pair)
            if not (one.refusal or other.refusal):
                return found
            refused = refused or found
    if refused:
        return refused
    # A changed value has no stored case, and two rivals may agree on both of theirs.
    for pair in pairs:
        if searched := search_between(setting, *pair):
            return Difference(setting, values, searched, pair)
    return Difference(setting, values, None, (first, second))


def _pairs(setting: str, first: Reading, second: Reading) -> list[_Pair]:
    """Pairs that differ in this setting alone: amid each reading, then amid the edition's."""
    needs = CRUXES[setting].needs if setting in CRUXES else {}
    pairs = []
    for around in (first, second, Reading(needs)):
        rest = {key: value for key, value in around.settings.items() if key != setting}
        one, other = (
            Reading(
                {**rest, setting: r.settings[setting]} if setting in r.settings else rest,
                rules=around.hypotheses,
            )
            for r in (first, second)
        )
        try:
            rulebook(one), rulebook(other)
        except ReadingError:  # Half of an exchange of cards leaves two sets alike.
            continue
        pairs.append((one, other))
    return list(dict.fromkeys(pairs)) or [(first, second)]


def _hypotheses(first: Reading, second: Reading) -> Difference:
    """The difference that the hypotheses make, amid the second reading's settings."""
    pair = Reading(second.settings, rules=first.hypotheses), second
    ours, theirs = (", ".join(each.name for each in r.hypotheses) or None for r in pair)
    position, proved = smallest_between("rules", *pair) or (None, False)
    clauses = tuple(clause.name for clause in disputed_clauses(*pair))
    return Difference("rules", (ours, theirs), position, pair, clauses, proved)
