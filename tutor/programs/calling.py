"""Running the one file that a learner names, in a child process with limits."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tutor.children import child, has_ended_within
from tutor.course.parts import CodePart
from tutor.errors import TutorError
from tutor.programs.judging import Outcome
from tutor.programs.listings import calls
from tutor.programs.sources import Listing, Program

CPU_LIMIT = 4  # seconds
WAITING_LIMIT = 60  # seconds, for code that sleeps
HARNESS = Path(__file__).with_name("harness.py")
# NumPy's idle threads would use up the limits on a machine with many cores.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


def run_program(program: Program, part: CodePart) -> list[Outcome]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        if isinstance(program, Listing):
            file = folder / "listing.py"
            file.write_text(program.source, "utf-8")
        else:
            file = program
        if not file.is_file():
            raise TutorError(f'There is no file "{file}". `tutor show ID --starter` prints one.')
        return _outcomes(file, part, folder / "exchange.json")


def _outcomes(file: Path, part: CodePart, exchange: Path) -> list[Outcome]:
    """Calls and results go through a file, so that the learner's printing cannot get among them."""
    exchange.write_bytes(msgspec.json.encode({"calls": calls(part)}))
    command = [sys.executable, "-P", "-B", str(HARNESS), str(file), part.function, str(exchange)]
    silent = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with child(command, CPU_LIMIT, env=os.environ | ONE_THREAD, **silent) as process:
        if not has_ended_within(process, WAITING_LIMIT):
            return [Outcome(error=f"It was stopped after waiting for {WAITING_LIMIT} seconds.")]
    if sys.platform != "win32" and process.returncode == -signal.SIGXCPU:
        problem = f"It was stopped at the limit of {CPU_LIMIT} seconds. Does a loop never end?"
        return [Outcome(error=problem)]
    try:
        return msgspec.json.decode(exchange.read_bytes(), type=list[Outcome])
    except (OSError, msgspec.DecodeError):
        return [Outcome(error="Python stopped before the function returned.")]
