import pytest

from kanhu_edition.cache import cache_key, cached
from tests.support import run_kanhu

INPUTS = ("words", b"code")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KANHU_CACHE", str(tmp_path / "cache"))


def not_again():
    pytest.fail("a sound entry was made afresh")


@pytest.mark.parametrize(
    "damage",
    [
        lambda stored: b"",
        lambda stored: stored[:-1],
        lambda stored: b"\0" * len(stored),
        lambda stored: stored.replace(b"[1, 2]", b"[1, 3]"),
    ],
    ids=["emptied", "cut short", "zeroed", "altered"],
)
def test_a_damaged_entry_is_made_again_and_then_kept(tmp_path, damage):
    cached("folder", INPUTS, lambda: b"[1, 2]\n")
    file = tmp_path / "cache/folder" / cache_key(INPUTS)
    file.write_bytes(damage(file.read_bytes()))
    assert cached("folder", INPUTS, lambda: b"[1, 2]\n") == b"[1, 2]\n"
    assert cached("folder", INPUTS, not_again) == b"[1, 2]\n"


def test_inputs_that_run_together_alike_have_entries_of_their_own():
    assert cached("folder", ("ab", "c"), lambda: b"first") == b"first"
    assert cached("folder", ("a", "bc"), lambda: b"second") == b"second"


def test_a_cache_that_cannot_be_used_costs_only_time(tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert cached("folder", INPUTS, lambda: b"made") == b"made"


@pytest.mark.parametrize("obstacle", ["cache", "cache/site"])
def test_work_that_needs_the_cache_says_how_to_move_it(tmp_path, capsys, obstacle):
    (tmp_path / obstacle).parent.mkdir(exist_ok=True)
    (tmp_path / obstacle).touch()
    status, _, err = run_kanhu(capsys, "build", tmp_path / "site")
    assert (status, err.count("\n")) == (2, 1)
    assert "KANHU_CACHE" in err


def test_a_failed_write_leaves_no_draft(tmp_path):
    (tmp_path / "cache/folder" / cache_key(INPUTS)).mkdir(parents=True)
    assert cached("folder", INPUTS, lambda: b"made") == b"made"
    assert [path.name for path in (tmp_path / "cache/folder").iterdir()] == [cache_key(INPUTS)]
