"""An exception in a learner's code, put into a sentence that quotes the line."""

import linecache
import traceback
from pathlib import Path

from tutor.diagnosis.harness.messages import Crash

OUTSIDE_A_DOMAIN = ("math domain error", "expected a nonnegative", "expected a positive")
# No way of calling the code could have caused these.
OWN_FAULTS = (NameError, SyntaxError, SystemExit, RecursionError, MemoryError, NotImplementedError)


class OutOfTime(BaseException):
    """The code has used up its CPU time. An `except Exception` in the code cannot catch this."""


class CannotCall(Exception):
    """The harness cannot work out how to call the code, or what to make of its result."""


class NoVerdict(Exception):
    """The tutor would not run the code as it is written, which is no fault of the code's."""


def crash_of(error: BaseException, file: str) -> Crash:
    """Return a Crash that describes the exception, and quotes its line of `file` if it has one.

    The kind is "setup" for NoVerdict or a missing module, "no value" for division by zero or a
    domain error, "fault" for OutOfTime or `OWN_FAULTS`, and otherwise "other". NoVerdict and
    CannotCall keep their own message, and a missing module is reported without its line.
    """
    if isinstance(error, NoVerdict):
        return Crash(str(error), "setup")
    if isinstance(error, CannotCall):
        return Crash(str(error))
    if isinstance(error, ModuleNotFoundError):
        remedy = "Install it, or name a Python that has it with --python PATH."
        return Crash(f"It imports {error.name}, which this Python lacks. {remedy}", "setup")
    place, cause = _place(error, file), f"{getattr(error, 'msg', error)!s:.200}".rstrip(".")
    if isinstance(error, OutOfTime):
        return Crash(f"{place} was stopped at {cause}. Does a loop never end?", "fault")
    message = f"{place} raised {type(error).__name__}: {cause}."
    if isinstance(error, ZeroDivisionError) or cause.startswith(OUTSIDE_A_DOMAIN):
        return Crash(message, "no value")
    return Crash(message, "fault" if isinstance(error, OWN_FAULTS) else "other")


def _place(error: BaseException, file: str) -> str:
    """Return "Line 3 of mine.py, `x = 1`," for the error, or "Calling it" if it has no line."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == file]
    if isinstance(error, SyntaxError) and error.lineno:
        file, line, code = error.filename or file, error.lineno, error.text
    elif frames:
        line, code = frames[-1].lineno or 0, frames[-1].line
    else:
        return "Calling it"
    return line_of(file, line, code)


def line_of(file: str, line: int, code: str | None = None) -> str:
    """Return the start of a sentence about a line: "Line 3 of mine.py, `x = 1`,"."""
    code = code or linecache.getline(file, line)
    return f"Line {line} of {Path(file).name}, `{code.strip():.200}`,"
