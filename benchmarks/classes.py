"""Benchmarks of setting and marking homework for a simulated class, and of drawing variants."""

import csv
import random
import statistics
import sys
import time
from importlib.util import find_spec
from pathlib import Path

from timing import CACHE, TUTOR, print_table, time_in_turns, time_once

from tutor.course.drawing import Drawer
from tutor.course.files import BUILT_IN
from tutor.course.variant import Variant
from tutor.maths.printer import latex
from tutor.packs.pack import open_pack
from tutor.teacher import record
from tutor.teaching.prose import exact_form

EXERCISES = ["2.1", "2.2"]
RIVAL = Path(__file__).parent / "rivals/class_with_math_verify.py"


def write_answers(folder: Path, home: Path, references: Path, responses: Path) -> None:
    """Write two CSV files for the homework in `folder`: exact answers, and simulated responses."""
    assignment, chance = record.load(folder), random.Random(0)
    pack = open_pack(folder / record.EXERCISES, home / CACHE)
    variants = record.Variants(pack, assignment.numbers)
    header = ["Email", *map(" ".join, variants.parts())]
    with references.open("w") as exact, responses.open("w") as typed:
        for file in (exact, typed):
            csv.writer(file).writerow(header)
        for student in assignment.students:
            own = [(variants.of(e, student.variants[e]), part) for e, part in variants.parts()]
            formulas = (latex(exact_form(each.reference(part), each)) for each, part in own)
            csv.writer(exact).writerow([student.student, *formulas])
            csv.writer(typed).writerow(
                [student.student, *(simulated_answer(*each, chance) for each in own)]
            )


def simulated_answer(variant: Variant, part: str, chance: random.Random) -> str:
    """Return a student's answer to the part, to four figures. A third of them are wrong.

    Half of the wrong answers have no slip behind them, so that the marker must try every slip.
    """
    point, roll = variant.valuation(), chance.randrange(6)
    if roll == 0:
        point = point.altered("no-square")
    value = float(point(variant.answer(part)))
    return f"{value * chance.uniform(1.2, 3) if roll == 1 else value:.4g}"


def classes(home: Path) -> None:
    """Print the times of `assign` and `grade` for classes of up to 20,000 students."""
    rows = []
    for size in (30, 1_000, 20_000):
        folder, roster, responses = (home / f"{name}-{size}" for name in ("hw", "class", "answers"))
        roster.write_text("Email\n" + "".join(f"s{n}@example.org\n" for n in range(size)))
        assigned = time_once(
            [TUTOR, "assign", str(folder), *EXERCISES, "--roster", str(roster)], home
        )
        references = home / "references"
        write_answers(folder, home, references, responses)
        calls = {"tutor": ([TUTOR, "grade", str(folder), str(responses)], home)}
        if size == 1_000 and find_spec("math_verify"):
            calls["rival"] = [sys.executable, str(RIVAL), str(references), str(responses)], home
        found = time_in_turns(calls, 3 if size == 1_000 else 1)
        ours, theirs = found["tutor"], found.get("rival")
        rival = f"{theirs.cpu:,.0f} ({theirs.cpu / ours.cpu:.1f}×)" if theirs else ""
        peak = max(assigned.memory, ours.memory)
        rows.append([f"{size:,}", assigned.wall, ours.wall, ours.cpu, rival, peak])
    columns = ["Students", "`assign`", "`grade`", "Its CPU", "math-verify's CPU", "Peak (MB)"]
    print_table("A class (ms)", columns, rows)


def _time_per_draw(base: Variant, first: int) -> float:
    """Return the mean milliseconds to draw a variant, over 200 numbered from `first`."""
    drawer, start = Drawer(base), time.perf_counter()
    for number in range(first, first + 200):
        drawer.variant(number)
    return 1000 * (time.perf_counter() - start) / 200


def draws(home: Path) -> None:
    """Print how long it takes to draw a variant, over all the exercises that vary."""
    pack, times = open_pack(BUILT_IN, home / CACHE), []
    for entry in pack.exercises:
        if (base := pack.variant(entry.id)).exercise.vary:
            times.append(statistics.median(_time_per_draw(base, first) for first in (1, 201, 401)))
    columns = ["Exercises", "Median", "Under 3 ms", "Slowest"]
    median, slowest = f"{statistics.median(times):.1f}", f"{max(times):.1f}"
    figures = [len(times), median, sum(each < 3 for each in times), slowest]
    print_table("Drawing one of 200 variants (ms)", columns, [figures])
