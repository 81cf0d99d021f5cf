"""The numbers on a printed sheet. Every one is found by asking the rules."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from statistics import mode

from kanhu_edition.explorer.views.data import ExplorerData
from kanhu_edition.explorer.views.drawing_games import count_of
from kanhu_edition.present.html.markup import Content, Html, join, tag
from kanhu_rules import HypothesisError, IllegalPlayError, Reading, Suit, douhu
from kanhu_rules.cards import MYRIAD_MYRIAD, THOUSAND, CardSet, parse_cards
from kanhu_rules.chezhang.rulebook import rulebook as drawing_rules
from kanhu_rules.chezhang.rules import counting, drinking, prices
from kanhu_rules.chezhang.rules.citations import PATTERN_PASSAGES
from kanhu_rules.counts import written
from kanhu_rules.douhu import Play
from kanhu_rules.douhu.rules import dealing
from kanhu_rules.douhu.rules.plays import groups
from kanhu_rules.wording import Name

#: How many plays of one kind may have rows of their own; beyond that, it has a range of rewards.
_MOST_EXCEPTIONS = 3


def douhu_figures(reading: Reading, data: ExplorerData) -> dict[str, object]:
    lengths = sorted({p.size for p in douhu.plays(reading=reading) if p.kind == "shun"})
    cards = dealing.pack(reading)
    sizes: dict[int, int] = {}
    for players in range(2, len(cards) + 1):
        # A hypothesis may name one size for every table, though the pack will not serve all.
        with suppress(HypothesisError):
            sizes[players] = dealing.hand_size(players, reading)
    deals = (data.say("sheet.deal", players=n, size=size) for n, size in sizes.items() if size)
    sets = (play.name for play in groups(cards, reading) if play.kind == "set")
    return {
        "pack": len(cards),
        "deals": data.say("sheet.or").join(deals),
        "sets": _listed((data.name(Name(name)) for name in sets), data),
        "lengths": data.say("sheet.to", least=lengths[0], most=lengths[-1])
        if lengths[1:]
        else "".join(map(str, lengths)),
    }


def drawing_figures(
    pack_of: Callable[[Reading], CardSet],
    hand_size: Callable[[Reading], int],
    reading: Reading,
    data: ExplorerData,
) -> dict[str, object]:
    pack, size = pack_of(reading), hand_size(reading)
    return {
        "pack": len(pack),
        "size": size,
        "most": len(pack) // size,
        "flowers": _listed((data.name(c) for c in counting.flowers_in(pack, reading)), data),
        "rider": 2 * counting.stake("flower", reading),
        "flower": prices.flower_addition(THOUSAND, reading),
        "wanwan": prices.flower_addition(MYRIAD_MYRIAD, reading),
    }


def _listed(names: Iterable[str], data: ExplorerData) -> str:
    return data.say("outcome.comma").join(names) or data.say("sheet.none")


def douhu_tables(reading: Reading, data: ExplorerData) -> Iterator[Html]:
    rows = list(_rewards(reading, data))
    half = (len(rows) + 1) // 2
    yield from (_table("rewards", part, data) for part in (rows[:half], rows[half:]))
    yield tag("p.sheet-note", data.say("sheet.captured"))


def chewu_tables(reading: Reading, data: ExplorerData) -> Iterator[Html]:
    yield _table("patterns", _patterns(reading, data), data)
    yield _stakes_table(counting.pack(reading), reading, data)


def chesan_tables(reading: Reading, data: ExplorerData) -> Iterator[Html]:
    if reading["cups"] == "by-stake":
        yield _stakes_table(drinking.pack(reading), reading, data)
    yield _table("counts", _counts(reading, data), data)


def _stakes_table(pack: CardSet, reading: Reading, data: ExplorerData) -> Html:
    has_wanwan = MYRIAD_MYRIAD in pack
    note = tag("p.sheet-note", data.marked(data.say("sheet.wanwan"))) if has_wanwan else None
    return tag("div", _table("stakes", _stakes(pack, reading, data), data), note)


def _table(name: str, rows: Iterable[Sequence[Content]], data: ExplorerData) -> Html:
    return tag(f"table.{name}-table", headed(data.say(f"sheet.heads.{name}").split("|"), rows))


def headed(heads: Iterable[Content], rows: Iterable[Sequence[Content]]) -> Html:
    """The head and the body of a table, each of whose rows is headed by its first cell."""
    top = tag("tr", (tag("th", head, scope="col") for head in heads))
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in cells))
        for first, *cells in rows
    )
    return join(tag("thead", top), tag("tbody", body))


def _rewards(reading: Reading, data: ExplorerData) -> Iterator[Sequence[Content]]:
    """The ordinary plays, then the named groups, each from the poorest to the richest."""
    every = douhu.plays(reading=reading)
    unplayed = douhu.scoring_sets(reading=reading) if reading["set-source"] != "played" else {}
    kinds: dict[tuple[str, int], list[Play]] = defaultdict(list)
    for play in every:
        if play.name not in unplayed:
            kinds[play.name, play.size].append(play)
    rows = [
        (True, each.points, data.name(Name(name)), data.name(each.cards), str(each.points))
        for name, each in unplayed.items()
    ]
    for (name, size), alike in kinds.items():
        led = {play: _earned([play], reading) or 0 for play in alike}
        commonest = mode(sorted(led.values()))
        usual = max((play for play in alike if led[play] == commonest), key=lambda play: play.rank)
        label = data.say("sheet.run", size=size) if name == "shun" else data.name(Name(name))
        cards = {play: data.name(play.cards) for play in alike if led[play] != commonest}
        if len(cards) > _MOST_EXCEPTIONS:
            span = data.say("sheet.to", least=min(led.values()), most=max(led.values()))
            rows.append((False, size, label, data.say("sheet.any"), span))
            continue
        whichever = data.say("sheet.any-other" if cards else "sheet.any")
        is_named = len(alike) == 1
        cards[usual] = data.name(usual.cards) if is_named else whichever
        for play, words in cards.items():
            reward = _reward(play, led[play], every, reading)
            rows.append((is_named, led[play] if is_named else size, label, words, reward))
    for _, _, label, words, reward in sorted(rows, key=lambda row: row[:2]):
        yield data.marked(label[:1].upper() + label[1:]), words, reward


def _reward(play: Play, led: int, every: Sequence[Play], reading: Reading) -> str:
    """What it earns as the lead; and in brackets what it earns by capture, if that differs."""
    targets = (
        other
        for other in every
        if not other.cards & play.cards and douhu.beats(play.cards, other.cards, reading=reading)
    )
    captures = (_earned([target, play], reading) for target in targets)
    captured = next((points for points in captures if points is not None), led)
    return f"{led}" if captured == led else f"{led or '–'} ({captured})"


def _earned(trick: Sequence[Play], reading: Reading) -> int | None:
    with suppress(IllegalPlayError):
        return douhu.trick(*(play.cards for play in trick), reading=reading).points
    return None


def _patterns(reading: Reading, data: ExplorerData) -> Iterator[Sequence[Content]]:
    for pattern in PATTERN_PASSAGES:
        if (price := prices.price(pattern, reading)) is not None:
            by_markets = pattern == "shaojun" and reading["shaojun-cards"] == "three-markets"
            key = f"{pattern}-markets" if by_markets else pattern
            yield data.name(Name(pattern)), data.say(f"sheet.pattern.{key}"), price


def _stakes(pack: CardSet, reading: Reading, data: ExplorerData) -> Iterator[Sequence[Content]]:
    cards = CardSet(counting.flowers_in(pack, reading)) | CardSet(
        card for card in pack if card.suit is Suit.STRINGS
    )
    found: dict[tuple[int, int, bool], set[int]] = defaultdict(set)
    for size in (1, 2, 3):
        for group in combinations(cards, size):
            if not (market := drawing_rules(reading).markets[group, None]).bust:
                row = max(int(market.points), 7)
                found[row, market.flowers, MYRIAD_MYRIAD in group].add(market.stake)

    def cell(points: int, flowers: int) -> Html:
        plain, supreme = (
            "/".join(map(str, sorted(found[points, flowers, w]))) for w in (False, True)
        )
        return join(plain or "–", f" ({supreme})" if supreme not in ("", plain) else None)

    for points in (9, 8, 7):
        yield data.say(f"sheet.points.{points}"), *(cell(points, flowers) for flowers in range(3))


def _counts(reading: Reading, data: ExplorerData) -> Iterator[Sequence[Content]]:
    """Worked hands: one past ten, one with a flower, and a bust."""
    for cards in ("五萬 六索 八錢", "千萬 三索 五錢", "二萬 三索 五錢"):
        if not CardSet(cards) <= drinking.pack(reading):
            continue
        market = drawing_rules(reading).markets[parse_cards(cards), None]
        yield data.name(market.cards), written(market.total), count_of(market, data)
