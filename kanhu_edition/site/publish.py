"""Move a finished site into a folder that may also hold the user's own files."""

import filecmp
import json
import os
import shutil
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from kanhu_rules import KanhuError
from kanhu_rules.outputs import write_atomically

#: Lists what the last build made, which is all that the next may replace or delete.
MANIFEST = ".kanhu-files.json"
_VERSION = 1


class PublishError(KanhuError):
    """The output folder cannot take the site."""


def check_folder(out: Path) -> None:
    """Refuse, before the work of building, an output that can never take the site."""
    _refuse_if_in_the_way(Path(out.anchor), out.relative_to(out.anchor) / MANIFEST, ours=True)
    made_before(out)


def publish(staged: Path, out: Path, keeps: Callable[[str], bool] = lambda name: False) -> int:
    """Make ``out`` hold the site in ``staged``, and return the number of its files.

    What an earlier build made and this one has not is deleted, unless ``keeps`` says otherwise.
    """
    ours = made_before(out)
    built = files_in(staged)
    files = {*built, *filter(keeps, ours)}
    changed = [name for name in built if not _same(staged / name, out / name)]
    for name in changed:
        _refuse_if_in_the_way(out, Path(name), ours=name in ours)

    # Every copy is made before any file is replaced, so that a full disk spoils nothing.
    # The manifest lists both sites meanwhile, so that the next build can tidy after a crash.
    pending = {name: f"{name}.kanhu-new" for name in changed}
    _write_manifest(out, {*ours, *files, *pending.values()})
    try:
        for name, temporary in pending.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(staged / name, out / temporary)
        for name, temporary in pending.items():
            (out / temporary).replace(out / name)
    except BaseException:
        _remove(out, pending.values())
        _write_manifest(out, [name for name in {*ours, *files} if (out / name).exists()])
        raise
    _remove(out, ours.difference(files))
    _write_manifest(out, files)
    return len(built)


def files_in(folder: Path) -> list[str]:
    """The address of every file under a folder, in order."""
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def made_before(out: Path) -> set[str]:
    """The files in ``out`` that an earlier build made."""
    manifest = out / MANIFEST
    if not manifest.exists():
        return set()
    try:
        record = json.loads(manifest.read_text(encoding="utf-8"))
        if record["version"] == _VERSION and isinstance(record["files"], list):
            top = out.resolve()
            return {
                name
                for name in record["files"]
                if top in Path(os.path.realpath(out / name)).parents
            }
    except (ValueError, KeyError, TypeError):
        pass
    raise PublishError(
        "build-manifest",
        "{path} is damaged or from a later version, so the site's files cannot be told from"
        " yours. Build into an empty folder.",
        path=str(manifest),
    )


def _same(new: Path, old: Path) -> bool:
    return old.is_file() and filecmp.cmp(new, old, shallow=False)


def _refuse_if_in_the_way(out: Path, name: Path, *, ours: bool) -> None:
    target = out / name
    obstacles = [
        out / parent
        for parent in name.parents
        if os.path.lexists(out / parent) and not (out / parent).is_dir()
    ]
    if target.is_dir() or (os.path.lexists(target) and not ours):
        obstacles.append(target)
    if obstacles:
        raise PublishError(
            "build-in-the-way",
            "{path} was not made by kanhu build, and the site would overwrite it."
            " Move it, or build into another folder.",
            path=str(obstacles[0]),
        )


def _write_manifest(out: Path, files: Collection[str]) -> None:
    record = json.dumps({"version": _VERSION, "files": sorted(files)}, indent=0)
    write_atomically(out / MANIFEST, f"{record}\n".encode())


def _remove(out: Path, names: Collection[str]) -> None:
    """Delete these files, and the folders that this leaves empty."""
    for name in names:
        if not (out / name).is_file():
            continue
        (out / name).unlink()
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (out / parent).rmdir()
