"""A released reading code gives the results that it gave in that release."""

import json

import pytest

from tests.released_results import digest
from tests.support import ROOT

SAMPLES = sorted((ROOT / "tests" / "kanhu_rules" / "stored").glob("results-*.json"))


@pytest.mark.slow
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_every_code_gives_what_the_release_recorded(sample):
    rows = json.loads(sample.read_text(encoding="utf-8"))
    assert len(rows) > 90
    assert [code for code, cases, recorded in rows if digest(code, cases) != recorded] == []
