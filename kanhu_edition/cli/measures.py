"""What ``compare`` and ``simulate`` say of the play: each effect, beside its control."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kanhu_edition.claims.stored.figures import sample_assumption
from kanhu_edition.cli.matches import player_label
from kanhu_edition.cli.report import say
from kanhu_edition.export.tables import Cell, Table
from kanhu_edition.present.outcomes import control_sentence, percent, signed
from kanhu_edition.text import Language, wording
from kanhu_rules.douhu.questions import SOLVE
from kanhu_rules.study import BestPlayEffect, Estimate, Multiverse, Paired, Simulation, Variation
from kanhu_rules.study.simulating.trials import simulated_game
from kanhu_rules.wording import Name, fill

Run = Simulation | BestPlayEffect

#: One line of results: game, player, what is measured, under which reading, and the estimate.
Measure = tuple[str, str, str, str, Estimate]


class _Figure(NamedTuple):
    """Something that the second reading changes, and that the control may."""

    what: str
    shown: Callable[[Estimate], str]
    effect: Estimate
    control: Estimate | None

    def line(self, lang: Language) -> str:
        said = say(lang, "measure.line", what=self.what, share=self.shown(self.effect))
        beside = self.control and say(lang, "measure.beside", share=self.shown(self.control))
        return said + (beside or "")


def game_of(run: Run) -> str:
    """The id of the game that was played or solved."""
    return run.game if isinstance(run, Simulation) else SOLVE.game


def _figures(run: Run, lang: Language) -> list[_Figure]:
    control = run.control
    assert control
    assert run.reversals
    result = say(lang, "measure.result" if isinstance(run, Simulation) else "compare.margin")
    shift = run.advantage.difference if isinstance(run, Simulation) else run.advantage
    return [
        _Figure(say(lang, "measure.winner"), percent, run.winner_changes, control.winner_changes),
        _Figure(say(lang, "measure.reversed"), percent, run.reversals, None),
        _Figure(result, percent, run.result_changes, control.result_changes),
        _Figure(say(lang, f"measure.shift-{game_of(run)}"), signed, shift, control.advantage),
    ]


def _varying(run: Run, found: Multiverse, lang: Language) -> list[tuple[_Figure, Variation]]:
    winner, *_, shift = _figures(run, lang)
    return [
        (figure._replace(effect=variation.mean, control=control), variation)
        for figure, variation, control in (
            (winner, found.winner_changes, found.control.winner_changes),
            (shift, found.advantage, found.control.advantage),
        )
    ]


def run_text(run: Run, lang: Language, *, sets: bool) -> Iterator[str | Table]:
    """A run, for people."""
    counts = {"deals": run.deals, "seed": run.seed}
    if isinstance(run, Simulation):
        who = {"player": player_label(run.player, lang), "players": run.players}
        yield say(lang, "measure.heading", game=Name(run.game), **who, **counts)
    else:
        yield say(lang, "compare.solved", **counts)
    yield from (figure.line(lang) for figure in _figures(run, lang))
    yield _control(run, lang)
    if isinstance(run, Simulation):
        rows = [[say(lang, f"measure.advantage-{run.game}"), *map(signed, _sides(run.advantage))]]
        for name, pair in run.sets.items() if sets else ():
            rows.append([say(lang, "measure.set", name=Name(name)), *map(percent, _sides(pair))])
        yield Table(["", *(say(lang, f"measure.{side}") for side in vars(run.advantage))], rows)
    if run.multiverse:
        yield from ("", *_multiverse_text(run, run.multiverse, lang))


def _sides(pair: Paired) -> list[Estimate]:
    return list(vars(pair).values())


def _control(run: Run, lang: Language) -> str:
    assert run.control
    is_lucky = isinstance(run, Simulation) and simulated_game(run.game).asks_for_moves
    return control_sentence(run.control.disturbances, is_lucky, wording(lang))


def _sample(found: Multiverse, lang: Language) -> str:
    held = wording(lang)["outcome.comma"].join(found.held) or wording(lang)["evidence.none"]
    return say(lang, "multiverse.sample", readings=found.readings, deals=found.deals, held=held)


def _multiverse_text(run: Run, found: Multiverse, lang: Language) -> Iterator[str]:
    yield _sample(found, lang)
    for figure, variation in _varying(run, found, lang):
        spread, left = (
            figure.shown(each).replace("+", "")
            for each in (variation.spread, variation.unexplained)
        )
        yield figure.line(lang)
        yield "  " + say(lang, "measure.line", what=say(lang, "multiverse.spread"), share=spread)
        for each in variation.dependences:
            sides = {side: figure.shown(vars(each)[side]) for side in ("taking", "otherwise")}
            yield "  " + say(lang, "multiverse.depends", option=each.setting, **sides)
        last = "multiverse.left" if variation.dependences else "multiverse.independent"
        yield "  " + say(lang, last, spread=left)
    yield from _cautions(run, lang)


def _cautions(run: Run, lang: Language) -> list[str]:
    keys = ["multiverse"] if isinstance(run, Simulation) else ["multiverse", "winner-leads"]
    return [wording(lang)[f"provenance.{key}"] for key in keys]


def measures(run: Run, lang: Language, *, sets: bool) -> list[Measure]:
    """A run's estimates, a line each."""
    both, control = say(lang, "measure.both"), say(lang, "measure.control")
    figures = _figures(run, lang)
    # Where the players' advantage is given under each reading, so is the difference.
    said = figures[:-1] if isinstance(run, Simulation) else figures
    lines = [(figure.what, both, figure.effect) for figure in said]
    lines += [(figure.what, control, figure.control) for figure in figures if figure.control]
    if isinstance(run, Simulation):
        paired = {say(lang, f"measure.advantage-{run.game}"): run.advantage}
        if sets:
            paired |= {say(lang, "measure.set", name=Name(n)): p for n, p in run.sets.items()}
        for what, pair in paired.items():
            lines += [(what, say(lang, f"measure.{s}"), each) for s, each in vars(pair).items()]
    for figure, variation in _varying(run, run.multiverse, lang) if run.multiverse else ():
        sides = {both: figure.effect, control: figure.control}
        sides[say(lang, "multiverse.spread")] = variation.spread
        for each in variation.dependences:
            sides[say(lang, "multiverse.with", option=each.setting)] = each.taking
            sides[say(lang, "multiverse.without", option=each.setting)] = each.otherwise
        what = say(lang, "multiverse.what", what=figure.what)
        lines += [(what, side, estimate) for side, estimate in sides.items() if estimate]
    who = (
        player_label(run.player, lang) if isinstance(run, Simulation) else say(lang, "compare.open")
    )
    return [(Name(game_of(run)).localised(wording(lang)), who, *line) for line in lines]


def measures_table(lines: Sequence[Measure], lang: Language) -> Table:
    """The estimates as plain numbers, for CSV and Markdown."""
    columns = ("game", "player", "what", "reading", "value", "low", "high")
    rows: list[list[Cell]] = [[*about, *estimate.to_json().values()] for *about, estimate in lines]
    return Table([say(lang, f"measure.column-{column}") for column in columns], rows)


def assumptions_of(runs: Sequence[Run], lang: Language) -> list[str]:
    """Who played in these runs and which deals, beside which control, and what that can show."""
    words, said = wording(lang), []
    for run in runs:
        if isinstance(run, Simulation):
            sample = sample_assumption(run.players, run.player, run.deals, run.seed, words)
            about = {"heading": Name(run.game), "assumptions": sample}
            said.append(fill(words["provenance.column"], about, words))
        else:
            said.append(words["provenance.solved"].format(deals=run.deals, seed=run.seed))
        said.append(_control(run, lang))
        if run.multiverse:
            said += [_sample(run.multiverse, lang), *_cautions(run, lang)]
    return [*dict.fromkeys(said), words["provenance.sampled"]] if runs else []
