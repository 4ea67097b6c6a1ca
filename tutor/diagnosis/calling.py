"""Running the one file that a learner names, in a child process with limits."""

import codecs
import os
import signal
import subprocess
import sys
from pathlib import Path
from shutil import which
from tempfile import TemporaryDirectory

import msgspec

from tutor.course.rules import Library
from tutor.diagnosis import harness
from tutor.diagnosis.harness.messages import Crash, Observed, Probe, Request
from tutor.diagnosis.sources import File, Listing, Program
from tutor.errors import TutorError
from tutor.processes import child, has_ended_within

CPU_LIMIT = 60  # seconds in all; the harness has a shorter limit for the learner's own code
LARGEST_FILE = 50_000_000  # bytes; a notebook holds its pictures too
WAITING_LIMIT = 120  # seconds, for code that sleeps
SCRIPT = Path(harness.__file__).with_name("start.py")
# NumPy's idle threads would use up the limits on a machine with many cores.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
# JAX then computes in full precision, and runs each line where it can be watched.
PLAIN_JAX = {"JAX_ENABLE_X64": "1", "JAX_DISABLE_JIT": "1", "JAX_PLATFORMS": "cpu"}
NO_WINDOWS = {"MPLBACKEND": "Agg"}  # plt.show() would wait for someone to close its window
UTF_16 = (
    "The file is saved as UTF-16, as > does in Windows PowerShell, and Python cannot read that. "
    "Save it as UTF-8 in your editor."
)


def request_for(library: Library, probes: list[Probe], name: str = "", rule: str = "") -> Request:
    """Return a harness request for the probes, with the library's rules and constants' names.

    `name` picks one function or class in the file, and `rule` says what it is meant to be. A rule
    is offered only if it has a `step` quantity, and either `is_diagnosed` or is `rule`.
    """
    offered = (key for key, source in library.rules.items() if source.is_diagnosed or key == rule)
    rules = {key: library.rule(key) for key in offered}
    constants = {key: each.constants for key, each in rules.items() if "step" in each.quantities}
    spellings = {key: [*each.in_code, key, *each.aliases] for key, each in library.symbols.items()}
    return Request(probes, constants, spellings, name, rule)


def observe(program: Program, request: Request) -> list[Observed]:
    """Run the program in a child process, and return what each optimizer in it did.

    A failure of the whole run gives one result, with a crash. Raise TutorError if the file or the
    interpreter does not exist.
    """
    python = program.python if isinstance(program, File) else None
    interpreter = which(os.path.expanduser(python)) if python else sys.executable
    if not interpreter:
        raise TutorError(f'"{python}" is not a program. --python needs one, as in venv/bin/python.')
    with TemporaryDirectory() as name:
        folder = Path(name)
        if isinstance(program, Listing):
            file = folder / "listing.py"
            file.write_text(program.source, "utf-8")
        else:
            file = program.path
        if not file.is_file():
            raise TutorError(f'There is no file "{file}".')
        if file.stat().st_size > LARGEST_FILE:
            remedy = "If it is a notebook, clear its outputs and save it again."
            raise TutorError(f'"{file}" is over the limit of {LARGEST_FILE // 10**6} MB. {remedy}')
        with file.open("rb") as opened:
            is_utf_16 = opened.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        result = Crash(UTF_16, "setup") if is_utf_16 else _run(interpreter, file, request, folder)
    return [Observed(request.name, crash=result)] if isinstance(result, Crash) else result


def _run(interpreter: str, file: Path, request: Request, folder: Path) -> list[Observed] | Crash:
    """Run the harness on the file, and return its results, or a Crash if it gave none.

    The request, the results and the scratch folder all go in `folder`.
    """
    request_file, results_file = folder / "request.json", folder / "results.json"
    request_file.write_bytes(msgspec.json.encode(request))
    scratch = folder / "scratch"
    scratch.mkdir()
    command = [
        interpreter,
        "-B",
        *map(str, (SCRIPT, file.absolute(), request_file, results_file, scratch)),
    ]
    silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with child(
        command, CPU_LIMIT, env=os.environ | ONE_THREAD | PLAIN_JAX | NO_WINDOWS, **silent
    ) as process:
        if not has_ended_within(process, WAITING_LIMIT):
            return Crash(f"It was stopped after waiting for {WAITING_LIMIT} seconds.", "setup")
    if sys.platform != "win32" and process.returncode == -signal.SIGXCPU:
        return Crash(f"It was stopped at the limit of {CPU_LIMIT} seconds.", "fault")
    if not results_file.exists():
        return Crash(f"{interpreter} must be Python 3.10 or later, with NumPy.", "setup")
    try:
        return msgspec.json.decode(results_file.read_bytes(), type=list[Observed])
    except msgspec.DecodeError:
        return Crash("Python stopped before the function returned.", "setup")
