"""The root command, and the table of the others."""

import io
import re
import sys
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from tutor import __version__
from tutor.cli.screen import complain
from tutor.errors import TutorError, suggestion, system_errors

AUDIENCES = {
    "To learn": ("learn", "practice", "review", "explain", "progress", "reset"),
    "To work on one exercise": ("list", "show", "check", "reveal", "calc"),
    "To experiment, or to debug your own optimizer": ("run", "diagnose"),
    "To teach": ("worksheet", "assign", "grade", "new", "verify"),
}
# The module of commands/ that holds each command, as the function NAME_command.
MODULES = {
    "learn": "study", "practice": "study", "review": "study",
    "progress": "progress", "reset": "progress",
    "explain": "look_up", "list": "look_up", "show": "look_up", "reveal": "look_up",
    "check": "check", "calc": "check",
    "run": "run", "diagnose": "diagnose",
    "worksheet": "teach", "assign": "teach", "grade": "teach", "new": "teach", "verify": "teach",
}  # fmt: skip
COMMANDS = [name for names in AUDIENCES.values() for name in names]


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """A space in front keeps `-0.2294` and `-eta/c` from being taken for options."""
        takes_value = {
            name
            for param in self.params
            if not getattr(param, "is_flag", True)
            for name in param.opts
        }
        shielded = [
            f" {arg}" if re.match("-(?!-|h$)", arg) and before not in takes_value else arg
            for before, arg in pairwise(["", *args])
        ]
        return super().parse_args(ctx, shielded)


class Commands(TyperGroup):
    """Imports only the command that is called."""

    def list_commands(self, ctx: Any) -> list[str]:
        return COMMANDS

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, COMMANDS))
        for audience, names in AUDIENCES.items():
            summaries = (self.get_command(ctx, name).get_short_help_str(100) for name in names)
            with formatter.section(audience):
                formatter.write_dl(
                    list(zip((n.ljust(widest) for n in names), summaries, strict=True))
                )

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            if not ctx.resilient_parsing:
                ctx.fail(f"No such command {cmd_name!r}.{suggestion(cmd_name, COMMANDS)}")
            return None
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        module = import_module(f"tutor.cli.commands.{MODULES[cmd_name]}")
        single.command(cmd_name, cls=Command)(getattr(module, f"{cmd_name}_command"))
        return typer.main.get_command(single)


app = typer.Typer(
    cls=Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def root(
    ctx: typer.Context,
    pack: Annotated[
        Path | None,
        typer.Option(envvar="TUTOR_PACK", metavar="DIR", help="Use this pack of exercises."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print what is next as JSON.")] = False,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """A tutor for the AdaGrad and RMSprop optimizers. On its own, it says what to do next.

    \b
    Examples:
      tutor learn
      tutor practice --level 3
      tutor check 4.1 0.0303
      tutor reveal 2.2
    """
    if version:
        typer.echo(f"tutor {__version__}")
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        import_module("tutor.cli.commands.progress").welcome_command(ctx, as_json)


def run() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # On Windows, Typer would expand the * of an answer as a file pattern.
        with system_errors():
            app(prog_name="tutor", windows_expand_args=False)
    except TutorError as error:
        complain(str(error))
        sys.exit(2)
