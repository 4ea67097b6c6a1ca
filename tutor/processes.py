"""Other processes, none of which outlives the tutor.

`child` runs one command with limits on its memory and time. `on_every_core` shares many jobs among
a few workers.
"""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

MEMORY_LIMIT = 2 << 30  # bytes
TICK = 0.1  # seconds

MOST_PROCESSES = 4  # as each takes memory

Child = subprocess.Popen[bytes]

Shared = TypeVar("Shared")
WorkItem = TypeVar("WorkItem")
Result = TypeVar("Result")

_shared: Any  # in a worker: what `on_every_core` was given to share


@contextmanager
def child(
    command: Sequence[str], cpu_seconds: int | None = None, **options: Any
) -> Iterator[Child]:
    """Start a command with limited memory and CPU time, and yield its process.

    On leaving the block, kill the process and whatever it has started. Windows has no such limits.
    """
    if sys.platform != "win32":
        options |= {"start_new_session": True, "preexec_fn": partial(_set_limits, cpu_seconds)}
    with unwinding_when_terminated():
        process = subprocess.Popen(command, **options)
        try:
            yield process
        finally:
            _kill(process)
            with suppress(OSError, ValueError):
                process.communicate()  # which also closes its pipes


def has_ended_within(process: Child, seconds: float) -> bool:
    """Wait up to `seconds` for a process, and say whether it has ended.

    This counts short waits and not the clock, so time spent suspended is not held against it.
    """
    for _ in range(round(seconds / TICK)):
        with suppress(subprocess.TimeoutExpired):
            process.wait(TICK)
            return True
    return False


@contextmanager
def unwinding_when_terminated() -> Iterator[None]:
    """Make SIGTERM and SIGHUP raise SystemExit within the block, so that clean-up code runs.

    By default these signals end Python at once, with no `finally` run. A signal that is already
    handled or ignored is left so, and nothing changes on Windows or outside the main thread.
    """
    may_handle = sys.platform != "win32" and threading.current_thread() is threading.main_thread()
    signals = [signal.SIGTERM, signal.SIGHUP] if may_handle else []
    unhandled = [each for each in signals if signal.getsignal(each) == signal.SIG_DFL]
    for each in unhandled:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for each in unhandled:
            signal.signal(each, signal.SIG_DFL)


def on_every_core(
    work: Callable[[Shared, WorkItem], Result],
    shared: Shared,
    jobs: Sequence[WorkItem],
    batch: int,
) -> Generator[Result, None, None]:
    """Yield `work(shared, job)` for each job, in order, computed in up to four processes.

    A worker takes `batch` jobs at a time. Take the first result before starting any thread, as that
    may fork.
    """
    count = min(multiprocessing.cpu_count(), MOST_PROCESSES, len(jobs) // batch + 1)
    with ExitStack() as running:
        with _current_folder_off_the_import_path():
            pool = ProcessPoolExecutor(count, initializer=_start_worker, initargs=(shared,))
            running.callback(pool.shutdown, cancel_futures=True)
            results = pool.map(
                partial(_do_job, work), jobs, chunksize=batch
            )  # starts the processes
        yield from results


def collect_often() -> None:
    """Tune the garbage collector for marking and drawing, which leave much garbage.

    This keeps memory small, and saves a tenth of the time.
    """
    gc.freeze()
    gc.set_threshold(3_000)


def _set_limits(cpu_seconds: int | None) -> None:
    """Limit this process's memory, and its CPU time if that is given. Forbid core dumps."""
    import resource  # which Windows lacks

    limits = {resource.RLIMIT_DATA: (MEMORY_LIMIT, MEMORY_LIMIT), resource.RLIMIT_CORE: (0, 0)}
    if cpu_seconds:
        limits[resource.RLIMIT_CPU] = (cpu_seconds, cpu_seconds + 1)
    for kind, limit in limits.items():
        with suppress(ValueError):  # a lower limit is set already
            resource.setrlimit(kind, limit)


def _kill(process: Child) -> None:
    """Kill a process, and except on Windows every process in its group."""
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def _current_folder_off_the_import_path() -> Iterator[None]:
    """Keep the processes that start meanwhile from importing files in the current folder.

    That folder may be a stranger's pack. Unless it forks, multiprocessing starts its workers and
    its resource tracker with `python -c`, which looks there first. It then gives the workers this
    process's sys.path, in which "" stands for that folder too.
    """
    path, setting = sys.path, os.environ.get("PYTHONSAFEPATH")
    sys.path = [each for each in path if each]
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        sys.path = path
        if setting is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = setting


def _start_worker(shared: object) -> None:
    """Set up a worker process: keep `shared`, ignore Ctrl-C, and exit when the command does."""
    global _shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to report
    threading.Thread(target=_end_with_the_command, daemon=True).start()
    _shared = shared
    collect_often()


def _end_with_the_command() -> None:
    """Wait for the parent process to end, then exit. A worker would otherwise wait for ever."""
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)


def _do_job(work: Callable[[Any, WorkItem], Result], job: WorkItem) -> Result:
    """Return the result of `work` on one job, given this worker's shared value."""
    return work(_shared, job)
