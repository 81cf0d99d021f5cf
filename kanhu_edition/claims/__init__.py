"""Judging the claims, under the edition's reading and under every rival."""

from kanhu_edition.claims.audit import Audit, audit
from kanhu_edition.claims.checks.verdicts import Counterexample, Verdict
from kanhu_edition.claims.departures import Quotation, departures, quotations
from kanhu_edition.claims.examples import ExampleRun, run_example
from kanhu_edition.claims.faithful import faithful_multiverse, faithful_readings, stated_readings
from kanhu_edition.claims.judging import OwnClaim, check_claims, own_claims, verdicts

__all__ = [
    "Audit",
    "Counterexample",
    "ExampleRun",
    "OwnClaim",
    "Quotation",
    "Verdict",
    "audit",
    "check_claims",
    "departures",
    "faithful_multiverse",
    "faithful_readings",
    "own_claims",
    "quotations",
    "run_example",
    "stated_readings",
    "verdicts",
]
