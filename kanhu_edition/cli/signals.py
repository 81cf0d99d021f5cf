"""Ending tidily when the command is told to stop, or its terminal closes."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from threading import current_thread, main_thread

_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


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
