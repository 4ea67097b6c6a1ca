"""Time the tutor, and print the tables from which docs/performance.md takes its figures.

Usage: run.py [SECTION...], where a section is the name of a function listed at the end.
"""

import json
import shlex
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

import pexpect
from classes import classes, draws
from functions import functions
from lab import keys, models
from timing import CACHE, PROGRESS, TUTOR, environment, print_table, time_in_turns, time_once

from tutor.course.files import BUILT_IN
from tutor.packs.pack import open_pack
from tutor.study.sheet import AnswerSheet
from tutor.study.store import Store

HERE = Path(__file__).parent
ROUNDS = 15
LOSSES = {  # as in rivals/with_torch.py
    "(x + 2y - 7)^2 + (2x + y - 5)^2": "-4 6",
    "(x^2 + y - 11)^2 + (x + y^2 - 7)^2": "0 1",
    "ln(1 + exp(x - y)) + sin(x)*cos(y) + y^2/9": "2 1",
}


def tutor_call(call: str, home: Path) -> tuple[list[str], Path]:
    """Return the (command, home) pair that runs the tutor with arguments such as "check 4.1 1"."""
    return [TUTOR, *shlex.split(call)], home


def rivals(home: Path) -> None:
    """Print the time to mark one answer with `tutor check`, math-verify and Maxima."""
    # For each: the tutor's call, then reference and answer in LaTeX, and in plain notation.
    root, formula = r"\frac{0.1}{\sqrt{10.9}}", r"\frac{\eta}{c\sqrt{t}}"
    cases = {
        "Right number": ("4.1 0.0303", (root, "0.0303"), ("0.1/sqrt(10.9)", "0.0303")),
        "Wrong number": ("4.1 0.0917", (root, "0.0917"), ("0.1/sqrt(10.9)", "0.0917")),
        "Right formula": (
            "3.1 eta/c/t^(1/2)",
            (formula, r"\frac{\eta}{c} t^{-1/2}"),
            ("eta/(c*sqrt(t))", "eta/c/t^(1/2)"),
        ),
        "Wrong formula": (
            "3.1 eta/(c*t)",
            (formula, r"\frac{\eta}{c t}"),
            ("eta/(c*sqrt(t))", "eta/(c*t)"),
        ),
    }
    rows, others = [], ["math-verify", "Typer and Rich alone", "Maxima"]
    for case, (call, latex, plain) in cases.items():
        calls = {"tutor": tutor_call(f"check {call}", home)}
        if find_spec("math_verify"):
            script = str(HERE / "rivals/with_math_verify.py")
            calls["math-verify"] = [sys.executable, script, *latex], home
        one_line = "import typer, rich.console; rich.console.Console().print('Correct')"
        calls["Typer and Rich alone"] = [sys.executable, "-c", one_line], home
        if shutil.which("maxima"):
            test = f"assume(c>0,t>0)$ is(abs(radcan(({plain[1]})/({plain[0]}))-1)<0.001);"
            calls["Maxima"] = ["maxima", "--very-quiet", f"--batch-string={test}"], home
        found = time_in_turns(calls, 3 * ROUNDS)
        ours = found["tutor"].wall
        cells = [
            f"{found[name].wall:.0f} ({found[name].wall / ours:.2f}×)"
            if name in found
            else "absent"
            for name in others
        ]
        rows.append([case, ours, *cells])
    print_table("One answer, whole process (ms)", ["Answer", "`tutor check`", *others], rows)


def commands(home: Path) -> None:
    """Print the times of common commands, and of Python's own start for comparison."""
    long_sum = "+".join(["0.001"] * 600)
    calls = [
        "check 4.1 0.0303", "check C7 0.123", "check 4.1 0.5 --variant 77",
        "check 3.3 'sum(rho^k*g_k^2,k,1,t)'", f"check 4.1 {long_sum}",
        "check 5.2 'G_t = sum(g_k^2,k,1,t) >= g_1^2; rate_t <= eta/|g_1|'",
        "check 5.5 'M_t = max(M_{t-1}, |g_t|); step_t = eta*g_t/M_t'", "show 4.1 --hints 3", "list",
        "reveal 2.2 --all", "reveal 5.3 --all", "calc 'sqrt(x^2) = |x|'", "explain adam",
        "progress", "", "reveal 4.1 --all", "worksheet --solutions",
    ]  # fmt: skip
    found = time_in_turns({call: tutor_call(call, home) for call in calls}, ROUNDS)
    base = found[calls[0]].wall
    rows = [
        [
            f"`tutor {call.replace(long_sum, '0.001+…')}`".replace("|", r"\|"),
            t.wall,
            t.cpu,
            f"{t.wall / base:.2f}",
        ]
        for call, t in found.items()
    ]
    floors = {
        "Python alone": "pass",
        "Importing only the libraries that `check` needs": "import typer, rich.console, msgspec, "
        "platformdirs, sqlite3, decimal",
    }
    found = time_in_turns({k: ([sys.executable, "-c", v], home) for k, v in floors.items()}, ROUNDS)
    rows += [
        [name, timing.wall, timing.cpu, f"{timing.wall / base:.2f}"]
        for name, timing in found.items()
    ]
    print_table("Commands (ms)", ["Call", "Wall", "CPU", "Against `check`"], rows)


def time_to_prompt(call: str, home: Path) -> float:
    """Return the median time in milliseconds from starting a session to its first prompt."""
    times = []
    for _ in range(7):
        start = time.perf_counter()
        child = pexpect.spawn(TUTOR, call.split(), env=environment(home))
        child.expect_exact("\x1b[?2004h")
        times.append(1000 * (time.perf_counter() - start))
        child.close(force=True)
    return statistics.median(times)


def labelled_answers() -> list[dict[str, str]]:
    """Return every row of the files of labelled answers in tests/data."""
    files = sorted(HERE.parent.glob("tests/data/*answers.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def session(home: Path) -> None:
    """Print the times of a first command, a first prompt and a verdict, and `check`'s memory."""
    pack, times = open_pack(BUILT_IN, home / CACHE), []
    store = Store(home / "session.sqlite3", pack.name, print)
    for row in labelled_answers():
        if row["part"] != "proof":
            sheet = AnswerSheet(pack.variant(row["exercise"]), store)
            start = time.perf_counter()
            sheet.answer(row["part"], row["answer"])
            times.append(1000 * (time.perf_counter() - start))
    first = [time_once(*tutor_call("check 4.1 0.0303", home / f"new-{n}")).wall for n in range(5)]
    asked = [
        time_once(*tutor_call(f"check C{n + 1} 0.1", home / f"new-{n}")).wall for n in range(5)
    ]
    # The child reports its own peak, since a forked one inherits this process's.
    peak = "import atexit; atexit.register(lambda: print(open('/proc/self/status').read()))"
    command = [sys.executable, "-Pc", f"{peak}; from tutor.__main__ import main; main()"]
    status = subprocess.check_output([*command, "check", "4.1", "0.0303"], env=environment(home))
    rows = [
        ["The very first command (ms)", statistics.median(first)],
        ["Then the first `check` of another exercise (ms)", statistics.median(asked)],
        ["From `practice` to its first prompt (ms)", time_to_prompt("practice", home)],
        [f"A verdict, saved, median of {len(times)} (ms)", f"{statistics.median(times):.1f}"],
        ["The slowest of those (ms)", max(times)],
        ["Peak memory of `check` (MB)", int(status.split(b"VmHWM:")[1].split()[0]) / 1024],
    ]
    print_table("Starting, and sessions", ["What", "Measured"], rows)


def proofs(home: Path) -> None:
    """Print the time to judge a line of a proof, over the proofs in tests/data."""
    pack, times = open_pack(BUILT_IN, home / CACHE), []
    store = Store(home / "session.sqlite3", pack.name, print)
    for row in labelled_answers():
        if row["part"] == "proof":
            sheet = AnswerSheet(pack.variant(row["exercise"]), store)
            for line in row["answer"].splitlines():
                start = time.perf_counter()
                sheet.answer("proof", line)
                times.append(1000 * (time.perf_counter() - start))
    figures = statistics.median(times), statistics.quantiles(times, n=100)[98], max(times)
    columns = ["Lines", "Median", "99th percentile", "Slowest"]
    print_table("A line of a proof, judged and saved (ms)", columns, [[len(times), *figures]])


def working(home: Path) -> None:
    """Print the time to judge a line of working, over the answers in tests/data/working.jsonl."""
    pack, times = open_pack(BUILT_IN, home / CACHE), []
    store = Store(home / "session.sqlite3", pack.name, print)
    rows = (HERE.parent / "tests/data/working.jsonl").read_text("utf-8").splitlines()
    for row in map(json.loads, rows):
        if row["kind"] in ("working", "number", "formula", "vector", "range"):
            sheet = AnswerSheet(pack.variant(row["exercise"]), store)
            for line in row["answer"].splitlines():
                start = time.perf_counter()
                sheet.answer(row["part"], line)
                times.append(1000 * (time.perf_counter() - start))
    figures = statistics.median(times), statistics.quantiles(times, n=100)[98], max(times)
    columns = ["Lines", "Median", "99th percentile", "Slowest"]
    print_table("A line of working, judged and saved (ms)", columns, [[len(times), *figures]])


def history(home: Path) -> None:
    """Print the times of commands for a learner with a few attempts, and with 100,000."""
    busy, pack = home / "busy", open_pack(BUILT_IN, home / CACHE)
    shutil.copytree(home / CACHE, busy / CACHE)
    time_once(*tutor_call("check 4.1 0.0303", busy))
    parts = [(entry.id, part) for entry in pack.exercises for part in entry.parts]
    attempts = (
        (pack.name, *parts[n * 7 % len(parts)], *outcome, time.time() - (100_000 - n) * 315)
        for n in range(100_000)
        for outcome in [("incorrect", "no-root", 0) if n % 11 == 0 else ("correct", "", 1)]
    )
    with closing(sqlite3.connect(busy / PROGRESS)) as connection, connection:
        connection.executemany(
            "INSERT INTO attempts (pack, exercise, part, outcome, slips, unaided, at, variant,"
            " numbers, answer) VALUES (?, ?, ?, ?, ?, ?, ?, 0, 'eta=0.1', '0.0303')",
            attempts,
        )
    rows = []
    for call in ("check 4.1 0.0303", "", "list", "progress", "progress --json"):
        found = time_in_turns({"few": tutor_call(call, home), "many": tutor_call(call, busy)}, 7)
        rows.append([f"`tutor {call}`", found["few"].wall, found["many"].wall])
    rows.append(
        ["`tutor review`, to its prompt", *(time_to_prompt("review", h) for h in (home, busy))]
    )
    print_table("A year of history (ms)", ["Call", "A few attempts", "100,000 attempts"], rows)


def runs(home: Path) -> None:
    """Print the times of short and long calls of `tutor run`, and of PyTorch if it is installed."""
    sizes = (100, 100_000)
    rows = []
    for loss, start in LOSSES.items():
        for steps in sizes:
            call = f"run adam --loss '{loss}' --start '{start}' --set eps=1e-8 --steps {steps}"
            calls = {"tutor": tutor_call(call, home)}
            if find_spec("torch"):
                script = [sys.executable, str(HERE / "rivals/with_torch.py")]
                calls["torch"] = [*script, str(list(LOSSES).index(loss)), start, str(steps)], home
            found = time_in_turns(calls, 2)
            ours, theirs = found["tutor"].wall, found.get("torch")
            rival = f"{theirs.wall:,.0f} ({theirs.wall / ours:.0f}×)" if theirs else "not installed"
            rows.append([f"`{loss}`", f"{steps:,}", ours, rival])
    print_table("Adam down a loss (ms)", ["Loss", "Steps", "`tutor run`", "`torch.optim`"], rows)
    rows = []
    for call in (
        "adam --loss rosenbrock",
        "adam --loss rosenbrock --json",
        "adam --loss rosenbrock --csv",
        "adam --loss rosenbrock --noise 1",
        "sgd momentum rmsprop adam --loss valley --set eta=0.01 --set eps=1e-8",
        "adam --loss valley --sweep eta=1e-3..1",
    ):
        found = time_in_turns({n: tutor_call(f"run {call} --steps {n}", home) for n in sizes}, 1)
        small, large = found.values()
        rows.append([f"`tutor run {call}`", small.wall, large.wall, large.memory])
    print_table("Other runs", ["Call", "100 steps (ms)", "100,000 (ms)", "Its peak (MB)"], rows)


def diagnoses(home: Path) -> None:
    """Print the time of `tutor diagnose` on the NumPy optimizers in tests/data."""
    lines = (HERE.parent / "tests/data/optimizers.jsonl").read_text("utf-8").splitlines()
    sources = [json.loads(line)["source"] for line in lines]
    on_numpy = [source for source in sources if "torch" not in source]
    nameless = next(s for s in on_numpy if "adam" in s.lower() and "sqrt" in s).replace(
        "sqrt", "cbrt"
    )
    times = []
    for source in [*on_numpy, nameless]:
        (file := home / "mine.py").write_text(source, "utf-8")
        times.append(time_once(*tutor_call(f"diagnose {file}", home), worst_status=2).wall)
    *named, unnamed = times
    rows = [
        [f"Median of {len(named)} NumPy files", statistics.median(named)],
        ["The slowest of those", max(named)],
        ["An Adam whose bug has no name, so that every cause is tried", unnamed],
    ]
    print_table("`tutor diagnose` (ms)", ["File", "Whole process"], rows)


def packs(home: Path) -> None:
    """Print the times of `verify` and `check` in packs of 50 and of 500 exercises."""
    sources, rows = sorted(BUILT_IN.glob("level-[23]/*.yaml")), []
    for size in (50, 500):
        folder = home / f"pack-{size}"
        folder.mkdir()
        (folder / "pack.yaml").write_text("format: 1\nname: large\n")
        for n in range(size):
            shutil.copy(sources[n % len(sources)], folder / f"e{n}.yaml")
        verified = time_once(*tutor_call(f"verify {folder}", home)).wall
        check = tutor_call(f"--pack {folder} check e0 0.4", home)
        found = time_in_turns({"own": check, "usual": tutor_call("check 2.1 0.4", home)}, ROUNDS)
        with (folder / "e1.yaml").open("a") as file:
            file.write("# edited\n")
        rows.append(
            [size, verified, found["own"].wall, found["usual"].wall, time_once(*check).wall]
        )
    columns = [
        "Exercises",
        "First `verify`",
        "`check`",
        "`check`, built-in",
        "`check` after an edit",
    ]
    print_table("Large packs (ms)", columns, rows)


if __name__ == "__main__":
    # A child's peak memory starts from its parent's, so the sections that report memory go first.
    parts = [runs, models, keys, classes, draws, rivals, commands, functions]
    parts += [session, proofs, working, history, diagnoses, packs]
    sections = {each.__name__: each for each in parts}
    with tempfile.TemporaryDirectory() as scratch:
        time_once(*tutor_call("list", Path(scratch)))
        for section in sys.argv[1:] or sections:
            sections[section](Path(scratch))
