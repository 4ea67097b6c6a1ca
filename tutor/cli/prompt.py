"""Reading a line: with editing and history at a terminal, and echoed from a pipe."""

import sys
from functools import cache
from typing import TYPE_CHECKING

from tutor.cli.screen import console, is_interactive, say
from tutor.reading.commands import is_quit, yes_or_no

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

PROMPT = "> "
LONGEST_LINE = 1_000_000


def read_line() -> str:
    """Raises `KeyboardInterrupt` for Ctrl-C, and `EOFError` for Ctrl-D or the input's end."""
    if not is_interactive():
        return _piped_line()
    if console().is_dumb_terminal:
        return input(PROMPT).strip()
    return _editor().prompt(PROMPT).strip()


def ask_yes_or_no(question: str, default: bool | None) -> None:
    choices = {True: "Y/n", False: "y/N", None: "y/n"}[default]
    say((question, "bold"), (f" [{choices}]", "dim"))


def confirm(question: str) -> bool:
    """Anything short of a yes is a no."""
    ask_yes_or_no(question, default=False)
    try:
        while not is_quit(line := read_line()):
            if (answer := yes_or_no(line, default=False)) is not None:
                return answer
            say("Type y or n.")
    except (EOFError, KeyboardInterrupt):
        pass
    return False


def _piped_line() -> str:
    line = sys.stdin.readline(LONGEST_LINE) if sys.stdin else ""
    if not line:
        raise EOFError
    line = line.lstrip("\N{ZERO WIDTH NO-BREAK SPACE}").strip()
    say(line[:200], lead=PROMPT)
    return line


@cache
def _editor() -> "PromptSession[str]":
    from prompt_toolkit import PromptSession  # slow to load, and of no use to a pipe
    from prompt_toolkit.output import create_output

    output = create_output()
    # Asking where the cursor is stalls a terminal that does not answer, and only menus need it.
    output.enable_cpr = False  # type: ignore[attr-defined]
    return PromptSession(output=output, enable_suspend=True)
