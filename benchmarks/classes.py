"""A simulated class, with a third of its answers wrong."""

import csv
import random
import statistics
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from timing import TUTOR, in_turns, once, table

from tutor.course.files import BUILT_IN
from tutor.packs.opening import open_pack
from tutor.runs.fresh import Drawer

EXERCISES = ["2.1", "2.2"]
RIVAL = Path(__file__).parent / "rivals/class_with_math_verify.py"


def answered(right: str, chance: random.Random) -> str:
    """A wrong answer has no slip behind it, so that every slip must be tried."""
    factor = chance.uniform(1.2, 3) if chance.random() < 1 / 3 else 1
    return f"{float(right) * factor:.4g}"


def write_responses(key: Path, responses: Path) -> None:
    chance = random.Random(0)
    with key.open(encoding="utf-8-sig") as source, responses.open("w") as target:
        rows, writer = csv.reader(source), csv.writer(target)
        writer.writerow(next(rows))
        for student, *answers in rows:
            writer.writerow([student, *(answered(each, chance) for each in answers)])


def classes(home: Path) -> None:
    rows = []
    for size in (1_000, 2_000, 20_000):
        folder, roster, responses = (home / f"{name}-{size}" for name in ("hw", "class", "answers"))
        roster.write_text("Email\n" + "".join(f"s{n}@example.org\n" for n in range(size)))
        assigned = once([TUTOR, "assign", str(folder), *EXERCISES, "--roster", str(roster)], home)
        write_responses(folder / "key.csv", responses)
        calls = {"tutor": ([TUTOR, "grade", str(folder), str(responses)], home)}
        if size == 1_000 and find_spec("math_verify"):
            key = str(folder / "key.csv")
            calls["rival"] = [sys.executable, str(RIVAL), key, str(responses)], home
        found = in_turns(calls, 1)
        ours, theirs = found["tutor"], found.get("rival")
        rival = f"{theirs.wall:,.0f} ({theirs.wall / ours.wall:.1f}×)" if theirs else ""
        peak = max(assigned.memory, ours.memory)
        rows.append([f"{size:,}", assigned.wall, ours.wall, rival, peak])
    table("A class (ms)", ["Students", "`assign`", "`grade`", "math-verify", "Peak (MB)"], rows)


def draws(home: Path) -> None:
    pack, times = open_pack(BUILT_IN, home / "cache"), []
    for entry in pack.exercises:
        if (base := pack.variant(entry.id)).exercise.vary:
            drawer, start = Drawer(base), time.perf_counter()
            for number in range(1, 201):
                drawer.variant(number)
            times.append(1000 * (time.perf_counter() - start) / 200)
    columns = ["Exercises", "Median", "Under 3 ms", "Slowest"]
    figures = [len(times), f"{statistics.median(times):.1f}", sum(t < 3 for t in times), max(times)]
    table("Drawing one of 200 variants (ms)", columns, [figures])
