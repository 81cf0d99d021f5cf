"""The file in which ``kanhu play`` keeps its hand, and which another game may be using too."""

from argparse import Namespace
from contextlib import suppress
from itertools import count
from os.path import lexists
from pathlib import Path

from kanhu_edition.cache import locked
from kanhu_edition.cli.options import output_of
from kanhu_edition.cli.players import player_files
from kanhu_edition.cli.report import say
from kanhu_edition.cli.streams import complain
from kanhu_rules import InvalidFileError
from kanhu_rules.douhu import Record
from kanhu_rules.files import LARGEST_FILE
from kanhu_rules.outputs import is_same_file, names_folder, write_atomically

_UNNAMED = Path("kanhu-hand.json")


class HandFile:
    """Make one before the resumed hand is read, so that any later change to it is noticed."""

    def __init__(self, args: Namespace) -> None:
        self._lang = args.lang
        name = args.resume if args.save is None else args.save
        self.path = _numbered(_UNNAMED) if name is None else _file(name)
        #: Whether the hand is saved where it was resumed from.
        self.goes_on = bool(args.resume) and is_same_file(self.path, args.resume)
        self._last_seen = None if name is None else _contents(self.path)
        if name is not None:
            inputs = player_files(args.opponent)
            inputs += [args.resume] if args.resume and not self.goes_on else []
            # Any other saved hand holds moves that this one lacks.
            output_of(args, name, lambda _: self.goes_on, *inputs).check()
        self._series = _UNNAMED if name is None else self.path

    def save(self, record: Record) -> None:
        """Save the hand; under a new name, if the file has changed since this game last saw it."""
        content = record.dumps().encode()
        with locked("hands"):
            if _contents(self.path) not in (self._last_seen, None):
                taken, self.path = self.path, _numbered(self._series)
                complain(say(self._lang, "play.parted", taken=taken, path=self.path))
            write_atomically(self.path, content)
        self._last_seen = content


def _file(name: str) -> Path:
    path = Path(name)
    if name == "-" or names_folder(name) or (path.exists() and not path.is_file()):
        raise InvalidFileError(
            "hand-needs-file",
            "the hand is saved after every move, so “{path}” must be a file, "
            "not a folder or standard output",
            path=name,
        )
    return path


def _numbered(path: Path) -> Path:
    return next(p for n in count(1) if not lexists(p := path.with_stem(f"{path.stem}-{n}")))


def _contents(path: Path) -> bytes | None:
    with suppress(OSError), path.open("rb") as file:
        return file.read(LARGEST_FILE)
    return None
