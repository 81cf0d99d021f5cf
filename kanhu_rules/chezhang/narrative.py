"""The steps that explain a result. Nothing here decides anything."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from kanhu_rules.cards import HALF_CASH, MYRIAD_MYRIAD, CardSet
from kanhu_rules.chezhang.layouts import Duel, Layout, Verdict, held_in, laid, offered
from kanhu_rules.chezhang.rulebook import Held, Rulebook
from kanhu_rules.chezhang.rules import counting as count
from kanhu_rules.chezhang.rules import drinking, laying, patterns, paying, prices, ranking
from kanhu_rules.chezhang.rules.citations import PATTERN_PASSAGES, PROPOSALS, step
from kanhu_rules.chezhang.rules.counting import Market
from kanhu_rules.chezhang.rules.laying import MIDDLE
from kanhu_rules.chezhang.rules.prices import PROPOSED_PRICES, Prize
from kanhu_rules.clauses import Clause
from kanhu_rules.mappings import FrozenDict
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Basis, Step, as_decided_by, only_readers
from kanhu_rules.wording import Name, Seat


def three(rules: Rulebook, market: Market) -> Iterator[Step]:
    told = step("three", cards=market.cards, total=market.total, points=market.points)
    if not CardSet(market.cards) <= drinking.pack.function(rules.reading):
        yield from drinking.pack.steps(rules.reading)
    yield from counted(rules, market, told)


def five(rules: Rulebook, layouts: Sequence[Layout]) -> Iterator[Step]:
    best, reading = layouts[0], rules.reading
    yield from form(reading, best)
    free, readers = laying.may_arrange.rule(reading)
    yield from unless(readers, step(f"arrangement.{'free' if free else 'dealt'}", cards=best.cards))
    yield from _held(reading, best)
    for place, market in enumerate(best.markets, 1):
        told = step("market", place=place, cards=market.cards, count=market.points)
        yield from counted(rules, market, told, held_in(best.cards, best._plan))
        yield from market_stake(reading, market, "would-pay")
    for prize in best.prizes:
        yield from _prize(rules, best, prize, 1)
    yield from _unpaid(rules, best)
    shown = set(best.patterns)
    for layout in layouts:
        for pattern in layout.patterns:
            if pattern not in shown:
                shown.add(pattern)
                yield step("elsewhere", pattern=Name(pattern), cards=layout.cards)
    for layout in layouts if reading.hypotheses else ():
        yield from _departures(rules, layout)


def form(reading: Reading, layout: Layout) -> Sequence[Step]:
    if readers := laying.splits.steps(len(layout.cards), reading):
        return readers
    if len(layout.cards) == 6:
        return [step("form.six"), step("old-patterns")]
    return [step(f"form.{reading['third-card']}")]


def seated(rules: Rulebook, seat: int, layout: Layout) -> Iterator[Step]:
    counts = tuple(market.points for market in layout.markets)
    values = dict(zip(("first", "second", "third"), counts, strict=False))
    if len(counts) == 3:
        yield step("lays", seat=Seat(seat), cards=layout.cards, **values)
    yield from _held(rules.reading, layout)
    for place, market in enumerate(layout.markets, 1):
        if len(counts) != 3:
            yield step("market", place=place, cards=market.cards, count=market.points)
        yield from counted(rules, market, None, held_in(layout.cards, layout._plan))
    yield from _departures(rules, layout) if rules.reading.hypotheses else ()


def counted(
    rules: Rulebook, market: Market, told: Step | None, held: Held = None
) -> Iterator[Step]:
    """The step that gives a market's count, and then what is not plain addition in it."""
    reading = rules.reading
    readers = list(_own_count(rules, market, held)) if reading.hypotheses else []
    yield from (*readers, as_decided_by(readers, told)) if told else readers
    if HALF_CASH in market.cards and not readers:
        yield step(f"half-cash.{reading['half-cash-value']}")
    flowers = rules.flowers(market.cards)
    plain = [rules.values[card] for card in market.cards if card not in flowers]
    if flowers and all(len(values) == 1 for values in plain) and not rules.counts_by_card:
        key = "flower-value" if len(flowers) == 1 else "flowers-value"
        value = market.total - sum(values[0] for values in plain)
        yield as_decided_by(readers, step(key, within=market.cards, cards=flowers, value=value))
    if market.points == 0 and market.total in (0, 10, 20) and not readers:
        verdict = "bust" if market.bust else "no-points"
        yield step(f"total-{market.total}.{verdict}", within=market.cards)


def meeting(
    rule: Clause[Any, bool], verdict: Verdict, seats: tuple[int, int], reading: Reading
) -> Iterator[Step]:
    """Why one side is the higher; or, of two that are level, any part that a hypothesis has."""
    first, second = verdict.sides
    if verdict.level:
        yield from only_readers(rule.steps(first, second, reading))
        return
    grounds = rule.steps(*((second, first) if verdict.winner else (first, second)), reading)
    yield from (readers := only_readers(grounds))
    yield (step("by.reader") if readers else grounds[0]).with_values(**_sides(verdict, seats))


def duel(rules: Rulebook, duel: Duel) -> Iterator[Step]:
    reading, (first, second) = rules.reading, map(Seat, duel.seats)
    yield step("duel", seat=first, other=second)
    yield from _patterns(rules, duel)
    shown = any(layout.prizes for layout in duel.layouts)
    yield from (readers := paying.plays_markets.steps(shown, reading))
    if shown and not readers:
        yield step(f"markets.{reading['pattern-markets']}")
    for place, verdict in enumerate(duel.markets, 1):
        if verdict.level and all(market.bust for market in verdict.sides):
            yield step("both-bust")
        yield from _met(ranking.beats, verdict, duel.seats, reading)
        if verdict.winner is not None:
            won = verdict.sides[verdict.winner]
            *readers_, pays = market_stake(reading, won, "pays")
            seat, points = Seat(duel.seats[verdict.winner]), _sign(duel, verdict.winner) * won.stake
            yield from (*readers_, pays.with_values(seat=seat, place=place, points=points))
    readers = paying.payment.steps(duel.seats, duel.gains, duel.markets_won, reading)
    extra = _sign(duel, 0) * (duel.balance - duel.gains[0] + duel.gains[1])
    yield from (reader.with_values(points=extra) for reader in readers)
    payee, payer = Seat(duel.seats[duel.gainer]), Seat(duel.seats[1 - duel.gainer])
    told = step("owes" if duel.balance else "quits", seat=payee, other=payer, net=abs(duel.balance))
    yield as_decided_by(readers, told)


def unless(readers: Sequence[Step], usual: Step) -> Sequence[Step]:
    """A hypothesis's steps, if it has spoken, and otherwise the edition's."""
    return readers or (usual,)


def without_repeats(steps: Iterable[Step]) -> Iterator[Step]:
    """The steps, giving each clause of a hypothesis only once."""
    given = set()
    for each in steps:
        clause = each.key == "reader" and not each.points and each.values["clause"]
        if not clause or clause not in given:
            given.add(clause)
            yield each


def _own_count(rules: Rulebook, market: Market, held: Held) -> Iterator[Step]:
    reading, cards = rules.reading, CardSet(market.cards)
    if not cards <= count.pack.function(reading):
        yield from count.pack.steps(reading)
    for card in cards:
        yield from count.is_flower.steps(card, reading)
        yield from count.card_values.steps(card, reading)
    values = FrozenDict((card, rules.values[card]) for card in cards)
    yield from count.totals.steps(cards, values, reading)
    totals = rules.totals(market.cards, held)
    yield from count.best_total.steps(totals, reading)
    for total in totals:
        yield from count.points.steps(total, reading)
        yield from count.is_bust.steps(total, reading)


def _departures(rules: Rulebook, layout: Layout) -> Iterator[Step]:
    """Where a hypothesis has decided which patterns a layout shows, or does not show."""
    for grade in PATTERN_PASSAGES:
        yield from _shown_by(rules, layout, grade)
    for pattern in layout.patterns:
        if prices.price(pattern, rules.reading) is None:
            yield from prices.price.steps(pattern, rules.reading)


def _shown_by(rules: Rulebook, layout: Layout, grade: str) -> Iterator[Step]:
    reading, hand = rules.reading, CardSet(layout.cards)
    cards, markets, counts, front, back = arguments = laid(rules, layout.cards, layout._plan)
    if (grade in rules.hand_patterns[hand]) != (
        grade in patterns.hand_patterns.function(hand, reading)
    ):
        yield from patterns.hand_patterns.steps(hand, reading)
    shown = patterns.layout_patterns(*arguments, reading)
    if (grade in shown) != (grade in patterns.layout_patterns.function(*arguments, reading)):
        yield from patterns.layout_patterns.steps(*arguments, reading)
    own: dict[str, tuple[object, ...]] = {
        "zhenjun": (cards, counts),
        "shaojun": (markets, counts),
        "shuanghe": (cards, front, back),
        "duizi": (cards,),
    }
    pattern = patterns.pattern_of(grade)
    applies = "shuanghe" in shown if pattern == "duizi" else pattern in own or len(hand) == 5
    if pattern in patterns.PATTERNS and applies:
        yield from getattr(patterns, pattern).steps(*own.get(pattern, (hand,)), reading)
    for card in hand if pattern == "wuhong" else ():
        yield from patterns.is_red.steps(card, reading)


def _held(reading: Reading, layout: Layout) -> Iterator[Step]:
    card = layout.cards[MIDDLE]
    yield from (readers := laying.middle_values.steps(card, reading))
    if layout._plan.held is not None:
        yield as_decided_by(readers, step("held", card=card, value=layout._plan.held))


def _sign(duel: Duel, side: int) -> int:
    return 1 if side == duel.gainer else -1


def _sides(verdict: Verdict, seats: tuple[int, int]) -> dict[str, object]:
    winner = verdict.winner or 0
    return {
        "seat": Seat(seats[winner]),
        "other": Seat(seats[1 - winner]),
        "cards": verdict.sides[winner].cards,
        "against": verdict.sides[1 - winner].cards,
    }


def _met(
    rule: Clause[Any, bool], verdict: Verdict, seats: tuple[int, int], reading: Reading
) -> Iterator[Step]:
    yield from meeting(rule, verdict, seats, reading)
    if verdict.level:
        yield from (readers := paying.tie_winner.steps(seats, reading))
        key = "level" if verdict.winner is None else "reader" if readers else "banker"
        yield as_decided_by(readers, step(f"by.{key}", **_sides(verdict, seats)))


def _clash(duel: Duel, verdict: Verdict, reading: Reading) -> Iterator[Step]:
    true_lords = all("zhenjun" in [p.pattern for p in each.prizes] for each in duel.layouts)
    for told in _met(ranking.pattern_beats, verdict, duel.seats, reading):
        if true_lords or verdict.level or told.basis == "reader":
            yield told
        else:  # Pan extends the markets' ranking to True Lord alone (chewu.20).
            yield Step(told.key, "chewu.27", "convention", told.crux or "netting", told.values)


def _patterns(rules: Rulebook, duel: Duel) -> Iterator[Step]:
    for prize in (prize for layout in duel.layouts for prize in layout.prizes):
        yield from paying.is_netted.steps(prize.pattern, rules.reading)
    if duel.clash:
        yield from _clash(duel, duel.clash, rules.reading)
    for side, (layout, collected) in enumerate(zip(duel.layouts, duel.collected, strict=True)):
        seat = Seat(duel.seats[side])
        for prize in layout.prizes:
            if prize not in collected:
                yield from _own_price(rules, layout, prize)
                yield step("annulled", seat=seat, pattern=Name(prize.pattern))
                continue
            yield step("shows", seat=seat, pattern=Name(prize.pattern), stake=prize.stake)
            steps = _prize(rules, layout, prize, _sign(duel, side))
            yield from (each.with_values(seat=seat) for each in steps)
        yield from _unpaid(rules, layout)
    if all(duel.collected):
        yield step("netted")


def market_stake(reading: Reading, market: Market, key: str) -> Sequence[Step]:
    stake, readers = count.market_stake.rule(market.points, CardSet(market.cards), reading)
    source: tuple[str, Basis, str | None] = "chewu.10", "stated", "pack"
    if market.points < 8 or MYRIAD_MYRIAD not in market.cards:
        source = "chewu.7", "stated", None
    elif market.points < 9 and market.flowers == 2:
        source = "chewu.10", "inferred", "wanwan-eight"
    told = Step(f"chezhang.{key}", *source, {"stake": stake})
    if any(f"stake.{name}" in reading.settings for name in count.MARKET_STAKES):
        pans = count.market_stake(market.points, CardSet(market.cards), _with_pans_figures(reading))
        told = told if stake == pans else replace(told, basis="contrary")
    return *readers, as_decided_by(readers, told)


def _prize(rules: Rulebook, layout: Layout, prize: Prize, sign: int) -> Iterator[Step]:
    grade, reading = prize._grade, rules.reading
    if reading.hypotheses and (readers := [*_shown_by(rules, layout, grade)]):
        yield from (*readers, step("pattern.reader", pattern=Name(prize.pattern)))
    else:
        yield step(f"pattern.{reading['shaojun-cards'] if grade == 'shaojun' else grade}")
    yield from (readers := [*prices.price.steps(grade, reading)])
    values = {"pattern": Name(prize.pattern), "amount": prize.price, "points": sign * prize.price}
    yield as_decided_by(readers, _price(reading, prize, bool(readers)).with_values(**values))
    cards, markets, _, front, _ = laid(rules, layout.cards, layout._plan)
    for each in prices.additions.steps(grade, cards, markets, front, reading):
        if each.key in ("reader-points", "reader-more", "reader-less"):
            each = replace(each, key="chezhang.add.reader").with_values(amount=each.points)
        yield each.with_values(
            amount=each.values.get("amount", each.points), points=sign * each.points
        )


def _price(reading: Reading, prize: Prize, is_readers: bool) -> Step:
    grade, passage = prize._grade, PATTERN_PASSAGES.get(prize.pattern, "chewu.12")
    if is_readers:
        return Step("chezhang.price.stated", passage, "reader")
    if f"stake.{grade}" in reading.settings:
        agrees = prize.price == prices.price(grade, _with_pans_figures(reading))
        return Step("chezhang.price.own", passage, "stated" if agrees else "contrary")
    if grade == "shaojun":
        return step(f"price.{reading['shaojun-stake']}")
    if grade in PROPOSED_PRICES:
        schedule = reading["stakes"]
        cited = PROPOSALS[prize.pattern] if schedule == "proposed" else passage
        return Step(f"chezhang.price.{schedule}", cited, "stated", "stakes")
    return Step("chezhang.price.stated", passage, "stated")


def _own_price(rules: Rulebook, layout: Layout, prize: Prize) -> Iterator[Step]:
    """A hypothesis's part in the worth of a prize that is not paid."""
    if rules.reading.hypotheses:
        for each in only_readers(_prize(rules, layout, prize, 0)):
            if "clause" in each.values:
                yield replace(each, key="reader")


def _with_pans_figures(reading: Reading) -> Reading:
    return Reading({key: value for key, value in reading.items() if "." not in key})


def _unpaid(rules: Rulebook, layout: Layout) -> Iterator[Step]:
    reading, paid = rules.reading, {prize.pattern for prize in layout.prizes}
    readers: Sequence[Step] = ()
    _, prizes = offered(rules, laid(rules, layout.cards, layout._plan))
    if reading.hypotheses and prizes:
        yield from (readers := prices.paid_together.steps(prizes, reading))
        for prize in prizes:
            yield from () if prize.pattern in paid else _own_price(rules, layout, prize)
    for pattern in layout.patterns:
        if pattern not in paid:
            yield as_decided_by(readers, step("unpaid", pattern=Name(pattern)))
