"""The command `diagnose`."""

from pathlib import Path
from typing import Annotated

import typer

from tutor.api.diagnose import diagnose
from tutor.cli.context import AsJson, PythonPath, pack_of
from tutor.cli.formulas import changed_line
from tutor.cli.screen import finish, print_json, say, show
from tutor.cli.verdicts import program_output
from tutor.cli.views import blamed_lines, show_file
from tutor.diagnosis.report import Optimizer

# The sign and the colour for each verdict.
VERDICTS = {
    "right": ("✓ ", "right"),
    "convention": ("~ ", "unsure"),
    "bug": ("✗ ", "wrong"),
    "unknown": ("? ", "unsure"),
}


def diagnose_command(
    ctx: typer.Context,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Your Python or notebook, which will be run.")
    ],
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="Only this function or class.")
    ] = None,
    rule: Annotated[
        str | None, typer.Option("--as", metavar="RULE", help="What it is meant to be.")
    ] = None,
    python: PythonPath = None,
    as_json: AsJson = False,
) -> None:
    """Find out what is wrong with your own optimizer.

    Exit status is 0 if there is no bug, 1 if there is, and 2 if nothing could be called.

    \b
    Examples:
      tutor diagnose optim.py
      tutor diagnose optim.py update --as rmsprop
    """
    if not name and not file.exists() and ".py:" in str(file):  # as in optim.py:adam
        path, _, name = str(file).partition(".py:")
        file, name = Path(f"{path}.py"), name.lstrip(":")
    result = diagnose(file, name, rule=rule, python=python, pack=pack_of(ctx))
    if as_json:
        print_json(result)
    else:
        for place, each in enumerate(result.optimizers):
            if place:
                say()
            _show_diagnosis(each, file)
    verdicts = {each.verdict for each in result.optimizers}
    if verdicts == {"unknown"}:
        finish(2)
    finish(1 if "bug" in verdicts else 0)


def _show_diagnosis(found: Optimizer, file: Path) -> None:
    """Print the verdict on one optimizer, each way it differs from the rule, and the evidence."""
    sign, style = VERDICTS[found.verdict]
    heading = f"{found.name or file.name}: {found.verdict}. "
    say((heading, f"bold {style}"), found.summary, lead=(sign, style))
    for each in found.differences:
        kind = "Convention" if each.is_a_convention else "Bug"
        say((f"{kind}: {each.title}. ", "bold"), each.say, lead="  ")
        for line in each.lines:
            show(*changed_line(line.rule, line.code, "your code", indent=4))
    show(*blamed_lines(found.blamed))
    if found.evidence:
        say(found.evidence, lead="  ")
    if found.notes:
        say((found.notes, "dim"), lead="  ")
    if found.wrapper:
        say()
        show_file(found.wrapper + "\n")
    show(*program_output(found.printed))
