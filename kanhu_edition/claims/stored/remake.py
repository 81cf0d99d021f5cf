"""Remaking what is stale in ``texts/computed/``. ``make computed`` runs this.

A row is stale if its readings, their tables or its job's version have changed.
"""

import json
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from tqdm import tqdm

from kanhu_edition.claims import cases
from kanhu_edition.claims.stored import effects, figures, maxims, mutation, skill, verdicts
from kanhu_edition.claims.stored.jobs import (
    Chunks,
    Job,
    complete,
    data_digest,
    read_stored,
    stored_path,
    write_stored,
)
from kanhu_edition.paths import TEXTS
from kanhu_rules import InvalidFileError, KanhuError
from kanhu_rules.errors import excerpt

JOBS: dict[str, Job] = {
    "cases": cases.JOB,
    "figures": figures.JOB,
    **skill.JOBS,
    **verdicts.JOBS,
    # These sample the faithful readings, so they follow them.
    "maxims": maxims.JOB,
    **effects.JOBS,
    "mutation": mutation.JOB,
}

_SECONDS_BETWEEN_SAVES = 5


def _fresh_rows(name: str, job: Job, texts: Path) -> Chunks:
    """Every row, with the chunks of it that are stored and still good; none, in an edited file."""
    rows: Chunks = {id: [] for id in job.rows()}
    with suppress(InvalidFileError):
        document = read_stored(name, texts)
        then, now = document.get("inputs", {}), job.inputs()
        if document["probe"] == data_digest([then, document["results"]]):
            stored = job.chunks(document["results"])
            rows |= {id: row for id, row in stored.items() if then[id] == now.get(id)}
    return rows


def _write(name: str, job: Job, rows: Chunks, texts: Path) -> None:
    results = json.loads(json.dumps(job.results(rows)))
    inputs = {id: made_from for id, made_from in job.inputs().items() if id in results}
    write_stored(name, data_digest([inputs, results]), results, texts, inputs=inputs)


def stale(jobs: Mapping[str, Job] = JOBS, texts: Path = TEXTS) -> dict[str, str]:
    """Each file that is stale, and why."""
    return {name: why for name, job in jobs.items() if (why := _why_stale(name, job, texts))}


def _why_stale(name: str, job: Job, texts: Path) -> str | None:
    rows = _fresh_rows(name, job, texts)
    if unfinished := [id for id, row in rows.items() if len(row) < job.needs(id, row)]:
        return f"rows to be made: {excerpt(', '.join(unfinished))}"
    if list(read_stored(name, texts)["results"]) != list(rows):
        return "it has rows that are no longer wanted"
    return None


def remake(
    name: str, job: Job, texts: Path = TEXTS, *, afresh: bool = False, workers: int | None = None
) -> None:
    """Make what is stale in one file, or else all of it ``afresh``.

    Until it is done, the work is kept in a file beside it, from which the next run goes on.
    """
    draft = f".{name}.partial"
    rows: Chunks = {id: [] for id in job.rows()}
    if not afresh:
        begun = _fresh_rows(draft, job, texts)
        rows = begun if any(begun.values()) else _fresh_rows(name, job, texts)
    saved = monotonic()

    def advance(share: float) -> None:
        nonlocal saved
        bar.update(share - bar.n)
        if monotonic() > saved + _SECONDS_BETWEEN_SAVES:
            _write(draft, job, rows, texts)
            saved = monotonic()

    shape = "{percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1, bar_format=shape, delay=1, leave=False, disable=None) as bar:
        try:
            complete(job, rows, workers, advance)
        finally:
            _write(draft, job, rows, texts)
    stored_path(draft, texts).replace(stored_path(name, texts))


def main(argv: Sequence[str] | None = None, texts: Path = TEXTS) -> None:
    """Remake what is stale in the files named, or in all of them."""
    parser = ArgumentParser(description="Remake what is stale in texts/computed/.")
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(JOBS))
    parser.add_argument("--check", action="store_true", help="only say what is stale, and why")
    parser.add_argument("--afresh", action="store_true", help="remake what is not stale too")
    parser.add_argument("--workers", type=int, metavar="N", help="by default, one for each core")
    args = parser.parse_args(argv)
    for unknown in sorted(set(args.names) - set(JOBS)):
        parser.error(f"there is no file “{unknown}”; the names are {', '.join(JOBS)}")
    if args.workers is not None and args.workers < 1:
        parser.error(f"--workers must be 1 or more, not {args.workers}")
    jobs = {name: JOBS[name] for name in args.names or JOBS}
    afresh, any_stale = args.afresh and not args.check, False
    try:
        # Each is looked at only in its turn, since its rows may come from an earlier one's file.
        for name, job in jobs.items():
            if reason := "made afresh" if afresh else _why_stale(name, job, texts):
                any_stale = True
                print(f"texts/computed/{name}.json: {reason}", flush=True)
                if not args.check:
                    remake(name, job, texts, afresh=afresh, workers=args.workers)
    except KanhuError as error:
        parser.exit(1, f"{error}. See “Adding a crux” in source/manual/contributing.md.\n")
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. Run make computed to go on from here.\n")
    if args.check and any_stale:
        parser.exit(1)


if __name__ == "__main__":
    main()
