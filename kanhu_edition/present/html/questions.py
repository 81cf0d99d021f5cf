"""A position as the explorer's fields, as an address and as a picture."""

from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

from kanhu_edition.present.html.leaves import group, leaves, spread
from kanhu_edition.present.html.markup import Html, tag
from kanhu_edition.present.html.phrasebook import Phrasebook
from kanhu_edition.present.readings import name_or_code
from kanhu_rules import InvalidCardError, Reading, parse_cards
from kanhu_rules.cards import Card
from kanhu_rules.questions import options_of, questions
from kanhu_rules.study import Position
from kanhu_rules.wording import Seat


def position_of(ask: str, groups: Sequence[str], **fields: object) -> Position:
    """The position that the explorer's fields describe. Fields of other questions are ignored."""
    question = questions()[ask]
    options = {name: fields.get(name) or None for name in question.options}
    return Position.asking(question, groups, **options)


def fields_of(position: Position) -> dict[str, Any]:
    """The explorer's fields for a position; the inverse of :func:`position_of`."""
    question, every = position.question, options_of(questions().values())
    groups = [" ".join(position.groups)] if question.most_groups == 1 else list(position.groups)
    blank = {name: "" if option.metavar else False for name, option in every.items()}
    return {"ask": question.id, "groups": groups, **blank, **position.options}


def address_of(position: Position, first: Reading, second: Reading) -> str:
    """The explorer's address for this position under two readings."""
    own = fields_of(position)
    fields = {
        "ask": own["ask"],
        "cards": own["groups"],
        **{name: "yes" if value is True else value for name, value in position.options.items()},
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
    position: Position, book: Phrasebook, winner: int | None = None, answers: Sequence[Any] = ()
) -> Html:
    """Each group under the name of its holder, on which the ``answers`` beside it may bear."""
    return spread(_groups(position, book, winner, answers), book)


def _groups(
    position: Position, book: Phrasebook, winner: int | None, answers: Sequence[Any]
) -> Iterator[Html]:
    question = position.question
    if question.most_groups == 1:
        yield leaves(cards_in(" ".join(position.groups)), book)
    else:
        for seat, words in enumerate(position.groups):
            if cards := cards_in(words):
                key = question.holder(seat, position.options, answers)
                caption = book.say(f"explorer.holder.{key}", seat=Seat(seat))
                yield group(leaves(cards, book), caption, marked=seat == winner)
            elif question.is_pass(words):
                yield passed(Seat(seat).localised(book.wording), book)
    for key, extra in position.option_cards.items():
        if cards := cards_in(extra):
            yield group(leaves(cards, book), book.say(f"explorer.holder.{key}"))


def passed(holder: str, book: Phrasebook) -> Html:
    """The gap where a player put down nothing."""
    return group(tag("span.leaf.no-leaf", book.say("name.pass")), holder)
