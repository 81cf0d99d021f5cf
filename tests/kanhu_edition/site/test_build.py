"""``kanhu build`` and ``kanhu serve``, on a book of two pages."""

import json
import signal
import subprocess
import sys
import threading
from itertools import takewhile
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from kanhu_edition.cli import main
from kanhu_edition.site import BuildError, build, build_site, site_server
from tests.support import ROOT, SUM_PAGE, small_book

pytestmark = pytest.mark.slow


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_failed_build_leaves_the_last_site_and_a_good_one_tidies_up(tmp_path):
    root, out = small_book(tmp_path / "book"), tmp_path / "out"
    sources = contents(root)
    build_site(out, ["en"], root=root)
    assert contents(root) == sources
    (out / "en/mine.txt").write_text("mine")
    good = contents(out)

    (root / "source/other.md").write_text(SUM_PAGE.format("other", 5), encoding="utf-8")
    with pytest.raises(BuildError, match=r"source.other\.md:5: WARNING"):
        build_site(out, ["en"], root=root)
    assert contents(out) == good

    (root / "source/other.md").unlink()
    build_site(out, ["en"], root=root)
    assert not (out / "en/other.html").exists()
    assert (out / "en/mine.txt").read_text() == "mine"


def test_building_one_language_or_page_keeps_the_others(tmp_path):
    root, out = small_book(tmp_path / "book"), tmp_path / "out"
    build_site(out, ["en"], root=root)
    english = contents(out / "en")
    build_site(out, ["zh-Hans"], root=root)
    build_site(out, ["zh-Hans"], draft=True, pages=["index"], root=root)
    assert contents(out / "en") == english
    assert (out / "zh-Hans/other.html").is_file()
    assert all(
        f'href="{lang}/index.html"' in (out / "index.html").read_text("utf-8")
        for lang in ("en", "zh-Hans")
    )


def test_a_damaged_cache_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "cache").mkdir()
    # Only the folders of builds move, so that the audit is not run again.
    monkeypatch.setattr(build, "cache_dir", lambda _: tmp_path / "cache")
    root, out = small_book(tmp_path / "book"), tmp_path / "out"
    build_site(out, ["en"], root=root)
    good = contents(out)
    for name in ("other.doctree", "environment.pickle"):
        (stored,) = (tmp_path / "cache").rglob(name)
        stored.write_bytes(stored.read_bytes()[:100])
        build_site(out, ["en"], root=root)
        assert contents(out) == good


def test_a_loop_of_links_is_refused_by_name(tmp_path, capsys):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    assert main(["build", str(tmp_path / "loop/site")]) == 2
    assert "loop was not made by kanhu build" in capsys.readouterr().err


@pytest.mark.parametrize("address", ["secret.txt", "outside/secret.txt", "indexed/", "loop", "%00"])
def test_the_server_gives_nothing_from_outside_its_folder(tmp_path, capsys, address):
    site = tmp_path / "site"
    (site / "indexed").mkdir(parents=True)
    (site / "index.html").touch()
    (tmp_path / "secret.txt").write_text("secret")
    for name in ("secret.txt", "indexed/index.html"):
        (site / name).symlink_to(tmp_path / "secret.txt")
    (site / "outside").symlink_to(tmp_path)
    (site / "loop").symlink_to(site / "loop")
    with site_server(site) as server:
        threading.Thread(target=server.handle_request).start()
        with pytest.raises(HTTPError, match="404"):
            build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{server.server_port}/{address}")
    assert capsys.readouterr().err == ""


def test_two_copies_in_different_places_give_the_same_bytes(tmp_path):
    for name in ("one", "另一 copy"):
        build_site(tmp_path / f"{name}-out", ["zh-Hans"], root=small_book(tmp_path / name))
    assert contents(tmp_path / "one-out") == contents(tmp_path / "另一 copy-out")


def test_a_draft_goes_on_and_says_each_fault_once(tmp_path):
    root = small_book(tmp_path / "book")
    (root / "source/other.md").write_text("# No label || 無\n", encoding="utf-8")
    built = build_site(tmp_path / "out", ["zh-Hant", "en"], draft=True, pages=["other"], root=root)
    assert built.languages == ("en", "zh-Hant")
    assert len(built.warnings) == 1
    assert "other.md:1" in built.warnings[0]
    assert (built.out / "zh-Hant/other.html").exists()


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["build", "--page", "index"], "--draft"),
        (["build", str(ROOT / "source" / "site")], "own sources"),
        (["build", __file__], "was not made by kanhu build"),
        (["serve", "nowhere"], "kanhu build nowhere"),
        (["serve", ".", "--port", "70000"], "not a port"),
    ],
)
def test_a_bad_request_is_refused_at_once(arguments, problem, capsys, tmp_path, monkeypatch):
    (tmp_path / "index.html").touch()
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    assert problem in capsys.readouterr().err


@pytest.mark.parametrize("languages", [[], ["fr"], "en"])
def test_unknown_languages_are_refused(tmp_path, languages):
    with pytest.raises(BuildError, match="en, zh-Hant, zh-Hans"):
        build_site(tmp_path, languages)


def test_a_bad_base_address_is_one_message(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("KANHU_BASE_URL", "not an address")
    assert main(["build", str(tmp_path)]) == 2
    assert capsys.readouterr().err.startswith("kanhu: KANHU_BASE_URL is")


def test_a_port_in_use_is_named(tmp_path, capsys):
    (tmp_path / "index.html").touch()
    with site_server(tmp_path) as first:
        assert first.server_address[0] == "127.0.0.1"
        assert main(["serve", str(tmp_path), "--port", str(first.server_port)]) == 2
    assert "--port" in capsys.readouterr().err


def test_serve_gives_its_address_at_once_and_stops_cleanly(tmp_path):
    (tmp_path / "index.html").write_text("看虎", encoding="utf-8")
    command = [sys.executable, "-m", "kanhu_edition.cli", "serve", tmp_path, "--port=0", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        text=True,
        # A job in the background inherits an ignored interrupt.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        try:
            lines = "".join(takewhile(lambda line: line != "}\n", server.stdout))
            url = json.loads(lines + "}")["result"]["url"]
            with build_opener(ProxyHandler({})).open(url) as reply:
                assert reply.read().decode(reply.headers.get_content_charset()) == "看虎"
        finally:
            server.send_signal(signal.SIGINT)
        assert server.stdout.read() == ""
        assert server.wait() == 0
