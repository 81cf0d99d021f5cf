"""Reading what an observation says of a hand or a table. Each function is a field's ``Read``."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from kanhu_rules.cards import parse_cards
from kanhu_rules.chezhang.rules.patterns import PATTERNS, hand_patterns, layout_patterns
from kanhu_rules.chezhang.rules.prices import price
from kanhu_rules.counts import as_json
from kanhu_rules.errors import HypothesisError, InvalidFileError, excerpt
from kanhu_rules.fields import (
    NONE_WORDS,
    Observed,
    amount,
    by_seat,
    given_twice,
    list_of,
    number,
    read_card,
    read_count,
    read_list,
    read_number,
    read_seat,
    read_text,
    seat,
    table_of,
    truth,
    wrong_length,
    wrong_shape,
)
from kanhu_rules.files import fold, identifier
from kanhu_rules.wording import Alternatives, Name

# What the commands print, in each language, and Pan's own spelling.
_PATTERN_NAMES = {
    "wuyi": "five-ones 五一",
    "wuhong": "five-reds 五紅 五红 wuhong-eight five-reds-with-an-eight 有八的五紅 有八的五红",
    "chunwu": "pure-five 純五 纯五",
    "dajiu": "great-nine 大九",
    "zhenjun": "true-lord 真君 眞君",
    "shaojun": "young-lord 少君",
    "shuanghe": "double-match 雙合 双合",
    "duizi": "pair 對子 对子",
}
_PATTERN_OF = {name: id for id, names in _PATTERN_NAMES.items() for name in names.split()}

#: The clauses that can bring other counts than 0 to 9.
_COUNTING = ("chewu.card_values", "chewu.middle_values", "chewu.totals", "chewu.points")

_stake = amount("chewu.price", "chewu.flower_addition", "chewu.market_stake")


def points(seen: Observed, name: str, value: Any) -> int | float:
    if seen.may_differ(*_COUNTING):
        return as_json(read_count(name, value))
    return read_number(name, value, 0, 9)


def flowers(seen: Observed, name: str, value: Any) -> int:
    return read_number(name, value, 0, None if seen.reading is None else len(seen.cards))


def patterns(seen: Observed, name: str, value: Any) -> list[str]:
    words = re.split("[,、;]", fold(value)) if isinstance(value, str) else value
    names = [read_text(name, each, '["True Lord"]') for each in read_list(name, words)]
    if len(names) == 1 and identifier(names[0]) in NONE_WORDS:
        return []
    return sorted({_pattern(seen, each) for each in names if each.strip()})


def layouts(seen: Observed, name: str, value: Any) -> list[dict[str, Any]]:
    layout = table_of(
        cards=partial(_cards, whole=True),
        markets=_markets,
        patterns=patterns,
        prizes=_prizes,
        stake=_stake,
    )
    found: list[dict[str, Any]] = list_of(layout)(seen, name, value)
    lengths = sorted({len(each["layouts"]) for each in seen.results})
    if lengths and len(found) not in lengths:
        raise wrong_length(name, len(found), "/".join(map(str, lengths)))
    return found


def winners(seen: Observed, name: str, value: Any) -> list[int | None]:
    given = read_list(name, value, len(seen.seats) - 1)
    return [read_seat([0, player, None], name, item) for player, item in enumerate(given, 1)]


def balances(seen: Observed, name: str, value: Any) -> list[int]:
    found: list[int] = by_seat(number())(seen, name, value)
    if sum(found):
        raise InvalidFileError(
            "inference.unbalanced",
            "the balances add up to {total}, not 0; write each loss with a minus sign",
            total=sum(found),
        )
    return found


def payments(seen: Observed, name: str, value: Any) -> list[dict[str, Any]]:
    payment = table_of(payer=seat(), payee=seat(), stakes=number(least=1))
    found: list[dict[str, Any]] = list_of(payment)(seen, name, value)
    pairs = set[frozenset[int]]()
    for each in found:
        if "payer" in each and "payee" in each:
            read_seat([n for n in seen.seats if n != each["payer"]], "payee", each["payee"])
            if (pair := frozenset({each["payer"], each["payee"]})) in pairs:
                raise given_twice(f"payer = {each['payer']}, payee = {each['payee']}")
            pairs.add(pair)
    if len(found) > (most := len(seen.seats) * (len(seen.seats) - 1) // 2):
        raise wrong_length(name, len(found), f"0–{most}")
    return found


def _markets(seen: Observed, name: str, value: Any) -> list[dict[str, Any]]:
    market = table_of(points=points, flowers=flowers, cards=_cards, bust=truth, stake=_stake)
    given = read_list(name, value, None if seen.may_differ("chewu.splits") else 3)
    return [market(seen, name, each) for each in given]


def _cards(seen: Observed, name: str, value: Any, whole: bool = False) -> list[str]:
    if isinstance(value, str):
        cards = parse_cards(value)
    else:
        cards = tuple(read_card(name, each) for each in read_list(name, value))
    if seen.reading is not None:
        seen.among_cards(name, cards)
        if not cards or (whole and len(cards) != len(seen.cards)):
            raise wrong_length(name, len(cards), len(seen.cards) if whole else "1–3")
    return [card.name for card in cards]


def _prizes(seen: Observed, name: str, value: Any) -> dict[str, int]:
    if not isinstance(value, Mapping):
        raise wrong_shape(name, value, "{ zhenjun = 9 }")
    return {_pattern(seen, key): _stake(seen, name, stake) for key, stake in value.items()}


def _pattern(seen: Observed, typed: str) -> str:
    if (pinyin := identifier(typed).replace("-", "")) in PATTERNS:
        return pinyin
    if pattern := _PATTERN_OF.get(identifier(typed)):
        return pattern
    if any(typed.strip() in each["patterns"] for each in seen.results):
        return typed.strip()
    if seen.may_differ(hand_patterns.name, layout_patterns.name):
        # A hypothesis makes a pattern known by pricing it, and may fail on any other name.
        with suppress(HypothesisError):
            if seen.reading is None or price(typed.strip(), seen.reading) is not None:
                return typed.strip()
    raise InvalidFileError(
        "inference.unknown-pattern",
        "there is no pattern “{text}”; use any of {patterns}, or “none”",
        text=excerpt(typed),
        patterns=Alternatives(map(Name, PATTERNS)),
    )
