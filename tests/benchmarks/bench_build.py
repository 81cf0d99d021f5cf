"""How long the site takes to build: from cold, and after one note changes.

It works on a copy of the book, with a cache that holds only Pyodide. A time is the median of three
rounds. The last figure is the time from saving a note under `kanhu serve --watch` until the server
has the new page.
"""

import os
import shutil
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

from kanhu_edition.explorer.pyodide import cached_pyodide
from kanhu_edition.paths import ROOT
from kanhu_edition.site.watch import watching_server

ROUNDS = 3
NOTES = "texts/passages/douhu.toml"
BUILD = "import sys, pathlib, kanhu_edition.site as site; " + (
    "site.build_site(sys.argv[1], root=pathlib.Path(sys.argv[2]))"
)


def timed(book, *, cold):
    """Build `book`: the seconds, the processor's, and the pages."""
    cache = book.with_suffix(".cache")
    if cold:
        for made in (cache, book.with_suffix(".out")):
            shutil.rmtree(made, ignore_errors=True)
        shutil.copytree(cached_pyodide().parent, cache / "pyodide")
    command = [sys.executable, "-P", "-c", BUILD, book.with_suffix(".out"), book]
    settings = {**os.environ, "KANHU_CACHE": str(cache)}
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, env=settings, check=True)
    seconds, after = time.perf_counter() - start, os.times()
    processor = sum(after[2:4]) - sum(before[2:4])
    return seconds, processor, len(list(book.with_suffix(".out").rglob("*.html")))


def one_round(book):
    cold, original = timed(book, cold=True), (book / NOTES).read_bytes()
    change_a_note(book, "One more sentence.")
    changed = timed(book, cold=False)
    (book / NOTES).write_bytes(original)
    return {"From cold": cold, "One note changed": changed}


def change_a_note(book, added):
    file, opening = book / NOTES, "body.en = '''\n"
    file.write_text(file.read_text("utf-8").replace(opening, f"{opening}{added} ", 1), "utf-8")


def watched(book):
    with watching_server(book, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/en/text/douhu.html"
        for edit in range(5):
            time.sleep(3)  # As between two saves.
            start = time.perf_counter()
            change_a_note(book, added := f"Edit number {edit}.")
            if added.encode() not in build_opener(ProxyHandler({})).open(address).read():
                raise SystemExit("The changed note did not reach its page.")
            yield time.perf_counter() - start
        server.shutdown()


def main():
    print(f"Three languages on {os.cpu_count()} cores")
    with TemporaryDirectory() as folder:
        book = Path(folder, "book")
        for name in ("source", "texts"):
            shutil.copytree(ROOT / name, book / name)
        shutil.copy(ROOT / "conf.py", book)
        rounds = [one_round(book) for _ in range(ROUNDS)]
        for case in rounds[0]:
            runs = (times[case] for times in rounds)
            seconds, processor, pages = map(statistics.median, zip(*runs, strict=True))
            print(f"{case}: {seconds:.1f} s, {processor:.1f} s of processor, {pages:.0f} pages")
        os.environ["KANHU_CACHE"] = str(book.with_suffix(".cache"))
        print(f"Watched: {statistics.median(watched(book)):.1f} s, median of five saves")


if __name__ == "__main__":
    main()
