"""The root `tutor` command, and the table of its subcommands."""

import io
import re
import sys
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from tutor import __version__
from tutor.cli.screen import THEME, complain
from tutor.errors import TutorError, suggestion, system_errors

LEARN = "To learn"
ONE_EXERCISE = "To work on one exercise"
EXPERIMENT = "To experiment, or to debug your own optimizer"
TEACH = "To teach"

# Each command's heading in --help, and the module of commands/ that holds its function, which is
# called NAME_command. The help lists them in this order.
COMMANDS = {
    "learn": (LEARN, "study"),
    "practice": (LEARN, "study"),
    "review": (LEARN, "study"),
    "explain": (LEARN, "look_up"),
    "progress": (LEARN, "progress"),
    "reset": (LEARN, "progress"),
    "list": (ONE_EXERCISE, "look_up"),
    "show": (ONE_EXERCISE, "look_up"),
    "check": (ONE_EXERCISE, "check"),
    "reveal": (ONE_EXERCISE, "look_up"),
    "calc": (ONE_EXERCISE, "check"),
    "run": (EXPERIMENT, "run"),
    "explore": (EXPERIMENT, "run"),
    "diagnose": (EXPERIMENT, "diagnose"),
    "worksheet": (TEACH, "teach"),
    "assign": (TEACH, "teach"),
    "grade": (TEACH, "teach"),
    "new": (TEACH, "teach"),
    "verify": (TEACH, "teach"),
}


def main() -> None:
    """Run the command line. Print any TutorError as a message, and exit with status 2."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        # On Windows, Typer would expand the * of an answer as a file pattern.
        with system_errors():
            app(prog_name="tutor", windows_expand_args=False)
    except TutorError as error:
        complain(str(error))
        # If the disk is full, Python would try the output again as it exits, and print that error.
        if sys.stdout:
            with suppress(OSError):
                sys.stdout.close()
        sys.exit(2)


class Subcommand(TyperCommand):
    """A command whose arguments may begin with a minus sign, as answers often do."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Parse the arguments as Typer does, but never take `-0.2294` or `-eta/c` for an option.

        Such an argument gets a space in front, unless it is `-h` or an option's value. Return the
        arguments that are left over.
        """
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
        if "--pack" in shielded[:-1]:  # it is the whole program's option, but is often put here
            place = shielded.index("--pack")
            ctx.find_root().params["pack"] = Path(shielded[place + 1].strip())
            del shielded[place : place + 2]
        try:
            return super().parse_args(ctx, shielded)
        except Exception as error:  # Typer does not export the class of its usage errors
            if hasattr(error, "possibilities") and "--set" in takes_value:
                option = getattr(error, "option_name", "")
                setting = f"--set {option.lstrip('-').replace('-', '_')}=VALUE"
                ctx.fail(f"No such option: {option}. If that is a constant, write {setting}.")
            raise

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Print the command's help."""
        _print_help(self, ctx)


class LazyGroup(TyperGroup):
    """The group of all commands. It imports a command's module only when that is needed."""

    def list_commands(self, ctx: Any) -> list[str]:
        """Return the names of all the commands."""
        return list(COMMANDS)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Print the help, with the commands in a panel for each heading."""
        _print_help(self, ctx)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """Import and return the command of that name.

        An unknown name is a usage error, except during shell completion, when it gives None.
        """
        if cmd_name not in COMMANDS:
            if not ctx.resilient_parsing:
                ctx.fail(f"No such command {cmd_name!r}.{suggestion(cmd_name, COMMANDS)}")
            return None
        heading, module_name = COMMANDS[cmd_name]
        module = import_module(f"tutor.cli.commands.{module_name}")
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        function = getattr(module, f"{cmd_name}_command")
        single.command(cmd_name, cls=Subcommand, rich_help_panel=heading)(function)
        return typer.main.get_command(single)


def _print_help(command: TyperCommand | TyperGroup, ctx: Any) -> None:
    """Print Typer's Rich help in the tutor's colours. Its errors stay plain, for scripts."""
    from typer import rich_utils  # slow: it loads Markdown and Pygments

    accent, maths = (str(THEME.styles[name]) for name in ("accent", "maths"))
    styles = {
        "OPTION": accent,
        "SWITCH": accent,
        "COMMANDS_TABLE_FIRST_COLUMN": f"bold {accent}",
        "TYPES": maths,
        "USAGE": "",
        "HELPTEXT": "",
        "OPTION_ENVVAR": "dim",
        "REQUIRED_SHORT": accent,
        "REQUIRED_LONG": "dim",
    }
    for name, style in styles.items():
        setattr(rich_utils, f"STYLE_{name}", style)
    rich_utils.rich_format_help(obj=command, ctx=ctx, markup_mode="rich")


app = typer.Typer(
    cls=LazyGroup,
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
        # Like any other command, it is imported only when it is called.
        from tutor.cli.commands.progress import welcome_command

        welcome_command(ctx, as_json)
