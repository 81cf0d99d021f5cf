"""The guided hand, and the links that hand a reader on to the explorer."""

from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import html

from tests.support import cards_drawn

DEAL = "```{kanhu:deal} 4m 6c / 9m 7c\n:vanguard: 4m\n```\n"


def trick(plays, teaches):
    return f"```{{kanhu:trick}} {plays}\n:teaches: {teaches}\n```\n"


def page(*parts):
    return {"index.md": "(top)=\n# Title || 標題\n\n" + "\n".join(parts)}


def test_each_trick_is_asked_before_it_is_answered_and_the_deal_is_handed_on(miniature):
    tricks = trick("4m / 9m", "higher-in-suit"), trick("7c / 6c", "cash-reversed")
    built = miniature(page(DEAL, *tricks))
    document = html.fromstring(built.html())
    assert not built.warnings
    first, second = document.find_class("lesson")
    assert [cards_drawn(each[0]) for each in (first, second)] == [["4m", "6c"], ["6c", "7c"]]
    answer = second.find("details").text_content()
    assert "A wins with 6 of Cash and earns 1." in answer
    assert "Cash runs backwards" in answer
    assert "Final scores: A 1, B 1" in answer
    (address,) = document.xpath("//a[contains(@href, '#explorer-hand')]/@href")
    fields = {"hands": ["4m6c.9m7c"], "turned": ["4m"], "players": ["2"], "seat": ["0"]}
    assert parse_qs(urlsplit(address).query) == fields


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ((DEAL, trick("4m / 9m", "cash-reversed")), "do not explain this trick"),
        ((DEAL, trick("6c / 7c", "cash-reversed")), "leaves out the vanguard"),
        ((DEAL, trick("4m", "higher-in-suit")), "not one whole trick"),
        ((trick("4m / 9m", "higher-in-suit"),), "needs a kanhu:deal"),
    ],
)
def test_a_lesson_that_the_rules_do_not_bear_out_is_refused(miniature, parts, cause):
    assert cause in miniature(page(*parts)).warnings
