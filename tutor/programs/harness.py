"""The script that calls a learner's function. It imports nothing of the tutor's."""

import json
import math
import runpy
import sys
import traceback
from itertools import islice
from pathlib import Path
from typing import Any

MOST_VALUES = 1_000


def outcomes(file: str, name: str, calls: list[dict[str, Any]]) -> list[dict[str, object]]:
    try:
        function = runpy.run_path(file, run_name="learner").get(name)
    except BaseException as error:  # even sys.exit is the learner's mistake to hear about
        return [_failure(error, file)]
    if not callable(function):
        return [{"error": f"The file has no function called {name}. Keep the starter's name."}]
    return [_outcome(function, arguments, file) for arguments in calls]


def _outcome(function: Any, arguments: dict[str, Any], file: str) -> dict[str, object]:
    try:
        returned = function(*arguments.values())
        if not hasattr(returned, "__iter__"):
            return {"error": f"It returned {returned!r:.40}. Return a list: theta after each step."}
        return {"thetas": [_number(value) for value in islice(returned, MOST_VALUES)]}
    except BaseException as error:
        return _failure(error, file)


def _failure(error: BaseException, file: str) -> dict[str, object]:
    return {"error": _explained(error, file), "raised": type(error).__name__}


def _number(value: Any) -> float | None:
    number = value.item() if hasattr(value, "item") else value  # a NumPy scalar or array of one
    return None if isinstance(number, complex) or not math.isfinite(number) else float(number)


def _explained(error: BaseException, file: str) -> str:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    if isinstance(error, SyntaxError):
        line, code, message = error.lineno, error.text, error.msg
    elif frames:
        line, code, message = frames[-1].lineno, frames[-1].line, str(error)
    else:
        return f"{type(error).__name__}: {error!s:.200}. Keep the starter's parameters and result."
    place = f"Line {line} of {Path(file).name}, `{(code or '').strip():.200}`,"
    return f"{place} raised {type(error).__name__}: {message:.200}."


if __name__ == "__main__":
    source, function_name, exchange = sys.argv[1:]
    results = outcomes(source, function_name, json.loads(Path(exchange).read_bytes())["calls"])
    Path(exchange).write_text(json.dumps(results), encoding="utf-8")
