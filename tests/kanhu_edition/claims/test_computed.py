import json
from random import Random

import pytest

from kanhu_edition.claims.cases import size_note, stored_cases
from kanhu_edition.claims.stored import effects
from kanhu_edition.claims.stored import remake as computed
from kanhu_edition.claims.stored.jobs import read_stored, write_stored
from kanhu_edition.text import CHAPTERS
from kanhu_rules import CRUXES, InvalidFileError
from kanhu_rules.study import Case, Position, find_case
from kanhu_rules.study.cases import rivals


@pytest.mark.slow
def test_the_stored_results_are_fresh():
    assert computed.stale() == {}, "run make computed"


@pytest.mark.slow
@pytest.mark.parametrize("name", computed.JOBS)
def test_a_sample_of_the_stored_results_comes_out_again(name):
    job, rng = computed.JOBS[name], Random(name)
    stored = job.chunks(read_stored(name)["results"])
    for id in rng.sample(list(stored), 2):
        number = rng.randrange(len(stored[id]))
        (again,) = json.loads(json.dumps(job.work(number, [id])))
        assert again == stored[id][number], f"{id}: raise the job's version, and run make computed"


def test_every_rival_has_its_case_and_its_effect():
    ids = [f"{crux}={option}" for crux, option in rivals()]
    assert list(read_stored("cases")["results"]) == ids
    assert {id for game in CHAPTERS for id in effects.stored_effects(game)} == set(ids)


def reach(share):
    return max(share.high - share.value, share.value - share.low)


@pytest.mark.parametrize("name", effects.SETUPS)
def test_the_effects_and_their_controls_are_as_precise_as_the_captions_say(name):
    rows = effects.ranked(read_stored(name)["results"]).values()
    shares = [sums.winner_changes for row in rows for sums in (row.effect, row.control)]
    assert max(map(reach, shares)) <= effects.SETUPS[name].precision


@pytest.mark.parametrize("name", effects.MULTIVERSES)
def test_the_multiverse_is_measured_within_three_points(name):
    found = effects.multiverses(read_stored(name)["results"]).values()
    assert max(reach(each.winner_changes.mean) for each in found) <= 0.03


def test_the_multiverse_has_the_dozen_leading_options_that_are_faithful():
    ranking = (id.split("=") for id in effects.stored_effects("douhu"))
    faithful = [f"{crux}={o}" for crux, o in ranking if o not in CRUXES[crux].contrary]
    assert set(faithful[:12]) == set(effects.LEADING)


def test_a_stored_case_is_the_one_that_search_finds():
    assert stored_cases()["yaobao=cyclic"] == find_case("yaobao", "cyclic")


def test_effects_stored_in_the_first_releases_form_are_refused(own_texts):
    write_stored("effects-chewu", "", {"pack=half-cash": {"competent-3": []}}, own_texts)
    with pytest.raises(InvalidFileError, match="run make computed"):
        effects.stored_effects("chewu", own_texts)


def test_the_note_says_no_more_than_is_known():
    position = Position("trick", ("8c", "9c"))
    proved, unproved = (Case("cash-order", "natural", position, flag) for flag in (True, False))
    assert "Proved smallest" in size_note(proved, "en")
    assert "not proved" in size_note(unproved, "en")
    refused = Case("six-cards", "miswritten", Position("five", ("123456m",)), True)
    assert "refuses" in size_note(refused, "en")
    assert "one shuffle" in size_note(stored_cases()["six-cards=miswritten"], "en")


@pytest.mark.parametrize("content", [None, "", "[]", '{"format": 2}', '{"format": 1}'])
def test_an_unusable_file_says_how_to_remake_it(content, tmp_path):
    if content is not None:
        (tmp_path / "computed").mkdir()
        (tmp_path / "computed" / "cases.json").write_text(content)
    with pytest.raises(InvalidFileError, match="run make computed"):
        read_stored("cases", tmp_path)


def test_what_is_written_is_read_back(tmp_path):
    write_stored("cases", "abc", {"a=b": ["八錢"]}, tmp_path)
    document = read_stored("cases", tmp_path)
    assert (document["probe"], document["results"]) == ("abc", {"a=b": ["八錢"]})


def test_cases_come_from_the_folder_given(own_texts):
    results = read_stored("cases", own_texts)["results"]
    results["cash-order=natural"]["position"] = ["trick", "1c", "2c"]
    write_stored("cases", "", results, own_texts)
    position = stored_cases(own_texts)["cash-order=natural"].position
    assert position == Position.parse(["trick", "1c", "2c"])
