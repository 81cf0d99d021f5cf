"""The explorer on a careless host: it starts if it can, and says why if it cannot."""

import threading
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kanhu_edition.site.serve import SiteHandler, listen
from tests.browser.exploring import PATIENCE, need_pyodide, settled

FOLDER = "/someone/kanhu/"
FRONT_PAGE = b"<!doctype html><p>Welcome"


class CarelessHost(SiteHandler):
    """Serves the site below the top, knows no type but HTML and CSS, and spoils what it is told."""

    def end_headers(self):
        # No more than the manual asks a policy to allow.
        policy = "script-src 'self' blob: 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self'"
        self.send_header("Content-Security-Policy", policy)
        super().end_headers()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(FOLDER))

    def guess_type(self, path):
        known = {".html": "text/html", ".css": "text/css"}
        return known.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self):  # noqa: N802
        file = Path(self.translate_path(self.path))
        if spoil := self.server.spoilt.get(file.name):
            spoil(self, file.read_bytes())
        else:
            super().do_GET()

    def answer(self, content, length=None):
        self.send_response(200)
        self.send_header("Content-Length", str(length or len(content)))
        self.end_headers()
        self.wfile.write(content)


FAULTS = {
    "missing": lambda host, content: host.send_error(404),
    "front page": lambda host, content: host.answer(FRONT_PAGE),
    "cut short": lambda host, content: host.answer(content[:1000]),
    "dropped": lambda host, content: host.answer(content[:1000], len(content)),
    "altered": lambda host, content: host.answer(content.replace(b"A", b"B", 1)),
    "silent": lambda host, content: host.server.closing.wait(),
}


@pytest.fixture
def host(site, page):
    need_pyodide(site)
    page.set_default_timeout(PATIENCE)
    with listen(partial(CarelessHost, directory=str(site)), 0) as server:
        server.spoilt, server.closing = {}, threading.Event()
        server.explorer = f"http://127.0.0.1:{server.server_port}{FOLDER}en/explorer.html"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        page.close()
        server.closing.set()
        server.shutdown()
    # The browser's console has its own word for each fault that the host was told to make.
    page.faults[:] = [fault for fault in page.faults if fault.startswith("outside")]


def failure_of(panel):
    expect(panel).to_have_attribute("data-state", "failed", timeout=PATIENCE)
    return panel.locator(".failure").inner_text()


def test_each_bad_file_is_named_and_python_starts_once_the_host_is_mended(page, host):
    """One visit, since Python is slow to start. After a failure, a click tries again."""
    page.goto(f"{host.explorer}?ask=trick&cards=8c&cards=9c#explorer-hand")
    panel = page.locator(".compare-panel")
    for name, fault, cause in [
        ("rules.zip.0.js", "missing", "rules.zip.0.js: cannot be loaded"),
        ("phrasebook.js", "front page", "phrasebook.js: damaged"),
        ("python_stdlib.zip.1.js", "cut short", "python_stdlib.zip.1.js: damaged"),
        ("python_stdlib.zip.2.js", "dropped", "python_stdlib.zip.2.js: cannot be loaded"),
        ("pyodide.asm.wasm.3.js", "altered", "pyodide.asm.wasm: damaged"),
    ]:
        host.spoilt = {name: FAULTS[fault]}
        panel.locator(".primary").click()
        assert failure_of(panel).endswith(cause), fault
    host.spoilt = {}
    page.faults.clear()
    panel.locator(".primary").click()
    settled(panel)
    assert "A wins with 8 of Cash" in panel.locator(".answer").inner_text()
    assert not page.faults


def test_a_download_that_never_ends_is_given_up(page, host):
    host.spoilt = {"rules.zip.0.js": FAULTS["silent"]}
    page.clock.install()
    page.goto(host.explorer)
    panel = page.locator(".compare-panel")
    panel.locator(".primary").click()
    # Each piece that does arrive begins the wait again.
    while panel.get_attribute("data-state") == "loading":
        page.clock.fast_forward("02:00")
    assert "no progress" in failure_of(panel)


def test_a_missing_script_is_named_before_any_click(page, host):
    host.spoilt = {"index.js": FAULTS["missing"]}
    page.goto(host.explorer)
    notice = page.locator(".cannot-start:visible").first
    expect(notice).to_contain_text("index.js: cannot be loaded", timeout=PATIENCE)
