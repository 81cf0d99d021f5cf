"""Verdicts in words, for the terminal, the pages and the explorer alike."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from kanhu_edition.claims.checks.verdicts import Counterexample, Verdict
from kanhu_edition.claims.judging import OwnClaim, Testable, stated_claims, verdicts
from kanhu_edition.present.outcomes import command_in, name_or_code, reading_flags
from kanhu_rules import Reading
from kanhu_rules.questions import say
from kanhu_rules.study.positions import needing_a_hand
from kanhu_rules.wording import Wording


def verdict_phrase(verdict: Verdict, wording: Wording) -> str:
    """The verdict with what was tried, as “holds on all 8,594 pairs”."""
    key = "absent" if verdict.verdict == "fails" and verdict.seeks else verdict.verdict
    return say(wording, f"verdicts.phrase.{key}", tried=verdict.tried(wording))


def reason(verdict: Verdict, wording: Wording) -> str:
    """Why a claim does not hold: its counterexample, or what kept it from being tested."""
    if verdict.counterexample:
        return verdict.counterexample.localised(wording)
    return say(wording, "verdicts.reason", tried=verdict.tried(wording))


def repeating_command(found: Counterexample | None, reading: Reading, wording: Wording) -> str:
    """The command to paste that shows a failure under this reading; empty if there is none."""
    arguments = found and found.command
    return command_in(wording, arguments, reading_flags(reading)) if arguments else ""


def having(verdict: str, found: Mapping[str, Verdict]) -> list[str]:
    """The ids of the claims with this verdict."""
    return [id for id, each in found.items() if each.verdict == verdict]


def tally(found: Collection[Verdict], reading: Reading, wording: Wording) -> list[str]:
    """How many claims hold, fail and are untested, and how many hold only on a sample."""
    counts = Counter[str](each.verdict for each in found)
    figures = {kind: counts[kind] for kind in ("holds", "fails", "untested")}
    lines = [say(wording, "verdicts.tally", **figures, total=len(found), reading=reading.code)]
    if sampled := sum(each.holds and not each.is_proof for each in found):
        lines.append(say(wording, "verdicts.sampled", count=sampled))
    return lines


def own_tally(own: Sequence[OwnClaim], wording: Wording) -> list[str]:
    """The same for the claims of a hypothesis, if it makes any."""
    found = [claim.verdict for claim in own]
    holding = sum(each.holds for each in found)
    return [say(wording, "verdicts.own", holds=holding, total=len(found))] if found else []


def conclusion(
    stated: Mapping[str, Verdict], inherited: Collection[str], wording: Wording
) -> list[str]:
    """What the verdicts on the stated claims come to, in no more words than they warrant.

    ``inherited`` are the claims that fare no better without the hypothesis.
    """
    failing, untested = set(having("fails", stated)), having("untested", stated)
    if failing.difference(inherited):
        return [say(wording, "verdicts.contradicts")]
    key = "already" if failing else "open" if untested else "faithful"
    lines = [say(wording, f"verdicts.{key}")]
    if untested:
        lines.append(say(wording, "verdicts.stated-untested", count=len(untested)))
    if sampled := sum(each.holds and not each.is_proof for each in stated.values()):
        lines.append(say(wording, "verdicts.stated-sampled", count=sampled))
    return lines


def faithful_notes(
    claims: Iterable[Testable], games: Iterable[str], reading: Reading, wording: Wording
) -> list[str]:
    """What a count of faithful readings misses, since whole hands are played under only one."""
    if not (clauses := needing_a_hand(reading)):
        return []
    notes = [say(wording, "verdicts.needs-hands", clauses=", ".join(clauses))]
    if failing := having("fails", verdicts(stated_claims(claims, *games), reading)):
        values = {"reading": name_or_code(reading), "claims": ", ".join(failing)}
        notes.append(say(wording, "verdicts.fails-on-hands", **values))
    return notes
