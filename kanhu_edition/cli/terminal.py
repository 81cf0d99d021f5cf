"""The standard streams, which may be closed, full or in any encoding; signals; and progress."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import current_thread, main_thread
from typing import TextIO

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]

_QUIET_SECONDS = 1


def prepare_streams() -> None:
    """Write UTF-8, and stand in for a stream that is closed."""
    if sys.stdout is None:
        # Opened for reading, so that a write fails as it should and no answer is lost in silence.
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        # Otherwise print() would put messages among the answer.
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        sys.stdin.reconfigure(errors="replace")


def complain(message: object) -> None:
    """Put one line on standard error, if it can be written."""
    with suppress(OSError):
        print(f"kanhu: {message}", file=sys.stderr)
    _flush_or_discard(sys.stderr)


def discard_output() -> None:
    """Drop whatever standard output will not take, so that Python's last flush is quiet."""
    _flush_or_discard(sys.stdout)


def _flush_or_discard(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Stopped(KeyboardInterrupt):
    """Unwinds as Ctrl-C does, so that drafts and child processes go. It holds the signal."""


@contextmanager
def stopping_tidily() -> Iterator[None]:
    """Turn the signals into :class:`Stopped`, but for any that is ignored, as under nohup."""
    for number in _SIGNALS:
        if current_thread() is main_thread() and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _stop)
    try:
        yield
    finally:
        if current_thread() is main_thread():
            _restore()


def _stop(number: int, frame: object) -> None:
    raise Stopped(number)


def _restore() -> None:
    for number in _SIGNALS:
        if signal.getsignal(number) is _stop:
            signal.signal(number, signal.SIG_DFL)


# A forked worker is ended by SIGTERM, and must go at once and in silence.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_restore)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], object]]:
    """A function to call with the share done, from 0 to 1. The bar goes to a terminal only."""
    # Imported here, since most commands are over at once and should start quickly.
    from tqdm import tqdm

    with tqdm(
        total=1,
        desc=label,
        bar_format="{desc} {percentage:3.0f}%|{bar}| {elapsed}",
        delay=_QUIET_SECONDS,
        miniters=0,
        leave=False,
        disable=None,
    ) as bar:
        yield lambda share: bar.update(min(share, 1) - bar.n)
