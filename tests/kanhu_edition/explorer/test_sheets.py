"""The printed sheets. Expected numbers are Pan's, or those of the page on how to play."""

import re
from functools import cache

import pytest
from lxml import html

from kanhu_edition.explorer.views.sheet import OUTLINES, TABLED
from kanhu_edition.text import wording
from kanhu_rules import CRUXES, Hypothesis, Reading, chezhang, douhu
from kanhu_rules.chezhang.rules import drinking
from kanhu_rules.douhu.rules.plays import named_groups
from kanhu_rules.games import GAMES
from kanhu_rules.hypotheses import CLAUSES
from tests.kanhu_edition.explorer.asking import ask
from tests.support import ROOT


def sheet(game, reading="edition", lang="en", **more):
    return html.fromstring(ask(lang, panel="sheet", game=game, reading=reading, **more)["html"])


def rows(page, table):
    found = page.xpath(f"//table[@class='{table}-table']/tbody/tr")
    return [[cell.text_content() for cell in row] for row in found]


def test_the_rewards_are_pans():
    earns = {
        (name, cards): reward
        for name, cards, reward in rows(sheet("douhu", lang="zh-Hant"), "rewards")
    }
    assert earns["單張", "五萬"] + earns["單張", "八萬"] + earns["單張", "其餘各張"] == "231"
    by_name = {name: reward for (name, _), reward in earns.items()}
    sets = ["穿山甲", "窮", "虎", "駕", "九豹", "冨", "雄"]
    assert [by_name[name] for name in sets] == list("3456789")
    assert [by_name[name] for name in ("千統", "駁", "5張的順")] == ["3 (4)", "– (4)", "5"]


def test_the_stakes_and_prices_are_pans():
    page = sheet("chewu")
    assert rows(page, "stakes") == [
        ["Nine", "3", "4 (5)", "5 (6)"],
        ["Eight", "2", "3 (4)", "4 (5)"],
        ["Less", "1", "1", "1"],
    ]
    assert [int(row[2]) for row in rows(page, "patterns")] == [50, 40, 30, 20, 15, 9, 6, 6, 2]


def test_a_sheet_follows_its_reading():
    text = sheet("douhu", "e2+cash-order=natural+recension=original").text_content()
    assert "The Nine is highest in Cash too" in text
    assert "runs backwards" not in text
    assert "Bo (駁)" not in text
    assert rows(sheet("chewu", "e2+stakes=proposed"), "patterns")[1][2] == "20"
    assert "Cups" in sheet("chesan").text_content()
    assert len(rows(sheet("chesan", "e2+cups=by-stake"), "stakes")) == 3


def under(game, path):
    own = Hypothesis.load(path)
    rules = {own.digest: {"name": own.name, "source": own.source}}
    return sheet(game, Reading().with_rules(own).code, rules=rules)


def test_a_sheet_follows_a_hypothesis():
    page = under("douhu", ROOT / "source/hypotheses/pairs.py")
    assert "may be led as a pair" in page.text_content()
    (amended,) = (rule.text for rule in page.iter("li") if "Except as pairs.py" in rule.text)
    assert amended.startswith("Lead a single")
    assert len(rows(page, "rewards")) == len(rows(sheet("douhu"), "rewards")) + 1


def test_a_hypothesis_stands_only_on_the_sheets_of_games_that_it_changes():
    path = ROOT / "source/hypotheses/clean-sweep.py"
    assert [game for game in GAMES if "paid double" in under(game, path).text_content()] == [
        "chewu"
    ]


def test_the_deal_and_the_rewards_are_a_hypothesis_own(tmp_path):
    (tmp_path / "own.py").write_text(
        "from kanhu_rules.hypotheses import replaces\n"
        '@replaces("douhu.hand_size")\n'
        "def deal(players):\n"
        "    return {4: 7}.get(players, 0)\n"
        '@replaces("douhu.base_reward")\n'
        "def reward(play, edition):\n"
        '    return 5 if (play.kind, play.rank) == ("bao", 5) else edition()\n'
    )
    page = under("douhu", tmp_path / "own.py")
    assert "Deal 7 each to 4 players." in page.text_content()
    leopards = [row[1:] for row in rows(page, "rewards") if row[0].startswith("A Leopard")]
    assert leopards == [["5 of Myriads + 5 of Strings + 5 of Cash", "5"], ["any other", "3"]]


def test_a_reward_that_the_table_cannot_show_is_pointed_out(tmp_path):
    (tmp_path / "own.py").write_text(
        "from kanhu_rules import replaces\n"
        '@replaces("douhu.general_reward")\n'
        "def behind(scores, edition):\n"
        "    return edition() if any(scores) else 9\n"
    )
    text = under("douhu", tmp_path / "own.py").text_content()
    assert "what the table shows. (Except as own.py provides.)" in text


def test_plays_of_a_kind_that_earn_unlike_rewards_show_their_range():
    table = rows(sheet("douhu", "e2+generals=in-any-play"), "rewards")
    # Five to Eight of Myriads earn 2 + 1 + 1 + 3.
    assert ["A run of 4", "any", "4 to 7"] in table


@cache
def printed(game, code, lang="en"):
    """All but the line that names the reading."""
    page = sheet(game, code, lang)
    return " ".join(page.xpath(".//*[@class='sheet-rules' or @class='sheet-tables']//text()"))


def with_needs(crux, option):
    return Reading({**CRUXES[crux].needs, crux: option})


def sheets_of_single_options():
    for game in GAMES.values():
        for crux in game.cruxes:
            for option in CRUXES[crux].rivals:
                yield game.id, crux, option


# Draw Three borrows only the counting and the ranking, less what needs a third flower. The sheet of
# Draw Five deals five.
BORROWED = (
    "half-cash-value",
    "flower",
    "two-flowers",
    "twenty",
    "size",
    "flower-rank",
    "bust-ties",
)

#: Words that a sheet has when, and only when, the rules answer so.
TESTED_BY = {
    "douhu": {
        "Cash runs backwards": lambda r: douhu.beats("一錢", "九錢", reading=r),
        "only a higher single of its suit": lambda r: not douhu.beats("九萬", "一索", reading=r),
        "It also beats any run of three": lambda r: (
            douhu.beats("2m 2s 2c", "3s 4s 5s", reading=r) and r["bao-over-run"] != "any-run"
        ),
        "Runs in Myriads outrank it": lambda r: douhu.beats(
            "2m 3m 4m", named(r)["banbao"], reading=r
        ),
        "Young Leopard": lambda r: "yaobao" in named(r),
        "Pangolin": lambda r: "chuanshanjia" in named(r),
        "The Bo": lambda r: "bo" in named(r),
        "but no run": lambda r: not douhu.beats("t 1m 1s", "2m 3m 4m", reading=r),
    },
    "chewu": {
        "Myriad Myriad": lambda r: r["pack"] == "wanwan",
        "Half Cash": lambda r: r["pack"] == "half-cash",
        "afresh": lambda r: (r["flower"], r["shared-flower"]) == ("either", "revalued"),
        "banker": lambda r: r["opponents"] == "banker",
        "Add the numerals": lambda r: True,
        "Ten or twenty is a bust": lambda r: chezhang.market("9m 9s 2c", reading=r).bust,
        "A sum of nothing": lambda r: r["flower"] == "zero" or r["half-cash-value"] == "zero",
    },
    "chesan": {
        "Myriad Myriad": lambda r: r["chesan-pack"] == "as-draw-five",
        "Half Cash": lambda r: r["chesan-pack"] == "half-cash",
        "as you prefer": lambda r: (
            chezhang.market("t 3s 5c", reading=r).points
            == chezhang.market("t 4s 5c", reading=r).points
        ),
        "If level": lambda r: any(beats(hand, "2m 3m 4m", r) for hand in ("e 3s 5c", "e 4s 5c")),
        "highest card": lambda r: beats("1m 2m 6m", "2c 3c 4c", r),
        "Two busts are a tie": lambda r: not beats("1m 7s 2c", "2s 3c 5c", r),
        "market": lambda r: False,
    },
}


def named(reading):
    return named_groups(GAMES["douhu"].pack, reading)


def beats(hand, other, reading):
    markets = (chezhang.market(cards, reading=reading) for cards in (hand, other))
    return drinking.beats(*markets, reading)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "crux", "option"), list(sheets_of_single_options()))
def test_a_single_option_changes_the_sheet_to_the_rules_in_force(game, crux, option):
    reading = with_needs(crux, option)
    text, before = printed(game, reading.code), printed(game, Reading(CRUXES[crux].needs).code)
    bears = crux in BORROWED or (CRUXES[crux].game == game and crux != "six-cards")
    assert (text != before) == bears
    assert {words: words in text for words in TESTED_BY[game]} == {
        words: applies(reading) for words, applies in TESTED_BY[game].items()
    }
    for other in set(CRUXES[crux].options) - {option}:
        if sentence := wording("en").get(f"sheet.rule.{crux}.{other}"):
            assert max(re.split("{.*?}", sentence), key=len) not in text


@pytest.mark.parametrize(
    ("game", "code"),
    [
        ("chesan", "chesan-ranking=points+size=total+bust-ties=ranked+flower-rank=all-alike"),
        ("chewu", "flower=one+two-flowers=alike+shared-flower=fixed"),
        ("chewu", "opponents=everyone+ties=banker"),
        ("chewu", "pack=half-cash+wanwan-rank=above-double+wanwan-addition=one"),
        ("chewu", "twenty=bust+half-cash-value=flower+lone-zero=no-points+halved-addition=halved"),
        ("douhu", "recension=original+yaobao=cyclic+bo-lead=may-lead+raid=takes-aside"),
        ("douhu", "set-source=dealt+beaten-jiubao=scores+won-cards=all"),
    ],
)
def test_options_that_the_first_makes_idle_are_not_printed(game, code):
    assert printed(game, f"e2+{code}") == printed(game, f"e2+{code.partition('+')[0]}")


def test_every_rival_is_worded_or_tabled_and_every_sentence_is_used():
    rules = [names for outline in OUTLINES.values() for part in outline.values() for names in part]
    used = set(" ".join(rules).split())
    worded = {k.removeprefix("sheet.rule.") for k in wording("en") if k.startswith("sheet.rule.")}
    assert {key.partition(".")[0] for key in worded} == used
    assert set(CRUXES) <= {*used, *TABLED, "six-cards"}
    assert {f"{id}.{rival}" for id in used & set(CRUXES) for rival in CRUXES[id].rivals} <= worded


def test_the_outlines_name_real_clauses():
    for game, outline in OUTLINES.items():
        for name in " ".join(c for part in outline.values() for c in part.values()).split():
            assert (name if "." in name else f"{game}.{name}") in CLAUSES
