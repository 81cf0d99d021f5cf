"""Copying a rulebook and a state into the kernels' records."""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from kanhu_rules.cards import CardSet
from kanhu_rules.douhu.rulebook import EVERY_CARD, SUITS, Rulebook, singles
from kanhu_rules.douhu.rules.course import raid
from kanhu_rules.douhu.state import State
from kanhu_rules.study.compiled.records import CHUNK, FIRST_GROUP, NO_PLAY, SIZE_BITS, TABLES
from kanhu_rules.study.solving.canonical import marked_cards, usable_groups
from kanhu_rules.study.solving.handicaps import prizes
from kanhu_rules.study.solving.paths import MOST_PLAYS, MOST_SEATS, contests, piles
from kanhu_rules.study.solving.ratings import raiders, ratings, winner_leads, winnings
from kanhu_rules.study.solving.shortcuts import bounds_hold, symmetries_hold

_EMPTY_SEATS = (0,) * MOST_SEATS


class CompiledRules:
    """A rulebook as one record, for one number of players."""

    def __init__(self, rules: Rulebook, players: int) -> None:
        self._rules, self._players = rules, players
        groups = [play for play in rules.plays if play.bit_count() > 1]
        self._numbers = {card: card.bit_length() - 1 for card in singles(rules.cards.mask)}
        self._numbers |= {group: number for number, group in enumerate(groups, FIRST_GROUP)}
        self.record = np.zeros(1, TABLES)
        self._set(plays=FIRST_GROUP + len(groups))
        self._copy_turns()
        self._copy_plays()
        self._copy_replies()
        self._copy_raids()
        self._copy_sets()
        self._copy_shortcuts()

    def words(self, state: State) -> tuple[int, ...]:
        """A state as the first words of a node."""
        hands, turn, trick, won, aside, vanguard, _ = state
        empty = _EMPTY_SEATS[len(hands) :]
        table: tuple[int, ...] = NO_PLAY, NO_PLAY, 0, 0, 0, 0
        if trick:
            leader, lead, holder, best, cards, circled = trick
            table = self._numbers[lead], self._numbers[best], leader, holder, cards, circled
        return *hands, *empty, *won, *empty, turn, aside, vanguard, *table

    def _set(self, **fields: Any) -> None:
        """Set each field, or as much of the beginning of an array as is given."""
        for name, value in fields.items():
            self.record[name][0, *map(slice, np.shape(value))] = value  # type: ignore[index]

    def _set_by_play(self, **fields: dict[int, Any]) -> None:
        for name, values in fields.items():
            field = self.record[name][0]
            for play, value in values.items():
                field[self._numbers[play]] = value

    def _copy_turns(self) -> None:
        turns = self._rules.turns[self._players]
        self._set(players=self._players, keeps_all=self._rules.kept == "all")
        self._set(**{name: getattr(turns, name) for name in turns.__slots__})

    def _copy_plays(self) -> None:
        rules, plays = self._rules, self._rules.plays
        self._set_by_play(
            cards={play: play for play in plays},
            may_lead=dict.fromkeys(rules.leads, 1),
            beaten_points={play: rules.beaten_points[play] for play in plays},
            winning_points={play: np.reshape(winnings(rules, play), (2, 2)) for play in plays},
            follow={lead: rules.replies_to(lead, lead).follow for lead in rules.leads},
            discards={
                lead: [_digits(rules.discards[lead, circled]) for circled in (False, True)]
                for lead in rules.leads
            },
        )
        beats = self.record["beats"][0]
        for play, number in self._numbers.items():
            beats[number, [self._numbers[reply] for reply in rules.beaters[play]]] = True

    def _copy_replies(self) -> None:
        numbers, compulsory = self._numbers, self.record["compulsory"][0]
        captors = self.record["captors"][0]
        for (lead, best), replies in contests(self._rules, self._players).items():
            bits = sum([1 << numbers[captor] for captor in replies.captors])
            place = numbers[lead], numbers[best]
            captors[place] = np.frombuffer(bits.to_bytes(MOST_PLAYS // 8, "little"), "<i8")
            compulsory[place] = replies.compulsory

    def _copy_raids(self) -> None:
        rules, raiding = self._rules, raiders(self._rules)
        self._set_by_play(raids=dict.fromkeys(raiding, 1))
        # The edition's raid takes one card, by a fixed preference, which is learnt by asking it.
        camp, nothing, booty = rules.pack, (CardSet(),) * self._players, []
        while raiding and camp:
            taken = raid(0, nothing, camp, rules.reading)[0]
            booty.append(taken.mask)
            camp -= taken
        self._set(raiders=len(raiding), raider_cards=raiding, booty=booty)

    def _copy_sets(self) -> None:
        rules = self._rules
        sets = list(rules.sets.values()) if rules.kept != "none" else []
        self._set(
            sets=len(sets),
            set_cards=[scored.cards.mask for scored in sets],
            final_points=[rules.final_points[cards] for cards in piles(rules)],
        )

    def _copy_shortcuts(self) -> None:
        rules, rated = self._rules, ratings(self._rules)
        most, symmetric = rated.most, symmetries_hold(rules)
        alone = {play: sum(most[card] for card in singles(play)) for play in most}
        self._set_by_play(
            usable=dict.fromkeys(usable_groups(rules) if symmetric else rules.plays, 1),
            least=rated.least,
            most=most,
            extra={play: max(0, most[play] - alone[play]) for play in most},
            higher=rated.higher,
            lower=rated.lower,
        )
        lower, by_chunk = self.record["lower"][0], self.record["lower_by_chunk"][0]
        for chunk, bit in product(range(len(by_chunk)), range(CHUNK)):
            if (card := chunk * CHUNK + bit) < FIRST_GROUP:
                by_chunk[chunk, 1 << bit : 2 << bit] = by_chunk[chunk, : 1 << bit] | lower[card]
        self._set(
            cheapest=min(most[card] for card in singles(rules.cards.mask)),
            prizes=prizes(rules),
            marked=marked_cards(rules) | _out_of_order(rules) if symmetric else EVERY_CARD,
            symmetries_hold=symmetric,
            bounds_hold=bounds_hold(rules),
            winner_leads=winner_leads(rules, self._players),
            draws_cards=rated.draws_cards,
        )


#: The record of a rulebook, made once.
compiled_rules = lru_cache(maxsize=128)(CompiledRules)


def _digits(sizes: tuple[int, ...]) -> int:
    return sum(min(size, FIRST_GROUP) + 1 << SIZE_BITS * place for place, size in enumerate(sizes))


def _out_of_order(rules: Rulebook) -> int:
    """The suits in which neighbouring bits are not neighbouring ranks, as the kernels assume."""
    found = 0
    for suit in SUITS:
        ranks = [rules.plays[card].rank for card in singles(suit & rules.cards.mask)]
        if sorted(ranks) not in (ranks, ranks[::-1]):
            found |= suit
    return found
