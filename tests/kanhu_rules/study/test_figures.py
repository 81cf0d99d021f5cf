import pytest

from kanhu_edition.text import load_edition
from kanhu_rules import Reading
from kanhu_rules.study.counting.figures import SENTENCES, inversions

EDITION = Reading.named("edition")
BY_ID = {sentence.id: sentence for sentence in SENTENCES}
#: With an option whose summary says that it applies the sentence.
IDLE_IN_THE_EDITION = {
    "generals-withheld": "general-reward=highest-out",
    "raids-the-camp": "raid=takes-aside",
    "one-over-half": "pack=half-cash",
    "one-stake-more": "pair-extra=one-more",
}


@pytest.mark.parametrize("sentence", SENTENCES, ids=BY_ID)
def test_each_sentence_is_pans_and_has_work_to_do_under_some_reading(sentence):
    assert sentence.words in load_edition().passages[sentence.passage].hant
    option = IDLE_IN_THE_EDITION.get(sentence.id)
    assert (sentence.occasions(EDITION) > 0) == (option is None)
    assert option is None or sentence.occasions(EDITION.with_options(option)) > 0


@pytest.mark.parametrize(
    ("id", "in_the_edition", "idle_under"),
    [
        ("thousand-disdains", 9 + 11, "singles=by-suit"),
        ("vanguard-advances", 100, "vanguard=none"),
        ("fours-and-fives", 18 + 15, "run-length=three-only"),
        ("only-the-thousand", 3, "run-ends=full-chain"),
        ("only-the-twos", 7, "yaobao=lowest"),
        ("no-capture", 2, "bonus-when=any-win"),
        ("bo-captures", 1, "recension=original"),
        ("wealth-with-empty", 1, "fu-cards=thousand-and-nines"),
        ("one-or-nothing", 4060 - 27 * 26 * 25 // 6, "flower=one"),
        ("three-flowers", 3, "pack=half-cash"),
    ],
)
def test_occasions(id, in_the_edition, idle_under):
    assert BY_ID[id].occasions(EDITION) == in_the_edition
    assert BY_ID[id].occasions(EDITION.with_options(idle_under)) == 0


def test_stakes_follow_rarity_only_if_the_cards_may_be_arranged():
    assert inversions(EDITION) == []
    dealt = inversions(EDITION.with_options(arrangement="dealt"))
    assert dealt == [("chunwu", "zhenjun"), ("dajiu", "zhenjun")]
