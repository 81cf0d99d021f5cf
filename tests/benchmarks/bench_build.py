"""How long the site takes to build beside release 1.0.0: from cold, and after one note changes.

It works on copies of the book, each with a cache that holds only Pyodide. Each round builds both,
and they take turns to go first. A time is the median of the rounds, and so is the ratio, which is
taken within each round. The last figure is the time from saving a note under `kanhu serve --watch`
until the server has the new page. It takes about twelve minutes on two cores.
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

FIRST_RELEASE = "c5fb67b"
ROUNDS = 6
NOTES = "texts/passages/douhu.toml"
BUILD = "import sys, pathlib, kanhu_edition.site as site; " + (
    "site.build_site(sys.argv[1], root=pathlib.Path(sys.argv[2]))"
)


def timed(book, code, *, cold):
    """Build `book` with the packages in `code`: the seconds, the processor's, and the pages."""
    cache = book.with_suffix(".cache")
    if cold:
        for made in (cache, book.with_suffix(".out")):
            shutil.rmtree(made, ignore_errors=True)
        shutil.copytree(cached_pyodide().parent, cache / "pyodide")
    command = [sys.executable, "-P", "-c", BUILD, book.with_suffix(".out"), book]
    settings = {**os.environ, "KANHU_CACHE": str(cache), "PYTHONPATH": str(code)}
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, env=settings, check=True)
    seconds, after = time.perf_counter() - start, os.times()
    processor = sum(after[2:4]) - sum(before[2:4])
    return seconds, processor, len(list(book.with_suffix(".out").rglob("*.html")))


def one_round(copies):
    """`copies` gives each release's book and packages, in the order in which to build them."""
    times = {(name, "from cold"): timed(*copies[name], cold=True) for name in copies}
    for name, (book, code) in copies.items():
        original = (book / NOTES).read_bytes()
        change_a_note(book, "One more sentence.")
        times[name, "one note changed"] = timed(book, code, cold=False)
        (book / NOTES).write_bytes(original)
    return times


def report(rounds, case):
    print(case.capitalize())
    for name in ("1.0.0", "now"):
        runs = (times[name, case] for times in rounds)
        seconds, processor, pages = map(statistics.median, zip(*runs, strict=True))
        print(f"  {name:<8}{seconds:6.1f} s {processor:6.1f} s of processor, {pages:.0f} pages")
    ratios = sorted(times["now", case][0] / times["1.0.0", case][0] for times in rounds)
    each = " ".join(f"{ratio:.2f}" for ratio in ratios)
    print(f"  {'ratio':<8}{statistics.median(ratios):6.2f}, of {each}")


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
        book, old = Path(folder, "book"), Path(folder, "old")
        for name in ("source", "texts"):
            shutil.copytree(ROOT / name, book / name)
        shutil.copy(ROOT / "conf.py", book)
        subprocess.run(["git", "archive", "-o", f"{old}.zip", FIRST_RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(f"{old}.zip", old)
        packages = [top / f"kanhu_{name}" for top in (old, ROOT) for name in ("rules", "edition")]
        subprocess.run([sys.executable, "-m", "compileall", "-q", *packages], check=True)

        copies = [("1.0.0", (old, old)), ("now", (book, ROOT))]
        rounds = [one_round(dict(copies[:: (-1) ** number])) for number in range(ROUNDS)]
        report(rounds, "from cold")
        report(rounds, "one note changed")
        os.environ["KANHU_CACHE"] = str(book.with_suffix(".cache"))
        print(f"Watched: {statistics.median(watched(book)):.1f} s, median of five saves")


if __name__ == "__main__":
    main()
