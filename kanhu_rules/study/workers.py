"""Sharing work between processes."""

import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from threading import RLock, Thread, current_thread, main_thread
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from kanhu_rules.errors import KanhuError, excerpt

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.process import BaseProcess

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")

_MOST_WORKERS, _MOST_ON_WINDOWS = 1024, 61
#: The status of a process ended by SIGKILL, which is what Linux sends when memory runs out.
_KILLED = -9
_SECONDS_TO_INTERRUPT = 0.05

# A forked worker inherits it held, and may start workers of its own.
_STARTING = RLock()


def cores() -> int:
    """How many processes can run at once here."""
    if sys.platform == "emscripten":
        return 1
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def spare_cores() -> int:
    """How many threads a task may start. In a worker, the other cores have tasks of their own."""
    from multiprocessing import parent_process

    return 1 if parent_process() else cores()


def check_count(name: str, count: int, least: int, most: int) -> None:
    """Refuse a count of workers, deals or samples that is not a whole number in this range."""
    if not isinstance(count, int) or not least <= count <= most:
        raise KanhuError(
            "study.bad-count",
            "{name} must be a whole number from {least} to {most}, not “{text}”",
            name=name,
            least=least,
            most=most,
            text=excerpt(count),
        )


def checked_workers(workers: int | None) -> int:
    """The number of workers that was asked for, or else one for each core."""
    workers = cores() if workers is None else workers
    check_count("workers", workers, 1, _MOST_WORKERS)
    return workers


def each(
    work: Callable[[_Task], _Result], tasks: Iterable[_Task], workers: int | None = None
) -> Generator[_Result, None, None]:
    """The result of each task, in order. Only a few tasks are held at once, however many come.

    Work that a worker cannot be given is done in this process: a lambda or, unless processes are
    forked, a function defined in the caller's script or notebook.

    The workers end when this is closed. A traceback keeps a variable alive, so hold it in none.
    """
    workers = workers or cores()
    if workers > 1 and (parcel := _packed(work)):
        with _pool(workers) as submit:
            if _awaited(submit(_can_unpack, parcel)):
                waiting: deque[Future[_Result]] = deque()
                for task in tasks:
                    waiting.append(submit(_perform, parcel, task))
                    if len(waiting) > 4 * workers:
                        yield _awaited(waiting.popleft())
                yield from map(_awaited, waiting)
                return
    yield from map(work, tasks)


def _packed(work: object) -> bytes | None:
    # Imported only when wanted, because a browser has no processes.
    from multiprocessing import current_process

    try:
        # A daemon, such as a worker of the caller's own pool, may start no process.
        return None if current_process().daemon else pickle.dumps(work)
    except (pickle.PicklingError, AttributeError, TypeError):
        return None


def _can_unpack(parcel: bytes) -> bool:
    try:
        pickle.loads(parcel)
    except (AttributeError, ImportError):
        return False
    return True


def _perform(parcel: bytes, task: object) -> Any:
    return pickle.loads(parcel)(task)


@contextmanager
def _pool(workers: int) -> "Iterator[Callable[..., Future[Any]]]":
    """A way to submit work to processes, which are ended at once however the block is left."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import active_children

    most = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    pool = ProcessPoolExecutor(most, initializer=_follow_the_parent)
    started: set[BaseProcess] = set()

    def submit(*call: Any) -> "Future[Any]":
        # Submitting may start a worker.
        with _interrupt_delayed(), _STARTING, _script_hidden():
            others = active_children()
            try:
                return pool.submit(*call)
            finally:
                started.update(set(active_children()).difference(others))

    try:
        yield submit
    except BrokenExecutor:
        pool.shutdown()
        raise _lost({worker.exitcode for worker in started}) from None
    finally:
        with _interrupt_delayed():
            for worker in started:
                worker.terminate()
            pool.shutdown()


def _awaited(future: "Future[_Result]") -> _Result:
    from concurrent.futures import wait

    while True:
        with _interrupt_delayed():
            if wait([future], _SECONDS_TO_INTERRUPT).done:
                return future.result()


@contextmanager
def _interrupt_delayed() -> Iterator[None]:
    """Keep Ctrl-C until the block ends.

    Inside the pool's own code it can leave a lock held or a shutdown half done, and Python hangs.
    """
    handler = signal.getsignal(signal.SIGINT) if current_thread() is main_thread() else None
    pressed: list[int] = []
    if callable(handler):
        signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        if callable(handler):
            signal.signal(signal.SIGINT, handler)
        if pressed:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def _script_hidden() -> Iterator[None]:
    """Keep the caller's script from a worker that starts now.

    Unless it is forked, a worker first runs the file of ``__main__``. A script with no guard would
    then start its work all over again, and multiprocessing has no option to prevent that.
    """
    from multiprocessing import get_start_method

    script = sys.modules["__main__"]
    if get_start_method() != "fork":
        sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = script


def _lost(statuses: set[int | None]) -> KanhuError:
    # Once one worker is lost, the pool terminates the rest.
    status = next(iter(statuses - {-signal.SIGTERM, None}), -signal.SIGTERM)
    if status == _KILLED:
        return KanhuError(
            "study.worker-killed",
            "a worker process was killed, by someone or by the system for want of memory; "
            "if memory is short, use fewer workers",
        )
    return KanhuError(
        "study.worker-lost",
        "a worker process ended unexpectedly, with status {status}; "
        "with one worker the work is done in this process, where the cause may show",
        status=status,
    )


def _follow_the_parent() -> None:
    """Leave Ctrl-C to the parent, and end in silence when it does, however it ends."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    Thread(target=watch, daemon=True).start()
