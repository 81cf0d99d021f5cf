"""Skill and luck: which players are matched in 看虎, and the ways of laying out 扯五章."""

from collections.abc import Sequence
from typing import Any

from kanhu_edition.claims.stored.jobs import SEED, Job, numbers_of
from kanhu_rules import Reading
from kanhu_rules.study.simulating.estimates import skill_terms
from kanhu_rules.study.simulating.layout_trials import gains_by_policy
from kanhu_rules.study.simulating.margins import BestPlay
from kanhu_rules.study.simulating.trials import numbered_deal, played_by

#: The deals of each match, by ``reading/player/player``. ``best`` sees both hands.
MATCHES = {
    "edition/expert/competent": 300,
    "edition/competent/random": 2000,
    "edition/competent/competent": 2000,
    "edition/best/best": 2000,
    "guide/competent/random": 2000,
}

#: The ways of choosing a layout, each of which is set against leaving the cards as drawn.
POLICIES = ("patterns", "competent", "seen", "shuffled")

_MATCH_CHUNK, _LAYOUT_CHUNK, _LAYOUT_DEALS = 20, 100, 3000


def _reading(id: str) -> Reading:
    return Reading.named(id.partition("/")[0])


def _leaders_margins(id: str, number: int) -> list[int]:
    reading, players = _reading(id), id.split("/")[1:]
    deal = numbered_deal("douhu", 2, SEED, number, reading)
    if "best" in players:
        return [BestPlay()(deal, reading).lead_of(0)] * 2
    # A player who meets itself is the control, and would otherwise only repeat its moves.
    lucks = "play", "again" if players[0] == players[1] else "play"
    return [
        played_by("douhu", seats, deal, reading, f"{luck} {SEED} {number}").lead_of(0)
        for seats, luck in zip((players, players[::-1]), lucks, strict=True)
    ]


def _play(chunk: int, ids: Sequence[str]) -> list[list[int]]:
    numbers = numbers_of(chunk, _MATCH_CHUNK)
    by_row = ([skill_terms(*_leaders_margins(id, number)) for number in numbers] for id in ids)
    return [[sum(term) for term in zip(*deals, strict=True)] for deals in by_row]


def _lay_out(chunk: int, ids: Sequence[str]) -> list[list[int]]:
    """For each policy, the deals, its gain over the cards as drawn, and the sum of the squares."""
    deals = [gains_by_policy(Reading(), SEED, n) for n in numbers_of(chunk, _LAYOUT_CHUNK)]
    by_row = ([gains[id] - gains["drawn"] for gains in deals] for id in ids)
    return [[len(gains), sum(gains), sum(gain**2 for gain in gains)] for gains in by_row]


def _match_chunks(id: str, chunks: Sequence[Any]) -> int:
    return MATCHES[id] // _MATCH_CHUNK


JOBS = {
    "skill": Job(lambda: {id: [_reading(id)] for id in MATCHES}, _play, _match_chunks),
    "layouts": Job(
        lambda: {policy: [Reading()] for policy in POLICIES},
        _lay_out,
        lambda id, chunks: _LAYOUT_DEALS // _LAYOUT_CHUNK,
        game="chewu",
    ),
}
