"""Child processes that are limited in what they use, and that never outlive the tutor."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

MEMORY_LIMIT = 2 << 30  # bytes
TICK = 0.1  # seconds

Child = subprocess.Popen[bytes]


@contextmanager
def child(
    command: Sequence[str], cpu_seconds: int | None = None, **options: Any
) -> Iterator[Child]:
    """On the way out, ends the child and whatever it has started."""
    if sys.platform != "win32":
        options |= {"start_new_session": True, "preexec_fn": partial(_limit, cpu_seconds)}
    with unwinding_when_terminated():
        process = subprocess.Popen(command, **options)
        try:
            yield process
        finally:
            _kill(process)
            with suppress(OSError, ValueError):
                process.communicate()  # which also closes its pipes


def has_ended_within(process: Child, seconds: float) -> bool:
    """Counts ticks and not the clock, so that time spent suspended is not held against it."""
    for _ in range(round(seconds / TICK)):
        with suppress(subprocess.TimeoutExpired):
            process.wait(TICK)
            return True
    return False


def _limit(cpu_seconds: int | None) -> None:
    import resource  # which Windows lacks

    limits = {resource.RLIMIT_DATA: (MEMORY_LIMIT, MEMORY_LIMIT), resource.RLIMIT_CORE: (0, 0)}
    if cpu_seconds:
        limits[resource.RLIMIT_CPU] = (cpu_seconds, cpu_seconds + 1)
    for kind, limit in limits.items():
        with suppress(ValueError):  # a lower limit is set already
            resource.setrlimit(kind, limit)


def _kill(process: Child) -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def unwinding_when_terminated() -> Iterator[None]:
    """By default these signals end Python at once, with no `finally` run."""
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
