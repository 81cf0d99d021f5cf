"""Answers for all readings in words."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kanhu_edition.present.outcomes import name_or_code, verdict_line
from kanhu_rules import CRUXES, Reading
from kanhu_rules.study import Position
from kanhu_rules.study.inference import Conflict, EveryReading, Fit, ReadingSet
from kanhu_rules.wording import Name, Wording, fill

# What people are shown. The JSON has every outcome and every condition.
_OUTCOMES_SHOWN, _CONDITIONS_SHOWN = 8, 3
COMBINATIONS_SHOWN = 12


class OutcomeGroup(NamedTuple):
    """The outcomes that people would be told in the same words."""

    readings: ReadingSet
    example: Reading


class Paragraph(NamedTuple):
    """A sentence, the lines that stand under it, and a reading that bears it out."""

    heading: str
    details: Sequence[str] = ()
    example: Reading | None = None


def lines_of(paragraphs: Iterator[Paragraph]) -> list[str]:
    """The paragraphs for a terminal."""
    return [line for each in paragraphs for line in (each.heading, *each.details)]


def condition_text(condition: Mapping[str, Sequence[str]], wording: Wording) -> str:
    """A condition on one line, as in ``flower=one|zero and twenty=bust``."""
    parts = (f"{crux}={'|'.join(options)}" for crux, options in condition.items())
    return wording["cli.inference.and"].join(parts)


def verdicts_of(position: Position, found: EveryReading) -> list[OutcomeGroup]:
    """The outcomes, with those joined that differ only in what a verdict leaves unsaid."""
    verdicts: dict[str, OutcomeGroup] = {}
    for outcome in found.outcomes:
        gist = json.dumps(outcome.result and position.question.gist(outcome.result))
        first = verdicts.setdefault(gist, OutcomeGroup(outcome.readings, outcome.example))
        verdicts[gist] = first._replace(readings=first.readings | outcome.readings)
    return list(verdicts.values())


def counted_line(found: EveryReading, game: str, faithful: bool, wording: Wording) -> str:
    """Which readings were asked."""
    key = "inference.counted-faithful" if faithful else "inference.counted"
    return _say(wording, key, **_counts(found.readings), game=Name(game))


def outcome_paragraphs(
    position: Position, found: EveryReading, wording: Wording
) -> Iterator[Paragraph]:
    """Each verdict, over the conditions under which it follows."""
    verdicts = verdicts_of(position, found)
    if not verdicts:
        yield Paragraph(_say(wording, "inference.none-faithful"))
    shown = verdicts[:_OUTCOMES_SHOWN]
    summaries = [each.readings.summary(_CONDITIONS_SHOWN, found.readings) for each in shown]
    untold = [complete for _, complete in summaries].count(False) + len(verdicts) - len(shown)
    for verdict, (conditions, complete) in zip(shown, summaries, strict=True):
        if len(verdicts) == 1:
            details = [_say(wording, "inference.always")]
        elif not complete and untold == 1:
            details = [_say(wording, "inference.otherwise")]
        else:
            details = list(_condition_lines(conditions, complete, wording))
        words = verdict_line(position.evaluate(verdict.example), wording)
        heading = _say(wording, "inference.outcome", verdict=words, **_counts(verdict.readings))
        yield Paragraph(heading, details, verdict.example)
    if len(verdicts) > len(shown):
        yield Paragraph(_say(wording, "inference.more", count=len(verdicts) - len(shown)))


def fit_line(found: Fit, faithful: bool, wording: Wording) -> str:
    """How many readings agree with all that was asked of them."""
    seen = len(found.agreeing)
    demand = ("both" if faithful else "observed") if seen else "faithful"
    return _say(wording, f"fit.count-{demand}", **_counts(found.readings), seen=seen)


def agreement_paragraphs(
    found: Fit,
    exclusions: tuple[Sequence[tuple[Mapping[str, Sequence[str]], Conflict]], bool],
    chosen: Reading,
    quote: Callable[[str], str],
    wording: Wording,
) -> Iterator[Paragraph]:
    """What the agreeing readings have in common. ``quote`` gives Pan's words for a claim."""
    if forced := found.readings.forced:
        taken = " ".join(f"{crux}={option}" for crux, option in forced.items())
        yield Paragraph(_say(wording, "fit.forced", options=taken))
    excluded, complete = exclusions
    details = [
        _say(
            wording,
            "fit.exclusion",
            condition=condition_text(condition, wording),
            reasons=" + ".join([*why.observations, *map(quote, why.given)]),
        )
        for condition, why in excluded
    ]
    details += [] if complete else [_say(wording, "fit.more-combinations")]
    yield Paragraph(_say(wording, f"fit.{'' if excluded else 'nothing-'}ruled-out"), details)
    options = found.readings.options
    still_open = sum(left == CRUXES[crux].options for crux, left in options.items())
    yield Paragraph(_say(wording, "fit.open", count=still_open, total=len(options)))
    key, nearest = "fit.agrees" if found.nearest == chosen else "fit.nearest", found.nearest
    heading = _say(wording, key, chosen=chosen.code, nearest=name_or_code(nearest or chosen))
    yield Paragraph(heading, example=nearest)


def conflict_heading(conflict: Conflict, wording: Wording) -> str:
    """What to say over the observations and claims that cannot all hold."""
    if conflict.given:
        kind = "pan" if conflict.observations else "chosen"
    else:
        kind = "alone" if len(conflict.observations) == 1 else "together"
    return _say(wording, f"fit.conflict-{kind}")


def _say(wording: Wording, key: str, /, **values: object) -> str:
    return fill(wording[f"cli.{key}"], values, wording)


def _counts(readings: ReadingSet) -> dict[str, str]:
    return {"count": f"{readings.count:,}", "total": f"{readings.total:,}"}


def _condition_lines(
    conditions: Sequence[Mapping[str, Sequence[str]]], complete: bool, wording: Wording
) -> Iterator[str]:
    for number, condition in enumerate(conditions):
        key = "inference.or-when" if number else "inference.when"
        yield _say(wording, key, condition=condition_text(condition, wording))
    if not complete:
        yield _say(wording, "inference.other-ways")
