from itertools import permutations
from random import Random

import pytest

from kanhu_edition.claims.cases import stored_cases
from kanhu_rules import CRUXES, Reading, ReadingError
from kanhu_rules.douhu import PACK, plays
from kanhu_rules.douhu.rulebook import rulebook
from kanhu_rules.study import Position, find_case
from kanhu_rules.study.cases import douhu as douhu_positions
from kanhu_rules.study.cases import first_difference, rival_readings, rivals, substance
from kanhu_rules.study.cases.douhu import Size, agree, sizes

EDITION = Reading.named("edition")
DOUHU_RIVALS = [rival for rival in rivals() if CRUXES[rival[0]].game == "douhu"]


def differs(position, readings):
    one, other = map(position.evaluate, readings)
    return not (one.refusal or other.refusal) and substance(one) != substance(other)


@pytest.mark.parametrize(
    ("crux", "option", "cards", "because"),
    [
        ("named-reward", "adds", 1, "五萬 alone earns 2 or 3"),
        ("cash-order", "natural", 2, "two Cash must meet"),
        ("bonus-when", "any-win", 3, "千統 alone earns 3 or 4"),
        ("won-cards", "all", 3, "three discards can make a set"),
        ("yaobao", "lowest", 6, "two Leopards must meet"),
        ("raid", "takes-aside", 7, "the Pangolin, three cards against it, and one in the camp"),
        ("reuse", "allowed", 8, "two sets overlap in four cards, and hands are equal"),
        ("reply-target", "best-and-lead", 9, "three groups must meet"),
        ("vanguard", "exchanged", 3, "a card each, and one in the camp to change for"),
        ("vanguard", "none", 4, "a leader with one card has no choice to lose"),
        ("chesan-pack", "as-draw-five", 3, "one hand, with the card in which the packs differ"),
        ("six-cards", "miswritten", 6, "only a sixth card can be left undrawn"),
        ("flower", "one", 3, "one market"),
    ],
)
def test_finds_the_size_that_reasoning_gives(crux, option, cards, because):
    case = find_case(crux, option)
    assert (case.size, case.proved) == (cards, True), because
    assert differs(case.position, case.readings)


def test_prefers_two_answers_to_a_smaller_refusal():
    readings = rival_readings("run-length", "three-only")
    assert Position("trick", ("2345s",)).evaluate(readings[1]).refusal
    assert differs(find_case("run-length", "three-only").position, readings)


def test_falls_back_on_a_refusal():
    six = Position("five", ("1m 2m 3m 4s 5s 6s",))
    assert first_difference([(six, True)], *rival_readings("six-cards", "miswritten")) == (
        six,
        True,
    )


def test_no_stored_case_only_shows_an_option_refusing():
    cases = stored_cases()
    assert len(cases) == len([*rivals()])
    assert [id for id, case in cases.items() if not differs(case.position, case.readings)] == []


@pytest.mark.parametrize(
    ("typed", "setting", "written_out"),
    [
        ("three|1m 2m mm", "chesan-pack=half-cash", "three|1m 2m h"),
        ("three|1m 2m h", "chesan-pack=as-draw-five", "three|1m 2m mm"),
        ("five|1m 2m 3m 4m mm", "pack=half-cash", "five|1m 2m 3m 4m h"),
        ("five|1m 2m 3m 4m 5m 6s", "six-cards=miswritten", "five|1m 2m 3m 4m 5m"),
        ("five|1m 2m 3m 4m 5m 6s", "six-cards=old-form", "five|1m 2m 3m 4m 5m 6s"),
        ("solve|6s 1s|2s 5c", "vanguard=own-card", "solve|6s 1s|2s 5c|--vanguard|6s"),
        ("solve|6s 1s|2s 5c", "vanguard=a-one", "solve|6s 1s|2s 5c|--vanguard|1s"),
        ("solve|6s|2s|--aside|8m 1c", "vanguard=exchanged", "solve|8m|2s"),
    ],
)
def test_a_shuffle_is_dealt_as_the_reading_deals(typed, setting, written_out):
    reading = EDITION.with_options(setting)
    dealt = Position.parse([*typed.split("|"), "--shuffled"]).evaluate(reading).result
    assert dealt
    assert dealt == Position.parse(written_out.split("|")).evaluate(reading).result


def test_a_shuffle_cannot_be_told_its_vanguard():
    both = Position.parse(["solve", "1m", "2m", "--vanguard", "1m", "--shuffled"])
    assert "so name none" in str(both.evaluate(EDITION).refusal)


def test_another_line_alone_is_no_difference():
    readings = rival_readings("cannot-beat", "pass")
    position = Position("solve", ("2m", "1m"))
    one, other = (position.evaluate(reading).result for reading in readings)
    assert one["line"] != other["line"]
    assert first_difference([(position, True)], *readings) is None


def test_a_sampled_size_forfeits_the_proof(monkeypatch):
    monkeypatch.setattr(douhu_positions, "_LARGEST_WHOLE", 2)
    assert not find_case("next-lead", "rotate").proved


@pytest.mark.parametrize(
    ("crux", "option", "message"),
    [("bonus", "plus-one", "rival options are double"), ("bonsu", "double", "did you mean bonus")],
)
def test_only_a_rival_has_a_case(crux, option, message):
    with pytest.raises(ReadingError, match=message):
        find_case(crux, option)


def deal_holding(random, groups, size):
    """A deal of this size, with one of the groups in each hand where it fits."""
    hands, left = [], set(PACK)
    for _ in range(size.players):
        fitting = [g for g in groups if len(g) <= size.each and g <= left]
        hands.append(set(random.choice(fitting)) if fitting else set())
        left -= hands[-1]
    rest = random.sample(sorted(left, key=lambda card: card.index), len(left))
    filled = [[*hand, *(rest.pop() for _ in range(size.each - len(hand)))] for hand in hands]
    typed = tuple(" ".join(card.code for card in hand) for hand in filled)
    return Position("solve", typed, aside=rest[0].code if size.aside else None)


@pytest.mark.slow
def test_sizes_passed_over_as_alike_really_play_alike():
    random, passed_over = Random(0), 0
    for rival in DOUHU_RIVALS:
        if CRUXES[rival[0]].scope != "play":
            continue
        readings = rival_readings(*rival)
        groups = [set(p.cards) for r in readings for p in plays(reading=r) if len(p.cards) > 1]
        for size in (size for cards in range(2, 9) for size in sizes(cards)):
            if agree(*map(rulebook, readings), size):
                passed_over += 1
                for _ in range(3):
                    position = deal_holding(random, groups, size)
                    assert not differs(position, readings), (rival, position)
    assert passed_over > len(DOUHU_RIVALS)


def test_the_deals_tried_whole_stand_for_every_deal():
    readings = rival_readings("cash-order", "natural")

    def results(position):
        return tuple(substance(position.evaluate(reading)) for reading in readings)

    pair = tuple(map(rulebook, readings))
    tried = douhu_positions._every_deal(pair, Size(2, 1, 0), with_vanguard=False)
    every = permutations([card.name for card in PACK], 2)
    assert {results(Position("solve", tuple(map(str, deal.hands)))) for deal in tried} == {
        results(Position("solve", hands)) for hands in every
    }
