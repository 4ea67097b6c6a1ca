"""Reading a line: with editing and history at a terminal, and echoed from a pipe."""

import sys
from functools import cache
from typing import TYPE_CHECKING

from tutor.cli.screen import is_interactive, say

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

LONGEST_LINE = 1_000_000


class Quit(Exception):
    """The learner has left, by `quit`, Ctrl-C or Ctrl-D."""


def read_line(prompt: str = "> ") -> str:
    try:
        if is_interactive():
            return _editor().prompt(prompt).strip()
        line = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
    except (EOFError, KeyboardInterrupt):
        raise Quit from None
    if not line:
        raise Quit
    line = line.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").strip()
    say(line[:200], lead=prompt)
    return line


def confirm(question: str, default: bool | None) -> bool:
    """With no default, Enter alone asks again."""
    choices = {True: "Y/n", False: "y/N", None: "y/n"}[default]
    say((question, "bold"), (f" [{choices}]", "dim"))
    while True:
        word = read_line().casefold()
        if word in ("q", "quit", "exit"):
            raise Quit
        if word in ("y", "yes", "n", "no", "skip"):
            return word.startswith("y")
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
