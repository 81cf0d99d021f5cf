"""In Chromium: a chapter's first load, the time of a search, and the explorer's speed.

It builds the site, unless KANHU_SITE names one, and serves it on loopback without compression.
The explorer is timed from the click to its first answer, served and opened from disk. Beside it
stands bare Pyodide, served as its makers publish it, which does no more than start. Each round
times all three, and each page has an empty cache. Last, some worked hypotheses are put to every
claim, once Python has started.
"""

import os
import shutil
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from playwright.sync_api import sync_playwright

from kanhu_edition.explorer.pyodide import cached_pyodide
from kanhu_edition.site import build_site, site_server
from kanhu_edition.text.model import LANGUAGES
from tests.browser.exploring import set_fields, settled

QUERIES = ("虎", "鬥虎", "千统", "空湯合九之冨", "天豹", "之", "qiantong", "leopard", "the")
ROUNDS = 5
HYPOTHESES = ("sets-fight.py", "five-in-a-row.py", "last-trick-doubles.py", "vanguard-trumps.py")

LOADED = """async () => {
  await document.fonts.ready;
  const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const bytes = (list) => list.reduce((sum, entry) => sum + entry.encodedBodySize, 0);
  const fonts = entries.filter(({ name }) => name.includes(".woff2"));
  return [bytes(entries), bytes(fonts), performance.now()];
}"""
SEARCH = """(query) => {
  const start = performance.now();
  window.kanhuSearch(query);
  return performance.now() - start;
}"""
BARE_PYODIDE = """async () => {
  const start = performance.now();
  await (await import(new URL("pyodide.mjs", location.href))).loadPyodide();
  return (performance.now() - start) / 1000;
}"""


def first_loads(open_page, top):
    for lang in LANGUAGES:
        with open_page(f"{top}/{lang}/text/douhu.html") as page:
            total, fonts, milliseconds = page.evaluate(LOADED)
        print(
            f"first load of 看虎, {lang:<8}{total / 1000:6.0f} kB in {milliseconds:.0f} ms; "
            f"fonts are {fonts / 1000:.0f} kB of it  (aim: under 1000 kB)"
        )


def searches(open_page, top):
    for lang in LANGUAGES:
        with open_page(f"{top}/{lang}/search.html") as page:
            page.wait_for_function("Boolean(window.kanhuSearch)")
            times = [page.evaluate(SEARCH, query) for query in QUERIES]
        print(
            f"search, {lang:<8} median {median(times):.1f} ms, slowest {max(times):.1f} ms "
            f"of {len(times)} first-time queries  (aim: under 50 ms)"
        )


def answer_seconds(page, panel=".compare-panel"):
    panel, start = page.locator(panel), time.perf_counter()
    panel.locator(".primary").first.click()
    settled(panel)
    return time.perf_counter() - start


def starts(open_page, top, site):
    rounds = []
    with TemporaryDirectory() as folder:
        shutil.copytree(cached_pyodide(), folder, dirs_exist_ok=True)
        Path(folder, "index.html").write_text("<!doctype html>")
        with serving(folder) as bare_top:
            for _ in range(ROUNDS):
                with open_page(bare_top) as page:
                    bare = page.evaluate(BARE_PYODIDE)
                with open_page(f"{site.as_uri()}/en/explorer.html") as page:
                    from_disk = answer_seconds(page)
                with open_page(f"{top}/en/explorer.html") as page:
                    rounds.append((bare, from_disk, answer_seconds(page), answer_seconds(page)))
    labels = ("bare Pyodide", "explorer, from disk", "explorer, served", "explorer, next answer")
    medians = [median(seconds) for seconds in zip(*rounds, strict=True)]
    for label, seconds in zip(labels, medians, strict=True):
        print(
            f"{label:<24}{seconds:6.2f} s {seconds / medians[0]:6.2f} × bare  (median of {ROUNDS})"
        )


def hypotheses(open_page, top):
    for name in HYPOTHESES:
        with open_page(f"{top}/en/explorer.html") as page:
            answer_seconds(page)
            panel = page.locator(".hypothesis-panel")
            set_fields(panel, worked=name)
            seconds = answer_seconds(page, ".hypothesis-panel")
        print(f"every claim under {name:<24}{seconds:5.1f} s  (aim: under 30 s)")


@contextmanager
def serving(folder):
    with site_server(folder) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def measure(site, program):
    with serving(site) as top, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        print(f"Chromium {browser.version} on {os.cpu_count()} cores")

        def open_page(address):
            page = browser.new_page()  # With a cache of its own, and so an empty one.
            page.goto(address)
            return page

        first_loads(open_page, top)
        searches(open_page, top)
        if (site / "pyodide").is_dir():
            starts(open_page, top, site)
            hypotheses(open_page, top)
        else:
            print("The site was built without Pyodide, so the explorer's start is left out.")


def main():
    program = shutil.which(os.environ.get("KANHU_CHROMIUM") or "chromium")
    if not program:
        print("Chromium is missing; put it on the PATH, or in KANHU_CHROMIUM.", file=sys.stderr)
        return
    with TemporaryDirectory() as folder:
        measure(Path(os.environ.get("KANHU_SITE") or build_site(folder).out).resolve(), program)


if __name__ == "__main__":
    main()
