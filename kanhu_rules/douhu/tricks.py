"""A finished trick, and its explanation."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from kanhu_rules.cards import CardSet
from kanhu_rules.cards.art import draw
from kanhu_rules.douhu.facts import Facts
from kanhu_rules.douhu.moves import check_discard, check_lead, check_permitted
from kanhu_rules.douhu.rulebook import Rulebook, rulebook
from kanhu_rules.douhu.rules import course, ranking, rewards
from kanhu_rules.douhu.rules.plays import described
from kanhu_rules.errors import IllegalPlayError
from kanhu_rules.explanation import completed
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Step, as_decided_by, only_readers
from kanhu_rules.wording import Seat


@dataclass(frozen=True)
class Trick:
    """The plays of one trick, who won it, and what it earned."""

    #: What was put down, in order. A pass is empty.
    plays: tuple[CardSet, ...]
    #: Who put down each.
    seats: tuple[int, ...]
    reading: Reading = field(repr=False)
    #: Whether an opponent still held something that beats the winning play.
    outranked: bool = field(default=False, repr=False)
    #: In a hand, the facts that a hypothesis was told at each play and then at the trick's end.
    _facts: tuple[Facts, ...] = field(default=(), repr=False)

    @property
    def winner(self) -> int:
        """The winner's seat; in a trick judged alone, the winning play's index from 0."""
        return self.seats[self._holders[-1]]

    @property
    def winning_play(self) -> CardSet:
        """The cards that won."""
        return self.plays[self._holders[-1]]

    @property
    def points(self) -> int:
        """What the winning play earns."""
        key = self.winning_play.mask, len(self._holders) > 1, self.outranked
        return self._rules_at(len(self.plays)).winning_points[key]

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """What each play is, why it does or does not take the trick, and each reward."""
        return completed(self._told(), self.reading, self._result_under)

    def to_json(self) -> dict[str, object]:
        """``winner`` and ``points``; and ``beaten_points`` if a beaten play earns anything."""
        beaten = sum(
            self._rules_at(captor).beaten_points[self.plays[holder].mask]
            for holder, captor in pairwise(self._holders)
        )
        outcome: dict[str, object] = {"winner": self.winner, "points": self.points}
        return {**outcome, "beaten_points": beaten} if beaten else outcome

    def _repr_svg_(self) -> str:
        captions = [f"{n}. {Seat(seat).localised({})}" for n, seat in enumerate(self.seats, 1)]
        captions[self._holders[-1]] += f" +{self.points}"
        return draw(dict(zip(captions, self.plays, strict=True)))

    def _check(self) -> None:
        """Refuse plays that could not make a trick, whatever else the hands held."""
        check_lead(self._rules_at(0), self.plays[0].mask)
        lead = self._rules.plays[self.plays[0].mask]
        for index, reply in enumerate(self.plays[1:], 1):
            rules = self._rules_at(index)
            check_permitted(rules, lead, reply.mask)
            if index not in self._holders:
                sizes = rules.discards[lead.cards.mask, False]
                # Cards that are shown where the reading has a pass stand for that pass.
                if not (sizes == (0,) and len(reply) == len(lead.cards)):
                    check_discard(rules, lead, reply.mask, sizes)

    @cached_property
    def _rules(self) -> Rulebook:
        return rulebook(self.reading, sum(cards.mask for cards in self.plays))

    def _rules_at(self, index: int) -> Rulebook:
        """The tables for one play or, past the last, for the trick's end."""
        rules = self._rules
        if self._facts or not rules.facts:
            return rules.given(self._facts[index]) if self._facts else rules
        moves = tuple(zip(self.seats, self.plays, strict=True))
        seat = self.seats[index] if index < len(moves) else self.winner
        known = {"seat": seat, "trick": moves[:index]}
        return rules.given(FrozenDict((k, v) for k, v in known.items() if k in rules.facts))

    @cached_property
    def _holders(self) -> list[int]:
        """The index of the lead, and of each play that took the trick over."""
        holders, lead = [0], self.plays[0].mask
        for index, reply in enumerate(self.plays[1:], 1):
            if self._rules_at(index).captures(lead, self.plays[holders[-1]].mask, reply.mask):
                holders.append(index)
        return holders

    def _result_under(self, reading: Reading) -> object:
        again = replace(self, reading=reading)
        check_lead(again._rules_at(0), self.plays[0].mask)
        try:
            again._check()
        except IllegalPlayError:
            # In a hand this may be no fault, as when a short hand discards all that it has.
            return again.to_json(), "irregular"
        return again.to_json()

    def _told(self) -> Iterator[Step]:
        rules = self._rules_at(0)
        lead = rules.plays[self.plays[0].mask]
        yield from self._described(0)
        yield from course.may_lead.steps(lead, rules.reading)
        for index in range(1, len(self.plays)):
            yield from self._reply_steps(index)
        best, captured = rules.plays[self.winning_play.mask], len(self._holders) > 1
        reading = self._rules_at(len(self.plays)).reading
        for step in rewards.winning_reward.steps(best, captured, self.outranked, reading):
            yield step.with_values(seat=Seat(self.winner))

    def _described(self, index: int) -> Iterator[Step]:
        cards, seat = self.plays[index], Seat(self.seats[index])
        play = usual = self._rules.plays.get(cards.mask)
        if self.reading.hypotheses:
            usual = rulebook(self.reading.without_rules()).plays.get(cards.mask)
        if play:
            step = described(play, self.reading).with_values(seat=seat)
            yield step if play == usual else replace(step, basis="reader", crux=None)
        elif usual:
            yield Step("douhu.no-play", "douhu.9", "reader", None, {"cards": cards})

    def _reply_steps(self, index: int) -> Iterator[Step]:
        rules, cards = self._rules_at(index), self.plays[index]
        reading, holder = rules.reading, max(i for i in self._holders if i < index)
        best, lead = rules.plays[self.plays[holder].mask], rules.plays[self.plays[0].mask]
        values = {"seat": Seat(self.seats[index]), "cards": cards, "target": best.cards}
        circled = self.seats[index] in self.seats[:index]
        if circled:
            yield Step("douhu.goes-round", "douhu.19", "convention", "circuits", values)
        yield from self._described(index)
        if play := rules.plays.get(cards.mask):
            beats_best, steps = ranking.beats.rule(play, best, reading)
            beats_lead, lead_steps = ranking.beats.rule(play, lead, reading)
            yield from steps
            if target_steps := course.takes_trick.steps(beats_best, beats_lead, reading):
                yield from (*only_readers(lead_steps if holder else ()), *target_steps)
        if index in self._holders:
            yield Step("douhu.takes", "douhu.19", "stated", None, values)
            for step in rewards.beaten_reward.steps(best, reading):
                yield step.with_values(seat=Seat(self.seats[holder]))
            return
        sizes, readers = course.discard_sizes.rule(lead, circled, reading)
        yield from readers
        if cards and sizes != (0,):
            step = Step("douhu.discards", "douhu.15", "inferred", "cannot-beat", values)
        else:
            crux = "circuits" if circled else "cannot-beat"
            step = Step("douhu.passes", "douhu.15", "convention", crux, values)
        yield as_decided_by(readers, step)
        if cards and len(cards) < min(sizes):
            yield Step("douhu.short-hand", "douhu.15", "convention")
