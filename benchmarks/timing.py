"""Timing whole processes, with their output going to a pseudo-terminal."""

import os
import pty
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

TUTOR = str(Path(sys.executable).with_name("tutor"))

CACHE, PROGRESS = "caches/optimizer-tutor", "data/optimizer-tutor/progress.sqlite3"  # in a home


class Timing(NamedTuple):
    """The time and memory that one process used."""

    wall: float  # milliseconds
    cpu: float
    memory: float  # megabytes, at the peak


def environment(home: Path) -> dict[str, str]:
    """Return the environment variables for a process that keeps its data and cache in `home`.

    TUTOR_HOME is left unset, so that the time includes finding the folders as a user's are found.
    """
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "TUTOR"))}
    folders = {"XDG_DATA_HOME": str(home / "data"), "XDG_CACHE_HOME": str(home / "caches")}
    return inherited | folders | {"TERM": "xterm-256color", "COLUMNS": "100"}


def time_once(command: list[str], home: Path, worst_status: int = 1) -> Timing:
    """Run the command and return its timing. Exit if it crashes or passes `worst_status`."""
    master, slave = pty.openpty()
    start = time.perf_counter()
    process = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=slave, stderr=slave, env=environment(home)
    )
    os.close(slave)
    output = b""  # only its end, as a child's peak memory starts from its parent's
    with suppress(OSError):
        while chunk := os.read(master, 1 << 16):
            output = output[-10_000:] + chunk
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    os.close(master)
    if process.returncode > worst_status or b"Traceback" in output:
        raise SystemExit(f"{command} failed:\n{output.decode(errors='replace')}")
    return Timing(1000 * wall, 1000 * (usage.ru_utime + usage.ru_stime), usage.ru_maxrss / 1024)


def time_in_turns(calls: dict[str, tuple[list[str], Path]], rounds: int) -> dict[str, Timing]:
    """Run each (command, home) `rounds` times, and return the median timing for each name.

    The commands take turns, which spreads the machine's noise evenly. An extra first round warms
    the machine up.
    """
    timings = [[time_once(*call) for call in calls.values()] for _ in range(rounds + 1)][1:]
    return {
        name: Timing(*map(statistics.median, zip(*own, strict=True)))
        for name, own in zip(calls, zip(*timings, strict=True), strict=True)
    }


def print_table(title: str, columns: list[str], rows: list[list[object]]) -> None:
    """Print a titled Markdown table, with floats rounded to whole numbers."""
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        cells = (f"{cell:,.0f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
