"""An outcome in words, for the terminal, the pages and the explorer alike.

The browser imports this module, so it needs only the standard library and ``kanhu_rules``.
"""

from collections.abc import Iterable

from kanhu_rules.questions import say
from kanhu_rules.study import Outcome, Position
from kanhu_rules.wording import Wording


def verdict(outcome: Outcome, wording: Wording) -> list[str]:
    """The result or the refusal, a sentence at a time."""
    if outcome.refusal or not outcome.position:
        return [say(wording, "outcome.refused", cause=outcome.refusal)]
    return list(outcome.position.question.verdict(outcome.answer, wording))


def verdict_line(outcome: Outcome, wording: Wording) -> str:
    """The whole verdict, for a line or a cell."""
    return one_line(verdict(outcome, wording), wording)


def one_line(sentences: Iterable[str], wording: Wording) -> str:
    """The sentences run together."""
    stop, space = wording["outcome.stop"], wording["outcome.space"]
    return space.join(line.removesuffix(stop) + stop for line in sentences)


def conventions(positions: Iterable[Position | None], wording: Wording) -> list[str]:
    """What the answers to these take for granted. Of each command, the largest speaks for all."""
    by_size = sorted(filter(None, positions), key=lambda each: len(each.groups))
    largest = {each.command: each for each in by_size}.values()
    return [line for each in largest for line in each.question.conventions(each.groups, wording)]


def conventions_of(outcome: Outcome, wording: Wording) -> list[str]:
    """What an answer takes for granted. A refusal takes nothing."""
    return [] if outcome.refusal else conventions([outcome.position], wording)
