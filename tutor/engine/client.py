"""Asking the worker. SymPy runs in a child process, the only place where it can be stopped."""

import subprocess
import sys
import time
from contextlib import suppress
from threading import Timer
from typing import Self

import msgspec

from tutor.course.library import Library
from tutor.engine.jobs import Job, Reply, UseLibrary
from tutor.errors import TutorError

TIME_LIMIT = 10  # seconds for one file
START_LIMIT = 120
PATIENCE = 600  # seconds before a file that took too long holds up a command again
TOO_LONG = f"Deriving this took longer than the limit of {TIME_LIMIT} seconds. Simplify it."


class Worker:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._is_ready = False
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def ask(self, job: Job) -> Reply:
        if not self._is_ready and not self._exchange(UseLibrary(self.library), START_LIMIT):
            raise TutorError("SymPy could not be started. Install the tutor again.")
        self._is_ready = True
        start = time.monotonic()
        if reply := self._exchange(job, TIME_LIMIT):
            return reply
        timed_out = time.monotonic() - start >= TIME_LIMIT
        self._stop()
        self._start()
        self._is_ready = False
        if timed_out:
            return Reply(faults=[(TOO_LONG, ())], retry_at=time.time() + PATIENCE)
        return Reply(faults=[("SymPy stopped before it had derived this.", ())], retry_at=0)

    def _start(self) -> None:
        # -P keeps the current folder, which may be a stranger's pack, off the import path.
        command = [sys.executable, "-P", "-m", "tutor.engine.worker"]
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL
        )

    def _stop(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.communicate()

    def _exchange(self, job: Job, seconds: int) -> Reply | None:
        process = self._process
        assert process.stdin
        assert process.stdout
        timer = Timer(seconds, process.kill)
        timer.start()
        try:
            process.stdin.write(msgspec.json.encode(job) + b"\n")
            process.stdin.flush()
            return msgspec.json.decode(process.stdout.readline(), type=Reply)
        except (OSError, msgspec.DecodeError):
            return None
        finally:
            timer.cancel()
