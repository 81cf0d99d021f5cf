"""What the drawing games can be asked: what a hand is worth, and how a table is settled."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from kanhu_rules.chezhang import fields as observed
from kanhu_rules.chezhang.layouts import Layout
from kanhu_rules.chezhang.queries import Five, Three, five, three
from kanhu_rules.chezhang.rulebook import rulebook
from kanhu_rules.chezhang.rules.counting import Market
from kanhu_rules.chezhang.rules.laying import splits
from kanhu_rules.chezhang.settlement import Round, Settlement, not_a_drawing_game, settle
from kanhu_rules.counts import Count, written
from kanhu_rules.errors import KanhuError
from kanhu_rules.fields import Field, by_seat, number, seat
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.questions import Argument, Details, Grid, Options, Question, Shown, say, tally
from kanhu_rules.readings import Reading
from kanhu_rules.wording import Name, Seat, Wording, localised

_Table = TypeVar("_Table", Settlement, Round)

_LAYOUTS_SHOWN = 5
_SHUFFLED = "the cards are a shuffle: Myriad Myriad or Half Cash stands for whichever the pack has"
_MISSHAPEN = (
    *("chezhang.three-cards", "chezhang.own-size", "chezhang.five-cards", "chezhang.no-split"),
    *("chezhang.two-hands", "chezhang.mixed-forms", "chezhang.again", "chezhang.bars"),
)


class _HandOfFive(Question[Five]):
    game = "chewu"
    command = "five"
    summary = "find the patterns and layouts of a hand of Draw Five"
    groups = Argument("CARDS", "five cards, or six for the old form")
    most_groups = 1
    options = FrozenDict(
        shuffled=Argument(None, f"{_SHUFFLED}, and a sixth card is drawn only in the old form")
    )
    sample = ("九萬 千萬 八索 一錢 九錢",)
    fields = FrozenDict(patterns=Field(observed.patterns, "names"), layouts=Field(observed.layouts))
    has_table = True
    all_rows = "list every layout, not just the best"
    misshapen = _MISSHAPEN

    def answer(self, groups: Sequence[str], options: Options, reading: Reading) -> Five:
        if "shuffled" not in options:
            return five(" ".join(groups), reading=reading)
        cards = rulebook(reading).dealt_from(" ".join(groups), self.game)
        if len(cards) == 6 and not splits(6, reading):
            return Five(five(cards[:5], reading=reading).cards, reading, cards[5:])
        return five(cards, reading=reading)

    def verdict(self, answer: Five, wording: Wording) -> Iterator[str]:
        patterns = pattern_names(answer.patterns, wording) or say(wording, "outcome.no-pattern")
        yield say(wording, "outcome.patterns", patterns=patterns)
        yield say(wording, "outcome.layout", stake=answer.best.stake)

    def details(self, answer: Five, wording: Wording, all_rows: bool) -> Details:
        every = answer.layouts
        shown = every if all_rows else every[:_LAYOUTS_SHOWN]
        after: list[str | Grid] = [_layouts_grid(shown, wording)]
        if len(shown) < len(every):
            after.append(say(wording, "cli.five.more", shown=len(shown), count=len(every)))
        return Details(after=after, table=_layouts_grid(every, wording))

    def substance(self, answer: Five) -> object:
        return answer.patterns, answer.best.stake

    def gist(self, result: Mapping[str, Any]) -> object:
        return result["patterns"], result["layouts"][0]["stake"]

    def comparable(self, key: str, whole: Any, part: Any) -> tuple[Any, Any]:
        return (sorted(whole), sorted(part)) if key == "patterns" else (whole, part)

    def picture(self, answer: Five, wording: Wording) -> list[Shown]:
        return [
            Shown(market.cards, say(wording, "explorer.result.market", points=market.points))
            for market in answer.best.markets
        ]


class _HandOfThree(Question[Three]):
    game = "chesan"
    command = "three"
    summary = "count a hand of Draw Three"
    groups = Argument("CARDS", "three cards")
    most_groups = 1
    options = FrozenDict(shuffled=Argument(None, _SHUFFLED))
    sample = ("千萬 三索 五錢",)
    fields = FrozenDict(
        points=Field(observed.points, "number"), flowers=Field(observed.flowers, "number")
    )
    misshapen = _MISSHAPEN

    def answer(self, groups: Sequence[str], options: Options, reading: Reading) -> Three:
        if "shuffled" not in options:
            return three(" ".join(groups), reading=reading)
        return three(rulebook(reading).dealt_from(" ".join(groups), self.game), reading=reading)

    def verdict(self, answer: Three, wording: Wording) -> Iterator[str]:
        yield say(wording, "outcome.three", points=answer.points, flowers=answer.flowers)


class _Settling(Question[_Table]):
    command = "settle"
    summary = "settle a table of Draw Five or Draw Three"
    game_argument = "chewu (Draw Five) or chesan (Draw Three)"
    groups = Argument(
        "HAND",
        "each player's cards in layout order, the banker's first; where the third card may "
        "go to either side, two bars can mark the markets",
    )
    has_table = True
    misshapen = _MISSHAPEN

    def answer(
        self, groups: Sequence[str], options: Options, reading: Reading
    ) -> Settlement | Round:
        return settle(self.game, *groups, reading=reading, again="again" in options)

    def holder(self, seat: int, options: Options, answers: Sequence[_Table | None]) -> str:
        if seat or (answers and all(each and each.next_banker is None for each in answers)):
            return "seat"
        return "banker-again" if "again" in options else "banker"

    def wrong_game(self, name: str, error: KanhuError) -> KanhuError:
        return not_a_drawing_game(name)


class _TableOfFive(_Settling[Settlement]):
    game = "chewu"
    most_groups = 6
    sample = ("九萬 九索 一萬 二萬 六萬", "三索 五索 千萬 四錢 二錢")
    fields = FrozenDict(
        payments=Field(observed.payments),
        balances=Field(observed.balances, "by-seat"),
        next_banker=Field(seat(None), "seat-or-none"),
    )

    def verdict(self, answer: Settlement, wording: Wording) -> Iterator[str]:
        for each in answer.payments:
            parties = {"payer": Seat(each.payer), "payee": Seat(each.payee)}
            yield say(wording, "outcome.pays", **parties, stakes=each.stakes)
        if not answer.payments:
            yield say(wording, "outcome.quits")
        yield _next_banker(answer.next_banker, wording)

    def details(self, answer: Settlement, wording: Wording, all_rows: bool) -> Details:
        hands = [(layout, layout.markets) for layout in answer.layouts]
        return Details(before=[_seats_grid(hands, "balance", answer.balances, wording)])

    def comparable(self, key: str, whole: Any, part: Any) -> tuple[Any, Any]:
        if key == "payments" and all("payer" in each and "payee" in each for each in part):
            return sorted(whole, key=_parties), sorted(part, key=_parties)
        return whole, part


class _TableOfThree(_Settling[Round]):
    game = "chesan"
    most_groups = 10
    options = FrozenDict(
        again=Argument(
            None, "in chesan: the banker already holds the bank for having beaten everyone"
        )
    )
    sample = ("一萬 二萬 五萬", "二索 三索 四索", "一錢 二錢 三錢")
    fields = FrozenDict(
        winners=Field(observed.winners),
        cups=Field(by_seat(number(least=0)), "by-seat"),
        next_banker=Field(seat(), "seat"),
    )

    def verdict(self, answer: Round, wording: Wording) -> Iterator[str]:
        for player, winner in enumerate(answer.winners, 1):
            first, second = (player, 0) if winner else (0, player)
            key = "outcome.tie" if winner is None else "outcome.beats"
            yield say(wording, key, first=Seat(first), second=Seat(second))
        yield say(wording, "outcome.cups", cups=tally(answer.cups, wording))
        yield _next_banker(answer.next_banker, wording)

    def details(self, answer: Round, wording: Wording, all_rows: bool) -> Details:
        hands = [(hand.cards, [hand]) for hand in answer.hands]
        return Details(before=[_seats_grid(hands, "cups", answer.cups, wording)])


QUESTIONS = (_HandOfFive(), _TableOfFive(), _HandOfThree(), _TableOfThree())


def pattern_names(patterns: Iterable[str], wording: Wording) -> str:
    """Patterns by name, as a list in running text."""
    return wording["outcome.comma"].join(Name(each).localised(wording) for each in patterns)


def _parties(payment: Mapping[str, int]) -> tuple[int, int]:
    return payment["payer"], payment["payee"]


def _next_banker(banker: int | None, wording: Wording) -> str:
    if banker is None:
        return say(wording, "outcome.no-banker")
    return say(wording, "outcome.next-banker", seat=Seat(banker))


def _cell(count: Count) -> str | int:
    return count if isinstance(count, int) else written(count)


def _layouts_grid(layouts: Sequence[Layout], wording: Wording) -> Grid:
    places = range(1, len(layouts[0].markets) + 1)
    markets = [say(wording, "cli.five.market", place=place) for place in places]
    first, *last = (say(wording, f"cli.five.{column}") for column in ("layout", "paid", "stake"))
    return Grid(
        [first, *markets, *last],
        [
            [
                layout.localised(wording),
                *(_cell(market.points) for market in layout.markets),
                pattern_names((prize.pattern for prize in layout.prizes), wording),
                layout.stake,
            ]
            for layout in layouts
        ],
    )


def _seats_grid(
    hands: Sequence[tuple[object, Sequence[Market]]],
    heading: str,
    amounts: Iterable[int],
    wording: Wording,
) -> Grid:
    return Grid(
        [say(wording, f"cli.settle.{column}") for column in ("seat", "hand", "points", heading)],
        [
            [
                Seat(player).localised(wording),
                str(localised(cards, wording)),
                " ".join(written(market.points) for market in markets),
                amount,
            ]
            for player, ((cards, markets), amount) in enumerate(zip(hands, amounts, strict=True))
        ],
    )
