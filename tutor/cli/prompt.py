"""Reading a line: with editing and history at a terminal, and echoed from a pipe."""

import sys
from functools import cache
from typing import TYPE_CHECKING

from tutor.cli.screen import is_interactive, say

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

PROMPT = "> "
LONGEST_LINE = 1_000_000


class Quit(Exception):
    """The learner has left, by `quit`, Ctrl-C or Ctrl-D."""


def read_line() -> str:
    """Raises `Quit` for quit, Ctrl-C, Ctrl-D and the end of the input."""
    try:
        line = _editor().prompt(PROMPT).strip() if is_interactive() else _piped_line()
    except (EOFError, KeyboardInterrupt):
        raise Quit from None
    if line.casefold() in ("quit", "exit", "q"):
        raise Quit
    return line


def _piped_line() -> str:
    line = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
    if not line:
        raise EOFError
    line = line.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").strip()
    say(line[:200], lead=PROMPT)
    return line


def confirm(question: str, default: bool | None) -> bool:
    """With no default, Enter alone asks again."""
    choices = {True: "Y/n", False: "y/N", None: "y/n"}[default]
    say((question, "bold"), (f" [{choices}]", "dim"))
    while True:
        word = read_line().casefold()
        if word in ("y", "yes", "n", "no"):
            return word.startswith("y")
        if word == "skip" and default is not None:
            return False
        if not word and default is not None:
            return default
        say("Type y or n.")


@cache
def _editor() -> "PromptSession[str]":
    from prompt_toolkit import PromptSession  # slow to load, and of no use to a pipe
    from prompt_toolkit.output import create_output

    output = create_output()
    # Asking where the cursor is stalls a terminal that does not answer, and only menus need it.
    output.enable_cpr = False  # type: ignore[attr-defined]
    return PromptSession(output=output)
