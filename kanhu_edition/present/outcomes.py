"""An outcome in words, for the terminal, the pages and the explorer alike.

The browser imports this module, so it needs only the standard library and ``kanhu_rules``.
"""

from collections.abc import Callable, Iterable, Iterator

from kanhu_rules.chezhang import Five, Round, Settlement, Three
from kanhu_rules.douhu import Trick
from kanhu_rules.study import Outcome, Position, Solution
from kanhu_rules.study.positions import Answer
from kanhu_rules.wording import Name, Seat, Wording, fill


def verdict(outcome: Outcome, wording: Wording) -> list[str]:
    """The result or the refusal, a sentence at a time."""
    say = _speaker(wording)
    match outcome.answer:
        case Trick() as trick:
            return list(_trick(trick, wording))
        case Solution() as solution:
            return [say("best-play", scores=tally(solution.scores, wording))]
        case Five() as five:
            patterns = pattern_names(five.patterns, wording) or say("no-pattern")
            return [say("patterns", patterns=patterns), say("layout", stake=five.best.stake)]
        case Three() as three:
            return [say("three", points=three.points, flowers=three.flowers)]
        case Settlement() as table:
            return [*_payments(table, wording), *_next_banker(table.next_banker, wording)]
        case Round() as table:
            return [*_cups(table, wording), *_next_banker(table.next_banker, wording)]
    return [say("refused", cause=outcome.refusal)]


def verdict_line(outcome: Outcome, wording: Wording) -> str:
    """The whole verdict, for a line or a cell."""
    stop, space = wording["outcome.stop"], wording["outcome.space"]
    return space.join(line.removesuffix(stop) + stop for line in verdict(outcome, wording))


def conventions(asked: Iterable[Position | Answer | None], wording: Wording) -> list[str]:
    """What best play means, if any of these is a deal for more than two, or its solution."""
    players = max(map(_players_solved, asked), default=0)
    if players < 3:
        return []
    table = players if players == 3 else "many"
    return [wording[f"cli.solve.aim-{table}"], wording[f"outcome.tie-break-{table}"]]


def tally(amounts: Iterable[int], wording: Wording) -> str:
    """Each seat with its amount."""
    each = (f"{Seat(seat).localised(wording)} {amount}" for seat, amount in enumerate(amounts))
    return wording["outcome.comma"].join(each)


def pattern_names(patterns: Iterable[str], wording: Wording) -> str:
    """Patterns by name, as a list in running text."""
    return wording["outcome.comma"].join(Name(each).localised(wording) for each in patterns)


def _players_solved(asked: Position | Answer | None) -> int:
    if isinstance(asked, Position):
        return len(asked.groups) if asked.command == "solve" else 0
    return len(asked.scores) if isinstance(asked, Solution) else 0


def _speaker(wording: Wording) -> Callable[..., str]:
    return lambda key, **values: fill(wording[f"outcome.{key}"], values, wording)


def _trick(trick: Trick, wording: Wording) -> Iterator[str]:
    say = _speaker(wording)
    yield say("trick", seat=Seat(trick.winner), cards=trick.winning_play, points=trick.points)
    if beaten := trick.to_json().get("beaten_points"):
        yield say("beaten", points=beaten)


def _payments(table: Settlement, wording: Wording) -> list[str]:
    say = _speaker(wording)
    return [
        say("pays", payer=Seat(p.payer), payee=Seat(p.payee), stakes=p.stakes)
        for p in table.payments
    ] or [say("quits")]


def _cups(table: Round, wording: Wording) -> Iterator[str]:
    say = _speaker(wording)
    for seat, winner in enumerate(table.winners, 1):
        first, second = (seat, 0) if winner else (0, seat)
        yield say("tie" if winner is None else "beats", first=Seat(first), second=Seat(second))
    yield say("cups", cups=tally(table.cups, wording))


def _next_banker(seat: int | None, wording: Wording) -> list[str]:
    say = _speaker(wording)
    return [say("no-banker") if seat is None else say("next-banker", seat=Seat(seat))]
