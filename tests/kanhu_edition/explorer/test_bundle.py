"""What the build sends to the browser: the project's Python, and Pyodide."""

import gzip
import subprocess
import sys
from base64 import b64decode
from hashlib import sha256
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from kanhu_edition.explorer import pyodide
from kanhu_edition.explorer.bundle import INDEX, add_python, bundle
from tests.kanhu_edition.explorer.asking import shipped
from tests.support import ROOT


def test_the_bundle_holds_the_real_rules_and_no_date():
    with ZipFile(BytesIO(bundle())) as archive:
        for path in (ROOT / "kanhu_rules").rglob("*.py"):
            assert archive.read(path.relative_to(ROOT).as_posix()) == path.read_bytes()
        assert {entry.date_time for entry in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}


def test_the_bundle_needs_only_the_standard_library(tmp_path):
    (tmp_path / "rules.zip").write_bytes(bundle())
    code = (
        "import sys; sys.path.insert(0, 'rules.zip')\n"
        "from kanhu_edition.explorer.views import requests\n"
        "for module, _ in requests._VIEWS.values():\n"
        "    print(requests.import_module(f'{requests.__package__}.{module}').__file__)"
    )
    command = [sys.executable, "-I", "-S", "-c", code]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (run.stderr, "rules.zip" in run.stdout) == ("", True)


@pytest.fixture
def client(tmp_path, monkeypatch):
    """An empty cache, and a function that puts this code in the place of the registry's client."""
    monkeypatch.setenv("KANHU_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CI", raising=False)
    return lambda code: monkeypatch.setattr(
        pyodide, "_FETCH", (sys.executable, "-c", f"import shutil, sys; {code}")
    )


@pytest.fixture
def package(tmp_path, client, monkeypatch):
    """A package in the shape of Pyodide's, which the client will bring. Gives its files."""
    files = {name: name.encode() for name in pyodide.FILES}
    files["pyodide.asm.wasm"] = Random(1609).randbytes(1_200_000)
    (folder := tmp_path / "package").mkdir()
    for name, content in {**files, "console.html": b""}.items():
        (folder / name).write_bytes(content)
    client(f"shutil.copytree({str(folder)!r}, 'node_modules/pyodide')")
    monkeypatch.setattr(pyodide, "CHECKSUM", sha256(b"".join(files.values())).hexdigest())
    return files


def test_pyodide_is_fetched_once(package, client):
    assert pyodide.pyodide_files() == package
    client("sys.exit('offline')")
    assert pyodide.pyodide_files() == package


def test_a_damaged_copy_in_the_cache_is_fetched_again(package):
    (pyodide.cached_pyodide() / "pyodide.mjs").write_bytes(b"")
    assert pyodide.pyodide_files() == package


def test_a_package_with_another_checksum_is_not_used(package, tmp_path, capsys):
    (tmp_path / "package/pyodide.mjs").write_bytes(b"another")
    assert pyodide.pyodide_files() == {}
    assert "pinned checksum" in capsys.readouterr().err


def test_the_pieces_make_each_file_again_and_hold_no_date_or_system(package, tmp_path):
    add_python(tmp_path / "site")
    index = tmp_path / "site" / INDEX
    pieces = shipped(index)["pieces"]
    assert len(pieces["pyodide.asm.wasm"]) == 3
    packed = {
        name: b"".join(b64decode(shipped(index.parent / way)) for way in ways)
        for name, ways in pieces.items()
    }
    whole = {name: gzip.decompress(content) for name, content in packed.items()}
    assert whole == {**package, "rules.zip": bundle()}
    assert {(content[4:8], content[9]) for content in packed.values()} == {(bytes(4), 255)}


def test_without_pyodide_the_build_says_so_in_one_line(client, tmp_path, capsys):
    client("sys.exit('offline\\nmore')")
    add_python(tmp_path / "site")
    (line,) = capsys.readouterr().err.splitlines()
    assert "(offline)" in line
    assert shipped(tmp_path / "site" / INDEX)["pieces"] == {}


def test_ci_may_not_go_without_pyodide(client, monkeypatch):
    client("sys.exit('offline')")
    monkeypatch.setenv("CI", "true")
    with pytest.raises(pyodide.PyodideError, match="offline"):
        pyodide.pyodide_files()
