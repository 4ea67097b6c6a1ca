"""Running the one file that a learner names, in a child process with a time limit."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from tutor.course.schema import Part
from tutor.errors import TutorError
from tutor.grading.programs import Outcome
from tutor.teaching.code import calls

TIME_LIMIT = 4  # seconds
HARNESS = Path(__file__).with_name("harness.py")


def run_program(file: Path, part: Part) -> list[Outcome]:
    if not file.is_file():
        raise TutorError(f'There is no file "{file}". `tutor show ID --starter` prints one.')
    with TemporaryDirectory() as folder:
        report = Path(folder, "outcomes.json")
        # Results go to a file, so that the learner's own printing cannot get among them.
        command = [sys.executable, "-P", "-B", str(HARNESS), str(file), part.function, str(report)]
        try:
            subprocess.run(
                command,
                input=msgspec.json.encode(calls(part)),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                timeout=TIME_LIMIT,
            )
            return msgspec.json.decode(report.read_bytes(), type=list[Outcome])
        except subprocess.TimeoutExpired:
            problem = f"It was stopped at the limit of {TIME_LIMIT} seconds. Does a loop never end?"
        except (OSError, msgspec.DecodeError):
            problem = "Python stopped before the function returned."
    return [Outcome(error=problem)]
