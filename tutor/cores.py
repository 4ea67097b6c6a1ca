"""The same work for many items, on every core."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any, TypeVar

MOST_PROCESSES = 4  # as each takes memory

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Result = TypeVar("Result")

_shared: Any  # in each of the processes


def on_every_core(
    work: Callable[[Shared, Item], Result],
    shared: Shared,
    items: Sequence[Item],
    batch: int,
) -> Generator[Result, None, None]:
    """In the order of the items. Take the first before starting any thread, as it may fork."""
    count = min(multiprocessing.cpu_count(), MOST_PROCESSES, len(items) // batch + 1)
    pool = ProcessPoolExecutor(count, initializer=_begin, initargs=(shared,))
    try:
        yield from pool.map(partial(_do, work), items, chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(shared: object) -> None:
    global _shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to report
    threading.Thread(target=_end_with_the_command, daemon=True).start()
    _shared = shared
    collect_often()


def collect_often() -> None:
    """Marking and drawing leave much garbage. This keeps memory small, and saves a tenth."""
    gc.freeze()
    gc.set_threshold(3_000)


def _end_with_the_command() -> None:
    """A process would wait for items for ever, if the command were killed."""
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)


def _do(work: Callable[[Any, Item], Result], item: Item) -> Result:
    return work(_shared, item)
