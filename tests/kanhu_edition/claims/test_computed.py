import json
from random import Random

import pytest

from kanhu_edition.claims.cases import size_note, stored_cases
from kanhu_edition.claims.stored import effects
from kanhu_edition.claims.stored import remake as computed
from kanhu_edition.claims.stored.jobs import read_stored, write_stored
from kanhu_rules import InvalidFileError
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
    assert {id for game in effects.SETUPS for id in effects.stored_effects(game)} == set(ids)


@pytest.mark.parametrize(("game", "points"), [("douhu", 2), ("chewu", 0.5), ("chesan", 0)])
def test_the_effects_are_as_precise_as_the_page_says(game, points):
    shares = [effect.winner_changes for effect in effects.stored_effects(game).values()]
    assert max(max(s.high - s.value, s.value - s.low) for s in shares) <= points / 100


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
