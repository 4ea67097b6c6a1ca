"""A class's answers, marked on every core."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor

from tutor.classroom.marking import Cell, marked_cells
from tutor.classroom.record import Numbers, Variants
from tutor.classroom.responses import Submission
from tutor.packs.pack import Pack

BATCH = 50  # students
MOST_MARKERS = 4  # as each takes memory

Paper = tuple[dict[str, int], Submission | None]  # a student's variants, and their answers

_variants: Variants  # in each marker's own process


def marked_papers(
    papers: list[Paper], open_pack: Callable[[], Pack], numbers: Numbers
) -> Generator[list[Cell], None, None]:
    """In the order of the papers."""
    markers = min(multiprocessing.cpu_count(), MOST_MARKERS, len(papers) // BATCH + 1)
    pool = ProcessPoolExecutor(markers, initializer=_begin, initargs=(open_pack, numbers))
    try:
        yield from pool.map(_marked, papers, chunksize=BATCH)
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(open_pack: Callable[[], Pack], numbers: Numbers) -> None:
    global _variants
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to report
    threading.Thread(target=_end_with_the_command, daemon=True).start()
    _variants = Variants(open_pack(), numbers)
    # Every slip leaves a run behind, and memory that is reused soon is a tenth faster.
    gc.freeze()
    gc.set_threshold(3_000)


def _end_with_the_command() -> None:
    """A marker would wait for papers for ever, if the command were killed."""
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)


def _marked(paper: Paper) -> list[Cell]:
    numbers, submission = paper
    own = (_variants.of(exercise, number) for exercise, number in numbers.items())
    return [cell for variant in own for cell in marked_cells(variant, submission)]
