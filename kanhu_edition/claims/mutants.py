"""Mutation testing of the claims: hypotheses that change one answer, and the claims that they fail.

All the checks together take seconds. So one pass under the edition notes which claims speak of
which answers, and a mutant runs only those claims, on only the instances that show its answer.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from kanhu_edition.claims.checks.contests import Contest, ThreeWayTrick, contests, three_way_tricks
from kanhu_edition.claims.checks.domains import Domain, Instance, Scope
from kanhu_edition.claims.checks.draws import Cards, Dealer
from kanhu_edition.claims.checks.hands import VanguardLead
from kanhu_edition.claims.checks.layouts import Laid, Pattern, patterns
from kanhu_edition.claims.checks.markets import Counted, Meeting, counted, markets, meetings
from kanhu_edition.claims.checks.plays import BO, YOUNG_LEOPARD, Grouping, Lead, known
from kanhu_edition.claims.checks.rewards import BeatenPlay, Win, beaten_plays, wins
from kanhu_edition.claims.checks.verdicts import Checker, compiled_check
from kanhu_edition.claims.judging import BASES, verdict_on
from kanhu_edition.text import Claim, load_edition
from kanhu_rules import CardSet, Hypothesis, Reading, chezhang
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.games import GAMES

_EDITION = Reading()
_PAIRS_OF_EACH_SIZE = 200

_SOURCE = """from kanhu_rules import CardSet, replaces

@replaces("{}")
def mutant({}, edition):
    return {} if {} else edition()
"""


class Answer(NamedTuple):
    """One answer of one clause, and the source of each hypothesis that changes it."""

    #: As :func:`_subjects` gives it.
    subject: Hashable
    mutants: list[str]
    #: False if a change alters which instances there are, so that whole domains must be tried.
    narrows: bool = True


def _answer(subject: Hashable, clause: str, takes: str, when: str, *changed: str) -> Answer:
    return Answer(subject, [_SOURCE.format(clause, takes, each, when) for each in changed])


def _steps(amount: int | None) -> list[str]:
    """One more and, unless it is nothing, one less."""
    return ["edition() + 1", "edition() - 1"][: 2 if amount else 1]


def _contests(wanted: Callable[[int, int], bool], scope: Scope) -> Iterator[Answer]:
    """Each reply to a lead; and to 駁, which is never led but may stand best."""
    met = [(each.lead, each.reply) for each in contests(scope)]
    met += [(each.best, each.reply) for each in three_way_tricks(scope, YOUNG_LEOPARD, BO)]
    for target, reply in met:
        if wanted(target.size, reply.size):
            when = f'reply.cards == "{reply.cards}" and target.cards == "{target.cards}"'
            subject = "contest", target.cards, reply.cards
            yield _answer(subject, "douhu.beats", "reply, target", when, "not edition()")


def _plays(scope: Scope) -> Iterator[Answer]:
    for cards in (play.cards for play in known(_EDITION) if play.size > 1):
        others = f'[play for play in edition() if play.cards != "{cards}"]'
        answer = _answer(("play", cards), "douhu.groups", "cards", f'cards >= "{cards}"', others)
        yield answer._replace(narrows=False)


def _leads(scope: Scope) -> Iterator[Answer]:
    for cards in (play.cards for play in known(_EDITION)):
        when = f'play.cards == "{cards}"'
        answer = _answer(("lead", cards), "douhu.may_lead", "play", when, "not edition()")
        yield answer._replace(narrows=False)


def _wins(scope: Scope) -> Iterator[Answer]:
    for win in wins(scope):
        cards, way = win.play.cards, (win.captured, win.outranked)
        takes = "play, captured, outranked"
        when = f'play.cards == "{cards}" and (captured, outranked) == {way}'
        yield _answer(("win", cards, way), "douhu.winning_reward", takes, when, *_steps(win.points))


def _beaten(scope: Scope) -> Iterator[Answer]:
    for cards, points in {each.play.cards: each.points for each in beaten_plays(scope)}.items():
        when = f'play.cards == "{cards}"'
        yield _answer(("beaten", cards), "douhu.beaten_reward", "play", when, *_steps(points))


def _sets(scope: Scope) -> Iterator[Answer]:
    for name, scored in rulebook(_EDITION).sets.items():
        subject, steps = ("reward", scored.cards), _steps(scored.points)
        yield _answer(subject, "douhu.set_reward", "name", f'name == "{name}"', *steps)


def _values(scope: Scope) -> Iterator[Answer]:
    for card in chezhang.pack(reading=_EDITION):
        number = card.numeral
        values = [[number + 1], [number - 1]] if number else [[0], [1], [0, 1, 2]]
        subject, when = ("market", CardSet(card)), f'card == "{card}"'
        yield _answer(subject, "chewu.card_values", "card", when, *map(str, values))


def _stakes(scope: Scope) -> Iterator[Answer]:
    for market in markets(scope):
        if not market.bust:  # A bust never wins, so its stake changes no result.
            cards, steps = CardSet(market.cards), _steps(market.stake)
            when = f'cards == "{cards}"'
            yield _answer(("market", cards), "chewu.market_stake", "cards", when, *steps)


def _pairs(scope: Scope) -> list[tuple[Counted, Counted]]:
    """Pairs of markets of one size, drawn evenly, and apart from the checks' own sample."""
    dealer = Dealer(tuple(chezhang.pack(reading=_EDITION)))
    found: dict[Hashable, tuple[Cards, ...]] = {}
    for size in (1, 2, 3):
        while len(found) < size * _PAIRS_OF_EACH_SIZE:
            pack = dealer.others()
            sides = CardSet(pack[:size]), CardSet(pack[-size:])
            found[frozenset(sides)] = tuple(tuple(side) for side in sides)
    return [(counted(scope, one), counted(scope, other)) for one, other in found.values()]


def _meetings(scope: Scope) -> Iterator[Answer]:
    """Each pair is given the two outcomes that it does not have."""
    for first, second in _pairs(scope):
        one, other, meeting = CardSet(first.cards), CardSet(second.cards), first.against(second)
        outcomes = [f'CardSet(market.cards) == "{one}"', f'CardSet(market.cards) == "{other}"']
        outcomes.append("False")
        del outcomes[0 if meeting.wins else 1 if meeting.loses else 2]
        when = " and ".join(
            f'CardSet({side}.cards) in ("{one}", "{other}")' for side in ("market", "other")
        )
        subject = "meeting", frozenset((one, other))
        yield _answer(subject, "chewu.beats", "market, other", when, *outcomes)


def _prices(scope: Scope) -> Iterator[Answer]:
    shown = patterns(scope, *chezhang.PATTERNS)
    for grade, price in {_grade(each, each.name): each.price for each in shown}.items():
        when = f'pattern == "{grade}"'
        yield _answer(("price", grade), "chewu.price", "pattern", when, *_steps(price))


def _additions(scope: Scope) -> Iterator[Answer]:
    """What is added to each pattern, with each choice of flowers that it can hold."""
    least: dict[tuple[str, CardSet], int] = {}
    for each in patterns(scope, *chezhang.PATTERNS):
        key, added = (_grade(each, each.name), _flowers(each)), each.added or 0
        least[key] = min(added, least.get(key, added))
    for (grade, flowers), added in least.items():
        held = "CardSet(card for card in cards if not card.numeral)"
        holds = f'{held} == "{flowers}"' if flowers else f"not {held}"
        subject, when = ("addition", grade, flowers), f'pattern == "{grade}" and {holds}'
        yield _answer(subject, "chewu.additions", "pattern, cards", when, *_steps(added))


#: The kinds of answer that are changed.
FAMILIES: Mapping[str, Callable[[Scope], Iterator[Answer]]] = {
    "singles": partial(_contests, lambda target, reply: target == reply == 1),
    "groups": partial(_contests, lambda target, reply: target == reply > 1),
    "unequal": partial(_contests, lambda target, reply: target != reply),
    "plays": _plays,
    "leads": _leads,
    "wins": _wins,
    "beaten": _beaten,
    "sets": _sets,
    "values": _values,
    "stakes": _stakes,
    "meetings": _meetings,
    "prices": _prices,
    "additions": _additions,
}


def _grade(layout: Laid, name: str) -> str:
    return "wuhong-eight" if name == "wuhong" and 8 in layout.numerals else name


def _flowers(layout: Laid) -> CardSet:
    return CardSet(card for card in layout.cards if not card.numeral)


def _subjects(member: object) -> Iterator[Hashable]:
    """The answers that a member of a domain shows."""
    match member:
        case Contest(lead=target, reply=reply) | ThreeWayTrick(best=target, reply=reply):
            yield "contest", target.cards, reply.cards
        case Grouping(cards=cards):
            yield "play", cards
        case Lead(play=play) | VanguardLead(play=play):
            yield "lead", play.cards
        case Win(play=play):
            yield "win", play.cards, (member.captured, member.outranked)
            yield "reward", play.cards
        case BeatenPlay(play=play):
            yield "beaten", play.cards
        case Counted():
            yield "market", CardSet(member.cards)
        case Meeting(cards=one, other=other) | (Counted(cards=one), Counted(cards=other)):
            yield "meeting", frozenset((CardSet(one), CardSet(other)))
        case Laid():
            for name in [member.name] if isinstance(member, Pattern) else member.patterns:
                yield "price", _grade(member, name)
                yield "addition", _grade(member, name), _flowers(member)


def game_claims() -> list[Claim]:
    """The claims about the three games, the gravest first."""
    claims = (claim for claim in load_edition().claims.values() if claim.game in GAMES)
    return sorted(claims, key=lambda claim: BASES.index(claim.basis))


class _Survey(Checker):
    """One pass of all the checks under the edition."""

    def __init__(self) -> None:
        super().__init__(_EDITION)
        self.edition = self.scope(_EDITION, None)
        # Under a hypothesis that names two markets, the checks' sample has that pair.
        for one, other in _pairs(self.edition):
            meetings(self.edition).extend([(one, other), (other, one)])
        #: For each subject, the claims that expect something of it.
        self.claims: dict[Hashable, dict[str, Claim]] = defaultdict(dict)
        for claim in game_claims():
            self.verdict(partial(self._watch, claim), shown=False)

    def _watch(self, claim: Claim, names: Mapping[str, Any]) -> None:
        def expect(instance: Instance, /, **attributes: object) -> None:
            for subject in _subjects(instance):
                self.claims[subject][claim.id] = claim

        compiled_check(claim.check)({**names, "expect": expect})


_survey = cache(_Survey)


@cache
def _members(reading: Reading) -> dict[Hashable, dict[Hashable, list[Any]]]:
    """The domains that the survey met under a reading, each by subject."""
    found: dict[Hashable, dict[Hashable, list[Any]]] = {}
    for key, domain in [*_survey().scope(reading, None).known.items()]:
        if isinstance(domain, Domain):
            found[key] = {}
            for member in domain:
                for subject in _subjects(member):
                    found[key].setdefault(subject, []).append(member)
    return found


class _Narrowed(Checker):
    """Its domains have only those of the edition's instances that show one subject."""

    def __init__(self, reading: Reading, subject: Hashable) -> None:
        super().__init__(reading)
        self._subject = subject

    def scope(self, reading: Reading, focus: Hashable) -> Scope:
        scope = super().scope(reading, focus)
        if not scope.known:
            for key, members in _members(reading.without_rules()).items():
                kept = (_under(reading, each) for each in members.get(self._subject, ()))
                scope.known[key] = Domain(kept, exhaustive=False)
        return scope


def _under(reading: Reading, member: Any) -> Any:
    if isinstance(member, tuple):
        return tuple(_under(reading, each) for each in member)
    return replace(member, reading=reading)


@cache
def answers(family: str) -> list[Answer]:
    """Each answer of one of :data:`FAMILIES`."""
    return list(FAMILIES[family](_survey().edition))


def mutated(source: str) -> Reading:
    """The edition's reading under one mutant."""
    return _EDITION.with_rules(Hypothesis(source, "mutant.py"))


def first_failed(claims: Iterable[Claim], checker: Checker) -> Claim | None:
    """The first of these claims that fails, if any does."""
    failed = (c for c in claims if verdict_on(c, checker, shown=False).verdict == "fails")
    return next(failed, None)


def gravest_failed(answer: Answer, source: str) -> Claim | None:
    """The gravest claim that a mutant fails. It is put to every check before it is let through."""
    reading, likely = mutated(source), _survey().claims[answer.subject].values()
    checker = _Narrowed(reading, answer.subject) if answer.narrows else Checker(reading)
    return first_failed(likely, checker) or first_failed(game_claims(), Checker(reading))
