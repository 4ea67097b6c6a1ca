"""The same work for many items, on every core."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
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
    with ExitStack() as running:
        with _current_folder_off_the_import_path():
            pool = ProcessPoolExecutor(count, initializer=_begin, initargs=(shared,))
            running.callback(pool.shutdown, cancel_futures=True)
            results = pool.map(partial(_do, work), items, chunksize=batch)  # starts the processes
        yield from results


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
