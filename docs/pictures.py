"""Draw the README's pictures from the tutor's real output. Run it as `python docs/pictures.py`."""

import io
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

WIDTH = 80


def draw(name: str, call: str, typed: list[str], until: str) -> None:
    """Run the tutor, type some lines, and save its output as `name`.svg, beside this script.

    The picture ends before the first paragraph whose opening line holds the words in `until`.
    """
    with tempfile.TemporaryDirectory() as home:
        terminal = {"FORCE_COLOR": "1", "TERM": "xterm-256color", "COLUMNS": str(WIDTH)}
        printed = subprocess.run(
            [sys.executable, "-m", "tutor", *call.split()],
            input="".join(f"{line}\n" for line in typed),
            env=os.environ | terminal | {"TUTOR_HOME": home},
            capture_output=True,
            encoding="utf-8",
            check=True,
        ).stdout

    shown, _ = re.split(rf"\n\n[^\n]*{until}", printed, maxsplit=1)
    console = Console(record=True, width=WIDTH, file=io.StringIO())
    console.print(Text.from_ansi(shown))
    picture = console.export_svg(title=f"tutor {call}", theme=MONOKAI, unique_id=name)
    # Without its web font, the picture fetches nothing.
    picture = re.sub(r"@font-face \{.*?\}\s*", "", picture, flags=re.DOTALL)
    Path(__file__).with_name(f"{name}.svg").write_text(picture, "utf-8")


draw("lesson", "explain sgd", [], until="Which way is down")
draw("session", "practice 2.2", ["g_1^2 = 4", "0.9*4", "(1 - rho) * 4", "steps", "0.36"], "Summary")
