"""An exception in a learner's code, put into a sentence that quotes the line."""

import linecache
import re
import traceback
from pathlib import Path
from types import ModuleType

from tutor.diagnosis.harness.messages import Crash
from tutor.diagnosis.harness.notebooks import place_in_notebook

OUTSIDE_A_DOMAIN = ("math domain error", "expected a nonnegative", "expected a positive")
# No way of calling the code could have caused these.
OWN_FAULTS = (NameError, SyntaxError, SystemExit, MemoryError, NotImplementedError)


class OutOfTime(BaseException):
    """The code has used up its CPU time. An `except Exception` in the code cannot catch this."""


class CannotCall(Exception):
    """The harness cannot work out how to call the code, or what to make of its result.

    With `is_final`, no other way of calling it, and no wrapper, would help.
    """

    def __init__(self, message: str, is_final: bool = False) -> None:
        super().__init__(message)
        self.is_final = is_final


class Missing:
    """Stands in for a class that cannot be imported, which the code only extends or tests for."""

    def __init__(self, *_: object, **__: object) -> None:
        pass


class NoVerdict(Exception):
    """The tutor would not run the code as it is written, which is no fault of the code's."""


def crash_of(error: BaseException, file: str, assigned: set[str] | None = None) -> Crash:
    """Return a Crash that describes the exception, and quotes its line of `file` if it has one.

    NoVerdict and CannotCall keep their own message. `assigned` has every attribute that the code
    gives a value, such as ".m", if that is known.
    """
    if isinstance(error, NoVerdict):
        return Crash(str(error), "setup")
    if isinstance(error, CannotCall):
        return Crash(str(error), "setup" if error.is_final else "other")
    line, place = _place(error, file)
    cause = f"{getattr(error, 'msg', error)!s:.200}".rstrip(".")
    if isinstance(error, ModuleNotFoundError):
        remedy = "If it is a library, install it, or name a Python that has it with --python PATH."
        return Crash(f"{place} needs {error.name}, which I cannot find. {remedy}", "setup")
    if isinstance(error, OutOfTime):
        return Crash(f"{place} was stopped at {cause}. Does a loop never end?", "fault", line)
    message = f"{place} raised {type(error).__name__}{': ' if cause else ''}{cause}."
    if isinstance(error, ImportError):
        return Crash(message, "setup")
    if isinstance(error, ZeroDivisionError) or cause.startswith(OUTSIDE_A_DOMAIN):
        return Crash(message, "no value", line)
    return Crash(message, "fault" if _is_own_fault(error, file, assigned) else "other", line)


def _is_own_fault(error: BaseException, file: str, assigned: set[str] | None) -> bool:
    """Say whether the code would meet this error however it was called.

    Besides `OWN_FAULTS`, it may call its own function with the wrong arguments, misspell a
    library's function, or use an attribute of its own that it never sets to more than None.
    """
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, RecursionError):  # a graph of tensors may be too deep for its library
        return sum(frame.f_code.co_filename == file for frame in frames) > len(frames) / 2
    if isinstance(error, OWN_FAULTS):
        return True
    if assigned is None or not frames or frames[-1].f_code.co_filename != file:
        return False
    itself = frames[-1].f_locals.get("self")
    if isinstance(itself, Missing):
        return False
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return "deprecated" not in str(error) and "removed" not in str(error)
    if isinstance(error, AttributeError) and itself is not None and error.obj is itself:
        return f".{error.name}" not in assigned
    if "NoneType" in str(error):
        statement = traceback.extract_tb(error.__traceback__)[-1].line or ""
        used = set(re.findall(r"self(\.\w+)", statement)) - assigned
        return any(getattr(itself, each[1:], 0) is None for each in used)
    own = re.match(r"(\w+)[\w.]*\(\) (takes|missing|got) ", str(error))
    defined = frames[-1].f_globals.get(own[1]) if own else None
    return getattr(defined, "__module__", "") == frames[-1].f_globals.get("__name__")


def _place(error: BaseException, file: str) -> tuple[int, str]:
    """Return the error's line of the file and its `line_of`, or else 0 and "Calling it"."""
    if isinstance(error, SyntaxError) and error.lineno:
        is_own = error.filename == file
        return error.lineno * is_own, line_of(error.filename or file, error.lineno)
    lines = [
        each.lineno for each in traceback.extract_tb(error.__traceback__) if each.filename == file
    ]
    return (lines[-1], line_of(file, lines[-1])) if lines and lines[-1] else (0, "Calling it")


def line_of(file: str, line: int) -> str:
    """Return the start of a sentence about a line: "Line 3 of mine.py, `x = 1`,"."""
    cell, number = place_in_notebook(linecache.getlines(file), line)
    where = f"cell {cell}" if cell else Path(file).name
    return f"Line {number} of {where}, `{linecache.getline(file, line).strip():.200}`,"
