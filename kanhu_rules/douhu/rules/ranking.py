"""The clauses of what beats what. The relation is not transitive, so it is judged pair by pair."""

from functools import cache

from kanhu_rules.cards import THOUSAND, Suit
from kanhu_rules.clauses import Ruling, chapter, ruled
from kanhu_rules.douhu.facts import FACTS
from kanhu_rules.douhu.rules.plays import Play
from kanhu_rules.readings import Reading
from kanhu_rules.steps import Basis, Step

clause = chapter("douhu", scope="play", facts=FACTS)

_RUNS = ("shun", "qiantong", "banbao")
_BAOS = ("bao", "yaobao")


@clause(11, 10, 14, 18, 30)
def beats(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    """Whether ``reply``, played after ``target``, beats it. It leads to the clauses below."""
    kinds = {reply.kind, target.kind}
    if "xiong" in kinds:
        return xiong_beats.rule(reply, target, reading)
    if "set" in kinds:
        return verdict(False, "sets-do-not-fight", 18, "inferred", "set-source")
    if "bo" in kinds:
        return bo_beats.rule(reply, target, reading)
    if kinds == {"single"}:
        return single_beats.rule(reply, target, reading)
    if "single" in kinds:
        return verdict(False, "sizes-differ", 9, "inferred")
    if kinds.issubset(_BAOS):
        return bao_beats.rule(reply, target, reading)
    if kinds.issubset(_RUNS):
        return run_beats.rule(reply, target, reading)
    if kinds.issubset(_BAOS + _RUNS):
        return bao_meets_run.rule(reply, target, reading)
    alike = len(kinds) == 1 and reply.size == target.size
    return verdict(alike and reply.rank > target.rank, "new-kind", 11, "reader")


@clause(11, 6, 16)
def single_beats(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    """Whether one card beats another."""
    if reply.suit is target.suit:
        return _in_suit(reply, target, reading)
    rule = reading["singles"]
    wins = {
        "in-suit": False,
        "by-suit": _suit(reply) > _suit(target),
        "by-numeral": reply.rank > target.rank,
    }
    passage = 6 if THOUSAND in reply.cards else 11
    return verdict(wins[rule], f"singles-{rule}", passage, "inferred", "singles")


@clause(11, 9, 12, 16)
def run_beats(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    """Whether one run beats another. 千統 and 半豹 are runs here."""
    if reply.size != target.size and reading["run-match"] == "same-length":
        return verdict(False, "run-lengths-differ", 9, "convention", "run-match")
    if "banbao" in (reply.kind, target.kind):
        return _banbao_and_run(reply, target, reading)
    if reply.suit is target.suit:
        return _in_suit(reply, target, reading)
    rule = reading["run-order"]
    higher_suit, higher_rank = _suit(reply) > _suit(target), reply.rank > target.rank
    wins = {
        "suit-first": higher_suit,
        "rank-first": higher_rank or (reply.rank == target.rank and higher_suit),
        "both-higher": higher_suit and higher_rank,
    }
    return verdict(wins[rule], f"runs-{rule}", 11, "inferred", "run-order")


@clause(10, 13)
def bao_beats(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    """Whether one Leopard beats another. 夭豹 is a Leopard here."""
    if reply.kind == target.kind:
        return verdict(reply.rank > target.rank, "higher-bao", 10, "stated")
    if target.kind == "yaobao" and reply.rank == 2:
        return verdict(True, "two-over-yaobao", 13, "stated")
    rule = reading["yaobao"]
    # 一豹 shares two cards with 夭豹, so the two never meet.
    if target.kind == "yaobao":
        wins = rule == "lowest" and reply.rank > 2
    else:
        wins = rule == "cyclic" and 3 <= target.rank <= 8
    return verdict(wins, f"yaobao-{rule}", 13, "inferred", "yaobao")


@clause(11, 12)
def bao_meets_run(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    """Whether a Leopard beats a run, or a run a Leopard."""
    if "banbao" in (reply.kind, target.kind):
        return verdict(target.kind == "banbao", "bao-over-banbao", 12, "stated")
    rule = reading["bao-over-run"]
    reaches = {"three-card": target.size == 3, "separate": False, "any-run": True}
    wins = reply.kind in _BAOS and reaches[rule]
    return verdict(wins, f"bao-{rule}", 11, "inferred", "bao-over-run")


@clause(14)
def bo_beats(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    """Whether the reply wins when either play is 駁."""
    if reply.kind == "bo":
        return verdict(target.kind == "yaobao", "bo", 14, "stated")
    return verdict(False, "bo-unbeaten", 14, "convention", "bo-lead")


@clause(30, 10)
def xiong_beats(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    """Whether the reply wins when either play is 雄."""
    if target.kind == "xiong":
        return verdict(False, "xiong-unbeaten", 30, "stated")
    if target.kind == "bao":
        return verdict(True, "xiong-over-bao", 10, "stated")
    reach = reading["xiong-reach"]
    reaches = {
        "three-cards": target.size == 3,
        "everything": True,
        "bao-only": target.kind in (*_BAOS, "bo"),
    }
    return verdict(reaches[reach], f"xiong-{reach}", 30, "inferred", "xiong-reach")


@cache
def verdict(
    holds: bool, key: str, passage: int, basis: Basis, crux: str | None = None
) -> Ruling[bool]:
    """A yes or a no, with the one step that explains it."""
    return ruled(holds, Step(f"douhu.{key}", f"douhu.{passage}", basis, crux))


def _in_suit(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    higher = reply.rank > target.rank
    if reply.suit is Suit.CASH:
        return verdict(higher, f"cash-{reading['cash-order']}", 16, "inferred", "cash-order")
    return verdict(higher, "higher-in-suit", 11, "inferred" if reply.size == 1 else "stated")


def _banbao_and_run(reply: Play, target: Play, reading: Reading) -> Ruling[bool]:
    if Suit.MYRIADS not in (reply.suit, target.suit):
        return verdict(reply.kind != target.kind == "shun", "banbao-over-runs", 12, "stated")
    rule = reading["banbao-myriads"]
    wins = rule == "loses" and target.kind == "banbao"
    return verdict(wins, f"banbao-{rule}", 12, "inferred", "banbao-myriads")


def _suit(play: Play) -> int:
    return play.suit or 0
