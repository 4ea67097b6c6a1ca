"""The tutor's child processes, when it is stopped, suspended or one of a crowd."""

import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from tutor import check
from tutor.packs import client
from tutor.packs.pack import Pack
from tutor.processes import on_every_core

TUTOR = [sys.executable, "-P", "-m", "tutor"]
SPINS = """\
import os, pathlib
if os.fork() == 0:
    pathlib.Path("pid.new").write_text(str(os.getpid()))
    os.rename("pid.new", "pid")
while True:
    pass
"""
# As `tutor` does, it starts with its own folder on the import path and not the current one.
LAUNCHER = """\
import multiprocessing, sys
from tutor.__main__ import main
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv.pop(1))
    main()
"""
EXERCISE = "title: One\nquestion: Well?\nparts: {x: {ask: X, answer: 1}}\n"


def as_adagrad(body):
    return "def adagrad(*_):\n" + textwrap.indent(body, "    ")


def eventually(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.01)
    pytest.fail("It never happened.")


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_ending_the_tutor_ends_a_learners_own_children(environment, tmp_path):
    (tmp_path / "mine.py").write_text(as_adagrad(SPINS))
    command = [*TUTOR, "check", "5.6", "--file", "mine.py"]
    process = subprocess.Popen(command, env=environment | {"TMPDIR": str(tmp_path)}, cwd=tmp_path)
    pid = int(eventually(lambda: next(tmp_path.glob("*/scratch/pid"), None)).read_text())
    os.kill(pid, signal.SIGSTOP)  # so that its own limit on time cannot be what ends it
    process.terminate()
    assert process.wait() == 128 + signal.SIGTERM
    assert eventually(lambda: has_ended(pid))


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems may not enforce the limit.")
def test_a_learners_memory_is_capped(pack, tmp_path):
    (tmp_path / "mine.py").write_text(as_adagrad("hoard = bytearray(3 << 30)"))
    assert "MemoryError" in check("5.6", file=tmp_path / "mine.py", pack=pack).parts[0].feedback


def test_time_spent_not_running_is_not_held_against_a_derivation(make_pack, tmp_path, monkeypatch):
    pause = "import time, tutor.engine.derive as d; f = d.to_tree\n"
    pause += "d.to_tree = lambda expr: time.sleep(1) or f(expr)"
    (tmp_path / "sitecustomize.py").write_text(pause)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(client, "CPU_LIMIT", 0.5)
    assert make_pack({"a.yaml": EXERCISE}).problems == []


def test_a_crowd_on_a_cold_cache_derives_once(environment, tmp_path):
    cold = environment | {"TUTOR_HOME": str(tmp_path / "cold")}
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    crowd = [subprocess.Popen([*TUTOR, "list"], env=cold, **streams) for _ in range(5)]
    assert sum(b"Deriving" in process.communicate()[1] for process in crowd) == 1
    assert [process.returncode for process in crowd] == [0] * 5


def test_work_on_every_core_needs_no_fork(pack, monkeypatch):
    """Windows and macOS start each process afresh, and hand it the pack."""
    spawning = partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn"))
    monkeypatch.setattr("tutor.processes.ProcessPoolExecutor", spawning)
    pack.variant("2.1", 5)
    entries = on_every_core(Pack.entry, pack, ["4.1", "c3", "2.1"], batch=2)
    assert [entry.id for entry in entries] == ["4.1", "C3", "2.1"]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_verifying_a_pack_runs_no_code_from_the_current_folder(environment, tmp_path, method):
    (folder := tmp_path / "pack").mkdir()
    (folder / "pack.yaml").write_text("format: 1\nname: mine\n")
    (folder / "a.yaml").write_text(EXERCISE)
    for module in ("signal", "multiprocessing", "threading", "tutor", "msgspec", "sympy"):
        (folder / f"{module}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "launch.py").write_text(LAUNCHER)
    command = [sys.executable, tmp_path / "launch.py", method, "verify", "."]
    done = subprocess.run(command, env=environment, cwd=folder, capture_output=True, timeout=120)
    assert not (tmp_path / "ran").exists()
    assert done.returncode == 0, done.stdout + done.stderr
