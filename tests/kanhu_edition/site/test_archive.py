import os
from io import BytesIO
from zipfile import ZipFile

import pytest
import yaml

from kanhu_edition.explorer.pyodide import PyodideError
from kanhu_edition.site.archive import packed
from kanhu_edition.site.exports import FORMATS, export_edition
from kanhu_edition.text import load_edition
from kanhu_rules.outputs import marked
from tests.support import ROOT

FILES = {"index.html": b"<p>", ".nojekyll": b"", "en/a.html": b"a", "en/_static/b.css": b"b"}


def pack(folder, names, time):
    for name in [*names, ".kanhu-files.json"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(FILES.get(name, b"{}"))
        os.utime(folder / name, (time, time))
    return packed(folder, load_edition())


def test_the_bytes_do_not_depend_on_when_where_or_in_what_order_the_site_was_written(tmp_path):
    assert pack(tmp_path / "a", FILES, 10**9) == pack(tmp_path / "b", reversed(FILES), 2 * 10**9)


def test_the_archive_has_the_site_with_its_licences_citation_and_a_note(tmp_path):
    with ZipFile(BytesIO(pack(tmp_path, FILES, 0))) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert yaml.safe_load(files.pop("CITATION.cff"))["version"] == load_edition().version
    note = files.pop("README.txt").decode()
    assert all(words in note for words in ("open index.html", "開啟 index.html", "打开 index.html"))
    licences = {name: (ROOT / name).read_bytes() for name in ("LICENSE", "LICENSE-CONTENT")}
    assert files == FILES | licences


def test_our_archive_is_told_from_another(tmp_path):
    (tmp_path / "ours.zip").write_bytes(pack(tmp_path / "site", FILES, 0))
    with ZipFile(tmp_path / "theirs.zip", "w") as archive:
        archive.writestr("README.txt", "Notes on the Kanhu Edition")
    is_ours = marked(FORMATS["site"].mark)
    assert (is_ours(tmp_path / "ours.zip"), is_ours(tmp_path / "theirs.zip")) == (True, False)


def test_no_archive_is_made_without_the_explorers_python(tmp_path, monkeypatch):
    monkeypatch.setenv("KANHU_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("kanhu_edition.explorer.pyodide._FETCH", ("false",))
    with pytest.raises(PyodideError):
        export_edition("site", tmp_path / "site.zip")
    assert not (tmp_path / "site.zip").exists()
