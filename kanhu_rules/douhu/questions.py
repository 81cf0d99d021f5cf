"""What 看虎 can be asked: who wins a trick, and how a deal is best played."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

from kanhu_rules.cards import CARDS, CardSet
from kanhu_rules.douhu.deal import Deal
from kanhu_rules.douhu.game import Game
from kanhu_rules.douhu.moves import parse_move
from kanhu_rules.douhu.queries import trick
from kanhu_rules.douhu.tricks import Trick
from kanhu_rules.errors import IllegalPlayError, InvalidCardError, InvalidFileError
from kanhu_rules.fields import Field, Observed, amount, by_seat, read_list, read_seat, read_text
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.questions import (
    Answer,
    Argument,
    Details,
    Grid,
    Options,
    Question,
    Shown,
    say,
    tally,
)
from kanhu_rules.readings import Reading
from kanhu_rules.wording import Name, Seat, Wording, localised

_ANY_CARD = CardSet(CARDS)
_MISSHAPEN = ("no-plays", "douhu-players", "no-deal", "hand-sizes")

_points = amount("douhu.set_reward")


def _winner(seen: Observed, name: str, value: Any) -> int | None:
    played = [
        n for n in seen.seats if seen.reading is None or parse_move(seen.groups[n], _ANY_CARD)
    ]
    return read_seat(played, name, value)


def _line(seen: Observed, name: str, value: Any) -> list[str]:
    moves = [parse_move(read_text(name, each), _ANY_CARD) for each in read_list(name, value)]
    if seen.reading is not None:
        played = seen.among_cards(name, [card for move in moves for card in move])
        is_whole = any(CardSet(hand) <= played for hand in seen.groups)
        if len(moves) < len(seen.seats) or not (
            is_whole or seen.may_differ("douhu.hand_ends", "douhu.raid")
        ):
            raise InvalidFileError(
                "inference.line-cut-short",
                "this line stops before the hand is over; give every move, or use trick",
            )
    return [str(move) or "pass" for move in moves]


class _OneTrick(Question[Trick]):
    game = "douhu"
    command = "trick"
    summary = "judge and score one trick of Watching the Tiger"
    groups = Argument("PLAY", "each player's cards, in order")
    most_groups = 3
    sample = ("一索 二索 三索", "千萬 九萬 八萬")
    fields = FrozenDict(
        winner=Field(_winner, "seat"),
        points=Field(_points, "number"),
        beaten_points=Field(_points, absent=0),
    )
    lacks_hand = True
    misshapen = _MISSHAPEN
    arguable = ("no-play",)

    def answer(self, groups: Sequence[str], options: Options, reading: Reading) -> Trick:
        return trick(*groups, reading=reading)

    def verdict(self, answer: Trick, wording: Wording) -> Iterator[str]:
        won = {"seat": Seat(answer.winner), "cards": answer.winning_play, "points": answer.points}
        yield say(wording, "outcome.trick", **won)
        if beaten := answer.to_json().get("beaten_points"):
            yield say(wording, "outcome.beaten", points=beaten)

    def winner(self, answer: Trick) -> int:
        return answer.winner

    def is_pass(self, group: str) -> bool:
        try:
            return not parse_move(group)
        except InvalidCardError:
            return False


class _Solved(Answer, Protocol):
    """What the solver makes of a deal."""

    @property
    def scores(self) -> tuple[int, ...]: ...

    def game(self) -> Game: ...


class _BestPlay(Question[_Solved]):
    game = "douhu"
    command = "solve"
    summary = "find the best play of Watching the Tiger with open hands"
    epilog = (
        "Two players each maximise their own score less the other's. Three each maximise their "
        "own score less the mean of the other two, and nobody forms an alliance; between equal "
        "moves they prefer their own higher score, then the next player's lower one."
    )
    groups = Argument("HAND", "two or three; the first leads, unless the reading picks another")
    most_groups = 3
    options = FrozenDict(
        vanguard=Argument("CARD", "the card that must be led first"),
        aside=Argument("CARDS", "the undealt cards, the top one first"),
        shuffled=Argument(
            None, "the cards are in the order dealt, and the reading turns up the vanguard"
        ),
    )
    sample = ("五萬 三索 二錢", "七萬 一索 八錢")
    fields = FrozenDict(scores=Field(by_seat(_points), "by-seat"), line=Field(_line))
    has_table = True
    misshapen = _MISSHAPEN

    def answer(self, groups: Sequence[str], options: Options, reading: Reading) -> Deal:
        aside, vanguard = options.get("aside") or (), options.get("vanguard")
        if "shuffled" not in options:
            return Deal.of(*groups, aside=aside, vanguard=vanguard, reading=reading)
        if vanguard:
            raise IllegalPlayError(
                "vanguard-shuffled",
                "in a shuffle the reading turns up the vanguard, so name none",
            )
        return Deal.shuffled(*groups, aside=aside, reading=reading)

    def verdict(self, answer: _Solved, wording: Wording) -> Iterator[str]:
        yield say(wording, "outcome.best-play", scores=tally(answer.scores, wording))

    def details(self, answer: _Solved, wording: Wording, all_rows: bool) -> Details:
        aims = best_play_aims(len(answer.scores), wording) or [say(wording, "cli.solve.aim-2")]
        return Details(after=[*aims, "", tricks_grid(answer.game(), wording), ""], assumptions=aims)

    def conventions(self, groups: Sequence[str], wording: Wording) -> list[str]:
        return best_play_aims(len(groups), wording)

    def substance(self, answer: _Solved) -> object:
        # Best play fixes only the margin between two players.
        scores = answer.scores
        return scores[0] - scores[1] if len(scores) == 2 else scores

    def gist(self, result: Mapping[str, Any]) -> object:
        return result["scores"]

    def picture(self, answer: _Solved, wording: Wording) -> list[list[Shown]]:
        return [
            [
                Shown(cards, Seat(seat).localised(wording), cards == each.winning_play)
                for seat, cards in zip(each.seats, each.plays, strict=True)
            ]
            for each in answer.game().tricks
        ]


SOLVE = _BestPlay()
QUESTIONS = (_OneTrick(), SOLVE)


def best_play_aims(players: int, wording: Wording) -> list[str]:
    """What best play means, if there are more than two players."""
    if players < 3:
        return []
    table = players if players == 3 else "many"
    return [wording[f"cli.solve.aim-{table}"], wording[f"outcome.tie-break-{table}"]]


def move_text(cards: CardSet, wording: Wording) -> str:
    """A move, which may be a pass."""
    return str(localised(cards or Name("pass"), wording))


def tricks_grid(game: Game, wording: Wording) -> Grid:
    """The finished tricks, one to a row."""
    return Grid(
        [say(wording, f"cli.hand.{column}") for column in ("trick", "plays", "winner", "points")],
        [
            [
                number,
                " / ".join(
                    f"{Seat(seat).localised(wording)} {move_text(cards, wording)}"
                    for seat, cards in zip(each.seats, each.plays, strict=True)
                ),
                Seat(each.winner).localised(wording),
                each.points,
            ]
            for number, each in enumerate(game.tricks, 1)
        ],
    )
