from typing import NamedTuple

from kanhu_rules.cards import parse_card
from kanhu_rules.fields import Field, seat
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.questions import Argument, Question, say
from kanhu_rules.steps import Step
from kanhu_rules.wording import Seat

from .rules import winner  # noqa: TID252


class Showdown(NamedTuple):
    seat: int
    steps: tuple[Step, ...] = (Step("toy.shown", "toy.1", "stated"),)

    def to_json(self):
        return {"taker": self.seat}


class High(Question):
    game = "toy"
    command = "high"
    summary = "find the highest card"
    groups = Argument("CARD", "each player's card")
    most_groups = 3
    options = FrozenDict(low=Argument(None, "the lowest wins"))
    sample = ("一萬", "二索")
    fields = FrozenDict(taker=Field(seat(), "seat"))

    def answer(self, groups, options, reading):
        sign = -1 if "low" in options else 1
        return Showdown(winner(tuple(sign * parse_card(each).numeral for each in groups), reading))

    def verdict(self, answer, wording):
        yield say(wording, "outcome.toy", seat=Seat(answer.seat))


QUESTIONS = (High(),)
