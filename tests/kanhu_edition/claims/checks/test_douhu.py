"""The checks of 看虎, against small hypotheses whose bearing on each claim is plain."""

from functools import cache

import pytest

from kanhu_edition.claims.checks import verdicts as runner
from kanhu_edition.claims.checks.contests import contests
from kanhu_edition.claims.checks.domains import Scope
from kanhu_edition.claims.checks.rewards import wins
from kanhu_edition.claims.judging import failing_readings, verdict_on
from kanhu_edition.text import load_edition, wording
from kanhu_rules import CRUXES, Hypothesis, Reading
from kanhu_rules.douhu import Deal, Game
from kanhu_rules.study.inference.tracing import Tracer

EDITION = Reading.named("edition")


@cache
def claims():
    return {id: c for id, c in load_edition().claims.items() if c.topic.startswith("douhu")}


def under(*rows):
    """The edition with some rules, each a clause, the arguments taken, and the answer."""
    source = "from kanhu_rules import replaces\n"
    for number, row in enumerate(rows):
        clause, arguments, answer = row.split(" | ", 2)
        source += f'@replaces("douhu.{clause}")\n'
        source += f"def rule{number}({arguments}):\n    return {answer}\n"
    return EDITION.with_rules(Hypothesis(source))


def judged(reading, wanted=lambda claim: True):
    checker = runner.Checker(reading)
    return {id: verdict_on(c, checker, shown=False) for id, c in claims().items() if wanted(c)}


def not_holding(reading, wanted=lambda claim: True):
    return {id for id, verdict in judged(reading, wanted).items() if not verdict.holds}


@pytest.mark.slow
def test_every_claim_has_a_check_that_holds():
    assert all(claim.check for claim in claims().values())
    assert not_holding(EDITION) == set()


def test_the_contests_and_wins_are_those_that_the_command_judges():
    scope = Scope(EDITION)
    for contest in contests(scope)[::23]:
        result = contest.position.evaluate(EDITION).result
        assert contest.taken == bool(result and result["winner"] == 1)
    for win in wins(scope):
        if not win.outranked:
            assert win.position.evaluate(EDITION).result["points"] == win.points


FIVE_LEOPARD = "winning_reward | play, edition | 5 if play.cards == '5m 5s 5c' else edition()"
FIVE_EARNS_NINE = "general_reward | card, scores, edition | 9 if card == '五萬' else edition()"

#: A claim, and a rule that goes against it.
BREACHES = [
    ("groups-earn-the-ordinary-rate", FIVE_LEOPARD),
    ("five-is-worth-two", FIVE_EARNS_NINE),
    ("pack-of-thirty", "pack | edition | edition() - '半文'"),
    ("deal-for-three", "hand_size | players, edition | 2 if players == 3 else edition()"),
    ("no-other-table", "hand_size | players, edition | 7 if players == 4 else edition()"),
    ("first-seat-leads", "first_leader | players | players - 1"),
    ("vanguard-must-be-led", "forced_card | vanguard | None if vanguard == '九索' else vanguard"),
    ("cash-runs-backwards", "rank | card, edition | 0 if card == '半文' else edition()"),
    ("three-in-sequence-are-a-run", "runs | edition | [p for p in edition() if p.rank != 7]"),
    ("leopard-is-three-alike", "baos | edition | [p for p in edition() if p.rank != 4]"),
    ("tiger-earns-five", "set_reward | name, edition | 6 if name == 'hu' else edition()"),
    ("hero-is-never-beaten", "xiong_beats | reply, edition | reply.rank == 9 or edition()"),
    ("leopards-rank-by-number", "bao_beats | reply, edition | reply.rank != 6 and edition()"),
    ("bo-stands", "bo_beats | reply, edition | reply.name == 'jiubao' or edition()"),
    ("singles-stay-in-suit", "beats | reply, seat, edition | seat == 2 or edition()"),
    ("only-hero-beats-nine-leopard", "may_play | move, lead | not (lead and move == 't 1m 1s')"),
    ("hero-is-never-beaten", "takes_trick | beats_best, beats_lead | beats_best or beats_lead"),
    ("third-player-beats-the-best", "takes_trick | beats_lead | beats_lead"),
    ("other-plays-may-be-led", "may_lead | play, edition | play.name != 'hu' and edition()"),
    ("no-duty-to-beat", "must_beat | lead | lead.cards == '五萬'"),
    ("turn-goes-by-seat", "turn_order | players | range(players)[::-1]"),
    ("winner-leads-next", "next_leader | winner, players | (winner + 1) % players"),
    ("hand-is-played-out", "final_reward | seat, tricks_won | tricks_won[seat]"),
    ("sets-score-when-played", "dealt_reward | sets | len(sets)"),
    ("beaten-play-earns-nothing", "beaten_reward | play | int(play.cards == '七索')"),
    ("pangolin-leaves-the-camp", "raids | play | play.name == 'chuanshanjia'"),
    ("no-card-changes-hands", "raids | play | play.name == 'hu'"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("id", "row"), BREACHES, ids=[id for id, _ in BREACHES])
def test_a_breach_is_found_and_its_command_shows_it(id, row):
    reading = under(row)
    verdict = verdict_on(claims()[id], runner.Checker(reading))
    assert verdict.verdict == "fails"
    position = verdict.counterexample.position
    assert position.evaluate(reading).result != position.evaluate(EDITION).result
    assert all(verdict.counterexample.localised(wording(lang)) for lang in ("en", "zh-Hant"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "rows",
    [
        ["base_reward | play | 1"],
        ["beaten_reward | play | 1"],
        ["general_reward | card | {'五萬': 2, '八萬': 3}.get(card.name)"],
        ["played_set_reward | play | None", "dealt_reward | sets | sum(s.points for s in sets)"],
        ["run_beats | reply, target, edition | reply.size > target.size or edition()"],
    ],
    ids=["one a trick", "consolation", "the Five in a run", "sets as dealt", "longer runs"],
)
def test_a_rule_on_which_pan_is_silent_fails_no_stated_claim(rows):
    assert not_holding(under(*rows), lambda claim: claim.basis == "stated") == set()


@pytest.mark.slow
def test_another_first_leader_changes_one_convention():
    reading = under("first_leader | players | 1")
    assert not_holding(reading) == {"first-seat-leads"}
    deal = Deal.random(3, seed=1609, reading=reading)
    assert deal.vanguard in deal.hands[Game(deal, reading=reading).turn]


def test_the_maxims_survive_a_doubled_last_trick():
    reading = under("winning_reward | is_last_trick, edition | edition() * (1 + is_last_trick)")
    assert not_holding(reading, lambda claim: claim.topic == "douhu-maxims") == set()


def test_a_maxim_for_which_no_deal_is_found_is_untested():
    checker = runner.Checker(EDITION.with_options(must_beat="required"))
    assert verdict_on(claims()["small-trick-declined"], checker).verdict == "untested"


def test_a_rule_that_takes_facts_is_sampled_and_the_rest_is_still_exhaustive():
    reading = under("general_reward | scores, edition | edition()")
    found = judged(reading, lambda claim: claim.id in ("five-is-worth-two", "hero-is-never-beaten"))
    assert [(each.holds, each.exhaustive) for each in found.values()] == [
        (True, True),
        (True, False),
    ]


def test_a_rule_that_takes_facts_is_applied_under_every_reading():
    tracer = Tracer(under(FIVE_EARNS_NINE), CRUXES)
    failing = failing_readings(claims()["five-is-worth-two"], tracer)
    assert failing.count == failing.total


def test_no_two_subjects_share_a_word():
    subjects = [module for module in vars(runner).values() if hasattr(module, "word")]
    assert sum(len(subject.__all__) for subject in subjects) == len(runner.WORDS)
