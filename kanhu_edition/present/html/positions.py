"""A position as the explorer's fields, an address or a picture; and its outcome as HTML."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

from kanhu_edition.present.html.cards import group, leaves, save_button, spread
from kanhu_edition.present.html.markup import Html, Messages, join, tag
from kanhu_edition.present.outcomes import (
    apart_from_doubts,
    conventions_of,
    name_or_code,
    retyped,
    verdict,
)
from kanhu_rules import InvalidCardError, Reading, Step, parse_cards
from kanhu_rules.cards import Card, CardSet
from kanhu_rules.questions import Shown, options_of, questions
from kanhu_rules.study import Outcome, Position
from kanhu_rules.wording import Name, Seat, Wording


def position_of(ask: str, groups: Sequence[str], **fields: object) -> Position:
    """The position that the explorer's fields describe. Fields of other questions are ignored."""
    question = questions()[ask]
    options = {name: fields.get(name) or None for name in question.options}
    return Position.asking(question, groups, **options)


def fields_of(position: Position, wording: Wording) -> dict[str, Any]:
    """The explorer's fields for a position; the inverse of :func:`position_of`."""
    question, every = position.question, options_of(questions().values())
    groups = [" ".join(position.groups)] if question.most_groups == 1 else list(position.groups)
    blank = {name: "" if option.metavar else False for name, option in every.items()}
    groups = [retyped(words, wording) for words in groups]
    cards = {name: retyped(words, wording) for name, words in position.option_cards.items()}
    return {"ask": question.id, "groups": groups, **blank, **position.options, **cards}


def address_of(position: Position, first: Reading, second: Reading, wording: Wording) -> str:
    """The explorer's address for this position under two readings."""
    own = fields_of(position, wording)
    fields = {
        "ask": own["ask"],
        "cards": own["groups"],
        **{name: "yes" if own[name] is True else own[name] for name in position.options},
        "first": name_or_code(first),
        "second": name_or_code(second),
    }
    query = urlencode({name: value for name, value in fields.items() if value}, doseq=True)
    return f"explorer.html?{query}#explorer-compare"


def cards_in(words: str) -> tuple[Card, ...]:
    """The cards named, or none if they cannot be read: the outcome will say why."""
    try:
        return parse_cards(words)
    except InvalidCardError:
        return ()


def position_cards(
    position: Position, messages: Messages, winner: int | None = None, answers: Sequence[Any] = ()
) -> Html:
    """Each group under the name of its holder, on which the ``answers`` beside it may bear."""
    return spread(_groups(position, messages, winner, answers), messages)


def _groups(
    position: Position, messages: Messages, winner: int | None, answers: Sequence[Any]
) -> Iterator[Html]:
    question = position.question
    if question.most_groups == 1:
        yield leaves(cards_in(" ".join(position.groups)), messages)
    else:
        for seat, words in enumerate(position.groups):
            if cards := cards_in(words):
                key = question.holder(seat, position.options, answers)
                caption = messages.say(f"explorer.holder.{key}", seat=Seat(seat))
                yield group(leaves(cards, messages), caption, marked=seat == winner)
            elif question.is_pass(words):
                yield passed(Seat(seat).localised(messages.wording), messages)
    for key, extra in position.option_cards.items():
        if cards := cards_in(extra):
            yield group(leaves(cards, messages), messages.say(f"explorer.holder.{key}"))


def passed(holder: str, messages: Messages) -> Html:
    """The gap where a player put down nothing."""
    return group(tag("span.leaf.no-leaf", messages.say("name.pass")), holder)


def outcome_html(
    outcome: Outcome, messages: Messages, other: Outcome | None = None, *, folded: bool = False
) -> Html:
    """The result and its steps. Those that ``other`` does not share are marked."""
    style = "p.verdict.refused" if outcome.refusal else "p.verdict"
    steps = step_list(outcome.steps, messages, other.steps if other and other.answer else None)
    if folded:
        summary = tag("summary", messages.say("explorer.steps", count=len(outcome.steps)))
        steps = tag("details", summary, steps)
    sentences = verdict(outcome, messages.wording)
    result = tag(style, (tag("span", messages.marked(line), " ") for line in sentences))
    aims = (tag("p.quiet", line) for line in conventions_of(outcome, messages.wording))
    return tag("div.outcome", result, aims, _picture(outcome, messages), steps)


def step_list(
    steps: Sequence[Step], messages: Messages, other: Sequence[Step] | None = None
) -> Html:
    """Each step with a link to its passage, its basis, and a link to its crux."""
    shared = {step.render(messages.wording) for step in (steps if other is None else other)}
    items = []
    for step in steps:
        words = step.render(messages.wording)
        crux = join(" · ", messages.link(step.crux)) if step.crux else None
        basis = tag(f"span.step-{step.basis}", messages.name(Name(step.basis)))
        grounds = tag("span.step-grounds", messages.link(step.passage), " · ", basis, crux)
        said = messages.marked(words)
        items.append(tag("li", said if words in shared else tag("mark", said), " ", grounds))
    return tag("ol.steps", items) if items else Html()


def account(steps: Sequence[Step], messages: Messages) -> Html:
    """The steps of a game in play, with those that only name a doubtful rule folded away."""
    told, doubts = apart_from_doubts(steps)
    summary = tag("summary", messages.say("explorer.doubts", count=len(doubts)))
    folded = tag("details.doubts", summary, step_list(doubts, messages)) if doubts else None
    return join(step_list(told, messages), folded)


def plays_html(
    plays: Iterable[tuple[str, CardSet]], messages: Messages, best: CardSet | None
) -> Html:
    """The plays of one trick, each over the name of its player, with the best one marked."""
    return _drawn([Shown(cards, holder, cards == best) for holder, cards in plays], messages)


def _picture(outcome: Outcome, messages: Messages) -> Html | None:
    """The cards as this reading would have them played or laid out."""
    if outcome.refusal or not outcome.position:
        return None
    parts = outcome.position.question.picture(outcome.answer, messages.wording)
    drawn = [_drawn(part, messages) for part in parts]
    return tag("div.leaf-spread.small", drawn, save_button(messages)) if drawn else None


def _drawn(part: Shown | Sequence[Shown], messages: Messages) -> Html:
    if not isinstance(part, Shown):
        return tag("span.leaf-row", (_drawn(each, messages) for each in part))
    if not part.cards:
        return passed(part.caption, messages)
    return group(leaves(part.cards, messages), part.caption, marked=part.marked)
