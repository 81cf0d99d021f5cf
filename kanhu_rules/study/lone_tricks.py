"""The rules of a hypothesis that a trick judged alone cannot apply, for want of a hand."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from kanhu_rules.errors import HypothesisError, KanhuError
from kanhu_rules.readings import Reading
from kanhu_rules.readings.reading import DIGEST_LENGTH, Replaces
from kanhu_rules.steps import Step

#: The facts that a trick has of its own.
_TOLD = frozenset({"seat", "trick"})


class UnappliedError(HypothesisError):
    """A result turns on a rule that could not be applied."""


def needing_a_hand(reading: Reading) -> list[str]:
    """The clauses whose replacements ask for more than one trick can tell."""
    chains = reading._replacements.items()
    return [clause for clause, chain in chains if any(each.facts - _TOLD for each in chain)]


def insisting(reading: Reading) -> Reading:
    """The same reading, except that it raises :class:`UnappliedError` rather than omit a rule."""
    guards = {name: _Guard(name, reading._replacements[name]) for name in needing_a_hand(reading)}
    if not guards:
        return reading
    guarded = reading.with_rules(_Guards(guards))
    return _Unshared(guarded) if guarded._shares_tables else guarded


class _Unshared(Reading):
    """Its tables cover only the cards in question, so no rule is asked about any others."""

    __slots__ = ()
    _shares_tables = False


class _Guard:
    """Speaks last for a clause, and so is asked before any of its replacements."""

    asks = facts = frozenset[str]()

    def __init__(self, clause: str, chain: Sequence[Replaces]) -> None:
        self._clause, self._chain = clause, chain

    def rule(
        self,
        args: Sequence[Any],
        usual: Callable[..., tuple[Any, tuple[Step, ...]]],
        explains: bool,
    ) -> tuple[Any, tuple[Step, ...]]:
        for each in self._chain:
            if missing := each.facts.difference(args[-1]._facts):
                cause = HypothesisError(
                    "hypothesis.needs-hand",
                    "this rule for {clause} asks for {facts}, which a trick judged alone does not "
                    "have; solve a whole position, or take that out of the function's arguments",
                    clause=self._clause,
                    facts=", ".join(sorted(missing)),
                )
                raise UnappliedError(
                    "in-file", "{path}, line {line}: {cause}", **each.fault(cause).values
                )
        return usual(*args)

    def fault(self, cause: KanhuError) -> HypothesisError:
        return self._chain[-1].fault(cause)


class _Guards(NamedTuple):
    replacements: Mapping[str, Replaces]
    name: str = "guards"
    digest: str = "0" * DIGEST_LENGTH
