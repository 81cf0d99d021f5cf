"""What makes a stored result stale, and how it is made again."""

import json
from dataclasses import replace

import pytest

from kanhu_edition.claims.stored import jobs
from kanhu_edition.claims.stored import remake as computed
from kanhu_edition.claims.stored.jobs import (
    Job,
    chezhang_tables,
    douhu_tables,
    read_stored,
    stored_path,
)
from kanhu_rules import Reading


class Sums:
    """A job of two rows and three chunks, which notes its work and can be altered or stopped."""

    def __init__(self, folder):
        self.folder, self.done, self.offset, self.stop_at = folder, [], 0, None
        self.readings = {"a": [Reading()], "b": [Reading({"bonus": "double"})]}
        self.job = Job(lambda: self.readings, self.work, lambda id, chunks: 3)

    def work(self, chunk, ids):
        if chunk == self.stop_at:
            raise KeyboardInterrupt
        self.done += [f"{id}{chunk}" for id in ids]
        return [chunk + self.offset for _ in ids]

    def remake(self, **how):
        self.done = []
        computed.remake("sums", self.job, self.folder, workers=1, **how)
        return self.done

    def stale(self):
        return computed.stale({"sums": self.job}, self.folder).get("sums")

    def stored(self):
        return read_stored("sums", self.folder)


@pytest.fixture
def sums(tmp_path):
    return Sums(tmp_path)


def test_an_interrupted_run_goes_on_where_it_stopped_and_spoils_nothing(sums):
    sums.remake()
    sums.job, sums.offset, sums.stop_at = replace(sums.job, version=2), 10, 2
    with pytest.raises(KeyboardInterrupt):
        sums.remake()
    assert sums.stored()["results"]["a"] == [0, 1, 2]
    sums.stop_at = None
    assert sums.remake() == ["a2", "b2"]
    assert (sums.stored()["results"]["a"], sums.stale()) == ([10, 11, 12], None)
    assert [path.name for path in (sums.folder / "computed").iterdir()] == ["sums.json"]


def test_only_the_row_whose_reading_changed_is_made_again(sums):
    sums.remake()
    sums.readings["b"] = [Reading({"yaobao": "cyclic"})]
    assert sums.stale() == "rows to be made: b"
    assert sums.remake() == ["b0", "b1", "b2"]


def test_a_row_that_is_no_longer_wanted_is_dropped(sums):
    sums.remake()
    del sums.readings["b"]
    assert "no longer wanted" in sums.stale()
    assert (sums.remake(), list(sums.stored()["results"])) == ([], ["a"])


def test_an_edited_result_is_stale(sums):
    sums.remake()
    document = sums.stored()
    document["results"]["a"][1] = 7
    stored_path("sums", sums.folder).write_text(json.dumps(document))
    assert sums.stale()


def test_a_new_version_of_the_job_makes_every_row_stale(sums):
    sums.remake()
    sums.job = replace(sums.job, version=2)
    assert sums.stale() == "rows to be made: a, b"


def test_afresh_mends_a_result_that_nothing_marked_as_stale(sums):
    sums.remake()
    sums.offset = 10
    assert sums.remake() == []
    sums.remake(afresh=True)
    assert sums.stored()["results"]["b"] == [10, 11, 12]


@pytest.mark.parametrize(
    ("tables", "options"),
    [
        (douhu_tables, ["banbao-myriads=standoff", "beaten-jiubao=scores"]),
        (chezhang_tables, ["pack=half-cash", "stake.nine=4"]),
    ],
)
def test_a_rule_that_a_sample_would_miss_changes_the_tables(tables, options):
    for option in options:
        assert tables(Reading().with_options(option)) != tables(Reading())


@pytest.mark.parametrize(
    ("game", "option", "is_stale"),
    [
        ("douhu", "chesan-pack=as-draw-five", False),
        ("douhu", "must-beat=required", True),
        ("chewu", "chesan-pack=as-draw-five", False),
        ("chesan", "flower=one", True),
    ],
)
def test_a_row_is_stale_only_on_the_options_of_its_own_game(sums, game, option, is_stale):
    sums.job = replace(sums.job, game=game)
    sums.remake()
    sums.readings["a"] = [Reading().with_options(option)]
    assert sums.stale() == ("rows to be made: a" if is_stale else None)


def test_a_row_is_stale_when_its_tables_change_under_the_same_reading(sums, monkeypatch):
    sums.remake()
    monkeypatch.setitem(jobs._TABLES, "douhu", lambda reading: "other")
    for name in ("_rules_digest", "_settings_digest"):
        monkeypatch.setattr(jobs, name, getattr(jobs, name).__wrapped__)
    assert sums.stale() == "rows to be made: a, b"


def test_a_lost_file_is_made_again_before_a_job_that_reads_it_is_looked_at(sums, monkeypatch):
    follower = replace(sums.job, also=lambda: sums.stored()["results"])
    monkeypatch.setattr(computed, "JOBS", {"sums": sums.job, "follower": follower})
    with pytest.raises(SystemExit, match="1"):
        computed.main(["--check"], sums.folder)
    computed.main(["--workers", "1"], sums.folder)
    assert computed.stale(computed.JOBS, sums.folder) == {}
