import pickle
from itertools import combinations

import pytest

from kanhu_edition.claims.comparison import compare, difference
from kanhu_edition.text import load_edition, wording
from kanhu_rules import CRUXES, Reading
from kanhu_rules.cruxes import REWARDS, SETS, STAKES

EDITION, GUIDE = Reading.named("edition"), Reading.named("guide")


def shown(found):
    one, other = found.outcomes
    return one.result != other.result


@pytest.mark.slow
def test_any_two_options_of_a_crux_have_a_case():
    for crux in CRUXES.values():
        for one, other in combinations(crux.options, 2):
            found = difference(crux.id, Reading({crux.id: one}), Reading({crux.id: other}))
            assert found.position, (crux.id, one, other)
            assert shown(found)
            assert found.readings[0].differences(found.readings[1]) == (crux.id,)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        *(f"reward.{name}=77" for name in REWARDS),
        *(f"stake.{name}=77" for name in STAKES),
        *(f"cards.{name}=2m 4s 6c" for name in SETS),
    ],
)
def test_every_changed_value_has_a_case(change):
    assert shown(difference(change.split("=")[0], EDITION, EDITION.with_options(change)))


def test_a_value_set_to_what_it_was_has_no_case():
    assert difference("reward.fu", EDITION, EDITION.with_options("reward.fu=8")).position is None


def test_two_sets_may_exchange_their_cards():
    swapped = EDITION.with_options("cards.fu=t 9s e", "cards.jia=9m 9s e")
    found = difference("cards.fu", EDITION, swapped)
    assert sorted(outcome.result["points"] for outcome in found.outcomes) == [6, 8]


@pytest.mark.slow
def test_claims_break_one_way_and_are_restored_the_other():
    natural = EDITION.with_options(cash_order="natural")
    there, back = compare(EDITION, natural, deals=0), compare(natural, EDITION, deals=0)
    naming = tuple(c.id for c in load_edition().claims.values() if "cash-order" in c.cruxes)
    assert there.claims_broken == back.claims_restored == naming != ()
    assert there.claims_restored == back.claims_broken == there.effects == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "games"),
    [
        ("bonus=double", ["douhu"]),
        ("stake.nine=5", ["chewu", "chesan"]),
        ("cups=by-stake", ["chesan"]),
    ],
)
def test_plays_only_the_games_that_can_change(change, games):
    found = compare(EDITION, EDITION.with_options(change), deals=2, workers=1)
    assert [effect.game for effect in found.effects] == games


@pytest.mark.slow
def test_a_comparison_keeps_its_counterexamples_when_pickled():
    found = compare(Reading(), Reading.parse("e2+reward.fu=10"), deals=0)
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, copy.verdicts) == (found, found.verdicts)
    before, after = copy.verdicts["wealth-earns-eight"]
    assert (before.verdict, after.verdict) == ("holds", "fails")
    assert "10" in after.counterexample.localised(wording("en"))
