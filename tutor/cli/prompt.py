"""Reading a line: with editing and history at a terminal, and echoed from a pipe."""

import sys
from collections.abc import Sequence

from tutor.cli.screen import has_styles, is_interactive, say
from tutor.study.commands import Command, is_quit, yes_or_no

PROMPT = "> "
LONGEST_LINE = 1_000_000


def read_line(commands: Sequence[Command] = ()) -> str:
    """Raises `KeyboardInterrupt` for Ctrl-C, and `EOFError` for Ctrl-D or the input's end."""
    if not is_interactive():
        return _piped_line()
    if not has_footer():
        return input(PROMPT).strip()
    from tutor.cli.editor import edited_line  # slow to load, and of no use to a pipe

    return edited_line(PROMPT, commands).strip()


def has_footer() -> bool:
    return is_interactive() and has_styles()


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
