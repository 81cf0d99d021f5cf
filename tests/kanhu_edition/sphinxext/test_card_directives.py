"""Cards and positions on a page."""

import pytest
from lxml import html

from kanhu_edition.sphinxext.examples import MOST_CARDS, example_cards
from kanhu_edition.sphinxext.positions import parse_position
from kanhu_rules import parse_cards
from kanhu_rules.study import Position
from tests.support import cards_drawn


def page(*directives):
    fences = "".join(f"```{{kanhu:{directive}\n```\n\n" for directive in directives)
    return {"index.md": f"(top)=\n# Cards || 牌\n\n{fences}"}


def test_cards_are_drawn_in_the_order_written_and_in_the_pages_script(miniature):
    built = miniature(page("cards} 九萬 一錢 / t\n:labels: lead / reply || 領出 / 應牌"), "zh-Hans")
    document = html.fromstring(built.html())
    assert not built.warnings
    groups = document.find_class("leaf-group")
    assert [cards_drawn(group) for group in groups] == [["9m", "1c"], ["t"]]
    assert [group.text_content() for group in groups] == ["九万一钱领出", "千万（千兵）应牌"]
    assert document.find_class("schematic")[0].text_content() == "牌面为示意图"
    assert document.get_element_by_id("leaf-1c").text_content() == "一钱1c"


def test_a_hundred_cards_are_light_and_no_cards_cost_nothing(miniature):
    bare = miniature(page()).html()
    full = miniature(page(*["cards} 123456789m t"] * 10)).html()
    assert "leaf" not in bare
    assert len(full.encode()) - len(bare.encode()) < 45_000


def test_a_position_shows_its_cards_result_steps_and_way_to_the_explorer(miniature):
    built = miniature(page("position} trick 八錢 / 九錢\n:reading: guide"))
    (figure,) = html.fromstring(built.html()).find_class("position")
    assert cards_drawn(figure.find_class("marked")[0]) == ["9c"]
    assert figure.find_class("verdict")[0].text_content() == "B wins with 9 of Cash and earns 1. "
    assert figure.xpath(".//span[@lang='zh-Hant']")[0].text == "一章一賞"
    links = figure.xpath(".//a/@href")
    assert "cruxes/cash-order.html" in links
    assert links[-1].endswith("first=edition&second=guide#explorer-compare")


def test_a_position_may_be_shown_for_being_refused(miniature):
    built = miniature(page("position} trick 一索 二索\n:refused:"))
    assert not built.warnings
    assert html.fromstring(built.html()).find_class("refused")


def test_each_mistake_fails_the_build_at_its_line(miniature):
    mistakes = {
        "cards} 十索": "十索",
        "cards} 一索 /": "no card",
        "cards} 一索 / 二索\n:labels: one || 一": "2 groups",
        "position} trick 一索 二索": "1, 2 of Strings",
        "position} trick 一索\n:refused:": "drop :refused:",
        "position} trick 十索\n:refused:": "十索",
        "position} juggle 一索": "juggle",
    }
    source = page(*mistakes)
    warnings = miniature(source).warnings.split("source/index.md:")[1:]
    for (directive, cause), warning in zip(mistakes.items(), warnings, strict=True):
        line = source["index.md"].partition(f"{directive}\n```")[0].count("\n") + 1
        assert warning.startswith(f"{line}:")
        assert cause in warning


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("five 1m 2m\n3m 4m 5m", Position("five", ("1m 2m 3m 4m 5m",))),
        ("settle chesan 123m / 123s --again", Position("settle", ("123m", "123s"), "chesan", True)),
        ("solve 1m / 2m --aside t e", Position("solve", ("1m", "2m"), aside="t e")),
    ],
)
def test_positions_are_read_as_a_page_writes_them(text, position):
    assert parse_position(text) == position


def test_an_examples_cards_are_those_in_its_code():
    source = (
        '>>> reading = Reading.named("edition")\n'
        '>>> trick("三四五索", "t", reading=reading).winner\n'
        "'九萬'\n"
        '>>> beats("t", "三四五索"), "pass", "", f"{n}萬", settle("chesan")\n'
    )
    assert example_cards(source) == [[parse_cards("345s"), parse_cards("t")]]


def test_a_long_example_draws_only_its_first_cards():
    source = "".join(f'>>> f("{n}m {n}s {n}c t e")\n' for n in range(1, 10))
    assert len(example_cards(source)) == MOST_CARDS // 5
