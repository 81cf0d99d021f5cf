"""Cases: small positions on which two readings give different results.

A position's size is the number of cards that it names. Two readings differ on it when they give
another winner, score, count, pattern or payment. For a deal of two players that means another
margin, since best play fixes only that; another line of play alone is no difference.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from kanhu_rules.cards import parse_cards
from kanhu_rules.clauses import Clause
from kanhu_rules.cruxes import CRUXES
from kanhu_rules.errors import ReadingError, excerpt
from kanhu_rules.games import games_touched
from kanhu_rules.hypotheses import CLAUSES
from kanhu_rules.readings import Reading
from kanhu_rules.study.cases import chezhang as chezhang_positions
from kanhu_rules.study.cases import douhu as douhu_positions
from kanhu_rules.study.cases import sampled
from kanhu_rules.study.positions import Outcome, Position

#: The games whose positions are tried in order of size. Each module has ``likeliest``,
#: ``within_scopes`` and ``showing_value``, which give positions, each with whether none smaller
#: can do.
_ORDERED = {"douhu": douhu_positions, "chewu": chezhang_positions, "chesan": chezhang_positions}


@dataclass(frozen=True)
class Case:
    """A position that tells a rival option from the default."""

    crux: str
    option: str
    position: Position
    #: Whether every position with fewer cards is known not to tell them apart in the same way.
    proved: bool

    @property
    def readings(self) -> tuple[Reading, Reading]:
        """The default and the rival, each with the settings that the crux needs."""
        return rival_readings(self.crux, self.option)

    @property
    def size(self) -> int:
        """The number of cards named."""
        return size(self.position)

    @cached_property
    def outcomes(self) -> tuple[Outcome, Outcome]:
        """What the default and the rival make of the position."""
        default, rival = self.readings
        return self.position.evaluate(default), self.position.evaluate(rival)

    @property
    def command(self) -> list[str]:
        """The ``kanhu`` arguments. Add ``--set CRUX=OPTION`` to see either side."""
        needs = CRUXES[self.crux].needs.items()
        return [*self.position.arguments, *(w for k, v in needs for w in ("--set", f"{k}={v}"))]


def rival_readings(crux: str, option: str) -> tuple[Reading, Reading]:
    """The edition's reading with what the crux needs in order to matter; then with the option."""
    Reading({crux: option})  # Names the mistake, if either is unknown.
    default = Reading(CRUXES[crux].needs)
    return default, default.with_options(f"{crux}={option}")


def find_case(crux: str, option: str) -> Case:
    """Search for the smallest position on which a rival option differs from the default.

    A position that both readings accept is preferred to any that one of them refuses.

    >>> from kanhu_rules.study import find_case
    >>> case = find_case("cash-order", "natural")
    >>> case.command, case.proved
    (['trick', '一錢', '二錢'], True)
    """
    default, rival = rival_readings(crux, option)
    found = None if default == rival else _search(crux, default, rival)
    if found is None:
        raise ReadingError(
            "study.no-case",
            "no position was found on which {setting} differs from the default; "
            "the rival options are {rivals}",
            setting=excerpt(f"{crux}={option}"),
            rivals=", ".join(CRUXES[crux].rivals),
        )
    return Case(crux, option, *found)


def search_between(setting: str, first: Reading, second: Reading) -> Position | None:
    """A position that shows a difference in a crux, a value such as ``reward.fu``, or ``rules``."""
    found = smallest_between(setting, first, second)
    return found[0] if found else None


def smallest_between(setting: str, first: Reading, second: Reading) -> tuple[Position, bool] | None:
    """As :func:`search_between`, with whether the position is proved smallest."""
    if setting in CRUXES:
        return _search(setting, first, second)
    if setting == "rules":
        return _search_hypotheses(first, second)
    game = games_touched(setting)[0]
    return first_difference(
        _source(game).showing_value(game, setting, first, second), first, second
    )


def disputed_clauses(first: Reading, second: Reading) -> list[Clause[..., Any]]:
    """The clauses that the two readings' hypotheses do not replace alike."""

    def speakers(reading: Reading, name: str) -> list[str]:
        return [each.digest for each in reading.hypotheses if name in each.replacements]

    return [c for name, c in CLAUSES.items() if speakers(first, name) != speakers(second, name)]


def _search(crux_id: str, first: Reading, second: Reading) -> tuple[Position, bool] | None:
    crux = CRUXES[crux_id]
    found = first_difference(_source(crux.game).likeliest(crux, first), first, second)
    return found or _search_game(crux.game, [crux.scope], first, second)


def _search_hypotheses(first: Reading, second: Reading) -> tuple[Position, bool] | None:
    scopes: dict[str, list[str | None]] = {}
    for clause in disputed_clauses(first, second):
        # A replacement that asks for facts may show in any deal.
        asks = clause.facts and any(clause.is_replaced(r, *clause.facts) for r in (first, second))
        scopes.setdefault(clause.game, []).append(None if asks else clause.scope)
    found = [case for game in scopes if (case := _search_game(game, scopes[game], first, second))]
    if not found:
        return None
    return min(found, key=lambda case: size(case[0]))[0], all(proved for _, proved in found)


def _search_game(
    game: str, scopes: Sequence[str | None], first: Reading, second: Reading
) -> tuple[Position, bool] | None:
    return first_difference(_source(game).within_scopes(game, scopes, first, second), first, second)


def _source(game: str) -> Any:
    return _ORDERED.get(game, sampled)


def first_difference(
    candidates: Iterable[tuple[Position, bool]], first: Reading, second: Reading
) -> tuple[Position, bool] | None:
    """The first candidate with two different answers, or else the first with just one refusal."""
    refused = None
    for position, proved in candidates:
        one, other = position.evaluate(first), position.evaluate(second)
        if substance(one) != substance(other) and not (one.unapplied or other.unapplied):
            if not (one.refusal or other.refusal):
                return position, proved
            refused = refused or (position, proved)
    return refused


def substance(outcome: Outcome) -> object:
    """The part of an outcome in which a difference counts. Every refusal is ``None``."""
    if outcome.answer is None or outcome.position is None:
        return None
    return outcome.position.question.substance(outcome.answer)


def size(position: Position) -> int:
    """The number of different cards that a position names."""
    named = (*position.groups, *position.option_cards.values())
    return len({card for cards in named if cards for card in parse_cards(cards)})


def rivals() -> Iterator[tuple[str, str]]:
    """Every crux with each of its rival options."""
    return ((crux.id, option) for crux in CRUXES.values() for option in crux.rivals)
