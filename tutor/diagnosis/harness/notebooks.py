"""A Jupyter notebook as one text of Python, and the way back from a line to its cell."""

import ast
import json
import re
import textwrap
from collections.abc import Sequence

CELL_MARK = "# ── notebook cell "
MARKED_LINE = re.compile(rf"{CELL_MARK}([0-9]{{1,9}})\n?")
MAGIC = re.compile(r"^([ \t]*)(?=(\w+ *= *)?[%!][a-zA-Z%]|\??[\w.]+\?$)", re.MULTILINE)


def python_of_notebook(saved: bytes) -> str:
    """Return the code cells in order, each under a comment with its number among them.

    Jupyter's own commands, such as %time, are left out, and so is a cell that is not Python. Raise
    ValueError if the file is not a notebook, or Python cannot hold one of its cells.
    """
    try:
        cells = [each for each in json.loads(saved)["cells"] if each["cell_type"] == "code"]
        sources = ["".join(each["source"]) for each in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("it is not a notebook that Jupyter saved") from None
    return "".join(f"{CELL_MARK}{n}\n{_python(each)}\n" for n, each in enumerate(sources, 1))


def place_in_notebook(lines: Sequence[str], line: int) -> tuple[int, int]:
    """Return (cell, line within it) for a line of such a text. In any other text the cell is 0."""
    for number in reversed(range(min(line, len(lines)))):
        if (mark := MARKED_LINE.fullmatch(lines[number])) and MARKED_LINE.fullmatch(lines[0]):
            return int(mark[1]), line - number - 1
    return 0, line


def _python(cell: str) -> str:
    """Return one cell as Python, with as many lines as it has, or "" if it is not Python."""
    cell = textwrap.dedent(cell.replace("\r\n", "\n"))
    for text in (cell, MAGIC.sub(r"\1pass  # ", cell)):
        try:
            ast.parse(text)
        except (RecursionError, MemoryError):
            raise ValueError("a cell is too large, or too deeply nested, for Python") from None
        except (SyntaxError, ValueError):
            if "def " in cell and text is not cell and not cell.startswith("%%"):
                return text  # so that the learner is told of the error
        else:
            return re.sub(r"^(?=from __future__ )", "# ", text, flags=re.MULTILINE)
    return ""
