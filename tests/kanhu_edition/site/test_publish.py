"""The output folder may hold a user's files, and they are never touched."""

import json
import shutil
from pathlib import Path
from pkgutil import resolve_name

import pytest

from kanhu_edition.site.publish import MANIFEST, PublishError, check_folder, publish


def fill(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.fixture
def out(tmp_path):
    first = fill(tmp_path / "first", {"index.html": "1", "en/a.html": "1", "old/deep/b.html": "1"})
    publish(first, tmp_path / "out")
    return fill(tmp_path / "out", {"CNAME": "mine", "en/notes.txt": "mine"})


def test_its_own_stale_files_go_and_the_users_stay(out, tmp_path):
    assert publish(fill(tmp_path / "second", {"index.html": "2"}), out) == 1
    assert held(out) == {"index.html": "2", "CNAME": "mine", "en/notes.txt": "mine"}
    assert not (out / "old").exists()


@pytest.mark.parametrize("name", ["CNAME", "CNAME/page.html", "en"])
def test_it_refuses_to_overwrite_what_it_did_not_make(out, tmp_path, name):
    before = held(out)
    with pytest.raises(PublishError, match="was not made by kanhu build"):
        publish(fill(tmp_path / "second", {"index.html": "2", name: "new"}), out)
    assert held(out) == before


def test_a_full_disk_leaves_the_last_site(out, tmp_path, monkeypatch):
    before, manifest, copy = held(out), (out / MANIFEST).read_text(), shutil.copyfile

    def copy_until_full(source, target):
        if source.name == "z.html":
            raise OSError("No space left on device")
        copy(source, target)

    monkeypatch.setattr(shutil, "copyfile", copy_until_full)
    with pytest.raises(OSError, match="No space"):
        publish(fill(tmp_path / "second", {"index.html": "2", "z.html": "2"}), out)
    assert held(out) == before
    assert (out / MANIFEST).read_text() == manifest


@pytest.mark.parametrize("step", ["shutil.copyfile", "pathlib.Path.replace"])
def test_a_stopped_build_leaves_no_draft(out, tmp_path, monkeypatch, step):
    before, real = held(out), resolve_name(step)

    def stopped(source, target):
        if Path(target).name.startswith("z.html"):
            raise KeyboardInterrupt
        return real(source, target)

    monkeypatch.setattr(step, stopped)
    with pytest.raises(KeyboardInterrupt):
        publish(fill(tmp_path / "second", {"index.html": "2", "z.html": "2"}), out)
    assert held(out).keys() == before.keys()


def test_a_manifest_cannot_reach_outside_its_folder(out, tmp_path):
    fill(tmp_path, {"thesis.txt": "mine"})
    files = ["../thesis.txt", str(tmp_path / "thesis.txt"), "index.html"]
    (out / MANIFEST).write_text(json.dumps({"version": 1, "files": files}))
    publish(fill(tmp_path / "second", {"index.html": "2"}), out)
    assert (tmp_path / "thesis.txt").read_text() == "mine"


@pytest.mark.parametrize("content", ["", "[]", '{"version": 2, "files": []}', '{"version": 1}'])
def test_a_damaged_manifest_is_named(out, content):
    (out / MANIFEST).write_text(content)
    with pytest.raises(PublishError, match=MANIFEST):
        check_folder(out)


def test_a_file_is_no_output_folder(out):
    with pytest.raises(PublishError, match="CNAME"):
        check_folder(out / "CNAME")
