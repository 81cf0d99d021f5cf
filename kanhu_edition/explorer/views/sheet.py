"""A game's score sheet and the rules in force under a reading, on one page.

A rule is made of the sentences under ``sheet.rule`` in ``texts/wording/sheets.toml``. A crux has a
sentence for each option, so none can be printed under another.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from kanhu_edition.explorer.views import sheet_tables
from kanhu_edition.explorer.views.data import ExplorerData, Reply, Request
from kanhu_edition.explorer.views.readings import read_reading
from kanhu_edition.present.html.markup import Html, join, tag
from kanhu_edition.present.outcomes import name_or_code
from kanhu_rules import CRUXES, Hypothesis, Reading
from kanhu_rules.cards import HALF_CASH, MYRIAD_MYRIAD
from kanhu_rules.chezhang.rules import counting, drinking, laying
from kanhu_rules.games import GAMES, for_game
from kanhu_rules.wording import Name, Seat

_COUNTING = {
    "count twenty lone-zero": "chewu.totals chewu.points chewu.is_bust chewu.card_values",
    "half-cash-value half-cash-not-red": "chewu.card_values chewu.is_flower",
    "flower two-flowers": "chewu.card_values chewu.is_flower chewu.totals chewu.best_total",
}
_RANKING = "points flower-rank wanwan-rank size heights half-cash-height"

#: For each game, its headings. Under each, a rule's sentences, and the clauses that they put in
#: words; a clause is the game's own unless another is named.
OUTLINES: Mapping[str, Mapping[str, Mapping[str, str]]] = {
    "douhu": {
        "start": {
            "deal-douhu": "",
            "suits": "rank",
            "cash-order": "rank",
            "leader vanguard": "first_leader turn_up forced_card put_back trick_vanguard",
        },
        "trick": {
            "lead ones-bao run-ends": "runs baos groups may_lead may_play",
            "cannot-beat reply-target": "turn_order discard_sizes may_play takes_trick",
            "follow-suit must-beat": "must_follow must_beat may_play",
            "circuits next-lead": "goes_round next_leader winning_reward",
            "end": "hand_ends",
        },
        "beating": {
            "singles": "beats single_beats",
            "run-match run-order": "beats run_beats",
            "across-suits": "rank",
            "leopards bao-over-run": "beats bao_beats bao_meets_run",
            "command": "beats run_beats",
            "half banbao-myriads": "beats run_beats bao_meets_run",
            "young yaobao": "beats bao_beats bao_meets_run",
            "bo bo-lead": "beats bo_beats may_lead",
            "kongya": "named_groups",
            "xiong-reach hero-supplement": "beats xiong_beats",
            "set-source won-cards reuse": (
                "beats may_lead cards_kept sets_counted played_set_reward dealt_reward final_reward"
            ),
        },
        "rewards": {
            "table": "winning_reward base_reward bonus general_reward played_set_reward",
            "general-reward": "general_reward winning_reward",
            "generals named-reward": "general_reward winning_reward",
            "beaten-jiubao": "beaten_reward",
            "raid": "raids raid",
        },
    },
    "chewu": {
        "start": {"deal-chewu": "", "arrangement": "may_arrange", "third-card": "splits hand_size"},
        "counting": _COUNTING | {"shared-flower": "middle_values"},
        "settling": {
            "opponents": "pairings next_banker",
            "each-market": "payment market_stake",
            _RANKING: "beats",
            "bust-ties ties": "beats tie_winner",
        },
        "patterns": {
            "pattern-markets": "plays_markets",
            "additions wanwan-adds flower-addition spare-wanwan wuhong-flowers halved-addition": (
                "additions flower_addition"
            ),
            "zhenjun-flower middle shuanghe-flowers": "additions",
            "dajiu-flowers": "dajiu",
            "shaojun-rider": "additions",
            "flower-pairs pair-extra": "duizi additions",
            "stacking": "paid_together",
            "netting": "is_netted pattern_beats payment",
        },
    },
    "chesan": {
        "start": {"deal-chesan": "pack chewu.pack"},
        "counting": _COUNTING,
        "drinking": {
            "with-banker": "",
            f"{_RANKING} chesan-ranking": "beats chewu.beats",
            "bust-ties chesan-ties": "beats chewu.beats tie_winner tie_cups",
            "cups banker-cups": "cups banker_cups",
            "tea": "",
        },
        "next": {"next-banker sweep": "next_banker"},
    },
}

#: The cruxes that need no sentence, since the figures and the tables show all that they change.
TABLED = (
    *("recension", "run-length", "fu-cards", "base-reward", "bonus", "bonus-when"),
    *("pack", "stakes", "shaojun-stake", "shaojun-cards", "wanwan-eight", "wanwan-addition"),
    "chesan-pack",
)


class _Contents(NamedTuple):
    """What a game's sheet has besides its outline."""

    #: The rows and the columns of its score sheet.
    grid: tuple[int, int]
    #: The values that its sentences leave open.
    figures: Callable[[Reading, ExplorerData], Mapping[str, object]]
    #: What is paid for what.
    tables: Callable[[Reading, ExplorerData], Iterator[Html]]
    #: For some sentences and cruxes, whether they have anything to apply to.
    applies: Callable[[Reading], Mapping[str, bool]]
    #: Cruxes whose rivals have no one to favour, each with the setting that makes it so.
    voided: Mapping[str, tuple[str, str]]


def sheet(request: Request, data: ExplorerData) -> Reply:
    """The sheet for ``game`` under ``reading``."""
    return {"html": sheet_html(request["game"], read_reading(request["reading"], request), data)}


def sheet_html(game: str, reading: Reading, data: ExplorerData) -> Html:
    """The sheet, with the button that prints it."""
    contents, parts = for_game(game, _CONTENTS), _rules(game, reading, data)
    source = data.say("sheet.source", reading=name_or_code(reading), version=data.version)
    return printable(
        tag("p.sheet-title", data.marked(data.say("sheet.title", game=Name(game)))),
        tag(
            "div.sheet-rules", (_section(heading, rules, data) for heading, rules in parts if rules)
        ),
        tag("div.sheet-tables", contents.tables(reading, data)),
        _score_grid(game, data),
        tag("p.sheet-source", data.marked(source)),
        data=data,
    )


def printable(*contents: Html, data: ExplorerData) -> Html:
    """Something that prints on pages of its own."""
    button = tag("button.print-sheet.no-print", data.say("sheet.print"), type="button")
    return tag("div.sheet", button, contents)


def _hypotheses(reading: Reading) -> list[Hypothesis]:
    return [each for each in reading.hypotheses if isinstance(each, Hypothesis)]


def _douhu_applies(reading: Reading) -> dict[str, bool]:
    played, supplemented = reading["set-source"] == "played", reading["recension"] == "supplemented"
    by_height = reading["singles"] == "by-numeral" or reading["run-order"] != "suit-first"
    own = [each for hypothesis in _hypotheses(reading) for each in hypothesis.replacements.values()]
    return {
        # A table of lone tricks cannot show a reward that turns on the rest of the hand.
        "table": any(each.facts and each.clause.pays for each in own),
        "leader": reading["vanguard"] != "picks-leader",
        "young yaobao bo bo-lead": supplemented,
        "hero-supplement": supplemented and reading["xiong-reach"] == "bao-only",
        "across-suits": by_height and reading["cash-order"] == "reversed",
        "raid": supplemented and played,
        "beaten-jiubao": played,
        "reuse": not played,
        "won-cards": reading["set-source"] == "won",
        "named-reward": reading["generals"] == "in-any-play",
    }


def _drawing_applies(reading: Reading, *, five: bool) -> dict[str, bool]:
    pack = (counting if five else drinking).pack(reading)
    by_flowers = five or reading["chesan-ranking"] != "points"
    by_card = (five or reading["chesan-ranking"] == "full") and reading["size"] != "total"
    nothings = sum(not any(counting.card_values(card, reading)) for card in pack)
    wanwan, half_cash = MYRIAD_MYRIAD in pack, HALF_CASH in pack
    return {
        "half-cash-value": half_cash,
        "half-cash-not-red": half_cash and five and reading["half-cash-value"] == "flower",
        "half-cash-height": half_cash and by_card,
        "lone-zero": nothings >= (1 if five else 3),
        "two-flowers shared-flower": reading["flower"] == "either",
        "flower-rank": by_flowers,
        "wanwan-rank": by_flowers and wanwan,
        "size": five or reading["chesan-ranking"] == "full",
        "heights": by_card,
        "wanwan-adds": wanwan,
        "spare-wanwan": wanwan and reading["flower-addition"] == "spare-flowers",
        "halved-addition": reading["stakes"] == "proposed",
        "zhenjun-flower": reading["third-card"] == "shared",
    }


_CONTENTS = {
    "douhu": _Contents(
        (3, 10), sheet_tables.douhu_figures, sheet_tables.douhu_tables, _douhu_applies, {}
    ),
    "chewu": _Contents(
        (6, 10),
        partial(sheet_tables.drawing_figures, counting.pack, laying.hand_size),
        sheet_tables.chewu_tables,
        partial(_drawing_applies, five=True),
        {"ties": ("opponents", "everyone")},
    ),
    "chesan": _Contents(
        (10, 10),
        partial(sheet_tables.drawing_figures, drinking.pack, drinking.hand_size),
        sheet_tables.chesan_tables,
        partial(_drawing_applies, five=False),
        {"bust-ties": ("chesan-ranking", "points")},
    ),
}


def _option(crux: str, game: str, reading: Reading) -> str:
    """The option in force, which is the default where the rival has no one to favour."""
    voided = _CONTENTS[game].voided
    is_voided = crux in voided and voided[crux] in reading.items()
    return CRUXES[crux].default if is_voided else reading[crux]


def _clauses(game: str, names: str) -> set[str]:
    return {name if "." in name else f"{game}.{name}" for name in names.split()}


def _rules(game: str, reading: Reading, data: ExplorerData) -> Iterator[tuple[str, list[str]]]:
    """Each heading with its rules, of which there may be none. A reader's own come first."""
    figures, applies = _CONTENTS[game].figures(reading, data), _CONTENTS[game].applies(reading)
    idle = {name for names, holds in applies.items() if not holds for name in names.split()}
    own = _hypotheses(reading)

    def sentence(name: str) -> str:
        option = name in CRUXES and _option(name, game, reading)
        key = f"sheet.rule.{name}" + (f".{option}" if option else "")
        if key in data.wording:
            return data.say(key, **figures)
        if option == CRUXES[name].default:
            return ""
        # An option that was added without a sentence of its own.
        return f"{data.links[name][1]} — {data.options[f'{name}={option}']}"

    def rule(names: str, clauses: str) -> str:
        sentences = [
            words for name in names.split() if name not in idle and (words := sentence(name))
        ]
        amending = [each.name for each in own if _clauses(game, clauses) & set(each.replacements)]
        if sentences and amending:
            sentences.append(data.say("sheet.amended", names=", ".join(amending)))
        return "".join(
            words + " " * (not words.endswith(("。", "）"))) for words in sentences
        ).rstrip()

    outline = {
        names: clauses for part in OUTLINES[game].values() for names, clauses in part.items()
    }
    worded = _clauses(game, " ".join(outline.values()))
    if "cups" in GAMES[game].cruxes and reading["cups"] == "by-stake":
        worded.add("chewu.market_stake")
    placed = {*TABLED, "six-cards", *" ".join(outline).split()}  # The sheet deals five.
    changes = [
        data.say("sheet.hypothesis", name=each.name, summary=each.summary or ", ".join(bearing))
        for each in own
        if (bearing := [c for c in each.replacements if c in worded or c.startswith(f"{game}.")])
    ]
    changes += [sentence(id) for id in CRUXES if CRUXES[id].game == game and id not in placed]
    yield "changes", list(filter(None, changes))
    for heading, part in OUTLINES[game].items():
        yield heading, [words for names, clauses in part.items() if (words := rule(names, clauses))]


def _section(heading: str, rules: list[str], data: ExplorerData) -> Html:
    title = tag("p.sheet-heading", data.say(f"sheet.heading.{heading}"))
    return join(title, tag("ul", (tag("li", data.marked(rule)) for rule in rules)))


def _score_grid(game: str, data: ExplorerData) -> Html:
    players, rounds = _CONTENTS[game].grid
    heads = data.say("sheet.player"), *range(1, rounds + 1), data.say("sheet.total")
    rows = ([data.name(Seat(seat)), *[""] * (rounds + 1)] for seat in range(players))
    caption = tag("caption.sheet-heading", data.say(f"sheet.score.{game}"))
    return tag("table.score-grid", caption, sheet_tables.headed(heads, rows))
