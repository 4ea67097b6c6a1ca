"""The messages between the tutor and its SymPy worker.

Asking the worker. SymPy runs in a child process, the only place where it can be stopped.
"""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from tempfile import TemporaryFile
from typing import Self

import msgspec
from msgspec import Struct

from tutor.course.rules import Library
from tutor.course.schema import Exercise, Lesson
from tutor.errors import TutorError, Where
from tutor.processes import child, unwinding_when_terminated


class UseLibrary(Struct, tag=True):
    library: Library
    cpu_limit: float


class DeriveExercise(Struct, tag=True):
    declarations: Exercise


class DeriveLesson(Struct, tag=True):
    declarations: Lesson


Job = UseLibrary | DeriveExercise | DeriveLesson


class Reply(Struct):
    formulas: dict[str, str] = {}
    faults: list[tuple[str, Where]] = []
    retry_at: float | None = None  # for a failure that may have been the machine's


CPU_LIMIT = 10  # seconds for one file
PATIENCE = 600  # seconds before a file that took too long holds up a command again
TOO_LONG = f"Deriving this took longer than the limit of {CPU_LIMIT} seconds. Simplify it."
# -P keeps the current folder, which may be a stranger's pack, off the import path.
COMMAND = (sys.executable, "-P", "-m", "tutor.packs.worker")


MOST_WORKERS = 4
FILES_FOR_A_WORKER = 20  # with fewer, it would spend most of its time loading SymPy


@contextmanager
def workers(library: Library, files: int) -> Iterator[Callable[[Job], Future[Reply]]]:
    """Gives a function that hands a job to whichever worker is free."""
    count = max(min(os.cpu_count() or 1, MOST_WORKERS, files // FILES_FOR_A_WORKER), 1)
    free: SimpleQueue[Worker] = SimpleQueue()

    def ask(job: Job) -> Reply:
        worker = free.get()
        try:
            return worker.ask(job)
        finally:
            free.put(worker)

    with unwinding_when_terminated(), ThreadPoolExecutor(count) as threads, ExitStack() as running:
        for _ in range(count):
            free.put(running.enter_context(Worker(library)))
        running.callback(threads.shutdown, wait=False, cancel_futures=True)
        yield lambda job: threads.submit(ask, job)


class Worker:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._running = ExitStack()
        self._is_ready = False
        self._is_dismissed = False

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *_: object) -> None:
        self._is_dismissed = True
        self._running.close()

    def ask(self, job: Job) -> Reply:
        if not self._is_ready and not self._exchange(UseLibrary(self.library, CPU_LIMIT)):
            raise TutorError(f"SymPy could not be started. {self._last_words()}")
        self._is_ready = True
        if reply := self._exchange(job):
            return reply
        if self._is_dismissed:
            return Reply()
        timed_out = sys.platform == "win32" or self._process.wait() == -signal.SIGPROF
        self._running.close()
        self._start()
        if timed_out:
            return Reply(faults=[(TOO_LONG, ())], retry_at=time.time() + PATIENCE)
        return Reply(faults=[("SymPy was stopped before it had derived this.", ())], retry_at=0)

    def _start(self) -> None:
        self._errors = self._running.enter_context(TemporaryFile())  # noqa: SIM115
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": self._errors}
        self._process = self._running.enter_context(child(COMMAND, None, **streams))
        self._is_ready = False

    def _exchange(self, job: Job) -> Reply | None:
        """None if the worker has ended. It limits its own time, so there is no clock here."""
        process = self._process
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(msgspec.json.encode(job) + b"\n")
            process.stdin.flush()
        except OSError:
            return None
        line = process.stdout.readline()
        return msgspec.json.decode(line, type=Reply) if line.endswith(b"\n") else None

    def _last_words(self) -> str:
        self._process.wait()
        self._errors.seek(0)
        return self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
